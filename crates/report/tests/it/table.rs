//! A table in each of its forms.

use errand_report::{Cell, Table};

fn table() -> Table {
    let mut table = Table::new("t", "Scores & more", "5% of <b>", ["Method", "MRR_P"]);
    table.row(["=SUM(A1) | _a_ \\".into(), Cell::interval(0.5, 0.25, 0.75, 2)]);
    table.row(["FREQ".into(), Cell::number(f64::NAN, 2)]);
    table.missing("AP+O", "needs WordNet");
    table.plot = Some(1);
    table
}

#[test]
fn markdown() {
    let expected = r"### Scores & more

Data: 5% of \<b>

| Method               |             MRR_P |
| -------------------- | ----------------: |
| =SUM(A1) \| \_a\_ \\ | 0.50 [0.25, 0.75] |
| FREQ                 |                   |
| AP+O                 | not run: needs WordNet |
";
    assert_eq!(table().markdown(), expected);
}

#[test]
fn csv() {
    let expected = r"Method,MRR_P,MRR_P low,MRR_P high,Data
'=SUM(A1) | _a_ \,0.5,0.25,0.75,5% of <b>
FREQ,,,,5% of <b>
AP+O,not run: needs WordNet,,,5% of <b>
";
    assert_eq!(table().csv(), expected);
}

#[test]
fn latex() {
    let latex = table().latex();
    assert!(latex.contains(r"\caption{Scores \& more. Data: 5\% of \textless{}b\textgreater{}.}"), "{latex}");
    assert!(latex.contains(r"=SUM(A1) \textbar{} \_a\_ \textbackslash{} & 0.50 {[}0.25, 0.75] \\"), "{latex}");
}
