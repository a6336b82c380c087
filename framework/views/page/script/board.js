// A map and its frames. The drawing comes as SVG from the program, so it is that of the picture files.
/* exported Board, unpack, drawing */

const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
const LARGEST_SIDE = 72;
/** The pixels of a square below which it has no lines around it and no arrows. */
const LEGIBLE = 13;
const NOTICED = 22;
const HEXAGON = { pitch: 0.866, radius: 0.577, outline: "m0-.577l.5.289v.577l-.5.289-.5-.289v-.577z" };

/**
 * Two digits make a number. A count between dots skips that many zeros.
 * @param {Packed} text
 * @param {number} length
 */
function unpack(text, length) {
  const numbers = new Uint16Array(length);
  let square = 0;
  for (const [place, part] of text.split(".").entries()) {
    if (place % 2 === 1) square += Number(part);
    for (let at = 0; place % 2 === 0 && at < part.length; at += 2) {
      numbers[square++] = DIGITS.indexOf(part[at]) * 64 + DIGITS.indexOf(part[at + 1]);
    }
  }
  return numbers;
}

/**
 * A group of SVG. Only the program's own markup may come here: it has escaped all users' text.
 * @param {string} markup
 */
function drawing(markup) {
  const group = new DOMParser().parseFromString(`<g xmlns="http://www.w3.org/2000/svg">${markup}</g>`, "image/svg+xml");
  return document.importNode(group.documentElement, true);
}

class Board {
  /**
   * @param {BoardMap} map
   * @param {string} label What a screen reader calls it.
   */
  constructor(map, label) {
    this.map = map;
    this.squares = unpack(map.squares, map.rows * map.columns);
    this.shapes = map.shapes.map(({ markup }) => drawing(markup));
    /** The pixels along a square's side. */
    this.side = 1;
    const layer = (/** @type {Element[]} */ parts) => svg("svg", { viewBox: `0 0 ${map.extent.join(" ")}`, "aria-hidden": "true" }, parts);
    const [floor, ground, ends] = map.layers.map(drawing);
    ends.classList.add("ends");
    /** Lies between the floor and the walls, for shading. */
    this.canvas = html("canvas");
    /** Lies between the symbols and the starts and goals, for a route. */
    this.overlay = svg("g");
    this.pieces = svg("g", { class: "pieces" });
    this.cursor = svg("g");
    this.element = html("div", { class: "board", tabindex: 0, role: "application", "aria-label": label }, [
      layer([drawing(map.definitions), floor]),
      this.canvas,
      layer([ground]),
      layer([this.overlay, ends, this.pieces, this.cursor]),
    ]);
  }

  /**
   * Takes at most so many pixels.
   * @param {number} width
   * @param {number} height
   */
  fit(width, height) {
    const [across, down] = this.map.extent;
    const side = Math.min(LARGEST_SIDE, width / across, height / down);
    this.side = side >= 4 ? Math.floor(side) : side;
    Object.assign(this.element.style, { width: `${this.side * across}px`, height: `${this.side * down}px` });
    // The start and the goal were drawn to be noticed at another size.
    const enlargement = (/** @type {number} */ pixels) => Math.max(1, NOTICED / pixels);
    this.element.style.setProperty("--enlargement", String(enlargement(this.side) / enlargement(this.map.side)));
    this.element.classList.toggle("small", this.side < LEGIBLE);
  }

  /**
   * Shows the pieces of `frame`, or a ring on its square if the puzzle has none.
   * @param {Frame | null} frame
   * @param {string} ring The class of that ring.
   */
  draw(frame, ring = "here") {
    const [square, , pieces] = frame ?? [null, "", []];
    const all = document.createDocumentFragment();
    for (let at = 0; at < pieces.length; at += 2) {
      all.append(svg("g", { transform: `translate(${this.middle(pieces[at])})` }, [this.shapes[pieces[at + 1]].cloneNode(true)]));
    }
    if (square !== null && !this.map.hasPieces) {
      const [cx, cy] = this.middle(square);
      all.append(...["casing", ring].map((name) => svg("circle", { class: name, cx, cy, r: Math.max(0.41, 11 / this.side) })));
    }
    this.pieces.replaceChildren(all);
  }

  /**
   * Outlines one square, or none.
   * @param {number | null} square
   */
  mark(square) {
    const d = square === null ? "" : this.outline(square, Math.max(0.5, 4 / this.side));
    this.cursor.replaceChildren(...["casing", "cursor"].map((name) => svg("path", { class: name, d })));
  }

  /**
   * The path round a square.
   * @param {number} square
   */
  outline(square, half = 0.5) {
    const box = `m${-half} ${-half}h${2 * half}v${2 * half}h${-2 * half}z`;
    return `M${this.middle(square)}${this.map.indented === null ? box : HEXAGON.outline}`;
  }

  /**
   * @param {number} square
   * @returns {[number, number]}
   */
  middle(square) {
    const { columns, indented } = this.map;
    const [row, column] = [Math.floor(square / columns), square % columns];
    if (indented === null) return [column + 0.5, row + 0.5];
    return [column + (row % 2 === indented ? 1 : 0.5), row * HEXAGON.pitch + HEXAGON.radius];
  }

  /**
   * The square nearest a point.
   * @param {number} x
   * @param {number} y
   */
  nearest(x, y) {
    const { rows, columns, indented } = this.map;
    const clamp = (/** @type {number} */ at, /** @type {number} */ length) => Math.max(0, Math.min(length - 1, Math.floor(at)));
    const near = indented === null ? [y] : [0, 1].map((next) => (y - HEXAGON.radius) / HEXAGON.pitch + next);
    const squares = near.map((at) => clamp(at, rows)).map((row) => row * columns + clamp(x - (row % 2 === indented ? 0.5 : 0), columns));
    const distance = (/** @type {number} */ square) => Math.hypot(this.middle(square)[0] - x, this.middle(square)[1] - y);
    return squares.sort((one, other) => distance(one) - distance(other))[0];
  }

  /**
   * The square under a pointer.
   * @param {{clientX: number, clientY: number}} event
   */
  squareAt({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return this.nearest((clientX - left) / this.side, (clientY - top) / this.side);
  }

  /**
   * The square that an arrow key leads to, or null for any other key. Shift goes ten times as far.
   * @param {number} square
   * @param {KeyboardEvent} event
   */
  squareAfter(square, { key, shiftKey }) {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key];
    const { rows, columns } = this.map;
    const moved = (/** @type {number} */ at, /** @type {number} */ by, /** @type {number} */ length) => Math.max(0, Math.min(length - 1, at + by * (shiftKey ? 10 : 1)));
    return way ? moved(Math.floor(square / columns), way[1], rows) * columns + moved(square % columns, way[0], columns) : null;
  }

  /**
   * The first cell that `square` shows, or null between floors. `row` and `column` are the
   * puzzle's own, in which the floors lie one below another.
   * @param {number} square
   * @returns {Cell | null}
   */
  cell(square) {
    const { columns, scale, kinds, plan } = this.map;
    const [y, x] = [Math.floor(square / columns) * scale, (square % columns) * scale];
    if (this.squares[square] >= kinds.length) return null;
    if (plan.stride) return { floor: 0, row: 2 * y + 1, column: plan.stride * x + 1 };
    const floor = Math.floor(y / plan.pitch[0]) * plan.abreast + Math.floor(x / plan.pitch[1]);
    return { floor, row: floor * plan.floor[0] + Math.max(0, (y % plan.pitch[0]) - plan.top), column: x % plan.pitch[1] };
  }

  /**
   * The names of the pieces that `frame` has on `square`, from the back to the front.
   * @param {Frame} frame
   * @param {number} square
   */
  piecesOn([, , pieces], square) {
    const [x, y] = this.middle(square);
    const names = [];
    for (let at = 0; at < pieces.length; at += 2) {
      const [{ name, covers }, [left, top]] = [this.map.shapes[pieces[at + 1]], this.middle(pieces[at])];
      if (covers.some(([across, down]) => Math.hypot(left + across - x, top + down - y) < 0.1)) names.push(name);
    }
    return names;
  }

  /** The items of a legend. */
  key() {
    return this.map.key.map(({ markup, width }) => html("li", {}, [svg("svg", { width, height: 20 }, [drawing(markup)])]));
  }
}
