//! How the command behaves in a shell.

use std::io::Read;

use super::trip;
use crate::support::Folder;

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    let folder = Folder::new();
    folder.write("many.conllu", (0..9000).map(|n| trip(&format!("shop{n}"), "buy", "bread")).collect::<String>());
    for command in ["convert", "pairs", "chains", "pairs --json"] {
        let mut child = folder.command(&format!("{command} many.conllu --quiet")).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr)), (Some(0), "".into()), "{command}");
    }
}

#[test]
fn json_is_one_object_a_line() {
    let folder = Folder::new();
    let first = |command| {
        let printed = folder.piped(command, trip("bakery", "buy", "bread")).out;
        serde_json::from_str::<serde_json::Value>(printed.lines().next().unwrap()).unwrap()
    };
    assert_eq!(first("pairs --json -")["activity"], "buy bread");
    assert_eq!(first("chains --json -")["event"], "go->nsubj");
}

#[test]
fn every_command_has_help_with_an_example_and_completions() {
    let folder = Folder::new();
    let completions = folder.ok("completions bash").out;
    let commands = "run,annotate,convert,pairs,chains,merge,slurm,explain,profile,goals learn,goals show,goals eval,\
        scripts learn,scripts show,scripts predict,scripts cloze,scripts grid,nachos,inspect,export";
    for command in commands.split(',') {
        let help = folder.ok(&format!("help {command}")).out;
        assert!(help.contains("Example") && !help.contains('\x1b'), "{help}");
        assert!(completions.contains(command.rsplit(' ').next().unwrap()));
    }
}

#[test]
fn explain_shows_the_tree_and_each_verdict() {
    let printed = Folder::new().ok("explain We went to the mill to grind corn.").out;
    let line = |start: &str| {
        printed.lines().find(|line| line.starts_with(start)).unwrap().split_whitespace().collect::<Vec<_>>()
    };
    assert_eq!(line("  2 "), ["2", "went", "go", "VERB", "0", "root"]);
    assert!(line("go to X to Y").join(" ").ends_with("yes: (mill, grind corn)"), "{printed}");
    assert!(line("Y in/at X").contains(&"no:"));
}
