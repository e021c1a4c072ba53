import { colOf, hasLetters, neighbour, rowOf, sizeText, withCell, type Grid } from "../model/grid.ts";
import { addsUp, tally } from "../model/tally.ts";
import { ENTER, TAB, typed, withoutLast } from "../model/typing.ts";
import type { App } from "../state/app.ts";
import { create, element, onNewKey, type Draw } from "./dom.ts";
import { ARROWS } from "./keys.ts";
import { sceneOf } from "./scene.ts";

/** What has been typed since the person last chose a cell. */
interface Run {
  start: number;
  before: Grid;
  /** The keys, but for those that the field at the cursor holds. */
  keys: string;
  open: string;
  cursor: number;
  /** The board that it made last. Any other ends the run. */
  after: Grid;
}

/** A text field over each cell. */
export function createTyping(app: App): Draw {
  const layer = element("fields");
  let fields: HTMLInputElement[] = [];
  let run: Run | undefined;
  /** A phone's keyboard is composing a word in this field. Changing it, or the focus, would make it type again. */
  let composing: HTMLInputElement | undefined;

  function runAt(cell: number): Run {
    const { board } = app.round;
    if (run?.cursor !== cell || run.after !== board) {
      run = { start: cell, before: board, keys: "", open: "", cursor: cell, after: board };
    }
    return run;
  }

  /** Takes all the keys of a run. With `erases`, the cell that they end at loses its old tile. */
  function apply(to: Run, keys: string, erases = false): void {
    const lay = () => typed(to.before, app.round.goal, to.start, keys);
    if (erases) to.before = withCell(to.before, lay().cursor, null);
    const { board, cursor, open } = lay();
    if (board.cells.some((name, cell) => name !== to.after.cells[cell])) app.edit(board, "type");
    to.after = app.round.board;
    if (composing) return;
    Object.assign(to, { keys: keys.slice(0, keys.length - open.length), open, cursor });
    const field = fields[cursor];
    if (!field) return;
    field.value = board.cells[cursor] ?? "";
    field.focus();
    if (open) field.setSelectionRange(field.value.length, field.value.length);
    else field.select();
  }

  function type(cell: number, field: HTMLInputElement): void {
    // Some browsers tell of a composition once more, after the focus has moved on.
    if (field !== document.activeElement) return;
    const to = runAt(cell);
    apply(to, to.keys + field.value, field.value === "");
  }

  function press(cell: number, field: HTMLInputElement, event: KeyboardEvent): void {
    if (event.isComposing) return;
    const to = runAt(cell);
    const way = ARROWS.get(event.key);
    // In the last cell Tab leaves the board, unless it only follows the tile before.
    const isHabit = to.keys !== "" && !to.keys.endsWith(TAB) && !addsUp(tally(to.after, app.round.goal));
    const isTab = event.key === "Tab" && !event.shiftKey && (cell + 1 < fields.length || isHabit);
    if (isTab || event.key === "Enter") apply(to, to.keys + to.open + (isTab ? TAB : ENTER));
    else if (event.key === "Backspace" && to.keys && !to.open) apply(to, ...withoutLast(to.keys));
    else if (event.key === "Backspace" && field.value === "") fields[cell - 1]?.focus();
    else if (way) fields[neighbour(app.round.board, cell, way) ?? cell]?.focus();
    else return;
    event.preventDefault();
  }

  function createField(cell: number): HTMLInputElement {
    const { board } = app.round;
    const field = create("input", {
      ariaLabel: `Row ${rowOf(board, cell) + 1}, column ${colOf(board, cell) + 1}`,
      // For the style sheet, which outlines an empty field.
      placeholder: " ",
      autocomplete: "off",
      enterKeyHint: "next",
      spellcheck: false,
    });
    field.onfocus = () => {
      runAt(cell);
      field.select();
    };
    field.onclick = () => {
      run = undefined;
      field.select();
    };
    field.oninput = () => type(cell, field);
    field.onkeydown = (event) => press(cell, field, event);
    field.addEventListener("compositionstart", () => {
      composing = field;
      field.classList.add("composing");
    });
    field.addEventListener("compositionend", () => {
      composing = undefined;
      field.classList.remove("composing");
      type(cell, field);
      app.context.changed();
    });
    return field;
  }

  const resize = onNewKey(() => {
    fields = app.round.board.cells.map((_, cell) => createField(cell));
    layer.replaceChildren(...fields);
  });

  return () => {
    const { board, goal, flagged } = sceneOf(app);
    const inputMode = hasLetters(goal.cells) ? "text" : "numeric";
    resize(sizeText(board));
    fields.forEach((field, cell) => {
      const text = board.cells[cell] ?? "";
      if (field.value !== text && field !== composing) field.value = text;
      field.inputMode = inputMode;
      field.ariaInvalid = String(app.verdict.kind === "miscounted" && flagged.includes(cell));
    });
  };
}
