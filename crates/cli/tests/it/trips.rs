//! What counts as a reason for a trip, and the list of trips.

use serde_json::Value;

use crate::support::Folder;

/// `location / column` for each row of a table of pairs.
fn column(table: &str, name: &str) -> Vec<String> {
    let mut rows = table.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let at = rows.next().unwrap().iter().position(|header| *header == name).unwrap();
    rows.map(|cells| format!("{} / {}", cells[0], cells[at])).collect()
}

fn pairs_of(text: &str, name: &str) -> Vec<String> {
    column(&Folder::new().piped("pairs -", text).out, name)
}

fn rows(json_lines: &str) -> Vec<Value> {
    json_lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn negated_trip() {
    let pairs = Folder::new().ok("pairs @fixtures/cases/negated-trip/diary.txt").out;
    assert_eq!(column(&pairs, "activity"), ["bakery / buy bread", "library / borrow book"]);
}

#[test]
fn the_papers_extraction_keeps_denied_trips_and_literal_names() {
    let text = "Her brother never goes to the gym to read novels.\n\nI went to the barber to have my hair cut.";
    let folder = Folder::new();
    folder.write("text.txt", text);
    let expected = ["barber / have hair", "gym / read novel"];
    assert_eq!(column(&folder.ok("pairs --paper text.txt").out, "activity"), expected);
    folder.ok("pairs text.txt -o text.pairs");
    folder.ok("profile text.pairs -o text.profile");
    assert_eq!(column(&folder.ok("export text.profile").out, "activity"), expected);
}

#[test]
fn purpose_wordings() {
    let folder = Folder::new();
    let pairs = folder.ok("pairs @fixtures/cases/purpose-wordings/stated.txt").out;
    let expected = "bank / deposit cheque, barber / cut hair, dentist / pull tooth, home / sleep, pool / swim, \
        post office / buy stamp, shop / buy egg, store / buy milk";
    assert_eq!(column(&pairs, "activity").join(", "), expected);

    folder.ok("run @fixtures/cases/purpose-wordings/idioms.txt -o out");
    assert!(!folder.path("out/goals.errand").exists());
    assert!(folder.read("out/tables/trips.jsonl").is_empty());
}

#[test]
fn other_ways_of_giving_a_reason_are_read() {
    for (text, expected) in [
        ("We drove to the lake so that we could swim.", "lake / swim"),
        ("Hoping to catch a fish, he walked to the pond.", "pond / catch fish"),
        ("I wanted to buy a hat, so I went to the market.", "market / buy hat"),
        ("She went to the library because she needed to return a book.", "library / return book"),
        ("She came back home to feed the cat.", "home / feed cat"),
        ("I went to the salon to get my nails done.", "salon / do nail"),
        ("I went to the garage to have the tyres changed.", "garage / change tyre"),
        ("I went to the library not to eat but to study.", "library / study"),
        ("Tomorrow I will go to the bank to open an account.", "bank / open account"),
        ("I went to the shop because I needed bread.", "shop / go for bread"),
        ("We go to the beach every summer to swim.", "beach / swim"),
        ("One goes to the shop to buy a present.", "shop / buy present"),
        ("We went to the shop to buy a pair of shoes.", "shop / buy shoe"),
        ("We went to the cafe to get something to eat.", "cafe / eat"),
    ] {
        assert_eq!(pairs_of(text, "activity"), [expected], "{text}");
    }
}

#[test]
fn denials_idioms_and_addresses_give_no_pair() {
    let text = [
        "We went to the library to study.",
        "Nobody goes to the library to dance.",
        "You cannot eat in the library.",
        "You are not allowed to smoke in the library.",
        "I refused to go to the gym to swim.",
        "I went to the shop and bought nothing.",
        "We laughed at the library.",
        "They came to terms with it and sold the house.",
        "He went to the trouble to bake a cake.",
        "She ran into a doctor and talked.",
        "The money went to the school to pay teachers.",
        "I went to www.example.org to buy books.",
        "I went to the caf\u{fffd} to drink tea.",
        "I went to the office to email bob@example.org.",
    ];
    let pairs = pairs_of(&text.join("\n\n"), "activity");
    let pairs: Vec<_> = pairs.iter().filter(|pair| *pair != "office / email").collect();
    assert_eq!(pairs, ["library / study"]);
}

#[test]
fn activities_are_worded_as_english() {
    let text = "I went to the laundry to wash clothes.\n\nWe went to the club to listen to music.\n\n\
        I went to the barber to have my hair cut.\n\nWe went to the lake to go fishing.\n\n\
        I went to the shop to buy a big umbrella.";
    let expected = [
        "barber / have one's hair cut",
        "club / listen to music",
        "lake / go fishing",
        "laundry / wash clothes",
        "shop / buy an umbrella",
    ];
    assert_eq!(pairs_of(text, "wording"), expected);
}

#[test]
fn a_run_lists_every_trip_with_its_place_in_the_text() {
    let text = "Zoë smiled. Nadia went to the park. She went to the bakery to buy bread. We never went to the zoo.";
    let folder = Folder::new();
    folder.write("stories.csv", format!("id,place,age,text\nfirst,Leeds,41,{text}\n"));
    folder.ok("run stories.csv -o out");
    let trips = rows(&String::from_utf8(folder.read("out/tables/trips.jsonl")).unwrap());
    let cells = |name: &str| trips.iter().map(|trip| trip[name].as_str().unwrap_or("-")).collect::<Vec<_>>();
    assert_eq!(cells("place"), ["park", "bakery", "zoo"]);
    assert_eq!(cells("activity"), ["-", "buy bread", "-"]);
    assert_eq!(cells("traveller"), ["Nadia", "Nadia", "We"]);
    assert_eq!(cells("status"), ["happened", "happened", "denied"]);
    assert_eq!([cells("document")[0], cells("age")[0], cells("document_place")[0]], ["first", "41", "Leeds"]);
    for trip in &trips {
        let [start, end] = ["start", "end"].map(|name| trip[name].as_u64().unwrap() as usize);
        assert_eq!(text.chars().take(end).skip(start).collect::<String>(), trip["sentence"]);
    }
    assert_eq!(rows(&folder.ok("trips out --json").out), trips);

    folder.write("aliases.csv", "name,alias\nNadia Wren,Nadia\n");
    assert_eq!(rows(&folder.ok("trips stories.csv --json --aliases aliases.csv").out)[1]["traveller"], "Nadia Wren");

    folder.ok("run stories.csv --no-text -o shared");
    folder.fails("trips shared", "holds no sentences");
}

#[test]
fn a_count_leads_to_all_its_sentences() {
    let folder = Folder::new();
    let days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"];
    let mut text: String = days.map(|day| format!("On {day} I went to the bakery to buy rolls.\n\n")).concat();
    text += "I did not go to the bakery to buy rolls.\n\nI went to the bakery to drink tea.\n\n";
    text += &"I went to the bakery to buy rolls for my aunt and my uncle.\n\n".repeat(2);
    folder.write("text.txt", text);
    assert_eq!(column(&folder.ok("pairs text.txt").out, "count")[0], "bakery / 6");
    folder.ok("pairs text.txt -o text.pairs");
    folder.ok("run text.txt -o out");
    for input in ["text.txt", "text.pairs", "out"] {
        let listed = |flags| rows(&folder.ok(&format!("trips {input} --json --place Bakeries {flags}")).out).len();
        assert_eq!([listed("--activity buying_rolls --counted"), listed("--activity buy_roll")], [6, 8], "{input}");
    }
}

#[test]
fn pairs_of_format_1_list_their_sentences() {
    let trips = rows(&Folder::new().ok("trips @crates/cli/tests/artifacts/v1/pairs.errand --json").out);
    let activities: Vec<_> = trips.iter().map(|trip| trip["activity"].as_str().unwrap()).collect();
    assert_eq!(activities, ["buy egg", "grind corn", "go for lunch"]);
}
