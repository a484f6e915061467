//! Cross-validates a goal ranker, an activity similarity and an embedder of your own beside errand's methods.
//!
//! `cargo run --release -p errand --example own_goal_ranker -- PROFILE GOLD`
//!
//! The same three values go into a full run through `Settings::goals`.

use std::sync::Arc;

use errand::Context;
use errand::goals::{
    self, Activity, ActivitySimilarity, Embedder, EmbedderError, Embeddings, GoalRanker, Lexicon, Method, Protocol,
    Question, RankerError, Ranking, RankingInput, Vectors,
};

/// Ranks a place's activities by the number of documents that state them.
struct MostDocuments;

impl GoalRanker for MostDocuments {
    fn name(&self) -> String {
        "most-documents".into()
    }

    fn rank(&self, input: RankingInput, question: &Question) -> Result<Vec<Ranking>, RankerError> {
        let pairs = &input.profile.all;
        let rank = |place: &&str| {
            let here = pairs.pairs.iter().filter(|pair| pairs.locations[pair.location as usize] == *place);
            Ranking::of(
                here.map(|pair| (pairs.activities[pair.activity as usize].clone(), pair.counts.documents.into())),
            )
        };
        Ok(question.places.iter().map(rank).collect())
    }
}

/// Two activities are nearly the same if they have the same object.
struct SameObject;

impl ActivitySimilarity for SameObject {
    fn name(&self) -> String {
        "object".into()
    }

    fn between(&self, a: &Activity, b: &Activity) -> f32 {
        if a.noun.is_some() && a.noun == b.noun { 0.9 } else { 0.0 }
    }
}

/// A phrase as the counts of its pairs of letters.
struct LetterPairs;

impl Embedder for LetterPairs {
    fn embed(&self, phrases: &[&str]) -> Result<Embeddings, EmbedderError> {
        let mut embeddings = Embeddings::new(256);
        for phrase in phrases {
            let mut vector = [0.0; 256];
            for pair in phrase.as_bytes().windows(2) {
                vector[usize::from(pair[0].wrapping_mul(31).wrapping_add(pair[1]))] += 1.0;
            }
            embeddings.push(&vector);
        }
        Ok(embeddings)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, profile, gold] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give the output of `errand profile` and a table of gold answers".into());
    };
    let context = Context::default();
    let profile = goals::load_profile(&context, profile.as_ref())?.value;
    let gold = goals::load_gold(&context, gold.as_ref(), &profile)?;

    let mut protocol = Protocol::default();
    protocol.methods.extend([Method::Ranker(Arc::new(MostDocuments)), Method::Similarity(Arc::new(SameObject))]);
    let vectors = Vectors::Own { name: "letter pairs".into(), embedder: Arc::new(LetterPairs) };
    let lexicon = Lexicon::load(&context, &vectors, None, &protocol.methods)?;
    print!(
        "{}",
        goals::evaluate(&profile, &gold, &lexicon, &protocol)?.table("your profile and gold answers").markdown()
    );
    Ok(())
}
