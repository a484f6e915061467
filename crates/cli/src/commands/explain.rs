//! `errand explain`.

use std::path::PathBuf;

use anyhow::Result;
use errand::corpus;
use errand::explain::{Explained, ParsedWord, explain};
use errand_artifacts::Mining;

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

/// No column is padded to more characters than this.
const WIDEST: usize = 40;

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let options = corpus::Options { parser: args.parser, ..Default::default() };
    let mining = Mining { xcomp_only: args.xcomp_only, ..Mining::default() };
    let sentences = explain(&ui.context, &args.words.join(" "), options, mining)?;
    if ui.json {
        return ui.print_json(&serde_json::to_value(sentences)?);
    }
    let show = |Explained { text, words, patterns }: &Explained| {
        format!("{text}\n\n{}\n{}\n", aligned(words), patterns.join("\n"))
    };
    ui.print(sentences.iter().map(show).collect::<Vec<_>>().join("\n"))
}

/// The words as a table with a header.
fn aligned(words: &[ParsedWord]) -> String {
    let mut rows = vec![COLUMNS];
    for ParsedWord { id, word, lemma, pos, head, relation } in words {
        rows.push([id, word, lemma, pos, head, relation].map(String::as_str));
    }
    let widths: [usize; COLUMNS.len()] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max).min(WIDEST)
    });
    let mut table = String::new();
    for row in rows {
        let line: String = row.iter().zip(widths).map(|(cell, width)| format!("  {cell:width$}")).collect();
        table.push_str(line.trim_end());
        table.push('\n');
    }
    table
}
