// Draws the two sides of a false claim. The series differ in shape as well as in colour.

import { element, shape } from "./dom.ts";
import type { Plot } from "./protocol.ts";
import { language, say, translated } from "./words.ts";

const [WIDTH, HEIGHT] = [440, 250];
const [RIGHT, TOP, BOTTOM] = [WIDTH - 24, 24, HEIGHT - 28];
const DIGIT_WIDTH = 8.5;

type Scale = (value: number) => number;

export function drawPlot(plot: Plot): HTMLElement {
  const places = plot.points.map(([place]) => place);
  const [first, last] = [Math.min(...places), Math.max(...places)];
  const levels = ticks(...valueRange(plot));
  const heights = distinct(levels);
  const left = 14 + DIGIT_WIDTH * Math.max(...heights.map((label) => label.length));
  const [low = 0, high = 1] = [levels[0], levels.at(-1)];
  const x: Scale = (place) => left + 12 + ((RIGHT - left - 24) * (place - first)) / (last - first);
  const y: Scale = (value) => BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low);
  const marks = plot.discrete ? places : ticks(first, last).filter((place) => place >= first && place <= last);
  const labelled = marks.filter((_, count) => Math.abs(last) < 1e5 || count % 2 === 0);

  const [names, keeping] = [plot.names.map(translated), plot.keeping && say("with {0}", plot.keeping)];
  const label = `${say("{0} and {1}, against {2}", ...names, plot.letter)} ${keeping}`;
  const picture = shape(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ...levels.flatMap((level, count) => [
      shape("path", { class: level === 0 ? "axis" : "rule", d: `M${left} ${y(level)}H${RIGHT}` }),
      shape("text", { x: left - 6, y: y(level) + 4, "text-anchor": "end" }, heights[count] ?? ""),
    ]),
    ...distinct(labelled).map((label, count) =>
      shape("text", { x: x(labelled[count] ?? 0), y: BOTTOM + 20, "text-anchor": "middle" }, label),
    ),
    shape("text", { class: "letter", x: RIGHT + 6, y: BOTTOM + 20 }, plot.letter),
    shape("path", { class: "failure", d: `M${x(plot.at)} ${TOP - 6}V${BOTTOM}` }),
    shape("text", { class: "failure", x: x(plot.at), y: TOP - 11, "text-anchor": "middle" }, say("fails here")),
    ...([1, 2] as const).map((side) => series(plot, side, x, y)),
  );
  const keys = names.map((name, side) => element("span", { class: `key side-${side + 1}` }, name));
  const caption = element("figcaption", {}, ...keys, keeping && element("span", {}, keeping));
  return element("figure", { class: "plot" }, picture, caption);
}

function series(plot: Plot, side: 1 | 2, x: Scale, y: Scale): SVGElement {
  const group = shape("g", { class: `side-${side}` });
  let [path, pen] = ["", "M"];
  for (const point of plot.points) {
    const [across, up] = [x(point[0]), y(point[side] ?? Number.NaN)];
    const isSeen = up >= TOP - 1 && up <= BOTTOM + 1;
    if (isSeen) path += `${pen}${across} ${up}`;
    pen = isSeen ? "L" : "M";
    if (!isSeen || !(plot.discrete || point[0] === plot.at)) continue;
    const square = { x: across - 5.5, y: up - 5.5, width: 11, height: 11 };
    group.append(side === 1 ? shape("circle", { cx: across, cy: up, r: 4 }) : shape("rect", square));
  }
  group.prepend(shape("path", { d: path }));
  return group;
}

/** The values to show. Those of a curve near a pole are left out, as they would flatten all the rest. */
function valueRange({ points, discrete, at }: Plot): [number, number] {
  const valuesOf = (some: Plot["points"]) => some.flatMap(([, ...sides]) => sides.filter((side) => side !== null));
  const sorted = valuesOf(points).sort((one, other) => one - other);
  const [lower = 0, upper = 0] = [0.15, 0.85].map((share) => sorted[Math.floor(share * sorted.length)]);
  const isUsual = (value: number) => value >= lower - 2 * (upper - lower) && value <= upper + 2 * (upper - lower);
  const kept = discrete || lower === upper ? sorted : sorted.filter(isUsual);
  const values = [...kept, ...valuesOf(points.filter(([place]) => place === at))];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = Math.max(1, Math.abs(high) / 10);
  return high - low > 1e-9 * Math.abs(high) ? [low, high] : [low - margin, high + margin];
}

/** Round numbers, evenly spaced, from `low` or below to `high` or above. */
function ticks(low: number, high: number): number[] {
  const rough = (high - low) / 5;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((multiple) => multiple * unit >= rough) ?? 10);
  const start = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - start + 1 }, (_, count) => (start + count) * step);
}

/** A label for each value, with just enough digits to tell it from its neighbours. */
function distinct(values: number[]): string[] {
  const isPlain = values.every((value) => value === 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e10));
  const step = Math.abs((values[1] ?? 0) - (values[0] ?? 0)) || 1;
  const label = (value: number) => {
    const digits = Math.floor(Math.log10(Math.abs(value) || step)) - Math.floor(Math.log10(step) + 1e-9) + 1;
    const rounded = Number(value.toPrecision(Math.min(Math.max(digits, 1), 17)));
    const text = isPlain || value === 0 ? String(rounded) : rounded.toExponential().replace("e+", "e");
    return text.replaceAll("-", "−").replace(".", language() === "fr" ? "," : ".");
  };
  return values.map(label);
}
