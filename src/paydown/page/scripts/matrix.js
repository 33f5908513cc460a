// A dependency matrix. Users come before what they use, so only what closes a cycle lies below the diagonal.
import { counted, html, largest, note, shortened, svg } from "./dom.js";

const [LABELS, MOST_ROWS] = [330, 160];

export function matrix(allNodes, allEdges, tangles, addressOf) {
  const kept = new Set([...allNodes].sort((one, other) => other.loc - one.loc).slice(0, MOST_ROWS));
  const nodes = allNodes.filter((node) => kept.has(node));
  const row = new Map(nodes.map((node, index) => [node.name, index]));
  const cell = nodes.length > 40 ? 12 : 22;
  const edges = allEdges.filter(({ source, target }) => row.has(source) && row.has(target));
  const peak = Math.log(1 + largest(edges.map((edge) => edge.weight)));
  const square = (kind, x, y, span = 1) => ({
    class: kind,
    x: LABELS + x * cell,
    y: y * cell,
    width: span * cell - 1,
    height: span * cell - 1,
  });
  const marks = edges.map(({ source, target, weight }) => {
    const [y, x] = [row.get(source), row.get(target)];
    const look = { ...square(x < y ? "alert" : "plain", x, y), opacity: 0.4 + (0.6 * Math.log(1 + weight)) / peak };
    return svg("rect", look, svg("title", {}, `${source} uses ${target} on ${counted(weight, "line")}`));
  });
  const boxes = tangles.map((tangle) => {
    const rows = tangle.elements.filter((name) => row.has(name)).map((name) => row.get(name));
    return rows.length > 1 && svg("rect", square("tangle", Math.min(...rows), Math.min(...rows), rows.length));
  });
  const labels = nodes.map((node, index) => [
    svg("rect", square("diagonal", index, index)),
    svg(
      "a",
      { href: addressOf(node) },
      svg("title", {}, node.name),
      svg(
        "text",
        { x: LABELS - 8, y: (index + 0.5) * cell + 4, "text-anchor": "end" },
        shortened(node.name.replace(`${node.component}.`, ""), 46),
      ),
    ),
  ]);
  const side = nodes.length * cell;
  return [
    note(
      "A row uses the columns that it marks; columns are in the rows' order. ",
      marks.length
        ? "Orange marks, below the diagonal, close cycles. Each box is a tangle. "
        : "Nothing here depends on anything else here. ",
      nodes.length < allNodes.length && `Only the largest ${MOST_ROWS} of ${allNodes.length} are shown.`,
    ),
    html(
      "div.scroll",
      { tabindex: 0 },
      svg(
        "svg",
        { class: "matrix", viewBox: `0 0 ${LABELS + side} ${side}`, width: LABELS + side },
        boxes,
        labels,
        marks,
      ),
    ),
  ];
}
