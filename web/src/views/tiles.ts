import { counts } from "../model/goal.ts";
import { colOf, rowOf, type Grid } from "../model/grid.ts";
import { origins } from "../model/origins.ts";
import { create, element, setVariables } from "./dom.ts";
import { isWanted, type Scene } from "./scene.ts";

/** More tiles than this jump to their cells, since starting so many slides would hold up the page. */
const MOST_SLIDING = 36;

/** The cell whose piece of the picture a tile shows. Tiles that are alike look alike until they are in place. */
function pieceOf({ board, pieces }: Scene, cell: number): number {
  const name = board.cells[cell] ?? null;
  return pieces[cell] === name ? cell : pieces.indexOf(name);
}

function createTile(name: string | null): HTMLElement {
  const tile = create("div", { className: "tile" }, create("span", { textContent: name ?? "" }));
  setVariables(tile, { letters: name?.length ?? 0 });
  return tile;
}

/** The tiles that are seen. Each keeps its element as it moves, and the style sheet slides it. */
export class Tiles {
  readonly #layer = element("tiles");
  #board: Grid = { rows: 0, cols: 0, cells: [] };
  #byCell: HTMLElement[] = [];

  draw(scene: Scene): void {
    const { board, goal, next } = scene;
    const old = this.#byCell;
    const sources = origins(this.#board, board);
    const moving = sources.filter((origin, cell) => origin !== cell).length;
    if (moving > 0) this.#layer.classList.toggle("jump", moving > MOST_SLIDING);
    this.#byCell = sources.map(
      (origin, cell) => old[origin] ?? this.#layer.appendChild(createTile(board.cells[cell] ?? null)),
    );
    this.#board = board;
    for (const tile of old) if (!this.#byCell.includes(tile)) tile.remove();

    this.#byCell.forEach((tile, cell) => {
      const name = board.cells[cell] ?? null;
      const piece = pieceOf(scene, cell);
      setVariables(tile, {
        row: rowOf(board, cell),
        col: colOf(board, cell),
        "piece-row": rowOf(board, piece),
        "piece-col": colOf(board, piece),
      });
      tile.classList.toggle("blank", name === null);
      tile.classList.toggle("piece", piece >= 0);
      tile.classList.toggle("home", goal.cells[cell] === name);
      tile.classList.toggle("spare", !counts(goal, name));
      tile.classList.toggle("wanted", isWanted(scene, name));
      tile.classList.toggle("flagged", scene.flagged.includes(cell));
      if (next?.cell === cell) tile.dataset.next = next.direction;
      else delete tile.dataset.next;
    });
  }

  /** Holds a tile this far from its cell, in pixels, or lets it go. */
  hold(cell: number, offset?: { x: number; y: number }): void {
    const tile = this.#byCell[cell];
    if (!tile) return;
    tile.classList.toggle("held", offset !== undefined);
    tile.style.translate = offset ? `${offset.x}px ${offset.y}px` : "";
  }
}
