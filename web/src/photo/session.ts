import type { Grid } from "../model/grid.ts";
import { Latest } from "../state/latest.ts";
import { isConvex, rectangle, turned, type Lattice } from "./geometry.ts";
import type { Evidence, Kind } from "./messages.ts";
import type { Reader } from "./reader.ts";
import { interpret, type Reading } from "./reading.ts";

const USUAL_LINES = 4;

/** One picture of a board, and what the reader and the person have made of it so far. */
export class Session {
  /** It is ahead of the evidence while the reader is at work. */
  lattice: Lattice;
  evidence: Evidence | undefined;
  reading: Reading | undefined;
  /** The cell whose choices are offered. */
  selected: number | undefined;
  isBusy = false;
  #pins = new Map<number, number>();
  /** The pieces as the person has laid them out, where there is no finished picture. */
  #order: number[] | undefined;
  #kind: Kind | undefined;
  #goalName: string | undefined;
  #isPlacedByHand = false;
  readonly #latest = new Latest();

  /** `goalsFor` names the goals that numbered tiles may have on a lattice, the likeliest first. */
  constructor(
    private readonly reader: Reader,
    readonly picture: ImageBitmap,
    evidence: Evidence | undefined,
    private readonly goalsFor: (lattice: Lattice) => [string, Grid][],
    private readonly changed: () => void,
  ) {
    const [x, y, half] = [
      picture.width / 2,
      picture.height / 2,
      0.35 * Math.min(picture.width, picture.height),
    ];
    this.lattice = {
      quad: rectangle(x - half, y - half, x + half, y + half),
      rows: USUAL_LINES,
      cols: USUAL_LINES,
    };
    if (evidence) this.#take(evidence);
  }

  get isOrdering(): boolean {
    return this.#order !== undefined;
  }

  get goals(): [string, Grid][] {
    return this.goalsFor(this.evidence?.lattice ?? this.lattice);
  }

  get goal(): [string, Grid] | undefined {
    return this.goals.find(([name]) => name === this.#goalName) ?? this.goals[0];
  }

  /** For each place of the finished puzzle, the cell whose tile belongs there. */
  get layout(): number[] {
    const { board, goal, choices = [] } = this.reading ?? {};
    if (board && goal && this.evidence?.kind === "numbers")
      return goal.cells.map((name) => board.cells.indexOf(name));
    return this.#pieces.map((piece) => choices.indexOf(choices.includes(piece) ? piece : 0));
  }

  /** The cells that the person should look at. */
  get marked(): number[] {
    return [...new Set([...(this.reading?.suspects ?? []), ...(this.reading?.doubtful ?? [])])];
  }

  /** While a corner is dragged. */
  move(lattice: Lattice): void {
    if (isConvex(lattice.quad)) this.lattice = lattice;
    this.changed();
  }

  async place(lattice = this.lattice): Promise<void> {
    [this.lattice, this.#isPlacedByHand] = [lattice, true];
    await this.#ask(this.reader.call("read", lattice, this.#kind));
  }

  async turn(): Promise<void> {
    this.#forget();
    await this.place(turned(this.lattice));
  }

  setGoal(name: string): void {
    this.#goalName = name;
    this.#interpret();
  }

  async setKind(kind: Kind): Promise<void> {
    this.#kind = kind;
    await this.#ask(this.reader.call("read", this.lattice, kind));
  }

  async setFinished(file: Blob): Promise<void> {
    await this.#ask(this.reader.call("setFinished", file, this.#isPlacedByHand ? this.lattice : undefined));
    this.#kind = "picture";
  }

  /** Among pieces that are being ordered, the cell is the blank. */
  select(cell: number): void {
    if (this.isOrdering) this.#pins = new Map([[cell, 0]]);
    this.#interpret(cell);
  }

  /** Says what a cell is, and goes on to the next that is in doubt. */
  pin(cell: number, choice: number): void {
    this.#pins = new Map([...this.#pins].filter(([, other]) => other !== choice)).set(cell, choice);
    this.#interpret();
  }

  /** Exchanges the tiles of two places of the finished puzzle. */
  swap(a: number, b: number): void {
    const [{ layout }, pieces] = [this, this.#pieces];
    if (this.#order) this.#order = pieces.with(a, pieces[b] ?? 0).with(b, pieces[a] ?? 0);
    else {
      for (const [from, to] of [
        [a, b],
        [b, a],
      ] as const) {
        const cell = layout[from] ?? 0;
        if (this.reading?.choices[cell] !== 0) this.pin(cell, pieces[to] ?? 0);
      }
    }
    this.#interpret();
  }

  get #pieces(): number[] {
    return this.#order ?? this.reading?.choices.map((_, index) => index + 1) ?? [];
  }

  async #ask(pending: Promise<Evidence>): Promise<void> {
    const [signal, asked] = [this.#latest.start(), this.lattice];
    this.isBusy = true;
    this.changed();
    try {
      const evidence = await pending;
      // A corner that has been moved meanwhile must not jump back.
      if (!signal.aborted) this.#take(evidence, this.lattice === asked ? evidence.lattice : this.lattice);
    } finally {
      if (!signal.aborted) this.isBusy = false;
      this.changed();
    }
  }

  /** Moving a corner a little undoes nothing that the person has said. */
  #take(evidence: Evidence, lattice = evidence.lattice): void {
    const shape = (one: Evidence | undefined) =>
      one && [one.kind, one.lattice.rows, one.lattice.cols, !one.finished].join();
    if (shape(evidence) !== shape(this.evidence)) this.#forget(evidence);
    [this.evidence, this.lattice] = [evidence, lattice];
    this.#interpret();
  }

  /** Drops what the person has said of the cells. */
  #forget(evidence = this.evidence): void {
    const isOrdering = evidence?.kind === "picture" && !evidence.finished;
    this.#pins = new Map();
    this.#order = isOrdering ? evidence.costs.slice(1).map((_, index) => index + 1) : undefined;
  }

  #interpret(selected?: number): void {
    if (!this.evidence) return;
    const goal = this.goal?.[1];
    this.reading = interpret(this.evidence, { pins: this.#pins, order: this.#order, goal });
    this.selected = this.isOrdering
      ? undefined
      : (selected ?? this.marked.find((cell) => !this.#pins.has(cell)));
    this.changed();
  }
}
