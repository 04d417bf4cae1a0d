// The worker in which guest.py runs. Its first message has the guest and lclib; each later one is a job.

import { pathToFileURL } from "node:url";

async function start({ library, guest, env }) {
  const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
  const silence = () => {};
  const python = await loadPyodide({
    // Left to find its own files, Pyodide stumbles on a path with a space in it.
    indexURL: Deno.cwd(),
    createPyodideModule: (await import(pathToFileURL("pyodide.asm.mjs"))).default,
    env: { ...env, _: "python" }, // `_` would be a path on this machine
    jsglobals: {}, // With no eval either, JavaScript is hard to reach. The real wall is Deno's permissions.
    stdin: () => null,
    stdout: silence,
    stderr: silence,
  });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const zip of [Deno.readFileSync("packages.zip"), Uint8Array.fromBase64(library)]) {
    python.unpackArchive(zip, "zip", { extractDir });
  }
  python.pyimport("lclib.product").install();
  python.FS.writeFile(`${extractDir}/lcteach_guest.py`, guest);
  const { settle, reply } = python.pyimport("lcteach_guest");
  settle();
  return reply;
}

self.onmessage = async ({ data }) => {
  const reply = await start(JSON.parse(data));
  self.onmessage = ({ data }) => postMessage(reply(data));
  postMessage("ready");
};
