import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { cleanUp, folder, make, sample, visit } from "./harness.mjs";

/** @typedef {import("playwright-core").Page} Page */

after(cleanUp);

const JUDGE = sample("nightmare", "judge.txt");
const comparison = make("compare nightmare --engine bfs --engine astar --engine dfs", JUDGE);

/** @param {Page} page */
const clock = (page) => page.locator("#clock").innerText();

/** @param {Page} page */
const drawing = (page) =>
  page.locator(".board").first().evaluate((board) => board.querySelector("canvas")?.toDataURL() + new XMLSerializer().serializeToString(board));

/** @param {Page} page */
const tipRows = (page) =>
  page.locator("#tip tr").evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));

for (const [puzzle, name] of [
  ["nightmare", "judge.txt"],
  ["keys", "vaults.txt"],
  ["gridmap", "harbour.map.scen"],
  ["tiles", "eight.txt"],
  ["sokoban", "small.xsb"],
]) {
  test(`every case of ${puzzle} can be watched, in a wide window and a narrow one`, async () => {
    for (const [command, engines, width] of /** @type {const} */ ([["solve", 1, 1280], ["compare --engine astar --engine greedy", 2, 340]])) {
      const watch = async (/** @type {Page} */ page) => {
        assert.equal(await page.locator("h1").innerText(), puzzle);
        const cases = await page.locator("#case option").count();
        assert(cases >= 3);
        for (let index = 0; index < cases; index += 1) {
          await page.selectOption("#case", { index });
          assert.equal(await page.locator(".board:visible").count(), engines);
          const last = Number(await page.getAttribute("#time", "max"));
          for (const stop of [0, last >> 1, last]) await page.fill("#time", String(stop));
          assert.doesNotMatch(await page.innerText("#player"), /undefined|NaN|null/);
        }
        assert.equal(await page.locator(".plot").last().locator(".trace path").count(), cases * engines);
        assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      };
      await visit(make(`${command} ${puzzle}`, sample(puzzle, name)), watch, { viewport: { width, height: 800 } });
    }
  });
}

test("a table sorts by number both ways, with missing values last", () =>
  visit(comparison, async (page) => {
    const table = page.getByRole("table", { name: "Every search" });
    const heading = table.getByRole("columnheader", { name: /^cost(?!\/)/ });
    const costs = () => table.locator("td:nth-child(4)").allInnerTexts();
    const rising = (await costs()).filter(Boolean).sort((first, second) => Number(first) - Number(second));
    assert(rising.includes("4") && rising.includes("13"));
    await heading.getByRole("button").click();
    assert.deepEqual(await costs(), [...rising, "", "", ""]);
    await page.keyboard.press("Enter");
    assert.deepEqual(await costs(), [...rising.reverse(), "", "", ""]);
    assert.equal(await heading.getAttribute("aria-sort"), "descending");
  }));

test("the slider and the steps move through the search, and then the route", () =>
  visit(comparison, async (page) => {
    await page.fill("#time", "0");
    const before = await drawing(page);
    await page.click("#forward");
    assert.match(await clock(page), /^expansion 1 of/);
    assert.match(await page.locator(".status").first().innerText(), /g 0, h 4 · timer 6/);
    assert.notEqual(await drawing(page), before);
    await page.click("#back");
    assert.equal(await drawing(page), before);
    await page.press("#time", "End");
    assert.match(await page.locator(".status").first().innerText(), /move 4 of 4: right · timer 2/);
  }));

test("play runs to the end, and pause holds it", () =>
  visit(comparison, async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    const press = () => page.press("#play", "Space");
    const end = await clock(page);
    await press();
    await page.clock.runFor(500);
    assert.equal(await page.innerText("#play"), "Pause");
    await press();
    const paused = await clock(page);
    assert.match(paused, /^expansion [1-9]/);
    await page.clock.runFor(1000);
    assert.equal(await clock(page), paused);
    await press();
    await page.clock.runFor(10_000);
    assert.deepEqual([await clock(page), await page.innerText("#play")], [end, "Play"]);
  }));

test("pointing at a cell gives its states", () =>
  visit(comparison, async (page) => {
    await page.locator(".board").first().hover({ position: { x: 5, y: 5 } });
    assert.equal(await page.innerText("#tip strong"), "row 0, column 0: start");
    assert.deepEqual(await tipRows(page), [["order", "g", "h", "state"], ["1", "0", "4", "timer 6"]]);
    await page.hover("h1");
    assert.equal(await page.textContent("#tip"), "");
  }));

test("the keyboard reaches the controls and the cells", () =>
  visit(comparison, async (page) => {
    await page.focus("#case");
    for (const id of ["back", "play", "forward", "solution", "time"]) {
      await page.keyboard.press("Tab");
      assert.equal(await page.evaluate(() => document.activeElement?.id), id);
    }
    for (const key of ["Home", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
    assert.match(await clock(page), /^expansion 2 of/);
    for (const key of ["Tab", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
    assert.equal(await page.innerText("#tip strong"), "row 1, column 0: floor");
    assert.deepEqual((await tipRows(page))[1].slice(1), ["1", "3", "timer 5"]);
    await page.keyboard.press("Escape");
    assert.equal(await page.textContent("#tip"), "");
  }));

test("the chosen engines are watched and charted, each with a shape of its own", () =>
  visit(comparison, async (page) => {
    await page.getByRole("checkbox", { name: "astar" }).uncheck();
    assert.deepEqual(await page.locator(".panel h3").allInnerTexts(), ["bfs", "dfs"]);
    const shapes = await page.locator(".plot").last().locator(".trace path").evaluateAll((marks) => marks.map((mark) => mark.getAttribute("d")));
    assert.deepEqual([shapes.length, new Set(shapes).size], [6, 2]);
    for (const name of ["bfs", "dfs"]) await page.getByRole("checkbox", { name }).uncheck();
    assert.equal(await page.locator(".panel").count(), 0);
  }));

test("the maps follow a change to the dark scheme", () =>
  visit(comparison, async (page) => {
    const light = await page.evaluate(() => document.querySelector("canvas")?.toDataURL());
    await page.emulateMedia({ colorScheme: "dark" });
    await page.waitForFunction((old) => document.querySelector("canvas")?.toDataURL() !== old, light);
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(18, 22, 29)");
  }));

test("the page says what it has sampled and left out", async () => {
  await visit(make("solve tiles --case 3 --engine bfs", sample("tiles", "eight.txt")), async (page) => {
    assert.match(await page.innerText("#player-notes"), /expansions are sampled evenly: 1 in \d+ for bfs/);
  });
  const many = join(folder, "many.txt");
  writeFileSync(many, "1 2\n2 3\n".repeat(20_000));
  await visit(make("solve nightmare", many), async (page) => {
    assert.match(await page.innerText("#player-notes"), /holds the first 20 of 20,000 cases/);
    assert.match(await page.innerText("#results > p"), /hold the first [\d,]+ cases/);
  });
});

test("file names and titles stay text", async () => {
  const [name, title] = ['<img src=x onerror="alert(1)">&amp;.xsb', "x</script><!--<script>alert(2)</script><b>&lt;x"];
  writeFileSync(join(folder, name), `; ${title}\n\n#####\n#@$.#\n#####\n`);
  for (const format of /** @type {const} */ (["html", "svg"])) {
    await visit(make("solve sokoban", name, format), async (page) => {
      const text = await page.evaluate(() => [...document.querySelectorAll("p, td, text")].map((it) => it.textContent).join());
      assert(text.includes(name) && text.includes(title), text);
      assert.equal(await page.locator("img, b, parsererror").count(), 0);
    });
  }
});
