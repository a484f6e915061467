// Places: the list, one place, the sentences behind one answer, and where people go for an activity.

/** The lists of a place, by the word that stands for each in an address. */
const ANSWER_LISTS = new Map([
  ["purpose", { of: (place) => place.purposes, says: "The text gives this as the reason for going there" }],
  ["mention", { of: (place) => place.mentions, says: "The text says that this is done there, but not as the reason for going," }],
  ["visit", { of: (place) => place.visits, says: "The text says this, and names no activity," }],
]);

function placeColumns() {
  const reasons = (place) => place.purposes.slice(0, 3).map((answer) => `${answer.activity} (${thousands(answer.count)})`).join(", ");
  return [
    { name: "Place", value: (place) => place.name, draw: (place) => placeLink(place.name) },
    countColumn("Reasons given", (place) => place.stated, data.places[0]?.stated || 1),
    { name: "Commonest reasons", value: reasons, draw: (place) => muted(reasons(place)), minor: true },
  ];
}

function placesView() {
  const about = "“Reasons given” counts the times that the text says why someone goes there, as in “we went to the bakery to buy bread”.";
  return [
    heading([], "Places", "Where people go, and what for."),
    notices(data.place_notes),
    leftOut(data.places.length, data.totals.places, "places, those with the most reasons given", "goals.tsv"),
    tableSection({ title: "All places", about, columns: placeColumns(), rows: data.places, limit: 100 }),
  ];
}

/** A table of answers, which add up to `total` unless the page left the rarest out. */
function answerSection({ title, of, about, name, answers, total, href, table }) {
  const also = (answer) => answer.also && muted(` or ${answer.also.slice(0, 3).join(", ")}`);
  const columns = [
    { name, value: (answer) => answer.activity, draw: (answer) => [link(href(answer), answer.activity), also(answer)] },
    countColumn("Times", (answer) => answer.count, answers[0]?.count),
  ];
  const rest = total - sum(answers.map((answer) => answer.count));
  const after = rest > 0 && explanation(`Rarer ones, which this page leaves out, account for the other ${thousands(rest)}.`, whereAll(table));
  return tableSection({ title, of, about, columns, rows: answers, limit: 12, after });
}

function placeLead(place) {
  const stated = place.stated ? `The text gives a reason for going there ${times(place.stated)}` : "The text never gives a reason for going there";
  const mentioned = place.mentioned > 0 && `, ${place.stated ? "and" : "but"} mentions something done there ${times(place.mentioned)}`;
  return [stated, mentioned, "."];
}

function placeView(name, list, activity) {
  const place = placeNamed.get(name);
  if (!place) return null;
  if (list !== undefined) return answerView(place, list, activity);
  const answers = (list, options) => answerSection({
    of: name, answers: ANSWER_LISTS.get(list).of(place), href: (answer) => to.answer(place, list, answer), table: "pairs.tsv", ...options,
  });
  const scenarios = data.scenarios.filter((scenario) => scenario.places.some(([where]) => where === name));
  const links = (title, items) => items.length > 0 && section(title, [], element("ul.plain", items.map((item) => element("li", item))));
  const visit = (answer) => [link(to.answer(place, "visit", answer), answer.activity), muted(` ${times(answer.count)}`)];
  return [
    heading([link(address("places"), "Places")], capitalised(name), placeLead(place)),
    element("div.with-aside",
      element("div",
        answers("purpose", { title: "Why people go there", name: "Reason", total: place.stated }),
        answers("mention", { title: "What is done there", name: "Activity", total: place.mentioned, about: "The text does not say that these are reasons for going." })),
      element("aside",
        links("Scenarios set there", scenarios.slice(0, 10).map(scenarioLink)),
        links("With no activity named", place.visits.map(visit)),
        place.guesses.length > 0 && section("Guesses", [],
          explanation("No sentence says these of this place. They are errand’s guesses, the likeliest first, and no finding about the corpus."),
          element("p.guesses", place.guesses.join(", "))),
        links("Similar places", place.similar.filter((other) => placeNamed.has(other)).map(placeLink)))),
  ];
}

function answerView(place, list, activity) {
  const kind = ANSWER_LISTS.get(list);
  const answer = kind?.of(place).find((answer) => answer.activity === activity);
  if (!answer) return null;
  const title = `${capitalised(place.name)}: ${activity}`;
  const elsewhere = list !== "visit" && placesOf(activity).length > 1;
  return [
    heading([link(address("places"), "Places"), placeLink(place.name)], title, `${kind.says} ${times(answer.count)}.`),
    element("p",
      answer.also && `The count includes: ${answer.also.join(", ")}. `,
      elsewhere && link(to.activity(activity), "Where else people do this")),
    answerQuotes(title, answer, "trips.jsonl"),
  ];
}

function activityView(activity) {
  const count = (answer) => answer?.count ?? 0;
  const rows = placesOf(activity).toSorted((a, b) => count(b.purpose) - count(a.purpose) || count(b.mention) - count(a.mention));
  if (rows.length === 0) return null;
  const column = (name, list) => ({
    name,
    isNumber: true,
    value: (row) => count(row[list]),
    draw: (row) => (row[list] ? link(to.answer(row.place, list, row[list]), thousands(row[list].count)) : ""),
  });
  const columns = [
    { name: "Place", value: (row) => row.place.name, draw: (row) => placeLink(row.place.name) },
    { ...column("As the reason", "purpose"), barUpTo: count(rows[0].purpose) },
    column("Only mentioned", "mention"),
  ];
  const about = "The times that the text gives it as the reason for going to each place, or only mentions it there. A number leads to its sentences.";
  return [
    heading([link(address("places"), "Places")], capitalised(activity), `An activity at ${counted(rows.length, "place")} of this page.`),
    tableSection({ title: "Where people do it", of: activity, about, columns, rows }),
  ];
}
