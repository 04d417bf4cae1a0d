// The theme gives these controls names that differ from their visible text, which defeats voice control.
addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll("details.hide > summary, .search-button-field").forEach((node) => {
    node.removeAttribute("aria-label");
    node.removeAttribute("title");
  });
});

// Whatever scrolls sideways, such as a long formula on a phone, can be reached by keyboard.
addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    }
  });
  document.querySelectorAll("article :is(pre, .math, .output, .pst-scrollable-table-container)").forEach((node) => observer.observe(node));
});

// Few Tab stops. A list of contents is one stop, with arrows inside it, and a heading's anchor is none.
addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll("a.headerlink").forEach((link) => link.tabIndex = -1);
  const skip = document.querySelector("#pst-skip-link");
  for (const id of ["exercises", "quiz"].filter((id) => document.querySelector(`section#${id}`))) {
    skip.append(Object.assign(document.createElement("a"), { href: `#${id}`, textContent: `Skip to the ${id}` }));
  }
  for (const list of document.querySelectorAll("nav.bd-docs-nav, .bd-toc nav")) {
    const links = [...list.querySelectorAll("a")];
    const rest = (stop) => links.forEach((link) => link.tabIndex = link === stop ? 0 : -1);
    rest(list.querySelector("a.current") ?? links[0]);
    list.setAttribute("aria-description", "The up and down arrows move through this list.");
    list.addEventListener("keydown", (event) => {
      const shown = links.filter((link) => link.offsetParent);
      const here = shown.indexOf(event.target);
      const next = shown[{ ArrowDown: here + 1, ArrowUp: here - 1, Home: 0, End: shown.length - 1 }[event.key]];
      if (!next) return;
      event.preventDefault();
      next.focus();
    });
  }
});

// A key that is pressed while typing belongs to the editor or the text box, and not to the theme's shortcuts.
{
  const typing = ({ target }) => target.closest?.("article :is([contenteditable=true], textarea, input:not([type=range], [type=radio]))");
  // Sphinx listens on the document, and so after the editor.
  addEventListener("DOMContentLoaded", () => {
    document.body.addEventListener("keydown", (event) => typing(event) && event.stopPropagation());
  });
  // The theme listens for its search key before anything else does. On a Mac, Ctrl+K is the editor's.
  addEventListener("keydown", (event) => {
    const held = /Mac|iP/.test(navigator.platform) ? event.metaKey : event.ctrlKey;
    if (typing(event) && held && /^k$/i.test(event.key) && !event.shiftKey && !event.altKey) event.stopImmediatePropagation();
  }, true);
}

// On a phone the contents are a drawer, which would stay in front of the place that was chosen.
addEventListener("click", ({ target }) => target.closest("a[href]")?.closest("dialog[id$=sidebar-modal]")?.close());
