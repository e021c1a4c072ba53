// What passes between the page and the worker in reader/.

import type { Costs } from "./assignment.ts";
import type { Lattice } from "./geometry.ts";

export type Kind = "numbers" | "picture";

/** What a lattice's cells show. Choice 0 is the blank. */
export interface Evidence {
  kind: Kind;
  lattice: Lattice;
  /** The board, seen from straight above. */
  board: ImageBitmap;
  /**
   * For numbers, the other choices are those. For a picture they are the finished picture's pieces from 1, and one more
   * row takes the piece that the puzzle lacks. Without a finished picture, each cell is a piece of its own.
   */
  costs: Costs;
  /** The cells that look like none of the choices. */
  unclear: number[];
  /** The lattice follows so few edges that there may be no board. */
  isFaint?: boolean;
  /** For a picture, how each two choices differ. Below 1, a person could not tell them apart. */
  differences?: number[][];
  /** The finished picture, seen from straight above. */
  finished?: ImageBitmap;
}

export interface Calls {
  /** Takes the picture of a board. Without evidence, no board was found. */
  open(file: Blob): Promise<{ picture: ImageBitmap; evidence: Evidence | undefined }>;
  /** Takes the picture of the finished puzzle. Unless the person has placed a lattice, the one that matches best is taken. */
  setFinished(file: Blob, placed?: Lattice): Promise<Evidence>;
  /** Without a kind, it is the one that the cells look like. */
  read(lattice: Lattice, kind?: Kind): Promise<Evidence>;
  /** On the page's thread, a browser may put this off for a second. */
  encode(picture: ImageBitmap): Promise<Blob>;
}

export interface Request {
  id: number;
  call: keyof Calls;
  operands: unknown[];
}

export interface Reply {
  id: number;
  result?: unknown;
  error?: string;
}
