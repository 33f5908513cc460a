// Source lines, lightly highlighted.
import { breakable, html, note } from "./dom.js";
import { store } from "./store.js";

const TOKENS = /(^\s*\*.*|\/\/.*|\/\*.*|#.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\p{L}\p{N}_$]+)/u;
const KEYWORDS = new Set(
  `abstract and as async await break case catch class continue def elif else except extends false False final finally for
  from if implements import in instanceof interface is lambda new None not null or private protected public raise return
  self static super switch this throw throws true True try void while with yield`.split(/\s+/),
);

function highlighted(text, marked) {
  return text.split(TOKENS).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part === marked) return html("mark", {}, part);
    if (/^["']/.test(part)) return html("span.string", {}, part);
    if (/^\s*[*/#]/.test(part)) return html("span.comment", {}, part);
    return KEYWORDS.has(part) ? html("span.keyword", {}, part) : part;
  });
}

// `marked` is a name to point out.
export function excerpt(path, numbers, marked) {
  const kept = store.source.get(path) ?? {};
  const shown = numbers.filter((line) => line in kept);
  const margin = Math.min(...shown.filter((line) => kept[line]).map((line) => kept[line].search(/\S/)));
  const rows = shown.map((line) =>
    html("div", {}, html("span.line", {}, line), highlighted(kept[line].slice(margin), marked)),
  );
  return html(
    "figure.code",
    {},
    html("figcaption", {}, breakable(path)),
    rows.length
      ? html("pre", { tabindex: 0 }, rows)
      : note(`Line ${numbers[0]} is left out for size; paydown explain shows it.`),
  );
}
