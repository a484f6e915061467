//! The commands that read a corpus.

mod cases;
mod files;
mod manners;
mod raw_text;
mod real_data;
mod real_text;
mod report;
mod run;
mod shards;

/// The `(location, activity)` of each row that `errand pairs` printed.
fn pairs(table: &str) -> Vec<(&str, &str)> {
    assert!(table.starts_with("location\tactivity\tcount"), "{table}");
    let cells = table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    cells.map(|cells| (cells[0], cells[1])).collect()
}

/// The chains that `errand chains` printed.
fn chains(printed: &str) -> Vec<&str> {
    printed.lines().filter(|line| line.contains("->")).collect()
}

/// One parsed sentence, "I went to PLACE to VERB NOUN", as a document of its own.
pub fn trip(place: &str, verb: &str, noun: &str) -> String {
    format!(
        "# newdoc\n1\tI\tI\tPRON\tPRP\t_\t2\tnsubj\t_\t_\n2\twent\tgo\tVERB\tVBD\t_\t0\troot\t_\t_\n\
         3\tto\tto\tADP\tIN\t_\t4\tcase\t_\t_\n4\t{place}\t{place}\tNOUN\tNN\t_\t2\tobl\t_\t_\n\
         5\tto\tto\tPART\tTO\t_\t6\tmark\t_\t_\n6\t{verb}\t{verb}\tVERB\tVB\t_\t2\tadvcl\t_\t_\n\
         7\t{noun}\t{noun}\tNOUN\tNN\t_\t6\tobj\t_\t_\n\n"
    )
}
