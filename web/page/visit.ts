// One pass of a view: from the state of its form to what it shows.

import { drawCard } from "./card.ts";
import { find } from "./dom.ts";
import type { Ask } from "./engine.ts";
import { type Card, Refusal } from "./protocol.ts";
import { exposeOverflow } from "./typeset.ts";

export type View = (visit: Visit) => Promise<void>;

/** A screen reader hears of a result once the typing has stopped for this long. */
const QUIET_MS = 500;

export class Visit {
  readonly output: HTMLElement;

  constructor(
    readonly section: HTMLElement,
    readonly ask: Ask,
    /** Raised as soon as the form changes again. */
    readonly signal: AbortSignal,
    readonly largestFile: number,
  ) {
    this.output = find(".output", section);
  }

  field<Field extends HTMLElement = HTMLInputElement>(name: string): Field {
    return find<Field>(`[name=${name}]`, this.section);
  }

  value(name: string): string {
    return this.field(name).value;
  }

  /** The file that was chosen or dropped, if there is one. */
  async file(): Promise<{ name: string; bytes: Uint8Array } | null> {
    const file = find<HTMLInputElement>("[type=file]", this.section).files?.[0];
    if (!file) return null;
    if (file.size > this.largestFile) {
      throw new Refusal({ message: `${file.name} is larger than ${this.largestFile >> 20} MB` });
    }
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Refusal({ message: `${file.name} could not be read`, hint: "if it has changed, choose it again" });
    });
    return { name: file.name, bytes: new Uint8Array(bytes) };
  }

  /** The text of the main box, into which any file is first moved. */
  async text(): Promise<string> {
    const file = await this.file();
    if (file) {
      this.field("text").value = (await this.ask("decode", {}, file.bytes)).text;
      find<HTMLInputElement>("[type=file]", this.section).value = "";
    }
    return this.value("text");
  }

  show(...parts: Element[]): void {
    this.signal.throwIfAborted();
    this.output.replaceChildren(...parts);
    this.output.removeAttribute("aria-busy");
    exposeOverflow(this.output);
    const said = [...this.output.querySelectorAll(".said")].map((part) => part.textContent).join(": ");
    setTimeout(() => this.signal.aborted || find("#status").replaceChildren(said.slice(0, 300)), QUIET_MS);
  }

  showCard(card: Card, isInLink = true): void {
    this.show(...drawCard(card, isInLink));
  }
}
