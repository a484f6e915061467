//! spaCy's rule lemmatizer for English. A base form is its own lemma. Otherwise the word's part of speech has a
//! list of irregular forms, suffix rules, and an index of known lemmas against which the rules' results are checked.

use std::borrow::Cow;

use errand_artifacts::Upos;
use foldhash::{HashMap, HashSet};

use super::attributes::{Attributes, Facts};
use crate::error::Fault;
use crate::folder::Packed;
use crate::tokens::strings::{hash, is_letter};

/// The tables of one part of speech. Words are looked up by their hashes.
#[derive(Default)]
struct Tables {
    index: HashSet<u64>,
    irregular: HashMap<u64, Vec<Box<str>>>,
    /// Each suffix, and what replaces it.
    rules: Vec<[Box<str>; 2]>,
}

pub(crate) struct Lemmatizer(HashMap<u64, Tables>);

impl Lemmatizer {
    pub fn new(lookups: Packed) -> Result<Self, Fault> {
        let mut tables = HashMap::<u64, Tables>::default();
        for (pos, lemmas) in lookups.get("lemma_index")?.entries()? {
            let hashes: Vec<u64> = lemmas.items()?.map(|lemma| lemma.str().map(hash)).collect::<Result<_, _>>()?;
            tables.entry(pos.number()?).or_default().index.extend(hashes);
        }
        for (pos, forms) in lookups.get("lemma_exc")?.entries()? {
            let forms = forms.entries()?.map(|(form, lemmas)| Ok((hash(form.str()?), lemmas.strings()?)));
            tables.entry(pos.number()?).or_default().irregular = forms.collect::<Result<_, _>>()?;
        }
        for (pos, rules) in lookups.get("lemma_rules")?.entries()? {
            let pair = |rule: Packed| rule.strings()?.try_into().map_err(|_| Fault::damaged("a rule is not a pair"));
            tables.entry(pos.number()?).or_default().rules = rules.items()?.map(pair).collect::<Result<_, _>>()?;
        }
        Ok(Self(tables))
    }

    /// Whether `lower` is a lemma of some part of speech, or a form of one.
    pub fn knows(&self, lower: &str) -> bool {
        self.0.values().any(|tables| {
            let is_lemma = |word: &str| tables.index.contains(&hash(word));
            let is_form = |[old, new]: &[Box<str>; 2]| {
                lower.strip_suffix(&**old).is_some_and(|stem| is_lemma(&[stem, new].concat()))
            };
            is_lemma(lower) || tables.irregular.contains_key(&hash(lower)) || tables.rules.iter().any(is_form)
        })
    }

    pub fn lemma<'a>(&'a self, word: &Facts<'a>, attributes: &Attributes<&'a str>) -> Cow<'a, str> {
        let pos = attributes.pos.unwrap_or_default();
        if let Some(lemma) = attributes.lemma {
            return lemma.into();
        }
        if attributes.morphology.is_some_and(|morphology| morphology.is_base(pos.upos)) {
            return word.lower.into();
        }
        match self.0.get(&pos.key) {
            Some(tables) => tables.lemma(word.lower).unwrap_or(word.form.into()),
            None if pos.upos == Upos::Propn => word.form.into(),
            None => word.lower.into(),
        }
    }
}

impl Tables {
    /// In order of preference: the last irregular lemma that the rules do not give too, a rule's result that is in
    /// the index, one that is not all letters, and any other.
    fn lemma(&self, lower: &str) -> Option<Cow<'_, str>> {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        enum Support {
            Indexed,
            NotLetters,
            Unknown,
        }
        let results = self.rules.iter().filter_map(|[old, new]| Some([lower.strip_suffix(&**old)?, new].concat()));
        let results = results.filter(|result| !result.is_empty()).map(|result| match &result {
            _ if self.index.contains(&hash(&result)) => (Support::Indexed, result),
            _ if !result.chars().all(is_letter) => (Support::NotLetters, result),
            _ => (Support::Unknown, result),
        });
        let is_new =
            |lemma: &str| !results.clone().any(|(support, result)| support < Support::Unknown && result == lemma);
        let irregular = self.irregular.get(&hash(lower)).and_then(|lemmas| {
            let distinct = (0..lemmas.len()).filter(|&index| !lemmas[..index].contains(&lemmas[index]));
            distinct.map(|index| &*lemmas[index]).rfind(|lemma| is_new(lemma))
        });
        irregular
            .map(Cow::from)
            .or_else(|| results.min_by_key(|(support, _)| *support).map(|(_, result)| result.into()))
    }
}
