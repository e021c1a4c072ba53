// Proves the boards of a file, checks their lengths, and prints the time: node bench.js BOARDS.tsv [TABLE_SET]
// Each row is an id, a size, a goal, a board and its length.

import { readFileSync } from "node:fs";

import { Solver } from "taquin";

const [path, tables = "small"] = process.argv.slice(2);
const lines = readFileSync(path, "utf8").split(/\r?\n/);
const rows = lines.filter((line) => line && !line.startsWith("#")).map((line) => line.split("\t"));
const solver = await Solver.create({ size: rows[0][1], goal: rows[0][2], tables });
await solver.buildTables(tables);

let [nodes, milliseconds] = [0, 0];
for (const [id, size, goal, board, length] of rows) {
  const started = performance.now();
  const answer = await solver.solve(board, { size, goal, optimal: true });
  milliseconds += performance.now() - started;
  const { solves } = await solver.check(board, { size, goal, solution: answer.moves });
  if (answer.status !== "optimal" || answer.length !== Number(length) || !solves) {
    throw new Error(`board ${id} takes ${length} moves, but the answer is ${JSON.stringify(answer)}`);
  }
  nodes += answer.generated;
}
console.log(`${rows.length} boards, ${nodes} nodes, ${(milliseconds / 1000).toFixed(3)} s`);
