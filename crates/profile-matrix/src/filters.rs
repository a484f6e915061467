//! The paper's filters (section 3.1), with thresholds that follow the size of the corpus.
//!
//! The paper keeps locations and activities seen 30 times among 500,000 matches, which would empty a small corpus.
//! For N matches the defaults are 30·(N / 500,000) for locations and 30·(N / 500,000)^1.5 for activities, rounded and
//! kept between 1 and 30: a location needs enough matches to have a profile, and an activity only enough to link two.

use errand_artifacts::{Funnel, LeftOut, NotAPlace, Pair, Pairs, Pattern, Profile};

use crate::Regions;

const PAPER_MATCHES: f64 = 500_000.0;
const PAPER_THRESHOLD: u64 = 30;
const PAPER_SHARE: f64 = 0.2;

/// By default an activity is never too general at this many locations. In a small corpus 20% is one or two locations,
/// and the rule would cut every link between them.
const NEVER_GENERAL: u64 = 10;

/// What goes into the matrix. `None` follows the size of the corpus.
#[derive(Clone, Debug, PartialEq)]
pub struct Filters {
    /// The patterns that are counted.
    pub patterns: Vec<Pattern>,
    /// The fewest matches of a location.
    pub min_location: Option<u64>,
    /// The fewest matches of an activity.
    pub min_activity: Option<u64>,
    /// The largest share of the locations that an activity may be seen with.
    pub max_share: Option<f64>,
    /// Names that are too large to be locations.
    pub regions: Regions,
}

impl Default for Filters {
    fn default() -> Self {
        let patterns = Pattern::PAPER.into();
        Self { patterns, min_location: None, min_activity: None, max_share: None, regions: Regions::built_in() }
    }
}

impl Filters {
    /// These filters, with cities and regions kept as places.
    pub fn keeping_towns(self) -> Self {
        Self { regions: Regions::default(), ..self }
    }

    /// The paper's own values, whatever the size of the corpus.
    pub fn paper() -> Self {
        let threshold = Some(PAPER_THRESHOLD);
        Self { min_location: threshold, min_activity: threshold, max_share: Some(PAPER_SHARE), ..Self::default() }
    }
}

/// Applies the filters in the paper's order. The funnel names each threshold and says what it kept.
pub fn profile(pairs: Pairs, filters: &Filters) -> (Profile, Funnel) {
    let mut funnel = Funnel::default();
    let Pairs { locations, activities, pairs: mut cells, .. } = pairs.only(&filters.patterns);
    let patterns: Vec<_> = filters.patterns.iter().map(|pattern| pattern.name()).collect();
    funnel.count(format!("pairs found by {}", patterns.join(", ")), cells.len() as u64);

    let by_location = tally(&cells, locations.len(), |cell| (cell.location, cell.counts.total()));
    let by_activity = tally(&cells, activities.len(), |cell| (cell.activity, cell.counts.total()));
    let size = by_location.iter().sum::<u64>() as f64 / PAPER_MATCHES;
    let scaled = |factor: f64| ((PAPER_THRESHOLD as f64 * factor).round() as u64).clamp(1, PAPER_THRESHOLD);
    let min_location = filters.min_location.unwrap_or(scaled(size));
    let min_activity = filters.min_activity.unwrap_or(scaled(size * size.sqrt()));
    for (what, totals, least) in [("locations", &by_location, min_location), ("activities", &by_activity, min_activity)]
    {
        let times = if least == 1 { "once".into() } else { format!("{least} times") };
        funnel.filter(format!("{what} seen at least {times}"), at_least(totals, least), totals.len() as u64);
    }

    let is_row = |at: usize| by_location[at] >= min_location && !filters.regions.contains(&locations[at]);
    let is_row: Vec<_> = (0..locations.len()).map(is_row).collect();
    let rows = is_row.iter().filter(|&&is_row| is_row).count() as u64;
    funnel.filter("locations that are not cities or regions", rows, at_least(&by_location, min_location));
    cells.retain(|cell| is_row[cell.location as usize] && by_activity[cell.activity as usize] >= min_activity);

    let of_rows = |share: f64| (share * rows as f64 + 1e-9) as u64;
    let most = filters.max_share.map_or(of_rows(PAPER_SHARE).max(NEVER_GENERAL), of_rows);
    let spread = tally(&cells, activities.len(), |cell| (cell.activity, 1));
    let (columns, general) = (at_least(&spread, 1), at_least(&spread, most.saturating_add(1)));
    funnel.filter(format!("activities seen with at most {most} locations"), columns - general, columns);
    cells.retain(|cell| spread[cell.activity as usize] <= most);
    cells.iter_mut().for_each(|cell| cell.samples = Vec::new());

    let kept = Pairs::compact(&locations, &activities, cells);
    funnel.count("rows in the matrix", kept.locations.len() as u64);
    funnel.count("columns in the matrix", kept.activities.len() as u64);
    funnel.count("pairs in the matrix", kept.pairs.len() as u64);

    let is_region: Vec<_> = pairs.locations.iter().map(|name| filters.regions.contains(name)).collect();
    let mut regions = Vec::new();
    for row in pairs.rows().filter(|row| is_region[row[0].location as usize]) {
        let location = pairs.locations[row[0].location as usize].clone();
        let sentences = row.iter().map(|pair| pair.counts.total()).sum();
        regions.push(LeftOut { location, sentences, reason: NotAPlace::ListedRegion });
    }
    let all = pairs.filtered(|pair| !is_region[pair.location as usize]);
    funnel.count("pairs for the default ranker, which skips only cities and regions", all.pairs.len() as u64);
    (Profile { kept, all, regions, keeps_towns: filters.regions != Regions::built_in() }, funnel)
}

fn tally(cells: &[Pair], size: usize, item: impl Fn(&Pair) -> (u32, u64)) -> Vec<u64> {
    let mut totals = vec![0; size];
    cells.iter().map(item).for_each(|(at, amount)| totals[at as usize] += amount);
    totals
}

fn at_least(totals: &[u64], least: u64) -> u64 {
    totals.iter().filter(|&&total| total >= least).count() as u64
}
