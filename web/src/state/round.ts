import { meets, type Goal } from "../model/goal.ts";
import type { Grid } from "../model/grid.ts";
import { Route } from "../model/route.ts";
import { Coach } from "./coach.ts";
import type { Context } from "./context.ts";
import { Game } from "./game.ts";
import { Player } from "./player.ts";
import { Search } from "./search.ts";

/** Moves, and how many of them have been made. */
export interface Place {
  moves: string;
  step: number;
}

export interface GamePlace extends Place {
  /** The steps inside a push of several tiles. */
  midway: number[];
}

/** A board and its goal, with everything that ends when either changes. */
export class Round {
  readonly player: Player;
  readonly search: Search;
  readonly game: Game;
  readonly coach: Coach;

  constructor(
    context: Context,
    readonly board: Grid,
    readonly goal: Goal,
  ) {
    this.player = new Player(board, context.changed);
    this.search = new Search(context, board, goal, (moves) => this.player.offer(moves));
    this.game = new Game(board, () => this.coach.boardChanged());
    this.coach = new Coach(context, this.game, goal);
  }

  /** Whether the solver is at work on this board. */
  get busy(): boolean {
    return this.search.phase === "running" || this.coach.busy;
  }

  /** Whether no solution is shorter than this one. */
  isProven(route: Route): boolean {
    return route.length <= this.search.lowerBound;
  }

  /** Stored moves are replayed before they are believed, and no proof is ever stored. */
  restore(solution: Place, game: GamePlace): void {
    const route = new Route(this.board, solution.moves);
    if (meets(route.boardAfter(route.length), this.goal)) {
      this.player.offer(route.moves);
      this.player.seek(solution.step);
    }
    this.game.restore(game.moves, game.step, game.midway);
  }

  suspend(): void {
    this.search.suspend();
    this.player.pause();
  }

  close(): void {
    this.suspend();
    this.coach.suspend();
  }
}
