// Makes pages with the real program, and opens them in a real browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const { STATEWALK, CHROMIUM } = process.env;
assert(STATEWALK && CHROMIUM, "STATEWALK and CHROMIUM must name the two programs, as .ci/page has them");
const program = STATEWALK;

export const folder = mkdtempSync(join(tmpdir(), "statewalk-page-"));

const browser = await chromium.launch({
  executablePath: CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});

export async function cleanUp() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

/**
 * @param {string} puzzle
 * @param {string} name
 */
export function sample(puzzle, name) {
  return fileURLToPath(new URL(`../../../../puzzles/${puzzle}/samples/${name}`, import.meta.url));
}

let made = 0;

/**
 * Runs the program, and gives the name of a file that holds what it printed.
 * @param {string} words
 */
export function printed(words) {
  const path = join(folder, `${++made}.txt`);
  writeFileSync(path, execFileSync(program, words.split(" "), { cwd: folder, stdio: "pipe" }));
  return path;
}

/** The gallery's program, which cargo builds beside the other unless GALLERY names it. */
export const gallery = process.env.GALLERY ?? `${program}-examples`;

/** Mazes with many resets, on which `iddfs:table=off` expands more than a page samples. */
export function mazes() {
  return printed("generate nightmare --count 3 --size 24 --seed 3 --set solvable=on");
}

/**
 * Points at a square of the first panel, and gives the rows of the tip's table and all its text.
 * @param {import("playwright-core").Page} page
 * @param {number} square
 */
export async function point(page, square) {
  const { map } = (await data(page)).playbacks[Number(await page.inputValue("#case"))];
  const board = page.locator(".board").first();
  const side = ((await board.boundingBox())?.width ?? 0) / map.columns;
  await board.hover({ position: { x: ((square % map.columns) + 0.5) * side, y: (Math.floor(square / map.columns) + 0.5) * side } });
  const rows = await page.locator("#tip tr").evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent)));
  return { rows, text: await page.innerText("#tip") };
}

/**
 * Where the marks of a plot lie, as shares of its two axes.
 * @param {import("playwright-core").Locator} plot
 */
export function marks(plot) {
  return plot.locator(".trace path[transform]").evaluateAll((all) =>
    all.map((mark) => {
      const [own, area] = [mark, mark.closest("svg")?.querySelector("rect") ?? mark].map((it) => it.getBoundingClientRect());
      return [(own.x + own.width / 2 - area.x) / area.width, (area.bottom - own.y - own.height / 2) / area.height];
    }),
  );
}

/**
 * The JSON that the page holds.
 * @param {import("playwright-core").Page} page
 */
export async function data(page) {
  return JSON.parse((await page.textContent("#data")) ?? "");
}

/**
 * Runs the program on `input`, and gives the address of the file that it writes.
 * @param {string} words
 * @param {string} input
 * @param {"html" | "svg"} format
 */
export function make(words, input, format = "html", maker = program) {
  const path = join(folder, `${++made}.${format}`);
  execFileSync(maker, [...words.split(" "), input, `--${format}`, path], { cwd: folder, stdio: "pipe" });
  return pathToFileURL(path).href;
}

/**
 * Opens `address` for `use`, and fails on any complaint, dialog or further request.
 * @param {string} address
 * @param {(page: import("playwright-core").Page) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function visit(address, use, options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url() === address || faults.push(`asked for ${request.url()}`));
  page.on("dialog", (dialog) => {
    faults.push(`opened a dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });
  try {
    await page.goto(address);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}
