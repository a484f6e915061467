//! Whose chain an argument belongs to, and what that participant is called.

use errand_artifacts::Document;
use errand_coref::{Cast, NARRATOR, NameKind};

use super::Narrators;
use super::roles::safe_name;

/// The entity of a mention, by where its head is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct MentionHead {
    position: (usize, usize),
    participant: usize,
}

/// A document's entities, indexed by the heads of their mentions.
pub(super) struct Participants<'a> {
    cast: &'a Cast,
    /// Sorted.
    heads: Vec<MentionHead>,
    /// The narrator's "we", in a story that has no "I" for it to join.
    party_as_narrator: Option<usize>,
}

impl<'a> Participants<'a> {
    pub fn new(document: &Document, cast: &'a Cast, narrators: Narrators) -> Self {
        let party = cast.narrators_party.filter(|_| narrators == Narrators::Joined);
        let mut heads = Vec::new();
        for (index, entity) in document.entities.iter().enumerate() {
            let participant = cast.narrator.filter(|_| Some(index) == party).unwrap_or(index);
            for mention in &entity.mentions {
                heads.push(MentionHead { position: (mention.sentence as usize, mention.head as usize), participant });
            }
        }
        heads.sort_unstable();
        heads.dedup();
        Self { cast, heads, party_as_narrator: party.filter(|_| cast.narrator.is_none()) }
    }

    /// The entities with a mention headed by this word. "Ann and Bo" and "Ann" have the same head.
    pub fn at(&self, sentence: usize, word: usize) -> impl Iterator<Item = usize> {
        let start = self.heads.partition_point(|head| head.position < (sentence, word));
        self.heads[start..]
            .iter()
            .take_while(move |head| head.position == (sentence, word))
            .map(|head| head.participant)
    }

    /// A proper name as it is written, or a noun as an event's arguments have it.
    pub fn name(&self, entity: usize) -> String {
        let naming = &self.cast.namings[entity];
        match naming.kind {
            _ if self.party_as_narrator == Some(entity) => NARRATOR.to_owned(),
            NameKind::Proper => naming.name.clone(),
            _ => safe_name(&naming.name),
        }
    }
}
