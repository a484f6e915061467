//! From lines to paragraphs: a single line end is a space, and a blank line ends a sentence, unless the text is
//! double-spaced.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::ops::Range;

use crate::aligned::Edit;
use crate::lines::{filled_lines, line_ranges};
use crate::sentences::ends_sentence;
use crate::words::{Vocabulary, is_function_word, leading_letters, trailing_letters};

/// No line of hard-wrapped text is longer than this.
const WRAPPED_BYTES: usize = 140;

/// Words that no paragraph ends with.
const OPEN_ENDED: [&str; 11] = ["the", "a", "an", "of", "to", "and", "my", "our", "their", "into", "from"];

const BULLETS: [&str; 4] = ["- ", "* ", "• ", "· "];

/// What stands between two lines that are not blank.
struct Gap<'a> {
    before: &'a str,
    after: &'a str,
    bytes: Range<usize>,
    blank_lines: usize,
}

impl Gap<'_> {
    fn is_within_sentence(&self) -> bool {
        !ends_sentence(self.before) && self.after.starts_with(char::is_lowercase)
    }

    /// The halves of a word that is divided here by a hyphen.
    fn divided_word(&self) -> Option<(&str, &str)> {
        let first = trailing_letters(self.before.strip_suffix('-')?);
        (!first.is_empty()).then(|| (first, leading_letters(self.after)))
    }

    /// Whether the sentence cannot have ended here, whatever stands between the lines.
    fn is_open_ended(&self) -> bool {
        self.is_within_sentence()
            && (OPEN_ENDED.contains(&trailing_letters(self.before)) || self.divided_word().is_some())
    }

    /// Whether the line before is a title, given that it starts a paragraph: it was not wrapped, for it is far shorter
    /// than the next, and nothing at its end asks for more.
    fn follows_title(&self) -> bool {
        2 * self.before.len() < self.after.len()
            && self.before.ends_with(|c: char| c.is_alphanumeric() || c == ')')
            && !is_function_word(trailing_letters(self.before))
            && self.after.trim_start_matches(['"', '“', '‘']).starts_with(char::is_uppercase)
    }

    /// The length of the bullet with which the next line starts a list's item.
    fn bullet(&self) -> Option<usize> {
        let follows_item = BULLETS.iter().any(|bullet| self.before.starts_with(bullet));
        let can_start_item =
            self.blank_lines > 0 || follows_item || self.before.ends_with(':') || ends_sentence(self.before);
        BULLETS.iter().find(|bullet| can_start_item && self.after.starts_with(*bullet)).map(|bullet| bullet.len())
    }
}

pub(super) fn unwrap_lines(text: &str, vocabulary: &Vocabulary) -> Vec<Edit> {
    let lines: Vec<Range<usize>> = filled_lines(text).collect();
    let gap = |pair: &[Range<usize>]| {
        let bytes = pair[0].end..pair[1].start;
        let blank_lines = line_ranges(&text[bytes.clone()]).count() - 2;
        Gap { before: &text[pair[0].clone()], after: &text[pair[1].clone()], bytes, blank_lines }
    };
    let gaps: Vec<Gap> = lines.windows(2).map(gap).collect();
    let spacing = Spacing::of(&gaps);
    let own_words =
        LazyCell::new(|| text.split(|c: char| !c.is_alphabetic() && c != '-').map(str::to_lowercase).collect());

    let mut edits = Vec::new();
    let mut starts_paragraph = true;
    for gap in &gaps {
        let joins = spacing.joins(gap) && !(starts_paragraph && gap.follows_title());
        starts_paragraph = !joins;
        if let Some(length) = gap.bullet() {
            edits.push(Edit::replace(gap.bytes.start..gap.bytes.end + length, "\n"));
        } else if joins {
            edits.push(match gap.divided_word() {
                Some(halves) if is_one_word(halves, &own_words, vocabulary) => {
                    Edit::delete(gap.bytes.start - 1..gap.bytes.end)
                }
                Some(_) => Edit::delete(gap.bytes.clone()),
                None => Edit::replace(gap.bytes.clone(), " "),
            });
        }
    }
    edits
}

/// How the lines of a paragraph are set.
enum Spacing {
    Single,
    /// A blank line follows each line. Paragraphs are set apart by more, or not at all.
    Double {
        marks_paragraphs: bool,
        width: usize,
    },
}

impl Spacing {
    fn of(gaps: &[Gap]) -> Self {
        let count = |test: &dyn Fn(&Gap) -> bool| gaps.iter().filter(|gap| test(gap)).count();
        let single = count(&|gap| gap.blank_lines == 0);
        let double = count(&|gap| gap.blank_lines == 1);
        let broken =
            count(&|gap| gap.blank_lines == 1 && gap.is_within_sentence() && gap.before.len() <= WRAPPED_BYTES);
        // Notes typed with no capitals or stops have such gaps too, and there each line stands alone.
        let is_punctuated = gaps.iter().any(|gap| ends_sentence(gap.after) || gap.after.contains(". "));
        if broken > 0 && 3 * broken >= double && 5 * single < double && is_punctuated {
            let width = gaps.iter().map(|gap| gap.before.len()).filter(|&width| width <= WRAPPED_BYTES).max();
            Self::Double { marks_paragraphs: gaps.iter().any(|gap| gap.blank_lines > 1), width: width.unwrap_or(0) }
        } else {
            Self::Single
        }
    }

    /// Whether `gap` is within a paragraph.
    fn joins(&self, gap: &Gap) -> bool {
        match *self {
            _ if gap.blank_lines == 0 || gap.is_open_ended() => true,
            Self::Double { marks_paragraphs, width } if gap.blank_lines == 1 => {
                let is_full = 2 * gap.before.len() > width;
                gap.is_within_sentence() || (is_full && (marks_paragraphs || !ends_sentence(gap.before)))
            }
            _ => false,
        }
    }
}

/// Whether the hyphen between two halves was put there only to wrap the line: "bak-ery", but not "well-known". The
/// text's `own_words` decide if they can.
fn is_one_word((first, second): (&str, &str), own_words: &HashSet<String>, vocabulary: &Vocabulary) -> bool {
    let is_name = second.starts_with(char::is_uppercase) && first.ends_with(char::is_lowercase);
    if second.is_empty() || is_name || own_words.contains(&format!("{first}-{second}").to_lowercase()) {
        return false;
    }
    let joined = format!("{first}{second}").to_lowercase();
    own_words.contains(&joined) || vocabulary.knows(&joined) || !(vocabulary.knows(first) && vocabulary.knows(second))
}
