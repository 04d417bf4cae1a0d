// The page's Python: started at the first touch, asked one thing at a time, and ended to stop it.

import { worker as program } from "./worker.js";

const COURTESY = 2000; // milliseconds that a picture may keep a Run or a Check waiting

const stopped = (summary) => ({ state: "stopped", summary });
const failed = (summary, detail) => ({ state: "failed", summary, detail, fatal: true });

/** `load(report)` promises the runtime's `files` and the exercises' `keys`, and reports the share that has come. */
export function createPython(load) {
  const watchers = new Set();
  let loaded, worker, ready, queue = Promise.resolve(), waiting = 0;

  /** Watchers hear of a share from 0 to 1 while Python starts, and of null afterwards. */
  const report = (share) => watchers.forEach((watch) => watch(share));

  function send(message, heard) {
    worker.onmessage = ({ data }) => heard(data);
    worker.onerror = (event) => {
      event.preventDefault();
      heard({ crash: event.message ?? "The browser refused to start a worker." });
    };
    worker.postMessage(message);
  }

  function end() {
    if (worker) worker.onmessage = null;
    worker?.terminate();
    ready = null; // the next touch starts another
  }

  /** Promises nothing once Python is ready, or else the reason why it is not. */
  async function boot() {
    try {
      report(0);
      loaded ??= await load((share) => report(0.8 * share));
      report(0.8);
      worker = new Worker(`data:text/javascript,${encodeURIComponent(`(${program})()`)}`, { type: "module" });
      const { crash } = await new Promise((heard) => send(loaded, heard));
      if (crash) throw new Error(crash);
    } catch (error) {
      end();
      return error.message;
    } finally {
      report(null);
    }
  }

  const start = () => (ready ??= Promise.resolve().then(boot));

  /** Promises the outcome, whichever comes first: the reply, a crash, a time limit or Stop. */
  function exchange(request, { signal, seconds, polite }, news) {
    let limit, courtesy, abort;
    return new Promise((resolve) => {
      function allow(cell) {
        const summary = `It was still running after ${seconds(cell)} seconds. Look for a loop that never ends.`;
        clearTimeout(limit);
        limit = setTimeout(resolve, 1000 * seconds(cell), stopped(summary));
      }
      const yields = () => waiting > 0 && resolve(stopped("It was slow, and gave way to your other code."));
      if (polite) courtesy = setInterval(yields, COURTESY);
      signal.addEventListener("abort", abort = () => resolve(stopped()));
      let cell = request.cells.length - 1;
      allow(cell);
      send(request, (message) => {
        if (!message.news) return resolve(message);
        const { reached, printed } = JSON.parse(message.news);
        if (reached && reached[0] !== cell) allow(cell = reached[0]);
        news({ reached, printed });
      });
    }).finally(() => {
      clearTimeout(limit);
      clearInterval(courtesy);
      signal.removeEventListener("abort", abort);
    });
  }

  async function carryOut(request, options, news) {
    const trouble = options.signal.aborted || await start();
    if (options.signal.aborted) return null;
    if (trouble) return failed("Python could not start in this page. Try again, or in a newer browser.", trouble);
    const outcome = await exchange(request, options, news);
    if (outcome.reply && !outcome.starved) return outcome.reply;
    end();
    start();
    if (outcome.starved) {
      return failed("Your code ran out of memory. Look for a list that keeps growing, or a huge array.");
    }
    return outcome.crash ? failed("Your code ended Python itself. A new one is starting.", outcome.crash) : outcome;
  }

  return {
    start,
    watch: (watcher) => watchers.add(watcher),
    /**
     * Promises a reply (see session.py), whatever happens, with what was `printed` and the last `[cell, line]`
     * that was `reached`. `heard` is told those two as they change. Aborting `signal` stops the request, each cell
     * may take `seconds(cell)`, and a `polite` request gives way to others.
     */
    ask(request, options) {
      const { signal, polite, heard } = options, so = { printed: "", reached: null };
      function news({ reached = so.reached, printed = "" }) {
        Object.assign(so, { reached, printed: so.printed + printed });
        heard?.(so);
      }
      return new Promise((resolve) => {
        const abort = () => resolve({ ...stopped("You stopped it. Your code is as you left it."), ...so });
        if (signal.aborted) return abort();
        signal.addEventListener("abort", abort);
        if (!polite) waiting++;
        queue = queue.then(async () => {
          const reply = await carryOut(request, options, news).catch((error) =>
            failed("The page failed.", String(error))
          );
          if (!polite) waiting--;
          signal.removeEventListener("abort", abort);
          resolve({ ...reply, ...so });
        });
      });
    },
  };
}
