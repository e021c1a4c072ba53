// Boards as plain lists of names, for tests that share no code with the engine.

const OFFSETS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

/** The board after a move of the blank, or `undefined` at the edge. */
function moved(board, letter) {
  const rows = board.split("/").map((row) => row.split(" "));
  const isBlank = (name) => name === "0" || name === "_";
  const row = rows.findIndex((names) => names.some(isBlank));
  const col = rows[row].findIndex(isBlank);
  const [toRow, toCol] = [row + OFFSETS[letter][0], col + OFFSETS[letter][1]];
  if (rows[toRow]?.[toCol] === undefined) return undefined;
  [rows[row][col], rows[toRow][toCol]] = [rows[toRow][toCol], rows[row][col]];
  return rows.map((names) => names.join(" ")).join("/");
}

export function replay(board, moves) {
  return moves.split("").reduce(moved, board);
}

export function meets(board, goal) {
  const names = board.split(/[ /]/);
  return goal.split(/[ /]/).every((name, cell) => name === "?" || name === names[cell]);
}

/** By breadth-first search. */
export function distance(board, goal) {
  const seen = new Set([board]);
  for (let depth = 0, layer = [board]; layer.length > 0; depth++) {
    if (layer.some((one) => meets(one, goal))) return depth;
    const next = layer.flatMap((one) => Object.keys(OFFSETS).map((letter) => moved(one, letter)));
    layer = next.filter((one) => one && !seen.has(one) && seen.add(one));
  }
  return undefined;
}
