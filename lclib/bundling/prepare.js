// Run by Deno, once: write the runtime's folder, with slimming.py at work inside Pyodide itself.

const [pyodide, wheels, slimming, out] = Deno.args;
const { loadPyodide } = await import("pyodide");
const python = await loadPyodide({ indexURL: `${pyodide}/` });

python.FS.mkdir("/wheels");
for (const { name } of Deno.readDirSync(wheels)) {
  python.FS.writeFile(`/wheels/${name}`, Deno.readFileSync(`${wheels}/${name}`));
}
python.runPython(Deno.readTextFileSync(slimming));

for (const name of ["packages.zip", "python_stdlib.zip"]) {
  Deno.writeFileSync(`${out}/${name}`, python.FS.readFile(`/${name}`));
}
for (const name of ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]) {
  Deno.writeFileSync(`${out}/${name}`, Deno.readFileSync(`${pyodide}/${name}`));
}
