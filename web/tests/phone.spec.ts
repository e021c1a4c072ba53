import type { Page } from "@playwright/test";
import { EIGHTY_MOVES, FIFTY_TWO_MOVES, HARD_5X5, SIX_MOVES, UNSOLVABLE } from "./boards.ts";
import { expect, test } from "./fixtures.ts";

test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

/**
 * Notes, after every change of the page, each control that is not where it was. A person's action starts anew, since
 * only results must not move anything.
 */
function watchControls(): void {
  const places = new Map<string, string>();
  const moved = new Set<string>();
  Object.assign(window, { moved });
  for (const type of ["click", "change", "keydown", "paste"])
    addEventListener(type, () => places.clear(), true);
  const look = () => {
    for (const control of document.querySelectorAll("main:not([inert]) :is(button, select, input)[id]")) {
      if (!control.checkVisibility({ visibilityProperty: true })) continue;
      const { x, y, width } = control.getBoundingClientRect();
      const place = [x, y + scrollY, width].map(Math.round).join();
      if ((places.get(control.id) ?? place) !== place) moved.add(control.id);
      places.set(control.id, place);
    }
  };
  // After the page's own drawing.
  new MutationObserver(() => queueMicrotask(look)).observe(document, {
    subtree: true,
    attributes: true,
    childList: true,
  });
}

const moved = (page: Page) => page.evaluate(() => [...(window as unknown as { moved: Set<string> }).moved]);

test.beforeEach(({ page }) => page.addInitScript(watchControls));

test("no control moves as a solution, a proof, a lesson, a hint or a verdict arrives", async ({
  ui,
  page,
}) => {
  await ui.open(FIFTY_TWO_MOVES);
  await ui.expectProven(52);
  await ui.click("Teach me");
  await expect(ui.id("standing")).toContainText("Stage 1");
  await expect(ui.id("lesson")).toBeInViewport({ ratio: 1 });
  await ui.click("Next stage", "Next stage", "Play", "Hints");
  await expect(ui.id("hint-words")).toContainText("Slide");
  await ui.click("Enter a board", "Clear");
  await page.keyboard.type("1 2 3 4 5 6 7 8 9 10 11 12 13 15 14");
  await expect(ui.button("Swap 14 and 15")).toBeInViewport({ ratio: 1 });
  await ui.click("Swap 14 and 15");
  await expect(ui.id("verdict")).toContainText("already solved");
  expect(await moved(page)).toEqual([]);
});

test("a review opens in view under the board, and moves nothing", async ({ ui, page }) => {
  await ui.open(SIX_MOVES, { mode: "play" });
  await ui.press("ArrowLeft", "ArrowLeft", "ArrowDown");
  await ui.button("Review").tap();
  const mistake = page.locator("#mistakes button").first();
  await expect(mistake).toBeInViewport({ ratio: 1 });
  await mistake.tap();
  await ui.expectBoard(SIX_MOVES);
  await expect(ui.id("board")).toBeInViewport({ ratio: 1 });
  expect(await moved(page)).toEqual([]);
});

test("a shuffle is seen, and its button stays under the finger", async ({ ui }) => {
  await ui.open(SIX_MOVES, { mode: "play" });
  await ui.button("Shuffle").scrollIntoViewIfNeeded();
  const before = await ui.button("Shuffle").boundingBox();
  await ui.button("Shuffle").tap();
  await expect.poll(() => ui.board()).not.toBe(SIX_MOVES);
  expect(await ui.button("Shuffle").boundingBox()).toEqual(before);
  await expect(ui.id("board")).toBeInViewport({ ratio: 1 });
  await expect(ui.id("undo-board")).toBeInViewport({ ratio: 1 });
});

test("the question about tables is in view, covers no control, and tells the memory", async ({
  ui,
  page,
}) => {
  await ui.open(HARD_5X5);
  await ui.click("Find a proof");
  await expect(ui.id("tables")).toBeInViewport({ ratio: 1 });
  const [peak = 0, stored = 0] = (await ui.id("tables-text").innerText()).match(/\d+/g)?.map(Number) ?? [];
  expect(peak).toBeGreaterThan(stored);
  for (const name of ["Stop", "Step forward", "Teach me", "Not now"])
    await ui.button(name).tap({ trial: true });
  expect(await moved(page)).toEqual([]);
});

test("each dialog and an unsolvable board's remedy are in view", async ({ ui, page }) => {
  await ui.open(UNSOLVABLE);
  await expect(ui.button("Swap 14 and 15")).toBeInViewport({ ratio: 1 });
  await ui.click("Enter a board");
  await ui.paste("4 1 3/7 2 6/0 8 5");
  await ui.button("Use the goal “Snail”").tap({ trial: true });
  expect(await ui.id("verdict").evaluate((card) => card.scrollHeight <= card.clientHeight)).toBe(true);
  await ui.open(EIGHTY_MOVES);
  for (const name of ["Recent", "Help", "See or change the goal"]) {
    await ui.button(name).tap();
    await expect(page.locator("dialog[open]")).toBeInViewport({ ratio: 1 });
    await ui.press("Escape");
  }
});
