// The page keeps its place, and works in a narrow window and by keyboard.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { cleanUp, make, mazes, point, printed, sample, visit } from "./harness.mjs";

after(cleanUp);

const comparison = make("compare nightmare --engine bfs --engine astar --engine dfs", mazes());

test("ticking an engine keeps the position, and reloading keeps every choice", () =>
  visit(comparison, async (page) => {
    const state = async () => [
      (await page.innerText("#clock")).split(" of ")[0],
      ...(await Promise.all(["#case", "#speed", "#left"].map((id) => page.inputValue(id)))),
    ];
    await page.selectOption("#case", { index: 1 });
    await page.selectOption("#speed", "4");
    await page.selectOption("#left", { label: "dfs" });
    await page.fill("#time", "17");
    await page.getByRole("checkbox", { name: "bfs" }).uncheck();
    assert.deepEqual(await state(), ["expansion 17", "1", "4", "2"]);
    await page.reload();
    assert.deepEqual(await state(), ["expansion 17", "1", "4", "2"]);
    assert.deepEqual(await page.locator(".panel h3").allInnerTexts(), ["astar", "dfs"]);
  }));

test("the speed control sets how fast it plays", () =>
  visit(comparison, async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    const distances = [];
    for (const speed of ["1", "4"]) {
      await page.selectOption("#speed", speed);
      await page.fill("#time", "0");
      await page.press("#play", "Space");
      await page.clock.runFor(1000);
      await page.press("#play", "Space");
      distances.push(Number(await page.inputValue("#time")));
    }
    assert(Math.abs(distances[1] / distances[0] - 4) < 0.5, String(distances));
  }));

test("at 390 px the engines' names stay in view, and two panels fit together", () =>
  visit(
    comparison,
    async (page) => {
      for (const id of ["#summary", "#results"]) {
        await page.locator(`${id} .scroller`).evaluate((scroller) => scroller.scrollTo(9999, 0));
        const name = await page.locator(`${id} td.name`).first().boundingBox();
        assert(name && name.x >= 0 && name.x + name.width < 250);
      }
      const [one, other] = await page.locator(".panel").evaluateAll((all) => all.map((panel) => panel.getBoundingClientRect()));
      assert(one.top === other.top && other.right <= 390 && one.height < 500);
      assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    },
    { viewport: { width: 390, height: 700 } },
  ));

test("showing all rows leaves the focus on the table", () =>
  visit(make("solve nightmare", printed("generate nightmare --count 310 --size 3")), async (page) => {
    await page.getByRole("button", { name: "Show all 310 rows" }).press("Enter");
    assert.equal(await page.locator("#results .scroller:focus tbody tr").count(), 310);
  }));

test("any number of engines can be chosen", () =>
  visit(make("compare nightmare --case 1", sample("nightmare", "judge.txt")), async (page) => {
    const boxes = (await page.getByRole("checkbox").all()).slice(0, 9);
    for (const box of boxes) await box.check();
    const signs = await page.locator(".panel .sign").evaluateAll((all) => all.map((sign) => ["d", "fill"].map((key) => sign.firstElementChild?.getAttribute(key)).join()));
    assert(signs.length >= 9 && new Set(signs).size === signs.length);
  }));

test("a changed address is followed", () =>
  visit(comparison, async (page) => {
    await page.evaluate(() => (location.hash = "case=2&rows=1&at=5"));
    await page.locator("#clock", { hasText: /^expansion 5 of/ }).waitFor();
    assert.equal(await page.inputValue("#case"), "2");
    assert.deepEqual(await page.locator(".panel h3").allInnerTexts(), ["astar"]);
  }));

test("the list of a cell's states does not outlast its case", () =>
  visit(comparison, async (page) => {
    await page.focus("#case");
    assert.match((await point(page, 24 * 12 + 12)).text, /row 12, column 12/);
    const before = await page.innerText("#tip");
    await page.keyboard.press("ArrowDown");
    assert.equal(await page.inputValue("#case"), "1");
    assert.notEqual(await page.innerText("#tip"), before);
    await page.hover("h1");
    assert.equal(await page.textContent("#tip"), "");
  }));

test("at 390 px the first stop of the keyboard leads to Play, and a sorted column is all in view", () =>
  visit(
    comparison,
    async (page) => {
      await page.keyboard.press("Tab");
      assert.equal(await page.innerText(":focus"), "Skip to the player");
      await page.keyboard.press("Enter");
      assert.equal(await page.innerText(":focus"), "Play");
      for (const id of ["#summary", "#results"]) {
        const buttons = await page.locator(`${id} th button`).all();
        for (const button of [...buttons, ...[...buttons].reverse()]) {
          await button.press("Enter");
          const isInView = await button.evaluate((it) => {
            const { left, right, top, height } = it.getBoundingClientRect();
            return [left + 2, right - 2].every((x) => document.elementFromPoint(x, top + height / 2) === it);
          });
          assert(isInView, `${id}: ${await button.innerText()}`);
        }
      }
    },
    { viewport: { width: 390, height: 700 } },
  ));
