// Run by Deno in the runtime's folder, with a zip that holds script.py. Each line of input is an expression among the
// script's names, and each line of output its value as JSON.

import { createInterface } from "node:readline";
import { stdin } from "node:process";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
const python = await loadPyodide({ indexURL: Deno.cwd(), stdout: console.error });
const extractDir = python.runPython("import site; site.getsitepackages()[0]");
for (const zip of ["packages.zip", Deno.args[0]]) python.unpackArchive(Deno.readFileSync(zip), "zip", { extractDir });
const evaluate = python.runPython("import json, script; lambda line: json.dumps(eval(line, vars(script)))");
for await (const line of createInterface({ input: stdin })) console.log(evaluate(line));
