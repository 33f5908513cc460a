// Bruls, Huizing and van Wijk's treemap layout: rows of rectangles that stay near square.
import { sum } from "./dom.js";

// `nodes` are sorted by falling `loc`. Gives [node, x, y, width, height] for each.
export function squarify(nodes, fullWidth, fullHeight) {
  const scale = (fullWidth * fullHeight) / sum(nodes.map((node) => node.loc));
  const placed = [];
  let [x, y, width, height] = [0, 0, fullWidth, fullHeight];
  for (let start = 0, end; start < nodes.length; start = end) {
    const side = Math.min(width, height);
    const worst = (area, last) =>
      Math.max((side ** 2 * nodes[start].loc * scale) / area ** 2, area ** 2 / (side ** 2 * last.loc * scale));
    let area = nodes[start].loc * scale;
    for (end = start + 1; end < nodes.length; end++) {
      const wider = area + nodes[end].loc * scale;
      if (worst(wider, nodes[end]) > worst(area, nodes[end - 1])) break;
      area = wider;
    }
    const depth = area / side;
    let offset = 0;
    for (const node of nodes.slice(start, end)) {
      const length = (node.loc * scale) / depth;
      placed.push(width >= height ? [node, x, y + offset, depth, length] : [node, x + offset, y, length, depth]);
      offset += length;
    }
    if (width >= height) [x, width] = [x + depth, width - depth];
    else [y, height] = [y + depth, height - depth];
  }
  return placed;
}
