import type { App } from "../state/app.ts";
import { element, setText, type Draw } from "./dom.ts";
import { createSwapping } from "./swapping.ts";
import type { Tiles } from "./tiles.ts";
import { createTyping } from "./typing.ts";

export function createEditor(app: App, tiles: Tiles): Draw {
  const tools = [
    {
      button: element("tool-type"),
      layer: element("fields"),
      draw: createTyping(app),
      help: "Choose a cell and type its tile, then the next. For the blank, type 0 or press Tab.",
    },
    {
      button: element("tool-swap"),
      layer: element("swaps"),
      draw: createSwapping(app, tiles),
      help: "Choose two tiles to swap them, or drag one onto the other. The blank can be swapped too.",
    },
  ];
  let chosen = tools[0];

  for (const tool of tools) {
    tool.button.onclick = () => {
      chosen = tool;
      app.context.changed();
    };
  }
  element("order").onclick = () => app.setBoard(app.round.goal.example);
  element("clear").onclick = () => {
    chosen = tools[0];
    app.clear();
    // After the drawing, which shows the fields.
    queueMicrotask(() => element("fields").querySelector("input")?.focus());
  };

  return () => {
    const editing = app.mode === "edit";
    element("edit").hidden = !editing;
    for (const tool of tools) {
      tool.button.ariaPressed = String(tool === chosen);
      tool.layer.hidden = !editing || tool !== chosen;
      if (tool.layer.hidden) continue;
      setText(element("edit-help"), tool.help);
      tool.draw();
    }
  };
}
