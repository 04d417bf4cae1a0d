// Run by Deno in the runtime's folder: unpack a zip into the page's Python, and print what an expression gives as JSON.

import { pathToFileURL } from "node:url";

const [library, expression] = Deno.args;
const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
const python = await loadPyodide({ indexURL: Deno.cwd(), stdout: console.error });
const extractDir = python.runPython("import site; site.getsitepackages()[0]");
for (const zip of ["packages.zip", library]) python.unpackArchive(Deno.readFileSync(zip), "zip", { extractDir });
console.log(python.runPython(`import json, script; json.dumps(eval(${JSON.stringify(expression)}, vars(script)))`));
