// Get a page ready for paper, and put it back afterwards. The PDF is made in the same way.
{
  const undo = [];
  const go = (explorer, state) => explorer.dispatchEvent(new CustomEvent("lc-go", { detail: state }));
  const stateOf = (explorer) => explorer.dataset.state.split(",").map(Number);

  /** The state in which the chapter's deck leaves an explorer, or else the end of its run. */
  const telling = (explorer) => {
    const chosen = explorer.closest(".cell")?.querySelector("[data-telling]");
    if (chosen) return JSON.parse(chosen.dataset.telling);
    const controls = explorer.querySelectorAll(".lc-controls > .lc-control");
    return stateOf(explorer).map((now, i) =>
      controls[i].matches(".lc-steps") ? +controls[i].querySelector("input").max : now
    );
  };

  const prepare = () => {
    if (undo.length) return;
    const { dataset } = document.documentElement;
    const { theme } = dataset;
    dataset.theme = "light";
    undo.push(() => dataset.theme = theme);
    // Solutions stay shut, except in their own appendix.
    const folds = "details:is(.lc-note, .lc-reveal, .lc-hint), #solutions details";
    for (const fold of document.querySelectorAll(`:is(${folds}):not([open])`)) {
      fold.open = true;
      undo.push(() => fold.open = false);
    }
    for (const explorer of document.querySelectorAll(".lc-explorer[data-state]:not([data-moved], .lc-yours *)")) {
      const opening = stateOf(explorer);
      go(explorer, telling(explorer));
      undo.push(() => go(explorer, opening));
    }
  };
  const restore = () => undo.splice(0).forEach((step) => step());

  addEventListener("beforeprint", prepare);
  addEventListener("afterprint", restore);
  matchMedia("print").addEventListener("change", ({ matches }) => matches ? prepare() : restore());
  for (const kind of ["input", "click"]) {
    addEventListener(
      kind,
      ({ target }) => target.closest?.(".lc-control")?.closest(".lc-explorer")?.setAttribute("data-moved", ""),
      true,
    );
  }
}
