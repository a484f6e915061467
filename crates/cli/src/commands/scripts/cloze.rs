//! `errand scripts cloze`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use errand::cloze::paper::{self, ChainFilter, Counting, Method, Skip};
use errand::cloze::{self, Data, Files, Model};
use errand::output::{Form, check_form};

use super::flags::DataFlags;
use crate::ui::Ui;

/// Score a model on the narrative cloze, beside the unigram baseline
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand scripts cloze --train train.chains --tests test.cloze
  errand scripts cloze --train train.chains --tests test.cloze --model bigram-discount --skip 3 --docmin 5
  errand scripts cloze --train stories.chains --votes votes.tsv --multiple-choice
  errand scripts cloze --train stories.chains --write-items items.json
  errand scripts cloze --train stories.chains --predictions answers.jsonl --per-item ranks.jsonl")]
#[command(group(clap::ArgGroup::new("has_choices").multiple(true)))]
pub struct Args {
    #[command(flatten)]
    data: DataFlags,
    /// The model
    #[arg(long, default_value = "default")]
    model: Name,
    /// Chains of other scenarios, which add evidence to the default model
    #[arg(long, value_name = "CHAINS", num_args = 1..)]
    prior: Vec<PathBuf>,
    /// Hold the stories out in N folds; as many as there are stories is leave-one-out
    #[arg(long, value_name = "N", default_value_t = cloze::FOLDS as u32, conflicts_with = "tests")]
    #[arg(value_parser = clap::value_parser!(u32).range(2..))]
    folds: u32,
    /// Also score each test as a choice among five events
    #[arg(long, group = "has_choices")]
    multiple_choice: bool,
    /// The seed that the wrong choices are drawn with
    #[arg(long, value_name = "N", default_value_t = 1, requires = "has_choices")]
    seed: u64,
    /// Write each model's rank of each answer, as JSON Lines
    #[arg(long, value_name = "FILE")]
    per_item: Option<PathBuf>,
    /// Write the folds, training stories, tests and choices as JSON, for a model of your own, and stop there
    #[arg(long, value_name = "FILE", group = "has_choices", conflicts_with_all = ["predictions", "per_item"])]
    write_items: Option<PathBuf>,
    /// Also score your model's answers to those items: JSON Lines of item, and scores or ranking
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    #[command(flatten)]
    paper: Paper,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Name {
    Unigram,
    UnorderedPmi,
    OrderedPmi,
    Bigram,
    BigramDiscount,
    Default,
}

#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "The paper's PMI and bigram models")]
struct Paper {
    /// The most events between the two of a pair, or all [default: all]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    skip: Option<Skip>,
    /// The chains to count: all, long (five events or more) or longest [default: all]
    #[arg(long, value_name = "CHAINS")]
    coref: Option<ChainFilter>,
    /// T: count a pair seen fewer than N times as never seen [default: 1]
    #[arg(long, value_name = "N")]
    threshold: Option<u32>,
    /// D: rank an event in fewer than N documents behind the others [default: 1]
    #[arg(long, value_name = "N")]
    docmin: Option<u32>,
    /// Leave PMI undiscounted
    #[arg(long)]
    no_discount: bool,
}

impl Args {
    fn model(&self) -> Model {
        let Paper { skip, coref, threshold, docmin, no_discount } = self.paper;
        let method = match self.model {
            Name::Default => return Model::Default,
            Name::Unigram => return Model::Paper(paper::Settings::new(Method::Unigram)),
            Name::UnorderedPmi => Method::UnorderedPmi,
            Name::OrderedPmi => Method::OrderedPmi,
            Name::Bigram | Name::BigramDiscount => Method::Bigram,
        };
        Model::Paper(paper::Settings {
            counting: Counting { skip: skip.unwrap_or_default(), chains: coref.unwrap_or_default() },
            threshold: threshold.unwrap_or(1),
            docmin: docmin.unwrap_or(1),
            discount: self.model != Name::Bigram && !no_discount,
            conventions: self.data.conventions(),
            ..paper::Settings::new(method)
        })
    }
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let context = &ui.context;
    if matches!(args.model, Name::Default | Name::Unigram)
        && (args.paper != Paper::default() || args.data.nachos_marginals)
    {
        context.warn("this model has no settings, so those given are not used; choose a PMI or bigram --model");
    }
    if args.model != Name::Default && !args.prior.is_empty() {
        context.warn("only the default model takes a --prior, so it is not used");
    }
    if let Some(path) = &args.write_items {
        check_form(path, Form::Text(&["json"]))?;
    }
    if let Some(path) = &args.per_item {
        check_form(path, Form::Text(&["jsonl", "ndjson"]))?;
    }
    let data = Data::read(context, &Files { prior: args.prior.clone(), ..args.data.files() })?;
    let settings = cloze::Settings {
        model: args.model(),
        predictions: args.predictions,
        folds: args.folds as usize,
        multiple_choice: args.multiple_choice,
        seed: args.seed,
        ..cloze::Settings::default()
    };
    if let Some(path) = &args.write_items {
        let items = cloze::items(&data, &settings)?;
        ui.write(Some(path), |out| {
            serde_json::to_writer(&mut *out, &items).map_err(std::io::Error::from)?;
            Ok(writeln!(out)?)
        })?;
        ui.summary(format_args!("{} items in {} fold(s). {}\n", items.items.len(), items.folds, data.copies));
        return Ok(());
    }

    let evaluation = cloze::score(context, &data, &settings)?;
    if let Some(path) = &args.per_item {
        ui.write(Some(path), |out| {
            for row in &evaluation.per_item {
                writeln!(out, "{}", serde_json::to_string(row)?)?;
            }
            Ok(())
        })?;
        if path == Path::new("-") {
            // Standard output then holds the rows alone.
            return Ok(());
        }
    }
    if ui.json {
        return ui.print_json(&serde_json::to_value(&evaluation)?);
    }
    let tables = [evaluation.table()].into_iter().chain(evaluation.choice_table());
    ui.print(tables.map(|table| table.markdown()).collect::<Vec<_>>().join("\n"))
}
