//! From a corpus to location/activity counts.
//!
//! Parser output is read once. Raw text is read twice, and parsed only where the [`Prefilter`] allows: first
//! the trips, which find the locations, and then the stays at those locations.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use errand_artifacts::{Document, Funnel, Mining, Pairs, Pattern, Stored, Trip};
pub use errand_artifacts::{Rel, Upos};
use errand_coref::{Aliases, NameKind, Naming};
pub use errand_extract::pairs::{Finder, Match, Tree};
use errand_extract::pairs::{Miner, Prefilter, Wanted};
use errand_formats::tables;
use errand_source::{Source, Text};
use xxhash_rust::xxh3::xxh3_64;

use crate::corpus::decode;
use crate::corpus::{Pass, Position, RawFiles, Selection, Tally, Visitor};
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
    /// Patterns of your own, which are looked for besides the built-in ones.
    pub finders: Vec<Arc<dyn Finder>>,
    /// Call travellers by their names where coreference gives one, and not by "she" or "he". Raw text is then parsed
    /// whole, whatever [`search`](Self::search) says, and takes about three times as long.
    pub name_travellers: bool,
    /// The user's own names for people, which override the resolver's where travellers are named.
    pub aliases: Aliases,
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
        let finders: Vec<&str> = self.finders.iter().map(|finder| finder.name()).collect();
        let mut record = BTreeMap::from([
            ("stage".into(), "pairs".into()),
            ("own patterns".into(), if finders.is_empty() { "none".into() } else { finders.join(", ") }),
            ("travellers".into(), if self.name_travellers { "named" } else { "as written" }.into()),
            ("xcomp only".into(), self.mining.xcomp_only.to_string()),
            ("duplicates".into(), format!("{:?}", self.mining.duplicates)),
            ("search".into(), format!("{:?}", self.search)),
            ("locations".into(), locations),
        ]);
        record.extend(crate::cast::record(&self.aliases).filter(|_| self.name_travellers));
        record
    }

    /// Checks that the name of each of the user's patterns can head a column of its own.
    fn check(&self) -> Result<(), Error> {
        let columns = ["location", "count", "documents", "files", "verb", "noun", "trip", "stay"];
        let mut taken = [&columns[..], &Trip::COLUMNS, &Pattern::ALL.map(Pattern::name)].concat();
        for name in self.finders.iter().map(|finder| finder.name()) {
            let is_word = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c));
            if !is_word || name.starts_with(['-', ' ']) || taken.contains(&name) {
                return Err(Error::PatternName(name.into()));
            }
            taken.push(name);
        }
        Ok(())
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

/// The counts of the paper's two patterns as the paper takes them, with denied trips and idioms.
pub fn count_as_paper(context: &Context, corpus: &Corpus, settings: &Settings) -> Result<(Pairs, Funnel), Error> {
    let Stored { value, provenance } = mine(context, corpus, settings)?;
    let (pairs, mut funnel) = (value.only(&Pattern::PAPER), provenance.funnel);
    funnel.count("distinct pairs in the paper's extraction", pairs.pairs.len() as u64);
    Ok((pairs, funnel))
}

/// Selects the sentences of raw text that a [`Prefilter`] passes.
pub struct Likely(pub Prefilter);

impl Selection for Likely {
    fn select(&self, paragraph: &str) -> Vec<Range<usize>> {
        let passed = errand_prose::sentences(paragraph).filter(|range| self.0.passes(&paragraph[range.clone()]));
        passed.map(|range| range.start..range.start + paragraph[range].trim_end().len()).collect()
    }
}

struct PairVisitor<'a> {
    miner: Miner,
    aliases: &'a Aliases,
}

impl Visitor for PairVisitor<'_> {
    fn document(&mut self, _: Position, document: &Document) {
        if document.entities.is_empty() {
            return self.miner.add(document);
        }
        let (document, cast) = self.aliases.apply(document);
        let proper_name = |naming: Naming| (naming.kind == NameKind::Proper).then_some(naming.name);
        let names: Vec<_> = cast.namings.into_iter().map(proper_name).collect();
        self.miner.add_named(&document, &names);
    }
}

/// Shows the corpus to miners, in as many passes as `settings` need.
fn read(context: &Context, corpus: &Corpus, settings: &Settings) -> Result<(Miner, Tally), Error> {
    settings.check()?;
    let new_miner = || Miner::new(settings.mining).with_all(&settings.finders);
    let run = |pass: Pass<'_>| -> Result<(Miner, Tally), Error> {
        let (visitors, tally) =
            corpus.fold(context, pass, || PairVisitor { miner: new_miner(), aliases: &settings.aliases })?;
        Ok((visitors.into_iter().map(|visitor| visitor.miner).fold(new_miner(), Miner::merge), tally))
    };
    let select = |wanted, locations| Likely(Prefilter::new(wanted, locations, &settings.finders));
    let given = settings.locations.as_deref();
    let first = corpus.pass("finding pairs");

    let (miner, tally) = match (settings.search, given) {
        _ if settings.name_travellers => run(corpus.resolving_pass(first.task))?,
        (Search::Everything, _) => run(first)?,
        (Search::Locations, _) => run(Pass { prefilter: Some(&select(Wanted::Trips, &[])), ..first })?,
        (Search::Likely, Some(given)) => run(Pass { prefilter: Some(&select(Wanted::Both, given)), ..first })?,
        (Search::Likely, None) => {
            let (trips, raw) = (select(Wanted::Trips, &[]), RawFiles::default());
            let first = Pass { prefilter: Some(&trips), ..first };
            let (mut miner, mut tally) = run(Pass { record: Some(&raw), ..first })?;
            if !raw.is_empty() {
                let locations = if first.shard.is_some() {
                    context.note("searching every shard's text for locations; --locations would save that");
                    run(Pass { task: "finding locations", shard: None, ..first })?.0.destinations()
                } else {
                    miner.destinations()
                };
                let stays = Likely(Prefilter::new(Wanted::OnlyStays, &locations, &settings.finders));
                let second = corpus.pass("finding what is done there");
                let (more, second) = run(Pass { prefilter: Some(&stays), replay: Some(&raw), ..second })?;
                miner = miner.merge(more);
                tally.add_second_pass(&second);
            }
            (miner, tally)
        }
    };
    tally.conclude(context, corpus, true)?;
    Ok((miner.knowing(given.into_iter().flatten().cloned()), tally))
}

/// The places in a pairs artifact, in the `location` column of a table, or in a list with one a line.
pub fn locations(context: &Context, path: &Path) -> Result<Vec<String>, Error> {
    let source = Source::new(path);
    let mut places = match context.open(&source)? {
        Opened::Artifact(bytes) => {
            let pairs = crate::load::whole(&source, decode::<Pairs>(&source, &bytes)?)?.value;
            // The ledger also knows the places that only a denied trip, or only the paper's extraction, leads to.
            pairs.ledger.as_ref().map_or(pairs.locations, errand_extract::pairs::destinations)
        }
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
