// What each stage of a solution is for, in words.

import type { Stage as Solved } from "taquin";
import { ANY, type Goal } from "./goal.ts";
import type { Cell } from "./grid.ts";
import type { Route, Stage } from "./route.ts";
import { listWords } from "./words.ts";

/** The solver's stages that need a move, on a route that has made so many before them. */
export function stagesOf(solved: readonly Solved[], before = 0): Stage[] {
  let finished: boolean[] = [];
  let end = before;
  return solved.flatMap(({ name, goal, length }) => {
    const earlier = finished;
    finished = goal.split(/[ /]/).map((cell) => cell !== ANY);
    const homes = finished.flatMap((counts, cell) => (counts && !earlier[cell] ? [cell] : []));
    end += length;
    return length > 0 ? [{ name, homes, start: end - length, end }] : [];
  });
}

/** Every way through such a stage ends with the two tiles lined up. The words are those of this route's. */
function trick(route: Route, stage: Stage, pair: string[]): string {
  const opening = `${listWords(pair)} end a line, so they must go in together.`;
  const [first, second] = route.slides.slice(Math.max(stage.start, stage.end - 2), stage.end);
  if (!first || !second || !pair.includes(first.tile) || !pair.includes(second.tile)) {
    return `${opening} The trick: line them up one behind the other, and lead them in as a train.`;
  }
  return (
    `${opening} The trick: park ${first.tile} where ${second.tile} belongs, with ${second.tile} right behind it. ` +
    `Then slide ${first.tile} ${first.direction} and ${second.tile} ${second.direction}.`
  );
}

/** Of the last 2x3 cells, the tiles of the end column that this route finishes first. */
function firstPair(route: Route, { homes }: Stage, goal: Goal): Cell[] {
  const column = (index: number) =>
    homes.filter((_, place) => place % 3 === index).map((cell) => goal.cells[cell] ?? null);
  const lastMove = (pair: Cell[]) =>
    pair.includes(null) ? Infinity : route.slides.findLastIndex(({ tile }) => pair.includes(tile));
  return lastMove(column(0)) < lastMove(column(2)) ? column(0) : column(2);
}

export function purpose(route: Route, stage: Stage, goal: Goal): string {
  const tiles = stage.homes.flatMap((cell) => goal.cells[cell] ?? []);
  if (tiles.length < stage.homes.length) {
    if (tiles.length === 3)
      return "The last three tiles can only circle round. Turn them until they are in place.";
    return `First ${listWords(firstPair(route, stage, goal).map(String))} go in together, like the last two of any line. The other three then circle into place.`;
  }
  if (tiles.length === 2) return trick(route, stage, tiles);
  if (tiles.length === 1) {
    return `Bring ${listWords(tiles)} to the outlined cell. Take the gap round to the side that it should go to, slide it in, and do that again.`;
  }
  return `Finish ${stage.name}: gather the ringed tiles in order, and lead them to the outlined cells. A line's last two go in together. After that it never moves.`;
}
