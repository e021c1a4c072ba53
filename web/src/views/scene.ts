import type { Direction } from "taquin";
import { meets, type Goal } from "../model/goal.ts";
import type { Cell, Grid } from "../model/grid.ts";
import type { Route, Stage } from "../model/route.ts";
import type { App } from "../state/app.ts";

/** What the board shows. */
export interface Scene {
  board: Grid;
  goal: Goal;
  /** The tile in each cell of the picture. */
  pieces: readonly Cell[];
  /** The tile to slide next. */
  next: { cell: number; direction: Direction } | undefined;
  /** The cells that the verdict speaks of. */
  flagged: readonly number[];
  /** The cells that the present stage finishes. */
  homes: readonly number[];
  solved: boolean;
}

function nextTile({ active, round }: App): Scene["next"] {
  const slide = active === "play" ? round.coach.hint : active === "solve" ? round.player.next : undefined;
  return slide && { cell: slide.from, direction: slide.direction };
}

/** The stage that is being taught, and its route. */
export function lessonOf({ active, round }: App): { route: Route; stage: Stage } | undefined {
  const { player, coach, game } = round;
  const [route, step] =
    active === "play" ? [coach.hint && coach.plan, game.step] : [player.route, player.step];
  const stage = active === "edit" ? undefined : route?.stageAt(step);
  return route && stage && { route, stage };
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
  return {
    board,
    goal: round.goal,
    pieces: (round.look ?? round.goal).cells,
    next: nextTile(app),
    flagged: flaggedCells(app),
    homes: lessonOf(app)?.stage.homes ?? [],
    solved,
  };
}

/** Whether the present stage places this tile. */
export const isWanted = ({ goal, homes }: Scene, name: Cell) =>
  name !== null && homes.some((home) => goal.cells[home] === name);
