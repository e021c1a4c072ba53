export { TaquinError } from "./error.js";
export { Solver } from "./solver.js";
export type * from "./types.js";
