// One step or one role of a script, with its sentences.

const scenarioTrail = (scenario) => [link(address("scenarios"), "Scenarios"), scenarioLink(scenario)];

function wordingSection(of, wordings, most) {
  const columns = [{ name: "Wording", value: ([words]) => words }, countColumn("Stories", ([, stories]) => stories, most)];
  return tableSection({ title: "How the stories word it", of, columns, rows: wordings, limit: 6 });
}

/** The links of one step to the others, in the script's order. */
function orderSection(scenario, index) {
  const sides = (links) => links.flatMap(({ from, to, agree, disagree }) => {
    if (to === index) return [{ other: from, before: agree, after: disagree }];
    if (from === index) return [{ other: to, before: disagree, after: agree }];
    return [];
  });
  const rows = sides([...scenario.links, ...scenario.either_order]).sort((a, b) => a.other - b.other);
  const columns = [
    { name: "Other step", value: (row) => scenario.steps[row.other].sentence, draw: (row) => stepList(scenario, [row.other]) },
    { name: "Before", value: (row) => row.before, isNumber: true },
    { name: "After", value: (row) => row.after, isNumber: true },
  ];
  const about = "The number of stories in which the other step comes before this one, and after it.";
  return tableSection({ title: "Order", of: scenario.steps[index].sentence, about, columns, rows });
}

/** The sentences with a mark that `wanted` accepts, which `total` stories have. `spare` stand in if none is here. */
function mentionSection(name, scenario, wanted, total, spare = []) {
  const quotes = quotesIn(storiesOf(scenario), wanted);
  const stories = [...new Set(quotes.map((quote) => quote.story))];
  if (stories.length === 0 && spare.length > 0) {
    return quoteSection(name, spare.map(quoteOf), explanation("These are a few of its sentences.", whereAll("mentions.jsonl")));
  }
  const missing = leftOut(stories.length, total, "stories that have it", "mentions.jsonl");
  return data.quotes_text ? quoteSection(name, quotes, missing) : [storyTable("Stories", scenario, stories), missing];
}

function stepView(name, number) {
  const [scenario, index] = [scenarioNamed.get(name), number - 1];
  const step = scenario?.steps[index];
  if (!step) return null;
  const neighbour = (at, words) => scenario.steps[at] && link(to.step(scenario, at), words);
  const neighbours = [neighbour(index - 1, "← Step before"), neighbour(index + 1, "Next step →")];
  return [
    heading(scenarioTrail(scenario), capitalised(step.sentence),
      `Step ${index + 1} of ${scenario.steps.length}, told in ${thousands(step.stories)} of the ${countedStories(scenario.stories)}.`),
    element("p.tools", neighbours),
    element("div.with-aside",
      element("div", mentionSection(step.sentence, scenario, (mark) => mark.step === index, step.stories, step.quotes)),
      element("aside", wordingSection(step.sentence, step.wordings, step.stories), orderSection(scenario, index))),
  ];
}

function roleView(name, number) {
  const [scenario, index] = [scenarioNamed.get(name), number - 1];
  const role = scenario?.roles[index];
  if (!role) return null;
  const taken = [...scenario.steps.keys()].filter((at) => scenario.steps[at].role === index);
  return [
    heading(scenarioTrail(scenario), capitalised(role.name),
      `A role in ${thousands(role.stories)} of the ${countedStories(scenario.stories)}.`),
    element("div.with-aside",
      element("div", mentionSection(role.name, scenario, (mark) => mark.role === index, role.stories)),
      element("aside",
        wordingSection(role.name, role.wordings, role.stories),
        taken.length > 0 && section("Its steps", [], stepList(scenario, taken)))),
  ];
}

const stepList = (scenario, indices) =>
  element("ul.steps", indices.map((index) => element("li", badge(scenario, index), stepLink(scenario, index))));
