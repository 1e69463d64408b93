// The views that hand some text or a file to the engine and show its answer.

import { element } from "../dom.ts";
import { Refusal } from "../protocol.ts";
import type { Visit } from "../visit.ts";

export async function sequence(visit: Visit): Promise<void> {
  const text = await visit.text();
  const from = visit.value("from") ? Number(visit.value("from")) : null;
  if (from !== null && !Number.isSafeInteger(from))
    throw new Refusal({ message: "the first n must be a whole number" });
  if (!text.trim()) return visit.show();
  visit.showCard(await visit.ask("fit", { text, from }));
}

export async function proof(visit: Visit): Promise<void> {
  const text = await visit.text();
  if (!text.trim()) return visit.show();
  visit.showCard(await visit.ask("proof", { text }));
}

export async function documents(visit: Visit): Promise<void> {
  const given = await fileOrText(visit);
  if (!given) return visit.show();
  visit.showCard(await visit.ask("document", { name: given.name }, given.bytes), given.name === null);
}

export async function answers(visit: Visit): Promise<void> {
  const [given, question] = [await fileOrText(visit), visit.value("question")];
  if (!given) return visit.show();
  if (!question.trim()) return visit.show(element("p", { class: "card said" }, "Now type the question that was set."));
  const column = visit.value("column").trim() || null;
  visit.showCard(await visit.ask("answers", { question, column }, given.bytes), given.name === null);
}

async function fileOrText(visit: Visit): Promise<{ name: string | null; bytes: Uint8Array } | null> {
  const text = visit.value("text");
  return (await visit.file()) ?? (text.trim() ? { name: null, bytes: new TextEncoder().encode(text) } : null);
}
