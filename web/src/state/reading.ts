// Boards and goals from text. The solver does all of the reading.

import { TaquinError, type Puzzle, type PuzzleOptions, type Solver } from "taquin";
import { goalOf, goalOptions, goalText, type Goal } from "../model/goal.ts";
import { MAX_SIDE, sameSize, sizeText, type Grid, type Size } from "../model/grid.ts";
import { addsUp, tally } from "../model/tally.ts";
import type { Saved } from "../storage/saved.ts";
import type { Start } from "./app.ts";

export interface Reading extends Start {
  warnings: string[];
}

/** For `catch`: turns the solver's refusal into no result, and lets other errors through. */
export function ignoreRefusal(error: unknown): undefined {
  if (!(error instanceof TaquinError)) throw error;
  return undefined;
}

/** For `catch`: turns the solver's refusal into a result, and lets other errors through. */
function keepRefusal(error: unknown): TaquinError {
  if (!(error instanceof TaquinError)) throw error;
  return error;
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

export const goalOfSaved = (solver: Solver, { board, goal }: Saved) =>
  findGoal(solver, { size: sizeText(board), goal });

/** A goal has the present size, unless its text shows another. */
export async function readGoal(solver: Solver, text: string, size: Size): Promise<Goal> {
  const sized = await findGoal(solver, { goal: text, size: sizeText(size) }).catch(ignoreRefusal);
  return sized ?? findGoal(solver, { goal: text });
}

async function complete(solver: Solver, puzzle: Puzzle): Promise<Reading> {
  const board = gridOf(puzzle);
  const goal = await findGoal(solver, { size: sizeText(board), goal: goalText(puzzle) });
  if (goal.cells.every((name, cell) => name === puzzle.goal_cells[cell])) {
    return { board, goal, warnings: puzzle.warnings };
  }
  // The page keeps a goal apart from its board, and alone the 0 of `0 1 2/? ? ?/? ? ?` is the blank.
  const renumbered = await readLinked(solver, puzzle.board, puzzle.goal);
  return { ...renumbered, warnings: [...puzzle.warnings, "Each tile is shown one higher than in the text."] };
}

export async function readLinked(solver: Solver, board: string, goal: string | null): Promise<Reading> {
  return complete(solver, await solver.read(board, { goal }));
}

/** The present size and goal settle what the text leaves open. */
async function readBeside(solver: Solver, text: string, present: Goal): Promise<Puzzle> {
  const read = (options?: PuzzleOptions) => solver.read(text, options).catch(keepRefusal);
  const alone = await read();
  const isRead = !(alone instanceof TaquinError);
  // A size may shape the tiles, but must not make one of them an index.
  if (isRead && alone.cells.length !== present.cells.length) return alone;
  const sized = await read({ size: sizeText(present) });
  if (!(sized instanceof TaquinError)) {
    // A new warning says that the text has a size of its own.
    const overrules = isRead && sized.warnings.length > alone.warnings.length;
    return overrules ? alone : sized;
  }
  if (isRead) return alone;
  const aimed = await read(goalOptions(present));
  if (!(aimed instanceof TaquinError)) return aimed;
  // Unless the size is at odds with the text, the goal tells best which tile is wrong.
  throw sized.message === alone.message ? aimed : alone;
}

/** Whether the text states a goal, and no board. */
export async function isOnlyGoal(solver: Solver, text: string, present: Goal): Promise<boolean> {
  const read = await solver.read(text).catch(keepRefusal);
  if (!(read instanceof TaquinError) || !read.message.includes("a goal, but no board")) return false;
  return (await readGoal(solver, text, present).catch(ignoreRefusal)) !== undefined;
}

export async function readPasted(solver: Solver, text: string, present: Goal): Promise<Reading> {
  const puzzle = await readBeside(solver, text, present);
  const reading = await complete(solver, puzzle);
  if (puzzle.has_goal) return reading;
  const { board } = reading;
  const kept = present.named
    ? await findGoal(solver, { size: sizeText(board), goal: present.text }).catch(ignoreRefusal)
    : present;
  return kept && sameSize(kept, board) && addsUp(tally(board, kept)) ? { ...reading, goal: kept } : reading;
}
