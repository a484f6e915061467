//! Rule-based coreference for English stories.
//!
//! [`resolve`] reads a parsed document once, left to right. Each phrase joins one of a bounded number of earlier
//! entities or starts a new one, so time is linear in the document and the result depends on nothing else. The
//! cost is that it knows only syntax and a few word lists: it will not see that "the goop" is "the batter".
//!
//! ```
//! use errand_artifacts::{Document, Head, Rel, Sentence, Upos, Word};
//!
//! let clause = |subject: &str, upos, verb: &str| {
//!     let mut sentence = Sentence::default();
//!     let (subject, verb) = (sentence.store(subject), sentence.store(verb));
//!     sentence.words = vec![
//!         Word { form: subject, upos, head: Head::Word(1), rel: Rel::Nsubj, ..Word::default() },
//!         Word { form: verb, upos: Upos::Verb, head: Head::Root, rel: Rel::Root, ..Word::default() },
//!     ];
//!     sentence
//! };
//! let sentences =
//!     vec![clause("Mary", Upos::Propn, "waved"), clause("John", Upos::Propn, "sat"), clause("She", Upos::Pron, "left")];
//! let mut document = Document { sentences, ..Document::default() };
//!
//! errand_coref::resolve(&mut document);
//! let mary: Vec<u32> = document.entities[0].mentions.iter().map(|mention| mention.sentence).collect();
//! assert_eq!(mary, [0, 2]);
//! ```

mod description;
mod entities;
mod mentions;
mod nouns;
mod pleonastic;
mod pronouns;
mod quotes;
mod resolver;
mod speakers;
mod text;
mod tree;
mod turns;
mod words;

use errand_artifacts::{Document, Entity, Mention};

use entities::Entities;
use mentions::{Form, Function, Phrase};
use nouns::Nouns;
pub use resolver::{BuiltIn, Resolver};
use speakers::Voices;
use text::Text;
use tree::Tree;

/// Replaces the entities of `document`, whose trees have the shape of Universal Dependencies v2.
///
/// Entities are in order of first mention. One that is mentioned once is kept only if it is a subject, which may
/// take part in several events: "a waiter came and took our order".
pub fn resolve(document: &mut Document) {
    let trees: Vec<Tree> = document.sentences.iter().map(Tree::new).collect();
    let text = Text::new(&trees);
    let mut entities = Entities::default();
    let mut nouns = Nouns::default();
    let mut voices = Voices::new(text.turns.len());
    for phrase in &text.phrases.all {
        match phrase.form {
            Form::Pronoun(pronoun) => match voices.slot(pronoun, phrase.quote) {
                Some(slot) => *slot = Some(entities.add(phrase, *slot)),
                None => _ = entities.add(phrase, pronouns::antecedent(&text, &entities, phrase, pronoun)),
            },
            Form::Relative(noun) => _ = entities.add(phrase, text.entity_at(&entities, phrase.sentence, noun)),
            Form::Coordination => _ = entities.add(phrase, None),
            Form::Name | Form::Noun => nouns.resolve(&text, &mut entities, phrase),
        }
    }
    voices.attribute(&text.turns, &mut entities);
    document.entities = collect(&text, &mut entities);
}

fn collect(text: &Text, entities: &mut Entities) -> Vec<Entity> {
    let mut groups: Vec<Vec<&Phrase>> = vec![Vec::new(); entities.referents.len()];
    for (index, phrase) in text.phrases.all.iter().enumerate() {
        groups[entities.root(entities.of_phrase[index])].push(phrase);
    }
    groups.retain(|group| match group[..] {
        [only] => only.function == Function::Subject && only.form != Form::Coordination,
        _ => !group.is_empty(),
    });
    let position = |phrase: &Phrase| (phrase.sentence, phrase.words.start, std::cmp::Reverse(phrase.words.end));
    groups.iter_mut().for_each(|group| group.sort_by_key(|phrase| position(phrase)));
    groups.sort_by_key(|group| position(group[0]));
    let mention = |phrase: &Phrase| Mention {
        sentence: phrase.sentence as u32,
        words: phrase.words.start as u32..phrase.words.end as u32,
        head: phrase.head as u32,
    };
    groups.into_iter().map(|group| Entity { mentions: group.into_iter().map(mention).collect() }).collect()
}
