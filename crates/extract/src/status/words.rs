//! The English words that negate a clause, qualify it, or pass on its status. The lists are model-written.

use errand_artifacts::{Rel, Tree, Upos};

use super::Modal;

/// The most dependents of one word that are looked at, which keeps the time linear in an endless sentence.
pub(super) const MAX_DEPENDENTS: usize = 16;

/// Verbs and adjectives whose infinitive took place if they did: "managed to pay", "was glad to see".
pub(super) const IMPLICATIVE: &[&str] = &[
    "manage",
    "begin",
    "start",
    "continue",
    "proceed",
    "commence",
    "happen",
    "chance",
    "get",
    "have",
    "help",
    "force",
    "compel",
    "oblige",
    "make",
    "cause",
    "remember",
    "bother",
    "venture",
    "dare",
    "hasten",
    "contrive",
    "condescend",
    "use",
    "seem",
    "appear",
    "prove",
    "see",
    "hear",
    "find",
    "able",
    "glad",
    "happy",
    "pleased",
    "surprised",
    "surprise",
    "delighted",
    "sorry",
    "relieved",
    "shocked",
    "amazed",
    "astonished",
    "disappointed",
    "lucky",
];

/// Verbs whose complement did not take place if they did: "forgot to pay", "avoided paying".
pub(super) const PREVENTING: &[&str] = &[
    "fail",
    "forget",
    "refuse",
    "neglect",
    "decline",
    "omit",
    "avoid",
    "prevent",
    "forbid",
    "ban",
    "prohibit",
    "illegal",
    "impossible",
    "forbidden",
    "deny",
    "unable",
];

/// Verbs whose complement is only wanted, tried or considered, with "to" or without.
pub(super) const WANTING: &[&str] = &[
    "want",
    "wanna",
    "wish",
    "need",
    "hope",
    "plan",
    "intend",
    "mean",
    "consider",
    "suggest",
    "recommend",
    "propose",
    "imagine",
    "try",
    "attempt",
    "decide",
    "expect",
    "promise",
    "offer",
    "ask",
    "tell",
    "think",
    "dream",
    "insist",
];

/// Verbs whose infinitive is a purpose, however a parser labels it: "went to pay".
pub(super) const MOVING: &[&str] = &[
    "go", "come", "stop", "turn", "run", "return", "head", "pause", "rise", "sit", "walk", "drive", "hurry", "rush",
    "ride", "fly", "travel", "visit", "step", "arrive", "enter", "leave",
];

/// Verbs whose negation is really that of their clause.
pub(super) const BELIEVING: &[&str] = &["think", "believe", "reckon", "guess"];

/// Verbs whose clause is not claimed to be true.
pub(super) const IMAGINING: &[&str] =
    &["wish", "hope", "imagine", "dream", "pretend", "suppose", "doubt", "wonder", "pray", "assume", "expect", "bet"];

/// Verbs with which "could" reports an event: "I could see the door".
pub(super) const PERCEPTION: &[&str] = &["see", "hear", "feel", "smell", "taste"];

/// Nouns whose clause is yet to come: "the idea of paying".
pub(super) const PROSPECTS: &[&str] =
    &["idea", "thought", "hope", "chance", "intention", "prospect", "fear", "danger", "purpose", "possibility", "plan"];

/// Conjunctions of time.
pub(super) const TEMPORAL: &[&str] = &["when", "whenever", "until", "till", "once", "after", "before", "while"];

/// The meaning of the auxiliary at `word`, if it is a modal verb.
pub(super) fn modal(tree: &Tree, word: usize) -> Option<Modal> {
    let is = |forms| tree.form_is(word, forms);
    if is(&["can", "could", "ca", "cannot", "cant", "couldnt"]) {
        Some(Modal::Ability)
    } else if is(&["may", "might"]) {
        Some(Modal::Possibility)
    } else if is(&["must", "should", "ought", "need", "shouldnt"]) {
        Some(Modal::Obligation)
    } else if is(&["will", "shall", "wo", "sha", "'ll", "’ll", "ll", "wont"]) {
        Some(Modal::Future)
    } else if is(&["would", "wouldnt"]) || is(&["'d", "’d", "d"]) && is_before_infinitive(tree, word) {
        Some(Modal::Hypothetical)
    } else {
        None
    }
}

/// Tells the "'d" of "he'd pay" and "he'd have paid" from that of "he'd paid".
fn is_before_infinitive(tree: &Tree, word: usize) -> bool {
    let mut following = (word + 1..tree.len()).take(4).map(|next| tree.tag(next));
    following.find(|tag| tag.starts_with("VB")) == Some("VB")
}

/// Whether the auxiliary at `word` has its negation attached, because the tokeniser did not split it off.
pub(super) fn is_negative_auxiliary(tree: &Tree, word: usize) -> bool {
    let form = tree.form(word);
    form.ends_with("n't")
        || form.ends_with("n’t")
        || tree.form_is(word, &["cannot", "cant", "wont", "dont", "didnt", "doesnt", "couldnt", "wouldnt", "shouldnt"])
}

/// Whether the adverb at `word` negates its verb: "not", "never", "no longer", "almost", but not "not only".
pub(super) fn is_negative_adverb(tree: &Tree, word: usize) -> bool {
    let is_before = |forms| word + 1 < tree.len() && tree.form_is(word + 1, forms);
    let is_after = |forms| word > 0 && tree.form_is(word - 1, forms);
    if tree.form_is(word, &["almost", "nearly"]) {
        return tree.head(word) == Some(word + 1) && tree.is_verb(word + 1);
    }
    tree.form_is(word, &["not", "n't", "n’t", "nt", "never", "neither", "nowhere"]) && !is_before(&["only", "merely"])
        || tree.form_is(word, &["longer", "more"]) && is_after(&["no"])
}

/// Whether the phrase headed by `word` is "nobody", "no money" or the like. "Nothing but bread" is bread.
pub(super) fn is_negative_phrase(tree: &Tree, word: usize) -> bool {
    let is_negative = tree.form_is(word, &["nobody", "noone", "none", "nothing", "neither", "naught"])
        || tree.dependents_with(word, Rel::Det).any(|determiner| tree.form_is(determiner, &["no", "neither"]));
    let has_exception = word + 1 < tree.len() && tree.form_is(word + 1, &["but", "except", "save"]);
    is_negative && !has_exception
}

/// Whether the adverbial at `word` says how often: "always", "every day".
pub(super) fn is_frequency(tree: &Tree, word: usize) -> bool {
    const ADVERBS: &[&str] = &[
        "always",
        "usually",
        "often",
        "sometimes",
        "normally",
        "generally",
        "typically",
        "frequently",
        "occasionally",
        "regularly",
        "rarely",
        "seldom",
        "daily",
        "weekly",
        "invariably",
        "habitually",
        "whenever",
    ];
    const PERIODS: &[&str] = &[
        "time",
        "day",
        "morning",
        "afternoon",
        "evening",
        "night",
        "week",
        "weekend",
        "month",
        "year",
        "summer",
        "winter",
        "monday",
        "tuesday",
        "wednesday",
        "thursday",
        "friday",
        "saturday",
        "sunday",
    ];
    let is_repeated = || tree.has(word, Rel::Det, "every") || tree.has(word, Rel::Det, "each");
    tree.form_is(word, ADVERBS) || tree.lemma_is(word, PERIODS) && is_repeated()
}

/// Whether the conjunction at `word` opens a condition or a pretence.
pub(super) fn is_conditional(tree: &Tree, word: usize) -> bool {
    let is_after = |forms| word > 0 && tree.form_is(word - 1, forms);
    tree.form_is(word, &["if", "unless", "whether", "lest", "provided", "supposing"])
        || tree.form_is(word, &["though"]) && is_after(&["as"])
        || tree.form_is(word, &["in"]) && word + 1 < tree.len() && tree.form_is(word + 1, &["case"])
}

/// The Penn Treebank tag of `word`. Where the input has none, that of a verb is told from its ending.
pub(super) fn verb_form<'a>(tree: &Tree<'a>, word: usize) -> &'a str {
    let (tag, form) = (tree.tag(word), tree.form(word));
    if !tag.is_empty() || !tree.is_verb(word) {
        return tag;
    }
    let has = |wanted: &[Rel]| tree.dependents(word).take(MAX_DEPENDENTS).any(|at| wanted.contains(&tree.rel(at)));
    let has_auxiliary = has(&[Rel::Aux, Rel::AuxPass]);
    if form.eq_ignore_ascii_case(tree.lemma(word)) {
        if !has_auxiliary && has(&[Rel::Nsubj]) { "VBP" } else { "VB" }
    } else if form.ends_with("ing") {
        "VBG"
    } else if form.ends_with('s') {
        "VBZ"
    } else if has_auxiliary {
        "VBN"
    } else {
        "VBD"
    }
}

/// Whether the clause headed by `word` tells of the past.
pub(super) fn is_past(tree: &Tree, word: usize) -> bool {
    let mut dependents = tree.dependents(word).take(MAX_DEPENDENTS);
    matches!(verb_form(tree, word), "VBD" | "VBN")
        || dependents.any(|at| tree.form_is(at, &["was", "were", "had", "did", "been"]))
}

/// The verb of motion whose purpose `verb` is: "went" for both verbs of "went to sit and eat".
pub(super) fn trip_of_errand(tree: &Tree, verb: usize) -> Option<usize> {
    let first = if tree.rel(verb) == Rel::Conj { tree.head(verb)? } else { verb };
    tree.head(first).filter(|&head| tree.lemma_is(head, MOVING))
}

/// Whether `verb` is the first after an opening such as "Had she" or "Were they".
pub(super) fn follows_inversion(tree: &Tree, verb: usize) -> bool {
    /// The most words in "Had she not really been".
    const REACH: usize = 6;
    let before = (verb.saturating_sub(REACH)..verb).rev();
    let mut clause = before
        .take_while(|&word| tree.upos(word) != Upos::Punct && (!tree.is_verb(word) || tree.form_is(word, &["had"])));
    clause.any(|word| {
        let opens = word == 0 || tree.upos(word - 1) == Upos::Punct;
        let has_subject = tree.form_is(word + 1, &["i", "you", "he", "she", "it", "we", "they"]);
        opens && has_subject && tree.form_is(word, &["had", "were", "should"])
    })
}
