// From what the cells show, and what the person has said of them, to a board and its goal.

import { blankOf, colOf, rowOf, swapped, type Cell, type Grid } from "../model/grid.ts";
import { assign, NEVER, regrets } from "./assignment.ts";
import type { Evidence } from "./messages.ts";

/** A cell is doubtful if another reading of it is less than this much dearer. */
const SURE = 6;
/** Where that makes a board solvable, pieces that differ by up to this much count as alike too. */
const NEARLY_ALIKE = 2;

export interface Advice {
  /** The choices that the person has made, by cell. */
  pins?: ReadonlyMap<number, number>;
  /** Without a finished picture, the pieces as the person has laid them out. */
  order?: readonly number[] | undefined;
  /** That of numbered tiles. Without one, the blank is last. */
  goal?: Grid | undefined;
}

export interface Reading {
  /** For each cell. 0 is the blank. */
  choices: number[];
  board: Grid;
  goal: Grid;
  /** For each cell, all choices, the likeliest first. */
  alternatives: number[][];
  doubtful: number[];
  /** If the board cannot be solved, the two cells that are likeliest to be misread. */
  suspects: number[];
}

/** For each choice, the first of those that are all alike to it. */
function kindsOf(differences: number[][], limit: number): number[] {
  const kinds: number[] = [];
  for (const [choice, row] of differences.entries()) {
    const fits = (kind: number) =>
      kinds.every((other, member) => other !== kind || (row[member] ?? NEVER) < limit);
    kinds.push(kinds.find(fits) ?? choice);
  }
  return kinds;
}

/** It is asked of hundreds of boards at a time, which would be too many calls of the solver. */
function canReach(board: Grid, goal: Grid): boolean {
  const homes = board.cells.map((name) => goal.cells.indexOf(name));
  const inversions = homes.flatMap((home, cell) => homes.slice(cell).filter((later) => later < home)).length;
  const steps = [board, goal].reduce(
    (sum, grid) => sum + rowOf(grid, blankOf(grid)) + colOf(grid, blankOf(grid)),
    0,
  );
  return new Set(homes).size < homes.length || (inversions + steps) % 2 === 0;
}

/** Pieces are numbered by their places in the goal, and those that are alike have the first one's number. */
function puzzleOf(
  { kind, lattice: { rows, cols } }: Evidence,
  choices: number[],
  kinds: number[],
  advice: Advice,
) {
  const pieces = advice.order ?? choices.map((_, index) => index + 1);
  const present = pieces.filter((piece) => choices.includes(piece));
  const name = (choice: number): Cell =>
    present.includes(choice)
      ? String(1 + present.findIndex((piece) => kinds[piece] === kinds[choice]))
      : null;
  const own = { rows, cols, cells: pieces.map(name) };
  return {
    board: { rows, cols, cells: choices.map(name) },
    goal: kind === "numbers" ? (advice.goal ?? own) : own,
  };
}

export function interpret(evidence: Evidence, advice: Advice = {}): Reading {
  const { pins = new Map<number, number>(), order } = advice;
  const { lattice, differences, unclear } = evidence;
  const costs = evidence.costs.map((row, cell) =>
    pins.has(cell) ? row.map((_, choice) => (choice === pins.get(cell) ? 0 : 10 * NEVER)) : row,
  );
  const all = assign(costs).choices;
  let choices = all.slice(0, lattice.rows * lattice.cols);
  const cells = [...choices.keys()];
  const kindsWithin = (limit: number) => (differences ? kindsOf(differences, limit) : [...all.keys()]);
  const kinds = kindsWithin(1);

  const extra = regrets(costs, all);
  const regret = (cell: number, choice: number) => extra[cell]?.[choice] ?? NEVER;
  const hasRival = (cell: number) =>
    all.some((choice) => kinds[choice] !== kinds[all[cell] ?? 0] && regret(cell, choice) < SURE);
  const doubtful = order
    ? []
    : cells.filter((cell) => !pins.has(cell) && (unclear.includes(cell) || hasRival(cell)));
  const alternatives = cells.map((cell) => [...all.keys()].sort((a, b) => regret(cell, a) - regret(cell, b)));

  let puzzle = puzzleOf(evidence, choices, kinds, advice);
  let suspects: number[] = [];
  if (!canReach(puzzle.board, puzzle.goal)) {
    const cost = (cell: number, holder: number) => costs[cell]?.[all[holder] ?? 0] ?? NEVER;
    // A person who orders pieces is likeliest to mistake two that look much the same.
    const swapCost = (a: number, b: number) =>
      order
        ? (differences?.[all[a] ?? 0]?.[all[b] ?? 0] ?? NEVER)
        : cost(a, b) + cost(b, a) - cost(a, a) - cost(b, b);
    const swaps = cells.flatMap((a) => cells.slice(a + 1).map((b) => ({ a, b, cost: swapCost(a, b) })));
    const swap = swaps
      .sort((one, other) => one.cost - other.cost)
      .find(({ a, b }) => canReach(swapped(puzzle.board, a, b), puzzle.goal));
    // A finished picture settles the goal, so of two close readings the solvable one is right.
    const isClose = swap && evidence.finished && swap.cost < SURE;
    if (isClose) choices = choices.with(swap.a, all[swap.b] ?? 0).with(swap.b, all[swap.a] ?? 0);
    puzzle = puzzleOf(evidence, choices, isClose ? kinds : kindsWithin(NEARLY_ALIKE), advice);
    if (swap && !canReach(puzzle.board, puzzle.goal)) suspects = [swap.a, swap.b];
  }
  return { choices, ...puzzle, alternatives, doubtful, suspects };
}
