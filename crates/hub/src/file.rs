//! One file of a model, and the digest by which it is known to be intact.
//!
//! The hub names a large file's content by its SHA-256, and a small one's by its SHA-1 as a Git blob. Its cache links
//! each file to a blob of that name. errand's cache keeps a file's SHA-256 beside it, in `NAME.sha256`.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ring::digest::{Context, SHA1_FOR_LEGACY_USE_ONLY, SHA256};
use tempfile::NamedTempFile;

const SHA256_DIGITS: usize = 64;
const SHA1_DIGITS: usize = 40;

/// A file of a [`Snapshot`](crate::Snapshot).
#[derive(Clone, Copy, Debug)]
pub struct ModelFile<'a> {
    /// Its path within the repository, with `/` between folders.
    pub name: &'a str,
    /// The SHA-256 that its content must have. If there is none, the server's digest is trusted.
    pub sha256: Option<&'a str>,
}

impl<'a> ModelFile<'a> {
    /// A file that is checked against the server's digest.
    pub const fn new(name: &'a str) -> Self {
        Self { name, sha256: None }
    }

    /// A file whose content is known beforehand.
    pub const fn pinned(name: &'a str, sha256: &'a str) -> Self {
        Self { name, sha256: Some(sha256) }
    }

    /// Whether `folder` holds this file, with the content that it is pinned to or had when it was downloaded.
    pub fn is_intact_in(&self, folder: &Path) -> bool {
        let path = folder.join(self.name);
        let recorded = || fs::read_to_string(record_of(&path)).ok();
        let blob = || Some(fs::read_link(&path).ok()?.file_name()?.to_str()?.to_owned()).filter(|name| is_digest(name));
        match self.sha256.map(String::from).or_else(recorded).or_else(blob) {
            Some(digest) => has_digest(&path, &digest).unwrap_or(false),
            // Where links are not allowed, as on Windows, the hub's cache keeps no digest.
            None => path.is_file(),
        }
    }

    /// A hidden file in `folder` to write the content to.
    pub(crate) fn begin(&self, folder: &Path) -> io::Result<NamedTempFile> {
        let path = folder.join(self.name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        // Its permissions are a plain file's, so that a group can share a cache.
        tempfile::Builder::new().prefix(".partial-").make_in(folder, |path| File::create_new(path))
    }

    /// Records the digest of `content`, and gives it this file's name in `folder`.
    pub(crate) fn finish(&self, folder: &Path, content: NamedTempFile) -> io::Result<()> {
        let path = folder.join(self.name);
        content.as_file().sync_all()?;
        if self.sha256.is_none() {
            let record = self.begin(folder)?;
            fs::write(record.path(), digest(content.path(), SHA256_DIGITS)?)?;
            record.persist(record_of(&path))?;
        }
        content.persist(path)?;
        Ok(())
    }
}

fn record_of(path: &Path) -> PathBuf {
    path.with_added_extension("sha256")
}

/// Whether `text` is a digest of either of the hub's kinds.
pub(crate) fn is_digest(text: &str) -> bool {
    [SHA256_DIGITS, SHA1_DIGITS].contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub(crate) fn has_digest(path: &Path, expected: &str) -> io::Result<bool> {
    Ok(digest(path, expected.len())?.eq_ignore_ascii_case(expected))
}

/// The digest of the file at `path`, of the kind that has this many hexadecimal `digits`.
fn digest(path: &Path, digits: usize) -> io::Result<String> {
    let mut file = File::open(path)?;
    let mut hasher = Context::new(if digits == SHA1_DIGITS { &SHA1_FOR_LEGACY_USE_ONLY } else { &SHA256 });
    if digits == SHA1_DIGITS {
        hasher.update(format!("blob {}\0", file.metadata()?.len()).as_bytes());
    }
    let mut buffer = vec![0; 1 << 16];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hasher.finish().as_ref().iter().map(|byte| format!("{byte:02x}")).collect()),
            count => hasher.update(&buffer[..count]),
        }
    }
}
