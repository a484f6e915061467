//! The corpus commands on the real data in the folder that `ERRAND_DATA` names.

use super::chains;
use crate::support::Folder;

fn data() -> String {
    std::env::var("ERRAND_DATA").expect("set ERRAND_DATA to the data folder's absolute path")
}

#[test]
#[ignore = "needs ERRAND_DATA"]
fn real_parser_output_is_converted_with_no_sentence_skipped() {
    let inputs = "treebanks/validator-cases/valid treebanks/corefud-keys parser-output restaurant/corenlp inscript";
    for input in inputs.split(' ') {
        let messages = Folder::new().ok(&format!("convert {}/{input} -o all.conllu", data())).err;
        assert!(!messages.contains("skipped"), "{input}: {messages}");
    }
}

#[test]
#[ignore = "needs ERRAND_DATA"]
fn nearly_every_restaurant_story_gives_the_diners_chain() {
    // This is about who takes part, so events that are only planned count too.
    let printed = Folder::new().ok(&format!("chains --all-events {}/restaurant/text", data())).out;
    let is_diners = |chain: &&str| {
        let does = |verb: &&str| chain.split(' ').any(|event| event == format!("{verb}->nsubj"));
        "go arrive sit order eat pay leave get have decide".split(' ').filter(does).count() >= 2
    };
    let stories = printed.split("<DOCNAME>").filter(|story| chains(story).iter().any(is_diners)).count();
    assert!(stories >= 54, "{stories} of 60");
}
