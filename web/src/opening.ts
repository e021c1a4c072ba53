import type { Solver } from "taquin";
import { DEFAULT_GOAL } from "./model/goal.ts";
import { sizeText } from "./model/grid.ts";
import { errorWords } from "./model/words.ts";
import { App } from "./state/app.ts";
import type { Context } from "./state/context.ts";
import { Latest } from "./state/latest.ts";
import { findGoal, ignoreRefusal } from "./state/reading.ts";
import type { Round } from "./state/round.ts";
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

/** Follows later links, and Back and Forward. Returns the function that records the state for the next visit. */
export function keepPlace(app: App): () => void {
  const { solver } = app.context;
  const latest = new Latest();
  /** The round that the address stands for. There is none while the page catches up with the address. */
  let opened: Round | undefined = app.round;

  async function follow(): Promise<void> {
    const signal = latest.start();
    opened = undefined;
    try {
      const saved = await readSaved(solver, loadEntry());
      signal.throwIfAborted();
      const found = saved ?? (location.hash ? await readLink(solver) : undefined);
      signal.throwIfAborted();
      if (!found) return;
      app.load(found);
      app.setMode(found.mode);
      if (saved) app.round.restore(saved.solution, saved.game);
    } finally {
      if (!signal.aborted) opened = app.round;
    }
  }

  window.onpopstate = () => run(app.urgently(follow));
  return () => {
    if (!opened) return;
    // The address must not name a board that is no longer there.
    if (app.round !== opened) dropLink();
    opened = app.round;
    save(app);
  };
}
