const DOUBLE_TAP_MS = 400;

/** Brings a part of the page up to date with the state. */
export type Draw = () => void;

export function typed<T extends Element>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

export const element = (id: string) => typed(id, HTMLElement);

export function create<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Leaves equal text alone, since a screen reader would say it again. */
export function setText(node: Element, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export function setVariables(node: HTMLElement, variables: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, String(value));
}

/** Unlike `disabled`, this lets a button keep the focus. */
export function setAvailable(button: HTMLElement, available: boolean): void {
  button.ariaDisabled = String(!available);
}

/** Unlike `hidden`, this keeps its room, so that nothing else moves. */
export function setShown(node: HTMLElement, shown: boolean): void {
  node.style.visibility = shown ? "" : "hidden";
}

/** Scrolls to something, and ignores for a moment the second tap that would hit whatever has come under the finger. */
export function reveal(node: HTMLElement): void {
  const before = scrollY;
  node.scrollIntoView({ block: "nearest" });
  if (scrollY !== before) document.body.animate({ pointerEvents: ["none", "none"] }, DOUBLE_TAP_MS);
}

/** Returns a function that calls `rebuild` only when its key is not the last one. */
export function onNewKey(rebuild: () => void): (key: unknown) => void {
  let last: unknown = Symbol();
  return (key) => {
    if (key !== last) rebuild();
    last = key;
  };
}
