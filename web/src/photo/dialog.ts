// Reads a board from a picture, and lets the person check it. All of this loads only when it is first used.

import { hasStages, meets } from "../model/goal.ts";
import { sameSize, type Grid } from "../model/grid.ts";
import { errorWords, plural } from "../model/words.ts";
import { keepReaderOffline } from "../offline.ts";
import type { App } from "../state/app.ts";
import type { Setup } from "../state/setup.ts";
import { checkPicture, storeLook } from "../views/picture.ts";
import { create, element, onNewKey, setAvailable, setShown, setText, typed } from "../views/dom.ts";
import { dismiss, run } from "../views/messages.ts";
import { assemble, createAssembly, cutOut } from "./assembly.ts";
import markup from "./dialog.html?raw";
import "./dialog.css";
import { MAX_LINES, MIN_LINES, type Lattice } from "./geometry.ts";
import { createOverlay } from "./overlay.ts";
import { Reader } from "./reader.ts";
import { Session } from "./session.ts";

function advice(session: Session): string {
  const { reading, evidence, marked, isOrdering, layout } = session;
  if (!reading) return "No board was found in this picture. If there is one, drag the four corners onto it.";
  if (isOrdering && layout.every((cell, place) => cell === place)) {
    return "Add the finished picture, or drag the pieces below into order. If the gap is wrong, tap it above.";
  }
  if (reading.suspects.length > 0) {
    return `No moves could solve this, so something is probably ${isOrdering ? "out of order" : "misread"}. Check the marked cells first.`;
  }
  if (isOrdering) return "Go on until the pieces make the picture, with the gap in its place.";
  if (marked.length === layout.length) {
    return `Little is clear. Check the corners, the size and ${evidence?.finished ? "the finished picture" : "which way is up"}.`;
  }
  if (marked.length > 0)
    return `${plural(marked.length, "cell")} in doubt. For the ringed one, tap what it is below.`;
  return "Every cell looks clear. If one is wrong, tap it.";
}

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
    element("photo-use").onclick = () => run(this.#use());
  }

  /** While the pieces of a picture are shown, a further picture is the finished one. */
  async take(file: Blob): Promise<void> {
    if (this.#dialog.open && this.#session?.evidence?.kind === "picture")
      return this.#run(this.#setFinished(file));
    const opened = ++this.#opened;
    if (this.#reader.hasFailed) this.#reader = new Reader();
    [this.#session, this.#problem, this.#showsAll] = [undefined, "", false];
    try {
      await checkPicture(file);
      dismiss();
      this.#draw();
      this.#dialog.showModal();
      const { picture, evidence } = await this.#reader.call("open", file);
      if (opened !== this.#opened) return;
      this.#session = new Session(this.#reader, picture, evidence, this.#goalFor, this.#draw);
      this.#draw();
    } catch (error) {
      this.#dialog.close();
      throw error;
    }
  }

  /** The page's goal, if it has just the tiles that a numbered board has. */
  readonly #goalFor = (lattice: Lattice): Grid | undefined => {
    const { goal } = this.app.round;
    const isPlain = goal.cells.every(
      (name) => name === null || (/^[1-9]\d?$/.test(name) && Number(name) < goal.cells.length),
    );
    return sameSize(goal, lattice) && hasStages(goal) && isPlain && this.app.round.look?.kind !== "picture"
      ? goal
      : undefined;
  };

  readonly #run = (work: Promise<void>): void => {
    this.#problem = "";
    work.catch((error: unknown) => {
      this.#problem = errorWords(error);
      this.#draw();
    });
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
    const id = await storeLook(await picture, this.app.history);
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
    return ({ lattice, evidence, isBusy }) => {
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
        return create(
          "button",
          { type: "button", ariaLabel: piece ? `Piece ${name}` : name, onclick },
          piece ?? name,
        );
      };
      row.replaceChildren(...(reading?.alternatives[cell] ?? []).map(createChoice));
      row.scrollLeft = 0;
    });
    return ({ reading, isOrdering }) => {
      row.hidden = isOrdering;
      rebuild(reading);
    };
  }
}
