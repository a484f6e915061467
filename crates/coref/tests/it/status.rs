//! The status of verbs in model-written sentences. It is tested here because these tests have the parser.

use errand_artifacts::Status::{self, Denied, Habit, Happened, Supposed};

use crate::corpora::parse;

/// Checks that the verb after `*` has the `expected` status in each text.
#[track_caller]
fn check(expected: Status, texts: &[&str]) {
    let status = |marked: &str| {
        let verb: String = marked.split_once('*').unwrap().1.chars().take_while(|it| it.is_alphabetic()).collect();
        let document = parse(&[&marked.replace('*', "")]).remove(0);
        let statuses = errand_extract::status::of_document(&document);
        document.sentences.iter().enumerate().find_map(|(index, sentence)| {
            statuses.get(index, (0..sentence.words.len()).find(|&word| sentence.form(word) == verb)?)
        })
    };
    let wrong: Vec<_> = texts.iter().map(|text| (text, status(text))).filter(|it| it.1 != Some(expected)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn what_the_text_reports_happened() {
    check(
        Happened,
        &[
            "I *paid the bill.",
            "She managed to *open the door.",
            "He did not stay and *went home.",
            "He did not stay, but he *paid the bill.",
            "She not only *cooked dinner but washed the dishes.",
            "We went into town to *buy bread.",
            "\"Did you pay?\" she *asked.",
            "If he had won, he would have bought a yacht. He *paid the waitress.",
            "She ate the soup that I *ordered, although she did not like it.",
        ],
    );
}

#[test]
fn habits_instructions_and_states_are_habits() {
    check(
        Habit,
        &[
            "I always *paid in cash.",
            "We used to *swim in the lake.",
            "Every morning she *walked the dog.",
            "He would often *sit by the fire.",
            "First, *rinse the rice.",
            "You should then *rinse the rice.",
            "Her father *owned a farm.",
        ],
    );
}

#[test]
fn negation_reaches_the_verbs_in_its_scope() {
    check(
        Denied,
        &[
            "I never *paid.",
            "I didn't *pay the bill.",
            "Nobody *goes to the library to dance.",
            "No one *answered the door.",
            "You cannot *eat in the library.",
            "He left without *paying the bill.",
            "She forgot to *lock the door.",
            "He refused to *pay the bill.",
            "They did not sit down and *eat lunch.",
            "He neither *ate nor slept.",
            "She no longer *visits her aunt.",
            "The rain prevented us from *leaving the house.",
            "I almost *dropped the plate.",
            "He *paid no money.",
        ],
    );
}

#[test]
fn what_is_wished_asked_conditional_or_to_come_is_supposed() {
    check(
        Supposed,
        &[
            "If he *wins the race, we will celebrate.",
            "Had she *known the truth, she would have left.",
            "She would have *bought a yacht.",
            "Unless you *pay now, I will call the police.",
            "He acted as if he *owned the place.",
            "I wanted to sit down and *eat lunch.",
            "She told him to *leave the room.",
            "We will *pay tomorrow.",
            "I am going to *buy a car.",
            "He might *sell the house.",
            "Did you *pay the bill?",
            "I wish I *had a dog.",
            "She dreamed that she *flew to Paris.",
            "He said, \"Please *close the door.\"",
            "I went into town to *buy bread, but the shop was shut.",
        ],
    );
}
