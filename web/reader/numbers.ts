// Reads a board of numbered tiles.

import { assign } from "../src/photo/assignment.ts";
import { cellQuad, type Lattice } from "../src/photo/geometry.ts";
import { SIDE, type Digits } from "./digits.ts";
import type { Picture } from "./raster.ts";

/** The network is at times sure and wrong, so no number is ruled out further than this. */
const MOST_COST = 12;
/** A cell whose number is dearer than this does not look like it. */
const UNCLEAR = 3;
/** With a greater share of such cells, the lattice may be wrong, so all are in doubt. */
const MOST_UNCLEAR = 0.15;
/** At this cost, a cell says nothing for or against a board of numbers. */
const EVEN = 1.6;

export interface Numbers {
  costs: number[][];
  unclear: number[];
  /** How many more cells look like their numbers than not. */
  fit: number;
}

const costsOf = (digits: Digits, picture: Picture, lattice: Lattice, cell: number) =>
  digits.costs(picture.warp(cellQuad(lattice, cell), SIDE, SIDE)).slice(0, lattice.rows * lattice.cols);

/** A glance at three cells, of which one may be the blank. */
export function looksNumbered(digits: Digits, picture: Picture, lattice: Lattice): boolean {
  const isNumber = (step: number) =>
    Math.min(...costsOf(digits, picture, lattice, step * (lattice.cols + 1)).slice(1)) < EVEN;
  return [0, 1, 2].filter(isNumber).length >= 2;
}

/** How much a cell of this cost speaks for a board of numbers. */
const fitOf = (cost: number) => Math.max(-1, 1 - cost / EVEN);

/** The reading, if its fit is above `least`. It stops at the first cell that rules that out. */
export function readNumbers(
  digits: Digits,
  picture: Picture,
  lattice: Lattice,
  least: number,
): Numbers | undefined {
  const cells = lattice.rows * lattice.cols;
  const costs: number[][] = [];
  // One cell is the blank, which may gain 2 by not being a number.
  for (let cell = 0, most = cells + 2; cell < cells; cell++) {
    costs.push(costsOf(digits, picture, lattice, cell).map((cost) => Math.min(cost, MOST_COST + cost / 10)));
    most -= 1 - fitOf(Math.min(...costs[cell].slice(1)));
    if (most <= least) return undefined;
  }
  const paid = assign(costs).choices.map((choice, cell) => costs[cell][choice]);
  const unclear = paid.flatMap((cost, cell) => (cost > UNCLEAR ? [cell] : []));
  const fit = paid.reduce((sum, cost) => sum + fitOf(cost), 0);
  if (fit <= least) return undefined;
  return { costs, unclear: unclear.length > MOST_UNCLEAR * cells ? [...paid.keys()] : unclear, fit };
}
