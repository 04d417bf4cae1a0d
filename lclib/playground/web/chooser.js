// "Your data": open, drop or paste a table, choose its columns, and read what was done with it.

import { button } from "../../explore/web/controls.js";
import { filled, html } from "../../web/dom.js";
import { boardIn } from "./csv.js";
import { Ambiguous, clipped, firstChoice, place } from "./placing.js";
import { BadTable, readTable } from "./spreadsheet.js";
import { counted } from "./words.js";

const MARKS = [["", "choose…"], ["point", "point: 1.5"], ["comma", "comma: 1,5"]];

/** `host.reader()` is for `readTable`, and `placed({points, units}, table)` puts a table's points on the board. */
export function createChooser(format, host, placed) {
  let table, choice, source;
  let latest = null; // the file that is being read

  function refuse(error, name) {
    if (!(error instanceof BadTable)) throw error;
    problem.textContent = `The board is unchanged. It can't take ${name}: ${error.message}.`;
    report.replaceChildren();
  }

  function succeed(board, ...notes) {
    problem.textContent = "";
    report.replaceChildren(
      html("strong", {}, `${counted(board.points.length, "point")} from ${source}.`),
      ` ${notes.join(" ")}`,
    );
    placed(board, table);
  }

  function menu(key, label, options) {
    const onchange = () => {
      choice[key] = options[select.selectedIndex][0] ?? "";
      choice.mark ||= undefined;
      apply();
    };
    const select = html(
      "select",
      { onchange, "aria-label": label },
      ...options.map(([, text]) => html("option", {}, text)),
    );
    select.selectedIndex = Math.max(0, options.findIndex(([value]) => value === choice[key]));
    return html("label", { class: "lc-control" }, html("span", { class: "lc-name" }, label), select);
  }

  function apply() {
    try {
      const board = place(table, choice, format);
      succeed(board, "Each column is scaled to fit the board.", ...board.notes);
    } catch (error) {
      if (error instanceof Ambiguous && menus.children.length < 4) menus.append(menu("mark", "decimal mark", MARKS));
      refuse(error, source);
    }
  }

  async function load(file) {
    const name = file.name ? `“${clipped(file.name, 40)}”` : "the pasted text";
    latest = file;
    show(true);
    problem.textContent = "";
    report.textContent = `Reading ${name}… ${host.patience ?? ""}`;
    try {
      const read = await readTable(file, await host.reader());
      if (file !== latest) return;
      const saved = boardIn(read, format);
      [choice, table, source] = [saved ? null : firstChoice(read), read, name];
      menus.replaceChildren();
      if (saved) return succeed(saved, "They are where the playground saved them.");
    } catch (error) {
      return file === latest && refuse(error, name);
    }
    const columns = table.columns.map(({ name }, j) => [j, clipped(name, format.longestName)]);
    const numeric = columns.filter(([j]) => table.columns[j].numeric);
    menus.append(menu("across", "across", numeric), menu("up", "up", numeric), menu("label", "label", columns));
    apply();
  }

  /** Load what was dropped or pasted. Cells that are copied from a spreadsheet come with a picture of themselves. */
  function take(event, transfer) {
    const text = transfer.getData("text/plain");
    const file = text.trim().includes("\n") ? new Blob([text]) : transfer.files[0] ?? (text && new Blob([text]));
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    load(file);
  }

  function show(open) {
    node.hidden = !open;
    toggle.setAttribute("aria-expanded", open);
  }

  function onchange() {
    if (picker.files.length) load(picker.files[0]);
    picker.value = "";
  }

  const picker = html("input", { type: "file", accept: ".csv,.tsv,.txt,.data,text/*", hidden: true, onchange });
  const pad = html("textarea", {
    rows: 1,
    placeholder: "or drop or paste cells here",
    "aria-label": "Paste cells here",
    oninput: () => pad.value.includes("\n") && load(new Blob([pad.value])), // a phone's keyboard pastes as if by typing
  });
  const menus = html("div", { class: "lc-columns" });
  const problem = html("div", { class: "lc-problem", role: "alert" });
  const report = html("div", { class: "lc-note", "aria-live": "polite" });
  const sources = html("div", { class: "lc-sources" }, button("Open CSV", () => picker.click()), picker, pad);
  const node = html("div", { class: "lc-chooser" }, sources, problem, report, menus);
  const toggle = button("Your data", () => show(node.hidden));

  return {
    node,
    toggle,
    /** The board now holds other points, so the last report is no longer true of it. */
    outdated: () => report.querySelector("strong") && report.replaceChildren(),
    /** Close, with no table. */
    reset() {
      table = latest = null;
      menus.replaceChildren();
      problem.replaceChildren();
      report.replaceChildren("Each row needs two numbers and a label.");
      show(false);
    },
    /** Take a table that is dropped on the `root`, or pasted while it or nothing has the focus. */
    listen(root) {
      const over = (on) => (event) => (event.preventDefault(), root.classList.toggle("lc-dropping", on));
      const ondrop = (event) => (over(false)(event), take(event, event.dataTransfer));
      filled(root, { ondragover: over(true), ondragleave: over(false), ondrop }, []);
      document.addEventListener("paste", (event) => {
        const focus = document.activeElement;
        const ours = root.contains(focus) ? !focus.closest(".lc-share") : focus === document.body && root.offsetParent;
        if (ours) take(event, event.clipboardData);
      }, true);
    },
  };
}
