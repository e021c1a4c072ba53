import { ANY, isPartial, type Goal } from "./goal.ts";
import type { Cell, Grid } from "./grid.ts";

/** How the tiles of a board that is being typed differ from the goal's. */
export interface Tally {
  readonly missing: string[];
  /** The goal has these, but fewer of them. */
  readonly doubled: string[];
  /** The goal has none of these. */
  readonly unknown: string[];
  readonly emptyCells: number;
}

function count(cells: readonly Cell[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of cells) {
    if (name !== null && name !== ANY) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return counts;
}

export function tally(board: Grid, goal: Goal): Tally {
  // Such a goal says nothing of the tiles that it does not name.
  const open = isPartial(goal) && !goal.named;
  const wanted = count(open ? goal.cells : goal.example.cells);
  const found = count(board.cells);
  const excess = (name: string) => (found.get(name) ?? 0) - (wanted.get(name) ?? 0);
  const extra = open ? [] : [...found.keys()].filter((name) => excess(name) > 0);
  const inOrder = (names: string[]) =>
    names.sort((a, b) => a.length - b.length || Number(a > b) - Number(a < b));
  return {
    missing: inOrder([...wanted.keys()].filter((name) => excess(name) < 0)),
    doubled: inOrder(extra.filter((name) => wanted.has(name))),
    unknown: inOrder(extra.filter((name) => !wanted.has(name))),
    emptyCells: board.cells.filter((name) => name === null).length,
  };
}

export function addsUp({ missing, doubled, unknown, emptyCells }: Tally): boolean {
  return missing.length + doubled.length + unknown.length === 0 && emptyCells === 1;
}
