// The plots and the headline are of what the reader looks at.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { cleanUp, folder, make, marks, printed, sample, visit } from "./harness.mjs";

after(cleanUp);

const MAZES = printed("generate nightmare --count 40 --size 24 --seed 3 --set solvable=on");

// Saved results. The limit stops the last engine on some cases, and it is far the slowest.
const ENGINES = ["greedy", "astar", "bfs", "iddfs:table=off"];
const results = printed(`compare nightmare ${MAZES} --format json --max-expanded 3000 --engine ${ENGINES.join(" --engine ")}`);
const lines = readFileSync(results, "utf8").trim().split("\n").map((line) => JSON.parse(line));
for (const { engine, stats } of lines) stats.seconds = stats.cpu_seconds = [0.001, 0.002, 0.003, 100][ENGINES.indexOf(engine)];
writeFileSync(results, lines.map((line) => JSON.stringify(line)).join("\n"));
const report = make("report", results);

/** @param {string} engine */
const expansions = (engine) => lines.filter((it) => it.engine === engine).reduce((sum, { stats }) => sum + stats.expanded, 0);

test("the axes and the means are those of the ticked rows", () =>
  visit(report, async (page) => {
    const [time, cost] = ["Each case's time", "Cost against expansions"].map((hasText) => page.locator(".plot", { hasText }));
    const span = (/** @type {number[]} */ shares) => Math.max(...shares) - Math.min(...shares);
    assert(span((await marks(time)).slice(0, 120).map(([, y]) => y)) < 0.15);
    assert.doesNotMatch(await cost.innerText(), /On the 40 cases[^]*solved\.$/);
    await page.getByRole("checkbox", { name: "iddfs" }).uncheck();
    assert(span((await marks(time)).map(([, y]) => y)) > 0.5);
    assert.match(await cost.innerText(), /On the 40 cases that all these rows solved\.$/);
    const [greedy, astar, bfs] = (await marks(cost)).map(([x]) => x);
    const expected = Math.log(expansions("astar") / expansions("greedy")) / Math.log(expansions("bfs") / expansions("greedy"));
    assert(Math.abs((astar - greedy) / (bfs - greedy) - expected) < 0.03 && bfs - greedy > 0.3);
  }));

test("the axes of one row against another name the rows", () =>
  visit(report, async (page) => {
    await page.selectOption("#left", { label: "bfs" });
    await page.selectOption("#below", { label: "greedy" });
    const titles = await Promise.all([".x", ".y"].map((axis) => page.locator(`#versus ${axis} text`).last().textContent()));
    assert.deepEqual(titles, ["greedy: time", "bfs: time"]);
  }));

test("the headline names the fewest expansions, and its excess is that of the table", () =>
  visit(report, async (page) => {
    const answer = await page.innerText("#answer");
    const fewest = ENGINES.slice(0, 3).sort((one, other) => expansions(one) - expansions(other))[0];
    assert.match(answer.split(/(?<=\.) /).find((it) => it.includes("fewest expansions")) ?? "", new RegExp(`${fewest}|^It `));
    const table = page.getByRole("table", { name: "Engines" });
    const row = await table.locator("tbody tr", { hasText: "greedy" }).locator("td").allInnerTexts();
    const ratio = Number(row[(await table.locator("th").allInnerTexts()).indexOf("cost/best")]);
    assert(ratio > 1 && answer.includes(`${((ratio - 1) * 100).toFixed(1)}% more`), `${ratio}: ${answer}`);
  }));

test("the axis of cases spans the cases", () => {
  const query = `0\t${sample("gridmap", "harbour.map")}\t${readFileSync(sample("gridmap", "harbour.map.scen"), "utf8").split("\n")[1].split("\t").slice(2).join("\t")}\n`;
  writeFileSync(join(folder, "many.scen"), `version 1\n${query.repeat(450)}`);
  return visit(make("solve gridmap --case 400-420", "many.scen"), async (page) => {
    const ticks = await page.locator(".plot").last().locator(".x text").allTextContents();
    assert.deepEqual(ticks, ["400", "405", "410", "415", "420", "case"]);
  });
});
