// A board in the address's fragment, which a browser sends to no server.

import type { Solver } from "taquin";
import { DEFAULT_GOAL, meets } from "../model/goal.ts";
import { gridText } from "../model/grid.ts";
import { errorWords } from "../model/words.ts";
import type { App } from "../state/app.ts";
import { readLinked, type Reading } from "../state/reading.ts";
import type { Mode } from "./saved.ts";

const FIELDS = ["board", "goal", "mode"];
/** It comes first, and counts the characters of the other fields' values, so that a link shows when it is cut. */
const COUNT = "chars";

const count = (fields: URLSearchParams) => FIELDS.map((name) => fields.get(name) ?? "").join("").length;

/** To the board on the screen, or once that is solved, to its start. */
export function linkTo({ mode, shown, round }: App): string {
  const fields = new URLSearchParams({ board: gridText(meets(shown, round.goal) ? round.board : shown) });
  if (round.goal.text !== DEFAULT_GOAL) fields.set("goal", round.goal.text);
  if (mode === "play") fields.set("mode", mode);
  const url = new URL(location.href);
  url.hash = `${COUNT}=${count(fields)}&${fields.toString().replaceAll("%2F", "/")}`;
  return url.href;
}

/** A link without a count shows its cut only if that is in a field's name, or right after it. */
function isCut(fields: URLSearchParams): boolean {
  const isStump = ([name, value]: [string, string]) =>
    value === "" && [COUNT, ...FIELDS].some((whole) => whole.startsWith(name));
  return (
    count(fields) < Number(fields.get(COUNT)) || [...fields].some(isStump) || location.hash.endsWith("&")
  );
}

export async function openLink(solver: Solver): Promise<Reading & { mode: Mode }> {
  const fields = new URLSearchParams(location.hash.slice(1));
  try {
    if (isCut(fields)) throw new Error("it is cut off; ask for the whole link");
    const board = fields.get("board");
    if (!board) throw new Error("it has no board");
    const start = await readLinked(solver, board, fields.get("goal"));
    return { ...start, mode: fields.get("mode") === "play" ? "play" : "solve" };
  } catch (cause) {
    dropLink();
    throw new Error(`This link cannot be opened. ${errorWords(cause)}`, { cause });
  }
}

export function dropLink(): void {
  if (location.hash) history.replaceState(history.state, "", location.pathname + location.search);
}
