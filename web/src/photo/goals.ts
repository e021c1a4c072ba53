import { hasStages, meets, WHOLE_GOALS, type Goal } from "../model/goal.ts";
import { sameSize, type Grid, type Size } from "../model/grid.ts";

/** The goals that numbered tiles may have, by their labels. The page's own comes first, if it has just those tiles. */
export function numberedGoals({ rows, cols }: Size, own: Goal | undefined): [string, Grid][] {
  const numbers = Array.from({ length: rows * cols - 1 }, (_, index) => String(index + 1));
  const usual: [string, Grid][] = [
    ["Blank last", { rows, cols, cells: [...numbers, null] }],
    ["Blank first", { rows, cols, cells: [null, ...numbers] }],
  ];
  const fits =
    own &&
    sameSize(own, { rows, cols }) &&
    hasStages(own) &&
    numbers.every((name) => own.cells.includes(name));
  if (!fits) return usual;
  return [[WHOLE_GOALS.get(own.text) ?? "Custom", own], ...usual.filter(([, goal]) => !meets(goal, own))];
}
