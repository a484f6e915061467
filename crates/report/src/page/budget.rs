//! Keeps a page small enough to open at once and to send by mail.
//!
//! The parts are fitted in turn. Each may take a share of the room that those before it left, so a small corpus is
//! there whole, and in a large one no part crowds out another.

use std::cmp::Reverse;

use serde::Serialize;

use super::{Answer, DrawnScenario, DrawnTable, Page, Quote, SCRIPT, STYLE, Story, json};

/// The most bytes in a page.
pub const MAX_BYTES: usize = 14_500_000;

/// Room for the page's frame, title, notes and counts.
const RESERVE: usize = 100_000;

/// The lengths to which lists of answers are cut, each in turn, until they fit.
const LIST_LENGTHS: [usize; 4] = [usize::MAX, 100, 40, 20];

/// How many times more a sentence that states a purpose is worth than another quote. It is the reason for a
/// place's page, and the others are its background.
const PURPOSE_WEIGHT: f64 = 4.0;

/// How many items there were before any was left out.
#[derive(Debug, Serialize)]
pub(super) struct Totals {
    scenarios: usize,
    stories: usize,
    stories_in_scenarios: u64,
    places: usize,
    characters: usize,
    quotes_left_out: bool,
}

/// Drops the least useful content until the page fits.
pub(super) fn fit(page: &mut Page) -> Totals {
    let mut totals = Totals {
        scenarios: page.scenarios.len(),
        stories: page.stories.len(),
        stories_in_scenarios: page.scenarios.iter().map(|scenario| u64::from(scenario.stories)).sum(),
        places: page.places.len(),
        characters: page.characters.len(),
        quotes_left_out: false,
    };
    let tables: usize = page.tables.iter().map(|table| size(&DrawnTable::new(table))).sum();
    let mut room = MAX_BYTES.saturating_sub(RESERVE + STYLE.len() + SCRIPT.len() + tables);

    room -= keep_first(&mut page.not_places, room / 50, size);
    room -= keep_first(&mut page.scenarios, room / 3, |scenario| size(&DrawnScenario::new(scenario)));
    page.stories.retain(|story| (story.scenario as usize) < page.scenarios.len());

    // Answers are fitted first and their quotes last, so the quotes are set aside.
    let mut place_quotes = Vec::new();
    let lists = page.places.iter_mut().flat_map(|place| [&mut place.purposes, &mut place.mentions, &mut place.visits]);
    place_quotes.extend(lists.map(|list| take_quotes(list)));
    let character_quotes: Vec<_> = page.characters.iter_mut().map(|person| take_quotes(&mut person.actions)).collect();
    room -= shorten(&mut page.places, room / 4, |place, length| {
        place.purposes.truncate(length);
        place.mentions.truncate(length / 2);
    });
    room -= shorten(&mut page.characters, room / 16, |character, length| character.actions.truncate(length / 2));

    let mut waiting = Vec::new();
    let lists = page.places.iter_mut().flat_map(|place| {
        [(&mut place.purposes, PURPOSE_WEIGHT), (&mut place.mentions, 1.0), (&mut place.visits, 1.0)]
    });
    let actions = page.characters.iter_mut().map(|character| (&mut character.actions, 1.0));
    for ((answers, weight), quotes) in lists.zip(place_quotes).chain(actions.zip(character_quotes)) {
        waiting.extend(answers.iter_mut().zip(quotes).map(|(answer, quotes)| Waiting { answer, quotes, weight }));
    }
    let all_stories: usize = page.stories.iter().map(size).sum();
    let quoted = restore_quotes(waiting, room - all_stories.min(room / 2));
    totals.quotes_left_out = !quoted.all;
    keep_extreme_stories(&mut page.stories, room - quoted.bytes);
    totals
}

/// The bytes that `item` takes in a list.
fn size(item: &impl Serialize) -> usize {
    json(item).len() + 1
}

/// Keeps the items up to the first that does not fit in `room`, and returns the bytes that they take.
fn keep_first<T>(items: &mut Vec<T>, room: usize, size: impl Fn(&T) -> usize) -> usize {
    let mut used = 0;
    for (index, item) in items.iter().enumerate() {
        let next = used + size(item);
        if next > room {
            items.truncate(index);
            break;
        }
        used = next;
    }
    used
}

/// Cuts the items' lists until all fit in `room`, then drops the last items. Returns the bytes that they take.
fn shorten<T: Serialize>(items: &mut Vec<T>, room: usize, cut: impl Fn(&mut T, usize)) -> usize {
    for length in LIST_LENGTHS {
        items.iter_mut().for_each(|item| cut(item, length));
        if size(items) <= room {
            break;
        }
    }
    keep_first(items, room, size)
}

fn take_quotes(answers: &mut [Answer]) -> Vec<Vec<Quote>> {
    answers.iter_mut().map(|answer| std::mem::take(&mut answer.quotes)).collect()
}

/// An answer whose quotes were set aside.
struct Waiting<'a> {
    answer: &'a mut Answer,
    quotes: Vec<Quote>,
    weight: f64,
}

/// What [`restore_quotes`] gave back.
struct Restored {
    bytes: usize,
    all: bool,
}

/// Gives answers their quotes back while there is room. The n-th quote of an answer is worth weight × √count / n², so
/// rare answers get their first sentence before common ones get many.
fn restore_quotes(waiting: Vec<Waiting<'_>>, room: usize) -> Restored {
    const KEY: usize = r#","quotes":[]"#.len();
    let mut answers = Vec::new();
    let mut queue = Vec::new();
    for Waiting { answer, quotes, weight } in waiting {
        let worth = weight * (answer.count as f64).sqrt();
        queue.extend((1..).zip(quotes).map(|(n, quote)| (worth / f64::from(n).powi(2), answers.len(), quote)));
        answers.push(answer);
    }
    queue.sort_by(|(a, ..), (b, ..)| b.total_cmp(a));
    let mut restored = Restored { bytes: 0, all: true };
    for (_, index, quote) in queue {
        let quotes = &mut answers[index].quotes;
        let next = restored.bytes + size(&quote) + if quotes.is_empty() { KEY } else { 0 };
        if next > room {
            restored.all = false;
            break;
        }
        restored.bytes = next;
        quotes.push(quote);
    }
    restored
}

/// Keeps the most and least typical stories of every scenario, working inwards, while there is room.
fn keep_extreme_stories(stories: &mut Vec<Story>, mut room: usize) {
    stories.sort_by(|a, b| a.scenario.cmp(&b.scenario).then(b.typicality.total_cmp(&a.typicality)));
    let mut turns = Vec::with_capacity(stories.len());
    for group in stories.chunk_by(|a, b| a.scenario == b.scenario) {
        // The typical end has three turns for each of the other's, since it holds the sentences of the steps.
        turns.extend((0..group.len()).map(|rank| rank.min(3 * (group.len() - 1 - rank))));
    }
    let mut queue: Vec<(usize, Story)> = turns.into_iter().zip(stories.drain(..)).collect();
    queue.sort_by_key(|(turn, _)| Reverse(*turn));
    while let Some((_, story)) = queue.pop() {
        if let Some(left) = room.checked_sub(size(&story)) {
            room = left;
            stories.push(story);
        }
    }
    stories.sort_by_key(|story| story.number);
}
