import { bytesOf, type Chosen } from "../files.ts";
import { Refusal } from "../protocol.ts";
import type { Visit } from "../visit.ts";

export async function documents(visit: Visit): Promise<void> {
  const text = visit.value("text");
  if (visit.files.length === 0 && !text.trim()) return visit.show();
  const card = await visit.patiently(async (progress) => {
    if (visit.files.length === 0) return visit.ask("document", { files: [] }, new TextEncoder().encode(text), progress);
    const files = await Promise.all(visit.files.map((chosen) => contentOf(chosen, visit)));
    const bytes = await new Blob(files.map(({ bytes }) => bytes as BlobPart)).arrayBuffer();
    const listed = files.map(({ name, bytes, fault }) => ({ name, size: bytes.length, fault }));
    return visit.ask("document", { files: listed }, new Uint8Array(bytes), progress);
  });
  visit.showCard(card);
}

/** Among several files, one that cannot be read loses no other, and a picture is only named. */
async function contentOf(chosen: Chosen, { files, settings }: Visit) {
  const nothing = { name: chosen.name, bytes: new Uint8Array(), fault: null };
  if (files.length > 1 && /^(image|video|audio)\/|\/pdf$/.test(chosen.file.type)) return nothing;
  try {
    return { ...nothing, bytes: await bytesOf(chosen, settings.fileBytes) };
  } catch (error) {
    if (files.length === 1 || !(error instanceof Refusal)) throw error;
    return { ...nothing, fault: error.message };
  }
}
