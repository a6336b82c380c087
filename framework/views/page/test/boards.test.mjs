// Hexagons, floors, thin walls and wide pieces on the page.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { after, test } from "node:test";

import { cleanUp, gallery, make, sample, visit } from "./harness.mjs";

after(cleanUp);

const skip = !existsSync(gallery) && "it needs cargo build --package statewalk-examples";

/** @param {string} puzzle */
const page = (puzzle) => make(`solve ${puzzle} --case 1`, sample("examples", `${puzzle}.txt`), "html", gallery);

/**
 * The tip for the middle of each of `marks`.
 * @param {import("playwright-core").Locator} marks
 * @param {string} part
 */
async function tips(marks, part) {
  const texts = [];
  for (const mark of await marks.all()) {
    await mark.hover({ force: true });
    texts.push(await mark.page().innerText(part));
  }
  return texts;
}

test("pointing at a hexagon on any floor names its cell", { skip }, () =>
  visit(page("hexmaze"), async (page) => {
    const floors = readFileSync(sample("examples", "hexmaze.txt"), "utf8").split("\n").filter((line) => /^[ #.SEH]+$/.test(line));
    const rows = Number(await page.evaluate(() => JSON.parse(document.querySelector("#data")?.textContent ?? "").playbacks[0].map.plan.floor[0]));
    const expected = floors.flatMap((line, at) =>
      [...line].flatMap((cell, x) => (cell === "H" ? [`floor ${Math.floor(at / rows) + 1}, row ${at % rows}, column ${x >> 1}: ladder`] : [])),
    );
    assert(expected.some((it) => it.startsWith("floor 2")));
    assert.deepEqual((await tips(page.locator(".board .mark", { hasText: "H" }), "#tip strong")).sort(), expected.sort());
  }));

test("robots stand between thin walls, and leave nothing behind", { skip }, () =>
  visit(page("ricochet"), async (page) => {
    await page.press("#time", "End");
    assert.equal(await page.locator(".board .thin.wall").count(), 1);
    assert.deepEqual((await page.locator(".board text").allTextContents()).sort(), ["B", "G", "R", "Y"]);
    await page.locator(".board .pieces text", { hasText: "R" }).hover({ force: true });
    assert.match(await page.innerText("#tip strong"), /: goal$/);
  }));

test("a search of classes begins with the case's own blocks, each in one shape", { skip }, () =>
  visit(page("klotski"), async (page) => {
    const blocks = () => page.locator(".board .pieces > g").evaluateAll((all) => all.map((it) => it.textContent + String(it.getAttribute("transform"))));
    await page.fill("#time", "0");
    const opening = await blocks();
    await page.click("#forward");
    assert.match(await page.innerText("#clock"), /^expansion [1-3] /);
    assert.equal(opening.length, 10);
    assert.deepEqual(await blocks(), opening);
  }));
