//! `errand scripts cloze`.

use std::path::PathBuf;

use anyhow::Result;
use errand::cloze::{self, Fold, Model, Outcome, Scored};
use errand::load;
use errand_narrative_chains::Corpus;
use errand_narrative_chains::paper::{ChainFilter, Counting, Method, Settings, Skip};
use serde_json::json;

use super::flags::Data;
use crate::ui::Ui;

/// Score a model on the narrative cloze, beside the unigram baseline
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand scripts cloze --train train.chains --tests test.cloze
  errand scripts cloze --train train.chains --tests test.cloze --model bigram-discount --skip 3 --docmin 5
  errand scripts cloze --train stories.chains --votes votes.tsv --multiple-choice")]
pub struct Args {
    #[command(flatten)]
    data: Data,
    /// The model
    #[arg(long, default_value = "default")]
    model: Name,
    /// Chains of other scenarios, which add evidence to the default model
    #[arg(long, value_name = "CHAINS", num_args = 1..)]
    prior: Vec<PathBuf>,
    /// Also score each test as a choice among five events
    #[arg(long)]
    multiple_choice: bool,
    /// The seed that the wrong choices are drawn with
    #[arg(long, value_name = "N", default_value_t = 1, requires = "multiple_choice")]
    seed: u64,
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
    fn settings(&self) -> Option<Settings> {
        let Paper { skip, coref, threshold, docmin, no_discount } = self.paper;
        let method = match self.model {
            Name::Default => return None,
            Name::Unigram => return Some(Settings::new(Method::Unigram)),
            Name::UnorderedPmi => Method::UnorderedPmi,
            Name::OrderedPmi => Method::OrderedPmi,
            Name::Bigram | Name::BigramDiscount => Method::Bigram,
        };
        Some(Settings {
            counting: Counting { skip: skip.unwrap_or_default(), chains: coref.unwrap_or_default() },
            threshold: threshold.unwrap_or(1),
            docmin: docmin.unwrap_or(1),
            discount: self.model != Name::Bigram && !no_discount,
            conventions: self.data.conventions(),
            ..Settings::new(method)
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
    let (mut chains, votes) = args.data.read(ui)?;
    let prior = (!args.prior.is_empty()).then(|| load::chains(context, &args.prior)).transpose()?;
    let experiment;
    let mut folds = match &args.data.tests {
        Some(path) => {
            experiment = cloze::experiment(context, chains, path, votes.as_ref())?;
            vec![Fold::of(&experiment)?]
        }
        None => {
            votes.map(|votes| cloze::apply_votes(context, &mut chains, &votes)).transpose()?;
            Fold::by_story(&Corpus::new(&chains))?
        }
    };
    for fold in &mut folds {
        fold.add_prior(prior.iter().map(|prior| Corpus::new(&prior.value)));
    }

    let seed = args.multiple_choice.then_some(args.seed);
    let unigram = Scored::baseline("unigram", Model::Paper(Settings::new(Method::Unigram)).score(&folds, seed));
    let chosen = match args.settings() {
        _ if args.model == Name::Unigram => None,
        Some(settings) => Some(Scored::contender(settings.to_string(), Model::Paper(settings).score(&folds, seed))),
        None => Some(Scored::contender("default", Model::Default(Vec::new()).score(&folds, seed))),
    };
    if ui.json {
        let mut fields = fields(&chosen.as_ref().unwrap_or(&unigram).outcome);
        fields["unigram"] = self::fields(&unigram.outcome);
        return ui.print_json(&fields);
    }
    let (rows, data): (Vec<_>, _) = ([unigram].into_iter().chain(chosen).collect(), args.data.describe());
    let choices = seed.map(|_| cloze::choice_table("choice", "Multiple-choice cloze", &data, &rows));
    let tables = [cloze::rank_table("cloze", "Narrative cloze", &data, &rows)].into_iter().chain(choices);
    ui.print(tables.map(|table| table.markdown()).collect::<Vec<_>>().join("\n"))
}

/// A model's results as JSON.
pub(super) fn fields(outcome: &Outcome) -> serde_json::Value {
    let mut fields = json!(outcome.summary());
    fields["tests"] = outcome.ranks.len().into();
    fields["unseen"] = outcome.unseen.into();
    if !outcome.credits.is_empty() {
        fields["accuracy"] = (outcome.credits.iter().sum::<f64>() / outcome.credits.len() as f64).into();
    }
    fields
}
