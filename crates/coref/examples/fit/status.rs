//! The weights that tell which events happened, from LitBank's training novels.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use errand_extract::status::{Weights, for_each_verb};

use crate::corpora::Result;
use crate::litbank::{Novel, StatusScore, novels};
use crate::softmax::Choices;

/// A feature is kept if this many novels have it, so that none stands for one book.
const MIN_NOVELS: usize = 3;

/// Chosen by cross-validation.
const L2_PENALTY: f64 = 4.0;

pub fn fit_all(data: &Path) -> Result<BTreeMap<String, f32>> {
    Ok(fit(&novels(data, "train")?.iter().collect::<Vec<_>>()))
}

/// Prints the scores on each fold of the novels when the others are fitted on.
pub fn cross_validate(data: &Path, folds: usize) -> Result<()> {
    let novels = novels(data, "train")?;
    let mut score = StatusScore::default();
    for fold in 0..folds {
        let others = novels.iter().enumerate().filter(|(number, _)| number % folds != fold).map(|(_, novel)| novel);
        let weights: Weights = fit(&others.collect::<Vec<_>>()).into_iter().collect();
        for novel in novels.iter().skip(fold).step_by(folds) {
            score.add(novel, &weights);
        }
    }
    println!("LitBank, held-out folds: {score}");
    Ok(())
}

fn fit(novels: &[&Novel]) -> BTreeMap<String, f32> {
    let mut verbs = Vec::new();
    let mut novels_with = HashMap::<String, Vec<usize>>::new();
    for (number, novel) in novels.iter().enumerate() {
        for_each_verb(&novel.document, |sentence, found| {
            let mut features = Vec::new();
            found.visit_features(|name| features.push(name.to_owned()));
            for name in &features {
                let numbers = novels_with.entry(name.clone()).or_default();
                numbers.extend((numbers.last() != Some(&number)).then_some(number));
            }
            verbs.push((features, novel.events.contains(&(sentence as u32, found.verb as u32))));
        });
    }
    let mut choices = Choices::default();
    for (features, happened) in &verbs {
        let kept = features.iter().filter(|name| novels_with[*name].len() >= MIN_NOVELS);
        choices.add(1.0, [(kept.map(|name| (name.as_str(), 1.0)).collect(), *happened)].into_iter());
    }
    choices.fit(L2_PENALTY)
}
