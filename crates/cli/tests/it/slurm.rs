//! What `errand slurm` asks of stand-ins for Slurm's programs. `.ci/slurm.sh` runs it on a real Slurm.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::corpus::trip;
use crate::support::Folder;

#[test]
fn merges_get_their_own_resources_and_queued_jobs_are_found_on_their_cluster() {
    let folder = Folder::new();
    folder.write("in.conllu", trip("bakery", "buy", "bread"));
    folder.write("bin/sbatch", "#!/bin/sh\necho \"$*\" >> calls; echo '7;north'\n");
    folder.write("bin/squeue", "#!/bin/sh\ncase \"$*\" in *--all*--clusters=north) echo 7;; esac\n");
    for program in ["bin/sbatch", "bin/squeue"] {
        fs::set_permissions(folder.path(program), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let line = "slurm --shards 4 --max-running 2 --sbatch=--mem=1G --merge-sbatch=--mem=9G pairs in.conllu -o out";
    let submit = || folder.command(line).env("PATH", folder.path("bin")).output().unwrap();
    assert!(submit().status.success());
    let calls = String::from_utf8(folder.read("calls")).unwrap();
    let (array, merge) = calls.split_once('\n').unwrap();
    assert!(array.starts_with("--mem=1G --array=1-4%2 "), "{array}");
    assert!(merge.starts_with("--mem=1G --mem=9G ") && merge.ends_with("--clusters=north\n"), "{merge}");
    assert!(String::from_utf8_lossy(&submit().stderr).contains("still queued or running (7)"));
}
