import type { Direction } from "taquin";
import { blankOf, neighbour, OPPOSITE, type Cell, type Grid } from "./grid.ts";

/** The letter for each way that the blank goes. */
export const LETTERS: Record<Direction, string> = { up: "U", down: "D", left: "L", right: "R" };

const WAYS = new Map(Object.values(OPPOSITE).map((way) => [LETTERS[way], way]));

/** One tile's move. */
export interface Slide {
  readonly tile: string;
  readonly from: number;
  readonly to: number;
  /** The way that the tile goes. */
  readonly direction: Direction;
}

/** A part of a route, which finishes some cells. */
export interface Stage {
  readonly name: string;
  readonly homes: readonly number[];
  /** The moves before it, and up to its end. */
  readonly start: number;
  readonly end: number;
}

/** How many of their first moves two lists have in common. */
export function sharedLength(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

function apply(cells: Cell[], slide: Slide): void {
  cells[slide.to] = slide.tile;
  cells[slide.from] = null;
}

/** Moves laid out on a board, so that any step can be shown. */
export class Route {
  /** One letter a move, for the way that the blank goes. */
  readonly moves: string;
  readonly slides: Slide[] = [];

  /** Ends before the first letter that is no legal move. */
  constructor(
    readonly start: Grid,
    moves: string,
    readonly stages: readonly Stage[] = [],
  ) {
    const cells = [...start.cells];
    let to = blankOf(start);
    for (const letter of moves) {
      const way = WAYS.get(letter);
      const from = way && neighbour(start, to, way);
      const tile = from === undefined ? null : cells[from];
      if (!way || from === undefined || !tile) break;
      const slide = { tile, from, to, direction: OPPOSITE[way] };
      this.slides.push(slide);
      apply(cells, slide);
      to = from;
    }
    this.moves = moves.slice(0, this.slides.length);
  }

  get length(): number {
    return this.slides.length;
  }

  /** The nearest step that the route has. */
  clamp(step: number): number {
    return Math.max(0, Math.min(step, this.length));
  }

  /** The stage that the next move belongs to. */
  stageAt(step: number): Stage | undefined {
    return this.stages.find(({ end }) => step < end);
  }

  /** The way to its end for one who has played these moves from its start: back to where they part, and on. */
  after(played: string): Route {
    const way = new Route(this.start, played);
    const shared = sharedLength(played, this.moves);
    const back = way.slides.slice(shared).map(({ direction }) => LETTERS[direction]);
    const stages = this.stages
      .filter(({ end }) => back.length === 0 && end > shared)
      .map((stage) => ({ ...stage, start: Math.max(0, stage.start - shared), end: stage.end - shared }));
    return new Route(way.boardAfter(way.length), back.reverse().join("") + this.moves.slice(shared), stages);
  }

  boardAfter(steps: number): Grid {
    const cells = [...this.start.cells];
    for (const slide of this.slides.slice(0, steps)) apply(cells, slide);
    return { rows: this.start.rows, cols: this.start.cols, cells };
  }
}
