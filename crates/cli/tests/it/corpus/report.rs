//! The summary of a run, and scripts as figures. The page itself is tested in browsers by `.ci/browser.py`.

use serde_json::Value;

use crate::support::Folder;

const RUN: &str = "run @fixtures/stories --by folder --no-vectors -o out";

#[test]
fn a_run_ends_with_a_summary_and_keeps_its_counts_for_verbose() {
    let folder = Folder::new();
    let printed = folder.ok(RUN);
    let summary: Vec<&str> = printed.err.lines().skip_while(|line| !line.starts_with("Read ")).collect();
    assert!(summary.len() <= 13 && summary.iter().any(|line| line.starts_with("  restaurant (")), "{}", printed.err);
    assert!(!printed.err.contains("Counts behind"), "{}", printed.err);
    assert_eq!(printed.out.trim(), std::path::Path::new("out").join("report.html").to_str().unwrap());

    let printed = folder.ok(&format!("{RUN} --verbose --json"));
    assert!(printed.err.contains("Counts behind the scenarios") && printed.err.contains("Counts behind the places"));
    let json: Value = serde_json::from_str(&printed.out).unwrap();
    let first = &json["summary"]["main_scenarios"][0];
    assert!(printed.err.contains(&format!("  {} ({} stories)", first["name"].as_str().unwrap(), first["stories"])));
}

#[test]
fn an_empty_result_shows_its_counts() {
    let folder = Folder::new();
    folder.write("one.txt", "It rained. The wind blew. Nobody minded.");
    assert!(folder.ok("run one.txt --no-vectors -o out").err.contains("Counts behind the places"));
}

#[test]
fn export_draws_one_scenario_or_all() {
    let folder = Folder::new();
    folder.ok(RUN);
    folder.ok("export out/script.errand --scenario RESTAUR -o one.svg");
    let one = String::from_utf8(folder.read("one.svg")).unwrap();
    assert!(one.starts_with("<svg") && one.contains(">Restaurant<") && !one.contains(">Doctor<"), "{one}");
    let all = folder.ok("export out/script.errand --format latex").out;
    assert!(all.contains(r"\caption{Restaurant.") && all.contains(r"\caption{Doctor."), "{all}");

    folder.fails("export out/script.errand --scenario zeppelin", "no scenario's name has \"zeppelin\"");
    folder.fails("export out/script.errand --scenario t", "several scenarios fit");
    folder.fails("export out/pairs.errand -o pairs.svg", "only scripts are drawn");
    assert!(!folder.path("pairs.svg").exists());
}
