//! `errand profile` and `errand goals`.

mod places;

use serde_json::Value;

use crate::support::Folder;

const PAIRS: &str = "location\tactivity\tcount\nbakery\tbuy bread\t5\nbakery\tpurchase bread\t2\nstall\tbuy bread\t3\n\
    stall\thaggle\t4\ncave\thide gold\t9\nparis\tsee tower\t7\nwal-mart\tbuy lamp\t1\n";
const VECTORS: &str = "--vectors @fixtures/vectors/minilm-64d.txt.zst";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("pairs.tsv", PAIRS);
    folder.write("seeds.tsv", "location\tactivity\nBakery\tbuy bread\n");
    folder
}

pub fn json(folder: &Folder, line: &str) -> Value {
    serde_json::from_str(&folder.ok(&format!("{line} --json")).out).unwrap()
}

pub fn activities(reply: &Value) -> Vec<&str> {
    reply["activities"].as_array().unwrap().iter().map(|answer| answer["activity"].as_str().unwrap()).collect()
}

#[test]
fn a_table_and_its_profile_give_the_same_goals_and_each_step_is_counted() {
    let folder = folder();
    let summary = folder.ok("profile pairs.tsv -o p").err;
    assert!(summary.contains("4 of 5 locations that are not cities or regions"), "{summary}");
    let summary = folder.ok("goals learn p --seeds seeds.tsv --method ap -o a").err;
    assert!(summary.contains("2 of 4 places unsupported by seeds"), "{summary}");
    folder.ok("goals learn pairs.tsv --seeds seeds.tsv --method ap --threads 1 -o b");
    assert_eq!(folder.read("a"), folder.read("b"));
    assert_eq!(activities(&json(&folder, "goals show stall --model a")), ["buy bread", "haggle"]);
    assert!(folder.ok("goals show cave --model a").out.contains("Unsupported by seeds"));

    folder.write("regions.txt", "Cave\n");
    folder.ok("profile pairs.tsv --regions regions.txt -o p");
    folder.ok("goals learn p --method freq -o a");
    assert_eq!(activities(&json(&folder, "goals show paris --model a")), ["see tower"]);
    folder.fails("goals show cave --model a --no-vectors", "it is on the list of cities and regions");
}

#[test]
fn a_capped_run_says_so() {
    let learn = "goals learn pairs.tsv --seeds seeds.tsv --method ap --iterate --tolerance 1e-6 -o a";
    assert!(folder().ok(learn).err.contains("AP converged in"));
    assert!(folder().ok(&format!("{learn} --self-loops --quiet")).err.contains("warning: AP was capped at 1000 steps"));
}

#[test]
fn a_place_is_found_as_people_type_it_and_a_stand_in_is_marked() {
    let folder = folder();
    folder.ok("goals learn pairs.tsv --method freq -o a");
    let show = |place: &str| json(&folder, &format!("goals show {place} --model a --vectors vectors.txt"));
    folder.write("vectors.txt", "cave 1 0\ngrotto 9 1\nbakery 0 1\n");
    assert_eq!(show("Walmart")["place"], "wal-mart");
    let bakery = show("The Bakeries");
    assert_eq!((activities(&bakery), &bakery["activities"][0]["count"]), (vec!["buy bread"], &7.into()));
    assert_eq!(activities(&show("bakery --no-merge")), ["buy bread", "purchase bread"]);
    for (typed, nearest, by) in
        [("village bakery", "bakery", "last words"), ("bakey", "bakery", "spelling"), ("grotto", "cave", "meaning")]
    {
        let reply = show(typed);
        assert_eq!([&reply["similar"][0]["place"], &reply["nearest_by"]], [nearest, by]);
        assert_eq!((&reply["known"], activities(&reply)), (&false.into(), activities(&show(nearest))));
        assert!(reply["activities"][0]["basis"] == "guess" && reply["activities"][0]["count"] == 0, "{reply}");
    }
    assert!(folder.ok("goals show bakey --model a").out.starts_with("\"bakey\" is unknown; did you mean bakery?"));

    folder.ok("export a --format tsv -o a.tsv");
    assert_eq!(activities(&json(&folder, "goals show stall --model a.tsv")), ["haggle", "buy bread"]);
}

#[test]
fn bad_input_gets_one_error_and_leaves_the_output_alone() {
    let folder = folder();
    folder.ok("goals learn pairs.tsv --method freq -o a");
    let before = folder.read("a");
    folder.write("empty", "");
    folder.write("cut", &before[..before.len() - 1]);
    folder.write("moon.tsv", "location\tactivity\nmoon\tjump\n");
    folder.write("paris.tsv", "location\tactivity\nparis\tsee tower\n");
    for (line, cause) in [
        ("goals learn nowhere -o a", "nowhere"),
        ("goals learn empty -o a", "empty"),
        ("goals learn cut -o a", "damaged"),
        ("goals learn a -o b", "expected a profile artifact but found a goals artifact"),
        ("goals learn pairs.tsv --method ap -o a", "--seeds"),
        ("goals learn pairs.tsv --method ap --seeds moon.tsv -o a", "none of the seeds"),
        ("goals learn pairs.tsv --method embed --no-vectors -o a", "--vectors"),
        ("goals learn pairs.tsv --vectors absent.txt -o a", "absent.txt"),
        ("goals learn pairs.tsv --method ap-o --seeds seeds.tsv --wordnet absent -o a", "wordnet-base"),
        ("goals eval pairs.tsv --gold moon.tsv --no-vectors", "none of the 1 gold places"),
        ("profile paris.tsv -o b", "no pair is left"),
    ] {
        folder.fails(line, cause);
    }
    assert_eq!(folder.read("a"), before);
}

#[test]
fn the_demonstration_runs_from_parses_to_evidence_and_scores() {
    let folder = Folder::new();
    folder.ok("pairs @fixtures/blogs -o pairs");
    folder.ok("profile pairs -o profile");
    folder.ok(&format!("goals learn profile {VECTORS} -o goals"));
    let why = folder.ok("goals show library --model goals --why").out;
    assert!(why.lines().any(|line| line.contains("part-0.conllu.zst:") && line.contains("library")), "{why}");

    let eval =
        "goals eval profile --gold @fixtures/gold/places.tsv --splits 1 --methods embed,pmi,freq,ap,ap-le,default";
    let with = json(&folder, &format!("{eval} {VECTORS}"));
    assert_eq!((&with["locations"], with["methods"].as_object().unwrap().len()), (&118.into(), 6));
    let mrr_p = |method: &str| with["methods"][method]["mrr_p"].as_f64().unwrap();
    assert!(mrr_p("default") > mrr_p("pmi") && mrr_p("ap-le") > 0.0, "{with}");
    let without = json(&folder, &format!("{eval} --no-vectors"));
    assert!(without["missing"]["ap-le"].as_str().unwrap().contains("--vectors"));
    assert_eq!(without["methods"]["ap"]["mrr_p"], with["methods"]["ap"]["mrr_p"]);
}

#[test]
#[ignore = "needs ERRAND_DATA"]
fn on_the_blogs_every_row_is_filled_and_the_default_leads() {
    let data = std::env::var("ERRAND_DATA").expect("ERRAND_DATA names the data folder");
    let folder = Folder::new();
    folder.ok(&format!("pairs {data}/blogs -o pairs"));
    folder.ok("profile pairs -o profile");
    let found = json(
        &folder,
        &format!(
            "goals eval profile --gold {data}/gold/conceptnet-113.tsv --vectors {data}/vectors/spacy-lg-300d.txt.zst"
        ),
    );
    assert!(found["in_matrix"].as_u64().unwrap() >= 100);
    let mrr_p = |method: &str| found["methods"][method]["mrr_p"].as_f64().unwrap();
    for method in ["embed", "pmi", "freq", "ap", "ap-l", "ap-o", "ap-e", "ap-le"] {
        assert!(mrr_p(method) > 0.1 && mrr_p(method) < mrr_p("default-no-seeds").min(mrr_p("default")), "{found}");
    }
}
