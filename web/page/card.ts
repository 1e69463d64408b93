// An answer on the page: its verdict, what can be done with it, and its working.

import { button, element } from "./dom.ts";
import { linkTo } from "./link.ts";
import { drawPlot } from "./plot.ts";
import type { Card, Fault } from "./protocol.ts";
import { typeset } from "./typeset.ts";

export function drawCard(card: Card, isInLink = true): HTMLElement[] {
  const offer = card.offer && element("a", { class: "button main", href: offered(card.offer.text) }, card.offer.label);
  const actions = element(
    "div",
    { class: "actions" },
    offer,
    card.csv === null ? null : button("Save the marks", () => save("marks.csv", card.csv ?? "")),
    button("Copy as LaTeX", (pressed) => copy(card.latex, pressed)),
    isInLink ? button("Copy link", (pressed) => copy(location.href, pressed)) : null,
    button("Print", () => print()),
  );
  const plot = card.plot && element("section", { class: "sheet" }, element("h2", {}, "Plot"), drawPlot(card.plot));
  return [summary(card, actions), ...card.sections.map(section), ...(plot ? [plot] : [])];
}

/** The formula as it was read, while its verdict is on the way. */
export function drawPreview(card: Card): HTMLElement {
  const preview = summary({ ...card, verdict: "checking…" }, null);
  preview.classList.add("preview");
  return preview;
}

export function drawFault({ message, hint, place }: Fault): HTMLElement {
  const excerpt = place && element("p", { class: "excerpt" }, place[0], element("mark", {}, place[1]), place[2]);
  return element(
    "section",
    { class: "card fault" },
    element("p", { class: "said" }, ...sentence(message)),
    excerpt ?? null,
    hint ? element("p", { class: "hint" }, "Hint: ", ...withCode(hint)) : null,
  );
}

function summary(card: Card, actions: HTMLElement | null): HTMLElement {
  return element(
    "section",
    { class: `card ${card.tone ?? ""}` },
    card.verdict ? element("h2", { class: "badge said" }, card.verdict) : null,
    card.subject ? typeset(card.subject, "subject said") : null,
    card.details ? typeset(card.details, card.subject ? "facts" : "said") : null,
    actions,
  );
}

function section({ title, html, language, folded }: Card["sections"][number]): HTMLElement {
  const body = () => Object.assign(typeset(html), { lang: language });
  const heading = element("h2", {}, title);
  if (!folded) return element("section", { class: "sheet" }, heading, body());
  const details = element("details", { class: "sheet" }, element("summary", {}, heading));
  details.addEventListener("toggle", () => details.append(body()), { once: true });
  return details;
}

function offered(text: string): string {
  const language = document.querySelector<HTMLSelectElement>("[name=language]")?.value ?? "en";
  return linkTo("formula", language === "en" ? { text } : { text, language });
}

function sentence(message: string): (Node | string)[] {
  const startsWithFileName = /^\S+\.\w/.test(message);
  return withCode(startsWithFileName ? message : message.charAt(0).toUpperCase() + message.slice(1));
}

/** The engine's messages put what was typed between backticks. */
function withCode(message: string): (Node | string)[] {
  return message.split("`").map((part, place) => (place % 2 ? element("code", {}, part) : part));
}

async function copy(text: string, pressed: HTMLButtonElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page served without HTTPS has no clipboard of that kind.
    const field = document.body.appendChild(element("textarea", { class: "unseen" }, text));
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    pressed.focus();
    if (!isCopied) return;
  }
  pressed.dataset.label ??= pressed.textContent ?? "";
  pressed.textContent = "Copied";
  setTimeout(() => pressed.replaceChildren(pressed.dataset.label ?? ""), 1500);
}

function save(name: string, csv: string): void {
  // Without the mark at its start, Excel takes a file for Windows-1252.
  const href = URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
