// The script of relay.html: see relay.js. It serves only a book on disk.

import { needsRelay } from "./relay.js";
import { openStorage } from "./storage.js";

addEventListener("message", ({ data: scope, ports: [port], source }) => {
  if (!needsRelay() || source !== parent || !scope.startsWith("book/")) return;
  const storage = openStorage({ scope, former: "book" }, (result) => port.postMessage({ result }));
  port.onmessage = async ({ data: { id, method, argument } }) => {
    try {
      port.postMessage({ id, result: await storage[method](argument) });
    } catch ({ name, message }) {
      port.postMessage({ id, error: { name, message } });
    }
  };
});
