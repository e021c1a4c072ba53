// Options on their way to the worker. The module checks their values.

import { TaquinError } from "./error.js";

export const SOLVER_OPTIONS = "size goal tables memory storage tableBytes allowTables onNotice".split(" ");
/** One list serves every method, so that a caller may give them all one object. */
export const CALL_OPTIONS =
  "size goal signal timeLimit metric moves optimal stages plan steps onProgress solution distance seed from to".split(
    " ",
  );

/** A time limit that is never reached, and that JSON can hold. */
const NO_LIMIT = 1e9;

/** A misspelt option would otherwise be ignored. */
export function checkNames(options: object, known: string[]): void {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new TaquinError(
    "invalid",
    `${JSON.stringify(unknown)} is not an option; these are: ${known.join(", ")}`,
  );
}

/** A copy in JSON's types. JSON itself would turn NaN into `null`, and a typed array into an object. */
export function asJson<T extends object>(options: T): T {
  const replace = (name: string, value: unknown): unknown => {
    if (name === "timeLimit" && value === Infinity) return NO_LIMIT;
    if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
    if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) {
      throw new TaquinError("invalid", `${/^\d/.test(name) ? "a list" : name} cannot take ${value}`);
    }
    return ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
  };
  return JSON.parse(JSON.stringify(options, replace)) as T;
}
