import type { Visit } from "../visit.ts";

export async function sequence(visit: Visit): Promise<void> {
  const text = await visit.text();
  if (!text.trim()) return visit.show();
  visit.showCard(await visit.ask("fit", { text, from: visit.number("from") }));
}
