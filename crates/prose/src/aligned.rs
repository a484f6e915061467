//! Text that can be edited and still say where each part of it stood in the original.

use std::borrow::Cow;
use std::ops::Range;

/// A change to a text: these bytes become that string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    pub bytes: Range<usize>,
    pub replacement: Cow<'static, str>,
}

impl Edit {
    pub fn replace(bytes: Range<usize>, replacement: impl Into<Cow<'static, str>>) -> Self {
        Self { bytes, replacement: replacement.into() }
    }

    pub fn delete(bytes: Range<usize>) -> Self {
        Self::replace(bytes, "")
    }
}

/// A stretch of the text that comes from one stretch of the original.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Run {
    /// Its first byte in the text. It ends where the next run starts.
    start: usize,
    /// Its code points in the original.
    origin: Range<u64>,
    /// Whether each character stands for one code point. Otherwise each stands for the whole of `origin`.
    one_to_one: bool,
}

/// A text, aligned with the original that it was made from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Aligned {
    text: String,
    runs: Vec<Run>,
}

impl Aligned {
    /// The part of an original that starts at code point `offset`.
    pub fn new(text: String, offset: u64) -> Self {
        let origin = offset..offset + text.chars().count() as u64;
        Self { text, runs: vec![Run { start: 0, origin, one_to_one: true }] }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn origins(&self) -> Origins<'_> {
        Origins { aligned: self, run: 0, byte: 0, characters: 0 }
    }

    /// Makes the edits that `find` finds in the text. They are in order; one that overlaps the last is ignored.
    pub fn edit(&mut self, find: impl FnOnce(&str) -> Vec<Edit>) {
        let edits = find(&self.text);
        if edits.is_empty() {
            return;
        }
        let mut edited = Self { text: String::with_capacity(self.text.len()), runs: Vec::new() };
        let mut origins = self.origins();
        let mut done = 0;
        for Edit { bytes, replacement } in edits {
            if bytes.start < done {
                continue;
            }
            origins.copy(done..bytes.start, &mut edited);
            if !replacement.is_empty() {
                edited.push(&replacement, origins.of(bytes.clone()));
            }
            done = bytes.end;
        }
        origins.copy(done..self.text.len(), &mut edited);
        *self = edited;
    }

    /// Appends `text` in the place of the code points `origin`.
    fn push(&mut self, text: &str, origin: Range<u64>) {
        let one_to_one = text.chars().count() as u64 == origin.end - origin.start;
        match self.runs.last_mut() {
            Some(last) if one_to_one && last.one_to_one && last.origin.end == origin.start => {
                last.origin.end = origin.end
            }
            _ => self.runs.push(Run { start: self.text.len(), origin, one_to_one }),
        }
        self.text.push_str(text);
    }
}

/// Finds where parts of a cleaned text stood in the original. Asked from left to right, it reads the text once.
#[derive(Clone, Debug)]
pub struct Origins<'a> {
    aligned: &'a Aligned,
    /// The run and the byte last asked about, and the characters of that run before that byte.
    run: usize,
    byte: usize,
    characters: u64,
}

impl Origins<'_> {
    /// The code points of the original that `bytes` of the cleaned text stand for.
    pub fn of(&mut self, bytes: Range<usize>) -> Range<u64> {
        if self.aligned.runs.is_empty() {
            return 0..0;
        }
        let start = self.character_at(bytes.start).start;
        if bytes.is_empty() {
            return start..start;
        }
        let last = self.aligned.text.floor_char_boundary(bytes.end - 1);
        start..self.character_at(last).end
    }

    /// The part `bytes` of the text, as a text of its own.
    pub(crate) fn slice(&mut self, bytes: Range<usize>) -> Aligned {
        let mut slice = Aligned::default();
        self.copy(bytes, &mut slice);
        slice
    }

    /// The origin of the character that starts at `byte`.
    fn character_at(&mut self, byte: usize) -> Range<u64> {
        let Aligned { text, runs } = self.aligned;
        if byte < self.byte || byte >= self.end_of_run() {
            self.run = runs.partition_point(|run| run.start <= byte) - 1;
            self.byte = runs[self.run].start;
            self.characters = 0;
        }
        self.characters += text[self.byte..byte].chars().count() as u64;
        self.byte = byte;
        let run = &runs[self.run];
        if byte == text.len() {
            run.origin.end..run.origin.end
        } else if run.one_to_one {
            let start = run.origin.start + self.characters;
            start..start + 1
        } else {
            run.origin.clone()
        }
    }

    fn end_of_run(&self) -> usize {
        self.aligned.runs.get(self.run + 1).map_or(self.aligned.text.len(), |next| next.start)
    }

    /// Appends `bytes` of the text to `target`, a run at a time.
    fn copy(&mut self, mut bytes: Range<usize>, target: &mut Aligned) {
        while !bytes.is_empty() {
            self.character_at(bytes.start);
            let part = bytes.start..bytes.end.min(self.end_of_run());
            target.push(&self.aligned.text[part.clone()], self.of(part.clone()));
            bytes.start = part.end;
        }
    }
}
