// One search over scenarios, places, activities, steps and characters.

/** How well a name matches, from best to worst. */
const Match = { AS_TYPED: 0, SAME_WORDS: 1, ALL_WORDS: 2, START: 3, RELATED: 4, SLIP: 5, LAST_WORDS: 6, NONE: 7 };

/** For each activity, the places where the text has it: `{place, purpose, mention}`. */
let placesByActivity;

function placesOf(activity) {
  if (!placesByActivity) {
    placesByActivity = new Map();
    for (const place of data.places) {
      for (const [kind, answers] of [["purpose", place.purposes], ["mention", place.mentions]]) {
        for (const answer of answers) {
          if (!placesByActivity.has(answer.activity)) placesByActivity.set(answer.activity, []);
          const found = placesByActivity.get(answer.activity);
          if (found.at(-1)?.place !== place) found.push({ place });
          found.at(-1)[kind] = answer;
        }
      }
    }
  }
  return placesByActivity.get(activity) ?? [];
}

function phrase(text) {
  const words = mainWords(text);
  const wordStems = words.map(stem);
  return { text: text.toLowerCase(), words, stems: wordStems, joined: stem(words.join("")), key: wordStems.join(" ") };
}

/** Everything that can be found. `names` are what it is called, and `related` are words that only point to it. */
function searchEntries() {
  const entries = [];
  const add = (kind, item, size, names, related = []) =>
    entries.push({ kind, item, size, names: names.map(phrase), related: related.map(phrase) });
  const words = (wordings) => wordings.map(([wording]) => wording);
  for (const scenario of data.scenarios) {
    add("scenario", scenario, scenario.stories, [scenario.name], [...scenario.keywords, ...words(scenario.places)]);
    scenario.steps.forEach((step, index) => add("step", { scenario, index }, step.stories, [step.sentence], words(step.wordings)));
    scenario.roles.forEach((role, index) => add("role", { scenario, index }, role.stories, [role.name], words(role.wordings)));
  }
  for (const place of data.places) add("place", place, place.stated, [place.name]);
  for (const character of data.characters) add("character", character, character.events, [character.name, ...character.other_names]);
  placesOf("");
  for (const [activity, found] of placesByActivity) {
    const answers = found.flatMap(({ purpose, mention }) => [purpose, mention]).filter(Boolean);
    const also = new Set(answers.flatMap((answer) => answer.also ?? []));
    add("activity", activity, sum(answers.map((answer) => answer.count)), [activity], [...also]);
  }
  for (const notPlace of data.not_places) add("not a place", notPlace, 0, [notPlace[0]]);
  return entries;
}

const hasAllWords = (name, query) => query.stems.every((wanted) => name.stems.includes(wanted));

function matchOf(name, query) {
  if (name.text === query.text) return Match.AS_TYPED;
  if (query.words.length === 0 || name.words.length === 0) return Match.NONE;
  if (name.key === query.key || name.joined === query.joined) return Match.SAME_WORDS;
  if (hasAllWords(name, query)) return Match.ALL_WORDS;
  const everyWord = (fits) =>
    query.words.every((word, index) => name.stems.includes(query.stems[index]) || name.words.some((known) => fits(word, known)));
  if (everyWord((word, known) => known.startsWith(word))) return Match.START;
  if (everyWord((word, known) => isSlip(word, known) || isSlip(word, `${known}s`))) return Match.SLIP;
  return query.key.endsWith(` ${name.key}`) ? Match.LAST_WORDS : Match.NONE;
}

let allEntries;

/**
 * The entries that match `text`, the best first, and whether they are only near it. Slips of the keyboard, and then
 * names that end the query ("village library"), count only if nothing matches better.
 */
function search(text) {
  allEntries ??= searchEntries();
  const query = phrase(text.trim());
  let found = [];
  for (const entry of allEntries) {
    const via = query.words.length > 0 && entry.related.find((name) => hasAllWords(name, query));
    let match = via ? Match.RELATED : Match.NONE;
    for (const name of entry.names) match = Math.min(match, matchOf(name, query));
    if (match !== Match.NONE) found.push({ ...entry, match, via: match === Match.RELATED && via.text });
  }
  const best = found.reduce((least, entry) => Math.min(least, entry.match), Match.NONE);
  const near = best > Match.RELATED;
  found = found.filter((entry) => entry.match <= Math.max(best, Match.RELATED));
  // Of the names that are near, one with no further words is the likeliest to be meant.
  const extraWords = (entry) => (near ? Math.abs(entry.names[0].words.length - query.words.length) : 0);
  found.sort((a, b) => a.match - b.match || extraWords(a) - extraWords(b) || b.size - a.size);
  return { found, near };
}
