// Puts the engine's markup on the page. Browsers do not break a line inside MathML, so a long formula is cut into
// pieces between which they can: at its relations first, and at its + and − signs only if that is not enough.

import { element } from "./dom.ts";

const RELATION = /^[=≠<>≤≥≈∣]$/;
const SIGN = /^[+−]$/;

/** A formula of this many characters fits on a phone. */
const LONGEST_UNBROKEN = 16;
const LONGEST_IN_A_CELL = 60;

/** A longer number may break after any three of its digits. */
const LONGEST_NUMBER = 26;

/** The only place where a string becomes markup. It takes nothing but the engine's output. */
export function typeset(html: string, className = ""): HTMLElement {
  const made = element("div", { class: `sissa ${className}` });
  made.innerHTML = html;
  for (const math of made.querySelectorAll("math")) {
    const longest = math.closest(".data, .reason") ? LONGEST_IN_A_CELL : LONGEST_UNBROKEN;
    if ((math.textContent ?? "").length > longest) makeBreakable(math);
  }
  for (const empty of made.querySelectorAll("th:empty")) empty.replaceWith(element("td"));
  return made;
}

/** Lets the keyboard reach, and so scroll, whatever is too wide for the screen. */
export function exposeOverflow(within: HTMLElement): void {
  const boxes = [...within.querySelectorAll<HTMLElement>(".sissa :is(.wide, .formula, p, pre)")];
  for (const box of boxes.filter((box) => box.scrollWidth > box.clientWidth + 1)) box.tabIndex = 0;
}

function makeBreakable(math: Element): void {
  const parts = topLevel(math).flatMap(inGroups);
  const domain = parts.findIndex(
    (part) => part.localName === "mtext" && /^\s(for|pour)\s/.test(part.textContent ?? ""),
  );
  const conditions = domain < 0 ? [] : parts.splice(domain);
  const sides = cut(parts, (part, before) => isOperator(part, RELATION) || before.textContent === ";");
  const pieces = sides.map((side) => cut(side, (part) => isOperator(part, SIGN) || part.matches(".digits")));
  if (conditions.length > 0) pieces.push(cut(conditions, (_, before) => before.textContent === ","));
  if (pieces.flat().length < 2) return;
  const asMath = (parts: Element[]) => {
    const copy = math.cloneNode();
    for (const part of parts) copy.appendChild(part);
    return copy;
  };
  const runs = pieces.map((terms) => {
    const run = element("span", { class: "run" });
    for (const term of terms) run.append(asMath(term));
    return run;
  });
  const whole = element("span", { class: "runs" });
  for (const run of runs) whole.append(run);
  math.replaceWith(whole);
}

function inGroups(part: Element): Element[] {
  const digits = part.textContent ?? "";
  if (part.localName !== "mn" || digits.length <= LONGEST_NUMBER) return [part];
  return (digits.match(/\D*\d{1,3}\D*/g) ?? []).map((group, place) => {
    const copy = part.cloneNode() as Element;
    copy.textContent = group;
    copy.classList.toggle("digits", place > 0);
    return copy;
  });
}

/** The parts of a formula that are inside no bracket, fraction or power. */
function topLevel(row: Element): Element[] {
  const isPlainRow = (part: Element) =>
    part.localName === "mrow" && !/^[([{|⌊⌈]$/.test(part.firstElementChild?.textContent ?? "") && !startsWithSign(part);
  return [...row.children].flatMap((part) => (isPlainRow(part) ? topLevel(part) : [part]));
}

/** A minus sign is spaced as a prefix only while it is the first of its row. */
function startsWithSign(row: Element): boolean {
  return row.firstElementChild?.matches("mo:not([form])") ?? false;
}

function isOperator(part: Element, signs: RegExp): boolean {
  return part.getAttribute("form") === "infix" && signs.test(part.textContent ?? "");
}

function cut(parts: Element[], startsGroup: (part: Element, before: Element) => boolean): Element[][] {
  const groups: Element[][] = [];
  for (const [place, part] of parts.entries()) {
    const before = parts[place - 1];
    if (!before || startsGroup(part, before)) groups.push([]);
    groups.at(-1)?.push(part);
  }
  return groups;
}
