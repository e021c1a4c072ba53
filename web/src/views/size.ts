import { MAX_SIDE, MIN_SIDE } from "../model/grid.ts";
import type { App } from "../state/app.ts";
import type { Setup } from "../state/setup.ts";
import { onNewKey, typed, type Draw } from "./dom.ts";
import { run } from "./messages.ts";

export function createSize(app: App, setup: Setup): Draw {
  const rows = typed("rows", HTMLSelectElement);
  const cols = typed("cols", HTMLSelectElement);
  for (const menu of [rows, cols]) {
    for (let side = MIN_SIDE; side <= MAX_SIDE; side++) menu.add(new Option(String(side)));
    menu.onchange = () => run(setup.resize({ rows: Number(rows.value), cols: Number(cols.value) }));
  }

  // A choice stays while its board is being made. After that the menus show the board, also if it was refused.
  const forGoal = onNewKey(() => {
    if (setup.busy) return;
    rows.value = String(app.round.goal.rows);
    cols.value = String(app.round.goal.cols);
  });
  return () => forGoal(setup.busy || app.round.goal);
}
