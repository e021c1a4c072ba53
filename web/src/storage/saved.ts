import { MAX_SIDE, MIN_SIDE, type Cell, type Grid } from "../model/grid.ts";
import { MODES, type App, type Mode } from "../state/app.ts";
import type { GamePlace, Place } from "../state/round.ts";
import { recall, remember } from "./local.ts";

const KEY = "state";
const LONGEST_NAME = 40;
const MOST_MOVES = 100_000;

/** What a reload finds again. */
export interface Saved {
  /** The address's fragment at the time, so that coming back by a link does not start it afresh. */
  fragment: string;
  mode: Mode;
  board: Grid;
  goal: string;
  solution: Place;
  game: GamePlace;
}

const fields = (value: unknown): Partial<Record<string, unknown>> =>
  typeof value === "object" ? { ...value } : {};

const isWhole = (value: unknown, least: number, most: number): value is number =>
  typeof value === "number" && Number.isInteger(value) && value >= least && value <= most;

const isCell = (value: unknown): value is Cell =>
  value === null || (typeof value === "string" && isWhole(value.length, 1, LONGEST_NAME));

function isGrid(value: unknown): value is Grid {
  const { rows, cols, cells } = fields(value);
  if (!isWhole(rows, MIN_SIDE, MAX_SIDE) || !isWhole(cols, MIN_SIDE, MAX_SIDE)) return false;
  return Array.isArray(cells) && cells.length === rows * cols && cells.every(isCell);
}

function isPlace(value: unknown): value is Place {
  const { moves, step } = fields(value);
  return typeof moves === "string" && moves.length <= MOST_MOVES && isWhole(step, 0, MOST_MOVES);
}

function isGamePlace(value: unknown): value is GamePlace {
  const { midway } = fields(value);
  return isPlace(value) && Array.isArray(midway) && midway.every((step) => isWhole(step, 0, MOST_MOVES));
}

function isSaved(value: unknown): value is Saved {
  const { fragment, mode, board, goal, solution, game } = fields(value);
  const hasTexts = typeof fragment === "string" && typeof goal === "string";
  return (
    hasTexts &&
    MODES.some((known) => known === mode) &&
    isGrid(board) &&
    isPlace(solution) &&
    isGamePlace(game)
  );
}

/**
 * The key of this entry of the tab's history. The entry holds only a name, since browsers limit how often it may be
 * written.
 */
function entryKey(): string {
  if (typeof history.state !== "string") history.replaceState(Math.random().toString(36).slice(2), "");
  return `${KEY}.${String(history.state)}`;
}

function parse(text: string | null): Saved | undefined {
  try {
    const value: unknown = JSON.parse(text ?? "null");
    return isSaved(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** What this entry of the tab's history showed. */
export const loadEntry = () => parse(recall(entryKey(), "sessionStorage"));

/** What any tab showed last. */
export const loadLast = () => parse(recall(KEY));

export function save({ mode, round: { board, goal, player, game } }: App): void {
  const saved: Saved = {
    fragment: location.hash,
    mode,
    board,
    goal: goal.text,
    solution: { moves: player.route?.moves ?? "", step: player.step },
    game: { moves: game.route.moves, step: game.step, midway: [...game.midway] },
  };
  const text = JSON.stringify(saved);
  remember(entryKey(), text, "sessionStorage");
  remember(KEY, text);
}
