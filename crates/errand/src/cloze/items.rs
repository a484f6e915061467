//! The tests and folds as plain values, for a model in any language, and each model's result on each test.

use errand_artifacts::{Event, Story};
use errand_narrative_chains::{Corpus, Fold, Test};
use foldhash::HashMap;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use super::{Data, Scored, Settings};
use crate::Error;

/// The most events that all items may hold together. Each repeats its chain, so a novel's would fill the memory.
const MOST_CONTEXT_EVENTS: usize = 50_000_000;

/// All that another program needs to be scored like errand's models.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Items {
    /// The number of folds. They are numbered from 0.
    pub folds: usize,
    /// The training stories. For the items of a fold, train on all but the stories of that fold.
    pub stories: Vec<TrainingStory>,
    /// The tests.
    pub items: Vec<Item>,
}

/// A story to train on.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TrainingStory {
    /// Its name.
    pub document: String,
    /// The fold that tests it, if any does.
    pub fold: Option<usize>,
    /// The events of each of its chains.
    pub chains: Vec<Vec<String>>,
}

/// One test.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Item {
    /// Its name, by which a prediction refers to it.
    pub item: String,
    /// Its fold.
    pub fold: usize,
    /// The name of its story.
    pub document: String,
    /// What the story calls the chain's participant. Text forms do not say.
    pub participant: Option<String>,
    /// The chain's events before the gap.
    pub before: Vec<String>,
    /// The chain's events after it.
    pub after: Vec<String>,
    /// The hidden event.
    pub answer: String,
    /// The answer and the wrong choices, sorted by name.
    pub choices: Vec<String>,
}

/// One model's result on one test.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ItemRank {
    /// The name of the [`Item`].
    pub item: String,
    /// Its fold.
    pub fold: usize,
    /// The name of its story.
    pub document: String,
    /// The hidden event.
    pub answer: String,
    /// The model's name.
    pub model: String,
    /// The rank that the model gave to the answer.
    pub rank: f64,
    /// Its credit as multiple choice, if that was run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub credit: Option<f64>,
}

/// The items that [`score`](super::score()) tests under the same `settings`.
pub fn items(data: &Data, settings: &Settings) -> Result<Items, Error> {
    let mut folds = data.folds(settings.folds)?;
    let tests = folds.iter().flat_map(|fold| &fold.tests);
    let events: usize = tests.map(|test| test.gap().before().len() + test.gap().after().len()).sum();
    if events > MOST_CONTEXT_EVENTS {
        return Err(Error::ItemsTooLong(events));
    }
    Fold::draw_choices(&mut folds, settings.seed);

    let names = ItemNames::new(&folds);
    let mut items = Vec::new();
    let mut fold_of_story: HashMap<*const Story, usize> = HashMap::default();
    for (number, fold) in folds.iter().enumerate() {
        for (index, test) in fold.tests.iter().enumerate() {
            fold_of_story.insert(test.story(), number);
            let gap = test.gap();
            let mut choices = vec![test.answer()];
            choices.extend(fold.choices.iter().flat_map(|choices| choices.wrong(index)));
            choices.sort_unstable();
            items.push(Item {
                item: names.name(items.len()),
                fold: number,
                document: test.document().into(),
                participant: gap.participant().map(String::from),
                before: event_names(&fold.training, gap.before()),
                after: event_names(&fold.training, gap.after()),
                answer: answer(test).into(),
                choices: choices.into_iter().map(|kind| gap.name(kind).into()).collect(),
            });
        }
    }
    let training = Corpus::new(&data.training);
    let story = |&story: &&Story| TrainingStory {
        document: story.id.clone(),
        fold: fold_of_story.get(&std::ptr::from_ref(story)).copied(),
        chains: story.chains.iter().map(|chain| event_names(&training, &chain.events)).collect(),
    };
    Ok(Items { folds: folds.len(), stories: training.stories.iter().map(story).collect(), items })
}

/// The results of `rows` on the tests of `folds`, model by model.
pub(super) fn item_ranks(folds: &[Fold], rows: &[Scored]) -> Vec<ItemRank> {
    let names = ItemNames::new(folds);
    let mut ranks = Vec::new();
    for row in rows {
        let tests = folds.iter().enumerate().flat_map(|(number, fold)| fold.tests.iter().map(move |t| (number, t)));
        for (position, ((fold, test), &rank)) in tests.zip(&row.outcome.ranks).enumerate() {
            ranks.push(ItemRank {
                item: names.name(position),
                fold,
                document: test.document().into(),
                answer: answer(test).into(),
                model: row.name.clone(),
                rank,
                credit: row.outcome.credits.get(position).copied(),
            });
        }
    }
    ranks
}

/// Names an item by its position among the tests of all folds, and by a digest of those folds: `17-of-3f9a1c2e`.
/// Answers to the items of other stories or other folds are then refused, where they would get a wrong score.
pub(super) struct ItemNames {
    suffix: String,
}

impl ItemNames {
    pub fn new(folds: &[Fold]) -> Self {
        let mut digest = Xxh3::new();
        for fold in folds {
            let frequencies = fold.training.frequencies();
            for count in frequencies.into_iter().filter(|&count| count > 0) {
                digest.update(&count.to_le_bytes());
            }
            for test in &fold.tests {
                digest.update(answer(test).as_bytes());
            }
        }
        Self { suffix: format!("-of-{:08x}", digest.digest() as u32) }
    }

    pub fn name(&self, position: usize) -> String {
        format!("{position}{}", self.suffix)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        name.strip_suffix(&self.suffix)?.parse().ok()
    }
}

fn answer<'a>(test: &Test<'a>) -> &'a str {
    test.gap().name(test.answer())
}

fn event_names(corpus: &Corpus, events: &[Event]) -> Vec<String> {
    events.iter().map(|event| corpus.chains.events[event.kind as usize].clone()).collect()
}
