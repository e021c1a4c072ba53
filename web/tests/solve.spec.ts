import { FIFTY_TWO_MOVES, HARD_5X5, inOrder, replay, SIX_MOVES } from "./boards.ts";
import { expect, test } from "./fixtures.ts";

test("a first visit proves a random 4x4, and its steps in words solve it", async ({ ui }) => {
  await ui.visit();
  await ui.expectProven();
  let board = await ui.board();
  const length = await ui.length();
  for (let step = 0; step < length; step++) {
    const [, tile = "", way = ""] = (await ui.id("step-words").innerText()).split(" ");
    const next = replay(board, way.charAt(0).toUpperCase(), "tile").end;
    expect(replay(board, tile, "numbers").end).toBe(next);
    board = next;
    await ui.press("ArrowRight");
  }
  expect(board).toBe(inOrder(4, 4));
  await ui.expectBoard(board);
  await expect(ui.id("step-words")).toHaveText("Solved");
});

test("the moves are copied in each notation", async ({ ui }) => {
  await ui.open(FIFTY_TWO_MOVES);
  await ui.expectProven(52);
  const notations = { numbers: "Tile names", tile: "Tile directions", blank: "Blank directions" };
  for (const notation of ["numbers", "tile", "blank"] as const) {
    await ui.choose("Notation to copy", notations[notation]);
    const moves = await ui.copiedBy("Copy");
    expect(replay(FIFTY_TWO_MOVES, moves, notation)).toEqual({ end: inOrder(4, 4), length: 52 });
  }
});

test("a solution is stepped, scrubbed and tapped through", async ({ ui, page }) => {
  await ui.open(SIX_MOVES);
  await ui.expectProven(6);
  await expect(ui.id("step-words")).toHaveText("Slide 7 down");
  await expect(page.locator(".tile[data-next=down]")).toHaveText("7");
  await ui.click("Step forward", "Step forward", "Step back");
  await ui.expectBoard("4 1 3/0 2 6/7 5 8");
  await ui.cell(0).click();
  await ui.expectBoard("0 1 3/4 2 6/7 5 8");
  await ui.cell(3).click();
  await expect(ui.id("step-count")).toHaveText("Step 2 of 6");
  await page.getByRole("slider", { name: "Step" }).fill("4");
  await ui.expectBoard("1 2 3/4 0 6/7 5 8");
  await ui.click("Slide 1 left");
  await ui.expectBoard("0 1 3/4 2 6/7 5 8");
  await ui.press("End");
  await ui.expectBoard(inOrder(3, 3));
  await ui.click("To the start");
  await ui.expectBoard(SIX_MOVES);
});

test("a solution plays, pauses and ends", async ({ ui, page }) => {
  await page.clock.install();
  await ui.open(SIX_MOVES);
  await ui.expectProven(6);
  await page.clock.pauseAt(Date.now() + 600_000);
  await ui.click("Play the solution");
  await page.clock.runFor(900);
  await ui.click("Pause");
  await page.clock.runFor(5000);
  await expect(ui.id("step-count")).toHaveText("Step 3 of 6");
  await ui.choose("Speed", "4×");
  await ui.click("Play the solution");
  await page.clock.runFor(1000);
  await ui.expectBoard(inOrder(3, 3));
  await expect(ui.button("Play the solution")).toBeVisible();
});

test("a hard board claims no proof, asks before large tables, and stops with its answer", async ({
  ui,
  page,
}) => {
  async function expectUnproven(standing: string): Promise<void> {
    await expect(ui.id("standing")).toHaveText(new RegExp(`^${standing} · at least \\d+$`));
    expect(await page.locator("body").textContent()).not.toContain("shortest");
  }

  await ui.open(HARD_5X5);
  await expectUnproven("Not proven");
  await ui.click("Find a proof");
  await expect(ui.id("tables")).toContainText(/\d+ MB/);
  await ui.click("Not now");
  await expect(ui.id("tables")).toBeHidden();
  await expectUnproven("Searching");
  await ui.click("Stop");
  await expectUnproven("Stopped");
  const moves = await ui.copiedBy("Copy");
  expect(replay(HARD_5X5, moves, "numbers")).toEqual({ end: inOrder(5, 5), length: await ui.length() });
  await ui.click("Resume");
  await expectUnproven("Searching");
});

test("Build them builds the tables, even if the search ends first", async ({ ui }) => {
  await ui.open(HARD_5X5);
  await ui.click("Find a proof");
  await expect(ui.id("tables")).toBeVisible();
  await ui.atOnce(["search"], ["tables-allow"]);
  await expect(ui.id("building-text")).toHaveText(/^Building the .* tables for 5x5: [1-9]/);
});

test("a better answer is offered to one who follows, and not imposed", async ({ ui, page }) => {
  // A stored solution with a detour stands in for an early answer, so that no race decides the test.
  await ui.open(SIX_MOVES);
  await ui.expectProven(6);
  await page.addInitScript(() => {
    const key = `taquin.state.${String(history.state)}`;
    const saved = JSON.parse(sessionStorage.getItem(key) ?? "") as object;
    sessionStorage.setItem(key, JSON.stringify({ ...saved, solution: { moves: "RLUURDDR", step: 1 } }));
  });
  await ui.reload();
  await expect(ui.id("standing")).toHaveText("It can be done in 6");
  await expect(ui.id("length")).toHaveText("8 moves");
  await ui.expectBoard("4 1 3/7 2 6/5 0 8");
  await ui.click("Switch to it");
  await ui.expectProven(6);
  await ui.expectBoard(SIX_MOVES);

  await ui.reload();
  await ui.click("Solve from here");
  await ui.expectProven(7);
  await ui.expectBoard("4 1 3/7 2 6/5 0 8");
});

test("a 10x10 gets a solution that works", async ({ ui }) => {
  await ui.open(SIX_MOVES);
  await ui.choose("Rows", "10");
  await ui.choose("Columns", "10");
  await expect(ui.page.locator(".tile")).toHaveCount(100);
  const board = await ui.board();
  await ui.length();
  await ui.click("To the end");
  await ui.expectBoard(inOrder(10, 10));
  const moves = await ui.copiedBy("Copy");
  expect(replay(board, moves, "numbers")).toEqual({ end: inOrder(10, 10), length: await ui.length() });
});
