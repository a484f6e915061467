//! Text as it really comes.

use errand_prose::{Options, Reason, is_unusable};
use proptest::prelude::*;

use crate::{batches, seeded};

/// The passages of a file, one a line.
fn cleaned_file(name: &str, text: &str) -> String {
    let pieces = batches(name, text, &Options::default()).unwrap().into_iter().flat_map(|batch| batch.pieces);
    let passages = pieces.flat_map(|piece| piece.passages);
    passages
        .map(|passage| passage.text().split_whitespace().collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join("\n")
}

/// Checks each pair of a text and what is left of it, with each kind of line end.
fn check(name: &str, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        for end in ["\n", "\r\n"] {
            assert_eq!(cleaned_file(name, &text.replace('\n', end)), *expected, "{text:?}");
        }
    }
}

#[test]
fn clean_text_is_left_alone() {
    let texts = [
        "<sigh> I left, since a<b and c>d. I <3 R&D at AT&T; see a.com/?x=1&copy=2.",
        "She has a Ph.D. from the U.S.A. and uses Amazon.Com, NASA TV and 2 * 3 * 4.",
        "I LOVE it, and I got an A.",
        "Zoë paid €5 — “naïve”, 👩‍🍳.",
    ];
    check("t.txt", &texts.map(|text| (text, text)));
}

#[test]
fn tags_and_entities_go_from_plain_text() {
    check(
        "t.txt",
        &[
            ("Dad went to the B&amp;B &lt;3 &#8217;&#x41;&nbsp;x &bogus;", "Dad went to the B&B <3 ’A x &bogus;"),
            ("We <b>ate</b>.<br /><br />She <a href=\"x\">left</a>.<!-- no -->", "We ate.\nShe left."),
            ("Fish &amp;amp; chips&lt;br&gt;today", "Fish & chips today"),
            ("<p>We ate.</p><p>She left.</p><script>go()</script>", "We ate.\nShe left."),
        ],
    );
}

#[test]
fn a_page_gives_its_prose() {
    let page = "<?xml version=\"1.0\"?><!DOCTYPE html>\n<HTML><head><title>Go</title><style>p > a {}</style></head>\
        <body><nav><a>Home</a></nav><h1>Lunch</h1><p>We went\n\n to the caf&eacute;<br>to <my-tag>eat</my-tag> &lt;b&gt;.\
        <script>if (a<b) go(\"</p>\")</script><pre>One.\n\nTwo.</pre><footer>Sign up</footer></body></HTML>";
    check("page", &[(page, "Lunch\nWe went to the café to eat <b>.\nOne.\nTwo.")]);
}

#[test]
fn markdown_gives_its_prose() {
    let story = "---\ntitle: Go\n---\n# Lunch\nWe **went** to the [bakery](http://b.com \"B\")\nto buy `bread`. ![eat it](a.png)\n\n\
        ```\nrun()\n```\n\n- She *ate*\n- He left\n\n> Well\\!\n\n    It rained.\n";
    let prose = "Lunch\nWe went to the bakery to buy bread.\nShe ate\nHe left\nWell!\nIt rained.";
    check("t.md", &[(story, prose)]);
    check(
        "t.txt",
        &[
            (story, prose),
            ("```text\nWe ate.\n```\n", "We ate."),
            ("I *really* went:\n- We ate\n- We left", "I really went:\nWe ate\nWe left"),
        ],
    );
}

#[test]
fn only_the_book_is_left_of_a_gutenberg_file() {
    check("t.txt", &[
        ("Copy it.\n*** START OF THIS PROJECT GUTENBERG EBOOK A LONG\nTITLE ***\n\nProduced by A.\nOther\n\nWe ate.\n\n\
          [Illustration: He [sic]\nran.]\n\nEnd of Project Gutenberg's Title\n\n*** END OF THIS PROJECT GUTENBERG EBOOK ***\nPay us.", "We ate."),
        ("Copy it.\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*\nWe ate.", "We ate."),
        (&"Copy it.\n***START OF THE PROJECT GUTENBERG EBOOK A***\nWe ate.\n***END OF THE PROJECT GUTENBERG EBOOK A***\nPay us.\n".repeat(2), "We ate.\nWe ate."),
        ("I read it at Project Gutenberg.\nEnd of story.", "I read it at Project Gutenberg. End of story."),
    ]);
}

#[test]
fn a_licence_is_dropped_however_long_the_book() {
    let book = format!(
        "{}*** END OF THE PROJECT GUTENBERG EBOOK ***\n{}",
        "We ate.\n\n".repeat(400_000),
        "Pay us.\n\n".repeat(200_000)
    );
    let pieces = batches("t", &book, &Options::default()).unwrap().into_iter().flat_map(|batch| batch.pieces);
    let passages: Vec<_> = pieces.flat_map(|piece| piece.passages).collect();
    assert_eq!(passages.len(), 400_000);
}

#[test]
fn sentences_run_on_across_pages() {
    check(
        "t.txt",
        &[
            (
                "We went to the\n\nMy Life\n\n1\n\x0cbakery. We saw\n\nMy Life\n\n2\n\x0cMira.\n\nMy Life\n\n3\n\x0c",
                "We went to the bakery. We saw Mira.",
            ),
            (
                "7 MY LIFE\nWe went to the bak-\n\x0cMY LIFE 8\nery.\n\x0cPage 9 of 9\nWe ate.",
                "We went to the bakery.\nWe ate.",
            ),
            ("We went\n\n- 12 -\n\nhome. We saw\n\n- 13 -\n\nMira.", "We went home. We saw Mira."),
            ("We went\n\n12\n\nhome.", "We went home."),
            ("We paid\n12\ndollars.", "We paid 12 dollars."),
            ("We ate.\nShe left.\x0cWe ate.\nHe left.", "We ate. She left.\nWe ate. He left."),
        ],
    );
}

#[test]
fn words_and_sentences_run_on_across_lines() {
    check(
        "t.txt",
        &[
            (
                "The li-\nbrary is well-\nknown to Wal-\nMart and Har-\nriet.",
                "The library is well-known to Wal-Mart and Harriet.",
            ),
            (
                "Lunch\n\nWe went to the bakery down\n\nthe road and there we saw\n\nMira, who was buying\n\nbread.\n",
                "Lunch\nWe went to the bakery down the road and there we saw Mira, who was buying bread.",
            ),
            ("A Day Out\nI went to the bakery to buy bread.", "A Day Out\nI went to the bakery to buy bread."),
            ("I went with\nMira to the bakery to buy bread.", "I went with Mira to the bakery to buy bread."),
            ("We went to the\n\nbakery", "We went to the bakery"),
            ("went home\n\nate lunch\n\nslept", "went home\nate lunch\nslept"),
        ],
    );
}

#[test]
fn invisible_and_misdecoded_characters_are_mended() {
    check(
        "t.txt",
        &[
            (
                "The ba\u{ad}kery, li\u{ad}\nbrary, of\u{fb01}ce\u{a0}and ca\u{200b}fe\u{301}\u{feff}.\0",
                "The bakery, library, office and café.",
            ),
            ("Itâ\u{80}\u{99}s Â\u{91}so \x1b[1;31mred\x1b[0m.", "It’s ‘so red."),
            ("We donâ€™t go to the cafÃ© \u{93}now\u{94}.", "We don’t go to the café “now”."),
            (
                "\u{fffd}We didn\u{fffd}t see the mill\u{fffd} at the caf\u{fffd}.",
                "We didn't see the mill at the caf\u{fffd}.",
            ),
        ],
    );
}

#[test]
fn capitals_get_their_usual_case() {
    check(
        "t.txt",
        &[
            (
                "I WENT TO THE BAKERY WITH MR. BROWN AND HARRIET. WE DIDN'T PAY, I'M SURE.",
                "I went to the bakery with Mr. Brown and Harriet. We didn't pay, I'm sure.",
            ),
            ("Then we WENT TO THE BANK again.", "Then we went to the bank again."),
        ],
    );
}

#[test]
fn a_stop_ends_a_sentence_without_a_space() {
    check(
        "t.txt",
        &[
            (
                "It shut in 2019.Dad said \"I lost.\"Then he left!I ran.\"Stop,\" he said.",
                "It shut in 2019. Dad said \"I lost.\" Then he left! I ran. \"Stop,\" he said.",
            ),
            ("He said “no.”She left (at once).We ate.", "He said “no.” She left (at once). We ate."),
        ],
    );
}

#[test]
fn subtitles_give_what_is_said() {
    check(
        "t",
        &[
            (
                "1\n00:00:01,000 --> 00:00:02,000\n<i>We went to the</i>\n\n2\n00:00:02,000 --> 00:00:03,000\n{\\an8}bakery...\n\n\
          3\n00:00:03,000 --> 00:00:04,000\n...to buy bread.\n- [door slams]\n- MIRA: I paid (sighs) 3.\n",
                "We went to the bakery to buy bread.\nI paid 3.",
            ),
            (
                "WEBVTT\nKind: captions\n\nNOTE go on\n\nintro\n00:01.000 --> 00:02.000 align:start\n<v Mira>We went\n\n\
          00:02.000 --> 00:03.000\nWe went\nhome.\n",
                "We went home.",
            ),
        ],
    );
}

#[test]
fn other_languages_are_left_out_and_odd_english_is_not() {
    let reasons = |text: &str| -> Vec<Reason> {
        let left_out = batches("t", text, &Options::default()).unwrap().into_iter().flat_map(|batch| batch.left_out);
        left_out.map(|document| document.reason).collect()
    };
    for text in [
        "Fui a la panadería a comprar pan.",
        "Je suis allé à la boulangerie pour acheter du pain.",
        "Ich ging in die Bäckerei, um Brot zu kaufen. Was war das für ein Tag!",
        "We gingen naar de bakker om brood te kopen, maar de winkel was gesloten en het is al laat.",
        "Я пошёл в магазин.",
        "我去面包店买面包。",
    ] {
        assert_eq!(reasons(text), [Reason::NotEnglish], "{text}");
    }
    for text in [
        "Tom ate.",
        "anyhoo-I am rambling",
        "Bought milk, eggs, bread.",
        "omg lol u r sooo kewl, c u at skool",
        "Xochitl met Nguyen in Oaxaca.",
        "Ordered coq au vin at Chez Pierre.",
    ] {
        assert_eq!(reasons(text), [], "{text}");
    }
}

#[test]
fn addresses_and_damaged_words_are_unusable() {
    for token in ["http://a.b/c", "www.shop.de", "Amazon.com", "me@mail.de", "@shop", "bbc.co.uk/news", "caf\u{fffd}"] {
        assert!(is_unusable(token), "{token}");
    }
    for token in ["bakery", "U.S.", "3.30", "@", "e.g.", "9:30", "b&b"] {
        assert!(!is_unusable(token), "{token}");
    }
}

/// Pieces of every kind of dirt.
#[rustfmt::skip]
const DIRT: &[&str] = &[
    " ", " ", "\n", "\r\n", "\n\n", "\r", "\x0c", "\t", "the ", "and the ", "WENT TO THE ", "Then", ".", "...", "\"", "-\n", "- ", "12", "é", "e\u{301}", "😀",
    "\u{ad}", "\u{200b}", "\u{fb01}", "\u{fffd}", "\u{92}", "Ã©", "ß", "İ", "&amp;", "&#233;", "&", "<b>", "</b>", "<br>", "<", ">", "<!--", "-->", "<script>", "</script>",
    "_", "*", "**", "`", "# ", "[", "](x)", "]", "(", "♪", "[Illustration", "00:00:01,000 --> 00:00:02,000\n",
    "\n*** START OF THE PROJECT GUTENBERG", "\n*** END OF THE PROJECT GUTENBERG",
];

proptest! {
    #![proptest_config(seeded(1500))]

    /// Each Greek letter is used once, so it shows where it came from whatever happens around it.
    #[test]
    fn offsets_point_into_the_original(
        name in prop::sample::select(&["t.txt", "t.md", "t.html"][..]),
        start in prop::sample::select(&["We ate. ", "WEBVTT\n\n00:01.000 --> 00:02.000\n"][..]),
        parts in prop::collection::vec((prop::sample::select(DIRT), any::<bool>()), 0..25),
    ) {
        let mut text = start.to_owned();
        for (&(dirt, is_marked), mark) in parts.iter().zip('α'..='ω') {
            text.push_str(dirt);
            text.extend(is_marked.then_some(mark));
        }
        let original: Vec<char> = text.chars().collect();
        let pieces = batches(name, &text, &Options::default()).unwrap().into_iter().flat_map(|batch| batch.pieces);
        let mut last_start = 0;
        for passage in pieces.flat_map(|piece| piece.passages) {
            let mut origins = passage.origins();
            for (at, c) in passage.text().char_indices() {
                let origin = origins.of(at..at + c.len_utf8());
                prop_assert!(last_start <= origin.start && origin.start <= origin.end && origin.end <= original.len() as u64);
                last_start = origin.start;
                if ('α'..='ω').contains(&c) {
                    prop_assert_eq!(&original[origin.start as usize..origin.end as usize], &[c][..]);
                }
            }
        }
    }
}
