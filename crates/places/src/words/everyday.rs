//! A model-written list of everyday places, with the usual reasons for going there.
//!
//! Its names count as places in any corpus. Its reasons are candidates for the built-in knowledge only: they never
//! enter what is learned from a user's corpus.

/// One place under all its names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EverydayPlace {
    /// Its names, the most usual first.
    pub names: Vec<&'static str>,
    /// Why people go there, as English, the most usual first.
    pub reasons: Vec<&'static str>,
}

/// Every place on the list.
pub fn everyday_places() -> impl Iterator<Item = EverydayPlace> {
    let rows = include_str!("../../data/everyday-places.tsv").lines().filter_map(|line| line.split_once('\t'));
    rows.map(|(names, reasons)| EverydayPlace {
        names: names.split(", ").collect(),
        reasons: reasons.split(", ").collect(),
    })
}
