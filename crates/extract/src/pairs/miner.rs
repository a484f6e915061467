//! Records the matches of a part of a corpus, and joins the parts.

use std::mem::{replace, take};
use std::sync::Arc;

use errand_artifacts::{Document, Funnel, Ledger, Mining, Origin, Pairs, Tree};
use rayon::prelude::*;

use super::finder::Finder;
use super::pages::{self, Page, Renumbering};
use super::recorder::{self, Recorder, Setting};
use super::traveller::Travellers;
use super::{activity, patterns, tally};

/// The matches on a page.
const PAGE: usize = 1 << 13;

/// Collects the matches in the documents that it is given. Use one for each thread, then [`merge`](Self::merge) them.
#[derive(Clone, Default)]
pub struct Miner {
    finders: Vec<Arc<dyn Finder>>,
    /// The settings and the totals. It has no names and no matches until the end.
    ledger: Ledger,
    /// Holds the names, and the page that is being filled.
    recorder: Recorder,
    full_pages: Vec<Page>,
}

impl Miner {
    /// A miner of the built-in patterns.
    pub fn new(settings: Mining) -> Self {
        Self { ledger: Ledger { settings, ..Ledger::default() }, ..Self::default() }
    }

    /// Also looks for a pattern of your own.
    pub fn with(self, finder: impl Finder + 'static) -> Self {
        self.with_all(&[Arc::new(finder)])
    }

    /// Also looks for these patterns, which other miners may share.
    pub fn with_all(mut self, finders: &[Arc<dyn Finder>]) -> Self {
        self.ledger.finders.extend(finders.iter().map(|finder| finder.name().to_owned()));
        self.finders.extend_from_slice(finders);
        self
    }

    /// Counts these lower-case locations as found, so that "Y in/at X" is kept there even if no trip leads to them.
    pub fn knowing(mut self, locations: impl IntoIterator<Item = String>) -> Self {
        self.ledger.known.extend(locations);
        self
    }

    /// Records the matches in `document`, with travellers as it words them.
    pub fn add(&mut self, document: &Document) {
        self.add_named(document, &[]);
    }

    /// Records the matches in `document`. `names` has a name, or none, for each of its entities, and a traveller who is
    /// a mention of a named entity is recorded under that name.
    pub fn add_named(&mut self, document: &Document, names: &[Option<String>]) {
        self.ledger.documents += u64::from(!document.continued);
        self.ledger.sentences += document.sentences.len() as u64;
        let mut known = None;
        for (number, sentence) in document.sentences.iter().enumerate() {
            if self.finders.is_empty() && !patterns::could_start(sentence) {
                continue;
            }
            let tree = Tree::new(sentence);
            let matches = recorder::find(&tree, self.ledger.settings.xcomp_only, &self.finders);
            if matches.is_empty() {
                continue;
            }
            let (origin, travellers) = known.get_or_insert_with(|| {
                let origin =
                    Origin { file: document.file.clone(), id: document.id.clone(), fields: document.fields.clone() };
                (self.recorder.names.origins.id(&origin), Travellers::of(document, names))
            });
            self.recorder.record(Setting { tree: &tree, sentence: number, origin: *origin, travellers }, &matches);
            if self.recorder.page.sightings.len() >= PAGE {
                let next = self.recorder.page.successor();
                self.full_pages.push(replace(&mut self.recorder.page, next));
            }
        }
    }

    /// Takes all the pages, the one being filled among them.
    fn take_pages(&mut self) -> Vec<Page> {
        self.full_pages.push(take(&mut self.recorder.page));
        take(&mut self.full_pages)
    }

    /// The locations that a trip with a purpose has led to so far, sorted.
    pub fn destinations(&self) -> Vec<String> {
        let (names, positions) = self.recorder.names.locations.clone().into_sorted();
        let sightings = self.full_pages.iter().chain([&self.recorder.page]).flat_map(|page| &page.sightings);
        let found = sightings.filter(|it| pages::finds_location(it)).map(|it| positions[it.location as usize]);
        select(&names, found)
    }

    /// Joins two miners that were made with the same settings and finders. Order and grouping do not change the result.
    pub fn merge(mut self, mut other: Self) -> Self {
        if self.full_pages.len() < other.full_pages.len() {
            std::mem::swap(&mut self, &mut other);
        }
        let pages = other.take_pages();
        let numbers = self.recorder.names.absorb(other.recorder.names);
        self.append(other.ledger, pages, &numbers);
        self
    }

    /// Adds the matches of a finished part.
    fn absorb(&mut self, mut other: Ledger) {
        let names = &mut self.recorder.names;
        let numbers = Renumbering {
            locations: names.locations.extend(take(&mut other.locations)),
            activities: names.activities.extend(other.activities.iter().map(activity::key_of).collect()),
            phrases: names.phrases.extend(take(&mut other.phrases)),
            origins: names.origins.extend(take(&mut other.origins)),
        };
        let page = Page { sightings: take(&mut other.sightings), text: take(&mut other.text) };
        self.append(other, vec![page], &numbers);
    }

    /// Adds the totals of `other` and its `pages`, given the number here of each of its names.
    fn append(&mut self, other: Ledger, mut pages: Vec<Page>, numbers: &Renumbering) {
        pages.par_iter_mut().for_each(|page| page.renumber(numbers));
        self.full_pages.append(&mut pages);
        let ledger = &mut self.ledger;
        ledger.known.extend(other.known);
        ledger.documents = ledger.documents.saturating_add(other.documents);
        ledger.sentences = ledger.sentences.saturating_add(other.sentences);
    }

    /// The ledger with its names sorted, and the pages that hold its matches.
    fn into_parts(mut self) -> (Ledger, Vec<Page>) {
        let mut pages = self.take_pages();
        let names = self.recorder.names;
        let ((locations, keys), (phrases, origins)) = rayon::join(
            || (names.locations.into_sorted(), names.activities.into_sorted()),
            || (names.phrases.into_sorted(), names.origins.into_sorted()),
        );
        let numbers =
            Renumbering { locations: locations.1, activities: keys.1, phrases: phrases.1, origins: origins.1 };
        pages.par_iter_mut().for_each(|page| page.renumber(&numbers));
        let activities = keys.0.par_iter().map(|key| activity::activity_of(key)).collect();
        (Ledger { locations: locations.0, activities, phrases: phrases.0, origins: origins.0, ..self.ledger }, pages)
    }

    /// Applies the filters. The pairs have sample sentences, the paper's counts, and the ledger that [`merge`] and
    /// [`trips`](super::trips) need.
    pub fn finish(self) -> (Pairs, Funnel) {
        let (ledger, pages) = self.into_parts();
        let rows = rows(&ledger, &pages);
        let (mut pairs, funnel) = tally::count(&ledger, &rows, tally::SAMPLES);
        pairs.paper = Some(tally::count_as_paper(&ledger, &rows));
        let Page { sightings, text } = pages::gather(&rows);
        (Pairs { ledger: Some(Ledger { text, sightings, ..ledger }), ..pairs }, funnel)
    }

    /// Like [`finish`](Self::finish) and faster, but with no samples, no ledger and not the paper's counts.
    pub fn finish_counts(self) -> (Pairs, Funnel) {
        let (ledger, pages) = self.into_parts();
        let counted = tally::count(&ledger, &rows(&ledger, &pages), 0);
        // Another thread can give the memory back while the caller writes the counts.
        rayon::spawn(move || drop((ledger, pages)));
        counted
    }
}

fn rows<'a>(ledger: &Ledger, pages: &'a [Page]) -> Vec<Vec<pages::Seen<'a>>> {
    pages::rows(pages.iter().flat_map(|page| pages::seen(&page.sightings, &page.text)), ledger.locations.len())
}

/// The locations at which `ledger` counts activities: those of its trips with a purpose, and those it was given.
pub fn destinations(ledger: &Ledger) -> Vec<String> {
    let found = ledger.sightings.iter().filter(|it| pages::finds_location(it)).map(|it| it.location);
    let mut all = ledger.known.clone();
    all.extend(select(&ledger.locations, found));
    all.into_iter().collect()
}

/// The `names` at these positions, each once and in their own order.
fn select(names: &[String], positions: impl Iterator<Item = u32>) -> Vec<String> {
    let mut is_selected = vec![false; names.len()];
    positions.for_each(|position| is_selected[position as usize] = true);
    names.iter().zip(is_selected).filter(|(_, is_selected)| *is_selected).map(|(name, _)| name.clone()).collect()
}

/// Why pairs cannot be merged. Parts are counted from 1.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    /// A part is a table or a filtered copy.
    #[error(
        "part {0} has counts but not the sentences that the duplicate filter needs; make it with `errand pairs -o`"
    )]
    NoLedger(usize),
    /// A part was mined with other settings or other patterns.
    #[error("part {0} was mined with other settings than part 1; mine every part with the same ones")]
    Settings(usize),
}

/// The pairs of a whole corpus from those of its parts: byte for byte what one miner would have given.
pub fn merge(parts: impl IntoIterator<Item = Pairs>) -> Result<(Pairs, Funnel), MergeError> {
    let mut whole = None;
    for (number, part) in (1..).zip(parts) {
        let ledger = part.ledger.ok_or(MergeError::NoLedger(number))?;
        let miner = whole.get_or_insert_with(|| {
            let mut miner = Miner::new(ledger.settings);
            miner.ledger.finders.clone_from(&ledger.finders);
            miner
        });
        if miner.ledger.settings != ledger.settings || miner.ledger.finders != ledger.finders {
            return Err(MergeError::Settings(number));
        }
        miner.absorb(ledger);
    }
    Ok(whole.unwrap_or_default().finish())
}
