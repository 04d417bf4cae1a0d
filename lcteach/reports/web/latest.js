// An open page knows nothing of a later grading, and may read no file. But it can open itself again in a frame,
// and that copy tells it the later rows. The frame's name has the token, so that no other page can ask.

import { html } from "../../../lclib/web/dom.js";

const PREFIX = "lclib-latest-";

export const isFrame = globalThis.name.startsWith(PREFIX);

export function tellParent({ token, edition, rows, versions }) {
  if (globalThis.name === PREFIX + token) parent.postMessage({ edition, rows, versions }, "*");
}

export async function catchUp(draft) {
  const frame = html("iframe", { name: PREFIX + draft.token, hidden: true, src: `?${Date.now()}` });
  const listening = new AbortController(), { signal } = listening;
  const latest = await new Promise((resolve) => {
    addEventListener("message", ({ source, data }) => source === frame.contentWindow && resolve(data), { signal });
    frame.onload = () => setTimeout(resolve, 2000); // the page may have been moved
    document.body.append(frame);
  });
  listening.abort();
  frame.remove();
  draft.load();
  if (latest) draft.takeUp(latest);
}
