//! Prints B-cubed for the resolver and its baselines, and the scores on novels: `evaluate DATA PART`.

#[path = "support/corpora.rs"]
mod corpora;
#[path = "support/litbank.rs"]
#[allow(dead_code, reason = "shared with the other example and the tests")]
mod litbank;
#[allow(dead_code, reason = "shared with the other example and the tests")]
#[path = "support/score.rs"]
mod score;

use std::path::Path;

use corpora::{Result, compare, gum, inscript, reparse};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [data, part] = &arguments[..] else {
        return Err("usage: evaluate DATA train|dev|test, where DATA holds treebanks/, inscript/ and novels/".into());
    };
    let (gum, inscript) = (gum(Path::new(data), part)?, inscript(Path::new(data), part)?);
    println!("| Corpus | Mentions | Same word | Same lemma | Resolver | Its precision | Its recall |");
    println!("|---|---|---|---|---|---|---|");
    for (name, gold, mut trees) in [
        ("GUM fiction and vlogs, gold trees", &gum, gum.clone()),
        ("GUM fiction and vlogs, raw text", &gum, reparse(&gum)),
        ("InScript, raw text", &inscript, reparse(&inscript)),
    ] {
        let scores = compare(gold, &mut trees);
        let [word, lemma] = [scores.same_word, scores.same_lemma].map(|baseline| baseline.percentages()[2]);
        let ([precision, recall, f1], mentions) = (scores.resolver.percentages(), scores.resolver.mentions);
        println!("| {name} | {mentions} | {word:.1} | {lemma:.1} | {f1:.1} | {precision:.1} | {recall:.1} |");
    }
    // The novels have no development part: `fit` cross-validates on the training part.
    if part != "dev" {
        let novels = litbank::novels(Path::new(data), part)?;
        let (mut coreference, mut status) = (0.0, litbank::StatusScore::default());
        for novel in &novels {
            let mut document = novel.document.clone();
            errand_coref::resolve(&mut document);
            coreference += novel.coreference_score(&document) / novels.len() as f64;
            status.add(novel, errand_extract::status::Weights::built_in());
        }
        println!("\nLitBank: B-cubed {coreference:.1}; {status}");
    }
    Ok(())
}
