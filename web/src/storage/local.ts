// Web storage, which a browser may refuse at any time. The page then forgets, and works on.

const PREFIX = "taquin.";

type Store = "localStorage" | "sessionStorage";

function use<T>(store: Store, work: (storage: Storage) => T): T | null {
  try {
    return work(window[store]);
  } catch {
    // Refused or full.
    return null;
  }
}

export const recall = (key: string, store: Store = "localStorage") =>
  use(store, (storage) => storage.getItem(PREFIX + key));

/** Returns whether it is stored. */
export const remember = (key: string, value: string, store: Store = "localStorage") =>
  use(store, (storage) => storage.setItem(PREFIX + key, value)) !== null;

export const forget = (key: string) => use("localStorage", (storage) => storage.removeItem(PREFIX + key));

/** What follows `start` in the keys that begin with it. */
export function keys(start: string): string[] {
  const all = use("localStorage", (storage) => Object.keys(storage)) ?? [];
  return all.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice((PREFIX + start).length));
}
