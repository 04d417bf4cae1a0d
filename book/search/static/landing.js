// A link to a passage or a solution unfolds it, and holds it in view while formulas and pictures take their room above it.
{
  let reading = false;
  const unfold = (target) => {
    for (let fold = target; (fold = fold?.parentElement.closest("details"));) fold.open = true;
    if (target?.id.startsWith("solution-")) target.querySelector("details.lc-solution")?.setAttribute("open", "");
  };
  const land = () => {
    const target = document.querySelector(".bd-article :target");
    if (!target || reading) return;
    unfold(target);
    // A code cell has its editor before it, in the same wrapper.
    (target.closest("[data-cell]") ?? target).scrollIntoView({ behavior: "instant" });
  };
  for (const name of ["wheel", "keydown", "pointerdown"]) {
    addEventListener(name, () => reading = true, { capture: true, passive: true });
  }
  addEventListener("hashchange", () => unfold(document.querySelector(".bd-article :target")));
  addEventListener("load", async () => {
    // After a reload, or on coming back, the browser restores the reader's own place.
    if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") return;
    land();
    await globalThis.MathJax?.startup?.promise;
    await document.fonts.ready;
    land();
  });
}
