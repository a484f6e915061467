//! Tables of gold answers, pairs, rankings and votes.
#![no_main]

use errand_lexicon::LEMMATISER;
use errand_formats::tables::{read_goals, read_gold, read_pairs, read_votes};
use errand_fuzz::text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    text(bytes).map(|mut text| read_gold(&mut text, LEMMATISER));
    text(bytes).map(|mut text| read_pairs(&mut text, LEMMATISER));
    text(bytes).map(|mut text| read_goals(&mut text, LEMMATISER));
    text(bytes).map(|mut text| read_votes(&mut text));
});
