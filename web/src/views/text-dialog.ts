import { errorWords } from "../model/words.ts";
import { element, typed } from "./dom.ts";

/**
 * A dialog that asks for text, and stays open with the reason if `use` rejects it. Returns the function that opens
 * it.
 */
export function textDialog(name: string, use: (text: string) => Promise<void>) {
  const dialog = typed(`${name}-dialog`, HTMLDialogElement);
  const field = typed(`${name}-text`, HTMLTextAreaElement);
  const showError = (text: string) => {
    element(`${name}-error`).textContent = text;
    field.ariaInvalid = String(text !== "");
  };

  dialog.onsubmit = (event) => {
    if (!event.submitter?.matches("[value=use]")) return;
    event.preventDefault();
    use(field.value).then(
      () => dialog.close(),
      (error: unknown) => showError(errorWords(error)),
    );
  };

  return (text: string, error = "") => {
    field.value = text;
    showError(error);
    dialog.showModal();
  };
}
