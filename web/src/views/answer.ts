import { plural } from "../model/words.ts";
import type { App } from "../state/app.ts";
import type { Player } from "../state/player.ts";
import type { Round } from "../state/round.ts";
import { element, onNewKey, setShown, setText, setVariables, type Draw } from "./dom.ts";
import { announce } from "./messages.ts";

type Standing = "searching" | "proven" | "outdone" | "stopped" | "unproven" | "lesson";

function standingOf(round: Round): Standing {
  const { player, search } = round;
  if (round.stages) return "lesson";
  if (player.route && round.isProven(player.route)) return "proven";
  if (search.phase === "waiting" || search.phase === "running") return "searching";
  if (player.better && round.isProven(player.better)) return "outdone";
  return search.phase === "stopped" ? "stopped" : "unproven";
}

function stageWords({ route, stage }: Player): string {
  if (!route || !stage) return route ? "All stages done" : "In stages";
  return `Stage ${route.stages.indexOf(stage) + 1} of ${route.stages.length}: ${stage.name}`;
}

function standingWords(standing: Standing, { player, search: { lowerBound } }: Round): string {
  const bound = lowerBound > 0 ? ` · at least ${lowerBound}` : "";
  const words = {
    searching: `Searching${bound}`,
    proven: "Proven shortest",
    outdone: `It can be done in ${lowerBound}`,
    stopped: `Stopped${bound}`,
    unproven: `Not proven${bound}`,
    lesson: stageWords(player),
  };
  return words[standing];
}

function buttonWords(standing: Standing, canProve: boolean): string {
  if (standing === "lesson") return "Next stage";
  if (standing === "searching") return "Stop";
  if (standing === "stopped") return "Resume";
  return canProve ? "Find a proof" : "Search longer";
}

/** How long the solution is and how good, and the offer of a better one. */
export function createAnswer(app: App): Draw {
  const section = element("solve");
  const length = element("length");
  const words = element("standing");
  const button = element("search");

  button.onclick = () => {
    const { search, player } = app.round;
    const standing = standingOf(app.round);
    if (standing === "lesson") player.seek(player.stage?.end ?? player.step);
    else if (standing === "searching") search.stop();
    else search.goOn();
  };
  element("better-take").onclick = () => app.round.player.restartWithBetter();
  element("better-here").onclick = () => app.solveFromHere();

  // Only the outcome is spoken, since progress comes ten times a second.
  const speak = onNewKey(() => {
    if (section.dataset.standing !== "searching") announce(`${length.textContent}. ${words.textContent}.`);
  });

  return () => {
    section.hidden = app.active !== "solve";
    element("better").hidden = section.hidden || !app.round.player.better;
    if (section.hidden) return;
    const { player, search } = app.round;
    const { route, better } = player;
    const standing = standingOf(app.round);
    section.dataset.standing = standing;
    setText(length, route ? plural(route.length, "move") : "…");
    setText(words, standingWords(standing, app.round));
    setText(button, buttonWords(standing, search.canProve));
    setShown(
      button,
      standing === "lesson" ? !!player.stage : standing !== "proven" && standing !== "outdone",
    );
    const settled = standing === "lesson" ? player.step : search.lowerBound;
    const share = standing === "proven" ? 1 : settled / Math.max(1, route?.length ?? Infinity);
    setVariables(element("gauge"), { share });
    speak(standing === "lesson" ? player.stage : standing);

    setShown(element("better-here"), player.step > 0 && !!player.next);
    if (better) setText(element("better-text"), `A better solution has ${plural(better.length, "move")}.`);
  };
}
