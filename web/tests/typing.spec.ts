import { FIFTY_TWO_MOVES, inOrder, SIX_MOVES } from "./boards.ts";
import { expect, test } from "./fixtures.ts";
import type { Ui } from "./ui.ts";

/** `<` is Backspace. */
async function type(ui: Ui, keys: string): Promise<void> {
  const names: Partial<Record<string, string>> = { "\t": "Tab", "\n": "Enter", "<": "Backspace" };
  for (const key of keys) await ui.press(names[key] ?? key);
}

test("a Tab or an Enter skips the blank, unless it is the person's way to end a tile or a row", async ({
  ui,
}) => {
  await ui.open(inOrder(3, 3));
  await ui.click("Enter a board");
  for (const keys of [
    "413726\t58",
    "413726\n58",
    "4 1 3 7 2 6\t5 8\n",
    "413\n726\n058\n",
    "413\n726\n\n58",
    "4\t1\t3\t7\t2\t6\t\t5\t8",
    "4\n1\n3\n7\n2\n6\n0\n5\n8\n",
    "4\t1\t3\n7\t2\t6\n\t5\t8",
  ]) {
    await ui.click("Clear");
    await type(ui, keys);
    expect(await ui.board(), JSON.stringify(keys)).toBe(SIX_MOVES);
  }
});

test("typing over a board empties the skipped cell, and a correction leaves the rest", async ({
  ui,
  page,
}) => {
  await ui.open(inOrder(3, 3));
  await ui.click("Enter a board");
  await page.getByLabel("Row 1, column 1", { exact: true }).click();
  await type(ui, "413726\t58");
  await ui.expectBoard(SIX_MOVES);
  await page.getByLabel("Row 1, column 1", { exact: true }).click();
  await type(ui, "3\t4");
  await ui.expectBoard("3 1 4/7 2 6/0 5 8");
});

test("Backspace takes back the last key, and not the next tile", async ({ ui, page }) => {
  await ui.open(SIX_MOVES);
  await ui.click("Enter a board");
  await page.getByLabel("Row 1, column 1", { exact: true }).click();
  await type(ui, "5<");
  await ui.expectBoard("0 1 3/7 2 6/0 5 8");
  await type(ui, "41 2 <3\t<7");
  await ui.expectBoard(SIX_MOVES);
});

test("no cell swallows digits", async ({ ui }) => {
  await ui.open(inOrder(4, 4));
  await ui.click("Enter a board", "Clear");
  await type(ui, "15141691141201073138 5 2");
  await ui.expectBoard(FIFTY_TWO_MOVES);
  await ui.open(inOrder(3, 3), { goal: "1 ? ?/? ? ?/? ? ?" });
  await ui.click("Enter a board", "Clear");
  await type(ui, "413726058");
  await ui.expectBoard(SIX_MOVES);
});

test("a letter takes the goal's case, also where the goal leaves it open", async ({ ui }) => {
  await ui.open("A B/C _", { goal: "A ?/? ?" });
  await ui.click("Enter a board", "Clear");
  await type(ui, "cab");
  await ui.expectBoard("C A/B 0");
});

test("a phone's keyboard composes each letter once", async ({ ui, page, context }) => {
  await ui.open("R A/T _", { goal: "R A/T _" });
  await ui.click("Enter a board", "Clear");
  const device = await context.newCDPSession(page);
  for (const text of ["t", "ta", "tar"]) {
    await device.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
  }
  await ui.expectBoard("T A/R 0");
  await device.send("Input.insertText", { text: "tar" });
  await expect(page.getByLabel("Row 2, column 2", { exact: true })).toBeFocused();
  await ui.expectBoard("T A/R 0");
});
