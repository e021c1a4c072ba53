import type { FromWorker, Thread } from "./messages.js";

function startThread(receive: (message: FromWorker) => void): Thread {
  // Bundlers find the worker's file by this exact form.
  const worker = new Worker(new URL("./worker.browser.js", import.meta.url), { type: "module" });
  worker.onmessage = (event: MessageEvent<FromWorker>) => receive(event.data);
  worker.onerror = (event) =>
    receive({
      kind: "failure",
      message: event.message || "its script did not load; see docs/javascript.md on bundlers",
    });
  return {
    send: (message) => worker.postMessage(message),
    setBusy: () => undefined,
    terminate: () => worker.terminate(),
  };
}

/** How a worker is started. The entry for Node replaces it, so a browser needs no bundler to choose. */
export const threads = { start: startThread };
