//! What the text around each quotation says about its speaker and addressee.
//!
//! Printed dialogue gives each speaker a paragraph. So quotations in one paragraph are one turn, the narration in it
//! is about the speaker, and the next paragraph's speech is the answer.

use std::ops::Range;

use errand_artifacts::{Rel, Upos};

use crate::mentions::{Form, Function, Phrase, Phrases};
use crate::quotes::{Position, Quotations, Quote};
use crate::tree::LowerTree;
use crate::words::{Class, Pronoun, among};

const SPEECH: &str = "say ask tell reply answer cry shout yell scream call whisper murmur mutter exclaim add continue \
    explain respond remark observe declare announce insist demand repeat think wonder begin snap sigh laugh agree \
    suggest inquire promise warn protest admit interrupt return write greet";

/// The most words between a quotation and the verb or speaker of the tag that follows it.
const TAG_REACH: usize = 5;

/// Speech after more sentences of narration than this is no answer to the speech before.
const MAX_PAUSE: usize = 3;

/// The most names of one quotation that are noted.
const MAX_NAMES: usize = 16;

/// One quotation, and what stands in and around it. Phrases are given by their numbers.
pub(crate) struct Turn {
    pub quote: Quote,
    pub source: Source,
    /// The phrase by which its tag names the addressee: "she told him".
    pub addressee: Option<usize>,
    /// Its first form of address, such as "sir" or "Ann".
    pub address: Option<usize>,
    /// Its first form of address that is a name.
    pub vocative: Option<usize>,
    pub first_i: Option<usize>,
    pub first_you: Option<usize>,
    /// The bearers of the names in it.
    pub names: Vec<usize>,
    /// The person who acts in the sentence of narration before it, and in the one after it.
    pub actor_before: Option<usize>,
    pub actor_after: Option<usize>,
    /// Whether it comes straight after the last quotation, or opens the next paragraph.
    pub answers: bool,
    /// Whether only the last quotation's tag comes between them.
    pub follows_tag: bool,
    /// Whether it comes soon enough after the last quotation to be part of the same conversation.
    pub is_prompt: bool,
    pub is_question: bool,
}

impl Turn {
    /// Whether it comes straight after a question that `last` puts to a stated hearer.
    fn replies_to(&self, last: &Self) -> bool {
        last.is_question && last.vocative.or(last.addressee).is_some() && (self.answers || self.follows_tag)
    }
}

/// How a quotation's speaker is known.
#[derive(Clone, Copy)]
pub(crate) enum Source {
    /// This phrase names the speaker.
    Phrase(usize),
    /// It goes on from the last quotation.
    Resumed,
    /// It answers a question that the last quotation put to a stated hearer.
    Reply,
    /// The speaker has to be guessed.
    Unstated,
}

impl Source {
    /// The phrase that names the speaker.
    pub fn phrase(self) -> Option<usize> {
        if let Self::Phrase(phrase) = self { Some(phrase) } else { None }
    }
}

/// Words such as "she told him".
#[derive(Clone, Copy)]
struct Tag {
    verb: Position,
    speaker: usize,
    addressee: Option<usize>,
}

/// The turn of each of `quotes`.
pub(crate) fn find(trees: &[LowerTree], phrases: &Phrases, quotes: &Quotations) -> Vec<Turn> {
    if quotes.all.is_empty() {
        return Vec::new();
    }
    let mut dialogue = Dialogue { trees, phrases, quotes, paragraphs: None, tags: Vec::new() };
    dialogue.paragraphs = dialogue.paragraphs();
    dialogue.tags = (0..trees.len()).flat_map(|sentence| dialogue.speech_tags(sentence)).collect();
    let mut turns: Vec<Turn> = Vec::with_capacity(quotes.all.len());
    for index in 0..quotes.all.len() {
        let mut turn = dialogue.turn(index);
        if matches!(turn.source, Source::Unstated) && turns.last().is_some_and(|last| turn.replies_to(last)) {
            turn.source = Source::Reply;
        }
        // In `"Go." Ann said, "No."` Ann's part is the second speech.
        if let Some(last) = turns.last_mut().filter(|last| last.actor_after == turn.source.phrase()) {
            last.actor_after = None;
        }
        turns.push(turn);
    }
    turns
}

struct Dialogue<'a> {
    trees: &'a [LowerTree<'a>],
    phrases: &'a Phrases,
    quotes: &'a Quotations,
    /// The number of each sentence's paragraph, if the text has a paragraph for each turn.
    paragraphs: Option<Vec<usize>>,
    /// The verbs of speech outside quotations, in text order.
    tags: Vec<Tag>,
}

impl Dialogue<'_> {
    fn turn(&self, index: usize) -> Turn {
        let quote @ Quote { open, close } = self.quotes.all[index];
        let previous = self.quotes.all[..index].last().map(|previous| previous.close);
        let tag = self.tag(index);
        let spoken = || self.phrases_in(open..close).map(|number| (number, &self.phrases.all[number]));
        let first = |test: fn(&Phrase) -> bool| spoken().find(|(_, phrase)| test(phrase)).map(|(number, _)| number);
        let has_tag_after = index > 0 && self.tag_after(index - 1).is_some();
        Turn {
            quote,
            source: tag.map_or_else(|| self.source_by_paragraph(index), |tag| Source::Phrase(tag.speaker)),
            addressee: tag.and_then(|tag| tag.addressee),
            address: first(|phrase| phrase.function == Function::Vocative),
            vocative: first(|phrase| phrase.function == Function::Vocative && phrase.form == Form::Name),
            first_i: first(|phrase| phrase.form == Form::Pronoun(Pronoun::I)),
            first_you: first(|phrase| phrase.form == Form::Pronoun(Pronoun::You)),
            names: spoken().filter_map(|(_, phrase)| phrase.bearer).take(MAX_NAMES).collect(),
            actor_before: self.actor_before(index),
            actor_after: self.actor_after(index),
            answers: self.follows_directly(index) || self.opens_next_paragraph(index),
            follows_tag: has_tag_after && previous.is_some_and(|mark| self.next(mark).0 >= sentence_before(open)),
            is_prompt: previous.is_some_and(|mark| open.0 - mark.0 <= MAX_PAUSE + 1),
            is_question: self.last_word(close) == "?",
        }
    }

    /// A text whose quotations mostly touch within a paragraph, not across a break, has lost its paragraphs.
    fn paragraphs(&self) -> Option<Vec<usize>> {
        let mut count = 0;
        let number = |tree: &LowerTree| {
            count += usize::from(tree.sentence.starts_paragraph());
            count
        };
        let numbers: Vec<_> = self.trees.iter().map(number).collect();
        let quotes = &self.quotes.all;
        let touching = (0..quotes.len()).filter(|&index| self.follows_directly(index));
        let lead = touching.map(|at| if numbers[quotes[at - 1].close.0] < numbers[quotes[at].open.0] { 1 } else { -1 });
        (numbers.first() != numbers.last() && lead.sum::<i64>() >= 0).then_some(numbers)
    }

    /// Whether two sentences are in one paragraph, if that is known.
    fn together(&self, a: usize, b: usize) -> Option<bool> {
        self.paragraphs.as_ref().map(|numbers| numbers.get(a) == numbers.get(b))
    }

    fn opens_next_paragraph(&self, index: usize) -> bool {
        let (Some(numbers), Some(last)) = (&self.paragraphs, index.checked_sub(1)) else { return false };
        let (close, open) = (self.quotes.all[last].close, self.quotes.all[index].open);
        numbers[open.0] == numbers[close.0] + 1 && open.1 == 0 && numbers[open.0 - 1] < numbers[open.0]
    }

    /// The tag that introduces or follows a quotation.
    fn tag(&self, index: usize) -> Option<Tag> {
        let open = self.quotes.all[index].open;
        // Speech may open a new sentence or paragraph after "she said:".
        let lead_in = match open {
            (sentence @ 1.., 0)
                if matches!(self.last_word((sentence - 1, self.trees[sentence - 1].len())), ":" | ",") =>
            {
                (sentence - 1, usize::MAX)
            }
            _ => open,
        };
        let earlier = &self.tags[..self.tags.partition_point(|tag| tag.verb < lead_in)];
        let before = earlier.last().filter(|tag| tag.verb.0 == lead_in.0 && !self.follows_directly(index));
        before.copied().or_else(|| self.tag_after(index))
    }

    fn tag_after(&self, index: usize) -> Option<Tag> {
        let (close, following) = (self.quotes.all[index].close, self.quotes.all.get(index + 1).map(|quote| quote.open));
        let (sentence, word) = self.next(close);
        let tree = self.trees.get(sentence).filter(|_| self.together(close.0, sentence) != Some(false))?;
        let resumes = following.filter(|open| open.0 == sentence).map(|open| open.1);
        let near = word..resumes.unwrap_or(tree.len()).min(word + TAG_REACH + 1);
        // In `"Go." Ann said, "No."` the tag belongs to what follows.
        if near.is_empty() || resumes.is_some() && self.last_word(close) == "." {
            return None;
        }
        // Whatever its verb, a clause that goes on from the speech is its tag: `"Go," she hissed`.
        let goes_on = self.last_word(close) == "," || tree.sentence.form(word).starts_with(char::is_lowercase);
        let clause = || {
            let speaker = self.speakers((sentence, near.start)..(sentence, near.end)).next().filter(|_| goes_on)?;
            Some(Tag { verb: (sentence, word), speaker, addressee: None })
        };
        self.first_tag((sentence, near.start)..(sentence, near.end)).or_else(clause)
    }

    /// The speaker of a quotation without a tag, as far as the rest of its paragraph tells.
    fn source_by_paragraph(&self, index: usize) -> Source {
        let Quote { open, close } = self.quotes.all[index];
        let shares = |a, b| self.together(a, b) == Some(true);
        if index > 0 && shares(self.quotes.all[index - 1].close.0, open.0) {
            return if self.follows_directly(index) { Source::Unstated } else { Source::Resumed };
        }
        let following = self.quotes.all.get(index + 1).filter(|following| shares(close.0, following.open.0));
        (following.and_then(|_| self.tag(index + 1)).map(|tag| tag.speaker))
            .or_else(|| self.actor_before(index).filter(|_| shares(sentence_before(open), open.0)))
            .or_else(|| self.actor_after(index).filter(|_| shares(close.0, self.next(close).0)))
            .map_or(Source::Unstated, Source::Phrase)
    }

    fn actor_before(&self, index: usize) -> Option<usize> {
        let open = self.quotes.all[index].open;
        let previous = self.quotes.all[..index].last().map_or((0, 0), |previous| previous.close);
        self.actor(previous.max((sentence_before(open), 0))..open)
    }

    fn actor_after(&self, index: usize) -> Option<usize> {
        let close = self.quotes.all[index].close;
        let sentence_end = (self.next(close).0 + 1, 0);
        self.actor(close..self.quotes.all.get(index + 1).map_or(sentence_end, |next| next.open.min(sentence_end)))
    }

    fn first_tag(&self, stretch: Range<Position>) -> Option<Tag> {
        let first = self.tags.partition_point(|tag| tag.verb < stretch.start);
        self.tags.get(first).copied().filter(|tag| tag.verb < stretch.end)
    }

    fn speech_tags(&self, sentence: usize) -> impl Iterator<Item = Tag> {
        let (tree, phrases) = (&self.trees[sentence], self.phrases);
        let narrated = move |&word: &usize| self.quotes.around(sentence, word).is_none();
        let verbs = (0..tree.len()).filter(|&at| tree.upos(at) == Upos::Verb).filter(narrated);
        verbs.filter(|&verb| among(tree.lemma(verb), SPEECH)).filter_map(move |verb| {
            let person = |word| phrases.at(sentence, word).filter(|&phrase| may_speak(&phrases.all[phrase]));
            // Parsers often take the speaker in "said Ann" for an object.
            let speaker = tree.subject(verb).filter(narrated).or(tree.dependent(verb, &[Rel::Obj]).filter(narrated))?;
            let is_addressed = |&word: &usize| match tree.rel(word) {
                Rel::Obl => tree.dependent(word, &[Rel::Case]).is_some_and(|case| among(tree.form(case), "to at")),
                rel => matches!(rel, Rel::Obj | Rel::Iobj) && word != speaker,
            };
            let addressee = tree.dependents(verb).filter(narrated).filter(is_addressed).find_map(person);
            Some(Tag { verb: (sentence, verb), speaker: phrases.at(sentence, speaker)?, addressee })
        })
    }

    /// The first person in a stretch of narration who is a subject, or whose face or voice is.
    fn actor(&self, stretch: Range<Position>) -> Option<usize> {
        let acts = |&phrase: &usize| {
            let Phrase { sentence, head, function, .. } = self.phrases.all[phrase];
            let tree = &self.trees[sentence];
            let owns_subject = || tree.head(head).is_some_and(|owned| tree.rel(owned) == Rel::Nsubj);
            tree.rel(head) == Rel::Nsubj || function == Function::Possessor && owns_subject()
        };
        self.speakers(stretch).find(acts)
    }

    fn owns_speaker(&self, sentence: usize, word: usize) -> bool {
        let owned = self.trees[sentence].sentence.head(word).and_then(|owned| self.phrases.at(sentence, owned));
        owned.is_some_and(|phrase| may_speak(&self.phrases.all[phrase]))
    }

    fn phrases_in(&self, stretch: Range<Position>) -> impl Iterator<Item = usize> {
        let positions = std::iter::successors(Some(stretch.start), |&at| Some(self.next(at)));
        let words = positions.take_while(move |&at| at < stretch.end && at.0 < self.trees.len());
        words.filter_map(|(sentence, word)| self.phrases.at(sentence, word))
    }

    /// The phrases in a stretch of text that name someone who can speak. A possessor yields to the person owned.
    fn speakers(&self, stretch: Range<Position>) -> impl Iterator<Item = usize> {
        self.phrases_in(stretch).filter(|&at| {
            let phrase @ &Phrase { sentence, head, function, .. } = &self.phrases.all[at];
            may_speak(phrase) && !(function == Function::Possessor && self.owns_speaker(sentence, head))
        })
    }

    fn follows_directly(&self, index: usize) -> bool {
        index > 0 && self.next(self.quotes.all[index - 1].close) == self.quotes.all[index].open
    }

    /// The word or stop before the closing mark at this position, which a parser may put in the next sentence.
    fn last_word(&self, (sentence, word): Position) -> &str {
        let (tree, end) = match word {
            0 if sentence > 0 => (&self.trees[sentence - 1], self.trees[sentence - 1].len()),
            _ => (&self.trees[sentence], word),
        };
        end.checked_sub(1).map_or("", |before| tree.form(before))
    }

    fn next(&self, (sentence, word): Position) -> Position {
        if self.trees.get(sentence).is_some_and(|tree| word + 1 < tree.len()) {
            (sentence, word + 1)
        } else {
            (sentence + 1, 0)
        }
    }
}

/// The sentence that holds the word before `position`.
fn sentence_before((sentence, word): Position) -> usize {
    if word > 0 { sentence } else { sentence.saturating_sub(1) }
}

fn may_speak(phrase: &Phrase) -> bool {
    phrase.class.is_person()
        || matches!(phrase.class, Class::Name | Class::Animal)
        || phrase.acts_as_person
        || phrase.form == Form::Pronoun(Pronoun::They)
}
