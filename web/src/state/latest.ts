/** Work of which only the newest counts: each start aborts the one before. */
export class Latest {
  #controller: AbortController | undefined;

  start(): AbortSignal {
    this.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  abort(): void {
    this.#controller?.abort();
  }
}

export const isAbort = (error: unknown) => error instanceof DOMException && error.name === "AbortError";
