import { errorWords } from "../model/words.ts";
import { element, typed } from "./dom.ts";

/** Laying out more than this in a text field would freeze the page. */
const LONGEST_TO_SHOW = 5000;

/**
 * A dialog that asks for text, and stays open with the reason and some advice if `use` rejects it. Returns the function that opens
 * it.
 */
export function textDialog(name: string, use: (text: string) => Promise<void>, advice = () => "") {
  const dialog = typed(`${name}-dialog`, HTMLDialogElement);
  const field = typed(`${name}-text`, HTMLTextAreaElement);
  const showError = (text: string) => {
    element(`${name}-error`).textContent = text && `${text} ${advice()}`;
    field.ariaInvalid = String(text !== "");
  };

  const submit = (text: string) =>
    void use(text).then(
      () => dialog.close(),
      (error: unknown) => showError(errorWords(error)),
    );

  dialog.onsubmit = (event) => {
    if (!event.submitter?.matches("[value=use]")) return;
    event.preventDefault();
    submit(field.value);
  };
  field.onpaste = (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length <= LONGEST_TO_SHOW) return;
    event.preventDefault();
    submit(text);
  };

  return (text: string, error = "") => {
    field.value = text.length <= LONGEST_TO_SHOW ? text : "";
    showError(error);
    dialog.showModal();
  };
}
