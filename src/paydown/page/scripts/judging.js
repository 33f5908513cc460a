// Rating, comparing, accepting and retraining. Only a served page has these.
import { breakable, card, html, note, route } from "./dom.js";
import { picture } from "./evidence.js";
import { kindOf, load, nameOf, store, token } from "./store.js";

export const status = html("p.status", { role: "status" });
const skippedQuestions = { rate: [], compare: [] };
let waiting = false;

async function post(action, body = {}) {
  const response = await fetch(`/api/${action}`, {
    method: "POST",
    headers: { "X-Paydown-Token": token },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

// One at a time, so that a key held down cannot answer a question twice.
async function attempt(work) {
  if (waiting) return;
  waiting = true;
  try {
    status.textContent = await work();
  } catch (error) {
    status.textContent = `Not stored: ${error.message}`;
  }
  waiting = false;
}

async function reloadData() {
  load(await post("data"));
  if (location.hash === route("overview")) dispatchEvent(new Event("hashchange"));
  else location.hash = route("overview");
}

const keyed = (key, label, work) =>
  html(
    "button",
    { type: "button", "aria-keyshortcuts": key, onclick: () => attempt(work) },
    html("kbd", {}, key),
    label,
  );

function ratingButtons(id, then) {
  const answer = (rating) => async () => {
    await post("rate", { id, rating });
    await then();
    return rating ? `Stored a rating of ${rating}.` : "Stored: not a problem.";
  };
  const grades = ["Very low", "Low", "Medium", "High", "Very high"].map((label, index) =>
    keyed(String(index + 1), label, answer(index + 1)),
  );
  return [grades, keyed("n", "Not a problem", answer(0))];
}

export function judgementCard(item) {
  const reason = html("input", { placeholder: "Why is it there by design?", "aria-label": "Reason", required: true });
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(() =>
      post("accept", { id: item.id, reason: reason.value })
        .then(reloadData)
        .then(() => "Accepted. It has left the list."),
    );
  };
  return card(
    "How much does it matter?",
    html(
      "div.actions",
      {},
      ratingButtons(item.id, () => {}),
    ),
    html("form.actions", { onsubmit }, reason, html("button", {}, "Accept")),
  );
}

export function retrainButton() {
  const retrain = async () => {
    status.textContent = "Training…";
    const lines = await post("train");
    await reloadData();
    return lines.join("\n").replace(/\n +/g, " ");
  };
  return html("button.primary", { type: "button", onclick: () => attempt(retrain) }, "Retrain");
}

function question(kind, title, buttons) {
  const view = html("div", {}, note("Choosing a question…"));
  const advance = async () => {
    const ids = await post(`next-to-${kind}`, { skipped: skippedQuestions[kind] });
    const items = ids.map((id) => store.byId.get(id));
    const skip = async () => {
      skippedQuestions[kind].push(ids);
      await advance();
      return "Skipped.";
    };
    if (items.includes(undefined)) return skip(); // accepted, or left out for size
    const panels = items.map((item) =>
      card([html("span.badge", {}, kindOf(item)), breakable(nameOf(item))], html("p", {}, item.message), picture(item)),
    );
    const asked = [
      html("div.actions", {}, buttons(ids, advance), keyed("s", "Skip", skip)),
      html(ids.length > 1 ? "div.pair" : "div", {}, panels),
    ];
    view.replaceChildren(
      html("h1", {}, title),
      ...(ids.length
        ? asked
        : [card("", note(`There is nothing left to ${kind}. Retrain to learn from the answers.`))]),
    );
  };
  advance().catch((error) => view.replaceChildren(note(error.message)));
  return view;
}

export const rateView = () =>
  question("rate", "How much does this matter?", ([id], advance) => ratingButtons(id, advance));

export function compareView() {
  return question("compare", "Which does more harm?", ([id, other], advance) => {
    const answer = (worse) => () =>
      post("compare", { id, other, worse })
        .then(advance)
        .then(() => "Stored a comparison.");
    return [
      keyed("a", "The left", answer("first")),
      keyed("e", "Equal", answer("equal")),
      keyed("b", "The right", answer("second")),
    ];
  });
}
