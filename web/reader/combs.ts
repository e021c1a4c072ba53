// Finds evenly spaced lines along one axis.

import type { Edges } from "./edges.ts";

/** A gap between tiles reaches so far from their line, in cells. */
export const GAP = 0.09;
/** A comb with less than this share of the best score so far is passed over. */
const WEAKEST = 0.55;

/** Evenly spaced lines. */
export interface Comb {
  start: number;
  pitch: number;
  cells: number;
  score: number;
}

export const endOf = ({ start, pitch, cells }: Comb) => start + pitch * cells;

/** The most edge at the positions from `first` to `last`. */
function peakOf(profile: Float32Array, first: number, last: number): number {
  let peak = 0;
  for (let x = Math.max(0, first); x <= last && x < profile.length; x++) {
    if (profile[x] > peak) peak = profile[x];
  }
  return peak;
}

/** How much of a line there is at `x`, by the most edge just before it and just after. An outer one has only the inner edge. */
export function lineAt(profile: Float32Array, x: number, gap: number, line: number, cells: number): number {
  const before = line > 0 ? peakOf(profile, x - gap - 1, x) : 0;
  const after = line < cells ? peakOf(profile, x - 1, x + gap) : 0;
  if (line === 0 || line === cells) return before + after;
  return 0.25 * (before + after) + 0.5 * Math.max(before, after);
}

/** For each position, how much of a first line there is, of an inner one, and of a last one. */
const linesOf = (profile: Float32Array, gap: number) =>
  [0, 1, 2].map((line) =>
    new Float32Array(profile.length + 1).map((_, x) => lineAt(profile, x, gap, line, 2)),
  );

/** Writes the score of a comb at each start, and a 0 after the last. Returns that part of `scores`. */
function scoresOf([first, inner, last]: Float32Array[], pitch: number, cells: number, scores: Float32Array) {
  const starts = Math.ceil(first.length - 1 - pitch * cells);
  for (let start = 0, x = Math.round(cells * pitch); start < starts; start++) {
    scores[start] = first[start] + last[x + start];
  }
  for (let line = 1; line < cells; line++) {
    for (let start = 0, x = Math.round(line * pitch); start < starts; start++)
      scores[start] += inner[x + start];
  }
  scores[starts] = 0;
  return scores.subarray(0, starts + 1);
}

/** Adds the combs that beat their neighbours, and returns the best score so far. */
function addPeaks(all: Comb[], scores: Float32Array, pitch: number, cells: number, best: number): number {
  for (let start = 0, last = 0; start + 1 < scores.length; last = scores[start++]) {
    const score = scores[start];
    if (score <= WEAKEST * best || score < last || score <= scores[start + 1]) continue;
    best = Math.max(best, score);
    all.push({ start, pitch, cells, score });
  }
  return best;
}

/** The best few that differ. There are thousands, so picking beats sorting. */
function strongest(all: Comb[], most: number): Comb[] {
  if (all.length === 0 || most === 0) return [];
  const best = all.reduce((one, other) => (other.score > one.score ? other : one));
  const differs = (comb: Comb) => {
    const near = (comb.cells > 1 ? 0.2 : 0.02) * comb.pitch;
    return Math.abs(comb.start - best.start) >= near || Math.abs(endOf(comb) - endOf(best)) >= near;
  };
  return [best, ...strongest(all.filter(differs), most - 1)];
}

/** The best combs of each number of cells, by the edges between two lengths. */
export function combs(
  edges: Edges,
  from: number,
  to: number,
  counts: number[],
  least: number,
  most: number,
): Comb[] {
  const { across } = edges;
  // The root is taken so that no one line makes a comb.
  const profile = edges
    .profile(from, to)
    .map((edge, x) => Math.sqrt(Math.max(0, edge - edges.mean(x - 15, x + 16, from, to))));
  const linesByGap: Float32Array[][] = [];
  const scores = new Float32Array(across + 1);

  return counts.flatMap((cells) => {
    const all: Comb[] = [];
    let best = 0;
    for (let pitch = least / cells; pitch * cells < across; pitch += cells > 1 ? 0.012 * pitch : 1.5) {
      const gap = cells > 1 ? Math.ceil(GAP * pitch) : 1;
      const lines = (linesByGap[gap] ??= linesOf(profile, gap));
      best = addPeaks(all, scoresOf(lines, pitch, cells, scores), pitch, cells, best);
    }
    return strongest(all, most);
  });
}
