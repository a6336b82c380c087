// The text, with its history and its faults.

import { defaultKeymap, history, historyField, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";

export class Editor {
  /**
   * @param {HTMLElement} parent
   * @param {() => void} onChange
   */
  constructor(parent, onChange) {
    this.extensions = [
      lineNumbers(),
      lintGutter(),
      highlightSpecialChars(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "The levels as text" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
      // The page opens a dropped file in place of the text.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
    ];
    this.view = new EditorView({ parent });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /** The text and its history, as plain data. */
  save() {
    return this.view.state.toJSON({ history: historyField });
  }

  /**
   * Goes on from what `save` gave, or else begins with the text `doc`.
   * @param {unknown} saved
   * @param {string} doc
   */
  load(saved, doc) {
    const { extensions } = this;
    this.view.setState(saved ? EditorState.fromJSON(saved, { extensions }, { history: historyField }) : EditorState.create({ doc, extensions }));
  }

  /**
   * Makes the text `text`, by one step that can be undone. Only what differs changes, so the view stays put.
   * @param {string} text
   */
  replace(text) {
    const old = this.text;
    let [from, kept] = [0, 0];
    const most = Math.min(old.length, text.length);
    while (from < most && old[from] === text[from]) from += 1;
    while (kept < most - from && old.at(-1 - kept) === text.at(-1 - kept)) kept += 1;
    const changes = { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  /** @param {boolean} isBack */
  undo(isBack) {
    (isBack ? undo : redo)(this.view);
  }

  /** @param {number} number */
  #line(number) {
    const { doc } = this.view.state;
    return doc.line(Math.max(1, Math.min(doc.lines, number)));
  }

  /** @param {Fault[]} faults */
  mark(faults) {
    const diagnostics = faults.flatMap(({ line, column, cause, severity }) => {
      if (line === null) return [];
      const { from, to } = this.#line(line);
      return [{ from: Math.max(from, Math.min(to - 1, from + (column ?? 1) - 1)), to, severity, message: cause }];
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  /**
   * Puts the cursor on a line, and scrolls the editor there, but not the page.
   * @param {number} line
   */
  goTo(line) {
    const { from } = this.#line(line);
    this.view.dispatch({ selection: { anchor: from } });
    this.view.scrollDOM.scrollTop = this.view.lineBlockAt(from).top - 2 * this.view.defaultLineHeight;
  }
}
