import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/setup.js";

export default defineConfig({
  testDir: "tests",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  // These only end a test that hangs. Speed is measured by bench.js.
  timeout: 120_000,
  expect: { timeout: 45_000 },
  use: { launchOptions, viewport: { width: 1280, height: 800 }, serviceWorkers: "block" },
});
