// Run by Deno. For each line of input, "n d k", it prints the seconds that TensorFlow.js's WebAssembly back end takes on
// one thread for X W and Xᵀ D, where X is (n, d), W is (d, k) and D is (n, k).

import { createInterface } from "node:readline";
import { stdin } from "node:process";
import tf from "@tensorflow/tfjs-core";
import "@tensorflow/tfjs-backend-wasm";

tf.env().set("PROD", true);
tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
if (!await tf.setBackend("wasm") || !tf.env().get("WASM_HAS_SIMD_SUPPORT")) throw new Error("no vector back end");

/** The tensors are new each time, as in training: the back end keeps a packed copy of weights that it has seen. */
function seconds(left, right, transposed) {
  return tf.tidy(() => {
    const [a, b] = [left, right].map((shape) => tf.fill(shape, 0.5));
    const start = performance.now();
    tf.matMul(transposed ? tf.transpose(a) : a, b); // matMul's own option to transpose is far slower
    return (performance.now() - start) / 1000;
  });
}

const best = (...product) => Math.min(...Array.from({ length: 3 }, () => seconds(...product)));
for await (const line of createInterface({ input: stdin })) {
  const [n, d, k] = line.split(" ").map(Number);
  console.log(JSON.stringify(best([n, d], [d, k], false) + best([n, d], [n, k], true)));
}
