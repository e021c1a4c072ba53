/** Why a call has no result. The message is one sentence for a person. */
export class TaquinError extends Error {
  override readonly name = "TaquinError";

  constructor(
    /** `"wrong"` is for an illegal move, and `"stopped"` for a time limit or a solver that was closed. */
    readonly status: "invalid" | "unsolvable" | "wrong" | "stopped",
    message: string,
    /** The board's name, if its text gave one. */
    readonly id?: string,
  ) {
    super(message);
  }
}
