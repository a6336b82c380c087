// Serves built playgrounds on loopback, and opens them in a real browser.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";

import { chromium } from "playwright-core";

const { PLAYGROUND, OUTSIDE, CHROMIUM } = process.env;
assert(PLAYGROUND && OUTSIDE && CHROMIUM, "PLAYGROUND, OUTSIDE and CHROMIUM must be set, as .ci/playground has them");

// As on a plain host: in a subfolder, with no special headers, and no type for WebAssembly.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const server = createServer(async ({ url }, response) => {
  const name = url.endsWith("/") ? "index.html" : basename(url);
  const body = await readFile(join(url.startsWith("/outside/") ? OUTSIDE : PLAYGROUND, name)).catch(() => null);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(body);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
export const origin = `http://127.0.0.1:${server.address().port}`;

const browser = await chromium.launch({
  executablePath: CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});

export async function cleanUp() {
  await browser.close();
  server.close();
}

/** Opens a playground for `use`, and fails on any complaint, dialog or request to elsewhere. */
export async function visit(use, { address = `${origin}/ours/`, ...options } = {}) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => new URL(request.url()).origin === origin || faults.push(`asked for ${request.url()}`));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  try {
    await page.goto(address);
    await page.waitForSelector("#levels li");
    await use(page);
  } finally {
    await page.close();
  }
  assert.deepEqual(faults, []);
}

/** Waits until the first match of `selector` holds `pattern`. */
export async function shows(page, selector, pattern) {
  await page.locator(selector).filter({ hasText: pattern }).first().waitFor().catch(async () => {
    assert.fail(`${selector} never showed ${pattern}, but ${await page.locator(selector).allTextContents()}`);
  });
}

/** Waits until the levels have these verdicts. */
export async function answers(page, wanted) {
  const read = () => page.locator("#levels span + span").allTextContents();
  for (let tries = 0; tries < 600 && String(await read()) !== String(wanted); tries += 1) await page.waitForTimeout(50);
  assert.deepEqual(await read(), wanted);
}

export async function enter(page, puzzle, text) {
  await page.selectOption("#puzzle", puzzle);
  await page.click(".cm-content");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export async function textOf(page) {
  return (await page.locator(".cm-line").allTextContents()).join("\n");
}

/** The middle of a cell of a board with so many columns, within the board. */
export async function middleOf(page, row, column, columns) {
  const side = (await page.locator("#stage .board").boundingBox()).width / columns;
  return { x: (column + 0.5) * side, y: (row + 0.5) * side };
}
