// A PuzzleScript game on the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { cleanUp, data, make, point, sample, visit } from "./harness.mjs";

after(cleanUp);

const [WORDS, CURLING] = ["solve puzzlescript --case 2", sample("puzzlescript", "curling.txt")];
const report = make(WORDS, CURLING);

test("it has the sprites of the SVG and the names of the game", () =>
  visit(report, async (page) => {
    await page.press("#time", "End");
    const sprites = await page.locator(".board .pieces use").evaluateAll((all) => all.map((use) => use.getAttribute("href")?.slice(1)));
    const picture = readFileSync(new URL(make(WORDS, CURLING, "svg")), "utf8");
    assert(sprites.length >= 4 && sprites.every((id) => picture.includes(`id="${id}"`)));
    for (const id of sprites) assert((await page.locator(`.board #${id} path`).count()) > 0);
    assert.equal(await page.locator(".board .mark").count(), 0);
    const objects = readFileSync(CURLING, "utf8").toLowerCase().split(/^objects$|^legend$/m)[1];
    const names = await page.locator("#key svg text").allTextContents();
    assert(names.length >= 4 && names.every((name) => new RegExp(`^${name.toLowerCase()}\\b`, "m").test(objects)), String(names));
  }));

test("the player's cell lists its states", () =>
  visit(report, async (page) => {
    const { map, opening } = (await data(page)).playbacks[0];
    const shape = map.shapes.findIndex((/** @type {{name: string}} */ { name }) => /player/i.test(name));
    const square = opening[2][opening[2].findIndex((/** @type {number} */ it, /** @type {number} */ at) => at % 2 === 1 && it === shape) - 1];
    const [, first] = (await point(page, square)).rows;
    assert.deepEqual(first.slice(0, 2), ["1", "0"]);
    assert.match(first[3] ?? "", /player/i);
  }));

test("one control goes straight to the solution", () =>
  visit(report, async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await page.fill("#time", "0");
    await page.getByRole("button", { name: "Play the solution" }).press("Space");
    await page.clock.runFor(500);
    assert.match(await page.innerText("#clock"), /^route, step [1-4] of 15/);
    await page.clock.runFor(3000);
    assert.equal(await page.innerText("#clock"), "route, step 15 of 15");
  }));
