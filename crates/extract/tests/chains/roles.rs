//! Which verbs an entity is an argument of, and in which role.

use errand_extract::chains::Settings;

use crate::notation::{check, document, extract, lines};

#[test]
fn roles_have_the_names_of_nachos() {
    check(
        "she/PRP/2/nsubj/0 give/VBD/0/root him/PRP/2/iobj/1 soup/NN/2/obj/2 At/IN/6/case bar/NN/2/obl/3
         it/PRP/3/nsubj:pass/2 be/AUX/3/aux:pass eat/VBN/0/root by/IN/5/case him/PRP/3/obl/1
         he/PRP/2/nsubj/1 walk/VBD/0/root out/IN/5/case of/IN/3/fixed bar/NN/2/obl/3 today/NN/2/obl/4",
        &[
            "she: give->nsubj",
            "he: give->iobj eat->agent walk->nsubj",
            "soup: give->dobj eat->nsubjpass",
            "bar: give->prep_at walk->prep_out_of",
        ],
    );
}

#[test]
fn a_partial_tree_gives_a_bare_prep() {
    check("sit/VBD/_/_ at/X/_/_ bar/NN/1/obl/0", &["bar: sit->prep"]);
}

#[test]
fn be_yields_no_event_but_passes_on_its_subject() {
    check(
        "he/PRP/3/nsubj/0 be/AUX/3/cop hungry/JJ/0/root and/X/5/cc order/VBD/3/conj
         there/X/2/expl be/VBD/0/root soup/NN/2/nsubj/1",
        &["he: order->nsubj"],
    );
}

#[test]
fn subjects_carry_through_conjunction_and_control() {
    let trees = "she/PRP/2/nsubj/0 sit/VBD/0/root ask/VBD/2/conj him/PRP/3/obj/1 to/X/6/mark come/VB/3/xcomp
                 smile/VBG/3/advcl he/PRP/3/nsubj/1 promise/VBD/0/root her/PRP/3/iobj/0 to/X/6/mark pay/VB/3/xcomp";
    check(
        trees,
        &[
            "she: sit->nsubj ask->nsubj promise->dobj",
            "he: ask->dobj come->nsubj smile->nsubj promise->nsubj pay->nsubj",
        ],
    );
    let stated = lines(&extract(&document(trees), Settings::LITERAL));
    assert_eq!(stated, ["she: sit->nsubj promise->dobj", "he: ask->dobj promise->nsubj"]);
}

#[test]
fn a_carried_subject_takes_the_voice_of_its_own_verb() {
    check(
        "he/PRP/3/nsubj:pass/0 be/AUX/3/aux:pass greet/VBN/0/root seat/VBN/3/conj order/VBD/3/conj
         he/PRP/3/nsubj/0 have/AUX/3/aux eat/VBN/0/root pay/VBN/3/conj be/AUX/6/aux:pass thank/VBN/3/conj",
        &["he: greet->nsubjpass seat->nsubjpass order->nsubj eat->nsubj pay->nsubj thank->nsubjpass"],
    );
}

#[test]
fn each_conjunct_takes_the_role() {
    check(
        "Ann/NN/3/nsubj/0 Bo/NN/1/conj/1 look/VBD/0/root at/IN/5/case bar/NN/3/obl/2 under/IN/7/case mat/NN/5/conj/3",
        &["Ann: look->nsubj", "bo: look->nsubj", "bar: look->prep_at", "mat: look->prep_under"],
    );
}

#[test]
fn a_relative_clause_gives_its_noun_a_role() {
    check("cook/NN/0/root/0 who/WP/3/nsubj come/VBD/1/acl:relcl go/VBD/3/conj", &["cook: come->nsubj go->nsubj"]);
    check("soup/NN/0/root/0 that/WP/4/obj he/PRP/4/nsubj eat/VBD/1/acl:relcl", &["soup: eat->dobj"]);
    check("soup/NN/0/root/0 he/PRP/3/nsubj want/VBD/1/acl:relcl to/X/5/mark eat/VB/3/xcomp", &["soup: eat->dobj"]);
    check("bar/NN/0/root/0 he/PRP/3/nsubj sit/VBD/1/acl:relcl at/IN/3/obl", &["bar: sit->prep_at"]);
    check("cook/NN/0/root/0 sit/VBG/1/acl", &["cook: sit->nsubj"]);
    check("bar/NN/0/root/0 where/X/4/advmod he/PRP/4/nsubj eat/VBD/1/acl:relcl", &[]);
    check("day/NN/0/root/0 he/PRP/3/nsubj leave/VBD/1/acl:relcl", &[]);
}

#[test]
fn an_entity_takes_part_in_a_verb_once() {
    check("he/PRP/2/nsubj/0/0 wash/VBD/0/root himself/PRP/2/obj/0", &["he: wash->nsubj"]);
}

#[test]
fn names_hold_nothing_that_the_chain_format_reserves() {
    check(
        "he/PRP/2/nsubj/0 <Log~in->x/VBD/0/root next~to/IN/4/case a~b/NN/2/obl/1",
        &["he: _log_in-_x->nsubj", "a_b: _log_in-_x->prep_next_to"],
    );
}
