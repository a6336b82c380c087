// A table that sorts by any column.
/* exported sortableTable */

const ROWS_AT_ONCE = 300;
const COUNTS = ["expanded", "generated"];

/**
 * @param {Table} table
 * @param {string} name
 * @param {string[]} unlike The engines whose counts cannot be ranked with the others.
 */
function sortableTable({ columns, rows: given }, name, unlike) {
  const engine = columns.findIndex(({ key }) => key === "engine");
  const isUnlike = (/** @type {string} */ text) => unlike.some((it) => `${text} `.startsWith(`${it} `));
  /** @type {Table["rows"]} */
  const rows = given.map((row) =>
    row.map((cell, place) => (isUnlike(row[engine][0]) && COUNTS.includes(columns[place].key) ? [`${cell[0]} †`, ""] : cell)),
  );
  const places = [...columns.keys()].filter((place) => rows.some((row) => row[place][0] !== ""));
  const align = (/** @type {number} */ place) => (columns[place].isNumeric ? "number" : place === engine ? "name" : "");
  const body = html("tbody");
  const more = html("button", { type: "button" });
  let [sorted, shown] = [rows, ROWS_AT_ONCE];

  const draw = () => {
    const cells = (/** @type {Table["rows"][0]} */ row) =>
      places.map((place) => html("td", { class: align(place) }, [row[place][0]]));
    body.replaceChildren(...sorted.slice(0, shown).map((row) => html("tr", {}, cells(row))));
    more.hidden = shown >= rows.length;
    more.textContent = `Show all ${counted(rows.length, "row")}`;
  };
  more.addEventListener("click", () => {
    shown = rows.length;
    // The button is about to go.
    scroller.focus({ preventScroll: true });
    draw();
  });

  /** Scrolls a column out from under the names, which stay in place, or in from the right. */
  const reveal = (/** @type {HTMLTableCellElement} */ heading) => {
    const [own, room] = [heading, scroller].map((element) => element.getBoundingClientRect());
    const isCovered = headings.indexOf(heading) > places.indexOf(engine) && engine >= 0;
    const left = () => (isCovered ? headings[places.indexOf(engine)].getBoundingClientRect().right : room.left);
    scroller.scrollLeft += Math.max(0, Math.ceil(own.right - room.right) + 1);
    scroller.scrollLeft -= Math.max(0, Math.floor(left() - heading.getBoundingClientRect().left));
  };

  const headings = places.map((place) => {
    const button = html("button", { type: "button" }, [columns[place].heading]);
    const heading = html("th", { scope: "col", class: align(place) }, [button]);
    button.addEventListener("click", () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      sorted = [...rows].sort((first, second) => {
        const [one, other] = [first, second].map((row) => row[place][columns[place].isNumeric ? 1 : 0]);
        // A missing value goes last either way.
        if (one === "" || other === "") return Number(one === "") - Number(other === "");
        return sign * (columns[place].isNumeric ? Number(one) - Number(other) : one.localeCompare(other));
      });
      draw();
      reveal(heading);
    });
    button.addEventListener("focus", () => reveal(heading));
    return heading;
  });

  draw();
  const table = html("table", { "aria-label": name }, [html("thead", {}, [html("tr", {}, headings)]), body]);
  const scroller = html("div", { class: "scroller", tabindex: 0 }, [table]);
  return html("div", {}, [scroller, more]);
}
