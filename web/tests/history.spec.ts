import { readFileSync } from "node:fs";
import { HARD_5X5, inOrder, SIX_MOVES } from "./boards.ts";
import { expect, test } from "./fixtures.ts";
import { seeded } from "./seeded.ts";
import { Ui } from "./ui.ts";

const PLAYED = "0 1 3/4 2 6/7 5 8";

async function playTwoMoves(ui: Ui): Promise<void> {
  await ui.open(SIX_MOVES, { mode: "play" });
  await ui.press("ArrowDown", "ArrowDown");
  await ui.expectBoard(PLAYED);
}

async function expectGame(ui: Ui): Promise<void> {
  await ui.expectBoard(PLAYED);
  await expect(ui.id("played")).toHaveText("2 moves");
}

test("a game outlasts its tab and a friend's link", async ({ ui, context }) => {
  await playTwoMoves(ui);
  await ui.page.close();
  const other = new Ui(await context.newPage(), ui.site);
  await other.open("1 2/0 3");
  await other.click("Recent");
  await other.page.getByRole("button", { name: "3×3 game of 2 moves" }).click();
  await expectGame(other);
});

const REPLACEMENTS: Record<string, (ui: Ui) => Promise<void>> = {
  Shuffle: (ui) => ui.click("Shuffle"),
  "a new size": (ui) => ui.choose("Rows", "4"),
  Clear: (ui) => ui.click("Enter a board", "Clear"),
  "Put in order": (ui) => ui.click("Enter a board", "Put in order"),
  "Solve from here": (ui) => ui.click("Solve from here"),
  Restart: (ui) => ui.click("Restart"),
  "another goal": (ui) => ui.setGoal("A B/C _"),
  "a paste": (ui) => ui.paste("1 2/0 3"),
};

for (const [name, replace] of Object.entries(REPLACEMENTS)) {
  test(`Undo brings the game back after ${name}, also after a reload`, async ({ ui }) => {
    await playTwoMoves(ui);
    await replace(ui);
    await expect(ui.id("undo-board")).toBeVisible();
    await ui.reload();
    await ui.id("undo-board").click();
    await expect(ui.id("undo-board")).toBeHidden();
    await ui.click("Play");
    await expectGame(ui);
  });
}

test("confirming the same goal, or a slip in one, leaves the game alone", async ({ ui }) => {
  await playTwoMoves(ui);
  await ui.click("See or change the goal", "Use this goal");
  await expect(ui.id("goal-dialog")).toBeHidden();
  await expectGame(ui);
  await ui.setGoal("1 2 3/4 5 5/7 8 0");
  await expect(ui.id("goal-error")).toContainText("This goal needs 5");
  await expectGame(ui);
  await ui.click("Use this goal");
  await expect(ui.id("goal")).toHaveValue("own");
});

test("playing on from far back keeps the game as it was", async ({ ui }) => {
  await playTwoMoves(ui);
  await ui.press("ArrowLeft", "ArrowUp", "u", "u", "u", "u", "ArrowLeft");
  await ui.click("Recent");
  await expect(ui.page.locator("#recent-list li")).toHaveText([/game of 4 moves/]);
});

test("the same link, opened again, starts afresh", async ({ ui, context }) => {
  for (const tab of [ui, ui, new Ui(await context.newPage(), ui.site)]) {
    await tab.open(SIX_MOVES);
    await tab.expectProven(6);
    await tab.press("ArrowRight");
    await expect(tab.id("step-count")).toHaveText("Step 2 of 6");
  }
});

test("a tab that is only searching does not become the latest", async ({ ui, context }) => {
  await ui.open(HARD_5X5);
  const [playing, fresh] = [
    new Ui(await context.newPage(), ui.site),
    new Ui(await context.newPage(), ui.site),
  ];
  await playTwoMoves(playing);
  await ui.reload();
  await ui.length();
  await fresh.visit();
  await expectGame(fresh);
});

test("a reload keeps a search stopped", async ({ ui }) => {
  await ui.open(HARD_5X5);
  const length = await ui.length();
  await ui.click("Stop");
  await ui.reload();
  await expect(ui.id("standing")).toContainText("Stopped");
  expect(await ui.length()).toBeLessThanOrEqual(length);
});

for (const version of [1, 2]) {
  test(`what version ${version} of the page stored still opens`, async ({ ui, page }) => {
    const stored = readFileSync(
      new URL(`../../tests/fixtures/page-v${version}.json`, import.meta.url),
      "utf8",
    );
    await page.goto(`${ui.site}manifest.json`);
    await page.evaluate((text) => {
      for (const [key, value] of Object.entries(JSON.parse(text) as object)) {
        localStorage.setItem(key, typeof value === "string" ? value : JSON.stringify(value));
      }
    }, stored);
    await ui.open("1 2/0 3");
    await ui.id("undo-board").click();
    await expectGame(ui);
    await ui.press("u");
    await ui.expectBoard(SIX_MOVES);
    await ui.click("Solve");
    await expect(ui.id("step-count")).toContainText("Step 2 of");
  });
}

test("after random actions, reloads and new tabs, every board and game is still there", async ({
  ui,
  context,
}) => {
  const random = seeded(29);
  const tabs = [ui];
  /** Each is a start, and the number of moves of a game from it. */
  const had = new Map<string, { start: string; moves: number; end: string }>();
  const settle = async (tab: Ui) => {
    await expect(tab.id("board")).toHaveAttribute("aria-busy", "false");
    await tab.activate("Play");
    await expect(tab.id("play")).toBeVisible();
  };
  const actions: ((tab: Ui) => Promise<void>)[] = [
    (tab) => tab.activate("Shuffle"),
    (tab) => tab.choose("Columns", random.pick(["3", "4"])),
    (tab) => tab.activate("Enter a board", "Clear", "Put in order", "Play", "Shuffle"),
    (tab) => tab.id("restart").dispatchEvent("click"),
    (tab) => tab.id("undo-board").dispatchEvent("click"),
    (tab) => tab.reload(),
    (tab) => tab.open(random.pick([SIX_MOVES, "8 6 7/2 5 4/3 0 1"])),
    async (tab) => {
      const opened = new Ui(await context.newPage(), tab.site);
      await opened.visit();
      await settle(opened);
      if (tabs.push(opened) > 3) await tabs.shift()?.page.close();
    },
  ];

  await ui.open(SIX_MOVES, { mode: "play" });
  for (let turn = 0; turn < 30; turn++) {
    const tab = random.pick(tabs);
    await tab.press(...[0, 1, 2].map(() => `Arrow${random.pick(["Up", "Down", "Left", "Right"])}`));
    const [end, moves] = [await tab.board(), parseInt(await tab.id("played").innerText())];
    await tab.activate("Enter a board");
    const start = await tab.board();
    await tab.activate("Play");
    had.set(`${start} ${moves} ${end}`, { start, moves, end });
    await random.pick(actions)(tab);
    if (!tab.page.isClosed()) await settle(tab);
  }

  const last = new Ui(await context.newPage(), ui.site);
  await last.open(inOrder(2, 2));
  for (const { start, moves, end } of had.values()) {
    let isFound = false;
    await last.activate("Recent");
    const items = last.page.locator("#recent-list button", { hasText: start });
    // Opening one moves it to the front, so the last is always one that has not been tried.
    for (let left = await items.count(); left > 0 && !isFound; left--) {
      await items.last().dispatchEvent("click");
      await settle(last);
      const length = parseInt(await last.id("played").innerText());
      for (let step = length; step > moves; step--) await last.press("u");
      isFound = length >= moves && (await last.board()) === end;
      for (let step = length; step > moves; step--) await last.press("r");
      await last.open(inOrder(2, 2));
      if (!isFound) await last.activate("Recent");
    }
    expect(isFound, `${moves} moves from ${start}`).toBe(true);
  }
});
