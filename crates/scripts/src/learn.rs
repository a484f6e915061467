//! From the documents of a corpus to its scripts: stories, their vectors, their scenarios, and a script for each.

use std::collections::{BTreeMap, BTreeSet};

use errand_artifacts::{Chains, Script, Scripts, StoryReading};
use rayon::prelude::*;

use crate::Error;
use crate::contrast::{Contrast, TermCounts};
use crate::describe::{self, Marked};
use crate::induce::induce;
use crate::matrix::unit;
use crate::reader::{Reader, ScriptReader, VectorSource};
use crate::scenarios::{self, Background, Centroid, Point, Query, Topic};
use crate::stories::{self, Distinct, EncodedStory, Encoder, Passage, SentenceSpans};
use crate::tally::Tally;
use crate::weights::Weights;

/// Where scenarios come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Scenarios {
    /// They are found, however many there are.
    #[default]
    Found,
    /// Each value of this field is one.
    ByField(String),
    /// All the stories are one.
    One,
    /// There is one, of the stories and passages that are about these words.
    About(String),
}

/// The scripts of the documents of `chains`, and the reader that finds them in other stories.
pub fn learn(chains: &Chains, scenarios: &Scenarios, encoder: Encoder) -> Result<(Scripts, Reader), Error> {
    learn_with(chains, scenarios, encoder, Weights::built_in())
}

/// The same with other `weights`, which are used only if words are read in context.
pub fn learn_with(
    chains: &Chains,
    scenarios: &Scenarios,
    encoder: Encoder,
    weights: &Weights,
) -> Result<(Scripts, Reader), Error> {
    let in_context = matches!(encoder, Encoder::InContext(_));
    if in_context && !stories::has_text(chains) {
        return Err(Error::NoText);
    }
    if let Scenarios::ByField(field) = scenarios {
        check_field(chains, field)?;
    }
    let narratives = stories::narratives(chains);
    let long_documents = stories::terms_of_long_documents(chains, &narratives);
    let Distinct { originals, copies } = Distinct::of(match scenarios {
        Scenarios::About(text) => stories::stories_near(text, chains, &narratives, &long_documents),
        _ => stories::all_stories(chains, &narratives),
    });
    let stories = stories::encode(originals, encoder)?;

    let topics: Vec<Topic> = stories.par_iter().map(|story| Topic::of_story(story, in_context)).collect();
    // Long documents are about many things, and in a style of their own, so they are their own background.
    let own_background =
        (*scenarios == Scenarios::Found && are_mostly_passages(&stories)).then(|| Background::of(&topics));
    let background = own_background.as_ref().unwrap_or(Background::everyday());
    let points: Vec<Point> = topics.par_iter().map(|topic| background.point(topic)).collect();
    let groups = match scenarios {
        Scenarios::Found => scenarios::group(&topics, &points).into_iter().map(|stories| (None, stories)).collect(),
        Scenarios::ByField(field) => by_field(&stories, field),
        Scenarios::One => vec![(None, (0..stories.len()).collect())],
        Scenarios::About(text) => vec![(Some(text.clone()), about(text, &stories, &points, encoder)?)],
    };
    drop(topics);

    let learner = Learner {
        stories: &stories,
        points: &points,
        background,
        long_documents,
        weights: in_context.then_some(weights),
    };
    let groups = groups.into_par_iter().filter(|(_, members)| !members.is_empty());
    let mut learned: Vec<Learned> = groups.map(|(name, members)| learner.scenario(name, members)).collect();
    if own_background.is_some() {
        learned.retain(|learned| learned.is_an_occasion(chains.stories.len()));
    }
    name_uniquely(&mut learned);

    let readings = readings(&learned, &stories, &copies, chains);
    let (scripts, readers) = learned.into_iter().map(|learned| (learned.script, learned.reader)).unzip();
    let dimension = stories.first().map_or(0, |story| story.vectors.dimension());
    let reader = Reader { vectors: VectorSource::of(encoder, dimension), background: own_background, scripts: readers };
    Ok((Scripts { scripts, readings, stories: stories.len() as u32, copies: copies.len() as u32 }, reader))
}

fn check_field(chains: &Chains, field: &str) -> Result<(), Error> {
    let known: BTreeSet<&String> = chains.stories.iter().flat_map(|document| document.fields.keys()).collect();
    if known.iter().any(|known| *known == field) {
        return Ok(());
    }
    Err(Error::NoSuchField { field: field.into(), known: known.into_iter().cloned().collect() })
}

fn are_mostly_passages<'a>(stories: impl IntoIterator<Item = &'a EncodedStory<'a>>) -> bool {
    stories.into_iter().map(|story| if story.passage.is_whole() { -1 } else { 1 }).sum::<isize>() > 0
}

/// Each value of `field` with its stories, the commonest first. A story without a value stays out.
fn by_field(stories: &[EncodedStory], field: &str) -> Vec<(Option<String>, Vec<usize>)> {
    let mut by_value: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (at, story) in stories.iter().enumerate() {
        if let Some(value) = story.passage.document.fields.get(field).filter(|value| !value.trim().is_empty()) {
            by_value.entry(value).or_default().push(at);
        }
    }
    let mut groups: Vec<_> = by_value.into_iter().map(|(value, stories)| (Some(value.to_owned()), stories)).collect();
    groups.sort_by_key(|(_, stories)| std::cmp::Reverse(stories.len()));
    groups
}

fn about(text: &str, stories: &[EncodedStory], points: &[Point], encoder: Encoder) -> Result<Vec<usize>, Error> {
    let mut topic = Topic::default();
    if let Encoder::InContext(encoder) = encoder {
        let whole = SentenceSpans { text, spans: std::iter::once(0..text.len()).collect() };
        topic.vector = unit(encoder.encode(&[whole])?.into_iter().flatten().next().unwrap_or_default());
    }
    let passages: Vec<&Passage> = stories.iter().map(|story| &story.passage).collect();
    let chosen = scenarios::select(&Query::new(text), &Background::everyday().point(&topic).vector, &passages, points);
    if chosen.is_empty() { Err(Error::NothingAbout(text.into())) } else { Ok(chosen) }
}

/// What the scenarios of one corpus share.
struct Learner<'a> {
    stories: &'a [EncodedStory<'a>],
    points: &'a [Point],
    background: &'a Background,
    long_documents: TermCounts,
    weights: Option<&'a Weights>,
}

/// One scenario.
struct Learned<'a> {
    script: Script,
    /// The names that it could have, the best first.
    names: Vec<String>,
    members: Vec<usize>,
    marked: Vec<Marked<'a>>,
    reader: ScriptReader,
}

impl Learned<'_> {
    /// Whether these passages, from a corpus of so many `documents`, tell of one kind of occasion. Passages also
    /// resemble each other by topic or by author, and then share few steps or come from one document.
    fn is_an_occasion(&self, documents: usize) -> bool {
        const FEWEST_PASSAGES: usize = 8;
        const FEWEST_STEPS: usize = 5;
        /// With fewer documents than this, a scenario may well be in only one.
        const MANY_DOCUMENTS: usize = 10;
        let by_document: Tally<&str> = self.marked.iter().map(|marked| marked.passage.document.id.as_str()).collect();
        let is_one_authors = by_document.commonest().is_some_and(|(_, count)| 2.0 * count > self.marked.len() as f32);
        self.marked.len() >= FEWEST_PASSAGES
            && self.script.steps.len() >= FEWEST_STEPS
            && !(documents >= MANY_DOCUMENTS && is_one_authors)
    }
}

impl<'a> Learner<'a> {
    fn scenario(&self, name: Option<String>, members: Vec<usize>) -> Learned<'a> {
        let stories: Vec<&EncodedStory> = members.iter().map(|&story| &self.stories[story]).collect();
        let passages: Vec<&Passage> = stories.iter().map(|story| &story.passage).collect();
        let contrast = (are_mostly_passages(stories.iter().copied()))
            .then(|| Contrast::new(&TermCounts::of(passages.iter().copied()), &self.long_documents));
        let induced = induce(&stories, self.weights, contrast.flatten().as_ref());
        let centroid = Centroid::of(&members, self.points);
        // Stories that were only declared to be one scenario are not named after some of them.
        let found_names =
            || if centroid.is_scenario() { describe::names(&passages, self.background) } else { Vec::new() };
        Learned {
            script: Script {
                keywords: describe::keywords(&passages, self.background),
                places: describe::places(&passages),
                ..induced.script
            },
            names: name.map_or_else(found_names, |name| vec![name]),
            reader: ScriptReader { centroid: centroid.trimmed(), steps: induced.steps, roles: induced.roles },
            marked: induced.marked,
            members,
        }
    }
}

/// Gives each script the best of its names that no larger scenario has taken, or else its best with a number.
fn name_uniquely(learned: &mut [Learned]) {
    let mut taken = BTreeSet::new();
    let is_alone = learned.len() == 1;
    for Learned { script, names, .. } in learned {
        // Stories that share only a topic, as passages of blogs often do, are called by the words that mark it.
        if names.is_empty() && !is_alone && !script.keywords.is_empty() {
            names.push(format!("on {}", script.keywords[..script.keywords.len().min(3)].join(", ")));
        }
        let best = names.first().map_or("all stories", String::as_str);
        let numbered = (1..).map(|number| if number == 1 { best.to_owned() } else { format!("{best} ({number})") });
        script.name = names.iter().cloned().chain(numbered).find(|name| !taken.contains(name)).unwrap_or_default();
        taken.insert(script.name.clone());
    }
}

/// Every story that has a scenario, in reading order. A copy has its original's scenario, and its marks as far as the
/// two have the same sentences.
fn readings(
    learned: &[Learned],
    stories: &[EncodedStory],
    copies: &[(Passage, usize)],
    chains: &Chains,
) -> Vec<StoryReading> {
    let mut placed: Vec<Option<(u32, &Marked)>> = vec![None; stories.len()];
    for (number, scenario) in (0..).zip(learned) {
        scenario
            .members
            .iter()
            .zip(&scenario.marked)
            .for_each(|(&story, marked)| placed[story] = Some((number, marked)));
    }
    let read = |number: u32, marked: &Marked, is_copy: bool| {
        let reading = describe::reading(marked, &learned[number as usize].script, number);
        let document = chains.stories.element_offset(marked.passage.document);
        ((document, marked.passage.sentences.start), StoryReading { is_copy, ..reading })
    };
    let originals = placed.par_iter().flatten().map(|&(number, marked)| read(number, marked, false));
    let copies = copies.par_iter().filter_map(|(copy, original)| {
        let (number, marked) = placed[*original]?;
        Some(read(number, &marked.carried_to(copy), true))
    });
    let mut readings: Vec<_> = originals.chain(copies).collect();
    readings.sort_by_key(|(place, _)| *place);
    readings.into_iter().map(|(_, reading)| reading).collect()
}
