// The page's own words, in the language that the reader has chosen. The engine words its answers itself.

import { LIBRARY } from "./french/library.ts";
import { PAGE } from "./french/page.ts";

const FRENCH = { ...LIBRARY, ...PAGE };

export type Language = "en" | "fr";
export type English = keyof typeof FRENCH;

const STORED = "sissa-language";
const ATTRIBUTES = ["aria-label", "placeholder", "data-text", "data-question", "data-drop"];

/** Each piece of `index.html` that has a translation: its English, and how to put other words in its place. */
const places: [English, (words: string) => void][] = [];

export function language(): Language {
  return document.documentElement.lang === "fr" ? "fr" : "en";
}

/** The words, with `{0}`, `{1}` and so on filled in. */
export function say(english: English, ...fillings: (string | number)[]): string {
  return translated(english).replace(/\{(\d)\}/g, (_, place) => fillings[place]?.toLocaleString(language()) ?? "");
}

/** For words that come from the engine, such as a verdict, which the page may not know. */
export function translated(english: string): string {
  if (language() === "en" || !isKnown(english)) return english;
  // What is typed into a box keeps its plain spaces.
  return english.includes("\n") ? FRENCH[english] : FRENCH[english].replace(/ ([:;?»])|(«) /g, "$2\u00a0$1");
}

function isKnown(text: string): text is English {
  return Object.hasOwn(FRENCH, text);
}

/** The language of the last visit, or else that of the browser. */
export function preferred(): string {
  try {
    return localStorage.getItem(STORED) ?? navigator.language;
  } catch {
    // Storage may be switched off.
    return navigator.language;
  }
}

export function keep(chosen: string): void {
  try {
    localStorage.setItem(STORED, chosen);
  } catch {
    // The link still holds the choice.
  }
}

export function speak(tag: string): void {
  if (places.length === 0) findPlaces();
  document.documentElement.lang = tag.startsWith("fr") ? "fr" : "en";
  for (const [english, put] of places) put(translated(english));
}

function findPlaces(): void {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    const whole = node.parentElement?.matches("script, textarea") ? "" : (node.nodeValue ?? "");
    const english = whole.trim();
    if (isKnown(english)) places.push([english, (words) => (node.nodeValue = whole.replace(english, () => words))]);
  }
  for (const name of ATTRIBUTES) {
    for (const holder of document.querySelectorAll(`[${name}]`)) {
      const english = holder.getAttribute(name) ?? "";
      if (isKnown(english)) places.push([english, (words) => holder.setAttribute(name, words)]);
    }
  }
}
