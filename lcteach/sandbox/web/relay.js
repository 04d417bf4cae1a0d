// Passes lines between the host and the worker that runs Python. No student's code runs in this
// thread, so it always notices when the host has gone, and no endless loop outlives the grader.

import { createInterface } from "node:readline";
import { stdin, stdout } from "node:process";
import interpreter from "./interpreter.js" with { type: "text" }; // a worker's file would need permission

const python = new Worker(`data:text/javascript,${encodeURIComponent(interpreter)}`, { type: "module" });
python.onmessage = ({ data }) => stdout.write(`${data}\n`);

for await (const line of createInterface({ input: stdin })) python.postMessage(line);
Deno.exit();
