//! B-cubed (Bagga and Baldwin 1998) over a fixed set of mentions, and the baseline that the resolver must beat.
//!
//! With K(m) and R(m) the mentions that share m's entity in the key and in the response, precision is the mean over
//! m of |K ∩ R| / |R| and recall that of |K ∩ R| / |K|.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use errand_artifacts::{Document, Rel, Sentence, Upos};
use errand_extract::chains::event_heads;

/// A sentence's index and a word's index in it.
pub type Position = (u32, u32);

/// Sums over the mentions of any number of documents.
#[derive(Clone, Copy, Debug, Default)]
pub struct BCubed {
    precision: f64,
    recall: f64,
    pub mentions: usize,
}

impl BCubed {
    /// Adds one document, given as each mention's entity in the key and in the response.
    pub fn add<K: Hash + Eq, R: Hash + Eq>(&mut self, mentions: &[(K, R)]) {
        let keys = counts(mentions.iter().map(|(key, _)| key));
        let responses = counts(mentions.iter().map(|(_, response)| response));
        let both = counts(mentions.iter());
        for mention in mentions {
            self.precision += both[mention] / responses[&mention.1];
            self.recall += both[mention] / keys[&mention.0];
        }
        self.mentions += mentions.len();
    }

    /// Precision, recall and F1, in percent.
    pub fn percentages(&self) -> [f64; 3] {
        let [precision, recall] = [self.precision, self.recall].map(|sum| 100.0 * sum / self.mentions as f64);
        [precision, recall, 2.0 * precision * recall / (precision + recall)]
    }
}

fn counts<T: Hash + Eq>(items: impl Iterator<Item = T>) -> HashMap<T, f64> {
    let mut counts = HashMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1.0);
    counts
}

/// The baselines and the resolver on the same mentions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    /// Mentions corefer when their heads are the same word.
    pub same_word: BCubed,
    /// They also do when they have the same lemma, or are forms of one pronoun such as "I" and "me".
    pub same_lemma: BCubed,
    pub resolver: BCubed,
}

impl Comparison {
    /// Scores `resolved` on the mentions of `gold` that yield events. The two may be tokenised differently.
    pub fn add(&mut self, gold: &Document, resolved: &Document) {
        let (key, response) = (entity_by_head(gold), entity_by_head(resolved));
        let align = aligner(gold, resolved);
        let mut rows = Vec::new();
        for head in event_heads(gold) {
            let Some(&entity) = key.get(&head) else { continue };
            let aligned = align(head);
            let (sentence, word) = (&resolved.sentences[aligned.0 as usize], aligned.1 as usize);
            let form = sentence.form(word).to_lowercase();
            let lemma = pronoun(&form).map_or_else(|| sentence.lemma(word).to_lowercase(), str::to_owned);
            rows.push((entity, form, lemma, response.get(&aligned).ok_or(head)));
        }
        self.same_word.add(&rows.iter().map(|row| (row.0, &row.1)).collect::<Vec<_>>());
        self.same_lemma.add(&rows.iter().map(|row| (row.0, &row.2)).collect::<Vec<_>>());
        self.resolver.add(&rows.iter().map(|row| (row.0, row.3)).collect::<Vec<_>>());
    }
}

/// A function from a word of `gold` to the same word in `parsed`, which may be tokenised differently.
fn aligner(gold: &Document, parsed: &Document) -> impl Fn(Position) -> Position {
    let [gold_ends, parsed_ends] = [gold, parsed].map(word_ends);
    move |word| {
        let (end, _) = gold_ends[gold_ends.partition_point(|&(_, position)| position < word)];
        let (_, (sentence, word)) = parsed_ends[parsed_ends.partition_point(|&(own, _)| own < end)];
        (sentence, head_of_name(&parsed.sentences[sentence as usize], word as usize) as u32)
    }
}

/// The entity in `gold` of each word of `parsed` that heads one of its mentions.
pub fn aligned_labels(gold: &Document, parsed: &Document) -> HashMap<Position, usize> {
    let align = aligner(gold, parsed);
    let in_text_order: BTreeMap<_, _> = entity_by_head(gold).into_iter().collect();
    in_text_order.into_iter().map(|(head, entity)| (align(head), entity)).collect()
}

/// GUM heads "Ann Lee" by its first word and spaCy by its last, so a part of a name stands for the whole.
fn head_of_name(sentence: &Sentence, word: usize) -> usize {
    let is_part = |at: usize| sentence.words[at].upos == Upos::Propn && sentence.words[at].rel == Rel::Compound;
    std::iter::successors(Some(word), |&at| sentence.head(at).filter(|_| is_part(at))).last().unwrap_or(word)
}

fn pronoun(form: &str) -> Option<&'static str> {
    let paradigms = [
        "i me my mine myself",
        "we us our ours ourselves",
        "you your yours yourself yourselves",
        "he him his himself",
        "she her hers herself",
        "it its itself",
        "they them their theirs themselves",
    ];
    paradigms.into_iter().find(|forms| forms.split(' ').any(|own| own == form))
}

/// The entity of each head. Where mentions share one, the shortest counts, and then the larger entity.
pub fn entity_by_head(document: &Document) -> HashMap<Position, usize> {
    let mut mentions = Vec::new();
    for (index, entity) in document.entities.iter().enumerate() {
        mentions.extend(entity.mentions.iter().map(|mention| {
            (Reverse(mention.words.len()), entity.mentions.len(), (mention.sentence, mention.head), index)
        }));
    }
    mentions.sort_unstable();
    mentions.into_iter().map(|(_, _, head, entity)| (head, entity)).collect()
}

/// For each word, how many bytes other than spaces the text has up to its end.
pub fn word_ends(document: &Document) -> Vec<(usize, Position)> {
    let mut end = 0;
    let mut ends = Vec::new();
    for (index, sentence) in (0..).zip(&document.sentences) {
        for word in 0..sentence.words.len() {
            end +=
                sentence.form(word).chars().filter(|letter| !letter.is_whitespace()).map(char::len_utf8).sum::<usize>();
            ends.push((end, (index, word as u32)));
        }
    }
    ends
}
