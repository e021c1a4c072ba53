import { inOrder, SIX_MOVES } from "./boards.ts";
import { expect, test } from "./fixtures.ts";

const MARKUP = '<img src=x onerror="document.title=1"><b id="planted">';

test("a shared link opens the same board, goal and mode", async ({ ui, page }) => {
  await ui.open(SIX_MOVES, { mode: "play" });
  await ui.paste("Start: 1 2 0/3 4 5\nGoal: 1 0 2/3 4 5");
  await ui.expectBoard("1 2 0/3 4 5");
  expect(page.url()).toBe(ui.site);
  const link = await ui.copiedBy("Share");
  expect(link).toBe(`${ui.site}#chars=26&board=1+2+0/3+4+5&goal=1+0+2/3+4+5&mode=play`);

  await ui.open(SIX_MOVES);
  await page.goto("about:blank");
  await ui.visit(link);
  await ui.expectBoard("1 2 0/3 4 5");
  await ui.press("ArrowRight");
  await expect(ui.id("hint-words")).toHaveText("Solved!");
});

test("Back and Forward find each board as it was left", async ({ ui, page }) => {
  await ui.visit();
  await ui.paste(SIX_MOVES);
  await ui.expectBoard(SIX_MOVES);
  await ui.click("Play");
  await ui.press("ArrowLeft");
  await ui.open("1 2/0 3");
  await ui.expectProven(1);
  await ui.press("ArrowRight");
  await ui.open(inOrder(3, 4));
  await ui.click("Shuffle");
  await expect(page).toHaveURL(ui.site);
  const shuffled = await ui.board();

  await page.goBack();
  await ui.expectBoard("1 2/3 0");
  await page.goBack();
  await ui.expectBoard("4 1 3/7 2 6/5 0 8");
  await expect(ui.id("played")).toHaveText("1 move");
  await ui.reload();
  await page.evaluate(() => history.go(2));
  await ui.expectBoard(shuffled);
  await page.goBack();
  await ui.expectBoard("1 2/3 0");
});

test("Share links to the board on the screen", async ({ ui }) => {
  await ui.open(SIX_MOVES);
  await ui.expectProven(6);
  await ui.press("ArrowRight");
  expect(await ui.copiedBy("Share")).toContain("board=4+1+3/0+2+6/7+5+8");
});

test("a link that is cut anywhere is refused", async ({ ui, page }) => {
  await ui.open("1 2/0 3/4 5", { goal: "snail", mode: "play" });
  const link = await ui.copiedBy("Share");
  const cuts = Array.from({ length: link.length - ui.site.length - 2 }, (_, less) =>
    link.slice(0, -less - 1),
  );
  for (const cut of [...cuts, `${ui.site}#board=1+2/0+3&go`, `${ui.site}#board=1+2/0+3&goal=`]) {
    await page.goto(cut);
    await expect(ui.id("message").filter({ hasText: /cut off|no board/ }), cut).toBeVisible();
    await ui.id("message-close").dispatchEvent("click");
  }
  await ui.expectBoard("1 2/0 3/4 5");
});

test("a malformed link opens the page with a message", async ({ ui, page }) => {
  const links = ["nonsense", "board=%E0%A4%A", "board=1+2+3", "board=1+2/3+0&goal=nowhere", "board=%00"];
  // The first is met as the page loads, and the others by a page that is open.
  for (const fragment of links) {
    await ui.visit(`${ui.site}#${fragment}`);
    await expect(ui.id("message")).toBeVisible();
    await expect(ui.id("message")).toContainText("This link cannot be opened.");
    await ui.id("message-close").dispatchEvent("click");
    await expect(page.locator(".tile")).toHaveCount(16);
  }
});

test("markup in a link, a paste or a goal is shown as text", async ({ ui, page }) => {
  await ui.open(SIX_MOVES);
  await page.goto(`${ui.site}#board=${encodeURIComponent(`1 2 3/4 ${MARKUP} 0`)}`);
  await expect(ui.id("message")).toContainText("This link cannot be opened.");
  await ui.paste(`1 2 3/4 <i> <u>/7 8 0\n${MARKUP}`);
  await expect(ui.id("paste-error")).not.toBeEmpty();
  await expect(ui.id("paste-text")).toHaveValue(/<img src=x/);
  await ui.click("Cancel");
  await ui.setGoal("1 2 3/4 <i> <u>/7 8 0");
  await expect(ui.id("goal-error")).toContainText("<i>");
  await ui.click("Cancel");
  await ui.paste(JSON.stringify({ id: MARKUP, board: "1 2/0 3" }));
  await ui.expectProven(1);
  await expect(page.locator("#planted, img[src=x], i, u")).toHaveCount(0);
});

test("a board past 10x10 gets a clear message", async ({ ui, page }) => {
  await ui.open(SIX_MOVES);
  await page.goto(`${ui.site}#board=${inOrder(11, 3)}`);
  await expect(ui.id("message")).toContainText("11×3, and the page takes boards up to 10×10");
  await ui.paste(inOrder(256, 256));
  await expect(ui.id("paste-error")).toContainText("256×256, and the page takes boards up to 10×10");
  await ui.paste(inOrder(100, 100));
  await expect(ui.id("paste-error")).toContainText("100×100");
  await ui.click("Cancel");
  await ui.setGoal(inOrder(2, 11));
  await expect(ui.id("goal-error")).toContainText("up to 10×10");
  await ui.expectBoard(SIX_MOVES);
});
