// What is known of one square of a panel.
/* exported costsOf, describeSquare */

const MOST_TIP_ROWS = 10;

/**
 * g and h, in words.
 * @param {Sample} sample
 */
function costsOf([, g, h]) {
  return [`${grouped(g)}${h === "back" ? " from the goal" : ""}`, typeof h === "number" ? grouped(h) : "–"];
}

/**
 * Why a square has no expansions to list.
 * @param {Panel} panel
 * @param {number} square
 */
function absence({ run, reached, crossed, firsts, hasPieces }, square) {
  if (reached[square] > 0) return "reached, but never expanded";
  const route = crossed[square] > 0 ? `the ${run.routeName} passes here, but ` : "";
  if (hasPieces && firsts.length === 0) return `${route}no ${run.stride > 1 ? "sampled" : "expanded"} state has a piece here`;
  if (run.isPart || run.recorded === 0) return `${route}nothing was recorded here`;
  return route || run.jumps.length > 0 ? `${route}no state of the search stands here: its moves pass over cells` : "never reached";
}

/**
 * The states that were expanded on `square`, in the whole search.
 * @param {Panel} panel
 * @param {Board} board
 * @param {number} square
 */
function describeSquare(panel, board, square) {
  const [{ run }, { scale, plan, kinds }, cell] = [panel, board.map, board.cell(square)];
  if (!cell) return [];
  const [kind, more] = [kinds[board.squares[square]], scale > 1 ? "+" : ""];
  const row = plan.floors > 1 ? `floor ${cell.floor + 1}, row ${cell.row % plan.floor[0]}` : `row ${cell.row}`;
  const heading = html("strong", {}, [`${row}${more}, column ${cell.column}${more}: ${kind.name}`]);
  // A state whose own cell is empty, as that of sliding tiles is, has a piece on every other.
  const byPieces = (/** @type {Frame} */ frame) => frame[0] === null || board.piecesOn(frame, frame[0]).length > 0;
  const describe = (/** @type {Frame} */ frame) => [...(byPieces(frame) ? new Set(board.piecesOn(frame, square)) : []), frame[1]].filter(Boolean).join(", ");
  const holds = (/** @type {Frame} */ frame) => frame[0] === square || (byPieces(frame) && board.piecesOn(frame, square).length > 0);
  const states = run.samples.filter((sample) => holds(sample[3]));
  const first = panel.firsts.find((it) => it[3][0] === square);
  if (first && !(states[0]?.[0] <= first[0])) states.unshift(first);
  const note = (/** @type {string} */ text) => html("p", { class: "faint" }, [text]);
  if (states.length === 0) return kind.isWall && scale === 1 ? [heading] : [heading, note(absence(panel, square))];

  const line = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ texts) => html("tr", {}, texts.map((text) => html(tag, {}, [text])));
  const rows = states.slice(0, MOST_TIP_ROWS).map((sample) => [grouped(sample[0]), ...costsOf(sample), describe(sample[3])]);
  const headings = line("th", ["order", "g", "h", rows.some((it) => it[3] !== "") ? "state" : ""]);
  const notes = [
    states.length > rows.length ? `and ${grouped(states.length - rows.length)} more` : "",
    run.stride > 1 ? `${first ? "the first, and then " : ""}1 expansion in ${grouped(run.stride)}` : "",
  ];
  return [heading, html("table", {}, [headings, ...rows.map((it) => line("td", it))]), ...notes.filter(Boolean).map(note)];
}
