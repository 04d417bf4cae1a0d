// From file://, Firefox gives each page a storage of its own. So every page shows one hidden file,
// relay.html, copies its changes there, and on opening takes over those of the other pages.

import { html } from "../../explore/web/dom.js";

export function shareStorage(src) {
  if (location.protocol !== "file:" || !navigator.userAgent.includes("Firefox")) return;
  const frame = html("iframe", { src, hidden: true });
  const changed = new Set();
  const send = (key) => frame.contentWindow.postMessage([key, String(localStorage.getItem(key))], "*");

  addEventListener("lc-stored", ({ detail: key }) => {
    changed.add(key);
    send(key);
  });
  addEventListener("message", ({ source, data }) => {
    if (source !== frame.contentWindow) return;
    changed.forEach(send); // the relay was not listening yet
    for (const [key, value] of data.filter(([key]) => !changed.has(key))) {
      localStorage.setItem(key, value);
      dispatchEvent(new StorageEvent("storage", { key }));
    }
  });
  document.body.append(frame);
}
