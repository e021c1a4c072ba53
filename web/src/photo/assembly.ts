// The person's own tiles, laid out as the finished puzzle.

import { colOf, rowOf, type Size } from "../model/grid.ts";
import { newPen } from "../pictures.ts";
import { create, element, onNewKey, setVariables } from "../views/dom.ts";
import { watchPointer } from "../views/pointer.ts";
import type { Evidence } from "./messages.ts";
import type { Reading } from "./reading.ts";
import type { Session } from "./session.ts";

/** Where a cell lies in a board that is seen from above. */
function boxOf({ width, height }: ImageBitmap, size: Size, cell: number) {
  const [wide, high] = [width / size.cols, height / size.rows];
  return [colOf(size, cell) * wide, rowOf(size, cell) * high, wide, high] as const;
}

export function cutOut(board: ImageBitmap, size: Size, cell: number): HTMLCanvasElement {
  const [x, y, width, height] = boxOf(board, size, cell);
  const canvas = create("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(board, -x, -y);
  return canvas;
}

/** The piece that the puzzle lacks comes from the finished picture, if there is one. */
export function assemble(
  { board, finished, lattice }: Evidence,
  { choices }: Reading,
  layout: number[],
): ImageBitmap {
  const pen = newPen(board.width, board.height);
  for (const [place, cell] of layout.entries()) {
    const [from, source] = finished && choices[cell] === 0 ? [finished, place] : [board, cell];
    pen.drawImage(from, ...boxOf(from, lattice, source), ...boxOf(board, lattice, place));
  }
  return pen.canvas.transferToImageBitmap();
}

/** The pieces of a picture, to be put in order: choose two, or drag one onto another. */
export function createAssembly(changed: () => void): (session: Session) => void {
  const grid = element("photo-pieces");
  let session: Session;
  let buttons: HTMLElement[] = [];
  let chosen: number | undefined;

  function swap(a: number | undefined, b: number | undefined): void {
    chosen = a === undefined ? b : undefined;
    if (a !== undefined && b !== undefined && a !== b) session.swap(a, b);
    changed();
  }

  const hold = (place: number, offset = "") => buttons[place]?.style.setProperty("translate", offset);
  watchPointer(grid, () => session.lattice, {
    tap: (place) => swap(chosen, place),
    drag({ cell, x, y }) {
      hold(cell, `${x}px ${y}px`);
      return false;
    },
    drop(from, to) {
      hold(from);
      swap(from, to);
    },
  });

  const resize = onNewKey(() => {
    buttons = session.layout.map(() => create("button", { type: "button" }));
    chosen = undefined;
    grid.replaceChildren(...buttons);
  });

  const fill = onNewKey(() => {
    const { evidence, reading, layout, marked } = session;
    if (!evidence) return;
    const { board, lattice } = evidence;
    setVariables(grid, { cols: lattice.cols, shape: board.width / board.height });
    buttons.forEach((button, place) => {
      const cell = layout[place] ?? 0;
      const isBlank = reading?.choices[cell] === 0;
      button.ariaLabel = isBlank
        ? "The gap"
        : `Piece from row ${rowOf(lattice, cell) + 1}, column ${colOf(lattice, cell) + 1}`;
      button.classList.toggle("doubtful", marked.includes(cell));
      button.replaceChildren(isBlank ? "" : cutOut(board, lattice, cell));
    });
  });

  return (shown) => {
    session = shown;
    grid.hidden = session.evidence?.kind !== "picture";
    if (grid.hidden) return;
    resize(session.layout.length);
    fill(session.reading);
    buttons.forEach((button, place) => (button.ariaPressed = String(place === chosen)));
  };
}
