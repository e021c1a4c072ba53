import type { Size } from "../model/grid.ts";

const DRAG_PIXELS = 10;

export interface Drag {
  /** The cell where it began. */
  cell: number;
  x: number;
  y: number;
}

export interface PointerHandlers {
  tap(cell: number): void;
  /** Called as the pointer moves, until it returns true. */
  drag(drag: Drag): boolean;
  /** With the cell where it ended, if that is on the board. */
  drop?(from: number, to: number | undefined): void;
}

/** Tells taps from drags on a layer of the board, for fingers, pens and mice alike. */
export function watchPointer(layer: HTMLElement, size: () => Size, handlers: PointerHandlers): void {
  let start: Drag | undefined;
  let dragged = false;

  function cellAt({ clientX, clientY }: MouseEvent): number | undefined {
    const { rows, cols } = size();
    const box = layer.getBoundingClientRect();
    const row = Math.floor(((clientY - box.top) / box.height) * rows);
    const col = Math.floor(((clientX - box.left) / box.width) * cols);
    return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : undefined;
  }

  layer.onpointerdown = (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const cell = cellAt(event);
    dragged = false;
    start = cell === undefined ? undefined : { cell, x: event.clientX, y: event.clientY };
  };
  layer.onpointermove = (event) => {
    if (!start || !event.isPrimary || event.buttons === 0) return;
    const drag = { cell: start.cell, x: event.clientX - start.x, y: event.clientY - start.y };
    if (!dragged && Math.hypot(drag.x, drag.y) < DRAG_PIXELS) return;
    dragged = true;
    layer.setPointerCapture(event.pointerId);
    if (handlers.drag(drag)) start = undefined;
  };
  layer.onpointerup = layer.onpointercancel = (event) => {
    if (!event.isPrimary) return;
    if (start && dragged) handlers.drop?.(start.cell, event.type === "pointerup" ? cellAt(event) : undefined);
    start = undefined;
  };
  layer.onclick = (event) => {
    // A drag may end in a click. A click by the keyboard has no detail.
    if (dragged && event.detail > 0) return;
    const cell = [...layer.querySelectorAll("button, [role=gridcell]")].findIndex(
      (node) => node === event.target,
    );
    if (cell >= 0) handlers.tap(cell);
  };
}
