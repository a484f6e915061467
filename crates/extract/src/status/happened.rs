//! Tells an event that took place from a state or a habit, where no cue does: "she turned" from "she owned".
//!
//! It is logistic regression on the verb, its tense, its dependents and the verb that it hangs from, fitted to the
//! events that people marked in LitBank's novels (Sims, Park and Bamman 2019) by the example `fit` of `errand-coref`.

use std::sync::LazyLock;

use errand_artifacts::{Rel, Tree, Upos};
use foldhash::HashMap;

use super::Cues;
use super::words::{MAX_DEPENDENTS, verb_form};

/// The most words above a verb that are searched for its tense.
const MAX_CLIMB: usize = 3;

/// The weight of each feature, by name.
#[derive(Clone, Debug, Default)]
pub struct Weights(HashMap<String, f32>);

impl FromIterator<(String, f32)> for Weights {
    fn from_iter<I: IntoIterator<Item = (String, f32)>>(weights: I) -> Self {
        Self(weights.into_iter().collect())
    }
}

impl Weights {
    /// The weights that [`of_document`](super::of_document) uses.
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Weights> =
            LazyLock::new(|| errand_coref::training::read_weights(include_str!("weights.tsv")).collect());
        &BUILT_IN
    }

    /// The log odds that the verb tells of something that took place.
    pub(super) fn log_odds(&self, verb: &Occurrence) -> f32 {
        let mut log_odds = 0.0;
        verb.visit_features(|name| log_odds += self.0.get(name).copied().unwrap_or(0.0));
        log_odds
    }
}

/// A verb in its sentence.
#[derive(Clone, Copy, Debug)]
pub struct Occurrence<'a> {
    /// Its sentence.
    pub tree: &'a Tree<'a>,
    /// Its index there.
    pub verb: usize,
    /// The cues of its clause.
    pub cues: Cues,
    /// Whether it stands in quoted speech.
    pub is_quoted: bool,
}

impl Occurrence<'_> {
    /// Calls `visit` with the name of each feature that it has, such as "verb turn" or "tense had vbn".
    pub fn visit_features(&self, mut visit: impl FnMut(&str)) {
        let Self { tree, verb, cues, is_quoted } = *self;
        let mut name = String::with_capacity(48);
        let mut add = |parts: &[&str]| {
            name.clear();
            for part in parts.iter().filter(|part| !part.is_empty()) {
                name.push_str(if name.is_empty() { "" } else { " " });
                name.push_str(part);
            }
            name.make_ascii_lowercase();
            visit(&name);
        };
        let (form, relation) = (verb_form(tree, verb), tree.rel(verb).name());
        let level = if is_quoted { "speech" } else { "narration" };
        let tensed = self.tensed_clause();
        add(&["bias"]);
        add(&["verb", tree.lemma(verb)]);
        add(&["form", form, relation]);
        add(&["class", class_of_verb(tree.lemma(verb))]);
        add(&["class", class_of_verb(tree.lemma(verb)), "in", level, form]);
        for above in tree.ancestors(verb).take(MAX_CLIMB).filter(|&above| tree.is_verb(above)) {
            add(&["below class", class_of_verb(tree.lemma(above))]);
        }
        if let Some(subject) = first_dependent(tree, tensed, Rel::Nsubj) {
            add(&["subject word", tree.lemma(subject)]);
            add(&["subject's determiner", determiner(tree, subject)]);
            if subject > tensed {
                add(&["inverted"]);
            }
        }
        add(&["tense", auxiliary(tree, tensed), verb_form(tree, tensed)]);
        add(&["tense in", level, verb_form(tree, tensed)]);
        add(&["tensed clause", tree.rel(tensed).name()]);
        add(&[
            "subject",
            first_dependent(tree, tensed, Rel::Nsubj).map_or("none", |subject| kind_of_phrase(tree, subject)),
        ]);
        if let Some(head) = tree.head(verb).filter(|&head| tree.upos(head) != Upos::Noun) {
            add(&["under", tree.lemma(head)]);
            add(&["under a", verb_form(tree, head), "as", relation]);
        }
        if let Some(root) = tree.ancestors(verb).take(2 * MAX_CLIMB).last() {
            add(&["main clause", auxiliary(tree, root), verb_form(tree, root)]);
        }
        for word in tree.dependents(verb).take(MAX_DEPENDENTS) {
            match tree.rel(word) {
                Rel::Mark | Rel::Advmod | Rel::CompoundPrt => add(&["with", tree.form(word)]),
                Rel::Obj => {
                    add(&["object", kind_of_phrase(tree, word)]);
                    add(&["object's determiner", determiner(tree, word)]);
                    add(&["noun", tree.lemma(word)]);
                }
                rel @ (Rel::Conj | Rel::Advcl | Rel::Xcomp) if tree.is_verb(word) => {
                    add(&["has", rel.name(), verb_form(tree, word)]);
                    add(&["above class", class_of_verb(tree.lemma(word))]);
                }
                Rel::Obl => {
                    add(&["oblique", first_dependent(tree, word, Rel::Case).map_or("", |case| tree.form(case))]);
                    add(&["noun", tree.lemma(word)]);
                }
                rel @ (Rel::Ccomp | Rel::Xcomp | Rel::Advcl | Rel::Conj | Rel::AuxPass) => add(&["has", rel.name()]),
                _ => {}
            }
        }
        let flags = [
            ("intended", cues.intended),
            ("purpose", cues.purpose),
            ("habitual", cues.habitual),
            ("imperative", cues.imperative),
            ("unreal", cues.negated || cues.modal.is_some() || cues.is_hypothetical()),
            ("short sentence", tree.len() < 15),
            ("long sentence", tree.len() > 45),
        ];
        for (flag, _) in flags.into_iter().filter(|&(_, holds)| holds) {
            add(&[flag]);
        }
    }

    /// The verb itself if it has a tense, or else the nearest above it that has.
    fn tensed_clause(&self) -> usize {
        let tree = self.tree;
        let has_tense =
            |&word: &usize| matches!(verb_form(tree, word), "VBD" | "VBZ" | "VBP") || !auxiliary(tree, word).is_empty();
        [self.verb].into_iter().chain(tree.ancestors(self.verb).take(MAX_CLIMB)).find(has_tense).unwrap_or(self.verb)
    }
}

fn first_dependent(tree: &Tree, word: usize, rel: Rel) -> Option<usize> {
    tree.dependents(word).take(MAX_DEPENDENTS).find(|&dependent| tree.rel(dependent) == rel)
}

/// The first auxiliary or copula of the clause headed by `word`, or the empty string.
fn auxiliary<'a>(tree: &Tree<'a>, word: usize) -> &'a str {
    let mut dependents = tree.dependents(word).take(MAX_DEPENDENTS);
    dependents.find(|&at| matches!(tree.rel(at), Rel::Aux | Rel::AuxPass | Rel::Cop)).map_or("", |at| tree.form(at))
}

fn determiner<'a>(tree: &Tree<'a>, noun: usize) -> &'a str {
    let owner = first_dependent(tree, noun, Rel::NmodPoss).map(|_| "possessive");
    first_dependent(tree, noun, Rel::Det).map(|at| tree.form(at)).or(owner).unwrap_or("none")
}

/// The heading under which `verbs.txt` lists `lemma`. It stands in for the verbs that the novels use too seldom.
fn class_of_verb(lemma: &str) -> &'static str {
    static CLASSES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let lines = include_str!("verbs.txt").lines().filter_map(|line| line.split_once(": "));
        lines.flat_map(|(class, verbs)| verbs.split(' ').map(move |verb| (verb, class))).collect()
    });
    CLASSES.get(lemma).copied().unwrap_or("other")
}

/// A pronoun itself, or "name", "plural" or "noun".
fn kind_of_phrase<'a>(tree: &Tree<'a>, head: usize) -> &'a str {
    match tree.upos(head) {
        Upos::Pron => tree.form(head),
        Upos::Propn => "name",
        _ if tree.tag(head) == "NNS" => "plural",
        _ => "noun",
    }
}
