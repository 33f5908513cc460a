// Small charts.
import { html, largest, note, number, sum, svg } from "./dom.js";

export function contributionBars(parts) {
  const widest = largest(parts.map(([, , effect]) => Math.abs(effect))) || 1;
  const shown = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : Number(value.toPrecision(4)));
  return html(
    "div.bars",
    {},
    parts.map(([feature, value, effect]) => [
      html("span", {}, `${feature}: `, html("b", {}, shown(value))),
      html(
        "div.track",
        {},
        html(effect < 0 ? "div.lowers" : "div.raises", { style: { width: `${(50 * Math.abs(effect)) / widest}%` } }),
      ),
      html("span.figure", {}, `${effect < 0 ? "−" : "+"}${number(Math.abs(effect), 2)}`),
    ]),
  );
}

export function historyChart(files) {
  const quarters = Array.from({ length: 20 }, (_, index) => 19 - index);
  const [changes, fixes] = ["changes", "fixes"].map((kind) =>
    quarters.map((age) => sum(files.map((file) => file[kind][age] ?? 0))),
  );
  const peak = largest(changes);
  if (!peak) return note("No change in five years, apart from sweeps and reformatting.");
  const bar = (kind) => (count, index) =>
    svg("rect", {
      class: kind,
      x: 20 * index + 2,
      y: 90 - (80 * count) / peak,
      width: 16,
      height: (80 * count) / peak,
    });
  return [
    svg(
      "svg",
      { viewBox: "0 0 400 108", role: "img", "aria-label": "Changes by quarter" },
      changes.map(bar("plain")),
      fixes.map(bar("alert")),
      svg("path", { class: "axis", d: "M0 90H400" }),
      svg("text", { x: 0, y: 104 }, "5 years ago"),
      svg("text", { x: 400, y: 104, "text-anchor": "end" }, "now"),
    ),
    note(
      `${number(sum(changes))} file changes, at most ${peak} a quarter. Orange: the ${number(sum(fixes))} that were fixes.`,
    ),
  ];
}

// A 900 × 300 frame with horizontal rules, and the function that places a value on it.
export function frame(top, title) {
  const y = (value) => 260 - (235 * value) / top;
  const rules = [0, 0.5, 1].map((share) => [
    svg("path", { class: "axis", d: `M70 ${y(share * top)}H880` }),
    svg("text", { x: 62, y: y(share * top) + 4, "text-anchor": "end" }, number(share * top)),
  ]);
  return {
    y,
    figure: svg("svg", { viewBox: "0 0 900 305", "aria-label": title }, svg("text", { x: 0, y: 11 }, title), rules),
  };
}
