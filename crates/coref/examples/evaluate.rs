//! Prints B-cubed for the resolver and its baselines: `evaluate DATA PART`.

#[path = "support/corpora.rs"]
mod corpora;
#[allow(dead_code, reason = "shared with the other example and the tests")]
#[path = "support/score.rs"]
mod score;

use std::path::Path;

use corpora::{Result, compare, gum, inscript, reparse};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [data, part] = &arguments[..] else {
        return Err("usage: evaluate DATA train|dev|test, where DATA holds treebanks/ and inscript/".into());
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
    Ok(())
}
