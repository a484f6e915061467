//! Text as it really comes and files as they are really saved: more of `fixtures/cases`.

use super::{chains, pairs};
use crate::support::Folder;

const BAKERY: (&str, &str) = ("bakery", "buy bread");
const LIBRARY: (&str, &str) = ("library", "borrow book");
const MARKET: (&str, &str) = ("market", "buy apple");

fn run(command: &str, case: &str) -> String {
    Folder::new().ok(&format!("{command} @fixtures/cases/{case}")).out
}

fn gives(case: &str, expected: &[(&str, &str)]) {
    assert_eq!(pairs(&run("pairs", case)), expected, "{case}");
}

#[test]
fn gutenberg_boilerplate() {
    let case = "gutenberg-boilerplate/pg99999.txt";
    gives(case, &[("market", "sell egg")]);
    let events = run("chains --all-events", case);
    assert!(events.contains("greet->nsubj"));
    assert!(["copy", "download", "refund", "indemnify"].iter().all(|verb| !events.contains(verb)), "{events}");
}

#[test]
fn html_entities() {
    let printed = run("pairs", "html-entities/tweets.jsonl");
    assert!([("b&b", "book room"), MARKET, BAKERY].iter().all(|pair| pairs(&printed).contains(pair)), "{printed}");
    assert!(!printed.contains("&amp") && !printed.contains("&lt"));
}

#[test]
fn pdf_page_footer() {
    gives("pdf-page-footer/extracted.txt", &[BAKERY, LIBRARY, MARKET]);
}

#[test]
fn missing_space_after_stop() {
    let case = "missing-space-after-stop/news.txt";
    gives(case, &[BAKERY, ("pub", "play dart")]);
    let printed = run("chains --all-events", case);
    let dad = chains(&printed).into_iter().find(|chain| chain.contains("play->nsubj")).unwrap();
    assert!(dad.contains("order->nsubj") && !dad.contains("close->"), "{printed}");
}

#[test]
fn csv_index_column() {
    for file in ["excel-tab-delimited.txt", "pandas.csv", "r.csv", "records.json"] {
        let case = format!("csv-index-column/{file}");
        let content = std::fs::read(format!("{}/../../fixtures/cases/{case}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        for parsed in [run("annotate", &case), Folder::new().piped("annotate -", content).out] {
            let documents: Vec<Vec<&str>> = parsed.split("# newdoc").skip(1).map(texts).collect();
            let first = vec!["I went to the bakery to buy bread.", "Then I paid and left."];
            assert_eq!(documents, [first, vec!["She went to the library to borrow a book."]], "{file}");
        }
    }
}

fn texts(conllu: &str) -> Vec<&str> {
    conllu.lines().filter_map(|line| line.strip_prefix("# text = ")).collect()
}

#[test]
fn pandas_json_columns() {
    gives("pandas-json-columns/frame.json", &[BAKERY, LIBRARY, ("park", "play football")]);
}

#[test]
fn booknlp_tokens() {
    let case = "booknlp-tokens/novel.tokens";
    gives(case, &[BAKERY, LIBRARY]);
    let printed = run("chains --all-events", case);
    assert!(chains(&printed).iter().any(|chain| chain.contains("buy->nsubj") && chain.contains("borrow->nsubj")));
}

#[test]
fn stanza_stream() {
    assert_eq!(
        chains(&run("chains", "stanza-stream/input.conllu")),
        ["eat->nsubj pay->nsubj", "swim->nsubj dive->nsubj"]
    );
}

#[test]
fn addresses_and_undecodable_bytes_are_no_places() {
    let text = b"I went to www.shop.com to buy shoes. We went to the caf\xe9 to drink tea. We went to the bakery to buy bread.";
    assert_eq!(pairs(&Folder::new().piped("pairs -", text).out), [BAKERY]);
}

#[test]
fn a_changed_shard_of_conllu_is_refused_and_made_again() {
    let folder = Folder::new();
    folder.write("in/a.txt", "We ate.");
    folder.write("in/b.txt", "He ran.");
    let make = |index: u32| folder.ok(&format!("annotate in --shard {index}/2 -o shards/{index}"));
    make(1);
    make(2);
    let shard = String::from_utf8(folder.read("shards/2")).unwrap();
    let first_line = shard.split_inclusive('\n').next().unwrap();
    for changed in [shard.replace("\tran\t", "\tsat\t"), first_line.into(), format!("{shard}\n")] {
        folder.write("shards/2", changed);
        folder.fails("merge shards -o all.conllu", "damaged or was changed");
    }
    make(2);
    folder.ok("merge shards -o all.conllu");
    assert_eq!(folder.read("all.conllu"), folder.ok("annotate in").out.into_bytes());
}
