//! The two notations for mentions in the MISC column, as opening and closing brackets.
//!
//! CorefUD writes `Entity=(e1-person-2` on a mention's first word and `Entity=e1)` on its last. Stanza writes
//! `coref_chains=start-id1`, then `middle-id1` and `end-id1`, or `unit-id1` on a mention of one word.

use super::DEFAULT_FIELDS;

/// The start of a mention, its end, or both.
#[derive(Clone, Copy)]
pub(super) struct Bracket<'a> {
    /// The entity's id, with the `[1/2]` of a part of a discontinuous mention.
    pub id: &'a str,
    pub opens: bool,
    pub closes: bool,
    /// The place of the head among the mention's nodes, counted from 1.
    pub head: Option<u32>,
}

/// Where the id and the head are among the hyphenated fields of an opening bracket.
#[derive(Clone, Copy)]
pub(super) struct Fields {
    id: usize,
    head: Option<usize>,
}

impl Fields {
    /// From the value of `# global.Entity`.
    pub fn new(declared: Option<&str>) -> Self {
        let names = || declared.unwrap_or(DEFAULT_FIELDS).split('-');
        let id = names().position(|name| name == "eid" || name == "GRP").unwrap_or(0);
        Self { id, head: names().position(|name| name == "head") }
    }
}

/// The brackets in a value of `Entity=`. Text that is no bracket gives one that neither opens nor closes.
pub(super) fn corefud(mut value: &str, fields: Fields) -> impl Iterator<Item = Bracket<'_>> {
    std::iter::from_fn(move || {
        let opens = value.starts_with('(');
        let inner = value.get(usize::from(opens)..).filter(|_| !value.is_empty())?;
        let (body, rest) = inner.split_at(inner.bytes().position(|byte| b"()".contains(&byte)).unwrap_or(inner.len()));
        let closes = rest.starts_with(')');
        value = &rest[usize::from(closes)..];
        let field = |index: usize| body.split('-').nth(index);
        // GUM 2.8 repeats all the fields in a closing bracket.
        let id = field(fields.id).unwrap_or(body);
        let head = fields.head.filter(|_| opens).and_then(field).and_then(|head| head.parse().ok());
        Some(Bracket { id, opens, closes, head })
    })
}

/// The list of marks in an item of MISC that is Stanza's coreference. Some versions write it under `ner`.
pub(super) fn stanza_marks(item: &str) -> Option<&str> {
    let marks = item.strip_prefix("coref_chains=").or_else(|| item.strip_prefix("ner="))?;
    ["unit-", "start-", "middle-", "end-"].iter().any(|place| marks.starts_with(place)).then_some(marks)
}

/// The brackets in a list of Stanza's marks, those that only close first.
pub(super) fn stanza(marks: &str) -> impl Iterator<Item = Bracket<'_>> {
    let placed = move |place: &'static str, opens, closes| {
        let ids = marks.split(',').filter_map(move |mark| mark.strip_prefix(place));
        ids.map(move |id| Bracket { id: id.trim_start_matches("repr-"), opens, closes, head: None })
    };
    placed("end-", false, true).chain(placed("start-", true, false)).chain(placed("unit-", true, true))
}

/// The chains whose representative mention starts at a word with these marks.
pub(super) fn stanza_representatives(marks: &str) -> impl Iterator<Item = &str> {
    marks.split(',').filter_map(|mark| mark.strip_prefix("unit-repr-").or_else(|| mark.strip_prefix("start-repr-")))
}
