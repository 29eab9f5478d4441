// The text editor: CodeMirror, in a bundle of its own that loads on demand.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** Put an editor into parent. onEdit gets the text after each of its edits. */
export function createEditor(parent, { code, attributes, onEdit, onCheck }) {
  // The theme would take "/" for its search, and the arrows to turn pages.
  parent.addEventListener("keydown", (event) => event.stopPropagation());
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      lineNumbers(),
      EditorView.lineWrapping,
      history(),
      keymap.of([
        { key: "Mod-Enter", run: () => Boolean(onCheck()) },
        ...defaultKeymap,
        ...historyKeymap,
        indentWithTab,
      ]),
      EditorView.contentAttributes.of({ ...attributes, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const shown = transactions.some((change) =>
          change.annotation(Transaction.remote),
        );
        if (docChanged && !shown) onEdit(state.doc.toString());
      }),
    ],
  });
  return {
    focus: () => view.focus(),
    /** Replace the text, as one step that Undo takes back. */
    show(text) {
      if (text === view.state.doc.toString()) return;
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: text },
        annotations: [Transaction.remote.of(true), isolateHistory.of("full")],
      });
    },
  };
}
