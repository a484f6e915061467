//! Raw text in every layout.
#![no_main]

use errand_prose::{Options, Reader, sentences};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for doc_per_line in [false, true] {
        let options = Options { doc_per_line, whole_documents: !doc_per_line, ..Options::default() };
        let Some(Ok(reader)) = errand_fuzz::text(bytes).map(|text| Reader::new(text, &options)) else { continue };
        for passage in reader.map_while(Result::ok).flat_map(|batch| batch.pieces).flat_map(|piece| piece.passages) {
            for sentence in sentences(passage.text()) {
                assert!(passage.line_of(passage.origins().of(sentence.clone()).start) > 0 && passage.text().get(sentence).is_some());
            }
        }
    }
});
