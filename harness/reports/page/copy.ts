import { element } from "./dom.js";

const COPIED_MS = 1500;

export async function copy(button: HTMLElement, text: string): Promise<void> {
  button.dataset.label ??= button.textContent ?? "";
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    // A browser allows no copying on a page that came over plain HTTP.
    prompt("Copy this text:", text);
  }
  setTimeout(() => Object.assign(button, { textContent: button.dataset.label }), COPIED_MS);
}

export function commandView(label: string, line: string): HTMLElement {
  return element(
    "p",
    { class: "command" },
    element("span", {}, label),
    element("code", {}, line),
    element("button", { type: "button", "data-copy": "", "aria-label": `Copy: ${label}` }, "Copy"),
  );
}
