// The place for a written answer: Markdown with maths, and photographs of work on paper.

import { html } from "../../explore/web/dom.js";
import { button } from "./bench.js";
import { answerHtml } from "./prose.js";
import { REFUSED } from "./store.js";

const LONGEST_SIDE = 1600; // pixels: enough to read handwriting, and small enough for the browser to keep
const PICTURE = /\n*!\[[^\]]*\]\((?:attachment:[^)]*|data:image\/\w+;base64,([^)]*))\)/g;

async function asJpeg(file) {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = html("canvas", { width: Math.round(image.width * scale), height: Math.round(image.height * scale) });
  const context = canvas.getContext("2d");
  context.fillStyle = "white"; // under ink on a transparent ground
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/jpeg", 0.75).split(",")[1];
}

export function mountWriting(root, store) {
  const item = ["writing", root.dataset.name];
  const kept = () => store.get(...item) ?? { text: "", photos: {} };
  const problem = html("div", { class: "lc-unkept", role: "alert" });
  const preview = html("div", { class: "lc-preview" });
  const area = html("textarea", {
    "aria-label": `Your answer to ${root.dataset.name}`,
    placeholder: "Write here, with maths between dollar signs: $w^\\top x$. Or paste a photograph.",
    oninput: () => keep({ text: area.value }),
    onpaste: (event) => take(event, event.clipboardData.files),
    ondrop: (event) => take(event, event.dataTransfer.files),
  });
  const onchange = (event) => take(event, chooser.files).then(() => (chooser.value = ""));
  const chooser = html("input", { type: "file", accept: "image/*", multiple: true, hidden: true, onchange });

  function keep(change) {
    const agreed = store.set(...item, { ...kept(), ...change });
    problem.textContent = agreed ? "" : `${REFUSED} Download your notebook before you do.`;
  }

  async function take(event, files) {
    if (files.length) event.preventDefault();
    for (const file of [...files]) {
      try {
        const jpeg = await asJpeg(file);
        keep({ photos: { ...kept().photos, [`photo-${Date.now()}.jpg`]: jpeg } });
      } catch {
        problem.textContent = `${file.name} is not a picture that this browser can read. Use JPEG or PNG.`;
      }
    }
  }

  function draw() {
    const { text, photos } = kept();
    if (area.value !== text) area.value = text;
    preview.innerHTML = answerHtml(text);
    for (const [name, jpeg] of Object.entries(photos)) {
      const { [name]: _, ...others } = photos;
      const remove = button("Remove this photograph", () => confirm("Remove it?") && keep({ photos: others }));
      const image = html("img", { src: `data:image/jpeg;base64,${jpeg}`, alt: "Your photograph" });
      preview.append(image, html("p", { class: "lc-aside" }, remove));
    }
  }

  const bar = html("div", { class: "lc-bar" }, button("Add a photograph", () => chooser.click()), chooser);
  root.append(html("div", { class: "lc-bench" }, area, bar, problem), preview);
  store.watch(draw, ...item);
  draw();
}

/** A stored answer as the source and attachments of a Markdown cell. */
export function writingCell(label, { text, photos }) {
  const names = Object.keys(photos);
  return {
    source: [label, text, ...names.map((name) => `![photograph](attachment:${name})`)].filter(Boolean).join("\n\n"),
    attachments: Object.fromEntries(names.map((name) => [name, { "image/jpeg": photos[name] }])),
  };
}

/** The inverse, which also takes the pictures that Jupyter and Colab paste. */
export function writingIn({ source, attachments }, label) {
  const attached = Object.entries(attachments ?? {}).map((
    [name, data],
  ) => [name, [Object.values(data)[0]].flat().join("")]);
  const inline = [...source.matchAll(PICTURE)].filter(([, data]) => data).map(([, data], i) => [`pasted-${i}`, data]);
  return {
    text: source.replace(label, "").replace(PICTURE, "").trim(),
    photos: Object.fromEntries([...attached, ...inline]),
  };
}
