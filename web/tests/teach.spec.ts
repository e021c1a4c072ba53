import type { Page } from "@playwright/test";
import { FIFTY_TWO_MOVES, inOrder, replay, SIX_MOVES } from "./boards.ts";
import { expect, test } from "./fixtures.ts";

/** The ringed tiles, and the tiles that stand in the outlined cells. */
async function marks(page: Page) {
  const outlined = await page
    .locator("[role=gridcell]")
    .evaluateAll((nodes) => nodes.flatMap((node, cell) => (node.matches(".aim") ? [cell] : [])));
  const ringed = (await page.locator(".tile.wanted").allTextContents()).sort();
  return { ringed, areHome: (now: string) => outlined.map((cell) => now.split(/[ /]/)[cell]).sort() };
}

for (const method of ["Tiles", "Rows", "Fringe"]) {
  test(`someone who follows only the words and marks solves a 4x4: ${method}`, async ({ ui, page }) => {
    await ui.open(FIFTY_TWO_MOVES);
    await ui.click("Teach me");
    await ui.choose("Method", method);
    let inHand = FIFTY_TWO_MOVES;
    const lessons: string[] = [];
    await expect(ui.id("standing")).toHaveText(/^Stage 1 of/);
    while ((await ui.id("step-words").innerText()) !== "Solved") {
      await expect(ui.id("standing")).toContainText(`Stage ${lessons.length + 1} of`);
      lessons.push(await ui.id("lesson").innerText());
      const { ringed, areHome } = await marks(page);
      const steps = Number((await ui.id("step-count").innerText()).split(" ").at(-1));
      await expect(page.locator("#move-list li")).toHaveCount(steps);
      for (let step = 0; step < steps; step++) {
        const [, tile = ""] = (await ui.id("step-words").innerText()).split(" ");
        inHand = replay(inHand, tile, "numbers").end;
        await ui.press("ArrowRight");
      }
      expect(areHome(inHand)).toEqual(ringed);
    }
    expect(inHand).toBe(inOrder(4, 4));
    expect(lessons.at(-1)).toMatch(/^First 10 and 14 go in|^The last three/);
    expect(lessons.join(" ")).toMatch(
      method === "Tiles" ? /3 and 4 end a line.*The trick/ : /last two go in together/,
    );
  });
}

test("a lesson begins at the board on the screen, pauses between stages, and outlasts a reload", async ({
  ui,
  page,
}) => {
  await page.clock.install();
  await ui.open(FIFTY_TWO_MOVES);
  await ui.expectProven(52);
  await ui.press("ArrowRight", "ArrowRight");
  const midway = await ui.board();
  await ui.click("Teach me");
  await expect(ui.id("standing")).toHaveText(/^Stage 1 of \d+: tile 1$/);
  await ui.expectBoard(midway);
  await ui.click("Play the solution");
  await page.clock.runFor(60_000);
  await expect(ui.id("standing")).toContainText("Stage 2 of");
  await ui.click("Next stage");
  const board = await ui.board();
  expect(board).toMatch(/^1 2 /);
  await ui.reload();
  await expect(ui.id("standing")).toContainText("Stage 3 of");
  await ui.expectBoard(board);
});

test("hints and the review of a game follow the method", async ({ ui, page }) => {
  await ui.open(FIFTY_TWO_MOVES, { mode: "play" });
  await ui.press("ArrowUp", "ArrowDown");
  await ui.click("Teach me", "Hints");
  await expect(ui.id("hint-detail")).toHaveText("9 moves to go for tile 1.");
  await expect(page.locator(".tile.wanted")).toHaveText(["1"]);
  while ((await ui.id("hint-words").innerText()) !== "Solved!") await ui.press("Space");
  await expect(ui.id("review-text")).toContainText(
    "reviewed tile by tile. Most was lost on tile 1: 2 moves.",
  );
  await ui.click("Tile 1 11 moves fewest: 9");
  await ui.expectBoard(FIFTY_TWO_MOVES);
});

test("a goal without stages says so, and gets the shortest way", async ({ ui }) => {
  await ui.open(SIX_MOVES, { goal: "top-row" });
  await ui.click("Teach me");
  await expect(ui.id("lesson")).toContainText("Only a goal with one place for each tile has stages");
  await ui.expectProven();
});
