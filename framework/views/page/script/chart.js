// The plots of the rows that the reader has chosen. Their axes and means are of those rows alone.
/* exported Charts */

// In pixels.
const [ACROSS, DOWN] = [310, 232];
/** In all the rows of one plot together. */
const MOST_MARKS = 3000;
const MARKS_ON_A_LINE = 6;
const MEASURES = /** @type {const} */ ([{ name: "time", unit: "seconds", at: 1 }, { name: "expansions", unit: "count", at: 2 }]);

/**
 * At most `most` of `items`, evenly spread, with the first and the last.
 * @template T
 * @param {T[]} items
 * @param {number} most
 */
function spread(items, most) {
  const count = Math.min(items.length, most);
  return Array.from({ length: count }, (_, at) => items[Math.floor((at * (items.length - 1)) / Math.max(1, count - 1))]);
}

/** @param {Plot} plot */
function drawPlot({ x, y, traces }) {
  const [left, up] = [(/** @type {number} */ it) => ACROSS * x.share(it), (/** @type {number} */ it) => DOWN * (1 - y.share(it))];
  /** @type {(at: [number, number], anchor: string, text: string, more?: Record<string, string>) => Element} */
  const label = (at, anchor, text, more = {}) =>
    svg("text", { x: at[0], y: at[1], "text-anchor": anchor, ...(text.length > 40 && { textLength: DOWN, lengthAdjust: "spacingAndGlyphs" }), ...more }, [text]);
  const trace = (/** @type {Plot["traces"][0]} */ { row, isLine, points }) => {
    const { colour: paint, shape, dashes } = row?.sign ?? { colour: "var(--accent)", shape: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", dashes: "none" };
    const size = isLine || points.length > 30 ? 0.65 : 1;
    const marks = (isLine ? spread(points, MARKS_ON_A_LINE) : points).map(([across, down, isHollow, title]) =>
      svg("path", { d: shape, transform: `translate(${left(across)} ${up(down)}) scale(${size})`, fill: isHollow ? "none" : paint }, title ? [svg("title", {}, [title])] : []),
    );
    const steps = points.map(([across, down]) => `H${left(across)}V${up(down)}`).join("");
    const line = isLine && steps ? [svg("path", { d: `M${left(points[0][0])} ${DOWN}${steps}H${ACROSS}`, fill: "none", "stroke-width": 1.6, "stroke-dasharray": dashes })] : [];
    // Marks of no row compare two, which agree on the diagonal.
    const diagonal = row ? [] : [svg("line", { y1: DOWN, x2: ACROSS, stroke: "currentColor", opacity: 0.5 })];
    return svg("g", { class: "trace", stroke: paint }, [...diagonal, ...line, ...marks]);
  };
  const grid = [...x.ticks.map(([it]) => `M${left(it)} 0V${DOWN}`), ...y.ticks.map(([it]) => `M0 ${up(it)}H${ACROSS}`)];
  return svg("svg", { viewBox: "-68 -12 400 290", role: "img", "aria-label": `${y.title} against ${x.title}` }, [
    svg("path", { d: grid.join(""), stroke: "currentColor", opacity: 0.13 }),
    svg("rect", { width: ACROSS, height: DOWN, fill: "none", stroke: "currentColor", "stroke-width": 0.7 }),
    svg("g", { class: "x" }, [...x.ticks.map(([it, text]) => label([left(it), DOWN + 17], "middle", text)), label([ACROSS / 2, DOWN + 37], "middle", x.title)]),
    svg("g", { class: "y" }, [...y.ticks.map(([it, text]) => label([-7, up(it) + 4], "end", text)), label([-DOWN / 2, -56], "middle", y.title, { transform: "rotate(-90)" })]),
    ...traces.map(trace),
  ]);
}

/**
 * @param {Row[]} rows
 * @param {"solved" | "anytime"} key
 * @param {string} caption
 * @param {Axis} y
 * @returns {Plot}
 */
function profilePlot(rows, key, caption, y) {
  const traces = rows.map((row) => ({ row, isLine: true, points: row[key] ?? [] }));
  return { caption, y, traces, x: logarithmicAxis("time for one case", "seconds", traces.flatMap(({ points }) => points.map(([it]) => it))) };
}

/**
 * Means are only comparable on the same cases, so a row that solved few is left out.
 * @param {Row[]} rows
 * @returns {Plot | null}
 */
function costPlot(rows) {
  const solved = rows.map(({ points }) => points.filter((it) => it?.[4]).length);
  const shown = rows.filter((_, at) => 2 * solved[at] > Math.max(...solved));
  const common = [...(shown[0]?.points.keys() ?? [])].filter((at) => shown.every(({ points }) => points[at]?.[4]));
  if (common.length === 0) return null;
  const means = shown.map(({ points }) => {
    const sum = (/** @type {(point: Point | null) => number | undefined} */ of) => common.reduce((all, at) => all + (of(points[at]) ?? 0), 0);
    const [cost, best] = [0, 1].map((which) => sum((it) => it?.[4]?.[which]));
    return [sum((it) => it?.[2]) / common.length, cost > best && best > 0 ? cost / best : 1];
  });
  const cases = counted(common.length, "case");
  return {
    caption: `On the ${cases} that all these rows solved.${shown.length < rows.length ? " Rows that solved few are left out." : ""}`,
    x: logarithmicAxis(`mean expansions, on ${cases}`, "count", means.map(([it]) => it)),
    y: linearAxis("cost / best", "ratio", [1, ...means.map(([, it]) => it)]),
    traces: shown.map((row, at) => ({ row, points: [[means[at][0], means[at][1]]] })),
  };
}

/**
 * @param {Row[]} rows
 * @param {typeof MEASURES[number]} measure
 * @returns {Plot}
 */
function casePlot(rows, { name, unit, at }) {
  /** @type {Plot["traces"]} */
  const traces = rows.map((row) => ({ row, points: spread(row.points, Math.ceil(MOST_MARKS / rows.length)).flatMap((it) => (it ? [[it[0], it[at], !it[3]]] : [])) }));
  const [cases, values] = [0, 1].map((axis) => traces.flatMap(({ points }) => points.map((it) => Number(it[axis]))));
  const sampling = traces.some(({ row, points }) => row && points.length < row.tried) ? " The cases are an even sample." : "";
  return { caption: `A hollow mark is a search that a limit stopped.${sampling}`, x: linearAxis("case", "count", cases), y: logarithmicAxis(name, unit, values), traces };
}

/**
 * @param {Row} left
 * @param {Row} below
 * @param {typeof MEASURES[number]} measure
 * @returns {Plot}
 */
function versusPlot(left, below, { name, unit, at }) {
  /** @type {Plot["traces"][0]["points"]} */
  const points = left.points.flatMap((one, place) => {
    const other = below.points[place];
    return one && other ? [[other[at], one[at], !(one[3] && other[3]), `case ${one[0]}`]] : [];
  });
  const [x, y] = [below, left].map((row) => logarithmicAxis(`${row.name}: ${name}`, unit, points.flatMap((it) => [it[0], it[1]])));
  const caption = `Each mark is a case. Below the diagonal, ${left.name} took less. A hollow mark is a case on which a limit stopped either.`;
  return { caption, x, y, traces: [{ row: null, points: spread(points, MOST_MARKS / 3) }] };
}

class Charts {
  /** @param {SearchReport} report */
  constructor({ rows, findings }) {
    this.rows = rows;
    /** @type {(() => void)[]} */
    this.redraws = [];
    /** @type {Row[]} */
    this.chosen = [];
    // A plot of one search would be one dot.
    byId("charts", HTMLElement).hidden = rows.reduce((all, { tried }) => all + tried, 0) < 2;
    if (findings) {
      const caption = "How many cases a row solves, or proves unsolvable, if each search may take this long.";
      this.add("Cases solved against time", () => profilePlot(this.chosen, "solved", caption, linearAxis("cases solved", "count", [0, ...rows.map(({ tried }) => tried)])));
      if (rows.length > 1) this.addVersus();
      this.add("Cost against expansions", () => costPlot(this.chosen));
    }
    if (findings && rows.some(({ anytime }) => anytime)) {
      const caption = "Quality is the best known cost over that of the route in hand, and 0 without one. It is averaged over the cases that any row solved.";
      this.add("Anytime profiles", () => profilePlot(this.chosen, "anytime", caption, linearAxis("mean quality", "ratio", [0, 1])));
    }
    for (const measure of MEASURES) this.add(`Each case's ${measure.name}`, () => casePlot(this.chosen, measure));
  }

  /**
   * @param {string} title
   * @param {() => Plot | null} make
   * @param {HTMLElement[]} controls
   */
  add(title, make, controls = []) {
    const [picture, key, caption] = [html("div"), html("ul"), html("p", { class: "faint" })];
    const figure = html("figure", { class: "plot" }, [html("figcaption", {}, [title]), picture, key, ...controls, caption]);
    byId("plots", HTMLElement).append(figure);
    this.redraws.push(() => {
      const plot = make();
      figure.hidden = !plot;
      picture.replaceChildren(plot ? drawPlot(plot) : "");
      key.replaceChildren(...(plot?.traces ?? []).flatMap(({ row }) => (row ? html("li", {}, [seriesSign(row), row.name]) : [])));
      caption.textContent = plot?.caption ?? "";
    });
    return figure;
  }

  /** Any one row against any other. */
  addVersus() {
    const [{ rows }, place] = [this, this.redraws.length];
    /** @type {(id: string, all: readonly {name: string}[], first: number) => HTMLSelectElement} */
    const picker = (id, all, first) => {
      const select = html("select", { id }, all.map(({ name }, value) => html("option", { value }, [name])));
      select.selectedIndex = first;
      return rememberedSelect(select, () => this.redraws[place]());
    };
    const [left, below] = ["left", "below"].map((id, at) => picker(id, rows, rows.findIndex(({ rank }) => rank === at)));
    const measure = picker("measure", MEASURES, 0);
    const make = () => versusPlot(rows[left.selectedIndex], rows[below.selectedIndex], MEASURES[measure.selectedIndex]);
    this.add("One row against another", make, [left, below, measure].map((select) => html("label", {}, [select.id, select]))).id = "versus";
  }

  /** @param {Choice} choice */
  show(choice) {
    this.chosen = this.rows.filter((_, place) => choice.has(place));
    for (const redraw of this.redraws) redraw();
  }
}
