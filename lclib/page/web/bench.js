// What an exercise and a runnable cell share: an editor, its buttons, and running its code.

import { html, reducedMotion } from "../../web/dom.js";
import { edit } from "./cells.js";
import { createEditor } from "./editor.js";
import { createPlots } from "./plots.js";
import { aside, button, fill, loadingNode, nameOf, noteNode, printedNode, worded } from "./replies.js";

const LONG = 3000; // milliseconds. A cell that took longer runs for a later one only as far as that needs it.
let benches = 0;

/** Ask Python about a row, and keep the result with the code that it came from. Promises any reply that is not kept. */
async function run(page, key, request, { signal, heard, id }) {
  const view = page.view(), row = view.row(key), { above, ...plan } = view.plan(row), { cells } = plan;
  let at, since;
  const reply = await page.python.ask({ ...request, ...plan }, {
    signal,
    seconds: (cell) => (above[cell].role === "exercise" ? 10 : 60),
    heard(so) {
      const now = above[so.reached?.[0]];
      if (now !== at) [at, since] = [now, Date.now()];
      heard({ ...so, at, since });
    },
  });
  if (signal.reason === "reset") return null;
  const [cell, line] = reply.reached ?? [], cut = reply.state === "stopped" || reply.fatal;
  if (reply.state === "stopped" && above.some((other) => other !== row && view.about(other).result?.long)) {
    reply.summary += " Python starts afresh, so earlier training runs again when a cell needs it.";
  }
  const stuck = cut && line ? above[cell] : null;
  function keep(row) {
    const facts = { basis: view.about(row).basis, edited: row.edited, line: row === stuck ? line : 0 };
    const meant = row.role !== "exercise" && (!cut || view.usesMnist(row)); // and not a loop that never ends
    if (row === at && meant && Date.now() - since > LONG) facts.long = true;
    if (row.key === key && Object.keys(reply.pictures).length) facts.plotted = id;
    page.work.set({ [`result:${row.key}`]: { ...worded(reply, above, row.key), ...facts } });
  }
  if (stuck && stuck !== row && !signal.aborted && !cells[cell].halted) {
    // As in a notebook, a cell that had to be stopped does not hold up those below it.
    keep(stuck);
    const now = page.view(), same = now.row(stuck.key);
    if (same && now.about(same).halted) return run(page, key, request, { signal, heard, id });
  }
  // If Python never got as far as this code, what is known of the code stays as it was.
  if (cut && above[cell] !== row) return worded(reply, above, key);
  keep(row);
  return null;
}

/**
 * Put a bench for the row `key` into `root`, whose plain listing stays for print. `request` is what it asks of Python,
 * and `after(signal)` follows a run. `says(row)` gives the `{state, nodes, note}` that are true of the row.
 */
export function createBench(root, page, key, { label, verb, reset, request, after, says }) {
  const { python, work } = page, row = () => page.view().row(key);
  let running = null; // {controller, id, printed, note, pictures, at, since}
  let last = null; // the same, of the latest run
  let passing = null; // an {undo} or a {reply}, which lasts until the code next changes
  let replaced = work.get("replaced"), frame, left = false;

  const help = html("span", { class: "lc-keys", id: `lc-keys-${benches++}` });
  help.append(`Shift+Enter: ${verb.toLowerCase()}. Esc, then Tab: leave the editor.`);
  const status = html("div", { role: "status", class: "lc-status" }), note = html("div", { class: "lc-rests" });
  const printable = html("pre", { class: "lc-printable", "aria-hidden": "true" }), plots = createPlots();

  const editor = createEditor({ text: row().source, label, help: help.id, touched: entered, changed, submit });
  const go = button(verb, submit, { class: "lc-go", tabindex: -1 });
  const stop = button("Stop", () => running?.controller.abort(), { disabled: true });
  const back = row().added ? null : button(reset, restore);
  const shift = [["⇤", editor.outdent, "Unindent"], ["⇥", editor.indent, "Indent"]].map(([sign, action, name]) =>
    button(sign, action, { class: "lc-indent", "aria-label": name })
  );

  function touched() {
    root.classList.add("lc-touched");
    go.tabIndex = 0; // until now one Tab stop was enough, since Shift+Enter works in the editor
    python.start();
  }

  function entered() {
    root.classList.add("lc-entered");
    touched();
  }

  function changed() {
    passing = null;
    work.set(edit(work, row(), editor.text()));
  }

  async function submit() {
    if (running) return;
    const now = last = running = { controller: new AbortController(), id: Date.now() };
    const { signal } = now.controller, code = editor.text();
    passing = null;
    touched();
    render();
    function heard(news) {
      Object.assign(now, news);
      frame ??= setTimeout(() => ((frame = null), render()), 100);
    }
    const clock = setInterval(render, 250); // an earlier cell may be slow, and say nothing
    const reply = await run(page, key, request, { signal, heard, id: now.id });
    clearInterval(clock);
    if (reply && code === editor.text()) passing = { reply };
    if (!reply && !signal.aborted) {
      now.drawing = true;
      await after?.(signal);
    }
    if (document.activeElement === stop) go.focus();
    running = null;
    page.render();
    if (Date.now() - now.since > LONG) showLatest(); // where the reader has been watching
  }

  function restore() {
    const undo = editor.text();
    if (document.activeElement === back) go.focus();
    running?.controller.abort("reset");
    editor.replace(row().book);
    passing = { undo };
    render();
  }

  function undo() {
    go.focus();
    editor.replace(passing.undo);
  }

  function whileRunning({ printed, note, at, since, drawing }) {
    const waits = at && at.key !== key && Date.now() - since > 700;
    const doing = drawing ? "Drawing…" : waits ? `Running ${nameOf(at)}, above, which has to come first…` : "Running…";
    return { state: "running", nodes: [noteNode(note), printedNode(printed), aside(doing)] };
  }

  /** They go with the result that is shown. Returns words for when only the result was kept. */
  function renderPlots() {
    const { result, current, restsOn } = page.view().about(row()), held = last && result?.plotted === last.id;
    plots.update(running || (held && (current || row().edited || restsOn.length)) ? last.pictures : {});
    plots.node.classList.toggle("lc-stale", !running && !current);
    return !running && current && result.plotted && !held && aside(`${verb} it again to see what it plots.`);
  }

  const showLatest = () => status.querySelector(".lc-printed")?.scrollTo(0, 1e6);

  function render() {
    if (left) return;
    const { source, edited } = row(), fresh = replaced !== work.get("replaced");
    if (fresh) running?.controller.abort("reset");
    if (fresh || source !== editor.text()) {
      [replaced, passing] = [work.get("replaced"), null];
      editor.receive(source);
    }
    const truth = says(row(), passing?.reply), { state, nodes } = running ? whileRunning(running) : truth;
    const undoing = passing?.undo !== undefined && aside("The original code is back. ", button("Undo", undo));
    fill(status, undoing, nodes, renderPlots());
    if (running) showLatest();
    fill(note, truth.note);
    if (!state) delete root.dataset.state;
    else if (root.dataset.state !== state) root.dataset.state = state;
    status.ariaBusy = state === "running" && running.printed ? "true" : null;
    root.classList.toggle("lc-edited", edited);
    stop.disabled = !running;
    if (back) back.hidden = !edited;
    fill(printable, edited && source);
  }

  function reveal() {
    root.scrollIntoView({ block: "center", behavior: reducedMotion() ? "auto" : "smooth" });
    go.focus({ preventScroll: true });
  }

  function leave() {
    left = true;
    running?.controller.abort("reset");
  }

  const bar = html("div", { class: "lc-bar" }, go, stop, back, ...shift, loadingNode(python), help);
  root.prepend(html("div", { class: "lc-bench" }, editor.node, bar), printable, note, plots.node, status);
  root.classList.add("lc-ready");
  return { bar, submit, render, restore, reveal, leave, focus: () => go.focus({ preventScroll: true }) };
}
