// A cell's pictures, side by side. Each is {name, panel, note, style}, {name, scene} or {name, pad}.

import { createPanel } from "../../explore/web/panel.js";
import { createScene } from "../../explore/web/scene.js";
import { still as startPad } from "../../playground/web/digit.js";
import { html, widgetRoot } from "../../web/dom.js";

/** For each kind of picture, a place on the page: its `node`, and `show(picture)`. */
const PLACES = {
  panel() {
    const { node, show } = createPanel();
    const caption = html("div", { class: "lc-caption" });
    node.append(caption);
    return {
      node,
      show({ panel, note = "", style = "" }) {
        show(panel);
        node.dataset.style = style;
        caption.textContent = note;
      },
    };
  },
  scene() {
    const { node, show } = createScene();
    return { node, show: ({ scene }) => show(scene) };
  },
  pad() {
    const node = html("div");
    return { node, show: ({ pad }) => startPad(node, pad) };
  },
  note() {
    const node = html("div", { class: "lc-says" });
    return { node, show: ({ note }) => (node.textContent = note) };
  },
};

/** `show(picture)` adds a picture, or redraws the one of its name. The styles are not included. */
export function createGallery() {
  const row = html("div", { class: "lc-panels" });
  const node = html("div", { class: "lc-gallery" }, widgetRoot("lc-plots", row));
  const places = new Map();
  return {
    node,
    show(picture) {
      const kind = Object.keys(PLACES).find((key) => key in picture), text = JSON.stringify(picture);
      let place = places.get(picture.name);
      if (place?.text === text) return; // a pad keeps its drawing
      if (place?.kind !== kind) {
        const old = place?.node, parent = kind === "pad" ? node : row; // a pad has a frame of its own
        place = { kind, ...PLACES[kind]() };
        parent.insertBefore(place.node, old?.parentNode === parent ? old : null);
        old?.remove();
      }
      places.set(picture.name, { ...place, text });
      place.show(picture);
    },
    clear() {
      places.forEach((place) => place.node.remove());
      places.clear();
    },
  };
}

export function still(el, pictures) {
  const gallery = createGallery();
  el.replaceChildren(gallery.node);
  pictures.forEach(gallery.show);
  return gallery;
}

function render({ el, model }) {
  const gallery = still(el, model.get("pictures"));
  model.on("change:pictures", () => model.get("pictures").forEach(gallery.show));
}

export { unpack } from "../../web/dom.js";
export default { render };
