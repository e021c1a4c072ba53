import { ANY, isPartial, type Goal } from "../model/goal.ts";
import { colOf, hasLetters, neighbour, rowOf, sizeText, withCell, type Cell } from "../model/grid.ts";
import type { App } from "../state/app.ts";
import { create, element, onNewKey, type Draw } from "./dom.ts";
import { ARROWS } from "./keys.ts";
import { sceneOf } from "./scene.ts";

const LONGEST_NAME = 8;
const BLANK = /^[0_]$/;
const SEPARATOR = /^[\s,;/|.-]+$/;

const namesOf = (goal: Goal) =>
  (goal.named ? goal.example.cells : goal.cells).filter(
    (name): name is string => name !== null && name !== ANY,
  );

/** The tile that is meant: the goal's, whatever case was typed. */
function tileFor(text: string, goal: Goal): Cell {
  const typed = text.replace(/[^\p{L}\p{N}]/gu, "");
  const names = namesOf(goal);
  if (names.includes(typed)) return typed;
  if (typed === "" || BLANK.test(typed)) return null;
  return names.find((name) => name.toLowerCase() === typed.toLowerCase()) ?? typed;
}

/** Whether no further key could make this another tile, as 2 on 4x4 but not 1. */
function isComplete(tile: Cell, goal: Goal): boolean {
  if (tile === null || (isPartial(goal) && !goal.named)) return false;
  const candidates = namesOf(goal).filter((name) => name.startsWith(tile));
  return candidates.length > 0 && candidates.every((name) => name === tile);
}

/** A text field over each cell. */
export function createTyping(app: App): Draw {
  const layer = element("fields");
  let fields: HTMLInputElement[] = [];
  /** The focus has just moved on by itself, so a space, Tab or Enter out of habit must not skip a cell. */
  let ranAhead = false;
  /** Nothing but separators has been typed since the last tile. */
  let separated = false;

  function goTo(cell: number | undefined): void {
    const field = fields[cell ?? -1];
    field?.focus();
    field?.select();
  }

  /** A run of separators counts as one, but a second Enter or Tab leaves a cell empty. */
  function separate(cell: number, event: Event): void {
    const isCharacter = event instanceof InputEvent;
    event.preventDefault();
    if (!ranAhead && !(isCharacter && separated)) goTo(cell + 1);
    ranAhead = isCharacter;
    separated = true;
  }

  function type(cell: number, field: HTMLInputElement): void {
    const { board, goal } = app.round;
    const tile = tileFor(field.value, goal);
    const complete = BLANK.test(field.value) || isComplete(tile, goal);
    app.setBoard(withCell(board, cell, tile));
    field.value = tile ?? "";
    if (complete) goTo(Math.min(cell + 1, fields.length - 1));
    separated = false;
    ranAhead = complete && cell + 1 < fields.length;
  }

  function press(cell: number, field: HTMLInputElement, event: KeyboardEvent): void {
    if (event.key === "Enter" || (event.key === "Tab" && !event.shiftKey && ranAhead)) {
      separate(cell, event);
      return;
    }
    const way = ARROWS.get(event.key);
    if (!way && !(event.key === "Backspace" && field.value === "")) return;
    event.preventDefault();
    goTo(way ? neighbour(app.round.board, cell, way) : cell - 1);
  }

  function createField(cell: number): HTMLInputElement {
    const { board } = app.round;
    const field = create("input", {
      ariaLabel: `Row ${rowOf(board, cell) + 1}, column ${colOf(board, cell) + 1}`,
      // For the style sheet, which outlines an empty field.
      placeholder: " ",
      maxLength: LONGEST_NAME,
      autocomplete: "off",
      enterKeyHint: "next",
      spellcheck: false,
    });
    field.onfocus = field.onclick = () => {
      ranAhead = separated = false;
      field.select();
    };
    field.onbeforeinput = (event) => {
      if (SEPARATOR.test(event.data ?? "")) separate(cell, event);
    };
    field.oninput = () => type(cell, field);
    field.onkeydown = (event) => press(cell, field, event);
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
      if (field.value !== text) field.value = text;
      field.inputMode = inputMode;
      field.ariaInvalid = String(app.verdict.kind === "miscounted" && flagged.includes(cell));
    });
  };
}
