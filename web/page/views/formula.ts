import { drawPreview } from "../card.ts";
import { capitalised, pause } from "../dom.ts";
import type { Card, Jobs } from "../protocol.ts";
import type { Visit } from "../visit.ts";
import { say, translated } from "../words.ts";

/** A verdict that comes sooner than this is shown with no preview before it, which would only flicker. */
const PREVIEW_MS = 120;

/** Finding every method that applies is more work than one solution, so it waits for a pause in the typing. */
const METHODS_MS = 400;

const METHOD_NAMES: Record<string, string> = {
  wz: "WZ certificate",
  binet: "Binet’s formula",
  binomial: "Binomial theorem",
  "multiply-subtract": "Multiply and subtract",
};

function methodName(method: string): string {
  return translated(METHOD_NAMES[method] ?? capitalised(method.replaceAll("-", " ")));
}

/** Both jobs are sent at once, so that the engine works while the browser draws the keystroke. */
async function answerWithPreview(visit: Visit, given: Jobs["formula"][0]): Promise<Card> {
  let preview = 0;
  const show = (card: Card) => {
    preview = window.setTimeout(() => {
      if (!visit.signal.aborted) visit.output.replaceChildren(drawPreview(card));
    }, PREVIEW_MS);
  };
  // The answer tells of any fault.
  const reading = visit.ask("read", { text: given.text }).then(show, () => null);
  const [, card] = await Promise.all([reading, visit.ask("formula", given)]).finally(() => clearTimeout(preview));
  return card;
}

export async function formula(visit: Visit): Promise<void> {
  const [text, method] = [visit.value("text"), visit.value("method")];
  const select = visit.field<HTMLSelectElement>("method");
  const [usual, ...options] = select.options;
  for (const option of options) Object.assign(option, { disabled: false, text: methodName(option.value) });
  if (usual) usual.text = say("The usual one");
  if (!text.trim()) return visit.show();

  const card = await answerWithPreview(visit, { text, method, seconds: visit.number("seconds") });
  visit.showCard(card);
  select.disabled = !card.method && !method;
  if (!card.method) return;
  if (usual && !method) usual.text = say("{0} (usual)", methodName(card.method));

  await pause(METHODS_MS, visit.signal);
  const applicable = await visit.ask("methods", { text }).catch(() => null);
  if (!applicable?.methods.length) return;
  for (const option of options) option.disabled = !option.selected && !applicable.methods.includes(option.value);
}
