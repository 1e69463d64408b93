import { find } from "../dom.ts";
import { bytesOf } from "../files.ts";
import type { Visit } from "../visit.ts";

export async function answers(visit: Visit): Promise<void> {
  const [[chosen], text] = [visit.files, visit.value("text")];
  const filled = (name: string) => (visit.value(name).trim() ? visit.value(name) : null);
  const given = { question: filled("question"), column: filled("column")?.trim() ?? null, key: filled("key") };
  if (given.key) find<HTMLDetailsElement>("details", visit.section).open = true;
  if (!chosen && !text.trim()) return visit.show();
  const card = await visit.patiently(async (progress) => {
    const bytes = chosen ? await bytesOf(chosen, visit.settings.fileBytes) : new TextEncoder().encode(text);
    return visit.ask("answers", given, bytes, progress);
  });
  visit.showCard(card);
}
