// The page's content, the ways into it, and the address of each thing.

const data = JSON.parse(document.getElementById("data").textContent);

const scenarioNamed = new Map(data.scenarios.map((scenario) => [scenario.name, scenario]));
const placeNamed = new Map(data.places.map((place) => [place.name, place]));
const storyNumbered = new Map(data.stories.map((story) => [story.number, story]));

const scenarioOf = (story) => data.scenarios[story.scenario];
const mostTypicalFirst = (a, b) => b.typicality - a.typicality;

/** The stories of a scenario that the page holds, the most typical first. */
const storiesOf = (scenario) => data.stories.filter((story) => scenarioOf(story) === scenario).sort(mostTypicalFirst);

/** A sentence as it is stored, with names for its parts. Each mark has a `step`, a `role` or neither. */
function unpacked([line, text, marks]) {
  return { line, text, marks: marks.map(([start, end, what]) => ({ start, end, step: what.step, role: what.role })) };
}

const address = (...parts) => `#${parts.map((part) => encodeURIComponent(part)).join("/")}`;

// Addresses count steps, roles and sentences from 1, as the page does.
const to = {
  scenario: (scenario) => address("scenario", scenario.name),
  step: (scenario, index) => address("step", scenario.name, index + 1),
  role: (scenario, index) => address("role", scenario.name, index + 1),
  stories: (scenario) => address("stories", scenario.name),
  story: (story) => address("story", story.number),
  sentence: (story, index) => address("story", story.number, index + 1),
  place: (place) => address("place", place.name),
  answer: (place, list, answer) => address("place", place.name, list, answer.activity),
  activity: (activity) => address("activity", activity),
  character: (character) => address("character", character.document, character.name),
  action: (character, action) => address("character", character.document, character.name, action.activity),
  search: (query) => address("search", query.replace(/\p{Surrogate}/gu, "")),
};

const scenarioLink = (scenario) => link(to.scenario(scenario), scenario.name);

/** A place's name, as a link if the page holds the place. */
const placeLink = (name) => (placeNamed.has(name) ? link(to.place(placeNamed.get(name)), name) : name);

/** The sentence that says which table beside the page has what the page leaves out. */
const whereAll = (table) => data.has_folder && [" All are in ", element("code", `tables/${table}`), "."];

/** Says that the page holds only some of a list, or nothing if it holds all. */
function leftOut(shown, total, which, table) {
  if (shown >= total) return null;
  return element("p.notice", `To stay small, this page holds ${thousands(shown)} of the ${thousands(total)} ${which}.`, whereAll(table));
}
