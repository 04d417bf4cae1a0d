// Two rows for one student and exercise. `merging.py` joins them alike, where nobody can be asked.

import { html } from "../../../lclib/web/dom.js";
import { $, confirmed } from "./template.js";

export const describe = ({ points, comment }) => `${points ?? "no points"}${comment && ` “${comment}”`}`;

/** The first text whole, and from the second each line that is new. */
function allOf(first = "", second = "") {
  const lines = first ? first.split("\n") : [];
  return [...lines, ...second ? second.split("\n").filter((line) => !lines.includes(line)) : []].join("\n");
}

/**
 * What may become of two marks, each a `{row, source}`: one such, or several for the marker to choose from.
 * A row that was given to an earlier answer gives way.
 */
export function outcomes(ours, theirs, isOutdated) {
  const [a, b] = [ours.row, theirs.row];
  if (!a || !b) return [a ? ours : theirs];
  if (a.version !== b.version && (isOutdated(a) || isOutdated(b))) return [isOutdated(a) ? theirs : ours];
  const others = Object.fromEntries([
    ...Object.entries(a.others),
    ...Object.entries(b.others).map(([heading, text]) => [heading, allOf(a.others[heading], text)]),
  ]);
  const shared = { others, files: [...new Set([...a.files, ...b.files])] };
  const [points, comment, version] = [a.points ?? b.points, allOf(a.comment, b.comment), a.version || b.version];
  const both = { row: { ...a, ...shared, points, comment, version }, source: `${ours.source} and ${theirs.source}` };
  const each = [ours, theirs].map(({ row, source }) => ({
    row: { ...row, ...shared, points: row.points ?? points },
    source,
  }));
  if (points !== (b.points ?? points)) return each;
  return a.comment && b.comment && a.comment !== b.comment ? [...each, both] : [both];
}

export function conflictIn([ours, theirs]) {
  const marks = [ours, theirs].map(({ row, source }) => `${describe(row)} in ${source}`);
  return `${ours.row.student}, ${ours.row.exercise}: ${marks.join(" but ")}`;
}

/** One of each list of outcomes, asking where there are several. Null if the marker declines. */
export async function settle(lists) {
  const open = lists.filter((list) => list.length > 1);
  const groups = open.map((list, i) =>
    html(
      "fieldset",
      {},
      html("legend", {}, `${list[0].row.student}, ${list[0].row.exercise}`),
      ...list.map(({ row, source }, choice) =>
        html(
          "label",
          {},
          html("input", { type: "radio", name: `conflict-${i}`, required: true, checked: choice === 2 }),
          html("span", {}, describe(row), html("small", { class: "soft" }, ` in ${source}`)),
        )
      ),
    )
  );
  $("choices").replaceChildren(...groups);
  ["ours", "theirs"].forEach((id, choice) => {
    $(id).onclick = () => groups.forEach((group) => group.elements[choice].checked = true);
  });
  if (open.length && !await confirmed($("conflicts"))) return null;
  const chosen = (list) => [...groups[open.indexOf(list)].elements].findIndex((radio) => radio.checked);
  return lists.map((list) => list[list.length > 1 ? chosen(list) : 0]);
}
