// Finds the directions in which a board's lines may run.
//
// Parallel lines, seen in perspective, form a pencil: x = t + (slope + spread t) y, from the picture's centre. In a Hough
// transform a pencil is a straight line, so the strongest can be searched for directly.

import { isConvex, type Point, type Quad } from "../src/photo/geometry.ts";
import { gradients, saturated } from "./edges.ts";
import type { Raster } from "./raster.ts";

const SLOPE_STEP = 0.008;
/** The slopes that are tried on each side of 0, which reach 40 degrees; and those that a pixel votes for. */
const SLOPES = 105;
const VOTED = 12;
/** How much the slopes may differ from one side of the picture to the other, in steps. */
const SPREADS = 72;
/** Lines are summed over bands of so many positions. */
const BAND = 4;
const LEAST_STEP = 1.2;
/** Directions are distinct if they differ by so many radians, and square within so many. */
const DISTINCT = 0.035;
const SQUARE = [0.2, 0.06];
const MOST_PENCILS = 3;
/** A pencil's lines are taken out with those within so many steps of slope. */
const PEELED = 5;
const MOST_VIEWS = 5;

interface Pencil {
  slope: number;
  spread: number;
  score: number;
}

/** For each band of positions and each slope, how much its lines stand out from their neighbours, squared. */
function hough(raster: Raster, tensor: ReturnType<typeof gradients>, isLevel: boolean, reach: number) {
  const { width, height } = raster;
  const [own, other, next] = isLevel ? [tensor.yy, tensor.xx, width] : [tensor.xx, tensor.yy, 1];
  const votes = Array.from({ length: 2 * SLOPES + 1 }, () => new Float32Array(2 * reach + 2));
  for (let pixel = width; pixel < width * (height - 1); pixel++) {
    const isCrest = own[pixel] >= own[pixel - next] && own[pixel] > own[pixel + next];
    if (!isCrest || own[pixel] < other[pixel] || own[pixel] < LEAST_STEP ** 2) continue;
    const x = (pixel % width) + 0.5 - width / 2;
    const y = Math.floor(pixel / width) + 0.5 - height / 2;
    const across = isLevel ? y : x;
    const along = isLevel ? x : y;
    // People point a camera at what they mean.
    const weight = saturated(Math.sqrt(own[pixel])) * (1 - 1.4 * ((x / width) ** 2 + (y / height) ** 2));
    const likeliest = Math.round(-tensor.xy[pixel] / own[pixel] / SLOPE_STEP);
    for (
      let slope = Math.max(-SLOPES, likeliest - VOTED);
      slope <= Math.min(SLOPES, likeliest + VOTED);
      slope++
    ) {
      const position = across - slope * SLOPE_STEP * along + reach;
      const bin = Math.floor(position);
      votes[slope + SLOPES][bin] += weight * (1 + bin - position);
      votes[slope + SLOPES][bin + 1] += weight * (position - bin);
    }
  }
  const lines = Array.from(
    { length: Math.ceil((2 * reach + 2) / BAND) },
    () => new Float32Array(votes.length),
  );
  for (const [slope, row] of votes.entries()) {
    for (let bin = 8; bin + 8 < row.length; bin++) {
      const around = row[bin - 8] + row[bin - 5] + row[bin + 5] + row[bin + 8];
      lines[Math.floor(bin / BAND)][slope] +=
        Math.max(0, row[bin] + (row[bin - 1] + row[bin + 1]) / 2 - around / 2) ** 2;
    }
  }
  return lines;
}

const positionOf = (band: number, reach: number) => (band + 0.5) * BAND - reach;

/** Adds the bands between two running sums, whose slopes are `shift` steps from the pencil's. */
function addShifted(scores: Float64Array, before: Float64Array, after: Float64Array, shift: number) {
  for (let slope = Math.max(0, -shift), end = scores.length - Math.max(0, shift); slope < end; slope++) {
    scores[slope] += after[slope + shift] - before[slope + shift];
  }
}

/** The best pencil of each slope, the strongest first. */
function pencils(lines: Float32Array[], reach: number, across: number): Pencil[] {
  const slopes = 2 * SLOPES + 1;
  const found = Array.from({ length: slopes }, () => ({ slope: 0, spread: 0, score: -1 }));
  // Neighbouring bands mostly share a shift, so runs of them are read from running sums.
  const sums = [new Float64Array(slopes)];
  for (const [band, line] of lines.entries()) sums.push(sums[band].map((sum, slope) => sum + line[slope]));
  for (let spread = -SPREADS; spread <= SPREADS; spread += 2) {
    const scores = new Float64Array(slopes);
    const shiftOf = (band: number) => Math.round((spread * positionOf(band, reach)) / across);
    for (let first = 0, end = 1; first < lines.length; first = end++) {
      const shift = shiftOf(first);
      while (end < lines.length && shiftOf(end) === shift) end++;
      addShifted(scores, sums[first], sums[end], shift);
    }
    // Where few lines decide nothing, the plainest view wins.
    const share = 1 - (0.1 * Math.abs(spread)) / SPREADS;
    for (let index = 0; index < slopes; index++) {
      const score = share * scores[index];
      if (score <= found[index].score) continue;
      found[index] = { slope: (index - SLOPES) * SLOPE_STEP, spread: (spread * SLOPE_STEP) / across, score };
    }
  }
  return found.sort((a, b) => b.score - a.score);
}

/** The strongest pencils, each found once the lines of those before it are taken out; and the best of each slope that is left. */
function peeled(lines: Float32Array[], reach: number, across: number): { strong: Pencil[]; all: Pencil[] } {
  const strong: Pencil[] = [];
  for (;;) {
    const left = pencils(lines, reach, across);
    const [{ slope, spread }] = left;
    if (strong.push(left[0]) === MOST_PENCILS) return { strong, all: [...strong, ...left] };
    for (const [band, line] of lines.entries()) {
      const own = Math.round((slope + spread * positionOf(band, reach)) / SLOPE_STEP) + SLOPES;
      line.fill(0, Math.max(0, own - PEELED), Math.max(0, own + PEELED + 1));
    }
  }
}

/** The quad whose sides belong to the pencils, and that holds most of the raster. */
function view(upright: Pencil, level: Pencil, { width, height }: Raster): Quad {
  const reach = (own: number, other: number, { slope }: Pencil) =>
    own / 2 + 0.15 * Math.abs(slope) * other + 6;
  const corner = (right: number, down: number): Point => {
    const [t, s] = [right * reach(width, height, upright), down * reach(height, width, level)];
    const [p, q] = [upright.slope + upright.spread * t, level.slope + level.spread * s];
    const x = (t + p * s) / (1 - p * q);
    return [x + width / 2, s + q * x + height / 2];
  };
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

/** Parts of a raster that, seen from straight above, may show a board with upright and level lines. */
export function views(raster: Raster): Quad[] {
  const { width, height } = raster;
  const [tensor, reach] = [gradients(raster), Math.ceil((width + height) / 2) + 8];
  const upright = peeled(hough(raster, tensor, false, reach), reach, width);
  const level = peeled(hough(raster, tensor, true, reach), reach, height);
  const partners = (pencil: Pencil, others: Pencil[]) =>
    SQUARE.flatMap(
      (within) =>
        others.find(({ slope }) => Math.abs(Math.atan(slope) + Math.atan(pencil.slope)) < within) ?? [],
    );
  const isSquare = ([a, b]: Pencil[]) => Math.abs(Math.atan(a.slope) + Math.atan(b.slope)) < SQUARE[0];
  const pairs = [
    ...upright.strong.flatMap((pencil) => level.strong.map((other) => [pencil, other])).filter(isSquare),
    ...upright.strong.flatMap((pencil) => partners(pencil, level.all).map((other) => [pencil, other])),
    ...level.strong.flatMap((pencil) => partners(pencil, upright.all).map((other) => [other, pencil])),
  ];
  // The grain of a table is strong one way only, and a board both ways.
  const strength = ([a, b]: Pencil[]) => Math.min(a.score, b.score) * Math.max(a.score, b.score) ** 0.1;
  const isNear = (a: Pencil, b: Pencil) =>
    Math.abs(a.slope - b.slope) + (Math.abs(a.spread - b.spread) * reach) / 2 < DISTINCT;
  return pairs
    .sort((one, other) => strength(other) - strength(one))
    .filter(([a, b], index) => pairs.findIndex(([c, d]) => isNear(a, c) && isNear(b, d)) === index)
    .slice(0, MOST_VIEWS)
    .map(([a, b]) => view(a, b, raster))
    .filter(isConvex);
}
