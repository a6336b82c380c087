// The page says only what is so.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { cleanUp, data, folder, make, mazes, point, printed, sample, visit } from "./harness.mjs";

after(cleanUp);

const MAZES = mazes();
const LARGE = printed("generate nightmare --count 3 --size 60 --set ends=corners --set solvable=on");
const JUDGE = sample("nightmare", "judge.txt");

// The trace has every expansion, and is written apart from the page.
const DEEPENING = "solve nightmare --case 3 --engine iddfs:table=off --without dominance";
printed(`${DEEPENING} ${MAZES} --trace all.trace.json`);
/** @type {{type: string, x: number, y: number, g: number, h: number}[]} */
const events = JSON.parse(readFileSync(join(folder, "all.trace.json"), "utf8")).events;
const expansions = events.filter(({ type }) => type === "expanding");
const deepening = make(DEEPENING, MAZES);

test("every shaded cell has the order, g and h of its first expansion", () =>
  visit(deepening, async (page) => {
    assert((await data(page)).playbacks[0].runs[0].stride > 1);
    const squares = expansions.map(({ x, y }) => 24 * y + x);
    for (const square of [...new Set(squares)].filter((_, place) => place % 9 === 0)) {
      const order = squares.indexOf(square);
      const { g, h } = expansions[order];
      const [, first] = (await point(page, square)).rows;
      assert.deepEqual(first.slice(0, 3), [(order + 1).toLocaleString("en-US"), String(g), String(h)]);
    }
  }));

test("a step has its own g and h, or none", () =>
  visit(deepening, async (page) => {
    const seen = new Set();
    await page.fill("#time", "100");
    for (let step = 0; step < 12; step += 1) {
      await page.click("#forward");
      const [progress, detail] = (await page.innerText(".status")).split("\n");
      const { g, h } = expansions[parseInt(progress.replaceAll(",", "")) - 1];
      assert(detail === "not in the sample" || `${detail} `.startsWith(`g ${g}, h ${h} `), `${progress}: ${detail}`);
      seen.add(detail === "not in the sample");
    }
    assert.equal(seen.size, 2);
  }));

test("on a small map a reset keeps its letter, and hides neither the shading nor the route", () =>
  visit(
    make("compare nightmare --case 1 --engine bfs --engine astar --engine dfs --engine greedy", MAZES),
    async (page) => {
      const resets = readFileSync(MAZES, "utf8").trim().split(/\s+/).slice(3, 3 + 24 * 24).filter((cell) => cell === "4");
      const board = page.locator(".board").first();
      assert(((await board.boundingBox())?.width ?? 0) < 24 * 13);
      const looks = await board.locator(".mark", { hasText: "R" }).evaluateAll((all) =>
        all.map((mark) => {
          const [shape, letter] = mark.children;
          const line = mark.closest(".board")?.querySelector(".route");
          const isBelowRoute = line && Boolean(mark.compareDocumentPosition(line) & Node.DOCUMENT_POSITION_FOLLOWING);
          return [getComputedStyle(shape).fill, letter.getBoundingClientRect().height > 7, isBelowRoute];
        }),
      );
      assert(resets.length > 0);
      assert.deepEqual(looks, resets.map(() => ["none", true, true]));
    },
    { viewport: { width: 1280, height: 800 } },
  ));

test("a state of a search from the goal says that its g is counted from there", () =>
  visit(make("solve nightmare --case 1 --engine bidirectional-bfs", MAZES), async (page) => {
    const exit = readFileSync(MAZES, "utf8").trim().split(/\s+/).slice(3).indexOf("3");
    const [, [order, g, h]] = (await point(page, exit)).rows;
    assert.deepEqual([g, h], ["0 from the goal", "–"]);
    await page.fill("#time", String(order));
    assert.match(await page.innerText(".status"), /g 0 from the goal/);
  }));

test("a case that an engine had no time for is not tried", () =>
  visit(make("compare nightmare --engine iddfs:table=off --engine bfs --without dominance --time-limit 1s --total-time 1ns", MAZES), async (page) => {
    const table = page.getByRole("table", { name: "Engines" });
    const headings = await table.locator("th").allInnerTexts();
    const row = await table.locator("tbody tr", { hasText: "bfs" }).locator("td").allInnerTexts();
    assert.deepEqual(["stopped", "not tried"].map((name) => row[headings.indexOf(name)]), ["0", "2"]);
    assert.equal(await page.locator("#results td", { hasText: "not tried" }).count(), 4);
  }));

test("an engine that did not try a case says so, and no other takes its place", () =>
  visit(make("compare nightmare --engine iddfs:table=off --engine bfs --without dominance --time-limit 300ms --total-time 250ms", LARGE), async (page) => {
    await page.getByRole("checkbox", { name: "bfs" }).uncheck();
    await page.selectOption("#case", { index: 2 });
    assert.deepEqual(await page.locator(".panel h3, .panel p").allInnerTexts(), ["iddfs:table=off", "not tried on this case"]);
  }));

for (const [words, puzzle, name] of [
  ["solve sokoban", "sokoban", "small.xsb"],
  ["solve keys --set stride=walk", "keys", "vaults.txt"],
  ["solve gridmap --engine jps --case 3", "gridmap", "harbour.map.scen"],
]) {
  test(`no cell on a route of ${puzzle} is called never reached`, () =>
    visit(make(words, sample(puzzle, name)), async (page) => {
      /** @type {[number, string, [number]][]} */
      const steps = (await data(page)).playbacks[0].runs[0].route.steps;
      const texts = [];
      for (const [, , [square]] of steps.slice(0, 12)) texts.push((await point(page, square)).text);
      assert.doesNotMatch(texts.join(), /never reached/);
      assert.match(texts.join(), /the route passes here/);
    }));
}

test("counts of strokes are not ranked with counts of states", () =>
  visit(make("compare nightmare --engine bit-parallel --engine bfs --engine astar", JUDGE), async (page) => {
    const table = page.getByRole("table", { name: "Engines" });
    await table.getByRole("button", { name: "expanded" }).click();
    assert.deepEqual(await table.locator("td.name").allInnerTexts(), ["astar", "bfs", "bit-parallel"]);
    assert.match(await page.innerText("#summary .notes"), /† bit-parallel counts strokes/);
  }));
