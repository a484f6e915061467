//! Puts steps in order, and links those whose order the stories agree on.
//!
//! Stories tell different stretches of a script, so a step's place in them can mislead: arriving ends a story about
//! booking a table and opens one about dinner. The order therefore comes from pairs of steps in the same story. If a is
//! before b in m stories and after it in n, the pair's margin is (m − n + p) / (m + n + 2), where p, between −1 and 1,
//! is how much earlier a usually stands. The order with the greatest sum of margins (Kemeny 1959) is sought by moving
//! one step at a time.

use errand_artifacts::{ClauseLink, ScriptLink};
use petgraph::adj::UnweightedList;
use petgraph::algo::tred::dag_transitive_reduction_closure;

use super::Marked;
use crate::linkage::greatest;
use crate::matrix::Matrix;
use crate::stories::is_asserted;

/// A difference in usual position of a quarter of a story counts nearly as one story does.
const POSITION_SCALE: f32 = 4.0;

/// A link needs this many stories, and three times as many as have the other order.
const FEWEST_AGREEING: u32 = 2;
const LINK_MAJORITY: u32 = 3;

/// Two steps come in either order if this many stories have each, and neither order has twice the other's.
const FEWEST_IN_EACH_ORDER: u32 = 3;

/// The steps of a story in the order in which they first happen. That is the order of the telling, except that
/// "before I paid" follows its main clause and "after I paid" precedes it, wherever they stand.
pub(super) fn steps_in_order(Marked { passage, steps, .. }: &Marked) -> Vec<u32> {
    let time = |at: usize| {
        let verb = &passage.verbs[at];
        let main = passage.governor(verb).filter(|_| verb.link == ClauseLink::Adverbial);
        match (main, passage.narrative.lemma(verb.conjunction)) {
            (Some(main), "before") if at < main => 3 * main + 2,
            (Some(main), "after" | "once") if at > main => 3 * main,
            _ => 3 * at + 1,
        }
    };
    // An opening sentence and a wish look ahead, so they count only for a step that has no other mention.
    let looks_ahead =
        |at: usize| !is_asserted(&passage.verbs[at]) || passage.sentence_of(&passage.verbs[at].token) == 0;
    let mut timed: Vec<_> = (0..steps.len()).filter_map(|at| Some((steps[at]?, looks_ahead(at), time(at)))).collect();
    timed.sort_unstable();
    timed.dedup_by_key(|(step, ..)| *step);
    timed.sort_by_key(|&(.., time)| time);
    timed.into_iter().map(|(step, ..)| step).collect()
}

/// How some stories order their steps.
pub(crate) struct Precedence {
    /// For steps a and b, the number of stories that have a first.
    before: Vec<Vec<u32>>,
    /// The mean position of each step's mentions.
    pub positions: Vec<f32>,
}

impl Precedence {
    pub fn of(stories: &[Marked], steps: usize) -> Self {
        let mut before = vec![vec![0; steps]; steps];
        let mut positions: Vec<Vec<f32>> = vec![Vec::new(); steps];
        for marked in stories {
            let told = steps_in_order(marked);
            for (at, &later) in told.iter().enumerate() {
                told[..at].iter().for_each(|&first| before[first as usize][later as usize] += 1);
            }
            for (verb, step) in marked.steps.iter().enumerate() {
                step.inspect(|&step| positions[step as usize].push(marked.passage.position(verb)));
            }
        }
        let mean = |positions: &Vec<f32>| positions.iter().sum::<f32>() / positions.len().max(1) as f32;
        Self { before, positions: positions.iter().map(mean).collect() }
    }

    /// The steps in their usual order.
    pub fn order(&self) -> Vec<usize> {
        /// A move must gain this much, so that rounding cannot keep two steps changing places.
        const LEAST_GAIN: f32 = 1e-4;
        let count = self.positions.len();
        let margins = Matrix::from_fn(count, count, |a, b| {
            let (agree, disagree) = (self.before[a][b] as f32, self.before[b][a] as f32);
            let prior = (POSITION_SCALE * (self.positions[b] - self.positions[a])).tanh();
            (agree - disagree + prior) / (agree + disagree + 2.0)
        });
        let mut order: Vec<usize> = (0..count).collect();
        order.sort_by(|&a, &b| self.positions[a].total_cmp(&self.positions[b]));
        let mut improved = true;
        while improved {
            improved = false;
            for from in 0..count {
                let step = order.remove(from);
                let worth = |place: usize| order[..place].iter().map(|&first| margins.get(first, step)).sum::<f32>();
                let best = greatest((0..count).map(worth)).filter(|&(_, best)| best > worth(from) + LEAST_GAIN);
                improved |= best.is_some();
                order.insert(best.map_or(from, |(place, _)| place), step);
            }
        }
        order
    }

    /// For steps that are numbered in order, the links that no others imply, and the pairs that come in either order.
    pub fn links(&self) -> (Vec<ScriptLink>, Vec<ScriptLink>) {
        let pair = |from: u32, to: u32| {
            let (a, b) = (from as usize, to as usize);
            ScriptLink { from, to, agree: self.before[a][b], disagree: self.before[b][a] }
        };
        let count = self.positions.len() as u32;
        let pairs_from = |from: u32| (from + 1..count).map(move |to| pair(from, to));
        let mut graph = UnweightedList::new();
        for from in 0..count {
            let agreed =
                pairs_from(from).filter(|link| link.agree >= FEWEST_AGREEING.max(LINK_MAJORITY * link.disagree));
            graph.add_node_from_edges(agreed.map(|link| (link.to, ())));
        }
        let (reduced, _) = dag_transitive_reduction_closure(&graph);
        let ends = reduced.edge_indices().filter_map(|edge| reduced.edge_endpoints(edge));
        let is_free = |pair: &ScriptLink| {
            let rarer = pair.agree.min(pair.disagree);
            rarer >= FEWEST_IN_EACH_ORDER && 2 * rarer > pair.agree.max(pair.disagree)
        };
        (ends.map(|(from, to)| pair(from, to)).collect(), (0..count).flat_map(pairs_from).filter(is_free).collect())
    }
}
