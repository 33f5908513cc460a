// A smell's graph. A large one is drawn by its components, and then by its heaviest parts: never as a hairball.
import { counted, largest, note, shortened, svg } from "./dom.js";
import { edgesOf, store } from "./store.js";

const [MOST_NODES, MOST_EDGES, MOST_PER_SIDE] = [12, 26, 9];
const heaviestFirst = (one, other) => other.weight - one.weight;

function byComponent(edges) {
  const home = (name) => store.graphs.unit.nodes.get(name).component;
  const merged = new Map();
  for (const edge of edges.filter(({ source, target }) => home(source) !== home(target))) {
    const [source, target] = [home(edge.source), home(edge.target)];
    const before = merged.get(`${source}\n${target}`) ?? { weight: 0, cut: true };
    merged.set(`${source}\n${target}`, {
      source,
      target,
      weight: before.weight + edge.weight,
      cut: before.cut && edge.cut,
    });
  }
  return [...merged.values()];
}

function ring(edges, order) {
  const load = new Map(order.map((name) => [name, 0]));
  for (const { source, target, weight } of edges)
    for (const name of [source, target]) load.set(name, (load.get(name) ?? 0) + weight);
  const all = [...load.keys()];
  const names =
    all.length > MOST_NODES ? all.sort((one, other) => load.get(other) - load.get(one)).slice(0, MOST_NODES) : all;
  const height = names.length === 2 ? 130 : Math.min(420, 140 + 32 * names.length);
  const spot = (index) => {
    const seat = all.length > MOST_NODES ? (5 * index) % MOST_NODES : index; // keeps the heaviest apart
    const angle = Math.PI + (2 * Math.PI * seat) / names.length + (names.length % 4 ? 0 : Math.PI / names.length);
    return [400 + 160 * Math.cos(angle), height / 2 + (height / 2 - 24) * Math.sin(angle)];
  };
  return { height, total: all.length, spots: new Map(names.map((name, index) => [name, spot(index)])) };
}

// Users on the left, and what it uses on the right. One that is both stands on the side of its heavier edge.
function star(edges, centre) {
  const sides = [[], []];
  const seen = new Set([centre]);
  for (const { source, target } of edges) {
    const [side, name] = source === centre ? [sides[1], target] : [sides[0], source];
    if (!seen.has(name) && side.length < MOST_PER_SIDE) side.push(name);
    seen.add(name);
  }
  const height = 70 + 38 * largest(sides.map((side) => side.length));
  const spots = sides.flatMap((side, right) =>
    side.map((name, row) => [name, [right ? 570 : 230, height / 2 + 38 * (row - (side.length - 1) / 2)]]),
  );
  return { height, total: seen.size, spots: new Map([[centre, [400, height / 2]], ...spots]) };
}

function arrow({ source, target, weight, cut }, spots, heaviest) {
  const [[x1, y1], [x2, y2]] = [spots.get(source), spots.get(target)];
  const [bendX, bendY] = [(x1 + x2) / 2 + (y2 - y1) / 9, (y1 + y2) / 2 - (x2 - x1) / 9];
  const back = 19 / Math.hypot(x2 - bendX, y2 - bendY);
  const d = `M${x1} ${y1}Q${bendX} ${bendY} ${x2 + (bendX - x2) * back} ${y2 + (bendY - y2) * back}`;
  const kind = cut ? "cut" : "kept";
  const look = {
    class: `edge ${kind}`,
    "stroke-width": 1 + 4.5 * Math.sqrt(weight / heaviest),
    "marker-end": `url(#${kind})`,
  };
  return svg("path", { d, ...look }, svg("title", {}, `${source} → ${target}: ${counted(weight, "line")}`));
}

function vertex([name, [x, y]]) {
  const centred = Math.abs(x - 400) < 1;
  const place = centred
    ? { x, y: 14, "text-anchor": "middle" }
    : { x: x + (x < 400 ? -13 : 13), y: y + 4, "text-anchor": x < 400 ? "end" : "start" };
  return svg(
    "g",
    {},
    svg("title", {}, name),
    centred && svg("path", { class: "leader", d: `M${x} 20V${y}` }),
    svg("circle", { class: "node", cx: x, cy: y, r: 7 }),
    svg("text", { class: "label", ...place }, shortened(name, 29)),
  );
}

export function diagram(item) {
  const own = edgesOf(item);
  const grouped = item.level === "unit" && item.cycles && item.elements.length > MOST_NODES ? byComponent(own) : [];
  const edges = (grouped.length ? grouped : own).sort(heaviestFirst);
  const { height, total, spots } =
    item.smell === "cyclic-dependency"
      ? ring(edges, grouped.length ? [] : item.elements)
      : star(edges, item.elements[0]);
  const among = edges.filter(({ source, target }) => spots.has(source) && spots.has(target));
  const firstOf = [...spots.keys()].map((name) =>
    among.find(({ source, target }) => source === name || target === name),
  );
  const shown = among.filter((edge, place) => place < MOST_EDGES || firstOf.includes(edge));
  const head = {
    viewBox: "0 0 10 10",
    refX: 2,
    refY: 5,
    markerWidth: 12,
    markerHeight: 12,
    markerUnits: "userSpaceOnUse",
    orient: "auto",
  };
  const markers = ["kept", "cut"].map((kind) =>
    svg("marker", { id: kind, ...head }, svg("path", { class: `head ${kind}`, d: "M0 0L10 5L0 10z" })),
  );
  const arrows = shown.map((edge) => arrow(edge, spots, shown[0].weight));
  return [
    svg(
      "svg",
      { class: "diagram", viewBox: `0 0 800 ${height}`, role: "img", "aria-label": "Dependencies" },
      markers,
      arrows,
      [...spots].map(vertex),
    ),
    note(
      grouped.length > 0 && `Its ${counted(item.elements.length, "unit")} are grouped by component. `,
      shown.length < edges.length &&
        `Shown: the heaviest ${spots.size} of ${total} nodes, and ${shown.length} of ${edges.length} edges. `,
      "Wider edges have more lines.",
      shown.some((edge) => edge.cut) && " Dashed orange ones are proposed cuts.",
    ),
  ];
}
