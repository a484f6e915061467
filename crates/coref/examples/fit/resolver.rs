//! The resolver's weights, from LitBank's training novels, InScript's training stories and GUM's development part.
//!
//! The choices within a text are learned as they arise when every earlier answer is right. The merging of people mends
//! the mistakes of those choices, so it is learned afterwards, from the answers that their weights give.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use errand_artifacts::Document;
use errand_coref::training::{Decision, History, Weights, examples};

use crate::corpora::{Result, compare_with, gum, inscript, reparse};
use crate::litbank::{Novel, novels};
use crate::score::{Position, aligned_labels};
use crate::softmax::Choices;

/// How much a choice in InScript or GUM counts, beside one in a novel.
const WEIGHT_OF_EVERYDAY_TEXT: f64 = 1.0;

const L2_PENALTY: f64 = 2.0;

/// What is added to the fitted bias of some decisions. Likelihood charges every mistake alike, while B-cubed charges
/// more for cutting a long chain than for a stray mention in it. These and the constants above are chosen by
/// cross-validation.
const LEANINGS_TO_JOIN: [(Decision, f32); 4] =
    [(Decision::HeOrShe, 0.5), (Decision::They, 0.5), (Decision::Person, 0.5), (Decision::Speaker, 2.0)];

/// What is taken from the bias of merging, where one mistake spoils two whole chains. Chosen in the same way.
const CAUTION_IN_MERGING: f32 = 0.7;

/// A parsed text, and the true entity of each word that heads a labelled mention.
#[derive(Clone)]
struct Labelled {
    document: Document,
    entities: HashMap<Position, usize>,
}

pub fn fit_all(data: &Path) -> Result<BTreeMap<String, f32>> {
    let novels = novels(data, "train")?;
    Ok(fit(novels.iter(), &everyday_texts(data)?).by_name().clone())
}

/// Prints the score on each fold of the novels when the others are fitted on, and that on InScript's development part.
pub fn cross_validate(data: &Path, folds: usize) -> Result<()> {
    let (novels, everyday) = (novels(data, "train")?, everyday_texts(data)?);
    let stories = inscript(data, "dev")?;
    let mut parsed_stories = reparse(&stories);
    let (mut novels_total, mut stories_total) = (0.0, 0.0);
    for fold in 0..folds {
        let others = novels.iter().enumerate().filter(|(number, _)| number % folds != fold).map(|(_, novel)| novel);
        let weights = fit(others, &everyday);
        for novel in novels.iter().skip(fold).step_by(folds) {
            let mut document = novel.document.clone();
            errand_coref::resolve_with(&mut document, &weights);
            novels_total += novel.coreference_score(&document);
        }
        stories_total += compare_with(&stories, &mut parsed_stories, &weights).resolver.percentages()[2];
    }
    println!("LitBank, held-out folds: {:.2}", novels_total / novels.len() as f64);
    println!("InScript, development stories: {:.2}", stories_total / folds as f64);
    Ok(())
}

fn everyday_texts(data: &Path) -> Result<Vec<Labelled>> {
    let gold = [inscript(data, "train")?, gum(data, "dev")?].concat();
    let labelled = gold.iter().zip(reparse(&gold));
    Ok(labelled.map(|(gold, document)| Labelled { entities: aligned_labels(gold, &document), document }).collect())
}

fn fit<'a>(novels: impl Iterator<Item = &'a Novel>, everyday: &'a [Labelled]) -> Weights {
    let novels = novels.map(|novel| (&novel.document, &novel.entities, 1.0));
    let everyday = everyday.iter().map(|text| (&text.document, &text.entities, WEIGHT_OF_EVERYDAY_TEXT));
    let texts: Vec<_> = novels.chain(everyday).collect();
    let fit_decisions = |weights: &Weights, history, is_wanted: fn(Decision) -> bool| {
        let mut choices = BTreeMap::<Decision, Choices>::new();
        for &(document, entities, weight) in &texts {
            let label = |sentence: usize, word: usize| entities.get(&(sentence as u32, word as u32)).copied();
            for example in examples(document, label, weights, history).into_iter().filter(|it| is_wanted(it.decision)) {
                let options = example.candidates.into_iter().map(|candidate| (candidate.cues, candidate.is_right));
                choices.entry(example.decision).or_default().add(weight, options);
            }
        }
        let mut by_name = BTreeMap::new();
        for (decision, choices) in choices {
            by_name
                .extend(choices.fit(L2_PENALTY).into_iter().map(|(cue, weight)| (decision.weight_name(&cue), weight)));
        }
        by_name
    };
    let is_in_pass = |decision| decision != Decision::Merge;
    // Phrases without a label follow the weights, so the first examples come from a history that is partly blind.
    let first = Weights::new(fit_decisions(&Weights::default(), History::Corrected, is_in_pass));
    let mut by_name = fit_decisions(&first, History::Corrected, is_in_pass);
    for (decision, leaning) in LEANINGS_TO_JOIN {
        *by_name.entry(decision.weight_name("bias")).or_default() += leaning;
    }
    by_name.extend(fit_decisions(&Weights::new(by_name.clone()), History::Own, |it| it == Decision::Merge));
    *by_name.entry(Decision::Merge.weight_name("bias")).or_default() -= CAUTION_IN_MERGING;
    Weights::new(by_name)
}
