// What a run of keys makes of a board. All of the run is read again after each key, since a later one may show what an
// earlier one meant.

import { ANY, isPartial, type Goal } from "./goal.ts";
import { hasLetters, type Cell, type Grid } from "./grid.ts";

export const TAB = "\t";
export const ENTER = "\n";
const LONGEST_NAME = 8;
const IN_NAME = /[\p{L}\p{N}]/u;

/** The tiles that may be typed. */
class Names {
  readonly #known: string[];
  /** The goal leaves tiles open that may be any word. */
  readonly #takesWords: boolean;

  constructor(goal: Goal) {
    this.#known = goal.example.cells.filter((name): name is string => name !== null && name !== ANY);
    const words = this.#known.filter((name) => hasLetters([name]));
    this.#takesWords = isPartial(goal) && words.some((name) => name.length > 1);
  }

  /** The tile that is meant, in the goal's case. */
  tile(text: string): Cell {
    if (this.#known.includes(text)) return text;
    if (text === "0" || text === "_") return null;
    const isUpper = this.#known.every((name) => name === name.toUpperCase());
    const alike = this.#known.find((name) => name.toLowerCase() === text.toLowerCase());
    return alike ?? (isUpper ? text.toUpperCase() : text);
  }

  /** Whether a name starts so, and has at least so many more characters. */
  begins(text: string, more = 0): boolean {
    if (text.length + more > LONGEST_NAME || text === "_" || (text === "0" && more > 0)) return false;
    const fits = (name: string) => name.toLowerCase().startsWith(text.toLowerCase());
    return this.#takesWords || this.#known.some((name) => fits(name) && name.length >= text.length + more);
  }
}

export interface Typed {
  board: Grid;
  /** The cell that the next key goes to. */
  cursor: number;
  /** The end of the run, if that is a tile which another key could lengthen. */
  open: string;
}

/** Whether a Tab or an Enter, right after a tile that ended by itself, only says that the tile has ended. */
type Habit = (key: string, endsRow: boolean) => boolean;

/** From none to the strongest. A board has one blank, so the first habit that leaves no more is the person's. */
const HABITS: Habit[] = [
  () => false,
  (_, endsRow) => endsRow,
  (key) => key === TAB,
  (key, endsRow) => key === TAB || endsRow,
  () => true,
];

/** The tiles from the cell `start` on, with `undefined` for a cell that was skipped. */
function read(run: string, start: number, cols: number, names: Names, habit: Habit) {
  const tiles: (Cell | undefined)[] = [];
  let open = "";
  /** The tiles that there were after the last Tab or Enter. */
  let atLastKey = 0;
  const end = () => {
    tiles.push(names.tile(open));
    open = "";
  };
  for (const key of run) {
    if (key === TAB || key === ENTER) {
      if (open) end();
      else if (tiles.length === atLastKey || !habit(key, (start + tiles.length) % cols === 0))
        tiles.push(undefined);
      atLastKey = tiles.length;
    } else if (IN_NAME.test(key) || key === "_") {
      if (open && !names.begins(open + key)) end();
      open += key;
      if (!names.begins(open, 1)) end();
    } else if (open) end();
  }
  return { tiles, open };
}

/** The board after a run of keys that began in the cell `start`. */
export function typed(before: Grid, goal: Goal, start: number, run: string): Typed {
  const names = new Names(goal);
  const room = before.cells.length - start;
  const readings = HABITS.map((habit) => read(run, start, before.cols, names, habit));
  const blanks = (tiles: (Cell | undefined)[]) =>
    tiles.filter((tile, index) => tile === null || (tile === undefined && index < room)).length;
  const { tiles, open } = readings.reduce((kept, next) => (blanks(kept.tiles) <= 1 ? kept : next));
  const all = (open ? [...tiles, names.tile(open)] : tiles).slice(0, room);
  const cells = before.cells.map((old, cell) => {
    const tile = all[cell - start];
    if (tile !== undefined) return tile;
    // A skipped cell keeps its tile, unless that was typed elsewhere.
    return cell >= start && cell < start + all.length && all.includes(old) ? null : old;
  });
  const isPastEnd = tiles.length >= room;
  return {
    board: { ...before, cells },
    cursor: start + Math.min(tiles.length, room - 1),
    open: isPastEnd ? "" : open,
  };
}

/** The run after Backspace, and whether that took a character from a tile. */
export function withoutLast(run: string): [run: string, wasInTile: boolean] {
  const keys = Array.from(run.replace(/[^\p{L}\p{N}_\t\n]+$/u, ""));
  const last = keys.pop();
  return [keys.join(""), last !== TAB && last !== ENTER];
}
