// The state of the page is the part of its address after #: `#formula?text=…&method=pairing`. That part is never sent
// to a server. Each key is the name of a field in the view's form.

export type State = Record<string, string>;

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

export function linkTo(view: string, state: State): string {
  const query = new URLSearchParams(state).toString();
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

function usualValue(field: Field): string {
  if (!(field instanceof HTMLSelectElement)) return field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
}

/** The fields that differ from their usual values. */
export function stateOf(form: HTMLFormElement): State {
  const changed = fields(form).filter((field) => field.value !== usualValue(field));
  return Object.fromEntries(changed.map((field) => [field.name, field.value]));
}

export function restore(form: HTMLFormElement, state: State): void {
  for (const field of fields(form)) {
    field.value = state[field.name] ?? usualValue(field);
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.value = usualValue(field);
  }
}
