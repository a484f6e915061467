//! A document as a [`Narrative`]: its sentences, each verb with all its participants, and each pronoun's noun.

use std::ops::Range;

use errand_artifacts::{
    Article, ClauseLink, Document, Lemma, Narrative, NarrativeNoun, NarrativeSentence, NarrativeVerb, NounFunction,
    NounKind, Offsets, Rel, Sentence, Slot, Token, Tree, Upos, VerbArgument, VerbForm,
};
use foldhash::HashMap;

use crate::chains::Subjects;
use crate::chains::roles::{Clauses, Role};
use crate::status::Statuses;

/// Adverbs that say where a movement leads, and so belong to their verb as a particle does: "go home".
const DIRECTIONS: [&str; 17] = [
    "back",
    "out",
    "in",
    "inside",
    "outside",
    "home",
    "away",
    "off",
    "on",
    "down",
    "up",
    "upstairs",
    "downstairs",
    "around",
    "together",
    "over",
    "there",
];

/// The most participants that a verb keeps, which keeps a narrative linear in its document.
const MAX_ARGUMENTS: usize = 8;

/// The narrative of `document`, whose verbs have these `statuses`.
pub fn narrative(document: &Document, statuses: &Statuses) -> Narrative {
    let mut builder = Builder::default();
    for (index, sentence) in document.sentences.iter().enumerate() {
        if !sentence.words.is_empty() {
            builder.add_sentence(index, sentence, statuses);
        }
    }
    builder.resolve_pronouns(document);
    let mut narrative = builder.narrative;
    narrative.verbs.shrink_to_fit();
    narrative.nouns.shrink_to_fit();
    narrative
}

#[derive(Default)]
struct Builder {
    narrative: Narrative,
    lemmas: HashMap<String, Lemma>,
    /// The index in the narrative of the noun at each sentence and word of the document.
    nouns: HashMap<(usize, usize), u32>,
}

impl Builder {
    fn add_sentence(&mut self, index: usize, sentence: &Sentence, statuses: &Statuses) {
        let tree = Tree::new(sentence);
        let bytes = word_bytes(sentence);
        for word in 0..tree.len() {
            if let Some(kind) = noun_kind(&tree, word) {
                self.nouns.insert((index, word), self.narrative.nouns.len() as u32);
                let noun = NarrativeNoun {
                    token: self.token(&tree, word, &bytes),
                    kind,
                    function: noun_function(tree.rel(word)),
                    determiner: determiner(&tree, word),
                    plural: matches!(tree.tag(word), "NNS" | "NNPS"),
                    antecedent: None,
                };
                self.narrative.nouns.push(noun);
            } else if tree.upos(word) == Upos::Adj || is_attributive(&tree, word) {
                let adjective = self.token(&tree, word, &bytes);
                self.narrative.adjectives.push(adjective);
            }
        }
        self.add_verbs(index, &tree, &bytes, statuses);
        let ends = sentence.offsets.first().zip(sentence.offsets.last());
        self.narrative.sentences.push(NarrativeSentence {
            line: sentence.line,
            starts_paragraph: sentence.starts_paragraph(),
            offsets: ends.map(|(first, last)| Offsets { start: first.start, end: last.end }),
            text: sentence.text(),
        });
    }

    fn add_verbs(&mut self, index: usize, tree: &Tree, bytes: &[Range<u32>], statuses: &Statuses) {
        let is_event = |word: usize| tree.is_verb(word) && !tree.lemma_is(word, &["be"]) && !is_attributive(tree, word);
        let verbs: Vec<usize> = (0..tree.len()).filter(|&word| is_event(word)).collect();
        let first = self.narrative.verbs.len();
        let number = |word: usize| verbs.binary_search(&word).ok().map(|at| first + at);
        let mut owners: Vec<Option<usize>> = vec![None; tree.len()];
        for word in tree.top_down() {
            owners[word] = if is_event(word) { Some(word) } else { tree.head(word).and_then(|head| owners[head]) };
        }
        for &word in &verbs {
            let is_own = |other: &usize| owners[*other] == Some(word);
            let clause_start = (0..word).rev().take_while(is_own).last().unwrap_or(word);
            let clause_end = (word..tree.len()).take_while(is_own).last().unwrap_or(word);
            let adverb = |tests: &dyn Fn(usize) -> bool| tree.dependents_with(word, Rel::Advmod).find(|&at| tests(at));
            let particle = (tree.dependent(word, Rel::CompoundPrt))
                .or_else(|| adverb(&|at| at > word && tree.form_is(at, &DIRECTIONS)))
                .or_else(|| tree.dependents(word).find(|&at| at == word + 1 && tree.upos(at) == Upos::Adj));
            let conjunction = tree.dependent(word, Rel::Mark).or_else(|| adverb(&|at| tree.form_is(at, &["when"])));
            let verb = NarrativeVerb {
                token: self.token(tree, word, bytes),
                clause: bytes[clause_start].start..bytes[clause_end].end,
                status: statuses.get(index, word),
                form: verb_form(tree.tag(word)),
                link: clause_link(tree.rel(word)),
                governor: tree.head(word).and_then(number).map(|at| at as u32),
                conjunction: self.lemma(conjunction.map_or("", |at| tree.form(at))),
                particle: self.lemma(particle.map_or("", |at| tree.form(at))),
                perfect: tree.dependents_with(word, Rel::Aux).any(|at| tree.lemma_is(at, &["have"])),
                modal: tree.dependents_with(word, Rel::Aux).any(|at| tree.tag(at) == "MD"),
                arguments: Vec::new(),
            };
            self.narrative.verbs.push(verb);
        }

        let clauses = Clauses::new(tree.sentence());
        for argument in clauses.arguments(Subjects::Carried) {
            let (Some(verb), Some(&noun)) = (number(argument.verb), self.nouns.get(&(index, argument.word))) else {
                continue;
            };
            let slot = match argument.role {
                Role::Subject | Role::Agent => Slot::Subject,
                Role::Object | Role::PassiveSubject => Slot::Object,
                Role::IndirectObject => Slot::Recipient,
                Role::Oblique(_) => Slot::Oblique,
            };
            let name = clauses.role_name(argument.role);
            let preposition = self.lemma(&name.strip_prefix("prep_").unwrap_or_default().replace('_', " "));
            let arguments = &mut self.narrative.verbs[verb].arguments;
            if arguments.len() < MAX_ARGUMENTS {
                arguments.reserve_exact(1);
                arguments.push(VerbArgument { slot, preposition, noun });
            }
        }
    }

    /// Points each pronoun of the third person to the last noun of its entity before it, or else to the first.
    fn resolve_pronouns(&mut self, document: &Document) {
        let nouns = &mut self.narrative.nouns;
        for entity in &document.entities {
            let heads = entity.mentions.iter().map(|mention| (mention.sentence as usize, mention.head as usize));
            let mentions: Vec<u32> = heads.filter_map(|head| self.nouns.get(&head).copied()).collect();
            let is_noun = |noun: &NarrativeNoun| matches!(noun.kind, NounKind::Common | NounKind::Name);
            let mut latest = mentions.iter().copied().find(|&at| is_noun(&nouns[at as usize]));
            for at in mentions {
                let noun = &mut nouns[at as usize];
                if is_noun(noun) {
                    latest = Some(at);
                } else if matches!(noun.kind, NounKind::ThirdPerson | NounKind::Pronoun) {
                    noun.antecedent = noun.antecedent.or(latest);
                }
            }
        }
    }

    fn token(&mut self, tree: &Tree, word: usize, bytes: &[Range<u32>]) -> Token {
        let offsets = &tree.sentence().offsets;
        let code_points = offsets.first().zip(offsets.get(word)).map_or(0..0, |(first, own)| {
            own.start.saturating_sub(first.start) as u32..own.end.saturating_sub(first.start) as u32
        });
        let sentence = self.narrative.sentences.len() as u32;
        Token { sentence, bytes: bytes[word].clone(), code_points, lemma: self.lemma(tree.lemma(word)) }
    }

    fn lemma(&mut self, text: &str) -> Lemma {
        *self.lemmas.entry(text.to_lowercase()).or_insert_with_key(|lemma| self.narrative.store(lemma))
    }
}

/// The bytes of each word in [`Sentence::text`].
fn word_bytes(sentence: &Sentence) -> Vec<Range<u32>> {
    let mut start = 0;
    let bytes = sentence.words.iter().map(|word| {
        let own = start..start + sentence.str(word.form).len() as u32;
        start = own.end + u32::from(!word.no_space_after);
        own
    });
    bytes.collect()
}

/// Whether `word` is a participle that serves as an adjective: "the vending machine".
fn is_attributive(tree: &Tree, word: usize) -> bool {
    let follows_determiner = word > 0 && matches!(tree.tag(word - 1), "DT" | "PRP$");
    let precedes_noun = word + 1 < tree.len() && tree.upos(word + 1) == Upos::Noun;
    matches!(tree.tag(word), "VBG" | "VBN") && precedes_noun && (follows_determiner || tree.rel(word) == Rel::Amod)
}

fn noun_kind(tree: &Tree, word: usize) -> Option<NounKind> {
    const FIRST: [&str; 10] = ["i", "me", "my", "mine", "myself", "we", "us", "our", "ours", "ourselves"];
    const SECOND: [&str; 5] = ["you", "your", "yours", "yourself", "yourselves"];
    const THIRD: [&str; 8] = ["he", "him", "his", "himself", "she", "her", "hers", "herself"];
    match tree.upos(word) {
        // The hyphen of "X-rays" may be tagged as a noun.
        _ if !tree.form(word).contains(char::is_alphanumeric) => None,
        Upos::Noun => Some(NounKind::Common),
        Upos::Propn => Some(NounKind::Name),
        Upos::Pron if tree.form_is(word, &FIRST) => Some(NounKind::FirstPerson),
        Upos::Pron if tree.form_is(word, &SECOND) => Some(NounKind::SecondPerson),
        Upos::Pron if tree.form_is(word, &THIRD) => Some(NounKind::ThirdPerson),
        // "There is", "which" and "what" name nobody.
        Upos::Pron if tree.rel(word) != Rel::Expl && !tree.tag(word).starts_with('W') => Some(NounKind::Pronoun),
        _ => None,
    }
}

fn noun_function(rel: Rel) -> NounFunction {
    match rel {
        Rel::Nsubj | Rel::OblAgent => NounFunction::Subject,
        Rel::Obj | Rel::Iobj | Rel::NsubjPass => NounFunction::Object,
        Rel::Obl => NounFunction::Oblique,
        Rel::Nmod => NounFunction::Modifier,
        Rel::Conj => NounFunction::Conjunct,
        Rel::Compound => NounFunction::Compound,
        Rel::NmodPoss => NounFunction::Possessor,
        _ => NounFunction::Other,
    }
}

fn determiner(tree: &Tree, noun: usize) -> Article {
    let has = |forms: &[&str]| tree.dependents_with(noun, Rel::Det).any(|at| tree.form_is(at, forms));
    if tree.dependent(noun, Rel::NmodPoss).is_some() {
        Article::Possessive
    } else if has(&["the", "this", "that", "these", "those"]) {
        Article::Definite
    } else if has(&["a", "an", "another"]) {
        Article::Indefinite
    } else {
        Article::Bare
    }
}

fn verb_form(tag: &str) -> VerbForm {
    match tag {
        "VBZ" | "VBP" => VerbForm::Present,
        "VB" => VerbForm::Base,
        "VBG" => VerbForm::Gerund,
        "VBN" => VerbForm::Participle,
        _ => VerbForm::Past,
    }
}

fn clause_link(rel: Rel) -> ClauseLink {
    match rel {
        Rel::Conj => ClauseLink::Conjoined,
        Rel::Advcl => ClauseLink::Adverbial,
        Rel::Xcomp => ClauseLink::OpenComplement,
        Rel::Ccomp | Rel::Csubj | Rel::CsubjPass => ClauseLink::Complement,
        Rel::Acl | Rel::Amod | Rel::Compound => ClauseLink::Modifier,
        Rel::AclRelcl => ClauseLink::Relative,
        _ => ClauseLink::Main,
    }
}
