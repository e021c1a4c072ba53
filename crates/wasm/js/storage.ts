const CACHE = "taquin-tables";

/** Tables in the browser's Cache Storage. After a failure it says why, and carries on without it. */
export class TableStorage {
  #isUsable: boolean;
  #writes: Promise<unknown> = Promise.resolve();
  readonly #warn: (text: string) => void;

  constructor(isUsable: boolean, warn: (text: string) => void) {
    this.#isUsable = isUsable;
    this.#warn = warn;
  }

  /** Gives a stored table to `restore`, which throws if it is damaged. It is then removed. */
  async load(name: string, restore: (bytes: Uint8Array) => void): Promise<void> {
    const response = await this.#use((cache) => cache.match(key(name)));
    try {
      if (response) restore(new Uint8Array(await response.arrayBuffer()));
    } catch (fault) {
      this.#warn(`not using the stored table ${name}: ${String(fault)}`);
      await this.#use((cache) => cache.delete(key(name)));
    }
  }

  /** `bytes` need last only for this call. */
  save(name: string, bytes: Uint8Array<ArrayBuffer>): void {
    if (!this.#isUsable) return;
    const response = new Response(bytes);
    const unsaved = (fault: unknown) => this.#warn(`cannot store the table ${name}: ${String(fault)}`);
    this.#writes = this.#writes.then(() =>
      this.#use((cache) => cache.put(key(name), response).catch(unsaved)),
    );
  }

  async finishWrites(): Promise<void> {
    await this.#writes;
  }

  async clear(): Promise<void> {
    await this.#writes;
    await this.#use(() => caches.delete(CACHE));
  }

  async #use<T>(work: (cache: Cache) => Promise<T>): Promise<T | undefined> {
    try {
      return this.#isUsable ? await work(await caches.open(CACHE)) : undefined;
    } catch (fault) {
      if (this.#isUsable)
        this.#warn(`the browser's storage is refused, so no table is kept: ${String(fault)}`);
      this.#isUsable = false;
      return undefined;
    }
  }
}

function key(name: string): string {
  return `/${CACHE}/${name}`;
}
