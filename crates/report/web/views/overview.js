// The first view: what was found, in plain sentences.

const OVERVIEW_ROWS = 8;

/** Characters are among the main findings if one takes part in this many events, as in a novel. */
const MAIN_CHARACTER_EVENTS = 50;

function scenariosFound() {
  const { scenarios: count, stories_in_scenarios: stories } = data.totals;
  const [first] = data.scenarios;
  const others = data.stories_without_scenario;
  const rest = others > 0 && ` ${counted(others, "other story fits", "other stories fit")} no scenario.`;
  if (count === 1) return [`It found one scenario, `, scenarioLink(first), `, in ${countedStories(stories)}.`, rest];
  const largest = data.scenarios.slice(0, 3).map(scenarioLink);
  return [
    `It found ${counted(count, "scenario")}, or kinds of occasion, in ${countedStories(stories)}`,
    count > 3 ? ". The most told are " : ": ", joined(largest, ", ", " and "), ".", rest,
  ];
}

function placesFound() {
  const withPurpose = data.places.filter((place) => place.stated > 0);
  const places = counted(data.totals.places, "place");
  if (withPurpose.length === 0) return `It found ${places}, but no reason for going to any.`;
  const example = (place) => [placeLink(place.name), ` (${times(place.stated)})`];
  const examples = joined(withPurpose.slice(0, 3).map(example), ", ", " and ");
  return [`Of its ${places}, the text most often gives a reason for going to: `, examples, "."];
}

function charactersFound() {
  const main = data.characters.slice(0, 3).map((character) => link(to.character(character), character.name));
  return [" The characters with the most events are ", joined(main, ", ", " and "), "."];
}

function sharingNote() {
  return data.quotes_text
    ? prose("This page quotes the corpus, so share it only where the corpus may be shared. `errand run --no-text` makes one that does not.")
    : "This page quotes no sentence and names no file.";
}

function overviewView() {
  const part = (title, target, total, columns, rows, notes) => {
    if (rows.length === 0) return notes.length > 0 && section(title, [], notices(notes));
    const all = total > OVERVIEW_ROWS && link(address(target), `All ${thousands(total)} ${target}`);
    return section(title, all, table(title, columns, rows.slice(0, OVERVIEW_ROWS)), notices(notes));
  };
  const only = data.scenarios.length === 1 && data.scenarios[0];
  const hasMainCharacters = data.characters.length > 1 && data.characters[0].events >= MAIN_CHARACTER_EVENTS;
  return [
    heading([], data.title, data.about, " ", data.scenarios.length > 0 && scenariosFound(), hasMainCharacters && charactersFound()),
    data.places.length > 0 && element("p.lead", placesFound()),
    explanation(sharingNote()),
    data.warnings > 0 && explanation(`Some of the input was not used as it stood: the run printed ${counted(data.warnings, "warning")}.`),
    only
      ? [scriptSection(only, "What happens, and in what order"), notices(scenarioNotes())]
      : part("What happens", "scenarios", data.totals.scenarios, scenarioColumns(), data.scenarios, scenarioNotes()),
    part("Why people go to places", "places", data.totals.places, placeColumns(), data.places, data.place_notes),
    hasMainCharacters && part("Who takes part", "characters", data.totals.characters, characterColumns(), data.characters, []),
    !data.has_folder && data.tables.length > 0 && section("Scores", [], scoreContents()),
  ];
}
