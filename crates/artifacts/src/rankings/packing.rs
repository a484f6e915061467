//! Many short strings or lists stored end to end, so that they load in two allocations.

use std::ops::Range;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

/// The extent of item `at`, given where each item ends.
fn extent(ends: &[usize], at: usize) -> Range<usize> {
    let start = if at == 0 { 0 } else { ends[at - 1] };
    start..ends[at]
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Strings {
    text: String,
    ends: Vec<usize>,
}

impl Strings {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, number: u32) -> &str {
        &self.text[extent(&self.ends, number as usize)]
    }

    /// Whether every string lies within the text and between its characters.
    pub fn is_whole(&self) -> bool {
        self.ends.is_sorted() && self.ends.iter().all(|&end| self.text.is_char_boundary(end))
    }
}

/// Stores each distinct string once.
#[derive(Default)]
pub(super) struct StringsBuilder<'a> {
    strings: Strings,
    numbers: HashMap<&'a str, u32>,
}

impl<'a> StringsBuilder<'a> {
    pub fn add(&mut self, string: &'a str) -> u32 {
        *self.numbers.entry(string).or_insert_with(|| {
            self.strings.text.push_str(string);
            self.strings.ends.push(self.strings.text.len());
            self.strings.len() as u32 - 1
        })
    }

    pub fn finish(self) -> Strings {
        self.strings
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Lists<T> {
    items: Vec<T>,
    ends: Vec<usize>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { items: Vec::new(), ends: Vec::new() }
    }
}

impl<T> Lists<T> {
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.ends.push(self.items.len());
    }

    pub fn get(&self, at: usize) -> &[T] {
        &self.items[extent(&self.ends, at)]
    }

    /// Whether there are `count` lists, all within the items, and `is_valid` accepts every item.
    pub fn is_whole(&self, count: usize, is_valid: impl Fn(&T) -> bool) -> bool {
        self.ends.len() == count
            && self.ends.is_sorted()
            && self.ends.last().is_none_or(|&end| end <= self.items.len())
            && self.items.iter().all(is_valid)
    }
}
