use errand_goal_acts::{Error, Method, Question, Rankers, Resources, Settings};
use errand_lexicon::VectorFile;
use errand_profile_matrix::similarity::Pairwise;
use errand_source::Source;

use crate::support::{gold, profile};
use crate::{ask, named, shown};

#[test]
fn the_baselines_follow_their_equations_and_break_ties_by_count_then_name() {
    let profile = profile([("gym", "lift", 2), ("gym", "row", 4), ("gym", "chat", 2), ("pub", "chat", 8)]);
    let vectors = VectorFile(Source::memory("vectors", &b"gym 1 0\nlift 3 4\nchat 0 1\n"[..]));
    let questions = [Question { seeds: Vec::new(), places: vec!["gym", "moon"] }];
    let resources = Resources { embedder: Some(&vectors), wordnet: None };
    let rankers = Rankers::new(&profile, resources, Settings::default(), &questions);
    let shown = |method| Vec::from_iter(rankers.rank(method).unwrap().rankings[0].iter().map(shown));
    assert_eq!(shown(Method::Freq), ["row 4.000, chat 2.000, lift 2.000", ""]);
    assert_eq!(shown(Method::Pmi), ["row 0.693, lift 0.693, chat -0.916", ""]);
    assert_eq!(shown(Method::Embed), ["lift 0.600, chat 0.000, row -1.000", ""]);
    assert!(matches!(rankers.rank(named("ap-o")), Err(Error::NoWordNet)));
}

#[test]
fn a_tie_at_the_cut_is_broken_like_any_other() {
    let profile = profile((0..40).map(|at| ("gym".into(), format!("verb{at:02}"), 1)));
    let found = ask(&profile, &[], &["gym"], Method::Freq, Settings { depth: 2, ..Settings::default() });
    assert_eq!(shown(&found.rankings[0][0]), "verb00 1.000, verb01 1.000");
}

#[test]
fn a_users_similarity_carries_a_seeds_answer_to_a_like_activity() {
    let profile = profile([("bakery", "buy bread", 1), ("stall", "buy fruit", 1), ("stall", "haggle", 5)]);
    let seed = gold("bakery", &[("buy bread", 1)]);
    let questions = [Question { seeds: vec![&seed], places: vec!["stall"] }];
    let activities = &profile.kept.activities;
    let same_verb = Pairwise(|a: usize, b: usize| f32::from(activities[a].verb == activities[b].verb));
    let found = Rankers::new(&profile, Resources::default(), Settings::default(), &questions).rank_with(&[&same_verb]);
    assert_eq!(shown(&found.unwrap().rankings[0][0]), "buy fruit 0.500, haggle 0.000");
}
