import { EIGHTY_MOVES, FIFTY_TWO_MOVES, SIX_MOVES } from "./boards.ts";
import { expect, test } from "./fixtures.ts";
import { Ui } from "./ui.ts";

const SAVED = {
  fragment: "",
  mode: "solve",
  board: { rows: 2, cols: 2, cells: ["1", "2", null, "3"] },
  goal: "blank-last",
  solution: { moves: "R", step: 0 },
  game: { moves: "", step: 0, midway: [] },
};

test("a reload finds the step, the game and a half-typed board", async ({ ui, page }) => {
  await ui.open(SIX_MOVES);
  await ui.expectProven(6);
  await ui.press("ArrowRight", "ArrowRight");
  await ui.click("Play");
  await ui.press("ArrowLeft");
  await ui.reload();
  await ui.expectBoard("4 1 3/7 2 6/5 0 8");
  await ui.click("Solve");
  await ui.expectProven(6);
  await ui.expectBoard("0 1 3/4 2 6/7 5 8");
  await ui.click("Enter a board", "Clear");
  await page.keyboard.type("87");
  await ui.reload();
  await ui.expectBoard("8 7 0/0 0 0/0 0 0");
  await expect(ui.id("verdict")).toContainText("6 tiles to go");
});

test("each tab finds its own board again, and a new one finds the last", async ({ ui, context }) => {
  await ui.open(SIX_MOVES, { mode: "play" });
  await ui.press("ArrowLeft");
  const other = new Ui(await context.newPage(), ui.site);
  await other.visit();
  await other.expectBoard("4 1 3/7 2 6/5 0 8");
  await other.paste("1 2/0 3");
  await other.expectBoard("1 2/0 3");
  await ui.reload();
  await ui.expectBoard("4 1 3/7 2 6/5 0 8");
  await other.reload();
  await other.expectBoard("1 2/0 3");
});

test("junk in localStorage is set aside, and stored moves are not trusted", async ({ ui, page }) => {
  // Another file of the site, so that the page cannot write over the junk.
  async function visitWith(value: unknown): Promise<void> {
    await page.goto(`${ui.site}manifest.json`);
    await page.evaluate(
      (text) => {
        for (const key of ["state", "speed", "difficulty", "face"])
          localStorage.setItem(`taquin.${key}`, text);
      },
      typeof value === "string" ? value : JSON.stringify(value),
    );
    await ui.visit();
  }

  const board = { rows: 1e9, cols: 2, cells: [] };
  for (const junk of ["{", [], { ...SAVED, board }, { ...SAVED, goal: "nowhere" }, { ...SAVED, game: 7 }]) {
    await visitWith(junk);
    await expect(page.locator(".tile")).toHaveCount(16);
  }
  await visitWith({
    ...SAVED,
    solution: { moves: "", step: 9 },
    game: { moves: "DDx", step: 3, midway: [0, 9] },
  });
  await ui.expectProven(1);
  await visitWith({ ...SAVED, board: { ...SAVED.board, cells: ["<b>", "2", null, "3"] } });
  await expect(ui.id("verdict")).toContainText("Not in the goal: <b>.");
});

test("a damaged picture and damaged tables are set aside", async ({ ui, page }) => {
  await ui.open(EIGHTY_MOVES);
  await ui.choosePicture();
  const countTables = () =>
    page.evaluate(async () => (await (await caches.open("taquin-tables")).keys()).length);
  await expect.poll(countTables).toBeGreaterThan(0);
  await page.goto(`${ui.site}manifest.json`);
  await page.evaluate(async () => {
    const tables = await caches.open("taquin-tables");
    for (const key of await tables.keys()) await tables.put(key, new Response("junk"));
    const request = indexedDB.open("taquin-page");
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction("files", "readwrite");
    transaction.objectStore("files").put(new Blob(["junk"]), "picture");
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  });
  await ui.visit();
  await expect(ui.id("message")).toContainText("Not using the stored table");
  await ui.paste(FIFTY_TWO_MOVES);
  await ui.expectProven(52);
  await expect(ui.button("Use your picture…")).toBeVisible();

  await ui.click("Help", "Remove stored tables");
  await expect(ui.id("message")).toContainText("removed");
  expect(await countTables()).toBe(0);
});

test("the page works when storage and the clipboard are refused", async ({ ui, page }) => {
  function refuse(): void {
    const get = () => {
      throw new DOMException("refused", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"])
      Object.defineProperty(globalThis, name, { get });
    for (const name of ["clipboard", "serviceWorker"]) Object.defineProperty(navigator, name, { get });
  }
  await page.addInitScript(refuse);
  await page.route("**/assets/worker*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${refuse.toString()})();${await response.text()}` });
  });

  await ui.open(FIFTY_TWO_MOVES);
  await ui.expectProven(52);
  await expect(ui.id("message")).toContainText("storage is refused");
  await ui.choosePicture();
  await expect(ui.id("message")).toContainText("could not be stored");
  await ui.click("Share");
  await expect(ui.id("copy-text")).toHaveValue(/&board=15\+14\+1\+6\//);
  await ui.reload();
  await ui.expectBoard(FIFTY_TWO_MOVES);
});

test("a solver that cannot be fetched gets a message", async ({ ui, page, context }) => {
  await context.route("**/*.wasm", (route) => route.abort());
  await page.goto(ui.site);
  await expect(ui.id("message")).toContainText("The solver did not start.");
});
