//! The usual wording of a noun.

use errand_artifacts::{Article, NounKind};

use crate::stories::Passage;
use crate::tally::Tally;
use crate::words::{indefinite_article, join};

/// How some stories most often word a person or thing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NounPhrase {
    /// The noun with its usual compound, in its usual number: "bus stop", "batteries".
    pub text: String,
    pub is_plural: bool,
    determiner: Article,
}

impl NounPhrase {
    /// The wording of the commonest noun that `mentions` are or stand for; `None` if they name none.
    pub fn of<'a>(mentions: impl IntoIterator<Item = (&'a Passage<'a>, usize)>) -> Option<Self> {
        let referents = mentions.into_iter().filter_map(|(passage, noun)| Some((passage, passage.referent(noun)?)));
        let mut nouns: Vec<(&Passage, usize)> = referents.collect();
        let (lemma, count) =
            nouns.iter().map(|(passage, noun)| passage.noun_lemma(*noun)).collect::<Tally<_>>().commonest()?;
        nouns.retain(|(passage, noun)| passage.noun_lemma(*noun) == lemma);

        let is_plural = 2.0 * nouns.iter().filter(|(passage, noun)| passage.nouns[*noun].plural).count() as f32 > count;
        nouns.retain(|(passage, noun)| passage.nouns[*noun].plural == is_plural);
        let is_name = nouns.iter().all(|(passage, noun)| passage.nouns[*noun].kind == NounKind::Name);
        // A name keeps its capitals. Chains without text have only lemmas.
        let written = |passage: &Passage, token| match passage.narrative.form(token) {
            "" => passage.lemma(token).to_owned(),
            form if is_name => form.to_owned(),
            form => form.to_lowercase(),
        };
        let heads: Tally<String> =
            nouns.iter().map(|(passage, noun)| written(passage, &passage.nouns[*noun].token)).collect();
        let compounds: Tally<String> =
            nouns.iter().filter_map(|(passage, noun)| Some(written(passage, passage.compound(*noun)?))).collect();
        let compound = compounds.commonest().filter(|&(_, count)| count > 1.0 && 2.0 * count >= nouns.len() as f32);
        let determiners: Tally<Article> = nouns.iter().map(|(passage, noun)| passage.nouns[*noun].determiner).collect();
        Some(Self {
            text: join([compound.unwrap_or_default().0.as_str(), &heads.commonest()?.0]),
            is_plural,
            determiner: determiners.commonest()?.0,
        })
    }

    /// The phrase with its usual article. A possessive becomes "the", since the possessors differ.
    pub fn with_article(&self) -> String {
        let article = match self.determiner {
            _ if self.is_plural => "",
            Article::Bare => "",
            Article::Indefinite => indefinite_article(&self.text),
            Article::Definite | Article::Possessive => "the",
        };
        join([article, &self.text])
    }
}
