import type { Calls, Reply, Request } from "./messages.ts";

type Result<C extends keyof Calls> = Awaited<ReturnType<Calls[C]>>;

const FAILED = "The reader did not start. Its first use needs a connection.";

/** The worker that looks at pictures. */
export class Reader {
  readonly #worker = new Worker(new URL("../../reader/photo-worker.ts", import.meta.url), { type: "module" });
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #calls = 0;
  hasFailed = false;

  constructor() {
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#waiting.get(data.id)?.(data);
    this.#worker.onerror = () => {
      this.hasFailed = true;
      for (const [id, answer] of this.#waiting) answer({ id, error: FAILED });
    };
  }

  async call<C extends keyof Calls>(call: C, ...operands: Parameters<Calls[C]>): Promise<Result<C>> {
    if (this.hasFailed) throw new Error(FAILED);
    const request: Request = { id: this.#calls++, call, operands };
    const { result, error } = await new Promise<Reply>((answer) => {
      this.#waiting.set(request.id, answer);
      this.#worker.postMessage(request);
    });
    this.#waiting.delete(request.id);
    if (error !== undefined) throw new Error(error);
    return result as Result<C>;
  }
}
