import { meets, WHOLE_GOALS } from "../model/goal.ts";
import { swapped } from "../model/grid.ts";
import type { Tally } from "../model/tally.ts";
import { listWords, plural, sentence } from "../model/words.ts";
import type { App } from "../state/app.ts";
import type { Setup } from "../state/setup.ts";
import type { Unsolvable } from "../state/verdict.ts";
import { create, element, onNewKey, setText, type Draw } from "./dom.ts";
import { run } from "./messages.ts";

interface Card {
  tone: "good" | "open" | "bad";
  title: string;
  lines: string[];
  /** What can be done, best first. */
  actions: [label: string, act: () => void][];
}

function miscounted({ missing, doubled, unknown, emptyCells }: Tally): Card {
  const lines = [];
  if (doubled.length > 0) lines.push(`Doubled: ${listWords(doubled)}.`);
  if (unknown.length > 0) lines.push(`Not in the goal: ${listWords(unknown)}.`);
  if (missing.length > 0) lines.push(`Missing: ${listWords(missing)}.`);
  if (emptyCells === 0) lines.push("One cell must be empty, for the blank.");
  if (unknown.some((name) => /\D/.test(name))) lines.push("For letters, choose a goal of your own.");
  if (emptyCells > 1 && doubled.length + unknown.length === 0) {
    return { tone: "open", title: `${plural(emptyCells - 1, "tile")} to go`, lines, actions: [] };
  }
  return { tone: "bad", title: "The tiles do not add up", lines, actions: [] };
}

function unsolvable(app: App, setup: Setup, { board, swap, goals }: Unsolvable): Card {
  const actions: Card["actions"] = [];
  const lines = ["Check the tiles and the goal against your puzzle."];
  if (swap) {
    const names = listWords(swap.map((cell) => board.cells[cell] ?? "the blank"));
    lines.push(`If they are right, lift out ${names} and swap them.`);
    actions.push([`Swap ${names}`, () => app.setBoard(swapped(board, ...swap))]);
  }
  for (const name of goals) {
    actions.push([`Use the goal “${WHOLE_GOALS.get(name) ?? name}”`, () => run(setup.setGoal(name))]);
  }
  return {
    tone: "bad",
    title: "No moves can solve this board",
    lines: [lines.join(" ")],
    actions,
  };
}

function solvable(app: App): Card {
  if (meets(app.round.board, app.round.goal)) {
    return {
      tone: "open",
      title: "This board is already solved",
      lines: ["Make its tiles match your puzzle."],
      actions: [],
    };
  }
  const actions: Card["actions"] = [
    ["Solve it", () => app.setMode("solve")],
    ["Play it", () => app.setMode("play")],
  ];
  return { tone: "good", title: "This board can be solved", lines: [], actions };
}

function cardFor(app: App, setup: Setup): Card {
  const { verdict } = app;
  switch (verdict.kind) {
    case "solvable":
      return solvable(app);
    case "miscounted":
      return miscounted(verdict.tally);
    case "unsolvable":
      return unsolvable(app, setup, verdict);
    case "invalid":
      return {
        tone: "bad",
        title: "This is not a board yet",
        lines: [sentence(verdict.reason)],
        actions: [],
      };
  }
}

/** Whether the board can be solved, and if not, why and what to do. */
export function createVerdict(app: App, setup: Setup): Draw {
  const section = element("verdict");

  function rebuild(): void {
    const { tone, title, lines, actions } = cardFor(app, setup);
    if (app.mode !== "edit") actions.push(["Edit the board", () => app.setMode("edit")]);
    section.dataset.tone = tone;
    setText(element("verdict-title"), title);
    element("verdict-text").replaceChildren(...lines.map((line) => create("p", {}, line)));
    element("remedies").replaceChildren(
      ...actions.map(([label, onclick], index) =>
        create("button", { className: index === 0 ? "small primary" : "small", onclick }, label),
      ),
    );
  }
  const forVerdict = onNewKey(rebuild);
  const forMode = onNewKey(rebuild);

  return () => {
    section.hidden = app.mode !== "edit" && app.verdict.kind === "solvable";
    forVerdict(app.verdict);
    forMode(app.mode);
  };
}
