import { NO_PICTURE, shrunk } from "../pictures.ts";
import type { App } from "../state/app.ts";
import type { History } from "../state/history.ts";
import { deletePicture, loadPicture, pictureKeys, savePicture } from "../storage/picture.ts";
import { rememberedChoice } from "./choice.ts";
import { element, onNewKey, setShown, setVariables, typed, type Draw } from "./dom.ts";
import { dismiss, run, warn } from "./messages.ts";

/** The key of the picture that the person chose for every board. The others are the looks of single boards. */
const CHOSEN = "picture";
const MOST_MEGABYTES = 60;
const MOST_MEGAPIXELS = 120;
/** A camera's picture would be slow to store and to draw a hundred times. */
const LONGEST_SIDE = 1600;
/** A tile is at most so many times wider than high, or higher than wide. A longer picture is squeezed. */
const MOST_ASPECT = 2;

/** Refuses a file that is no picture or too large, without decoding it. */
export async function checkPicture(file: Blob): Promise<void> {
  const limits = `The page takes pictures of up to ${MOST_MEGAPIXELS} megapixels and ${MOST_MEGABYTES} MB.`;
  if (file.size > MOST_MEGABYTES * 1e6)
    throw new Error(`This file has ${Math.ceil(file.size / 1e6)} MB. ${limits}`);
  const image = new Image();
  await new Promise((resolve) => {
    image.onload = image.onerror = resolve;
    image.src = URL.createObjectURL(file);
  });
  URL.revokeObjectURL(image.src);
  const megapixels = (image.naturalWidth * image.naturalHeight) / 1e6;
  if (megapixels === 0) throw new Error(NO_PICTURE);
  if (megapixels > MOST_MEGAPIXELS)
    throw new Error(`This picture has ${Math.ceil(megapixels)} megapixels. ${limits}`);
}

const store = (key: string, picture: Blob) =>
  savePicture(key, picture).catch(() => warn("The picture could not be stored, so a reload will lose it."));

/** Stores a picture of a board's own tiles, in place of those whose boards are gone. Returns its id. */
export async function storeLook(picture: Blob, history: History): Promise<string> {
  const [id, used] = [`look-${Date.now()}`, history.looks()];
  const stored = await pictureKeys().catch(() => []);
  await Promise.all(stored.filter((key) => key !== CHOSEN && !used.includes(key)).map(deletePicture));
  await store(id, picture);
  return id;
}

/** The picture on the tiles: the board's own look if it has one, and else the person's chosen picture. */
export function createPicture(app: App): Draw {
  const board = element("board");
  const face = rememberedChoice("face");
  const fit = rememberedChoice("fit");
  const file = typed("picture-file", HTMLInputElement);
  const choose = element("picture-choose");
  const remove = element("picture-remove");
  const wanted = () => app.round.look?.id ?? CHOSEN;
  let shown: { key: string; url: string; ratio: number } | undefined;

  // The button has gone, and the control in its place would take the board's keys.
  const leave = () => element("panel").focus({ preventScroll: true });

  /** A picture that is damaged or refused counts as none. */
  async function show(): Promise<void> {
    const key = wanted();
    const picture = await loadPicture(key).catch(() => undefined);
    const size = picture && (await createImageBitmap(picture).catch(() => undefined));
    if (key !== wanted()) return;
    if (shown) URL.revokeObjectURL(shown.url);
    shown = size && { key, url: URL.createObjectURL(picture), ratio: size.width / size.height };
    if (shown) {
      setVariables(board, { picture: `url("${shown.url}")`, "picture-ratio": shown.ratio });
      for (const id of ["picture-thumb", "picture-whole"]) typed(id, HTMLImageElement).src = shown.url;
    }
    app.context.changed();
  }

  async function take(original: Blob): Promise<void> {
    await checkPicture(original);
    const { canvas } = await shrunk(original, LONGEST_SIDE);
    dismiss();
    await store(CHOSEN, await canvas.convertToBlob({ type: "image/webp", quality: 0.9 }));
    app.round.look = undefined;
    await show();
    if (face.value === "numbers") {
      face.value = "both";
      face.dispatchEvent(new Event("change"));
    }
    leave();
  }

  async function discard(): Promise<void> {
    if (app.round.look) app.round.look = undefined;
    else await deletePicture(CHOSEN);
    await show();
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
  const forKey = onNewKey(() => run(show()));

  return () => {
    forKey(wanted());
    const { board: size, look } = app.round;
    const picture = shown?.key === wanted() ? shown : undefined;
    // Numbered tiles show their numbers by themselves, and the steps in words need them on the others.
    const ownFace = look && (look.kind === "numbers" ? "picture" : "both");
    const [shownFace, shownFit] = [picture ? (ownFace ?? face.value) : "numbers", look ? "whole" : fit.value];
    const natural = ((picture?.ratio ?? 1) * size.rows) / size.cols;
    const aspect =
      shownFace !== "numbers" && shownFit === "whole"
        ? Math.max(1 / MOST_ASPECT, Math.min(natural, MOST_ASPECT))
        : 1;
    setVariables(board, { aspect });
    setVariables(element("picture-whole"), { shape: (aspect * size.cols) / size.rows });
    board.dataset.face = shownFace;
    board.dataset.fit = element("picture-whole").dataset.fit = shownFit;
    face.hidden = fit.hidden = !picture || !!look;
    remove.hidden = !picture;
    choose.hidden = !face.hidden;
    setShown(element("picture-open"), !!picture);
  };
}
