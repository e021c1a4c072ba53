// Finds where a board may be: evenly spaced lines both ways, with an edge along the sides of each cell.

import { distance, mapCorners, rectangle, sides, within, type Lattice } from "../src/photo/geometry.ts";
import { combs, endOf, GAP, lineAt, type Comb } from "./combs.ts";
import { Edges } from "./edges.ts";
import { views } from "./pencils.ts";
import type { Picture } from "./raster.ts";
import { snapped, type Scored } from "./snap.ts";
import { bandsOf, support, type Band, type Contrasts } from "./support.ts";

/** The search runs on a picture of so many pixels. */
const PIXELS = 460 ** 2;
/** A board's side is at least this share of the picture's shorter one, and a cell at most so much longer than wide. */
const LEAST_SHARE = 0.22;
const MOST_ASPECT = 1.7;
/** So many combs of each number of cells are tried on an axis, at first and once the other axis is known. */
const COMBS = 8;
const LATER_COMBS = 3;
const SNAPPED = 10;

/** A comb, with the edges that cross each of its cells. */
const withBands = (comb: Comb, crossing: Edges) => ({
  ...comb,
  bands: bandsOf(crossing, comb.start, comb.pitch, comb.cells),
});

/** Of the cells' sides that lie on a comb's lines. */
function contrasts(edges: Edges, { start, pitch, cells }: Comb, bands: Band[]): Contrasts {
  const gap = cells > 1 ? Math.ceil(GAP * pitch) : 2;
  return Array.from({ length: cells + 1 }, (_, line) => {
    const x = Math.round(start + line * pitch);
    return bands.map(
      ({ from, to, profile }) =>
        lineAt(profile, x, gap, line, cells) - edges.mean(x - pitch / 2, x + pitch / 2, from, to),
    );
  });
}

/** The pairs of combs that make the best lattices in a raster's edges, the best first. */
function pairsOf([upright, level]: Edges[], rows: number[], cols: number[], least: number) {
  const rate = (across: Comb[], down: Comb[]) => {
    const [xs, ys] = [across.map((x) => withBands(x, level)), down.map((y) => withBands(y, upright))];
    return xs.flatMap((x) =>
      ys
        .filter((y) => Math.max(x.pitch / y.pitch, y.pitch / x.pitch) < MOST_ASPECT)
        .map((y) => ({ x, y, score: support(contrasts(upright, x, y.bands), contrasts(level, y, x.bands)) })),
    );
  };
  const byScore = (a: { score: number }, b: { score: number }) => b.score - a.score;
  const first = rate(
    combs(upright, 0, upright.along, cols, least, COMBS),
    combs(level, 0, level.along, rows, least, COMBS),
  );
  // Clutter beside the board hides its lines less once only its own rows or columns are looked at.
  const later = first
    .sort(byScore)
    .slice(0, 1)
    .flatMap(({ x, y }) =>
      rate(
        combs(upright, y.start, endOf(y), cols, least, LATER_COMBS),
        combs(level, x.start, endOf(x), rows, least, LATER_COMBS),
      ),
    );
  return [...first, ...later].sort(byScore);
}

function distinct(all: Scored[], most: number, near: number): Scored[] {
  const kept: Scored[] = [];
  const isSame = (a: Lattice, b: Lattice) =>
    a.rows === b.rows &&
    a.cols === b.cols &&
    a.quad.every((corner, index) => distance(corner, b.quad[index]) < (near * sides(a.quad).width) / a.cols);
  for (const lattice of all.sort((a, b) => b.score - a.score)) {
    if (!kept.some((other) => isSame(lattice, other)) && kept.push(lattice) === most) break;
  }
  return kept;
}

/** The lattices with a row or a column more or fewer, and nearer to a square. */
function neighboursOf({ quad, rows, cols }: Lattice): Lattice[] {
  const more = Math.sign(cols - rows);
  const changes =
    more === 0
      ? []
      : [
          [more, 0, 0, 0],
          [0, more, 0, 0],
          [0, 0, -more, 0],
          [0, 0, 0, -more],
        ];
  return changes.map(([top, bottom, left, right]) => ({
    quad: within(quad, rectangle(-left / cols, -top / rows, 1 + right / cols, 1 + bottom / rows)),
    rows: rows + top + bottom,
    cols: cols + left + right,
  }));
}

/** A picture, made ready for searches for lattices. */
export class Scene {
  readonly #views;
  readonly #least: number;

  constructor(private readonly picture: Picture) {
    const scale = Math.sqrt(PIXELS / (picture.width * picture.height));
    const [width, height] = [picture.width, picture.height].map((side) =>
      Math.max(1, Math.round(side * scale)),
    );
    this.#least = LEAST_SHARE * Math.min(width, height);
    this.#views = views(picture.warp(picture.whole, width, height)).map((small) => {
      const quad = mapCorners(small, ([x, y]) => [
        (x * picture.width) / width,
        (y * picture.height) / height,
      ]);
      const size = sides(small);
      return { quad, edges: Edges.of(picture.warp(quad, Math.round(size.width), Math.round(size.height))) };
    });
  }

  /** The likeliest lattices with one of these numbers of rows and of columns, the best first. */
  lattices(rows: number[], cols: number[]): Scored[] {
    const all = distinct(this.#rough(rows, cols), Infinity, 0.2);
    // Clutter favours some sizes, so others get their turn too.
    const rank = (one: Scored, index: number) =>
      all.slice(0, index).filter((other) => other.rows === one.rows && other.cols === one.cols).length;
    const rough = all
      .filter((one, index) => rank(one, index) < (rows.length > 1 ? 3 : SNAPPED / 2))
      .slice(0, SNAPPED);
    const found = distinct(
      rough.map((lattice) => snapped(this.picture, lattice)),
      SNAPPED,
      0.15,
    );
    // An outer line is the likeliest to be missed, or to be matched by chance.
    const resized = found
      .slice(0, 1)
      .flatMap(neighboursOf)
      .filter((one) => rows.includes(one.rows) && cols.includes(one.cols));
    return distinct([...found, ...resized.map((lattice) => snapped(this.picture, lattice))], SNAPPED, 0.15);
  }

  /** The likeliest outlines of something with four sides. */
  outlines(most: number): Lattice[] {
    return distinct(this.#rough([1], [1]), most, 0.02);
  }

  #rough(rows: number[], cols: number[]): Scored[] {
    return this.#views.flatMap(({ quad, edges }) => {
      const [{ across: width, along: height }] = edges;
      return pairsOf(edges, rows, cols, this.#least)
        .slice(0, 100)
        .map(({ x, y, score }) => {
          const box = rectangle(x.start / width, y.start / height, endOf(x) / width, endOf(y) / height);
          return { quad: within(quad, box), rows: y.cells, cols: x.cells, score };
        });
    });
  }
}
