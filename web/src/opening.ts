import type { Solver } from "taquin";
import { DEFAULT_GOAL } from "./model/goal.ts";
import { errorWords } from "./model/words.ts";
import { App } from "./state/app.ts";
import type { Context } from "./state/context.ts";
import { History } from "./state/history.ts";
import { Latest } from "./state/latest.ts";
import { findGoal, goalOfSaved, ignoreRefusal } from "./state/reading.ts";
import type { Round } from "./state/round.ts";
import { dealAtRandom } from "./state/setup.ts";
import { dropLink, openLink } from "./storage/link.ts";
import type { Saved } from "./storage/saved.ts";
import { loadEntry, saveEntry } from "./storage/tab.ts";
import { report, run, warn } from "./views/messages.ts";

const FIRST_SIZE = "4x4";

/** The board of the address's link. If the link is malformed, the person is told why. */
async function readLink(solver: Solver) {
  if (!location.hash) return undefined;
  try {
    const linked = await openLink(solver);
    report(linked.warnings);
    return linked;
  } catch (error) {
    warn(errorWords(error));
    return undefined;
  }
}

/** A record with its goal, unless the solver refuses that. */
async function readSaved(solver: Solver, saved: Saved | undefined) {
  const goal = saved && (await goalOfSaved(solver, saved).catch(ignoreRefusal));
  return goal && { saved, goal };
}

/** What this entry of the tab's history showed, unless the address now names another board. */
function ownEntry(): Saved | undefined {
  const entry = loadEntry();
  return !location.hash || location.hash === entry?.fragment ? entry : undefined;
}

/** Starts on a new link's board, or else where the person left off, or else on a random board. */
export async function openApp(context: Context): Promise<App> {
  const { solver } = context;
  const history = new History(() =>
    warn("The browser's storage is refused or full, so boards and games last only as long as this tab."),
  );
  const [entry, latest] = [ownEntry(), history.latest];
  const linked = entry ? undefined : await readLink(solver);
  if (linked) return new App(context, history, linked.mode, latest?.method, linked);
  const found = await readSaved(solver, entry ?? latest);
  if (found) {
    const { saved, goal } = found;
    const app = new App(context, history, saved.mode, saved.method, { board: saved.board, goal });
    app.resume(saved, goal);
    return app;
  }
  const goal = await findGoal(solver, { size: FIRST_SIZE, goal: DEFAULT_GOAL });
  return new App(context, history, "solve", undefined, await dealAtRandom(solver, goal));
}

/** Follows later links, and Back and Forward. Returns the function that records the state. */
export function keepPlace(app: App): () => void {
  const { solver } = app.context;
  const latest = new Latest();
  /** The round that the address stands for. There is none while the page catches up with the address. */
  let opened: Round | undefined = app.round;

  async function follow(): Promise<void> {
    const signal = latest.start();
    opened = undefined;
    try {
      const found = await readSaved(solver, ownEntry());
      const linked = found ? undefined : await readLink(solver);
      signal.throwIfAborted();
      if (found) app.resume(found.saved, found.goal);
      if (!linked) return;
      app.load(linked);
      app.setMode(linked.mode);
    } finally {
      if (!signal.aborted) opened = app.round;
    }
  }

  window.onpopstate = () => run(app.urgently(follow));
  return () => {
    const { saved, isChanged } = app.history.save(app.snapshot);
    if (!opened) return;
    // The address names only what is on the screen, so opening it again is a new start. Without storage it is all that
    // a reload has.
    if (app.round !== opened || (isChanged && saveEntry(saved))) dropLink();
    opened = app.round;
    saveEntry(saved);
  };
}
