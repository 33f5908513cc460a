// One finding: its picture, its lines, its score, its history and the plan.
import { contributionBars, historyChart } from "./charts.js";
import { breakable, card, counted, html, link, note, number, route } from "./dom.js";
import { edgeDetails, edgeList, picture } from "./evidence.js";
import { judgementCard } from "./judging.js";
import { edgesOf, filesOf, gradeOf, kindOf, nameOf, store, token } from "./store.js";

function cuts(item, plan) {
  const edges = edgesOf(item);
  const edgeFor = (source, target) => edges.find((edge) => edge.source === source && edge.target === target);
  const proof = plan.optimal ? "No cut is cheaper." : "This is a quick answer; paydown plan looks for the cheapest.";
  return [
    html(
      "p",
      {},
      `Cutting ${counted(plan.count, "dependency", "dependencies")} on ${counted(plan.lines, "line")} leaves no cycle. ${proof}`,
    ),
    plan.cuts.map(([source, target, advice], index) => edgeDetails(edgeFor(source, target), advice, index < 3)),
    plan.count > plan.cuts.length &&
      note(`These are the best ${plan.cuts.length}; paydown plan --format json has all.`),
  ];
}

function whatToDo(item) {
  const name = item.elements[0];
  const some = (names) => names.slice(0, 6).join(", ") + (names.length > 6 ? ` and ${names.length - 6} more` : "");
  const groups =
    item.smell === "god-component" ? (store.plan.splits.find((each) => each.component === name)?.groups ?? []) : [];
  const classes = item.smell === "blob" ? store.plan.extractions.filter((each) => each.name === name) : [];
  const steps = [
    ...groups.map((group) => `Move out ${some(group.map((unit) => unit.replace(`${name}.`, "")))}.`),
    ...classes.map(
      (each) =>
        `Extract a class of ${counted(each.lines, "line")}: ${some([...each.fields.slice(0, 2), ...each.methods])}.`,
    ),
  ];
  return card(
    item.cycles ? "Cheapest cuts" : "What to do",
    item.cycles ? cuts(item, store.plan.tangles[item.id]) : html("p", {}, store.guides[item.smell].remedy),
    steps.length > 0 &&
      html(
        "ul",
        {},
        steps.map((step) => html("li", {}, step)),
      ),
  );
}

function scores(item) {
  const title = item.criticality
    ? `Why criticality is ${item.criticality}`
    : `Why severity is ${number(item.severity, 1)} of 10`;
  const unit = item.criticality ? "log odds" : "severity points";
  const byRule = `By rule: its intensity is ${number(item.intensity ?? 0, 2)}, where 1 is twice the threshold.`;
  return [
    item.teamWhy &&
      card("Why the team's model scores it so", contributionBars(item.teamWhy), note("In rating points, from 1 to 5.")),
    card(
      item.criticality && item.origin === "team" ? "The default's view" : title,
      item.why
        ? [contributionBars(item.why), note(`The largest SHAP values of the default model, in ${unit}.`)]
        : note(byRule),
    ),
  ];
}

export function findingView(query) {
  const item = store.byId.get(query.get("id"));
  if (!item)
    return card(
      "No such finding",
      note("It may have been fixed, accepted, or left out for size. ", link(route("findings"), "See all findings.")),
    );
  const facts = [
    `Priority ${number(item.priority, 1)}`,
    item.team_severity && `team severity ${number(item.team_severity, 1)}`,
    item.atdi_share && `ATDI ${number(item.atdi_share)}`,
    item.interest !== undefined && `${number(item.interest, 2)}% of expected fixes`,
    `id ${item.id}`,
  ];
  const related = store.items.filter(
    (other) =>
      other !== item &&
      !other.tangle &&
      !other.cycles &&
      (other.owner ?? other.elements[0]) === (item.owner ?? item.elements[0]),
  );
  const links = [
    item.cycles && link(route("findings", { tangle: item.id }), `Its ${counted(item.cycles, "cycle")}`),
    item.tangle && link(route("finding", { id: item.tangle }), "Its tangle, and the cheapest cuts"),
    ...related
      .slice(0, 10)
      .map((other) => link(route("finding", { id: other.id }), `${kindOf(other)}: `, breakable(nameOf(other)))),
  ].filter(Boolean);
  const hasEdges = !item.owner && item.smell !== "god-component";
  const past = store.summary.commits === null ? note("There is no history to show.") : historyChart(filesOf(item));
  return [
    html("h1", {}, html(`span.badge.${gradeOf(item)}`, {}, kindOf(item)), breakable(nameOf(item))),
    html("p", {}, item.message),
    note(facts.filter(Boolean).join(" · ")),
    html(
      "div.pair.lopsided",
      {},
      html(
        "div",
        {},
        card("", picture(item)),
        whatToDo(item),
        hasEdges && card("The lines behind each edge", edgeList(item)),
      ),
      html(
        "div",
        {},
        token && judgementCard(item),
        scores(item),
        card("Its changes", past),
        links.length > 0 &&
          card(
            "Also here",
            html(
              "ul",
              {},
              links.map((each) => html("li", {}, each)),
            ),
          ),
      ),
    ),
  ];
}
