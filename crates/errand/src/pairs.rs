//! From a corpus to location/activity counts.
//!
//! Parser output is read once. Raw text is read twice, and parsed only where the [`Prefilter`] allows: first
//! the trips, which find the locations, and then the stays at those locations.

use std::collections::BTreeMap;
use std::path::Path;

use errand_artifacts::{Document, Funnel, Mining, Pairs, Stored};
use errand_extract::pairs::Miner;
use errand_formats::tables;
use errand_source::{Source, Text};
use xxhash_rust::xxh3::xxh3_64;

use crate::corpus::decode;
use crate::corpus::{Pass, Position, RawFiles, Selection, Tally, Visitor};
use crate::prefilter::{Prefilter, Wanted};
use crate::{Context, Corpus, Error, Opened};

/// How pairs are mined.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The patterns' and the duplicate filter's settings.
    pub mining: Mining,
    /// Places that count as locations whether or not a trip names them. With these, raw text is read once.
    pub locations: Option<Vec<String>>,
    /// Which sentences of raw text are parsed.
    pub search: Search,
}

/// Which sentences of raw text are parsed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Search {
    /// Those in which a pattern could match.
    #[default]
    Likely,
    /// Only those that could name a location. The result is for [`Settings::locations`], not for ranking.
    Locations,
    /// All.
    Everything,
}

impl Settings {
    pub(crate) fn record(&self) -> BTreeMap<String, String> {
        let locations = self.locations.as_ref().map_or("found by the patterns".into(), |given| {
            format!("{} given, with digest {:016x}", given.len(), xxh3_64(given.join("\n").as_bytes()))
        });
        BTreeMap::from([
            ("stage".into(), "pairs".into()),
            ("xcomp only".into(), self.mining.xcomp_only.to_string()),
            ("duplicates".into(), format!("{:?}", self.mining.duplicates)),
            ("search".into(), format!("{:?}", self.search)),
            ("locations".into(), locations),
        ])
    }
}

/// The pairs of `corpus`, with sample sentences and what a merge needs.
pub fn mine(context: &Context, corpus: &Corpus, settings: &Settings) -> Result<Stored<Pairs>, Error> {
    let provenance = corpus.provenance(context, corpus.options().shard, settings.record())?;
    let (miner, tally) = read(context, corpus, settings)?;
    let (pairs, steps) = miner.finish();
    Ok(Stored::new(pairs, tally.record(provenance, &steps)))
}

/// The counts alone, which is faster than [`mine`].
pub fn count(context: &Context, corpus: &Corpus, settings: &Settings) -> Result<(Pairs, Funnel), Error> {
    let (miner, tally) = read(context, corpus, settings)?;
    let (pairs, steps) = miner.finish_counts();
    Ok((pairs, tally.record(Default::default(), &steps).funnel))
}

impl Selection for Prefilter {
    fn select(&self, paragraph: &str) -> Vec<std::ops::Range<usize>> {
        Prefilter::select(self, paragraph).collect()
    }
}

struct PairVisitor(Miner);

impl Visitor for PairVisitor {
    fn document(&mut self, _: Position, document: &Document) {
        self.0.add(document);
    }
}

fn read(context: &Context, corpus: &Corpus, settings: &Settings) -> Result<(Miner, Tally), Error> {
    let run = |pass: Pass<'_>| {
        let (miners, tally) = corpus.fold(context, pass, || PairVisitor(Miner::new(settings.mining)))?;
        Ok::<_, Error>((
            miners.into_iter().map(|visitor| visitor.0).fold(Miner::new(settings.mining), Miner::merge),
            tally,
        ))
    };
    let given = settings.locations.iter().flatten();
    let filter = match settings.search {
        Search::Everything => None,
        Search::Likely if settings.locations.is_some() => Some(Prefilter::new(Wanted::Both, given.clone())),
        Search::Likely | Search::Locations => Some(Prefilter::new(Wanted::Trips, [])),
    };
    let raw = RawFiles::default();
    let record = (settings.search == Search::Likely && settings.locations.is_none()).then_some(&raw);
    let first = Pass { prefilter: filter.as_ref().map(|filter| filter as _), ..corpus.pass("finding pairs") };
    let (mut miner, mut tally) = run(Pass { record, ..first })?;
    if !raw.is_empty() {
        let locations = match first.shard {
            None => miner.destinations(),
            Some(_) => {
                context.note("searching every shard's text for locations; --locations would save that");
                run(Pass { task: "finding locations", shard: None, ..first })?.0.destinations()
            }
        };
        let stays = Prefilter::new(Wanted::OnlyStays, &locations);
        let second = Pass { prefilter: Some(&stays), replay: Some(&raw), ..corpus.pass("finding what is done there") };
        let (more, second) = run(second)?;
        miner = miner.merge(more);
        tally.add_second_pass(&second);
    }
    tally.conclude(context, corpus, true)?;
    Ok((miner.knowing(given.cloned()), tally))
}

/// The places in a pairs artifact, in the `location` column of a table, or in a list with one a line.
pub fn locations(context: &Context, path: &Path) -> Result<Vec<String>, Error> {
    let source = Source::new(path);
    let mut places = match context.open(&source)? {
        Opened::Artifact(bytes) => crate::load::whole(&source, decode::<Pairs>(&source, &bytes)?)?.value.locations,
        Opened::Text(text) => context.decoded(*text, listed)?,
    };
    places.sort_unstable();
    places.dedup();
    Ok(places)
}

fn listed(text: &mut Text) -> Result<Vec<String>, crate::corpus::Error> {
    let all = text.read_all()?;
    let mut copy = Source::memory(text.name(), all.as_bytes()).open()?.text(errand_source::UTF_8);
    let mut places = Vec::new();
    match tables::Table::open(&mut copy, [&["location", "locations", "place", "places"]], "head its column `location`")
    {
        Ok((mut table, [column])) => {
            while let Some(row) = table.next_row()? {
                places.push(errand_lexicon::location(row.get(column)));
            }
        }
        Err(no_header) if all.contains('\t') || all.trim().is_empty() => return Err(no_header.into()),
        Err(_) => places.extend(all.split(['\n', '\r']).map(errand_lexicon::location)),
    }
    places.retain(|place| !place.is_empty());
    Ok(places)
}
