// What the solver asks and tells about its tables. It may do so before the page has been drawn.

import type { Notice, Tables } from "taquin";
import { sizeText } from "../model/grid.ts";
import { sentence } from "../model/words.ts";
import type { App } from "../state/app.ts";
import { element, setText, typed, type Draw } from "./dom.ts";
import { warn } from "./messages.ts";

interface Question extends Tables {
  /** The size and goal that were on the page when it came. */
  puzzle?: string;
  answer: (allowed: boolean) => void;
}

export class TablesView {
  /** The solver asks only once, so a question waits for the next search that it concerns. */
  #questions: Question[] = [];
  #building: Notice | undefined;
  #toldOfStorage = false;

  constructor(private readonly changed: () => void) {}

  readonly allowTables = (tables: Tables) =>
    new Promise<boolean>((answer) => {
      this.#questions.push({ ...tables, answer });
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
      this.#drawQuestion(this.#questions.find((question) => busy && question.puzzle === puzzle));

      // A build ends without a notice when its search is stopped.
      if (!busy) this.#building = undefined;
      element("building").hidden = !this.#building;
      setText(element("building-text"), sentence(this.#building?.text ?? ""));
      typed("building-done", HTMLProgressElement).value = this.#building?.done ?? 0;
    };
  }

  #drawQuestion(question: Question | undefined): void {
    element("tables").hidden = !question;
    if (!question) return;
    setText(
      element("tables-text"),
      `This search would be quicker with ${question.name}. They take a while to build, and ` +
        `${Math.round(question.bytes / 1e6)} MB of memory and storage. Nothing is downloaded.`,
    );
    const answer = (allowed: boolean) => {
      this.#questions = this.#questions.filter((other) => other !== question);
      question.answer(allowed);
      this.changed();
    };
    element("tables-allow").onclick = () => answer(true);
    element("tables-refuse").onclick = () => answer(false);
  }
}
