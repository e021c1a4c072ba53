// A board in the address's fragment, which a browser sends to no server.

import type { Solver } from "taquin";
import { DEFAULT_GOAL } from "../model/goal.ts";
import { gridText } from "../model/grid.ts";
import { errorWords } from "../model/words.ts";
import type { App, Mode } from "../state/app.ts";
import { readLinked, type Reading } from "../state/reading.ts";

export function linkTo({ mode, round }: App): string {
  const fields = new URLSearchParams({ board: gridText(round.board) });
  if (round.goal.text !== DEFAULT_GOAL) fields.set("goal", round.goal.text);
  if (mode === "play") fields.set("mode", mode);
  const url = new URL(location.href);
  url.hash = fields.toString().replaceAll("%2F", "/");
  return url.href;
}

export async function openLink(solver: Solver): Promise<Reading & { mode: Mode }> {
  const fields = new URLSearchParams(location.hash.slice(1));
  try {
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
