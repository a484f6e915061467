//! Adds the pattern "Y from X" ("borrowed a book from the library") to the miner.
//!
//! Run it with `cargo run -p errand-extract --example own_pattern`.

use errand_artifacts::{Document, Head, Mining, Rel, Sentence, Upos, Word};
use errand_extract::pairs::{Finder, Match, Miner, Tree};

struct FromPlace;

impl Finder for FromPlace {
    fn name(&self) -> &str {
        "from_place"
    }

    fn find(&self, tree: &Tree, found: &mut Vec<Match>) {
        for activity in (0..tree.len()).filter(|&word| tree.is_verb(word)) {
            for location in tree.dependents_with(activity, Rel::Obl) {
                if tree.has(location, Rel::Case, "from") {
                    found.push(Match { location, activity });
                }
            }
        }
    }

    fn could_match(&self, sentence: &str) -> bool {
        sentence.to_lowercase().contains("from")
    }
}

fn main() {
    // A reader or the parser would supply this.
    let mut sentence = Sentence::default();
    for (form, lemma, upos, head, rel) in [
        ("Borrow", "borrow", Upos::Verb, Head::Root, Rel::Root),
        ("books", "book", Upos::Noun, Head::Word(0), Rel::Obj),
        ("from", "from", Upos::Adp, Head::Word(3), Rel::Case),
        ("libraries", "library", Upos::Noun, Head::Word(0), Rel::Obl),
    ] {
        let (form, lemma) = (sentence.store(form), sentence.store(lemma));
        sentence.words.push(Word { form, lemma, upos, head, rel, ..Word::default() });
    }

    let mut miner = Miner::new(Mining::default()).with(FromPlace);
    miner.add(&Document { sentences: vec![sentence], ..Document::default() });
    let (pairs, _) = miner.finish();
    for ((location, activity), count) in &pairs.own_patterns["from_place"] {
        println!("{location}\t{activity}\t{count}");
    }
}
