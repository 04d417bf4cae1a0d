"""The sandbox for Linux: this Python, its libraries and lclib without its solutions, read-only."""

import errno
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import IO

import lclib
from lcteach.sandbox import ENVIRONMENT, GUEST, MEGABYTE, Launch

PROGRAM = "bwrap"
SCRATCH = 64 * MEGABYTE
THREADS = 64
SOLUTIONS = "lclib/exercises/definitions"
CLONE_THREAD = 0x10000


def launch(memory: int, cleanup: ExitStack) -> Launch:
    """The guest in new namespaces, with `memory` megabytes of address space."""
    if not (program := shutil.which(PROGRAM)):
        raise OSError("bubblewrap is not installed.")
    rules = cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    _forbid_processes(rules)
    python = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
    packages = [
        path.resolve()
        for path in map(Path, sys.path)
        if path.name in ("site-packages", "dist-packages") and path.is_dir()
    ]

    words = [program, "--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent"]
    words += ["--new-session", "--cap-drop", "ALL", "--seccomp", str(rules.fileno())]
    words += [*_mounts(python, packages), "--chdir", "/tmp", "--clearenv"]
    search = ":".join(["/course", *map(str, packages)])
    for name, value in (ENVIRONMENT | {"HOME": "/tmp", "PYTHONPATH": search}).items():
        words += ["--setenv", name, value]
    limits = {"AS": memory * MEGABYTE, "FSIZE": SCRATCH, "NPROC": THREADS, "NOFILE": 256, "CORE": 0}
    words += [str(python), "-S", "-P", "-m", GUEST]
    words += [f"RLIMIT_{name}={value}" for name, value in limits.items()]
    return Launch(words, {}, descriptors=[rules.fileno()])


def _mounts(python: Path, packages: list[Path]) -> list[str]:
    """Only library folders are mounted, never the folder around them.

    A virtual environment may sit among the instructor's files, and an editable lclib beside the
    book's chapters.
    """
    roots = [Path("/"), Path("/usr"), Path(sys.base_prefix).resolve()]
    libraries = [root / lib for root in roots for lib in ("lib", "lib64") if (root / lib).is_dir()]
    copies = [found for lib in libraries for found in lib.glob(f"python*/*-packages/{SOLUTIONS}")]
    copies += [path / SOLUTIONS for path in packages if (path / SOLUTIONS).is_dir()]

    words = ["--dev", "/dev", "--remount-ro", "/dev", "--size", str(SCRATCH), "--tmpfs", "/tmp"]
    for path in [*libraries, *packages, python, "/etc/ld.so.cache", "/etc/alternatives"]:
        words += ["--ro-bind-try", str(path), str(path)]
    words += ["--ro-bind", str(Path(lclib.__file__).parent), "/course/lclib"]
    words += ["--ro-bind", str(Path(__file__).parents[1]), "/course/lcteach"]
    for path in [*copies, f"/course/{SOLUTIONS}"]:
        words += ["--tmpfs", str(path), "--remount-ro", str(path)]
    return [*words, "--remount-ro", "/"]


def _forbid_processes(rules: IO[bytes]) -> None:
    """Write a seccomp filter that lets code start threads, but no process.

    The system's own limits would not do: RLIMIT_NPROC does not apply to root, each new process
    would get a memory allowance of its own, and no limit counts shared memory.
    """
    try:
        import pyseccomp
    except (ImportError, RuntimeError) as error:
        raise OSError(f"libseccomp is not at hand: {error}") from None

    calls, refuse = pyseccomp.SyscallFilter(pyseccomp.ALLOW), pyseccomp.ERRNO(errno.EPERM)
    for call in ("fork", "vfork", "memfd_create", "shmget", "msgget"):
        calls.add_rule(refuse, call)
    calls.add_rule(refuse, "clone", pyseccomp.Arg(0, pyseccomp.MASKED_EQ, CLONE_THREAD, 0))
    calls.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "clone3")  # its flags are hidden; libc uses clone
    calls.export_bpf(rules)
    rules.seek(0)
