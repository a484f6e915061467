//! The cues by which a name or noun phrase ranks the entities that it may refer to.

use crate::conversation::Conversation;
use crate::description::{Description, Determiner};
use crate::entities::Referent;
use crate::mentions::{Form, Function};
use crate::text::Text;
use crate::weights::{Cue, doublings, holds};
use crate::words::{Class, is_general, is_kin};

/// A thing that has not been mentioned for this many sentences is probably another of its kind.
const OUT_OF_MIND: usize = 30;

pub(crate) struct NounCandidate<'a> {
    pub entity: usize,
    pub referent: &'a Referent,
    /// The latest phrase with the same head that it was called by, if any.
    pub namesake: Option<&'a Description<'a>>,
    /// How many other entities have been called by that head since.
    pub namesake_rank: Option<usize>,
    /// How many other entities of its kind have been mentioned since, if it is among the latest.
    pub recency_rank: Option<usize>,
}

/// The cues that phrase number `index`, worded as `own`, refers to `candidate`.
pub(crate) fn cues(
    text: &Text,
    conversation: &Conversation,
    index: usize,
    own: &Description,
    candidate: &NounCandidate,
) -> [Cue; 68] {
    let NounCandidate { entity, referent, namesake, namesake_rank, recency_rank } = *candidate;
    let phrase = own.phrase;
    let last = &text.phrases.all[referent.last.unwrap_or(index)];
    let distance = phrase.sentence.abs_diff(last.sentence);
    let salience = referent.salience_at(phrase);

    let (same_head, new_head) = (namesake.is_some(), namesake.is_none());
    let earlier = |test: &dyn Fn(&Description) -> bool| holds(namesake.is_some_and(test));
    let shared = namesake.map_or(0, |other| own.modifiers.iter().filter(|word| other.modifiers.contains(word)).count());
    let adds = same_head && own.modifiers.len() > shared;
    let drops = namesake.is_some_and(|other| other.modifiers.len() > shared);
    let owners = own.owner.zip(namesake.and_then(|other| other.owner));
    let owners_differ = owners.is_some_and(|(own, other)| own != other);
    let has = |determiner| own.determiner == determiner;
    let is_general = is_general(own.key);
    let exchange = conversation.exchanges.last();
    let spoke = exchange.is_some_and(|exchange| exchange.speaker == entity);
    let heard = exchange.is_some_and(|exchange| exchange.addressee == entity);
    let speaks = text.speech_of(index).map(|quote| &text.turns[quote]);
    let is_subject = phrase.function == Function::Subject;
    [
        ("bias", 1.0),
        ("distance", doublings(distance, 7)),
        ("same sentence", holds(distance == 0)),
        ("out of mind", holds(distance > OUT_OF_MIND && own.owner.is_none())),
        ("mentions", doublings(referent.mentions, 4)),
        ("long-run salience", salience.long_run(phrase).ln_1p()),
        ("only on the other level", holds(salience.last.is_none())),
        ("has a name", holds(referent.bearer.is_some())),
        ("latest of its kind", holds(recency_rank == Some(0))),
        // The phrase itself.
        ("indefinite", holds(has(Determiner::Indefinite))),
        ("bare", holds(has(Determiner::Bare))),
        ("bare plural", holds(has(Determiner::Bare) && phrase.plural)),
        ("contrastive", holds(has(Determiner::Contrastive))),
        ("demonstrative", holds(has(Determiner::Demonstrative))),
        ("owned", holds(own.owner.is_some())),
        ("has a clause", holds(own.has_clause)),
        ("has a complement", holds(own.has_complement)),
        ("plural", holds(phrase.plural)),
        ("subject", holds(is_subject)),
        ("a time", holds(phrase.class == Class::Time)),
        ("abstract", holds(phrase.class == Class::Abstract)),
        ("a place", holds(phrase.class == Class::Place)),
        ("an unknown name", holds(phrase.class == Class::Name)),
        ("one", holds(own.lemma == "one")),
        (
            "someone or anyone",
            holds(own.lemma.len() > 4 && (own.lemma.ends_with("one") || own.lemma.ends_with("body"))),
        ),
        // Its likeness to an earlier phrase with the same head.
        ("same head", holds(same_head)),
        ("same head: distance", namesake.map_or(0.0, |it| doublings(phrase.sentence.abs_diff(it.phrase.sentence), 7))),
        ("same head: rank", doublings(namesake_rank.unwrap_or(0), 3)),
        ("same head: frequency nearby", holds(same_head) * doublings(text.use_around(phrase, phrase).frequency, 3)),
        ("same head: general noun", holds(same_head && is_general)),
        ("same head: relative", holds(same_head && is_kin(own.key))),
        ("same head: last was a pronoun", holds(same_head && matches!(last.form, Form::Pronoun(_)))),
        ("same head: definite", holds(same_head && own.is_definite())),
        ("same owner", holds(owners.is_some() && !owners_differ)),
        ("another owner", holds(owners_differ)),
        ("only one is owned", earlier(&|other| other.owner.is_some() != own.owner.is_some())),
        ("shares a modifier", holds(shared > 0)),
        ("adds a modifier", holds(adds)),
        ("drops a modifier", holds(drops)),
        ("changes a modifier", holds(adds && drops)),
        ("same wording", earlier(&|other| !adds && !drops && other.determiner == own.determiner)),
        ("a synonym", earlier(&|other| other.lemma != own.lemma)),
        ("another number", earlier(&|other| other.phrase.plural != phrase.plural)),
        ("a name and a noun", earlier(&|other| other.phrase.form != phrase.form)),
        ("earlier was predicate", earlier(&|other| other.phrase.function == Function::Predicate)),
        ("earlier was bare", earlier(&|other| other.determiner == Determiner::Bare && other.phrase.form == Form::Noun)),
        ("earlier was indefinite", earlier(&|other| other.determiner == Determiner::Indefinite)),
        ("earlier was contrastive", earlier(&|other| other.determiner == Determiner::Contrastive)),
        // A new word for someone just mentioned.
        ("new head: rank", holds(new_head) * doublings(recency_rank.unwrap_or(0), 3)),
        ("new head: distance", holds(new_head) * doublings(distance, 5)),
        ("new head: same sentence", holds(new_head && distance == 0)),
        ("new head: short-run salience", holds(new_head) * salience.short_run(phrase).ln_1p()),
        ("new head: general noun", holds(new_head && is_general)),
        ("new head: relative", holds(new_head && is_kin(own.key))),
        ("new head: owned", holds(new_head && own.owner.is_some())),
        ("new head: demonstrative", holds(new_head && has(Determiner::Demonstrative))),
        ("new head: subject", holds(new_head && is_subject)),
        ("new head: has a name", holds(new_head && referent.bearer.is_some())),
        ("new head: has had no noun", holds(new_head && referent.last_noun.is_none())),
        ("new head: same gender", holds(new_head && phrase.class.has_gender() && phrase.class == referent.class)),
        ("new head: adds a gender", holds(new_head && phrase.class.has_gender() && !referent.class.has_gender())),
        // Speech.
        ("text has speech", holds(!text.turns.is_empty())),
        ("is a party to the speech", holds(phrase.quote.is_some() && (spoke || heard))),
        ("has spoken", holds(phrase.quote.is_none() && referent.last_turn.is_some())),
        ("would speak", holds(speaks.is_some())),
        ("would speak after being spoken to", holds(speaks.is_some() && heard)),
        ("would answer itself", holds(speaks.is_some_and(|turn| turn.answers) && spoke)),
        ("has just been spoken to", holds(phrase.quote.is_none() && heard && text.follows_speech(phrase))),
    ]
}
