//! Activities as English. An activity's key is made of lemmas, and `wash clothe` is no way to show it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Pairs;
use crate::Activity;

/// The commonest wording of each activity. Only what cannot be inferred is stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wordings {
    /// The commonest wording in the whole corpus, where that is not the activity's lemmas.
    pub anywhere: BTreeMap<Activity, String>,
    /// The commonest wording at each location, where that is not the commonest in the whole corpus.
    pub by_location: BTreeMap<String, BTreeMap<Activity, String>>,
}

impl Wordings {
    /// The wording of `activity` at `location`; `None` if it is worded as its lemmas.
    pub fn get(&self, location: &str, activity: &Activity) -> Option<&str> {
        let here = self.by_location.get(location).and_then(|wordings| wordings.get(activity));
        here.or_else(|| self.anywhere.get(activity)).map(String::as_str)
    }

    /// The wordings of the activities and pairs that `pairs` has.
    pub(super) fn of(&self, pairs: &Pairs) -> Self {
        let mut kept = self.clone();
        kept.anywhere.retain(|activity, _| pairs.activities.binary_search(activity).is_ok());
        kept.by_location.retain(|location, wordings| {
            wordings.retain(|activity, _| pairs.get(location, activity).is_some());
            !wordings.is_empty()
        });
        kept
    }
}
