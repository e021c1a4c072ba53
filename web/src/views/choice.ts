import { recall, remember } from "../storage/local.ts";
import { typed } from "./dom.ts";

/** A menu whose choice outlasts a reload. */
export function rememberedChoice(id: string): HTMLSelectElement {
  const menu = typed(id, HTMLSelectElement);
  const stored = recall(id);
  const option = [...menu.options].find(({ value }) => value === stored);
  if (option) option.selected = true;
  menu.addEventListener("change", () => remember(id, menu.value));
  return menu;
}
