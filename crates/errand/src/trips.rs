//! Who goes where in which document, and the way from a count to all the sentences behind it.

use std::io::{BufRead, BufReader};
use std::path::Path;

pub use errand_artifacts::Trip;
use errand_artifacts::{Ledger, MAGIC, Pairs};
use errand_source::Source;
use serde::{Serialize, Serializer};

use crate::{Context, Corpus, Error, pairs};

/// Where a run's folder holds its trips.
pub const TABLE: &str = "tables/trips.jsonl";

/// Every trip and stay of a corpus. Rows are made as they are asked for, and it serialises as the list of them all.
#[derive(Clone, Debug, Default)]
pub struct Trips(Ledger);

/// Which trips are wanted. The default is all.
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// Only those to one of these places, in any wording: "the Post Office".
    pub places: Vec<String>,
    /// Only those with one of these activities, in any wording: "buying stamps".
    pub activities: Vec<String>,
    /// Only those that are part of their pair's count.
    pub only_counted: bool,
}

impl Trips {
    /// The trips of `corpus`.
    pub fn find(context: &Context, corpus: &Corpus, settings: &pairs::Settings) -> Result<Self, Error> {
        Ok(Self::take_from(&mut pairs::mine(context, corpus, settings)?.value).unwrap_or_default())
    }

    /// Moves the trips out of mined pairs, whose counts remain. Pairs from a table or a filter have none.
    pub fn take_from(pairs: &mut Pairs) -> Option<Self> {
        pairs.ledger.take().map(Self)
    }

    /// The number of documents that were read.
    pub fn documents(&self) -> u64 {
        self.0.documents
    }

    /// Every trip, in the order of the text.
    pub fn rows(&self) -> impl Iterator<Item = Trip> {
        errand_extract::pairs::trips(&self.0, |_| true)
    }

    /// The trips that `query` asks for, in the order of the text.
    pub fn select(&self, query: &Query) -> Vec<Trip> {
        let query = query.with_lemmas();
        errand_extract::pairs::trips(&self.0, |place| query.wants_place(place))
            .filter(|trip| query.wants(trip))
            .collect()
    }
}

impl Serialize for Trips {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl Query {
    /// The same query, which also has each name as the miner would write it.
    fn with_lemmas(&self) -> Self {
        let places = self.places.iter().flat_map(|place| [place.to_lowercase(), errand_lexicon::location(place)]);
        let lemmas =
            self.activities.iter().filter_map(|activity| Some(errand_lexicon::activity(activity)?.to_string()));
        let activities = self.activities.iter().map(|activity| activity.to_lowercase()).chain(lemmas);
        Self { places: places.collect(), activities: activities.collect(), only_counted: self.only_counted }
    }

    fn wants_place(&self, place: &str) -> bool {
        self.places.is_empty() || self.places.iter().any(|wanted| wanted == place)
    }

    fn wants(&self, trip: &Trip) -> bool {
        let mut names = trip.activity.iter().chain(&trip.wording);
        self.wants_place(&trip.place)
            && (self.activities.is_empty() || names.any(|name| self.activities.contains(name)))
            && (trip.counted || !self.only_counted)
    }
}

/// The trips that `query` asks for, if `path` holds a result: a pairs artifact, or the folder of a run. For anything
/// else, such as a corpus, this gives `None`.
pub fn load(context: &Context, path: &Path, query: &Query) -> Result<Option<Vec<Trip>>, Error> {
    let source = Source::new(path);
    if path.join(TABLE).is_file() {
        read_table(&path.join(TABLE), &query.with_lemmas()).map(Some)
    } else if path.join("pairs.errand").is_file() {
        Err(Error::NoTrips(source.name().clone()))
    } else if path.is_file() && source.open()?.peek(MAGIC.len())? == MAGIC {
        let mut pairs = crate::load::whole(&source, context.artifact::<Pairs>(path)?)?.value;
        let trips = Trips::take_from(&mut pairs).ok_or_else(|| Error::NoTrips(source.name().clone()))?;
        Ok(Some(trips.select(query)))
    } else {
        Ok(None)
    }
}

fn read_table(path: &Path, query: &Query) -> Result<Vec<Trip>, Error> {
    let name = Source::new(path).name().clone();
    let unreadable = |error| errand_source::Error::io(&name, error);
    let mut trips = Vec::new();
    for (number, line) in (1..).zip(BufReader::new(std::fs::File::open(path).map_err(unreadable)?).lines()) {
        let trip = serde_json::from_str(&line.map_err(unreadable)?);
        let trip = trip.map_err(|error| Error::BadTrip { file: name.clone(), line: number, error })?;
        if query.wants(&trip) {
            trips.push(trip);
        }
    }
    Ok(trips)
}
