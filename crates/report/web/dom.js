// Elements and small phrases. Strings become text nodes, so the corpus's words are never read as markup.

/** `element("p.note", {title}, ...children)`. The attributes may be left out; false and missing children are. */
function element(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  for (const child of rest.flat(Infinity)) {
    if (child) node.append(child);
  }
  return node;
}

const link = (href, ...children) => element("a", { href }, ...children);
const muted = (...children) => element("span.muted", ...children);
const explanation = (...children) => element("p.explanation", ...children);

const NUMBERS = new Intl.NumberFormat("en");
const thousands = (count) => NUMBERS.format(count);
const counted = (count, singular, plural = `${singular}s`) => `${thousands(count)} ${count === 1 ? singular : plural}`;
const countedStories = (count) => counted(count, "story", "stories");
const times = (count) => ({ 1: "once", 2: "twice" })[count] ?? `${thousands(count)}\u00a0times`;
const capitalised = (text) => text.replace(/^./u, (first) => first.toUpperCase());
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** The items with `separator` between them, and `last` before the last one. */
function joined(items, separator = ", ", last = separator) {
  return items.flatMap((item, index) => (index === 0 ? [item] : [index === items.length - 1 ? last : separator, item]));
}

/** A sentence of errand's own, in which backquotes enclose commands and file names. */
const prose = (text) => text.split("`").map((part, index) => (index % 2 ? element("code", part) : part));
const notices = (notes) => notes.map((note) => element("p.notice", prose(note)));

/** A bar that fills `share` of its track. Its number always stands beside it, so screen readers skip it. */
function bar(share) {
  const fill = element("span");
  fill.style.width = `${100 * share}%`;
  return element("span.bar", { "aria-hidden": "true" }, fill);
}

/** The top of a view: the links that lead to it, its heading, and what it is in a sentence or two. */
function heading(trail, title, ...lead) {
  return [
    trail.length > 0 && element("p.trail", joined(trail, " › ")),
    element("h1", { tabindex: -1 }, title),
    lead.length > 0 && element("p.lead", lead),
  ];
}

/** A part of a view, with `tools` such as buttons beside its heading. */
function section(title, tools, ...children) {
  return element("section", element("div.section-head", element("h2", title), element("div.tools", tools)), children);
}
