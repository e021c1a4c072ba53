import type { Solver } from "taquin";
import { DEFAULT_GOAL } from "./model/goal.ts";
import { sizeText } from "./model/grid.ts";
import { errorWords } from "./model/words.ts";
import { App } from "./state/app.ts";
import type { Context } from "./state/context.ts";
import { findGoal, ignoreRefusal } from "./state/reading.ts";
import { dealAtRandom } from "./state/setup.ts";
import { dropLink, openLink } from "./storage/link.ts";
import { loadEntry, loadLast, save, type Saved } from "./storage/saved.ts";
import { report, run, warn } from "./views/messages.ts";

const FIRST_SIZE = "4x4";

/** The board of the address's link. If the link is malformed, the person is told why. */
async function readLink(solver: Solver) {
  try {
    const linked = await openLink(solver);
    report(linked.warnings);
    return linked;
  } catch (error) {
    warn(errorWords(error));
    return undefined;
  }
}

/** A saved state, unless the solver refuses its goal. */
async function readSaved(solver: Solver, saved: Saved | undefined) {
  if (!saved) return undefined;
  const goal = await findGoal(solver, { size: sizeText(saved.board), goal: saved.goal }).catch(ignoreRefusal);
  return goal && { ...saved, goal };
}

/** Starts on a new link's board, or else where the person left off, or else on a random board. */
export async function openApp(context: Context): Promise<App> {
  const { solver } = context;
  const saved = await readSaved(solver, loadEntry() ?? loadLast());
  const linked = location.hash && location.hash !== saved?.fragment ? await readLink(solver) : undefined;
  if (linked) return new App(context, linked.mode, linked);
  if (saved) {
    const app = new App(context, saved.mode, saved);
    app.round.restore(saved.solution, saved.game);
    return app;
  }
  const goal = await findGoal(solver, { size: FIRST_SIZE, goal: DEFAULT_GOAL });
  return new App(context, "solve", await dealAtRandom(solver, goal));
}

/** Follows links that are opened later. Returns the function that records the state for the next visit. */
export function keepPlace(app: App): () => void {
  let opened = app.round;

  async function followLink(): Promise<void> {
    const linked = await readLink(app.context.solver);
    if (!linked) return;
    app.load(linked);
    app.setMode(linked.mode);
    opened = app.round;
  }

  window.onhashchange = () => {
    if (location.hash) run(app.urgently(followLink));
  };
  return () => {
    // The address must not name a board that is no longer there.
    if (app.round !== opened) dropLink();
    opened = app.round;
    save(app);
  };
}
