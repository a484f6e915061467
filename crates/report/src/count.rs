//! Counts in English.

/// 1234567 as "1,234,567".
pub fn thousands(count: impl Into<u64>) -> String {
    let count = count.into();
    if count < 1000 { count.to_string() } else { format!("{},{:03}", thousands(count / 1000), count % 1000) }
}

/// A count with its noun: "1 story", "1,200 stories".
pub fn counted(count: impl Into<u64>, singular: &str, plural: &str) -> String {
    let count = count.into();
    format!("{} {}", thousands(count), if count == 1 { singular } else { plural })
}
