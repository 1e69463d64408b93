import { drawCard } from "../card.ts";
import { element, shape } from "../dom.ts";
import { linkTo } from "../link.ts";
import type { Piece } from "../protocol.ts";
import type { Visit } from "../visit.ts";
import { say } from "../words.ts";

export async function polyominoes(visit: Visit): Promise<void> {
  const cells = visit.value("cells");
  const { pieces, oneSided, fixed } = await visit.ask("gallery", { cells: Number(cells) });
  const chosen = pieces.find((piece) => piece.number === visit.value("piece"));
  if (chosen) {
    const back = element("a", { href: linkTo("polyominoes", { cells }) }, say("All the pieces of this size"));
    const cameFromGallery = visit.output.contains(document.activeElement);
    visit.show(
      element("p", { class: "count" }, back),
      ...drawCard(await visit.ask("piece", { piece: chosen.number }), visit.link),
    );
    if (cameFromGallery) back.focus();
    return;
  }
  visit.field("piece").value = "";
  const free = say(pieces.length === 1 ? "{0} polyomino" : "{0} polyominoes", pieces.length);
  const others = say("{0} if none may be flipped, {1} if none may be turned either", oneSided, fixed);
  const gallery = element("ol", { class: "gallery" });
  for (const piece of pieces) gallery.append(exhibit(piece, cells));
  visit.show(element("p", { class: "count said" }, element("strong", {}, free), ` (${others})`), gallery);
}

function exhibit({ rank, number, rows }: Piece, cells: string): HTMLElement {
  // The rows are padded on the left with zeros.
  const left = Math.min(...rows.map((row) => row.indexOf("1")));
  const [height, width] = [rows.length, (rows[0]?.length ?? 0) - left];
  const squares = rows.flatMap((row, y) => [...row].map((digit, x) => (digit === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const side = Math.max(height, width, 4) + 0.2;
  const picture = shape(
    "svg",
    { viewBox: `${left + (width - side) / 2} ${(height - side) / 2} ${side} ${side}`, "aria-hidden": "true" },
    shape("path", { d: squares.join("") }),
  );
  const label = say("{0}: piece {1}, with the rows {2}", number, rank, rows.join(", "));
  const href = linkTo("polyominoes", { cells, piece: number });
  return element("li", {}, element("a", { href, "aria-label": label }, picture, number));
}
