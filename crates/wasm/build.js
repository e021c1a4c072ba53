// Builds the package into dist/: the module, its bindings, and the TypeScript around them.

import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
/** conda-forge has no standard library for this target at the pinned version. */
const CONDA_RUST = "1.96.0";

const cwd = fileURLToPath(new URL(".", import.meta.url));
// `npm pack` prints its result on standard output.
const run = (command, ...args) => execFileSync(command, args, { cwd, stdio: ["ignore", 2, 2] });
const output = (command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8" }).trim();
const succeeds = (command, ...args) => spawnSync(command, args, { cwd }).status === 0;

/** Adds the target with rustup. Where that is not possible, conda-forge has a whole toolchain. */
function findToolchain(directory) {
  if (existsSync(output("rustc", "--print=target-libdir", `--target=${TARGET}`))) return;
  const prefix = join(directory, "toolchain");
  if (!existsSync(join(prefix, "bin", "cargo"))) {
    if (succeeds("rustup", "target", "add", TARGET)) return;
    if (!succeeds("micromamba", "--version")) throw new Error(`this failed: rustup target add ${TARGET}`);
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
    run(
      "micromamba",
      "create",
      "--quiet",
      "--yes",
      `--prefix=${prefix}`,
      "--channel=conda-forge",
      ...packages,
    );
  }
  process.env.PATH = join(prefix, "bin") + delimiter + process.env.PATH;
}

const workspace = JSON.parse(output("cargo", "metadata", "--no-deps", "--format-version=1"));
const directory = join(workspace.target_directory, "web");
findToolchain(directory);

const flags = [
  "-Ctarget-feature=+simd128",
  // Less inlining saves 12 kB with gzip. Lower thresholds slow the beams.
  "-Cllvm-args=-inline-threshold=30",
  "-Cllvm-args=-inlinehint-threshold=175",
  // Panic messages name source files, and should not name the builder's folders.
  `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=`,
];
const cargo = (command, ...args) => run("cargo", command, "--locked", `--target-dir=${directory}`, ...args);
const config = `--config=target.${TARGET}.rustflags=${JSON.stringify(flags)}`;
const what = ["--package=taquin-wasm", "--features=taquin-engine/compact"];
cargo("build", ...what, "--profile=wasm", `--target=${TARGET}`, config);
const module = join(directory, TARGET, "wasm", "taquin_wasm.wasm");
cargo("run", "--package=taquin-bindgen", "--profile=tool", "--", module, "js/generated");

const script = (path, ...args) =>
  run(process.execPath, createRequire(import.meta.url).resolve(path), ...args);
rmSync(join(cwd, "dist"), { recursive: true, force: true });
script("typescript/bin/tsc");
cpSync(join(cwd, "js/generated/engine.js"), join(cwd, "dist/generated/engine.js"));
// Functions with like names have like code, which compresses better side by side.
const passes = [
  "-Os",
  "--one-caller-inline-max-function-size=30",
  "--reorder-functions-by-name",
  "--zero-filled-memory",
  "--low-memory-unused",
  "--strip-debug",
];
script(
  "binaryen/bin/wasm-opt",
  ...passes,
  "js/generated/engine_bg.wasm",
  "--output=dist/generated/engine_bg.wasm",
);
// npm packs no links.
for (const file of ["LICENSE-APACHE", "LICENSE-MIT"])
  cpSync(join(workspace.workspace_root, file), join(cwd, file));
