// What can be asked of the chosen level: its solution, its figures, a race, and variations.

import { Task } from "./task.js";

const FIRST_RACERS = ["bfs", "astar"];
/** The pixels along a suggestion's picture. */
const THUMBNAIL = 96;

export class Tools {
  #task = new Task();
  #beside = byId("beside", HTMLElement);
  #below = byId("below", HTMLElement);
  /** @type {Player | null} */
  #player = null;

  /**
   * @param {() => {source: Source, level: number}} chosen
   * @param {(text: string) => void} take
   */
  constructor(chosen, take) {
    const ticked = () => [...byId("engines", HTMLElement).querySelectorAll("input:checked")].map((box) => box.getAttribute("value") ?? "");
    const actions = {
      watch: () => this.#race({ ...chosen(), engines: [] }),
      race: () => this.#race({ ...chosen(), engines: ticked() }),
      assess: () => this.#assess(chosen()),
      suggest: () => this.#suggest({ ...chosen(), seed: Math.floor(Math.random() * 2 ** 32) }, take),
    };
    for (const [id, action] of Object.entries(actions)) byId(id, HTMLElement).addEventListener("click", action);
    addEventListener("resize", () => this.#player?.layOut());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#player?.layOut());
  }

  /** @param {string[]} engines */
  offer(engines) {
    const box = (/** @type {string} */ value) => html("input", { type: "checkbox", value, ...(FIRST_RACERS.includes(value) && { checked: "" }) });
    byId("engines", HTMLElement).replaceChildren(...engines.map((name) => html("label", {}, [box(name), name])));
  }

  /** Takes away what was found of another level or an older text. */
  clear() {
    this.#task.cancel();
    this.#player?.pause();
    this.#player = null;
    for (const host of [this.#beside, this.#below]) host.replaceChildren();
  }

  /**
   * Runs `job`, and says `doing` until it is done.
   * @param {Job} job
   * @param {string} doing
   * @param {(reply: Reply) => void} hear
   */
  #run(job, doing, hear) {
    this.clear();
    const note = html("p", { class: "faint" }, [doing]);
    this.#beside.append(note);
    this.#task.run(job, (reply) => {
      const terms = reply.figures?.flatMap(([name, value]) => [html("dt", {}, [name]), html("dd", {}, [value])]);
      if (terms) this.#beside.append(html("dl", {}, terms));
      if (reply.failure !== undefined) this.#beside.append(html("p", {}, [reply.failure]));
      if (reply.isDone) note.remove();
      hear(reply);
    });
  }

  /** @param {{source: Source, level: number}} assess */
  #assess(assess) {
    this.#run({ assess }, "Visiting every state…", () => {});
  }

  /** @param {{source: Source, level: number, engines: string[]}} race With no engines, the default one's solution. */
  #race(race) {
    this.#run({ race }, "Searching…", ({ playback }) => {
      if (!playback) return;
      const player = (this.#player = new Player([playback], {}));
      this.#below.append(player.element);
      player.picker.hidden = true;
      player.load();
      player.button.focus();
      this.#below.scrollIntoView({ block: "nearest" });
      player.play(race.engines.length > 0 ? 0 : player.stops.length);
    });
  }

  /**
   * @param {{source: Source, level: number, seed: number}} suggest
   * @param {(text: string) => void} take
   */
  #suggest(suggest, take) {
    const row = html("div", { class: "row" });
    this.#run({ suggest }, "Trying variations…", ({ suggestion }) => {
      if (!suggestion) return;
      const { label, text, picture } = suggestion;
      const board = picture.map && new Board(picture.map, label);
      board?.fit(THUMBNAIL, THUMBNAIL);
      board?.draw(picture.frame);
      board?.element.setAttribute("inert", "");
      const button = html("button", { type: "button", class: "suggestion" }, [board?.element ?? "", label]);
      button.addEventListener("click", () => take(text));
      row.append(button);
    });
    this.#beside.append(row);
  }
}
