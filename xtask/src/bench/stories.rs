//! Scenarios and scripts from mixed stories, beside ONNX Runtime's embedding of them, which is BERTopic's first step.

use std::fs;

use anyhow::{Context, Result};
use errand_source::{Source, UTF_8};
use serde::Deserialize;

use super::timing::{Line, Results, Timing};
use super::{Bench, build};

/// What `peers/minilm_onnx.py` prints.
#[derive(Deserialize)]
struct Comparison {
    texts: usize,
    onnx_seconds: f64,
    errand_seconds: f64,
    least_cosine: f64,
    mean_cosine: f64,
}

#[derive(Deserialize)]
struct Story {
    text: String,
}

/// Writes the stories, one a line, to the work file `stories.txt`, and a tenth of them to `tenth.txt`.
pub(super) fn unpack(bench: &Bench) -> Result<usize> {
    let records = Source::new(bench.data("stories/everyday-test.jsonl.zst")?).open()?.text(UTF_8).read_all()?;
    let line = |record| Ok(serde_json::from_str::<Story>(record)?.text.replace(['\n', '\r'], " ") + "\n");
    let lines: Vec<String> = records.lines().map(line).collect::<Result<_>>()?;
    fs::write(bench.work.join("stories.txt"), lines.concat())?;
    fs::write(bench.work.join("tenth.txt"), lines[..lines.len() / 10].concat())?;
    Ok(lines.len())
}

pub(super) fn run(bench: &Bench, results: &mut Results) -> Result<()> {
    let count = unpack(bench)?;
    // This also downloads the models into the bench's own cache.
    uncached(bench, "run --doc-per-line @tenth.txt -o @stories-run")?;
    let run = |file| uncached(bench, &format!("run --doc-per-line @{file}.txt -o @stories-run"));
    let whole = run("stories")?;
    results.beside(format!("`run`, {} mixed stories", count / 10), run("tenth")?, "ten times as many", whole);
    for file in ["tenth", "stories"] {
        bench.errand(&format!("chains --doc-per-line @{file}.txt -o @{file}.chains")).once()?;
    }
    for (command, flags) in [("scripts learn", "-o @stories.script"), ("scripts cloze", "--train")] {
        let time = |file| uncached(bench, &format!("{command} {flags} @{file}.chains"));
        results.beside(format!("`{command}`, their chains"), time("tenth")?, "ten times as many", time("stories")?);
    }

    let Some(peer) = bench.peer("minilm_onnx.py") else {
        results
            .left_out("ONNX Runtime", "give --python, a Python with onnxruntime, huggingface_hub and tokenizers 0.x");
        return Ok(());
    };
    build(&["-p", "errand-lexicon", "--features", "minilm", "--example", "encode"])?;
    let peer = peer.path(bench.errand.with_file_name("examples/encode")).words("@stories.txt");
    let (_, printed) = peer.path(rayon::current_num_threads().to_string()).output()?;
    let found: Comparison = serde_json::from_str(&printed).context("the peer printed no comparison")?;
    let onnx = Timing::of_seconds(found.onnx_seconds);
    let task = format!("the encoder alone, the {} stories that fit its 256 tokens", found.texts);
    results.beside(task, Timing::of_seconds(found.errand_seconds), "ONNX Runtime, float32", onnx);
    results.beside(format!("`run`, all {count} stories"), whole, "that embedding alone", onnx);
    results.note(format!(
        "The cosine between the two runtimes' vectors is {:.4} on average, and {:.4} at least.",
        found.mean_cosine, found.least_cosine
    ));
    Ok(())
}

/// The time of the command `words` when no vector has been cached.
fn uncached(bench: &Bench, words: &str) -> Result<Timing> {
    let cache = bench.work.join("cache");
    for entry in fs::read_dir(&cache).into_iter().flatten() {
        let path = entry?.path();
        if path.is_file() {
            fs::remove_file(path)?;
        }
    }
    let with_cache = Line::new("env", &bench.work).path(format!("ERRAND_CACHE={}", cache.display()));
    with_cache.path(&bench.errand).words("--quiet").words(words).once()
}
