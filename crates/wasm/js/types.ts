// The arguments and results of the solver. Results have the fields of the command's JSON.

/** Any text that the command reads as one board, or its tiles as rows or as a flat list. */
export type BoardInput = string | Cells | readonly Cells[];

/** Tiles in an array or a typed array. The blank is 0, `null` or a sign such as `"_"`. */
export type Cells = ArrayLike<Tile | null>;

/** A tile's number, or its name on a board of letters. */
export type Tile = number | string;

/** What a move names: the way that the blank goes, the way that the tile slides, or the tile. */
export type Notation = "blank" | "tile" | "numbers";

/** What counts as one move: each tile that slides, or each slide of a line of tiles. */
export type Metric = "single" | "multi";

export type Direction = "up" | "down" | "left" | "right";

/** A method by which people solve: a row, a row and a column, or a tile at a time. */
export type Stages = "rows" | "fringe" | "tiles";

export type TableSet = "small" | "default" | "strong";

/** How to read a board. A call's own values replace the solver's, and `null` leaves the choice to the text. */
export interface PuzzleOptions {
  /** `"ROWSxCOLS"`, or the side of a square. A board of another size is then invalid. */
  size?: string | number | null;
  /** A goal's name, or a board. Without it the goal is the one in the board's text, or else `"blank-last"`. */
  goal?: BoardInput | null;
}

export interface SolverOptions extends PuzzleOptions {
  /** Which tables searches use. The default, `"auto"`, builds stronger ones as the work repays them. */
  tables?: "auto" | "stored" | TableSet;
  /** The bytes that tables and searches may take together. The default is 1 GiB. */
  memory?: number;
  /** Whether tables are kept in the browser's storage. The default is true; Node keeps none. */
  storage?: boolean;
  /** Files that `taquin tables build --export` wrote for this solver's size and goal. */
  tableBytes?: readonly Uint8Array[];
  /**
   * Asked once for each set of tables above 50 MB that a search would gain from. The search goes on with smaller
   * tables meanwhile, and builds the set if a later pass repays it; `buildTables(tables)` does so now. Without it, `"auto"` builds no such set.
   */
  allowTables?: (tables: Tables) => boolean | Promise<boolean>;
  /** Hears of tables that are being built, and of storage that is refused or damaged. */
  onNotice?: (notice: Notice) => unknown;
}

export interface Tables {
  /** In words, such as "the 7-8 tables for 4x4". */
  name: string;
  /** What they take in memory and in storage. */
  bytes: number;
  /** The memory that building them takes. */
  peakBytes: number;
}

export interface Notice {
  kind: "building" | "built" | "storage";
  /** One line for a person. */
  text: string;
  /** With `"building"`: the share done, from 0 to 1. */
  done?: number;
}

export interface Limits {
  signal?: AbortSignal;
  /** In seconds of the call's own turns. */
  timeLimit?: number;
}

export interface MoveOptions {
  /** The notation of the moves that are given and returned. The default is `"blank"`. */
  moves?: Notation;
  metric?: Metric;
}

export interface SolveOptions extends PuzzleOptions, MoveOptions, Limits {
  /** Asks for a proof above 16 cells too, however long that takes. */
  optimal?: boolean;
  /** Solves stage by stage, with each as short as can be found. `optimal` then asks for a proof of each. */
  stages?: Stages;
  /** Adds the moves in words, with the board after each. */
  steps?: boolean;
  /** Hears of the first solution, and then of each better solution or bound. */
  onProgress?: (progress: Progress) => unknown;
}

export interface CheckOptions extends PuzzleOptions, MoveOptions {
  /** Moves to play on the board. */
  solution?: string;
}

export interface ScrambleOptions extends PuzzleOptions, Limits {
  /** The proven length of the shortest solution, or its least and its most. Without it every board is equally likely. */
  distance?: number | readonly [number, number];
  /** The same seed gives the same board, here and in the command. */
  seed?: number;
}

export interface HintOptions extends PuzzleOptions, Limits {
  /** Adds all the moves of the plan. */
  plan?: boolean;
}

export interface ReviewOptions extends PuzzleOptions, MoveOptions, Limits {
  /** Judges these stages, and not each move. */
  stages?: Stages;
}

export interface ConvertOptions extends PuzzleOptions {
  /** The default of each is `"blank"`. */
  from?: Notation;
  to?: Notation;
}

export interface Converted {
  moves: string;
  warnings?: string[];
}

export interface BuildOptions extends PuzzleOptions, Limits {
  metric?: Metric;
  stages?: Stages;
}

/** Which board a result is about. Boards are written as `1 2 3/4 5 6/7 0 8`. */
export interface Subject {
  id?: string;
  board: string;
  goal: string;
  /** 0 if the input numbers its tiles from 0. `board` and `goal` then have each one higher than its name. */
  first_tile?: number;
}

/** A board and its goal, as they were read. */
export interface Puzzle extends Subject {
  rows: number;
  cols: number;
  /** The tiles' names in reading order, with `null` for the blank. */
  cells: (string | null)[];
  /** The same for the goal, with `"?"` where any tile may be. */
  goal_cells: (string | null)[];
  /** The goal's name, if it was given by one or is the default. */
  goal_name?: string;
  /** Whether the board's text gave the goal. */
  has_goal: boolean;
  solvable: boolean;
  warnings: string[];
}

export interface Step {
  /** From 1. */
  step: number;
  /** From 1, in a solution that has stages. */
  stage?: number;
  /** Such as "Slide 12 down". */
  text: string;
  tiles: Tile[];
  /** The way that the tiles go. */
  direction: Direction;
  /** The board after the step. */
  board: string;
}

/** One stage of a solution. Its moves leave the finished lines still. */
export interface Stage {
  /** Such as "row 1" or "tiles 3 and 4". */
  name: string;
  /** With `?` in each cell that is not yet finished. */
  goal: string;
  status: "optimal" | "solved" | "stopped";
  length: number;
  moves: string;
  lower_bound: number;
}

/** The best solution so far. */
export interface Progress extends Subject {
  length: number;
  moves: string;
  /** Proven: no solution is shorter. */
  lower_bound: number;
  generated: number;
  expanded: number;
  stored: number;
  seconds: number;
  stages?: Stage[];
  steps?: Step[];
}

export interface Iteration {
  bound: number;
  generated: number;
  seconds: number;
}

/**
 * `"optimal"` is proven shortest, and `"solved"` is not. `"stopped"` has the best solution that was found before the
 * signal or the time limit, if any.
 */
export type Answer = AnswerFields &
  ((Progress & { status: "optimal" | "solved" }) | { status: "stopped" | "unsolvable" | "invalid" });

/** A field that does not apply is left out. */
export interface AnswerFields extends Partial<Progress> {
  algorithm?: string;
  heuristic?: string | null;
  tables?: string[];
  iterations?: Iteration[];
  /** Unless it is `"optimal"` or `"solved"`: one sentence for a person. */
  reason?: string;
  /** What the reader overruled or had to interpret, and whether the names in `moves` are ambiguous. */
  warnings?: string[];
}

/** For input that is not a board. */
export interface Invalid {
  status: "invalid";
  reason: string;
  id?: string;
}

export interface Check extends Subject {
  status?: undefined;
  solvable: boolean;
  /** Why it is solvable, or why not. */
  reason: string;
  /** The named goals that the board can reach. */
  reachable_goals: string[];
  /** For an unsolvable board: two cells, from 0 in reading order, whose tiles make it solvable when swapped. */
  swap_cells?: [number, number];
  heuristics: Record<string, number>;
  /** With a solution: whether it ends at the goal. */
  solves?: boolean;
  length?: number;
  /** The first illegal move, from 1. */
  illegal_move?: number;
  fault?: string;
  warnings?: string[];
}

export interface Scramble {
  board: string;
  goal: string;
  seed: number;
  distance?: number;
}

export interface Hint {
  /** Such as "Slide 12 down". */
  text: string;
  tile: Tile;
  /** Where that tile stands, from 0 in reading order. */
  cell: number;
  /** The way that the tile goes. */
  direction: Direction;
  /** The way that the blank goes. */
  move: "U" | "D" | "L" | "R";
  /** The board after the move. */
  board: string;
  /** The length of the plan, this move included. */
  moves_left: number;
  lower_bound: number;
  /** Whether no solution is shorter than the plan. */
  proven: boolean;
  /** With the option `plan`: the ways that the blank goes, from this move to the goal. */
  plan?: string;
}

/** A move that did not bring the goal nearer. */
export interface Mistake {
  /** From 1. */
  move: number;
  /** The board before the move, and its distance from the goal. */
  board: string;
  distance: number;
  played: string;
  lost: number;
  best: string[];
}

/** The moves that a solve spent on a stage, against the best `solution` from where that began. */
export interface StageReview {
  name: string;
  goal: string;
  /** The number of its first move, from 1. */
  move: number;
  finished: boolean;
  length: number;
  optimal: number | null;
  lost: number;
  solution: string;
  solution_length: number;
  lower_bound: number;
}

export interface Review extends Subject {
  /**
   * `"stopped"` covers only the first `reviewed` moves. `"shortened"` covers none, since the optimum was out of
   * reach. With the option `stages`, `"reviewed"` means that each stage is judged.
   */
  status: "reviewed" | "stopped" | "shortened";
  finished: boolean;
  /** Up to the first board that meets the goal. */
  length: number;
  /** The moves that followed, which are not judged. */
  ignored: number;
  /** The distance from the goal after the last move. */
  remaining: number | null;
  optimal: number | null;
  mistakes: number[];
  details: Mistake[];
  reviewed: number;
  solution: string;
  solution_length: number;
  lower_bound: number;
  /** The stages that the review went by: those asked for, or those that fit if the optimum was out of reach. */
  method?: Stages;
  /** The stages that the solve went by, if any. */
  fitting_method?: Stages | null;
  stages?: StageReview[];
  reason?: string;
  warnings?: string[];
}
