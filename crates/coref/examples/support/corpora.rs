//! The annotated corpora, and their text as errand parses it.

use std::collections::HashMap;
use std::error::Error;
use std::fs;
use std::path::Path;

use errand_artifacts::{Document, Sentence};
use errand_coref::training::Weights;

use crate::score::Comparison;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()).into())
}

/// The fiction and vlogs of GUM's `dev` or `test` part.
pub fn gum(data: &Path, part: &str) -> Result<Vec<Document>> {
    let mut documents = errand_depparse_io::read_str(&read(&data.join(format!("treebanks/en_gum-ud-{part}.conllu")))?)?;
    documents.retain(|document| document.id.contains("_fiction_") || document.id.contains("_vlog_"));
    documents.iter_mut().for_each(keep_printed_paragraphs);
    Ok(documents)
}

/// GUM also writes `# newpar` where speech starts within a paragraph. Its `p (6 s)` gives the real one's length.
fn keep_printed_paragraphs(document: &mut Document) {
    let mut end = 0;
    for (index, sentence) in document.sentences.iter_mut().enumerate() {
        let mut comments = std::mem::take(&mut sentence.annex.comments);
        let mut blocks = comments.iter().filter_map(|&line| sentence.str(line).strip_prefix("# newpar_block = "));
        let paragraph = blocks.find_map(|blocks| blocks.split(" | ").find(|block| block.starts_with("p ")));
        match paragraph.and_then(|block| block.rsplit_once('(')?.1.strip_suffix(" s)")?.parse::<usize>().ok()) {
            Some(length) => end = index + length,
            None => comments.retain(|&line| index >= end || sentence.str(line) != "# newpar"),
        }
        sentence.annex.comments = comments;
    }
}

/// The stories of InScript's `train`, `dev` or `test` part.
pub fn inscript(data: &Path, part: &str) -> Result<Vec<Document>> {
    let split: HashMap<String, Vec<String>> = serde_json::from_str(&read(&data.join("inscript/split.json"))?)?;
    let mut documents = Vec::new();
    for id in split.get(part).ok_or("split.json has no such part")? {
        let scenario = id.split('_').next().unwrap_or_default();
        let xml = read(&data.join(format!("inscript/corpus/{scenario}/{id}.xml")))?;
        documents.extend(errand_depparse_io::read_str(&xml)?);
    }
    Ok(documents)
}

/// Each text as a document without entities. A blank line starts a paragraph.
pub fn parse(texts: &[&str]) -> Vec<Document> {
    let mut worker = errand_testkit::parser().worker();
    let document = |text: &&str| {
        let mut sentences = Vec::new();
        for paragraph in worker.parse(&text.split("\n\n").collect::<Vec<_>>()) {
            let first = sentences.len();
            sentences.extend(paragraph.into_iter().map(|parsed| parsed.sentence));
            sentences.get_mut(first).map(Sentence::start_paragraph);
        }
        sentences.iter_mut().for_each(errand_depparse_io::normalize);
        Document { sentences, ..Document::default() }
    };
    texts.iter().map(document).collect()
}

/// The documents parsed afresh from their words and paragraph breaks alone.
pub fn reparse(documents: &[Document]) -> Vec<Document> {
    let text = |document: &Document| {
        let paragraphs = document.sentences.chunk_by(|_, next| !next.starts_paragraph());
        let joined = |paragraph: &[Sentence]| paragraph.iter().map(Sentence::text).collect::<Vec<_>>().join(" ");
        paragraphs.map(joined).collect::<Vec<_>>().join("\n\n")
    };
    let texts: Vec<String> = documents.iter().map(text).collect();
    parse(&texts.iter().map(String::as_str).collect::<Vec<_>>())
}

/// Resolves each of `trees` and scores it against its `gold` counterpart.
pub fn compare(gold: &[Document], trees: &mut [Document]) -> Comparison {
    compare_with(gold, trees, Weights::built_in())
}

/// The same with other weights than the built-in ones.
pub fn compare_with(gold: &[Document], trees: &mut [Document], weights: &Weights) -> Comparison {
    let mut comparison = Comparison::default();
    for (gold, document) in gold.iter().zip(trees) {
        errand_coref::resolve_with(document, weights);
        comparison.add(gold, document);
    }
    comparison
}
