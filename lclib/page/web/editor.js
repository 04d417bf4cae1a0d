// A CodeMirror editor for Python. Its colours are in page.css.

import { defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Compartment, EditorState, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { mendings } from "./cleaning.js";

let tabbing = false; // whether the latest thing that the reader did was to press Tab
addEventListener("keydown", ({ key }) => key === "Tab" && (tabbing = true), true);
for (const event of ["keyup", "pointerdown"]) addEventListener(event, () => (tabbing = false), true);

// With Alt, a key is a character on some layout: Windows reports AltGr as Ctrl+Alt.
const COMMANDS = [...defaultKeymap, ...historyKeymap].filter(({ key, mac }) =>
  ![key, mac].some((k) => /Alt-.$/.test(k))
);

const mending = EditorState.transactionFilter.of((change) => {
  const changes = change.docChanged && !change.annotation(Transaction.remote) ? mendings(change.newDoc.toString()) : [];
  return changes.length ? [change, { changes, sequential: true }] : change;
});

/** A line that is too long for the screen goes on below, further in than it began. */
const hanging = EditorView.decorations.compute(
  ["doc"],
  ({ doc }) =>
    Decoration.set(Array.from({ length: doc.lines }, (_, i) => {
      const { from, text } = doc.line(i + 1);
      return Decoration.line({ attributes: { style: `--lc-hang:${Math.min(text.match(/^ */)[0].length + 2, 18)}ch` } })
        .range(from);
    })),
);

/** The one change that turns a text into another, and leaves their common start and end alone. */
export function difference(before, after) {
  const most = Math.min(before.length, after.length);
  let from = 0, tail = 0;
  while (from < most && before[from] === after[from]) from++;
  while (tail < most - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

/** `touched` is called when the reader shows that they mean to use it, and `changed` on each edit. */
export function createEditor({ text, label, help, touched, changed, submit }) {
  let passing = false; // someone who only tabs through the page must not be caught here
  let aim = null; // where a finger came down. The first touch enlarges the type, which moves the lines under it.
  const past = new Compartment();

  const keys = [
    { key: "Shift-Enter", run: () => (submit(), true) },
    { key: "Mod-Enter", run: () => (submit(), true) },
    { key: "Tab", run: (view) => !passing && indentMore(view), shift: (view) => !passing && indentLess(view) },
  ];
  function engage() {
    passing = false;
    touched();
  }

  const isEdit = (change) => change.docChanged && !change.annotation(Transaction.remote);
  const view = new EditorView({
    doc: text,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      lineNumbers(),
      EditorView.lineWrapping,
      hanging,
      mending,
      past.of(history()),
      keymap.of([...keys, ...COMMANDS]),
      EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": help, tabindex: 0 }),
      EditorView.updateListener.of(({ transactions }) => transactions.some(isEdit) && changed()),
      EditorView.domEventObservers({
        focus: () => (tabbing ? (passing = true) : engage()),
        pointerdown(event) {
          aim = event.pointerType === "touch" ? { at: view.posAtCoords(event), height: view.dom.offsetHeight } : null;
          engage();
        },
        click() {
          if (aim?.at != null && aim.height !== view.dom.offsetHeight) {
            view.dispatch({ selection: { anchor: aim.at }, scrollIntoView: true });
          }
        },
        keydown: ({ key }) => ["Tab", "Shift", "Escape"].includes(key) || engage(),
      }),
    ],
  });

  const onPhone = (command) => () => {
    command(view);
    view.focus();
  };
  const now = () => view.state.doc.toString();
  return {
    node: view.dom,
    indent: onPhone(indentMore),
    outdent: onPhone(indentLess),
    text: now,
    /** Change the text for the reader, as one step that they can undo. */
    replace: (text) => view.dispatch({ changes: difference(now(), text), annotations: isolateHistory.of("full") }),
    /** Take a text from another tab or a file. The caret stays, and Undo can't bring back older work. */
    receive(text) {
      const annotations = Transaction.remote.of(true);
      view.dispatch({ changes: difference(now(), text), annotations, effects: past.reconfigure([]) });
      view.dispatch({ effects: past.reconfigure(history()) });
    },
  };
}
