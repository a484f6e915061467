//! Plugs a similarity of your own into Algorithm 2, and cross-validates it beside the paper's L.
//!
//! `cargo run --release --example own_similarity -- PROFILE GOLD`

use std::error::Error;

use errand_artifacts::{Profile, Stored};
use errand_goal_acts::{CrossValidation, Rankers, Resources, Settings, Splits};
use errand_profile_matrix::counts;
use errand_profile_matrix::similarity::{Cooccurrence, Pairwise, Similarity};
use errand_source::{Source, UTF_8};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, profile, gold] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give the output of `errand profile` and a table of gold answers".into());
    };
    let profile = Stored::<Profile>::load(profile.as_ref())?.value;
    let gold =
        errand_formats::tables::read_gold(&mut Source::new(gold).open()?.text(UTF_8), errand_lexicon::LEMMATISER)?;

    // Yours: two activities are nearly the same if they have the same object.
    let activities = &profile.kept.activities;
    let same_object =
        Pairwise(
            |a: usize, b: usize| {
                if activities[a].noun.is_some() && activities[a].noun == activities[b].noun { 0.9 } else { 0.0 }
            },
        );
    let by_location = Cooccurrence::new(&counts(&profile.kept));

    let validation = CrossValidation::new(gold.accepted().collect(), Splits::default());
    let rankers = Rankers::new(&profile, Resources::default(), Settings::default(), validation.questions());
    let choices: [(&str, &[&dyn Similarity]); 3] =
        [("L", &[&by_location]), ("same object", &[&same_object]), ("both", &[&by_location, &same_object])];
    for (name, similarities) in choices {
        let scores = validation.score(&rankers.rank_with(similarities)?.rankings);
        println!("{name:12} MRR_P {:.3}", scores.mean().mrr_p);
    }
    Ok(())
}
