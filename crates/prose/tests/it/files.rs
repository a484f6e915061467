//! Files as they are really saved.

use std::io::{Cursor, Write};

use errand_prose::{Batch, Container, Error, Options, Reader, Reason};
use errand_source::Source;

use crate::batches;

/// Each document as its id, its text and its fields.
fn shown(batches: Vec<Batch>) -> Vec<String> {
    let show = |piece: errand_prose::Piece| {
        let texts: Vec<&str> = piece.passages.iter().map(|passage| passage.text()).collect();
        let fields: String = piece.fields.iter().map(|(name, value)| format!(" {name}={value}")).collect();
        format!("{}: {}{fields}", piece.id, texts.join("|"))
    };
    batches.into_iter().flat_map(|batch| batch.pieces).map(show).collect()
}

fn documents(name: &str, text: &str) -> Vec<String> {
    shown(batches(name, text, &Options::default()).unwrap())
}

fn container(bytes: &[u8]) -> Result<Vec<String>, Error> {
    let source = Source::memory("t", bytes);
    let container = Container::of(source.name(), bytes)?.expect("the bytes are not text");
    Ok(shown(Reader::of_container(&source, container, &Options::default())?.collect::<Result<_, _>>()?))
}

fn zipped(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_table_is_known_by_its_header_and_row_names_are_no_text() {
    for table in [
        ",id,text\n1,a,\"Yes, we ate.\"\n2,b,\n",
        "\"\",\"id\",\"text\"\n\"1\",\"a\",\"Yes, we ate.\"\n\"2\",\"b\",NA\n",
        "\"\";\"id\";\"text\"\n\"1\";\"a\";\"Yes, we ate.\"\n",
        "\"id\"\t\"text\"\n\"1\"\t\"a\"\t\"Yes, we ate.\"\n",
        "index\tID\tText\r\n1\ta\t\"Yes, we ate.\"\r\n",
    ] {
        for name in ["t.csv", "t.txt", "<stdin>"] {
            assert_eq!(documents(name, table), ["a: Yes, we ate. index=1"], "{name} {table}");
        }
    }
    assert_eq!(documents("t.txt", "Text\n\nI wrote a text, then left."), ["t: Text|I wrote a text, then left."]);
    let unnamed = batches("t.txt", "id\tstory\na\tWe ate.\n", &Options::default()).unwrap_err();
    assert!(unnamed.to_string().contains("--text-field"));
}

#[test]
fn a_ragged_row_is_skipped_and_an_empty_one_counted() {
    let table = "id,text\na,We ate.\nb,Yes, she left.\nc,NA\nd,He ran.\n";
    let read = batches("t.csv", table, &Options::default()).unwrap();
    assert!(read[0].skipped[0].to_string().starts_with("t.csv:3: the row has 3 cells"));
    assert_eq!((&*read[0].left_out[0].place, read[0].left_out[0].reason), ("t.csv:4", Reason::NoText));
    assert_eq!(shown(read), ["a: We ate.", "d: He ran."]);
    assert!(batches("t.csv", table, &Options { strict: true, ..Options::default() }).is_err());
}

#[test]
fn every_layout_of_json_gives_the_same_records() {
    let (first, second) = (r#"{"id":"a","text":"We ate.","n":5}"#, r#"{"id":"b","text":"She left.","n":NaN}"#);
    let layouts = [
        format!("{first}\n{second}\n"),
        format!("[{first},{second}]"),
        format!("{first}\n{second}\n").replace("NaN", "-Infinity"),
        format!("[\n  {first},\n  {second}\n]\n"),
        format!(r#"{{"schema":{{"fields":[{{"name":"text"}}]}},"data":[{first},{second}]}}"#),
        format!(r#"{{"10":{second},"9":{first}}}"#),
        r#"{"id":{"9":"a","10":"b"},"text":{"9":"We ate.","10":"She left."},"n":{"9":5,"10":null}}"#.into(),
        r#"{"columns":["id","text","n"],"index":[0,1],"data":[["a","We ate.",5],["b","She left.",null]]}"#.into(),
        "{\n \"id\": [\"a\", \"b\"],\n \"text\": [\"We ate.\", \"She left.\"],\n \"n\": [5, null]\n}".into(),
    ];
    for json in layouts {
        for name in ["t.json", "<stdin>"] {
            let without_index = |document: String| {
                document.split(' ').filter(|part| !part.starts_with("index=")).collect::<Vec<_>>().join(" ")
            };
            let found: Vec<String> = documents(name, &json).into_iter().map(without_index).collect();
            assert_eq!(found, ["a: We ate. n=5", "b: She left."], "{json}");
        }
    }
    assert_eq!(documents("t", r#"["We ate.", null, "She left."]"#), ["t-1: We ate.", "t-3: She left."]);
    assert!(matches!(batches("t.json", "[{\"text\": \"We", &Options::default()), Err(Error::Damaged { .. })));
    assert!(batches("t.json", "{\"author\": \"Mira\"}", &Options::default()).unwrap_err().is_other_content());
}

#[test]
fn parquet_gives_its_rows() {
    let bytes = include_bytes!("../data/pandas.parquet");
    let found = container(bytes).unwrap();
    assert_eq!(found.len(), 2);
    assert!(found[0].starts_with("a: We ate at the café. stars=5 when=2020-01-02"), "{found:?}");
    assert!(found[1].starts_with("c: She left. stars=3"));
    assert!(matches!(container(&bytes[..bytes.len() - 9]), Err(Error::Damaged { .. })));
}

#[test]
fn a_word_document_gives_its_paragraphs() {
    let body = "<w:document><w:body><w:p><w:r><w:t>Lunch</w:t></w:r></w:p><w:p><w:r><w:t>We ate fi</w:t></w:r>\
        <w:del><w:r><w:delText>no</w:delText></w:r></w:del><w:r><w:t xml:space=\"preserve\">sh &amp; chips.</w:t></w:r></w:p></w:body></w:document>";
    assert_eq!(container(&zipped(&[("word/document.xml", body)])).unwrap(), ["t: Lunch|We ate fish & chips."]);
}

#[test]
fn a_book_gives_its_chapters_in_reading_order() {
    let package = "<package><manifest><item id=\"n\" href=\"nav.xhtml\" properties=\"nav\"/><item id=\"a\" href=\"a.xhtml\"/>\
        <item id=\"z\" href=\"../z%201.xhtml\"/></manifest><spine><itemref idref=\"n\"/><itemref idref=\"z\"/><itemref idref=\"a\"/></spine></package>";
    let book = zipped(&[
        (
            "META-INF/container.xml",
            "<container><rootfiles><rootfile full-path=\"book/content.opf\"/></rootfiles></container>",
        ),
        ("book/content.opf", package),
        ("book/nav.xhtml", "<html><body><p>Contents</p></body></html>"),
        ("book/a.xhtml", "<html><head><title/></head><body><p>She left.</p></body></html>"),
        ("z 1.xhtml", "<html><head><title>One</title></head><body><p>We ate.</p></body></html>"),
    ]);
    assert_eq!(container(&book).unwrap(), ["t: We ate.|She left."]);
}

#[test]
fn what_is_refused_is_named_with_a_remedy() {
    let tar = [&[0; 257][..], b"ustar\0"].concat();
    for (bytes, words) in [
        (&b"%PDF-1.4"[..], "pdftotext"),
        (b"\x78\x9c\x01", "DocBin"),
        (&tar, "tar archive; unpack"),
        (&zipped(&[("a.txt", "We ate.")]), "zip archive; unpack"),
        (&zipped(&[("xl/workbook.xml", "")]), "Excel workbook; save"),
    ] {
        let error = container(bytes).unwrap_err();
        assert!(error.is_other_content() && error.to_string().contains(words), "{error}");
    }
    for text in ["<TEI><p>Hi</p></TEI>", "{\\rtf1 Hi}", "COREF\tstart_token\tend_token\ttext\n"] {
        assert!(matches!(batches("t", text, &Options::default()), Err(Error::NotProse { .. })), "{text}");
    }
}
