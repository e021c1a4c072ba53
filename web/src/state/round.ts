import type { Stages } from "taquin";
import { hasStages, meets, type Goal } from "../model/goal.ts";
import type { Grid } from "../model/grid.ts";
import { Route } from "../model/route.ts";
import type { Look, Progress } from "../storage/saved.ts";
import { Coach } from "./coach.ts";
import type { Context } from "./context.ts";
import { Game } from "./game.ts";
import { Player } from "./player.ts";
import { Search } from "./search.ts";

/** A board and its goal, with everything that ends when either changes. */
export class Round {
  /** The method that is taught, if one was chosen and the goal has stages. */
  readonly stages: Stages | undefined;
  readonly player: Player;
  readonly search: Search;
  readonly game: Game;
  readonly coach: Coach;

  constructor(
    context: Context,
    readonly board: Grid,
    readonly goal: Goal,
    public look: Look | undefined,
    method: Stages | undefined,
  ) {
    this.stages = hasStages(goal) ? method : undefined;
    this.player = new Player(board, context.changed);
    this.search = new Search(context, this, (route) => this.player.offer(route));
    this.game = new Game(board, goal, () => this.coach.boardChanged());
    this.coach = new Coach(context, this.game, this);
  }

  /** Whether the solver is at work on this board. */
  get busy(): boolean {
    return this.search.phase === "running" || this.coach.busy;
  }

  /** The solutions of its board that are known. */
  get solutions(): Route[] {
    const { player, game, coach } = this;
    return [player.route, player.better, coach.plan, game.route].filter((route) => this.#solves(route));
  }

  get progress(): Progress {
    const { player, search, game } = this;
    return {
      solution: { moves: player.route?.moves ?? "", step: player.step, stages: player.route?.stages ?? [] },
      stopped: search.phase === "stopped",
      game: { moves: game.route.moves, step: game.step, midway: [...game.midway] },
    };
  }

  /** Whether no solution is shorter than this one. */
  isProven(route: Route): boolean {
    return route.length <= this.search.lowerBound;
  }

  /** Takes a solution from elsewhere. It is replayed before it is believed, and a lesson needs its stages. */
  offer(route: Route): void {
    if (!this.#solves(route) || (this.stages && route.stages.at(-1)?.end !== route.length)) return;
    this.player.offer(this.stages ? route : new Route(this.board, route.moves));
    if (this.stages) this.search.phase = "ended";
  }

  /** No proof is ever stored. */
  restore({ solution, stopped, game }: Progress): void {
    this.offer(new Route(this.board, solution.moves, solution.stages));
    this.player.seek(solution.step);
    if (stopped && this.player.route) this.search.stop();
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

  #solves(route: Route | undefined): route is Route {
    return route !== undefined && meets(route.boardAfter(route.length), this.goal);
  }
}
