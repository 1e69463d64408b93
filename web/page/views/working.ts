// Written working, with a number and a mark beside each line of the box that it is typed in.

import { capitalised, element, find } from "../dom.ts";
import type { Card } from "../protocol.ts";
import { typeset } from "../typeset.ts";
import type { Visit } from "../visit.ts";
import { translated } from "../words.ts";

export async function working(visit: Visit): Promise<void> {
  const strip = find(".strip", visit.section);
  // The old marks stay, faded, only beside the lines that have not changed.
  drawMargin(visit, null);
  strip.classList.add("stale");
  try {
    const text = await visit.text();
    const card = text.trim() ? await visit.patiently(() => visit.ask("proof", { text })) : null;
    if (card) visit.showCard(card);
    else visit.show();
    drawMargin(visit, card?.lines ?? []);
    const verdict = card && [
      element("strong", { class: "sign" }, capitalised(translated(card.verdict ?? ""))),
      typeset(card.subject),
    ];
    strip.replaceChildren(...(verdict ?? []));
    strip.className = `strip ${card?.tone ?? ""}`;
  } catch (error) {
    if (!visit.signal.aborted) {
      drawMargin(visit, []);
      strip.replaceChildren();
    }
    throw error;
  }
}

/** An unseen copy of each line lies under the box, so that its number and mark stay beside it however it wraps. */
function drawMargin(visit: Visit, marks: Card["lines"] | null): void {
  const margin = find(".margin", visit.section);
  const tones = new Map(marks?.map(({ number, tone }) => [number, tone]));
  const row = (text: string, place: number) => {
    const old = margin.children[place];
    const tone = marks ? tones.get(place + 1) : old?.textContent === text && old.className;
    return element("div", { class: tone || "", "data-number": place + 1 }, text);
  };
  margin.replaceChildren(...visit.value("text").split("\n").map(row));
  margin.classList.toggle("stale", marks === null);
}
