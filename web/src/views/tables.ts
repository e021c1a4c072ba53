// What the solver asks and tells about its tables. It may do so before the page has been drawn.

import type { Notice, Tables } from "taquin";
import { sizeText } from "../model/grid.ts";
import { sentence } from "../model/words.ts";
import type { App } from "../state/app.ts";
import { element, setText, typed, type Draw } from "./dom.ts";
import { run, tell, warn } from "./messages.ts";

interface Question {
  tables: Tables;
  /** The size and goal that were on the page when it came. */
  puzzle?: string;
  answer: (allowed: boolean) => void;
}

const megabytes = (bytes: number) => `${Math.round(bytes / 1e6)} MB`;

export class TablesView {
  /** The solver asks only once, so a question waits for the next search that it concerns. */
  #questions: Question[] = [];
  #building: Notice | undefined;
  /** The builds that the person asked for, and that are under way. */
  #ordered = 0;
  #toldOfStorage = false;

  constructor(private readonly changed: () => void) {}

  readonly allowTables = (tables: Tables) =>
    new Promise<boolean>((answer) => {
      this.#questions.push({ tables, answer });
      this.changed();
    });

  readonly onNotice = (notice: Notice) => {
    if (notice.kind === "storage") {
      if (!this.#toldOfStorage) warn(sentence(notice.text));
      this.#toldOfStorage = true;
    } else {
      this.#building = notice.kind === "building" ? notice : undefined;
      this.changed();
    }
  };

  connect(app: App): Draw {
    return () => {
      const { goal, busy } = app.round;
      const puzzle = `${sizeText(goal)} ${goal.text}`;
      for (const question of this.#questions) question.puzzle ??= puzzle;
      this.#drawQuestion(
        app,
        this.#questions.find((question) => busy && question.puzzle === puzzle),
      );

      // A search's own build ends without a notice when the search is stopped.
      if (!busy && this.#ordered === 0) this.#building = undefined;
      element("building").hidden = !this.#building;
      setText(element("building-text"), sentence(this.#building?.text ?? ""));
      typed("building-done", HTMLProgressElement).value = this.#building?.done ?? 0;
    };
  }

  #drawQuestion(app: App, question: Question | undefined): void {
    element("tables").hidden = !question;
    if (!question) return;
    const { bytes, peakBytes } = question.tables;
    setText(
      element("tables-text"),
      `Larger tables would speed this up. They take ${megabytes(peakBytes)} of memory to build, and ${megabytes(bytes)} to store.`,
    );
    const answer = (allowed: boolean) => {
      this.#questions = this.#questions.filter((other) => other !== question);
      question.answer(allowed);
      if (allowed) run(this.#build(app, question.tables));
      this.changed();
    };
    element("tables-allow").onclick = () => answer(true);
    element("tables-refuse").onclick = () => answer(false);
  }

  /** The search waits, and starts again: left to itself, it would take up new tables only after its present pass. */
  async #build(app: App, tables: Tables): Promise<void> {
    this.#ordered += 1;
    app.round.search.suspend();
    try {
      await app.context.solver.buildTables(tables);
      tell(sentence(`built ${tables.name}`));
    } finally {
      this.#ordered -= 1;
      app.round.search.suspend();
      app.setMode(app.mode);
    }
  }
}
