import type { App } from "../state/app.ts";
import { deletePicture, loadPicture, savePicture } from "../storage/picture.ts";
import { rememberedChoice } from "./choice.ts";
import { element, setShown, setVariables, typed, type Draw } from "./dom.ts";
import { dismiss, run, warn } from "./messages.ts";

const LONGEST_SIDE = 1600;
/** A tile is at most so many times wider than high, or higher than wide. A longer picture is squeezed. */
const MOST_ASPECT = 2;

/** A camera's picture would be slow to store and to draw a hundred times. */
async function shrink(file: Blob): Promise<Blob> {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  // A "bitmaprenderer" would drop a photo's orientation.
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("the browser has no canvas");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/webp", quality: 0.9 });
}

/** The person's picture on the tiles. */
export function createPicture(app: App): Draw {
  const board = element("board");
  const face = rememberedChoice("face");
  const fit = rememberedChoice("fit");
  const file = typed("picture-file", HTMLInputElement);
  const choose = element("picture-choose");
  const remove = element("picture-remove");
  let url: string | undefined;
  let ratio = 1;

  // The button has gone, and the control in its place would take the board's keys.
  const leave = () => element("panel").focus({ preventScroll: true });

  function setUrl(next: string | undefined): void {
    if (url && url !== next) URL.revokeObjectURL(url);
    url = next;
    for (const id of ["picture-thumb", "picture-whole"]) if (url) typed(id, HTMLImageElement).src = url;
    app.context.changed();
  }

  async function show(picture: Blob): Promise<void> {
    const { width, height } = await createImageBitmap(picture);
    const next = URL.createObjectURL(picture);
    ratio = width / height;
    setVariables(board, { picture: `url("${next}")`, "picture-ratio": ratio });
    setUrl(next);
  }

  async function take(original: Blob): Promise<void> {
    const picture = await shrink(original).catch((cause: unknown) => {
      throw new Error("This file is no picture that the browser can read. Try a JPEG or a PNG.", { cause });
    });
    dismiss();
    await savePicture(picture).catch(() =>
      warn("The picture could not be stored, so a reload will lose it."),
    );
    await show(picture);
    if (face.value === "numbers") {
      face.value = "both";
      face.dispatchEvent(new Event("change"));
    }
    leave();
  }

  async function discard(): Promise<void> {
    // Storage that is refused holds no picture.
    await deletePicture().catch(() => undefined);
    setUrl(undefined);
    leave();
  }

  choose.onclick = () => file.click();
  remove.onclick = () => run(discard());
  face.onchange = fit.onchange = app.context.changed;
  element("picture-open").onclick = () => typed("picture-dialog", HTMLDialogElement).showModal();
  file.onchange = () => {
    const [original] = file.files ?? [];
    file.value = "";
    if (original) run(take(original));
  };
  loadPicture()
    .then((picture) => picture && show(picture))
    .catch(() => setUrl(undefined));

  return () => {
    const { rows, cols } = app.round.board;
    const isWhole = url && face.value !== "numbers" && fit.value === "whole";
    const aspect = Math.max(1 / MOST_ASPECT, Math.min((ratio * rows) / cols, MOST_ASPECT));
    setVariables(board, { aspect: isWhole ? aspect : 1 });
    setVariables(element("picture-whole"), { shape: isWhole ? (aspect * cols) / rows : cols / rows });
    board.dataset.face = url ? face.value : "numbers";
    board.dataset.fit = element("picture-whole").dataset.fit = fit.value;
    face.hidden = fit.hidden = remove.hidden = !url;
    choose.hidden = !!url;
    setShown(element("picture-open"), !!url);
  };
}
