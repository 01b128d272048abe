// The fixed parts of the page, which pages/playground.js writes.
import { button, type Content, html } from "../../js/src/dom.js";

export function part<E extends HTMLElement = HTMLElement>(id: string): E {
  return document.getElementById(id) as E;
}

export type Action = [label: string, run: () => void];

interface Extras {
  action?: Action | undefined;
  error?: boolean;
}

/** Shows a message above the panes. It replaces the last one on the same topic. */
export function notify(topic: string, message: string | Content[], { action, error }: Extras = {}): void {
  dismiss(topic);
  part("notices").append(
    html(
      "div",
      { class: error ? "notice failure" : "notice", "data-topic": topic },
      html("span", {}, ...[message].flat()),
      action && button(...action),
      button("×", () => dismiss(topic), { class: "quiet", "aria-label": "Dismiss" }),
    ),
  );
}

export function dismiss(topic: string): void {
  part("notices").querySelector(`[data-topic="${topic}"]`)?.remove();
}

export function download(name: string, type: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href, download: name.replace(/[^\w.-]+/g, "_") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Replaces an element's children, unless the new ones look the same. Returns whether it did. */
export function renew(parent: HTMLElement, children: HTMLElement[]): boolean {
  const old = parent.children;
  if (old.length === children.length && children.every((child, i) => child.isEqualNode(old.item(i)))) return false;
  parent.replaceChildren(...children);
  return true;
}

export interface Choice {
  value: string;
  content: (Node | string)[];
  title?: string;
  class?: string;
}

/** Fills a group with radio buttons, which the arrow keys step through. The focus stays in it if it was there. */
export function offer(group: HTMLElement, choices: Choice[], chosen: string): void {
  const focused = group.contains(document.activeElement);
  const before = group.querySelector<HTMLInputElement>(":checked")?.value;
  const labels = choices.map(({ value, content, ...attributes }) => {
    const radio = html("input", { type: "radio", name: group.id, value, checked: value === chosen });
    return html("label", attributes, radio, ...content);
  });
  if (!renew(group, labels) && before === chosen) return;
  const checked = group.querySelector<HTMLInputElement>("[checked]");
  if (checked) checked.checked = true;
  if (focused) checked?.focus({ preventScroll: true });
  if (before === chosen || !checked?.parentElement) return;
  const { offsetLeft, offsetWidth } = checked.parentElement;
  group.scrollLeft = offsetLeft - (group.clientWidth - offsetWidth) / 2;
}

export function onChoice(group: HTMLElement, choose: (value: string) => void): void {
  group.addEventListener("change", ({ target }) => choose((target as HTMLInputElement).value));
}
