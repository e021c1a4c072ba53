import { Connection, type Listeners } from "./connection.js";
import { TaquinError } from "./error.js";
import { CALL_OPTIONS, checkNames, SOLVER_OPTIONS } from "./options.js";
import type * as api from "./types.js";

/**
 * Solves boards in a worker. Keep it, since it holds the tables. Calls may overlap.
 *
 * `solve` and `check` answer bad input with a status. The other calls reject with a {@link TaquinError}, or with
 * their signal's reason.
 */
export class Solver {
  readonly #connection: Connection;
  readonly #defaults: api.PuzzleOptions;

  private constructor(options: api.SolverOptions) {
    this.#connection = new Connection(options);
    this.#defaults = { size: options.size, goal: options.goal };
  }

  /** Starts a worker. Tables are read or built later, when a search needs them. */
  static async create(options: api.SolverOptions = {}): Promise<Solver> {
    checkNames(options, SOLVER_OPTIONS);
    const solver = new Solver(options);
    try {
      await solver.#call("start", {});
      return solver;
    } catch (error) {
      solver.close();
      throw error;
    }
  }

  /**
   * Finds a shortest solution up to 16 cells, and beyond that a short one in some seconds. An abort is no error: the
   * answer is then `"stopped"`, with the last solution that was reported.
   */
  async solve(board: api.BoardInput, options: api.SolveOptions = {}): Promise<api.Answer> {
    const { onProgress, ...rest } = options;
    let last: api.Answer = { status: "stopped" };
    const report = (answer: api.Answer) => {
      // A solve that had to start again reports its first solutions once more.
      if ((answer.length ?? 0) > (last.length ?? Infinity)) return;
      last = answer;
      const progress: Partial<api.Answer> = { ...answer };
      delete progress.status;
      return onProgress?.(progress as api.Progress);
    };
    try {
      const answer = await this.#call<api.Answer>("solve", rest, { board }, report);
      // A proof above 25 cells has no solution of its own when it stops.
      return answer.status === "stopped" ? { ...last, ...answer } : answer;
    } catch (error) {
      if (error instanceof TaquinError && error.status === "invalid") return invalid(error);
      if (!options.signal?.aborted || error !== options.signal.reason) throw error;
      return { ...last, reason: "the search was cancelled" };
    }
  }

  /** Says whether a board can be solved and why, and whether some moves solve it. It does not search. */
  async check(board: api.BoardInput, options: api.CheckOptions = {}): Promise<api.Check | api.Invalid> {
    try {
      return await this.#call("check", options, { board });
    } catch (error) {
      if (error instanceof TaquinError && error.status === "invalid") return invalid(error);
      throw error;
    }
  }

  /** Reads a board and its goal from any text that the command reads. */
  read(board: api.BoardInput, options: api.PuzzleOptions = {}): Promise<api.Puzzle> {
    return this.#call("read", options, { board });
  }

  /** A board that meets the goal. */
  solved(options: api.PuzzleOptions = {}): Promise<api.Puzzle> {
    return this.#call("solved", options);
  }

  /** Deals a board that can be solved. */
  scramble(options: api.ScrambleOptions = {}): Promise<api.Scramble> {
    const seed = options.seed ?? Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
    return this.#call("scramble", options, { seed });
  }

  /**
   * The next move, or `null` at the goal. It is that of a shortest solution up to 16 cells; beyond that it takes a
   * quarter of a second. Following hints costs no search, and always ends at the goal.
   */
  hint(board: api.BoardInput, options: api.HintOptions = {}): Promise<api.Hint | null> {
    return this.#call("hint", options, { board });
  }

  /** Finds where the moves that were played from a board lost ground. They need not reach the goal. */
  review(board: api.BoardInput, played: string, options: api.ReviewOptions = {}): Promise<api.Review> {
    return this.#call("review", options, { board, played });
  }

  /** Writes the moves that were played from a board in another notation. */
  convert(board: api.BoardInput, played: string, options: api.ConvertOptions): Promise<api.Converted> {
    return this.#call("convert", options, { board, played });
  }

  /** Builds a set of tables now, whatever its size, and stores it. It may be one that `allowTables` was asked about. */
  async buildTables(set: api.TableSet | api.Tables, options: api.BuildOptions = {}): Promise<void> {
    if (typeof set === "object") await this.#connection.buildAsked(set, { signal: options.signal });
    else await this.#call("buildTables", options, { tables: set });
  }

  /** Removes every table from the browser's storage. Those in memory stay in use. */
  async clearStorage(): Promise<void> {
    await this.#call("clearStorage", {});
  }

  /** Ends the worker, and rejects the calls under way. An idle solver keeps no Node process alive even without it. */
  close(): void {
    this.#connection.close();
  }

  async #call<T>(
    method: string,
    { signal, ...options }: api.PuzzleOptions & api.Limits,
    operands: object = {},
    onProgress?: Listeners["onProgress"],
  ): Promise<T> {
    checkNames(options, CALL_OPTIONS);
    const { size = this.#defaults.size, goal = this.#defaults.goal } = options;
    const all = { ...options, ...operands, size, goal };
    return (await this.#connection.call(method, all, { signal, onProgress })) as T;
  }
}

function invalid({ id, message }: TaquinError): api.Invalid {
  return { ...(id === undefined ? {} : { id }), status: "invalid", reason: message };
}
