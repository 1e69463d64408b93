import { element } from "../dom.ts";
import { linkTo } from "../link.ts";
import type { Topic } from "../protocol.ts";
import { typeset } from "../typeset.ts";
import type { Visit } from "../visit.ts";
import { type Language, language, say, translated } from "../words.ts";

/** A search with no more results than this shows them all at once. */
const MOST_UNFOLDED = 40;

/** A search for any word of a group finds the others. */
const SYNONYMS = [
  "progression sequence series sum suite serie somme",
  "geometric geometrique",
  "arithmetic arithmetique",
  "square carre",
  "divisib divides multiple",
  "inequalit inegalit",
  "binomial pascal choose combination",
  "odd impair",
].map((group) => group.split(" "));

const IGNORED = ["a", "an", "the", "of", "de", "des", "du", "la", "le", "les", "formula", "formule"];

const known: Partial<Record<Language, Topic[]>> = {};

/** In lower case, with no accents, and with `n²` as `n^2`. */
function plain(text: string): string {
  const powers = text.replace(/[⁰¹²³⁴-⁹ⁿ]+/g, "^$&").normalize("NFKD");
  return powers
    .toLowerCase()
    .replace(/\p{M}|['’]s\b/gu, "")
    .replaceAll("−", "-");
}

export async function library(visit: Visit): Promise<void> {
  const tag = language();
  const topics = known[tag] ?? (await visit.ask("library", {})).topics;
  known[tag] = topics;
  const words = plain(visit.value("search"))
    .split(/\s+/)
    .filter((word) => word && !IGNORED.includes(word));
  const wanted = words.map((word) => SYNONYMS.find((group) => group.some((stem) => word.startsWith(stem))) ?? [word]);
  const matching = ({ title, formulas }: Topic): Topic => ({
    title: translated(title),
    formulas: formulas.filter(({ name, text }) => {
      const about = plain(
        `${title} ${translated(title)} ${name} ${translated(name)} ${text} ${text.replaceAll(" ", "")}`,
      );
      return wanted.every((group) => group.some((word) => about.includes(word)));
    }),
  });
  const found = topics.map(matching).filter((topic) => topic.formulas.length > 0);
  const total = found.reduce((sum, topic) => sum + topic.formulas.length, 0);
  const tally = total === 0 ? "No formula has those words." : total === 1 ? "{0} formula" : "{0} formulas";
  const count = element("p", { class: "count said" }, say(tally, total));
  visit.show(count, ...found.map((topic, place) => shelf(topic, total <= MOST_UNFOLDED || place === 0)));
}

function shelf({ title, formulas }: Topic, isOpen: boolean): HTMLElement {
  const heading = element("summary", {}, element("h2", {}, title), element("span", {}, String(formulas.length)));
  const details = element("details", { class: "sheet" }, heading);
  const item = ({ name, text, mathml }: Topic["formulas"][number]) => {
    const link = element("a", { href: linkTo("formula", { text }) }, name ? translated(name) : say("Prove it"));
    return element("li", {}, link, typeset(`<p><math displaystyle="true">${mathml}</math></p>`));
  };
  const fill = () => details.append(element("ul", { class: "formulas" }, ...formulas.map(item)));
  if (isOpen) fill();
  else details.addEventListener("toggle", fill, { once: true });
  details.open = isOpen;
  return details;
}
