// The caller's side of the worker: calls, their progress, and aborting them.

import { TaquinError } from "./error.js";
import type { Call, FromWorker, Setup, Thread } from "./messages.js";
import { asJson } from "./options.js";
import { threads } from "./thread.js";
import type { Answer, SolverOptions, Tables } from "./types.js";

/** A search that cannot pause gets this long after an abort. Then its worker is replaced, and its tables are lost. */
const GRACE_MS = 200;

export interface Listeners {
  signal?: AbortSignal | undefined;
  onProgress?: (answer: Answer) => unknown;
}

interface Pending {
  call: Call;
  onProgress: Listeners["onProgress"];
  resolve(result: unknown): void;
  reject(reason: unknown): void;
}

export class Connection {
  readonly #setup: Setup;
  readonly #options: SolverOptions;
  readonly #pending = new Map<number, Pending>();
  /** The answer to each question about tables, which outlasts a worker. */
  readonly #consent = new Map<string, Promise<boolean>>();
  /** The options of the call that asked for each set. */
  readonly #askers = new Map<string, object>();
  #thread: Thread | undefined;
  #nextId = 1;
  #blocking: number | undefined;
  #isClosed = false;

  constructor(options: SolverOptions) {
    const { size, goal, tables, memory, storage = true, tableBytes = [] } = options;
    this.#setup = { options: asJson({ size, goal, tables, memory }), storage, tableBytes };
    this.#options = options;
  }

  /** Rejects with the signal's reason if that is aborted. */
  async call(method: string, options: object, { signal, onProgress }: Listeners = {}): Promise<unknown> {
    signal?.throwIfAborted();
    if (this.#isClosed) throw closed();
    const call = { id: this.#nextId++, method, options: asJson(options) };
    const abort = () => this.#abort(call.id, signal?.reason);
    signal?.addEventListener("abort", abort);
    try {
      return await new Promise((resolve, reject) => {
        this.#pending.set(call.id, { call, onProgress, resolve, reject });
        this.#send(call);
      });
    } finally {
      signal?.removeEventListener("abort", abort);
      this.#take(call.id);
    }
  }

  /** Builds a set that a search has asked for. */
  async buildAsked({ name }: Tables, listeners: Listeners): Promise<void> {
    const asker = this.#askers.get(name);
    if (!asker) throw new TaquinError("invalid", `no search has asked for ${name}`);
    await this.call("buildAsked", { ...asker, timeLimit: null, name }, listeners);
  }

  close(): void {
    this.#isClosed = true;
    this.#fail(closed());
  }

  #send(call: Call): void {
    if (!this.#thread) {
      const thread = threads.start((message) => {
        if (this.#thread === thread) this.#receive(message);
      });
      this.#thread = thread;
      thread.send({ kind: "setup", setup: this.#setup });
    }
    this.#thread.setBusy(true);
    this.#thread.send({ kind: "call", call });
  }

  #receive(message: FromWorker): void {
    if ((message.kind === "result" || message.kind === "refusal") && message.id === this.#blocking) {
      this.#blocking = undefined;
    }
    switch (message.kind) {
      case "result":
        return this.#take(message.id)?.resolve(message.result);
      case "refusal":
        return this.#take(message.id)?.reject(
          new TaquinError(message.refusal.status, message.refusal.reason, message.refusal.id),
        );
      case "progress":
        return void this.#tell(() => this.#pending.get(message.id)?.onProgress?.(message.answer), message.id);
      case "blocking":
        this.#blocking = message.id;
        return this.#freeWorker();
      case "notice":
        return void this.#tell(() => this.#options.onNotice?.(message.notice));
      case "ask":
        this.#askers.set(message.tables.name, message.call.options);
        return void this.#tell(() => this.#ask(message.tables));
      case "failure":
        return this.#fail(new Error(`taquin's worker failed: ${message.message}`));
    }
  }

  /** A listener that throws ends its call, and one of the solver's own ends every call under way. */
  async #tell(listener: () => unknown, id?: number): Promise<void> {
    try {
      await listener();
    } catch (error) {
      for (const one of id === undefined ? [...this.#pending.keys()] : [id]) this.#abort(one, error);
    }
  }

  async #ask(tables: Tables): Promise<void> {
    const { name } = tables;
    const ask = async () => (await this.#options.allowTables?.(tables)) ?? false;
    const consent = this.#consent.get(name) ?? ask();
    this.#consent.set(name, consent);
    if (await consent) this.#thread?.send({ kind: "allow", name });
  }

  #take(id: number): Pending | undefined {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    this.#thread?.setBusy(this.#pending.size > 0);
    return pending;
  }

  #abort(id: number, reason: unknown): void {
    this.#take(id)?.reject(reason);
    this.#thread?.send({ kind: "drop", id });
    this.#freeWorker();
  }

  /** Replaces a worker that stays blocked by a call which nobody waits for. The other calls start again. */
  #freeWorker(): void {
    const id = this.#blocking;
    if (id === undefined || this.#pending.has(id)) return;
    setTimeout(() => {
      if (this.#blocking !== id) return;
      this.#stopThread();
      for (const { call } of this.#pending.values()) this.#send(call);
    }, GRACE_MS);
  }

  #fail(error: Error): void {
    this.#stopThread();
    for (const id of this.#pending.keys()) this.#take(id)?.reject(error);
  }

  #stopThread(): void {
    this.#thread?.terminate();
    this.#thread = undefined;
    this.#blocking = undefined;
  }
}

function closed(): TaquinError {
  return new TaquinError("stopped", "the solver is closed");
}
