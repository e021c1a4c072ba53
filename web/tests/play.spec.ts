import { EIGHTY_MOVES, HARD_5X5, inOrder, SIX_MOVES } from "./boards.ts";
import { expect, test } from "./fixtures.ts";

test("tiles slide by mouse and keys, and a push is undone as one, also after a reload", async ({ ui }) => {
  await ui.open(SIX_MOVES, { mode: "play" });
  await ui.cell(4).click();
  await ui.expectBoard(SIX_MOVES);
  await ui.cell(0).click();
  await ui.expectBoard("0 1 3/4 2 6/7 5 8");
  await ui.press("ArrowRight", "ArrowLeft", "Shift+ArrowUp");
  await ui.expectBoard("1 2 3/4 5 6/7 0 8");
  await expect(ui.id("played")).toHaveText("5 moves");
  await ui.reload();
  await ui.press("u");
  await ui.expectBoard("1 0 3/4 2 6/7 5 8");
  await ui.click("Undo", "Undo", "Redo");
  await ui.expectBoard("0 1 3/4 2 6/7 5 8");
  await ui.click("Restart");
  await ui.expectBoard(SIX_MOVES);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("tiles slide by tap and swipe", async ({ ui, page, context }) => {
    await ui.open(SIX_MOVES, { mode: "play" });
    await ui.cell(3).tap();
    await ui.expectBoard("4 1 3/0 2 6/7 5 8");
    const device = await context.newCDPSession(page);
    const { x, y } = await ui.centre(5);
    await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    for (const far of [20, 40, 80]) {
      await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x - far, y }] });
    }
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await ui.expectBoard("4 1 3/2 6 0/7 5 8");
  });

  test("the largest boards fit, with the controls in view", async ({ ui, page }) => {
    for (const board of [inOrder(10, 10), inOrder(2, 10), inOrder(10, 2)]) {
      await ui.open(board);
      await expect(ui.id("board")).toBeInViewport({ ratio: 1 });
      await expect(ui.button("Step forward")).toBeInViewport({ ratio: 1 });
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });
});

test("hints lead to the goal", async ({ ui }) => {
  await ui.open(SIX_MOVES, { mode: "play" });
  await ui.press("h");
  await expect(ui.id("hint-words")).toHaveText("Slide 7 down");
  for (let left = 6; left > 0; left--) {
    await expect(ui.id("hint-detail")).toHaveText(new RegExp(`^${left} moves? to go, proven shortest`));
    await ui.press("Space");
  }
  await expect(ui.id("hint-words")).toHaveText("Solved!");
  await expect(ui.id("review")).toContainText("Perfect");
});

test("a game ends at the goal, also in the middle of a push", async ({ ui }) => {
  await ui.open("1 2 3/4 5 6/7 0 8", { mode: "play" });
  await ui.press("ArrowLeft", "ArrowDown", "ArrowRight");
  await ui.expectBoard(inOrder(3, 3));
  await expect(ui.id("review-text")).toContainText("Perfect: 1 move");

  await ui.open("1 2 0/4 5 3/7 8 6", { goal: "top-row", mode: "play" });
  await ui.press("Shift+ArrowUp", "ArrowRight");
  await expect(ui.id("played")).toHaveText("1 move");
  await expect(ui.id("review-text")).toContainText("Perfect: 1 move");
});

test("Solve from here starts with the moves that were left", async ({ ui, page }) => {
  await ui.open(HARD_5X5, { mode: "play" });
  await ui.click("Hints");
  await expect(ui.id("hint-detail")).toContainText("to go");
  await ui.press("Space");
  await expect(ui.id("hint-detail")).toContainText("to go");
  const left = parseInt(await ui.id("hint-detail").innerText());
  const first = await page.evaluate(async () => {
    document.getElementById("solve-here")?.click();
    await Promise.resolve();
    return document.getElementById("length")?.textContent;
  });
  expect(parseInt(first ?? "")).toBeLessThanOrEqual(left);
});

test("a picture is shown whole unless it is to be cropped, and the finished one can be seen", async ({
  ui,
  page,
}) => {
  const shape = async (id: string) => {
    const box = await ui.id(id).boundingBox();
    return box && box.width / box.height;
  };
  await ui.open(SIX_MOVES, { mode: "play" });
  await ui.choosePicture({ width: 300, height: 200 });
  expect(await shape("tiles")).toBeCloseTo(1.5, 1);
  await ui.click("See the finished picture");
  await expect(page.getByRole("dialog").getByRole("img")).toHaveJSProperty("naturalWidth", 300);
  await ui.click("Close");
  await ui.choose("Picture's fit", "Cropped");
  expect(await shape("tiles")).toBeCloseTo(1, 1);
});

test("a review finds the mistake and goes back to it", async ({ ui }) => {
  await ui.open(SIX_MOVES, { mode: "play" });
  await ui.press("ArrowDown", "ArrowLeft");
  await ui.click("Review");
  await expect(ui.id("review")).toContainText("needed 6 moves. You have made 2, and the goal is now 6 away");
  await ui.press("ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp", "ArrowUp", "ArrowLeft");
  await expect(ui.id("review")).toContainText("8 moves, 2 more than the best");
  await ui.click("Move 2 2 left better: 4 down");
  await ui.expectBoard("4 1 3/0 2 6/7 5 8");
  await ui.click("Solve from here");
  await ui.expectProven(5);
});

test("a review ends when moves beyond it are redone, and is renewed at the goal", async ({ ui }) => {
  await ui.open(SIX_MOVES, { mode: "play" });
  await ui.press(
    ...["Left", "Right", "Down", "Down", "Left", "Up", "Up", "Left"].map((way) => `Arrow${way}`),
  );
  await ui.press("u", "u");
  await ui.click("Review");
  await expect(ui.id("review")).toContainText("You have made 6");
  await ui.press("r");
  await expect(ui.id("review")).toBeHidden();
  await ui.press("r");
  await expect(ui.id("review")).toContainText("8 moves, 2 more than the best");
});

test("a review gives way to a solution, a shuffle and a link", async ({ ui, page }) => {
  // With an hour for each review, whatever waits for one never comes.
  await page.addInitScript(() => {
    globalThis.Worker = class extends Worker {
      override postMessage(message: { call?: { method: string; options: object } }): void {
        if (message.call?.method === "review") Object.assign(message.call.options, { timeLimit: 3600 });
        super.postMessage(message);
      }
    };
  });
  async function review(board: string): Promise<string> {
    await ui.open(board, { mode: "play" });
    await ui.press("ArrowUp");
    await ui.click("Review");
    await expect(ui.id("review")).toContainText("Going through");
    return ui.board();
  }

  await review(EIGHTY_MOVES);
  await ui.click("Solve");
  await ui.length();
  await ui.click("Play");
  await expect(ui.id("review")).toContainText("Going through");
  const played = await review(HARD_5X5);
  await ui.click("Shuffle");
  await expect.poll(() => ui.board()).not.toBe(played);
});

test("a review that gave way is taken up again", async ({ ui }) => {
  await ui.open(SIX_MOVES, { mode: "play" });
  await ui.press("ArrowDown");
  await ui.atOnce(["review-start"], ["hints"], ["mode-solve"]);
  await ui.expectProven(6);
  await ui.click("Play");
  await expect(ui.id("review")).toContainText("No mistakes so far");
  await expect(ui.id("hint-words")).toHaveText("Slide 4 down");
});

test("a shuffle is as far from the goal as its difficulty says", async ({ ui }) => {
  await ui.open(inOrder(3, 3));
  const ranges = { Easy: [6, 10], Medium: [15, 20], Hard: [25, 30] } as const;
  for (const [difficulty, [least, most]] of Object.entries(ranges)) {
    const before = await ui.board();
    await ui.choose("Difficulty", difficulty);
    await ui.click("Shuffle");
    await expect.poll(() => ui.board()).not.toBe(before);
    await ui.expectProven();
    expect(await ui.length()).toBeGreaterThanOrEqual(least);
    expect(await ui.length()).toBeLessThanOrEqual(most);
  }
});

test("a picture is cut into tiles, outlasts a reload, and can be removed", async ({ ui, page }) => {
  await ui.open(SIX_MOVES, { mode: "play" });
  await ui
    .id("picture-file")
    .setInputFiles({ name: "a.png", mimeType: "image/png", buffer: Buffer.from("no") });
  await expect(ui.id("message")).toContainText("no picture");
  await ui.choosePicture();
  await expect(ui.id("message")).toBeHidden();
  await ui.reload();
  const tile = page.locator(".tile", { hasText: "6" });
  await expect(tile).toHaveCSS("background-image", /^url\("blob:/);
  await expect(tile).toHaveCSS("--piece-row", "1");
  await expect(tile).toHaveCSS("--piece-col", "2");
  await ui.choose("Tiles show", "Picture");
  await expect(tile.locator("span")).toBeHidden();
  await ui.click("Remove the picture");
  await expect(tile).toHaveCSS("background-image", "none");
  await ui.reload();
  await expect(ui.button("Use your picture…")).toBeVisible();
});

test("a photo is turned as its camera says", async ({ ui }) => {
  await ui.open(SIX_MOVES);
  // A quarter turn clockwise brings the red half to the top.
  await ui.choosePicture({ width: 2000, height: 1500, orientation: 6 });
  const corners = await ui.id("board").evaluate(async (board) => {
    const image = new Image();
    image.src = board.style.getPropertyValue("--picture").split('"')[1] ?? "";
    await image.decode();
    const pen = new OffscreenCanvas(2, 2).getContext("2d");
    pen?.drawImage(image, 0, 0, 2, 2);
    const pixels = pen?.getImageData(0, 0, 2, 2).data ?? [];
    return [0, 4, 8, 12].map((red) => ((pixels[red] ?? 0) > 128 ? "red" : "blue"));
  });
  expect(corners).toEqual(["red", "red", "blue", "blue"]);
  await expect(ui.id("board")).toHaveCSS("--picture-ratio", "0.75");
});

test("a picture of any shape is taken", async ({ ui }) => {
  await ui.open(SIX_MOVES);
  for (const size of [
    { width: 10, height: 2000 },
    { width: 4000, height: 1 },
  ]) {
    await ui.choosePicture(size);
    await ui.click("Remove the picture");
    await expect(ui.button("Use your picture…")).toBeVisible();
  }
});
