// Builds the package into dist/: the module, its bindings, and the TypeScript around them.

import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const cwd = fileURLToPath(new URL(".", import.meta.url));
// `npm pack` prints its result on standard output.
const run = (command, ...args) => execFileSync(command, args, { cwd, stdio: ["ignore", 2, 2] });
const output = (command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8" }).trim();

const metadata = JSON.parse(output("cargo", "metadata", "--no-deps", "--format-version=1"));
const module = join(metadata.target_directory, TARGET, "wasm", "taquin_wasm.wasm");
const flags = `target.${TARGET}.rustflags=["-Ctarget-feature=+simd128"]`;

run(
  "cargo",
  "build",
  "--locked",
  "--package=taquin-wasm",
  "--profile=wasm",
  `--target=${TARGET}`,
  "--config",
  flags,
);
run("cargo", "run", "--locked", "--package=taquin-bindgen", "--profile=tool", "--", module, "js/generated");
rmSync(join(cwd, "dist"), { recursive: true, force: true });
run(process.execPath, createRequire(import.meta.url).resolve("typescript/bin/tsc"));
for (const file of ["engine.js", "engine_bg.wasm"]) {
  cpSync(join(cwd, "js/generated", file), join(cwd, "dist/generated", file));
}
