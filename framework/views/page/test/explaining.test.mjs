// The page explains itself.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { cleanUp, data, folder, make, marks, printed, sample, visit } from "./harness.mjs";

after(cleanUp);

const JUDGE = sample("nightmare", "judge.txt");

// Saved results, in which each engine takes half as long as the one before.
const ENGINES = ["bfs", "dijkstra", "iddfs", "fringe", "idastar", "anytime-astar", "astar"];
const results = printed(`compare nightmare ${JUDGE} --format json --engine ${ENGINES.join(" --engine ")}`);
const lines = readFileSync(results, "utf8").trim().split("\n").map((line) => JSON.parse(line));
for (const { engine, stats } of lines) stats.seconds = stats.cpu_seconds = 2 ** -ENGINES.indexOf(engine);
writeFileSync(results, lines.map((line) => JSON.stringify(line)).join("\n"));
const report = make("report", results);

test("the page opens on the winner, the totals and the best engines", () =>
  visit(
    report,
    async (page) => {
      assert.equal(await page.innerText("#answer strong"), "astar won: it decided 3 cases in 46.9 ms, 2.00× as fast as anytime-astar.");
      const bars = await page.locator("#totals .bar").evaluateAll((all) => all.map((bar) => bar.getBoundingClientRect()));
      assert(bars.length === 7 && bars[6].bottom < 700 && Math.abs(bars[6].width / bars[5].width - 2) < 0.01);
      assert.deepEqual(await page.locator("#engines label:has(:checked)").allInnerTexts(), ENGINES.slice(3));
      assert(await page.isHidden("#player"));
    },
    { viewport: { width: 390, height: 700 } },
  ));

test("it has the field's plots, and puts any row against any other", () =>
  visit(report, async (page) => {
    const titles = ["Cases solved against time", "One row against another", "Cost against expansions", "Anytime profiles"];
    assert.deepEqual((await page.locator(".plot figcaption").allInnerTexts()).slice(0, 4), titles);
    const heights = () =>
      marks(page.locator("#versus")).then((all) => all.map(([x, y]) => Math.sign(y - x)));
    assert.deepEqual(await heights(), [-1, -1, -1]);
    await page.selectOption("#left", { label: "bfs" });
    assert.deepEqual(await heights(), [1, 1, 1]);
  }));

test("a report against a baseline shows what changed", () =>
  visit(make(`report --baseline ${results}`, results), async (page) => {
    assert.equal(await page.locator("#changes td", { hasText: "same" }).count(), ENGINES.length);
  }));

test("an unsolvable case says why, and its attempt is no route", async () => {
  await visit(make("solve nightmare --case 2", JUDGE), async (page) => {
    assert.match(await page.innerText("#cause"), /walls leave a way to a goal, but the rules .* after 8 moves, with timer 1/);
    assert.match(await page.innerText("#clock"), /^best attempt, step 8/);
    assert.doesNotMatch(await page.innerText("#player"), /route/);
  });
  writeFileSync(join(folder, "walled.txt"), "1 4\n2 1 0 3\n");
  await visit(make("solve nightmare", "walled.txt"), async (page) => {
    assert.match(await page.innerText("#cause"), /walls separate every goal from the 2 cells/);
  });
  writeFileSync(join(folder, "odd.txt"), "2 1 3 4 5 6 7 8 0\n");
  await visit(make("solve tiles", "odd.txt"), async (page) => {
    assert.match(await page.innerText("#cause"), /rules out the start/);
  });
});

test("the columns, the puzzle's cost and letters, and the strips' axes are defined", () =>
  visit(make("compare sokoban --engine astar --engine bfs", sample("sokoban", "small.xsb")), async (page) => {
    const terms = await page.locator(".terms dt").allInnerTexts();
    assert(["spread", "speed", "cost/best"].every((term) => terms.includes(term)));
    assert.match(await page.innerText("#notation"), /cost counts pushes.*capitals push/);
    const { recorded } = (await data(page)).playbacks[0].runs[0];
    assert.deepEqual(await page.locator(".strip").first().locator("span").allInnerTexts(), ["5", "cost", "0", "1", "expansion", String(recorded)]);
  }));

test("jumps are drawn", () =>
  visit(make("solve gridmap --engine jps --case 3", sample("gridmap", "harbour.map.scen")), async (page) => {
    const { map, runs } = (await data(page)).playbacks[0];
    const [time, ...ends] = runs[0].jumps[0];
    const middle = [(/** @type {number} */ it) => it % map.columns, (/** @type {number} */ it) => Math.floor(it / map.columns)].map((at) => (at(ends[0]) + at(ends[1]) + 1) / 2);
    const pixel = () =>
      page.locator(".board canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas, [x, y]) => String(canvas.getContext("2d")?.getImageData(x * canvas.width - 1, y * canvas.height - 1, 3, 3).data), [middle[0] / map.columns, middle[1] / map.rows]);
    await page.fill("#time", String(time - 1));
    const before = await pixel();
    await page.click("#forward");
    assert.notEqual(await pixel(), before);
    assert.match(await page.innerText("#key"), /jump/);
  }));
