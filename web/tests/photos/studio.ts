import type { Browser } from "@playwright/test";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { createServer } from "vite";
import type * as Trial from "./trial.ts";

/** None of these is among the fonts that the reader was trained or tuned on. */
const FAMILIES =
  "anton bitter fredoka merriweather nunito oswald playfair-display poppins raleway rubik space-mono work-sans";

declare global {
  var trial: typeof Trial;
}

/** A page that has trial.ts as `trial`, straight from the source, and the fonts for its numbered tiles. */
export async function openStudio(browser: Browser) {
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const options = { host: "127.0.0.1", port: 0, hmr: false, watch: null };
  const server = await createServer({
    root,
    configFile: false,
    logLevel: "error",
    server: options,
    optimizeDeps: { noDiscovery: true },
  });
  const page = await browser.newPage();
  await page.goto(`${(await server.listen()).resolvedUrls?.local[0] ?? ""}manifest.json`);
  const faces = FAMILIES.split(" ").flatMap((family) =>
    (family === "anton" ? [400] : [400, 700]).map((weight) => {
      const path = createRequire(import.meta.url).resolve(
        `@fontsource/${family}/files/${family}-latin-${weight}-normal.woff2`,
      );
      return { name: `${family}-${weight}`, data: readFileSync(path, "base64") };
    }),
  );
  await page.evaluate(async (all) => {
    for (const { name, data } of all)
      document.fonts.add(await new FontFace(name, `url(data:font/woff2;base64,${data})`).load());
  }, faces);
  // As text, since a loader of this file would rewrite the import.
  await page.evaluate(`import("/tests/photos/trial.ts").then((module) => void (globalThis.trial = module))`);
  const close = () => Promise.all([page.close(), server.close()]);
  return { page, fonts: faces.map(({ name }) => `SIZE ${name}`), close };
}
