import { type IconName, icon } from "./icons.ts";

/** A string always becomes a text node, so that nothing from a pattern can become markup. */
export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean>;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(className: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const element = h("button", { type: "button", class: className }, ...children);
  element.addEventListener("click", () => onClick());
  return element;
}

export function iconButton(name: IconName, label: string, onClick: () => void): HTMLButtonElement {
  const element = button("round", onClick, icon(name));
  element.setAttribute("aria-label", label);
  element.title = label;
  return element;
}

/** A button whose icon sits above its word. */
export function tool(name: IconName, label: string, onClick: () => void): HTMLButtonElement {
  return button("tool", onClick, icon(name), label);
}

export function tileFace(name: IconName, label: string, hint: string): Child[] {
  return [icon(name), h("strong", {}, label), h("small", {}, hint)];
}

export function note(tone: "plain" | "warning" | "fault", text: string, ...actions: Child[]): HTMLElement {
  return h("div", { class: `note ${tone}` }, h("p", {}, text), ...actions);
}

/** For text that is not prose: phones would turn `...` into an ellipsis and `o` into `O`. */
export const VERBATIM = {
  autocomplete: "off",
  autocorrect: "off",
  autocapitalize: "off",
  spellcheck: "false",
};

/** Places an element in its parent, by fractions of the parent's size. */
export function placeAt(element: HTMLElement, x: number, y: number, width: number, height: number): void {
  const [left, top, across, down] = [x, y, width, height].map((fraction) => `${fraction * 100}%`);
  Object.assign(element.style, { left, top, width: across, height: down });
}
