import type { Direction } from "taquin";
import { meets, type Goal } from "../model/goal.ts";
import type { Grid } from "../model/grid.ts";
import type { App } from "../state/app.ts";

/** What the board shows. */
export interface Scene {
  board: Grid;
  goal: Goal;
  /** The tile to slide next. */
  next: { cell: number; direction: Direction } | undefined;
  /** The cells that the verdict speaks of. */
  flagged: readonly number[];
  solved: boolean;
}

function nextTile({ active, round }: App): Scene["next"] {
  if (active === "play") return round.coach.hint;
  const slide = active === "solve" ? round.player.next : undefined;
  return slide && { cell: slide.from, direction: slide.direction };
}

function flaggedCells({ verdict, round }: App): readonly number[] {
  if (verdict.kind === "unsolvable") return verdict.swap ?? [];
  if (verdict.kind !== "miscounted") return [];
  const names = [...verdict.tally.doubled, ...verdict.tally.unknown];
  return round.board.cells.flatMap((name, cell) => (name !== null && names.includes(name) ? [cell] : []));
}

export function sceneOf(app: App): Scene {
  const { shown: board, round } = app;
  const solved = app.mode !== "edit" && meets(board, round.goal);
  return { board, goal: round.goal, next: nextTile(app), flagged: flaggedCells(app), solved };
}
