//! Every method behind one call, with the work that methods share done once.

use std::cell::OnceCell;

use errand_artifacts::{Activity, GoldPlace, Profile};
use errand_labelprop::{Cells, Outcome, Schedule, Sparse, Stop, Walk};
use errand_lexicon::{Embedder, Embeddings, WordNet};
use errand_metrics::matching::Scores;
use errand_profile_matrix::similarity::{Cooccurrence, Embedding, Overlap, Pairwise, Similarity};
use errand_profile_matrix::{ActivityWeights, Kernel};
use rayon::prelude::*;

use crate::grid::Grid;
use crate::propagation::Propagation;
use crate::{ActivitySimilarity, Error, Measures, Method, SeedUse, baselines};

/// Some places to rank activities for, and the answers that may be learned from.
#[derive(Clone, Debug, Default)]
pub struct Question<'a> {
    /// The seeds, each place once. A place that seeds several questions must have the same answers in all of them.
    pub seeds: Vec<&'a GoldPlace>,
    /// The places.
    pub places: Vec<&'a str>,
}

/// The best activities of one place. A place that the ranker does not know has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ranking {
    /// The activities with their scores, best first.
    pub activities: Vec<(Activity, f64)>,
    /// The method propagates from seeds, and no chain of shared activities links the place to one.
    pub unsupported: bool,
}

impl Ranking {
    /// The ranking of these activities by falling score. Ties go by name.
    pub fn of(scored: impl IntoIterator<Item = (Activity, f64)>) -> Self {
        Self { activities: errand_kernels::top_k(scored, usize::MAX), unsupported: false }
    }

    /// How well it agrees with the gold answers of `place`.
    pub fn scores(&self, place: &GoldPlace) -> Scores {
        Scores::of(self.activities.iter().map(|(activity, _)| activity), &place.answers)
    }
}

/// What one method found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    /// For each question, a ranking for each of its places.
    pub rankings: Vec<Vec<Ranking>>,
    /// If the method propagates, how much of the seeds it could use.
    pub seed_use: Option<SeedUse>,
    /// If it took steps, how far they got in the question where they fell furthest short.
    pub outcome: Option<Outcome>,
    /// If it used A, the number of weights kept and their [error](ActivityWeights::error).
    pub weights: Option<(usize, f32)>,
}

/// Knowledge from outside the corpus. A method that lacks what it needs says so.
#[derive(Clone, Copy, Default)]
pub struct Resources<'a> {
    /// For EMBED and E.
    pub embedder: Option<&'a dyn Embedder>,
    /// For O.
    pub wordnet: Option<&'a WordNet>,
}

/// How the methods run. The default is the paper's, as docs/goals.md reads it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The activities kept for each place.
    pub depth: usize,
    /// σ² of W and A.
    pub kernel: Kernel,
    /// The steps of Algorithm 2.
    pub schedule: Schedule,
    /// Run AP as Algorithm 1 on that schedule too, and not by solving Equation 5.
    pub iterate: bool,
    /// Whether the AP methods rank the activities seen with a place, or all of them.
    pub candidates: Cells,
}

impl Settings {
    /// The steps taken by default. The paper gives no stopping rule.
    pub const STEPS: usize = 12;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            depth: errand_metrics::matching::DEPTH,
            kernel: Kernel::default(),
            schedule: Schedule { stop: Stop::After(Self::STEPS), self_loops: false },
            iterate: false,
            candidates: Cells::Own,
        }
    }
}

/// The vectors of the matrix's rows and columns.
struct MatrixVectors {
    locations: Embeddings,
    activities: Embeddings,
}

/// A profile and a set of questions, ready to be answered by any method.
pub struct Rankers<'a> {
    grid: Grid<'a>,
    resources: Resources<'a>,
    settings: Settings,
    questions: &'a [Question<'a>],
    vectors: OnceCell<MatrixVectors>,
    propagation: OnceCell<Propagation>,
    walks: OnceCell<Vec<Walk>>,
}

impl<'a> Rankers<'a> {
    /// Sets up the questions. Nothing is computed until a method needs it.
    pub fn new(profile: &'a Profile, resources: Resources<'a>, settings: Settings, questions: &'a [Question]) -> Self {
        let grid = Grid::new(&profile.kept, settings.depth);
        let (vectors, propagation, walks) = Default::default();
        Self { grid, resources, settings, questions, vectors, propagation, walks }
    }

    /// Answers every question by `method`.
    pub fn rank(&self, method: Method) -> Result<Answers, Error> {
        let grid = &self.grid;
        match method {
            Method::Freq => Ok(self.each_row(baselines::freq(grid))),
            Method::Pmi => Ok(self.each_row(baselines::pmi(grid))),
            Method::Embed => {
                let MatrixVectors { locations, activities } = self.vectors()?;
                Ok(self.each_row(baselines::embed(grid, locations, activities)))
            }
            Method::Ap if self.settings.iterate => self.diffuse(None),
            Method::Ap => {
                let propagation = self.propagation()?;
                let rankings = propagation.solve(grid, self.settings.candidates)?;
                Ok(Answers { rankings, seed_use: Some(propagation.seed_use), ..Answers::default() })
            }
            Method::ApWith(measures) => self.rank_by_measures(measures),
        }
    }

    /// Answers every question by Algorithm 2, with the mean of `similarities` between the activities of the
    /// profile's [matrix](Profile::kept).
    pub fn rank_with(&self, similarities: &[&dyn Similarity]) -> Result<Answers, Error> {
        // A graph that is too large is refused before the activities are compared.
        self.walks()?;
        let weights = ActivityWeights::new(self.grid.counts.cols(), similarities, self.settings.kernel)?;
        Ok(Answers { weights: Some((weights.matrix.nnz(), weights.error)), ..self.diffuse(Some(&weights.matrix))? })
    }

    /// Answers every question by Algorithm 2, with one similarity that is given activities and not their numbers.
    pub fn rank_with_own(&self, similarity: &dyn ActivitySimilarity) -> Result<Answers, Error> {
        let activities = &self.grid.pairs.activities;
        self.rank_with(&[&Pairwise(|a: usize, b: usize| similarity.between(&activities[a], &activities[b]))])
    }

    fn rank_by_measures(&self, measures: Measures) -> Result<Answers, Error> {
        let mut similarities: Vec<Box<dyn Similarity>> = Vec::new();
        if measures.overlap {
            let wordnet = self.resources.wordnet.ok_or(Error::NoWordNet)?;
            similarities.push(Box::new(Overlap::new(&self.grid.pairs.activities, wordnet)));
        }
        if measures.embedding {
            similarities.push(Box::new(Embedding(&self.vectors()?.activities)));
        }
        if measures.location {
            similarities.push(Box::new(Cooccurrence::new(&self.grid.counts)));
        }
        self.rank_with(&similarities.iter().map(Box::as_ref).collect::<Vec<_>>())
    }

    fn diffuse(&self, mixing: Option<&Sparse>) -> Result<Answers, Error> {
        let (propagation, walks) = (self.propagation()?, self.walks()?);
        Ok(Answers {
            rankings: propagation.diffuse(&self.grid, walks, mixing, self.settings.candidates)?,
            seed_use: Some(propagation.seed_use),
            outcome: walks.iter().map(Walk::outcome).max_by(|a, b| a.residual.total_cmp(&b.residual)),
            weights: None,
        })
    }

    /// For a method that ignores seeds: ranks each row once, however many questions ask for it.
    fn each_row(&self, rank: impl Fn(usize) -> Ranking + Sync) -> Answers {
        let (grid, ranked) = (&self.grid, vec![std::sync::OnceLock::new(); self.grid.counts.rows()]);
        let place = |place: &&str| grid.row_of(place).map(|row| ranked[row].get_or_init(|| rank(row)).clone());
        let question = |question: &Question| question.places.par_iter().map(|p| place(p).unwrap_or_default()).collect();
        Answers { rankings: self.questions.iter().map(question).collect(), ..Answers::default() }
    }

    fn vectors(&self) -> Result<&MatrixVectors, Error> {
        cached(&self.vectors, || {
            let (locations, activities) = (&self.grid.pairs.locations, &self.grid.pairs.activities);
            let activities: Vec<_> = activities.iter().map(Activity::to_string).collect();
            let phrases: Vec<_> = locations.iter().chain(&activities).map(String::as_str).collect();
            let all = self.resources.embedder.ok_or(Error::NoVectors)?.embed(&phrases)?;
            let unknown = vec![0.0; all.dimension()];
            let rows = |span: std::ops::Range<usize>| {
                let mut rows = Embeddings::new(all.dimension());
                for row in span {
                    rows.push(all.get(row).unwrap_or(&unknown));
                }
                rows
            };
            Ok(MatrixVectors { locations: rows(0..locations.len()), activities: rows(locations.len()..phrases.len()) })
        })
    }

    fn propagation(&self) -> Result<&Propagation, Error> {
        cached(&self.propagation, || Propagation::new(&self.grid, self.settings.kernel, self.questions))
    }

    fn walks(&self) -> Result<&Vec<Walk>, Error> {
        cached(&self.walks, || self.propagation()?.walks(self.settings.schedule))
    }
}

fn cached<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T, Error>) -> Result<&T, Error> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}
