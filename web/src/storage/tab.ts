// What each entry of this tab's own Back and Forward showed.

import { recall, remember } from "./local.ts";
import { parse, type Saved } from "./saved.ts";

/** The entry holds only a name, since browsers limit how often it may be written. */
function entryKey(): string {
  if (typeof history.state !== "string") history.replaceState(Math.random().toString(36).slice(2), "");
  return `state.${String(history.state)}`;
}

export const loadEntry = () => parse(recall(entryKey(), "sessionStorage"));

/** Returns whether the browser has stored it. */
export const saveEntry = (saved: Saved) =>
  remember(entryKey(), JSON.stringify({ ...saved, fragment: location.hash }), "sessionStorage");
