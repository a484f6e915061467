//! Prints a gold or seed table as errand understands it: `cargo run -p errand-formats --example gold FILE`.

use errand_formats::tables::read_gold;
use errand_lexicon::LEMMATISER;
use errand_source::{Source, UTF_8};

fn main() -> Result<(), String> {
    let path = std::env::args_os().nth(1).ok_or("name a table")?;
    let mut text = Source::new(path).open().map_err(|error| error.to_string())?.text(UTF_8);
    for place in read_gold(&mut text, LEMMATISER).map_err(|error| error.to_string())?.places {
        for (answer, votes) in &place.answers {
            println!("{}\t{answer}\t{votes}", place.location);
        }
    }
    Ok(())
}
