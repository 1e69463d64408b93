import { drawPreview } from "../card.ts";
import { element, find, pause } from "../dom.ts";
import type { Card, Jobs } from "../protocol.ts";
import type { Visit } from "../visit.ts";

/** A verdict that comes sooner than this is shown with no preview before it, which would only flicker. */
const PREVIEW_MS = 120;

/** Finding every method that applies is more work than one solution, so it waits for a pause in the typing. */
const METHODS_MS = 400;

const USUAL = "The usual one";

const METHOD_NAMES: Record<string, string> = {
  wz: "WZ certificate",
  binet: "Binet’s formula",
  binomial: "Binomial theorem",
  "multiply-subtract": "Multiply and subtract",
};

function methodName(method: string): string {
  return METHOD_NAMES[method] ?? method.charAt(0).toUpperCase() + method.slice(1).replaceAll("-", " ");
}

export function setUpFormula(methods: string[]): void {
  const options = methods.map((value) => element("option", { value }, methodName(value)));
  find("[name=method]").replaceChildren(element("option", { value: "" }, USUAL), ...options);
  const box = find<HTMLTextAreaElement>("#formula-text");
  for (const key of document.querySelectorAll<HTMLButtonElement>(".keys button")) {
    key.addEventListener("click", () => {
      box.setRangeText(key.value || (key.textContent ?? ""), box.selectionStart, box.selectionEnd, "end");
      box.focus();
      box.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }
}

/** Both jobs are sent at once, so that the engine works while the browser draws the keystroke. */
async function answerWithPreview(visit: Visit, given: Jobs["formula"][0]): Promise<Card> {
  let preview = 0;
  const reading = visit.ask("read", { text: given.text }).then((card) => {
    preview = window.setTimeout(() => {
      if (!visit.signal.aborted) visit.output.replaceChildren(drawPreview(card));
    }, PREVIEW_MS);
  });
  const [, card] = await Promise.all([reading, visit.ask("formula", given)]).finally(() => clearTimeout(preview));
  return card;
}

export async function formula(visit: Visit): Promise<void> {
  const [text, method, language] = [visit.value("text"), visit.value("method"), visit.value("language")];
  const [usual, ...options] = visit.field<HTMLSelectElement>("method").options;
  for (const option of options) option.disabled = false;
  if (usual) usual.text = USUAL;
  if (!text.trim()) return visit.show();

  const card = await answerWithPreview(visit, { text, method, language });
  visit.showCard(card);
  if (!card.method) return;
  if (usual && !method) usual.text = `${methodName(card.method)} (usual)`;

  await pause(METHODS_MS, visit.signal);
  const applicable = await visit.ask("methods", { text }).catch(() => null);
  if (!applicable?.methods.length) return;
  for (const option of options) option.disabled = !option.selected && !applicable.methods.includes(option.value);
}
