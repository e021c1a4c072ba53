// The worker's side: it runs the module's calls in turns, and brings it its stored tables.

import init, { type Call as Running, Engine, type InitInput, TableBytes } from "./generated/engine.js";
import type { Call, FromWorker, Refusal, Setup, ToWorker } from "./messages.js";
import { TableStorage } from "./storage.js";
import type { Answer, Notice, Tables } from "./types.js";

/** A larger set of tables is built only with the user's consent. */
const ASK_ABOVE_BYTES = 50e6;
/** Larger tables are read only for a search that has lasted a while, since most end sooner than that read. */
const SMALL_BYTES = 8e6;
const LARGE_AFTER_MS = 100;

export interface Platform {
  module: InitInput;
  hasStorage: boolean;
  send(message: FromWorker): void;
  /** Lets waiting messages in. */
  nextTask(): Promise<void>;
}

export class Server {
  readonly #platform: Platform;
  readonly #loaded: Promise<unknown>;
  readonly #active = new Set<number>();
  /** For each set above the limit that was asked about, whether it may be built. */
  readonly #consent = new Map<string, boolean>();
  #setup: Setup = { options: {}, storage: false, tableBytes: [] };
  #storage = this.#openStorage(false);
  #engine: Engine | undefined;
  /** Whether the running call has all of its stored tables. Until then it builds no large one. */
  #hasAllTables = false;
  /** The call whose turn it is. */
  #current: Call | undefined;

  constructor(platform: Platform) {
    this.#platform = platform;
    // The module's imports: see src/host.rs.
    const taquinHost = {
      progress: (id: number, json: string) =>
        platform.send({ kind: "progress", id, answer: JSON.parse(json) as Answer }),
      panicked: (message: string) => platform.send({ kind: "failure", message }),
      notice: (kind: Notice["kind"], text: string, done?: number) =>
        platform.send({ kind: "notice", notice: done === undefined ? { kind, text } : { kind, text, done } }),
      keep: (name: string, bytes: Uint8Array<ArrayBuffer>) => this.#storage.save(name, bytes),
      mayBuild: (name: string, bytes: number, peakBytes: number) =>
        this.#mayBuild({ name, bytes, peakBytes }),
    };
    Object.assign(globalThis, { taquinHost });
    this.#loaded = init({ module_or_path: platform.module });
    // Each call reports the failure.
    this.#loaded.catch(() => undefined);
  }

  receive(message: ToWorker): void {
    switch (message.kind) {
      case "setup":
        this.#setup = message.setup;
        this.#storage = this.#openStorage(message.setup.storage && this.#platform.hasStorage);
        break;
      case "call":
        void this.#answer(message.call);
        break;
      case "drop":
        this.#active.delete(message.id);
        break;
      case "allow":
        this.#consent.set(message.name, true);
        break;
    }
  }

  #openStorage(isUsable: boolean): TableStorage {
    const warn = (text: string) => this.#platform.send({ kind: "notice", notice: { kind: "storage", text } });
    return new TableStorage(isUsable, warn);
  }

  #mayBuild(tables: Tables): boolean {
    const { name, bytes } = tables;
    if (bytes <= SMALL_BYTES) return true;
    if (bytes <= ASK_ABOVE_BYTES || !this.#hasAllTables) return this.#hasAllTables;
    if (!this.#consent.has(name) && this.#current) {
      this.#consent.set(name, false);
      this.#platform.send({ kind: "ask", tables, call: this.#current });
    }
    return this.#consent.get(name) === true;
  }

  async #answer(call: Call): Promise<void> {
    const { id } = call;
    this.#active.add(id);
    try {
      this.#platform.send({ kind: "result", id, result: await this.#resultOf(call) });
    } catch (error) {
      // The module throws its refusals as JSON. Anything else leaves it in an unknown state.
      this.#platform.send(
        typeof error === "string"
          ? { kind: "refusal", id, refusal: JSON.parse(error) as Refusal }
          : { kind: "failure", message: String(error) },
      );
    } finally {
      this.#active.delete(id);
    }
  }

  async #resultOf(call: Call): Promise<unknown> {
    await this.#loaded;
    const { options, tableBytes } = this.#setup;
    this.#engine ??= new Engine(
      JSON.stringify({ id: 0, method: "solved", options }),
      tableBytes.map((bytes) => new TableBytes(bytes)),
    );
    if (call.method === "start") return undefined;
    if (call.method === "clearStorage") return this.#storage.clear();
    const running = this.#engine.call(JSON.stringify(call));
    try {
      const result = await this.#run(call, running);
      if (call.method.startsWith("build")) await this.#storage.finishWrites();
      return result;
    } finally {
      running.free();
    }
  }

  async #run(call: Call, running: Running): Promise<unknown> {
    const { id } = call;
    const picksByEffort = (this.#setup.options.tables ?? "auto") === "auto";
    let hasAllTables = call.method.startsWith("build") || running.blocks() || !picksByEffort;
    await this.#restore(running, hasAllTables ? Infinity : SMALL_BYTES);
    const started = performance.now();
    while (this.#active.has(id)) {
      if (running.blocks()) this.#platform.send({ kind: "blocking", id });
      [this.#current, this.#hasAllTables] = [call, hasAllTables];
      const result = running.run();
      if (result !== undefined) return JSON.parse(result);
      if (!hasAllTables && performance.now() - started > LARGE_AFTER_MS) {
        await this.#restore(running, Infinity);
        hasAllTables = true;
      }
      await this.#platform.nextTask();
    }
    return undefined;
  }

  async #restore(running: Running, mostBytes: number): Promise<void> {
    const absent = JSON.parse(running.absentTables()) as [name: string, bytes: number][];
    const wanted = absent.filter(([, bytes]) => bytes <= mostBytes);
    await Promise.all(
      wanted.map(([name]) => this.#storage.load(name, (bytes) => running.restoreTable(name, bytes))),
    );
  }
}
