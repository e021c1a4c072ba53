// What passes between a solver and its worker.

import type { TaquinError } from "./error.js";
import type { Answer, Notice, Tables } from "./types.js";

export interface Call {
  id: number;
  method: string;
  options: object;
}

export interface Refusal {
  status: TaquinError["status"];
  reason: string;
  id?: string;
}

export interface Setup {
  options: { tables?: string };
  storage: boolean;
  tableBytes: readonly Uint8Array[];
}

export type ToWorker =
  | { kind: "setup"; setup: Setup }
  | { kind: "call"; call: Call }
  | { kind: "drop"; id: number }
  | { kind: "allow"; name: string };

export type FromWorker =
  | { kind: "result"; id: number; result: unknown }
  | { kind: "refusal"; id: number; refusal: Refusal }
  | { kind: "progress"; id: number; answer: Answer }
  // The worker reads no message until this call ends.
  | { kind: "blocking"; id: number }
  | { kind: "notice"; notice: Notice }
  | { kind: "ask"; tables: Tables; call: Call }
  // The worker is of no more use.
  | { kind: "failure"; message: string };

/** A worker, in a browser or in Node. */
export interface Thread {
  send(message: ToWorker): void;
  /** Whether it keeps a Node process alive. */
  setBusy(isBusy: boolean): void;
  terminate(): void;
}
