// The totals, what to fix first, and the treemap.
import { breakable, card, html, link, note, number, route, sum } from "./dom.js";
import { gradeOf, store } from "./store.js";
import { treemap } from "./treemap.js";

function movement(id, place) {
  const before = store.previousPlaces?.indexOf(id) ?? place;
  if (before === place) return null;
  return html("span.badge.moved", {}, before < 0 ? "new" : `${before > place ? "▲" : "▼"} ${Math.abs(before - place)}`);
}

function entry([title, reasons, id], place) {
  const item = store.byId.get(id);
  return html(
    "li",
    {},
    html(`span.score.${gradeOf(item)}`, { title: `Priority; ${gradeOf(item)} harm` }, number(item.priority, 1)),
    html(
      "div",
      {},
      link(route("finding", { id }), breakable(title)),
      movement(id, place),
      reasons.map((reason) => note(reason)),
    ),
  );
}

export function overviewView(query) {
  const { summary } = store;
  const figures = [
    [number(summary.atdi), "architectural debt index"],
    [number(summary.atdi_density, 1), "per 1,000 code lines"],
    [number(store.items.filter((item) => item.cycles).length), "tangles"],
    [number(sum(Object.values(summary.smells)) - (summary.smells["cyclic-dependency"] ?? 0)), "other smells"],
    [number(summary.loc), "code lines"],
  ];
  const first = store.entries.length
    ? html("ol.entries", {}, store.entries.map(entry))
    : note("Nothing. There is no architectural smell, and no code smell above low criticality, that is not accepted.");
  const accepted = store.accepted.map((each) =>
    html(
      "li",
      {},
      breakable(each.name),
      `: ${each.reason} `,
      each.stale && html("span.badge.cut", {}, `stale: ${each.stale}`),
    ),
  );
  const facts = [...store.facts, ...store.leftOut.map((text) => ["For size", `This page leaves out ${text}.`])];
  return [
    html(
      "div.totals",
      {},
      figures.map(([value, label]) => card("", html("b", {}, value), note(label))),
    ),
    html(
      "div.pair",
      {},
      card("What to fix first", first),
      card("Where the debt is", treemap(query.get("folder") ?? "")),
    ),
    accepted.length > 0 && card("Accepted debt", html("ul", {}, accepted)),
    card(
      "About this analysis",
      html(
        "dl",
        {},
        facts.map(([label, text]) => [html("dt", {}, label), html("dd", {}, text)]),
      ),
    ),
  ];
}
