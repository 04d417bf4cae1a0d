// What an exercise and a runnable cell share: an editor, its buttons, and the words that come back.

import { html } from "../../explore/web/dom.js";
import { createEditor } from "./editor.js";
import { REFUSED } from "./store.js";

const SIGNS = { passed: "✓", failed: "✗", stopped: "■" };
let benches = 0;

export const button = (label, onclick, more = {}) => html("button", { type: "button", onclick, ...more }, label);

/** A reply of Python's. All of it stays text, but for `code` in its summary. */
export function replyNodes({ state, heading, summary, detail, printed }) {
  const words = (summary ?? "").split("`").map((text, i) => (i % 2 ? html("code", {}, text) : text));
  const title = heading ?? (state === "stopped" ? "Stopped." : "");
  return [
    printed && html("pre", { class: "lc-printed" }, printed.trimEnd()),
    summary && html(
      "div",
      { class: `lc-verdict lc-${state}` },
      html("strong", {}, `${SIGNS[state]} ${title} `),
      ...words,
      detail ? html("pre", {}, detail) : null,
    ),
  ].filter(Boolean);
}

/**
 * Put a bench into `root`, whose plain listing stays for print. The reader's code is kept in the
 * store's item `item`. `act(code, signal)` promises a reply, and `restored()` follows a reset.
 */
export function createBench(root, { python, store }, { original, item, label, verb, reset, act, restored }) {
  let running = null;
  const help = html("span", { class: "lc-keys", id: `lc-keys-${benches++}` });
  help.append(`Shift+Enter: ${verb.toLowerCase()}. Esc, then Tab: leave the editor.`);
  const status = html("div", { role: "status", class: "lc-status" });
  const unkept = html("div", { class: "lc-unkept", role: "alert" });
  const meter = html("progress", { "aria-label": "Loading Python" });
  const loading = html("span", { class: "lc-loading", hidden: true }, meter, "Loading Python…");
  const printable = html("pre", { class: "lc-printable", "aria-hidden": "true" });
  const kept = () => store.get(...item)?.code ?? original;

  const editor = createEditor({ text: kept(), label, help: help.id, touched, changed, submit });
  const go = button(verb, submit, { class: "lc-go", tabindex: -1 });
  const stop = button("Stop", () => running?.abort(), { disabled: true });
  const back = button(reset, restore);
  const shift = [["⇤", editor.outdent, "Unindent"], ["⇥", editor.indent, "Indent"]].map(([sign, action, name]) =>
    button(sign, action, { class: "lc-indent", "aria-label": name })
  );

  function touched() {
    root.classList.add("lc-touched");
    go.tabIndex = 0; // until now one Tab stop was enough, since Shift+Enter works in the editor
    python.start();
  }

  function changed() {
    const code = editor.text;
    if (code !== kept()) {
      const agreed = store.set(...item, code === original ? null : { ...store.get(...item), code, passed: false });
      unkept.textContent = agreed ? "" : REFUSED;
    }
    if (!running) delete root.dataset.state; // the verdict was on other code
    reflect();
  }

  function reflect() {
    const edited = editor.text !== original;
    root.classList.toggle("lc-edited", edited);
    back.hidden = !edited;
    printable.textContent = edited ? editor.text : "";
  }

  async function submit() {
    if (running) return;
    running = new AbortController();
    root.dataset.state = "running";
    stop.disabled = false;
    status.replaceChildren("Running…");
    touched();
    const { signal } = running;
    const reply = await act(editor.text, signal);
    if (document.activeElement === stop) go.focus();
    [running, stop.disabled] = [null, true];
    if (signal.reason === "reset") delete root.dataset.state; // and its Undo stays on offer
    else show(reply);
  }

  function show(reply) {
    status.replaceChildren(...replyNodes(reply), ...reply.more ?? []);
    root.dataset.state = reply.state;
  }

  function restore() {
    const was = store.get(...item);
    if (document.activeElement === back) go.focus();
    running?.abort("reset");
    editor.text = original;
    restored?.();
    const undo = button("Undo", () => {
      store.set(...item, was);
      status.replaceChildren();
      go.focus();
    });
    status.replaceChildren(html("div", { class: "lc-aside" }, "The original code is back. ", undo));
  }

  python.watch((share) => {
    loading.hidden = share === null;
    meter.value = share ?? 0;
  });
  store.watch(() => (editor.text = kept()), ...item);
  const bar = html("div", { class: "lc-bar" }, go, stop, back, ...shift, loading, help);
  root.prepend(html("div", { class: "lc-bench" }, editor.node, bar, unkept), printable);
  root.append(status);
  root.classList.add("lc-ready");
  reflect();
  return { bar, restore, show };
}
