//! Which word fills which role of which verb in one sentence.
//!
//! A basic tree gives each word one head, so it leaves out the subject of "pay" in "I ate and paid" and the object
//! of "order" in "the soup I ordered". This module adds them in a fixed number of passes over the words.

use errand_artifacts::{Head, Rel, Sentence, Upos};

use super::Subjects;

/// The most conjuncts of one phrase that take its role. It keeps the events linear in the words when many
/// conjoined subjects meet many conjoined verbs.
const MAX_CONJUNCTS: usize = 16;

/// Verbs whose subject controls their infinitive even when they have an object: "I used a key to open it".
const SUBJECT_CONTROL: [&str; 7] = ["promise", "use", "take", "spend", "grab", "offer", "do"];

/// Nouns that stand for a circumstance of their relative clause and not its object: "the day we left".
const CIRCUMSTANCES: [&str; 12] =
    ["time", "day", "night", "morning", "week", "year", "moment", "minute", "way", "reason", "place", "fact"];

/// A role, in order of precedence for a participant that fills several of one verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Subject,
    PassiveSubject,
    Agent,
    Object,
    IndirectObject,
    /// The object of the preposition at this index, which a partial tree may not give.
    Oblique(Option<usize>),
}

/// The word at index `word` fills `role` of the verb at index `verb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Argument {
    pub verb: usize,
    pub role: Role,
    pub word: usize,
}

/// The first dependent of each kind that a word has.
#[derive(Clone, Copy, Default)]
struct Dependents {
    subject: Option<usize>,
    object: Option<usize>,
    complement: Option<usize>,
    preposition: Option<usize>,
    stranded: Option<usize>,
    particle: Option<usize>,
    next_conjunct: Option<usize>,
    /// It has a clause or "there" for a subject.
    impersonal: bool,
    auxiliary: bool,
    passive_auxiliary: bool,
    /// It has a word such as "which" or "where", or a whole clause for an object, and so has no gap to fill.
    complete: bool,
    direct_object: bool,
}

/// A sentence with the dependents that roles are read from.
pub(crate) struct Clauses<'a> {
    sentence: &'a Sentence,
    dependents: Vec<Dependents>,
    partial: bool,
}

impl<'a> Clauses<'a> {
    pub fn new(sentence: &'a Sentence) -> Self {
        let words = &sentence.words;
        let mut dependents = vec![Dependents::default(); words.len()];
        let mut first_conjunct: Vec<usize> = (0..words.len()).collect();
        let mut last_conjunct = first_conjunct.clone();
        for (at, word) in words.iter().enumerate() {
            let Some(head) = sentence.head(at) else { continue };
            let of_head = &mut dependents[head];
            of_head.complete |= is_any(sentence.form(at), &["where", "when", "why", "how"])
                || (word.rel != Rel::Mark && is_relative_pronoun(sentence, at));
            match word.rel {
                Rel::Nsubj | Rel::NsubjPass => of_head.subject = of_head.subject.or(Some(at)),
                Rel::Obj | Rel::Iobj => {
                    of_head.object = of_head.object.or(Some(at));
                    of_head.direct_object |= word.rel == Rel::Obj;
                }
                Rel::Xcomp => of_head.complement = of_head.complement.or(Some(at)),
                Rel::Case | Rel::Obl if word.upos == Upos::Adp && at > head && is_verb(sentence, head) => {
                    of_head.stranded = Some(at);
                }
                Rel::Case if sentence.tag(at) != "POS" => of_head.preposition = of_head.preposition.or(Some(at)),
                Rel::CompoundPrt => of_head.particle = of_head.particle.or(Some(at)),
                Rel::Csubj | Rel::CsubjPass | Rel::Expl => of_head.impersonal = true,
                Rel::Aux => of_head.auxiliary = true,
                Rel::AuxPass => of_head.passive_auxiliary = true,
                Rel::Ccomp => of_head.complete = true,
                Rel::Conj if head < at && is_nominal(sentence, at) => {
                    let first = first_conjunct[head];
                    first_conjunct[at] = first;
                    dependents[last_conjunct[first]].next_conjunct = Some(at);
                    last_conjunct[first] = at;
                }
                _ => {}
            }
        }
        Self { sentence, dependents, partial: words.iter().any(|word| word.head == Head::Missing) }
    }

    /// The particle of the verb at `verb`.
    pub fn particle(&self, verb: usize) -> Option<usize> {
        self.dependents[verb].particle
    }

    /// The arguments of every verb but "be", sorted by verb, role and word.
    pub fn arguments(&self, subjects: Subjects) -> Vec<Argument> {
        let words = 0..self.sentence.words.len();
        let mut direct: Vec<_> = words.clone().filter_map(|word| self.stated(word)).collect();
        if subjects == Subjects::Carried {
            direct.extend(self.carried());
        }
        direct.extend(words.filter_map(|clause| self.gap(clause)));
        direct.retain(|argument| is_verb(self.sentence, argument.verb));
        direct.retain(|argument| !self.sentence.lemma(argument.verb).eq_ignore_ascii_case("be"));

        let mut arguments = Vec::with_capacity(direct.len());
        for argument in direct {
            let first = self.antecedent(argument.word).unwrap_or(argument.word);
            let conjuncts = std::iter::successors(Some(first), |&word| self.dependents[word].next_conjunct);
            arguments.extend(conjuncts.take(MAX_CONJUNCTS).map(|word| {
                let role = match (argument.role, self.dependents[word].preposition) {
                    (Role::Oblique(_), Some(own)) if word != first => Role::Oblique(Some(own)),
                    (role, _) => role,
                };
                Argument { role, word, ..argument }
            }));
        }
        arguments.sort_unstable();
        arguments.dedup();
        arguments
    }

    /// The role that the tree itself gives `word`.
    fn stated(&self, word: usize) -> Option<Argument> {
        let verb = self.sentence.head(word)?;
        let preposition = self.dependents[word].preposition;
        let role = match self.sentence.words[word].rel {
            Rel::Nsubj => Role::Subject,
            Rel::NsubjPass => Role::PassiveSubject,
            Rel::Obj => Role::Object,
            // UD 2.12 and later call the "me" of "told me so" indirect, where every other scheme has a direct object.
            Rel::Iobj if !self.dependents[verb].direct_object && self.sentence.words[verb].rel != Rel::AclRelcl => {
                Role::Object
            }
            Rel::Iobj => Role::IndirectObject,
            Rel::OblAgent => Role::Agent,
            Rel::Obl if preposition.is_some_and(|at| self.introduces_agent(at, verb)) => Role::Agent,
            Rel::Obl if preposition.is_some() => Role::Oblique(preposition),
            Rel::Obl if self.partial && !self.is_adverbial(word) => Role::Oblique(None),
            _ => return None,
        };
        Some(Argument { verb, role, word })
    }

    fn introduces_agent(&self, preposition: usize, verb: usize) -> bool {
        self.dependents[verb].passive_auxiliary && self.sentence.form(preposition).eq_ignore_ascii_case("by")
    }

    /// Whether `word` is a noun used as an adverb, such as "yesterday".
    fn is_adverbial(&self, word: usize) -> bool {
        let label = self.sentence.str(self.sentence.words[word].label);
        ["tmod", "npmod", "unmarked"].iter().any(|subtype| label.ends_with(subtype))
    }

    /// The subjects that verbs without one take from the clause that they hang from.
    fn carried(&self) -> Vec<Argument> {
        // `known[at]` is the subject of word `at`, if it has been looked for, and whether it is passive.
        let mut known: Vec<Option<(Option<usize>, bool)>> = vec![None; self.dependents.len()];
        let mut waiting = Vec::new();
        let mut arguments = Vec::new();
        for start in (0..known.len()).filter(|&at| is_verb(self.sentence, at)) {
            let mut at = start;
            let (subject, mut passive) = loop {
                if let Some(found) = known[at] {
                    break found;
                }
                known[at] = Some((None, false));
                waiting.push(at);
                match self.source(at) {
                    Source::SameAs(head) => at = head,
                    Source::Word(word) => break (word, false),
                }
            };
            for verb in waiting.drain(..).rev() {
                passive = self.is_passive(verb, passive);
                known[verb] = Some((subject, passive));
                if let (Some(word), None) = (subject, self.dependents[verb].subject) {
                    let role = if passive { Role::PassiveSubject } else { Role::Subject };
                    arguments.push(Argument { verb, role, word });
                }
            }
        }
        arguments
    }

    /// Where the subject of the clause headed by `at` is to be found.
    fn source(&self, at: usize) -> Source {
        let own = &self.dependents[at];
        let (Some(head), None, false) = (self.sentence.head(at), own.subject, own.impersonal) else {
            return Source::Word(own.subject);
        };
        match (self.sentence.words[at].rel, self.dependents[head].object) {
            (Rel::Xcomp, Some(object)) if !is_any(self.sentence.lemma(head), &SUBJECT_CONTROL) => {
                Source::Word(Some(object))
            }
            (Rel::Xcomp | Rel::Conj | Rel::Advcl, _) => Source::SameAs(head),
            (Rel::Acl, _) if self.is_participial_modifier(at) && is_nominal(self.sentence, head) => {
                Source::Word(Some(head))
            }
            _ => Source::Word(None),
        }
    }

    /// "A man sitting there" is one, and "a way of sitting" is not.
    fn is_participial_modifier(&self, at: usize) -> bool {
        let introduced = at > 0 && matches!(self.sentence.words[at - 1].rel, Rel::Mark | Rel::Case);
        matches!(self.sentence.tag(at), "VBG" | "VBN") && !introduced
    }

    fn is_passive(&self, verb: usize, head_is_passive: bool) -> bool {
        let own = &self.dependents[verb];
        if let Some(subject) = own.subject {
            return self.sentence.words[subject].rel == Rel::NsubjPass;
        }
        let bare_participle = self.sentence.tag(verb) == "VBN" && !own.auxiliary;
        own.passive_auxiliary || bare_participle && (head_is_passive || self.sentence.words[verb].rel != Rel::Conj)
    }

    /// The noun that `word` stands for, if it is the pronoun of a relative clause.
    fn antecedent(&self, word: usize) -> Option<usize> {
        if !is_relative_pronoun(self.sentence, word) {
            return None;
        }
        let above = std::iter::successors(self.sentence.head(word), |&at| self.sentence.head(at));
        let clause = above.take(3).find(|&at| !matches!(self.sentence.words[at].rel, Rel::Xcomp | Rel::Conj))?;
        // "That" is a demonstrative once the clause has begun: "the man who said that".
        let opens = word < clause && self.dependents[clause].subject.is_none_or(|subject| word <= subject);
        self.modified_noun(clause).filter(|_| opens)
    }

    fn modified_noun(&self, clause: usize) -> Option<usize> {
        let noun = self.sentence.head(clause)?;
        (self.sentence.words[clause].rel == Rel::AclRelcl && is_nominal(self.sentence, noun)).then_some(noun)
    }

    /// The role of the noun in a relative clause without a pronoun: "the book I wanted to read".
    fn gap(&self, clause: usize) -> Option<Argument> {
        let word = self.modified_noun(clause)?;
        self.dependents[clause].subject?;
        let mut verb = clause;
        loop {
            let own = &self.dependents[verb];
            match own.complement.filter(|&at| is_verb(self.sentence, at)) {
                _ if own.complete => return None,
                Some(complement) => verb = complement,
                None if own.stranded.is_some() => {
                    return Some(Argument { verb, role: Role::Oblique(own.stranded), word });
                }
                None => {
                    let is_object = own.object.is_none_or(|at| self.sentence.words[at].rel == Rel::Iobj)
                        && !own.passive_auxiliary
                        && !is_any(self.sentence.lemma(word), &CIRCUMSTANCES);
                    return is_object.then_some(Argument { verb, role: Role::Object, word });
                }
            }
        }
    }

    /// NaChos's name for `role`, with a preposition of several words joined as in `prep_out_of`.
    pub fn role_name(&self, role: Role) -> String {
        let name = match role {
            Role::Subject => "nsubj",
            Role::PassiveSubject => "nsubjpass",
            Role::Agent => "agent",
            Role::Object => "dobj",
            Role::IndirectObject => "iobj",
            Role::Oblique(None) => "prep",
            Role::Oblique(Some(first)) => {
                let words = &self.sentence.words;
                let continues = |&at: &usize| match words[at].rel {
                    Rel::Fixed => self.sentence.head(at) == Some(first),
                    rel => rel == Rel::Case && words[at].head == words[first].head,
                };
                let parts = std::iter::once(first).chain((first + 1..words.len()).take(2).take_while(continues));
                return parts.fold("prep".to_owned(), |name, at| name + "_" + &safe_name(self.sentence.form(at)));
            }
        };
        name.to_owned()
    }
}

enum Source {
    /// It is this word, or there is none.
    Word(Option<usize>),
    /// It is the subject of this other clause.
    SameAs(usize),
}

/// `text` in lower case, without what the chain format reserves: spaces part events, `->` parts verb from role,
/// and `<` or `#` at the start of a line marks it as no chain.
pub(super) fn safe_name(text: &str) -> String {
    let reserved = |letter: char| letter.is_whitespace() || letter.is_control() || matches!(letter, '<' | '>' | '#');
    if text.is_empty() { "_".to_owned() } else { text.to_lowercase().replace(reserved, "_") }
}

fn is_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

fn is_verb(sentence: &Sentence, at: usize) -> bool {
    match sentence.words[at].upos {
        Upos::Unknown => sentence.tag(at).starts_with("VB"),
        upos => upos == Upos::Verb,
    }
}

fn is_nominal(sentence: &Sentence, at: usize) -> bool {
    matches!(sentence.words[at].upos, Upos::Noun | Upos::Propn | Upos::Pron | Upos::Num)
}

fn is_relative_pronoun(sentence: &Sentence, at: usize) -> bool {
    is_any(sentence.form(at), &["who", "whom", "which", "that"])
}
