import type { Progress, SolveOptions } from "taquin";
import { solverOptions, type Task } from "../model/goal.ts";
import { gridText } from "../model/grid.ts";
import { stagesOf } from "../model/lesson.ts";
import { Route } from "../model/route.ts";
import type { Context } from "./context.ts";
import { Latest } from "./latest.ts";
import { prepareTables } from "./preparing.ts";

const MOST_CELLS_TO_PROVE = 25;
const LONGER_SECONDS = 30;
const LESSON_SECONDS = 2;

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
    private readonly task: Task,
    private readonly found: (route: Route) => void,
  ) {}

  get canProve(): boolean {
    return this.task.board.cells.length <= MOST_CELLS_TO_PROVE;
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
      const answer = await this.context.solver.solve(gridText(this.task.board), {
        ...solverOptions(this.task),
        // A lesson's first answer is only a stand-in.
        ...(this.task.stages
          ? { timeLimit: LESSON_SECONDS }
          : { ...this.#effort, onProgress: (progress) => this.#hear(progress) }),
        signal,
      });
      if (!this.task.stages || !signal.aborted) this.#hear(answer);
      if (answer.moves === undefined && !signal.aborted) throw new Error(answer.reason);
      if (!signal.aborted) prepareTables(this.task.goal);
    } finally {
      if (!signal.aborted) this.phase = "ended";
      this.context.changed();
    }
  }

  #hear({ moves, stages = [], lower_bound = 0 }: Partial<Progress>): void {
    this.lowerBound = Math.max(this.lowerBound, lower_bound);
    if (moves !== undefined) this.found(new Route(this.task.board, moves, stagesOf(stages)));
    this.context.changed();
  }
}
