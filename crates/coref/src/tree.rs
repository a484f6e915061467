//! A sentence as the resolver looks at it: in lower case, and with every walk bounded, so that a sentence of
//! 50,000 words takes linear time too.

use errand_artifacts::{Rel, Sentence, Span, Tree, Upos};

/// The most dependents of one word that are looked at.
const MAX_DEPENDENTS: usize = 32;

/// The most words on a path towards the root.
const MAX_CLIMB: usize = 6;

/// A [`Tree`] whose words are in lower case.
pub(crate) struct LowerTree<'a> {
    pub sentence: &'a Sentence,
    tree: Tree<'a>,
    /// The sentence's buffer in ASCII lower case, which moves no span.
    lower: String,
}

impl<'a> LowerTree<'a> {
    pub fn new(sentence: &'a Sentence) -> Self {
        Self { sentence, tree: Tree::new(sentence), lower: sentence.buffer.to_ascii_lowercase() }
    }

    pub fn len(&self) -> usize {
        self.tree.len()
    }

    pub fn form(&self, at: usize) -> &str {
        self.lowered(self.sentence.words[at].form)
    }

    /// The word's lemma, or its form if it has none.
    pub fn lemma(&self, at: usize) -> &str {
        let word = &self.sentence.words[at];
        self.lowered(if word.lemma.is_empty() { word.form } else { word.lemma })
    }

    fn lowered(&self, span: Span) -> &str {
        self.lower.get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    pub fn rel(&self, at: usize) -> Rel {
        self.tree.rel(at)
    }

    pub fn upos(&self, at: usize) -> Upos {
        self.tree.upos(at)
    }

    pub fn is_noun(&self, at: usize) -> bool {
        matches!(self.upos(at), Upos::Noun | Upos::Propn)
    }

    pub fn head(&self, at: usize) -> Option<usize> {
        self.tree.head(at)
    }

    pub fn dependents(&self, at: usize) -> impl Iterator<Item = usize> {
        self.tree.dependents(at).take(MAX_DEPENDENTS)
    }

    /// The first dependent of `at` with one of these relations.
    pub fn dependent(&self, at: usize, relations: &[Rel]) -> Option<usize> {
        self.dependents(at).find(|&dependent| relations.contains(&self.rel(dependent)))
    }

    /// The preposition of the phrase headed by `at`, or the empty string.
    pub fn preposition(&self, at: usize) -> &str {
        self.dependent(at, &[Rel::Case]).map_or("", |case| self.form(case))
    }

    /// `at`, its head, and so on upwards.
    pub fn upwards(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::once(at).chain(self.tree.ancestors(at)).take(MAX_CLIMB)
    }

    /// The subject of the clause headed by `at`, which may be that of a clause above it.
    pub fn subject(&self, at: usize) -> Option<usize> {
        for clause in self.upwards(at) {
            let own = self.dependent(clause, &[Rel::Nsubj, Rel::NsubjPass]);
            if own.is_some() || !matches!(self.rel(clause), Rel::Conj | Rel::Xcomp | Rel::Advcl) {
                return own;
            }
        }
        None
    }

    /// The nearest subject above `at` that does not hold it: "Ann" for the "she" of "Ann said that she paid".
    pub fn subject_above(&self, at: usize) -> Option<usize> {
        let mut subjects = self.upwards(at).skip(1).filter_map(|clause| self.subject(clause));
        subjects.find(|&subject| self.upwards(at).all(|above| above != subject))
    }
}
