// Format 1 of stored work, as a notebook that loading.js can adopt. Its items were, by kind:
//
//   answer   {code, passed, context}   context: the chapter's code that the answer relied on
//   cell     {code}                    named PAGE/CELL-ID
//   quiz     {choice, right}
//   writing  {text, photos}            photos: a name for each JPEG, in base64

import { codeCell, definition } from "./cells.js";
import { plain } from "./loading.js";

const CELLS = {
  answer: (name, { code, passed }) =>
    codeCell(name, `${code}\n\n\ncheck(${definition(name)})`, { tags: ["answer"], lclib: { exercise: name, passed } }),
  cell(name, { code }) {
    const [page, cell] = name.split("/");
    return codeCell(cell, code, { lclib: { page, cell } });
  },
  writing: (name, { text, photos }) => ({
    cell_type: "markdown",
    id: name,
    metadata: { tags: ["written-answer"], lclib: { exercise: name } },
    source: [
      `**Your answer to ${name}**`,
      text,
      ...Object.keys(photos).map((photo) => `![photograph](attachment:${photo})`),
    ].join("\n\n"),
    attachments: Object.fromEntries(Object.entries(photos).map(([photo, data]) => [photo, { "image/jpeg": data }])),
  }),
};

/** `items` are pairs of `KIND:NAME` and JSON. One that is damaged held nothing to open. Null if none does. */
export function formerNotebook(items) {
  const cells = [], quiz = {};
  for (const [key, json] of items) {
    const [, kind, name] = key.match(/^(\w+):(.*)/);
    try {
      const value = JSON.parse(json);
      if (value && kind === "quiz") quiz[name] = value;
      else if (value) cells.push(plain(CELLS[kind](name, value)));
    } catch {
      continue;
    }
  }
  return cells.length || Object.keys(quiz).length ? { cells, metadata: { lclib: { answers: 1, quiz } } } : null;
}
