//! What a story keeps for script induction.

use errand_artifacts::{ClauseLink, Slot};
use errand_extract::chains::Settings;

use crate::notation::{document, extract};

#[test]
fn a_verb_keeps_all_its_participants_and_a_pronoun_its_noun() {
    let trees = "waiter/NN/2/nsubj/0 bring/VBD/0/root soup/NN/2/obj/1 to/IN/5/case table/NN/2/obl\n\
                 I/PRP/2/nsubj/2 pay/VBD/0/root before/IN/4/mark eat/VBG/2/advcl it/PRP/4/obj/1 up/RP/4/compound:prt";
    let chains = extract(&document(trees), Settings::default());
    let narrative = &chains.stories[0].narrative;
    assert!(narrative.is_valid());
    let arguments = |verb: usize| -> Vec<_> {
        let named = narrative.verbs[verb].arguments.iter().map(|argument| {
            let noun = narrative.nouns[argument.noun as usize].antecedent.unwrap_or(argument.noun);
            (
                argument.slot,
                narrative.lemma(argument.preposition),
                narrative.form(&narrative.nouns[noun as usize].token),
            )
        });
        named.collect()
    };
    assert_eq!(
        arguments(0),
        [(Slot::Subject, "", "waiter"), (Slot::Object, "", "soup"), (Slot::Oblique, "to", "table")]
    );
    assert_eq!(arguments(2), [(Slot::Subject, "", "I"), (Slot::Object, "", "soup")]);

    let eat = &narrative.verbs[2];
    assert_eq!((eat.link, eat.governor), (ClauseLink::Adverbial, Some(1)));
    assert_eq!([eat.conjunction, eat.particle].map(|lemma| narrative.lemma(lemma)), ["before", "up"]);
    assert_eq!(&narrative.sentences[1].text[eat.clause.start as usize..eat.clause.end as usize], "before eat it up");
}
