// The list of characters, and one character.

function characterColumns() {
  const otherNames = (character) => character.other_names.join(", ");
  const isOneDocument = data.characters.every((character) => character.document === data.characters[0].document);
  return [
    { name: "Character", value: (character) => character.name, draw: (character) => link(to.character(character), character.name) },
    countColumn("Events", (character) => character.events, data.characters[0]?.events),
    isOneDocument
      ? { name: "Other names", value: otherNames, draw: (character) => muted(otherNames(character)), minor: true }
      : { name: "Document", value: (character) => character.document, draw: (character) => muted(character.document) },
  ];
}

function charactersView() {
  const about = "“Events” counts the verbs of which a character is the subject or an object, by name or by pronoun.";
  return [
    heading([], "Characters", "The named people who take part in three events or more. People of the same name in two documents are kept apart."),
    leftOut(data.characters.length, data.totals.characters, "characters, those with the most events", "events.jsonl"),
    tableSection({ title: "All characters", about, columns: characterColumns(), rows: data.characters, limit: 100 }),
  ];
}

function characterView(document, name, activity) {
  const character = data.characters.find((character) => character.document === document && character.name === name);
  if (!character) return null;
  const trail = [link(address("characters"), "Characters")];
  if (activity !== undefined) {
    const action = character.actions.find((action) => action.activity === activity);
    const title = `${name}: ${activity}`;
    return action && [
      heading([...trail, link(to.character(character), name)], title, `The text tells of this ${times(action.count)}.`),
      answerQuotes(title, action, "events.jsonl"),
    ];
  }
  const others = character.other_names;
  const isNamedIn = (story) => story.document === document && story.sentences.some(([, text]) => ` ${plainWords(text).join(" ")} `.includes(` ${plainWords(name).join(" ")} `));
  return [
    heading(trail, name, `A character of ${document}, with a part in ${counted(character.events, "event")}.`,
      others.length > 0 && [" Also called ", joined(others, ", ", " and "), "."]),
    answerSection({
      title: "Events", of: name, name: "Verb", answers: character.actions, total: character.events,
      href: (action) => to.action(character, action), table: "events.jsonl",
    }),
    storyTable("Stories with this name", null, data.stories.filter(isNamedIn)),
  ];
}
