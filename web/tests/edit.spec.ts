import { FIFTY_TWO_MOVES, inOrder, SIX_MOVES, UNSOLVABLE } from "./boards.ts";
import { expect, test } from "./fixtures.ts";

test("a board is typed into the grid, with or without separators", async ({ ui, page }) => {
  await ui.open(inOrder(4, 4));
  await ui.click("Enter a board", "Clear");
  await expect(ui.id("verdict")).toContainText("15 tiles to go");
  await page.keyboard.type("15 14 1 6\n9114120,10,7,3");
  await expect(ui.id("verdict")).toContainText("Missing: 2, 5, 8 and 13.");
  await ui.press("Tab", "1", "3", "Tab", "8", "9", "Backspace", "5", "2");
  await ui.expectBoard(FIFTY_TWO_MOVES);
  await ui.click("Solve it");
  await ui.expectProven(52);
});

test("a run of separators counts as one, and Enter still skips a cell", async ({ ui, page }) => {
  await ui.open(inOrder(4, 4));
  await ui.click("Enter a board");
  for (const text of [
    "15, 14, 1, 6 / 9, 11, 4, 12 / 0, 10, 7, 3 / 13, 8, 5, 2",
    "15  14  1  6,\n  9 | 11 | 4 | 12\n\n10 7 3 ;\n13 8 5 2 \n",
  ]) {
    await ui.click("Clear");
    await page.keyboard.type(text);
    await ui.expectBoard(FIFTY_TWO_MOVES);
  }
});

test("doubled, stray and missing tiles are named at once", async ({ ui, page }) => {
  await ui.open(SIX_MOVES);
  await ui.click("Enter a board");
  await page.getByLabel("Row 1, column 1", { exact: true }).fill("5");
  await expect(ui.id("verdict-text")).toHaveText("Doubled: 5.Missing: 4.");
  await expect(page.locator(".tile.flagged")).toHaveText(["5", "5"]);
  await page.getByLabel("Row 3, column 1", { exact: true }).fill("9");
  await expect(ui.id("verdict")).toContainText("Not in the goal: 9.");
  await expect(ui.id("verdict")).toContainText("One cell must be empty");
  await ui.click("Solve");
  await expect(ui.id("solve")).toBeHidden();
  await ui.click("Edit the board", "Put in order");
  await ui.expectBoard(inOrder(3, 3));
});

test("tiles are swapped by clicks, by dragging and by keys", async ({ ui }) => {
  await ui.open(inOrder(2, 3));
  await ui.click("Enter a board", "Swap", "1, row 1, column 1", "5, row 2, column 2");
  await ui.expectBoard("5 2 3/4 1 0");
  await ui.drag(2, 5);
  await ui.expectBoard("5 2 0/4 1 3");
  await ui.button("5, row 1, column 1").focus();
  await ui.press("Enter", "ArrowDown", "Space");
  await ui.expectBoard("4 2 0/5 1 3");
});

test("an unsolvable board says why, and each remedy works", async ({ ui, page }) => {
  await ui.open(UNSOLVABLE);
  await expect(ui.id("verdict-text")).toHaveText(/^Check the tiles\D*14 and 15 and swap them\D*$/);
  await expect(page.locator(".tile.flagged")).toHaveText(["15", "14"]);
  await ui.click("Swap 14 and 15");
  await ui.expectProven(0);

  await ui.paste("1 3 4/8 0 2/7 6 5");
  await ui.click("Use the goal “Snail”");
  await ui.expectProven(4);
  await expect(ui.id("goal")).toHaveValue("snail");
});

test("pasted text is read in the command's forms, with its goal", async ({ ui }) => {
  await ui.open(inOrder(2, 3));
  const forms: [text: string, board: string][] = [
    ["1 2 3 4 0 5", "1 2 3/4 0 5"],
    ["[[4,1,3],[7,2,6],[0,5,8]]", SIX_MOVES],
    ["3\n1 2 3\n4 _ 6\n7 5 8\n", "1 2 3/4 0 6/7 5 8"],
    ["Start: 1 2 0/3 4 5\nGoal: 0 1 2/3 4 5", "1 2 0/3 4 5"],
  ];
  for (const [text, board] of forms) {
    await ui.paste(text);
    await ui.expectBoard(board);
  }
  await ui.expectProven(2);
});

test("a pasted list takes the present size, unless its text shows another", async ({ ui }) => {
  const list = inOrder(4, 4).replaceAll("/", " ");
  const forms: [present: string, text: string, board: string][] = [
    [inOrder(2, 8), list, inOrder(2, 8)],
    [inOrder(2, 8), inOrder(4, 4).replaceAll("/", "\n"), inOrder(4, 4)],
    [inOrder(2, 8), `4\n${list}`, inOrder(4, 4)],
    [inOrder(2, 8), `Size: 4x4\n${list}`, inOrder(4, 4)],
    // As 2x4, its first number would be an index.
    [inOrder(2, 4), "8 1 2 3 4 5 6 7 0", "8 1 2/3 4 5/6 7 0"],
  ];
  for (const [present, text, board] of forms) {
    await ui.open(present);
    await ui.paste(text);
    await expect(ui.page).toHaveURL(ui.site);
    await ui.expectBoard(board);
  }
  await ui.open(inOrder(2, 3));
  await ui.paste("Start: 1 2 0 3 4 5\nGoal: 0 1 2 3 4 5");
  await ui.expectProven(2);
});

test("pasted tiles that count from 0 are solved towards their own goal", async ({ ui }) => {
  await ui.open(inOrder(3, 3));
  await ui.paste("Start: 0 1 2/3 4 5/6 _ 7\nGoal: blank-last");
  await ui.expectProven(1);
  await expect(ui.id("step-words")).toHaveText("Slide 7 left");
  await ui.paste("Start: 0 4 1/3 _ 2/6 7 5\nGoal: top-row");
  await ui.expectBoard("1 5 2/4 0 3/7 8 6");
  await ui.expectProven(3);
});

test("a bad paste can be corrected in place", async ({ ui }) => {
  await ui.open(inOrder(2, 2));
  await ui.click("Enter a board", "Paste…");
  await ui.id("paste-text").fill("4 1 3/7 2 6/0 5 5");
  await ui.click("Use this board");
  await expect(ui.id("paste-error")).toContainText(/5 appears twice.*8 is missing.*works: 1 2 \/ 3 0$/);
  await ui.id("paste-text").fill(SIX_MOVES);
  await ui.click("Use this board");
  await expect(ui.id("paste-dialog")).toBeHidden();
  await ui.expectBoard(SIX_MOVES);
});

test("a pasted goal becomes the goal, and the board stays", async ({ ui }) => {
  await ui.open(SIX_MOVES);
  for (const [text, length] of [
    ["Goal: 1 2 3/4 5 6/7 0 8", 5],
    ["goal: blank-last", 6],
  ] as const) {
    await ui.paste(text);
    await ui.expectProven(length);
    await ui.expectBoard(SIX_MOVES);
  }
});

test("sizes and goals are chosen", async ({ ui }) => {
  await ui.open(SIX_MOVES);
  await ui.click("Enter a board");
  await ui.choose("Columns", "10");
  await ui.choose("Rows", "2");
  await ui.expectBoard(inOrder(2, 10));
  await ui.choose("Goal", "Blank first");
  await expect(ui.id("goal-thumb").locator("span").first()).toHaveClass("blank");
  await ui.choose("Columns", "2");
  await ui.expectBoard("0 1/2 3");

  await ui.setGoal("1 2 3/4 5");
  await expect(ui.id("goal-error")).not.toBeEmpty();
  await ui.click("Cancel");
  await expect(ui.id("goal")).toHaveValue("blank-first");
  await ui.setGoal("8 7 6\n5 4 3\n2 1 0");
  await ui.expectBoard("8 7 6/5 4 3/2 1 0");
  await ui.paste("8 7 6/5 4 3/0 2 1");
  await ui.click("Solve it");
  await ui.expectProven(2);
});

test("a choice builds on those whose board is still being dealt", async ({ ui, page }) => {
  async function expectPuzzle(rows: number, cols: number, goal: string): Promise<void> {
    await expect(ui.id("board")).toHaveAttribute("aria-busy", "false");
    await expect(page.locator(".tile")).toHaveCount(rows * cols);
    await expect(ui.id("rows")).toHaveValue(String(rows));
    await expect(ui.id("cols")).toHaveValue(String(cols));
    await expect(ui.id("goal")).toHaveValue(goal);
  }

  await ui.open(inOrder(2, 3), { mode: "play" });
  await ui.atOnce(["rows", "7"], ["cols", "7"], ["shuffle"]);
  await expectPuzzle(7, 7, "blank-last");
  await ui.atOnce(["rows", "5"], ["cols", "5"], ["goal", "snail"]);
  await expectPuzzle(5, 5, "snail");
  await ui.atOnce(["goal", "fringe"], ["cols", "4"]);
  await expectPuzzle(5, 4, "fringe");
  await ui.atOnce(["rows", "2"], ["goal", "top-rows:4"]);
  await expect(ui.id("message")).toBeVisible();
  await expectPuzzle(5, 4, "fringe");
});
