import { FIFTY_TWO_MOVES, replay, SIX_MOVES } from "./boards.ts";
import { expect, test } from "./fixtures.ts";

const WORDS = "R A T E/Y O U R/M I N D/P L A _";
const WORDS_GOAL = "R A T E/Y O U R/M I N D/P A L _";

test("a named goal of some tiles shows which count, and is solved", async ({ ui, page }) => {
  await ui.open(FIFTY_TWO_MOVES);
  for (const [label, cells] of [
    ["Top 2 rows", 8],
    ["Fringe", 7],
    ["Top row", 4],
  ] as const) {
    await ui.choose("Goal", label);
    await expect(page.locator(".floor .counts")).toHaveCount(cells);
    await expect(page.locator(".tile:not(.spare, .blank)")).toHaveCount(cells);
  }
  await ui.expectProven();
  const { end, length } = replay(FIFTY_TWO_MOVES, await ui.copiedBy("Copy"), "numbers");
  expect(end).toMatch(/^1 2 3 4\//);
  expect(length).toBe(await ui.length());
  await ui.reload();
  await expect(ui.id("goal")).toHaveValue("top-row");
});

test("a game for a goal with ? cells ends as soon as the goal is met", async ({ ui }) => {
  await ui.open(SIX_MOVES, { mode: "play" });
  await ui.setGoal("1 ? ?\n? ? ?\n? ? ?");
  await expect(ui.id("placed")).toHaveText("0 of 1 tile in place");
  await ui.click("Hints");
  await expect(ui.id("hint-detail")).toHaveText("3 moves to go, proven shortest.");
  await ui.press("ArrowDown", "ArrowDown", "ArrowLeft");
  await expect(ui.id("review")).toContainText("Perfect");
});

test("a board of letters is typed, solved and shared", async ({ ui, page }) => {
  await ui.open(SIX_MOVES);
  await ui.click("Enter a board");
  await ui.setGoal(WORDS_GOAL);
  await ui.expectBoard(WORDS_GOAL);
  await ui.click("Clear");
  await page.keyboard.type("rateyourmindpll");
  await expect(ui.id("verdict-text")).toHaveText("Doubled: L.Missing: A.");
  await ui.press("ArrowLeft", "a");
  await ui.click("Solve it");
  await ui.expectProven();
  await ui.choose("Notation to copy", "Blank directions");
  const { end } = replay(WORDS.replace("_", "0"), await ui.copiedBy("Copy"), "blank");
  expect(end).toBe(WORDS_GOAL.replace("_", "0"));

  const link = await ui.copiedBy("Share");
  await ui.open(SIX_MOVES);
  await ui.visit(link);
  await ui.expectBoard(WORDS);
  await ui.expectProven();
});

test("tiles that are alike keep their identity, and share a piece until they are in place", async ({
  ui,
  page,
}) => {
  await ui.open("1 1 0/2 2 1", { goal: "2 2 1/1 1 0", mode: "play" });
  await ui.choosePicture();
  const [first, second] = [page.locator(".tile").nth(0), page.locator(".tile").nth(1)];
  await expect(first).toHaveCSS("--piece-col", "2");
  await expect(second).toHaveCSS("--piece-col", "2");
  await ui.cell(0).click();
  await expect(first).toHaveCSS("--col", "1");
  await expect(second).toHaveCSS("--col", "2");
});

test("copied names that fit two tiles come with a warning", async ({ ui, context }) => {
  await ui.open("B A/A _", { goal: "A A/B _" });
  await ui.expectProven(4);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await ui.click("Copy");
  await expect(ui.id("message-text")).toHaveText(/^Moves copied\. \S/);
  await ui.choose("Notation to copy", "Tile directions");
  await ui.click("Copy");
  await expect(ui.id("message-text")).toHaveText("Moves copied.");
});

test("repeated tiles are refused without a goal that has them", async ({ ui }) => {
  await ui.open(SIX_MOVES);
  await ui.paste("1 1 2/2 3 3/4 0 4");
  await expect(ui.id("paste-error")).not.toBeEmpty();
  await ui.click("Cancel");
  await ui.setGoal("1 1 2/2 3 3/4 4 0");
  await expect(ui.id("goal")).toHaveValue("own");
  await ui.paste("1 1 2/2 3 3/4 0 4");
  await ui.expectBoard("1 1 2/2 3 3/4 0 4");
  await ui.expectProven(1);
});

test("a pasted board of letters is refused with its wrong tile", async ({ ui }) => {
  await ui.open(WORDS, { goal: WORDS_GOAL });
  await ui.paste("RATE/YOUR/MIND/PL_B");
  await expect(ui.id("paste-error")).toContainText("tile B");
  await ui.id("paste-text").fill("AB/C_");
  await ui.click("Use this board");
  await expect(ui.id("paste-error")).toContainText("needs a goal");
});

test("long names are shown whole", async ({ ui, page }) => {
  const spilling = (boxes: string) =>
    page.locator(boxes).evaluateAll((nodes) =>
      nodes.flatMap((node) => {
        const range = new Range();
        range.selectNodeContents(node);
        const [text, box] = [range.getBoundingClientRect(), node.getBoundingClientRect()];
        const fits = text.left >= box.left && text.right <= box.right && box.right <= innerWidth;
        return fits || node.textContent === "" ? [] : [node.textContent];
      }),
    );

  await ui.open("WWWWWWWW skyblue1 Mountain x/a b c d/e f g h/i j _ k", {
    goal: "Mountain WWWWWWWW skyblue1 x/a b c d/e f g h/i j k _",
  });
  await ui.expectProven();
  for (const width of [1280, 360]) {
    await page.setViewportSize({ width, height: 800 });
    await ui.click("See or change the goal");
    await expect.poll(() => spilling(".tile, #move-list button, #goal-map span")).toEqual([]);
    await ui.click("Cancel");
  }
});

test("a difficulty that a goal does not have gives a random board, and says so", async ({ ui }) => {
  await ui.open("1 2/3 0", { goal: "top-row" });
  await ui.choose("Difficulty", "Hard");
  await ui.click("Shuffle");
  await expect(ui.id("message")).toContainText("No hard board was found");
  await ui.expectProven();
});
