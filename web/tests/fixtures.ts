import { test as base, expect } from "@playwright/test";
import { Ui } from "./ui.ts";
import { serve } from "./setup.js";

export { expect };

/** The browser asks for favicon.ico by itself when a test opens a file that is not the page. */
const OWN = /^(blob:|http:\/\/127\.0\.0\.1:\d+\/(some\/path\/|favicon\.ico$))/;

export const test = base.extend<{ ui: Ui }, { site: string }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await serve();
      await use(server.url);
      await server.close();
    },
    { scope: "worker" },
  ],

  // Every test also fails on an uncaught error, a breach of the policy, or a request outside the page's path.
  ui: async ({ page, context, site }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    context.on("request", (request) => {
      if (!OWN.test(request.url())) faults.push(request.url());
    });
    await use(new Ui(page, site));
    expect(faults).toEqual([]);
  },
});
