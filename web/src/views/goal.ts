import { ANY, namedGoals, type Goal } from "../model/goal.ts";
import { gridText } from "../model/grid.ts";
import type { App } from "../state/app.ts";
import type { Setup } from "../state/setup.ts";
import { create, element, onNewKey, setVariables, typed, type Draw } from "./dom.ts";
import { run } from "./messages.ts";
import { textDialog } from "./text-dialog.ts";

const OWN = "own";
const ASK = "ask";

function drawMap(map: HTMLElement, goal: Goal, withNames: boolean): void {
  setVariables(map, { rows: goal.rows, cols: goal.cols });
  const createCell = (name: string | null) => {
    if (name === null) return create("span", { className: "blank" });
    return create("span", { className: name === ANY ? "spare" : "" }, withNames ? name : "");
  };
  map.replaceChildren(...goal.cells.map(createCell));
}

/** The choice of a goal, and its picture. */
export function createGoal(app: App, setup: Setup): Draw {
  const menu = typed("goal", HTMLSelectElement);
  const open = textDialog("goal", (text) => setup.setGoal(text));
  const ask = () => open(gridText(app.round.goal, "\n"));

  function rebuild(): void {
    const { goal } = app.round;
    const labels = namedGoals(goal);
    const value = goal.named ? goal.text : OWN;
    if (!labels.has(value)) labels.set(value, goal.named ? goal.text : "Your own");
    labels.set(ASK, "Custom…");
    menu.replaceChildren(...[...labels].map(([name, label]) => new Option(label, name)));
    menu.value = value;
    drawMap(element("goal-thumb"), goal, false);
    drawMap(element("goal-map"), goal, true);
  }

  element("goal-open").onclick = ask;
  menu.onchange = () => {
    if (menu.value === ASK) {
      rebuild();
      ask();
    } else {
      run(setup.setGoal(menu.value));
    }
  };

  // A choice stays while its board is being made. After that the menu shows the goal in force.
  const forGoal = onNewKey(() => {
    if (!setup.busy) rebuild();
  });
  return () => forGoal(setup.busy || app.round.goal);
}
