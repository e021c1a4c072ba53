// Web storage, which a browser may refuse at any time. The page then forgets, and works on.

const PREFIX = "taquin.";

type Store = "localStorage" | "sessionStorage";

export function recall(key: string, store: Store = "localStorage"): string | null {
  try {
    return window[store].getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string, store: Store = "localStorage"): void {
  try {
    window[store].setItem(PREFIX + key, value);
  } catch {
    // Refused or full.
  }
}
