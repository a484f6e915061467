//! How a sentence is parsed, and why each pattern does or does not match it.

use errand_artifacts::{Mining, Sentence};
use errand_source::Source;
use serde::Serialize;

use crate::{Context, Corpus, Error, corpus};

/// One sentence as the patterns see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Explained {
    /// The sentence.
    pub text: String,
    /// Its tree.
    pub words: Vec<ParsedWord>,
    /// A line for each pattern, with its pairs or the condition that failed.
    pub patterns: Vec<String>,
}

/// One word of a tree, with its columns as CoNLL-U writes them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ParsedWord {
    /// Its position, counted from 1.
    pub id: String,
    /// The word as written.
    pub word: String,
    /// Its lemma.
    pub lemma: String,
    /// Its universal part of speech.
    pub pos: String,
    /// The position of its head; 0 for a root.
    pub head: String,
    /// Its relation to its head.
    pub relation: String,
}

/// Parses `text` as `options` say, and tries each built-in pattern on each of its sentences.
pub fn explain(
    context: &Context,
    text: &str,
    options: corpus::Options,
    mining: Mining,
) -> Result<Vec<Explained>, Error> {
    // The mark says that the text is UTF-8, whatever the context says of files.
    let source = Source::memory("the sentence", format!("\u{feff}{text}").into_bytes());
    let documents = Corpus::of_sources(vec![source], options).documents(context)?;
    let explained = documents.iter().flat_map(|document| &document.sentences).map(|sentence| Explained {
        text: sentence.text(),
        words: (0..sentence.words.len()).map(|word| parsed_word(sentence, word)).collect(),
        patterns: errand_extract::pairs::explain(sentence, mining).iter().map(ToString::to_string).collect(),
    });
    Ok(explained.collect())
}

fn parsed_word(sentence: &Sentence, index: usize) -> ParsedWord {
    ParsedWord {
        id: (index + 1).to_string(),
        word: sentence.form(index).into(),
        lemma: sentence.lemma(index).into(),
        pos: sentence.words[index].upos.name().into(),
        head: sentence.head(index).map_or(0, |head| head + 1).to_string(),
        relation: sentence.words[index].rel.name().into(),
    }
}
