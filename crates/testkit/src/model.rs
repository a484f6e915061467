//! The parser's model, which the tests get as the product does, so that they need no step before them.

use std::path::PathBuf;
use std::sync::LazyLock;

use errand_annotate::Parser;

/// The folder of `en_core_web_sm`, wherever errand finds or downloads it.
///
/// # Panics
///
/// With the remedy, if there is no way to get the model.
pub fn parser_dir() -> PathBuf {
    static FOLDER: LazyLock<Result<PathBuf, String>> =
        LazyLock::new(|| errand_annotate::locate(None, &mut |_| {}).map_err(|error| error.to_string()));
    FOLDER.clone().unwrap_or_else(|reason| panic!("{reason}"))
}

/// The model in [`parser_dir`], loaded once for each process.
pub fn parser() -> &'static Parser {
    static PARSER: LazyLock<Result<Parser, String>> =
        LazyLock::new(|| Parser::load(&parser_dir()).map_err(|error| error.to_string()));
    PARSER.as_ref().unwrap_or_else(|reason| panic!("{reason}"))
}
