import type { Direction, Notation } from "taquin";
import { goalOptions } from "../model/goal.ts";
import { gridText } from "../model/grid.ts";
import type { Slide } from "../model/route.ts";
import { slideWords } from "../model/words.ts";
import type { App } from "../state/app.ts";
import { rememberedChoice } from "./choice.ts";
import { copy } from "./clipboard.ts";
import { create, element, onNewKey, setShown, setText, typed, type Draw } from "./dom.ts";
import { report, run } from "./messages.ts";

const COPIED = "Moves copied.";
const ARROWS: Record<Direction, string> = { up: "↑", down: "↓", left: "←", right: "→" };

/** The moves around the present step, and the copying of them all. */
export function createMoves(app: App): Draw {
  const list = typed("move-list", HTMLOListElement);
  const notation = rememberedChoice("notation");
  // Only some are in the page at once, since a solution may have thousands.
  const count = matchMedia("(min-width: 52rem)").matches ? 56 : 14;
  let [first, last] = [0, 0];

  async function copyMoves(): Promise<void> {
    const { board, goal, player } = app.round;
    const options = { ...goalOptions(goal), to: notation.value as Notation };
    const converted = app.context.solver.convert(gridText(board), player.route?.moves ?? "", options);
    const copied = await copy(
      converted.then(({ moves }) => moves),
      COPIED,
    );
    const { warnings = [] } = await converted;
    if (warnings.length > 0) report(copied ? [COPIED, ...warnings] : warnings);
  }
  element("copy").onclick = () => run(copyMoves());

  function createItem(slide: Slide, step: number): HTMLElement {
    // The slider does the same for the keyboard, in one stop of Tab.
    const button = create(
      "button",
      { tabIndex: -1, ariaLabel: slideWords(slide), onclick: () => app.round.player.seek(step) },
      slide.tile,
      create("span", {}, ARROWS[slide.direction]),
    );
    return create("li", {}, button);
  }

  function rebuild(): void {
    const slides = app.round.player.route?.slides.slice(first, last) ?? [];
    list.start = first + 1;
    list.replaceChildren(...slides.map((slide, index) => createItem(slide, first + index)));
  }
  const forRoute = onNewKey(rebuild);
  const forPage = onNewKey(rebuild);

  return () => {
    const { route, step } = app.round.player;
    const length = route?.length ?? 0;
    const shown = Math.max(0, Math.min(step, length - 1));
    const { start, end } = route?.stageAt(shown) ?? { start: 0, end: length };
    element("moves").hidden = app.active !== "solve";
    first = shown - ((shown - start) % count);
    last = Math.min(first + count, end);
    forRoute(route);
    forPage(first);
    [...list.children].forEach((item, index) => {
      item.classList.toggle("made", first + index < step);
      item.ariaCurrent = first + index === step ? "step" : null;
    });
    const range = element("move-range");
    setShown(range, last - first < length);
    setText(range, `Moves ${first + 1} to ${last} of ${length}`);
  };
}
