//! What a name or noun phrase says about its referent, read once and compared with later phrases.

use errand_artifacts::Rel;

use crate::mentions::Phrase;
use crate::text::Text;
use crate::words::canonical;

/// What a phrase's determiner says about earlier things of its kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Determiner {
    Definite,
    /// "This", "that".
    Demonstrative,
    Indefinite,
    Bare,
    /// It may set the thing apart from those before: "the other", "the next", "no".
    Contrastive,
    /// It does: "another", "a different".
    Another,
}

/// The wording of a name or noun phrase.
pub(crate) struct Description<'a> {
    pub phrase: &'a Phrase,
    pub lemma: &'a str,
    /// The lemma, or the synonym that stands for it.
    pub key: &'a str,
    pub determiner: Determiner,
    pub modifiers: Vec<&'a str>,
    /// The word that is its possessor.
    pub possessor: Option<usize>,
    /// The entity that it belongs to, once that is known.
    pub owner: Option<usize>,
    pub has_clause: bool,
    /// Whether a phrase such as "of the house" follows it.
    pub has_complement: bool,
}

impl<'a> Description<'a> {
    pub fn of(text: &'a Text, phrase: &'a Phrase) -> Self {
        let tree = &text.trees[phrase.sentence];
        let lemma = tree.lemma(phrase.head);
        let mut description = Self {
            phrase,
            lemma,
            key: canonical(lemma),
            determiner: Determiner::Bare,
            modifiers: Vec::new(),
            possessor: None,
            owner: None,
            has_clause: false,
            has_complement: false,
        };
        let mut contrast = None;
        for at in tree.dependents(phrase.head) {
            let word = tree.lemma(at);
            contrast = match word {
                "another" | "different" => Some(Determiner::Another),
                "other" | "next" | "second" | "no" | "more" | "else" => contrast.or(Some(Determiner::Contrastive)),
                _ => contrast,
            };
            match (tree.rel(at), word) {
                (Rel::Det, "the") => description.determiner = Determiner::Definite,
                (Rel::Det, "this" | "that" | "these" | "those") => description.determiner = Determiner::Demonstrative,
                (Rel::Det, _) => description.determiner = Determiner::Indefinite,
                (Rel::NmodPoss, _) => {
                    description.possessor = Some(at);
                    description.determiner = Determiner::Definite;
                }
                (Rel::Amod | Rel::Compound | Rel::Nummod | Rel::Nmod, _) => {
                    description.modifiers.push(word);
                    description.has_complement |= at > phrase.head;
                }
                (Rel::Acl | Rel::AclRelcl, _) => description.has_clause = true,
                _ => {}
            }
        }
        description.determiner = contrast.unwrap_or(description.determiner);
        description
    }

    /// Whether the two belong to different people. Brothers and sisters who talk share their "mother" and "father".
    pub fn has_other_owner(&self, other: &Self) -> bool {
        let is_spoken = self.phrase.quote.is_some() || other.phrase.quote.is_some();
        let may_be_shared = is_spoken && matches!(self.key, "father" | "mother" | "uncle" | "aunt");
        !may_be_shared && self.owner.zip(other.owner).is_some_and(|(own, other)| own != other)
    }

    /// Whether its determiner says that the reader knows who or what is meant.
    pub fn is_definite(&self) -> bool {
        matches!(self.determiner, Determiner::Definite | Determiner::Demonstrative)
    }
}
