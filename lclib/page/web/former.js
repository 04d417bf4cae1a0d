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

/** `items` are pairs of `KIND:NAME` and JSON. One that is damaged, or null, held nothing that could be opened. */
export function formerNotebook(items) {
  const cells = [], quiz = {};
  for (const [key, json] of items) {
    const [, kind, name] = key.match(/^(\w+):(.*)/);
    try {
      if (kind === "quiz") quiz[name] = JSON.parse(json);
      else cells.push(plain(CELLS[kind](name, JSON.parse(json))));
    } catch {
      continue;
    }
  }
  return { cells, metadata: { lclib: { answers: 1, quiz } } };
}
