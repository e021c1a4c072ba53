import type { Goal } from "../model/goal.ts";
import type { Grid } from "../model/grid.ts";
import type { Context } from "./context.ts";
import { Round } from "./round.ts";
import { judge, type Verdict } from "./verdict.ts";

export const MODES = ["edit", "solve", "play"] as const;
export type Mode = (typeof MODES)[number];

export interface Start {
  board: Grid;
  goal: Goal;
}

/** What the page shows. Its three modes share one board. */
export class App {
  round: Round;
  /** It stays until the next one arrives, so that the page does not flicker. */
  verdict: Verdict = { kind: "solvable" };
  #judged = false;
  #urgent = 0;

  constructor(
    readonly context: Context,
    public mode: Mode,
    start: Start,
  ) {
    this.round = this.#open(start);
  }

  /** The mode whose controls work: none but editing while the board cannot be solved. */
  get active(): Mode | undefined {
    return this.mode === "edit" || this.verdict.kind === "solvable" ? this.mode : undefined;
  }

  /** The board on the screen. */
  get shown(): Grid {
    if (this.active === "solve") return this.round.player.board;
    return this.active === "play" ? this.round.game.board : this.round.board;
  }

  setMode(mode: Mode): void {
    this.mode = mode;
    const solvable = this.#judged && this.verdict.kind === "solvable";
    if (mode !== "play" || this.#urgent > 0) this.round.coach.suspend();
    else if (solvable) this.round.coach.resume();
    if (mode !== "solve") this.round.suspend();
    else if (solvable) this.round.search.resume();
    this.context.changed();
  }

  /** Does the work for another board ahead of a review, which would keep the solver to itself. */
  async urgently(work: () => Promise<void>): Promise<void> {
    this.#urgent += 1;
    this.round.coach.suspend();
    try {
      await work();
    } finally {
      this.#urgent -= 1;
      this.setMode(this.mode);
    }
  }

  load(start: Start): void {
    this.round.close();
    this.round = this.#open(start);
    this.context.changed();
  }

  setBoard(board: Grid): void {
    this.load({ board, goal: this.round.goal });
  }

  solveFromHere(): void {
    this.setBoard(this.shown);
    this.setMode("solve");
  }

  #open({ board, goal }: Start): Round {
    const round = new Round(this.context, board, goal);
    this.#judged = false;
    this.context.run(this.#judge(round));
    return round;
  }

  async #judge(round: Round): Promise<void> {
    const verdict = await judge(this.context.solver, round.board, round.goal);
    await this.context.drawn;
    if (round !== this.round) return;
    this.verdict = verdict;
    this.#judged = true;
    this.setMode(this.mode);
  }
}
