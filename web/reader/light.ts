// Learns how the colours of the finished picture appear on the board, from pairs of a cell and its piece.

import type { Size } from "../src/model/grid.ts";

type Colour = number[];

/** A pair whose colours miss by this much, squared, counts half. */
const OUTLIER = 200;
/** Glare spreads over about so many cells, squared, and is taken to be absent with this weight. */
const GLARE_SPREAD = 1.3;
const NO_GLARE = 0.35;

export const colourGap = (a: Colour, b: Colour) =>
  ((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2) / 3;

/** Weighted least squares, whose unknowns are held a little towards `prior`. */
function fitted(rows: number[][], values: number[], weights: number[], prior: number[]): number[] {
  const HOLD = 0.02;
  const system = prior.map((usual, i) => [...prior.map((_, j) => (i === j ? HOLD : 0)), HOLD * usual]);
  rows.forEach((row, index) => {
    [...row, values[index]].forEach((term, j) =>
      row.forEach((other, i) => (system[i][j] += weights[index] * other * term)),
    );
  });
  for (const [i, pivot] of system.entries()) {
    for (const row of system.filter((other) => other !== pivot)) {
      const factor = row[i] / pivot[i];
      pivot.forEach((term, j) => (row[j] -= factor * term));
    }
  }
  return system.map((row, i) => row[prior.length] / row[i]);
}

/** For each cell and piece, the colour that the piece would have there. */
export function expectedColours(
  cells: Colour[],
  pieces: Colour[],
  pairs: number[][],
  { rows, cols }: Size,
  contrast: number,
): Colour[][] {
  const placeOf = (cell: number) => [
    (cell % cols) - (cols - 1) / 2,
    Math.floor(cell / cols) - (rows - 1) / 2,
  ];
  // A curve for each channel, and light that falls off across either picture.
  const terms = (cell: number, piece: number, channel: number) => {
    const level = pieces[piece][channel] / 128;
    return [
      level,
      1,
      (level - 1) ** 2,
      ...[...placeOf(cell), ...placeOf(piece)].map((place) => (place * level) / cols),
    ];
  };
  let curves: number[][] = [];
  let weights = pairs.map(() => 1);
  const even = (cell: number, piece: number) =>
    curves.map((factors, channel) =>
      terms(cell, piece, channel).reduce((sum, term, index) => sum + term * factors[index], 0),
    );
  for (let round = 0; round < 3; round++) {
    curves = [0, 1, 2].map((channel) =>
      fitted(
        pairs.map(([cell, piece]) => terms(cell, piece, channel)),
        pairs.map(([cell]) => cells[cell][channel]),
        weights,
        [128 * contrast, 0, 0, 0, 0, 0, 0],
      ),
    );
    weights = pairs.map(([cell, piece]) => 1 / (1 + colourGap(cells[cell], even(cell, piece)) / OUTLIER));
  }

  // Glare on either picture shows in the neighbours of a cell or a piece. Its own pair has no say.
  const misses = pairs.map(
    ([cell, piece]) =>
      even(cell, piece).reduce((sum, value, channel) => sum + cells[cell][channel] - value, 0) / 3,
  );
  const glare = (side: number, isWanted: (miss: number) => boolean) =>
    cells.map((_, at) => {
      const [x, y] = placeOf(at);
      let [sum, weight] = [0, NO_GLARE];
      pairs.forEach((pair, index) => {
        const [u, v] = placeOf(pair[side]);
        const near = pair[side] === at ? 0 : Math.exp(-((x - u) ** 2 + (y - v) ** 2) / GLARE_SPREAD);
        [sum, weight] = [sum + (isWanted(misses[index]) ? near * misses[index] : 0), weight + near];
      });
      return sum / weight;
    });
  const [onBoard, onFinished] = [glare(0, (miss) => miss > 0), glare(1, (miss) => miss < 0)];
  return cells.map((_, cell) =>
    pieces.map((_, piece) => even(cell, piece).map((value) => value + onBoard[cell] + onFinished[piece])),
  );
}
