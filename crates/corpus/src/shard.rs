//! Which part of a corpus a shard reads, and the record by which a merge or a rerun recognises it.

use std::collections::BTreeMap;
use std::ops::Range;

use errand_artifacts::{Provenance, Shard};
use errand_source::Source;
use xxhash_rust::xxh3::xxh3_128;

use crate::{Context, Corpus, Error, Order, digest};

/// The setting that names the parser's model, present only if there was text to parse.
pub const MODEL: &str = "parser model";

/// The setting that only a shard has: how the corpus was divided, and a digest of its list of files.
pub const SHARDED: &str = "sharded";

/// The two ways in which the value of [`SHARDED`] starts.
const BY_BATCH: &str = "by batch";
const BY_FILE: &str = "by file";

/// The files that a shard opens, and the batches of them that it works on.
pub(crate) struct Allotment {
    pub files: Range<u32>,
    /// Present if every shard opens every file.
    batches: Option<Shard>,
}

impl Allotment {
    /// Files are dealt whole, in runs of equal size, if none is larger than a share. Otherwise batches are dealt
    /// in turn, which costs each shard a scan of the whole corpus.
    pub(crate) fn of(sources: &[Source], shard: Option<Shard>) -> Result<Self, Error> {
        let all = 0..sources.len() as u32;
        let Some(shard) = shard else { return Ok(Self { files: all, batches: None }) };
        let size =
            |source: &Source| source.size().map(u128::from).ok_or_else(|| Error::ShardedStream(source.name().clone()));
        let sizes: Vec<u128> = sources.iter().map(size).collect::<Result<_, _>>()?;
        let (total, count) = (sizes.iter().sum::<u128>(), u128::from(shard.count));
        if sizes.iter().any(|size| size * count > total + total / 4) {
            return Ok(Self { files: all, batches: Some(shard) });
        }
        let mut before = 0;
        let owner = |size: &u128| {
            before += size;
            ((before - size.div_ceil(2)) * count / (total + 1)) as u32 + 1
        };
        let owners: Vec<u32> = sizes.iter().map(owner).collect();
        let after = |index| owners.partition_point(|&owner| owner <= index) as u32;
        Ok(Self { files: after(shard.index - 1)..after(shard.index), batches: None })
    }

    pub(crate) fn holds(&self, Order { file, batch }: Order) -> bool {
        self.batches.is_none_or(|shard| {
            (u64::from(file) + u64::from(batch)) % u64::from(shard.count) + 1 == u64::from(shard.index)
        })
    }
}

/// Whether the shards with these settings each read the whole corpus, and so have the digest of the whole.
pub fn shards_share_files(settings: &BTreeMap<String, String>) -> bool {
    settings.get(SHARDED).is_some_and(|how| how.starts_with(BY_BATCH))
}

impl Corpus {
    /// Checks that other machines can read it in shards, and fetches the parser's model if they will need it,
    /// since they may be offline. Returns whether they will.
    pub fn prepare(&self, context: &Context) -> Result<bool, Error> {
        Allotment::of(&self.sources, Some(Shard { index: 1, count: 1 }))?;
        let parses = self.has_raw_text(context);
        if parses {
            self.parser(context)?;
        }
        Ok(parses)
    }

    /// The record of a stage with these `settings` on one shard of this corpus or the whole, before it has run.
    pub fn provenance(
        &self,
        context: &Context,
        shard: Option<Shard>,
        mut settings: BTreeMap<String, String>,
    ) -> Result<Provenance, Error> {
        let allotment = Allotment::of(&self.sources, shard)?;
        let options = &self.options;
        let common = [
            ("errand", env!("CARGO_PKG_VERSION").into()),
            ("encoding", context.encoding.name().into()),
            ("strict", options.strict.to_string()),
            ("document per line", options.doc_per_line.to_string()),
            ("text field", options.text_field.as_deref().unwrap_or("text").into()),
        ];
        settings.extend(common.map(|(name, value): (&str, String)| (name.into(), value)));
        settings.extend(options.sample.map(|share| ("sample".into(), share.to_string())));
        settings.extend(options.resolver.as_ref().map(|resolver| ("own resolver".into(), resolver.name())));
        if shard.is_some() {
            let listing: String =
                self.sources.iter().map(|source| format!("{:?}{:?}", source.names().relative, source.size())).collect();
            let by = if allotment.batches.is_some() { BY_BATCH } else { BY_FILE };
            let how =
                format!("{by}, from {} files with digest {:032x}", self.sources.len(), xxh3_128(listing.as_bytes()));
            settings.insert(SHARDED.into(), how);
        }
        let inputs = digest::of_sources(&self.sources[allotment.files.start as usize..allotment.files.end as usize])?;
        Ok(Provenance { settings, inputs, shard, ..Provenance::default() })
    }

    /// Whether the shard with the record `found` was made as `expected` says, with this corpus's parser.
    pub fn has_made(&self, context: &Context, mut found: Provenance, expected: &Provenance) -> bool {
        let model = found.settings.remove(MODEL);
        (&found.settings, found.inputs, found.shard) == (&expected.settings, expected.inputs, expected.shard)
            && model.is_none_or(|model| self.parser(context).is_ok_and(|parser| parser.name() == model))
    }
}
