import type { App } from "../state/app.ts";
import { removeTables } from "../state/preparing.ts";
import { linkTo } from "../storage/link.ts";
import { copy } from "./clipboard.ts";
import { element, typed } from "./dom.ts";
import { run, tell, warn } from "./messages.ts";

export function watchMasthead(app: App): void {
  const share = typed("share", HTMLButtonElement);
  const help = typed("help-open", HTMLButtonElement);
  share.disabled = help.disabled = typed("recent-open", HTMLButtonElement).disabled = false;

  share.onclick = () => {
    const { kind } = app.verdict;
    if (kind === "miscounted" || kind === "invalid") warn("Complete the board before you share it.");
    else run(copy(Promise.resolve(linkTo(app)), "Link to this board copied."));
  };
  help.onclick = () => typed("help-dialog", HTMLDialogElement).showModal();
  element("tables-clear").onclick = () =>
    run(removeTables(app.context.solver).then(() => tell("The stored tables are removed.")));
}
