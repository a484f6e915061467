use errand_artifacts::{GoldPlace, Profile};
use errand_goal_acts::{
    CrossValidation, Method, Rankers, Ranking, Resources, Settings, Splits, UpperBounds, agreement,
};

use crate::named;
use crate::support::{gold, profile, random};

const TWO: Splits = Splits { count: 2, random_seed: 1, most_seeds: None };

fn rankings(profile: &Profile, validation: &CrossValidation, method: Method) -> Vec<Vec<Ranking>> {
    Rankers::new(profile, Resources::default(), Settings::default(), validation.questions())
        .rank(method)
        .unwrap()
        .rankings
}

#[test]
fn in_each_split_a_place_seeds_once_and_is_scored_three_times() {
    let (_, gold) = random(11, 20, 50);
    let validation = CrossValidation::new(gold.iter().collect(), TWO);
    for (split, place) in
        validation.questions().chunks(4).flat_map(|split| gold.iter().map(move |place| (split, place)))
    {
        let roles = split.iter().map(|q| (q.seeds.contains(&place), q.places.contains(&place.location.as_str())));
        let mut roles: Vec<_> = roles.collect();
        roles.sort_unstable();
        assert_eq!(roles, [(false, true), (false, true), (false, true), (true, false)]);
    }
    assert_ne!(validation.questions()[0].places, validation.questions()[4].places);
}

#[test]
fn a_places_own_answers_never_reach_its_ranking() {
    let (profile, gold) = random(24, 100, 900);
    let mut changed = gold.clone();
    changed[0].answers = gold[7].answers.clone();
    let [before, after] = [&gold, &changed].map(|gold| CrossValidation::new(gold.iter().collect(), TWO));
    for method in ["ap", "ap-l"].map(named) {
        let (a, b) = (rankings(&profile, &before, method), rankings(&profile, &after, method));
        for ((question, a), b) in before.questions().iter().zip(a).zip(b) {
            assert_eq!(a == b, !question.seeds.contains(&&gold[0]), "{method}");
        }
    }
}

#[test]
fn rankings_do_not_depend_on_the_number_of_threads() {
    let (profile, gold) = random(150, 400, 30_000);
    let validation = CrossValidation::new(gold.iter().collect(), TWO);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| ["ap", "ap-l"].map(|method| rankings(&profile, &validation, named(method))))
    });
    assert_eq!(one, three);
}

#[test]
fn a_missing_place_scores_nothing_and_the_bounds_know_it() {
    let profile = profile([("bar", "drink beer", 2), ("gym", "lift bar", 1), ("shop", "buy map", 1)]);
    let places = [
        gold("bar", &[("drink beer", 4)]),
        gold("gym", &[("lift weight", 2)]),
        gold("moon", &[("jump", 1)]),
        gold("shop", &[("buy book", 1), ("read map", 1)]),
    ];
    let validation = CrossValidation::new(places.iter().collect(), Splits::default());
    let scores = validation.score(&rankings(&profile, &validation, Method::Freq));
    assert_eq!(Vec::from_iter(scores.0.iter().map(|scores| scores.mrr_p)), [1.0, 0.5, 0.0, 1.0]);
    assert_eq!(scores.mean().mrr_e, 0.5);

    let bounds = |place: &GoldPlace| {
        let bounds = UpperBounds::of(&profile.kept, place);
        (bounds.identical, bounds.best_score(), agreement(place))
    };
    assert_eq!(places.each_ref().map(bounds), [(1.0, 1.0, 4), (0.0, 0.5, 2), (0.0, 0.0, 1), (0.0, 1.0, 1)]);
}

#[test]
fn the_folds_do_not_depend_on_the_order_of_the_gold_places() {
    let (_, gold) = random(11, 20, 50);
    let forwards = CrossValidation::new(gold.iter().collect(), TWO);
    let backwards = CrossValidation::new(gold.iter().rev().collect(), TWO);
    for (a, b) in forwards.questions().iter().zip(backwards.questions()) {
        assert_eq!((&a.seeds, &a.places), (&b.seeds, &b.places));
    }
}
