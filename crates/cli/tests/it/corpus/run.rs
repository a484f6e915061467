//! `errand run`. The page's behaviour is tested in a browser by `.ci/browser.py`.

use super::trip;
use crate::support::Folder;

const VECTORS: &str = "--vectors @fixtures/vectors/minilm-64d.txt.zst";

fn report(folder: &Folder) -> String {
    String::from_utf8(folder.read("out/report.html")).unwrap()
}

#[test]
fn stories_give_a_script_and_sentences_give_scores() {
    let folder = Folder::new();
    folder.ok(&format!("run @fixtures/stories/restaurant {VECTORS} -o out"));
    assert!(report(&folder).contains("protagonist orders") && report(&folder).contains("too small to say why"));
    assert!(folder.ok("scripts show out/script.errand").out.contains("pay"));

    folder.ok(&format!("run @fixtures/blogs --gold @fixtures/gold/places.tsv {VECTORS} -o out"));
    assert!(report(&folder).contains("are single sentences") && report(&folder).contains("MRR_P"));
    assert!(folder.ok("goals show library --model out/goals.errand").out.contains("book"));
    assert!(!folder.path("out/script.errand").exists(), "the earlier run's script is not this corpus's");
}

#[test]
fn a_failed_run_keeps_the_earlier_results() {
    let folder = Folder::new();
    folder.piped(&format!("run - {VECTORS} -o out"), trip("bakery", "buy", "bread"));
    let before = ["out/report.html", "out/pairs.errand"].map(|name| folder.read(name));
    folder.write("other.conllu", trip("mill", "grind", "corn"));
    folder.fails("run other.conllu --vectors missing.txt -o out", "missing.txt");
    assert_eq!(["out/report.html", "out/pairs.errand"].map(|name| folder.read(name)), before);
}

#[test]
fn words_stay_text_in_the_page() {
    let folder = Folder::new();
    folder.write("<b>.conllu", trip("</script><script>", "buy", "<!--&\"\\"));
    folder.ok(&format!("run <b>.conllu {VECTORS} -o out"));
    let page = report(&folder);
    assert_eq!(["<script", "</script", "<!--", "<b>"].map(|markup| page.matches(markup).count()), [2, 2, 0, 0]);
}
