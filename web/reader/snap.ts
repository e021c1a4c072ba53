// Lays a rough lattice exactly on the edges near it.

import {
  homography,
  mapCorners,
  rectangle,
  sides,
  within,
  type Lattice,
  type Quad,
} from "../src/photo/geometry.ts";
import { climb } from "./climb.ts";
import { Edges } from "./edges.ts";
import type { Picture } from "./raster.ts";
import { edgeAlong, INSET, support } from "./support.ts";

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

/** A side of a cell: its middle in cells, and how much edge there is at each distance from it. */
interface Side {
  x: number;
  y: number;
  isLevel: boolean;
  /** For an outer side, the way into the board. */
  inward: number;
  profile: Float32Array;
}

/** By line. */
function sidesOf(edges: Edges, lines: number, cells: number, isLevel: boolean): Side[][] {
  const sideAt = (line: number, cell: number): Side => {
    const at = REACH + 1 + line * CELL;
    const [from, to] = [INSET, 1 - INSET].map((share) => REACH + 1 + (cell + share) * CELL);
    const around = Float32Array.from({ length: CELL }, (_, step) =>
      edgeAlong(edges, at - CELL / 2 + step, from, to),
    );
    const usual = around.toSorted()[Math.round(USUAL * CELL)];
    const profile = around.slice(CELL / 2 - REACH, CELL / 2 + REACH).map((edge) => edge - usual);
    const [x, y] = isLevel ? [cell + 0.5, line] : [line, cell + 0.5];
    return { x, y, isLevel, inward: Number(line === 0) - Number(line === lines), profile };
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

export function snapped(picture: Picture, { quad, rows, cols }: Lattice): Scored {
  const [x, y] = [cols, rows].map((cells) => (REACH + 1) / CELL / cells);
  const [width, height] = [cols, rows].map((cells) => cells * CELL + 2 * (REACH + 1));
  const [upright, level] = Edges.of(
    picture.warp(within(quad, rectangle(-x, -y, 1 + x, 1 + y)), width, height),
  );
  const lines = [sidesOf(upright, cols, rows, false), sidesOf(level, rows, cols, true)];
  const all = lines.flat(2);

  /** How far each side has moved, in pixels, if the corners have moved to these places, in cells. */
  function offsets(moved: Quad): (side: Side) => number {
    const { a, b, c, d, e, f, g, h } = homography(moved);
    return (side) => {
      const [u, v] = [side.x / cols, side.y / rows];
      const to = (side.isLevel ? d * u + e * v + f : a * u + b * v + c) / (g * u + h * v + 1);
      return CELL * (to - (side.isLevel ? side.y : side.x));
    };
  }

  const fits = GAPS.map((gap) => {
    const both = (side: Side, offset: number) =>
      edgeAt(side, offset + (side.inward || 1) * gap) + edgeAt(side, offset + (side.inward || -1) * gap);
    const rate = (moved: Quad) => {
      const offset = offsets(moved);
      return all.reduce((sum, side) => sum + both(side, offset(side)), 0);
    };
    return { gap, ...climb(rectangle(0, 0, cols, rows), [0.07, 0.03, 0.012], rate) };
  });
  // One edge of a gap makes as good a line as both, so the wider gap wins a tie.
  const best = fits.reduce((kept, wider) =>
    wider.score > 0.93 * kept.score ? { ...wider, score: Math.max(wider.score, kept.score) } : kept,
  );
  const offset = offsets(best.quad);
  // A lattice that is a little off has an edge near each line, but not on both sides of it.
  const nearest = (side: Side) => {
    const near = (way: number) =>
      Math.max(
        ...[-0.7, 0, 0.7].map((step) => edgeAt(side, offset(side) + (side.inward || way) * best.gap + step)),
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
