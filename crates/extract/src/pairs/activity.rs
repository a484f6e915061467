//! The activity of a match: its key, which is lemmas, and its wording, which is English.
//!
//! The paper's key is a verb's lemma, its particle, and the lemma of its object unless that is a pronoun. errand builds
//! its keys the same way, but first looks for the words that say what is done: "start packing" is `pack`, "buy a pair
//! of shoes" is `buy shoe`, and "have my hair cut" is `cut hair`.

use errand_artifacts::{Activity, Determiner, Rel, Tree, Upos};

use super::clauses::{is_noun, is_verb};
use super::lists::List;
use super::place;
use super::spelling::push_lower;

/// Stands between the verb and the noun of a key. It sorts before any character of a name, so keys sort as
/// activities do.
const NOUN_MARK: char = '\0';

/// The most verbs in a row that only lead to another: "try to start packing".
const MAX_LEADING_VERBS: usize = 3;

/// The most words from "have" or "get" to the participle of a causative.
const MAX_CAUSATIVE: usize = 7;

/// Verbs that leave it to their complement to say what is done.
static LEADING_VERBS: List =
    List::new("attempt begin continue decide end finish get go have help keep manage proceed start try");

/// Nouns that leave it to the noun after "of" to say what the object is.
static QUANTITIES: List = List::new(
    "bag bit bottle box bunch can carton couple cup dozen gallon game glass handful kind load loaf lot number pack \
     packet pair piece pint plenty pound rest round set slice sort ton type",
);

/// Verbs whose preposition introduces what would otherwise be an object.
static PREPOSITIONAL_VERBS: List = List::new(
    "apply_for ask_about ask_for care_for chat_with complain_about hunt_for inquire_about learn_about listen_to \
     look_after look_at look_for meet_with pay_for play_with pray_for prepare_for register_for search_for shop_for \
     speak_to speak_with study_for talk_to talk_with visit_with wait_for work_on",
);

/// What one gets without an object: "get ready".
static STATES: List = List::new("changed dressed drunk fit married ready tested vaccinated warm");

/// The words of a sentence that name an activity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Act {
    /// `None` where a noun alone names the activity: "for lunch".
    pub verb: Option<usize>,
    pub particle: Option<usize>,
    pub noun: Option<usize>,
    /// The "have" or "get" of a causative, or the "go" of "go fishing". The wording has it and the key does not.
    pub helper: Option<usize>,
    /// Whether the key has the noun's whole name. "See Jurassic Park" is not `see park`.
    pub is_titled: bool,
}

impl Act {
    /// The activity headed by `head`, as the paper reads it.
    pub(super) fn literal(tree: &Tree, head: usize) -> Self {
        // "Go fishing" and "go see a film" are named by their second verb.
        let follows_go = |&next: &usize| next == head + 1 && is_verb(tree, next) && tree.lemma(head) == "go";
        let second = tree.dependents(head).find(follows_go);
        let helper = second.filter(|&verb| tree.form(verb).ends_with("ing")).map(|_| head);
        let head = second.unwrap_or(head);
        if is_noun(tree, head) {
            return Self { verb: None, particle: None, noun: Some(head), helper: None, is_titled: false };
        }
        let noun = tree.dependent(head, Rel::Obj).filter(|&noun| is_noun(tree, noun));
        Self { verb: Some(head), particle: tree.dependent(head, Rel::CompoundPrt), noun, helper, is_titled: false }
    }

    /// The activity headed by `head`, as errand reads it.
    pub(super) fn read(tree: &Tree, mut head: usize) -> Self {
        for _ in 0..MAX_LEADING_VERBS {
            if let Some(act) = causative(tree, head).or_else(|| change_of_state(tree, head)) {
                return act;
            }
            match led_verb(tree, head) {
                Some(next) => head = next,
                None => break,
            }
        }
        let act = Self::literal(tree, head);
        // Parsers give "buy Ann a present" two direct objects.
        let object = act.verb.map_or(act.noun, |verb| tree.dependents_with(verb, Rel::Obj).last());
        let noun = object.and_then(|object| quantified(tree, object).or(Some(object)));
        let noun = noun.filter(|&noun| is_noun(tree, noun));
        let is_title = |noun: usize| tree.upos(noun) == Upos::Propn && place::words(tree, noun).count() > 1;
        Self { noun, is_titled: noun.is_some_and(is_title), ..act }
    }

    /// The indices of the words of its key.
    pub(super) fn words(self) -> impl Iterator<Item = usize> {
        [self.verb, self.particle, self.noun].into_iter().flatten()
    }

    /// Appends its key to `out`. [`activity_of`] reads it back.
    pub(super) fn push_key(self, tree: &Tree, out: &mut String) {
        self.push_verb(tree, out);
        if let Some(noun) = self.noun {
            out.push(NOUN_MARK);
            if self.is_titled {
                place::push_name(tree, noun, tree.form(noun), out);
            } else {
                push_lower(tree.lemma(noun), out);
            }
        }
    }

    fn push_verb(self, tree: &Tree, out: &mut String) {
        match self.verb {
            Some(verb) => push_lower(tree.lemma(verb), out),
            None => out.push_str(Activity::GO_FOR),
        }
        if let Some(particle) = self.particle {
            let is_state = tree.rel(particle) != Rel::CompoundPrt;
            push_word(if is_state { tree.form(particle) } else { tree.lemma(particle) }, out);
        }
    }

    /// Appends it as English, in the infinitive: "wash clothes", "listen to music", "have one's hair cut".
    pub(super) fn push_wording(self, tree: &Tree, out: &mut String) {
        let pronoun = self.helper.or(self.verb).and_then(|verb| tree.dependent(verb, Rel::Obj));
        let object = self.noun.or(pronoun);
        if let Some((helper, verb)) = self.helper.zip(self.verb) {
            push_lower(tree.lemma(helper), out);
            object.inspect(|&object| {
                if object < verb {
                    push_object(tree, object, out)
                }
            });
            push_word(tree.form(verb), out);
            self.particle.inspect(|&particle| push_word(tree.form(particle), out));
            object.inspect(|&object| {
                if object > verb {
                    push_object(tree, object, out)
                }
            });
            return;
        }
        self.push_verb(tree, out);
        if let Some(object) = object {
            push_object(tree, object, out);
        } else if let Some((preposition, object)) = self.complement(tree) {
            push_word(tree.form(preposition), out);
            push_object(tree, object, out);
        }
    }

    /// The preposition and the noun of a verb such as "listen to".
    pub(super) fn complement(self, tree: &Tree) -> Option<(usize, usize)> {
        let verb = self.verb?;
        let noun = tree.dependents_with(verb, Rel::Obl).find(|&noun| noun > verb)?;
        let preposition = tree.dependent(noun, Rel::Case).filter(|&preposition| preposition == verb + 1)?;
        let is_nameable = is_noun(tree, noun) || indefinite_pronoun(tree, noun).is_some();
        let phrase = [tree.lemma(verb), tree.form(preposition)].join(" ");
        (is_nameable && PREPOSITIONAL_VERBS.contains(&phrase)).then_some((preposition, noun))
    }
}

/// The verb that `verb` only leads to: "pack" in "start packing", and "eat" in "get something to eat".
fn led_verb(tree: &Tree, verb: usize) -> Option<usize> {
    if !LEADING_VERBS.contains(tree.lemma(verb))
        || tree.lemma(verb) == "go" && tree.tag((verb + 1).min(tree.len() - 1)) == "VBG"
    {
        return None;
    }
    let is_led = |&next: &usize| next > verb && is_verb(tree, next) && tree.tag(next) != "VBN";
    match tree.dependent(verb, Rel::Obj) {
        None => tree.dependents_with(verb, Rel::Xcomp).find(is_led),
        Some(object) if tree.form_is(object, &["something"]) => tree.dependents(object).find(is_led),
        Some(_) => None,
    }
}

/// "Have my hair cut" or "get it fixed", where `verb` is "have" or "get".
///
/// Parsers attach the participle in many ways, so this goes by the order of the words.
fn causative(tree: &Tree, verb: usize) -> Option<Act> {
    if !tree.lemma_is(verb, &["have", "get"]) {
        return None;
    }
    let mut object = None;
    for word in (verb + 1..tree.len()).take(MAX_CAUSATIVE) {
        // Taggers take the "cut" of "my hair cut" for a noun; in "a hair cut" it is one.
        let is_cut = tree.form_is(word, &["cut"]) && !tree.form_is(verb + 1, &["a"]);
        let is_participle = is_verb(tree, word) && !tree.form(word).ends_with("ing") && tree.rel(word) != Rel::Amod;
        if object.is_some() && (is_cut || is_participle && matches!(tree.tag(word), "VBN" | "VBD" | "")) {
            // "A film called Up" and "the book I wanted" only describe the object.
            let describes = tree.lemma_is(word, &["call", "name", "title", "need"]) || tree.rel(word) == Rel::AclRelcl;
            let noun = object.filter(|&object| is_noun(tree, object));
            let particle = tree.dependent(word, Rel::CompoundPrt);
            return (!describes).then_some(Act {
                verb: Some(word),
                particle,
                noun,
                helper: Some(verb),
                is_titled: false,
            });
        }
        match tree.upos(word) {
            Upos::Pron if tree.rel(word) == Rel::NmodPoss => {}
            Upos::Pron if word == verb + 1 => object = Some(word),
            Upos::Noun | Upos::Propn => object = Some(word),
            Upos::Det | Upos::Adj | Upos::Num => {}
            Upos::Part if tree.rel(word) == Rel::Case => {}
            _ => return None,
        }
    }
    None
}

/// "Get ready" or "get married", where `verb` is "get".
fn change_of_state(tree: &Tree, verb: usize) -> Option<Act> {
    // The parser may make "get" the auxiliary of "married".
    let get = if verb > 0 && tree.lemma_is(verb - 1, &["get"]) { verb - 1 } else { verb };
    let is_state = get + 1 < tree.len() && tree.lemma_is(get, &["get"]) && STATES.contains(tree.form(get + 1));
    (is_state && tree.rel(get + 1) != Rel::Amod).then_some(Act {
        verb: Some(get),
        particle: Some(get + 1),
        noun: None,
        helper: None,
        is_titled: false,
    })
}

/// The "shoes" of "a pair of shoes" or "some of the shoes", where `object` is "pair" or "some".
fn quantified(tree: &Tree, object: usize) -> Option<usize> {
    if is_noun(tree, object) && !QUANTITIES.contains(tree.lemma(object)) {
        return None;
    }
    tree.dependents_with(object, Rel::Nmod).find(|&noun| is_noun(tree, noun) && tree.has(noun, Rel::Case, "of"))
}

/// Appends a space and `word`.
fn push_word(word: &str, out: &mut String) {
    out.push(' ');
    push_lower(word, out);
}

/// Appends a space and the object headed by `head`, with its article and compounds but no adjective.
fn push_object(tree: &Tree, head: usize, out: &mut String) {
    if !is_noun(tree, head) {
        indefinite_pronoun(tree, head).inspect(|pronoun| push_word(pronoun, out));
        return;
    }
    let mut first = *place::words(tree, head).start();
    // "Have a time" is no English, so a time keeps its adjective.
    let adjective = first.checked_sub(1).filter(|&word| tree.rel(word) == Rel::Amod && tree.lemma_is(head, &["time"]));
    first = adjective.unwrap_or(first);
    let article = match place::determiner(tree, head) {
        Determiner::Definite => "the",
        Determiner::Indefinite if tree.tag(head) == "NNS" => "",
        // The text's own choice knows "an hour" and "a uniform", unless an adjective stood between.
        Determiner::Indefinite if first > 0 && tree.form_is(first - 1, &["a", "an"]) => tree.form(first - 1),
        Determiner::Indefinite if tree.form(first).starts_with(|c| "aeiouAEIOU".contains(c)) => "an",
        Determiner::Indefinite => "a",
        Determiner::Possessive => match tree.dependent(head, Rel::NmodPoss) {
            Some(owner) if is_noun(tree, owner) => "someone's",
            _ => "one's",
        },
        Determiner::Other if tree.tag(head) == "NN" && !tree.has(head, Rel::Det, "some") => "the",
        Determiner::Other | Determiner::None => "",
    };
    if !article.is_empty() {
        push_word(article, out);
    }
    adjective.inspect(|&adjective| push_word(tree.form(adjective), out));
    out.push(' ');
    if tree.upos(head) == Upos::Propn {
        place::push_as_written(tree, place::words(tree, head), out);
    } else {
        place::push_name(tree, head, tree.form(head), out);
    }
}

/// The word that stands for the pronoun at `word` in a wording.
fn indefinite_pronoun(tree: &Tree, word: usize) -> Option<&'static str> {
    if tree.form_is(word, &["me", "you", "him", "her", "us", "someone", "somebody", "everyone"]) {
        Some("someone")
    } else if tree.form_is(word, &["it", "this", "that", "something", "anything"]) {
        Some("something")
    } else if tree.form(word).ends_with("self") || tree.form(word).ends_with("selves") {
        Some("oneself")
    } else {
        None
    }
}

/// The activity with this key.
pub(super) fn activity_of(key: &str) -> Activity {
    let (verb, noun) = key.split_once(NOUN_MARK).map_or((key, None), |(verb, noun)| (verb, Some(noun)));
    Activity { verb: verb.into(), noun: noun.map(String::from) }
}

/// The key of `activity`.
pub(super) fn key_of(activity: &Activity) -> String {
    activity.noun.as_ref().map_or_else(|| activity.verb.clone(), |noun| format!("{}{NOUN_MARK}{noun}", activity.verb))
}
