// A CodeMirror editor for Python. Its colours are in page.css.

import { defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

let tabbing = false; // whether the latest thing that the reader did was to press Tab
addEventListener("keydown", ({ key }) => key === "Tab" && (tabbing = true), true);
for (const event of ["keyup", "pointerdown"]) addEventListener(event, () => (tabbing = false), true);

/** `touched` is called when the reader shows that they mean to use it, and `changed` on each edit. */
export function createEditor({ text, label, help, touched, changed, submit }) {
  let passing = false; // someone who only tabs through the page must not be caught here

  const keys = [
    { key: "Shift-Enter", run: () => (submit(), true) },
    { key: "Mod-Enter", run: () => (submit(), true) },
    { key: "Tab", run: (view) => !passing && indentMore(view), shift: (view) => !passing && indentLess(view) },
  ];
  function engage() {
    passing = false;
    touched();
  }

  const view = new EditorView({
    doc: text,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      lineNumbers(),
      history(),
      keymap.of([...keys, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": help, tabindex: 0 }),
      EditorView.clipboardInputFilter.of((pasted) => pasted.replaceAll("\u00a0", " ")),
      EditorView.updateListener.of(({ docChanged }) => docChanged && changed()),
      EditorView.domEventObservers({
        focus: () => (tabbing ? (passing = true) : engage()),
        pointerdown: engage,
        keydown: ({ key }) => ["Tab", "Shift", "Escape"].includes(key) || engage(),
      }),
    ],
  });

  const onPhone = (command) => () => {
    command(view);
    view.focus();
  };
  return {
    node: view.dom,
    indent: onPhone(indentMore),
    outdent: onPhone(indentLess),
    get text() {
      return view.state.doc.toString();
    },
    set text(insert) {
      if (insert === this.text) return;
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        annotations: isolateHistory.of("full"),
      });
    },
  };
}
