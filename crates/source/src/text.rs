//! Decoding to UTF-8, with a count of what could not be decoded.

use std::fmt;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::bytes::Peek;
use crate::{Bytes, Encoding, Error, Names};

/// How much of a text is [peeked](Text::peek) at to recognise its format.
pub const SNIFFED_BYTES: usize = 1 << 16;

/// A stream of valid UTF-8 with no byte-order mark. It is not buffered.
pub struct Text {
    names: Names,
    encoding: &'static Encoding,
    stream: Peek<Counting<DecodeReaderBytes<Counting<Bytes>, Vec<u8>>>>,
    /// The U+FFFD characters in the source itself, which replace nothing.
    written: Arc<AtomicU64>,
}

/// The warning that a source held bytes which are not text in its encoding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replaced {
    /// The source's name.
    pub name: Arc<str>,
    /// The encoding that it was read in.
    pub encoding: &'static Encoding,
    /// The number of byte sequences that became U+FFFD.
    pub count: u64,
}

impl fmt::Display for Replaced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: {} byte sequence(s) are not valid {} and were replaced; name the file's encoding with \
             --encoding, such as --encoding windows-1252",
            self.name,
            self.count,
            self.encoding.name()
        )
    }
}

impl Text {
    pub(crate) fn new(bytes: Bytes, encoding: &'static Encoding) -> Self {
        let names = bytes.names().clone();
        let bytes = Counting::new(bytes);
        let written = bytes.found.clone();
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding))
            .bom_override(true)
            .strip_bom(true)
            .build_with_buffer(bytes, vec![0; 1 << 16])
            .expect("the buffer holds more than four bytes");
        Self { names, encoding, stream: Peek::new(Counting::new(decoder)), written }
    }

    /// The source's name.
    pub fn name(&self) -> &Arc<str> {
        &self.names.given
    }

    /// All the source's names.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// The text in the next `count` bytes, or all that remains, without consuming it.
    pub fn peek(&mut self, count: usize) -> Result<&str, Error> {
        let bytes = self.stream.peek(count).map_err(|error| Error::io(&self.names.given, error))?;
        Ok(bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid()))
    }

    /// Consumes the first `count` bytes of the text that [`Text::peek`] gave.
    pub fn skip(&mut self, count: usize) {
        self.stream.skip(count);
    }

    /// All the remaining text.
    pub fn read_all(&mut self) -> Result<String, Error> {
        let mut text = String::new();
        self.read_to_string(&mut text).map_err(|error| Error::io(&self.names.given, error))?;
        Ok(text)
    }

    /// The warning, if one is due once all the text is read.
    pub fn replaced(&self) -> Option<Replaced> {
        let count =
            self.stream.inner().found.load(Ordering::Relaxed).saturating_sub(self.written.load(Ordering::Relaxed));
        (count > 0).then(|| Replaced { name: self.name().clone(), encoding: self.encoding, count })
    }
}

impl Read for Text {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer)
    }
}

/// Counts U+FFFD (`EF BF BD`) in a stream, also where a read ends inside one.
struct Counting<R> {
    inner: R,
    tail: [u8; 2],
    found: Arc<AtomicU64>,
}

impl<R> Counting<R> {
    fn new(inner: R) -> Self {
        Self { inner, tail: [0; 2], found: Arc::default() }
    }
}

impl<R: Read> Read for Counting<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        let (new, tail) = (&buffer[..count], self.tail);
        let two_before = |at: usize| match at {
            0 => tail,
            1 => [tail[1], new[0]],
            _ => [new[at - 2], new[at - 1]],
        };
        let found = memchr::memchr_iter(0xbd, new).filter(|&at| two_before(at) == [0xef, 0xbf]).count();
        self.found.fetch_add(found as u64, Ordering::Relaxed);
        self.tail = two_before(count);
        Ok(count)
    }
}
