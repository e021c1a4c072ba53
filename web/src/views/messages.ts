import { errorWords, sentence } from "../model/words.ts";
import { isAbort } from "../state/latest.ts";
import { element } from "./dom.ts";

const BRIEF_MS = 3000;

const toast = element("message");
let timer: number | undefined;

export function dismiss(): void {
  clearTimeout(timer);
  toast.hidden = true;
}

/** Shows a message until it is dismissed. */
export function warn(text: string): void {
  clearTimeout(timer);
  element("message-text").textContent = text;
  toast.hidden = false;
}

/** Shows the warnings that came with a result, in place of any message about the last one. */
export function report(warnings: string[]): void {
  if (warnings.length > 0) warn(warnings.map(sentence).join(" "));
  else dismiss();
}

/** Confirms briefly. */
export function tell(text: string): void {
  warn(text);
  timer = window.setTimeout(dismiss, BRIEF_MS);
}

/** For screen readers alone: what others see on the board. */
export function announce(text: string): void {
  element("announcer").textContent = text;
}

export function run(work: Promise<unknown>): void {
  work.catch((error: unknown) => {
    if (!isAbort(error)) warn(errorWords(error));
  });
}

element("message-close").onclick = dismiss;
