import type { Direction } from "taquin";

export const ARROWS = new Map<string, Direction>([
  ["ArrowUp", "up"],
  ["ArrowDown", "down"],
  ["ArrowLeft", "left"],
  ["ArrowRight", "right"],
]);

function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog, select, textarea")) return true;
  return key === " " ? target.matches("button") : target.matches("input");
}

/** Listens for keys anywhere on the page. `actionFor` returns nothing for a key that it leaves to the browser. */
export function watchKeys(actionFor: (key: string, shift: boolean) => (() => void) | undefined): void {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
    const action = actionFor(event.key, event.shiftKey);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
