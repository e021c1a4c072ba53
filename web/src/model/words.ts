import type { Slide } from "./route.ts";

const LONGEST_SENTENCE = 400;

export const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const slideWords = (slide: Slide) => `Slide ${slide.tile} ${slide.direction}`;

/** "1, 2 and 3", or the first few of a long list. */
export function listWords(names: readonly string[], most = 15): string {
  const items =
    names.length > most ? [...names.slice(0, most - 1), `${names.length - most + 1} more`] : names;
  const last = items.at(-1) ?? "";
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${last}` : last;
}

/** The solver's reasons start small and have no full stop, and may quote input of any length. */
export function sentence(text: string): string {
  const short = text.length > LONGEST_SENTENCE ? `${text.slice(0, LONGEST_SENTENCE)}…` : text;
  return short.charAt(0).toUpperCase() + short.slice(1) + (/[.?!…]$/.test(short) ? "" : ".");
}

export const errorWords = (error: unknown) =>
  sentence(error instanceof Error ? error.message : String(error));
