// How well the edges of a picture bear a lattice out.

import type { Edges } from "./edges.ts";

/** A cell's side is read without so much of each end, where a tile may be round. */
const INSET = 0.17;
/** Sides count for a lattice if they stand out by more than this on average, and fully from that. */
const FAINT = 0.11;
const CLEAR = 0.25;
/** An inner line is faint too if it has less than this share of the strong ones, since all seams look much the same. */
const UNEVEN = 0.4;
/** What is missing counts so many times. */
const MISSING = 3.5;
/** No side counts for more than this, so that one bold edge does not make a line. */
const BOLD = 0.4;

/** The edge along a side at each position. Its weaker half counts double, since a digit or a shape seldom fills both. */
function edgeAlong(edges: Edges, from: number, to: number): Float32Array {
  const middle = (from + to) / 2;
  const [both, second] = [edges.profile(from, middle), edges.profile(middle, to)];
  for (let x = 0; x < both.length; x++) both[x] = (both[x] + second[x] + Math.min(both[x], second[x])) / 3;
  return both;
}

/** A row or a column of cells: the lengths over which its sides are read, and the edge along them at each position. */
export interface Band {
  from: number;
  to: number;
  profile: Float32Array;
}

export function bandsOf(edges: Edges, start: number, pitch: number, cells: number): Band[] {
  return Array.from({ length: cells }, (_, cell) => {
    const [from, to] = [INSET, 1 - INSET].map((share) => start + (cell + share) * pitch);
    return { from, to, profile: edgeAlong(edges, from, to) };
  });
}

/** For each line of one direction, how much each of its sides stands out. */
export type Contrasts = number[][];

const mean = (sides: number[], most = Infinity) =>
  sides.reduce((sum, contrast) => sum + Math.min(contrast, most), 0) / sides.length;

function worth(sides: number[], faint: number): number {
  const share = (mean(sides, BOLD + faint - FAINT) - faint) / (CLEAR - FAINT);
  return sides.length * (share < 0 ? MISSING * Math.max(share, -1) : Math.min(share, 0.8 + 0.2 * share));
}

/**
 * Each line must be there, and so must each row and column of cells. More cells count for more, but not so much that a
 * lattice gains by lines that are half there. A clear 4x4 has about 7.
 */
export function support(upright: Contrasts, level: Contrasts): number {
  const bands = (lines: Contrasts) => lines[0].map((_, cell) => lines.map((sides) => sides[cell]));
  const inner = [upright, level].flatMap((lines) => lines.slice(1, -1));
  const outer = [upright, level].flatMap((lines) => [lines[0], lines[lines.length - 1]]);
  const strong =
    inner
      .map((sides) => mean(sides))
      .sort((a, b) => b - a)
      .at(inner.length / 4) ?? 0;
  const total = (groups: number[][], faint: number) =>
    groups.reduce((sum, group) => sum + worth(group, faint), 0);
  const sides = upright.length * upright[0].length + level.length * level[0].length;
  return (
    (total([...inner, ...bands(upright), ...bands(level)], Math.max(FAINT, UNEVEN * strong)) +
      total(outer, FAINT)) /
    (2 * Math.sqrt(sides))
  );
}
