//! Everything that a corpus allows, in one folder: artifacts, tables and a report.

mod folder;

use std::path::{Path, PathBuf};

use errand_artifacts::{Funnel, Gold, Pairs, Shard, Stored};
use errand_formats::export::{Graph, Sheet};
use errand_report::Page;
use errand_source::Source;

use self::folder::Folder;
use crate::corpus::{self, Size};
use crate::goals::{self, Filters, Lexicon, Method, Protocol, Vectors};
use crate::{Context, Corpus, chains, page, pairs, scripts};

/// Scripts are learned from about this much text at most. Pairs skip most of the parsing and chains cannot, and a
/// corpus far larger than this is not about one kind of occasion.
const SCRIPT_BYTES: u64 = 16 << 20;

/// What a run may use besides the corpus.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// A table of places and their goals to learn from.
    pub seeds: Option<PathBuf>,
    /// A table of places and their goals to score the methods against.
    pub gold: Option<PathBuf>,
    /// Where phrase vectors come from.
    pub vectors: Vectors,
    /// WordNet's folder, for one of the paper's methods.
    pub wordnet: Option<PathBuf>,
}

/// Why a run stopped.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The corpus cannot be read, or an output written.
    #[error(transparent)]
    Pipeline(#[from] crate::Error),
    /// Goals cannot be learned or scored.
    #[error(transparent)]
    Goals(#[from] goals::Error),
}

/// Runs every stage on `paths`, writes the results into the folder `out`, and returns what the report shows.
/// The folder's files are replaced only once every stage has succeeded.
pub fn run(
    context: &Context,
    paths: &[PathBuf],
    options: corpus::Options,
    settings: &Settings,
    out: &Path,
) -> Result<Page, Error> {
    // A slip in these should not wait for the corpus to be parsed.
    for table in settings.seeds.iter().chain(&settings.gold) {
        context.text(table, errand_formats::tables::read_gold).map_err(crate::Error::from)?;
    }
    let mut folder = Folder::new(out)?;
    let (sources, _copies) = folder.inputs(paths)?;
    let corpus = Corpus::of_sources(sources, options);
    let mut pairs = pairs::mine(context, &corpus, &pairs::Settings::default())?;
    let ledger = pairs.value.ledger.take().unwrap_or_default();
    let (size, documents) = (Size::of(&pairs.provenance.funnel), ledger.documents);
    drop(ledger);
    let about = format!(
        "What errand learned from {}.",
        if documents == 1 { "one document".into() } else { format!("{documents} documents") }
    );
    let mut page = Page { about, title: title(paths), ..Page::default() };
    learn_goals(context, pairs, settings, &mut folder, &mut page)?;

    if size.raw_bytes == 0 && size.sentences < documents + documents / 4 {
        page.script_notes.push(format!(
            "No script was learned, because these documents are single sentences ({} in {documents} documents). A \
             script is learned from what one person does across a story, so it needs whole stories, one a file \
             or between document marks.",
            size.sentences
        ));
    } else {
        learn_script(context, corpus, size, &mut folder, &mut page)?;
    }
    for table in &page.tables {
        for (extension, text) in table.forms() {
            folder.text(&format!("tables/{}.{extension}", table.id), &text)?;
        }
    }
    folder.text("report.html", &page.html())?;
    folder.commit()?;
    Ok(page)
}

/// The inputs, by the last two parts of their paths.
fn title(paths: &[PathBuf]) -> String {
    let name = |path: &PathBuf| {
        let parts: Vec<_> = path.components().collect();
        Source::new(PathBuf::from_iter(&parts[parts.len().saturating_sub(2)..])).name().to_string()
    };
    match paths {
        [first, _, _, ..] => format!("{} and {} more", name(first), paths.len() - 1),
        _ => paths.iter().map(name).collect::<Vec<_>>().join(" and "),
    }
}

fn learn_goals(
    context: &Context,
    pairs: Stored<Pairs>,
    settings: &Settings,
    folder: &mut Folder,
    page: &mut Page,
) -> Result<(), Error> {
    folder.artifact("pairs.errand", &pairs)?;
    folder.write("tables/pairs.tsv", |out| errand_formats::tables::write_pairs(&pairs.value, '\t', out))?;
    let profile = match goals::profile(pairs, &Filters::default()) {
        Err(goals::Error::NoPairs(funnel)) => {
            page.place_notes.push(
                "This corpus is too small to say why people go to places: no sentence gives a reason for a trip, as \
                 \"we went to the bakery to buy bread\" does. `errand explain SENTENCE` shows what is looked for."
                    .into(),
            );
            page.funnels.push(("Places".into(), funnel));
            return Ok(());
        }
        profile => profile?,
    };
    folder.artifact("profile.errand", &profile)?;
    let protocol = Protocol::default();
    let methods = if settings.gold.is_some() { &protocol.methods[..] } else { &[Method::Default] };
    let lexicon = Lexicon::load(context, &settings.vectors, settings.wordnet.as_deref(), methods)?;
    let answers =
        |path: &Option<PathBuf>| path.as_ref().map(|path| goals::load_gold(context, path, &profile.value)).transpose();
    let seeds: Gold = answers(&settings.seeds)?.unwrap_or_default();
    let ranking = goals::Settings { depth: goals::DEPTH, ..Default::default() };
    let learned = goals::learn(context, &profile, &seeds, &lexicon, Method::Default, ranking)?;
    folder.artifact("goals.errand", &learned)?;
    folder.write("tables/goals.tsv", |out| Sheet::of_goals(&learned.value).write_table('\t', out))?;
    page::add_places(page, &learned.value);
    page.funnels.push(("Places".into(), learned.provenance.funnel));
    if let Some((gold, path)) = answers(&settings.gold)?.zip(settings.gold.as_ref()) {
        let mut table = goals::evaluate(&profile.value, &gold, &lexicon, &protocol)?.table(format!(
            "{}, against {}",
            page.title,
            path.display()
        ));
        table.id = "goal-scores".into();
        page.tables.push(table);
    }
    Ok(())
}

fn learn_script(
    context: &Context,
    mut corpus: Corpus,
    size: Size,
    folder: &mut Folder,
    page: &mut Page,
) -> Result<(), Error> {
    let parts = u32::try_from(size.text_bytes() / SCRIPT_BYTES).unwrap_or(u32::MAX);
    if parts > 1 {
        corpus.restrict(Shard { index: 1, count: parts });
        page.script_notes.push(format!(
            "The script is learned from 1/{parts} of this corpus. A script describes one kind of occasion, so a \
             corpus of many kinds gives only what all its stories share: choose stories on one subject, or use \
             `errand chains` to read them all."
        ));
    }
    // The corpus's faults were reported when it was first read.
    let mut chains = match chains::extract(&context.without_warnings(), &corpus, chains::Settings::default()) {
        Err(error @ (crate::Error::NoChains | crate::Error::NoCoreference)) => {
            page.script_notes.push(format!("No script was learned: {error}."));
            return Ok(());
        }
        chains => chains?,
    };
    if let Some(part) = chains.provenance.shard.take() {
        chains.provenance.settings.insert("part of the corpus".into(), part.to_string());
    }
    folder.artifact("chains.errand", &chains)?;
    let funnel: Funnel = match scripts::learn(&chains, &[]) {
        Ok(model) => {
            folder.artifact("script.errand", &model)?;
            let script = model.value.script;
            folder.write("tables/script.tsv", |out| Sheet::of_script(&script).write_table('\t', out))?;
            folder.write("script.dot", |out| Graph::of_script(&script).write_dot(out))?;
            page::add_script(page, "The script of these stories", script);
            match crate::cloze::evaluate(&chains.value, &page.title) {
                Ok(table) => page.tables.push(errand_report::Table { id: "cloze-scores".into(), ..table }),
                Err(error) => page.script_notes.push(format!("The script model was not scored: {error}.")),
            }
            model.provenance.funnel
        }
        Err(error) => {
            page.script_notes.push(format!("No script was learned: {error}."));
            chains.provenance.funnel
        }
    };
    page.funnels.push(("Scripts".into(), funnel));
    Ok(())
}
