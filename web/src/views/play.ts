import { ANY } from "../model/goal.ts";
import { plural, slideWords } from "../model/words.ts";
import type { App } from "../state/app.ts";
import type { Round } from "../state/round.ts";
import type { Setup } from "../state/setup.ts";
import { element, onNewKey, setAvailable, setShown, setText, setVariables, type Draw } from "./dom.ts";
import { canUndoBoard, undoBoard } from "./history.ts";
import { announce } from "./messages.ts";

function hintDetail({ coach: { plan, lowerBound }, game }: Round): string {
  const stage = plan?.stageAt(game.step);
  const left = (stage?.end ?? plan?.length ?? 0) - game.step;
  if (stage) return `${plural(left, "move")} to go for ${stage.name}.`;
  return `${plural(left, "move")} to go, ${left === lowerBound ? "proven shortest" : `at least ${lowerBound}`}.`;
}

function coaching(round: Round): [words: string, detail: string] {
  const { game, coach } = round;
  if (game.hasEnded && game.step === 0) return ["Already solved", "Start a new game to play."];
  if (game.hasEnded) return ["Solved!", `You took ${plural(game.step, "move")}.`];
  if (coach.hint) return [slideWords(coach.hint), hintDetail(round)];
  return coach.hinting ? ["Thinking…", ""] : ["Your move", "Tap, swipe or use the arrow keys."];
}

/** The score and the controls of a game. */
export function createPlay(app: App, setup: Setup): Draw {
  const section = element("play");
  element("undo").onclick = () => (canUndoBoard(app) ? undoBoard(app, setup) : app.round.game.undo());
  element("redo").onclick = () => app.round.game.redo();
  element("restart").onclick = () => {
    if (app.round.game.step > 0) app.restart();
  };
  element("hints").onclick = () => app.round.coach.toggleHints();
  element("solve-here").onclick = () => app.solveFromHere();

  const speak = onNewKey(() => {
    const { route, step } = app.round.game;
    const slide = route.slides[step - 1];
    announce(slide ? `Move ${step}: ${slide.tile} ${slide.direction}` : "At the start");
  });

  return () => {
    section.hidden = app.active !== "play";
    element("solve-here").hidden = section.hidden;
    if (section.hidden) return;
    const { game, goal, coach } = app.round;
    const { board, step } = game;
    const solved = game.hasEnded;
    const wanted = goal.cells.filter((name) => name !== null && name !== ANY).length;
    const placed = goal.cells.filter((name, cell) => name !== null && name === board.cells[cell]).length;
    const [words, detail] = coaching(app.round);

    setText(element("played"), plural(step, "move"));
    setText(element("placed"), `${placed} of ${plural(wanted, "tile")} in place`);
    setVariables(element("placed-gauge"), { share: wanted ? placed / wanted : Number(solved) });
    setText(element("hint-words"), words);
    setText(element("hint-detail"), detail);
    speak(step);

    element("hints").ariaPressed = String(coach.hinting);
    setAvailable(element("undo"), step > 0 || canUndoBoard(app));
    for (const id of ["restart", "review-start"]) setAvailable(element(id), step > 0);
    setAvailable(element("redo"), step < game.route.length);
    setShown(element("solve-here"), !solved);
    element("hints").hidden = solved;
    element("again").hidden = !solved;
  };
}
