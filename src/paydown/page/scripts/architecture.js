// Components that open into units, and severity against interest.
import { frame } from "./charts.js";
import { card, counted, html, largest, link, note, number, route, shortened, sum, svg } from "./dom.js";
import { matrix } from "./matrix.js";
import { kindOf, nameOf, store } from "./store.js";

function scatter() {
  const smells = store.items.filter((item) => item.severity && !item.tangle);
  if (!smells.length) return note("There is no architectural smell to plot.");
  if (store.summary.commits === null) return note("Interest is measured from the history, and there is none.");
  const x = (interest) => 90 + 154 * (Math.log10(Math.max(interest, 0.001)) + 3);
  const { y, figure } = frame(10, "Severity");
  const peak = largest(smells.map((item) => item.atdi_share));
  const dots = smells.map((item) => {
    const dot = {
      class: item.cycles ? "dot alert" : "dot plain",
      cx: x(item.interest),
      cy: y(item.severity),
      r: 4 + 14 * Math.sqrt(item.atdi_share / peak),
    };
    return svg(
      "a",
      { href: route("finding", { id: item.id }) },
      svg("title", {}, `${kindOf(item)}: ${nameOf(item)}, ATDI ${number(item.atdi_share)}`),
      svg("circle", dot),
    );
  });
  const ticks = [0.001, 0.01, 0.1, 1, 10, 100].map((tick) =>
    svg("text", { x: x(tick), y: 278, "text-anchor": "middle" }, `${tick}%`),
  );
  const [first] = smells;
  const label = { class: "callout", x: x(first.interest) - 22, y: y(first.severity) + 4, "text-anchor": "end" };
  figure.append(svg("text", label, `${kindOf(first)}: ${shortened(first.elements[0], 30)}`));
  figure.append(
    ...ticks,
    ...dots,
    svg("text", { x: 475, y: 298, "text-anchor": "middle" }, "Interest: the share of expected fixes"),
  );
  return [figure, note("Pay the top right first. Area grows with ATDI; tangles are orange.")];
}

export function architectureView(query) {
  const component = query.get("component");
  const level = component === null ? "component" : "unit";
  const nodes = [...store.graphs[level].nodes.values()].filter(
    (node) => component === null || node.component === component,
  );
  const tangles = store.items.filter((item) => item.cycles && item.level === level);
  const addressOf = (node) =>
    component === null ? route("architecture", { component: node.name }) : route("findings", { q: node.path });
  const grid = matrix(nodes, store.graphs[level].edges, tangles, addressOf);
  if (component === null)
    return [
      card("Severity against interest", scatter()),
      card(`${counted(nodes.length, "component")}: choose one to open it`, grid),
    ];
  return [
    html("nav.crumbs", { "aria-label": "Level" }, link(route("architecture"), "All components"), ` / ${component}`),
    card(`${counted(nodes.length, "unit")}, ${counted(sum(nodes.map((node) => node.loc)), "code line")}`, grid),
  ];
}
