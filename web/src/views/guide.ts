import { purpose } from "../model/lesson.ts";
import { sentence } from "../model/words.ts";
import type { App } from "../state/app.ts";
import { METHODS } from "../storage/saved.ts";
import { rememberedChoice } from "./choice.ts";
import { element, setShown, setText, type Draw } from "./dom.ts";
import { lessonOf } from "./scene.ts";

function lessonWords(app: App): string {
  const { stages, goal, player, coach, game } = app.round;
  const lesson = lessonOf(app);
  if (lesson) return purpose(lesson.route, lesson.stage, goal);
  if (!app.method)
    return "The fewest moves follow no plan that a person could see. Teach me shows what each is for.";
  if (!stages)
    return "Only a goal with one place for each tile has stages to teach, so this is the shortest way.";
  if (app.active === "solve") return player.route ? "Every stage is finished." : "Working out the stages…";
  if (game.hasEnded) return "The review below goes through your stages.";
  return coach.hinting
    ? "Working out the stages…"
    : "Hints show one stage at a time, and Review goes through each.";
}

/** The choice between the shortest way and a lesson, and what the present stage is for. */
export function createGuide(app: App): Draw {
  const menu = rememberedChoice("method");
  const teach = () => app.setMethod(METHODS.find((method) => method === menu.value));
  element("way-shortest").onclick = () => app.setMethod(undefined);
  element("way-teach").onclick = menu.onchange = teach;

  return () => {
    element("work").hidden = app.active !== "solve" && app.active !== "play";
    element("way-shortest").ariaPressed = String(!app.method);
    element("way-teach").ariaPressed = String(!!app.method);
    setShown(menu, !!app.method);
    if (app.method) menu.value = app.method;
    setText(element("lesson"), sentence(lessonWords(app)));
  };
}
