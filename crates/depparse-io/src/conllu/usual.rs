//! The usual row, read with no branch on the lengths of its columns, which a processor cannot predict.
//!
//! It is shorter than 64 bytes, has small numbers and a known part of speech, and says nothing in MISC but
//! `SpaceAfter=No`. Any other row is left to the general code.

use std::hint::select_unpredictable;
use std::num::NonZeroU64;

use errand_artifacts::{Columns, Head, Span, Upos, Word};

use super::*;
use crate::normalize::UposNames;
use crate::scan::{padded, positions};

/// The bytes from the start of a row. Those past the 64 let any column be read as a block of fixed size.
type Window = [u8; 96];

/// What the row of each word starts with, and the bits of that in its first four bytes.
const IDS: [(u32, u32); 99] = {
    let (mut ids, mut index) = ([(0, 0); 99], 0);
    while index < 99 {
        let (tens, units) = (b'0' + (index as u8 + 1) / 10, b'0' + (index as u8 + 1) % 10);
        ids[index] = match tens {
            b'0' => (u32::from_le_bytes([units, b'\t', 0, 0]), 0xffff),
            _ => (u32::from_le_bytes([tens, units, b'\t', 0]), 0xff_ffff),
        };
        index += 1;
    }
    ids
};

/// The usual rows of a sentence's block from offset `at` on.
pub(super) struct Rows<'a> {
    pub block: &'a [u8],
    pub at: usize,
    pub names: UposNames,
    pub words: &'a mut Vec<Word>,
    /// Filled only if `FULL`.
    pub columns: &'a mut Vec<Columns>,
}

impl Rows<'_> {
    /// Reads for as long as rows are usual, and returns the offset after them.
    #[inline(never)]
    pub fn read<const FULL: bool>(self) -> usize {
        let Self { block, mut at, names, words, columns } = self;
        for (expected, &(id, bits)) in (1..).zip(&IDS).skip(words.len()) {
            if let Some(line) = block.get(at..).and_then(<[u8]>::first_chunk)
                && u32::from_le_bytes(padded(line, 0)) & bits == id
                && let Some(ends) =
                    line.first_chunk().and_then(|window| ends(positions(window, *b"\t"), positions(window, *b"\n")))
                && let Some((word, rest)) = row(line, ends, at as u32, expected, names)
            {
                words.push(word);
                if FULL {
                    columns.push(rest);
                }
                at += ends[MISC] as usize + 1;
            } else {
                break;
            }
        }
        at
    }
}

/// The row of word number `id` that starts `line`, if it is a usual one. Spans count from `base`.
#[inline(always)]
fn row(line: &Window, ends: [u32; 10], base: u32, id: u32, names: UposNames) -> Option<(Word, Columns)> {
    let column = |at: usize| Span { start: if at == 0 { 0 } else { ends[at - 1] + 1 }, end: ends[at] };
    let filled = |at: usize| {
        let Span { start, end } = column(at);
        let blank = padded(line, start as usize) == if at == MISC { *b"_\n" } else { *b"_\t" };
        Span { start: base + start, end: base + end - u32::from(blank) }
    };
    let head = small_number(line, column(HEAD))?;
    let upos = names.find(line, column(UPOS));
    let misc = u128::from_le_bytes(padded(line, column(MISC).start as usize));
    let no_space_after = misc << 16 == u128::from_le_bytes(*b"\0\0SpaceAfter=No\n");
    let blank = misc as u16 == u16::from_le_bytes(*b"_\n");
    // At most one of the two holds, and comparing them costs one branch that is always taken.
    if head == id || upos == Upos::Unknown || no_space_after == blank {
        return None;
    }
    let word = Word {
        form: Span { start: base + column(FORM).start, end: base + ends[FORM] },
        lemma: filled(LEMMA),
        tag: filled(XPOS),
        upos,
        head: select_unpredictable(head == 0, Head::Root, Head::Word(head.wrapping_sub(1))),
        label: filled(DEPREL),
        no_space_after,
        ..Word::default()
    };
    Some((word, Columns { feats: filled(FEATS), deps: filled(DEPS), misc: filled(MISC) }))
}

/// Where the columns end, if there are ten before the first line feed.
#[inline(always)]
fn ends(tabs: u64, feeds: u64) -> Option<[u32; 10]> {
    let feeds = NonZeroU64::new(feeds)?;
    let (mut tabs, mut last) = (tabs & (feeds.get() ^ (feeds.get() - 1)), 0);
    let mut ends = [feeds.trailing_zeros(); 10];
    for end in &mut ends[..MISC] {
        (*end, last, tabs) = (tabs.trailing_zeros(), tabs, tabs & tabs.wrapping_sub(1));
    }
    (last != 0 && tabs == 0).then_some(ends)
}

/// The number in a column, if that is one or two digits.
#[inline(always)]
fn small_number(line: &Window, column: Span) -> Option<u32> {
    let [first, second] = padded(line, column.start as usize).map(|byte| u32::from(byte.wrapping_sub(b'0')));
    let length = column.end - column.start;
    let (tens, units) = select_unpredictable(length == 1, (0, first), (first, second));
    (length.wrapping_sub(1) < 2 && tens < 10 && units < 10).then_some(tens * 10 + units)
}
