// The page's Python: started at the first touch, asked one thing at a time, and ended to stop it.

import { worker as program } from "./worker.js";

const COURTESY = 2000; // milliseconds that a picture may keep a Run or a Check waiting

const stopped = (summary) => ({ state: "stopped", summary });
const failed = (summary, detail) => ({ state: "failed", summary, detail, fatal: true });

const isSmall = () =>
  navigator.deviceMemory <= 2 || /Mobi/.test(navigator.userAgent) ||
  (matchMedia("(pointer: coarse)").matches && Math.min(screen.width, screen.height) < 600);

function overdue(seconds, extended) {
  const time = seconds < 120 ? `${seconds} seconds` : `${Math.round(seconds / 60)} minutes`;
  const advice = extended
    ? ", which is all that the page allows it. Unless a loop never ends, try fewer epochs or less data, or a notebook."
    : ". Look for a loop that never ends.";
  return stopped(`It was still running after ${time}${advice}`);
}

/**
 * `load.runtime(report)` promises the runtime's `files` and the exercises' `keys`. `load.mnist(report)`, if the page has
 * MNIST, promises its pieces as pairs of name and text. Each reports the share that has come.
 */
export function createPython(load) {
  const watchers = new Set();
  let loaded, mnist, worker, ready, queue = Promise.resolve(), waiting = 0;

  /** Watchers hear of a share from 0 to 1 while Python or MNIST loads, and of null afterwards. */
  const report = (share, what = "Python") => watchers.forEach((watch) => watch(share, what));

  function send(message, heard) {
    worker.onmessage = ({ data }) => heard(data);
    worker.onerror = (event) => {
      event.preventDefault();
      heard({ crash: event.message ?? "The browser refused to start a worker." });
    };
    worker.postMessage(message);
  }

  async function deliver(message) {
    const { crash } = await new Promise((heard) => send(message, heard));
    if (crash) throw new Error(crash);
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
      loaded ??= await load.runtime((share) => report(0.8 * share));
      report(0.8);
      worker = new Worker(`data:text/javascript,${encodeURIComponent(`(${program})()`)}`, { type: "module" });
      await deliver({ ...loaded, hasMnist: Boolean(load.mnist), small: isSmall() });
    } catch (error) {
      end();
      return error.message;
    } finally {
      report(null);
    }
  }

  const start = () => (ready ??= Promise.resolve().then(boot));

  /** Likewise, for giving MNIST to a Python that has asked for it. */
  async function supply() {
    try {
      report(0, "MNIST");
      mnist ??= await load.mnist((share) => report(0.8 * share, "MNIST"));
      report(0.8, "MNIST");
      await deliver({ mnist });
    } catch (error) {
      if (mnist) end(); // it may hold some of the files
      return error.message;
    } finally {
      report(null, "MNIST");
    }
  }

  /** Promises the outcome, whichever comes first: the reply, a crash, a time limit or Stop. */
  function exchange(request, { signal, seconds, polite }, heard) {
    let limit, courtesy, abort, cell, allowed, needs;
    return new Promise((resolve) => {
      function allow(time) {
        clearTimeout(limit);
        limit = setTimeout(resolve, 1000 * (allowed = time), overdue(time, time > seconds(cell)));
      }
      const yields = () => waiting > 0 && resolve(stopped("It was slow, and gave way to your other code."));
      if (polite) courtesy = setInterval(yields, COURTESY);
      signal.addEventListener("abort", abort = () => resolve(stopped()));
      allow(seconds(cell = request.cells.length - 1));
      send(request, (message) => {
        if (!message.news) return resolve({ ...message, needs });
        const news = JSON.parse(message.news);
        needs ??= news.needs;
        if (news.reached && news.reached[0] !== cell) allow(seconds(cell = news.reached[0]));
        if (news.allow > allowed) allow(news.allow);
        if (!needs) heard(news, cell === request.cells.length - 1);
      });
    }).finally(() => {
      clearTimeout(limit);
      clearInterval(courtesy);
      signal.removeEventListener("abort", abort);
    });
  }

  async function carryOut(request, options, heard) {
    const trouble = options.signal.aborted || await start();
    if (options.signal.aborted) return null;
    if (trouble) return failed("Python could not start in this page. Try again, or in a newer browser.", trouble);
    const outcome = await exchange(request, options, heard), lives = outcome.reply && !outcome.starved;
    if (!lives) end(), start();
    if ((lives && outcome.needs) || (outcome.starved && outcome.crowded)) {
      heard(null);
      const missing = lives && await supply();
      if (missing) return failed("MNIST could not be loaded. Check your connection, and try again.", missing);
      return carryOut(request, options, heard);
    }
    if (lives) return outcome.reply;
    if (outcome.starved) {
      return failed("Your code ran out of memory. Look for a list that keeps growing, or a huge array.");
    }
    return outcome.crash ? failed("Your code ended Python itself. A new one is starting.", outcome.crash) : outcome;
  }

  return {
    start,
    watch: (watcher) => watchers.add(watcher),
    /**
     * Promises a reply (see session.py), whatever happens, with what was `printed`, the last `[cell, line]` that was
     * `reached`, and the last cell's `note` and `pictures` (see telling.py). `heard` is told those as they change.
     * Aborting `signal` stops the request, each cell may take `seconds(cell)`, and a `polite` one gives way to others.
     */
    ask(request, options) {
      const { signal, polite, heard } = options, nothing = { printed: "", reached: null, note: "", pictures: {} };
      let so = nothing;
      /** With no news, the request begins again. */
      function news(told, isOwn) {
        const { reached = so.reached, printed = "", note, picture } = told ?? {};
        so = told ? { ...so, reached, printed: so.printed + printed } : nothing;
        if (isOwn && note) so.note = note;
        if (isOwn && picture) so.pictures = { ...so.pictures, [picture.name]: picture };
        if (!signal.aborted) heard?.(so);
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
