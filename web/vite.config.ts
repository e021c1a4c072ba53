import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { defineConfig, type Plugin } from "vite";

const SERVICE_WORKER = "service-worker.js";
const LICENCES = "licences.txt";
/** The files that are no part of the first load: the licences, and the reader of pictures. */
export const LATER = /^licences\.txt$|^assets.(dialog|digits|photo-worker)-/;

/** The solver and the reader of pictures hold others' code, whose notices must go with it. */
function copyLicences(): Plugin {
  return {
    name: "copy-licences",
    generateBundle() {
      const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");
      const source = `${read("../crates/wasm/LICENSE-THIRD-PARTY")}\nmunkres\n\n${read("../node_modules/munkres/LICENSE")}`;
      this.emitFile({ type: "asset", fileName: LICENCES, source });
    },
  };
}

/** Tells the service worker the files that the page needs, and a version that changes with any file. */
function listFiles(): Plugin {
  return {
    name: "list-files",
    writeBundle({ dir = "dist" }) {
      const paths = readdirSync(dir, { recursive: true, encoding: "utf8" })
        .filter((path) => statSync(join(dir, path)).isFile())
        .sort();
      const hash = createHash("sha256");
      for (const path of paths) hash.update(path).update(readFileSync(join(dir, path)));
      const all = paths
        .filter((path) => path !== SERVICE_WORKER)
        .map((path) => (path === "index.html" ? "./" : path.replaceAll(sep, "/")));
      const build = JSON.stringify({
        version: hash.digest("hex").slice(0, 16),
        files: all.filter((file) => !LATER.test(file)),
        later: all.filter((file) => LATER.test(file)),
        script: all.find((file) => /^assets\/page-.*\.js$/.test(file)),
      });
      const script = join(dir, SERVICE_WORKER);
      writeFileSync(script, `const BUILD = ${build};\n${readFileSync(script, "utf8")}`);
    },
  };
}

export default defineConfig({
  // Relative addresses let the page live under any path.
  base: "./",
  appType: "mpa",
  plugins: [copyLicences(), listFiles()],
  worker: { format: "es" },
  build: {
    // The Content-Security-Policy allows no data: address.
    assetsInlineLimit: 0,
    modulePreload: false,
    rolldownOptions: {
      input: { page: "index.html", offline: "service-worker/main.ts" },
      output: {
        entryFileNames: ({ name }) => (name === "offline" ? SERVICE_WORKER : "assets/[name]-[hash].js"),
      },
    },
  },
});
