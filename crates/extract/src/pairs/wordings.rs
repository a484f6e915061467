//! Chooses the wording under which each activity is shown.

use std::cmp::Reverse;

use errand_artifacts::{Ledger, Wordings};
use rayon::prelude::*;

use super::tally::Group;

/// The commonest wording of each activity in the whole corpus, and at each location where that differs.
pub(super) fn commonest(ledger: &Ledger, groups: &[Group]) -> Wordings {
    let worded = |group: &Group| -> Vec<(u32, u32)> {
        group.iter().filter_map(|seen| seen.activity.zip(seen.sighting.wording)).collect()
    };
    let mut all: Vec<(u32, u32)> = groups.iter().flat_map(worded).collect();
    all.par_sort_unstable();
    let mut anywhere = vec![None; ledger.activities.len()];
    for uses in all.chunk_by(|a, b| a.0 == b.0) {
        anywhere[uses[0].0 as usize] = mode(ledger, uses);
    }

    let mut wordings = Wordings::default();
    let chosen =
        ledger.activities.iter().zip(&anywhere).filter_map(|(activity, wording)| Some((activity, (*wording)?)));
    let irregular = chosen.filter(|(activity, wording)| activity.to_string() != *wording);
    wordings.anywhere = irregular.map(|(activity, wording)| (activity.clone(), wording.to_owned())).collect();
    for group in groups {
        let mut uses = worded(group);
        uses.sort_unstable();
        let (Some(&(activity, _)), Some(here)) = (uses.first(), mode(ledger, &uses)) else { continue };
        if anywhere[activity as usize] != Some(here) {
            let location = ledger.locations[group[0].sighting.location as usize].clone();
            let activity = ledger.activities[activity as usize].clone();
            wordings.by_location.entry(location).or_default().insert(activity, here.to_owned());
        }
    }
    wordings
}

/// The commonest wording in `uses`, which are sorted pairs of one activity and a wording. Ties go to the shortest.
fn mode<'a>(ledger: &'a Ledger, uses: &[(u32, u32)]) -> Option<&'a str> {
    let counted = uses.chunk_by(|a, b| a == b).map(|same| (same.len(), ledger.phrases[same[0].1 as usize].as_str()));
    counted.min_by_key(|&(count, wording)| (Reverse(count), wording.len(), wording)).map(|(_, wording)| wording)
}
