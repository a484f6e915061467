//! The usual wording of a noun.

use errand_artifacts::{Article, NounKind};

use crate::stories::Passage;
use crate::tally::Tally;
use crate::words::{indefinite_article, join};

const MOST_MODIFIERS: usize = 2;
const INDEFINITE_SHARE: f32 = 0.3;

/// How some stories most often word a person or thing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NounPhrase {
    /// The noun with its usual modifiers, in its usual number: "bus stop", "batteries".
    pub text: String,
    pub is_plural: bool,
    /// The number of mentions that have its noun.
    pub mentions: usize,
    determiner: Article,
}

impl NounPhrase {
    /// The wording of the commonest noun that `mentions` are or stand for; `None` if they name none.
    pub fn of<'a>(mentions: impl IntoIterator<Item = (&'a Passage<'a>, usize)>) -> Option<Self> {
        let referents = mentions.into_iter().filter_map(|(passage, noun)| Some((passage, passage.referent(noun)?)));
        let mut nouns: Vec<(&Passage, usize)> = referents.collect();
        // The parser takes the hyphen of "x-ray" for a noun.
        nouns.retain(|(passage, noun)| passage.noun_lemma(*noun).contains(char::is_alphanumeric));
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
        // The words before it that half of its mentions have.
        let mut modifiers: Vec<String> = Vec::new();
        let mut firsts: Vec<_> = nouns.iter().map(|&(passage, noun)| (passage, &passage.nouns[noun].token)).collect();
        while modifiers.len() < MOST_MODIFIERS {
            firsts = firsts
                .into_iter()
                .filter_map(|(passage, first)| Some((passage, passage.modifier_before(first)?)))
                .collect();
            let words: Tally<String> = firsts.iter().map(|&(passage, token)| written(passage, token)).collect();
            let is_usual = |&(_, count): &(String, f32)| count > 1.0 && 2.0 * count >= nouns.len() as f32;
            let Some((word, _)) = words.commonest().filter(is_usual) else { break };
            firsts.retain(|&(passage, token)| written(passage, token) == word);
            modifiers.insert(0, word);
        }
        let determiners: Tally<Article> = nouns.iter().map(|(passage, noun)| passage.nouns[*noun].determiner).collect();
        // What a story introduces with "a" is "the" from then on, so a minority is enough.
        let is_introduced = determiners.get(&Article::Indefinite) >= INDEFINITE_SHARE * nouns.len() as f32;
        Some(Self {
            text: join(modifiers.iter().map(String::as_str).chain([heads.commonest()?.0.as_str()])),
            mentions: count as usize,
            is_plural,
            determiner: if is_introduced { Article::Indefinite } else { determiners.commonest()?.0 },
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
