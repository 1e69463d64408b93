// Files that are chosen or dropped, alone or in folders.

import { Refusal } from "./protocol.ts";
import { say } from "./words.ts";

/** A file, named by its path below the folder that it came in. */
export interface Chosen {
  name: string;
  file: File;
}

export function fromField(field: HTMLInputElement): Chosen[] {
  const chosen = [...(field.files ?? [])].map((file) => ({ name: file.webkitRelativePath || file.name, file }));
  // A field that still held the file would not tell of its being chosen again.
  field.value = "";
  return chosen.filter(({ name }) => !isHidden(name));
}

export async function fromDrop(transfer: DataTransfer): Promise<Chosen[]> {
  const files = [...transfer.files].map((file) => ({ name: file.name, file }));
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.some((entry) => entry.isDirectory) ? (await Promise.all(entries.map(below))).flat() : files;
}

async function below(entry: FileSystemEntry): Promise<Chosen[]> {
  const name = entry.fullPath.slice(1);
  if (isHidden(name)) return [];
  if (entry.isFile) return [{ name, file: await new Promise((entry as FileSystemFileEntry).file.bind(entry)) }];
  const [reader, found] = [(entry as FileSystemDirectoryEntry).createReader(), [] as Chosen[]];
  // A reader gives a folder's entries some at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (some.length === 0) return found;
    found.push(...(await Promise.all(some.map(below))).flat());
  }
}

function isHidden(path: string): boolean {
  return path.includes("/.");
}

export async function bytesOf({ name, file }: Chosen, largest: number): Promise<Uint8Array> {
  if (file.size === 0)
    throw new Refusal({ message: say("{0} is empty", name), hint: say("save it again, or choose another file") });
  if (file.size > largest) throw new Refusal({ message: say("{0} is larger than {1} MB", name, largest >> 20) });
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal({ message: say("{0} could not be read", name), hint: say("if it has changed, choose it again") });
  });
  return new Uint8Array(bytes);
}

export function save(name: string, bytes: number[]): void {
  const href = URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
