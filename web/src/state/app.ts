import type { Stages } from "taquin";
import type { Goal } from "../model/goal.ts";
import type { Grid } from "../model/grid.ts";
import { addsUp, tally } from "../model/tally.ts";
import type { Look, Mode, Saved, Shown } from "../storage/saved.ts";
import type { Context } from "./context.ts";
import type { History } from "./history.ts";
import { Round } from "./round.ts";
import { judge, type Verdict } from "./verdict.ts";

export interface Start {
  board: Grid;
  goal: Goal;
  look?: Look | undefined;
}

export type Tool = "type" | "swap";

/** What the page shows. Its three modes share one board, and every board that is replaced stays in the history. */
export class App {
  round: Round;
  /** It stays until the next one arrives, so that the page does not flicker. */
  verdict: Verdict = { kind: "solvable" };
  #judged = false;
  #urgent = 0;
  /** The tool that made this board. More work with it is no new board in the history. */
  #tool: Tool | undefined;

  constructor(
    readonly context: Context,
    readonly history: History,
    public mode: Mode,
    /** The method to teach, or none for the shortest way. */
    public method: Stages | undefined,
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

  get snapshot(): Shown {
    const { board, goal, look, progress } = this.round;
    return { mode: this.mode, method: this.method, board, goal: goal.text, look, ...progress };
  }

  setMode(mode: Mode): void {
    if (mode !== this.mode) this.#tool = undefined;
    this.mode = mode;
    const solvable = this.#judged && this.verdict.kind === "solvable";
    if (mode !== "play" || this.#urgent > 0) this.round.coach.suspend();
    else if (solvable) this.round.coach.resume();
    if (mode !== "solve") this.round.suspend();
    else if (solvable) this.round.search.resume();
    this.context.changed();
  }

  /** Someone who has followed a part of a solution goes on from there. A game goes on as it is. */
  setMethod(method: Stages | undefined): void {
    if (method === this.method) return;
    const old = this.round;
    const isMidway = this.active === "solve" && old.player.step > 0 && old.player.next;
    this.method = method;
    if (isMidway) return this.setBoard(this.shown);
    this.#replace(old);
    this.round.game.restore(old.game.route.moves, old.game.step, [...old.game.midway]);
    this.round.coach.hinting = old.coach.hinting;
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
    this.history.begin();
    this.#replace(start);
  }

  setBoard(board: Grid): void {
    this.load({ board, goal: this.round.goal, look: this.round.look });
  }

  /** A board that is complete is kept when someone types over it. */
  edit(board: Grid, tool: Tool): void {
    const { board: old, goal, look } = this.round;
    if (tool !== this.#tool || (tool === "type" && addsUp(tally(old, goal)))) this.history.begin();
    this.#replace({ board, goal, look });
    this.#tool = tool;
  }

  clear(): void {
    const { board } = this.round;
    this.setBoard({ ...board, cells: board.cells.map(() => null) });
    this.#tool = "type";
  }

  /** Takes up a board of the history as it was left. `goal` is its goal, read. */
  resume(saved: Saved, goal: Goal): void {
    this.method = saved.method;
    this.#replace({ board: saved.board, goal, look: saved.look });
    this.round.restore(saved);
    this.setMode(saved.mode);
    this.history.resume(saved, this.snapshot);
  }

  /** The same board, for a new game. */
  restart(): void {
    const { board, solutions, coach } = this.round;
    this.setBoard(board);
    this.round.coach.hinting = coach.hinting;
    for (const route of solutions) this.round.offer(route);
  }

  /** What is known of the way is kept, so that the solution is no longer than the moves that were left. */
  solveFromHere(): void {
    const { solutions, game, player } = this.round;
    const played = this.active === "play" ? game.moves : (player.route?.moves.slice(0, player.step) ?? "");
    this.setBoard(this.shown);
    for (const route of solutions) this.round.offer(route.after(played));
    this.setMode("solve");
  }

  #replace(start: Start): void {
    this.round.close();
    this.round = this.#open(start);
    this.#tool = undefined;
    this.context.changed();
  }

  #open({ board, goal, look }: Start): Round {
    const round = new Round(this.context, board, goal, look, this.method);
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
