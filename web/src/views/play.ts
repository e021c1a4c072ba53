import type { Hint } from "taquin";
import { ANY, meets } from "../model/goal.ts";
import { plural } from "../model/words.ts";
import type { App } from "../state/app.ts";
import type { Round } from "../state/round.ts";
import { element, onNewKey, setAvailable, setText, setVariables, type Draw } from "./dom.ts";
import { announce } from "./messages.ts";

function hintDetail({ moves_left, lower_bound, proven }: Hint): string {
  return `${plural(moves_left, "move")} to go, ${proven ? "proven shortest" : `at least ${lower_bound}`}.`;
}

function coaching({ game, coach }: Round, solved: boolean): [words: string, detail: string] {
  if (solved && game.step === 0) return ["Already solved", "Start a new game to play."];
  if (solved) return ["Solved!", `You took ${plural(game.step, "move")}.`];
  if (coach.hint) return [coach.hint.text, hintDetail(coach.hint)];
  return coach.hinting ? ["Thinking…", ""] : ["Your move", "Tap, swipe or use the arrow keys."];
}

/** The score and the controls of a game. */
export function createPlay(app: App): Draw {
  const section = element("play");
  element("undo").onclick = () => app.round.game.undo();
  element("redo").onclick = () => app.round.game.redo();
  element("restart").onclick = () => app.round.game.seek(0);
  element("hints").onclick = () => app.round.coach.toggleHints();
  element("review-start").onclick = () => app.round.coach.startReview();
  element("solve-here").onclick = () => app.solveFromHere();

  const speak = onNewKey(() => {
    const { route, step } = app.round.game;
    const slide = route.slides[step - 1];
    announce(slide ? `Move ${step}: ${slide.tile} ${slide.direction}` : "At the start");
  });

  return () => {
    section.hidden = app.active !== "play";
    if (section.hidden) return;
    const { game, goal, coach } = app.round;
    const { board, step } = game;
    const solved = meets(board, goal);
    const wanted = goal.cells.filter((name) => name !== null && name !== ANY).length;
    const placed = goal.cells.filter((name, cell) => name !== null && name === board.cells[cell]).length;
    const [words, detail] = coaching(app.round, solved);

    setText(element("played"), plural(step, "move"));
    setText(element("placed"), `${placed} of ${plural(wanted, "tile")} in place`);
    setVariables(element("placed-gauge"), { share: wanted ? placed / wanted : Number(solved) });
    setText(element("hint-words"), words);
    setText(element("hint-detail"), detail);
    speak(step);

    element("hints").ariaPressed = String(coach.hinting);
    for (const id of ["undo", "restart", "review-start"]) setAvailable(element(id), step > 0);
    setAvailable(element("redo"), step < game.route.length);
    element("solve-here").hidden = solved;
    element("again").hidden = !solved;
  };
}
