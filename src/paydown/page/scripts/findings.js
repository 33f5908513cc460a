// Every finding, with search, filters and sorting. The address keeps the choices, so that it can be shared.
import { breakable, card, html, link, note, number, route } from "./dom.js";
import { gradeOf, kindOf, nameOf, store } from "./store.js";

const ROWS_PER_PAGE = 100;
const GRADES = ["high", "medium", "low"];
const COLUMNS = new Map([
  ["Priority", (item) => -item.priority],
  ["Smell", kindOf],
  ["Where", nameOf],
  ["Harm", (item) => GRADES.indexOf(gradeOf(item))],
  ["Interest", (item) => -(item.interest ?? 0)],
  ["ATDI", (item) => -(item.atdi_share ?? 0)],
]);

function matching({ q = "", kind, harm, tangle, sort }) {
  const key = COLUMNS.get(sort) ?? COLUMNS.get("Priority");
  const text = (item) =>
    `${item.id} ${item.location.path} ${item.cycles || item.tangle ? item.elements.join(" ") : item.elements[0]}`;
  return store.items
    .filter((item) => (tangle ? item.tangle === tangle : kind ? kindOf(item) === kind : !item.tangle))
    .filter((item) => (!harm || gradeOf(item) === harm) && text(item).toLowerCase().includes(q.trim().toLowerCase()))
    .sort((one, other) => (key(one) > key(other)) - (key(one) < key(other)));
}

function findingRow(item) {
  const cells = [
    number(item.priority, 1),
    kindOf(item),
    [
      link(route("finding", { id: item.id }), breakable(nameOf(item))),
      note(breakable(`${item.location.path}:${item.location.line}`)),
    ],
    html(`span.badge.${gradeOf(item)}`, {}, gradeOf(item)),
    item.interest === undefined ? "–" : `${number(item.interest, 2)}%`,
    item.atdi_share === undefined ? "–" : number(item.atdi_share),
  ];
  return html(
    "tr",
    {},
    cells.map((cell) => html("td", {}, cell)),
  );
}

export function findingsView(query) {
  if (!store.items.length) return card("Findings", note("There are none: no smell was found, or all are accepted."));
  const choices = Object.fromEntries(query);
  const [rows, footer] = [html("tbody"), html("div")];
  const show = (limit = ROWS_PER_PAGE) => {
    const found = matching(choices);
    const more = html("button", { type: "button", onclick: () => show(limit + 5 * ROWS_PER_PAGE) }, "Show more");
    rows.replaceChildren(...found.slice(0, limit).map(findingRow));
    const count = found.length
      ? `${number(Math.min(limit, found.length))} of ${number(found.length)}. `
      : "No finding matches. ";
    footer.replaceChildren(
      note(
        count,
        !choices.kind && !choices.tangle && "Cycles are listed as their tangles. ",
        found.length > limit && more,
      ),
    );
    for (const head of heads) head.ariaSort = head.textContent === (choices.sort ?? "Priority") ? "descending" : null;
  };
  const choose = (name, value) => {
    choices[name] = value;
    history.replaceState(null, "", route("findings", choices));
    show();
  };
  const menu = (name, any, options) => {
    const listed = options.map((option) => html("option", { selected: option === choices[name] }, option));
    return html(
      "select",
      { "aria-label": any, onchange: (event) => choose(name, event.target.value) },
      html("option", { value: "" }, any),
      listed,
    );
  };
  const heads = [...COLUMNS.keys()].map((name) =>
    html("th", {}, html("button", { type: "button", onclick: () => choose("sort", name) }, name)),
  );
  const search = html("input", {
    type: "search",
    placeholder: "Search names and paths",
    "aria-label": "Search",
    value: choices.q,
    oninput: (event) => choose("q", event.target.value),
  });
  show();
  return card(
    choices.tangle ? "The cycles of one tangle" : "Findings",
    html(
      "div.actions",
      {},
      search,
      menu("kind", "Any smell", [...new Set(store.items.map(kindOf))].sort()),
      menu("harm", "Any harm", GRADES),
    ),
    html("table", {}, html("thead", {}, html("tr", {}, heads)), rows),
    footer,
  );
}
