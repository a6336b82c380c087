// The engines side by side, on one clock: first the expansions, and then the routes' moves.
/* exported Player */

/** The slider has at most this many stops for the expansions. */
const MOST_STOPS = 4000;

/**
 * The legend of some panels.
 * @param {Panel[]} panels
 */
function keyOf(panels) {
  const [board, runs] = [panels[0]?.board, panels.map(({ run }) => run)];
  const search = {
    "reached, not yet expanded": "frontier",
    "expanded, early to late": "forward",
    "expanded from the goal": runs.some(({ firsts }) => firsts.some(([, , h]) => h === "back")) && "backward",
    jump: runs.some(({ jumps }) => jumps.length > 0) && "jump",
    "being expanded": "ring",
    ...Object.fromEntries(runs.flatMap(({ route, routeName }) => (route ? [[routeName, "line"]] : []))),
  };
  const swatches = Object.entries({ ...(board && !board.map.hasPieces ? search : {}), "g of each expansion": "g", "f = g + h": "f" });
  return [...(board?.key() ?? []), ...swatches.flatMap(([name, look]) => (look ? html("li", {}, [html("span", { class: `swatch ${look}` }), name]) : []))];
}

class Player {
  /**
   * Put its `element` into the document, and then call `load`.
   * @param {Playback[]} playbacks
   * @param {PlayerOptions} options
   */
  constructor(playbacks, options = {}) {
    this.playbacks = playbacks;
    this.options = options;
    /** @type {Panel[]} */
    this.panels = [];
    /** @type {number[]} The expansions at each stop of the slider, before the routes begin. */
    this.stops = [];
    /** @type {number | null} */
    this.animation = null;

    /** @type {(id: string, text: string, action: () => void, label?: string) => HTMLButtonElement} */
    const button = (id, text, action, label) => {
      const element = html("button", { id, type: "button", ...(label && { "aria-label": label }) }, [text]);
      element.addEventListener("click", action);
      return element;
    };
    this.speed = html("select", { id: "speed", "aria-label": "Speed" }, [0.1, 0.25, 1, 4].map((value) => html("option", { value }, [`${value}× speed`])));
    this.speed.value = "1";
    this.picker = html("select", { id: "case", "aria-label": "Case" }, playbacks.map(({ title }, value) => html("option", { value }, [title])));
    this.picker.addEventListener("change", () => this.load(null));
    this.slider = html("input", { id: "time", type: "range", min: 0, step: 1, "aria-label": "Progress" });
    this.slider.addEventListener("input", () => this.step(0));
    this.button = button("play", "Play", () => (this.animation === null ? this.play() : this.pause()));
    this.solution = button("solution", "Play the solution", () => this.play(this.stops.length));
    const [back, forward] = [button("back", "‹ Step", () => this.step(-1), "One step back"), button("forward", "Step ›", () => this.step(1), "One step forward")];
    this.clock = html("output", { id: "clock", for: "time", "aria-live": "off" });
    this.cause = html("p", { id: "cause" });
    this.host = html("div", { id: "panels" });
    this.key = html("ul", { id: "key", "aria-label": "Legend" });
    this.notes = html("p", { id: "player-notes", class: "faint" });
    this.tip = html("div", { id: "tip", role: "status" });
    const buttons = html("span", { class: "buttons" }, [back, this.button, forward, this.solution]);
    const controls = html("div", { class: "controls" }, [this.speed, this.picker, buttons, this.slider, this.clock]);
    this.element = html("div", {}, [controls, this.cause, this.host, this.key, this.notes, this.tip]);
  }

  /**
   * Shows the chosen engines' searches of the chosen case, at `moment` or else at their end.
   * @param {Moment | null} moment
   */
  load(moment = null) {
    const playback = this.playbacks[this.picker.selectedIndex];
    const { rows, choice, isComparison } = this.options;
    const runs = playback.runs.filter(({ row }) => choice?.has(row) ?? true);
    this.tip.replaceChildren();
    this.panels = runs.map((run) => new Panel(playback, run, rows?.[run.row] ?? run, this.tip));
    const panel = (/** @type {Row} */ row, /** @type {number} */ place) =>
      this.panels.find(({ run }) => run.row === place)?.element ??
      (isComparison && choice?.has(place) ? panelElement(row, "not tried on this case", []) : []);
    this.host.classList.toggle("wide", (playback.map?.columns ?? 0) > 24);
    this.host.replaceChildren(...(rows?.flatMap(panel) ?? this.panels.map(({ element }) => element)));
    this.cause.textContent = runs.find(({ cause }) => cause)?.cause ?? "";
    this.solution.hidden = !runs.some(({ route, routeName }) => route && routeName === "route");

    // Each engine gets its share of the stops, so a short search can be followed beside a long one.
    const stops = new Set([0]);
    for (const { recorded } of runs) {
      const count = recorded <= MOST_STOPS ? recorded : Math.floor(MOST_STOPS / runs.length);
      for (let stop = 1; stop <= count; stop += 1) stops.add(Math.round((recorded * stop) / count));
    }
    if (moment?.routeStep === null && moment.expansions < Math.max(...stops)) stops.add(moment.expansions);
    this.stops = [...stops].sort((first, second) => first - second);
    const routeStops = Math.max(1, ...runs.map(({ route }) => route?.steps.length ?? 0));
    this.slider.max = String(this.stops.length + routeStops - 1);
    // A solved board tells less than the one that was set.
    const { expansions, routeStep } = moment ?? { expansions: 0, routeStep: playback.map?.hasPieces ? 0 : routeStops };
    this.slider.valueAsNumber = routeStep === null ? lastIndexUpTo(this.stops, (stop) => stop, expansions) : this.stops.length + routeStep;
    this.key.replaceChildren(...keyOf(this.panels));
    this.explain(playback, runs);
    this.layOut();
    this.pause();
  }

  /** @returns {Moment} */
  moment() {
    const [place, { stops }] = [this.slider.valueAsNumber, this];
    return { expansions: stops[Math.min(place, stops.length - 1)], routeStep: place < stops.length ? null : place - stops.length };
  }

  /** Fits the panels to their room and to the light or dark scheme. */
  layOut() {
    for (const panel of this.panels) panel.layOut();
    this.show();
  }

  show() {
    const [{ expansions, routeStep }, { stops }] = [this.moment(), this];
    for (const panel of this.panels) panel.show({ expansions, routeStep });
    const walks = new Set(this.panels.flatMap(({ run }) => (run.route ? [run.routeName] : [])));
    const steps = `step ${grouped(routeStep ?? 0)} of ${grouped(Number(this.slider.max) - stops.length)}`;
    const text =
      routeStep === null
        ? `expansion ${grouped(expansions)} of ${grouped(stops[stops.length - 1])}`
        : walks.size > 0 ? `${[...walks].join(" or ")}, ${steps}` : "the end";
    this.clock.textContent = text;
    this.slider.setAttribute("aria-valuetext", text);
  }

  /** @param {number} by */
  step(by) {
    this.slider.valueAsNumber += by;
    this.pause();
    this.show();
  }

  /** @param {number} [from] A stop of the slider. The default is the present one, unless that is the last. */
  play(from) {
    this.pause();
    const end = Number(this.slider.max);
    let place = from ?? (this.slider.valueAsNumber === end ? 0 : this.slider.valueAsNumber);
    let before = performance.now();
    const advance = (/** @type {number} */ now) => {
      // At the usual speed, neither part takes much more than a quarter of a minute.
      const length = place < this.stops.length ? this.stops.length : end - this.stops.length;
      place = Math.min(end, place + (Math.max(0, Math.min(100, now - before)) / 1000) * Math.max(5, length / 15) * Number(this.speed.value));
      before = now;
      this.slider.valueAsNumber = Math.floor(place);
      this.show();
      if (place < end) this.animation = requestAnimationFrame(advance);
      else this.pause();
    };
    this.animation = requestAnimationFrame(advance);
    this.button.textContent = "Pause";
  }

  pause() {
    if (this.animation !== null) cancelAnimationFrame(this.animation);
    this.animation = null;
    this.button.textContent = "Play";
    this.options.onPause?.(this.moment());
  }

  /**
   * @param {Playback} playback
   * @param {Run[]} runs
   */
  explain({ map }, runs) {
    const { rows, cases = 0 } = this.options;
    const sampled = runs.filter(({ stride }) => stride > 1).map((run) => `1 in ${grouped(run.stride)} for ${(rows?.[run.row] ?? run).name}`);
    const isAbridged = runs.some(({ route }) => route && route.steps.length <= (route.steps.at(-1)?.[0] ?? 0));
    const notes = [
      map && "Point at a square, or tab to a map and use the arrow keys, for its states.",
      "Times come from a separate run, without recording.",
      sampled.length > 0 && `To keep this file small, expansions are sampled evenly: ${sampled.join(", ")}.`,
      runs.some(({ hasAllJumps }) => !hasAllJumps) && "Only the first jumps are drawn.",
      isAbridged && "Long routes are sampled too.",
      this.playbacks.length < cases && `The player holds the first ${grouped(this.playbacks.length)} of ${counted(cases, "case")}; choose others with --case.`,
    ];
    this.notes.textContent = notes.filter(Boolean).join(" ");
  }
}
