//! The calls that read a corpus.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use errand::corpus::{self, Labels, Record};
use errand::goals::{Method, Vectors};
use errand::scripts::Scenarios;
use errand::tokens::{self, Tokens};
use errand::{Context, Input, Settings};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyDict};

use crate::models::Named;
use crate::{exception, job};

/// An `errand._input.Input`.
#[derive(FromPyObject)]
pub struct Given {
    paths: Vec<PathBuf>,
    records: Vec<(String, Option<String>, BTreeMap<String, String>)>,
    parsed: String,
    text_field: Option<String>,
}

impl Given {
    fn into_input(self, parser: Option<PathBuf>) -> (Input, corpus::Options) {
        let record = |(id, text, fields)| Record { id: Some(id), text, fields };
        let input = if !self.paths.is_empty() {
            Input::Paths(self.paths)
        } else if !self.parsed.is_empty() {
            Input::Parsed(self.parsed)
        } else {
            Input::texts(self.records.into_iter().map(record))
        };
        (input, corpus::Options { parser, text_field: self.text_field, ..corpus::Options::default() })
    }
}

/// The keyword arguments of `errand.learn`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Choices {
    by: Option<String>,
    about: Option<String>,
    one_scenario: bool,
    no_text: bool,
    keep_towns: bool,
    aliases: Option<PathBuf>,
    seeds: Option<PathBuf>,
    gold: Option<PathBuf>,
    parser: Option<PathBuf>,
    vectors: Option<PathBuf>,
    no_vectors: bool,
    embedder: Option<Named>,
    goal_ranker: Option<Named>,
    cloze_model: Option<Named>,
}

impl Choices {
    fn into_settings(self, context: &Context, reading: corpus::Options) -> Result<Settings, errand::Error> {
        let mut settings = Settings { reading, no_text: self.no_text, ..Settings::default() };
        settings.chains.aliases = errand::cast::load_aliases(context, self.aliases.as_deref())?;
        settings.scripts.scenarios = match (self.by, self.about) {
            (Some(field), _) => Scenarios::ByField(field),
            (_, Some(words)) => Scenarios::About(words),
            _ if self.one_scenario => Scenarios::One,
            _ => Scenarios::Found,
        };
        settings.scripts.cloze.models.extend(self.cloze_model.map(|model| Arc::new(model) as _));
        let goals = &mut settings.goals;
        (goals.seeds, goals.gold, goals.keep_towns) = (self.seeds, self.gold, self.keep_towns);
        goals.method = self.goal_ranker.map_or(Method::Default, |ranker| Method::Ranker(Arc::new(ranker)));
        goals.vectors = match (self.embedder, self.vectors) {
            (Some(embedder), _) => Vectors::Own { name: embedder.0.clone(), embedder: Arc::new(embedder) },
            (_, Some(file)) => Vectors::File(file),
            _ if self.no_vectors => Vectors::None,
            _ => Vectors::default(),
        };
        Ok(settings)
    }
}

/// The files of a run.
#[pyclass(frozen, module = "errand._native")]
pub struct Results(pub Arc<errand::Results>);

#[pymethods]
impl Results {
    #[new]
    fn new(files: BTreeMap<String, PyBackedBytes>) -> Self {
        let files = files.into_iter().map(|(name, content)| (name, content.to_vec())).collect();
        Self(Arc::new(errand::Results { files }))
    }

    /// What pickle passes to `new`.
    fn __getnewargs__<'a>(&self, python: Python<'a>) -> (BTreeMap<&str, Bound<'a, PyBytes>>,) {
        (self.0.files.iter().map(|(name, content)| (name.as_str(), PyBytes::new(python, content))).collect(),)
    }

    #[staticmethod]
    fn load(python: Python, folder: PathBuf) -> PyResult<Self> {
        let results = python.detach(|| errand::Results::load(folder)).map_err(|error| exception(&error))?;
        Ok(Self(Arc::new(results)))
    }

    fn save(&self, python: Python, folder: PathBuf) -> PyResult<()> {
        python.detach(|| self.0.save(folder)).map_err(|error| exception(&error))
    }

    /// The content of the file `name`, if the run made it.
    fn file(&self, name: &str) -> Option<&[u8]> {
        self.0.files.get(name).map(Vec::as_slice)
    }
}

/// The results of a full run.
#[pyfunction]
pub fn learn(listener: &Bound<PyAny>, given: Given, choices: Choices) -> PyResult<Results> {
    let (input, reading) = given.into_input(choices.parser.clone());
    let work = move |context: &Context| {
        errand::learn_with(context, input, &choices.into_settings(context, reading)?)?.results()
    };
    Ok(Results(Arc::new(job::run(listener, work)?)))
}

/// The words of a corpus: by column, the bytes of 64-bit numbers, or the distinct strings and the bytes of 32-bit codes.
#[pyfunction]
pub fn parse<'a>(
    listener: &Bound<'a, PyAny>,
    given: Given,
    parser: Option<PathBuf>,
    spacy_labels: bool,
) -> PyResult<Bound<'a, PyDict>> {
    let (input, options) = given.into_input(parser);
    let labels = if spacy_labels { Labels::Spacy } else { Labels::Universal };
    let Tokens { strings, numbers } =
        job::run(listener, move |context| tokens::parse(context, input, options, labels))?;
    let columns = PyDict::new(listener.py());
    for (name, column) in Tokens::STRINGS.into_iter().zip(strings) {
        let codes: Vec<u8> = column.codes.into_iter().flat_map(u32::to_ne_bytes).collect();
        columns.set_item(name, (column.values, codes))?;
    }
    for (name, column) in Tokens::NUMBERS.into_iter().zip(numbers) {
        columns.set_item(name, column.into_iter().flat_map(i64::to_ne_bytes).collect::<Vec<u8>>())?;
    }
    Ok(columns)
}
