// How the page was made, what it leaves out, how to cite it, and what each stage kept.

function funnelSection(stage, funnel) {
  const columns = [
    { name: "What was counted", value: (step) => step.what },
    { name: "Count", value: (step) => step.kept, isNumber: true },
    { name: "Out of", value: (step) => step.of, draw: (step) => (step.of === null ? "" : muted(thousands(step.of))), isNumber: true },
  ];
  return tableSection({ title: `Counts behind the ${stage}`, columns, rows: funnel.steps.filter((step) => step.of !== 0), limit: 60 });
}

function aboutView() {
  const { totals } = data;
  const omissions = [
    leftOut(data.scenarios.length, totals.scenarios, "scenarios", "script.tsv"),
    leftOut(data.stories.length, totals.stories, "stories", "stories.jsonl"),
    leftOut(data.places.length, totals.places, "places", "goals.tsv"),
    leftOut(data.characters.length, totals.characters, "characters", "events.jsonl"),
    totals.quotes_left_out && element("p.notice", "It holds only some of the sentences about places.", whereAll("trips.jsonl")),
  ].filter(Boolean);
  return [
    heading([], "About this page", data.about),
    element("p", "Everything here was found by a program, which misreads some sentences. Follow a number to its sentences before you rely on it. ", sharingNote()),
    section("Citing it", [],
      element("p", `This page was made by errand ${data.version}. Each view has its own address, and prints with that address at its foot. The methods build on two papers:`),
      element("ul.plain",
        element("li", "Tianyu Jiang and Ellen Riloff. 2018. ", element("i", "Learning Prototypical Goal Activities for Locations."), " ACL."),
        element("li", "Rachel Rudinger, Vera Demberg, Ashutosh Modi, Benjamin Van Durme and Manfred Pinkal. 2015. ", element("i", "Learning to Predict Script Events from Domain-Specific Text."), " *SEM."))),
    omissions.length > 0 && section("What it leaves out", [], omissions),
    section("Keys", [], element("p", element("kbd", "/"), " goes to the search. There, ", element("kbd", "Enter"), " opens the first match and ", element("kbd", "↓"), " moves among the matches.")),
    section("Checking the method", [], element("p", link(address("counts"), "The counts"), " say how much each stage read and kept.")),
  ];
}

function countsView() {
  return [
    heading([link(address("about"), "About")], "Counts", "How much each stage read and kept, for those who check the method."),
    funnelSection("scenarios", data.scenario_counts),
    funnelSection("places", data.place_counts),
  ];
}
