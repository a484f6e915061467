//! Vectors in four bits a value, so that those of every word of 100,000 stories fit in memory.

use serde::{Deserialize, Serialize};

/// A value is rounded to a whole number of its vector's scale, from minus this to plus this.
const LEVELS: f32 = 7.0;

/// A list of vectors of one length. Rounding changes the cosine of two of MiniLM's by about 0.01.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PackedVectors {
    dimension: u32,
    scales: Vec<f32>,
    bytes: Vec<u8>,
}

impl PackedVectors {
    pub fn push(&mut self, vector: &[f32]) {
        let scale = vector.iter().fold(0.0_f32, |greatest, value| greatest.max(value.abs())) / LEVELS;
        let inverse = if scale > 0.0 { scale.recip() } else { 0.0 };
        // The half makes the conversion, which truncates, round.
        let level = |value: Option<&f32>| (value.unwrap_or(&0.0) * inverse + LEVELS + 0.5) as u8;
        self.bytes.extend(vector.chunks(2).map(|pair| level(pair.first()) | level(pair.get(1)) << 4));
        self.scales.push(scale);
        self.dimension = vector.len() as u32;
    }

    pub fn get(&self, index: usize) -> Vec<f32> {
        let (width, scale) = (self.dimension().div_ceil(2), self.scales[index]);
        let mut vector = vec![0.0; 2 * width];
        for (pair, byte) in vector.as_chunks_mut().0.iter_mut().zip(&self.bytes[index * width..][..width]) {
            *pair = [(f32::from(byte & 0xf) - LEVELS) * scale, (f32::from(byte >> 4) - LEVELS) * scale];
        }
        vector.truncate(self.dimension());
        vector
    }

    pub fn iter(&self) -> impl Iterator<Item = Vec<f32>> {
        (0..self.len()).map(|index| self.get(index))
    }

    pub fn len(&self) -> usize {
        self.scales.len()
    }

    pub fn dimension(&self) -> usize {
        self.dimension as usize
    }

    /// Whether it has the bytes of all its vectors, which a damaged file may not.
    pub fn is_whole(&self) -> bool {
        self.len().checked_mul(self.dimension().div_ceil(2)) == Some(self.bytes.len())
    }

    pub fn shrink_to_fit(&mut self) {
        self.scales.shrink_to_fit();
        self.bytes.shrink_to_fit();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_within_half_a_level_of_what_was_stored() {
        let mut random = fastrand::Rng::with_seed(1);
        for dimension in 0..9 {
            let vectors = [(0..dimension).map(|_| random.f32() * 2.0 - 1.0).collect(), vec![0.0; dimension]];
            let mut packed = PackedVectors::default();
            vectors.iter().for_each(|vector| packed.push(vector));
            assert!(packed.is_whole());
            assert!(packed.get(0).iter().zip(&vectors[0]).all(|(a, b)| (a - b).abs() <= 0.5 / LEVELS));
            assert_eq!(packed.get(1), vectors[1]);
        }
    }
}
