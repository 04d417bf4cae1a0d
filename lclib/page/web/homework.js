// A handout's drills, and the id that picks their numbers. Each is a cell of the notebook, shown as boxes.
// Python reads the cells (drills/homework.py). This writes what is typed between a cell's empty quotes.

import {
  drawSketches,
  easeTyping,
  fillIn,
  isBlank,
  markSteps,
  typedIn,
  verdictNode,
} from "../../exercises/drills/web/boxes.js";
import { html } from "../../web/dom.js";
import { setMaths } from "../../web/formulas.js";
import { choice } from "./asking.js";
import { ASSIGNS_ID, edit, marked, marks } from "./cells.js";
import { askAboutDrill } from "./drills.js";
import { button, fill, loadingNode } from "./replies.js";

const [KEEP, EMPTY] = ["Keep my answers", "Empty the boxes"];

const quoted = (text) => JSON.stringify(text.replace(/\s/g, " "));
const nodeOf = (row) => document.querySelector(`[data-cell="${row.id}"]`);

/** `packed` has the drills, as sealed.py packs them. */
export function mountHomework({ work, python, view }, assignment, packed) {
  const idRow = () => view().rows.find((row) => row.role === "student");
  const drillRows = () => view().rows.filter((row) => row.role === "drill");
  const cells = () => ({
    id_cell: idRow().source,
    cells: Object.fromEntries(drillRows().map((row) => [row.name, row.source])),
  });
  const basis = () => JSON.stringify(cells());
  const ask = (request) => askAboutDrill(python, { assignment, packed, ...request }, "handout");

  let told = null; // Python's last reply, with the `basis` for which its problems and `typed` hold
  let asking = 0, trouble = "", settling = false, filledFrom = null;
  const isFresh = () => told?.basis === basis();

  /** Promises whether the reply is still about the cells on screen. */
  async function read() {
    const of = basis();
    asking++;
    trouble = "";
    const reply = await ask(cells());
    asking--;
    trouble = reply.trouble ?? "";
    const holds = !trouble && of === basis();
    if (holds) told = { ...reply, basis: of };
    render();
    return holds;
  }

  const box = html("input", {
    type: "text",
    maxlength: 100,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    onfocus: () => void python.start(),
    onchange: settleId,
  });
  const idStatus = html("div", { role: "status" });

  /** Other numbers make the answers so far useless, so the student says what becomes of them. */
  async function settleId() {
    const row = idRow(), before = row.edited ? told : null, typed = box.value.trim();
    if (settling || typed === (before?.id ?? "")) return;
    settling = true;
    const line = `STUDENT_ID = ${quoted(typed)}`,
      others = row.source.split("\n").filter((its) => !ASSIGNS_ID.test(its));
    const source = [...others, line].join("\n");
    const isAnswered = before?.id && Object.values(before.drills).some((drill) => !isBlank(drill.typed));
    let chosen = KEEP, cell = row.cell;
    if (isAnswered && (await ask({ id_cell: source, cells: {} })).same !== before.same) {
      const words = [
        `Your answers are for the numbers of ${before.id}. Another id has other numbers, which they will not fit.`,
        `If you keep them, typing ${before.id} again puts everything back as it was.`,
      ];
      chosen = await choice("Change your id?", words, [KEEP, EMPTY]);
      cell = marked(cell, { ids: [...[marks(cell).ids ?? []].flat(), before.id] }); // the grader tries those too
    }
    settling = false;
    if (!chosen) return void (box.value = before.id);
    const emptied = chosen === EMPTY ? drillRows().map((its) => edit(work, its, withAnswers(its, []))) : [];
    work.set(Object.assign(edit(work, { ...row, cell }, source), ...emptied));
  }

  function withAnswers(row, texts) {
    const [before, after] = told.drills[row.name].around;
    let next = 0;
    return before + row.book.replaceAll('""', () => quoted(texts[next++] ?? "")) + after;
  }

  function mountDrill({ key, name }, root) {
    const paper = html("div", { class: "lc-paper" }), status = html("div", { role: "status" });
    const bar = html("div", { class: "lc-bar" }, button("Check", check, { class: "lc-go" }));
    let problem = "", checked = null, running = false;

    async function check() {
      [running, checked] = [true, null];
      show();
      if (await read()) checked = { ...told.drills[name].verdict, of: view().row(key).source + problem };
      running = false;
      show();
    }

    function show() {
      const own = idRow().edited && told?.drills[name], ready = Boolean(own?.problem) && isFresh();
      if (problem !== (own?.problem ?? "")) {
        paper.innerHTML = problem = own?.problem ?? "";
        drawSketches(paper);
        setMaths(paper);
      }
      if (ready) fillIn(paper, own.typed);
      paper.inert = bar.inert = !ready;
      bar.hidden = !problem;
      const verdict = ready && checked?.of === view().row(key).source + problem ? checked : null;
      const state = running ? "running" : verdict?.state;
      state ? (root.dataset.state = state) : delete root.dataset.state;
      markSteps(paper, verdict?.steps);
      const toId = html("button", { type: "button", class: "lc-link", onclick: () => box.focus() }, "Type your id");
      const waiting = asking ? ["Fetching your numbers…"] : [toId, " to see your numbers."];
      fill(status, trouble ? failure() : verdict ? verdictNode(verdict) : !problem && waiting);
    }

    paper.addEventListener("input", () => {
      const row = view().row(key), typed = told.drills[name].typed = typedIn(paper), now = cells();
      const source = now.cells[name] = withAnswers(row, Object.values(typed).flat());
      told.basis = JSON.stringify(now); // there is no need to ask what was just typed
      work.set(edit(work, row, source));
    });
    easeTyping(paper, check);
    root.replaceChildren(paper, bar, status);
    return show;
  }

  const failure = () => [`${trouble} `, button("Try again", () => (read(), render()))];

  function render() {
    const hasId = idRow().edited;
    if (!hasId) told = null;
    if (hasId && !isFresh() && !asking && !trouble) read();
    box.readOnly = hasId && !isFresh();
    const id = told?.id ?? "", from = JSON.stringify([id, work.get("replaced")]);
    if (from !== filledFrom) [filledFrom, box.value] = [from, id];
    const yours = ["The numbers below are those of ", html("strong", {}, id), ", on any device."];
    fill(idStatus, trouble ? failure() : hasId && !isFresh() ? "Fetching your numbers…" : id && yours);
    drills.forEach((show) => show());
  }

  const drills = drillRows().map((row) => mountDrill(row, nodeOf(row)));
  const go = html("button", { class: "lc-go" }, "Show my numbers");
  const onsubmit = (event) => (event.preventDefault(), settleId());
  const form = html(
    "form",
    { class: "lc-bar", onsubmit },
    html("label", {}, "Your student id", box),
    go,
    loadingNode(python),
  );
  nodeOf(idRow()).replaceChildren(form, idStatus);
  work.watch(render);
  render();
}
