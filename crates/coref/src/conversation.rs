//! "I", "we" and "you": the narrator and reader outside quotations, the speaker and addressee inside them.
//!
//! A tag such as "she said" names the speaker, and a name set off by commas the addressee. Otherwise each is chosen
//! from the people on the scene, by weighted cues.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::entities::{Entities, distinct};
use crate::mentions::Form;
use crate::names::Bearer;
use crate::quotes::Position;
use crate::resolution::Resolution;
use crate::speech_cues::Scene;
use crate::text::Text;
use crate::training::Subject;
use crate::turns::Source;
use crate::weights::Decision;
use crate::words::{Class, Pronoun};

/// How many of the latest people, and of the latest exchanges, supply candidates for a speaker or addressee.
const PEOPLE_ON_STAGE: usize = 6;
const EXCHANGES_IN_MIND: usize = 4;

/// How often a name must be used to a person who has another, to count as that person's nickname.
const MIN_USES_OF_NICKNAME: usize = 3;

/// The entities that speak and hear one quotation.
#[derive(Clone, Copy)]
pub(crate) struct Exchange {
    pub speaker: usize,
    pub addressee: usize,
}

/// Who has spoken to whom so far.
pub(crate) struct Conversation {
    /// The "I" of the narration, if it has one.
    pub narrator: Option<usize>,
    /// The "you" of the narration.
    reader: usize,
    /// The "we" of the narration.
    narrators_party: usize,
    /// The "we" of each speaker.
    parties: HashMap<usize, usize>,
    /// One for each quotation that the pass has reached.
    pub exchanges: Vec<Exchange>,
}

impl Conversation {
    pub fn new(text: &Text, entities: &mut Entities) -> Self {
        let has_narrator = text.phrases.all.iter().any(|it| it.form == Form::Pronoun(Pronoun::I) && it.quote.is_none());
        let narrator = has_narrator.then(|| entities.add_deictic(false));
        let (reader, narrators_party) = (entities.add_deictic(false), entities.add_deictic(true));
        let parties = narrator.map(|narrator| (narrator, narrators_party)).into_iter().collect();
        Self { narrator, reader, narrators_party, parties, exchanges: Vec::new() }
    }

    /// The parties to `quote`, if it is a quotation that the pass has reached.
    pub fn exchange(&self, quote: Option<usize>) -> Option<Exchange> {
        self.exchanges.get(quote?).copied()
    }

    /// Who speaks `quote`, or the narrator if it is `None`.
    pub fn speaker(&self, quote: Option<usize>) -> Option<usize> {
        if quote.is_some() { self.exchange(quote).map(|exchange| exchange.speaker) } else { self.narrator }
    }
}

impl<'a> Resolution<'a, '_> {
    /// The entity of "I", "we" or "you" in `quote`, or in the narration.
    pub fn deictic_referent(&mut self, pronoun: Pronoun, quote: Option<usize>) -> usize {
        let conversation = &mut self.conversation;
        match (pronoun, conversation.exchange(quote)) {
            (Pronoun::I, None) => *conversation.narrator.get_or_insert_with(|| self.entities.add_deictic(false)),
            (Pronoun::We, None) => conversation.narrators_party,
            (_, None) => conversation.reader,
            (Pronoun::I, Some(exchange)) => exchange.speaker,
            (Pronoun::We, Some(Exchange { speaker, addressee })) => {
                // Those who talk together mostly mean the same party.
                let shared = conversation.parties.get(&addressee).copied();
                let new_party = || shared.unwrap_or_else(|| self.entities.add_deictic(true));
                *conversation.parties.entry(speaker).or_insert_with(new_party)
            }
            (_, Some(exchange)) => exchange.addressee,
        }
    }

    /// Chooses the speaker and addressee of every quotation that opens before `position`.
    pub fn attribute_speech_before(&mut self, position: Position) {
        loop {
            let quote = self.conversation.exchanges.len();
            if self.text.turns.get(quote).is_none_or(|turn| turn.quote.open >= position) {
                return;
            }
            let speaker = self.choose_speaker(quote);
            let addressee = self.choose_addressee(quote, speaker);
            self.entities.referents[speaker].last_turn = Some(quote);
            self.entities.bring_on_stage(speaker);
            self.conversation.exchanges.push(Exchange { speaker, addressee });
        }
    }

    fn choose_speaker(&mut self, quote: usize) -> usize {
        let turn = &self.text.turns[quote];
        match (turn.source, self.conversation.exchanges.last()) {
            (Source::Phrase(phrase), _) => return self.resolve_ahead(phrase),
            (Source::Resumed, Some(last)) => return last.speaker,
            (Source::Reply, Some(last)) => return last.addressee,
            _ => {}
        }
        let mut candidates = self.people_on_stage(quote);
        // Nobody answers their own speech.
        let answered = self.conversation.exchanges.last().filter(|_| turn.answers).map(|last| last.speaker);
        candidates.retain(|&entity| Some(entity) != answered);
        let scene = Scene { text: self.text, entities: &self.entities, conversation: &self.conversation, quote };
        let with_cues = candidates.into_iter().map(|entity| (entity, scene.speaker_cues(entity)));
        let chosen =
            self.chooser.choose(Decision::Speaker, turn.first_i.map_or(Subject::Unspoken, Subject::Phrase), with_cues);
        chosen.unwrap_or_else(|| self.entities.add(Class::Person, false))
    }

    fn choose_addressee(&mut self, quote: usize, speaker: usize) -> usize {
        let turn = &self.text.turns[quote];
        // A name that the narration never uses may be one more name for someone on the scene, such as the narrator.
        let called = turn.vocative.filter(|&phrase| self.text.is_narrated_name(phrase));
        let stated = called.or(turn.addressee).map(|phrase| self.resolve_ahead(phrase));
        if let Some(addressee) = stated.filter(|&addressee| addressee != speaker) {
            return addressee;
        }
        let mut candidates = self.people_on_stage(quote);
        let called = turn.vocative.and_then(|phrase| self.entities.of_phrase[phrase]).filter(|&it| it != speaker);
        candidates.retain(|&entity| entity != speaker);
        let scene = Scene { text: self.text, entities: &self.entities, conversation: &self.conversation, quote };
        let with_cues = candidates.into_iter().map(|entity| (entity, scene.addressee_cues(entity, speaker)));
        let chosen = self.chooser.choose(
            Decision::Addressee,
            turn.first_you.map_or(Subject::Unspoken, Subject::Phrase),
            with_cues,
        );
        chosen.or(called).unwrap_or_else(|| self.entities.add(Class::Person, false))
    }

    /// Those who may speak or hear `quote`. The names in and just after it are resolved ahead for this.
    fn people_on_stage(&mut self, quote: usize) -> Vec<usize> {
        let (turns, phrases) = (&self.text.turns, &self.text.phrases.all);
        let turn = &turns[quote];
        let later = &turns[quote + 1..turns.len().min(quote + 1 + EXCHANGES_IN_MIND)];
        let later_speakers = later.iter().take_while(|turn| turn.is_prompt).filter_map(|turn| turn.source.phrase());
        let next_vocative = later.first().filter(|turn| turn.is_prompt).and_then(|turn| turn.vocative);
        let nearby = [turn.vocative, next_vocative, turn.actor_after].into_iter().flatten().chain(later_speakers);
        let mut people: Vec<usize> = self.conversation.narrator.into_iter().collect();
        for phrase in nearby {
            let is_next_subject = Some(phrase) == turn.actor_after && turn.source.phrase().is_none();
            let is_narrator = phrases[phrase].form == Form::Pronoun(Pronoun::I);
            if phrases[phrase].form == Form::Name || is_narrator || is_next_subject {
                people.push(self.resolve_ahead(phrase));
            }
        }
        people.extend(turn.actor_before.and_then(|phrase| self.entities.of_phrase[phrase]));
        let exchanges = self.conversation.exchanges.iter().rev().take(EXCHANGES_IN_MIND);
        people.extend(exchanges.flat_map(|exchange| [exchange.speaker, exchange.addressee]));
        let is_narrated = |entity: &&usize| self.entities.referents[**entity].in_narration.last.is_some();
        people.extend(self.entities.recent_people.iter().filter(is_narrated).take(PEOPLE_ON_STAGE));
        distinct(people)
    }

    /// For each entity whose name only ever occurs in speech, the person who is mostly addressed by it: the narrator
    /// of "Come here, Watson".
    pub fn nicknames(&self) -> HashMap<usize, usize> {
        let mut hearers = BTreeMap::<usize, Vec<usize>>::new();
        for (turn, exchange) in self.text.turns.iter().zip(&self.conversation.exchanges) {
            let called = turn.vocative.filter(|&phrase| !self.text.is_narrated_name(phrase));
            if let Some(entity) = called.and_then(|phrase| self.entities.of_phrase[phrase]) {
                hearers.entry(entity).or_default().push(exchange.addressee);
            }
        }
        let mut nicknames = HashMap::default();
        for (entity, mut hearers) in hearers {
            hearers.sort_unstable();
            let Some(usual) = hearers.chunk_by(|a, b| a == b).find(|same| 2 * same.len() > hearers.len()) else {
                continue;
            };
            let (own, hearer) = (&self.entities.referents[entity], &self.entities.referents[usual[0]]);
            // "Charlotte" may be Miss Bartlett.
            let [name, hearers_name] = [own, hearer].map(|it| it.bearer.map(|bearer| &self.text.names.bearers[bearer]));
            let completes =
                name.is_some_and(Bearer::has_only_given_name) && hearers_name.is_some_and(Bearer::has_only_surname);
            let is_frequent = usual.len() >= MIN_USES_OF_NICKNAME && own.mentions < usual.len();
            let is_likely = hearers_name.is_none() || completes || is_frequent;
            if is_likely && !own.class.clashes_with(hearer.class) {
                nicknames.insert(entity, usual[0]);
            }
        }
        nicknames
    }
}
