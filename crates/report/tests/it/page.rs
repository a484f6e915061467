//! What a page holds. How it behaves is tested in browsers by `.ci/browser.py`.

use errand_report::{Answer, MAX_BYTES, Mark, Marked, Page, Place, Quote, Sentence, Story};
use serde_json::{Value, json};

use crate::support::restaurant;

fn data(html: &str) -> Value {
    let (_, rest) = html.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn sentence(text: &str) -> Sentence {
    Sentence { line: 1, text: text.into(), marks: Vec::new() }
}

/// `count` stories in two scenarios, and as many sentences in 20 places, each with `text`.
fn page(count: u32, text: &str) -> Page {
    let story = |number: u32| Story {
        number,
        scenario: u32::from(number >= 10),
        typicality: number as f32 / count as f32,
        sentences: vec![sentence(text)],
        ..Story::default()
    };
    let answer = |count: u32| Answer {
        count: count.into(),
        quotes: vec![Quote { sentence: sentence(text), ..Quote::default() }; count as usize],
        ..Answer::default()
    };
    let place = Place { purposes: vec![answer(count / 20 - 1), answer(1)], ..Place::default() };
    Page {
        scenarios: vec![restaurant(); 2],
        stories: (0..count).map(story).collect(),
        places: vec![place; 20],
        ..Page::default()
    }
}

fn length(list: &Value) -> usize {
    list.as_array().map_or(0, Vec::len)
}

#[test]
fn a_small_corpus_is_there_whole() {
    let data = data(&page(200, "We ate.").html());
    assert_eq!((length(&data["stories"]), length(&data["places"][19]["purposes"][0]["quotes"])), (200, 9));
    assert_eq!(data["totals"]["quotes_left_out"], false);
}

#[test]
fn a_large_one_keeps_every_answer_and_both_ends_of_every_scenario() {
    // Each "<" takes six bytes in the page.
    let html = page(1000, &"<".repeat(3000)).html();
    assert!((MAX_BYTES * 9 / 10..=MAX_BYTES).contains(&html.len()), "{}", html.len());
    let data = data(&html);
    let kept: Vec<u64> = data["stories"].as_array().unwrap().iter().map(|it| it["number"].as_u64().unwrap()).collect();
    assert!(kept.len() < 1000 && [0, 9, 10, 999].iter().all(|end| kept.contains(end)), "{kept:?}");
    assert_eq!(length(&data["places"][19]["purposes"][1]["quotes"]), 1);
    assert_eq!((&data["totals"]["stories"], &data["totals"]["quotes_left_out"]), (&json!(1000), &json!(true)));
}

#[test]
fn marks_count_as_javascript_does() {
    let text = "🙂 é paid";
    let marks = [8..12, 1..2, 8..99].map(|bytes| Mark { bytes, what: Marked::Step(3) }).into();
    let written = serde_json::to_value(Sentence { marks, ..sentence(text) }).unwrap();
    assert_eq!(written, json!([1, text, [[5, 9, {"step": 3}], [0, 0, {"step": 3}], [0, 0, {"step": 3}]]]));
}

#[test]
fn words_stay_text() {
    let markup = "</script><!--<b>";
    let html = Page { title: markup.into(), ..page(40, markup) }.html();
    assert_eq!(["</script", "<!--", "<b>"].map(|markup| html.matches(markup).count()), [2, 0, 0]);
    assert_eq!(data(&html)["stories"][0]["sentences"][0][1], markup);
}
