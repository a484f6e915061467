//! Breaks text into lines for SVG, which does not wrap it.
//!
//! The reader's font is not known, so widths are estimated. They are a little over Helvetica's, which leaves room for
//! bold type and for wider fonts.

/// The width of `character` as a share of the font's size.
fn width(character: char) -> f32 {
    match character {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '!' | '|' => 0.3,
        'f' | 'r' | 't' | '-' | '(' | ')' => 0.4,
        // From Hangul on come the scripts of East Asia and the emoji, which are square.
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{1100}'.. => 1.0,
        _ if character.is_uppercase() => 0.78,
        _ => 0.62,
    }
}

/// The lines of `text` in a column of width `column`, at the font size `size`. Together they are exactly `text`.
/// A word that is wider than the column is broken.
pub(super) fn lines(text: &str, size: f32, column: f32) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let (line, after) = rest.split_at(end_of_line(rest, column / size));
        lines.push(line);
        rest = after;
    }
    lines
}

/// The number of bytes of `text` that go on its first line, which has at least one character.
fn end_of_line(text: &str, room: f32) -> usize {
    let mut used = 0.0;
    let mut after_space = None;
    for (at, character) in text.char_indices() {
        used += width(character);
        if character == ' ' {
            after_space = Some(at + 1);
        } else if used > room && at > 0 {
            return after_space.unwrap_or(at);
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn breaks_between_words_where_it_can() {
        assert_eq!(lines("waiter brings food", 10.0, 80.0), ["waiter brings ", "food"]);
        assert_eq!(lines("ooooo", 10.0, 20.0), ["ooo", "oo"]);
    }

    #[test]
    fn loses_nothing_and_overfills_no_line() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let text: String =
                (0..random.usize(..80)).filter_map(|_| random.choice([' ', 'a', 'i', 'W', 'é', '語', '🙂'])).collect();
            let column = random.u8(10..200).into();
            let lines = lines(&text, 10.0, column);
            assert_eq!(lines.concat(), text);
            assert!(lines.iter().all(|line| line.trim().chars().map(width).sum::<f32>() <= column / 10.0 + 1e-3));
        }
    }
}
