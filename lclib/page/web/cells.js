// A notebook's cells, and what an editor or a text box shows of them.

const PICTURE = /!\[[^\]]*\]\(attachment:([^)]*)\)/g;
const TRAILING_PICTURES = /(\n\n!\[[^\]]*\]\(attachment:[^)]*\))+$/;

export const ASSIGNS_ID = /^[ \t]*STUDENT_ID\b[^=\n]*=/m;
/** Whether homework.js shows a place as boxes. Its cell is read, and never run. */
export const isBoxes = ({ role }) => role === "drill" || role === "student";
export const definition = (name) => name.replaceAll("-", "_");
export const marks = (cell) => cell.metadata?.lclib ?? {};
export const marked = (cell, more) => ({ ...cell, metadata: { ...cell.metadata, lclib: { ...marks(cell), ...more } } });

export function codeCell(id, source, metadata = {}) {
  return { cell_type: "code", id, metadata, source, execution_count: null, outputs: [] };
}

/** The places of a page, one for each cell that it was published with. See listing.py for `page` and the roles. */
export function placesOf(page) {
  return page.places ??= page.notebook.cells.map((given, i) => {
    const role = page.roles[i], name = role && marks(given).exercise;
    const place = {
      key: name ? `exercise/${name}` : `${page.name}/${given.id}`,
      page: page.name,
      id: given.id,
      role,
      name,
      given,
    };
    if (role === "writing") place.label = given.source.split("\n")[0];
    return { ...place, book: shown(place, given.source) };
  });
}

/** The part of a cell's source that is the reader's to edit. A button does the checking, and pictures show as such. */
export function shown({ role, name, label, given }, source) {
  if (role === "exercise") return source.replace(new RegExp(`\\n{1,3}check\\(${definition(name)}\\)\\s*$`), "");
  if (role === "writing") {
    const prompt = given.source.slice(label.length);
    source = source.replace(prompt, "").replace(TRAILING_PICTURES, "");
    return source.startsWith(label) ? source.slice(label.length).replace(/^\n{1,2}/, "") : source;
  }
  return given.cell_type === "code" ? source : source.replace(TRAILING_PICTURES, "");
}

/** The names of the attachments that a text shows. */
export const mentioned = (text) => [...text.matchAll(PICTURE)].map(([, name]) => name);
export const withoutPictures = (text, name) =>
  text.replace(PICTURE, (all, its) => (!name || [name, encodeURI(name)].includes(its) ? "" : all));

/** The changes to the work that put this text, and these pictures, into a row of the page. */
export function edit(work, row, text, attachments = row.attachments) {
  const names = Object.keys(attachments);
  const pictures = attachments === row.attachments
    ? {}
    : { [`attachments:${row.key}`]: names.length ? attachments : null };
  if (!row.added && text === row.book && !names.length) return { [`cell:${row.key}`]: null, ...pictures };
  const cell = { ...row.cell, source: text };
  if (row.role === "exercise") cell.source += `\n\n\ncheck(${definition(row.name)})`;
  if (row.role === "writing") cell.source = `${row.label}\n\n${text}`;
  for (
    const name of names.filter((name) =>
      !text.includes(`attachment:${name}`) && !text.includes(`attachment:${encodeURI(name)}`)
    )
  ) {
    cell.source += `\n\n![photograph](attachment:${encodeURI(name)})`;
  }
  if (cell.cell_type === "code") Object.assign(cell, { execution_count: null, outputs: [] }); // they were of other code
  return { [`cell:${row.key}`]: { page: row.page, ...work.get(`cell:${row.key}`), cell }, ...pictures };
}
