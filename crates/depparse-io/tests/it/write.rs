//! Writing, and reading back.

use errand_artifacts::{Document, Entity, Head, Mention, Rel, Sentence, Upos, Word};
use errand_depparse_io::{normalize, read_str};
use proptest::prelude::*;

use crate::support::*;

const TREEBANK: &str = "# newdoc id = tale\n\
    # global.Entity = eid-etype-head-other\n\
    # newpar\n\
    # sent_id = s1\n\
    # text = We'll go!\n\
    1-2\tWe'll\t_\t_\t_\t_\t_\t_\t_\t_\n\
    1\tWe\twe\tPRON\tPRP\tCase=Nom\t3\tnsubj\t3:nsubj\tEntity=(e1[1/2]-person-1)|Gloss=x\n\
    2\t'll\twill\tAUX\tMD\t_\t3\taux\t3:aux\t_\n\
    3\tgo\tgo\tVERB\tVB\t_\t0\troot\t0:root\tSpaceAfter=No|Entity=(e1[2/2]-person-1)\n\
    3.1\tthere\t_\tADV\t_\t_\t_\t_\t3:advmod\tBridge=e1<e2|Entity=(e2-place-1)\n\
    4\t!\t!\tPUNCT\t.\t_\t3\tpunct:end\t3:punct\t_\n\n";

#[test]
fn a_treebank_comes_back_byte_for_byte() {
    assert_eq!(written(&read_str(TREEBANK).unwrap()), TREEBANK);
}

#[test]
fn changed_entities_replace_the_brackets() {
    let mut documents = read_str(TREEBANK).unwrap();
    documents[0].entities = vec![Entity { mentions: vec![Mention::new(0, 1..3, 2)] }];
    let text = written(&documents);
    assert!(!text.contains("person") && !text.contains("Bridge") && text.contains("Gloss=x"));
    assert_eq!(read_str(&text).unwrap(), documents);
}

#[test]
fn a_parsers_own_labels_are_written_and_text_stays_in_its_column() {
    let mut sentence = Sentence::default();
    let [form, label] = ["a\tb\n# c", "ROOT"].map(|text| sentence.store(text));
    sentence.words.push(Word { form, label, head: Head::Root, ..Word::default() });
    let document = Document { id: "x\ny".into(), sentences: vec![sentence], ..Document::default() };
    let expected = "# newdoc id = x y\n# sent_id = x_y-1\n# text = a b # c\n1\ta b # c\t_\t_\t_\t_\t0\tROOT\t_\t_\n\n";
    assert_eq!(written(&[document]), expected);
}

fn any_sentence() -> impl Strategy<Value = Sentence> {
    let text = "[a-zé#=|(-]([ _a-z]{0,4}[a-z])?";
    let labels = (prop::sample::select(Upos::ALL), prop::sample::select(Rel::ALL));
    let word = (text, prop::option::of(text), labels, any::<(u32, bool, Option<bool>)>());
    prop::collection::vec(word, 1..12).prop_map(|words| {
        let mut sentence = Sentence::default();
        for (at, (form, lemma, (upos, rel), (head, no_space_after, relevant))) in (0..).zip(words) {
            let (form, lemma) = (sentence.store(&form), sentence.store(&lemma.unwrap_or_default()));
            let head =
                [Head::Root, Head::Missing].get(head as usize % 8).copied().or(head.checked_rem(at).map(Head::Word));
            let head = head.unwrap_or(Head::Root);
            sentence.words.push(Word { form, lemma, upos, rel, head, no_space_after, relevant, ..Word::default() });
        }
        normalize(&mut sentence);
        sentence
    })
}

/// Mentions nest, touch and cross. Those of one entity do not cross, which brackets cannot express.
fn any_document() -> impl Strategy<Value = Document> {
    let chains = prop::collection::vec(prop::collection::vec(any::<[u32; 4]>(), 1..5), 0..4);
    ("[a-z=-]{1,6}", prop::collection::vec(any_sentence(), 1..4), chains).prop_map(|(id, sentences, chains)| {
        let key = |found: &Mention| (found.sentence, found.words.start, std::cmp::Reverse(found.words.end), found.head);
        let mut entities = Vec::new();
        for chain in chains {
            let mut mentions: Vec<Mention> = Vec::new();
            for [sentence, start, length, head] in chain {
                let sentence = sentence % sentences.len() as u32;
                let count = sentences[sentence as usize].words.len() as u32;
                let (start, length) = (start % count, 1 + length % (count - start % count));
                let new = Mention::new(sentence, start..start + length, start + head % length);
                let crosses = |a: &Mention, b: &Mention| {
                    a.sentence == b.sentence
                        && a.words.start < b.words.start
                        && b.words.start + 1 < a.words.end
                        && a.words.end < b.words.end
                };
                if !mentions.iter().any(|old| crosses(old, &new) || crosses(&new, old)) {
                    mentions.push(new);
                }
            }
            mentions.sort_by_key(key);
            entities.push(Entity { mentions });
        }
        entities.sort_by_key(|entity| entity.mentions.iter().map(key).collect::<Vec<_>>());
        Document { id, file: "text".into(), sentences, entities, ..Document::default() }
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn writing_then_reading_is_the_identity(documents in prop::collection::vec(any_document(), 1..3)) {
        let text = written(&documents);
        let again = read_str(&text).unwrap();
        prop_assert_eq!(&again, &documents, "{}", text);
        prop_assert_eq!(written(&again), text);
    }
}
