import { plural } from "../model/words.ts";
import type { Session } from "./session.ts";

function orderingAdvice({ evidence, reading, layout }: Session): string {
  if (layout.every((cell, place) => cell === place)) {
    return evidence?.isFaint
      ? "No board is clear here. If the lines miss its tiles, drag the corners. If they fit, add the finished picture or order the pieces."
      : "Add the finished picture, or drag the pieces below into order. If the corners or the gap are wrong, mend them above.";
  }
  const hint = reading?.suspects.length
    ? " If they already do, check the marked two: no moves could solve this."
    : "";
  return `Go on until the pieces and the gap make the picture.${hint}`;
}

/** What the person should do next. */
export function advice(session: Session): string {
  const { reading, evidence, marked, isOrdering, layout } = session;
  if (!reading)
    return "No board was found in this picture. If there is one, of 3×3 to 6×6, drag the four corners onto it.";
  if (isOrdering) return orderingAdvice(session);
  if (marked.length === layout.length) {
    return evidence?.finished
      ? "The finished picture matches badly. Check the corners and the size, or give another."
      : "Little is clear. Check the corners, which way is up, and the size, which may be 3×3 to 6×6.";
  }
  if (reading.suspects.length > 0) {
    const other = evidence?.kind === "numbers" ? " If they are right, check the goal below." : "";
    return `No moves could solve this, so the marked cells are probably misread.${other}`;
  }
  if (marked.length > 0)
    return `${plural(marked.length, "cell")} in doubt. For the ringed one, tap what it is below.`;
  return "Every cell looks clear. If one is wrong, tap it.";
}
