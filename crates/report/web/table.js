// Lists and tables that show their first items, and all of them on request and on paper.

/** The lists that the reader has opened in full, so that Back finds them as they were. */
const openedLists = new Set();

/** Fills `parent` with the first `limit` of `items`, and returns the button that adds the rest, if there are more. */
function fill(parent, name, items, limit, draw) {
  const key = `${location.hash} ${name}`;
  const shown = openedLists.has(key) ? items.length : limit;
  const add = (some) => some.forEach((item) => parent.append(draw(item)));
  add(items.slice(0, shown));
  if (items.length <= shown) return null;
  const showAll = (event) => {
    add(items.slice(shown));
    openedLists.add(key);
    button.remove();
    if (event.isTrusted) parent.children[shown].querySelector("a")?.focus({ preventScroll: true });
  };
  const button = element("button.more", { type: "button", click: showAll }, `Show all ${thousands(items.length)}`);
  return button;
}

addEventListener("beforeprint", () => document.querySelectorAll("button.more").forEach((button) => button.click()));

/**
 * A table of `rows`. A column has a `name` and a `value`, which is what is saved. It may have `draw` for what is
 * shown, `isNumber`, `barUpTo` for the value that fills its bar, and `minor` if a phone can do without it.
 */
function table(name, columns, rows, limit = 30) {
  const classes = (column) => `${column.isNumber ? ".number" : ""}${column.minor ? ".minor" : ""}`;
  const cell = (column, row) => {
    const value = column.value(row);
    const shown = column.draw?.(row) ?? (column.isNumber ? thousands(value) : value);
    const content = column.barUpTo ? element("span.measure", bar(value / column.barUpTo), element("span", shown)) : shown;
    return element(`td${classes(column)}`, content);
  };
  const head = element("tr", columns.map((column) => element(`th${classes(column)}`, { scope: "col" }, column.name)));
  const body = element("tbody");
  const more = fill(body, name, rows, limit, (row) => element("tr", columns.map((column) => cell(column, row))));
  return [element("table", { "aria-label": name }, element("thead", head), body), more];
}

function tableButton(name, columns, rows) {
  const values = (row) => columns.map((column) => column.value(row));
  return csvButton(name, () => csv([columns.map((column) => column.name), ...rows.map(values)]));
}

/** A section that is a table with its explanation, or nothing if there are no rows. `of` names the saved file. */
function tableSection({ title, of, about, columns, rows, limit, after }) {
  if (rows.length === 0) return null;
  const name = of ? `${of}: ${title}` : title;
  return section(title, tableButton(name, columns, rows), about && explanation(about), table(name, columns, rows, limit), after);
}

/** A column of counts with bars, of which `most` fills one. */
const countColumn = (name, value, most) => ({ name, value, isNumber: true, barUpTo: most });
