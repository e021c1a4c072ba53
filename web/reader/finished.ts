// Finds the puzzle in a picture of it when finished. That may be the bare picture, a larger one, one in a frame, or a
// photograph of the solved board, so many places are tried, and the one whose pieces match best is refined.

import { assign } from "../src/photo/assignment.ts";
import {
  distance,
  perspective,
  rectangle,
  sides,
  within,
  type Lattice,
  type Quad,
} from "../src/photo/geometry.ts";
import { climb } from "./climb.ts";
import { Scene } from "./lattices.ts";
import {
  contrastOf,
  INNER,
  matchCosts,
  patternCost,
  piecesOf,
  residue,
  judgeMatch,
  type Piece,
} from "./pieces.ts";
import type { Picture } from "./raster.ts";

/** Frames of up to so many steps of this share of a side are tried. */
const FRAME_STEP = 0.025;
const FRAME_STEPS = 8;
const OUTLINES = 48;
/** A match is sure if no more than this share of the cells match badly. */
const UNSURE = 0.12;
/** A shift rivals the best if its patterns gain this share as much. */
const RIVAL = 0.85;
/** The cost of lying one cell off the picture's centre. Shifts whose costs differ by less than the second are tied. */
const OFF_CENTRE = 8;
const TIE = 4;
const SHIFTS = [0, -1, 1].flatMap((x) => [0, -1, 1].map((y) => [x, y]));
/** A tile may show all of its piece, shrunk to leave a gap. */
const ZOOMS = [0.95, 1, 1.05, 1.1, 1.16];

export interface Match {
  /** Where the puzzle is in the finished picture. */
  lattice: Lattice;
  pieces: Piece[];
  costs: number[][];
  /** The cells that match their pieces badly. */
  unclear: number[];
  /** The number of cells whose patterns match well. */
  explained: number;
  isSure: boolean;
}

const centred = (quad: Quad, width: number, height: number) =>
  within(quad, rectangle((1 - width) / 2, (1 - height) / 2, (1 + width) / 2, (1 + height) / 2));

export class Finished {
  readonly #scene: Scene;
  readonly #outlines: Quad[];

  constructor(readonly picture: Picture) {
    this.#scene = new Scene(picture);
    this.#outlines = this.#scene.outlines(OUTLINES).map(({ quad }) => quad);
  }

  /** Refines up to so many places, until a match is sure. */
  match(cells: Piece[], board: Lattice, tries: number): Match {
    const { rows, cols } = board;
    let share = INNER;
    const cut = (quad: Quad) => piecesOf(this.picture, { quad, rows, cols }, share);
    const gainOf = (cell: Piece, piece: Piece, contrast: number) =>
      patternCost(cell.energy) - patternCost(residue(cell, piece, contrast));
    /** Each cell's best piece. */
    const pair = (quad: Quad) => {
      const pieces = cut(quad);
      const contrast = contrastOf(cells, pieces);
      const gains = cells.map((cell) => pieces.map((piece) => gainOf(cell, piece, contrast)));
      const best = gains.map((row) => Math.max(...row));
      const score = best.reduce((sum, gain) => sum + Math.max(0, gain), 0);
      return { quad, contrast, score, partners: gains.map((row, cell) => row.indexOf(best[cell])) };
    };
    const refine = ({ quad, contrast, partners }: ReturnType<typeof pair>, steps: number[]) => {
      const rate = (moved: Quad) => {
        const pieces = cut(moved);
        return cells.reduce(
          (sum, cell, index) => sum + Math.max(0, gainOf(cell, pieces[partners[index]], contrast)),
          0,
        );
      };
      return pair(
        climb(
          quad,
          steps.map((step) => (step * sides(quad).width) / cols),
          rate,
        ).quad,
      );
    };
    const byScore = (a: { score: number }, b: { score: number }) => b.score - a.score;

    /** From a rough place to a match. One that is a whole cell off matches most cells, and must be shifted. */
    const settle = (start: ReturnType<typeof pair>): Match & { score: number } => {
      share = INNER;
      const rough = refine(refine(start, [0.2]), [0.1]);
      const shifts = SHIFTS.map(([x, y]) =>
        within(rough.quad, rectangle(x / cols, y / rows, 1 + x / cols, 1 + y / rows)),
      );
      const inside = shifts.filter((quad) => this.#holds(quad, sides(quad).width / cols / 2));
      const shifted = inside.length > 0 ? inside.map(pair) : [rough];
      // A plain sky and a plain frame differ only in colour.
      const rivals = shifted
        .sort(byScore)
        .filter(({ score }) => score >= RIVAL * shifted[0].score)
        .slice(0, 3);
      const totals = rivals.map(({ quad }) =>
        rivals.length > 1
          ? assign(matchCosts(cells, cut(quad), board)).total + OFF_CENTRE * cols * this.#offCentre(quad)
          : 0,
      );
      const least = Math.min(...totals);
      const isTied = totals.filter((total) => total < least + TIE).length > 1;
      const close = refine(rivals[totals.indexOf(least)], [0.05]);
      const [zoomed] = ZOOMS.map((zoom) => ({ share: (share = INNER * zoom), ...pair(close.quad) })).sort(
        byScore,
      );
      share = zoomed.share;
      const { quad, score } = refine(zoomed, [0.02]);
      const pieces = cut(quad);
      const costs = matchCosts(cells, pieces, board);
      const { unclear, explained } = judgeMatch(cells, pieces, costs);
      return {
        lattice: { quad, rows, cols },
        pieces,
        costs,
        unclear,
        explained,
        isSure: !isTied && unclear.length <= UNSURE * cells.length,
        score,
      };
    };

    const matches = [];
    for (const start of this.#places(board).map(pair).sort(byScore).slice(0, tries)) {
      matches.push(settle(start));
      if (matches.sort(byScore)[0].isSure) break;
    }
    return matches[0];
  }

  /** In widths of the quad. */
  #offCentre(quad: Quad): number {
    const centre = (one: Quad) => perspective(one)([0.5, 0.5]);
    return distance(centre(quad), centre(this.picture.whole)) / sides(quad).width;
  }

  #holds(quad: Quad, leeway: number): boolean {
    const { width, height } = this.picture;
    return quad.every(([x, y]) => Math.min(x, y, width - x, height - y) > -leeway);
  }

  #places({ quad, rows, cols }: Lattice): Quad[] {
    const { whole, width, height } = this.picture;
    const places = [
      ...this.#outlines,
      ...this.#scene.lattices([rows], [cols]).map((lattice) => lattice.quad),
    ];
    const shapes = [cols / rows, sides(quad).width / sides(quad).height].map(
      (shape) => (shape * height) / width,
    );
    for (let step = 0; step <= FRAME_STEPS; step++) {
      const [inner, frame] = [1 - 2 * step * FRAME_STEP, 2 * step * FRAME_STEP * Math.min(width, height)];
      places.push(centred(whole, inner, inner), centred(whole, 1 - frame / width, 1 - frame / height));
      for (const shape of shapes)
        places.push(centred(whole, inner * Math.min(1, shape), inner * Math.min(1, 1 / shape)));
    }
    // The puzzle may be cut from any part of a longer picture.
    const [wide, high] = [Math.min(1, shapes[0]), Math.min(1, 1 / shapes[0])];
    for (let along = 0; along <= 1; along += 1 / 16) {
      const [left, top] = [along * (1 - wide), along * (1 - high)];
      places.push(within(whole, rectangle(left, top, left + wide, top + high)));
    }
    return places.filter(
      (place, index) => places.findIndex((other) => String(other) === String(place)) === index,
    );
  }
}
