// The files as a zoomable treemap: size is code, colour is priority.
import { counted, html, largest, link, number, route } from "./dom.js";
import { squarify } from "./squarify.js";
import { store } from "./store.js";

const [MAP_WIDTH, MAP_HEIGHT, HEADING] = [720, 640, 18];
const SHADES = 5;

function folderTree(prefix) {
  const top = { path: prefix, loc: 0, priority: 0, children: new Map() };
  for (const file of store.files.filter((each) => each.loc && each.path.startsWith(prefix))) {
    let node = top;
    for (const name of file.path.slice(prefix.length).split(/(?<=\/)/)) {
      if (!node.children.has(name))
        node.children.set(name, { name, path: node.path + name, loc: 0, priority: 0, children: new Map() });
      node = node.children.get(name);
      node.loc += file.loc;
      node.priority = Math.max(node.priority, file.priority);
    }
  }
  return top;
}

// A folder with one subfolder and nothing else is drawn as one.
function joined(node) {
  const [only] = node.children.values();
  return node.children.size === 1 && only.children.size
    ? joined({ ...only, name: (node.name ?? "") + only.name })
    : node;
}

function tiles(folder, width, height, peak, depth) {
  const children = [...folder.children.values()].map(joined).sort((one, other) => other.loc - one.loc);
  return squarify(children, width, height).map(([node, x, y, w, h]) => {
    const percent = (part, whole) => `${(100 * part) / whole}%`;
    const style = {
      left: percent(x, width),
      top: percent(y, height),
      width: percent(w, width),
      height: percent(h, height),
    };
    const href = node.children.size ? route("overview", { folder: node.path }) : route("findings", { q: node.path });
    const title = `${node.path}: ${counted(node.loc, "code line")}, priority ${number(node.priority, 1)}`;
    const properties = { href, title, "aria-label": title, tabindex: depth > 1 ? -1 : 0 };
    if (node.children.size && w > 56 && h > 56) {
      const inner = html("div.inner", {}, tiles(node, w - 6, h - HEADING - 3, peak, depth + 1));
      return html("div.folder", { style }, html("a", properties, node.name), inner);
    }
    const shade = Math.min(SHADES - 1, Math.ceil(((SHADES - 1) * node.priority) / peak));
    return html(`a.tile.shade${shade}`, { ...properties, style }, w > 44 && h > 17 && node.name.replace(/\.\w+$/, ""));
  });
}

export function treemap(prefix) {
  const parts = prefix.split(/(?<=\/)/).filter(Boolean);
  const crumbs = parts.map((name, index) =>
    link(route("overview", { folder: parts.slice(0, index + 1).join("") }), name),
  );
  const shades = Array.from({ length: SHADES }, (_, shade) => html(`i.shade${shade}`));
  const peak = largest(store.files.map((file) => file.priority)) || 1;
  return [
    html("nav.crumbs", { "aria-label": "Folder" }, link(route("overview"), `${store.name}/`), crumbs),
    html("div.treemap", {}, tiles(joined(folderTree(prefix)), MAP_WIDTH, MAP_HEIGHT, peak, 0)),
    html(
      "p.muted.legend",
      {},
      "Size is code. Priority of its findings: none",
      shades,
      "high. Choose a folder to zoom in, or a file for its findings.",
    ),
  ];
}
