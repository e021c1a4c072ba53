import type { Direction } from "taquin";

export const ARROWS = new Map<string, Direction>([
  ["ArrowUp", "up"],
  ["ArrowDown", "down"],
  ["ArrowLeft", "left"],
  ["ArrowRight", "right"],
]);

/** The control that a pointer used last. Its having the focus does not mean that keys are meant for it. */
let pointed: Element | null = null;

function belongsToControl(target: Element, key: string): boolean {
  if (target === pointed) return false;
  return target.matches(key === " " ? "select, button" : "select, input");
}

/** Listens for the board's keys anywhere on the page. `actionFor` returns nothing for a key that has no use. */
export function watchKeys(
  board: HTMLElement,
  actionFor: (key: string, shift: boolean) => (() => void) | undefined,
): void {
  const onPage = (target: unknown): target is Element =>
    target instanceof Element && !target.closest("dialog");

  document.addEventListener("pointerdown", ({ target }) => {
    if (onPage(target)) pointed = target.closest("button, select");
  });
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!onPage(target)) return;
    if (key === "Tab") pointed = null;
    if (board.inert || event.ctrlKey || event.metaKey || event.altKey || belongsToControl(target, key))
      return;
    const action = actionFor(key, event.shiftKey);
    // An arrow that has no use must not change a menu either.
    if (!action && !(target === pointed && ARROWS.has(key))) return;
    event.preventDefault();
    // Or the next Space would press the button.
    if (target.matches("button, select")) board.focus({ preventScroll: true });
    action?.();
  });
}
