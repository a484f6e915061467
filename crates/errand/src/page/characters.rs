//! The named people of each document as the characters of a report.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use errand_artifacts::{Chains, Event, Story};
use errand_report::{Answer, Character, Page, Quote};

use super::quotes::{self, Quoter};

/// Someone who takes part in fewer events is only named in passing. The page's list says this number.
const LEAST_EVENTS: usize = 3;

/// Puts the named people of `chains` on `page`, those with the most events first. Their sentences lead to the stories
/// that are on the page by then.
pub(crate) fn add_characters(page: &mut Page, chains: &Chains) {
    let quoter = Quoter::new(&page.stories);
    page.characters = chains.stories.iter().flat_map(|story| characters(chains, story, &quoter)).collect();
    page.characters.sort_by_key(|character| Reverse(character.events));
}

fn characters(chains: &Chains, story: &Story, quoter: &Quoter) -> Vec<Character> {
    let mut events: HashMap<&str, Vec<&Event>> = HashMap::new();
    for chain in &story.chains {
        if let Some(name) = chain.participant {
            events.entry(&chains.words[name as usize]).or_default().extend(&chain.events);
        }
    }
    let narrative = &story.narrative;
    let verbs = narrative.verbs.iter().filter_map(|verb| Some((narrative.offsets(&verb.token)?.start, &verb.token)));
    let verbs: HashMap<_, _> = verbs.collect();
    let quote = |event: &&Event| -> Option<Quote> {
        let verb = event.verb.as_deref()?;
        let sentence = &story.sentences[story.sentences.binary_search_by_key(&verb.sentence, |it| it.index).ok()?];
        let token = verb.offsets.and_then(|offsets| verbs.get(&offsets.start));
        let marked = token.map_or(0..0, |token| token.bytes.start as usize..token.bytes.end as usize);
        Some(quoter.quote(&story.id, sentence.line, sentence.text.clone(), marked))
    };

    let mut characters = Vec::new();
    // People known only by a noun, and a nameless narrator, are in lower case.
    for person in story.cast.iter().filter(|person| person.name.contains(char::is_uppercase)) {
        let Some(events) = events.remove(person.name.as_str()).filter(|it| it.len() >= LEAST_EVENTS) else { continue };
        let mut by_verb: BTreeMap<String, Vec<&Event>> = BTreeMap::new();
        for &event in &events {
            by_verb.entry(label(chains, event)).or_default().push(event);
        }
        let mut actions = Vec::new();
        for (activity, events) in by_verb {
            let mut quotes: Vec<Quote> = events.iter().filter_map(quote).collect();
            quotes::spread(&mut quotes);
            actions.push(Answer { activity, count: events.len() as u64, quotes, ..Answer::default() });
        }
        actions.sort_by_key(|action| Reverse(action.count));
        characters.push(Character {
            name: person.name.clone(),
            other_names: person.other_names.clone(),
            document: story.id.clone(),
            events: events.len() as u64,
            actions,
        });
    }
    characters
}

/// An event in words: "sit down" for its subject, else "tell (as object)" or "speak to (as object)".
fn label(chains: &Chains, event: &Event) -> String {
    let kind = &chains.events[event.kind as usize];
    let (verb, role) = kind.rsplit_once("->").unwrap_or((kind, "nsubj"));
    let particle = event.verb.as_ref().and_then(|verb| verb.particle).map(|word| chains.words[word as usize].as_str());
    let preposition = role.strip_prefix("prep_").map(|words| words.replace('_', " "));
    let side = (!matches!(role, "nsubj" | "agent")).then_some("(as object)");
    let words: Vec<&str> = [Some(verb), particle, preposition.as_deref(), side].into_iter().flatten().collect();
    words.join(" ")
}
