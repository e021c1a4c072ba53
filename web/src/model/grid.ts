import type { Direction } from "taquin";

/** A tile's name, or `null` for the blank. Names may repeat. */
export type Cell = string | null;

export interface Size {
  readonly rows: number;
  readonly cols: number;
}

export interface Grid extends Size {
  /** In reading order. */
  readonly cells: readonly Cell[];
}

export const MIN_SIDE = 2;
export const MAX_SIDE = 10;

const OFFSETS: Record<Direction, readonly [number, number]> = {
  up: [-1, 0],
  down: [1, 0],
  left: [0, -1],
  right: [0, 1],
};

export const OPPOSITE: Record<Direction, Direction> = {
  up: "down",
  down: "up",
  left: "right",
  right: "left",
};

export const rowOf = (size: Size, cell: number) => Math.floor(cell / size.cols);
export const colOf = (size: Size, cell: number) => cell % size.cols;
export const sizeText = (size: Size) => `${size.rows}x${size.cols}`;
export const sameSize = (a: Size, b: Size) => a.rows === b.rows && a.cols === b.cols;
export const blankOf = (grid: Grid) => grid.cells.indexOf(null);

/** The cell next to this one, unless that is off the board. */
export function neighbour(size: Size, cell: number, way: Direction): number | undefined {
  const [down, right] = OFFSETS[way];
  const row = rowOf(size, cell) + down;
  const col = colOf(size, cell) + right;
  return row >= 0 && row < size.rows && col >= 0 && col < size.cols ? row * size.cols + col : undefined;
}

/** The cells from next to `from` up to the edge. */
export function ray(size: Size, from: number, way: Direction): number[] {
  const next = neighbour(size, from, way);
  return next === undefined ? [] : [next, ...ray(size, next, way)];
}

/** The way from one cell to another in its row or column, and the cells passed, with the last. */
export function line(size: Size, from: number, to: number): { way: Direction; cells: number[] } | undefined {
  for (const way of Object.values(OPPOSITE)) {
    const cells = ray(size, from, way);
    if (cells.includes(to)) return { way, cells: cells.slice(0, cells.indexOf(to) + 1) };
  }
  return undefined;
}

export function withCell(grid: Grid, cell: number, name: Cell): Grid {
  return { rows: grid.rows, cols: grid.cols, cells: grid.cells.with(cell, name) };
}

export function swapped(grid: Grid, a: number, b: number): Grid {
  return withCell(withCell(grid, a, grid.cells[b] ?? null), b, grid.cells[a] ?? null);
}

export function hasLetters(cells: readonly Cell[]): boolean {
  return cells.some((name) => name !== null && !/^(\d+|\?)$/.test(name));
}

/** As the solver reads it: `1 2 3/4 0 5`. */
export function gridText(grid: Grid, rowEnd = "/"): string {
  const blank = hasLetters(grid.cells) || grid.cells.includes("0") ? "_" : "0";
  const names = grid.cells.map((name) => name ?? blank);
  const row = (index: number) => names.slice(index * grid.cols, (index + 1) * grid.cols).join(" ");
  return Array.from({ length: grid.rows }, (_, index) => row(index)).join(rowEnd);
}
