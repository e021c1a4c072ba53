import { gridText } from "../model/grid.ts";
import { errorWords } from "../model/words.ts";
import type { App } from "../state/app.ts";
import { isAbort } from "../state/latest.ts";
import type { Setup } from "../state/setup.ts";
import { element } from "./dom.ts";
import { announce } from "./messages.ts";
import { textDialog } from "./text-dialog.ts";

const ONE_TILE = /^\s*[\p{L}\p{N}]{1,3}\s*$/u;

/** Takes a board from the dialog, or from a paste anywhere on the page. */
export function watchPaste(app: App, setup: Setup, takePhoto: (file: Blob) => void): void {
  async function use(text: string): Promise<void> {
    await setup.paste(text);
    announce("Pasted.");
  }

  const open = textDialog(
    "paste",
    use,
    () => `A form that works: ${gridText(app.round.goal.example, " / ")}`,
  );
  element("paste-open").onclick = () => open("");

  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const [file] = event.clipboardData?.files ?? [];
    // Cells from a spreadsheet come with a picture of them, and a file with its name.
    if (file && (text.trim() === "" || text.includes(file.name))) {
      event.preventDefault();
      takePhoto(file);
      return;
    }
    const intoCell = event.target instanceof HTMLInputElement && ONE_TILE.test(text);
    if (text.trim() === "" || intoCell || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    use(text).catch((error: unknown) => {
      if (!isAbort(error)) open(text, errorWords(error));
    });
  });
}
