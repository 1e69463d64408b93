// The keys for symbols that a keyboard lacks.

import { find } from "./dom.ts";

export function setUpKeys(): void {
  const keys = find<HTMLTemplateElement>("#keys");
  for (const holder of document.querySelectorAll(".keys")) {
    holder.append(keys.content.cloneNode(true));
    const box = find<HTMLTextAreaElement>("textarea", holder.closest("form") ?? document);
    box.setSelectionRange(box.value.length, box.value.length);
    for (const key of holder.querySelectorAll("button")) {
      // The box keeps the focus, and a phone its keyboard.
      key.addEventListener("mousedown", (event) => event.preventDefault());
      key.addEventListener("click", () => insert(box, key.value || (key.textContent ?? "")));
    }
  }
}

function insert(box: HTMLTextAreaElement, symbol: string): void {
  const [before, after] = [box.value.slice(0, box.selectionStart), box.value.slice(box.selectionEnd)];
  let text = symbol === "…" ? dots(before, after) : symbol;
  if (/(^|\s)$/.test(before)) text = text.trimStart();
  if (/^ /.test(after)) text = text.trimEnd();
  box.focus();
  // Only this way of inserting can be undone.
  document.execCommand("insertText", false, text);
}

/** The dots, with whichever signs are not there yet. */
function dots(before: string, after: string): string {
  const sign = /([-+×·*,])\s*$/.exec(before)?.[1];
  const closing = sign === "," ? ", " : ` ${sign ?? "+"} `;
  return `${sign ? " " : " + "}...${/^\s*[-+×·*,=]/.test(after) ? " " : closing}`;
}
