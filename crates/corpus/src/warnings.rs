//! What the user is told when a pass ends.

use errand_artifacts::Reading;
use errand_source::Source;

use crate::tally::Faults;
use crate::{Context, Corpus, Error, Order, Tally};

/// Refuses a whole corpus that gave nothing to work on.
pub fn check(reading: &Reading, needs_trees: bool) -> Result<(), Error> {
    let has_raw_text = reading.raw_bytes.of > 0;
    if !has_raw_text && reading.sentences.kept == 0 {
        Err(Error::NothingRead("the input".into()))
    } else if !has_raw_text && needs_trees && reading.trees.kept == 0 {
        Err(Error::NoParse)
    } else {
        Ok(())
    }
}

impl Tally {
    /// Gives the warnings of a pass over `corpus`, and refuses a whole corpus that gave nothing to work on.
    pub fn conclude(&self, context: &Context, corpus: &Corpus, needs_trees: bool) -> Result<(), Error> {
        self.warn_of_faults(context, corpus);
        if corpus.options.shard.is_none() {
            check(&self.reading, needs_trees).map_err(|error| match (error, &corpus.sources[..]) {
                (Error::NothingRead(_), [only]) => Error::NothingRead(only.name().to_string()),
                (error, _) => error,
            })?;
        }
        if needs_trees && self.parsed.without_lemmas > 0 {
            let count = self.parsed.without_lemmas;
            context.warn(format!("{count} sentences lack lemmas, so their words' forms were used"));
        }
        if self.superseded > 0 {
            context.note(format!(
                "{} file(s) have a parse of the same words beside them, which was read instead",
                self.superseded
            ));
        }
        if self.reading.own_coreference.kept == 0 && self.reading.resolved.kept > 0 && corpus.options.resolver.is_none()
        {
            context.note("the input has no coreference, so the built-in resolver supplied it");
        }
        Ok(())
    }

    fn warn_of_faults(&self, context: &Context, corpus: &Corpus) {
        let mut ignored = Faults::default();
        ignored.add(Order::default(), corpus.ignored.len() as u64, &corpus.ignored);
        warn(context, &ignored, "left out ", "backups or earlier runs were left out");
        // If the only file is left out, the error says so.
        if corpus.sources.len() > 1 || corpus.sources.iter().any(Source::in_folder) {
            warn(context, &self.left_out, "left out ", "files were left out");
        }
        warn(context, &self.without_text, "left out ", "documents had no text");
        warn(context, &self.not_english, "left out ", "documents were not in English");
        warn(context, &self.undecodable, "", "files had bytes replaced");
        warn(context, &self.skipped, "skipped ", "malformed sentences or records were skipped");
        warn(context, &self.repaired, "repaired ", "sentences were repaired");
        if self.parsed.unknown_labels > 0 {
            let (count, names) = (self.parsed.unknown_labels, Vec::from_iter(&self.parsed.unknown_label_names));
            context.warn(format!("{count} words have a relation that no known parser writes, such as {names:?}"));
        }
    }
}

/// Warns of each of the first faults after `prefix`, and of their total if there are more.
fn warn(context: &Context, faults: &Faults, prefix: &str, what_happened: &str) {
    for fault in faults.first.values() {
        context.warn(format!("{prefix}{fault}"));
    }
    if faults.total > faults.first.len() as u64 {
        context.warn(format!("{} {what_happened} in all", faults.total));
    }
}
