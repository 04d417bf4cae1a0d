// The place for a written answer, or any text of the reader's: Markdown with maths, and photographs of work on paper.

import { html } from "../../web/dom.js";
import { confirmed } from "./asking.js";
import { edit, withoutPictures } from "./cells.js";
import { difference } from "./editor.js";
import { aside, button, fill } from "./replies.js";

const LONGEST_SIDE = 1600; // pixels: enough to read handwriting
const MOST_PICTURES = 45 * 2 ** 20; // characters in one notebook, since Load and the grader stop at 50 MB

let reading = Promise.resolve(), unread = 0;
addEventListener("beforeunload", (event) => unread && event.preventDefault());

/** Promises that every picture chosen so far is in the work. */
export const picturesRead = () => reading;

async function asJpeg(file) {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = html("canvas", { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) });
  const context = canvas.getContext("2d");
  context.fillStyle = "white"; // under ink on a transparent ground
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/jpeg", 0.75).split(",")[1];
}

const contents = (work) => work.all("attachments").flatMap(([, all]) => Object.values(all).flatMap(Object.values));

export function mountWriting(root, page, key) {
  const { work } = page, row = () => page.view().row(key);
  let replaced = work.get("replaced"), pictured, area = textBox();
  const problems = html("div", { class: "lc-unkept", role: "alert" }),
    busy = html("span", { class: "lc-aside", role: "status" });
  const words = html("div", { class: "lc-prose" }),
    pictures = html("div"),
    printable = html("pre", { class: "lc-printable", "aria-hidden": "true" });
  const onchange = () => (take(chooser.files), chooser.value = "");
  const chooser = html("input", { type: "file", accept: "image/*", multiple: true, hidden: true, onchange });
  const keep = (text, attachments) => work.set(edit(work, row(), text, attachments));

  function textBox() {
    // Text that comes with a picture, as from a word processor, is left to arrive as usual.
    const receive = (event, { files, types }) =>
      files.length && (types.includes("text/plain") || event.preventDefault(), take(files));
    const box = html("textarea", {
      "aria-label": row().name ? `Your answer to ${row().name}` : "Text from your notebook",
      placeholder: "Write here, with maths between dollar signs: $w^\\top x$. Or paste a photograph.",
      oninput: () => keep(box.value),
      onpaste: (event) => receive(event, event.clipboardData),
      ondrop: (event) => receive(event, event.dataTransfer),
    });
    box.value = row().source;
    return box;
  }

  async function add(file, since) {
    const jpeg = await asJpeg(file).catch(() => null);
    if (!jpeg) return `${file.name} is not a picture that this browser can read. Use JPEG or PNG.`;
    if (since !== work.get("replaced") || !row()) return "";
    if (contents(work).reduce((sum, { length }) => sum + length, jpeg.length) > MOST_PICTURES) {
      return `${file.name} was not added: the notebook would be too large to hand in. Remove another photograph first.`;
    }
    const name = `photo-${Date.now()}-${Math.random().toString(36).slice(2, 6)}.jpg`;
    keep(row().source, { ...row().attachments, [name]: { "image/jpeg": jpeg } });
  }

  function take(files) {
    const since = work.get("replaced");
    problems.replaceChildren();
    for (const file of [...files]) {
      unread++;
      busy.textContent = "Reading the photograph…";
      reading = reading.then(async () => {
        const problem = await add(file, since);
        if (problem) problems.append(html("div", {}, problem));
        if (!--unread) document.querySelectorAll(".lc-writing .lc-bar [role=status]").forEach((node) => fill(node));
      });
    }
  }

  async function remove(name) {
    if (!await confirmed("Remove this photograph?", "Remove it")) return;
    const { [name]: _, ...others } = row().attachments;
    keep(withoutPictures(row().source, name), others);
  }

  function picture([name, kinds]) {
    const [[kind, data] = []] = Object.entries(kinds);
    const src = kind === "image/svg+xml" && data.includes("<")
      ? `data:${kind},${encodeURIComponent(data)}`
      : `data:${kind};base64,${data}`;
    return [html("img", { src, alt: "Your photograph" }), aside(button("Remove this photograph", () => remove(name)))];
  }

  /** Text from another tab or a file goes into a new box, in which Undo can't bring back older work. */
  function receive(text) {
    const old = area, { from, to, insert } = difference(old.value, text), focused = document.activeElement === old;
    const moved = (at) => (at <= from ? at : Math.max(from, at - to + from + insert.length));
    old.replaceWith(area = textBox());
    area.setSelectionRange(moved(old.selectionStart), moved(old.selectionEnd));
    if (focused) area.focus({ preventScroll: true });
  }

  function render() {
    const { source, attachments } = row(), fresh = replaced !== work.get("replaced");
    if (fresh || source !== area.value) receive(source);
    if (fresh) problems.replaceChildren();
    replaced = work.get("replaced");
    if (words.source !== source) {
      words.source = source;
      if (page.preview) words.innerHTML = page.preview(withoutPictures(source));
      else printable.textContent = source;
    }
    if (pictured !== work.get(`attachments:${key}`)) {
      pictures.replaceChildren(...Object.entries(attachments).flatMap(picture));
    }
    pictured = work.get(`attachments:${key}`);
  }

  const canShow = row().cell.cell_type === "markdown";
  const bar = html(
    "div",
    { class: "lc-bar" },
    canShow ? button("Add a photograph", () => chooser.click()) : null,
    chooser,
    busy,
  );
  root.append(
    html("div", { class: "lc-bench" }, area, bar, problems),
    printable,
    html("div", { class: "lc-preview" }, words, pictures),
  );
  return { render };
}
