import type { App } from "../state/app.ts";
import { element, setVariables, type Draw } from "./dom.ts";
import { Floor } from "./floor.ts";
import { sceneOf } from "./scene.ts";
import { watchSliding } from "./sliding.ts";
import type { Tiles } from "./tiles.ts";

export function createBoard(app: App, tiles: Tiles): Draw {
  const frame = element("board");
  const floor = new Floor();
  watchSliding(app, floor.element);

  return () => {
    const scene = sceneOf(app);
    setVariables(frame, { rows: scene.board.rows, cols: scene.board.cols });
    frame.classList.toggle("solved", scene.solved);
    floor.element.inert = app.mode === "edit";
    floor.draw(scene);
    tiles.draw(scene);
  };
}
