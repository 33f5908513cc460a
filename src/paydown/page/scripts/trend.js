// The index over releases or dates.
import { frame } from "./charts.js";
import { card, html, largest, note, number, shortened, svg } from "./dom.js";
import { store } from "./store.js";

export function trendView() {
  const points = store.trend;
  if (!points.length)
    return card("Trend", note("This report has none. Make it with --trend to see the debt over releases."));
  const { y, figure } = frame(largest(points.map((point) => point.atdi)) || 2, "Architectural debt index");
  const x = (index) => 110 + (730 * index) / Math.max(1, points.length - 1);
  figure.append(
    svg("polyline", { class: "curve", points: points.map((point, index) => `${x(index)},${y(point.atdi)}`).join(" ") }),
  );
  for (const [index, point] of points.entries()) {
    figure.append(svg("circle", { class: "plain", cx: x(index), cy: y(point.atdi), r: 4 }));
    figure.append(svg("text", { x: x(index), y: 280, "text-anchor": "middle" }, shortened(point.label, 10)));
  }
  const names = (briefs) =>
    briefs?.length
      ? html(
          "details",
          {},
          html("summary", {}, briefs.length),
          html(
            "ul",
            {},
            briefs.map((each) => html("li", {}, `${store.guides[each.smell].title}: ${each.name}`)),
          ),
        )
      : "–";
  const row = (tag, cells) =>
    html(
      "tr",
      {},
      cells.map((cell) => html(tag, {}, cell)),
    );
  const rows = points.map((point) =>
    row("td", [
      point.label,
      point.date,
      number(point.atdi),
      number(point.atdi_density, 1),
      point.tangles,
      names(point.change?.born),
      names(point.change?.removed),
    ]),
  );
  return card(
    "Trend",
    figure,
    html("table", {}, row("th", ["Revision", "Date", "ATDI", "Density", "Tangles", "Born", "Removed"]), rows.reverse()),
  );
}
