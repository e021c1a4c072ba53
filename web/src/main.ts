import { Solver } from "taquin";
import { errorWords } from "./model/words.ts";
import { keepOffline } from "./offline.ts";
import { keepPlace, openApp } from "./opening.ts";
import { element } from "./views/dom.ts";
import { run, warn } from "./views/messages.ts";
import { createPage } from "./views/page.ts";
import { TablesView } from "./views/tables.ts";

const OFFLINE_AFTER_MS = 500;

const listeners: (() => void)[] = [];
let due = false;

/** Draws and saves once for all the changes that one event makes. */
function changed(): void {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    for (const listener of listeners) listener();
  });
}

try {
  const tables = new TablesView(changed);
  const solver = await Solver.create({ allowTables: tables.allowTables, onNotice: tables.onNotice });
  const app = await openApp({ solver, changed, run });
  // The search then runs while the page is first drawn.
  await app.started;
  listeners.push(createPage(app, tables), keepPlace(app));
  changed();
  element("loading").remove();
  element("main").inert = false;
} catch (error) {
  element("loading").textContent = "The solver did not start.";
  warn(`The solver did not start. Check the connection, and reload the page. ${errorWords(error)}`);
}

// Starting a service worker would slow the first drawing and the first search.
setTimeout(() => {
  keepOffline().catch(() => {
    // Without a service worker the page works all the same, but only online.
  });
}, OFFLINE_AFTER_MS);
