import type { App } from "../state/app.ts";
import { Setup } from "../state/setup.ts";
import { MODES } from "../storage/saved.ts";
import { createAnswer } from "./answer.ts";
import { createBoard } from "./board.ts";
import { rememberedChoice } from "./choice.ts";
import { element, reveal, type Draw } from "./dom.ts";
import { createEditor } from "./editor.ts";
import { createGoal } from "./goal.ts";
import { createGuide } from "./guide.ts";
import { createHistory } from "./history.ts";
import { watchMasthead } from "./masthead.ts";
import { report, run } from "./messages.ts";
import { createMoves } from "./moves.ts";
import { watchPaste } from "./paste.ts";
import { watchPhoto } from "./photo.ts";
import { createPicture } from "./picture.ts";
import { createPlay } from "./play.ts";
import { createReview } from "./review.ts";
import { createSize } from "./size.ts";
import type { TablesView } from "./tables.ts";
import { Tiles } from "./tiles.ts";
import { createTransport } from "./transport.ts";
import { createVerdict } from "./verdict.ts";

function createModes(app: App): Draw {
  for (const mode of MODES) element(`mode-${mode}`).onclick = () => app.setMode(mode);
  return () => {
    element("main").dataset.mode = app.mode;
    for (const mode of MODES) element(`mode-${mode}`).ariaPressed = String(mode === app.mode);
  };
}

/** Connects every part of the page to the state. */
export function createPage(app: App, tables: TablesView): Draw {
  const difficulty = rememberedChoice("difficulty");
  const setup = new Setup(app, () => difficulty.value, report);
  const tiles = new Tiles();
  for (const id of ["shuffle", "again"]) {
    element(id).onclick = () => {
      reveal(element("board"));
      run(setup.shuffle());
    };
  }
  watchMasthead(app);
  watchPaste(app, setup, watchPhoto(app, setup));
  const parts = [
    createModes(app),
    createBoard(app, tiles),
    createEditor(app, tiles),
    createVerdict(app, setup),
    createAnswer(app),
    createTransport(app),
    createMoves(app),
    createPlay(app, setup),
    createGuide(app),
    createHistory(app, setup),
    createPicture(app),
    createReview(app),
    createSize(app, setup),
    createGoal(app, setup),
    tables.connect(app),
  ];

  return () => {
    const focused = document.activeElement;
    for (const draw of parts) draw();
    element("board").ariaBusy = String(setup.busy);
    // A control that has gone would send the keyboard back to the top of the page.
    // Asking forces a layout, which is spared while nothing has the focus.
    if (focused !== document.body && focused?.checkVisibility({ visibilityProperty: true }) === false)
      element("panel").focus({ preventScroll: true });
  };
}
