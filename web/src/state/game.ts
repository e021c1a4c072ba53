import { meets, type Goal } from "../model/goal.ts";
import { blankOf, line, type Grid } from "../model/grid.ts";
import { LETTERS, Route } from "../model/route.ts";

/** The moves that a person has played, with those undone kept for redoing. */
export class Game {
  route: Route;
  step = 0;
  /** The steps inside a push of several tiles, which is undone as one. */
  midway = new Set<number>();

  constructor(
    start: Grid,
    private readonly goal: Goal,
    private readonly changed: () => void,
  ) {
    this.route = new Route(start, "");
  }

  get board(): Grid {
    return this.route.boardAfter(this.step);
  }

  get moves(): string {
    return this.route.moves.slice(0, this.step);
  }

  /** It ends at the first board that meets the goal. */
  get hasEnded(): boolean {
    return meets(this.board, this.goal);
  }

  restore(moves: string, step: number, midway: number[]): void {
    this.midway = new Set(midway);
    this.route = new Route(this.route.start, moves);
    this.seek(step);
  }

  /** Slides the tile in this cell, and those between it and the blank. */
  push(cell: number): void {
    const { board } = this;
    const path = line(board, blankOf(board), cell);
    if (!path || this.hasEnded) return;
    const push = new Route(board, LETTERS[path.way].repeat(path.cells.length));
    const last = path.cells.findIndex((_, index) => meets(push.boardAfter(index + 1), this.goal));
    this.route = new Route(
      this.route.start,
      this.moves + (last < 0 ? push.moves : push.moves.slice(0, last + 1)),
    );
    this.midway = new Set([...this.midway].filter((step) => step < this.step));
    for (let step = this.step + 1; step < this.route.length; step++) this.midway.add(step);
    this.seek(this.route.length);
  }

  undo(): void {
    this.#turn(-1);
  }

  redo(): void {
    this.#turn(1);
  }

  seek(step: number): void {
    this.step = this.route.clamp(step);
    this.changed();
  }

  #turn(by: number): void {
    let step = this.step + by;
    while (this.midway.has(step)) step += by;
    this.seek(step);
  }
}
