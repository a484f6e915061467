//! From likely words to a list of activities.
//!
//! Only activities that the corpus states somewhere are offered, so the lists never pair words at random.

use errand_goal_acts::Ranking;
use errand_kernels::top_k;
use foldhash::HashMap;

use super::DefaultRanker;
use super::fitting::Models;

/// What is left of an answer's score for each better answer that has its verb or its noun. Had that word been right,
/// the better answer would probably have been too.
const REPEAT_DISCOUNT: f32 = 0.7;

/// The most that an answer counts if it was never seen at the place. Readers trust an answer that has evidence.
const UNSEEN_DISCOUNT: f32 = 0.8;

/// What a bare verb counts. An answer with a noun says more, and has two chances of being partly right.
const BARE_DISCOUNT: f32 = 0.8;

/// In a large corpus, an activity of this weight counts half. One that is rare everywhere is often a parser's fault.
const RARE_WEIGHT: f32 = 2.0;

/// The weight of a corpus in which unseen answers count half. A smaller one says too little about which places are
/// alike, and about which activities are rare.
const SMALL_CORPUS: f32 = 1000.0;

/// The answers that compete for each position of the list.
const CONTENDERS_PER_RANK: usize = 20;

/// The contenders are chosen as if at least this many ranks were asked for, so a short list starts as a long one does.
const LEAST_RANKS: usize = 10;

/// The numbers of an activity and of its words.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Answer {
    activity: usize,
    verb: usize,
    noun: Option<usize>,
}

impl Answer {
    fn words_shared_with(self, other: Self) -> i32 {
        i32::from(self.verb == other.verb) + i32::from(self.noun.is_some() && self.noun == other.noun)
    }
}

/// The best `depth` activities of a place. They are taken one by one, and each discounts those that repeat its words.
pub(super) fn ranking(ranker: &DefaultRanker, models: &Models, place: usize, depth: usize) -> Ranking {
    let contenders = depth.max(LEAST_RANKS).saturating_mul(CONTENDERS_PER_RANK);
    let mut remaining = top_k(scored_answers(ranker, models, place), contenders);
    let mut ranking = Ranking::default();
    while ranking.activities.len() < depth {
        // `max_by` keeps the last of equal items, so in reverse it keeps the first.
        let best = (0..remaining.len()).rev().max_by(|&a, &b| remaining[a].1.total_cmp(&remaining[b].1));
        let Some(best) = best else { break };
        let (answer, score) = remaining.remove(best);
        ranking.activities.push((ranker.pairs.activities[answer.activity].clone(), f64::from(score)));
        if ranker.parts.variety {
            for (other, score) in &mut remaining {
                *score *= REPEAT_DISCOUNT.powi(answer.words_shared_with(*other));
            }
        }
    }
    ranking
}

/// Every activity whose words are all on the place's shortlists, with its score.
fn scored_answers(ranker: &DefaultRanker, models: &Models, place: usize) -> Vec<(Answer, f32)> {
    let (counts, candidates) = (&ranker.counts, &ranker.candidates(place).0);
    let weight_here = |activity| counts.places[place].activities.get(activity).weight();
    let corpus_trust = counts.seen.weight() / (counts.seen.weight() + SMALL_CORPUS);
    let discount_if_unseen = |discount: f32, activity| {
        if weight_here(activity) > 0.0 { discount } else { discount * UNSEEN_DISCOUNT * corpus_trust }
    };

    let mut answers = Vec::new();
    let mut verb_chances = HashMap::default();
    for verb in &candidates.verbs {
        verb_chances.insert(verb.word, models.verb.probability(verb.word, &verb.features));
        if let Some(activity) = counts.bare_activity[verb.word] {
            let chance = models.bare_verb.probability(verb.word, &verb.features);
            let answer = Answer { activity, verb: verb.word, noun: None };
            answers.push((answer, discount_if_unseen(BARE_DISCOUNT, activity) * chance));
        }
    }
    for noun in &candidates.nouns {
        let noun_chance = models.noun.probability(noun.word, &noun.features);
        for stated in &counts.verbs_of_noun[noun.word] {
            let Some(verb_chance) = verb_chances.get(&stated.verb) else { continue };
            let weight = stated.seen.weight() + weight_here(stated.activity);
            let discount = discount_if_unseen(weight / (weight + RARE_WEIGHT * corpus_trust), stated.activity);
            let answer = Answer { activity: stated.activity, verb: stated.verb, noun: Some(noun.word) };
            answers.push((answer, discount * verb_chance * noun_chance));
        }
    }
    answers.retain(|&(_, score)| score > 0.0);
    answers
}
