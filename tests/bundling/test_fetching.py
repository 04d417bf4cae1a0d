"""Fetching and bundling on an instructor's own machine. The registry here is a local stand-in."""

import base64
import hashlib
import io
import json
import re
import shutil
import ssl
import subprocess
import tarfile
import threading
import tomllib
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PureWindowsPath

import pytest

from lclib.bundling import fetching
from lcteach.sandbox import portable

ROOT = Path(__file__).parents[2]
ESBUILD = json.loads((fetching.HERE / "deno.json").read_bytes())["imports"]["esbuild"].split("@")[1]


def tarball():
    entry, manifest = (
        tarfile.TarInfo("package/package.json"),
        b'{"name": "tiny", "version": "1.0.0"}',
    )
    entry.size = len(manifest)
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(entry, io.BytesIO(manifest))
    return file.getvalue()


TINY = tarball()


class Registry(BaseHTTPRequestHandler):
    """It gives one tarball, whatever is asked for."""

    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Length", str(len(TINY)))
        self.end_headers()
        self.wfile.write(TINY)


@pytest.fixture
def authority(tmp_path, monkeypatch):
    """The certificate of a private authority, under which npm is served. The cache is empty."""
    if not shutil.which("openssl"):
        pytest.skip("no openssl on PATH")
    new = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    for words in [
        "-subj /CN=authority -keyout ca.key -out ca.pem",
        "-subj /CN=registry -keyout site.key -out site.pem -CA ca.pem -CAkey ca.key "
        "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    ]:
        subprocess.run(f"{new} {words}".split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "site.pem", tmp_path / "site.key")
    with ThreadingHTTPServer(("127.0.0.1", 0), Registry) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"https://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("LCLIB_CACHE", str(tmp_path / "cache"))
        monkeypatch.delenv("DENO_TLS_CA_STORE", raising=False)
        yield tmp_path / "ca.pem"
        server.shutdown()


def pin(folder, name, version, content):
    """Pin one package to the hash of this content."""
    digest = base64.b64encode(hashlib.sha512(content).digest()).decode()
    wanted = f"npm:{name}@{version}"
    lock = {
        "version": "5",
        "specifiers": {wanted: version},
        "npm": {f"{name}@{version}": {"integrity": f"sha512-{digest}"}},
        "workspace": {"dependencies": [wanted]},
    }
    (folder / "deno.json").write_text(json.dumps({"imports": {name: wanted}}))
    (folder / "deno.lock").write_text(json.dumps(lock, indent=2) + "\n")
    return folder


def test_an_authority_is_trusted_if_the_system_trusts_it(authority, tmp_path, monkeypatch):
    pins = pin(tmp_path, "tiny", "1.0.0", TINY)
    with pytest.raises(fetching.Unavailable, match="UnknownIssuer"):
        fetching.package("tiny", pins)
    monkeypatch.setenv("SSL_CERT_FILE", str(authority))  # stands for the system's store
    assert (fetching.package("tiny", pins) / "package.json").is_file()


def test_a_bundler_that_is_not_the_pinned_one_never_runs(authority, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(authority))
    monkeypatch.setattr(fetching, "HERE", pin(tmp_path, "esbuild", ESBUILD, b"another"))
    (tmp_path / "a.js").write_text("console.log(1);")
    with pytest.raises(fetching.Unavailable, match=r"(?s)esbuild.*checksum"):
        fetching.bundle(tmp_path / "a.js")


@pytest.mark.slow
def test_lclib_and_its_cache_may_be_in_any_folder(tmp_path, monkeypatch):
    odd = tmp_path / "OneDrive - University of X, Y #1 100% é"
    for name in ("esbuild", "pyodide", "katex", "markdown-it"):
        fetching.package(name)
    shutil.copytree(fetching.cache() / "deno/npm", odd / "web/deno/npm")
    here = shutil.copytree(fetching.HERE, odd / "lclib/bundling")
    web = shutil.copytree(ROOT / "lclib/web", odd / "lclib/web")
    (here / "wheels.txt").write_text("")  # so that this needs no connection
    slimming = "for name in ('packages', 'python_stdlib'): open(f'/{name}.zip', 'w').close()"
    (here / "slimming.py").write_text(slimming)
    monkeypatch.setenv("LCLIB_CACHE", str(odd))
    monkeypatch.setattr(fetching, "HERE", here)

    assert (fetching.python_folder() / "pyodide.asm.wasm").is_file()
    script = fetching.bundle(web / "prose.js", pins=here).read_text(encoding="utf-8")
    licensed = set(re.findall(r"/\*! (\S+)@[\d.]+\n", script))
    assert {"katex", "markdown-it", "entities"} < licensed and "pyodide" not in licensed
    # Deno keeps here the esbuild that it ran. A new Deno may want another than deno.json pins.
    (used,) = (odd / "web/deno/dl").iterdir()
    assert used.name.split("-")[1] == ESBUILD


def test_a_failure_tells_its_cause_and_not_its_stack(tmp_path):
    deep = "const down = (n) => n ? down(n - 1) : Deno.readFileSync('no-such-file'); down(40);"
    (tmp_path / "a.js").write_text(f"Error.stackTraceLimit = 50; {deep}")
    with pytest.raises(fetching.Unavailable, match=r"build it:\nerror: .*no-such-file"):
        fetching._deno("it", fetching.HERE, "run", tmp_path / "a.js")


def test_pip_is_installed_with_whatever_needs_deno():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert "pip" in project["optional-dependencies"]["teach"]
    assert "pip" in (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()


def test_the_portable_sandbox_says_that_it_needs_a_local_cache(monkeypatch):
    monkeypatch.setattr(fetching, "python_folder", lambda: PureWindowsPath(r"\\server\share\web"))
    with pytest.raises(OSError, match="network drive.*LCLIB_CACHE"):
        portable.launch(512, ExitStack())
