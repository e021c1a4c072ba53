// Times the built page in Chromium: `npm run bench --workspace web [-- BOARDS]`.

import { chromium } from "@playwright/test";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Solver } from "taquin";
import { launchOptions, serve } from "./tests/setup.js";

/** @import { Page } from "@playwright/test" */

const BOARDS = Number(process.argv[2] ?? 10);
const BIG_BOARDS = 3;

/** Runs in the page. Its marks count from the start of the navigation, so they include the loading. */
function watch() {
  const markOnce = (/** @type {string} */ name) =>
    performance.getEntriesByName(name)[0] ?? performance.mark(name);
  new MutationObserver(() => {
    if (document.getElementById("length")?.textContent.includes("move")) markOnce("solution");
    if (document.getElementById("standing")?.textContent === "Proven shortest") markOnce("proof");
  }).observe(document, { childList: true, subtree: true });
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) performance.measure("task", { start: 0, duration });
  }).observe({ type: "longtask", buffered: true });
}

/** @type {Map<string, number[]>} */
const figures = new Map();
let longestTask = 0;

/** @type {(page: Page, mark: string, figure: string) => Promise<void>} */
async function record(page, mark, figure) {
  const found = (/** @type {string} */ name) => performance.getEntriesByName(name)[0]?.startTime;
  const time = await page.waitForFunction(found, mark, { polling: 100, timeout: 120_000 });
  figures.set(figure, [...(figures.get(figure) ?? []), (await time.jsonValue()) ?? NaN]);
}

/** Starts the browser on a profile, and opens a board. @type {(profile: string, url: string, use: (page: Page) => Promise<void>) => Promise<void>} */
async function visit(profile, url, use) {
  const browser = await chromium.launchPersistentContext(profile, launchOptions);
  try {
    const page = await browser.newPage();
    await page.addInitScript(watch);
    // The browser's own start must not count.
    await page.waitForTimeout(1000);
    await page.goto(url);
    await use(page);
    // Tables and the offline copy are stored after the answer.
    await page.waitForTimeout(500);
    const tasks = await page.evaluate(() =>
      performance.getEntriesByName("task").map(({ duration }) => duration),
    );
    longestTask = Math.max(longestTask, ...tasks);
  } finally {
    await browser.close();
  }
}

/** Lets a long solution improve, and then plays and scrubs it. @param {Page} page */
async function follow(page) {
  await page.waitForTimeout(1500);
  await page.locator("#speed").selectOption("16×");
  await page.locator("#watch").click();
  await page.waitForTimeout(1000);
  for (const id of ["last", "first", "scrub", "mode-edit", "mode-play"]) await page.locator(`#${id}`).click();
}

const server = await serve();
const solver = await Solver.create();
const profiles = mkdtempSync(join(tmpdir(), "taquin-bench-"));
const newProfile = () => mkdtempSync(join(profiles, "profile-"));
const link = async (/** @type {number} */ size, /** @type {number} */ seed) =>
  `${server.url}#board=${(await solver.scramble({ size, seed })).board}`;

try {
  for (let seed = 1; seed <= BOARDS; seed++) {
    const profile = newProfile();
    await visit(profile, await link(4, seed), (page) => record(page, "proof", "4x4 proven, first visit"));
    const next = await link(4, BOARDS + seed);
    await visit(profile, next, (page) => record(page, "proof", "4x4 proven, next visit, another board"));
  }
  for (const side of [5, 10]) {
    for (let seed = 1; seed <= BIG_BOARDS; seed++) {
      await visit(newProfile(), await link(side, seed), async (page) => {
        await record(page, "solution", `${side}x${side} first solution, first visit`);
        await follow(page);
      });
    }
  }
} finally {
  solver.close();
  await server.close();
  rmSync(profiles, { recursive: true, force: true });
}

for (const [figure, times] of figures) {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  console.log(`${figure}: median ${sorted[sorted.length >> 1] ?? NaN} ms (${sorted.join(" ")})`);
}
// The browser reports no task below 50 ms.
console.log(`longest task on the main thread: ${longestTask ? `${longestTask} ms` : "under 50 ms"}`);
