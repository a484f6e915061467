//! Every scheme's trees as Universal Dependencies v2, so that each pattern is written once.
//!
//! No scheme is declared or guessed for a file. Each label has one reading across spaCy, Stanford Dependencies and
//! both versions of UD, and each rule fires on the labels that call for it. All rules take linear time.

mod collapsed;
mod coordination;
mod kinds;
mod labels;
mod promote;
mod raising;
mod relabel;
mod table;
mod tags;

use errand_artifacts::{Head, Rel, Sentence, Span, Upos};

pub(crate) use collapsed::nearest_loose_word;
use kinds::{Kind, Kinds};
use labels::{Labels, Meaning, Spelling, has};
pub(crate) use labels::{is_conjunct, is_implied, without_function_word};
pub(crate) use tags::{UposNames, upos_of_tag};

/// Brings a tree whose words carry a parser's own `label`s to the shape of Universal Dependencies v2.
///
/// Afterwards each word has its `rel`, and keeps a `label` only if that has a subtype or is unknown. Missing parts of
/// speech come from Penn tags. Words keep their places, and a normalised tree stays as it is. So does a sentence
/// whose heads are out of range or form a cycle.
pub fn normalize(sentence: &mut Sentence) {
    let mut normalizer = Normalizer::default();
    if normalizer.check(sentence).is_ok() {
        normalizer.run(sentence);
    }
}

/// No word.
const NONE: u32 = u32::MAX;

/// What a sentence lacked as it came.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gaps {
    /// The number of words with no lemma.
    pub lemmas: usize,
    /// Whether a noun or a verb is among them.
    pub content_lemma: bool,
    /// Whether a label is in no known scheme.
    pub relation: bool,
}

/// The working memory of [`normalize`], which serves for many sentences.
#[derive(Default)]
pub(crate) struct Normalizer {
    labels: Labels,
    /// For each word, the reading of its label.
    meanings: Vec<Meaning>,
    kinds: Kinds,
    /// For each word, the bits of [`labels::has`]; then a slot for the words with no head.
    has: Vec<u8>,

    /// The words whose part of speech is a guess.
    guessed: Vec<u32>,
    /// A word for each word, with a meaning that each rule gives it.
    links: Vec<u32>,
    /// The function words that have an heir.
    yielding: Vec<usize>,
    /// Whether the sentence has a label that version 2 lacks.
    foreign: bool,
}

impl Normalizer {
    /// Says why the heads do not form trees, if they do not.
    pub fn check(&mut self, sentence: &Sentence) -> Result<(), String> {
        let count = sentence.words.len();
        let (top, mut in_range) = (count as u32, true);
        self.links.clear();
        self.links.extend(sentence.words.iter().map(|word| {
            let link = governor(word.head, top);
            in_range &= (link < top) | !matches!(word.head, Head::Word(_));
            link
        }));
        if !in_range {
            let (at, head) = (0..count)
                .find_map(|at| Some((at, sentence.head(at).filter(|&head| head >= count)?)))
                .unwrap_or_default();
            return Err(format!("word {} has the head {}, but the sentence ends at word {count}", at + 1, head + 1));
        }
        self.links.push(top);
        // Each round at least doubles how far up a link reaches, so only a cycle outlasts them all.
        let links = &mut self.links[..];
        for _ in 0..=top.max(1).ilog2() + 1 {
            let mut below = 0;
            for at in 0..count {
                links[at] = links[links[at] as usize];
                below |= links[at] ^ top;
            }
            if below == 0 {
                return Ok(());
            }
        }
        let on_cycle = links.iter().find(|&&link| link != top).map_or(0, |link| link + 1);
        Err(format!("the heads form a cycle through word {on_cycle}"))
    }

    /// Normalises a sentence that passed [`Self::check`].
    pub fn run(&mut self, sentence: &mut Sentence) -> Gaps {
        let gaps = self.read_labels(sentence);
        self.raise_linking_verbs(sentence);
        self.relabel(sentence);
        self.raise_objects(sentence);
        if self.foreign {
            self.promote(sentence);
        }
        self.find_obliques(sentence);
        self.coordinate(sentence);
        self.find_agents(sentence);
        self.guessed.iter().for_each(|&index| tags::refine_upos(sentence, index as usize));
        for word in &mut sentence.words {
            // spaCy tags "when", "where" and "how" as conjunctions, though it attaches them as adverbs.
            if word.upos == Upos::Sconj && word.rel == Rel::Advmod {
                word.upos = Upos::Adv;
            }
        }
        gaps
    }

    /// Looks at every word. Several short loops run faster than one long one, since their rounds overlap.
    fn read_labels(&mut self, sentence: &mut Sentence) -> Gaps {
        let (count, labels, mut gaps) = (sentence.words.len(), self.labels, Gaps::default());
        self.meanings.clear();
        self.meanings.extend(sentence.words.iter().map(|word| labels.meaning(sentence, word)));
        self.kinds.reset(self.meanings.iter().map(|meaning| meaning.kind));

        let mut unusual = false;
        self.has.clear();
        self.has.extend(sentence.words.iter().map(|word| {
            let (be, doubtful) = tags::glance(sentence.buffer.as_bytes(), word);
            unusual |= doubtful | (word.upos == Upos::Unknown);
            has::LEMMA_BE * u8::from(be)
        }));
        self.has.push(0);
        self.guessed.clear();
        if unusual {
            self.mend_words(sentence, &mut gaps);
        }

        let (mut foreign, mut loose, mut spelled) = (false, false, false);
        let dependents = &mut self.has[..];
        for (word, meaning) in sentence.words.iter_mut().zip(&self.meanings) {
            word.rel = meaning.rel;
            if meaning.spelling == Spelling::Dropped {
                word.label = Span::default();
            } else {
                spelled = true;
            }
            dependents[governor(word.head, count as u32) as usize] |= meaning.gives;
            foreign |= meaning.foreign;
            loose |= word.head == Head::Missing;
        }
        self.foreign = foreign;
        let mut collapsed = false;
        for (index, meaning) in self.meanings.iter().enumerate().take(if spelled { count } else { 0 }) {
            if meaning.spelling == Spelling::Subtype {
                let subtype = labels::subtype(sentence.str(sentence.words[index].label)).unwrap_or_default();
                sentence.words[index].label = store_label(sentence, meaning.rel, subtype);
            }
            collapsed |= meaning.spelling == Spelling::Collapsed;
            gaps.relation |= meaning.rel == Rel::Unknown;
        }
        if collapsed || foreign && loose {
            collapsed::restore_function_words(sentence, &self.meanings, &mut self.kinds);
        }
        gaps
    }

    /// Supplies missing parts of speech and mends lemmas.
    fn mend_words(&mut self, sentence: &mut Sentence, gaps: &mut Gaps) {
        for index in 0..sentence.words.len() {
            let untagged = sentence.words[index].upos == Upos::Unknown;
            if untagged {
                tags::guess_upos(sentence, index);
                self.guessed.push(index as u32);
            }
            if untagged || tags::glance(sentence.buffer.as_bytes(), &sentence.words[index]).1 {
                self.has[index] = has::LEMMA_BE * u8::from(tags::mend_lemma(sentence, index, gaps));
            }
        }
    }
}

/// The index of a head, or `top` if it is no word.
#[inline(always)]
fn governor(head: Head, top: u32) -> u32 {
    if let Head::Word(head) = head { head } else { top }
}

/// A link to no word for each word of `sentence`.
fn clear_links<'a>(links: &'a mut Vec<u32>, sentence: &Sentence) -> &'a mut [u32] {
    links.clear();
    links.resize(sentence.words.len(), NONE);
    links
}

fn store_label(sentence: &mut Sentence, rel: Rel, subtype: &str) -> Span {
    let start = sentence.store(rel.name()).start;
    sentence.store(":");
    Span { start, end: sentence.store(subtype).end }
}

/// Makes word `index` a dependent of word `head` by a relation with no subtype.
#[inline]
fn attach(sentence: &mut Sentence, index: usize, head: usize, rel: Rel) {
    let word = &mut sentence.words[index];
    (word.head, word.rel, word.label) = (Head::Word(head as u32), rel, Span::default());
}

/// Whether the modifiers of word `index` are those of a noun.
#[inline]
fn is_nominal(sentence: &Sentence, index: usize) -> bool {
    let word = &sentence.words[index];
    match word.upos {
        Upos::Unknown => matches!(word.rel, Rel::Nsubj | Rel::NsubjPass | Rel::Obj | Rel::Iobj | Rel::Obl | Rel::Nmod),
        upos => matches!(upos, Upos::Noun | Upos::Propn | Upos::Pron | Upos::Num | Upos::Det | Upos::Sym),
    }
}

#[inline]
fn is_verbal(sentence: &Sentence, index: usize) -> bool {
    matches!(sentence.words[index].upos, Upos::Verb | Upos::Aux)
}
