import type { Review } from "taquin";
import { solverOptions, type Task } from "../model/goal.ts";
import { gridText } from "../model/grid.ts";
import { stagesOf } from "../model/lesson.ts";
import { Route, type Slide } from "../model/route.ts";
import type { Context } from "./context.ts";
import type { Game } from "./game.ts";
import { Latest } from "./latest.ts";

const REVIEW_SECONDS = 8;
const LESSON_SECONDS = 0.5;

/** The solver's help in a game: hints, and a review. */
export class Coach {
  hinting = false;
  /** From the start of the game, by the moves that were made when it was asked for, to the goal. */
  plan: Route | undefined;
  /** Proven of the board as it stands, unless a method is taught: no solution is shorter. */
  lowerBound = 0;
  review: Review | "working" | undefined;
  /** The first and the last step of the game at which the plan gives the hint. */
  #planned: [number, number] = [0, -1];
  readonly #hints = new Latest();
  readonly #reviews = new Latest();
  #reviewed: { route: Route; step: number } | undefined;
  /** What is asked for meanwhile waits for `resume`. */
  #suspended = true;

  constructor(
    private readonly context: Context,
    private readonly game: Game,
    private readonly task: Task,
  ) {}

  /** For the board as it stands, once it has arrived. */
  get hint(): Slide | undefined {
    const [{ step, moves }, [first, last]] = [this.game, this.#planned];
    const holds = this.hinting && step >= first && step <= last && this.plan?.moves.startsWith(moves);
    return holds ? this.plan?.slides[step] : undefined;
  }

  get busy(): boolean {
    if (this.#suspended) return false;
    return this.review === "working" || (this.hinting && !this.hint && !this.game.hasEnded);
  }

  toggleHints(): void {
    this.hinting = !this.hinting;
    this.#renewHint();
  }

  startReview(): void {
    const { route, step } = this.game;
    if (step === 0) return;
    this.#reviewed = { route, step };
    this.review = "working";
    this.context.run(this.#fetchReview());
    this.context.changed();
  }

  /** A review outlasts undoing, so that its mistakes can be visited, but no move beyond its last. */
  boardChanged(): void {
    if (this.#reviewed?.route !== this.game.route || this.game.step > this.#reviewed.step) {
      this.#reviews.abort();
      this.review = undefined;
    }
    if (!this.review && this.game.hasEnded) this.startReview();
    this.#renewHint();
  }

  resume(): void {
    if (!this.#suspended) return;
    this.#suspended = false;
    this.#renewHint();
    if (this.review === "working") this.context.run(this.#fetchReview());
  }

  suspend(): void {
    this.#suspended = true;
    this.#hints.abort();
    this.#reviews.abort();
  }

  #renewHint(): void {
    this.#hints.abort();
    const isWanted = this.hinting && !this.hint && !this.game.hasEnded;
    if (isWanted && !this.#suspended) this.context.run(this.#fetchHint());
    this.context.changed();
  }

  async #fetchHint(): Promise<void> {
    const { solver } = this.context;
    const { board, moves, step, route } = this.game;
    const options = { ...solverOptions(this.task), signal: this.#hints.start() };
    if (this.task.stages) {
      const answer = await solver.solve(gridText(board), { ...options, timeLimit: LESSON_SECONDS });
      options.signal.throwIfAborted();
      if (!answer.stages) throw new Error(answer.reason);
      // It is kept while it is followed: a new one would undo a placed tile's making way.
      this.plan = new Route(route.start, moves + (answer.moves ?? ""), stagesOf(answer.stages, step));
      this.#planned = [step, Infinity];
    } else {
      const hint = await solver.hint(gridText(board), { ...options, plan: true });
      options.signal.throwIfAborted();
      this.plan = new Route(route.start, moves + (hint?.plan ?? ""));
      [this.#planned, this.lowerBound] = [[step, step], hint?.lower_bound ?? 0];
    }
    this.context.changed();
  }

  async #fetchReview(): Promise<void> {
    if (this.#suspended || !this.#reviewed) return;
    const signal = this.#reviews.start();
    const { route, step } = this.#reviewed;
    let review: Review | undefined;
    try {
      const options = { ...solverOptions(this.task), signal, timeLimit: REVIEW_SECONDS };
      review = await this.context.solver.review(gridText(route.start), route.moves.slice(0, step), options);
    } finally {
      if (!signal.aborted) this.review = review;
      this.context.changed();
    }
  }
}
