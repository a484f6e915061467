// What a search found.

const inScenario = (stories, scenario) => `${countedStories(stories)} of “${scenario.name}”`;

/** For each kind of result: its heading, and an entry's link and description. Earlier kinds win ties. */
const RESULT_KINDS = new Map([
  ["scenario", { title: "Scenarios", draw: ({ item }) => [scenarioLink(item), countedStories(item.stories)] }],
  ["place", { title: "Places", draw: ({ item }) => [placeLink(item.name), item.stated ? `a reason given ${times(item.stated)}` : "no reason given"] }],
  ["character", { title: "Characters", draw: ({ item }) => [link(to.character(item), item.name), `${counted(item.events, "event")} in ${item.document}`] }],
  ["activity", { title: "Activities", draw: ({ item, size }) => [link(to.activity(item), item), `${times(size)}, at ${counted(placesOf(item).length, "place")}`] }],
  ["step", { title: "Steps", draw: ({ item: { scenario, index }, size }) => [link(to.step(scenario, index), scenario.steps[index].sentence), inScenario(size, scenario)] }],
  ["role", { title: "Roles", draw: ({ item: { scenario, index }, size }) => [link(to.role(scenario, index), scenario.roles[index].name), inScenario(size, scenario)] }],
  ["not a place", { title: "Not taken for places", draw: ({ item: [name, reason] }) => [name, reason] }],
]);

const MAIN_KINDS = ["scenario", "place", "character"];

function resultsView(query = "") {
  const { found, near } = search(query);
  const groups = [...RESULT_KINDS].map(([kind, { title, draw }]) => ({ kind, title, draw, entries: found.filter((entry) => entry.kind === kind) }));
  // "dentist" asks for the scenario or the place before it asks for a role of that very name.
  const rank = ({ kind, entries: [best] }) => Math.max(best.match, MAIN_KINDS.includes(kind) ? Match.SAME_WORDS : Match.ALL_WORDS);
  const drawGroup = ({ title, draw, entries }) => {
    const list = element("ul.results");
    const drawEntry = (entry) => {
      const [name, description] = draw(entry);
      return element("li", name, " ", muted(description, entry.via && `, by the words “${entry.via}”`));
    };
    return section(title, [], list, fill(list, title, entries, 6, drawEntry));
  };
  let outcome = `${counted(found.length, "match", "matches")}, the closest first.`;
  if (found.length === 0) outcome = "Nothing on this page has that name. The search covers names and steps, not the text of the stories.";
  else if (near) outcome = "Nothing has that very name. These are near it.";
  document.getElementById("status").textContent = outcome;
  return [
    heading([], `“${query}”`, outcome),
    groups.filter((group) => group.entries.length > 0).sort((a, b) => rank(a) - rank(b)).map(drawGroup),
  ];
}
