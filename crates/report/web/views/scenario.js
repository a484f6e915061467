// The list of scenarios, and one scenario with its script.

/** The number of stories shown at each end of a scenario. */
const EXTREME_STORIES = 3;

/** A script needs about this many stories before its counts can be relied on. */
const ENOUGH_STORIES = 10;

const gist = (scenario) => scenario.layout.gist.join(" → ");

function scenarioColumns() {
  return [
    { name: "Scenario", value: (scenario) => scenario.name, draw: scenarioLink },
    countColumn("Stories", (scenario) => scenario.stories, data.scenarios[0]?.stories),
    { name: "Commonest steps", value: gist, draw: (scenario) => muted(gist(scenario)), minor: true },
  ];
}

/** What a reader must know about the scenarios. Where the largest has few stories and most have none, it says so. */
function scenarioNotes() {
  const areWeak = data.scenarios[0]?.stories < ENOUGH_STORIES && data.stories_without_scenario > data.totals.stories_in_scenarios;
  const caution = "Most of this text fits no scenario, and these few may be chance likenesses. `errand run --about TEXT` gathers the passages about an occasion that you name.";
  return areWeak ? [caution, ...data.scenario_notes] : data.scenario_notes;
}

function scenariosView() {
  return [
    heading([], "Scenarios", "A scenario is a kind of occasion that several stories tell of. Its script says who does what, and in what order."),
    notices(scenarioNotes()),
    leftOut(data.scenarios.length, data.totals.scenarios, "scenarios, those with the most stories", "script.tsv"),
    tableSection({ title: "All scenarios", columns: scenarioColumns(), rows: data.scenarios, limit: 200 }),
  ];
}

/** A step's number in a circle of its role's colour. */
function badge(scenario, index) {
  const row = scenario.layout.rows[index];
  return element(`span.badge.role-${row.colour}${row.optional ? ".optional" : ""}`, String(index + 1));
}

/** A step's sentence, with its role set apart. */
function stepWords(scenario, index) {
  const row = scenario.layout.rows[index];
  return [element(`span.actor.role-${row.colour}`, row.actor), row.action];
}

const stepLink = (scenario, index) => element("a.step", { href: to.step(scenario, index) }, stepWords(scenario, index));

function scriptCsv(scenario) {
  const row = (step, index) => [
    index + 1, step.sentence, scenario.roles[step.role]?.name, step.stories, scenario.stories, step.optional,
    scenario.layout.rows[index].order.join("; "),
  ];
  return csv([["Step", "Who does what", "Role", "Stories", "Of stories", "Optional", "Order"], ...scenario.steps.map(row)]);
}

function scriptSection(scenario, title) {
  const { rows, subtitle, numbers_legend: numbers, shapes_legend: shapes } = scenario.layout;
  if (rows.length === 0) return element("p.notice", subtitle);
  // The line under a circle shows how the next step follows.
  const drawRow = (row, index) => element(`li.role-${row.colour}.then-${rows[index + 1]?.join ?? "end"}`,
    badge(scenario, index),
    element("span.what", stepLink(scenario, index), row.optional && element("span.unseen", " (optional)")),
    element("span.measure", bar(row.share), element("span", thousands(row.stories), element("span.unit", ` of ${countedStories(scenario.stories)}`))),
    element("span.order", row.order.map((words) => element("span", words))));
  const tools = [svgButton(scenario.name, scenario.svg), csvButton(scenario.name, () => scriptCsv(scenario))];
  const columns = ["", "Who does what", `Stories, of ${thousands(scenario.stories)}`, "Order"];
  return section(title, tools,
    element("div.script-head", { "aria-hidden": "true" }, columns.map((name) => element("span", name))),
    element("ol.script", rows.map(drawRow)),
    explanation(numbers, " ", shapes));
}

/** "waiter (20), waitress (12)". */
const wordingsInWords = (wordings) => wordings.map(([words, stories]) => `${words} (${thousands(stories)})`).join(", ");

function roleSection(scenario) {
  const rows = scenario.roles.map((role, index) => ({ ...role, index })).sort((a, b) => b.stories - a.stories);
  const calledBy = (role) => wordingsInWords(role.wordings.slice(0, 6));
  const columns = [
    { name: "Role", value: (role) => role.name, draw: (role) => link(to.role(scenario, role.index), role.name) },
    countColumn("Stories", (role) => role.stories, scenario.stories),
    { name: "Words for it, with their stories", value: calledBy, draw: (role) => muted(calledBy(role)), minor: true },
  ];
  return tableSection({ title: "People and things", of: scenario.name, columns, rows, limit: 10 });
}

function extremeStories(scenario) {
  const stories = storiesOf(scenario);
  if (stories.length === 0 || scenario.steps.length === 0) return storyTable("Stories", scenario, stories);
  const count = Math.min(EXTREME_STORIES, Math.floor(stories.length / 2));
  if (count === 0) return storyTable("Stories", scenario, stories);
  const card = (story) => element("li",
    link(to.story(story), story.name), " ", muted(`typicality ${story.typicality.toFixed(2)}`),
    data.quotes_text && element("blockquote", opening(story, 170)));
  const end = (title, some) => element("div", element("h3", title), element("ul.excerpts", some.map(card)));
  const all = stories.length < scenario.stories ? `The ${countedStories(stories.length)} on this page` : `All ${countedStories(stories.length)}`;
  return section("Stories", link(to.stories(scenario), all),
    explanation(TYPICALITY),
    element("div.two-columns", end("Most typical", stories.slice(0, count)), end("Least typical", stories.slice(-count).reverse())));
}

function scenarioView(name) {
  const scenario = scenarioNamed.get(name);
  if (!scenario) return null;
  const place = ([name, stories]) => [placeLink(name), ` (${countedStories(stories)})`];
  const facts = [
    scenario.places.length > 0 && ["Set at ", joined(scenario.places.slice(0, 4).map(place), ", ", " and "), ". "],
    scenario.keywords.length > 0 && ["Words that mark it: ", element("i", scenario.keywords.slice(0, 8).join(", ")), "."],
  ].filter(Boolean);
  const hasSteps = scenario.steps.length > 0;
  return [
    heading([link(address("scenarios"), "Scenarios")], scenario.layout.title, scenario.layout.subtitle),
    facts.length > 0 && element("p", facts),
    hasSteps && scenario.stories < ENOUGH_STORIES &&
      element("p.notice", "These are few stories, so read this script as a summary of them, not as what usually happens."),
    hasSteps && scriptSection(scenario, "Script"),
    extremeStories(scenario),
    roleSection(scenario),
  ];
}
