import { colOf, neighbour, rowOf, sizeText, swapped } from "../model/grid.ts";
import type { App } from "../state/app.ts";
import { create, element, onNewKey, type Draw } from "./dom.ts";
import { ARROWS } from "./keys.ts";
import { watchPointer } from "./pointer.ts";
import type { Tiles } from "./tiles.ts";

/** A button over each cell: choose two, or drag one onto another. */
export function createSwapping(app: App, tiles: Tiles): Draw {
  const layer = element("swaps");
  let buttons: HTMLButtonElement[] = [];
  let chosen: number | undefined;
  /** The one button that Tab stops at. */
  let current = 0;

  function choose(cell: number | undefined): void {
    chosen = cell;
    app.context.changed();
  }

  function swap(a: number, b: number | undefined): void {
    choose(undefined);
    if (b !== undefined && a !== b) app.edit(swapped(app.round.board, a, b), "swap");
  }

  function createButton(cell: number): HTMLButtonElement {
    const button = create("button");
    button.onfocus = () => {
      current = cell;
      app.context.changed();
    };
    button.onkeydown = (event) => {
      if (event.key === "Escape") choose(undefined);
      const way = ARROWS.get(event.key);
      if (!way) return;
      event.preventDefault();
      buttons[neighbour(app.round.board, cell, way) ?? cell]?.focus();
    };
    return button;
  }

  watchPointer(layer, () => app.round.board, {
    tap: (cell) => (chosen === undefined ? choose(cell) : swap(chosen, cell)),
    drag(drag) {
      tiles.hold(drag.cell, drag);
      return false;
    },
    drop(from, to) {
      tiles.hold(from);
      swap(from, to);
    },
  });

  const resize = onNewKey(() => {
    current = 0;
    buttons = app.round.board.cells.map((_, cell) => createButton(cell));
    layer.replaceChildren(...buttons);
  });
  const forgetChoice = onNewKey(() => (chosen = undefined));

  return () => {
    const { board } = app.round;
    resize(sizeText(board));
    forgetChoice(board);
    buttons.forEach((button, cell) => {
      const place = `row ${rowOf(board, cell) + 1}, column ${colOf(board, cell) + 1}`;
      button.ariaLabel = `${board.cells[cell] ?? "blank"}, ${place}`;
      button.ariaPressed = String(cell === chosen);
      button.tabIndex = cell === current ? 0 : -1;
    });
  };
}
