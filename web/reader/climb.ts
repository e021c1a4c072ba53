import { mapCorners, type Quad } from "../src/photo/geometry.ts";

/** For each corner, how far a move takes it: the whole quad, opposite sides apart, one side, and one corner. */
const MOVES = [
  [1, 1, 1, 1],
  [-1, 1, 1, -1],
  [-1, -1, 1, 1],
  [1, 0, 0, 1],
  [0, 1, 1, 0],
  [1, 1, 0, 0],
  [0, 0, 1, 1],
  [1, 0, 0, 0],
  [0, 1, 0, 0],
  [0, 0, 1, 0],
  [0, 0, 0, 1],
];
const MOST_ROUNDS = 3;

/** Moves a quad's corners by each of the steps in turn, for as long as that raises a score. */
export function climb(
  start: Quad,
  steps: number[],
  rate: (quad: Quad) => number,
): { quad: Quad; score: number } {
  let best = { quad: start, score: rate(start) };
  for (const step of steps) {
    for (let round = 0, last; round < MOST_ROUNDS && last !== best; round++) {
      last = best;
      for (const move of MOVES) {
        for (const [dx, dy] of [
          [step, 0],
          [-step, 0],
          [0, step],
          [0, -step],
        ]) {
          const quad = mapCorners(best.quad, ([x, y], corner) => [
            x + dx * move[corner],
            y + dy * move[corner],
          ]);
          const score = rate(quad);
          if (score > best.score) best = { quad, score };
        }
      }
    }
  }
  return best;
}
