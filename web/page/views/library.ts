import { counted, element } from "../dom.ts";
import { linkTo } from "../link.ts";
import type { Topic } from "../protocol.ts";
import { typeset } from "../typeset.ts";
import type { Visit } from "../visit.ts";

/** A search with no more results than this shows them all at once. */
const MOST_UNFOLDED = 40;

let topics: Topic[] | undefined;

export async function library(visit: Visit): Promise<void> {
  topics ??= (await visit.ask("library", {})).topics;
  const words = visit.value("search").toLowerCase().split(/\s+/).filter(Boolean);
  const matching = ({ title, formulas }: Topic): Topic => ({
    title,
    formulas: formulas.filter(({ name, text }) =>
      words.every((word) => `${title} ${name} ${text}`.toLowerCase().includes(word)),
    ),
  });
  const found = topics.map(matching).filter((topic) => topic.formulas.length > 0);
  const total = found.reduce((sum, topic) => sum + topic.formulas.length, 0);
  const count = element(
    "p",
    { class: "count said" },
    total ? counted(total, "formula") : "No formula has those words.",
  );
  visit.show(count, ...found.map((topic, place) => shelf(topic, total <= MOST_UNFOLDED || place === 0)));
}

function shelf({ title, formulas }: Topic, isOpen: boolean): HTMLElement {
  const heading = element("summary", {}, element("h2", {}, title), element("span", {}, String(formulas.length)));
  const details = element("details", { class: "sheet" }, heading);
  const item = ({ name, text, mathml }: Topic["formulas"][number]) => {
    const link = element("a", { href: linkTo("formula", { text }) }, name || "Prove it");
    return element("li", {}, link, typeset(`<p><math displaystyle="true">${mathml}</math></p>`));
  };
  const fill = () => details.append(element("ul", { class: "formulas" }, ...formulas.map(item)));
  if (isOpen) fill();
  else details.addEventListener("toggle", fill, { once: true });
  details.open = isOpen;
  return details;
}
