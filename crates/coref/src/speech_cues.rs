//! The cues by which the people on the scene are ranked as the speaker, or the addressee, of a quotation.

use crate::conversation::{Conversation, Exchange};
use crate::entities::Entities;
use crate::mentions::Form;
use crate::text::Text;
use crate::turns::Turn;
use crate::weights::{Cue, doublings, holds};

/// How many turns of an unbroken dialogue are searched for one that has a tag.
const MAX_TURNS_AHEAD: usize = 4;

/// How many exchanges are searched for a speaker's last partner.
const MAX_TURNS_BACK: usize = 8;

/// What is known when quotation number `quote` opens.
pub(crate) struct Scene<'a> {
    pub text: &'a Text<'a>,
    pub entities: &'a Entities,
    pub conversation: &'a Conversation,
    pub quote: usize,
}

impl Scene<'_> {
    pub fn speaker_cues(&self, entity: usize) -> [Cue; 34] {
        let (turn, previous, next) = (self.turn(), self.previous_turn(), self.next_turn());
        let referent = &self.entities.referents[entity];
        let last = self.conversation.exchanges.last();
        let spoke = last.is_some_and(|last| last.speaker == entity);
        let heard = last.is_some_and(|last| last.addressee == entity);
        let spoke_before = last.and_then(|last| self.last_speaker_but(last.speaker)) == Some(entity);
        let follows_tag = turn.follows_tag && !turn.answers;
        let follows_narration = !turn.follows_tag && !turn.answers;
        let was_asked = previous.is_some_and(|previous| previous.is_question);
        let (acted, acts_next) = (self.may_be(turn.actor_before, entity), self.may_be(turn.actor_after, entity));
        let turns_ahead = self.next_tagged_turn();
        let speaks_ahead = |parity| {
            turns_ahead.filter(|(turns, _)| turns % 2 == parity).map_or(0.0, |(_, it)| self.may_be(Some(it), entity))
        };
        let next_answers = next.filter(|next| next.answers);
        [
            ("bias", 1.0),
            ("narrator", holds(self.conversation.narrator == Some(entity))),
            ("has a name", holds(referent.bearer.is_some())),
            ("is a person", holds(referent.class.is_person())),
            ("never narrated", holds(referent.in_narration.last.is_none())),
            ("time since narrated", self.time_since_narrated(entity)),
            ("mentions", doublings(referent.mentions, 5)),
            ("has never spoken", holds(referent.last_turn.is_none())),
            ("turns since speaking", referent.last_turn.map_or(0.0, |last| doublings(self.quote - last - 1, 4))),
            // Straight after another quotation.
            ("answer: was spoken to", holds(turn.answers && heard)),
            ("answer: spoke before that", holds(turn.answers && spoke_before)),
            // After the last quotation's tag.
            ("after a tag: spoke last", holds(follows_tag && spoke)),
            ("after a tag: was spoken to", holds(follows_tag && heard)),
            ("after a tag: asked last", holds(follows_tag && spoke && was_asked)),
            ("after a tag: was asked", holds(follows_tag && heard && was_asked)),
            // After narration.
            ("after narration: spoke last", holds(follows_narration && turn.is_prompt && spoke)),
            ("after narration: was spoken to", holds(follows_narration && turn.is_prompt && heard)),
            ("after narration: was asked", holds(follows_narration && turn.is_prompt && heard && was_asked)),
            ("acted just before", holds(follows_narration) * acted),
            ("acted just before, and spoke last", holds(follows_narration && spoke) * acted),
            ("acted just before, in an opening", holds(!turn.is_prompt) * acted),
            ("acts just after", acts_next),
            ("acts just after, and was spoken to", holds(heard) * acts_next),
            ("acts just after a question", holds(turn.is_question) * acts_next),
            // What follows.
            ("speaks an even number of turns later", speaks_ahead(0)),
            ("speaks an odd number of turns later", speaks_ahead(1)),
            ("speaks next, after narration", self.speaks_next(entity) * holds(next_answers.is_none())),
            ("is called in the answer", self.may_be(next_answers.and_then(|next| next.vocative), entity)),
            // Names and forms of address.
            ("is called in the last turn", self.may_be(previous.and_then(|previous| previous.vocative), entity)),
            ("is called in this turn", self.may_be(turn.vocative, entity)),
            ("is named in this turn", holds(self.is_named(turn, entity))),
            ("is named in the last turn", holds(previous.is_some_and(|previous| self.is_named(previous, entity)))),
            ("has used this form of address", holds(self.has_had_address(|exchange| exchange.speaker == entity))),
            ("has had this form of address", holds(self.has_had_address(|exchange| exchange.addressee == entity))),
        ]
    }

    pub fn addressee_cues(&self, entity: usize, speaker: usize) -> [Cue; 26] {
        let (turn, next) = (self.turn(), self.next_turn());
        let referent = &self.entities.referents[entity];
        let last = self.conversation.exchanges.last();
        let spoke = last.is_some_and(|last| last.speaker == entity);
        let heard = last.is_some_and(|last| last.addressee == entity);
        let goes_on = last.is_some_and(|last| last.speaker == speaker);
        let is_narrator = self.conversation.narrator == Some(entity);
        let address = turn.address.map(|phrase| self.text.phrases.all[phrase].class);
        let is_called = self.may_be(turn.vocative, entity);
        let narrated_in = referent.in_narration.last.map(|phrase| self.text.phrases.all[phrase].sentence);
        [
            ("bias", 1.0),
            ("narrator", holds(is_narrator)),
            ("narrator, and an unknown name is called", holds(is_narrator && turn.vocative.is_some())),
            ("has a name", holds(referent.bearer.is_some())),
            (
                "has a name, and another is called",
                holds(referent.bearer.is_some() && turn.vocative.is_some()) * (1.0 - is_called),
            ),
            ("is a person", holds(referent.class.is_person())),
            ("never narrated", holds(referent.in_narration.last.is_none())),
            ("time since narrated", self.time_since_narrated(entity)),
            ("narrated just before", holds(narrated_in.is_some_and(|sentence| sentence + 1 >= turn.quote.open.0))),
            ("mentions", doublings(referent.mentions, 5)),
            ("has never spoken", holds(referent.last_turn.is_none())),
            ("turns since speaking", referent.last_turn.map_or(0.0, |last| doublings(self.quote - last - 1, 4))),
            ("spoke last", holds(spoke)),
            ("spoke just now", holds(spoke && turn.is_prompt)),
            ("is being answered", holds(spoke && turn.answers)),
            ("was spoken to by this speaker", holds(heard && goes_on && turn.is_prompt)),
            ("was spoken to by another", holds(heard && !goes_on)),
            ("is the last other speaker", holds(self.last_speaker_but(speaker) == Some(entity))),
            ("speaks next", self.speaks_next(entity)),
            ("acts just after", self.may_be(turn.actor_after, entity)),
            ("is called in this turn", is_called),
            ("is called in the next turn", self.may_be(next.and_then(|next| next.vocative), entity)),
            ("is named in this turn", holds(self.is_named(turn, entity)) * (1.0 - is_called)),
            ("has had this form of address", holds(self.has_had_address(|exchange| exchange.addressee == entity))),
            ("has the gender addressed", holds(address.is_some_and(|it| it.has_gender() && it == referent.class))),
            ("has the other gender", holds(address.is_some_and(|class| class.clashes_with(referent.class)))),
        ]
    }

    fn turn(&self) -> &Turn {
        &self.text.turns[self.quote]
    }

    /// The turn before, unless long narration parts the two.
    fn previous_turn(&self) -> Option<&Turn> {
        self.text.turns[..self.quote].last().filter(|_| self.turn().is_prompt)
    }

    /// The turn after, unless long narration parts the two.
    fn next_turn(&self) -> Option<&Turn> {
        self.text.turns.get(self.quote + 1).filter(|next| next.is_prompt)
    }

    /// How many answers later a turn names its speaker, and the phrase that does.
    fn next_tagged_turn(&self) -> Option<(usize, usize)> {
        let answers = self.text.turns[self.quote + 1..].iter().take(MAX_TURNS_AHEAD).take_while(|turn| turn.answers);
        (1..).zip(answers).find_map(|(turns, turn)| Some((turns, turn.source.phrase()?)))
    }

    fn speaks_next(&self, entity: usize) -> f32 {
        self.may_be(self.next_turn().and_then(|next| next.source.phrase()), entity)
    }

    /// 1 if `phrase` refers to `entity`; a half if it is a "he" or "she" further on that could.
    fn may_be(&self, phrase: Option<usize>, entity: usize) -> f32 {
        let Some(phrase) = phrase else { return 0.0 };
        let class = self.entities.referents[entity].class;
        let found = &self.text.phrases.all[phrase];
        match self.entities.of_phrase[phrase] {
            Some(own) => holds(own == entity),
            None => 0.5 * holds(found.form != Form::Name && class.has_gender() && class == found.class),
        }
    }

    fn is_named(&self, turn: &Turn, entity: usize) -> bool {
        self.entities.referents[entity].bearer.is_some_and(|bearer| turn.names.contains(&bearer))
    }

    fn time_since_narrated(&self, entity: usize) -> f32 {
        let last = self.entities.referents[entity].in_narration.last;
        last.map_or(0.0, |phrase| {
            doublings(self.turn().quote.open.0.abs_diff(self.text.phrases.all[phrase].sentence), 6)
        })
    }

    fn recent_exchanges(&self) -> impl Iterator<Item = (&Exchange, &Turn)> {
        self.conversation.exchanges.iter().zip(&self.text.turns[..self.quote]).rev().take(MAX_TURNS_BACK)
    }

    fn last_speaker_but(&self, excepted: usize) -> Option<usize> {
        self.recent_exchanges().map(|(exchange, _)| exchange.speaker).find(|&speaker| speaker != excepted)
    }

    /// Whether a recent exchange that passes `test` used this turn's form of address, such as "sir" or "Tom".
    fn has_had_address(&self, test: impl Fn(&Exchange) -> bool) -> bool {
        let word = |turn: &Turn| turn.address.map(|phrase| self.text.lemma(&self.text.phrases.all[phrase]));
        let own = word(self.turn());
        own.is_some() && self.recent_exchanges().any(|(exchange, turn)| test(exchange) && word(turn) == own)
    }
}
