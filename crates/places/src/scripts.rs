//! Joins the two papers: a place leads to the scripts that happen there.

use std::collections::BTreeMap;

use errand_artifacts::{Goals, Script};
use errand_kernels::top_k;

use crate::look_up::find_place;

/// The most scripts that a place names.
const SCRIPTS: usize = 5;

/// `goals`, with each place naming those of `scripts` that list it among their places. The script with the largest
/// share of its stories there comes first.
pub fn link_scripts(goals: &Goals, scripts: &[Script]) -> Goals {
    let mut shares = vec![BTreeMap::<&str, f64>::new(); goals.names().len()];
    for script in scripts {
        for (place, stories) in &script.places {
            if let Some(at) = find_place(goals, place) {
                *shares[at].entry(&script.name).or_default() += f64::from(*stories) / f64::from(script.stories.max(1));
            }
        }
    }
    goals.edited(|at, place| {
        let best = top_k(std::mem::take(&mut shares[at]), SCRIPTS);
        place.scripts = best.into_iter().map(|(name, _)| name.into()).collect();
    })
}
