// Sentences of the corpus, with their words marked and their source.

/** The text of `sentence`, with each of `marks` drawn by `draw(words, mark)`. A mark inside another is skipped. */
function marked(sentence, marks, draw) {
  const parts = [];
  let done = 0;
  for (const mark of marks) {
    if (mark.start < done || mark.start === mark.end) continue;
    parts.push(sentence.text.slice(done, mark.start), draw(sentence.text.slice(mark.start, mark.end), mark));
    done = mark.end;
  }
  return [...parts, sentence.text.slice(done)];
}

/** A stored quote as `{sentence, source, story, index}`. It has a story only if the page holds that story. */
function quoteOf({ sentence, source, story }) {
  return { sentence: unpacked(sentence), source, story: storyNumbered.get(story?.number), index: story?.sentence };
}

/** The sentences of `stories` with a mark that `wanted` accepts, as quotes that keep only those marks. */
function quotesIn(stories, wanted) {
  return stories.flatMap((story) => story.sentences.flatMap((stored, index) => {
    const sentence = unpacked(stored);
    const marks = sentence.marks.filter(wanted);
    return marks.length ? [{ sentence: { ...sentence, marks }, source: story.document, story, index }] : [];
  }));
}

function drawQuote({ sentence, source, story, index }) {
  const cited = story ? link(to.sentence(story, index), story.name) : `${source}, line ${thousands(sentence.line)}`;
  const text = marked(sentence, sentence.marks, (words) => element("mark", words));
  return element("li", element("blockquote", text), element("cite", cited));
}

/** The section that quotes the sentences behind a number. `missing` says which of them the page leaves out. */
function quoteSection(name, quotes, missing) {
  if (!data.quotes_text) return explanation("This page quotes no sentence.");
  if (quotes.length === 0) return missing;
  const rows = () => quotes.map(({ sentence, source }) => [sentence.text, source, sentence.line]);
  const save = csvButton(`${name}: sentences`, () => csv([["Sentence", "Source", "Line"], ...rows()]));
  const list = element("ul.quotes");
  return section("Sentences", save, missing, list, fill(list, "quotes", quotes, 40, drawQuote));
}

/** The sentences of an answer about a place or a character, which `table` has in full. */
function answerQuotes(name, answer, table) {
  const order = new Intl.Collator("en", { numeric: true });
  const quotes = (answer.quotes ?? []).map(quoteOf);
  quotes.sort((a, b) => order.compare(a.source, b.source) || a.sentence.line - b.sentence.line);
  return quoteSection(name, quotes, leftOut(quotes.length, answer.count, "sentences", table));
}
