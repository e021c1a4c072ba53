import type { ToWorker } from "./messages.js";
import { Server } from "./server.js";

// A timer would add 4 ms to every slice, and far more in a hidden tab.
const { port1, port2 } = new MessageChannel();
const waiting: (() => void)[] = [];
port1.onmessage = () => waiting.shift()?.();

const server = new Server({
  module: new URL("./generated/engine_bg.wasm", import.meta.url),
  hasStorage: true,
  send: (message) => postMessage(message),
  nextTask: () =>
    new Promise((resolve) => {
      waiting.push(resolve);
      port2.postMessage(null);
    }),
});
addEventListener("message", (event: MessageEvent<ToWorker>) => server.receive(event.data));
