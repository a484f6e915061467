//! One scorer for Equations 3 to 5, under the paper's conventions or NaChos's.
//!
//! With L(x) = ln(x + 0.001), leaving out what is the same for all candidates, a context event adds to a candidate
//!
//! - a term for their pair: L(C) − L(0), which is 0 for most candidates; and
//! - a term for the candidate's marginal: −L(C(∗, e)) before the gap (for PMI only) and −L(C(e, ∗)) after it.
//!
//! Discounted PMI has only the first, C/(C + 1) · m/(m + 1) · pmi, where m is the smaller marginal.
//! Terms are rounded to multiples of 2⁻³⁰, which makes their sums exact: ties do not depend on the order of the
//! context, and a term can be taken out again when the gap moves.

use rayon::prelude::*;

use super::counts::{Counts, Side, Sums, Tally};
use super::ranking::Field;
use super::sweep::Sweep;
use super::{Marginals, Method, Settings};
use crate::{Choices, ClozeModel, Corpus, Fold, Gap, Learner, Outcome, Test};

/// A model of the paper, ready to rank.
#[derive(Debug)]
pub struct Scorer<'a> {
    counts: &'a Counts,
    /// Stories of `counts` that are not to be counted.
    left_out: Option<&'a Counts>,
    pub(super) settings: Settings,
    pub(super) field: Field,
    /// By [`Side`] and slot, the logarithm of the event's marginal on that side.
    pub(super) log_marginals: [Vec<f64>; 2],
    /// The same for m/(m + 1), under the PMI discount.
    trust: [Vec<f64>; 2],
    /// What the totals add to a PMI.
    log_totals: f64,
    /// L(C) and C/(C + 1) for small C.
    small: Vec<(f64, f64)>,
}

impl<'a> Scorer<'a> {
    /// A model on `counts`, which must be those of `training` under `settings.counting`.
    pub fn new(training: &Corpus, counts: &'a Counts, settings: &Settings) -> Self {
        Self::build(&training.chains.events, counts, None, settings, &[settings.docmin])
    }

    /// Trains a model on `training` and gives the rank of each test's answer.
    pub fn evaluate(training: &Corpus, settings: &Settings, tests: &[Test]) -> Vec<f64> {
        Scorer::new(training, &Counts::new(training, settings.counting), settings).ranks(tests)
    }

    /// A model that ranks under each of the falling `docmins`.
    pub(super) fn build(
        names: &[String],
        counts: &'a Counts,
        left_out: Option<&'a Counts>,
        settings: &Settings,
        docmins: &[u32],
    ) -> Self {
        let remaining: Option<Vec<Tally>> =
            left_out.map(|part| counts.tallies.iter().zip(&part.tallies).map(|(&all, &part)| all - part).collect());
        let tallies = remaining.as_ref().unwrap_or(&counts.tallies);
        let field = Field::new(tallies, names, settings, docmins);
        let (method, marginals) = (settings.method, settings.conventions.marginals);
        let marginal = |tally: &Tally, side: Side| match (marginals, side) {
            (Marginals::Occurrences, _) => tally.counted.occurrences.into(),
            (Marginals::Directional, Side::First) if method != Method::UnorderedPmi => tally.first,
            (Marginals::Directional, Side::Second) if method != Method::UnorderedPmi => tally.second,
            _ => tally.first + tally.second,
        };
        let discount = absolute_discount(settings);
        let marginal_discount = if marginals == Marginals::Directional { 0.0 } else { discount };
        let small_logs: Vec<f64> = (0..64).map(|count| log(count, marginal_discount)).collect();
        let by_slot = |value: &dyn Fn(&Tally, Side) -> f64| {
            [Side::First, Side::Second]
                .map(|side| field.events.iter().map(|&e| value(&tallies[e as usize], side)).collect())
        };
        let log_marginals = by_slot(&|tally, side| match (method, marginal(tally, side)) {
            (Method::Unigram, _) => tally.all.occurrences.into(),
            (_, count) => small_logs.get(count as usize).copied().unwrap_or_else(|| log(count, marginal_discount)),
        });
        let trust = if discounts_pmi(settings) { by_slot(&|t, side| share(marginal(t, side))) } else { <_>::default() };

        let all_marginals: u64 = tallies.iter().map(|tally| marginal(tally, Side::First)).sum();
        let all_pairs =
            if marginals == Marginals::Directional { all_marginals } else { tallies.iter().map(|t| t.first).sum() };
        let log_totals = 2.0 * log(all_marginals, 0.0) - log(all_pairs, 0.0);
        let small = (0..64).map(|count| (log(count, discount), share(count))).collect();
        Self { counts, left_out, settings: *settings, field, log_marginals, trust, log_totals, small }
    }

    /// The rank of each test's answer.
    pub fn ranks(&self, tests: &[Test]) -> Vec<f64> {
        self.sweep(tests, |sweep, _, test, ranks| sweep.ranks(test, ranks))
    }

    /// What the model earns on each multiple-choice test; see [`Choices`].
    pub fn credits(&self, choices: &Choices, tests: &[Test]) -> Vec<f64> {
        self.sweep(tests, |sweep, index, test, credits| {
            sweep.move_to(test.gap());
            credits.push(choices.credit(index, test, |kind| sweep.score(kind)));
        })
    }

    /// Joins what `visit` pushes for each test. The tests of one chain share a [`Sweep`].
    fn sweep<'t>(
        &self,
        tests: &'t [Test<'t>],
        visit: impl Fn(&mut Sweep<'_, 't>, usize, &'t Test<'t>, &mut Vec<f64>) + Sync,
    ) -> Vec<f64> {
        let numbered: Vec<_> = tests.iter().enumerate().collect();
        let runs = numbered.chunk_by(|(_, a), (_, b)| b.gap().follows(a.gap())).flat_map(|run| run.chunks(1 << 13));
        let run = |sweep: &mut Sweep<'_, 't>, run: &[(usize, &'t Test<'t>)]| {
            let mut found = Vec::new();
            run.iter().for_each(|&(index, test)| visit(sweep, index, test, &mut found));
            found
        };
        runs.collect::<Vec<_>>().into_par_iter().map_init(|| Sweep::new(self), run).flatten_iter().collect()
    }

    /// Calls `visit` with the other event and the count of each pair that has `event` on `side` and meets T.
    pub(super) fn pairs(&self, event: u32, side: Side, sums: &mut Sums, mut visit: impl FnMut(u32, u64)) {
        let (threshold, symmetric) = (i64::from(self.settings.threshold), self.settings.method == Method::UnorderedPmi);
        let side = (!symmetric).then_some(side);
        // Both sides hold the pairs of an event with itself. Equation 2 needs both; NaChos counts them once.
        let once = symmetric && self.settings.conventions.marginals != Marginals::Directional;
        let keep = |(other, count): (u32, i64)| {
            let count = if once && other == event { count / 2 } else { count };
            if count >= threshold {
                visit(other, count as u64);
            }
        };
        let row = self.counts.row(event, side, sums);
        let row = row[..row.partition_point(|&(_, count)| count >= threshold)].iter().copied();
        let Some(part) = self.left_out else { return row.for_each(keep) };
        let own = part.row(event, side, sums);
        row.chain(own.iter().map(|&(other, count)| (other, -count))).for_each(|(other, count)| sums.add(other, count));
        sums.drain().for_each(keep);
    }

    /// Adds `times` the pair terms of a context `event` on `side` to the `scores` of the slots.
    pub(super) fn add(&self, event: u32, side: Side, times: f64, sums: &mut Sums, scores: &mut [f64]) {
        let discount = absolute_discount(&self.settings);
        let of = |count: u64| {
            self.small.get(count as usize).copied().unwrap_or_else(|| (log(count, discount), share(count)))
        };
        let slot = |event: u32| self.field.slots[event as usize] as usize;
        if discounts_pmi(&self.settings) {
            let (own, other) = (side as usize, 1 - side as usize);
            let (own_log, own_trust) = (self.log_marginals[own][slot(event)], self.trust[own][slot(event)]);
            self.pairs(event, side, sums, |candidate, count| {
                let (at, (log_count, share)) = (slot(candidate), of(count));
                let pmi = log_count - own_log - self.log_marginals[other][at] + self.log_totals;
                scores[at] += times * rounded(share * own_trust.min(self.trust[other][at]) * pmi);
            });
        } else if self.settings.method != Method::Unigram {
            let log_zero = self.small[0].0;
            self.pairs(event, side, sums, |candidate, count| {
                scores[slot(candidate)] += times * (of(count).0 - log_zero)
            });
        }
    }

    /// By [`Side`], the weight of a candidate's log marginal in a gap with so many events `before` and `after` it.
    pub(super) fn marginal_weights(&self, before: usize, after: usize) -> [f64; 2] {
        match self.settings.method {
            Method::Unigram => [1.0, 0.0],
            Method::Bigram => [-(after as f64), 0.0],
            _ if self.settings.discount => [0.0; 2],
            _ => [-(after as f64), -(before as f64)],
        }
    }
}

impl ClozeModel for Scorer<'_> {
    /// Events below D score −∞.
    fn score(&self, gap: &Gap, scores: &mut [f32]) {
        let mut sweep = Sweep::new(self);
        sweep.move_to(gap);
        scores.iter_mut().zip(0..).for_each(|(score, kind)| *score = sweep.score(kind) as f32);
    }
}

impl Learner for Settings {
    fn name(&self) -> String {
        self.to_string()
    }

    fn train_and_test(&self, fold: &Fold) -> Outcome {
        let counts = Counts::new(&fold.training, self.counting);
        let scorer = Scorer::new(&fold.training, &counts, self);
        let credits = fold.choices.as_ref().map(|choices| scorer.credits(choices, &fold.tests));
        Outcome::new(fold, scorer.ranks(&fold.tests), credits.unwrap_or_default())
    }
}

fn discounts_pmi(settings: &Settings) -> bool {
    settings.discount && matches!(settings.method, Method::UnorderedPmi | Method::OrderedPmi)
}

/// What is taken from each pair count.
pub(super) fn absolute_discount(settings: &Settings) -> f64 {
    if settings.discount && settings.method == Method::Bigram { settings.absolute_discount } else { 0.0 }
}

fn log(count: u64, discount: f64) -> f64 {
    rounded(((count as f64 - discount).max(0.0) + 0.001).ln())
}

fn share(count: u64) -> f64 {
    count as f64 / (count + 1) as f64
}

/// The nearest multiple of 2⁻³⁰: that is the spacing of the numbers around `SHIFT`.
fn rounded(term: f64) -> f64 {
    const SHIFT: f64 = 1.5 * (1 << 22) as f64;
    (term + SHIFT) - SHIFT
}
