import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";

import { answers, cleanUp, enter, middleOf, origin, shows, textOf, visit } from "./harness.js";

after(cleanUp);

const ROOM = "#######\n#     #\n# @$ .#\n#     #\n#######\n";
/** Far beyond any search for the fewest moves. */
const HARD = "24 23 22 21 20\n19 18 17 16 15\n14 13 12 11 10\n9 8 7 6 5\n4 3 2 1 0\n";

async function withRoom(page) {
  await enter(page, "sokoban", ROOM);
  await answers(page, ["2, optimal"]);
  await shows(page, "#status", /^0 moves/);
}

test("every sample of every puzzle is read, drawn and answered", () =>
  visit(async (page) => {
    await answers(page, ["4, optimal", "unsolvable", "13, optimal"]);
    for (const puzzle of await page.locator("#puzzle option").allTextContents()) {
      await page.selectOption("#puzzle", puzzle);
      const samples = (await page.locator("#sample option").allTextContents()).slice(1);
      assert(samples.length > 0, puzzle);
      for (const sample of samples) {
        await page.selectOption("#sample", sample);
        await shows(page, "#verdict", /optimal|unsolvable/);
        await page.waitForSelector("#stage .board");
        assert.equal(await page.locator("#faults .error").count(), 0, sample);
      }
    }
  }));

test("an edit cancels a search that would not end, which shows its bound meanwhile", () =>
  visit(async (page) => {
    await enter(page, "tiles", `${HARD}\n1 2\n0 3\n`);
    await shows(page, "#levels li:last-child", /1, optimal/);
    await shows(page, "#levels li:first-child", /(at least|solvable in) \d+.*searching/);
    await enter(page, "tiles", "1 2 3\n0 4 5\n");
    await answers(page, ["2, optimal"]);
  }));

test("an error is marked at its line, and the other levels keep their numbers", () =>
  visit(async (page) => {
    await enter(page, "nightmare", "2 1 3\n1 1 1\n\n2 1 1\n1 7 3\n\n2 1 1\n1 1 3\n");
    await answers(page, ["2, optimal", "has an error", "3, optimal"]);
    await shows(page, "#faults", /^Line 5: 7 is not a cell/);
    await shows(page, ".cm-lintRange-error", /^7/);
  }));

test("options are the puzzle's own", () =>
  visit(async (page) => {
    await enter(page, "nightmare", "2 1 1 1 1 1 1 3\n0 0 0 0 0 0 0 0\n");
    await answers(page, ["unsolvable"]);
    await page.fill("#options", "timer=9");
    await answers(page, ["7, optimal"]);
    await page.fill("#options", "timr=9");
    await shows(page, "#faults", /timr/);
  }));

test("a dropped game is offered to the puzzle that reads it, and is drawn in its sprites", () =>
  visit(async (page) => {
    const game = await readFile(new URL("../../../../puzzles/puzzlescript/samples/nightmare.txt", import.meta.url), "utf8");
    await page.evaluate((text) => {
      // As Notepad saves it.
      const units = Uint16Array.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, (unit) => unit.charCodeAt(0));
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([units], "game.txt"));
      document.querySelector(".cm-content").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, game);
    await page.click("text=Read it as puzzlescript");
    await answers(page, ["4, optimal", "unsolvable", "13, optimal"]);
    await page.waitForSelector("#stage .pieces use");
  }));

test("one plays by keyboard, with undo, a hint and the note that the level is lost", () =>
  visit(async (page) => {
    await withRoom(page);
    await page.focus("#skip");
    for (const key of ["Enter", "ArrowUp", "ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
    await shows(page, "#advice", /cannot be won/);
    await page.keyboard.press("z");
    await shows(page, "#status", /^2 moves/);
    await page.keyboard.press("r");
    await shows(page, "#status", /^0 moves/);
    await page.keyboard.press("h");
    await shows(page, "#advice", /^Try (R|right):/);
    for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
    await shows(page, "#status", /^Solved in 2 moves, cost 2/);
  }));

test("on a dark phone, one plays by swiping and tapping, and nothing scrolls sideways", () =>
  visit(
    async (page) => {
      await withRoom(page);
      await page.tap("[data-way=right]");
      await shows(page, "#status", /^1 move/);
      await page.locator("#stage").scrollIntoViewIfNeeded();
      const { x, y } = await page.locator("#stage .board").boundingBox();
      const touch = await page.context().newCDPSession(page);
      for (const [type, ...across] of [["touchStart", 20], ["touchMove", 120], ["touchEnd"]]) {
        await touch.send("Input.dispatchTouchEvent", { type, touchPoints: across.map((it) => ({ x: x + it, y: y + 20 })) });
        // A flick would go on, and the next tap would only stop it.
        await page.waitForTimeout(200);
      }
      await shows(page, "#status", /^Solved/);
      await page.tap("#race");
      await page.waitForSelector("#below .board");
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
      assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(18, 22, 29)");
    },
    { viewport: { width: 390, height: 800 }, hasTouch: true, colorScheme: "dark" },
  ));

test("painting edits the text, moves the player, and goes on through a level that is not whole", () =>
  visit(async (page) => {
    await withRoom(page);
    await page.check("#painting");
    const paint = async (symbol, row, column) => {
      await page.locator("#palette button").filter({ has: page.locator("kbd", { hasText: symbol }) }).click();
      await page.locator("#stage").click({ position: await middleOf(page, row, column, 7) });
    };
    await paint("@", 1, 1);
    await shows(page, ".cm-line", /^#@ {4}#$/);
    await paint("$", 1, 1);
    await answers(page, ["has an error"]);
    for (const stroke of [["$", 1, 3], [".", 1, 4], ["@", 1, 1]]) await paint(...stroke);
    await answers(page, ["3, optimal"]);
    assert.equal(await textOf(page), "#######\n#@ $. #\n#  $ .#\n#     #\n#######\n");
    await page.focus("#stage .board");
    for (const key of ["ArrowRight", "#"]) await page.keyboard.press(key);
    await answers(page, ["unsolvable"]);
    await page.keyboard.press("ControlOrMeta+z");
    await answers(page, ["3, optimal"]);
  }));

test("one watches the solution, sees the figures, and races engines", () =>
  visit(async (page) => {
    await withRoom(page);
    await page.click("#watch");
    await shows(page, "#below #clock", /2 of 2/);
    await page.click("#assess");
    await shows(page, "#beside dl", /optimum2.*unique/);
    await page.click("summary");
    await page.check("#engines [value=dfs]");
    await page.click("#race");
    await page.waitForSelector("#below .panel");
    assert.deepEqual(await page.locator("#beside dt").allTextContents(), ["bfs", "astar", "dfs"]);
    assert.equal(await page.locator("#below .panel").count(), 3);
  }));

test("a click takes a suggestion, whose optimum is the one that it showed", () =>
  visit(async (page) => {
    await withRoom(page);
    await page.click("#suggest");
    const first = page.locator(".suggestion", { hasText: "Harder" }).first();
    const optimum = Number((await first.innerText()).match(/Harder: (\d+)/)[1]);
    assert(optimum > 2);
    await first.click();
    await answers(page, [`${optimum}, optimal`]);
  }));

test("the text outlasts a reload, a sample and another puzzle", () =>
  visit(async (page) => {
    await withRoom(page);
    await page.selectOption("#sample", { index: 1 });
    await page.selectOption("#puzzle", "keys");
    await page.reload();
    await page.selectOption("#puzzle", "sokoban");
    await page.focus(".cm-content");
    await page.keyboard.press("ControlOrMeta+z");
    assert.equal(await textOf(page), ROOM);
  }));

test("a worker that runs out of memory costs only its own level", () =>
  visit(async (page) => {
    const script = await (await page.request.get(`${origin}/ours/worker.js`)).text();
    const trap = `const post = postMessage; postMessage = (reply) => { if (reply.searching === 1) { post(reply); throw new RangeError(); } post(reply); };`;
    await page.context().route("**/worker.js", (route) => route.fulfill({ contentType: "text/javascript", body: trap + script }));
    const text = "2 1 3\n1 1 1\n\n2 3 1\n1 1 1\n\n2 1 1\n1 1 3\n";
    await enter(page, "nightmare", text);
    await answers(page, ["2, optimal", "stopped: the browser's memory ran out", "3, optimal"]);
    assert.equal(await textOf(page), text);
  }));

test("a link and a saved file carry the text, which stays text", () =>
  visit(async (page) => {
    const text = `${ROOM}Title: <img src=x onerror=alert(1)> é\n`;
    await enter(page, "sokoban", text);
    await shows(page, "#levels", /<img src=x/);
    await page.click("#race");
    await page.waitForSelector("#below .board");
    assert.equal(await page.locator("img[src]").count(), 0);
    const [saved] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
    assert.equal(await readFile(await saved.path(), "utf8"), text);
    await page.click("#share");
    const address = await page.inputValue("#notice input");
    await visit(
      async (other) => {
        await answers(other, ["2, optimal"]);
        assert.equal(await textOf(other), text);
        await other.goto(address.slice(0, -12));
        await shows(other, "#notice", /cut short/);
        assert.equal(await textOf(other), text);
      },
      { address },
    );
  }));

test("a new crate has a playground of its own, which tells no path of its maker's", async () => {
  await visit((page) => answers(page, ["11, optimal", "unsolvable"]), { address: `${origin}/outside/` });
  const program = await readFile(`${process.env.OUTSIDE}/program.wasm`, "latin1");
  for (const path of [new URL("../../..", import.meta.url).pathname, ".cargo/registry"]) assert(!program.includes(path), path);
});
