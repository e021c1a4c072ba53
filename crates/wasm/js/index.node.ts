import { Worker } from "node:worker_threads";

import type { FromWorker, Thread } from "./messages.js";
import { threads } from "./thread.js";

export * from "./index.js";

function startThread(receive: (message: FromWorker) => void): Thread {
  // The process's own flags, such as --input-type, may not suit a file.
  const worker = new Worker(new URL("./worker.node.js", import.meta.url), { execArgv: [] });
  worker.on("message", receive);
  worker.on("error", (error) => receive({ kind: "failure", message: error.message }));
  return {
    send: (message) => worker.postMessage(message),
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}

threads.start = startThread;
