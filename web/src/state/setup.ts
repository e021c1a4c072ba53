import type { Solver } from "taquin";
import { distanceFor } from "../model/difficulty.ts";
import { DEFAULT_GOAL, goalOptions, meets, namedGoals, type Goal } from "../model/goal.ts";
import { sameSize, sizeText, type Size } from "../model/grid.ts";
import { addsUp, tally } from "../model/tally.ts";
import type { App, Start } from "./app.ts";
import { Latest } from "./latest.ts";
import { findGoal, gridOf, ignoreRefusal, readGoal, readPasted, type Reading } from "./reading.ts";

const SHUFFLE_SECONDS = 2;
const SHUFFLE_TRIES = 5;

/** Every board is equally likely, but for those that meet the goal, which are common on the smallest sizes. */
export async function dealAtRandom(solver: Solver, goal: Goal): Promise<Start> {
  for (let tries = 1; ; tries++) {
    const scramble = await solver.scramble(goalOptions(goal));
    const board = gridOf(await solver.read(scramble.board, goalOptions(goal)));
    if (!meets(board, goal) || tries === SHUFFLE_TRIES) return { board, goal };
  }
}

/** Some goals have no board at the difficulty's distance, or none that is found in time. */
async function deal(solver: Solver, goal: Goal, difficulty: string, signal: AbortSignal): Promise<Reading> {
  const options = goalOptions(goal);
  const distance = distanceFor(goal, difficulty);
  const scramble =
    distance &&
    (await solver
      .scramble({ ...options, distance, signal, timeLimit: SHUFFLE_SECONDS })
      .catch(ignoreRefusal));
  if (scramble) return { board: gridOf(await solver.read(scramble.board, options)), goal, warnings: [] };
  const warnings = distance ? [`No ${difficulty} board was found for this goal, so this one is random.`] : [];
  return { ...(await dealAtRandom(solver, goal)), warnings };
}

/** The ways to another board or goal that need the solver. Only the newest request takes effect. */
export class Setup {
  busy = false;
  readonly #latest = new Latest();
  readonly #solver: Solver;

  constructor(
    private readonly app: App,
    private readonly difficulty: () => string,
    private readonly report: (warnings: string[]) => void,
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
      return keep ? { board, goal, warnings: [] } : this.#fresh(goal, signal);
    });
  }

  async paste(text: string): Promise<void> {
    await this.#replace(() => readPasted(this.#solver, text, this.app.round.goal));
  }

  async #replace(find: (signal: AbortSignal) => Promise<Reading>): Promise<void> {
    const signal = this.#latest.start();
    this.#setBusy(true);
    try {
      const found = await find(signal);
      signal.throwIfAborted();
      this.app.load(found);
      this.report(found.warnings);
    } finally {
      if (!signal.aborted) this.#setBusy(false);
    }
  }

  #setBusy(busy: boolean): void {
    this.busy = busy;
    this.app.context.changed();
  }

  /** Tiles in order are easiest to edit, and shuffled ones are needed to solve or play. */
  async #fresh(goal: Goal, signal: AbortSignal): Promise<Reading> {
    if (this.app.mode === "edit") return { board: goal.example, goal, warnings: [] };
    return deal(this.#solver, goal, this.difficulty(), signal);
  }
}
