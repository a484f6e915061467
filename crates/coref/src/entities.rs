//! The entities found so far, and what the text has said about each.

use crate::mentions::{Form, Function, Phrase};
use crate::words::{Class, Pronoun};

/// How many of the latest entities, and of the latest people, a phrase chooses from.
const RECENT: usize = 24;

/// What is left of a mention's weight after each sentence, in the short and in the long run. They are set by hand, for
/// half-lives of one sentence and of ten.
const SHORT_DECAY: f32 = 0.5;
const LONG_DECAY: f32 = 0.93;

/// What is known about one entity.
pub(crate) struct Referent {
    /// Its latest phrase. Until one is recorded, the phrase ahead for which it was made.
    pub last: Option<usize>,
    /// Its latest phrase that is a noun or a name.
    pub last_noun: Option<usize>,
    pub mentions: usize,
    pub class: Class,
    pub plural: bool,
    /// The latest third-person pronoun used for it.
    pub pronoun: Option<Pronoun>,
    /// Whether it is the narrator, the reader or someone's "we", which no third-person phrase takes up.
    pub is_deictic: bool,
    /// Its name, as an index into the text's bearers of names.
    pub bearer: Option<usize>,
    /// The latest quotation that it spoke.
    pub last_turn: Option<usize>,
    pub in_narration: Salience,
    pub in_speech: Salience,
}

impl Referent {
    /// Its salience where `phrase` stands. The narration and the speech in it are about different people.
    pub fn salience_at(&self, phrase: &Phrase) -> &Salience {
        if phrase.quote.is_some() { &self.in_speech } else { &self.in_narration }
    }
}

/// How much the narration, or the speech, has lately been about an entity. Time is [`Phrase::clock`].
#[derive(Default)]
pub(crate) struct Salience {
    /// Its latest phrase there.
    pub last: Option<usize>,
    /// When it was last a subject.
    pub last_subject: Option<usize>,
    clock: usize,
    short_run: f32,
    long_run: f32,
}

impl Salience {
    /// Its mentions, each weighing less as it recedes from `phrase`, within a sentence or two.
    pub fn short_run(&self, phrase: &Phrase) -> f32 {
        self.short_run * SHORT_DECAY.powi(self.elapsed(phrase))
    }

    /// The same over a page or so.
    pub fn long_run(&self, phrase: &Phrase) -> f32 {
        self.long_run * LONG_DECAY.powi(self.elapsed(phrase))
    }

    fn elapsed(&self, phrase: &Phrase) -> i32 {
        phrase.clock.saturating_sub(self.clock).min(100) as i32
    }

    fn record(&mut self, index: usize, phrase: &Phrase) {
        self.short_run = self.short_run(phrase) + 1.0;
        self.long_run = self.long_run(phrase) + 1.0;
        self.clock = phrase.clock;
        self.last = Some(index);
        if phrase.function == Function::Subject {
            self.last_subject = Some(phrase.clock);
        }
    }
}

/// Entities, numbered in the order in which they were made.
pub(crate) struct Entities {
    pub referents: Vec<Referent>,
    /// The entity of each phrase that has been resolved.
    pub of_phrase: Vec<Option<usize>>,
    /// The entities that a third-person phrase may take up, latest first.
    pub recent: Vec<usize>,
    /// The same for "he" and "she", which reach further back.
    pub recent_people: Vec<usize>,
}

impl Entities {
    pub fn new(phrases: usize) -> Self {
        Self { referents: Vec::new(), of_phrase: vec![None; phrases], recent: Vec::new(), recent_people: Vec::new() }
    }

    /// A new entity that nothing has mentioned yet.
    pub fn add(&mut self, class: Class, plural: bool) -> usize {
        self.referents.push(Referent {
            last: None,
            last_noun: None,
            mentions: 0,
            class,
            plural,
            pronoun: None,
            is_deictic: false,
            bearer: None,
            last_turn: None,
            in_narration: Salience::default(),
            in_speech: Salience::default(),
        });
        self.referents.len() - 1
    }

    /// A new entity for the narrator, the reader or someone's "we".
    pub fn add_deictic(&mut self, plural: bool) -> usize {
        let entity = self.add(Class::Person, plural);
        self.referents[entity].is_deictic = true;
        entity
    }

    /// Gives phrase number `index` to `entity`, which takes its gender if it has none.
    pub fn assign(&mut self, index: usize, phrase: &Phrase, entity: usize) {
        self.of_phrase[index] = Some(entity);
        let referent = &mut self.referents[entity];
        referent.last = referent.last.or(Some(index));
        let says_more = phrase.class.has_gender() || phrase.class.is_person() && !referent.class.is_person();
        // A form of address is given to the addressee, who is too often a guess to take a gender from it.
        if says_more && !referent.class.has_gender() && phrase.function != Function::Vocative {
            referent.class = phrase.class;
        }
    }

    /// Makes `entity` as salient as its mention by phrase number `index` makes it. This follows text order, though
    /// a few phrases are assigned ahead of it.
    pub fn record(&mut self, index: usize, phrase: &Phrase, entity: usize) {
        let referent = &mut self.referents[entity];
        // None of these makes its entity the one that the next "he" or "it" means.
        let is_spoken_deictic = phrase.is_deictic() && phrase.quote.is_some();
        if is_spoken_deictic || matches!(phrase.form, Form::Relative(_)) || phrase.function == Function::Vocative {
            return;
        }
        referent.last = Some(index);
        referent.mentions += 1;
        if phrase.quote.is_some() {
            referent.in_speech.record(index, phrase);
        } else {
            referent.in_narration.record(index, phrase);
        }
        if let Form::Pronoun(pronoun) = phrase.form {
            referent.pronoun = Some(pronoun);
        } else {
            referent.last_noun = Some(index);
            referent.plural = phrase.plural;
        }
        if !referent.is_deictic {
            put_first(&mut self.recent, entity);
            self.bring_on_stage(entity);
        }
    }

    /// Makes `entity` the latest of the people, if it may be one.
    pub fn bring_on_stage(&mut self, entity: usize) {
        let referent = &self.referents[entity];
        if !referent.plural && !referent.is_deictic && referent.class.may_be_person() {
            put_first(&mut self.recent_people, entity);
        }
    }
}

/// Moves `entity` to the front of a bounded list.
fn put_first(list: &mut Vec<usize>, entity: usize) {
    list.retain(|&other| other != entity);
    list.truncate(RECENT - 1);
    list.insert(0, entity);
}

/// `entities` without repeats, in order. There are few enough for a scan.
pub(crate) fn distinct(entities: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut found = Vec::new();
    for entity in entities {
        if !found.contains(&entity) {
            found.push(entity);
        }
    }
    found
}
