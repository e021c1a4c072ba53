// A board is a permutation, so all cells are read together: weak evidence for each then gives a right board.

import { munkres } from "munkres";

/** For each row, the cost of each choice: a negative log likelihood. There are as many rows as choices. */
export type Costs = readonly (readonly number[])[];

/** The cost of a choice that cannot be. */
export const NEVER = 1e4;

export interface Assignment {
  choices: number[];
  total: number;
}

export function assign(costs: Costs): Assignment {
  const choices = costs.map(() => 0);
  let total = 0;
  for (const [row, choice] of munkres(costs)) {
    choices[row] = choice;
    total += costs[row]?.[choice] ?? 0;
  }
  return { choices, total };
}

/** For each row and choice, how much dearer the best assignment is in which the row has that choice. */
export function regrets(costs: Costs, choices: readonly number[]): number[][] {
  // The cheapest chain in which each row takes the next one's choice (Floyd and Warshall).
  const extra = costs.map((row, index) =>
    choices.map((choice) => (row[choice] ?? 0) - (row[choices[index] ?? 0] ?? 0)),
  );
  const chains = extra.map((row) => [...row]);
  for (const [via, onward] of chains.entries()) {
    for (const chain of chains) {
      onward.forEach((cost, to) => (chain[to] = Math.min(chain[to] ?? 0, (chain[via] ?? 0) + cost)));
    }
  }
  return extra.map((row, index) =>
    choices.map((_, choice) => {
      const other = choices.indexOf(choice);
      return (row[other] ?? 0) + (chains[other]?.[index] ?? 0);
    }),
  );
}
