// The frame around the views, and the routing between them.
import { architectureView } from "./architecture.js";
import { html, link, route } from "./dom.js";
import { findingView } from "./finding.js";
import { findingsView } from "./findings.js";
import { compareView, rateView, retrainButton, status } from "./judging.js";
import { overviewView } from "./overview.js";
import { load, store, token } from "./store.js";
import { trendView } from "./trend.js";

load(JSON.parse(document.getElementById("data").textContent));

const views = new Map(
  Object.entries({
    overview: overviewView,
    findings: findingsView,
    finding: findingView,
    architecture: architectureView,
    trend: trendView,
  }),
);
if (token) views.set("rate", rateView).set("compare", compareView);
const tabs = [...views.keys()]
  .filter((name) => name !== "finding" && (name !== "trend" || store.trend.length))
  .map((name) => link(route(name), name));
const content = html("main", { tabindex: -1 });

function render() {
  const [, wanted, query] = location.hash.match(/^#\/(\w+)\??(.*)/) ?? [];
  const name = views.has(wanted) ? wanted : "overview";
  for (const tab of tabs) tab.ariaCurrent = tab.textContent.startsWith(name) ? "page" : null;
  content.replaceChildren(html("div", {}, views.get(name)(new URLSearchParams(query))));
  content.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
}

function pressShortcut(event) {
  if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = { ArrowLeft: "a", ArrowRight: "b" }[event.key] ?? event.key;
  content.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`)?.click();
}

const themeButton = html("button", { type: "button", onclick: switchTheme }, "Light or dark");
document.title = `${store.name} – Paydown`;
document.body.append(
  html(
    "header",
    {},
    html("b", {}, "Paydown"),
    html("span.muted", {}, store.name),
    html("nav", { "aria-label": "Views" }, tabs),
    token && retrainButton(),
    themeButton,
  ),
  status,
  content,
);
addEventListener("hashchange", render);
addEventListener("keydown", pressShortcut);
render();
