import type { Mistake, Review, StageReview } from "taquin";
import { Route } from "../model/route.ts";
import { plural, sentence } from "../model/words.ts";
import type { App } from "../state/app.ts";
import type { Game } from "../state/game.ts";
import { create, element, onNewKey, reveal, setText, type Draw } from "./dom.ts";

const MOST_MISTAKES = 100;

function outcome({ finished, length, optimal, remaining, solution_length, lower_bound }: Review): string {
  if (optimal === null) {
    const found =
      finished && solution_length < length ? `It can be solved in ${solution_length} moves. ` : "";
    return `${found}No solution has fewer than ${lower_bound}. This board is too hard to judge move by move.`;
  }
  if (finished && length === optimal) return `Perfect: ${plural(length, "move")} is proven shortest.`;
  if (finished)
    return `${plural(length, "move")}, ${length - optimal} more than the best, which is ${optimal}.`;
  const left = remaining === null ? "" : `, and the goal is now ${remaining} away`;
  return `The board needed ${plural(optimal, "move")}. You have made ${length}${left}.`;
}

const METHOD_WORDS = { tiles: "tile by tile", rows: "row by row", fringe: "by the fringe" };

function stagesSummary({ length, method = "rows", fitting_method: fitting, stages = [] }: Review): string {
  const sentences = [`${plural(length, "move")}, reviewed ${METHOD_WORDS[method]}.`];
  if (fitting !== method) {
    sentences.push(`Your solve does not go that way${fitting ? `, but ${METHOD_WORDS[fitting]}` : ""}.`);
  }
  const [worst] = stages.toSorted((a, b) => b.lost - a.lost);
  sentences.push(
    worst?.lost ? `Most was lost on ${worst.name}: ${plural(worst.lost, "move")}.` : "No stage lost a move.",
  );
  return sentences.join(" ");
}

function summary(review: Review): string {
  if (review.stages) return stagesSummary(review);
  const { optimal, reviewed, length, mistakes, finished } = review;
  const sentences = [outcome(review)];
  if (optimal !== null && reviewed < length)
    sentences.push(`There was time to judge only the first ${reviewed}.`);
  if (mistakes.length > 0) sentences.push(`${plural(mistakes.length, "move")} led away from the goal:`);
  else if (reviewed === length && !finished) sentences.push("No mistakes so far.");
  return sentences.join(" ");
}

/** A line that leads back to the board before a move. */
function createLine(game: Game, move: number, title: string, played: string, better: string): HTMLElement {
  const button = create(
    "button",
    { title: "Go back to this board", onclick: () => game.seek(move - 1) },
    create("b", {}, title),
    create("span", {}, ` ${played} `),
    create("span", { className: "muted" }, better),
  );
  return create("li", {}, button);
}

function createStage(game: Game, stage: StageReview): HTMLElement {
  const { name, move, length, finished, optimal, solution_length: best } = stage;
  const played = plural(length, "move") + (finished ? "" : " so far");
  return createLine(
    game,
    move,
    sentence(name).slice(0, -1),
    played,
    optimal === null ? `best found: ${best}` : `fewest: ${best}`,
  );
}

function createMistake(game: Game, { move, played, best }: Mistake): HTMLElement {
  const board = game.route.boardAfter(move - 1);
  const words = (letters: string) =>
    new Route(board, letters).slides.map(({ tile, direction }) => `${tile} ${direction}`).join(", ");
  return createLine(game, move, `Move ${move}`, words(played), `better: ${best.map(words).join(" or ")}`);
}

/** Where a game lost moves. Each mistake or stage leads back to its board. */
export function createReview(app: App): Draw {
  const forReview = onNewKey(() => {
    const { coach, game } = app.round;
    const review = coach.review === "working" ? undefined : coach.review;
    setText(element("review-text"), review ? summary(review) : "Going through your moves…");
    const mistakes = review?.details.slice(0, MOST_MISTAKES) ?? [];
    element("mistakes").replaceChildren(
      ...mistakes.map((mistake) => createMistake(game, mistake)),
      ...(review?.stages ?? []).filter(({ length }) => length > 0).map((stage) => createStage(game, stage)),
    );
  });

  element("review-start").onclick = () => {
    app.round.coach.startReview();
    // After the drawing, which shows it.
    queueMicrotask(() => reveal(element("review")));
  };

  return () => {
    const { review } = app.round.coach;
    element("review").hidden = app.active !== "play" || !review;
    forReview(review);
  };
}
