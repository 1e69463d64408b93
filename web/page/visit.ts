// One pass of a view: from the state of its form to what it shows.

import { drawCard } from "./card.ts";
import { button, element, find } from "./dom.ts";
import type { Ask, Progress } from "./engine.ts";
import { bytesOf, type Chosen } from "./files.ts";
import { linkTo, wholeState } from "./link.ts";
import { type Card, Refusal, type Settings } from "./protocol.ts";
import { exposeOverflow } from "./typeset.ts";
import { say } from "./words.ts";

export type View = (visit: Visit) => Promise<void>;

/** A screen reader hears of a result once the typing has stopped for this long. */
const QUIET_MS = 500;

/** A result for typed text that comes sooner than this has no progress bar before it, which would only flicker. */
const PATIENCE_MS = 400;

export class Visit {
  readonly output: HTMLElement;
  /** Raised as soon as the form changes again. */
  readonly signal: AbortSignal;

  constructor(
    readonly section: HTMLElement,
    /** Those that were chosen or dropped. */
    readonly files: Chosen[],
    readonly ask: Ask,
    readonly controller: AbortController,
    readonly settings: Settings,
  ) {
    this.output = find(".output", section);
    this.signal = controller.signal;
  }

  field<Field extends HTMLElement = HTMLInputElement>(name: string): Field {
    return find<Field>(`[name=${name}]`, this.section);
  }

  value(name: string): string {
    return this.field(name).value;
  }

  /** A field's whole number, or null if it is empty. */
  number(name: string): number | null {
    const field = this.field(name);
    if (field.validity.valid && Number.isSafeInteger(Number(field.value)))
      return field.value ? Number(field.value) : null;
    const label = field.labels?.[0]?.textContent?.trim() ?? name;
    throw new Refusal({ message: say("“{0}” must be a whole number from {1} to {2}", label, +field.min, +field.max) });
  }

  /** The text of the main box. That of a file takes its place only once the file has been read. */
  async text(): Promise<string> {
    const [chosen] = this.files.splice(0);
    if (chosen) {
      const { text } = await this.ask("decode", { name: chosen.name }, await bytesOf(chosen, this.settings.fileBytes));
      if (!text.trim()) throw new Refusal({ message: say("{0} is empty", chosen.name) });
      this.field("text").value = text;
    }
    return this.value("text");
  }

  /** Waits for a job that may be long, with its progress and a way to stop it on show in place of the last result. */
  async patiently<Result>(job: (progress: Progress) => Promise<Result>): Promise<Result> {
    const bar = element("progress", { "aria-label": say("Progress") });
    const count = element("span", {}, say("Working…"));
    const stop = button(say("Stop"), () => {
      const again = button(say("Start again"), () => this.section.dispatchEvent(new Event("input", { bubbles: true })));
      this.show(element("section", { class: "card" }, element("p", { class: "said" }, say("Stopped.")), again));
      this.controller.abort();
      again.focus();
    });
    const display = () => {
      if (!this.signal.aborted)
        this.output.replaceChildren(element("section", { class: "card preview progress" }, count, bar, stop));
    };
    const timer = setTimeout(display, PATIENCE_MS);
    if (this.files.length > 0) display();
    const progress: Progress = (value, max) => {
      Object.assign(bar, { max, value });
      count.textContent = say("{0} of {1}", value, max);
    };
    return job(progress).finally(() => clearTimeout(timer));
  }

  show(...parts: Element[]): void {
    this.signal.throwIfAborted();
    this.output.replaceChildren(...parts);
    this.output.removeAttribute("aria-busy");
    exposeOverflow(this.output);
    const said = [...this.output.querySelectorAll(".said")].map((part) => part.textContent).join(": ");
    setTimeout(() => this.signal.aborted || find("#status").replaceChildren(said.slice(0, 300)), QUIET_MS);
  }

  showCard(card: Card): void {
    this.show(...drawCard(card, this.link));
  }

  /** An address that shows all that is in the form, private or not. No link can hold a file. */
  get link(): string | null {
    const hash = linkTo(this.section.dataset.view ?? "", wholeState(find("form", this.section)));
    return this.files.length > 0 ? null : new URL(hash, location.href).href;
  }
}
