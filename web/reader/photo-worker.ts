// The worker that looks at pictures. Nothing here touches the network, but to load its own weights.

import { MAX_LINES, MIN_LINES, sides, turned, type Lattice } from "../src/photo/geometry.ts";
import type { Calls, Evidence, Kind, Reply, Request } from "../src/photo/messages.ts";
import { newPen, shrunk } from "../src/pictures.ts";
import weights from "./digits.bin?url";
import { Digits } from "./digits.ts";
import { Finished, type Match } from "./finished.ts";
import { Scene } from "./lattices.ts";
import { looksNumbered, readNumbers, type Numbers } from "./numbers.ts";
import { differences, ownCosts, piecesOf } from "./pieces.ts";
import type { Scored } from "./snap.ts";
import { Picture, toBitmap } from "./raster.ts";

const LONGEST_SIDE = 1400;
/** The longer side of a board that is seen from above. */
const BOARD_SIDE = 720;
const LINES = Array.from({ length: MAX_LINES - MIN_LINES + 1 }, (_, index) => MIN_LINES + index);
/** Lattices are read, the likeliest first, until one has this share of clear numbers, or so many cells are read. */
const SURE_FIT = 0.8;
const MOST_CELLS_READ = 110;
/** With a lower fit for each cell, the tiles have no numbers. */
const LEAST_FIT = 0.05;
/** A board that lies on its side or upside down needs this fit. */
const TURNED_FIT = 0.5;
/** Below the first score, a lattice without numbers is no board, and below the second it may be none. */
const LEAST_SCORE = 1.8;
const CLEAR_SCORE = 4;
/** So many places in the finished picture are tried for a lattice. If none matches surely, so many lattices are. */
const TRIES = 6;
const MOST_MATCHED = 5;
/** A larger lattice is always tried if it has this share of the best one's score. */
const RIVAL = 0.8;

let digits: Digits | undefined;
let photo: Picture | undefined;
/** Where its board may be, the likeliest first. */
let lattices: Scored[] = [];
let finished: Finished | undefined;

async function load(file: Blob) {
  const pen = await shrunk(file, LONGEST_SIDE);
  const { width, height } = pen.canvas;
  // What is transparent counts as white.
  [pen.globalCompositeOperation, pen.fillStyle] = ["destination-over", "white"];
  pen.fillRect(0, 0, width, height);
  return { pen, picture: new Picture(pen.getImageData(0, 0, width, height)) };
}

async function loadDigits(): Promise<Digits> {
  const response = digits ?? (await fetch(weights).catch(() => undefined));
  if (response instanceof Digits) return response;
  if (!response?.ok) throw new Error("The reader did not start. Its first use needs a connection.");
  return (digits = new Digits(await response.arrayBuffer()));
}

function fromAbove(picture: Picture, { quad }: Lattice, shape: Lattice): Promise<ImageBitmap> {
  const { width, height } = sides(shape.quad);
  // A slant makes square tiles look a little longer than they are.
  const aspect = width / shape.cols / (height / shape.rows);
  const ratio = (Math.abs(Math.log(aspect)) < 0.18 ? 1 : aspect) * (shape.cols / shape.rows);
  const side = (share: number, cells: number) => cells * Math.ceil((BOARD_SIDE * Math.min(1, share)) / cells);
  return toBitmap(picture.warp(quad, side(ratio, shape.cols), side(1 / ratio, shape.rows)));
}

const cellsOf = ({ rows, cols }: Lattice) => rows * cols;

async function evidenceOf(
  picture: Picture,
  lattice: Lattice,
  numbers: Numbers | undefined,
  known?: Match,
): Promise<Evidence> {
  const board = await fromAbove(picture, lattice, lattice);
  if (numbers) return { kind: "numbers", lattice, board, costs: numbers.costs, unclear: numbers.unclear };
  const cells = piecesOf(picture, lattice);
  const own = { kind: "picture", lattice, board } as const;
  if (!finished) return { ...own, costs: ownCosts(cells), unclear: [], differences: differences(cells) };
  const match = known ?? finished.match(cells, lattice, TRIES);
  return {
    ...own,
    costs: match.costs,
    unclear: match.isSure ? match.unclear : [...cells.keys()],
    differences: differences(match.pieces),
    finished: await fromAbove(finished.picture, match.lattice, lattice),
  };
}

/** Numbers tell best which lattice is the board. Without them, it is the one with the best edges. */
async function find(picture: Picture): Promise<Evidence | undefined> {
  const network = await loadDigits();
  lattices = new Scene(picture).lattices(LINES, LINES);
  let best: { lattice: Lattice; numbers: Numbers } | undefined;
  const tryReading = (lattice: Lattice, share: number) => {
    const least = Math.max(share * cellsOf(lattice), best?.numbers.fit ?? 0);
    const numbers = readNumbers(network, picture, lattice, least);
    if (numbers) best = { lattice, numbers };
  };
  const isSure = () => best && best.numbers.fit > SURE_FIT * cellsOf(best.lattice);
  let cellsRead = 0;
  for (const lattice of lattices) {
    tryReading(lattice, LEAST_FIT);
    cellsRead += cellsOf(lattice);
    if (isSure() || cellsRead > MOST_CELLS_READ) break;
  }
  const first = lattices.at(0);
  // A phone that points straight down does not know which way is up.
  for (const lattice of first && !isSure()
    ? [turned(first), turned(turned(first)), turned(turned(turned(first)))]
    : []) {
    if (looksNumbered(network, picture, lattice)) tryReading(lattice, TURNED_FIT);
  }
  if (best) return evidenceOf(picture, best.lattice, best.numbers);
  if (!first || first.score < LEAST_SCORE) return undefined;
  return { ...(await evidenceOf(picture, first, undefined)), isFaint: first.score < CLEAR_SCORE };
}

const calls: Calls = {
  async open(file) {
    const { pen, picture } = await load(file);
    [photo, finished] = [picture, undefined];
    return { evidence: await find(picture), picture: pen.canvas.transferToImageBitmap() };
  },

  async setFinished(file, placed) {
    if (!photo) throw new Error("there is no picture to read");
    finished = new Finished((await load(file)).picture);
    const lattice = placed ?? lattices[0];
    const first = finished.match(piecesOf(photo, lattice), lattice, TRIES);
    let best = { lattice, match: first };
    const square = lattices.find(({ rows, cols }) => rows === cols);
    const merit = ({ lattice: { rows, cols }, match }: typeof best) =>
      match.explained - match.unclear.length / 2 + Number(rows === cols);
    for (const [rank, other] of placed ? [] : [...lattices.entries()].slice(1)) {
      // A part of a board matches as surely as all of it.
      const isLarger = cellsOf(other) > cellsOf(best.lattice) && other.score > RIVAL * lattices[0].score;
      if (other !== square && (rank >= MOST_MATCHED || (best.match.isSure && !isLarger))) continue;
      const rival = { lattice: other, match: finished.match(piecesOf(photo, other), other, 2) };
      if (merit(rival) > merit(best)) best = rival;
    }
    return evidenceOf(photo, best.lattice, undefined, best.match);
  },

  async read(lattice: Lattice, kind?: Kind) {
    if (!photo) throw new Error("there is no picture to read");
    if (kind === "numbers") finished = undefined;
    const least = kind === "numbers" ? -Infinity : LEAST_FIT * cellsOf(lattice);
    const numbers = kind === "picture" ? undefined : readNumbers(await loadDigits(), photo, lattice, least);
    return evidenceOf(photo, lattice, numbers);
  },

  encode(picture) {
    const pen = newPen(picture.width, picture.height);
    pen.drawImage(picture, 0, 0);
    return pen.canvas.convertToBlob({ type: "image/jpeg", quality: 0.9 });
  },
};

async function answer({ id, call, operands }: Request): Promise<Reply> {
  try {
    return { id, result: await (calls[call] as (...operands: unknown[]) => Promise<unknown>)(...operands) };
  } catch (error) {
    return { id, error: error instanceof Error ? error.message : String(error) };
  }
}

// Calls are answered in their order, since each may depend on the last one's picture.
let answered = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<Request>) => {
  answered = answered.then(async () => postMessage(await answer(data)));
});
