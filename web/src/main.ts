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

// The first frame loads the fonts, and takes several times as long if a search competes with it.
let afterDrawing = (): void => undefined;
const drawn = new Promise<void>((resolve) => (afterDrawing = resolve));

try {
  const tables = new TablesView(changed);
  const solver = await Solver.create({ allowTables: tables.allowTables, onNotice: tables.onNotice });
  const app = await openApp({ solver, changed, run, drawn });
  listeners.push(createPage(app, tables), keepPlace(app));
  changed();
  element("loading").remove();
  element("main").inert = false;
  requestAnimationFrame(() => setTimeout(afterDrawing));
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
