// The code behind a finding.
import { excerpt } from "./code.js";
import { diagram } from "./diagram.js";
import { breakable, counted, html, largest, note, number } from "./dom.js";
import { edgesOf, store } from "./store.js";

const MOST_LISTED = 40;

function unitSizes(component) {
  const units = [...store.graphs.unit.nodes.values()]
    .filter((unit) => unit.component === component)
    .sort((one, other) => other.loc - one.loc);
  const peak = largest(units.map((unit) => unit.loc));
  const row = (unit) => [
    html("span", {}, breakable(unit.name)),
    html("div", {}, html("div.size", { style: { width: `${(100 * unit.loc) / peak}%` } })),
    html("span.figure", {}, number(unit.loc)),
  ];
  return [
    html("div.bars", {}, units.slice(0, 12).map(row)),
    note(`Code lines of the largest of its ${counted(units.length, "unit")}.`),
  ];
}

// What shows the smell at a glance.
export function picture(item) {
  if (item.smell === "god-component") return unitSizes(item.elements[0]);
  if (!item.owner) return diagram(item);
  const { path, line } = item.location;
  const partners = item.partners?.map((each) => html("li", {}, breakable(each.method), ` (${each.changes} times)`));
  return [
    excerpt(
      path,
      Array.from({ length: Math.min(24, item.end_line - line + 1) }, (_, offset) => line + offset),
    ),
    item.end_line - line >= 24 && note(`It goes on to line ${number(item.end_line)}.`),
    partners && [html("h3", {}, "It changes together with"), html("ul", {}, partners)],
  ];
}

export function edgeDetails(edge, heading, open) {
  const shown = edge.places.flatMap(([, lines]) => lines).length;
  return html(
    "details",
    { open },
    html(
      "summary",
      {},
      breakable(heading),
      html("span.muted", {}, ` ${counted(edge.weight, "line")} `),
      edge.cut > 0 && html("span.badge.cut", {}, "cut"),
    ),
    edge.places.map(([path, lines]) => excerpt(path, lines, edge.target.split(".").at(-1))),
    shown < edge.weight &&
      note(`Left out for size: ${counted(edge.weight - shown, "line")}. paydown explain --all has them.`),
  );
}

export function edgeList(item) {
  const edges = edgesOf(item).sort((one, other) =>
    item.tangle ? one.weight - other.weight : other.weight - one.weight,
  );
  return [
    edges.slice(0, MOST_LISTED).map((edge, index) => edgeDetails(edge, `${edge.source} → ${edge.target}`, index < 2)),
    edges.length > MOST_LISTED && note(`These are the heaviest ${MOST_LISTED} of ${number(edges.length)}.`),
  ];
}
