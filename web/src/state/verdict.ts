import type { Solver } from "taquin";
import { goalOptions, WHOLE_GOALS, type Goal } from "../model/goal.ts";
import { gridText, type Grid } from "../model/grid.ts";
import { addsUp, tally, type Tally } from "../model/tally.ts";
import { ignoreRefusal } from "./reading.ts";

export interface Unsolvable {
  kind: "unsolvable";
  board: Grid;
  /** Two cells whose tiles make it solvable when swapped. */
  swap: readonly [number, number] | undefined;
  /** The names of the goals that it can reach. */
  goals: string[];
}

export type Verdict =
  | { kind: "solvable" }
  | { kind: "miscounted"; tally: Tally }
  | { kind: "invalid"; reason: string }
  | Unsolvable;

export async function judge(solver: Solver, board: Grid, goal: Goal): Promise<Verdict> {
  // The tally comes first, since the solver would take one stray name for the blank.
  const tiles = tally(board, goal);
  if (!addsUp(tiles)) return { kind: "miscounted", tally: tiles };
  const [text, options] = [gridText(board), goalOptions(goal)];
  // A search waits for this answer, and `check` would first build the tables of its heuristics.
  if ((await solver.read(text, options).catch(ignoreRefusal))?.solvable) return { kind: "solvable" };
  const check = await solver.check(text, options);
  if (check.status === "invalid") return { kind: "invalid", reason: check.reason };
  if (check.solvable) return { kind: "solvable" };
  const goals = check.reachable_goals.filter((name) => WHOLE_GOALS.has(name));
  return { kind: "unsolvable", board, swap: check.swap_cells, goals };
}
