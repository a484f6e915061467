//! Embeds each line of standard input with MiniLM, and writes the vectors as little-endian floats.
//!
//! `xtask/peers/minilm_onnx.py` compares them, and the time taken, with those of ONNX Runtime.

use std::io::{self, Write};
use std::time::Instant;

use errand_hub::Hub;
use errand_lexicon::MiniLm;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let input = io::read_to_string(io::stdin())?;
    let texts: Vec<&str> = input.lines().collect();
    let model = MiniLm::fetch(&Hub::from_env()?, &mut |_| {})?;
    let start = Instant::now();
    let vectors = model.encode(&texts, |_, encoded| encoded.pooled().unwrap_or(vec![0.0; MiniLm::DIMENSION]))?;
    eprintln!("{}", start.elapsed().as_secs_f64());
    let bytes: Vec<u8> = vectors.iter().flatten().flat_map(|number| number.to_le_bytes()).collect();
    Ok(io::stdout().write_all(&bytes)?)
}
