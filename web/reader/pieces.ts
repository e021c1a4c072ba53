// Compares the pieces of a picture board with each other, and with those of the finished picture.

import { assign, NEVER } from "../src/photo/assignment.ts";
import { cellQuad, type Lattice } from "../src/photo/geometry.ts";
import { colourGap, expectedColours } from "./light.ts";
import type { Picture } from "./raster.ts";

const SIDE = 8;
const LENGTH = 3 * SIDE * SIDE;
/** The share of a cell's side that is looked at. The rest may be a gap or a bevel. */
export const INNER = 0.76;
/** Pieces are sampled this much more softly than their size needs, since tiles have some play. */
const SOFTNESS = 1.4;
/** Grey that rises evenly across a cell, or down it, with a mean square of 1. This share of it is put down to the light. */
const RAMPS = [3, 3 * SIDE].map((stride) =>
  Float32Array.from(
    { length: LENGTH },
    (_, at) => ((Math.floor(at / stride) % SIDE) - (SIDE - 1) / 2) / Math.sqrt((SIDE ** 2 - 1) / 12),
  ),
);
const SHADING = 0.7;
/** Light changes a piece's contrast within these bounds. */
const LEAST_GAIN = 0.45;
const MOST_GAIN = 2;
/** The weights of pattern, lightness and hue in a cost, and the squared differences in them that noise makes. */
const PATTERN = 7;
const LIGHTNESS = 0.7;
const HUE = 1.5;
const PATTERN_NOISE = 4;
const LIGHTNESS_NOISE = 20;
const HUE_NOISE = 1;
/** A piece that leaves this share of a cell's pattern is no good match. */
const UNEXPLAINED = 0.4;
/** A pattern of less than this mean square says little. */
const PLAIN = 20;
/** Pieces are alike if they differ by less than this in pattern and in colour. */
const ALIKE_PATTERN = 2.5;
const ALIKE_COLOUR = 5;
/** The cost of the blank's colour, which nothing foretells. */
const BLANK_COLOUR = 11;
/** A plain cell that looks like another is more likely a piece of sky than the blank. */
const TWIN_BLANK = 2;
/** The cost of lacking another corner than the last, or another piece than a corner. */
const OTHER_CORNER = 7;
const NO_CORNER = 10;

export interface Piece {
  colour: number[];
  /** Its pixels less its colour, and their mean square. */
  pattern: Float32Array;
  energy: number;
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < LENGTH; at++) sum += a[at] * b[at];
  return sum / LENGTH;
}

export function piecesOf(picture: Picture, lattice: Lattice, share = INNER): Piece[] {
  return Array.from({ length: lattice.rows * lattice.cols }, (_, cell) => {
    const { data: pattern } = picture.warp(cellQuad(lattice, cell, share), SIDE, SIDE, SOFTNESS);
    const colour = [0, 0, 0];
    for (let at = 0; at < LENGTH; at++) colour[at % 3] += pattern[at] / SIDE ** 2;
    for (let at = 0; at < LENGTH; at++) pattern[at] -= colour[at % 3];
    for (const ramp of RAMPS) {
      const slope = SHADING * dot(pattern, ramp);
      for (let at = 0; at < LENGTH; at++) pattern[at] -= slope * ramp[at];
    }
    return { colour, pattern, energy: dot(pattern, pattern) };
  });
}

/** The mean square of what is left of a cell's pattern once a piece's is taken from it, at the contrast that fits best. */
export function residue(cell: Piece, piece: Piece, contrast: number): number {
  const shared = dot(cell.pattern, piece.pattern);
  const gain = Math.max(
    LEAST_GAIN * contrast,
    Math.min(shared / (piece.energy + 1e-3), MOST_GAIN * contrast),
  );
  return Math.max(0, cell.energy - 2 * gain * shared + gain * gain * piece.energy);
}

export const patternCost = (residue: number) => PATTERN * Math.log(residue + PATTERN_NOISE);
/** Glare changes lightness far more than hue. */
function colourCost(a: number[], b: number[]): number {
  const lightness = ((a[0] + a[1] + a[2] - b[0] - b[1] - b[2]) / 3) ** 2;
  return (
    LIGHTNESS * Math.log(lightness + LIGHTNESS_NOISE) +
    HUE * Math.log(Math.max(0, colourGap(a, b) - lightness) + HUE_NOISE)
  );
}
const blankCost = (cell: Piece) => patternCost(cell.energy) + BLANK_COLOUR;

/** How much stronger the cells' patterns are than the pieces'. */
export function contrastOf(cells: Piece[], pieces: Piece[]): number {
  const total = (all: Piece[]) => all.reduce((sum, { energy }) => sum + Math.sqrt(energy + 1), 0);
  return Math.max(0.4, Math.min(total(cells) / total(pieces), 2.5));
}

/**
 * The cost of each piece in each cell, in the form of `Evidence`. How the light changes colours is learnt
 * from the best assignment so far.
 */
export function matchCosts(cells: Piece[], pieces: Piece[], { rows, cols }: Lattice): number[][] {
  const contrast = contrastOf(cells, pieces);
  const patterns = cells.map((cell) => pieces.map((piece) => patternCost(residue(cell, piece, contrast))));
  const corners = [0, cols - 1, (rows - 1) * cols];
  const lacking = pieces.map((_, index) =>
    index === pieces.length - 1 ? 0 : corners.includes(index) ? OTHER_CORNER : NO_CORNER,
  );
  let expected = cells.map(() => pieces.map(({ colour }) => colour));
  // A picture of the solved board has the blank in place of its last piece.
  const last = pieces.length - 1;
  const mayBeBlank =
    pieces[last].energy < pieces.map(({ energy }) => energy).sort((a, b) => a - b)[last >> 1];
  const row = (own: Piece, cell: number) => {
    const all = pieces.map(
      (_, piece) => patterns[cell][piece] + colourCost(own.colour, expected[cell][piece]),
    );
    return [Math.min(blankCost(own), mayBeBlank ? all[last] : NEVER), ...all];
  };
  const costs = () => [...cells.map(row), [NEVER, ...lacking]];

  for (let round = 0; round < 3; round++) {
    const pairs = assign(costs()).choices.flatMap((choice, cell) =>
      choice > 0 && cell < cells.length ? [[cell, choice - 1]] : [],
    );
    expected = expectedColours(
      cells.map(({ colour }) => colour),
      pieces.map(({ colour }) => colour),
      pairs,
      { rows, cols },
      contrast,
    );
  }
  return costs();
}

/** The cells whose pieces leave most of their patterns unexplained, and the number whose clear patterns they explain. */
export function judgeMatch(
  cells: Piece[],
  pieces: Piece[],
  costs: number[][],
): { unclear: number[]; explained: number } {
  const contrast = contrastOf(cells, pieces);
  const choices = assign(costs).choices;
  const left = cells.map((own, cell) =>
    choices[cell] > 0 ? residue(own, pieces[choices[cell] - 1], contrast) : NaN,
  );
  return {
    unclear: cells.flatMap(({ energy }, cell) => (left[cell] > UNEXPLAINED * energy + PLAIN ? [cell] : [])),
    explained: cells.filter(({ energy }, cell) => left[cell] < UNEXPLAINED * energy - PLAIN).length,
  };
}

/** Without a finished picture each cell is its own piece, and the plainest is the blank. */
export function ownCosts(cells: Piece[]): number[][] {
  const gaps = differences(cells);
  const hasTwin = (cell: number) => gaps[cell + 1].filter((gap) => gap < 1).length > 1;
  const row = (own: Piece, cell: number) => [
    Math.log(own.energy + PATTERN_NOISE) + (hasTwin(cell) ? TWIN_BLANK : 0),
    ...cells.map((_, piece) => (piece === cell ? 0 : NEVER)),
  ];
  return [...cells.map(row), [NEVER, ...cells.map(() => 0)]];
}

/** In the form of `Evidence`. */
export function differences(pieces: Piece[]): number[][] {
  const between = (a: Piece, b: Piece) =>
    Math.max(
      Math.sqrt(Math.max(0, a.energy + b.energy - 2 * dot(a.pattern, b.pattern))) / ALIKE_PATTERN,
      Math.sqrt(colourGap(a.colour, b.colour)) / ALIKE_COLOUR,
    );
  return [
    [0, ...pieces.map(() => NEVER)],
    ...pieces.map((a) => [NEVER, ...pieces.map((b) => between(a, b))]),
  ];
}
