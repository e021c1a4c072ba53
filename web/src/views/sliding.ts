// What taps, swipes and keys do on the board, when playing and when following a solution.

import type { Direction } from "taquin";
import { blankOf, OPPOSITE, ray } from "../model/grid.ts";
import type { App } from "../state/app.ts";
import type { Game } from "../state/game.ts";
import type { Player } from "../state/player.ts";
import type { Round } from "../state/round.ts";
import { ARROWS, watchKeys } from "./keys.ts";
import { watchPointer, type Drag } from "./pointer.ts";

type Action = (() => void) | undefined;

/** The tiles that can go this way, nearest to the blank first. */
const movable = ({ board }: Game, way: Direction) => ray(board, blankOf(board), OPPOSITE[way]);

function push(game: Game, cell: number | undefined): void {
  if (cell !== undefined) game.push(cell);
}

function swipe(game: Game, { cell, x, y }: Drag): void {
  const across = x > 0 ? "right" : "left";
  const along = y > 0 ? "down" : "up";
  const cells = movable(game, Math.abs(x) > Math.abs(y) ? across : along);
  push(game, cells.includes(cell) ? cell : cells[0]);
}

/** The marked tile goes on, and the one that moved last goes back. */
function follow(player: Player, cell: number): void {
  if (player.next?.from === cell) player.seek(player.step + 1);
  else if (player.route?.slides[player.step - 1]?.to === cell) player.seek(player.step - 1);
}

function gameKey({ game, coach }: Round, key: string, shift: boolean): Action {
  const way = ARROWS.get(key);
  if (way) return () => push(game, movable(game, way).at(shift ? -1 : 0));
  const actions: Record<string, Action> = {
    u: () => game.undo(),
    r: () => game.redo(),
    h: () => coach.toggleHints(),
    " ": () => push(game, coach.hint?.from),
  };
  return actions[key.toLowerCase()];
}

function playerKey(player: Player, key: string): Action {
  const actions: Record<string, Action> = {
    ArrowLeft: () => player.seek(player.step - 1),
    ArrowRight: () => player.seek(player.step + 1),
    Home: () => player.seek(0),
    End: () => player.seek(Infinity),
    " ": () => player.toggle(),
  };
  return actions[key];
}

export function watchSliding(app: App, layer: HTMLElement): void {
  watchPointer(layer, () => app.round.board, {
    tap(cell) {
      if (app.active === "play") app.round.game.push(cell);
      if (app.active === "solve") follow(app.round.player, cell);
    },
    drag(drag) {
      if (app.active === "play") swipe(app.round.game, drag);
      if (app.active === "solve") follow(app.round.player, drag.cell);
      return true;
    },
  });
  watchKeys(layer, (key, shift) => {
    if (app.active === "play") return gameKey(app.round, key, shift);
    return app.active === "solve" ? playerKey(app.round.player, key) : undefined;
  });
}
