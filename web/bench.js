// Times the built page in Chromium: `npm run bench --workspace web [-- BOARDS]`.

import { chromium } from "@playwright/test";
import { Solver } from "taquin";
import { runnerImport } from "vite";
import { launchOptions, serve } from "./tests/setup.js";

/** @import { BrowserContext, Page } from "@playwright/test" */

const BOARDS = Number(process.argv[2] ?? 10);
const BIG_BOARDS = 3;

/** Runs in the page. Its marks count from the start of the navigation, so they include the loading. */
function watch() {
  const markOnce = (/** @type {string} */ name) =>
    performance.getEntriesByName(name)[0] ?? performance.mark(name);
  new MutationObserver(() => {
    if (document.querySelector(".tile")) markOnce("board");
    if (document.getElementById("length")?.textContent.includes("move")) markOnce("solution");
    if (document.querySelector("#photo-dialog[aria-busy=false] .read")) markOnce("reading");
    if (document.getElementById("standing")?.textContent === "Proven shortest") markOnce("proof");
  }).observe(document, { childList: true, subtree: true });
  addEventListener("change", () => markOnce("choice"), true);
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) performance.measure("task", { start: 0, duration });
  }).observe({ type: "longtask", buffered: true });
}

/** @type {Map<string, number[]>} */
const figures = new Map();
let longestTask = 0;

/** @type {(figure: string, time: number) => void} */
const record = (figure, time) => void figures.set(figure, [...(figures.get(figure) ?? []), time]);

/** @type {(page: Page, mark: string) => Promise<number>} */
async function timeOf(page, mark) {
  const found = (/** @type {string} */ name) => performance.getEntriesByName(name)[0]?.startTime;
  const time = await page.waitForFunction(found, mark, { polling: 100, timeout: 120_000 });
  return (await time.jsonValue()) ?? NaN;
}

/**
 * Starts a browser that has never seen the page. Its profile is on disk, as a person's is.
 * @param {(browser: BrowserContext) => Promise<void>} use
 */
async function withBrowser(use) {
  const browser = await chromium.launchPersistentContext("", launchOptions);
  try {
    await browser.addInitScript(watch);
    await use(browser);
  } finally {
    await browser.close();
  }
}

/**
 * Opens a board in a new tab, and records the time to a mark.
 * @param {BrowserContext} browser
 * @param {{ url: string, mark: string, figure: string, andThen?: (page: Page) => Promise<void> }} plan
 */
async function visit(browser, { url, mark, figure, andThen }) {
  const page = await browser.newPage();
  // The start of the browser and of the tab must not count.
  await page.waitForTimeout(1500);
  await page.goto(url);
  const time = await timeOf(page, mark);
  record(`${figure}, from the navigation`, time);
  if (mark !== "board")
    record(`${figure}, from the board's appearance`, time - (await timeOf(page, "board")));
  await andThen?.(page);
  // Tables and the offline copy are stored after the answer.
  await page.waitForTimeout(1500);
  const tasks = await page.evaluate(() =>
    performance.getEntriesByName("task").map(({ duration }) => duration),
  );
  longestTask = Math.max(longestTask, ...tasks);
  await page.close();
}

/** Lets a long solution improve, and then plays and scrubs it. @param {Page} page */
async function follow(page) {
  await page.waitForTimeout(1500);
  await page.locator("#speed").selectOption("16×");
  await page.locator("#watch").click();
  await page.waitForTimeout(1000);
  for (const id of ["last", "first", "scrub", "mode-edit", "mode-play"]) await page.locator(`#${id}`).click();
}

/** Drawn photographs of so many megapixels, each read on a first visit. @param {number} megapixels */
async function readPhotos(megapixels) {
  /** @type {{ module: typeof import("./tests/photos/studio.ts") }} */
  const { module } = await runnerImport("./tests/photos/studio.ts");
  const browser = await chromium.launch(launchOptions);
  const { page: studio, fonts, close } = await module.openStudio(browser);
  for (let seed = 1; seed <= BOARDS; seed++) {
    const wanted = { seed, fonts: seed % 2 ? fonts : undefined, size: 3 + ((seed >> 1) % 4), megapixels };
    const { photo } = await studio.evaluate(
      ({ seed, fonts, size, megapixels }) => trial.filesOf(seed, fonts, size, megapixels),
      wanted,
    );
    const andThen = async (/** @type {Page} */ page) => {
      await page.waitForTimeout(1000);
      await page
        .locator("#photo-file")
        .setInputFiles({ name: "board.jpg", mimeType: "image/jpeg", buffer: Buffer.from(photo, "base64") });
      const time = (await timeOf(page, "reading")) - (await timeOf(page, "choice"));
      record(`a photograph of ${megapixels} megapixels is read, from choosing it`, time);
    };
    await withBrowser((fresh) =>
      visit(fresh, { url: server.url, mark: "board", figure: "the page appears", andThen }),
    );
  }
  await close();
  await browser.close();
}

const server = await serve();
const solver = await Solver.create();
const link = async (/** @type {number} */ size, /** @type {number} */ seed) =>
  `${server.url}#board=${(await solver.scramble({ size, seed })).board}`;

try {
  for (let seed = 1; seed <= BOARDS; seed++) {
    const [first, next] = [await link(4, seed), await link(4, BOARDS + seed)];
    await withBrowser(async (browser) => {
      await visit(browser, { url: first, mark: "proof", figure: "4x4 proven, first visit" });
      await visit(browser, { url: next, mark: "proof", figure: "another 4x4 proven, next visit" });
    });
  }
  for (const side of [5, 10]) {
    for (let seed = 1; seed <= BIG_BOARDS; seed++) {
      const url = await link(side, seed);
      const figure = `${side}x${side} first solution, first visit`;
      await withBrowser((browser) => visit(browser, { url, mark: "solution", figure, andThen: follow }));
    }
  }
  await readPhotos(12);
} finally {
  solver.close();
  await server.close();
}

for (const [figure, times] of figures) {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  console.log(`${figure}: median ${sorted[sorted.length >> 1] ?? NaN} ms (${sorted.join(" ")})`);
}
// The browser reports no task below 50 ms.
console.log(`longest task on the main thread: ${longestTask ? `${longestTask} ms` : "under 50 ms"}`);
