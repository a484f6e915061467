//! The first paper's methods beside dense NumPy, and at twenty times the paper's size.

use anyhow::Result;
use errand::goals::{self, Filters, Lexicon, Method, Vectors};
use errand::{Context, Corpus, pairs};
use errand_artifacts::Stored;
use errand_lexicon::WordNet;

use super::timing::{Results, medians};
use super::{Bench, NO_PYTHON};
use crate::goals::{Size, resample, write_peer_job};

pub(super) fn run(bench: &Bench, results: &mut Results) -> Result<()> {
    let (context, gold_path) = (Context::default(), bench.data("gold/conceptnet-113.tsv")?);
    let vectors = bench.unpacked("vectors", "vectors.txt")?;
    let mined = pairs::mine(&context, &Corpus::new(&[bench.data("blogs")?], Default::default())?, &Default::default())?;
    let real = goals::profile(mined, &Filters::default())?.value;
    let gold = goals::load_gold(&context, &gold_path, &real)?;
    let resampled = |size, name: &str| {
        let filters = Filters { min_location: Some(1), min_activity: Some(1), ..Filters::default() };
        let profile = goals::profile(Stored::new(resample(&real.all, &gold, size)?, Default::default()), &filters)?;
        profile.save(&bench.work.join(name))?;
        anyhow::Ok(profile.value)
    };
    let paper = resampled(Size::PAPER, "paper.profile")?;
    resampled(Size::LARGE, "large.profile")?;

    let methods = Method::paper().iter().map(Method::name).collect::<Vec<_>>().join(",");
    let eval = bench
        .errand(&format!("goals eval @paper.profile --vectors @vectors.txt --splits 1 --methods {methods} --gold"));
    let [ours] = medians([&eval.path(&gold_path)])?;
    let task = "`goals eval`: Table 3 at 451 × 5,143 with 200,000 pairs, one split";
    if let Some(numpy) = bench.peer("table3.py") {
        let lexicon = Lexicon::load(&context, &Vectors::File(vectors), None, &Method::paper())?;
        write_peer_job(&bench.work.join("job.json"), &paper, &gold, &lexicon, 1)?;
        let (theirs, printed) = numpy.words("@job.json @vectors.txt").path(WordNet::DEFAULT_FOLDER).output()?;
        results.beside(task, ours, "dense NumPy", theirs);
        let report: serde_json::Map<String, serde_json::Value> = serde_json::from_str(&printed)?;
        let total = |key| report.values().filter_map(|method| method[key].as_u64()).sum::<u64>();
        let [all, ten, order] = ["rankings", "same_ten", "same_order"].map(total);
        results.note(format!("Of {all} rankings, {ten} have NumPy's top ten, and {order} have them in its order."));
    } else {
        results.alone(task, ours);
        results.left_out("NumPy", NO_PYTHON);
    }
    for method in ["ap-le", "default"] {
        let learn = bench.errand(&format!(
            "goals learn @large.profile --vectors @vectors.txt -o @large.goals --method {method} --seeds"
        ));
        results.alone(format!("`goals learn --method {method}` at 10,000 × 100,000"), learn.path(&gold_path).once()?);
    }
    Ok(())
}
