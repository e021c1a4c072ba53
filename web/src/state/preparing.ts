import { Solver } from "taquin";
import { goalOptions, hasStages, type Goal } from "../model/goal.ts";
import { sizeText } from "../model/grid.ts";
import { forget, recall, remember } from "../storage/local.ts";

const KEY = "prepared";
/** The work of this visit, once it has begun. */
let preparing: Promise<unknown> | undefined;

/**
 * Stores the small 4x4 tables once. No single search repays them, but every later visit does. They get a worker of their
 * own, since building them cannot pause.
 */
export function prepareTables(goal: Goal): void {
  // If it fails, searches build their own.
  if (sizeText(goal) === "4x4" && hasStages(goal)) preparing ??= build(goal).catch(() => undefined);
}

async function build(goal: Goal): Promise<void> {
  // Without storage, the work would be for nothing.
  if (recall(KEY) === goal.text || !remember(KEY, "")) return;
  const builder = await Solver.create();
  try {
    await builder.buildTables("small", goalOptions(goal));
    remember(KEY, goal.text);
  } finally {
    builder.close();
  }
}

export async function removeTables(solver: Solver): Promise<void> {
  await (preparing ??= Promise.resolve());
  await solver.clearStorage();
  forget(KEY);
}
