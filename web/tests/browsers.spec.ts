// The main jobs in Firefox and WebKit. Playwright needs its own builds of those, so they are driven by WebDriver.

import { spawn } from "node:child_process";
import { createServer, type AddressInfo } from "node:net";
import { Builder, By, Key, type WebDriver } from "selenium-webdriver";
import { FIFTY_TWO_MOVES, inOrder, SIX_MOVES } from "./boards.ts";
import { expect, test } from "./fixtures.ts";
import { findProgram, serve } from "./setup.js";

const BROWSERS = [
  {
    name: "Firefox",
    programs: ["geckodriver"],
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
  { name: "WebKit", programs: ["xvfb-run", "WebKitWebDriver"], capabilities: { browserName: "MiniBrowser" } },
];

/** Drops a picture, given in base 64, on the page. */
const DROP = `
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(arguments[0]), (one) => one.charCodeAt(0))], "board.png"));
  document.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));`;

async function freePort(): Promise<number> {
  const server = createServer();
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

async function doMainJobs(driver: WebDriver): Promise<void> {
  const click = (id: string) => driver.findElement(By.id(id)).click();
  const press = (...keys: string[]) =>
    driver
      .actions()
      .sendKeys(...keys)
      .perform();
  const read = (script: string) => driver.executeScript(`return ${script}`);
  const expectText = (id: string, text: RegExp) =>
    expect.poll(() => read(`document.getElementById("${id}")?.textContent ?? ""`)).toMatch(text);
  const expectBoard = (board: string) =>
    expect
      .poll(() =>
        read(
          `[...document.querySelectorAll("[role=gridcell]")].map((cell) => parseInt(cell.ariaLabel) || 0).join(" ")`,
        ),
      )
      .toBe(board.replaceAll("/", " "));

  const server = await serve();
  try {
    await driver.manage().window().setRect({ width: 1200, height: 900 });
    await driver.get(`${server.url}#board=${FIFTY_TWO_MOVES}`);
    await expectText("standing", /^Proven shortest/);
    await expectText("length", /^52 moves/);
    await driver.executeScript(DROP, await driver.takeScreenshot());
    await expectText("photo-status", /^Every cell looks clear/);
    await click("photo-use");
    await expect.poll(() => read(`document.getElementById("board").dataset.face`)).toBe("picture");
    await expectBoard(FIFTY_TWO_MOVES);
    await expectText("standing", /^Proven shortest/);
    await click("way-teach");
    await expectText("standing", /^Stage 1 of 8/);
    await click("last");
    await expectBoard(inOrder(4, 4));
    await click("way-shortest");

    await driver.get(`${server.url}#board=${inOrder(3, 3)}`);
    await expectBoard(inOrder(3, 3));
    await click("mode-edit");
    await click("clear");
    await press("413726", Key.TAB, "58");
    await expectBoard(SIX_MOVES);
    await click("mode-play");
    await click("hints");
    await expectText("hint-words", /^Slide 7 down/);
    await press(Key.LEFT, Key.RIGHT, Key.DOWN, Key.DOWN, Key.LEFT, Key.UP, Key.UP, Key.LEFT);
    await expectText("review-text", /^8 moves, 2 more than the best/);
    await click("again");
    await expectText("played", /^0 moves/);
    await click("undo-board");
    await expectText("played", /^8 moves/);
    await expect.poll(() => read("navigator.serviceWorker.controller?.state")).toBe("activated");
  } finally {
    await server.close();
  }
  await driver.get("about:blank");
  await driver.get(server.url);
  await expectText("review-text", /^8 moves/);
}

for (const { name, programs, capabilities } of BROWSERS) {
  test(`solving, reading a screenshot, a lesson, typing, playing, Undo and working offline in ${name}`, async () => {
    test.skip(!programs.every((program) => findProgram(program)), `it needs ${programs.join(" and ")}`);
    const port = await freePort();
    const [program = "", ...rest] = programs;
    const options = rest.length > 0 ? ["--auto-servernum", ...rest] : [];
    const server = spawn(program, [...options, `--port=${port}`], { stdio: "ignore", detached: true });
    const url = `http://127.0.0.1:${port}`;
    let driver: WebDriver | undefined;
    try {
      await expect
        .poll(() =>
          fetch(`${url}/status`).then(
            ({ ok }) => ok,
            () => false,
          ),
        )
        .toBe(true);
      driver = await new Builder().usingServer(url).withCapabilities(capabilities).build();
      await doMainJobs(driver);
    } finally {
      await driver?.quit();
      // With the display server, and whatever else it has started.
      if (server.pid) process.kill(-server.pid);
    }
  });
}
