//! Where quoted speech runs. Inside it "I" is the speaker, and a bare verb is a request.

use errand_artifacts::{Document, Sentence, Upos};

use crate::words::Pronoun;

/// A quotation mark that is not matched within this many sentences is a stray one.
const MAX_SENTENCES: usize = 60;

/// A sentence's index and a word's index in it.
pub(crate) type Position = (usize, usize);

/// One stretch of quoted speech, from mark to mark.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quote {
    pub open: Position,
    pub close: Position,
}

/// The quoted speech of a document. A quotation inside another counts as part of the outer one.
#[derive(Clone, Debug)]
pub struct Quotations {
    /// In text order.
    pub(crate) all: Vec<Quote>,
}

impl Quotations {
    /// Pairs the quotation marks of `document`.
    pub fn find(document: &Document) -> Self {
        let mut all = Vec::new();
        let mut unclosed: Option<(Position, Marks)> = None;
        let mut last_opened = 0;
        for (index, sentence) in document.sentences.iter().enumerate() {
            unclosed = unclosed.filter(|_| index - last_opened <= MAX_SENTENCES);
            for word in 0..sentence.words.len() {
                let Some((side, marks)) = mark(sentence, word, unclosed.is_some()) else { continue };
                match (unclosed, side) {
                    (None, Side::Opening) => {
                        unclosed = Some(((index, word), marks));
                        last_opened = index;
                    }
                    (Some((open, opened_by)), Side::Closing) if opened_by == marks => {
                        all.push(Quote { open, close: (index, word) });
                        unclosed = None;
                    }
                    // A speech of several paragraphs opens each of them and closes only the last.
                    (Some((_, opened_by)), Side::Opening) if opened_by == marks && word == 0 => last_opened = index,
                    _ => {}
                }
            }
        }
        all.retain(|quote| !is_cited_term(&document.sentences[quote.open.0], quote));
        Self { all }
    }

    /// The number, from 0, of the quotation that holds word number `word` of sentence number `sentence`.
    pub fn around(&self, sentence: usize, word: usize) -> Option<usize> {
        let index = self.all.partition_point(|quote| quote.close < (sentence, word));
        self.all.get(index).is_some_and(|quote| quote.open < (sentence, word)).then_some(index)
    }
}

/// Whether the marks only set off some words of the narration, as in `the "special" was cold`, and so take no turn.
fn is_cited_term(sentence: &Sentence, &Quote { open, close }: &Quote) -> bool {
    let is_spoken = |at| {
        let form = sentence.form(at).to_ascii_lowercase();
        matches!(&*form, "?" | "!") || Pronoun::of(&form).is_some_and(Pronoun::is_deictic)
    };
    let follows_word = open.1 > 0 && !matches!(sentence.words[open.1 - 1].upos, Upos::Punct | Upos::Verb);
    open.0 == close.0 && follows_word && !(open.1..close.1).any(is_spoken)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Opening,
    Closing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Marks {
    Single,
    Double,
}

/// What kind of quotation mark the word at `at` is, if it is one.
fn mark(sentence: &Sentence, at: usize, is_inside: bool) -> Option<(Side, Marks)> {
    match sentence.form(at) {
        "“" | "``" | "«" => Some((Side::Opening, Marks::Double)),
        "”" | "''" | "»" => Some((Side::Closing, Marks::Double)),
        "‘" => Some((Side::Opening, Marks::Single)),
        "\"" => Some((side_of_straight_mark(sentence, at, is_inside), Marks::Double)),
        form @ ("'" | "’") => {
            // Most of these are apostrophes, as in "the boys' room" and "'em".
            let follows_stop = at == 0 || sentence.words[at - 1].upos == Upos::Punct;
            let precedes_capital =
                at + 1 == sentence.words.len() || sentence.form(at + 1).starts_with(char::is_uppercase);
            if form == "'" && side_of_straight_mark(sentence, at, is_inside) == Side::Opening {
                let opens =
                    sentence.tag(at) == "``" && sentence.words[at].no_space_after || follows_stop && precedes_capital;
                opens.then_some((Side::Opening, Marks::Single))
            } else {
                (follows_stop || sentence.words[at].upos == Upos::Punct).then_some((Side::Closing, Marks::Single))
            }
        }
        _ => None,
    }
}

/// A straight mark opens if it leans on the next word, and closes if it leans on the last. Where the spaces do not
/// tell, marks take turns.
fn side_of_straight_mark(sentence: &Sentence, at: usize, is_inside: bool) -> Side {
    let words = &sentence.words;
    let is_word = |at: usize| at < words.len() && !sentence.form(at).trim().is_empty();
    let leans_left = at > 0 && words[at - 1].no_space_after && is_word(at - 1);
    let leans_right = words[at].no_space_after && (at + 1 == words.len() || is_word(at + 1));
    // `, " said Ann` closes even if the opening mark was lost, which puts the turns in step again.
    let precedes_tag = at > 0
        && matches!(sentence.form(at - 1), "?" | "!" | ",")
        && is_word(at + 1)
        && matches!(sentence.form(at + 1), "said" | "he" | "she" | "asked" | "replied");
    let closes = if leans_left == leans_right { is_inside || precedes_tag } else { leans_left };
    if closes { Side::Closing } else { Side::Opening }
}
