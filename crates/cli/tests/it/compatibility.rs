//! Artifacts of every format version open whole. The files are never rewritten; a new version adds a folder.

use errand_artifacts::FORMAT_VERSION;

use crate::support::Folder;

#[test]
fn artifacts_of_every_format_version_open_whole() {
    let folder = Folder::new();
    for version in 1..=FORMAT_VERSION {
        for kind in ["pairs", "profile", "goals", "chains", "script", "nachos"] {
            let file = format!("@crates/cli/tests/artifacts/v{version}/{kind}.errand");
            let described = folder.ok(&format!("inspect {file}")).out;
            assert!(described.starts_with(&format!("{kind} artifact of format version {version}")), "{described}");

            // A later release may add columns at the end of a table.
            let table = format!("{}/tests/artifacts/v{version}/{kind}.tsv", env!("CARGO_MANIFEST_DIR"));
            let expected = std::fs::read_to_string(table).unwrap();
            let columns = expected.lines().next().unwrap().split('\t').count();
            let old_columns = |row: &str| row.split('\t').take(columns).collect::<Vec<_>>().join("\t") + "\n";
            let exported: String = folder.ok(&format!("export {file}")).out.lines().map(old_columns).collect();
            assert_eq!(exported, expected, "{file}");
        }
    }
}

#[test]
fn a_script_model_of_format_version_1_still_predicts() {
    let predicted = Folder::new().ok("scripts predict @crates/cli/tests/artifacts/v1/script.errand order _ pay").out;
    assert!(predicted.contains("eat->nsubj"), "{predicted}");
}
