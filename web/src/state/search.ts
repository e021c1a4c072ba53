import type { Progress, SolveOptions } from "taquin";
import { goalOptions, type Goal } from "../model/goal.ts";
import { gridText, type Grid } from "../model/grid.ts";
import type { Context } from "./context.ts";
import { Latest } from "./latest.ts";

const MOST_CELLS_TO_PROVE = 25;
const LONGER_SECONDS = 30;

/** The search for one board's solution. What it has found outlasts each run. */
export class Search {
  /** `"waiting"` runs as soon as someone looks; `"stopped"` is the person's doing. */
  phase: "waiting" | "running" | "stopped" | "ended" = "waiting";
  /** Proven: no solution is shorter. */
  lowerBound = 0;
  readonly #latest = new Latest();
  #effort: SolveOptions = {};

  constructor(
    private readonly context: Context,
    private readonly board: Grid,
    private readonly goal: Goal,
    private readonly found: (moves: string) => void,
  ) {}

  get canProve(): boolean {
    return this.board.cells.length <= MOST_CELLS_TO_PROVE;
  }

  resume(): void {
    if (this.phase === "waiting") this.context.run(this.#run());
  }

  suspend(): void {
    if (this.phase === "running") this.#halt("waiting");
  }

  stop(): void {
    this.#halt("stopped");
  }

  /** Takes up a stopped search, and tries harder after one that ended without a proof. */
  goOn(): void {
    if (this.phase === "ended")
      this.#effort = this.canProve ? { optimal: true } : { timeLimit: LONGER_SECONDS };
    this.context.run(this.#run());
  }

  #halt(phase: "waiting" | "stopped"): void {
    this.#latest.abort();
    this.phase = phase;
    this.context.changed();
  }

  async #run(): Promise<void> {
    const signal = this.#latest.start();
    this.phase = "running";
    this.context.changed();
    try {
      const answer = await this.context.solver.solve(gridText(this.board), {
        ...goalOptions(this.goal),
        ...this.#effort,
        signal,
        onProgress: (progress) => this.#hear(progress),
      });
      this.#hear(answer);
      if (answer.moves === undefined && !signal.aborted) throw new Error(answer.reason);
    } finally {
      if (!signal.aborted) this.phase = "ended";
      this.context.changed();
    }
  }

  #hear({ moves, lower_bound = 0 }: Partial<Progress>): void {
    this.lowerBound = Math.max(this.lowerBound, lower_bound);
    if (moves !== undefined) this.found(moves);
    this.context.changed();
  }
}
