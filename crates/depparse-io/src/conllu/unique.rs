//! Ids that hold across a whole file.
//!
//! CoNLL-U requires each sentence's id to be unique, and CorefUD joins all mentions with one id. But two input files
//! may both number their documents or sentences from 1, and documents are written independently of each other.

use std::borrow::Cow;

use foldhash::HashMap;
use memchr::memmem;
use xxhash_rust::xxh3::xxh3_64;

use super::write::entity_prefix;

const DOCUMENT: &str = "# newdoc id = ";
const SENTENCE: &str = "# sent_id = ";

/// Renames ids that were used before in what [`write_conllu`](crate::write_conllu) wrote: the second `x` becomes
/// `x~2`. It keeps a hash of every id.
#[derive(Default)]
pub struct UniqueIds {
    /// How often each line with an id has been seen.
    uses: HashMap<u64, u32>,
    /// The old and the new prefix of the open document's entities, if it was renamed.
    prefixes: Option<(String, String)>,
}

impl UniqueIds {
    /// The next whole sentences of the file, with their repeated ids renamed.
    pub fn rename<'a>(&mut self, text: &'a str) -> Cow<'a, str> {
        let mut renamed = String::new();
        let mut done = 0;
        for start in memmem::find_iter(text.as_bytes(), "# ").filter(|&at| at == 0 || text.as_bytes()[at - 1] == b'\n')
        {
            let line = text[start..].split('\n').next().unwrap_or_default();
            let document = line.strip_prefix(DOCUMENT);
            if document.is_none() && !line.starts_with(SENTENCE) {
                continue;
            }
            let new_line = self.unused(line);
            if new_line != line || (document.is_some() && self.prefixes.is_some()) {
                self.copy(&text[done..start], &mut renamed);
                renamed.push_str(&new_line);
                done = start + line.len();
            }
            if let Some(id) = document {
                let new_id = &new_line[DOCUMENT.len()..];
                self.prefixes = (new_id != id).then(|| (entity_prefix(id), entity_prefix(new_id)));
            }
        }
        if done == 0 && self.prefixes.is_none() {
            return text.into();
        }
        self.copy(&text[done..], &mut renamed);
        renamed.into()
    }

    /// `line`, with a number after it if it has been seen before.
    fn unused<'a>(&mut self, line: &'a str) -> Cow<'a, str> {
        let mut line = Cow::from(line);
        loop {
            let uses = self.uses.entry(xxh3_64(line.as_bytes())).or_default();
            *uses += 1;
            if *uses == 1 {
                return line;
            }
            line = format!("{line}~{uses}").into();
        }
    }

    /// Appends lines of the open document.
    fn copy(&self, lines: &str, out: &mut String) {
        let Some((old, new)) = &self.prefixes else { return out.push_str(lines) };
        for part in lines.split_inclusive(['\t', '|', '\n']) {
            if part.starts_with("Entity=") {
                out.push_str(&part.replace(old, new));
            } else {
                out.push_str(part);
            }
        }
    }
}
