import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { SIX_MOVES, UNSOLVABLE } from "./boards.ts";
import { expect, test } from "./fixtures.ts";

async function expectNoFault(page: Page): Promise<void> {
  // The legacy mode spares axe a second tab, which only frames need.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

const LOOKS = [
  { colorScheme: "light", viewport: { width: 1280, height: 800 } },
  { colorScheme: "dark", viewport: { width: 360, height: 640 } },
] as const;

for (const look of LOOKS) {
  test.describe(`${look.colorScheme}, ${look.viewport.width} px`, () => {
    // Colours must have settled when axe measures them.
    test.use({ ...look, contextOptions: { reducedMotion: "reduce" } });

    test("axe finds no fault in any mode", async ({ ui, page }) => {
      await ui.open(SIX_MOVES);
      await ui.expectProven(6);
      await ui.press("ArrowRight");
      await expectNoFault(page);

      await ui.click("Play", "Hints");
      await ui.press("ArrowLeft");
      await ui.click("Review");
      await expect(ui.id("mistakes")).not.toBeEmpty();
      await ui.choosePicture();
      await expectNoFault(page);

      await ui.click("Enter a board");
      await page.getByLabel("Row 1, column 1", { exact: true }).fill("5");
      await ui.click("Share");
      await expectNoFault(page);

      await ui.paste(UNSOLVABLE);
      await expect(ui.button("Swap 14 and 15")).toBeVisible();
      await ui.click("Swap");
      await expectNoFault(page);

      await ui.setGoal("nowhere");
      await expect(ui.id("goal-error")).not.toBeEmpty();
      await expectNoFault(page);
      await ui.click("Cancel", "Help");
      await expectNoFault(page);
    });
  });
}

test("a screen reader finds the board and hears the moves", async ({ ui, page }) => {
  await ui.open("1 2/0 3");
  await ui.expectProven(1);
  await expect(ui.id("announcer")).toHaveText("1 move. Proven shortest.");
  await expect(page.getByRole("grid")).toMatchAriaSnapshot(`
    - grid "Board":
      - row:
        - gridcell "1, in place"
        - gridcell "2, in place"
      - row:
        - gridcell "blank"
        - gridcell "3, slide left next"
  `);
  await ui.click("Play");
  await ui.cell(0).dispatchEvent("click");
  await expect(ui.id("announcer")).toHaveText("Move 1: 1 down");
});

test("the focus stays near a control that has gone", async ({ ui }) => {
  await ui.open(UNSOLVABLE);
  await ui.button("Swap 14 and 15").press("Enter");
  await expect(ui.id("panel")).toBeFocused();
});

test("tiles slide, unless motion is reduced", async ({ ui, page }) => {
  await ui.open(SIX_MOVES, { mode: "play" });
  const tile = page.locator(".tile", { hasText: "7" });
  const before = await tile.elementHandle();
  await ui.press("ArrowDown");
  expect(await tile.evaluate((node, old) => node === old, before)).toBe(true);
  await expect(tile).toHaveCSS("transition-property", /transform/);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(tile).toHaveCSS("transition-property", "none");
});

test("Space and the arrows go to the board after a pointer has used a control", async ({ ui, page }) => {
  await ui.open(SIX_MOVES);
  await ui.expectProven(6);
  await ui.id("rows").click();
  await ui.press("Escape", "ArrowDown", "ArrowRight");
  await expect(ui.id("rows")).toHaveValue("3");
  await expect(ui.id("step-count")).toHaveText("Step 2 of 6");

  await ui.click("Play", "Hints");
  await expect(ui.id("hint-words")).toHaveText("Slide 7 down");
  await ui.press("Space");
  await expect(ui.id("hint-words")).toHaveText("Slide 4 down");
  await ui.click("Help", "Close");
  await ui.press("Space");
  await expect(ui.id("played")).toHaveText("2 moves");

  // An open menu keeps its keys.
  await ui.id("rows").click();
  await ui.press("ArrowDown", "Enter");
  await expect(page.locator(".tile")).toHaveCount(12);
  await ui.press("ArrowDown", "ArrowUp");
  await expect(ui.id("played")).toHaveText(/^[12] move/);
  await expect(ui.id("rows")).toHaveValue("4");
});

test("a control that the keyboard chose has its keys, until a move is made", async ({ ui }) => {
  await ui.open(SIX_MOVES, { mode: "play" });
  await ui.click("Hints");
  await ui.press("Shift+Tab", "Tab", "Space");
  await expect(ui.id("hints")).toHaveAttribute("aria-pressed", "false");
  await ui.id("difficulty").press("ArrowUp");
  await expect(ui.id("difficulty")).toHaveValue("hard");
  await ui.press("Tab", "ArrowDown", "h");
  await expect(ui.id("hint-words")).toHaveText("Slide 4 down");
  await ui.press("Space");
  await ui.expectBoard("0 1 3/4 2 6/7 5 8");
});
