// The pictures of the page's Python. They bring their styles, since a handout has no widget on it.

import widget from "../../explore/web/widget.css" with { type: "text" };
import digit from "../../playground/web/digit.css" with { type: "text" };
import drawing from "../../playground/web/drawing.css" with { type: "text" };
import { html } from "../../web/dom.js";
import own from "./gallery.css" with { type: "text" };
import { createGallery } from "./gallery.js";

let sheet;

/** `show(picture)` draws in `node` what `lclib.plot.screen.sending` sent. `node` takes no room until then. */
export function createPictures() {
  const { node, show, clear } = createGallery();
  node.hidden = true;
  return {
    node,
    show(picture) {
      // It goes first, so that it overrides nothing in a page that has these rules already.
      if (!sheet) document.head.prepend(sheet = html("style", {}, widget, drawing, digit, own));
      for (const [name, color] of Object.entries(picture.colors)) node.style.setProperty(`--lc-${name}`, color);
      node.hidden = false;
      show(picture);
    },
    clear() {
      node.hidden = true;
      clear();
    },
  };
}
