import type { Page } from "@playwright/test";
import { cpSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { LATER } from "../vite.config.ts";
import { FIFTY_TWO_MOVES, SIX_MOVES } from "./boards.ts";
import { expect, test } from "./fixtures.ts";
import { host } from "./host.ts";
import { DIST, serve } from "./setup.js";

test.use({ serviceWorkers: "allow" });

async function expectStored(page: Page): Promise<void> {
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
}

const pageCaches = async (page: Page) =>
  (await page.evaluate(() => caches.keys())).filter((name) => name.startsWith("taquin-page"));

test("the first load is under 605 kB compressed", () => {
  const files = readdirSync(DIST, { recursive: true, encoding: "utf8" })
    .filter((name) => !LATER.test(name))
    .map((name) => join(DIST, name))
    .filter((path) => statSync(path).isFile());
  expect(files.filter((path) => path.endsWith(".wasm"))).toHaveLength(1);
  expect(files.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0)).toBeLessThan(605_000);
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

for (const from of ["", "index.html"] as const) {
  test(`a host that redirects /${from} serves three visits, an update, and then none`, async ({
    ui,
    page,
    context,
  }, info) => {
    const folder = info.outputPath("site");
    cpSync(DIST, folder, { recursive: true });
    const rewrite = (name: string, old: string, text: string) =>
      writeFileSync(join(folder, name), readFileSync(join(folder, name), "utf8").replaceAll(old, text));
    const server = await host(folder, from);
    try {
      for (const address of ["", "", "index.html"]) {
        await page.goto("about:blank");
        await ui.visit(`${server.url}${address}#board=${SIX_MOVES}`);
        await expectStored(page);
        await ui.expectProven(6);
      }
      await ui.press("ArrowRight");

      const script = readdirSync(join(folder, "assets")).find((name) => /^page-.*js$/.test(name)) ?? "";
      renameSync(join(folder, "assets", script), join(folder, "assets", "page-new.js"));
      for (const name of ["index.html", "service-worker.js"]) rewrite(name, script, "page-new.js");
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
    } finally {
      server.close();
    }
    await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
    await ui.reload();
    await expect(ui.id("step-count")).toHaveText("Step 2 of 6");
    expect(await pageCaches(page)).toEqual([expect.stringContaining("new-")]);
  });
}

test("an offline copy that the browser has emptied is filled again", async ({ ui, page, context }) => {
  const countFiles = async () => {
    const [name = ""] = await pageCaches(page);
    return page.evaluate(async (name) => (name ? (await (await caches.open(name)).keys()).length : 0), name);
  };
  const server = await serve();
  try {
    await ui.visit(`${server.url}#board=${SIX_MOVES}`);
    await expectStored(page);
    const files = await countFiles();
    for (const name of await pageCaches(page)) await page.evaluate((name) => caches.delete(name), name);
    await ui.reload();
    await expect.poll(countFiles).toBe(files);
  } finally {
    await server.close();
  }
  await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
  await ui.reload();
  await ui.expectProven(6);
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
