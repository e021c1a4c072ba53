// The picture with the reading over it, and the board's corners to drag.

import { colOf, rowOf } from "../model/grid.ts";
import { create, element, onNewKey, setVariables, typed } from "../views/dom.ts";
import { ARROWS } from "../views/keys.ts";
import { cellQuad, mapCorners, perspective, sides, type Lattice, type Point } from "./geometry.ts";
import type { Session } from "./session.ts";

const CORNERS = ["Top left", "Top right", "Bottom right", "Bottom left"];
/** So much of the board's size is shown round it, and an arrow key moves a corner by so much. */
const MARGIN = 0.14;
const NUDGE = 0.01;
const CANVAS_SIDE = 900;

/** The square of the picture that is shown. */
interface View {
  left: number;
  top: number;
  side: number;
}

function viewOf(points: readonly Point[], margin: number): View {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const side = Math.max(right - left, bottom - top) * (1 + 2 * margin);
  return { left: (left + right - side) / 2, top: (top + bottom - side) / 2, side };
}

export function createOverlay(
  run: (work: Promise<void>) => void,
): (session: Session, showsAll: boolean) => void {
  const frame = element("photo-frame");
  const canvas = Object.assign(typed("photo-canvas", HTMLCanvasElement), {
    width: CANVAS_SIDE,
    height: CANVAS_SIDE,
  });
  let session: Session;
  let view: View;
  let dragged: number | undefined;
  let cells: HTMLElement[] = [];

  const withCorner = (index: number, point: Point): Lattice => ({
    ...session.lattice,
    quad: mapCorners(session.lattice.quad, (corner, other) => (other === index ? point : corner)),
  });

  const handles = CORNERS.map((name, index) => {
    const handle = create("button", { type: "button", className: "corner", ariaLabel: `${name} corner` });
    handle.onpointerdown = ({ pointerId }) => {
      dragged = index;
      handle.setPointerCapture(pointerId);
    };
    handle.onpointermove = ({ clientX, clientY }) => {
      if (dragged !== index) return;
      const box = frame.getBoundingClientRect();
      const along = (pixels: number) => view.side * Math.max(0, Math.min(pixels / box.width, 1));
      session.move(
        withCorner(index, [view.left + along(clientX - box.left), view.top + along(clientY - box.top)]),
      );
    };
    handle.onpointerup = handle.onpointercancel = () => {
      dragged = undefined;
      run(session.place());
    };
    handle.onkeydown = (event) => {
      const way = ARROWS.get(event.key);
      if (!way) return;
      event.preventDefault();
      const [[x, y] = [0, 0], step] = [session.lattice.quad[index], NUDGE * view.side];
      const by = (less: string, more: string) => step * (Number(way === more) - Number(way === less));
      session.move(withCorner(index, [x + by("left", "right"), y + by("up", "down")]));
    };
    handle.onkeyup = ({ key }) => {
      if (ARROWS.has(key)) run(session.place());
    };
    return handle;
  });

  const resize = onNewKey(() => {
    const { rows, cols } = session.lattice;
    cells = Array.from({ length: rows * cols }, (_, cell) =>
      create(
        "button",
        { type: "button", className: "read", onclick: () => session.select(cell) },
        create("span"),
      ),
    );
    frame.replaceChildren(canvas, ...cells, ...handles);
  });

  const place = (node: HTMLElement, [x, y]: Point) =>
    setVariables(node, { x: (x - view.left) / view.side, y: (y - view.top) / view.side });

  function paint({ picture, lattice }: Session): void {
    const pen = canvas.getContext("2d");
    if (!pen) return;
    const scale = CANVAS_SIDE / view.side;
    pen.reset();
    pen.setTransform(scale, 0, 0, scale, -scale * view.left, -scale * view.top);
    // What is transparent is read as white.
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, picture.width, picture.height);
    pen.drawImage(picture, 0, 0);
    for (const cell of cells.keys()) {
      const quad = cellQuad(lattice, cell);
      pen.moveTo(...quad[3]);
      for (const corner of quad) pen.lineTo(...corner);
    }
    for (const [colour, width] of [
      ["#000a", 7],
      ["#fff", 3],
    ] as const) {
      [pen.strokeStyle, pen.lineWidth] = [colour, width / scale];
      pen.stroke();
    }
  }

  return (shown, showsAll) => {
    session = shown;
    const { picture, lattice, evidence, reading, marked, selected, isOrdering } = session;
    const all: Point[] = [[0, 0], [picture.width, picture.height], ...lattice.quad];
    // The picture must not move under a finger that drags a corner.
    if (dragged === undefined)
      view = showsAll || !evidence ? viewOf(all, MARGIN / 3) : viewOf(lattice.quad, MARGIN);
    resize(`${lattice.rows} ${lattice.cols}`);
    paint(session);
    handles.forEach((handle, index) => place(handle, lattice.quad[index] ?? [0, 0]));
    cells.forEach((button, cell) => {
      const quad = cellQuad(lattice, cell);
      const { width, height } = sides(quad);
      const name = reading?.board.cells[cell] ?? "blank";
      const isMarked = marked.includes(cell);
      place(button, perspective(quad)([0.5, 0.5]));
      setVariables(button, { size: (0.8 * Math.min(width, height)) / view.side });
      button.hidden = evidence?.lattice !== lattice;
      button.classList.toggle("doubtful", isMarked);
      button.ariaPressed = String(cell === selected);
      button.ariaLabel = `Row ${rowOf(lattice, cell) + 1}, column ${colOf(lattice, cell) + 1}: ${name}${isMarked ? ", doubtful" : ""}`;
      const label = name === "blank" ? "gap" : isOrdering ? "" : name;
      button.firstElementChild?.replaceChildren(label + (isMarked ? "?" : ""));
    });
  };
}
