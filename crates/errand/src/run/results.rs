//! The files of a run: written to a folder, or held in memory to be loaded, saved or sent to another process.

use std::collections::BTreeMap;
use std::path::Path;

use errand_artifacts::{Artifact, Stored};
use errand_source::Source;

use super::Found;
use super::folder::{self, Folder, OnDisk};
use crate::{Error, corpus, trips};

impl Found {
    /// Writes artifacts, tables and `report.html` into the folder `out`. They take the place of an earlier run's all
    /// together, or not at all. A file that errand did not write is never replaced.
    pub fn save(&self, out: impl AsRef<Path>) -> Result<(), Error> {
        let mut folder = Folder::Disk(OnDisk::new(out.as_ref())?);
        self.write(&mut folder)?;
        folder.finish().map(drop)
    }

    /// The files that [`save`](Self::save) would write.
    pub fn results(&self) -> Result<Results, Error> {
        let mut folder = Folder::Memory(BTreeMap::new());
        self.write(&mut folder)?;
        Ok(Results { files: folder.finish()? })
    }

    fn write(&self, folder: &mut Folder) -> Result<(), Error> {
        if let Some(trips) = &self.trips {
            folder.rows(trips::TABLE, trips.rows())?;
        }
        self.goals.write(folder)?;
        self.scripts.write(folder)?;
        if let Some(chains) = &self.scripts.chains {
            super::events::write(&chains.value, folder)?;
        }
        for table in self.scores() {
            for (extension, text) in table.forms() {
                folder.text(&format!("tables/{}.{extension}", table.id), &text)?;
            }
        }
        folder.text(folder::REPORT, &self.page().html())
    }
}

/// The artifacts, tables and report of one run, by their paths in its folder, such as `tables/trips.jsonl`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// Each file's content.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Results {
    /// The results that a run saved in `folder`.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref();
        let mut files = BTreeMap::new();
        for name in folder::names().filter(|name| folder.join(name).is_file()) {
            files.insert(name.to_owned(), Source::new(folder.join(name)).open()?.read_all()?);
        }
        if !files.keys().any(|name| name.ends_with(".errand")) {
            return Err(Error::NotARun(folder.into()));
        }
        Ok(Self { files })
    }

    /// Writes them into the folder `out`, as [`Found::save`] does.
    pub fn save(&self, out: impl AsRef<Path>) -> Result<(), Error> {
        let mut folder = Folder::Disk(OnDisk::new(out.as_ref())?);
        // The report, which is named first, goes last.
        for name in folder::names().rev() {
            if let Some(content) = self.files.get(name) {
                folder.write(name, |out| out.write_all(content))?;
            }
        }
        folder.finish().map(drop)
    }

    /// The artifact called `name`, such as `goals.errand`, if the run made it.
    pub fn artifact<T: Artifact>(&self, name: &str) -> Result<Option<Stored<T>>, Error> {
        let decode = |bytes: &Vec<u8>| corpus::decode(&Source::memory(name, []), bytes);
        Ok(self.files.get(name).map(decode).transpose()?)
    }
}
