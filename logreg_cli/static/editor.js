// CodeMirror, set up for a few lines of Python.

import * as cm from "./vendor/codemirror.js";

const { tags } = cm;
const COLORS = cm.HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "tok-keyword" },
  { tag: tags.string, class: "tok-string" },
  { tag: tags.number, class: "tok-number" },
  { tag: tags.comment, class: "tok-comment" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "tok-definition" },
]);

// It listens to the window, and so would keep its whole page in memory, until `signal` aborts.
export function createEditor(name, text, onRun, onChange, signal) {
  const run = () => (onRun(), true);
  const view = new cm.EditorView({
    doc: text,
    extensions: [
      cm.pythonLanguage,
      cm.syntaxHighlighting(COLORS),
      cm.indentUnit.of("    "),
      cm.indentOnInput(),
      cm.bracketMatching(),
      cm.history(),
      cm.EditorView.lineWrapping,
      cm.keymap.of([
        { key: "Shift-Enter", run },
        { key: "Mod-Enter", run },
        cm.indentWithTab,
        ...cm.defaultKeymap,
        ...cm.historyKeymap,
      ]),
      cm.EditorView.contentAttributes.of({
        "aria-label": `Python code ${name}. Shift+Enter runs it. Escape, then Tab, leaves it.`,
      }),
      cm.EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
    ],
  });
  signal.addEventListener("abort", () => view.destroy());
  // Tab indents only after a click or another key here, so that it can pass through the page.
  const passTab = (passes) => view.setTabFocusMode(passes);
  passTab(true);
  view.contentDOM.addEventListener("blur", () => passTab(true));
  view.contentDOM.addEventListener("pointerdown", () => passTab(false));
  view.contentDOM.addEventListener("keyup", ({ key }) => {
    if (!["Tab", "Shift"].includes(key)) passTab(key === "Escape");
  });
  return {
    dom: view.dom,
    focus: () => view.focus(),
    setText: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
  };
}
