import { slideWords } from "../model/words.ts";
import type { App } from "../state/app.ts";
import type { Player } from "../state/player.ts";
import { rememberedChoice } from "./choice.ts";
import { element, onNewKey, setAvailable, setText, setVariables, typed, type Draw } from "./dom.ts";

function stepWords({ route, next }: Player): string {
  if (!route) return "Looking for a solution";
  if (next) return slideWords(next);
  return route.length === 0 ? "Already solved" : "Solved";
}

/** The step in words, and the controls that move through the solution. */
export function createTransport(app: App): Draw {
  const words = element("step-words");
  const scrub = typed("scrub", HTMLInputElement);
  const watch = element("watch");
  const speed = rememberedChoice("speed");
  const player = () => app.round.player;
  let timer: number | undefined;

  element("first").onclick = () => player().seek(0);
  element("back").onclick = () => player().seek(player().step - 1);
  element("forward").onclick = () => player().seek(player().step + 1);
  element("last").onclick = () => player().seek(Infinity);
  watch.onclick = () => player().toggle();
  scrub.oninput = () => player().seek(scrub.valueAsNumber);
  speed.onchange = app.context.changed;

  const pace = onNewKey(() => {
    const board = element("board");
    clearInterval(timer);
    board.style.removeProperty("--pace");
    if (!player().playing) return;
    timer = window.setInterval(() => player().advance(), Number(speed.value));
    setVariables(board, { pace: `${speed.value}ms` });
  });

  return () => {
    const { route, stage, step, next, playing, following } = player();
    const length = route?.length ?? 0;
    pace(playing && speed.value);

    // Steps that come by themselves would flood a screen reader.
    words.ariaLive = following && !playing ? "polite" : "off";
    setText(words, stepWords(player()));
    const { start, end } = stage ?? { start: 0, end: length };
    setText(element("step-count"), next ? `Step ${step - start + 1} of ${end - start}` : "");
    scrub.max = String(length);
    scrub.value = String(step);
    scrub.ariaValueText = `${step} of ${length} moves made`;
    setVariables(scrub, { share: length && step / length });

    watch.ariaLabel = playing ? "Pause" : "Play the solution";
    watch.title = `${watch.ariaLabel} (Space)`;
    typed("watch-icon", SVGUseElement).href.baseVal = playing ? "#i-pause" : "#i-play";
    setAvailable(watch, length > 0);
    for (const id of ["first", "back"]) setAvailable(element(id), step > 0);
    for (const id of ["forward", "last"]) setAvailable(element(id), step < length);
  };
}
