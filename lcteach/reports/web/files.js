// Saving a file of marks, and adding one. Each returns what to say, and how it should look.

import { html } from "../../../lclib/web/dom.js";
import { catchUp } from "./latest.js";
import { conflictIn, outcomes, settle } from "./merging.js";
import * as table from "./table.js";

export async function save(draft, share) {
  await catchUp(draft);
  const unsettled = await merge(draft, () => draft.disputes().filter(([{ row }]) => share.holds(row)));
  if (unsettled) return [`Nothing was saved. ${unsettled}`, "bad"];

  const rows = draft.rows().filter((row) => share.holds(row));
  const href = URL.createObjectURL(new Blob([table.write(rows)], { type: "text/csv" }));
  html("a", { href, download: share.file }).click();
  draft.update(() => draft.noteSaved(rows));
  return [
    `Rows saved: ${rows.length}. ${share.file} is among your downloads. Give it to lclib grade with --marks.`,
    "good",
  ];
}

/** Take in all of a file's rows, or none. */
export async function add(draft, scope, file) {
  await catchUp(draft);
  let rows, excel;
  try {
    ({ rows, excel } = table.read(new Uint8Array(await file.arrayBuffer()), file.name, scope));
  } catch (error) {
    return [`Nothing was taken from ${file.name}. ${error.message}`, "bad"];
  }
  const unsettled = await merge(draft, () => rows.map((row) => [draft.find(row), { row, source: file.name }]));
  if (unsettled) return [`Nothing was taken from ${file.name}. ${unsettled}`, "bad"];
  const guessed = excel && rows.some((row) => !/^\p{ASCII}*$/u.test(JSON.stringify(row)));
  const doubt = " It was read as Excel's Western European 'CSV'. If any letters are wrong, save it as 'CSV UTF-8'.";
  return [`Rows taken from ${file.name}: ${rows.length}.${guessed ? doubt : ""}`, "good"];
}

/** Make one row of each pair. If the marker leaves a conflict open, change nothing, and name it. */
async function merge(draft, pairs) {
  const shown = pairs();
  const lists = shown.map(([ours, theirs]) => outcomes(ours, theirs, draft.isOutdated));
  const settled = await settle(lists);
  if (settled && JSON.stringify(pairs()) !== JSON.stringify(shown)) return merge(draft, pairs); // another tab's doing
  if (settled) return draft.update(() => settled.forEach((mark) => draft.settle(mark)));
  const [first, ...more] = lists.filter((list) => list.length > 1);
  return `${conflictIn(first)}${more.length ? `; and ${more.length} more` : ""}.`;
}
