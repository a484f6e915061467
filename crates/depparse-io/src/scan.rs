//! Where given bytes are, 64 at a time. A mask makes the search independent of the lengths of words and columns,
//! which a processor cannot predict.

/// A bit for each byte of `window` that is one of `wanted`, the first byte's lowest.
#[inline(always)]
pub(crate) fn positions<const N: usize>(window: &[u8; 64], wanted: [u8; N]) -> u64 {
    let mut mask = 0;
    for (index, lanes) in window.as_chunks().0.iter().enumerate() {
        mask |= u64::from(sixteen(lanes, wanted)) << (16 * index);
    }
    mask
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
fn sixteen<const N: usize>(lanes: &[u8; 16], wanted: [u8; N]) -> u16 {
    use safe_arch::{
        bitor_m128i, cmp_eq_mask_i8_m128i, load_unaligned_m128i, move_mask_i8_m128i, set_splat_i8_m128i, zeroed_m128i,
    };
    let lanes = load_unaligned_m128i(lanes);
    let mut found = zeroed_m128i();
    for byte in wanted {
        found = bitor_m128i(found, cmp_eq_mask_i8_m128i(lanes, set_splat_i8_m128i(byte as i8)));
    }
    move_mask_i8_m128i(found) as u16
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
use portable as sixteen;

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
#[inline(always)]
fn portable<const N: usize>(lanes: &[u8; 16], wanted: [u8; N]) -> u16 {
    let flags = u128::from_le_bytes(lanes.map(|byte| wanted.iter().fold(0, |flag, &one| flag | u8::from(one == byte))));
    // The product gathers the lowest bit of each of eight bytes in its highest byte.
    let gather = |eight: u64| (eight.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16;
    gather(flags as u64) | gather((flags >> 64) as u64) << 8
}

/// The `N` bytes of `text` from `start`, with zeros past its end.
#[inline(always)]
pub(crate) fn padded<const N: usize>(text: &[u8], start: usize) -> [u8; N] {
    #[cold]
    fn near_end<const N: usize>(text: &[u8], start: usize) -> [u8; N] {
        let (rest, mut bytes) = (text.get(start..).unwrap_or_default(), [0; N]);
        bytes[..rest.len()].copy_from_slice(rest);
        bytes
    }
    match text.get(start..start + N).and_then(<[u8]>::first_chunk) {
        Some(bytes) => *bytes,
        None => near_end(text, start),
    }
}

#[cfg(test)]
#[test]
fn every_version_finds_every_pattern() {
    for pattern in 0..=u16::MAX {
        let lanes = std::array::from_fn(|at| [[b'a', 0x89], [b'\t', b'\n']][usize::from(pattern >> at & 1)][at % 2]);
        assert_eq!([sixteen(&lanes, *b"\t\n"), portable(&lanes, *b"\t\n")], [pattern; 2]);
    }
}
