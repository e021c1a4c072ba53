import type { Puzzle, PuzzleOptions, Stages } from "taquin";
import { gridText, sizeText, type Cell, type Grid, type Size } from "./grid.ts";

/** In a goal, a cell that may hold anything. */
export const ANY = "?";
export const DEFAULT_GOAL = "blank-last";

export interface Goal extends Grid {
  /** What the solver is told: a name, or else the goal's board. */
  readonly text: string;
  readonly named: boolean;
  /** A board that meets the goal. */
  readonly example: Grid;
}

/** The goals that place every tile, with their labels. */
export const WHOLE_GOALS = new Map([
  ["blank-last", "Blank last"],
  ["blank-first", "Blank first"],
  ["snail", "Snail"],
]);

/** The names of the goals that a size has, with their labels. */
export function namedGoals(size: Size): Map<string, string> {
  const goals = new Map(WHOLE_GOALS).set("top-row", "Top row");
  for (let rows = 2; rows < size.rows; rows++) goals.set(`top-rows:${rows}`, `Top ${rows} rows`);
  return goals.set("fringe", "Fringe");
}

export function goalText({ rows, cols, goal_name, goal_cells }: Puzzle): string {
  return goal_name ?? gridText({ rows, cols, cells: goal_cells });
}

export function goalOf(puzzle: Puzzle, example: Grid): Goal {
  const named = puzzle.goal_name !== undefined;
  return { ...example, cells: puzzle.goal_cells, text: goalText(puzzle), named, example };
}

export const goalOptions = (goal: Goal): PuzzleOptions => ({ size: sizeText(goal), goal: goal.text });

/** A board to solve, and the method to teach on the way, if any. */
export interface Task {
  readonly board: Grid;
  readonly goal: Goal;
  readonly stages: Stages | undefined;
}

export const solverOptions = ({ goal, stages }: Task) => ({ ...goalOptions(goal), stages });

/** Whether only one board meets it. */
export const hasStages = (goal: Goal) => !isPartial(goal) && new Set(goal.cells).size === goal.cells.length;

export const isPartial = (goal: Goal) => goal.cells.includes(ANY);

/** Whether the goal has a place for this tile. */
export const counts = (goal: Goal, name: Cell) => !isPartial(goal) || goal.cells.includes(name);

export function meets(board: Grid, goal: Grid): boolean {
  return goal.cells.every((name, cell) => name === ANY || name === board.cells[cell]);
}
