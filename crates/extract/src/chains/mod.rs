//! Event chains: for each entity of a document, the verbs that it is an argument of, in text order.
//!
//! An event is a verb's lemma and the role that the entity fills, under NaChos's names: `nsubj`, `nsubjpass`,
//! `agent`, `dobj`, `iobj` and `prep_at`. The verb "be" yields none. An entity takes part in a verb once, in the
//! first of those roles that it fills.

mod participants;
pub(crate) mod roles;

use errand_artifacts::{
    Chain, Chains, ChainsBuilder, Document, Event, Funnel, Sentence, Status, Story, StorySentence, Verb,
};

use errand_coref::Aliases;

use crate::status;
use participants::Participants;
use roles::{Argument, Clauses, safe_name};

/// The most other arguments that an event records, which keeps a story linear in its document.
const MAX_OTHER_ARGUMENTS: usize = 8;

/// Which verbs have a subject.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Subjects {
    /// Also those that share one by conjunction or control: "I ate and *paid*", "I went to *pay*".
    #[default]
    Carried,
    /// Only those that the tree gives one.
    Stated,
}

/// What becomes of the narrator's "we".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Narrators {
    /// Its events join those of "I", who takes part in them: "We sat down. I ordered. We paid." is one chain.
    #[default]
    Joined,
    /// It keeps its own chain, as every other entity does.
    Apart,
}

/// Which events the chains hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Events {
    /// Those that the text asserts, once or as a habit.
    #[default]
    Asserted,
    /// Also those that it denies or only supposes.
    All,
}

/// How chains are read from a document.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// Which verbs have a subject.
    pub subjects: Subjects,
    /// What becomes of the narrator's "we".
    pub narrators: Narrators,
    /// Which events the chains hold.
    pub events: Events,
    /// Who is called what, where you know better than the resolver.
    pub aliases: Aliases,
}

impl Settings {
    /// Every event, whatever its status, as in Rudinger et al. (2015).
    pub const PAPER: Self =
        Self { subjects: Subjects::Carried, narrators: Narrators::Joined, events: Events::All, aliases: Aliases::NONE };

    /// Every event, with only the subjects and entities that the input states.
    pub const LITERAL: Self =
        Self { subjects: Subjects::Stated, narrators: Narrators::Apart, events: Events::All, aliases: Aliases::NONE };
}

/// The chains of `document` under the default [`Settings`]. The story is numbered by `builder` but not pushed to it.
pub fn story(document: &Document, builder: &mut ChainsBuilder) -> Story {
    story_with(document, &Settings::default(), builder)
}

/// The chains of `document`, in the order of its entities. An entity without an event has no chain.
pub fn story_with(document: &Document, settings: &Settings, builder: &mut ChainsBuilder) -> Story {
    let (document, cast) = settings.aliases.apply(document);
    let document = &*document;
    let participants = Participants::new(document, &cast, settings.narrators);
    let statuses = status::of_document(document);
    let mut events: Vec<Vec<Event>> = vec![Vec::new(); document.entities.len()];
    let mut sentences = Vec::new();
    for (index, sentence) in document.sentences.iter().enumerate() {
        let clauses = Clauses::new(sentence);
        let mut has_event = false;
        for arguments in clauses.arguments(settings.subjects).chunk_by(|a, b| a.verb == b.verb) {
            let status = statuses.get(index, arguments[0].verb);
            if settings.events == Events::Asserted && !status.is_some_and(Status::is_asserted) {
                continue;
            }
            let frame = Frame { index, sentence, clauses: &clauses, arguments, status };
            for argument in arguments {
                for participant in participants.at(index, argument.word) {
                    let last = events[participant].last().and_then(|event| event.verb.as_deref());
                    if last.is_none_or(|verb| (verb.sentence as usize, verb.word as usize) != (index, argument.verb)) {
                        let is_own = |word| participants.at(index, word).any(|other| other == participant);
                        events[participant].push(frame.event(argument, is_own, builder));
                        has_event = true;
                    }
                }
            }
        }
        if has_event {
            sentences.push(StorySentence { index: index as u32, line: sentence.line, text: sentence.text() });
        }
    }
    let chains = (events.into_iter().enumerate().filter(|(_, events)| !events.is_empty()))
        .map(|(entity, events)| Chain { participant: Some(builder.word(&participants.name(entity))), events })
        .collect();
    Story {
        cast: cast.characters(document),
        file: document.file.to_string(),
        sentences,
        fields: document.fields.clone(),
        narrative: crate::narrative::narrative(document, &statuses),
        ..Story::new(document.id.as_str(), chains)
    }
}

/// One verb and all its arguments.
struct Frame<'a> {
    index: usize,
    sentence: &'a Sentence,
    clauses: &'a Clauses<'a>,
    arguments: &'a [Argument],
    status: Option<Status>,
}

impl Frame<'_> {
    /// The event of the participant that fills `own`, and whose mentions are the words for which `is_own` holds.
    fn event(&self, own: &Argument, is_own: impl Fn(usize) -> bool, builder: &mut ChainsBuilder) -> Event {
        let lemma = |word| safe_name(self.sentence.lemma(word));
        let others = self.arguments.iter().take(2 * MAX_OTHER_ARGUMENTS).filter(|other| !is_own(other.word));
        let arguments = (others.take(MAX_OTHER_ARGUMENTS))
            .map(|other| (builder.word(&self.clauses.role_name(other.role)), builder.word(&lemma(other.word))))
            .collect();
        let particle = self.clauses.particle(own.verb).map(|word| builder.word(&lemma(word)));
        Event {
            kind: builder.event(&format!("{}->{}", lemma(own.verb), self.clauses.role_name(own.role))),
            relevant: self.sentence.words[own.verb].relevant,
            verb: Some(Box::new(Verb {
                sentence: self.index as u32,
                word: own.verb as u32,
                particle,
                arguments,
                status: self.status,
                offsets: self.sentence.offsets.get(own.verb).copied(),
            })),
        }
    }
}

/// What extraction kept of one document. [`Funnel::add`] sums these over a corpus.
pub fn funnel(document: &Document, story: &Story) -> Funnel {
    let mut funnel = Funnel::default();
    let lengths = || story.chains.iter().map(|chain| chain.events.len() as u64);
    funnel.filter("sentences with an event", story.sentences.len() as u64, document.sentences.len() as u64);
    funnel.count("entities", document.entities.len() as u64);
    funnel.filter("chains of two events or more", lengths().filter(|&n| n > 1).count() as u64, lengths().len() as u64);
    funnel.count("events", lengths().sum());
    funnel
}

/// The words that yield an event when they head a mention, as sorted pairs of sentence and word index.
pub fn event_heads(document: &Document) -> Vec<(u32, u32)> {
    let mut heads = Vec::new();
    for (index, sentence) in document.sentences.iter().enumerate() {
        let arguments = Clauses::new(sentence).arguments(Subjects::Carried);
        heads.extend(arguments.iter().map(|argument| (index as u32, argument.word as u32)));
    }
    heads.sort_unstable();
    heads.dedup();
    heads
}

/// The mentions that yield events, as pairs of an index into the entities and one into that entity's mentions.
pub fn event_mentions(document: &Document) -> Vec<(usize, usize)> {
    let heads = event_heads(document);
    let mut found = Vec::new();
    for (index, entity) in document.entities.iter().enumerate() {
        let mentions = entity.mentions.iter().enumerate();
        let yielding = mentions.filter(|(_, mention)| heads.binary_search(&(mention.sentence, mention.head)).is_ok());
        found.extend(yielding.map(|(at, _)| (index, at)));
    }
    found
}

/// Renames every role `prep_*` to `prep`, in events and in their arguments, as InScript names no preposition.
pub fn merge_prepositions(mut chains: Chains) -> Chains {
    for name in &mut chains.events {
        if let Some(at) = name.find("->prep_") {
            name.truncate(at + "->prep".len());
        }
    }
    let events = chains.stories.iter_mut().flat_map(|story| &mut story.chains).flat_map(|chain| &mut chain.events);
    let roles = events.flat_map(|event| &mut event.verb).flat_map(|verb| &mut verb.arguments).map(|(role, _)| role);
    let prep = chains.words.len() as u32;
    roles.filter(|role| chains.words[**role as usize].starts_with("prep_")).for_each(|role| *role = prep);
    chains.words.push("prep".to_owned());
    // The builder gives equal names one number and sorts them again.
    let mut builder = ChainsBuilder::default();
    builder.append(chains);
    builder.finish()
}
