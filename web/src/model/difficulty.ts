import type { Size } from "./grid.ts";

type Range = readonly [number, number];

/** Distances from the goal, by the most cells. Each range is one that the solver hits quickly. */
const DISTANCES: [number, Partial<Record<string, Range>>][] = [
  [4, { easy: [2, 3], medium: [4, 5], hard: [6, 6] }],
  [6, { easy: [4, 7], medium: [10, 14], hard: [17, 21] }],
  [25, { easy: [6, 10], medium: [15, 20], hard: [25, 30] }],
  [Infinity, { easy: [10, 14], medium: [41, 50], hard: [70, 90] }],
];

/** How far from the goal a shuffle should end. `"random"` has no distance: every board is equally likely. */
export function distanceFor(size: Size, difficulty: string): Range | undefined {
  return DISTANCES.find(([cells]) => size.rows * size.cols <= cells)?.[1][difficulty];
}
