use errand_artifacts::Gold;
use errand_formats::tables::{read_gold, read_pairs};
use errand_lexicon::LEMMATISER;

use crate::{text, variants};

fn show(gold: &Gold) -> Vec<String> {
    let places = gold.places.iter().map(|place| {
        let answers: Vec<_> = place.answers.iter().map(|(answer, votes)| format!("{answer} {votes}")).collect();
        format!("{}: {} ({})", place.location, answers.join(", "), place.errors)
    });
    places.collect()
}

fn read(table: impl AsRef<[u8]>) -> Vec<String> {
    show(&read_gold(&mut text(table), LEMMATISER).unwrap())
}

#[test]
fn only_a_whole_cell_is_quoted() {
    assert_eq!(
        read(include_bytes!("cases/gold.tsv")),
        ["inn: rest 1 (0)", "mill: grind corn 1 (0)", "well: draw water 1 (0)"]
    );
    assert_eq!(
        read(include_bytes!("cases/gold.csv")),
        ["bakery: buy loaf 1 (0)", "bread, butter & co: eat lunch 1 (0)", "length:  (1)"]
    );
}

#[test]
fn counts_rows_and_verb_noun_columns_say_the_same() {
    let expected = ["lake: fish 2, drive boat 1 (0)", "toys r us: buy toy 2 (1)"];
    let counted = "location\tgoal_act\tcount\nToys R Us\tbuy toys\t2\nlake\tdrive boat\t1\nlake\tgo fishing\t2\n\
        Toys R Us\tERROR\t1\nlake\tsleep\t0\n";
    for variant in variants(counted) {
        assert_eq!(read(&variant), expected, "{}", String::from_utf8_lossy(&variant));
    }
    let rows = "Worker,Verb,Noun,Place\na,bought,Toys,toys r us\nb,buy,toy,toys r us\nc,error,,toys r us\n\
        a,fish,,lakes\nb,go,fishing,the lake\nc,drive,boats,lake";
    assert_eq!(read(rows), expected);
}

#[test]
fn bad_tables_give_the_line_and_a_remedy() {
    for (table, start) in [
        ("", "t: found no header row; the table needs a header with the columns location, activity"),
        ("inn\trest\n", "t: found no header row"),
        ("location,activity\n\n", "t: found no answers"),
        ("Title\r\nlocation,activity\r\n\r\ninn,\r\n", "t:4: the row lacks a location or an activity; fill"),
        ("location,activity\nBread, Butter,eat\n", "t:2: the row has 3 cells and the header 2; put double quotes"),
        (
            "location,activity,count\n\"old\ninn\",rest,1\ninn,eat,1.000\n",
            "t:4: \"1.000\" in the column `count` is not",
        ),
        ("location,activity,count\ninn,eat,-1\n", "t:2: \"-1\" in the column"),
        ("location\tactivity\ninn\t\"rest\nshop\tbuy 12\"\n", "t:2: a quote opens here"),
    ] {
        let error = read_gold(&mut text(table), LEMMATISER).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn gold_takes_the_corpus_spelling_only_where_its_own_is_absent() {
    let corpus = "location,activity,verb,noun\nalbertsons,buy clothes,buy,clothes\nwoods,meet people,meet,people\n\
        woods,walk,walk,\nwood,walk,walk,\n";
    let mut gold =
        read_gold(&mut text("location,activity\nAlbertsons,buy clothes\nwood,meet person\n"), LEMMATISER).unwrap();
    errand_lexicon::respell(&mut gold, &read_pairs(&mut text(corpus), LEMMATISER).unwrap());
    assert_eq!(show(&gold), ["albertsons: buy clothes 1 (0)", "wood: meet people 1 (0)"]);
}
