// An explorer that the reader's own code can draw, under a banner that says whose picture it is.

import { html, reducedMotion } from "../../web/dom.js";
import { changesUnder, subjects, wayBack } from "./notes.js";
import { button, fill, loadingNode, noteNode, printedNode, withCode, worded } from "./replies.js";

const SECONDS = 30;

export function mountPicture(root, page, key) {
  const explorer = () => root.querySelector(".lc-explorer");
  const row = () => page.view().row(key), about = () => page.view().about(row());
  let drawing = null; // the reader's code that draws it: {basis, rows, cells, ids, controls, trouble, printed, …}
  let comparing = false, shown = {}; // what the explorer last said of its scene: {same, error}
  let busy = null; // {controller, slow}, while Python draws

  const words = html("span"), buttons = html("span", { class: "lc-buttons" }), printed = html("div");
  const loading = html("span", {}, loadingNode(page.python));
  const banner = html("div", { class: "lc-banner", hidden: true, tabindex: -1 }, words, loading, buttons, printed);
  root.querySelector(".cell_output").before(banner);
  root.addEventListener("lc-shown", ({ detail }) => ((shown = detail), render()));

  /** The edited rows that hold some of its code, and those of them whose code it draws as it now stands. */
  function feeding() {
    const { earlier, restsOn } = about(), { changes } = page.view();
    const edited = [...new Set([...earlier.map((s) => s.row), row()])].filter((other) => other.edited);
    return {
      edited,
      followed: edited.filter((other) => other === row() || restsOn.includes(other) || !changes(other).length),
    };
  }

  async function ask(by, state) {
    // Code that had to be stopped would only hang again in the next state.
    if (by.trouble && (!by.controls || by.trouble.state === "stopped")) return by.trouble;
    const now = busy = { controller: new AbortController() }, abort = () => now.controller.abort();
    const timer = setTimeout(() => ((now.slow = true), render()), 700);
    const outer = by.signal;
    outer?.addEventListener("abort", abort);
    if (outer?.aborted) abort();
    const options = { signal: now.controller.signal, seconds: () => SECONDS, polite: !outer };
    const reply = await page.python.ask({ task: "draw", cells: by.cells, ids: by.ids, state }, options);
    outer?.removeEventListener("abort", abort);
    clearTimeout(timer);
    if (busy === now) busy = null;
    by.printed = (by.signal ? by.printed : "") + reply.printed;
    by.note ||= reply.note;
    if (reply.state === "stopped" || (reply.state === "failed" && (by.signal || !state))) by.trouble = reply;
    return reply;
  }

  function show() {
    const by = comparing ? null : drawing;
    async function scene(state) {
      const reply = await ask(by, state);
      if (reply.scene) return reply;
      const { summary, detail } = worded(reply, by.rows, null);
      return { error: `${summary.replaceAll("`", "")} ${detail}` };
    }
    return explorer()?.drawBy(by && scene, by?.controls);
  }

  /** Draw it from the code on screen. Promises the reply of a drawing that failed, if one did. */
  async function draw(signal) {
    busy?.controller.abort();
    const { above: rows, cells, ids } = page.view().plan(row());
    const by = drawing = {
      basis: about().basis,
      replaced: page.work.get("replaced"),
      rows,
      cells,
      ids,
      signal,
      printed: "",
      reveal,
    };
    [comparing, shown] = [false, { waiting: true }];
    render();
    by.controls = (await ask(by, null)).controls;
    if (drawing === by) await show();
    [by.signal, by.opening] = [null, by.printed]; // from here on the Run that began it is over
    page.render();
    return by.trouble;
  }

  function compare() {
    comparing = !comparing;
    show();
  }

  function statement() {
    const { edited, followed } = feeding();
    if (!drawing && followed.length) {
      const changes = changesUnder(page, row());
      return [
        html("strong", {}, "This is the book's picture."),
        " It has not been drawn with ",
        ...changes.length ? changes : ["your code"],
        ".",
      ];
    }
    const unused = edited.flatMap(page.view().changes).filter((s) =>
      !about().earlier.includes(s) && s.row !== row() && s.binds.size && !s.imports
    );
    const spared = unused.length ? withCode(` It does not use your change to ${subjects(unused)}.`) : [];
    if (!drawing) return spared.length ? [html("strong", {}, "This is the book's picture."), ...spared] : [];
    if (comparing) return [html("strong", {}, "The book's picture, to compare")];
    if (shown.waiting) return [html("strong", {}, "Drawing with your code…")];
    if (shown.error) return [html("strong", {}, "Your code did not draw this picture.")];
    if (drawing.basis !== about().basis) {
      return [html("strong", {}, "This picture is of your earlier code."), " You have changed it since."];
    }
    if (shown.same && about().restsOn.length) {
      const words = "Your change makes no difference to this picture,";
      return [html("strong", {}, words), " at these settings. Try others.", ...spared];
    }
    return [html("strong", {}, "This picture shows your code"), ...spared.length ? [".", ...spared] : []];
  }

  function render() {
    const { followed } = feeding();
    if (drawing && (!followed.length || drawing.replaced !== page.work.get("replaced"))) {
      busy?.controller.abort();
      [drawing, comparing] = [null, false];
      show();
    }
    const again = !drawing || drawing.basis !== about().basis || drawing.trouble?.state === "stopped";
    const focused = buttons.contains(document.activeElement) && document.activeElement.textContent;
    fill(words, statement());
    fill(
      buttons,
      busy?.slow && button("Stop", () => busy?.controller.abort()),
      followed.length > 0 && again && !busy && button("Draw it with my code", () => draw()),
      drawing && button("Compare", compare, { "aria-pressed": String(comparing) }),
      wayBack(page, followed, () => explorer().querySelector("input, select")?.focus({ preventScroll: true })),
    );
    if (focused) {
      ([...buttons.children].find((node) => node.textContent === focused) ?? banner).focus({ preventScroll: true });
    }
    fill(printed, !comparing && [noteNode(drawing?.note), printedNode(drawing?.printed)]);
    loading.hidden = !busy;
    banner.hidden = !words.textContent;
    root.classList.toggle("lc-yours", Boolean(drawing) && !comparing);
  }

  function reveal() {
    banner.scrollIntoView({ block: "start", behavior: reducedMotion() ? "auto" : "smooth" });
    banner.focus({ preventScroll: true });
  }

  return {
    key,
    render,
    draw,
    reveal,
    uses: (other) => about().earlier.some((s) => s.row.key === other),
    follows: (other) => feeding().followed.some((each) => each.key === other),
    /** How the code on screen drew it, if it has. */
    drawing: () => (drawing?.basis === about().basis && drawing.opening !== undefined ? drawing : null),
  };
}
