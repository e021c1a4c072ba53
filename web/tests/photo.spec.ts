import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { SIX_MOVES } from "./boards.ts";
import { expect, test as base } from "./fixtures.ts";
import { openStudio } from "./photos/studio.ts";
import { withOrientation, type Ui } from "./ui.ts";

interface Drawn {
  tiles: number[];
  board: string;
  photo: Buffer;
  finished: Buffer;
}

const test = base.extend<
  object,
  { draw: (kind: "numbers" | "picture", size: number, megapixels?: number) => Promise<Drawn> }
>({
  draw: [
    async ({ browser }, use) => {
      const { page, fonts, close } = await openStudio(browser);
      await use(async (kind, size, megapixels) => {
        const wanted = { fonts: kind === "numbers" ? fonts : undefined, size, megapixels };
        const { tiles, photo, finished } = await page.evaluate(
          ({ fonts, size, megapixels }) => trial.filesOf(7, fonts, size, megapixels),
          wanted,
        );
        const rows = Array.from({ length: size }, (_, row) =>
          tiles.slice(row * size, (row + 1) * size).join(" "),
        );
        return {
          tiles,
          board: rows.join("/"),
          photo: Buffer.from(photo, "base64"),
          finished: Buffer.from(finished ?? "", "base64"),
        };
      });
      await close();
    },
    { scope: "worker" },
  ],
});

test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

async function give(ui: Ui, button: string, buffer: Buffer): Promise<void> {
  const chooser = ui.page.waitForEvent("filechooser");
  await ui.button(button).tap();
  await (await chooser).setFiles({ name: "board.jpg", mimeType: "image/jpeg", buffer });
}

const givePhoto = (ui: Ui, buffer: Buffer) => give(ui, "Read a board from a photo", buffer);

/** The reading over the picture, as a flat list. */
const readingOf = (page: Page) =>
  page
    .locator(".read:not([hidden])")
    .evaluateAll((cells) => cells.map((cell) => parseInt(cell.textContent) || 0));

async function dispatchFile(page: Page, type: "drop" | "paste", file: Buffer): Promise<void> {
  await page.evaluate(
    ({ type, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "image.jpg", { type: "image/jpeg" }));
      const options = { bubbles: true, cancelable: true, dataTransfer: transfer, clipboardData: transfer };
      document.body.dispatchEvent(
        type === "drop" ? new DragEvent(type, options) : new ClipboardEvent(type, options),
      );
    },
    { type, bytes: [...file] },
  );
}

test("numbered tiles are read, checked, and followed on the person's own tiles", async ({
  ui,
  page,
  draw,
}) => {
  const { tiles, board, photo } = await draw("numbers", 4);
  await ui.open(SIX_MOVES);
  await givePhoto(ui, photo);
  await expect.poll(() => readingOf(page)).toEqual(tiles);
  await ui.expectBoard(SIX_MOVES);
  for (const id of ["photo-frame", "photo-status", "photo-use"])
    await expect(ui.id(id)).toBeInViewport({ ratio: 1 });
  expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([]);

  await ui.click("Solve this board");
  await ui.expectBoard(board);
  await ui.expectProven();
  await ui.reload();
  const tile = page.locator(".tile", { hasText: /^1$/ });
  await expect(tile).toHaveCSS("background-image", /^url\("blob:/);
  await ui.click("Undo");
  await ui.expectBoard(SIX_MOVES);
  await expect(tile).toHaveCSS("background-image", "none");
});

test("a wrong cell makes the reading unsolvable, and one tap mends it", async ({ ui, page, draw }) => {
  const { tiles, photo } = await draw("numbers", 4);
  const [a = 0, b = 0] = [1, 7].map((tile) => tiles.indexOf(tile));
  await ui.open(SIX_MOVES);
  await dispatchFile(page, "drop", photo);
  await page.locator(".read").nth(a).tap();
  await ui.id("photo-choices").getByRole("button", { name: "7", exact: true }).tap();
  expect(await readingOf(page)).toEqual(tiles.with(a, 7).with(b, 1));
  await expect(ui.id("photo-status")).toContainText("probably misread");
  await expect(page.locator(".read.doubtful")).toHaveCount(2);
  await expect(page.locator(".read").nth(b)).toHaveText("1?");
  await page.locator(".read").nth(b).tap();
  await ui.id("photo-choices").getByRole("button", { name: "7", exact: true }).tap();
  expect(await readingOf(page)).toEqual(tiles);
});

test("a board on its side is turned, a stray file loses nothing, and the goal can be chosen", async ({
  ui,
  page,
  draw,
}) => {
  const { tiles, photo } = await draw("numbers", 4);
  await ui.open(SIX_MOVES);
  await givePhoto(ui, withOrientation(photo, 6));
  await expect.poll(() => readingOf(page)).toEqual(tiles);
  await dispatchFile(page, "drop", Buffer.from("4 1 3"));
  await expect(ui.id("photo-status")).toContainText("no picture");
  expect(await readingOf(page)).toEqual(tiles);
  await expect(ui.id("photo-goal")).toHaveValue("Blank last");
  await expect(page.locator(".read.doubtful")).toHaveCount(0);
  await ui.id("photo-goal").selectOption("Blank first");
  await expect(page.locator(".read.doubtful")).toHaveCount(2);
  await ui.id("photo-choices").getByRole("button").nth(1).press("Enter");
  await expect(page.locator("#photo-dialog :focus")).toHaveCount(1);
  await ui.click("Solve this board");
  await expect(ui.id("goal")).toHaveValue("blank-first");
});

test("the corners, the size and the way up can be changed", async ({ ui, page, draw }) => {
  const { tiles, photo } = await draw("numbers", 4);
  await ui.open(SIX_MOVES);
  await dispatchFile(page, "paste", photo);
  await expect.poll(() => readingOf(page)).toEqual(tiles);
  await ui.choose("The tiles show", "Numbers");
  await ui.click("Zoom out");
  const box = await ui.button("Top left corner").boundingBox();
  const [x, y] = [(box?.x ?? 0) + 18, (box?.y ?? 0) + 18];
  const drag = async (from: number, to: number) => {
    await page.mouse.move(x + from, y + from);
    await page.mouse.down();
    await page.mouse.move(x + to, y + to, { steps: 3 });
    await page.mouse.up();
    await expect(ui.id("photo-dialog")).toHaveAttribute("aria-busy", "false");
  };
  await drag(0, 45);
  await expect(page.locator(".read.doubtful").first()).toBeVisible();
  await drag(45, 0);
  expect(await readingOf(page)).toEqual(tiles);
  await ui.click("Turn");
  await expect(ui.id("photo-status")).toContainText(/doubt|clear|misread/);
  expect(await readingOf(page)).not.toEqual(tiles);
  await ui.click("Turn", "Turn", "Turn");
  await expect.poll(() => readingOf(page)).toEqual(tiles);
  await ui.choose("Rows in the picture", "5");
  await expect(page.locator(".read")).toHaveCount(20);
});

test("a reading that arrives while a corner is moved leaves it where it is", async ({ ui, page, draw }) => {
  const { tiles, photo } = await draw("numbers", 4);
  await ui.open(SIX_MOVES);
  await givePhoto(ui, photo);
  await expect.poll(() => readingOf(page)).toEqual(tiles);
  await ui.click("Zoom out");
  const corner = ui.button("Top left corner");
  const before = await corner.getAttribute("style");
  // In one task, so that the reading which the first key asks for comes while the second is held.
  const moved = await corner.evaluate((handle) => {
    for (const type of ["keydown", "keyup"])
      handle.dispatchEvent(new KeyboardEvent(type, { key: "ArrowDown" }));
    handle.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    return handle.getAttribute("style");
  });
  expect(moved).not.toBe(before);
  await expect(ui.id("photo-dialog")).toHaveAttribute("aria-busy", "false");
  expect(await corner.getAttribute("style")).toBe(moved);
});

test("picture tiles are matched with the finished picture", async ({ ui, page, draw }) => {
  const { tiles, board, photo, finished } = await draw("picture", 4);
  await ui.open(SIX_MOVES);
  await givePhoto(ui, photo);
  await expect(ui.id("photo-status")).toContainText("Add the finished picture");
  await give(ui, "Finished picture…", (await draw("numbers", 3)).photo);
  await expect(ui.id("photo-status")).toContainText("matches badly");
  await give(ui, "Finished picture…", finished);
  await expect.poll(() => readingOf(page)).toEqual(tiles);
  await expect(ui.id("photo-rows")).toBeInViewport({ ratio: 1 });
  await ui.click("Solve this board");
  await ui.expectBoard(board);
  await ui.expectProven();
  await expect(ui.id("goal")).toHaveValue("blank-last");
  await expect(ui.button("See the finished picture")).toBeVisible();
});

test("without a finished picture, the pieces are dragged into order", async ({ ui, page, draw }) => {
  const { tiles, board, photo } = await draw("picture", 3);
  await ui.open(SIX_MOVES);
  await givePhoto(ui, photo);
  await expect(ui.id("photo-pieces")).toBeInViewport({ ratio: 1 });
  await expect(ui.id("photo-use")).toHaveAttribute("aria-disabled", "true");
  const pieces = page.locator("#photo-pieces button");
  const laid = [...tiles];
  for (let place = 0; place < 8; place++) {
    const from = laid.indexOf(place + 1);
    if (from === place) continue;
    if (place % 2 === 0) await pieces.nth(from).dragTo(pieces.nth(place), { steps: 3 });
    else for (const one of [from, place]) await pieces.nth(one).tap();
    [laid[from], laid[place]] = [laid[place] ?? 0, place + 1];
  }
  await ui.click("Solve this board");
  await ui.expectBoard(board);
  await ui.expectProven();
});

test("pieces that look alike are alike, so their board can be solved", async ({ ui, page }) => {
  // Two plain pieces, and the last two exchanged.
  const [photo, finished] = await page.evaluate(() =>
    [
      [0, 1, 2, 3, 4, 5, 7, 6],
      [0, 1, 2, 3, 4, 5, 6, 7, 8],
    ].map((pieces) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 300, height: 300 });
      const pen = canvas.getContext("2d");
      if (!pen) return "";
      pen.fillRect(0, 0, 300, 300);
      for (const [cell, piece] of pieces.entries()) {
        pen.setTransform(1, 0, 0, 1, (cell % 3) * 100, Math.floor(cell / 3) * 100);
        pen.fillStyle = piece < 2 ? "skyblue" : `hsl(${piece * 50} 60% 60%)`;
        pen.fillRect(2, 2, 96, 96);
        pen.fillStyle = "navy";
        pen.beginPath();
        if (piece >= 2) pen.arc(50, 50, 36, piece, piece + 2.5);
        pen.fill();
      }
      return canvas.toDataURL().replace(/.*,/, "");
    }),
  );
  await ui.open(SIX_MOVES);
  await givePhoto(ui, Buffer.from(photo ?? "", "base64"));
  await give(ui, "Finished picture…", Buffer.from(finished ?? "", "base64"));
  await expect.poll(() => readingOf(page)).toEqual([1, 1, 3, 4, 5, 6, 8, 7, 0]);
  await ui.click("Solve this board");
  await ui.expectBoard("1 1 3/4 5 6/8 7 0");
  await ui.expectProven();
});

test("what is no picture, too large, or shows no board gets a message, and the board stays", async ({
  ui,
  page,
  draw,
}) => {
  const { photo } = await draw("numbers", 3);
  const huge = Buffer.from(photo);
  const frame = huge.indexOf(Buffer.from([0xff, 0xc0]));
  huge.writeUInt16BE(12_000, frame + 5);
  huge.writeUInt16BE(12_000, frame + 7);
  await ui.open(SIX_MOVES);
  for (const [file, message] of [
    [Buffer.from("4 1 3"), "no picture"],
    [huge, "144 megapixels"],
  ] as const) {
    await givePhoto(ui, file);
    await expect(ui.id("message")).toContainText(message);
  }
  await page.goto("about:blank");
  const plain = await page.screenshot();
  await ui.visit();
  await givePhoto(ui, plain);
  await expect(ui.id("photo-status")).toContainText("No board was found");
  await ui.id("photo-use").dispatchEvent("click");
  await ui.click("Cancel");
  await ui.expectBoard(SIX_MOVES);
});

test("a board that is drawn in black on a transparent ground is read", async ({ ui, page }) => {
  const tiles = [4, 1, 3, 7, 2, 6, 0, 5, 8];
  await ui.open(SIX_MOVES);
  const png = await page.evaluate((numbers) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 600, height: 600 });
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("no canvas");
    Object.assign(pen, { font: "90px sans-serif", textAlign: "center", lineWidth: 6 });
    numbers.forEach((tile, cell) => {
      const [x, y] = [60 + (cell % 3) * 160, 60 + Math.floor(cell / 3) * 160];
      pen.strokeRect(x, y, 160, 160);
      if (tile > 0) pen.fillText(String(tile), x + 80, y + 112);
    });
    return canvas.toDataURL().replace(/.*,/, "");
  }, tiles);
  await givePhoto(ui, Buffer.from(png, "base64"));
  await expect.poll(() => readingOf(page)).toEqual(tiles);
});

test("a photograph of 50 megapixels is turned as its camera says, and read", async ({ ui, page, draw }) => {
  const { tiles, photo } = await draw("numbers", 4, 50);
  const lying = await page.evaluate(async (data) => {
    const bitmap = await createImageBitmap(await (await fetch(`data:;base64,${data}`)).blob());
    const canvas = Object.assign(document.createElement("canvas"), {
      width: bitmap.height,
      height: bitmap.width,
    });
    canvas.getContext("2d")?.setTransform(0, -1, 1, 0, 0, bitmap.width);
    canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
    return canvas.toDataURL("image/jpeg", 0.7).replace(/.*,/, "");
  }, photo.toString("base64"));
  await ui.open(SIX_MOVES);
  await givePhoto(ui, withOrientation(Buffer.from(lying, "base64"), 6));
  await expect.poll(() => readingOf(page)).toEqual(tiles);
});

test.describe("with a service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("the reader loads only when it is first used, and then works offline", async ({
    ui,
    page,
    context,
    draw,
  }) => {
    const { tiles, photo } = await draw("numbers", 4);
    const stored = () =>
      page.evaluate(async () => {
        const name = (await caches.keys()).find((one) => one.startsWith("taquin-page")) ?? "";
        return (await (await caches.open(name)).keys()).filter(({ url }) => /dialog|digits|photo/.test(url))
          .length;
      });
    await ui.open(SIX_MOVES);
    await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
    expect(await stored()).toBe(0);
    await givePhoto(ui, photo);
    await expect.poll(stored).toBe(4);
    await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
    await context.setOffline(true);
    await ui.reload();
    await givePhoto(ui, photo);
    await expect.poll(() => readingOf(page)).toEqual(tiles);
  });
});
