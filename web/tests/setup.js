// The browser and the server, for the tests and the benchmark alike.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { preview } from "vite";

/** `TAQUIN_PAGE` names another build, to see which tests it fails. */
export const DIST = process.env.TAQUIN_PAGE ?? fileURLToPath(new URL("../dist", import.meta.url));

/** The first of these programs that is on PATH. */
export const findProgram = (/** @type {string[]} */ ...names) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

/** `CHROMIUM` names the browser. Without it and with none on PATH, Playwright uses its own. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome"),
  args: ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
};

/** Serves a built page on a free port, under a sub-path. */
export async function serve(folder = DIST) {
  if (!existsSync(join(folder, "index.html"))) throw new Error("The page is not built: run `npm run build`.");
  const server = await preview({
    configFile: false,
    appType: "mpa",
    base: "/some/path/",
    logLevel: "error",
    build: { outDir: folder },
    preview: { host: "127.0.0.1", port: 0 },
  });
  return { url: server.resolvedUrls?.local[0] ?? "", close: () => server.close() };
}
