// The chosen level's board, on which one plays or paints.

import { Task } from "./task.js";

/** @type {Record<string, PlayKey>} */
const KEYS = {
  ...Object.fromEntries(["Up", "Down", "Left", "Right"].map((way) => [`Arrow${way}`, { way: way.toLowerCase() }])),
  ...{ Enter: "enter", " ": "enter", x: "enter", n: "next", z: "undo", Backspace: "undo", r: "restart" },
};
/** The pixels that make a touch a swipe. */
const SWIPE = 24;

export class Stage {
  #session = new Task();
  #adviser = new Task();
  #host = byId("stage", HTMLElement);
  #painting = byId("painting", HTMLInputElement);
  /** @type {{source: Source, level: number, seed: number} | null} */
  #opened = null;
  /** @type {Board | null} */
  #board = null;
  /** The square under the painter's cursor, and the symbol on the brush. */
  #square = 0;
  #brush = "";
  /** @type {string[]} */
  #symbols = [];
  /** The moves that `#hint` follows. */
  #made = "";
  #hint = "";
  #wantsHint = false;
  #clock = 0;
  /** Whether painting has changed the text since it was opened for play. */
  #isPainted = false;

  /**
   * @param {() => Source} source
   * @param {(text: string) => void} onPaint
   * @param {(isBack: boolean) => void} undoEdit
   */
  constructor(source, onPaint, undoEdit) {
    this.onPaint = onPaint;
    this.undoEdit = undoEdit;
    this.#host.addEventListener("keydown", (event) => this.#press(event));
    this.#host.addEventListener("pointerdown", (event) => this.#touch(event));
    for (const button of document.querySelectorAll("[data-way]")) {
      button.addEventListener("click", () => this.#play({ way: button.getAttribute("data-way") ?? "" }));
    }
    byId("undo", HTMLElement).addEventListener("click", () => this.#play("undo"));
    byId("restart", HTMLElement).addEventListener("click", () => this.#play("restart"));
    byId("hint", HTMLElement).addEventListener("click", () => this.#askHint());
    byId("modes", HTMLElement).addEventListener("change", () => {
      byId("play-keys", HTMLElement).hidden = this.#painting.checked;
      byId("paint-keys", HTMLElement).hidden = !this.#painting.checked;
      if (this.#opened && (this.#painting.checked || this.#isPainted)) this.open(source(), this.#opened.level);
      else this.#play("restart");
    });
    addEventListener("resize", () => this.#fit());
  }

  /**
   * @param {Source} source
   * @param {number} level
   */
  open(source, level) {
    this.close();
    this.#opened = { source, level, seed: Math.floor(Math.random() * 2 ** 32) };
    this.#session.start({ open: this.#opened }, ({ picture, symbols, progress, text, failure }) => {
      if (picture) this.#draw(picture);
      if (symbols) this.#offer(symbols);
      if (progress) this.#follow(progress);
      if (text !== undefined) {
        this.#isPainted = true;
        this.onPaint(text);
      }
      if (failure !== undefined) byId("status", HTMLElement).textContent = failure;
      if (failure !== undefined && !this.#isPainted) this.#host.replaceChildren();
    });
  }

  /** Stops all work on a text that has changed. */
  close() {
    for (const task of [this.#session, this.#adviser]) task.cancel();
    clearTimeout(this.#clock);
    [this.#made, this.#isPainted] = ["none", false];
    byId("advice", HTMLElement).textContent = "";
  }

  focus() {
    (this.#board?.element ?? this.#host).focus();
  }

  /** @param {Picture} picture */
  #draw({ map, frame }) {
    const hadFocus = this.#host.contains(document.activeElement);
    this.#board = map && new Board(map, this.#painting.checked ? "The board: arrows move, and Enter paints" : "The board: arrows make moves");
    this.#host.replaceChildren(this.#board?.element ?? html("p", { tabindex: 0 }, [frame[1]]));
    this.#fit();
    this.#board?.draw(frame);
    if (this.#painting.checked) this.#board?.mark(this.#square);
    if (hadFocus) /** @type {HTMLElement} */ (this.#host.firstElementChild).focus({ preventScroll: true });
  }

  #fit() {
    this.#board?.fit(this.#host.clientWidth, Math.min(416, innerHeight / 2));
  }

  /** @param {[string, string][]} symbols */
  #offer(symbols) {
    this.#symbols = symbols.map(([symbol]) => symbol);
    const buttons = symbols.map(([symbol, name]) => html("button", { type: "button" }, [html("kbd", {}, [symbol]), name]));
    buttons.forEach((button, place) => button.addEventListener("click", () => this.#dip(this.#symbols[place])));
    byId("palette", HTMLElement).replaceChildren(...(buttons.length > 0 ? buttons : ["This level is not drawn with symbols, so edit its text."]));
    this.#dip(this.#symbols.includes(this.#brush) ? this.#brush : (this.#symbols[0] ?? ""));
  }

  /** @param {string} symbol */
  #dip(symbol) {
    this.#brush = symbol;
    [...byId("palette", HTMLElement).children].forEach((button, place) => button.setAttribute("aria-pressed", String(this.#symbols[place] === symbol)));
  }

  /** @param {Progress} progress */
  #follow({ made, status, menu, chosen, selected, isOver, period }) {
    const [host, advice, isPlaying] = [byId("menu", HTMLElement), byId("advice", HTMLElement), !this.#painting.checked];
    const hadFocus = host.contains(document.activeElement);
    const buttons = menu.map((text, place) => html("button", { type: "button", "aria-pressed": String(place === chosen) }, [text]));
    buttons.forEach((button, place) => button.addEventListener("click", () => this.#play({ menu: place })));
    host.replaceChildren(...buttons);
    if (hadFocus) buttons[chosen]?.focus();
    const isSelected = (/** @type {Cell | null | undefined} */ cell) => cell?.row === selected?.[0] && cell?.column === selected?.[1];
    const square = selected && isPlaying ? this.#board?.squares.findIndex((_, at) => isSelected(this.#board?.cell(at))) : -1;
    if (square !== undefined && square >= 0) this.#board?.mark(square);
    byId("status", HTMLElement).textContent = isPlaying ? status : "";
    clearTimeout(this.#clock);
    if (isPlaying && !isOver && period !== null) this.#clock = setTimeout(() => this.#play("tick"), period);

    if (String(made) === this.#made || !isPlaying || !this.#opened) return;
    [this.#made, this.#hint, this.#wantsHint, advice.textContent] = [String(made), "", false, ""];
    if (isOver) return this.#adviser.cancel();
    this.#adviser.run({ advise: { ...this.#opened, made } }, ({ advice: found, failure }) => {
      this.#hint = found?.hint ?? failure ?? this.#hint;
      if (found) advice.classList.toggle("lost", found.isLost);
      if (found?.isLost || this.#wantsHint) advice.textContent = this.#hint;
    });
  }

  #askHint() {
    this.#wantsHint = true;
    byId("advice", HTMLElement).textContent = this.#hint || "Searching…";
  }

  /** @param {PlayKey} key */
  #play(key) {
    void this.#session.send({ play: key });
  }

  /** @param {number} square */
  #paint(square) {
    const cell = this.#board?.cell((this.#square = square));
    if (cell && this.#brush) void this.#session.send({ paint: { cell: [cell.row, cell.column], symbol: this.#brush } });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    if (this.#painting.checked && (ctrlKey || metaKey) && key.toLowerCase() === "z") this.undoEdit(!shiftKey);
    else if (ctrlKey || metaKey || altKey) return;
    else if (this.#painting.checked) {
      const square = this.#board?.squareAfter(this.#square, event) ?? null;
      if (this.#symbols.includes(key)) this.#dip(key);
      if (square !== null) this.#board?.mark((this.#square = square));
      else if (key === "Enter" || key === " " || key === this.#brush) this.#paint(this.#square);
      else return;
    } else if (key === "h") this.#askHint();
    else if (Object.hasOwn(KEYS, key)) this.#play(KEYS[key]);
    else return;
    event.preventDefault();
  }

  /** @param {PointerEvent} down */
  #touch(down) {
    if (!this.#board || down.button !== 0 || down.target === this.#host) return;
    const [first, stroke] = [this.#board.squareAt(down), new AbortController()];
    const during = { signal: stroke.signal };
    // Each reply replaces the board, which would otherwise take the rest of a touch with it.
    this.#host.setPointerCapture(down.pointerId);
    if (this.#painting.checked) {
      this.#paint(first);
      const drag = (/** @type {PointerEvent} */ event) => {
        const square = this.#board?.squareAt(event) ?? this.#square;
        if (square !== this.#square) this.#paint(square);
      };
      addEventListener("pointermove", drag, during);
    } else {
      const cell = this.#board.cell(first);
      if (cell) this.#play({ cell: [cell.row, cell.column] });
      const swipe = (/** @type {PointerEvent} */ up) => {
        const [right, below] = [up.clientX - down.clientX, up.clientY - down.clientY];
        const way = Math.abs(right) > Math.abs(below) ? ["left", "right"][Number(right > 0)] : ["up", "down"][Number(below > 0)];
        if (Math.hypot(right, below) >= SWIPE) this.#play({ way });
      };
      addEventListener("pointerup", swipe, during);
    }
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => stroke.abort(), during);
  }
}
