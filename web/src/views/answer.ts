import { plural } from "../model/words.ts";
import type { App } from "../state/app.ts";
import type { Round } from "../state/round.ts";
import { element, onNewKey, setText, setVariables, type Draw } from "./dom.ts";
import { announce } from "./messages.ts";

type Standing = "searching" | "proven" | "outdone" | "stopped" | "unproven";

function standingOf(round: Round): Standing {
  const { player, search } = round;
  if (player.route && round.isProven(player.route)) return "proven";
  if (search.phase === "waiting" || search.phase === "running") return "searching";
  if (player.better && round.isProven(player.better)) return "outdone";
  return search.phase === "stopped" ? "stopped" : "unproven";
}

function standingWords(standing: Standing, lowerBound: number): string {
  const bound = lowerBound > 0 ? ` · at least ${lowerBound}` : "";
  const words = {
    searching: `Searching${bound}`,
    proven: "Proven shortest",
    outdone: `It can be done in ${lowerBound}`,
    stopped: `Stopped${bound}`,
    unproven: `Not proven${bound}`,
  };
  return words[standing];
}

function buttonWords(standing: Standing, canProve: boolean): string {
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
    const { search } = app.round;
    if (standingOf(app.round) === "searching") search.stop();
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
    if (section.hidden) return;
    const { player, search } = app.round;
    const { route, better } = player;
    const standing = standingOf(app.round);
    section.dataset.standing = standing;
    setText(length, route ? plural(route.length, "move") : "…");
    setText(words, standingWords(standing, search.lowerBound));
    setText(button, buttonWords(standing, search.canProve));
    button.hidden = standing === "proven" || standing === "outdone";
    const share = standing === "proven" ? 1 : search.lowerBound / (route?.length ?? Infinity);
    setVariables(element("gauge"), { share });
    speak(standing);

    element("better").hidden = !better;
    element("better-here").hidden = player.step === 0 || !player.next;
    if (better) setText(element("better-text"), `A better solution has ${plural(better.length, "move")}.`);
  };
}
