// localStorage, which a browser may refuse at any time. The page then forgets, and works on.

const PREFIX = "taquin.";

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(PREFIX + key, value);
  } catch {
    // Refused or full.
  }
}
