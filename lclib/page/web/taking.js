// Taking a notebook in as the reader's work, after asking about whatever that would replace.

import { choice } from "./asking.js";
import { definition, marks } from "./cells.js";
import { adopt } from "./loading.js";
import { viewOf } from "./view.js";

const KINDS = {
  "answer": /^cell:exercise\//,
  "other cell": /^cell:(?!exercise\/|.*\/student-id$)/,
  "id": /^cell:.*\/student-id$/,
  "quiz choice": /^quiz:/,
  "drill": /^drill:/,
  "practice attempt": /^attempt:/,
  "mock exam": /^mock:/,
};
const [LOAD, REPLACE, COMBINE] = ["Load it", "Replace the work here", "Combine them"];

/** Such as "2 answers and 1 quiz choice". */
export function counted(keys) {
  const counts = Object.entries(KINDS).map(([kind, pattern]) => [keys.filter((key) => pattern.test(key)).length, kind]);
  const named = ([n, kind]) => `${n} ${counts[0][0] ? kind : kind.replace("other ", "")}${n > 1 ? "s" : ""}`;
  return new Intl.ListFormat("en-GB").format(counts.filter(([n]) => n).map(named));
}

/** The keys of the work here that these entries lack, or have otherwise. */
function differing(work, entries) {
  function content(get, key) {
    const { cell, choice, numbers, typed, item, turns } = get(key) ?? {};
    const pictures = cell && get(key.replace("cell", "attachments"));
    return JSON.stringify([cell?.source.trim(), pictures, choice, numbers, typed, item, turns]);
  }
  const isWork = (key) => /^(cell|quiz|drill|attempt|mock):/.test(key);
  return work.keys().filter((key) => isWork(key) && content(work.get, key) !== content((k) => entries[k], key));
}

/** Promises what the reader chooses, if there is anything to ask. */
function ask(work, entries, { name, doubt, saveFirst }) {
  const lost = differing(work, entries), clashing = lost.filter((key) => entries[key]);
  const holds = `It holds ${counted(Object.keys(entries))}. ${doubt}`;
  if (!lost.length) return doubt ? choice(`Load ${name}?`, [holds], [LOAD]) : LOAD;
  const words = [holds, `This browser holds other work: ${counted(lost)}. Replacing removes it.`];
  if (lost.length === clashing.length) return choice(`Load ${name}?`, words, [REPLACE], saveFirst());
  const overlap = clashing.length ? ` The file's version then replaces ${counted(clashing)}.` : "";
  words.push(`Combine the two only if both are yours.${overlap}`);
  return choice(`Load ${name}?`, words, [REPLACE, COMBINE], saveFirst());
}

function combined(work, entries) {
  const stays = (key) => key !== "downloaded" && !entries[key.replace(/^(attachments|result):/, "cell:")];
  const { metadata, whole = [] } = work.get("notebook") ?? {}, theirs = entries.notebook;
  const notebook = { metadata: { ...metadata, ...theirs.metadata }, whole: [...whole, ...theirs.whole] };
  return { ...Object.fromEntries(work.keys().filter(stays).map((key) => [key, work.get(key)])), ...entries, notebook };
}

/** Format 1 kept a tick, but not what it rested on. It stands unless a name that the answer needs has gone. */
function ticks(work, keys, page) {
  const view = viewOf(page, work), isLost = (name) => /^[a-z]\w*$/.test(name) && !page.builtins.includes(name);
  const rows = keys.map(view.row).filter((row) => row && ![...view.about(row).missing].some(isLost));
  return rows.map((row) => {
    const words = { heading: `${definition(row.name)}: correct`, summary: "when you last checked it." };
    return [`result:${row.key}`, { basis: view.about(row).basis, state: "passed", ...words }];
  });
}

/**
 * Promises a count of what was taken, or else says why nothing was. `name` is the file's, `what` names the book or
 * the handout, and `more` are entries to set along with it.
 */
export async function take(work, notebook, pages, { name, what, identity, saveFirst, more }) {
  const { entries, passed, recognised, time } = adopt(notebook, pages);
  const brought = counted(Object.keys(entries)), { assignment } = marks(notebook);
  if (!brought) throw new Error("it holds no work of yours");
  let doubt = recognised ? "" : `It has nothing of ${what} in it.`;
  if (assignment && assignment !== identity) doubt = `It is from ${identity ? "another" : "an"} assignment.`;
  const chosen = await ask(work, entries, { name, doubt, saveFirst });
  if (!chosen) throw new Error("you cancelled");
  const downloaded = time && assignment === identity ? { time } : null;
  work.replace({ ...chosen === COMBINE ? combined(work, entries) : { ...entries, downloaded }, ...more });
  if (passed.length) work.set(Object.fromEntries(pages.flatMap((page) => ticks(work, passed, page))));
  return brought;
}
