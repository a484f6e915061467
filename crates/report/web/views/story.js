// Lists of stories, and one story as it reads against its script.

const TYPICALITY = "Typicality runs from 0 to 1, and says how much of the script a story tells and in how usual an order.";

/** The first words of a story, in about `length` characters. */
function opening(story, length) {
  let text = "";
  for (const [, sentence] of story.sentences) {
    text += `${sentence} `;
    if (text.length > length) return `${text.slice(0, length).replace(/\s+\S*$/, "")} …`;
  }
  return text.trim();
}

/** A table of stories, the most typical first. Without a `scenario`, it names each story's. */
function storyTable(title, scenario, stories) {
  const columns = [
    { name: "Story", value: (story) => story.name, draw: (story) => link(to.story(story), story.name) },
    !scenario && { name: "Scenario", value: (story) => scenarioOf(story).name },
    { ...countColumn("Typicality", (story) => story.typicality, 1), draw: (story) => story.typicality.toFixed(2) },
    data.quotes_text && { name: "Opening", value: (story) => opening(story, 80), draw: (story) => muted(opening(story, 80)), minor: true },
  ];
  const rows = stories.toSorted(mostTypicalFirst);
  return tableSection({ title, of: scenario?.name, about: TYPICALITY, columns: columns.filter(Boolean), rows, limit: 50 });
}

function storiesView(name) {
  const scenario = scenarioNamed.get(name);
  if (name !== undefined && !scenario) return null;
  const stories = scenario ? storiesOf(scenario) : data.stories;
  return [
    heading(scenario ? scenarioTrail(scenario) : [], "Stories", "A story is a document, or a passage of a long one, that tells of one occasion."),
    leftOut(stories.length, scenario?.stories ?? data.totals.stories, "stories, the most and the least typical", "stories.jsonl"),
    storyTable(scenario ? capitalised(scenario.name) : "Stories that have a scenario", scenario, stories),
  ];
}

function storyText(scenario, sentences, current) {
  const draw = (words, { step, role }) => {
    // The protagonist is in nearly every sentence.
    if (role === 0) return words;
    if (step === undefined) return element("span.filler", { title: `Role: ${scenario.roles[role].name}` }, words);
    const attributes = { href: to.step(scenario, step), title: `Step ${step + 1}: ${scenario.steps[step].sentence}` };
    return element(`a.told.role-${scenario.layout.rows[step].colour}`, attributes, element("mark", words), element("sup", String(step + 1)));
  };
  const drawSentence = (sentence, index) =>
    [element(index === current ? "span.current" : "span", marked(sentence, sentence.marks, draw)), " "];
  return [
    element("p.story", sentences.map(drawSentence)),
    explanation("A marked word is a step, with its number in the script. A dotted line is under a word that fills a role other than the protagonist’s."),
  ];
}

function storyView(number, sentenceNumber) {
  const story = storyNumbered.get(Number(number));
  if (!story) return null;
  const scenario = scenarioOf(story);
  const sentences = story.sentences.map(unpacked);
  const steps = sentences.flatMap((sentence) => sentence.marks.map((mark) => mark.step));
  const told = [...new Set(steps.filter((step) => step !== undefined))];
  const source = [
    story.file && `${story.file}, line ${thousands(sentences[0]?.line ?? 1)}`,
    ...story.fields.map(([name, value]) => `${name}: ${value}`),
  ].filter(Boolean);
  const rarer = [...scenario.steps.keys()].filter((step) => !told.includes(step) && !story.unsaid.includes(step));
  const hasScript = scenario.steps.length > 0;
  const lists = hasScript && [
    section("Steps, as it tells them", [], told.length ? stepList(scenario, told) : explanation("None.")),
    section("Left unsaid", [], story.unsaid.length
      ? [explanation("Most stories of this scenario tell of these steps."), stepList(scenario, story.unsaid)]
      : explanation("It has every step that most stories tell of."),
    rarer.length > 0 && [explanation("It leaves out these optional steps."), stepList(scenario, rarer)]),
  ];
  return [
    heading(scenarioTrail(scenario), story.name, "A story of ", scenarioLink(scenario), ".",
      hasScript && ` It tells ${told.length} of the ${counted(scenario.steps.length, "step")}, and its typicality is ${story.typicality.toFixed(2)}.`),
    explanation(hasScript && TYPICALITY),
    data.quotes_text
      ? element("div.with-aside",
        element("div", storyText(scenario, sentences, sentenceNumber - 1), element("cite", source.join(" · "))),
        element("aside", lists))
      : element("div.two-columns", lists),
  ];
}
