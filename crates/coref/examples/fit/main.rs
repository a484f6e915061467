//! Fits the weights of the resolver or of event status: `fit resolver|status DATA [FOLDS]`.
//!
//! It prints the file of weights. Given a number of folds, it prints cross-validated scores instead.

#[allow(dead_code, reason = "shared with the other example and the tests")]
#[path = "../support/corpora.rs"]
mod corpora;
#[path = "../support/litbank.rs"]
mod litbank;
mod resolver;
#[allow(dead_code, reason = "shared with the other example and the tests")]
#[path = "../support/score.rs"]
mod score;
mod softmax;
mod status;

use std::collections::BTreeMap;
use std::path::Path;

use corpora::Result;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        ["resolver", data] => print_weights("resolver", &resolver::fit_all(Path::new(data))?),
        ["resolver", data, folds] => resolver::cross_validate(Path::new(data), folds.parse()?)?,
        ["status", data] => print_weights("status", &status::fit_all(Path::new(data))?),
        ["status", data, folds] => status::cross_validate(Path::new(data), folds.parse()?)?,
        _ => {
            return Err(
                "usage: fit resolver|status DATA [FOLDS], where DATA holds novels/, inscript/ and treebanks/".into()
            );
        }
    }
    Ok(())
}

fn print_weights(model: &str, weights: &BTreeMap<String, f32>) {
    println!("# Written by `cargo run --release -p errand-coref --example fit {model} DATA`.");
    for (name, weight) in weights {
        println!("{name}\t{weight:.3}");
    }
}
