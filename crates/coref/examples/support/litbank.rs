//! Excerpts of novels with people's labels, from LitBank (Bamman, Lewke and Mansoor 2020; Sims, Park and Bamman 2019).

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::Path;

use errand_artifacts::{ChainsBuilder, Document, Rel, Status, Upos};
use errand_extract::chains::{Settings, story_with};
use errand_extract::status::{Weights, of_document_with};
use errand_source::{Source, UTF_8};

use crate::corpora::{Result, parse};
use crate::score::{BCubed, Position, entity_by_head, word_ends};

/// A line of `novels/PART.jsonl.zst`. Offsets count code points.
#[derive(serde::Deserialize)]
struct Record {
    text: String,
    /// Start, end and entity.
    mentions: Vec<(usize, usize, String)>,
    /// The starts of the words that tell of something that took place.
    events: Vec<usize>,
}

/// An excerpt as errand parses it, with its labels moved to the words of that parse.
pub struct Novel {
    pub document: Document,
    /// The entity of each word that heads a labelled mention.
    pub entities: HashMap<Position, usize>,
    /// The words that tell of something that took place.
    pub events: HashSet<Position>,
}

/// The excerpts of the `train` or `test` part.
pub fn novels(data: &Path, part: &str) -> Result<Vec<Novel>> {
    let lines = Source::new(data.join(format!("novels/{part}.jsonl.zst"))).open()?.text(UTF_8).read_all()?;
    let records = lines.lines().map(serde_json::from_str).collect::<serde_json::Result<Vec<Record>>>()?;
    let documents = parse(&records.iter().map(|record| &*record.text).collect::<Vec<_>>());
    Ok(records.iter().zip(documents).map(|(record, document)| Novel::align(record, document)).collect())
}

impl Novel {
    fn align(record: &Record, document: Document) -> Self {
        // Words are located as in `word_ends`: by the bytes other than spaces that come before their end.
        let mut bytes_before = vec![0];
        for letter in record.text.chars() {
            let bytes = if letter.is_whitespace() { 0 } else { letter.len_utf8() };
            bytes_before.push(bytes_before[bytes_before.len() - 1] + bytes);
        }
        let ends = word_ends(&document);
        let word_at = |offset: usize| ends.partition_point(|&(end, _)| end <= bytes_before[offset]);

        let mut numbers = HashMap::new();
        let mut entities = HashMap::new();
        for (start, end, entity) in &record.mentions {
            let words: Vec<Position> = ends[word_at(*start)..word_at(*end)].iter().map(|word| word.1).collect();
            let is_head = |&&(index, word): &&Position| {
                let sentence = &document.sentences[index as usize];
                let hangs_inside =
                    sentence.head(word as usize).is_some_and(|head| words.contains(&(index, head as u32)));
                !hangs_inside && sentence.words[word as usize].upos != Upos::Punct
            };
            let next_number = numbers.len();
            let number = *numbers.entry(entity).or_insert(next_number);
            if let Some(&head) = words.iter().find(is_head) {
                entities.entry(head).or_insert(number);
            }
        }
        let events = record.events.iter().map(|&start| ends[word_at(start)].1).collect();
        Self { document, entities, events }
    }

    /// The B-cubed F1 of `resolved`, in percent, on the labelled mentions that are a verb's subject, object or oblique.
    pub fn coreference_score(&self, resolved: &Document) -> f64 {
        let found = entity_by_head(resolved);
        let is_argument = |&(index, word): &Position| {
            let sentence = &self.document.sentences[index as usize];
            let relation = sentence.words[word as usize].rel;
            matches!(relation, Rel::Nsubj | Rel::NsubjPass | Rel::Obj | Rel::Iobj | Rel::Obl)
                && sentence.head(word as usize).is_some_and(|head| sentence.words[head].upos == Upos::Verb)
        };
        let arguments = self.entities.iter().filter(|(head, _)| is_argument(head));
        let mut score = BCubed::default();
        score.add(&arguments.map(|(head, entity)| (entity, found.get(head).ok_or(head))).collect::<Vec<_>>());
        score.percentages()[2]
    }
}

/// Counts over the verbs that are in some chain.
#[derive(Default)]
pub struct StatusScore {
    /// People marked it as having taken place.
    real: u32,
    /// errand says that it happened.
    said: u32,
    real_and_said: u32,
    /// The default chains keep it.
    kept: u32,
    real_and_kept: u32,
    all: u32,
}

impl StatusScore {
    /// Adds the verbs of `novel`, with their status under `weights`.
    pub fn add(&mut self, novel: &Novel, weights: &Weights) {
        let mut document = novel.document.clone();
        errand_coref::resolve(&mut document);
        let story = story_with(&document, &Settings::PAPER, &mut ChainsBuilder::default());
        let verbs = story.chains.iter().flat_map(|chain| &chain.events).flat_map(|event| &event.verb);
        let in_chains: HashSet<Position> = verbs.map(|verb| (verb.sentence, verb.word)).collect();
        let statuses = of_document_with(&document, weights);
        for (sentence, word) in in_chains {
            if let Some(status) = statuses.get(sentence as usize, word as usize) {
                let real = novel.events.contains(&(sentence, word));
                self.all += 1;
                self.real += u32::from(real);
                self.said += u32::from(status == Status::Happened);
                self.real_and_said += u32::from(real && status == Status::Happened);
                self.kept += u32::from(status.is_asserted());
                self.real_and_kept += u32::from(real && status.is_asserted());
            }
        }
    }
}

impl fmt::Display for StatusScore {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |part: u32, whole: u32| 100.0 * f64::from(part) / f64::from(whole);
        write!(
            formatter,
            "F1 of happened {:.1}; default chains keep {:.1}% of the real events and {:.1}% of all {} verbs",
            percent(2 * self.real_and_said, self.real + self.said),
            percent(self.real_and_kept, self.real),
            percent(self.kept, self.all),
            self.all,
        )
    }
}
