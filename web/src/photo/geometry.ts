import type { Size } from "../model/grid.ts";

export type Point = readonly [x: number, y: number];
/** Corners in a picture, clockwise from the top left. */
export type Quad = readonly [Point, Point, Point, Point];

/** Where a board's cells lie in a picture. */
export interface Lattice extends Size {
  readonly quad: Quad;
}

export const MIN_LINES = 3;
export const MAX_LINES = 6;

export const rectangle = (left: number, top: number, right: number, bottom: number): Quad => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

export const mapCorners = ([a, b, c, d]: Quad, move: (corner: Point, index: number) => Point): Quad => [
  move(a, 0),
  move(b, 1),
  move(c, 2),
  move(d, 3),
];

export const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The mean lengths of its sides. */
export const sides = ([a, b, c, d]: Quad) => ({
  width: (distance(a, b) + distance(d, c)) / 2,
  height: (distance(a, d) + distance(b, c)) / 2,
});

/** The homography from the unit square to a quad (Heckbert, 1989): x is (a u + b v + c) / (g u + h v + 1). */
export function homography([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]: Quad) {
  const [sx, sy] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (sx * (y3 - y2) - (x3 - x2) * sy) / determinant;
  const h = ((x1 - x2) * sy - sx * (y1 - y2)) / determinant;
  return {
    a: x1 - x0 + g * x1,
    b: x3 - x0 + h * x3,
    c: x0,
    d: y1 - y0 + g * y1,
    e: y3 - y0 + h * y3,
    f: y0,
    g,
    h,
  };
}

export type Homography = ReturnType<typeof homography>;

export function perspective(quad: Quad): (point: Point) => Point {
  const { a, b, c, d, e, f, g, h } = homography(quad);
  return ([u, v]) => {
    const depth = g * u + h * v + 1;
    return [(a * u + b * v + c) / depth, (d * u + e * v + f) / depth];
  };
}

/** In the picture, a quad that is given in the unit square of another. */
export const within = (outer: Quad, inner: Quad) => mapCorners(inner, perspective(outer));

/** The middle of a cell, with so much of its side. */
export function cellQuad({ quad, rows, cols }: Lattice, cell: number, share = 1): Quad {
  const [x, y, half] = [(cell % cols) + 0.5, Math.floor(cell / cols) + 0.5, share / 2];
  return within(quad, rectangle((x - half) / cols, (y - half) / rows, (x + half) / cols, (y + half) / rows));
}

/** Whether its corners go round clockwise, as those of a board that is seen from above do. */
export function isConvex([a, b, c, d]: Quad): boolean {
  const turn = (p: Point, q: Point, r: Point) =>
    (q[0] - p[0]) * (r[1] - q[1]) - (q[1] - p[1]) * (r[0] - q[0]);
  return Math.min(turn(a, b, c), turn(b, c, d), turn(c, d, a), turn(d, a, b)) > 0;
}

/** With the next side as its top. */
export function turned({ quad: [a, b, c, d], rows, cols }: Lattice): Lattice {
  return { quad: [b, c, d, a], rows: cols, cols: rows };
}
