// Seeded boards in pictures, and how the reader does on them. It runs in the browser.

import type { Evidence } from "../../src/photo/messages.ts";
import { Reader } from "../../src/photo/reader.ts";
import { interpret } from "../../src/photo/reading.ts";
import { seeded } from "../seeded.ts";
import {
  between,
  boardStyle,
  CELL,
  drawPicture,
  newPen,
  photograph,
  print,
  screenshot,
  type Random,
} from "./drawing.ts";

export interface Case {
  rows: number;
  cols: number;
  /** Each cell's number or piece, from 1, and 0 for the blank. The last piece is the one that is lacking. */
  tiles: number[];
  photo: Blob;
  finished?: Blob;
  /** Whether nobody could tell two pieces apart. */
  areAlike: (a: number, b: number) => boolean;
}

const jpeg = (random: Random, canvas: OffscreenCanvas) =>
  canvas.convertToBlob({ type: "image/jpeg", quality: between(random, 0.4, 0.92) });

/** A solvable board, by a long walk of the blank. */
function shuffled(random: Random, rows: number, cols: number): number[] {
  const tiles = Array.from({ length: rows * cols }, (_, cell) => (cell + 1) % (rows * cols));
  for (let step = 0, blank = tiles.length - 1; step < 5000; step++) {
    const next = blank + random.pick([-1, 1, -cols, cols]);
    if (tiles[next] === undefined || Math.abs((next % cols) - (blank % cols)) > 1) continue;
    [tiles[blank], tiles[next], blank] = [tiles[next], 0, next];
  }
  return tiles;
}

function alikeIn(picture: OffscreenCanvas, rows: number, cols: number): Case["areAlike"] {
  const pen = newPen(cols * 10, rows * 10);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, 0, 0, cols * 10, rows * 10);
  const pixels = (piece: number) =>
    pen.getImageData(((piece - 1) % cols) * 10 + 1, Math.floor((piece - 1) / cols) * 10 + 1, 8, 8).data;
  return (a, b) => {
    if (!(a > 0 && b > 0)) return false;
    const other = pixels(b);
    return pixels(a).reduce((sum, value, at) => sum + (value - (other[at] ?? 0)) ** 2, 0) / 192 < 8 ** 2;
  };
}

/** With fonts, the tiles are numbered. `size` is the number of rows and of columns, where that is not to be random. */
export async function drawCase(seed: number, fonts?: string[], size?: number): Promise<Case> {
  const random = seeded(seed);
  const rows = size ?? random.pick([3, 4, 4, 5, 6]);
  const cols = size ?? (random.next() < 0.85 ? rows : random.pick([3, 4, 5]));
  const tiles = shuffled(random, rows, cols);
  const face = fonts ? random.pick(fonts) : drawPicture(random, cols * CELL, rows * CELL);
  const draw = boardStyle(random, { rows, cols, face });
  const photo = await jpeg(random, (random.next() < 0.7 ? photograph : screenshot)(random, draw(tiles)));
  if (typeof face === "string") return { rows, cols, tiles, photo, areAlike: () => false };
  const solved = () => draw(tiles.map((_, cell) => (cell + 1) % tiles.length));
  const finished = random.pick([
    () => print(random, face),
    () => print(random, face),
    () => photograph(random, print(random, face)),
    () => photograph(random, solved()),
  ])();
  return {
    rows,
    cols,
    tiles,
    photo,
    finished: await jpeg(random, finished),
    areAlike: alikeIn(face, rows, cols),
  };
}

const reader = new Reader();

export async function readCase({
  photo,
  finished,
}: Pick<Case, "photo" | "finished">): Promise<Evidence | undefined> {
  const { evidence } = await reader.call("open", photo);
  if (!finished || evidence?.kind !== "picture") return evidence;
  return reader.call("setFinished", finished);
}

/** For a test that works the page. The files are in base 64. */
export async function filesOf(seed: number, fonts: string[] | undefined, size: number, megapixels = 1) {
  const { tiles, photo, finished } = await drawCase(seed, fonts, size);
  const small = await createImageBitmap(photo);
  const scale = Math.sqrt((megapixels * 1e6) / (small.width * small.height));
  const pen = newPen(Math.round(small.width * scale), Math.round(small.height * scale));
  pen.drawImage(small, 0, 0, pen.canvas.width, pen.canvas.height);
  const bytes = async (file: Blob) =>
    btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
  const large = await pen.canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 });
  return { tiles, photo: await bytes(large), finished: finished && (await bytes(finished)) };
}

/** `"marked"` is wrong only in cells that are marked as doubtful, and `"refused"` has no reading at all. */
export type Outcome = "right" | "marked" | "refused" | "wrong";

export function judge(
  { rows, cols, tiles, finished, areAlike }: Case,
  evidence: Evidence | undefined,
): Outcome {
  if (!evidence || (evidence.kind === "picture") !== !!finished) return "refused";
  const { choices, doubtful } = interpret(evidence);
  const isSized = evidence.lattice.rows === rows && evidence.lattice.cols === cols;
  const isWrong = (choice: number, cell: number) =>
    !isSized || (choice !== tiles[cell] && !areAlike(choice, tiles[cell] ?? 0));
  const wrong = choices.flatMap((choice, cell) => (isWrong(choice, cell) ? [cell] : []));
  if (wrong.length === 0) return "right";
  return wrong.every((cell) => doubtful.includes(cell)) ? "marked" : "wrong";
}
