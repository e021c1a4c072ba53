import type { Solver } from "taquin";
import { distanceFor } from "../model/difficulty.ts";
import { DEFAULT_GOAL, goalOptions, meets, namedGoals, type Goal } from "../model/goal.ts";
import { sameSize, sizeText, type Size } from "../model/grid.ts";
import { addsUp, tally } from "../model/tally.ts";
import type { App, Start } from "./app.ts";
import { Latest } from "./latest.ts";
import { findGoal, gridOf, ignoreRefusal, readGoal, readPasted } from "./reading.ts";

const SHUFFLE_SECONDS = 3;
const SHUFFLE_TRIES = 5;

/** A shuffled board. Some goals have none at the difficulty's distance, and get a random one. */
export async function deal(
  solver: Solver,
  goal: Goal,
  difficulty: string,
  signal?: AbortSignal,
): Promise<Start> {
  const options = { ...goalOptions(goal), signal, timeLimit: SHUFFLE_SECONDS };
  const distance = distanceFor(goal, difficulty);
  // On the smallest boards, chance often deals the goal itself.
  for (let tries = 1; ; tries++) {
    const atDistance = distance && (await solver.scramble({ ...options, distance }).catch(ignoreRefusal));
    const scramble = atDistance ?? (await solver.scramble(options));
    const board = gridOf(await solver.read(scramble.board, goalOptions(goal)));
    if (!meets(board, goal) || tries === SHUFFLE_TRIES) return { board, goal };
  }
}

/** The ways to another board or goal that need the solver. Only the newest request takes effect. */
export class Setup {
  readonly #latest = new Latest();
  readonly #solver: Solver;

  constructor(
    private readonly app: App,
    private readonly difficulty: () => string,
  ) {
    this.#solver = app.context.solver;
  }

  async shuffle(): Promise<void> {
    await this.#replace((signal) => deal(this.#solver, this.app.round.goal, this.difficulty(), signal));
  }

  async resize(size: Size): Promise<void> {
    const { text } = this.app.round.goal;
    const name = namedGoals(size).has(text) ? text : DEFAULT_GOAL;
    await this.#replace(async (signal) =>
      this.#fresh(await findGoal(this.#solver, { size: sizeText(size), goal: name }), signal),
    );
  }

  /** Keeps the board if it has the goal's tiles, or is still being typed. */
  async setGoal(text: string): Promise<void> {
    await this.#replace(async (signal) => {
      const { board, goal: old } = this.app.round;
      const goal = await readGoal(this.#solver, text, board);
      const keep = sameSize(board, goal) && (addsUp(tally(board, goal)) || !addsUp(tally(board, old)));
      return keep ? { board, goal } : this.#fresh(goal, signal);
    });
  }

  /** Resolves with the reader's warnings. */
  async paste(text: string): Promise<string[]> {
    return (await this.#replace(() => readPasted(this.#solver, text, this.app.round.goal))).warnings;
  }

  async #replace<T extends Start>(find: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const signal = this.#latest.start();
    const start = await find(signal);
    signal.throwIfAborted();
    this.app.load(start);
    return start;
  }

  /** Tiles in order are easiest to edit, and shuffled ones are needed to solve or play. */
  async #fresh(goal: Goal, signal: AbortSignal): Promise<Start> {
    if (this.app.mode === "edit") return { board: goal.example, goal };
    return deal(this.#solver, goal, this.difficulty(), signal);
  }
}
