import type { Page } from "@playwright/test";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { FIFTY_TWO_MOVES, SIX_MOVES } from "./boards.ts";
import { expect, test } from "./fixtures.ts";
import { DIST, serve } from "./setup.js";

test.use({ serviceWorkers: "allow" });

async function expectStored(page: Page): Promise<void> {
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
}

test("the first load is under 600 kB compressed", () => {
  const files = readdirSync(DIST, { recursive: true, encoding: "utf8" })
    .filter((name) => name !== "licences.txt")
    .map((name) => join(DIST, name))
    .filter((path) => statSync(path).isFile());
  expect(files.filter((path) => path.endsWith(".wasm"))).toHaveLength(1);
  expect(files.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0)).toBeLessThan(600_000);
});

test("after one visit, the page works with its server gone", async ({ ui, page, context }) => {
  const server = await serve();
  try {
    await ui.visit(`${server.url}#board=${SIX_MOVES}`);
    await expectStored(page);
    await expect(ui.id("update")).toBeHidden();
  } finally {
    await server.close();
  }
  await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
  await ui.reload();
  await ui.expectProven(6);
  await ui.visit(`${server.url}index.html?from=mail#board=${FIFTY_TWO_MOVES}`);
  await ui.expectProven(52);
});

test("a new version waits to be accepted, and then replaces the old one", async ({ ui, page }, info) => {
  const folder = info.outputPath("site");
  cpSync(DIST, folder, { recursive: true });
  const rewrite = (name: string, old: string, text: string) =>
    writeFileSync(join(folder, name), readFileSync(join(folder, name), "utf8").replace(old, text));
  const server = await serve(folder);
  try {
    await ui.visit(`${server.url}#board=${SIX_MOVES}`);
    await expectStored(page);
    await ui.expectProven(6);
    await ui.press("ArrowRight");
    rewrite("index.html", "<title>", "<title>New ");
    rewrite("service-worker.js", '"version":"', '"version":"new-');
    await ui.reload();
    await page.evaluate(async () => {
      await (await navigator.serviceWorker.ready).update();
    });
    await expect(ui.id("update")).toBeVisible();
    await expect(page).toHaveTitle(/^taquin/);

    await ui.click("Reload");
    await expect(page).toHaveTitle(/^New taquin/);
    await expect(ui.id("step-count")).toHaveText("Step 2 of 6");
    const names = await page.evaluate(() => caches.keys());
    expect(names.filter((name) => name.startsWith("taquin-page"))).toEqual([expect.stringContaining("new-")]);
  } finally {
    await server.close();
  }
});

test("the licences are no part of the first load, and are kept once read", async ({ ui, page, context }) => {
  async function expectLicences(text: string): Promise<void> {
    await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
    await ui.visit();
    await ui.click("Help");
    await page.getByRole("link", { name: "Third-party licences" }).click();
    await expect(page.locator("pre")).toContainText(text);
  }

  await ui.open(SIX_MOVES);
  await expectStored(page);
  await context.setOffline(true);
  await expectLicences("needs a connection");
  await context.setOffline(false);
  await expectLicences("Copyright");
  await context.setOffline(true);
  await expectLicences("Copyright");
});
