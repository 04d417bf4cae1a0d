// The page's Python: started at the first touch, asked one thing at a time, and ended to stop it.

import { worker as program } from "./worker.js";

const SECONDS = { check: 10, draw: 30, run: 60 };

const stopped = (summary) => ({ state: "stopped", summary });
const failed = (summary, detail) => ({ state: "failed", summary, detail });

/** `load(report)` promises the runtime's files, and reports the share of them that has come. */
export function createPython(load) {
  const watchers = new Set();
  let files, worker, ready, queue = Promise.resolve();

  /** Watchers hear of a share from 0 to 1 while Python starts, and of null afterwards. */
  const report = (share) => watchers.forEach((watch) => watch(share));

  function exchange(message) {
    return new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        resolve({ crash: event.message ?? "The browser refused to start a worker." });
      };
      worker.postMessage(message);
    });
  }

  /** Promises nothing once Python is ready, or else the reason why it is not. */
  async function boot() {
    try {
      report(0);
      files ??= await load((share) => report(0.8 * share));
      report(0.8);
      worker = new Worker(`data:text/javascript,${encodeURIComponent(`(${program})()`)}`, { type: "module" });
      const { crash } = await exchange({ files });
      if (crash) throw new Error(crash);
    } catch (error) {
      worker?.terminate();
      ready = null; // the next touch tries again
      return error.message;
    } finally {
      report(null);
    }
  }

  const start = () => (ready ??= Promise.resolve().then(boot));

  function restart() {
    worker.terminate();
    ready = null;
    start();
  }

  async function carryOut(request, signal, aborted) {
    const trouble = await start();
    if (signal?.aborted) return aborted;
    if (trouble) return failed("Python could not start in this page. Try again, or in a newer browser.", trouble);
    const seconds = SECONDS[request.task];
    let timer;
    const late = new Promise((resolve) => {
      const summary = `It was still running after ${seconds} seconds. Look for a loop that never ends.`;
      timer = setTimeout(resolve, 1000 * seconds, stopped(summary));
    });
    const outcome = await Promise.race([exchange(request), late, aborted]);
    clearTimeout(timer);
    if (outcome.reply && !outcome.starved) return outcome.reply;
    restart();
    if (outcome.starved) {
      return failed("Your code ran out of memory. Look for a list that keeps growing, or a huge array.");
    }
    return outcome.crash ? failed("Your code ended Python itself. A new one is starting.", outcome.crash) : outcome;
  }

  return {
    start,
    watch: (watcher) => watchers.add(watcher),
    /** Promises a reply (see session.py), whatever happens. Aborting `signal` stops the request. */
    ask(request, signal) {
      const aborted = new Promise((resolve) => {
        signal?.addEventListener("abort", () => resolve(stopped("You stopped it. Your code is as you left it.")));
      });
      queue = queue.then(() => carryOut(request, signal, aborted));
      return Promise.race([queue, aborted]);
    },
  };
}
