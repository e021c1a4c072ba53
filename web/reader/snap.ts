// Lays a rough lattice exactly on the edges near it.

import {
  homography,
  mapCorners,
  rectangle,
  sides,
  within,
  type Homography,
  type Lattice,
} from "../src/photo/geometry.ts";
import { climb } from "./climb.ts";
import { Edges } from "./edges.ts";
import type { Picture } from "./raster.ts";
import { bandsOf, support } from "./support.ts";

/** In a busy picture there is some edge anywhere, so a side must beat this share of the lines beside it. */
const USUAL = 0.66;

const CELL = 40;
/** Edges are looked for within so many pixels of their lines. */
const REACH = 14;
/** The halves of the gap between two tiles that are tried, in pixels. */
const GAPS = [0.5, 1.2, 2, 3, 4];

export interface Scored extends Lattice {
  /** The more, the likelier. */
  score: number;
}

/** A side of a cell: its middle in the unit square, and how much edge there is at each distance from it. */
interface Side {
  u: number;
  v: number;
  line: number;
  isLevel: boolean;
  /** For an outer side, the way into the board. */
  inward: number;
  profile: Float32Array;
}

/** By line. */
function sidesOf(edges: Edges, lines: number, cells: number, isLevel: boolean): Side[][] {
  const bands = bandsOf(edges, REACH + 1, CELL, cells);
  const sideAt = (line: number, cell: number): Side => {
    const first = REACH + 1 + line * CELL - CELL / 2;
    // Beyond the raster there is no edge.
    const around = new Float32Array(CELL);
    around.set(bands[cell].profile.subarray(Math.max(0, first), first + CELL), Math.max(0, -first));
    const usual = around.toSorted()[Math.round(USUAL * CELL)];
    const profile = around.slice(CELL / 2 - REACH, CELL / 2 + REACH).map((edge) => edge - usual);
    const [u, v] = isLevel ? [(cell + 0.5) / cells, line / lines] : [line / lines, (cell + 0.5) / cells];
    return { u, v, line, isLevel, inward: Number(line === 0) - Number(line === lines), profile };
  };
  return Array.from({ length: lines + 1 }, (_, line) =>
    Array.from({ length: cells }, (_, cell) => sideAt(line, cell)),
  );
}

function edgeAt({ profile }: Side, offset: number): number {
  const at = offset + REACH - 0.5;
  const index = Math.floor(at);
  if (!(index >= 0 && index + 1 < profile.length)) return 0;
  return profile[index] + (profile[index + 1] - profile[index]) * (at - index);
}

/** How far a side has moved, in pixels, if a homography says where the lattice lies, in cells. */
function offsetOf({ u, v, line, isLevel }: Side, { a, b, c, d, e, f, g, h }: Homography): number {
  return CELL * ((isLevel ? d * u + e * v + f : a * u + b * v + c) / (g * u + h * v + 1) - line);
}

/** The edges on both sides of every gap. */
function edgeSum(all: Side[], map: Homography, gap: number): number {
  let sum = 0;
  for (const side of all) {
    const offset = offsetOf(side, map);
    sum += edgeAt(side, offset + (side.inward || 1) * gap) + edgeAt(side, offset + (side.inward || -1) * gap);
  }
  return sum;
}

export function snapped(picture: Picture, { quad, rows, cols }: Lattice): Scored {
  const [x, y] = [cols, rows].map((cells) => (REACH + 1) / CELL / cells);
  const [width, height] = [cols, rows].map((cells) => cells * CELL + 2 * (REACH + 1));
  const [upright, level] = Edges.of(
    picture.warp(within(quad, rectangle(-x, -y, 1 + x, 1 + y)), width, height),
  );
  const lines = [sidesOf(upright, cols, rows, false), sidesOf(level, rows, cols, true)];
  const all = lines.flat(2);

  const fits = GAPS.map((gap) => ({
    gap,
    ...climb(rectangle(0, 0, cols, rows), [0.07, 0.03, 0.012], (moved) =>
      edgeSum(all, homography(moved), gap),
    ),
  }));
  // One edge of a gap makes as good a line as both, so the wider gap wins a tie.
  const best = fits.reduce((kept, wider) =>
    wider.score > 0.93 * kept.score ? { ...wider, score: Math.max(wider.score, kept.score) } : kept,
  );
  const map = homography(best.quad);
  // A lattice that is a little off has an edge near each line, but not on both sides of it.
  const nearest = (side: Side) => {
    const near = (way: number) =>
      Math.max(
        ...[-0.7, 0, 0.7].map((step) =>
          edgeAt(side, offsetOf(side, map) + (side.inward || way) * best.gap + step),
        ),
      );
    return 0.65 * Math.max(near(-1), near(1)) + 0.35 * Math.min(near(-1), near(1));
  };
  const [across, down] = lines.map((sides) => sides.map((line) => line.map(nearest)));
  const fitted = mapCorners(best.quad, ([col, row]) => [col / cols, row / rows]);
  const size = sides(within(quad, fitted));
  // Most boards and most tiles are square.
  const oblong = Math.max(0, Math.abs(Math.log((size.width * rows) / (size.height * cols))) - 0.15);
  const score = support(across, down) / (1 + 4 * oblong ** 2 + (rows === cols ? 0 : 0.05));
  return { quad: within(quad, fitted), rows, cols, score };
}
