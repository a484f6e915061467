//! `errand explain`.

use std::path::PathBuf;

use anyhow::Result;
use errand::{Corpus, corpus};
use errand_artifacts::{Mining, Sentence};
use errand_source::Source;
use serde_json::json;

use crate::ui::Ui;

/// Show how a sentence is parsed, and why each pattern does or does not match
#[derive(clap::Args)]
#[command(after_help = "Example:\n  errand explain \"We went to the library to borrow a book.\"")]
pub struct Args {
    /// English text
    #[arg(required = true, value_name = "SENTENCE")]
    words: Vec<String>,
    /// Accept a purpose only as xcomp, as the paper words it, and not as advcl
    #[arg(long)]
    xcomp_only: bool,
    /// A folder that holds spaCy's en_core_web_sm [default: an installed copy, else downloaded once]
    #[arg(long, value_name = "DIR")]
    parser: Option<PathBuf>,
}

const COLUMNS: [&str; 6] = ["id", "word", "lemma", "pos", "head", "relation"];

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    // The mark says that the text is UTF-8, whatever --encoding says of files.
    let source = Source::memory("the sentence", format!("\u{feff}{}", args.words.join(" ")).into_bytes());
    let corpus = Corpus::of_sources(vec![source], corpus::Options { parser: args.parser, ..Default::default() });
    let documents = corpus.documents(&ui.context)?;
    let mining = Mining { xcomp_only: args.xcomp_only, ..Mining::default() };
    let explained = documents.iter().flat_map(|document| &document.sentences).map(|sentence| {
        let patterns = errand_extract::pairs::explain(sentence, mining);
        (sentence.text(), rows(sentence), patterns.iter().map(ToString::to_string).collect::<Vec<_>>())
    });
    if ui.json {
        let word = |row: [String; 6]| serde_json::Value::from_iter(COLUMNS.into_iter().zip(row));
        let sentences = explained.map(|(text, rows, patterns)| {
            json!({ "text": text, "words": rows.into_iter().map(word).collect::<Vec<_>>(), "patterns": patterns })
        });
        return ui.print_json(&sentences.collect());
    }
    let shown =
        explained.map(|(text, rows, patterns)| format!("{text}\n\n{}\n{}\n", aligned(rows), patterns.join("\n")));
    ui.print(shown.collect::<Vec<_>>().join("\n"))
}

fn rows(sentence: &Sentence) -> Vec<[String; 6]> {
    let row = |(at, word): (usize, &errand_artifacts::Word)| {
        let [id, head] = [Some(at), sentence.head(at)].map(|at| at.map_or(0, |at| at + 1).to_string());
        [&id, sentence.form(at), sentence.lemma(at), word.upos.name(), &head, word.rel.name()].map(String::from)
    };
    sentence.words.iter().enumerate().map(row).collect()
}

fn aligned(mut rows: Vec<[String; 6]>) -> String {
    rows.insert(0, COLUMNS.map(String::from));
    let widths =
        [0, 1, 2, 3, 4, 5].map(|at| rows.iter().map(|row| row[at].chars().count()).fold(0, usize::max).min(40));
    let line =
        |row: &[String; 6]| row.iter().zip(widths).map(|(cell, width)| format!("  {cell:width$}")).collect::<String>();
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}
