// A board on which the squares of one size light up, one after another.

import { button, element, find, shape } from "../dom.ts";
import { linkTo } from "../link.ts";
import { typeset } from "../typeset.ts";
import type { Visit } from "../visit.ts";
import { say } from "../words.ts";

const STEP_MS = 450;

export async function board(visit: Visit): Promise<void> {
  const [rows, columns] = [Number(visit.value("rows")), Number(visit.value("columns"))];
  const size = Math.min(Number(visit.value("size")), rows, columns);
  visit.field("size").value = String(size);
  for (const name of ["rows", "columns", "size"]) {
    find(`[data-shows=${name}]`, visit.section).textContent = visit.value(name);
  }

  const table = typeset((await visit.ask("board", { rows, columns })).html);
  table.querySelectorAll("tbody tr")[size - 1]?.classList.add("chosen");
  const why = element(
    "a",
    { href: linkTo("formula", { text: generalClaim(rows === columns) }) },
    say("Prove it for any board"),
  );

  const [down, across] = [rows - size + 1, columns - size + 1];
  const corners = grid(down, across);
  const summary = `${down} × ${across} = ${say(corners.length === 1 ? "{0} square of size {1}" : "{0} squares of size {1}", corners.length, size)}`;
  const square = (kind: string, [y, x]: [number, number], side: number) =>
    shape("rect", { class: kind, x, y, width: side, height: side });
  const lit = square("lit", [0, 0], size);
  const dots = corners.map(([y, x]) => shape("circle", { cx: x + 0.5, cy: y + 0.5, r: 0.14 }));
  const picture = shape(
    "svg",
    {
      viewBox: `-0.1 -0.1 ${columns + 0.2} ${rows + 0.2}`,
      role: "img",
      "aria-label": say("A board with {0}", summary),
    },
    ...grid(rows, columns).map((cell) => square((cell[0] + cell[1]) % 2 ? "dark" : "light", cell, 1)),
    lit,
    ...dots,
  );

  const counter = element("span", { class: "counter" });
  let current = 0;
  const light = (place: number) => {
    current = place % corners.length;
    lit.setAttribute("transform", `translate(${current % across} ${Math.floor(current / across)})`);
    for (const [count, dot] of dots.entries()) dot.classList.toggle("counted", count <= current);
    counter.textContent = say("square {0} of {1}", current + 1, corners.length);
  };
  light(0);
  const follow = ({ clientX, clientY }: PointerEvent) => {
    const box = picture.getBoundingClientRect();
    const cell = (share: number, cells: number, most: number) =>
      Math.max(0, Math.min(Math.floor(share * cells), most - 1));
    const row = cell((clientY - box.top) / box.height, rows, down);
    light(row * across + cell((clientX - box.left) / box.width, columns, across));
  };
  picture.addEventListener("pointermove", follow);
  picture.addEventListener("pointerdown", follow);

  const controls = [playButton(() => light(current + 1), visit.signal), button(say("Next"), () => light(current + 1))];
  const figure = element(
    "div",
    { class: "chessboard" },
    element("h2", { class: "said" }, summary),
    picture,
    element("div", { class: "actions" }, ...controls, counter),
    element("p", { class: "hint" }, say("A dot marks the top left cell of each square.")),
  );
  visit.show(element("section", { class: "sheet side-by-side" }, figure, element("div", {}, table, why)));
}

function grid(rows: number, columns: number): [number, number][] {
  return Array.from({ length: rows * columns }, (_, place) => [Math.floor(place / columns), place % columns]);
}

function generalClaim(isSquare: boolean): string {
  return isSquare
    ? "1 + 4 + 9 + ... + n^2 = n(n+1)(2n+1)/6"
    : "sum((n-s+1)(m-s+1), s = 1..m) = m(m+1)(3n-m+1)/6 for n >= m >= 1";
}

function playButton(step: () => void, signal: AbortSignal): HTMLButtonElement {
  let timer: number | undefined;
  signal.addEventListener("abort", () => clearInterval(timer));
  return button(say("Play"), (pressed) => {
    clearInterval(timer);
    timer = timer === undefined ? window.setInterval(step, STEP_MS) : undefined;
    pressed.textContent = say(timer === undefined ? "Play" : "Pause");
  });
}
