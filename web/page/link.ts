// The state of the page is the part of its address after #: `#formula?text=…&method=pairing`. That part is never sent
// to a server, but the browser's history keeps it. Each key is the name of a field in the view's form.

import { language } from "./words.ts";

export type State = Record<string, string>;

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

export function linkTo(view: string, state: State): string {
  const query = new URLSearchParams(language() === "en" ? state : { ...state, language: language() }).toString();
  // Chat and mail programs leave a final full stop or star out of a link.
  return `#${view}${query && "?"}${query.replaceAll("*", "%2A").replace(/\.$/, "%2E")}`;
}

export function parseLink(hash: string): { view: string; state: State } {
  const [view = "", ...query] = hash.slice(1).split("?");
  return { view, state: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

function fields(form: HTMLFormElement): Field[] {
  return [...form.querySelectorAll<Field>("[name]")];
}

/** Such a field may hold pupils' work or an unpublished text. It is in a link only if the user asks for one. */
function isPrivate(field: Field): boolean {
  return field.hasAttribute("data-private");
}

function usualValue(field: Field): string {
  if (!(field instanceof HTMLSelectElement)) return field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
}

function changed(some: Field[]): State {
  return Object.fromEntries(some.filter((it) => it.value !== usualValue(it)).map((it) => [it.name, it.value]));
}

/** The fields that differ from their usual values. */
export function wholeState(form: HTMLFormElement): State {
  return changed(fields(form));
}

/** What may stand in the address bar. */
export function publicState(form: HTMLFormElement): State {
  return changed(fields(form).filter((field) => !isPrivate(field)));
}

/** Private fields keep what they hold, unless the state brings text of its own. */
export function restore(form: HTMLFormElement, state: State): void {
  for (const field of fields(form)) {
    const value = state[field.name] ?? (isPrivate(field) && !state.text ? field.value : usualValue(field));
    // To set a value moves the caret and forgets what could be undone.
    if (field.value !== value) field.value = value;
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.value = usualValue(field);
  }
}
