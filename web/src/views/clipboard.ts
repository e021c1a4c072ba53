import { typed } from "./dom.ts";
import { tell } from "./messages.ts";

/** Copies the text, or else shows it to be copied by hand. Returns whether it was copied. */
export async function copy(pending: Promise<string>, confirmation: string): Promise<boolean> {
  try {
    // Safari allows this only during the click, so it gets the text as a promise.
    const blob = pending.then((text) => new Blob([text], { type: "text/plain" }));
    await Promise.all([blob, write(blob)]);
    tell(confirmation);
    return true;
  } catch {
    const field = typed("copy-text", HTMLTextAreaElement);
    field.value = await pending;
    typed("copy-dialog", HTMLDialogElement).showModal();
    field.select();
    return false;
  }
}

async function write(blob: Promise<Blob>): Promise<void> {
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}
