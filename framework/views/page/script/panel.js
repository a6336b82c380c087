// One engine's search of one case.
/* exported Panel, panelElement */

/**
 * @param {{name: string, sign: Sign}} row
 * @param {string} verdict
 * @param {HTMLElement[]} contents
 */
function panelElement(row, verdict, contents) {
  return html("article", { class: "panel" }, [html("h3", {}, [seriesSign(row), row.name]), html("p", { class: "faint" }, [verdict]), ...contents]);
}

/**
 * Clears `canvas`, and makes it `width` by `height` units of `side` pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 * @param {number} side
 */
function sizeCanvas(canvas, width, height, side) {
  canvas.width = Math.max(1, Math.round(width * side * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(height * side * devicePixelRatio));
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  pen.scale(canvas.width / width, canvas.height / height);
  return pen;
}

/**
 * 32 shades between two of the style's colours, as the pixels of an `ImageData`.
 * @param {string} from
 * @param {string} to
 */
function ramp(from, to) {
  const channels = (/** @type {string} */ name) => [1, 3, 5].map((at) => parseInt(colour(name).slice(at, at + 2), 16));
  const [first, last] = [channels(from), channels(to)];
  const shade = (/** @type {number} */ step) => [...first.map((value, at) => value + ((last[at] - value) * step) / 31), 255];
  return new Uint32Array(Uint8ClampedArray.from([...Array(32).keys()].flatMap(shade)).buffer);
}

class Panel {
  /**
   * @param {Playback} playback
   * @param {Run} run
   * @param {{name: string, sign: Sign}} row
   * @param {HTMLElement} tip Where the states of a square are listed.
   */
  constructor(playback, run, row, tip) {
    const { map } = playback;
    const area = map ? map.rows * map.columns : 0;
    this.playback = playback;
    this.run = run;
    this.tip = tip;
    this.hasPieces = map?.hasPieces ?? false;
    this.reached = unpack(run.reached, area);
    this.crossed = unpack(run.route?.squares ?? "", area);
    /** @type {Sample[]} Each square's first expansion, in order. */
    this.firsts = run.firsts.map(([order, g, h, square]) => [order, g, h, [square, "", []]]);
    this.firsts.sort((one, other) => one[0] - other[0]);
    this.highest = Math.max(1e-9, ...run.samples.map(([, g, h]) => g + (Number(h) || 0)));
    /** @type {number | null} The square under the pointer or the keyboard's cursor. */
    this.cursor = null;
    this.line = drawing(this.hasPieces ? "" : (run.route?.line ?? ""));
    this.board = map && new Board(map, `The map of ${row.name}. The arrow keys choose a square to inspect.`);
    this.profile = html("canvas", { class: "profile", role: "img", "aria-label": "g and f of each expansion" });
    this.status = html("p", { class: "status" });
    const axis = (/** @type {string} */ name, /** @type {string[]} */ labels) => html("div", { class: name }, labels.map((text) => html("span", {}, [text])));
    this.costs = axis("costs", [grouped(Math.round(this.highest * 100) / 100), "cost", "0"]);
    this.strip = html("div", { class: "strip" }, [this.costs, this.profile, axis("orders", ["1", "expansion", grouped(run.recorded)])]);
    const parts = [this.board?.element ?? [], run.recorded > 0 ? this.strip : [], this.status];
    this.element = panelElement(row, `${run.verdict} · ${run.time}`, parts.flat());
    if (this.board) this.listen(this.board);
  }

  /** @param {Board} board */
  listen(board) {
    const point = (/** @type {PointerEvent} */ event) => this.inspect(board.squareAt(event));
    board.element.addEventListener("pointermove", point);
    board.element.addEventListener("pointerdown", point);
    board.element.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.inspect(null));
    board.element.addEventListener("blur", () => this.inspect(null));
    board.element.addEventListener("keydown", (event) => {
      const from = this.cursor ?? this.playback.opening?.[0] ?? 0;
      const to = board.squareAfter(from, event);
      if (event.key === "Escape") this.inspect(null);
      if (to === null) return;
      event.preventDefault();
      this.inspect(this.cursor === null ? from : to);
    });
  }

  /** Fits the drawing to the panel's width. */
  layOut() {
    this.board?.fit(this.element.clientWidth, Math.max(280, innerHeight * 0.62));
  }

  /** @param {Moment} moment */
  show(moment) {
    const { run, board } = this;
    const done = Math.min(moment.expansions, run.recorded);
    const isOver = moment.expansions > run.recorded || moment.routeStep !== null;
    const [sample, first] = [run.samples, this.firsts].map((all) => all[lastIndexUpTo(all, ([order]) => order, done)]);
    const steps = run.route?.steps ?? [];
    const step = isOver ? steps[Math.min(moment.routeStep ?? 0, steps.length - 1)] : undefined;
    /** This very expansion, if it was kept. */
    const own = [sample, first].find((it) => it?.[0] === done);
    // A board of pieces would flicker without those of an earlier sample.
    const searching = this.hasPieces ? sample?.[3] : (own?.[3] ?? (done > 0 ? null : undefined));
    const frame = step?.[2] ?? (isOver || searching === undefined ? this.playback.opening : searching);
    if (board) {
      // Under pieces the shades would only distract.
      if (!this.hasPieces) this.shade(board, done);
      board.overlay.replaceChildren(...(isOver ? [this.line] : []));
      board.draw(isOver && !step && !this.hasPieces ? null : frame, isOver ? "here" : "cursor");
    }
    this.drawProfile(done);

    const pass = lastIndexUpTo(run.passes, (before) => before, done - 1) + 1;
    // An engine may expand many states at a stroke.
    const drawn = run.recorded > run.expanded ? `, ${counted(run.recorded, "state")} drawn` : "";
    let progress = isOver ? counted(run.expanded, "expansion") + drawn : `${grouped(done)} of ${counted(run.recorded, "expansion")}`;
    if (run.passes.length > 1 && pass > 0) progress += `, pass ${pass}${pass === 500 ? " or later" : ""}`;
    let detail = isOver ? "no route" : "";
    const prefix = run.routeName === "route" ? "" : `${run.routeName}, `;
    if (step) detail = `${prefix}move ${grouped(step[0])} of ${grouped(steps[steps.length - 1][0])}: ${step[1]}`;
    else if (!isOver && done > 0) detail = own ? `g ${costsOf(own).join(", h ")}` : "not in the sample";
    const isStale = !isOver && this.hasPieces && sample && sample[0] !== done;
    const caption = isStale ? `the board is that of expansion ${grouped(sample[0])}` : isOver && !step ? "" : frame?.[1];
    if (run.isPart) progress += `; a limit ended the drawing after ${grouped(run.recorded)}`;
    else if (run.recorded === 0 && run.expanded > 0) progress += ", which this engine does not report";
    this.status.textContent = `${progress}\n${[detail, caption].filter(Boolean).join(" · ")}`;
  }

  /**
   * Paints what has been reached and expanded after `done` expansions, and the jumps.
   * @param {Board} board
   * @param {number} done
   */
  shade(board, done) {
    const [{ run }, { columns, rows, extent, indented }] = [this, board.map];
    const image = new ImageData(columns, rows);
    const pixels = new Uint32Array(image.data.buffer);
    const [forward, backward, [frontier]] = [ramp("early", "late"), ramp("back-early", "back-late"), ramp("frontier", "frontier")];
    const now = (done >= run.recorded ? Math.ceil : Math.floor)(done / run.tick) + 1;
    this.reached.forEach((time, square) => (pixels[square] = time > 0 && time <= now ? frontier : 0));
    for (const [order, , h, [square]] of this.firsts) {
      if (order > done) break;
      pixels[square ?? 0] = (h === "back" ? backward : forward)[Math.floor((31 * order) / run.recorded)];
    }
    const pen = sizeCanvas(board.canvas, ...extent, board.side);
    if (indented === null) {
      const whole = html("canvas", { width: columns, height: rows });
      whole.getContext("2d")?.putImageData(image, 0, 0);
      pen.imageSmoothingEnabled = board.side < 1;
      pen.drawImage(whole, 0, 0);
    }
    for (let square = 0; indented !== null && square < pixels.length; square += 1) {
      pen.fillStyle = `rgb(${image.data.slice(4 * square, 4 * square + 3)})`;
      if (pixels[square] > 0) pen.fill(new Path2D(board.outline(square)));
    }
    for (const [time, from, to] of run.jumps) {
      if (time > done) break;
      pen.moveTo(...board.middle(from));
      pen.lineTo(...board.middle(to));
    }
    [pen.strokeStyle, pen.lineWidth, pen.globalAlpha] = [colour("late"), 1.2 / board.side, 0.7];
    pen.stroke();
  }

  /** @param {number} done */
  drawProfile(done) {
    const room = this.element.clientWidth;
    const [whole, height] = this.board ? [Math.max(Math.min(room, 336), this.board.element.offsetWidth), 64] : [room, 200];
    const width = whole - this.costs.offsetWidth - 6;
    this.strip.style.width = `${whole}px`;
    const pen = sizeCanvas(this.profile, width, height, 1);
    Object.assign(this.profile.style, { width: `${width}px`, height: `${height}px` });
    const { samples, recorded } = this.run;
    const size = samples.length < 40 ? 5 : samples.length < 200 ? 3 : 1.5;
    for (const isTotal of [false, true]) {
      pen.fillStyle = colour(isTotal ? "ink" : "late");
      for (const [order, g, h] of samples) {
        if (order > done || (isTotal && !Number(h))) continue;
        const cost = isTotal ? g + Number(h) : g;
        pen.fillRect(3 + ((width - 9) * (order - 0.5)) / recorded, height - 3 - size - ((height - 6 - size) * cost) / this.highest, size, size);
      }
    }
  }

  /** @param {number | null} square */
  inspect(square) {
    const { tip, board } = this;
    if (square === this.cursor || !board) return;
    this.cursor = square;
    board.mark(square);
    tip.replaceChildren(...(square === null ? [] : describeSquare(this, board, square)));
    if (square === null) return;
    const [[x, y], box] = [board.middle(square), board.element.getBoundingClientRect()];
    const [gap, middle] = [Math.max(12, board.side * 0.7), box.top + y * board.side];
    tip.style.left = "0";
    const top = middle + gap + tip.offsetHeight > innerHeight ? middle - gap - tip.offsetHeight : middle + gap;
    tip.style.top = `${Math.max(0, top)}px`;
    tip.style.left = `${Math.max(4, Math.min(box.left + x * board.side, document.documentElement.clientWidth - tip.offsetWidth - 4))}px`;
  }
}
