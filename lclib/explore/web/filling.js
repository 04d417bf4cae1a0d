// The button that lets an explorer fill the screen.

import { button, icon } from "./controls.js";
import { filled, html } from "../../web/dom.js";

/** The explorer moves into a modal dialog, which fills the window even where full screen is refused. */
export function fillButton(root, moved) {
  const host = root.parentElement;
  let dialog = null;

  function name(label, picture) {
    filled(node, { "aria-label": label, title: label }, []).replaceChildren(icon(picture));
    moved();
    node.focus({ preventScroll: true });
  }

  function open() {
    host.style.minHeight = `${host.offsetHeight}px`;
    const onfullscreenchange = () => document.fullscreenElement || dialog?.close();
    const screen = html("div", { class: "lc-screen", onfullscreenchange }, root);
    dialog = html("dialog", { class: "lc-dialog", "aria-label": "Explorer", onclose: closed }, screen);
    host.append(dialog);
    dialog.showModal();
    screen.requestFullscreen?.().catch(() => {});
    name("Leave the full screen", "shrink");
  }

  function closed() {
    dialog.replaceWith(root);
    dialog = null;
    host.style.minHeight = "";
    name("Fill the screen", "expand");
  }

  const node = button("Fill the screen", () => (dialog ? dialog.close() : open()), icon("expand"));
  node.className = "lc-fill";
  return node;
}
