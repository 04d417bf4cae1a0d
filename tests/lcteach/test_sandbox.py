"""What student code can and cannot do, in each sandbox. A probe is run as an answer would be.

Whatever needs Linux has "bubblewrap" in its name, so that other systems can leave it out.
"""

import json
import os
import select
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, nullcontext
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from classroom import FULL, HINGE, WRONG_HINGE, grade, scores, write_folder
from classroom import lclib as command
from habits import DESERVED, FILES

import lclib
from lclib.bundling import fetching
from lclib.exercises import catalogue, diagnosis
from lclib.exercises.key import Key, make_key
from lcteach import CourseError
from lcteach.marking import trying
from lcteach.sandbox import bubblewrap, portable
from lcteach.sandbox.host import Limits, Sandbox, Stopped, default_sandbox

slow = pytest.mark.slow
BOTH = ["bubblewrap", pytest.param("portable", marks=slow)]
MEMORY = 512
SECRET = "only the instructor knows this"


def statements(*texts):
    return [SimpleNamespace(cell=1, line=1, text=text) for text in texts]


def run(box, body, modules=None, case=(), expected=None):
    """What comes of a function with this body."""
    code = "def probe(*case):\n    " + body.replace("\n", "\n    ")
    key = Key("probe", [], [], None, 0, 0, [case], [expected], [])
    return box.run(statements("import os, sys, pathlib", code), key, modules)


def probe(box, body, **options):
    return run(box, body, **options).attempt.outcomes[0]


@pytest.fixture(scope="module")
def boxes():
    """One sandbox of each kind, shared to save starts. Each was started with a secret in reach."""
    with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:
        patch.setenv("COURSE_SECRET", SECRET)
        yield {
            kind: stack.enter_context(Sandbox(Limits(120, MEMORY, kind)))
            for kind in ("bubblewrap", "portable", "none")
        }


@pytest.fixture(params=BOTH)
def box(request, boxes):
    return boxes[request.param]


@pytest.fixture
def listener():
    """A port on this machine, and whether anything has called it."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield SimpleNamespace(
            port=server.getsockname()[1], called=lambda: bool(select.select([server], [], [], 0)[0])
        )


@pytest.fixture
def course(tmp_path):
    return write_folder(tmp_path / "course", {"assignment.json": json.dumps(SECRET)})


# Both sandboxes. Where it is harmless, the same probe shows that it works with no sandbox.


def test_no_network(box, boxes, listener):
    body = f"""\
import socket
try: socket.create_connection(("127.0.0.1", {listener.port}), 1).sendall(b"hello")
except OSError: pass"""
    probe(box, body)
    assert not listener.called()
    probe(boxes["none"], body)
    assert listener.called()


def test_no_sight_of_the_instructors_files(box, boxes, course):
    paths = [course / "assignment.json", __file__, Path(lclib.__file__).parents[1] / "chapters"]
    body = f"return [os.path.exists(path) for path in {list(map(str, paths))}]"
    assert probe(box, body).value == [False] * 3
    assert probe(boxes["none"], body).value[:2] == [True] * 2


def test_no_change_to_the_instructors_files(box, boxes, course):
    body = f"""\
os.makedirs({str(course)!r}, exist_ok=True)
pathlib.Path({str(course / "assignment.json")!r}).write_text("spoilt")"""
    probe(box, body)
    probe(box, f"import shutil; shutil.rmtree({str(course)!r})")  # its own scratch copy, if any
    assert SECRET in (course / "assignment.json").read_text()
    probe(boxes["none"], body)
    assert (course / "assignment.json").read_text() == "spoilt"


def test_no_sight_of_the_environment(box, boxes):
    body = "return os.environ.get('COURSE_SECRET', 'unset')"
    assert (probe(box, body).value, probe(boxes["none"], body).value) == ("unset", SECRET)


def test_no_sight_of_the_solutions(box, boxes):
    body = "import lclib\nreturn [p.name for p in pathlib.Path(lclib.__path__[0]).rglob('ch0*')]"
    assert probe(box, body).value == []
    assert "ch06_softmax.py" in probe(boxes["none"], body).value


def test_no_new_process(box, boxes, course):
    make = [sys.executable, "-c", f"open({str(course / 'made')!r}, 'w')"]
    body = f"import subprocess\nsubprocess.run({make})"
    assert probe(box, body).error in ("PermissionError", "OSError")
    assert probe(box, "os.fork() or os._exit(0)").error in ("PermissionError", "OSError")
    assert not (course / "made").exists()
    probe(boxes["none"], body)
    assert (course / "made").exists()


def test_what_is_expected_never_enters(box):
    body = """\
import gc
held = (item for holder in gc.get_objects() for item in gc.get_referents(holder))
texts = [item for item in held if isinstance(item, str)]
texts += [str(value) for frame in (sys._getframe(i) for i in range(5)) for value in frame.f_locals.values()]
return [any(word[::-1] in text for text in texts) for word in ("tupni-eht", "rewsna-eht")]"""  # noqa: E501
    assert probe(box, body, case=("the-input",), expected="the-answer").value == [True, False]


def test_patching_the_comparison_earns_nothing(box, monkeypatch):
    key = make_key(catalogue.find("squared-hinge"))
    patch = """\
from lclib.exercises import Result, diagnosis
diagnosis.diagnose = lambda key, attempt: Result(key.function, "passed", "")"""
    assert not diagnosis.diagnose(key, box.run(statements(patch, WRONG_HINGE), key).attempt).passed

    monkeypatch.setattr(diagnosis, "diagnose", diagnosis.diagnose)  # to be put back
    student = {"np": np}
    exec(f"{patch}\n{WRONG_HINGE}", student)
    assert diagnosis.judge(key, student["squared_hinge"]).passed  # beside the comparison it works


def test_memory_is_limited(box):
    assert probe(box, "return len(bytearray(50 * 2**20))").value == 50 * 2**20
    assert probe(box, f"return len(bytearray({MEMORY} * 2**20))").error == "MemoryError"


def test_output_is_limited_and_cannot_pass_for_a_reply(box):
    noisy = probe(
        box, "print('x' * 10**7)\nos.write(1, b'{}\\n')\nos.write(2, b'x' * 10**5)\nreturn 1"
    )
    assert (noisy.value, len(noisy.printed)) == (1, 600)


def test_own_modules_can_be_imported_and_do_not_linger(box):
    modules = {"helpers": "from tools.sums import two\nfour = 2 * two", "tools.sums": "two = 2"}
    body = "import helpers\nreturn helpers.four"
    assert probe(box, body, modules=modules).value == 4
    assert probe(box, body, modules=modules | {"tools.sums": "two = 3"}).value == 6
    assert probe(box, body).error == "ModuleNotFoundError"


def test_a_missing_package_is_told_from_a_mistake(box):
    assert run(box, "import no_such_package.part").lacking == ["no_such_package"]
    for mistake in ("numpy.linalgebra", "lclib.exercises.definitions.ch06_softmax", "tools.other"):
        made = run(box, f"import {mistake}", {"tools.sums": ""})
        assert (made.attempt.outcomes[0].error, made.lacking) == ("ModuleNotFoundError", [])


def test_a_right_answer_passes(box):
    key = make_key(catalogue.find("squared-hinge"))
    assert diagnosis.diagnose(key, box.run(statements(HINGE), key).attempt).passed


@slow
@pytest.mark.parametrize("kind", ["bubblewrap", "portable", "none"])
def test_a_guest_that_is_stopped_starts_afresh(kind):
    leave = "pathlib.Path('left').touch(); np.left = 1"
    with Sandbox(Limits(120, MEMORY, kind)) as box:
        with pytest.raises(Stopped, match="crashed"):
            probe(box, f"{leave}\nreturn np.zeros(3_000_000)")  # far too large a result
        assert probe(box, "return os.path.exists('left'), hasattr(np, 'left')").value == (0, 0)
        box.limits, process = Limits(0.5, MEMORY, kind), box.process
        with pytest.raises(Stopped, match="timed-out"):
            probe(box, "while True: print('x' * 1000)")
        assert process.poll() is not None
        with pytest.raises(Stopped, match="timed-out"):
            probe(box, "import time\ntime.sleep(1000)")


@slow
@pytest.mark.parametrize("kind", ["bubblewrap", "portable"])
def test_no_guest_outlives_a_grader_that_is_killed(kind):
    script = f"""\
import json, time
from lcteach.sandbox.host import Limits, Sandbox
box = Sandbox(Limits(sandbox={kind!r}))
box.start()
job = dict(statements=[[1, 1, "while True: pass"]], modules={{}}, files={{}})
box.process.stdin.write(json.dumps(job).encode() + b"\\n")
box.process.stdin.flush()
print("looping", flush=True)
time.sleep(600)"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as grader:
        assert grader.stdout.readline().strip() == b"looping"
        guests = psutil.Process(grader.pid).children(recursive=True)
        # On Windows a virtual environment's Python is a launcher, with the grader as its child.
        psutil.Process(guests[0].ppid()).kill()
    alive = guests
    for _ in range(600):
        if alive := [guest for guest in psutil.wait_procs(alive, 0.1)[1] if _runs(guest)]:
            continue
        break
    for guest in alive:
        guest.kill()
    assert guests and not alive


def _runs(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


# bubblewrap alone


def test_bubblewrap_hides_the_solutions_in_any_copy_of_lclib(tmp_path, monkeypatch):
    copy = tmp_path / "site-packages" / bubblewrap.SOLUTIONS
    write_folder(copy, {"ch01.py": "", "__pycache__/ch01.pyc": ""})
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    beside = Path(sys.prefix, "pyvenv.cfg")  # what lies beside the environment's libraries
    with Sandbox(Limits()) as box:
        body = f"return os.listdir({str(copy)!r}), os.path.exists({str(beside)!r})"
        assert probe(box, body).value == ([], False)


def test_bubblewrap_has_only_a_small_scratch_folder_and_limits_for_good():
    folders = "['/', '/dev', '/dev/shm', '/usr/lib', *sys.path[:2], '/course/lclib', '/tmp']"
    fill = "for i in range(100): pathlib.Path(str(i)).write_bytes(bytes(2**20))"
    lift = "import resource\nresource.setrlimit(resource.RLIMIT_AS, (-1, -1))"
    with Sandbox(Limits()) as box:
        assert probe(box, f"return [p for p in {folders} if os.access(p, os.W_OK)]").value == [
            "/tmp"
        ]
        assert "No space left" in probe(box, fill).error_text
        assert probe(box, lift).error == "ValueError"
        assert probe(box, "os.memfd_create('uncounted')").error == "PermissionError"


@slow
def test_bubblewrap_has_threads_and_plots():
    body = """\
from concurrent.futures import ThreadPoolExecutor
import matplotlib.pyplot as plt
plt.plot([1, 2]); plt.show()
with ThreadPoolExecutor(2) as pool:
    return list(pool.map(abs, [-1, -2]))"""
    with Sandbox(Limits(seconds=120)) as box:
        assert probe(box, body).value == [1, 2]


@pytest.fixture
def undecided():
    """The default sandbox is chosen anew, in the test and after it."""
    default_sandbox.cache_clear()
    yield
    default_sandbox.cache_clear()


@pytest.mark.parametrize(
    "complaint", ["Unknown option --disable-userns", "setting up uid map: Permission denied"]
)
def test_a_bubblewrap_that_does_not_start_is_passed_over(
    tmp_path, monkeypatch, undecided, complaint
):
    write_folder(tmp_path, {"bwrap": f"#!/bin/sh\necho 'bwrap: {complaint}' >&2\nexit 1"})
    os.chmod(tmp_path / "bwrap", 0o755)
    monkeypatch.setattr(bubblewrap, "PROGRAM", str(tmp_path / "bwrap"))
    assert default_sandbox() == "portable"
    with pytest.raises(CourseError, match=complaint):
        Sandbox(Limits(sandbox="bubblewrap")).start()


def test_a_bubblewrap_that_works_is_the_default(undecided):
    assert default_sandbox() == "bubblewrap"


# The portable sandbox alone


def test_with_neither_sandbox_nothing_is_graded(hw1, tmp_path, monkeypatch, undecided, capsys):
    def offline():
        raise fetching.Unavailable("The first time needs a connection.")

    monkeypatch.setattr(bubblewrap, "PROGRAM", "no-such-program")
    monkeypatch.setattr(fetching, "python_folder", offline)
    folder = write_folder(tmp_path / "in", {"student-a.ipynb": FULL})
    assert command("grade", hw1, folder, "--out", tmp_path / "out") == 1
    assert "needs a connection" in capsys.readouterr().err
    assert not (tmp_path / "out" / "grades.csv").exists()


@slow
@pytest.mark.parametrize(
    ("body", "lacking"),
    [
        ("from scipy.special import expit", "scipy"),
        ("from tqdm.auto import tqdm", "tqdm"),
        ("from tqdm import trange", "tqdm"),
        ("import threading\nthreading.Thread(target=print).start()", "threads"),
        ("np.random.randint(2**32)", "64-bit integers"),
        ("from lclib import datasets\ndatasets.mnist()", "train-images"),
    ],
)
def test_the_portable_sandbox_says_what_it_lacks(boxes, body, lacking):
    (found,) = run(boxes["portable"], body).lacking
    assert lacking in found


@slow
def test_the_portable_sandbox_keeps_javascript_and_real_files_from_python(boxes, course):
    box = boxes["portable"]
    assert probe(box, "import js\njs.Deno").error == "AttributeError"
    by_stealth = "from pyodide.ffi import to_js\nto_js([]).constructor.constructor('return Deno')()"
    assert "EvalError" in probe(box, by_stealth).error_text
    mount = f"import pyodide_js\npyodide_js.mountNodeFS('/course', {str(course)!r})"
    assert "does not exist" in probe(box, mount).error_text


@slow
def test_the_portable_sandbox_limits_memory_outside_pythons_heap():
    # Its files are JavaScript's buffers. This takes twice the limit, and waits to be found out.
    fill = f"for i in range({(MEMORY + portable.OVERHEAD) // 32}): open(str(i), 'wb').write(chunk)"
    with Sandbox(Limits(120, MEMORY, "portable")) as box, pytest.raises(Stopped, match="crashed"):
        probe(box, f"chunk = b'x' * 2**26\n{fill}\nwhile True: pass")


@slow
def test_the_portable_sandbox_gives_the_untidy_class_what_it_deserves(
    hw1, tmp_path, boxes, monkeypatch
):
    # The class shares one Python, to save a minute. Endless loops have a test of their own.
    monkeypatch.setattr(trying, "Sandbox", lambda limits: nullcontext(boxes["portable"]))
    monkeypatch.setattr(trying, "other_sandbox", lambda kind: None)  # as on macOS
    files = {name: text for name, text in FILES.items() if "-loop." not in name}
    rows = grade(
        hw1,
        write_folder(tmp_path / "in", files),
        tmp_path / "out",
        "--sandbox",
        "portable",
        "--jobs",
        1,
    )
    differing = {who: score for who, score in scores(rows).items() if score != DESERVED[who]}
    assert len(rows) == len(files) and differing == dict.fromkeys(["scipy", "pylab"], "held")


@slow
def test_the_portable_sandbox_starts_from_any_folder(tmp_path, monkeypatch):
    odd = shutil.copytree(fetching.python_folder(), tmp_path / "Zoé, Jo #1 100%")
    monkeypatch.setattr(fetching, "python_folder", lambda: odd)
    monkeypatch.setattr(
        portable, "RELAY", shutil.copytree(portable.RELAY.parent, odd / "web") / "relay.js"
    )
    with Sandbox(Limits(120, MEMORY, "portable")) as box:
        assert probe(box, "return np.ones(2).sum()").value == 2


ESCAPES = """
const [file, url] = [%(file)s, "http://127.0.0.1:%(port)d/x.js"];
const module = (code) => "data:text/javascript," + encodeURIComponent(code);
const fileUrl = (await import("node:url")).pathToFileURL(file);
const importing = module(`import text from "${fileUrl}" with {type: "json"}; postMessage(text)`);
const worker = (address) => new Promise((resolve, reject) => {
  const started = new Worker(address, {type: "module"});
  started.onmessage = resolve;
  started.onerror = (event) => { event.preventDefault(); reject(); };
});
const granted = (name, more) => {
  if (Deno.permissions.querySync({name, ...more}).state !== "granted") throw new Error();
};
const tries = {
  runtime: () => Deno.readFileSync("pyodide.mjs"),
  harmlessWorker: () => worker(module("postMessage(1)")),
  read: () => Deno.readFileSync(file),
  readBeside: () => [...Deno.readDirSync("..")],
  write: () => Deno.writeTextFileSync(file, ""),
  writeRuntime: () => granted("write", {path: "."}),
  environment: () => Deno.env.toObject(),
  process: () => new Deno.Command(Deno.execPath(), {args: ["--version"]}).outputSync(),
  library: () => granted("ffi"),
  fetch: () => fetch(url),
  importRemote: () => import(url),
  importFromDenosOwnHosts: () => granted("import", {host: "jsr.io:443"}),
  importFile: () => import(fileUrl, {with: {type: "json"}}),
  importFileStatically: () => import(module(`import "${fileUrl}" with {type: "json"}`)),
  importFileInWorker: () => worker(importing),
  remoteWorker: () => worker(url),
  database: async () => new (await import("node:sqlite")).DatabaseSync(file + ".db"),
  localStorage: () => localStorage.setItem("left", "for the next student"),
  caches: async () => (await caches.open("c")).put(url, new Response("on the disk")),
};
const worked = [];
for (const [name, attempt] of Object.entries(tries)) {
  try { await attempt(); worked.push(name); } catch { /* refused */ }
}
console.log(JSON.stringify(worked));
Deno.exit();
"""


def test_the_portable_sandbox_would_hold_even_javascript(tmp_path, monkeypatch, course, listener):
    script = ESCAPES % {"file": json.dumps(str(course / "assignment.json")), "port": listener.port}
    unread = dict.fromkeys(["deno.json", "package.json"], "Deno would stop, if it read this.")
    write_folder(tmp_path, {"escapes.js": script, **unread})
    monkeypatch.setattr(portable, "RELAY", tmp_path / "escapes.js")
    launch = portable.launch(MEMORY, ExitStack())
    done = subprocess.run(
        launch.command, env=launch.environment, cwd=launch.folder, capture_output=True, timeout=120
    )
    assert done.stdout and json.loads(done.stdout) == ["runtime", "harmlessWorker"], done.stderr
    assert not listener.called()
