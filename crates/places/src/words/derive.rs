//! Derives the two tables of words from WordNet. `cargo xtask knowledge` writes them to `data/`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use errand_kernels::{dot, top_k};
use errand_lexicon::{Embedder, Error, Hierarchy, Synset};

use super::everyday_places;

/// A lemma and the number of one of its senses in WordNet 3.0.
type Sense = (&'static str, usize);

/// Places that people go to in order to do something.
const PREMISES: &[Sense] = &[
    ("building", 1),
    ("building complex", 1),
    ("establishment", 4),
    ("housing", 1),
    ("area", 5),
    ("facility", 1),
    ("workplace", 1),
    ("stadium", 1),
    ("educational institution", 1),
    ("medical institution", 1),
    ("medical practitioner", 1),
    ("therapist", 1),
    ("resort area", 1),
];

/// What WordNet files under those, though nobody goes there: pipes, networks and pens.
const NOT_PREMISES: &[Sense] =
    &[("utility", 6), ("transportation system", 1), ("communication system", 2), ("enclosure", 1)];

/// Other places, and events that people go to.
const OTHER_PLACES: &[Sense] = &[
    ("geographical area", 1),
    ("area", 1),
    ("district", 1),
    ("wetland", 1),
    ("body of water", 1),
    ("geological formation", 1),
    ("land", 4),
    ("forest", 2),
    ("road", 1),
    ("path", 2),
    ("passageway", 1),
    ("stairway", 1),
    ("shelter", 1),
    ("tower", 1),
    ("bridge", 1),
    ("porch", 1),
    ("balcony", 2),
    ("platform", 1),
    ("memorial", 3),
    ("defensive structure", 1),
    ("public transport", 1),
    ("vessel", 2),
    ("aircraft", 1),
    ("car", 1),
    ("truck", 1),
    ("social gathering", 1),
    ("meeting", 1),
    ("affair", 3),
    ("performance", 1),
    ("contest", 1),
];

/// The share of a noun's uses that must be of a place. Its sense number n is taken to be used in proportion to 1 / n².
const PLACE_SHARE: f32 = 0.5;

/// The classes of nouns, from lexicographer file 3 on.
const CLASSES: [&str; 26] = [
    "general",
    "act",
    "animal",
    "artifact",
    "attribute",
    "body",
    "cognition",
    "communication",
    "event",
    "feeling",
    "food",
    "group",
    "location",
    "motive",
    "object",
    "person",
    "phenomenon",
    "plant",
    "possession",
    "process",
    "quantity",
    "relation",
    "shape",
    "state",
    "substance",
    "time",
];

const HEADER: &str = "# Derived from WordNet 3.0 (see WORDNET-LICENSE) by `cargo xtask knowledge`.\n";

fn class(synset: &Synset) -> &'static str {
    CLASSES.get(usize::from(synset.file).wrapping_sub(3)).unwrap_or(&CLASSES[0])
}

fn is_under(nouns: &Hierarchy, synset: &Synset, roots: &[Sense]) -> bool {
    let ancestors = nouns.ancestors(synset);
    roots.iter().filter_map(|&(lemma, sense)| nouns.senses(lemma).nth(sense - 1)).any(|root| ancestors.contains(&root))
}

/// Whether `lemma` is written without capitals in this sense.
fn is_common(lemma: &str, synset: &Synset) -> bool {
    synset.words.iter().any(|word| word == lemma)
}

fn is_plain(lemma: &str) -> bool {
    lemma.starts_with(|c: char| c.is_ascii_lowercase())
        && lemma.chars().all(|c| c.is_ascii_lowercase() || " -'".contains(c))
}

/// The entry of `nouns.tsv` for `lemma`; `None` if it is unknown, or only a scientific name or an abbreviation.
fn kind_of(nouns: &Hierarchy, lemma: &str) -> Option<String> {
    let is_place = |synset: &Synset| is_under(nouns, synset, PREMISES) || is_under(nouns, synset, OTHER_PLACES);
    let first = nouns.senses(lemma).next()?;
    if first.is_instance {
        let is_region = ["location", "object"].contains(&class(first));
        return Some(
            if is_region {
                "town"
            } else if class(first) == "artifact" && is_place(first) {
                "place"
            } else {
                "name"
            }
            .into(),
        );
    }
    if !nouns.senses(lemma).any(|synset| is_common(lemma, synset)) && ["plant", "animal"].contains(&class(first)) {
        return None;
    }
    let (mut of_places, mut of_all) = (0.0, 0.0);
    for (number, synset) in (1..).zip(nouns.senses(lemma).filter(|synset| !synset.is_instance)) {
        let uses = f32::from(number as u8).powi(-2);
        of_all += uses;
        if is_place(synset) {
            of_places += uses;
        }
    }
    Some(match of_places / of_all {
        PLACE_SHARE.. => "place".into(),
        0.0 if class(first) != "location" => class(first).into(),
        _ => format!("{}?", class(first)),
    })
}

/// The text of `nouns.tsv`: each noun with what it names.
pub fn noun_table(nouns: &Hierarchy) -> String {
    let mut table = String::from(HEADER);
    for lemma in nouns.lemmas().into_iter().filter(|lemma| is_plain(lemma)) {
        let Some(kind) = kind_of(nouns, lemma) else { continue };
        let is_needed = match lemma.rsplit_once(' ') {
            Some((_, head)) => {
                let may_be_place = |kind: &str| kind == "place" || kind == "town" || kind.ends_with('?');
                kind != "name" && (may_be_place(&kind) || kind_of(nouns, head).is_some_and(|head| head == "place"))
            }
            None => true,
        };
        if is_needed {
            let _ = writeln!(table, "{lemma}\t{kind}");
        }
    }
    table
}

/// The nouns whose commonest sense is premises of some kind, each with its definition.
pub fn premises(nouns: &Hierarchy) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    for lemma in nouns.lemmas().into_iter().filter(|lemma| is_plain(lemma)) {
        if let Some(first) = nouns.senses(lemma).next()
            && !first.is_instance
            && is_common(lemma, first)
            && is_under(nouns, first, PREMISES)
            && !is_under(nouns, first, NOT_PREMISES)
        {
            found.insert(lemma.into(), first.definition.clone());
        }
    }
    found
}

/// The classes whose members one buys, mends or goes to see. Only for these does a hypernym say where to go.
const CONCRETE_CLASSES: [&str; 6] = ["animal", "artifact", "body", "food", "plant", "substance"];

/// Words of everyday activities that are hypernyms of too much.
const TOO_GENERAL: [&str; 9] = ["thing", "good", "part", "item", "material", "product", "work", "line", "cover"];

/// The similarity of a synonym, and of a concrete noun's nearest hypernym, in their commonest senses.
const SYNONYM: f32 = 0.85;
const HYPERNYM: f32 = 0.7;

/// The words that are related by their vectors, and the least cosine for that.
const NEAREST: usize = 2;
const LEAST_COSINE: f32 = 0.58;

/// The text of `related-words.tsv`: each noun and verb with the words of everyday activities that can stand for it.
pub fn related_table(nouns: &Hierarchy, verbs: &Hierarchy, embedder: &dyn Embedder) -> Result<String, Error> {
    let activities: Vec<_> =
        everyday_places().flat_map(|place| place.reasons).filter_map(errand_lexicon::activity).collect();
    let everyday_verbs: BTreeSet<&str> = activities.iter().map(|activity| activity.verb.as_str()).collect();
    let everyday_nouns: BTreeSet<&str> = activities.iter().filter_map(|activity| activity.noun.as_deref()).collect();
    let everyday: Vec<&str> =
        everyday_verbs.union(&everyday_nouns).copied().filter(|word| !word.contains(' ')).collect();

    let mut related: BTreeMap<&str, BTreeMap<&str, f32>> = BTreeMap::new();
    let mut embedded = BTreeSet::new();
    for (hierarchy, are_nouns) in [(nouns, true), (verbs, false)] {
        let of_this_class = if are_nouns { &everyday_nouns } else { &everyday_verbs };
        let is_everyday = |word: &&String| of_this_class.contains(word.as_str()) && !word.contains(' ');
        for lemma in hierarchy.lemmas().into_iter().filter(|lemma| lemma.bytes().all(|byte| byte.is_ascii_lowercase()))
        {
            let senses: Vec<_> = hierarchy.senses(lemma).filter(|synset| is_common(lemma, synset)).collect();
            let Some(first) = senses.first() else { continue };
            let entry = related.entry(lemma).or_default();
            entry.extend(first.words.iter().filter(is_everyday).map(|word| (word.as_str(), SYNONYM)));

            let is_concrete = |synset: &&&Synset| are_nouns && CONCRETE_CLASSES.contains(&class(synset));
            for sense in senses.iter().take(2).filter(is_concrete) {
                let hypernyms = hierarchy.ancestors(sense).into_iter().skip(1).flat_map(|synset| &synset.words);
                for word in hypernyms.filter(is_everyday).filter(|word| !TOO_GENERAL.contains(&word.as_str())).take(2) {
                    entry.entry(word).or_insert(HYPERNYM);
                }
            }
            // A word with one abstract sense is mostly a term of art, which nobody runs an errand for.
            if senses.len() > 1 || senses.iter().any(|synset| is_concrete(&synset)) {
                embedded.insert(lemma);
            }
        }
    }

    let embedded: Vec<&str> = embedded.into_iter().collect();
    let (vectors, everyday_vectors) = (embedder.embed(&embedded)?, embedder.embed(&everyday)?);
    for (row, &lemma) in embedded.iter().enumerate() {
        let cosine = |other| dot(vectors.get(row).unwrap_or_default(), everyday_vectors.get(other).unwrap_or_default());
        let others = everyday.iter().enumerate().filter(|&(_, &word)| word != lemma);
        let near = others.map(|(other, &word)| (word, cosine(other))).filter(|&(_, cosine)| cosine >= LEAST_COSINE);
        for (word, cosine) in top_k(near, NEAREST) {
            related.entry(lemma).or_default().entry(word).or_insert(cosine.min(SYNONYM));
        }
    }

    let mut table = String::from(HEADER);
    for (lemma, mut words) in related {
        words.remove(lemma);
        let words: Vec<_> = words.iter().map(|(word, similarity)| format!("{word}:{similarity:.2}")).collect();
        if !words.is_empty() {
            let _ = writeln!(table, "{lemma}\t{}", words.join(" "));
        }
    }
    Ok(table)
}
