//! Puts steps in order, and links those whose order the stories agree on.
//!
//! Stories tell different stretches of a script, so a step's place in them misleads: arriving ends a story about
//! booking a table and opens one about dinner. The order therefore comes from pairs of steps in the same story, by
//! ranked pairs (Tideman 1987). If a comes before b in m stories and after it in n, the pair's strength is
//! (m + 1) / (m + n + 2); pairs are fixed from the strongest down, unless they contradict those already fixed.

use errand_artifacts::ScriptLink;
use petgraph::adj::UnweightedList;
use petgraph::algo::tred::dag_transitive_reduction_closure;

use super::steps::Candidate;

/// The indices of `steps` in order, and the links between the places of that order.
pub(super) fn arrange(steps: &[&Candidate]) -> (Vec<usize>, Vec<ScriptLink>) {
    let times: Vec<_> = steps.iter().map(|step| step.times()).collect();
    let count_before = |a: &[(usize, f32)], b: &[(usize, f32)]| {
        let earlier =
            |&&(story, time): &&(usize, f32)| b.binary_search_by_key(&story, |b| b.0).is_ok_and(|at| time < b[at].1);
        a.iter().filter(earlier).count() as u32
    };
    let before: Vec<Vec<u32>> = times.iter().map(|a| times.iter().map(|b| count_before(a, b)).collect()).collect();
    let positions: Vec<f32> = steps.iter().map(|step| step.position()).collect();
    let order = linearise(&ranked_pairs(&before), &positions);

    let link = |from: u32, to: u32| {
        let (a, b) = (order[from as usize], order[to as usize]);
        ScriptLink { from, to, agree: before[a][b], disagree: before[b][a] }
    };
    let (count, mut graph) = (steps.len() as u32, UnweightedList::new());
    for from in 0..count {
        let agreed = (from + 1..count).map(|to| link(from, to)).filter(|link| link.agree >= 2.max(2 * link.disagree));
        graph.add_node_from_edges(agreed.map(|link| (link.to, ())));
    }
    let (reduced, _) = dag_transitive_reduction_closure(&graph);
    let ends = reduced.edge_indices().filter_map(|edge| reduced.edge_endpoints(edge));
    let links = ends.map(|(from, to)| link(from, to)).collect();
    (order, links)
}

/// For each step, which steps must not come before it. It is among them itself.
fn ranked_pairs(before: &[Vec<u32>]) -> Vec<Vec<bool>> {
    let steps = || 0..before.len();
    let strength = |&(a, b): &(usize, usize)| f64::from(before[a][b] + 1) / f64::from(before[a][b] + before[b][a] + 2);
    let mut pairs: Vec<_> = steps().flat_map(|a| steps().map(move |b| (a, b))).collect();
    pairs.retain(|&(a, b)| before[a][b] >= 2 && before[a][b] > before[b][a]);
    pairs.sort_by(|x, y| strength(y).total_cmp(&strength(x)));
    let mut reaches: Vec<Vec<bool>> = steps().map(|a| steps().map(|b| a == b).collect()).collect();
    for (a, b) in pairs {
        if !reaches[b][a] {
            let later = reaches[b].clone();
            for row in reaches.iter_mut().filter(|row| row[a]) {
                row.iter_mut().zip(&later).for_each(|(own, later)| *own |= later);
            }
        }
    }
    reaches
}

/// An order that respects `reaches`. Where that leaves a choice, the usual `positions` decide: a step's own, and the
/// earliest of those that wait for it.
fn linearise(reaches: &[Vec<bool>], positions: &[f32]) -> Vec<usize> {
    let earliest =
        |row: &Vec<bool>| row.iter().zip(positions).filter(|(waits, _)| **waits).map(|(_, at)| *at).fold(1.0, f32::min);
    let due: Vec<f32> = reaches.iter().zip(positions).map(|(row, own)| own + earliest(row)).collect();
    let mut left: Vec<usize> = (0..positions.len()).collect();
    left.sort_by(|&a, &b| due[a].total_cmp(&due[b]));
    let next = || {
        let ready = left.iter().position(|&step| left.iter().all(|&other| other == step || !reaches[other][step]))?;
        Some(left.remove(ready))
    };
    std::iter::from_fn(next).collect()
}
