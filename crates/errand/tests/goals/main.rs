//! A user's own ranker, similarity and embedder in a full run.

use std::path::Path;
use std::sync::Arc;

use errand::goals::{
    Activity, ActivitySimilarity, Embedder, EmbedderError, Embeddings, GoalRanker, Method, Question, RankerError,
    Ranking, RankingInput, Vectors,
};
use errand::run::GoalSettings;
use errand::{Context, Error, Found, Settings};

/// Answers "read" for every place, under this name.
struct AlwaysRead(&'static str);

impl GoalRanker for AlwaysRead {
    fn name(&self) -> String {
        self.0.into()
    }

    fn rank(&self, _: RankingInput, question: &Question) -> Result<Vec<Ranking>, RankerError> {
        Ok(vec![Ranking::of([(Activity { verb: "read".into(), noun: None }, 1.0)]); question.places.len()])
    }
}

struct SameVerb;

impl ActivitySimilarity for SameVerb {
    fn name(&self) -> String {
        "verb".into()
    }

    fn between(&self, a: &Activity, b: &Activity) -> f32 {
        f32::from(a.verb == b.verb)
    }
}

/// Gives a vector for all the phrases but the last `skipped`.
struct Lengths {
    skipped: usize,
}

impl Embedder for Lengths {
    fn embed(&self, phrases: &[&str]) -> Result<Embeddings, EmbedderError> {
        let mut vectors = Embeddings::new(2);
        for phrase in phrases.iter().skip(self.skipped) {
            vectors.push(&[5.0, phrase.len() as f32]);
        }
        Ok(vectors)
    }
}

fn run(ranker: &'static str, skipped: usize) -> Result<Found, Error> {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures");
    let goals = GoalSettings {
        method: Method::Ranker(Arc::new(AlwaysRead(ranker))),
        compared: vec![Method::Similarity(Arc::new(SameVerb))],
        vectors: Vectors::Own { name: "lengths".into(), embedder: Arc::new(Lengths { skipped }) },
        gold: Some(fixtures.join("gold/places.tsv")),
        ..GoalSettings::default()
    };
    errand::learn_with(
        &Context::default(),
        fixtures.join("blogs/part-0.conllu.zst"),
        &Settings { goals, ..Settings::default() },
    )
}

#[test]
fn own_parts_give_the_rankings_and_stand_in_the_table_of_scores() {
    let found = run("always-read", 0).unwrap().goals;
    assert!(found.rankings.unwrap().value.places().all(|place| place.ranked[0].wording.starts_with("read")));
    let table = found.scores.unwrap();
    for name in ["always-read", "AP+A^verb"] {
        let row = table.cells().into_iter().find(|row| row[0].to_string() == name).unwrap();
        assert!(row[1].to_string().contains('[') && !row[7].to_string().is_empty(), "{row:?}");
    }
    assert!(table.notes[0].ends_with("Vectors: lengths."));
}

#[test]
fn a_faulty_part_is_an_error() {
    assert!(run("always-read", 1).unwrap_err().to_string().contains("the embedder gave"));
    assert!(run("freq", 0).unwrap_err().to_string().contains("two methods in the table have this name"));
}
