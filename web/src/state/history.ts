// The boards and games that a person has had, in any tab. Each is a record of its own, so tabs never write over each
// other's work.

import { gridText } from "../model/grid.ts";
import { sharedLength } from "../model/route.ts";
import { Records } from "../storage/records.ts";
import type { Saved, Shown } from "../storage/saved.ts";

/** So many games are kept, and as many other boards. */
export const MOST_KEPT = 100;
/** Taking back so few moves, to play others, is a part of the same game. */
const FEW_MOVES = 3;

const newId = () => Math.random().toString(36).slice(2);
const puzzleOf = ({ board, goal }: Shown) => `${gridText(board)}:${goal}`;
const hasGame = ({ game }: Shown) => game.moves !== "";

/** What the person has done. The solver's progress is no part of it. */
const doings = (shown: Shown) =>
  JSON.stringify([puzzleOf(shown), shown.mode, shown.method, shown.stopped, shown.solution.step, shown.game]);

export class History {
  readonly #records: Records;
  #id = newId();
  /** The record that this one replaced. */
  #previous: string | undefined;
  /** What this tab last saved under its id. */
  #last: Saved | undefined;

  constructor(onRefused: () => void) {
    this.#records = new Records(onRefused);
    this.#previous = this.latest?.id;
  }

  /** What any tab was last used for. */
  get latest(): Saved | undefined {
    return this.#records.latest() ?? this.#records.all()[0];
  }

  get previous(): Saved | undefined {
    return this.#records.get(this.#previous);
  }

  /** The other records, the latest first. Empty boards are left out, and those that another record includes. */
  recent(): Saved[] {
    const kept: Saved[] = [];
    const all = this.#records.all();
    for (const saved of [...all.filter(({ id }) => id === this.#id), ...all]) {
      const includes = (other: Saved) =>
        puzzleOf(other) === puzzleOf(saved) &&
        other.game.moves.startsWith(saved.game.moves) &&
        other.solution.step >= saved.solution.step;
      if (saved.board.cells.some(Boolean) && !kept.some(includes)) kept.push(saved);
    }
    return kept.filter(({ id }) => id !== this.#id);
  }

  /** The ids of the pictures that its boards show. */
  looks(): string[] {
    return this.#records.all().flatMap(({ look }) => look?.id ?? []);
  }

  /** What is saved from now on is another record. */
  begin(): void {
    if (!this.#last) return;
    [this.#previous, this.#id, this.#last] = [this.#id, newId(), undefined];
    const all = this.#records.all();
    for (const kind of [all.filter(hasGame), all.filter((saved) => !hasGame(saved))]) {
      for (const { id } of kind.slice(MOST_KEPT)) this.#records.remove(id);
    }
  }

  /** Goes on with a record, which the page now shows so. */
  resume(saved: Saved, shown: Shown): void {
    [this.#id, this.#previous, this.#last] = [saved.id, saved.previous, { ...saved, ...shown }];
  }

  /** The person chose this record, so it is the latest. Unless that was by Undo, Undo leads back to the present one. */
  chosen(saved: Saved): Saved {
    const previous = saved.id === this.#previous ? saved.previous : this.#id;
    const renewed = { ...saved, previous, time: Date.now() };
    this.#records.put(renewed, true);
    return renewed;
  }

  /** Returns the record, and whether the person has done something to it since it was last saved. */
  save(shown: Shown): { saved: Saved; isChanged: boolean } {
    const last = this.#last;
    const isTouched = !last || doings(last) !== doings(shown);
    const stored = this.#records.get(this.#id);
    const isOwn = !stored || (last !== undefined && doings(stored) === doings(last));
    if (isTouched && stored && !goesOn(stored, shown, isOwn)) this.begin();
    const time = isTouched ? Date.now() : last.time;
    const saved = (this.#last = { ...shown, id: this.#id, previous: this.#previous, time });
    if (isTouched || isOwn) this.#records.put(saved, isTouched);
    return { saved, isChanged: isTouched && last !== undefined };
  }
}

/** Whether nothing worth keeping is lost if `next` replaces a record. Only its own tab may edit its board. */
function goesOn(stored: Saved, next: Shown, isOwn: boolean): boolean {
  const dropped = stored.game.moves.length - sharedLength(stored.game.moves, next.game.moves);
  return isOwn ? dropped <= FEW_MOVES : dropped === 0 && puzzleOf(stored) === puzzleOf(next);
}
