//! A narrative made from event chains alone, for NaChos's text form and for chains of format version 1.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use errand_artifacts::{
    Chain, Chains, Event, Narrative, NarrativeNoun, NarrativeSentence, NarrativeVerb, NounKind, Slot, Story, Token,
    VerbArgument,
};
use errand_narrative_chains::verb_and_role;

/// A sentence for each verb of `document`. Its longest chain is the protagonist's, unless one is named "i". Without
/// the verbs' places, the chains cannot be put in one order, and only that one is kept.
pub(super) fn narrative(chains: &Chains, document: &Story) -> Narrative {
    let name = |chain: &Chain| chain.participant.map(|word| chains.words[word as usize].as_str());
    let rank = |&at: &usize| (name(&document.chains[at]) != Some("i"), Reverse(document.chains[at].events.len()));
    let protagonist = (0..document.chains.len()).min_by_key(rank);

    // The events of each verb, each with its participant's name; the protagonist has none.
    type Events<'a> = Vec<(&'a Event, Option<&'a str>)>;
    let mut verbs: BTreeMap<(u32, u32), Events> = BTreeMap::new();
    for (at, chain) in document.chains.iter().enumerate() {
        let is_protagonist = Some(at) == protagonist;
        for (number, event) in (0..).zip(&chain.events) {
            let place = event.verb.as_ref().map(|verb| (verb.sentence, verb.word));
            if let Some(place) = place.or(is_protagonist.then_some((number, 0))) {
                let participant = (!is_protagonist).then(|| name(chain).unwrap_or("it"));
                verbs.entry(place).or_default().push((event, participant));
            }
        }
    }

    let mut narrative = Narrative::default();
    for (number, ((sentence, _), events)) in (0..).zip(verbs) {
        let token = |narrative: &mut Narrative, lemma: &str| Token {
            sentence: number,
            lemma: narrative.store(lemma),
            ..Token::default()
        };
        let first = events[0].0;
        let particle = first.verb.as_ref().and_then(|verb| verb.particle);
        let mut verb = NarrativeVerb {
            token: token(&mut narrative, verb_and_role(&chains.events[first.kind as usize]).0),
            particle: narrative.store(particle.map_or("", |word| &chains.words[word as usize])),
            status: first.verb.as_ref().and_then(|verb| verb.status),
            ..NarrativeVerb::default()
        };
        for (event, participant) in events {
            let role = verb_and_role(&chains.events[event.kind as usize]).1;
            let preposition = narrative.store(&role.strip_prefix("prep_").unwrap_or_default().replace('_', " "));
            verb.arguments.push(VerbArgument { slot: slot(role), preposition, noun: narrative.nouns.len() as u32 });
            let kind = match participant {
                None => NounKind::FirstPerson,
                Some("we" | "you" | "he" | "she" | "it" | "they") => NounKind::Pronoun,
                Some(_) => NounKind::Common,
            };
            let token = token(&mut narrative, participant.unwrap_or("i"));
            narrative.nouns.push(NarrativeNoun { token, kind, ..NarrativeNoun::default() });
        }
        narrative.verbs.push(verb);
        let kept = document.sentences.binary_search_by_key(&sentence, |kept| kept.index).ok();
        let (line, text) = kept.map_or((0, ""), |at| (document.sentences[at].line, &document.sentences[at].text));
        narrative.sentences.push(NarrativeSentence { line, text: text.into(), ..NarrativeSentence::default() });
    }
    narrative
}

fn slot(role: &str) -> Slot {
    match role {
        "dobj" | "obj" | "nsubjpass" => Slot::Object,
        "iobj" => Slot::Recipient,
        _ if role.starts_with("prep") => Slot::Oblique,
        _ => Slot::Subject,
    }
}
