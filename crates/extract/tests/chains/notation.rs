//! Trees in, chains out, as text.

use errand_artifacts::{Chains, ChainsBuilder, Document, Entity, Head, Mention, Rel, Sentence, Upos, Word};
use errand_extract::chains::{Settings, story_with};

/// A document from one sentence a line. A word is `lemma/TAG/head/relation`, with heads counted from 1 and `_` for a
/// missing one, then `/entity` for each one-word mention that it heads. `~` in a lemma is a space.
pub fn document(lines: &str) -> Document {
    let mut document = Document { id: "story".into(), file: "story.conllu".into(), ..Document::default() };
    for (index, line) in lines.lines().enumerate() {
        let mut sentence = Sentence { line: index as u64 + 1, ..Sentence::default() };
        for (at, word) in (0..).zip(line.split_whitespace()) {
            let fields: Vec<&str> = word.split('/').collect();
            let upos = match fields[1] {
                "IN" | "RP" => Upos::Adp,
                "PRP" | "WP" => Upos::Pron,
                "NN" => Upos::Noun,
                "AUX" => Upos::Aux,
                tag if tag.starts_with("VB") => Upos::Verb,
                _ => Upos::X,
            };
            let head = match fields[2].parse::<u32>() {
                Ok(0) => Head::Root,
                Ok(head) => Head::Word(head - 1),
                Err(_) => Head::Missing,
            };
            let (form, tag) = (sentence.store(&fields[0].replace('~', " ")), sentence.store(fields[1]));
            sentence.words.push(Word { form, tag, upos, head, rel: Rel::from_name(fields[3]), ..Word::default() });
            for entity in fields[4..].iter().map(|entity| entity.parse::<usize>().unwrap()) {
                document.entities.resize(document.entities.len().max(entity + 1), Entity::default());
                document.entities[entity].mentions.push(Mention {
                    sentence: index as u32,
                    words: at..at + 1,
                    head: at,
                });
            }
        }
        document.sentences.push(sentence);
    }
    document
}

pub fn extract(document: &Document, settings: Settings) -> Chains {
    let mut builder = ChainsBuilder::default();
    let story = story_with(document, &settings, &mut builder);
    builder.push(story);
    builder.finish()
}

/// Each chain as `participant: event event`.
pub fn lines(chains: &Chains) -> Vec<String> {
    let lines = chains.stories[0].chains.iter().map(|chain| {
        let events: Vec<&str> = chain.events.iter().map(|event| &*chains.events[event.kind as usize]).collect();
        format!("{}: {}", chains.words[chain.participant.unwrap() as usize], events.join(" "))
    });
    lines.collect()
}

#[track_caller]
pub fn check(trees: &str, expected: &[&str]) {
    assert_eq!(lines(&extract(&document(trees), Settings::PAPER)), expected);
}
