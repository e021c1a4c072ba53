import { blankOf, line, sameSize, type Grid } from "./grid.ts";

/** The origins after one slide of a line, if that explains the change. */
function afterSlide(before: Grid, after: Grid): number[] | undefined {
  let to = blankOf(before);
  const origins = before.cells.map((_, cell) => cell);
  for (const from of line(before, to, blankOf(after))?.cells ?? []) {
    origins[from] = blankOf(before);
    origins[to] = from;
    to = from;
  }
  return origins.every((origin, cell) => before.cells[origin] === after.cells[cell]) ? origins : undefined;
}

/**
 * For each cell, where its tile stood before, or -1 if it is new. Names alone cannot tell, since they may repeat: of
 * two tiles that are alike, the one that was pushed must be the one that is seen to move.
 */
export function origins(before: Grid, after: Grid): number[] {
  if (!sameSize(before, after)) return after.cells.map(() => -1);
  const slid = afterSlide(before, after);
  if (slid) return slid;
  const leaving = before.cells.map((name, cell) => (name === after.cells[cell] ? undefined : name));
  return after.cells.map((name, cell) => {
    if (name === before.cells[cell]) return cell;
    const origin = leaving.indexOf(name);
    if (origin >= 0) leaving[origin] = undefined;
    return origin;
  });
}
