//! Decompression, and a look at the first bytes of a stream.

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Encoding, Error, Names, Text};

/// The decompressed bytes of a [`Source`](crate::Source).
pub struct Bytes {
    names: Names,
    stream: Peek<Box<dyn Read + Send>>,
    consumed: Arc<AtomicU64>,
    is_compressed: bool,
}

impl Bytes {
    /// Decompresses `raw` if it is gzip, zstd, bzip2 or xz, with any number of members.
    pub fn new(name: Arc<str>, raw: impl Read + Send + 'static) -> Result<Self, Error> {
        Self::named(Names::new(&name), raw)
    }

    pub(crate) fn named(names: Names, raw: impl Read + Send + 'static) -> Result<Self, Error> {
        let failed = |error| Error::io(&names.given, error);
        let consumed = Arc::<AtomicU64>::default();
        let mut raw = Peek::new(Metered(raw, consumed.clone()));
        let mut is_compressed = true;
        let stream: Box<dyn Read + Send> = match *raw.peek(10).map_err(failed)? {
            [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(raw)),
            // The second form is a skippable frame, with which pzstd starts its files.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                let mut decoder = zstd::Decoder::new(raw).map_err(failed)?;
                decoder.window_log_max(31).map_err(failed)?;
                Box::new(decoder)
            }
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, 0x41 | 0x72, ..] => {
                Box::new(bzip2::read::MultiBzDecoder::new(raw))
            }
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Box::new(liblzma::read::XzDecoder::new_multi_decoder(raw)),
            _ => {
                is_compressed = false;
                Box::new(raw)
            }
        };
        Ok(Self { names, stream: Peek::new(stream), consumed, is_compressed })
    }

    /// The source's name.
    pub fn name(&self) -> &Arc<str> {
        &self.names.given
    }

    /// All the source's names.
    pub fn names(&self) -> &Names {
        &self.names
    }

    pub(crate) fn is_compressed(&self) -> bool {
        self.is_compressed
    }

    /// The next `count` bytes, or all that remain, without consuming them.
    pub fn peek(&mut self, count: usize) -> Result<&[u8], Error> {
        self.stream.peek(count).map_err(|error| Error::io(&self.names.given, error))
    }

    /// All the remaining bytes.
    pub fn read_all(&mut self) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.read_to_end(&mut bytes).map_err(|error| Error::io(&self.names.given, error))?;
        Ok(bytes)
    }

    /// A running count of the stored bytes read so far, for progress against [`Source::size`](crate::Source::size).
    pub fn consumed(&self) -> Arc<AtomicU64> {
        self.consumed.clone()
    }

    /// Decodes the bytes as `encoding`, unless a byte-order mark names another.
    pub fn text(self, encoding: &'static Encoding) -> Text {
        Text::new(self, encoding)
    }
}

impl Read for Bytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer)
    }
}

struct Metered<R>(R, Arc<AtomicU64>);

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

/// A reader that can show its next bytes. Unlike `BufRead::fill_buf` it waits for as many as were asked
/// for, which matters on a pipe.
pub(crate) struct Peek<R> {
    ahead: Cursor<Vec<u8>>,
    inner: R,
}

impl<R: Read> Peek<R> {
    pub(crate) fn new(inner: R) -> Self {
        Self { ahead: Cursor::default(), inner }
    }

    pub(crate) fn inner(&self) -> &R {
        &self.inner
    }

    /// Consumes `count` bytes that were peeked at.
    pub(crate) fn skip(&mut self, count: usize) {
        let done = self.ahead.position() as usize + count;
        let ahead = self.ahead.get_mut();
        ahead.drain(..done.min(ahead.len()));
        self.ahead.set_position(0);
    }

    pub(crate) fn peek(&mut self, count: usize) -> io::Result<&[u8]> {
        let start = self.ahead.position() as usize;
        let ahead = self.ahead.get_mut();
        let missing = (start + count).saturating_sub(ahead.len());
        ahead.reserve(missing.min(1 << 16));
        (&mut self.inner).take(missing as u64).read_to_end(ahead)?;
        Ok(&ahead[start..ahead.len().min(start + count)])
    }
}

impl<R: Read> Read for Peek<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.ahead.read(buffer)? {
            0 => self.inner.read(buffer),
            count => Ok(count),
        }
    }
}
