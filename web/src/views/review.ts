import type { Mistake, Review } from "taquin";
import { Route } from "../model/route.ts";
import { plural } from "../model/words.ts";
import type { App } from "../state/app.ts";
import type { Game } from "../state/game.ts";
import { create, element, onNewKey, setText, type Draw } from "./dom.ts";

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

function summary(review: Review): string {
  const { optimal, reviewed, length, mistakes, finished } = review;
  const sentences = [outcome(review)];
  if (optimal !== null && reviewed < length)
    sentences.push(`There was time to judge only the first ${reviewed}.`);
  if (mistakes.length > 0) sentences.push(`${plural(mistakes.length, "move")} led away from the goal:`);
  else if (reviewed === length && !finished) sentences.push("No mistakes so far.");
  return sentences.join(" ");
}

function createMistake(game: Game, { move, played, best }: Mistake): HTMLElement {
  const board = game.route.boardAfter(move - 1);
  const words = (letters: string) =>
    new Route(board, letters).slides.map(({ tile, direction }) => `${tile} ${direction}`).join(", ");
  const button = create(
    "button",
    { title: "Go back to before this move", onclick: () => game.seek(move - 1) },
    create("b", {}, `Move ${move}`),
    create("span", {}, ` ${words(played)} `),
    create("span", { className: "muted" }, `better: ${best.map(words).join(" or ")}`),
  );
  return create("li", {}, button);
}

/** Where a game lost moves. Each mistake leads back to its board. */
export function createReview(app: App): Draw {
  const forReview = onNewKey(() => {
    const { coach, game } = app.round;
    const review = coach.review === "working" ? undefined : coach.review;
    setText(element("review-text"), review ? summary(review) : "Going through your moves…");
    const mistakes = review?.details.slice(0, MOST_MISTAKES) ?? [];
    element("mistakes").replaceChildren(...mistakes.map((mistake) => createMistake(game, mistake)));
  });

  return () => {
    const { review } = app.round.coach;
    element("review").hidden = app.active !== "play" || !review;
    forReview(review);
  };
}
