// What the solver asks and tells about its tables.

import type { Notice, Tables } from "taquin";
import { sentence } from "../model/words.ts";
import { element, typed } from "./dom.ts";
import { warn } from "./messages.ts";

let answer: ((allowed: boolean) => void) | undefined;
let toldOfStorage = false;

export function allowTables({ name, bytes }: Tables): Promise<boolean> {
  answer?.(false);
  const card = element("tables");
  card.hidden = false;
  element("tables-text").textContent =
    `The search would be much quicker with ${name}. They take a while to build, and ` +
    `${Math.round(bytes / 1e6)} MB of this device’s memory and storage. Nothing is downloaded.`;
  return new Promise((resolve) => {
    answer = (allowed) => {
      element("panel").focus({ preventScroll: true });
      card.hidden = true;
      answer = undefined;
      resolve(allowed);
    };
  });
}

export function onNotice({ kind, text, done = 0 }: Notice): void {
  if (kind === "storage") {
    if (!toldOfStorage) warn(sentence(text));
    toldOfStorage = true;
    return;
  }
  element("building").hidden = kind === "built";
  element("building-text").textContent = sentence(text);
  typed("building-done", HTMLProgressElement).value = done;
}

element("tables-allow").onclick = () => answer?.(true);
element("tables-refuse").onclick = () => answer?.(false);
