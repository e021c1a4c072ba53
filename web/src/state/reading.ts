// Boards and goals from text. The solver does all of the reading.

import { TaquinError, type Puzzle, type PuzzleOptions, type Solver } from "taquin";
import { goalOf, goalOptions, goalText, type Goal } from "../model/goal.ts";
import { MAX_SIDE, sameSize, sizeText, type Grid, type Size } from "../model/grid.ts";
import { addsUp, tally } from "../model/tally.ts";
import type { Start } from "./app.ts";

export interface Reading extends Start {
  warnings: string[];
}

/** For `catch`: turns the solver's refusal into no result, and lets other errors through. */
export function ignoreRefusal(error: unknown): undefined {
  if (!(error instanceof TaquinError)) throw error;
  return undefined;
}

/** The result of the second try if the first is refused; if both are, the first reason. */
async function either<T>(first: Promise<T>, second: () => Promise<T>): Promise<T> {
  return (await first.catch(ignoreRefusal)) ?? (await second().catch(ignoreRefusal)) ?? first;
}

export function gridOf({ rows, cols, cells }: Puzzle): Grid {
  if (rows > MAX_SIDE || cols > MAX_SIDE) {
    throw new Error(
      `This board is ${rows}×${cols}, and the page takes boards up to ${MAX_SIDE}×${MAX_SIDE}. ` +
        "The taquin command solves larger ones.",
    );
  }
  return { rows, cols, cells };
}

export async function findGoal(solver: Solver, options: PuzzleOptions): Promise<Goal> {
  const solved = await solver.solved(options);
  return goalOf(solved, gridOf(solved));
}

/** A goal has the present size, unless its text shows another. */
export async function readGoal(solver: Solver, text: string, size: Size): Promise<Goal> {
  const sized = await findGoal(solver, { goal: text, size: sizeText(size) }).catch(ignoreRefusal);
  return sized ?? findGoal(solver, { goal: text });
}

async function complete(solver: Solver, puzzle: Puzzle): Promise<Reading> {
  const board = gridOf(puzzle);
  const goal = await findGoal(solver, { size: sizeText(board), goal: goalText(puzzle) });
  return { board, goal, warnings: puzzle.warnings };
}

export async function readLinked(solver: Solver, board: string, goal: string | null): Promise<Reading> {
  return complete(solver, await solver.read(board, { goal }));
}

/** The present size and goal settle what the text leaves open. */
export async function readPasted(solver: Solver, text: string, present: Goal): Promise<Reading> {
  const puzzle = await either(solver.read(text), () => solver.read(text, goalOptions(present)));
  const reading = await complete(solver, puzzle);
  if (puzzle.has_goal) return reading;
  const { board } = reading;
  const kept = present.named
    ? await findGoal(solver, { size: sizeText(board), goal: present.text }).catch(ignoreRefusal)
    : present;
  return kept && sameSize(kept, board) && addsUp(tally(board, kept)) ? { ...reading, goal: kept } : reading;
}
