//! Any artifact in a form that other tools open.

use std::io::Write;

use errand_artifacts::{Chains, Script, Scripts};
use errand_formats::export::{Graph, Matrix, Sheet};
use errand_formats::nachos;
use errand_narrative_chains::{Corpus, Test};

use crate::inspect::Content;
use crate::{Error, page};

/// Why an artifact cannot be written in a format.
#[derive(Debug, thiserror::Error)]
pub enum Unfit {
    /// A graph of goals would have no edge.
    #[error("it links no places; a table of goals never does, so give the artifact of `errand goals learn`")]
    NoLinks,
    /// A graph was asked of counts or chains.
    #[error("only goals and scripts are graphs; run `errand goals learn` or `errand scripts learn` first")]
    NotAGraph,
    /// A figure was asked of something else than a script.
    #[error("only scripts are drawn as SVG; give the output of `errand scripts learn`, or a run's script.errand")]
    NotAScript,
    /// A scenario was asked of something else than scripts.
    #[error("only scripts have scenarios; give the output of `errand scripts learn`, or a run's script.errand")]
    NoScenarios,
    /// No scenario has these words in its name.
    #[error("no scenario's name has {0:?} in it; `errand scripts show FILE --list` names them all")]
    UnknownScenario(String),
    /// Several scenarios have the words in their names.
    #[error("several scenarios fit; give the whole name of one: {}", .0.join("; "))]
    SeveralScenarios(Vec<String>),
    /// One of NaChos's files was asked of something else than chains.
    #[error("NaChos's files hold chains; give the output of `errand chains`")]
    NotChains,
    /// A cloze file would be far too large.
    #[error("its tests would repeat {0} events; cut the longest documents into chapters")]
    TooManyTests(usize),
    /// A cloze file would be empty.
    #[error("no chain has an event to test; a test needs a chain of two events")]
    NoTests,
}

/// A form that other tools open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A table with tabs.
    Tsv,
    /// A table with commas.
    Csv,
    /// JSON Lines: an object for each row of the table.
    Jsonl,
    /// The table's main columns as a LaTeX longtable.
    Latex,
    /// A script as a self-contained figure.
    Svg,
    /// A sparse matrix in Matrix Market format, with row and column names as comments.
    Mtx,
    /// A script, or the nearest places of goals, for Graphviz.
    Dot,
    /// The same graph for networkx and Gephi.
    Graphml,
    /// Chains as a NaChos chain file.
    Chains,
    /// The cloze tests of chains as a NaChos cloze file.
    Cloze,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 10] = [
        Self::Tsv,
        Self::Csv,
        Self::Jsonl,
        Self::Latex,
        Self::Svg,
        Self::Mtx,
        Self::Dot,
        Self::Graphml,
        Self::Chains,
        Self::Cloze,
    ];

    /// The format with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.names().iter().any(|known| known.eq_ignore_ascii_case(name)))
    }

    /// What it is called, the usual name first.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Tsv => &["tsv"],
            Self::Csv => &["csv"],
            Self::Jsonl => &["jsonl", "json", "json-lines", "ndjson"],
            Self::Latex => &["latex", "tex"],
            Self::Svg => &["svg"],
            Self::Mtx => &["mtx", "matrix-market", "mm"],
            Self::Dot => &["dot", "gv"],
            Self::Graphml => &["graphml"],
            Self::Chains => &["chains", "nachos"],
            Self::Cloze => &["cloze"],
        }
    }

    /// What it is, for a list of formats.
    pub fn about(self) -> &'static str {
        match self {
            Self::Tsv => "A table with tabs",
            Self::Csv => "A table with commas",
            Self::Jsonl => "JSON Lines: an object for each row of the table",
            Self::Latex => "The table's main columns as a LaTeX longtable",
            Self::Svg => "A script as a self-contained figure",
            Self::Mtx => "A sparse matrix in Matrix Market format, with row and column names as comments",
            Self::Dot => "A script, or the nearest places of goals, for Graphviz",
            Self::Graphml => "The same graph for networkx and Gephi",
            Self::Chains => "Chains as a NaChos chain file",
            Self::Cloze => "The cloze tests of chains as a NaChos cloze file",
        }
    }

    /// The extensions that a file of this format may have, the usual one first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Tsv => &["tsv", "tab", "txt"],
            Self::Csv => &["csv", "txt"],
            Self::Jsonl => &["jsonl", "ndjson", "txt"],
            Self::Latex => &["tex", "latex", "txt"],
            Self::Svg => &["svg"],
            Self::Mtx => &["mtx", "mm", "txt"],
            Self::Dot => &["dot", "gv", "txt"],
            Self::Graphml => &["graphml", "xml"],
            Self::Chains => &["chains", "txt"],
            Self::Cloze => &["cloze", "txt"],
        }
    }
}

/// The most events in a cloze file, some 20 GB. Each test repeats its whole chain.
const CLOZE_LIMIT: usize = 1_000_000_000;

/// The script of the scenario called `name`, or else of the only one that has `name` in its name. Case is ignored.
pub fn one_scenario(content: &Content, name: &str) -> Result<Content, Error> {
    let Content::Script(found) = content else { return Err(Unfit::NoScenarios.into()) };
    let wanted = name.trim().to_lowercase();
    let tests: [&dyn Fn(&str) -> bool; 3] =
        [&|it| it == name, &|it| it.to_lowercase() == wanted, &|it| it.to_lowercase().contains(&wanted)];
    for fits in tests {
        let fitting: Vec<&Script> = found.scripts.iter().filter(|script| fits(&script.name)).collect();
        match fitting[..] {
            [] => {}
            [only] => {
                let scripts = Scripts { scripts: vec![only.clone()], stories: only.stories, ..Scripts::default() };
                return Ok(Content::Script(scripts));
            }
            _ => return Err(Unfit::SeveralScenarios(fitting.iter().map(|it| it.name.clone()).collect()).into()),
        }
    }
    Err(Unfit::UnknownScenario(name.into()).into())
}

/// Writes `content` to `out` in `format`.
pub fn write(content: &Content, format: Format, out: &mut dyn Write) -> Result<(), Error> {
    let sheet = || match content {
        Content::Pairs(pairs) => Sheet::of_pairs(pairs),
        Content::Goals(goals) => Sheet::of_goals(goals),
        Content::Chains(chains) => Sheet::of_chains(chains),
        Content::Script(script) => Sheet::of_scripts(&script.scripts),
    };
    let matrix = || match content {
        Content::Pairs(pairs) => Matrix::of_pairs(pairs),
        Content::Goals(goals) => Matrix::of_goals(goals),
        Content::Chains(chains) => Matrix::of_chains(chains),
        Content::Script(script) => Matrix::of_scripts(&script.scripts),
    };
    let graph = || match content {
        Content::Goals(goals) if goals.places().all(|place| place.similar.is_empty()) => Err(Unfit::NoLinks),
        Content::Goals(goals) => Ok(Graph::of_goals(goals)),
        Content::Script(script) => Ok(Graph::of_scripts(&script.scripts)),
        _ => Err(Unfit::NotAGraph),
    };
    let chains = || match content {
        Content::Chains(chains) => Ok(chains),
        _ => Err(Unfit::NotChains),
    };
    let figures = |found: &Scripts| found.scripts.iter().map(page::scenario).collect::<Vec<_>>();
    let written = match format {
        Format::Tsv => sheet().write_table('\t', out),
        Format::Csv => sheet().write_table(',', out),
        Format::Jsonl => sheet().write_json_lines(out),
        Format::Latex => match content {
            Content::Script(script) => out.write_all(errand_report::latex(&figures(script)).as_bytes()),
            _ => sheet().write_latex(out),
        },
        Format::Svg => match content {
            Content::Script(script) => out.write_all(errand_report::svg(&figures(script)).as_bytes()),
            _ => return Err(Unfit::NotAScript.into()),
        },
        Format::Mtx => matrix().write(out),
        Format::Dot => graph()?.write_dot(out),
        Format::Graphml => graph()?.write_graphml(out),
        Format::Chains => nachos::write_chains(chains()?, out),
        Format::Cloze => nachos::write_cloze(cloze_tests(chains()?)?.iter().map(Test::to_cloze), out),
    };
    written.map_err(Error::Output)
}

fn cloze_tests(chains: &Chains) -> Result<Vec<Test<'_>>, Unfit> {
    let lengths = chains.stories.iter().flat_map(|story| &story.chains).map(|chain| chain.events.len());
    let events: usize = lengths.map(|length| length * length).sum();
    if events > CLOZE_LIMIT {
        return Err(Unfit::TooManyTests(events));
    }
    let tests = Corpus::new(chains).tests();
    if tests.is_empty() { Err(Unfit::NoTests) } else { Ok(tests) }
}
