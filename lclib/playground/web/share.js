// The link, the CSV file and the code.

import { button } from "../../explore/web/controls.js";
import { html } from "../../web/dom.js";

/** `open(link)` opens a pasted link, and `csv()` gives the board as a file. */
export function createShare(open, csv) {
  const link = html("input", { type: "text", "aria-label": "Link", spellcheck: "false", onfocus: () => link.select() });
  const code = html("textarea", { readonly: true, wrap: "off", rows: 15, "aria-label": "Python code" });
  const done = html("span", { class: "lc-note", "aria-live": "polite" });

  async function copy(field) {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      done.textContent = `The ${field === link ? "link" : "code"} is copied.`;
    } catch {
      done.textContent = "This browser did not allow copying. The text is selected: copy it by hand.";
    }
  }

  function download() {
    const href = `data:text/csv;charset=utf-8,${encodeURIComponent(csv())}`;
    html("a", { href, download: "points.csv" }).click();
  }

  link.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or the same key would press Train, which gets the focus
    open(link.value);
  });
  const listing = html("details", {}, html("summary", {}, "This experiment in Python"), code);
  const row = html(
    "div",
    { class: "lc-options" },
    html("div", { class: "lc-address" }, link, button("Open link", () => open(link.value))),
    button("Copy link", () => copy(link)),
    button("Download CSV", download),
    button("Copy code", () => (listing.open = true) && copy(code)),
  );
  return {
    node: html("div", { class: "lc-share" }, row, done, listing),
    showLink(address) {
      link.value = address;
      done.textContent = "";
    },
    showCode: (python) => (code.value = python),
  };
}
