use errand_formats::export::escape;
use errand_formats::tables::{Table, read_gold, read_pairs};
use errand_lexicon::LEMMATISER;
use proptest::prelude::*;

use crate::{seeded, text};

/// The line and text of each cell in the column `text`.
fn column(table: &str) -> Vec<(u64, String)> {
    let mut text = text(table);
    let (mut table, [column]) = Table::open(&mut text, [&["text"]], "").unwrap();
    std::iter::from_fn(|| table.next_row().unwrap()).map(|row| (row.line, row.get(column).into())).collect()
}

#[test]
fn a_single_column_keeps_its_commas() {
    assert_eq!(
        column("Text\nWell, I went.\n\"He said \"\"no\"\".\"\n"),
        [(2, "Well, I went.".into()), (3, "He said \"no\".".into())]
    );
}

#[test]
fn rows_may_be_longer_than_the_buffer_and_end_anywhere_in_it() {
    for padding in 0..8 {
        let long = "word, \"word\"\n".repeat(30_000) + "end";
        let short = "1,\"a\"\"\"\r\n".repeat(9000);
        let rows =
            column(&format!("{}id,text\r\n{short}2,{}\r\n3,last", " ".repeat(padding), escape::cell(&long, ',')));
        assert!(rows[..9000].iter().zip(2..).all(|(row, line)| *row == (line, "a\"".into())));
        assert_eq!(rows[9000..], [(9002, long), (39_003, "last".into())]);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_cell_comes_back(cells in prop::collection::vec("[a=+@'\",;\t\r\n é-]{0,6}", 1..6), separator in "[\t,;]") {
        let cell = |text| escape::cell(text, separator.chars().next().unwrap());
        let rows: String = cells.iter().map(|text| format!("1{separator}{}\n", cell(text))).collect();
        let read: Vec<_> = column(&format!("id{separator}text\n{rows}")).into_iter().map(|(_, text)| text).collect();
        prop_assert_eq!(read, cells.iter().map(|text| text.trim()).collect::<Vec<_>>());
    }

    #[test]
    fn any_text_gives_a_table_or_an_error_that_names_the_file(body in "[a1\",'\t\r\n é]{0,30}") {
        let table = format!("location,activity,count\n{body}");
        let (gold, pairs) = (read_gold(&mut text(&table), LEMMATISER), read_pairs(&mut text(&table), LEMMATISER));
        prop_assert_eq!(gold.is_ok(), pairs.is_ok());
        prop_assert!(gold.err().is_none_or(|error| error.to_string().starts_with("t:")));
    }
}
