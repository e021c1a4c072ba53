import { ANY, counts, isPartial } from "../model/goal.ts";
import { sizeText } from "../model/grid.ts";
import { create, element } from "./dom.ts";
import { isWanted, type Scene } from "./scene.ts";

function describe(scene: Scene, cell: number): string {
  const { board, goal, next } = scene;
  const name = board.cells[cell] ?? null;
  if (name === null) return "blank";
  if (next?.cell === cell) return `${name}, slide ${next.direction} next`;
  if (goal.cells[cell] === name) return `${name}, in place`;
  if (isWanted(scene, name)) return `${name}, placed in this stage`;
  return counts(goal, name) ? name : `${name}, may end anywhere`;
}

/** The cells under the tiles: they show which ones count, and are the board that a screen reader reads. */
export class Floor {
  readonly element = element("floor");
  #size = "";
  #cells: HTMLElement[] = [];

  draw(scene: Scene): void {
    const { board, goal } = scene;
    if (this.#size !== sizeText(board)) {
      this.#size = sizeText(board);
      this.#cells = board.cells.map(() => create("div", { role: "gridcell" }));
      const row = (index: number) =>
        create("div", { role: "row" }, ...this.#cells.slice(index * board.cols, (index + 1) * board.cols));
      this.element.replaceChildren(...Array.from({ length: board.rows }, (_, index) => row(index)));
    }
    const partial = isPartial(goal);
    this.#cells.forEach((node, cell) => {
      node.ariaLabel = describe(scene, cell);
      node.classList.toggle("counts", partial && goal.cells[cell] !== ANY);
      node.classList.toggle("aim", scene.homes.includes(cell) && goal.cells[cell] !== null);
    });
  }
}
