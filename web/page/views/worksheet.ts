import type { Visit } from "../visit.ts";

export async function worksheet(visit: Visit): Promise<void> {
  const text = await visit.text();
  if (!text.trim()) return visit.show();
  const [variants, seed] = [visit.number("variants") ?? 1, visit.number("seed") ?? 0];
  const given = { text, variants, seed, key: visit.value("key") === "yes" };
  visit.showCard(await visit.patiently(() => visit.ask("worksheet", given)));
}
