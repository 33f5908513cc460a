// Builds elements. Text only ever becomes text nodes, never markup.

function fill(element, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

// The tag may carry classes, as in "p.muted".
export function html(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  return fill(document.createElement(name), { class: classes.join(" ") || undefined, ...properties }, children);
}

export function svg(tag, properties = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);
}

export const card = (title, ...children) => html("section.card", {}, title && html("h2", {}, title), children);
export const note = (...text) => html("p.muted", {}, text);
export const route = (view, query = {}) =>
  `#/${view}${Object.keys(query).length ? "?" : ""}${new URLSearchParams(query)}`;
export const link = (href, ...text) => html("a", { href }, text);
export const number = (value, digits = 0) =>
  value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const largest = (values) => values.reduce((best, value) => Math.max(best, value), 0);
export const shortened = (name, length) => (name.length > length ? `…${name.slice(1 - length)}` : name);

// Long dotted names and paths may wrap after each separator.
export const breakable = (text) => text.split(/(?<=[./])(?=\D)/).map((part) => [part, html("wbr")]);
