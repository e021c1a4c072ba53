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

  boardAfter(steps: number): Grid {
    const cells = [...this.start.cells];
    for (const slide of this.slides.slice(0, steps)) apply(cells, slide);
    return { rows: this.start.rows, cols: this.start.cols, cells };
  }
}
