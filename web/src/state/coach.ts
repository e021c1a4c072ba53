import type { Hint, Review } from "taquin";
import { goalOptions, meets, type Goal } from "../model/goal.ts";
import { gridText } from "../model/grid.ts";
import type { Route } from "../model/route.ts";
import type { Context } from "./context.ts";
import type { Game } from "./game.ts";
import { Latest } from "./latest.ts";

const REVIEW_SECONDS = 8;

/** The solver's help in a game: hints, and a review. */
export class Coach {
  hinting = false;
  /** For the board as it stands, once it has arrived. */
  hint: Hint | undefined;
  review: Review | "working" | undefined;
  readonly #hints = new Latest();
  readonly #reviews = new Latest();
  #reviewed: { route: Route; step: number } | undefined;
  /** What is asked for meanwhile waits for `resume`. */
  #suspended = true;

  constructor(
    private readonly context: Context,
    private readonly game: Game,
    private readonly goal: Goal,
  ) {}

  get busy(): boolean {
    if (this.#suspended) return false;
    return this.review === "working" || (this.hinting && !this.hint && !meets(this.game.board, this.goal));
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
    if (!this.review && meets(this.game.board, this.goal)) this.startReview();
    this.#renewHint();
  }

  resume(): void {
    if (!this.#suspended) return;
    this.#suspended = false;
    if (!this.hint) this.#renewHint();
    if (this.review === "working") this.context.run(this.#fetchReview());
  }

  suspend(): void {
    this.#suspended = true;
    this.#hints.abort();
    this.#reviews.abort();
  }

  #renewHint(): void {
    this.hint = undefined;
    this.#hints.abort();
    if (this.hinting && !this.#suspended) this.context.run(this.#fetchHint());
    this.context.changed();
  }

  async #fetchHint(): Promise<void> {
    const signal = this.#hints.start();
    const hint = await this.context.solver.hint(gridText(this.game.board), {
      ...goalOptions(this.goal),
      signal,
    });
    signal.throwIfAborted();
    this.hint = hint ?? undefined;
    this.context.changed();
  }

  async #fetchReview(): Promise<void> {
    if (this.#suspended || !this.#reviewed) return;
    const signal = this.#reviews.start();
    const { route, step } = this.#reviewed;
    let review: Review | undefined;
    try {
      const options = { ...goalOptions(this.goal), signal, timeLimit: REVIEW_SECONDS };
      review = await this.context.solver.review(gridText(route.start), route.moves.slice(0, step), options);
    } finally {
      if (!signal.aborted) this.review = review;
      this.context.changed();
    }
  }
}
