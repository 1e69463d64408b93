// An answer on the page: its verdict, what can be done with it, and its working.

import { button, capitalised, element } from "./dom.ts";
import { save } from "./files.ts";
import { linkTo } from "./link.ts";
import { drawPlot } from "./plot.ts";
import type { Advice, Card, Fault, Section } from "./protocol.ts";
import { exposeOverflow, typeset } from "./typeset.ts";
import { say, translated } from "./words.ts";

const LONGER_SECONDS = "60";

export function drawCard(card: Card, link: string | null): HTMLElement[] {
  const saving = ({ name, bytes }: Card["downloads"][number]) =>
    button(say("Save as {0}", name.slice(name.lastIndexOf("."))), () => save(name, bytes));
  const actions = element(
    "div",
    { class: "actions" },
    offer(card.advice),
    ...card.downloads.map(saving),
    button(say("Print"), () => print()),
    button(say("Copy as LaTeX"), (pressed) => copy(card.latex, pressed)),
    link === null ? null : button(say("Copy link"), (pressed) => copy(link, pressed)),
  );
  const plot = card.plot && element("section", { class: "sheet" }, element("h2", {}, say("Plot")), drawPlot(card.plot));
  return [summary(card, actions), ...card.sections.map(section), ...(plot ? [plot] : [])];
}

/** The formula as it was read, while its verdict is on the way. */
export function drawPreview(card: Card): HTMLElement {
  const preview = summary({ ...card, verdict: "checking…" }, null);
  preview.classList.add("preview");
  return preview;
}

export function drawFault({ message, hint, place, advice = null }: Fault): HTMLElement {
  const excerpt = place && element("p", { class: "excerpt" }, place[0], element("mark", {}, place[1]), place[2]);
  const next = offer(advice);
  return element(
    "section",
    { class: "card fault" },
    element("p", { class: "said" }, ...sentence(message)),
    excerpt ?? null,
    hint ? element("p", { class: "hint" }, say("Hint:"), " ", ...withCode(hint)) : tip(advice),
    next && element("div", { class: "actions" }, next),
  );
}

/** What the reader can do about a result, in words. */
function tip(advice: Advice | null): HTMLElement | null {
  const tips: Partial<Record<Advice["kind"], string>> = {
    longer: say("The time ran out before an answer was found."),
    simpler: say(
      "This is beyond what can be decided here, and may be right or wrong. Try one step of it, or put numbers for its letters.",
    ),
    sequence: say(
      "Write the last term after the dots, as in 1 + 4 + 9 + ... + n^2, or look for the rule of the terms.",
    ),
    help: say("“What can I type?”, above, shows the notations that are understood."),
    question: say("Type the question that was set, or give a key."),
  };
  const words = advice && tips[advice.kind];
  return words ? element("p", { class: "hint" }, words) : null;
}

/** The same, as something to press. */
function offer(advice: Advice | null): HTMLElement | null {
  const link = (label: string, href: string) => element("a", { class: "button main", href }, label);
  switch (advice?.kind) {
    case "correction":
      return link(say("Use the correction"), linkTo("formula", { text: advice.text }));
    case "proof":
      return link(say("Prove it step by step"), linkTo("formula", { text: advice.text }));
    case "identity":
      return link(say("Check it as an identity"), linkTo("formula", { text: `${say("Prove that")} ${advice.text}` }));
    case "longer":
      return link(say("Try for a minute"), linkTo("formula", { text: advice.text, seconds: LONGER_SECONDS }));
    case "sequence":
      return link(say("Find the rule"), linkTo("sequence", { text: advice.text }));
    case "column":
      return element("div", { class: "choices" }, say("Mark the column:"), ...advice.names.map(columnButton));
    default:
      return null;
  }
}

function columnButton(name: string): HTMLElement {
  return button(name, () => {
    const field = document.querySelector<HTMLInputElement>("[name=column]");
    if (!field) return;
    field.value = name;
    field.focus();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

function summary(card: Card, actions: HTMLElement | null): HTMLElement {
  return element(
    "section",
    { class: `card ${card.tone ?? ""}` },
    card.verdict ? element("h2", { class: "badge said" }, capitalised(translated(card.verdict))) : null,
    card.subject ? typeset(card.subject, "subject said") : null,
    card.details ? typeset(card.details, card.subject ? "facts" : "said") : null,
    tip(card.advice),
    actions,
  );
}

function section({ title, parts, language, folded }: Section): HTMLElement {
  const heading = title ? element("h2", {}, title) : null;
  const made = element(
    folded ? "details" : "section",
    { class: "sheet" },
    folded ? element("summary", {}, heading) : heading,
  );
  // To lay out thousands of formulas at once would freeze the page.
  const add = (place: number) => {
    const part = Object.assign(typeset(parts[place] ?? ""), { lang: language });
    made.append(part);
    if (place + 1 < parts.length) {
      const more = button(say("Show more"), () => {
        more.remove();
        Object.assign(add(place + 1), { tabIndex: -1 }).focus({ preventScroll: true });
      });
      made.append(more);
    }
    if (made.isConnected) exposeOverflow(part);
    return part;
  };
  if (folded) made.addEventListener("toggle", () => add(0), { once: true });
  else add(0);
  return made;
}

function sentence(message: string): (Node | string)[] {
  const startsWithFileName = /^\S+\.\w/.test(message);
  return withCode(startsWithFileName ? message : capitalised(message));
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
  pressed.textContent = say("Copied");
  setTimeout(() => pressed.replaceChildren(pressed.dataset.label ?? ""), 1500);
}
