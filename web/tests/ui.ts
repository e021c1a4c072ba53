import { expect, type Locator, type Page } from "@playwright/test";

/** A JPEG with an EXIF orientation. */
export function withOrientation(jpeg: Buffer, orientation: number): Buffer {
  const exif = `ffe100224578696600004d4d002a0000000800010112000300000001000${orientation}000000000000`;
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif, "hex"), jpeg.subarray(2)]);
}

/** The page, as a test reads and works it. */
export class Ui {
  constructor(
    readonly page: Page,
    readonly site: string,
  ) {}

  async visit(url = this.site): Promise<void> {
    await this.page.goto(url);
    await this.ready();
  }

  async open(board: string, more: { goal?: string; mode?: "play" } = {}): Promise<void> {
    await this.visit(`${this.site}#${new URLSearchParams({ board, ...more }).toString()}`);
    await this.expectBoard(board);
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.ready();
  }

  async ready(): Promise<void> {
    await expect(this.id("loading")).toHaveCount(0);
  }

  id(id: string): Locator {
    return this.page.locator(`#${id}`);
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async click(...names: string[]): Promise<void> {
    for (const name of names) await this.button(name).click();
  }

  /** As `click`, without waiting for the frames that a tab in the background draws slowly. */
  async activate(...names: string[]): Promise<void> {
    for (const name of names) await this.button(name).dispatchEvent("click");
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async choose(menu: string, label: string): Promise<void> {
    await this.page.getByRole("combobox", { name: menu, exact: true }).selectOption({ label });
  }

  /** Sets menus by value and clicks buttons, all before the solver can answer any. */
  async atOnce(...uses: [id: string, value?: string][]): Promise<void> {
    await this.page.evaluate(async (uses) => {
      for (const [id, value] of uses) {
        const control = document.getElementById(id);
        if (control instanceof HTMLSelectElement) {
          control.value = value ?? "";
          control.dispatchEvent(new Event("change"));
        } else control?.click();
        // The page draws in between.
        await Promise.resolve();
      }
    }, uses);
  }

  cell(index: number): Locator {
    return this.page.locator("[role=gridcell]").nth(index);
  }

  async centre(index: number): Promise<{ x: number; y: number }> {
    const box = await this.cell(index).boundingBox();
    if (!box) throw new Error(`cell ${index} is not shown`);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  async drag(from: number, to: number): Promise<void> {
    const [start, end] = [await this.centre(from), await this.centre(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 4 });
    await this.page.mouse.up();
  }

  /** The board as its tiles are drawn, with 0 for the blank. */
  board(): Promise<string> {
    return this.page.locator(".tile").evaluateAll((tiles) => {
      const rows: string[][] = [];
      for (const tile of tiles) {
        const place = (name: string) => Number(tile.style.getPropertyValue(name));
        (rows[place("--row")] ??= [])[place("--col")] = tile.textContent || "0";
      }
      return rows.map((row) => row.join(" ")).join("/");
    });
  }

  async expectBoard(board: string): Promise<void> {
    await expect.poll(() => this.board()).toBe(board.replace("_", "0"));
  }

  async expectProven(length?: number): Promise<void> {
    await expect(this.id("standing")).toHaveText("Proven shortest");
    if (length !== undefined) await expect(this.id("length")).toHaveText(new RegExp(`^${length} moves?$`));
  }

  async length(): Promise<number> {
    await expect(this.id("length")).toHaveText(/^\d+ move/);
    return parseInt(await this.id("length").innerText());
  }

  async paste(text: string): Promise<void> {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
      document.activeElement?.dispatchEvent(event);
    }, text);
  }

  /** What a button puts on the clipboard. */
  async copiedBy(button: string): Promise<string> {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.click(button);
    // A closed message keeps its text, so only its showing says that this copy is done.
    await expect(this.id("message").filter({ hasText: "copied" })).toBeVisible();
    await this.id("message-close").dispatchEvent("click");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async setGoal(text: string): Promise<void> {
    await this.choose("Goal", "Custom…");
    await this.id("goal-text").fill(text);
    await this.click("Use this goal");
  }

  /** Gives the page a JPEG whose pixels are red on the left and blue on the right, with an EXIF orientation. */
  async choosePicture({ width = 300, height = 200, orientation = 1 } = {}): Promise<void> {
    const url = await this.page.evaluate(
      (size) => {
        const canvas = Object.assign(document.createElement("canvas"), size);
        const pen = canvas.getContext("2d");
        if (!pen) throw new Error("no canvas");
        pen.fillStyle = "red";
        pen.fillRect(0, 0, size.width, size.height);
        pen.fillStyle = "blue";
        pen.fillRect(size.width / 2, 0, size.width, size.height);
        return canvas.toDataURL("image/jpeg");
      },
      { width, height },
    );
    const jpeg = Buffer.from(url.slice(url.indexOf(",")), "base64");
    const buffer = withOrientation(jpeg, orientation);
    await this.id("picture-file").setInputFiles({ name: "flag.jpg", mimeType: "image/jpeg", buffer });
    await expect(this.button("Remove the picture")).toBeVisible();
  }
}
