"""The bubblewrap sandbox: Python, its libraries and lclib without its solutions, all read-only."""

import errno
import platform
import shutil
import struct
import sys
from pathlib import Path

import lclib

PROGRAM = "bwrap"
MEGABYTE = 2**20
SCRATCH = 64 * MEGABYTE
THREADS = 64
SOLUTIONS = "lclib/exercises/definitions"

WAYS_FORWARD = """\
Student code runs in a sandbox, which needs Linux and bubblewrap 0.8 or later. You can:
  - on Linux, install it: sudo apt install bubblewrap
    (a container or AppArmor must also allow it to make user namespaces);
  - on Windows, run lclib in WSL;
  - on macOS, run lclib in a Linux virtual machine;
  - or add --no-sandbox. Each submission still gets its own process and a time limit, but its
    code can then read your files, change them and use the network."""

# For each processor: its audit number, `clone`, and the calls that are refused outright
# (fork, vfork, and memfd_create, shmget and msgget, whose memory no limit counts).
_SYSTEM_CALLS = {
    "x86_64": (0xC000003E, 56, [57, 58, 319, 29, 68]),
    "aarch64": (0xC00000B7, 220, [279, 194, 186]),
}


def obstacle() -> str | None:
    """Why there can be no sandbox here, as far as can be told without starting one."""
    if sys.platform != "linux":
        return "This is not Linux."
    if not shutil.which(PROGRAM):
        return "bubblewrap is not installed."
    if platform.machine() not in _SYSTEM_CALLS:
        return f"The sandbox supports {' and '.join(_SYSTEM_CALLS)}, not {platform.machine()}."
    return None


def command(module: str, environment: dict[str, str], memory: int, filter_fd: int) -> list[str]:
    """The command that runs a module of lclib inside. `filter_fd` reads as `process_filter()`.

    Only library folders are mounted, never the folder around them: a virtual environment may sit
    among the instructor's files, and an editable lclib beside the book's chapters.
    """
    python = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
    packages = [
        path.resolve()
        for path in map(Path, sys.path)
        if path.name in ("site-packages", "dist-packages") and path.is_dir()
    ]
    roots = [Path("/"), Path("/usr"), Path(sys.base_prefix).resolve()]
    libraries = [root / lib for root in roots for lib in ("lib", "lib64") if (root / lib).is_dir()]
    copies = [found for lib in libraries for found in lib.glob(f"python*/*-packages/{SOLUTIONS}")]
    copies += [path / SOLUTIONS for path in packages if (path / SOLUTIONS).is_dir()]

    words = [
        shutil.which(PROGRAM) or PROGRAM,
        "--unshare-all",
        "--unshare-user",
        "--disable-userns",
    ]
    words += [
        "--die-with-parent",
        "--new-session",
        "--cap-drop",
        "ALL",
        "--seccomp",
        str(filter_fd),
    ]
    words += ["--dev", "/dev", "--remount-ro", "/dev", "--size", str(SCRATCH), "--tmpfs", "/tmp"]
    for path in [*libraries, *packages, python, "/etc/ld.so.cache", "/etc/alternatives"]:
        words += ["--ro-bind-try", str(path), str(path)]
    words += ["--ro-bind", str(Path(lclib.__file__).parent), "/course/lclib"]
    words += ["--ro-bind", str(Path(__file__).parents[1]), "/course/lcteach"]
    for path in [*copies, f"/course/{SOLUTIONS}"]:
        words += ["--tmpfs", str(path), "--remount-ro", str(path)]
    words += ["--remount-ro", "/", "--chdir", "/tmp", "--clearenv"]
    search = ":".join(["/course", *map(str, packages)])
    for name, value in (environment | {"HOME": "/tmp", "PYTHONPATH": search}).items():
        words += ["--setenv", name, value]

    limits = {"AS": memory * MEGABYTE, "FSIZE": SCRATCH, "NPROC": THREADS, "NOFILE": 256, "CORE": 0}
    limit_words = [f"RLIMIT_{name}={value}" for name, value in limits.items()]
    return [*words, str(python), "-S", "-P", "-m", module, *limit_words]


def process_filter() -> bytes:
    """A seccomp program that lets code start threads, but no process.

    The kernel's own limit on processes does not apply to root, and each new process would get a
    memory allowance of its own.
    """
    audit, clone, refused = _SYSTEM_CALLS[platform.machine()]
    load, equal, at_least, has_bits, give = 0x20, 0x15, 0x35, 0x45, 0x06
    allow, fail, clone3, thread_flag = 0x7FFF0000, 0x00050000, 435, 0x10000
    refuse = (give, 0, 0, fail | errno.EPERM)
    # An instruction is (operation, how many to skip if true, how many if false, value).
    program = [(load, 0, 0, 4), (equal, 1, 0, audit), refuse]
    program += [(load, 0, 0, 0), (at_least, 0, 1, 0x40000000), refuse]  # the x32 numbering
    for call in refused:
        program += [(equal, 0, 1, call), refuse]
    program += [(equal, 0, 1, clone3), (give, 0, 0, fail | errno.ENOSYS)]  # libc then uses clone
    program += [(equal, 0, 3, clone), (load, 0, 0, 16), (has_bits, 1, 0, thread_flag), refuse]
    program += [(give, 0, 0, allow)]
    return b"".join(struct.pack("HBBI", *instruction) for instruction in program)
