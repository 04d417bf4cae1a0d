// From file://, Firefox gives each page a storage of its own. So every page of the book shows one
// hidden file, relay.html, and uses the storage of that. Its script is relayed.js.

import { html } from "../../web/dom.js";

export const needsRelay = () => location.protocol === "file:" && navigator.userAgent.includes("Firefox");

/** What storage.js's `openStorage` gives, carried out in a frame that shows `src`. */
export function openRelay(src, { scope }, heard) {
  const { port1: port, port2 } = new MessageChannel(), waiting = new Map();
  const onload = () => frame.contentWindow.postMessage(scope, "*", [port2]);
  const frame = html("iframe", { src, hidden: true, onload });
  document.body.append(frame);
  port.onmessage = ({ data: { id, result, error } }) => {
    if (!id) return heard(result);
    waiting.get(id)(error ? Promise.reject(Object.assign(new Error(), error)) : result);
    waiting.delete(id);
  };
  let count = 0;
  const relayed = (method) => (argument) =>
    new Promise((resolve) => {
      waiting.set(++count, resolve);
      port.postMessage({ id: count, method, argument });
    });
  return Object.fromEntries(["read", "write", "readFormer", "forgetFormer"].map((name) => [name, relayed(name)]));
}
