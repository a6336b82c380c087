// Puts the page together from its data.

const CHOSEN_AT_FIRST = 4;
const MOST_ALL_CHOSEN = 6;

/**
 * The rows that the reader chose last time, or else the best.
 * @param {SearchReport} report
 * @returns {Choice}
 */
function firstChoice({ rows }) {
  const chosen = recall("rows")?.split("-");
  const isChosen = (/** @type {number} */ place) =>
    chosen?.includes(String(place)) ?? (rows.length <= MOST_ALL_CHOSEN || rows[place].rank < CHOSEN_AT_FIRST);
  return new Set([...rows.keys()].filter(isChosen));
}

/**
 * A checkbox for each row.
 * @param {Row[]} rows
 * @param {Choice} choice
 * @param {() => void} onChange
 */
function offerEngines(rows, choice, onChange) {
  const labels = rows.flatMap((row, place) => {
    const box = html("input", { type: "checkbox" });
    box.checked = choice.has(place);
    box.addEventListener("change", () => {
      if (box.checked) choice.add(place);
      else choice.delete(place);
      remember("rows", [...choice].join("-"));
      onChange();
    });
    return row.tried > 0 || box.checked ? [html("label", {}, [box, seriesSign(row), row.name])] : [];
  });
  const group = byId("engines", HTMLElement);
  group.append(...labels);
  group.hidden = rows.length < 2;
}

/**
 * A player that is where the address says.
 * @param {Playback[]} playbacks
 * @param {SearchReport} report
 * @param {Choice} choice
 */
function startPlayer(playbacks, { rows, cases, findings }, choice) {
  const onPause = (/** @type {Moment} */ { expansions, routeStep }) => remember("at", routeStep === null ? String(expansions) : `${expansions}-${routeStep}`);
  const player = new Player(playbacks, { rows, cases, choice, isComparison: findings !== null, onPause });
  byId("player", HTMLElement).append(player.element);
  for (const select of [player.picker, player.speed]) rememberedSelect(select, () => {});
  const at = recall("at")?.match(/^(\d+)(?:-(\d+))?$/);
  player.load(at ? { expansions: Number(at[1]), routeStep: at[2] ? Number(at[2]) : null } : null);
  byId("skip", HTMLAnchorElement).addEventListener("click", (event) => {
    // The address holds the reader's choices.
    event.preventDefault();
    player.button.focus();
    byId("player", HTMLElement).scrollIntoView();
  });
  return player;
}

function main() {
  /** @type {PageData} */
  const { report, playbacks } = JSON.parse(byId("data", HTMLScriptElement).text);
  const files = report.files.length > 4 ? [...report.files.slice(0, 3), `${report.files.length - 3} more files`] : report.files;
  const engines = report.rows.filter(({ tried }) => tried > 0).length;
  document.title = `${report.puzzle} · statewalk`;
  byId("heading", HTMLElement).textContent = report.puzzle;
  byId("inputs", HTMLElement).textContent = `${counted(report.cases, "case")} from ${files.join(", ")} · ${counted(engines, "engine")}`;
  byId("notation", HTMLElement).textContent = [...new Set(playbacks.flatMap(({ runs }) => runs.map(({ notation }) => notation)))].join(" ");

  // Watched, such an engine shows more states than it counts.
  const inStrokes = playbacks.flatMap(({ runs }) => runs.filter(({ recorded, expanded }) => recorded > 1.5 * expanded));
  const unlike = [...new Set(inStrokes.map(({ row }) => report.rows[row].name))];
  showFindings(report, unlike);
  const results = byId("results", HTMLElement);
  results.append(sortableTable(report.results, "Every search", report.findings ? unlike : []));
  if (report.tabledCases < report.cases) {
    const note = `To keep this file small, this table ${report.findings ? "holds" : "and the charts hold"} the first ${grouped(report.tabledCases)} cases.`;
    results.append(html("p", { class: "faint" }, [note]));
  }

  const [choice, charts] = [firstChoice(report), new Charts(report)];
  for (const id of ["player", "skip"]) byId(id, HTMLElement).hidden = playbacks.length === 0;
  const player = playbacks.length > 0 ? startPlayer(playbacks, report, choice) : null;
  charts.show(choice);
  offerEngines(report.rows, choice, () => {
    player?.load(player.moment());
    charts.show(choice);
  });
  addEventListener("resize", () => player?.layOut());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player?.layOut());
}

main();
