//! A resolver of your own in the full run: the baseline that joins all nouns and pronouns with the same lemma.

use std::collections::BTreeMap;
use std::sync::Arc;

use errand::{Context, Input, Settings};
use errand_artifacts::{Document, Entity, Mention, Upos};
use errand_coref::Resolver;

struct SameLemma;

impl Resolver for SameLemma {
    fn name(&self) -> String {
        "same lemma".to_owned()
    }

    fn resolve(&self, document: &mut Document) {
        let mut entities = BTreeMap::<String, Entity>::new();
        for (number, sentence) in (0..).zip(&document.sentences) {
            for (at, word) in (0..).zip(&sentence.words) {
                if matches!(word.upos, Upos::Noun | Upos::Propn | Upos::Pron) {
                    let entity = entities.entry(sentence.lemma(at as usize).to_lowercase()).or_default();
                    entity.mentions.push(Mention::new(number, at..at + 1, at));
                }
            }
        }
        document.entities = entities.into_values().collect();
    }
}

fn main() -> Result<(), errand::Error> {
    let mut settings = Settings::default();
    settings.reading.resolver = Some(Arc::new(SameLemma));
    let texts = Input::texts(["A waiter came. The waiter brought soup. I ate the soup."]);
    let found = errand::learn_with(&Context::default(), texts, &settings)?;
    for row in found.scripts.chains.iter().flat_map(|chains| chains.value.event_rows()) {
        println!("{}: {}", row.participant.unwrap_or_default(), row.event);
    }
    Ok(())
}
