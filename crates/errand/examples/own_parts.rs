//! A full run from strings, with a pattern, a resolver and a cloze model of your own.
//!
//! `cargo run --release -p errand --example own_parts`

use std::collections::BTreeMap;
use std::sync::Arc;

use errand::artifacts::{Document, Entity, Mention, Rel, Upos};
use errand::cloze::{self, ClozeModel, Corpus, Gap};
use errand::corpus::Resolver;
use errand::pairs::{Finder, Match, Tree};
use errand::{Context, Settings};

/// "Y from X", as in "borrowed a book from the library".
struct FromPlace;

impl Finder for FromPlace {
    fn name(&self) -> &str {
        "from_place"
    }

    fn find(&self, tree: &Tree, found: &mut Vec<Match>) {
        for activity in (0..tree.len()).filter(|&word| tree.is_verb(word)) {
            let sources = tree.dependents_with(activity, Rel::Obl).filter(|&noun| tree.has(noun, Rel::Case, "from"));
            found.extend(sources.map(|location| Match { location, activity }));
        }
    }
}

/// Nouns and pronouns with the same lemma are one entity.
struct SameLemma;

impl Resolver for SameLemma {
    fn name(&self) -> String {
        "same lemma".into()
    }

    fn resolve(&self, document: &mut Document) {
        let mut entities = BTreeMap::<String, Entity>::new();
        for (sentence, number) in document.sentences.iter().zip(0..) {
            for (word, at) in sentence.words.iter().zip(0..) {
                if matches!(word.upos, Upos::Noun | Upos::Propn | Upos::Pron) {
                    let entity = entities.entry(sentence.lemma(at as usize).into()).or_default();
                    entity.mentions.push(Mention::new(number, at..at + 1, at));
                }
            }
        }
        document.entities = entities.into_values().collect();
    }
}

/// Prefers the events that are common in training and not yet in the chain.
struct CommonAndNew(Vec<u32>);

impl ClozeModel for CommonAndNew {
    fn score(&self, gap: &Gap, scores: &mut [f32]) {
        for (score, &count) in scores.iter_mut().zip(&self.0) {
            *score = count as f32;
        }
        for event in gap.before().iter().chain(gap.after()) {
            scores[event.kind as usize] = 0.0;
        }
    }
}

fn main() -> Result<(), errand::Error> {
    let mut texts = Vec::new();
    for (thing, place) in [("book", "library"), ("ladder", "garage"), ("bicycle", "station"), ("pen", "office")] {
        for ending in ["I thanked the clerk.", "I signed a form and waved.", "I dropped it, laughed and hurried home."]
        {
            texts.push(format!("I borrowed a {thing} from the {place}. I carried the {thing} outside. {ending}"));
        }
    }

    let mut settings = Settings::default();
    settings.pairs.finders.push(Arc::new(FromPlace));
    settings.reading.resolver = Some(Arc::new(SameLemma));
    let train = |training: &Corpus| CommonAndNew(training.frequencies());
    settings.scripts.cloze.models.push(cloze::learner("common and new", train));

    let found = errand::learn_with(&Context::default(), texts, &settings)?;
    for ((place, activity), count) in &found.goals.pairs.value.own_patterns["from_place"] {
        println!("{place}\t{activity}\t{count}");
    }
    found.scores().for_each(|table| print!("{}", table.markdown()));
    Ok(())
}
