import type { Solver } from "taquin";
import { distanceFor } from "../model/difficulty.ts";
import { DEFAULT_GOAL, goalOptions, meets, namedGoals, WHOLE_GOALS, type Goal } from "../model/goal.ts";
import { gridText, sameSize, sizeText, type Grid, type Size } from "../model/grid.ts";
import { addsUp, tally } from "../model/tally.ts";
import { listWords } from "../model/words.ts";
import type { Look, Saved } from "../storage/saved.ts";
import type { App, Start } from "./app.ts";
import { Latest } from "./latest.ts";
import {
  findGoal,
  goalOfSaved,
  gridOf,
  ignoreRefusal,
  isOnlyGoal,
  readGoal,
  readPasted,
  type Reading,
} from "./reading.ts";

const SHUFFLE_SECONDS = 2;
const SHUFFLE_TRIES = 5;
/** A goal that lacks no more of the board's tiles than this is taken for a slip in typing. */
const FEW_TILES = 2;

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

/**
 * The ways to another board or goal that need the solver. Only the newest request takes effect, but it
 * keeps the size and goal that those before it chose.
 */
export class Setup {
  readonly #latest = new Latest();
  readonly #solver: Solver;
  /** While busy: the goal that has been chosen. */
  #chosen: Promise<Goal> | undefined;
  /** The last goal that was taken for a slip. Given again, it is meant. */
  #doubted: string | undefined;

  constructor(
    private readonly app: App,
    private readonly difficulty: () => string,
    private readonly report: (warnings: string[]) => void,
  ) {
    this.#solver = app.context.solver;
  }

  get busy(): boolean {
    return this.#chosen !== undefined;
  }

  async shuffle(): Promise<void> {
    await this.#replace(async (goal, signal) => {
      const { goal: old, look } = this.app.round;
      return {
        ...(await deal(this.#solver, goal, this.difficulty(), signal)),
        look: goal === old ? look : undefined,
      };
    });
  }

  async resize(size: Size): Promise<void> {
    const choose = ({ text }: Goal) =>
      findGoal(this.#solver, {
        size: sizeText(size),
        goal: namedGoals(size).has(text) ? text : DEFAULT_GOAL,
      });
    await this.#replace((goal, signal) => this.#fresh(goal, signal), choose);
  }

  /** Keeps the board if it has the goal's tiles, or is still being typed. */
  async setGoal(text: string): Promise<void> {
    const choose = (size: Size) => readGoal(this.#solver, text, size);
    await this.#replace(async (goal, signal) => {
      const { board, goal: old, look } = this.app.round;
      if (!sameSize(board, goal)) return this.#fresh(goal, signal);
      if (goal.cells.every((name, cell) => name === old.cells[cell])) return undefined;
      const tiles = tally(board, goal);
      if (addsUp(tiles) || !addsUp(tally(board, old))) return { board, goal, look, warnings: [] };
      if (
        tiles.missing.length <= FEW_TILES &&
        tiles.unknown.length <= FEW_TILES &&
        this.#doubted !== goal.text
      ) {
        this.#doubted = goal.text;
        throw new Error(
          `This goal needs ${listWords(tiles.missing)}, of which the board has too few. Correct it, or use it again for a new board.`,
        );
      }
      return this.#fresh(goal, signal);
    }, choose);
  }

  async paste(text: string): Promise<void> {
    if (await isOnlyGoal(this.#solver, text, this.app.round.goal)) await this.setGoal(text);
    else await this.#replace((goal) => readPasted(this.#solver, text, goal));
  }

  /** Solves a board that was read from a picture. Its goal gets a name if it has one. */
  async adopt(board: Grid, cells: Grid, look: Look): Promise<void> {
    const choose = async () => {
      const texts = [...WHOLE_GOALS.keys(), gridText(cells)];
      const goals = await Promise.all(
        texts.map((goal) => findGoal(this.#solver, { size: sizeText(board), goal })),
      );
      return goals.reduceRight((kept, goal) => (meets(goal, cells) ? goal : kept));
    };
    await this.#replace((goal) => Promise.resolve({ board, goal, look, warnings: [] }), choose);
    this.app.setMode("solve");
  }

  async reopen(saved: Saved): Promise<void> {
    const resume = (goal: Goal, signal: AbortSignal) => {
      signal.throwIfAborted();
      this.app.resume(this.app.history.chosen(saved), goal);
      return undefined;
    };
    await this.#replace(resume, () => goalOfSaved(this.#solver, saved));
  }

  /** `choose` leads from the last goal to the next, and `find` from that to a board, unless there is none to load. */
  async #replace(
    find: (goal: Goal, signal: AbortSignal) => Promise<Reading | undefined> | undefined,
    choose?: (last: Goal) => Promise<Goal>,
  ): Promise<void> {
    const signal = this.#latest.start();
    const last = this.#chosen ?? Promise.resolve(this.app.round.goal);
    const goal = choose ? last.then(choose) : last;
    this.#chosen = goal.catch(() => last);
    this.app.context.changed();
    try {
      await this.app.urgently(async () => {
        const found = await find(await goal, signal);
        signal.throwIfAborted();
        if (found) this.app.load(found);
        this.report(found?.warnings ?? []);
      });
    } finally {
      if (!signal.aborted) this.#chosen = undefined;
      this.app.context.changed();
    }
  }

  /** Tiles in order are easiest to edit, and shuffled ones are needed to solve or play. */
  async #fresh(goal: Goal, signal: AbortSignal): Promise<Reading> {
    if (this.app.mode === "edit") return { board: goal.example, goal, warnings: [] };
    return deal(this.#solver, goal, this.difficulty(), signal);
  }
}
