import { forget, keys, recall, remember } from "./local.ts";
import { parse, type Saved } from "./saved.ts";

const RECORD = "board.";
const LATEST = "latest";
/** The first version kept only one board, under this key. */
const FIRST_VERSION = "state";

/** The history's records, which all tabs share. Those that the browser refuses last as long as the tab. */
export class Records {
  readonly #refused = new Map<string, Saved>();

  constructor(private readonly onRefused: () => void) {
    const old = parse(recall(FIRST_VERSION));
    if (old && this.put(old, true)) forget(FIRST_VERSION);
  }

  get(id: string | null | undefined): Saved | undefined {
    if (!id) return undefined;
    const saved = this.#refused.get(id) ?? parse(recall(RECORD + id));
    return saved && { ...saved, id };
  }

  latest(): Saved | undefined {
    return this.get(recall(LATEST));
  }

  /** The latest first. */
  all(): Saved[] {
    const ids = new Set([...keys(RECORD), ...this.#refused.keys()]);
    return [...ids].flatMap((id) => this.get(id) ?? []).sort((a, b) => b.time - a.time);
  }

  /** Returns whether the browser has stored it. */
  put(saved: Saved, isLatest: boolean): boolean {
    const isStored = remember(RECORD + saved.id, JSON.stringify(saved));
    if (isStored) {
      this.#refused.delete(saved.id);
      if (isLatest) remember(LATEST, saved.id);
    } else {
      if (this.#refused.size === 0) this.onRefused();
      this.#refused.set(saved.id, saved);
    }
    return isStored;
  }

  remove(id: string): void {
    this.#refused.delete(id);
    forget(RECORD + id);
  }
}
