// Tables of scores, with a plain sentence for each kind of score.

/** What the scores mean, each with the column headings that it explains. */
const SCORE_MEANINGS = [
  [/MRR(?!_)/, "MRR is the mean of 1 / the rank of the right answer: 1 if it is always first, 0.5 if it is always second."],
  [/MRR_E/, "MRR_E is the mean of 1 / the rank of the first answer that is exactly right: 1 if it is always first, 0.5 if always second."],
  [/MRR_P/, "MRR_P is like it, but gives half the credit to an answer that has only the right verb or the right noun."],
  [/(Recall|R)\s?(@|at )/i, "R@10, or recall at 10, is how often the right answer is among the first 10; likewise for other numbers."],
  [/^top\s?-?\d/i, "TOP1, TOP2 and TOP3 are the mean credit of the best among the first one, two and three answers."],
  [/(avg|average|mean)\.? rank/i, "The average rank is where the right answer comes in the list, so lower is better."],
  [/^p\b/, "p is how often chance alone would give so large a difference from the method that it is tested against."],
];

function scoreCell(cell, isNumber, most) {
  const figure = cell?.Number;
  if (!figure) return element(isNumber ? "td.number" : "td", cell?.Text);
  const fixed = (value) => value.toFixed(figure.digits);
  const shown = element("span", fixed(figure.value), figure.interval && element("small", `[${figure.interval.map(fixed).join(", ")}]`));
  return element("td.number", most > 0 ? element("span.measure", bar(Math.max(0, figure.value) / most), shown) : shown);
}

function scoreSection(table) {
  const figures = (column) => table.rows.flatMap((row) => row.Cells?.[column]?.Number?.value ?? []);
  const numeric = table.columns.map((_, column) => figures(column).length > 0);
  const most = table.plot === null ? 0 : Math.max(...figures(table.plot));
  const drawRow = ({ Cells: cells, Missing: missing }) => element("tr", cells
    ? table.columns.map((_, column) => scoreCell(cells[column], numeric[column], column === table.plot ? most : 0))
    : [element("td", missing.name), element("td.muted", { colspan: table.columns.length - 1 }, prose(`not run: ${missing.why}`))]);
  const head = table.columns.map((name, column) => element(numeric[column] ? "th.number" : "th", { scope: "col" }, name));
  const meanings = SCORE_MEANINGS.filter(([pattern]) => table.columns.some((name) => pattern.test(name))).map(([, meaning]) => meaning);
  return section(link(address("scores", table.id), table.title), csvButton(table.id, () => table.csv),
    explanation(`Data: ${table.data}.`),
    element("div.wide", { tabindex: 0, role: "region", "aria-label": table.title },
      element("table.scores", element("thead", element("tr", head)), element("tbody", table.rows.map(drawRow)))),
    meanings.map((meaning) => explanation(meaning)),
    table.notes.map((note) => explanation(prose(note))));
}

const scoreContents = () => element("ul.plain", data.tables.map((table) => element("li", link(address("scores", table.id), table.title))));

function scoresView(id) {
  const tables = data.tables.filter((table) => id === undefined || table.id === id);
  if (tables.length === 0) return null;
  const trail = id === undefined ? [] : [link(address("scores"), "All scores")];
  return [heading(trail, "Scores", "How well each method answers questions that it did not learn from."), tables.map(scoreSection)];
}
