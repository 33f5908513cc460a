// The report's data, and the ways in which views look things up in it.

export const store = {};
export const token = document.querySelector("meta[name=paydown-token]").content;

function openGraph({ nodes, edges }) {
  const named = nodes.map(([name, loc, component, path]) => ({ name, loc, component, path }));
  return {
    nodes: new Map(named.map((node) => [node.name, node])),
    edges: edges.map(([from, to, weight, cut, places]) => ({
      source: named[from].name,
      target: named[to].name,
      weight,
      cut,
      places,
    })),
  };
}

export function load(data) {
  Object.assign(store, data, {
    previousPlaces: store.entries?.map(([, , id]) => id),
    byId: new Map(data.items.map((item) => [item.id, item])),
    graphs: { unit: openGraph(data.graphs.unit), component: openGraph(data.graphs.component) },
    files: data.files.map(([path, loc, priority, changes, fixes]) => ({ path, loc, priority, changes, fixes })),
    source: new Map(Object.entries(data.source)),
  });
}

export const kindOf = (item) => (item.cycles ? "tangle" : store.guides[item.smell].title);

export function nameOf(item) {
  if (item.cycles) return `${item.elements[0]} and ${item.elements.length - 1} more`;
  return item.tangle ? item.elements.join(" → ") : item.elements[0];
}

export function gradeOf(item) {
  const severity = item.team_severity ?? item.severity;
  return item.criticality ?? (severity >= 7 ? "high" : severity >= 4 ? "medium" : "low");
}

// The edges that make the smell.
export function edgesOf(item) {
  const members = new Set(item.elements);
  const centre = item.elements[0];
  return store.graphs[item.level].edges.filter(({ source, target }) => {
    if (!members.has(source) || !members.has(target)) return false;
    if (item.smell === "hub-like-dependency") return source === centre || target === centre;
    return item.smell === "cyclic-dependency" || source === centre;
  });
}

export function filesOf(item) {
  const subjects = new Set(item.smell === "cyclic-dependency" ? item.elements : item.elements.slice(0, 1));
  const units = [...store.graphs.unit.nodes.values()];
  const inside = units.filter((unit) => subjects.has(item.level === "component" ? unit.component : unit.name));
  const paths = new Set(item.owner ? [item.location.path] : inside.map((unit) => unit.path));
  return store.files.filter((file) => paths.has(file.path));
}
