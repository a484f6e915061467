//! The one rule for every output file: it never replaces an input, an artifact replaces only an artifact of its own
//! kind, and a name that promises a format gets that format.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use errand_artifacts::{Envelope, Kind, MAGIC};
use errand_source::Source;
use same_file::Handle;

/// Extensions by which people and programs expect a format, other than those of errand's artifacts.
const KNOWN_EXTENSIONS: &str = "7z arrow bz2 conll conllu csv doc docx dot epub feather gexf gif gml graphml gv gz htm \
    html jpeg jpg json jsonl latex markdown md mm mtx ndjson npy npz ods odt parquet pdf pickle pkl png rds rtf \
    sqlite svg tab tar tex tsv txt xls xlsx xml xz yaml yml zip zst";

/// What a command is about to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form<'a> {
    /// An artifact of this kind.
    Artifact(Kind),
    /// CoNLL-U.
    Conllu,
    /// Text of another format, which goes by these extensions.
    Text(&'a [&'a str]),
}

/// Why an output is not written.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    /// The output is read by the same command.
    #[error("{} is both an input and the output; choose another -o", .0.display())]
    IsInput(PathBuf),
    /// The output would replace a file that holds something else.
    #[error("{} exists and is not {expected}, so it is not replaced; choose another -o, or delete the file", path.display())]
    HoldsOther {
        /// The file.
        path: PathBuf,
        /// What it would have to hold.
        expected: String,
    },
    /// The output is the first of the files that a pattern such as `*.conllu` stands for.
    #[error("{} looks like the first of the inputs; name the output after -o, or put -o last", .0.display())]
    LooksLikeInput(PathBuf),
    /// The output's extension promises another format.
    #[error("{} is named as a .{extension} file, but {remedy}", path.display())]
    Extension {
        /// The file.
        path: PathBuf,
        /// Its extension.
        extension: String,
        /// What is written, and what to do.
        remedy: String,
    },
    /// A run's results need a folder.
    #[error("{} is a file; give a folder for the results", .0.display())]
    NotAFolder(PathBuf),
    /// A run would replace a file that no earlier run left as it is.
    #[error("{} is not as an earlier run left it, so it is not replaced; move it, or choose another -o", .0.display())]
    NotOfARun(PathBuf),
}

/// Refuses an `output` that is one of the files `inputs`, however it is named. `-` is standard input.
pub fn check_inputs(output: &Path, inputs: &[PathBuf]) -> Result<(), Refusal> {
    // Opening a pipe could block, and writing to one replaces nothing.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(written) = handle(output) else { return Ok(()) };
    let read = |input: &PathBuf| if input == Path::new("-") { Handle::stdin().ok() } else { handle(input) };
    if inputs.iter().filter_map(read).any(|input| input == written) {
        return Err(Refusal::IsInput(output.into()));
    }
    Ok(())
}

/// Refuses to write `form` to `output` if its name promises another format, or if the file holds something else.
pub fn check_form(output: &Path, form: Form<'_>) -> Result<(), Refusal> {
    check_extension(output, form)?;
    if !output.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
        return Ok(());
    }
    let (replaceable, expected) = match form {
        Form::Artifact(kind) => (kind_of(output) == Some(kind), format!("a {kind} artifact")),
        Form::Conllu => (is_conllu(output), "CoNLL-U".into()),
        Form::Text(_) => (kind_of(output).is_none(), "text".into()),
    };
    if replaceable { Ok(()) } else { Err(Refusal::HoldsOther { path: output.into(), expected }) }
}

/// The kind of the artifact at `path`; `None` for any other file, and for one that cannot be read.
fn kind_of(path: &Path) -> Option<Kind> {
    let mut head = [0; MAGIC.len() + 1];
    File::open(path).and_then(|mut file| file.read_exact(&mut head)).ok()?;
    Envelope::kind_of(&head)
}

fn is_conllu(path: &Path) -> bool {
    let format =
        Source::new(path).open().ok().map(|bytes| errand_depparse_io::sniff(&mut bytes.text(errand_source::UTF_8)));
    matches!(format, Some(Ok(Some(errand_depparse_io::Format::Conllu))))
}

fn check_extension(output: &Path, form: Form<'_>) -> Result<(), Refusal> {
    let extension = output.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let (fitting, remedy): (&[&str], String) = match form {
        Form::Artifact(kind) => (
            &[],
            format!(
                "a {kind} artifact is binary; end the name in .errand, then get other formats with `errand export`"
            ),
        ),
        Form::Conllu => (&["conllu", "conll"], "this writes CoNLL-U; end the name in .conllu".into()),
        Form::Text(fitting) => {
            (fitting, format!("this writes another format; end the name in .{}", fitting.first().unwrap_or(&"txt")))
        }
    };
    if KNOWN_EXTENSIONS.split(' ').any(|known| known == extension) && !fitting.contains(&&*extension) {
        return Err(Refusal::Extension { path: output.into(), extension, remedy });
    }
    Ok(())
}

/// Refuses an `output` that the merge of the files and folders `shards` must not be written to.
pub fn check_merge(output: &Path, shards: &[PathBuf]) -> Result<(), crate::Error> {
    let sources = errand_source::expand(shards)?;
    let files: Vec<PathBuf> = sources.iter().filter_map(|source| Some(source.path()?.to_owned())).collect();
    check_inputs(output, &files)?;
    // The merge itself says what is wrong with a stream, or with a file that is no shard.
    match files.first().filter(|first| first.is_file()).map(|first| (kind_of(first), first)) {
        Some((Some(kind), _)) => Ok(check_form(output, Form::Artifact(kind))?),
        Some((None, first)) if is_conllu(first) => Ok(check_form(output, Form::Conllu)?),
        _ => Ok(()),
    }
}
