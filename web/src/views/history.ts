import { gridText } from "../model/grid.ts";
import { plural } from "../model/words.ts";
import type { App } from "../state/app.ts";
import type { Setup } from "../state/setup.ts";
import type { Saved } from "../storage/saved.ts";
import { create, element, setShown, typed, type Draw } from "./dom.ts";
import { announce, run } from "./messages.ts";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });

function whatWasDone({ board, game, solution }: Saved): string {
  if (game.moves) return `game of ${plural(game.moves.length, "move")}`;
  if (solution.step > 0) return `step ${solution.step} of its solution`;
  return board.cells.filter((name) => name === null).length > 1 ? "partly typed" : "board";
}

/** Whether Undo leads to the board before this one. Once a game has begun, it is for the moves. */
export const canUndoBoard = ({ active, round, history }: App) =>
  !(active === "play" && round.game.route.length > 0) && history.previous !== undefined;

export function undoBoard(app: App, setup: Setup): void {
  const { previous } = app.history;
  if (previous) run(setup.reopen(previous).then(() => announce("The board before is back.")));
}

/** Undo for whatever replaced a board, and the list of recent boards and games. */
export function createHistory(app: App, setup: Setup): Draw {
  const dialog = typed("recent-dialog", HTMLDialogElement);

  function createItem(saved: Saved): HTMLElement {
    const { board, time } = saved;
    const button = create(
      "button",
      { onclick: () => run(setup.reopen(saved)) },
      create("b", {}, `${board.rows}×${board.cols} ${whatWasDone(saved)}`),
      create("span", { className: "muted" }, ` ${WHEN.format(time)} `),
      create("span", { className: "muted tiles-text" }, gridText(board)),
    );
    return create("li", {}, button);
  }

  element("undo-board").onclick = () => undoBoard(app, setup);
  element("recent-open").onclick = () => {
    const recent = app.history.recent();
    element("recent-none").hidden = recent.length > 0;
    element("recent-list").replaceChildren(...recent.map(createItem));
    dialog.showModal();
  };
  return () => setShown(element("undo-board"), canUndoBoard(app));
}
