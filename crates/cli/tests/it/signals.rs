//! What signals leave behind.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin};

use crate::corpus::trip;
use crate::support::Folder;

/// A command that is under way, waiting for more input, and whose caller had `signal` set to `action`.
fn started(folder: &Folder, line: &str, text: &str, signal: i32, action: libc::sighandler_t) -> (Child, ChildStdin) {
    let mut command = folder.command(line);
    std::fs::create_dir_all(folder.path("tmp")).unwrap();
    command.env("TMPDIR", folder.path("tmp"));
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        command.pre_exec(move || {
            libc::signal(signal, action);
            Ok(())
        })
    };
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // This is more than a pipe holds, so the command is reading when the write returns.
    input.write_all(text.repeat(1_000_000 / text.len()).as_bytes()).unwrap();
    (child, input)
}

fn send(signal: i32, child: &Child) {
    // SAFETY: the child has not been waited for, so the number is still its own.
    assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
}

#[test]
fn ctrl_c_leaves_no_partial_file() {
    let (folder, earlier) = (Folder::new(), trip("mill", "grind", "corn"));
    folder.write("out.conllu", &earlier);
    let text = trip("bakery", "buy", "bread");
    let (mut child, _input) = started(&folder, "convert - -o out.conllu", &text, libc::SIGINT, libc::SIG_DFL);
    assert!(folder.has_partial_file());
    send(libc::SIGINT, &child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(!folder.has_partial_file());
    assert_eq!(folder.read("out.conllu"), earlier.as_bytes());
}

#[test]
fn no_signal_leaves_a_copy_of_standard_input() {
    for (line, signal) in [("pairs -", libc::SIGINT), ("run - --no-vectors -o out", libc::SIGKILL)] {
        let folder = Folder::new();
        let (mut child, _input) = started(&folder, line, "It rained all day.\n\n", libc::SIGINT, libc::SIG_DFL);
        send(signal, &child);
        assert!(!child.wait().unwrap().success());
        assert_eq!(std::fs::read_dir(folder.path("tmp")).unwrap().count(), 0, "{line}");
    }
}

#[test]
fn a_command_under_nohup_outlives_a_hangup() {
    let (folder, text) = (Folder::new(), trip("bakery", "buy", "bread"));
    let (mut child, mut input) = started(&folder, "convert - -o out.conllu", &text, libc::SIGHUP, libc::SIG_IGN);
    send(libc::SIGHUP, &child);
    input.write_all(text.repeat(9000).as_bytes()).unwrap();
    drop(input);
    assert!(child.wait().unwrap().success());
    assert!(folder.path("out.conllu").is_file());
}
