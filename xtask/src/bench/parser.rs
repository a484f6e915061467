//! Raw text beside spaCy.

use std::fs;

use anyhow::Result;
use errand::{Context, Corpus};
use errand_artifacts::Document;
use errand_source::UTF_8;

use super::timing::{Line, Results, Timing, medians};
use super::{Bench, NO_PYTHON};

/// spaCy on the work file `texts`, with the model that errand uses.
pub(super) fn spacy(bench: &Bench, texts: &str) -> Result<Option<Line>> {
    let model = errand_annotate::locate(None, &mut |_| ())?;
    Ok(bench.peer("spacy_parse.py").map(|peer| peer.path(model).words(texts)))
}

/// The time of `nlp.pipe` alone, without starting Python or loading the model.
pub(super) fn pipe_time(spacy: &Line) -> Result<Timing> {
    let (process, printed) = spacy.output()?;
    Ok(Timing { seconds: printed.trim().parse()?, ..process })
}

pub(super) fn parser(bench: &Bench, results: &mut Results) -> Result<()> {
    let mut inputs = errand_source::expand(&[bench.data("treebanks")?])?;
    inputs.retain(|source| source.path().and_then(|path| path.parent()).is_some_and(|it| it.ends_with("treebanks")));
    inputs.extend(errand_source::expand(&[bench.data("inscript/corpus")?])?);
    let documents = Corpus::of_sources(inputs, Default::default()).documents(&Context::default())?;
    let text = |document: &Document| document.sentences.iter().map(|it| it.text() + " ").collect::<String>() + "\n";
    fs::write(bench.work.join("texts.txt"), documents.iter().map(text).collect::<String>())?;
    fs::write(bench.work.join("story.txt"), documents.last().map(text).unwrap_or_default())?;
    let words: usize = documents.iter().flat_map(|document| &document.sentences).map(|it| it.words.len()).sum();

    let annotate = |rest: &str| bench.errand("annotate --no-coref --doc-per-line").words(rest);
    let [one, two] = medians([&annotate("--threads 1 @texts.txt"), &annotate("--threads 2 @texts.txt")])?;
    let task = format!("`annotate --no-coref --threads 1`, {words} words of GUM, EWT and InScript");
    match spacy(bench, "@texts.txt")? {
        Some(spacy) => results.beside(task, one, "spaCy's `nlp.pipe` alone", pipe_time(&spacy)?),
        None => results.alone(task, one),
    }
    results.beside("the same with `--threads 2`", two, "one thread", one);
    results.compare(
        "one short story",
        &annotate("@story.txt"),
        "a spaCy process",
        spacy(bench, "@story.txt")?.ok_or(NO_PYTHON),
    )
}

pub(super) fn corpus(bench: &Bench, results: &mut Results) -> Result<()> {
    let Some(blogs) = &bench.args.raw_blogs else {
        results.left_out("the whole blog corpus", "give --raw-blogs, the folder that `cargo xtask fetch` brings");
        return Ok(());
    };
    let steps = [
        ("`pairs`", bench.errand("pairs -o @corpus.pairs").path(blogs)),
        ("`profile`", bench.errand("profile @corpus.pairs -o @corpus.profile")),
        ("`goals learn`", bench.errand("goals learn @corpus.profile -o @corpus.goals")),
    ];
    let mut whole = Timing { seconds: 0.0, megabytes: 0.0 };
    for (name, step) in steps {
        let timing = step.once()?;
        whole = Timing { seconds: whole.seconds + timing.seconds, megabytes: whole.megabytes.max(timing.megabytes) };
        results.alone(name, timing);
    }

    // Two lines of every 800, since dates and posts alternate, give the sample the mix of the whole.
    let (mut sample, mut paragraphs, mut bytes) = (String::new(), 0, 0);
    for source in errand_source::expand(&[blogs])? {
        for paragraph in source.open()?.text(UTF_8).read_all()?.lines().map(str::trim).filter(|it| !it.is_empty()) {
            (paragraphs, bytes) = (paragraphs + 1, bytes + paragraph.len() + 1);
            sample.extend([paragraph, "\n"].into_iter().filter(|_| paragraphs % 800 < 2));
        }
    }
    fs::write(bench.work.join("sample.txt"), &sample)?;
    let task = format!("all three, {:.0} MB of raw blogs", bytes as f64 / 1e6);
    let Some(spacy) = spacy(bench, "@sample.txt")? else {
        results.alone(task, whole);
        results.left_out("spaCy", NO_PYTHON);
        return Ok(());
    };
    let (mut theirs, cores) = (pipe_time(&spacy)?, rayon::current_num_threads());
    theirs.seconds *= bytes as f64 / sample.len() as f64 / cores as f64;
    results.beside(task, whole, "spaCy parsing it all", theirs);
    results.note(format!(
        "spaCy's time is extrapolated from `nlp.pipe` on {:.1} MB of evenly spaced paragraphs, and divided by the {cores} cores.",
        sample.len() as f64 / 1e6
    ));
    Ok(())
}
