// Reads a board from a picture, and lets the person check it. All of this loads only when it is first used.

import { meets } from "../model/goal.ts";
import { colOf, rowOf } from "../model/grid.ts";
import { errorWords } from "../model/words.ts";
import { keepReaderOffline } from "../offline.ts";
import type { App } from "../state/app.ts";
import type { Setup } from "../state/setup.ts";
import { checkPicture, storeLook } from "../views/picture.ts";
import { create, element, onNewKey, setAvailable, setShown, setText, typed } from "../views/dom.ts";
import { dismiss, run } from "../views/messages.ts";
import { advice } from "./advice.ts";
import { assemble, createAssembly, cutOut } from "./assembly.ts";
import markup from "./dialog.html?raw";
import "./dialog.css";
import { MAX_LINES, MIN_LINES, type Lattice } from "./geometry.ts";
import { numberedGoals } from "./goals.ts";
import { createOverlay } from "./overlay.ts";
import { Reader } from "./reader.ts";
import { Session } from "./session.ts";

export class PhotoDialog {
  readonly #dialog = create("dialog", { id: "photo-dialog", className: "photo", innerHTML: markup });
  #reader = new Reader();
  #session: Session | undefined;
  #problem = "";
  #showsAll = false;
  /** Counts the pictures that were given, so that only the last one is shown. */
  #opened = 0;
  readonly #drawSession: (session: Session) => void;

  constructor(
    private readonly app: App,
    private readonly setup: Setup,
  ) {
    this.#dialog.setAttribute("aria-labelledby", "photo-title");
    document.body.append(this.#dialog);
    keepReaderOffline();
    const parts = [this.#connectSettings(), this.#connectChoices(), createAssembly(this.#draw)];
    const overlay = createOverlay(this.#run);
    this.#drawSession = (session) => {
      overlay(session, this.#showsAll);
      for (const draw of parts) draw(session);
    };
    const file = typed("photo-finished-file", HTMLInputElement);
    element("photo-finished").onclick = () => file.click();
    file.onchange = () => {
      const [chosen] = file.files ?? [];
      file.value = "";
      if (chosen) this.#run(this.#setFinished(chosen));
    };
    element("photo-use").onclick = () => this.#run(this.#use());
  }

  /** While the pieces of a picture are shown, a further picture is the finished one. */
  take(file: Blob): void {
    const isFinished = this.#dialog.open && this.#session?.evidence?.kind === "picture";
    this.#run(isFinished ? this.#setFinished(file) : this.#open(file));
  }

  async #open(file: Blob): Promise<void> {
    await checkPicture(file);
    const opened = ++this.#opened;
    if (this.#reader.hasFailed) this.#reader = new Reader();
    [this.#session, this.#problem, this.#showsAll] = [undefined, "", false];
    try {
      dismiss();
      this.#draw();
      this.#dialog.showModal();
      const { picture, evidence } = await this.#reader.call("open", file);
      if (opened !== this.#opened) return;
      // The goal of a picture's pieces says nothing of another puzzle.
      const { goal, look } = this.app.round;
      const goalsFor = (lattice: Lattice) =>
        numberedGoals(lattice, look?.kind === "picture" ? undefined : goal);
      this.#session = new Session(this.#reader, picture, evidence, goalsFor, this.#draw);
      this.#draw();
    } catch (error) {
      if (opened !== this.#opened) return;
      this.#dialog.close();
      throw error;
    }
  }

  /** A failure is told in the dialog, or on the page if that is closed. */
  readonly #run = (work: Promise<void>): void => {
    this.#problem = "";
    const tell = (error: unknown) => {
      if (!this.#dialog.open) throw error;
      this.#problem = errorWords(error);
      this.#draw();
    };
    run(work.catch(tell));
  };

  readonly #draw = (): void => {
    const session = this.#session;
    const isBusy = session?.isBusy ?? true;
    this.#dialog.ariaBusy = String(isBusy);
    this.#dialog.classList.toggle("empty", !session);
    this.#dialog.classList.toggle("with-pieces", session?.evidence?.kind === "picture");
    element("photo-status").classList.toggle("error", this.#problem !== "");
    setText(element("photo-status"), this.#problem || (session && !isBusy ? advice(session) : "Reading…"));
    setShown(element("photo-finished"), session?.evidence?.kind === "picture");
    setAvailable(element("photo-use"), this.#isReady);
    if (session) this.#drawSession(session);
  };

  get #isReady(): boolean {
    const { isBusy, isOrdering, reading } = this.#session ?? {};
    return !!reading && !isBusy && !(isOrdering && meets(reading.board, reading.goal));
  }

  async #setFinished(file: Blob): Promise<void> {
    await checkPicture(file);
    await this.#session?.setFinished(file);
  }

  async #use(): Promise<void> {
    const session = this.#session;
    if (!this.#isReady || !session?.reading || !session.evidence) return;
    const [{ board, goal }, { kind }] = [session.reading, session.evidence];
    const picture = assemble(session.evidence, session.reading, session.layout);
    this.#dialog.close();
    scrollTo(0, 0);
    const id = await storeLook(await this.#reader.call("encode", picture), this.app.history);
    await this.setup.adopt(board, goal, { id, kind, cells: goal.cells });
  }

  #connectSettings(): (session: Session) => void {
    const [rows, cols] = [typed("photo-rows", HTMLSelectElement), typed("photo-cols", HTMLSelectElement)];
    const kind = typed("photo-kind", HTMLSelectElement);
    const change = (work: (session: Session) => Promise<void>) => () =>
      this.#session && this.#run(work(this.#session));
    for (const menu of [rows, cols]) {
      for (let lines = MIN_LINES; lines <= MAX_LINES; lines++) menu.add(new Option(String(lines)));
      menu.onchange = change((session) =>
        session.place({ ...session.lattice, rows: Number(rows.value), cols: Number(cols.value) }),
      );
    }
    kind.onchange = change((session) => session.setKind(kind.value === "numbers" ? "numbers" : "picture"));
    element("photo-turn").onclick = change((session) => session.turn());
    element("photo-all").onclick = () => {
      this.#showsAll = !this.#showsAll;
      this.#draw();
    };
    const goalMenu = typed("photo-goal", HTMLSelectElement);
    goalMenu.onchange = () => this.#session?.setGoal(goalMenu.value);
    const fillGoals = onNewKey(() =>
      goalMenu.replaceChildren(
        ...(this.#session?.goals ?? []).map(([name]) => new Option(`Goal: ${name}`, name)),
      ),
    );
    return ({ lattice, evidence, isBusy, goals, goal }) => {
      fillGoals(goals.map(([name]) => name).join());
      goalMenu.value = goal?.[0] ?? "";
      goalMenu.hidden = evidence?.kind !== "numbers";
      [rows.value, cols.value] = [String(lattice.rows), String(lattice.cols)];
      if (evidence && !isBusy) kind.value = evidence.kind;
      element("photo-all").ariaPressed = String(this.#showsAll);
    };
  }

  #connectChoices(): (session: Session) => void {
    const row = element("photo-choices");
    const rebuild = onNewKey(() => {
      const session = this.#session;
      const { reading, evidence, selected: cell = -1 } = session ?? {};
      const createChoice = (choice: number) => {
        const piece =
          choice > 0 && evidence?.finished
            ? cutOut(evidence.finished, evidence.lattice, choice - 1)
            : undefined;
        const name = choice === 0 ? "Gap" : String(choice);
        const onclick = () => session?.pin(cell, choice);
        const ariaLabel =
          piece && evidence
            ? `The piece of row ${rowOf(evidence.lattice, choice - 1) + 1}, column ${colOf(evidence.lattice, choice - 1) + 1}`
            : name;
        return create("button", { type: "button", ariaLabel, onclick }, piece ?? name);
      };
      const hadFocus = row.contains(document.activeElement);
      row.replaceChildren(...(reading?.alternatives[cell] ?? []).map(createChoice));
      if (hadFocus) (row.querySelector("button") ?? element("photo-use")).focus();
      row.scrollLeft = 0;
    });
    return ({ reading, isOrdering }) => {
      row.hidden = isOrdering;
      rebuild(reading);
    };
  }
}
