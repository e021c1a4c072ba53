import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { parentPort } from "node:worker_threads";

import type { ToWorker } from "./messages.js";
import { Server } from "./server.js";

const server = new Server({
  module: readFileSync(new URL("./generated/engine_bg.wasm", import.meta.url)),
  hasStorage: false,
  send: (message) => parentPort?.postMessage(message),
  nextTask: setImmediate,
});
parentPort?.on("message", (message: ToWorker) => server.receive(message));
