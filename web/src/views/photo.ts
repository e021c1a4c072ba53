import type { PhotoDialog } from "../photo/dialog.ts";
import type { App } from "../state/app.ts";
import type { Setup } from "../state/setup.ts";
import { element, typed } from "./dom.ts";
import { run } from "./messages.ts";

/** Takes a picture of a board from the camera or a file, or one that is dropped or pasted. */
export function watchPhoto(app: App, setup: Setup): (file: Blob) => void {
  const input = typed("photo-file", HTMLInputElement);
  let dialog: Promise<PhotoDialog> | undefined;

  const load = () =>
    (dialog ??= import("../photo/dialog.ts").then(
      ({ PhotoDialog }) => new PhotoDialog(app, setup),
      (cause: unknown) => {
        throw new Error(
          "Reading a picture for the first time needs a connection. Reload once you have one.",
          { cause },
        );
      },
    ));
  const take = (file: Blob) => run(load().then((opened) => opened.take(file)));

  element("photo-open").onclick = () => {
    input.click();
    // It loads while the person aims the camera.
    run(load());
  };
  input.onchange = () => {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) take(file);
  };
  document.ondragover = (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  document.ondrop = (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    take(file);
  };
  return take;
}
