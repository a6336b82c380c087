// The list of levels, which are solved again after every edit, and the faults of the text.

import { Task } from "./task.js";

export class Levels {
  #task = new Task();
  #list = byId("levels", HTMLElement);
  /** @type {Map<number, string>} */
  #verdicts = new Map();
  /** The level that is on the board, counted from 0. */
  chosen = 0;

  /**
   * @param {import("./editor.js").Editor} editor
   * @param {() => void} onChoice
   * @param {(puzzle: string) => void} readAs
   */
  constructor(editor, onChoice, readAs) {
    this.editor = editor;
    this.onChoice = onChoice;
    this.readAs = readAs;
  }

  /** Takes back what is known, which an edit may have made untrue. */
  forget() {
    this.#task.cancel();
    for (const level of this.#verdicts.keys()) this.#tell(level, "…");
    this.#verdicts.clear();
  }

  /**
   * @param {Source} source
   * @param {number[]} without The levels whose search has brought a worker down.
   */
  solve(source, without = []) {
    /** @type {number | undefined} */
    let current;
    this.#task.run({ solve: { source, first: this.chosen, without } }, ({ levels, faults, readers, searching, verdict, failure }) => {
      if (levels && without.length === 0) this.#show(levels);
      if (faults) this.#blame(faults, readers ?? []);
      if (verdict) this.#tell(...verdict);
      current = searching ?? current;
      if (failure === undefined) return;
      if (current === undefined) return this.#blame([{ line: null, column: null, cause: failure, severity: "error" }], []);
      this.#tell(current, `stopped: ${failure}`);
      this.solve(source, [...without, current]);
    });
  }

  /** @param {[string, number | null][]} levels */
  #show(levels) {
    const items = document.createDocumentFragment();
    for (const [level, [title, line]] of levels.entries()) {
      const button = html("button", { type: "button" }, [html("span", {}, [title]), html("span", {}, ["…"])]);
      button.addEventListener("click", () => {
        this.#choose(level);
        if (line !== null) this.editor.goTo(line);
        this.onChoice();
      });
      items.append(html("li", {}, [button]));
    }
    this.#list.replaceChildren(items);
    const isGone = levels.length > 0 && this.chosen >= levels.length;
    this.#choose(isGone ? levels.length - 1 : this.chosen);
    if (isGone) this.onChoice();
  }

  /** @param {number} level */
  #choose(level) {
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#list.children[level]?.firstElementChild?.setAttribute("aria-current", "true");
    this.chosen = level;
    byId("verdict", HTMLElement).textContent = this.#verdicts.get(level) ?? "";
  }

  /**
   * @param {number} level
   * @param {string} verdict
   */
  #tell(level, verdict) {
    this.#verdicts.set(level, verdict);
    this.#list.children[level]?.querySelector("span + span")?.replaceChildren(verdict);
    if (level === this.chosen) byId("verdict", HTMLElement).textContent = verdict;
  }

  /**
   * @param {Fault[]} faults
   * @param {string[]} readers
   */
  #blame(faults, readers) {
    /** @type {(text: string, look: string, action: () => void) => HTMLElement} */
    const item = (text, look, action) => {
      const button = html("button", { type: "button", class: look }, [text]);
      button.addEventListener("click", action);
      return html("li", {}, [button]);
    };
    const edit = (/** @type {number | null} */ line) => {
      if (line !== null) this.editor.goTo(line);
      this.editor.view.focus();
    };
    this.editor.mark(faults);
    byId("faults", HTMLElement).replaceChildren(
      ...faults.map(({ line, cause, severity }) => item(line === null ? cause : `Line ${line}: ${cause}`, severity, () => edit(line))),
      ...readers.map((puzzle) => item(`Read it as ${puzzle}`, "reader", () => this.readAs(puzzle))),
    );
  }
}
