// A board with all that was done to it, as it is stored. Whatever is read may be damaged.

import type { Stages } from "taquin";
import { MAX_SIDE, MIN_SIDE, type Cell, type Grid } from "../model/grid.ts";
import type { Stage } from "../model/route.ts";

export const MODES = ["edit", "solve", "play"] as const;
export type Mode = (typeof MODES)[number];
export const METHODS: readonly Stages[] = ["tiles", "rows", "fringe"];

const LONGEST_NAME = 40;
const MOST_MOVES = 100_000;

/** Moves, and how many of them have been made. */
interface Place {
  moves: string;
  step: number;
}

export interface Progress {
  solution: Place & { stages: readonly Stage[] };
  /** Whether the person stopped the search. */
  stopped: boolean;
  /** `midway` has the steps inside a push of several tiles. */
  game: Place & { midway: number[] };
}

/** A stored picture of a board's own tiles. */
export interface Look {
  id: string;
  kind: "numbers" | "picture";
  /** The tile in each of its cells. */
  cells: readonly Cell[];
}

export interface Shown extends Progress {
  mode: Mode;
  method: Stages | undefined;
  board: Grid;
  goal: string;
  look: Look | undefined;
}

export interface Saved extends Shown {
  id: string;
  /** The id of the record that it replaced. */
  previous: string | undefined;
  /** When the person last did something to it. */
  time: number;
  /** In a tab's own copy, the address's fragment at the time, so that a reload does not open the link afresh. */
  fragment?: string;
}

const fields = (value: unknown): Partial<Record<string, unknown>> =>
  typeof value === "object" ? { ...value } : {};

const isWhole = (value: unknown, least = 0, most = MOST_MOVES): value is number =>
  typeof value === "number" && Number.isInteger(value) && value >= least && value <= most;

const isText = (value: unknown) => typeof value === "string";

const isList = <T>(value: unknown, isItem: (item: unknown) => item is T): value is T[] =>
  Array.isArray(value) && value.every((item) => isItem(item));

const isCell = (value: unknown): value is Cell =>
  value === null || (isText(value) && isWhole(value.length, 1, LONGEST_NAME));

function isGrid(value: unknown): value is Grid {
  const { rows, cols, cells } = fields(value);
  if (!isWhole(rows, MIN_SIDE, MAX_SIDE) || !isWhole(cols, MIN_SIDE, MAX_SIDE)) return false;
  return isList(cells, isCell) && cells.length === rows * cols;
}

function isPlace(value: unknown): value is Place {
  const { moves, step } = fields(value);
  return isText(moves) && moves.length <= MOST_MOVES && isWhole(step);
}

function isStage(value: unknown): value is Stage {
  const { name, homes, start, end } = fields(value);
  return isText(name) && isList(homes, isWhole) && isWhole(start) && isWhole(end);
}

function isLook(value: unknown): value is Look {
  const { id, kind, cells } = fields(value);
  return isText(id) && (kind === "numbers" || kind === "picture") && isList(cells, isCell);
}

/** The first version had no id, time, method, look, stages or `stopped`. */
function check(value: unknown): Saved | undefined {
  const { id, previous, time, fragment, mode, method, board, goal, look, solution, stopped, game } =
    fields(value);
  const [{ stages }, { midway }] = [fields(solution), fields(game)];
  const knownMode = MODES.find((known) => known === mode);
  if (!knownMode || !isGrid(board) || !isText(goal)) return undefined;
  if (!isPlace(solution) || !isPlace(game) || !isList(midway, isWhole)) return undefined;
  return {
    id: isText(id) ? id : Math.random().toString(36).slice(2),
    previous: isText(previous) ? previous : undefined,
    time: isWhole(time, 0, Date.now() * 2) ? time : Date.now(),
    fragment: isText(fragment) ? fragment : "",
    mode: knownMode,
    method: METHODS.find((known) => known === method),
    board,
    goal,
    look: isLook(look) ? look : undefined,
    solution: { ...solution, stages: isList(stages, isStage) ? stages : [] },
    stopped: stopped === true,
    game: { ...game, midway },
  };
}

export function parse(text: string | null | undefined): Saved | undefined {
  try {
    return check(JSON.parse(text ?? "null"));
  } catch {
    return undefined;
  }
}
