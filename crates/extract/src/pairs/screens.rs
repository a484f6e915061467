//! The tests that tell a purpose or an activity from a match that only has its shape.

use errand_artifacts::{Determiner, Pattern, Preposition, Rel, Tree, Upos};

use super::activity::Act;
use super::clauses::is_noun;
use super::lists::{ERRANDS, LIGHT_VERBS, List, NOT_ACTIVITIES, PEOPLE, TIMES};
use super::motion::{self, Motion};
use super::patterns::Site;
use super::place::{self, Noun};

/// Subjects that are no people.
const IMPERSONAL: &[&str] = &[
    "it",
    "this",
    "that",
    "which",
    "what",
    "there",
    "these",
    "those",
    "everything",
    "something",
    "nothing",
    "anything",
];

/// Nouns for things and places that, as subjects, stand for people: "one goes", "the whole class went".
static GROUPS: List = List::new("army band bunch class company couple lot majority number one pair party rest school");

/// A verb with a particle or a noun that is no activity, though the verb with another may be.
static IDIOMS: List = List::new(
    "come_across come_back come_on come_out come_over come_up end_up figure_out find_out get_back get_in get_off get_on \
     get_out get_over get_up give_up go_back go_down go_off go_on go_out go_over go_up grow_up make_up pull_up \
     show_up turn_out turn_up wind_up \
     take_life take_care hit_hay hit_sack take_step take_trip find_way get_chance get_feeling get_idea get_way give_way make_decision make_difference make_mistake make_sense \
     make_way take_advantage take_offence take_offense take_part take_place take_time take_while say_thing do_thing",
);

/// What one does, and does not own, when one "has" it.
static HAD_AS_EVENTS: List = List::new(
    "appointment argument barbecue bath bbq beer bite blast breakfast brunch burger cake chat checkup chicken cigarette \
     class coffee conversation cream dessert dinner discussion drink exam feast fight food fun game interview lesson \
     look lunch massage meal meeting nap operation party picnic pizza practice rehearsal rest salad sandwich session sex \
     shower sleepover smoke snack soup steak supper surgery sushi swim talk tea test wine",
);

/// Nouns after "for" that give no purpose: "for some reason", "for a change".
static NOT_SOUGHT: List = List::new(
    "change course example fact fear follow heck hell instance life lot matter one part price purpose reason remainder rest sake \
     thing sure record",
);

/// Verbs after which "at X" is a target and not a place: "looked at the house".
static AIMED_AT: List = List::new(
    "aim bark frown gaze glance glare grin knock laugh look marvel nod peek peer point scream shoot shout smile snap \
     stare swear throw wave wink yell",
);

/// Verbs after which "in X" is where something ends up, or is no place at all: "put it in the car".
static LEADING_IN: List = List::new(
    "dump engage enrol enroll fall get hop invest jump land leave lock major participate place plug pour pull put set \
     shove specialize stick step stuff throw toss trap",
);

/// What people add to a sentence and taggers take for its last noun.
static INTERJECTIONS: List = List::new("btw haha hahaha heh hehe la lah leh lo lol lor omg ya yay");

/// The most words from a verb to its object, and from the place to the verb of "go to X and Y".
const MAX_GAP: usize = 7;

/// The endings of nouns that name people by what they do.
const AGENT_ENDINGS: &[&str] = &["er", "or", "ist", "ian", "ant", "ent", "man", "ess", "ee"];

/// Whether `subject` could be a person.
pub(super) fn is_person(tree: &Tree, subject: usize) -> bool {
    if !is_noun(tree, subject) {
        return !tree.form_is(subject, IMPERSONAL);
    }
    // Many a surname is a common noun too.
    tree.upos(subject) == Upos::Propn
        || GROUPS.contains(tree.lemma(subject))
        || !matches!(Noun::of(tree, subject), Noun::Thing | Noun::Place)
}

/// Whether someone is said to be at the place of a stay whose clause is headed by `y`. Anything at all can happen
/// "in X", so a stay needs better evidence of a person than a trip does.
pub(super) fn has_visitor(tree: &Tree, y: usize, subject: Option<usize>) -> bool {
    let Some(subject) = subject else {
        // Diaries leave out "I", but a phrase such as "a law banning dogs in parks" has no one in it.
        return !matches!(tree.rel(y), Rel::Acl | Rel::AclRelcl | Rel::Amod | Rel::Csubj | Rel::Compound);
    };
    let is_unknown = tree.upos(subject) == Upos::Noun && Noun::of(tree, subject) == Noun::Unknown;
    !is_unknown || AGENT_ENDINGS.iter().any(|ending| tree.lemma(subject).ends_with(ending))
}

/// Whether `act` says what someone does. `pattern` is the one that found it.
pub(super) fn is_activity(tree: &Tree, pattern: Pattern, act: Act) -> bool {
    let noun = act.noun.map(|noun| tree.lemma(noun));
    // The "up" of "check-up" and the "x" of "some X" name nothing.
    if noun.is_some_and(|noun| noun.len() == 1 || INTERJECTIONS.contains(noun) || noun.eq_ignore_ascii_case("up")) {
        return false;
    }
    if !is_soundly_parsed(tree, act) {
        return false;
    }
    let Some(verb) = act.verb else {
        let is_name = act.noun.is_some_and(|noun| tree.upos(noun) == Upos::Propn);
        return !is_name
            && noun.is_some_and(|noun| ![&TIMES, &PEOPLE, &NOT_SOUGHT].iter().any(|list| list.contains(noun)));
    };
    let lemma = tree.lemma(verb);
    if act.helper.is_some() {
        return noun.is_some() || !LIGHT_VERBS.contains(lemma);
    }
    let is_idiom = |word: usize| IDIOMS.contains(&[lemma, tree.lemma(word)].join(" "));
    let is_word =
        lemma.starts_with(char::is_alphabetic) && !lemma.as_bytes().array_windows().any(|[a, b, c]| a == b && b == c);
    if !is_word || NOT_ACTIVITIES.contains(lemma) || act.noun.or(act.particle).is_some_and(is_idiom) {
        return false;
    }
    // In "studied all night", the night is no object.
    let is_duration =
        |noun| TIMES.contains(tree.lemma(noun)) && place::determiner(tree, noun) != Determiner::Indefinite;
    if act.noun.is_some_and(is_duration) && !tree.lemma_is(verb, &["spend", "enjoy", "celebrate", "kill"]) {
        return false;
    }
    let is_stated_purpose = matches!(pattern, Pattern::GoTo | Pattern::MoveTo | Pattern::InOrderTo);
    if tree.lemma_is(verb, &["have"]) && !is_stated_purpose {
        return noun.is_some_and(|noun| HAD_AS_EVENTS.contains(noun));
    }
    if noun.is_some() || act.particle.is_some() || act.complement(tree).is_some() {
        return true;
    }
    if tree.lemma_is(verb, &["see"]) {
        return tree.dependent(verb, Rel::Obj).is_some_and(|object| place::is_someone(tree, object));
    }
    // In "to ask if it was open", the clause holds all the meaning.
    let introduces_clause = tree.dependents(verb).any(|word| {
        word > verb && (tree.rel(word) == Rel::Ccomp || tree.rel(word) == Rel::Advcl && tree.has(word, Rel::Mark, "if"))
    });
    let only_moves = tree.lemma_is(verb, &["go", "come", "head", "return", "arrive", "move"]);
    !(LIGHT_VERBS.contains(lemma) || introduces_clause || only_moves)
}

/// Whether the words of `act` stand as those of one phrase do. Where they do not, the parser has usually joined the
/// wrong words.
fn is_soundly_parsed(tree: &Tree, act: Act) -> bool {
    if act.noun.is_some_and(|noun| act.helper.is_none() && place::is_cut_short(tree, noun)) {
        return false;
    }
    let Some(verb) = act.verb else { return true };
    // The "sit" of "baby-sit".
    if verb > 0 && tree.tag(verb - 1) == "HYPH" {
        return false;
    }
    let Some(noun) = act.noun.filter(|_| act.helper.is_none()) else { return true };
    let interrupts = |word: usize| {
        tree.is_verb(word) && tree.rel(word) != Rel::Amod
            || tree.form_is(word, &["(", "\"", ":", "not", "...", "urlLink"])
    };
    (verb + 1..=verb + MAX_GAP).contains(&noun) && !(verb + 1..noun).any(interrupts)
}

/// Whether the two verbs of "go to X and Y" have the same form, as verbs that are really joined do.
fn are_parallel(tree: &Tree, go: usize, y: usize) -> bool {
    let form = |verb: usize| match tree.tag(verb) {
        "VBP" => "VB",
        "VBN" => "VBD",
        tag => tag,
    };
    let has_auxiliary = |verb: usize| tree.dependent(verb, Rel::Aux).is_some();
    // "Going to school and working" only lists things, but "I am going to the shop and buying milk" is a trip.
    let is_listed = form(go) == "VBG" && !has_auxiliary(go);
    let starts_again = tree.has(y, Rel::Mark, "to") || has_auxiliary(y);
    form(go) == form(y) && !is_listed && !starts_again
}

/// Whether the sentence says that `act`, whose clause is headed by `y`, is done at `site`.
pub(super) fn is_done_there(tree: &Tree, pattern: Pattern, site: Site, y: usize, act: Act) -> bool {
    let Some(verb) = act.verb else { return true };
    let lemma = tree.lemma(verb);
    // "Came home to find the door open".
    let is_discovery = tree.lemma_is(verb, &["find", "discover"]) && site.motion.is_some_and(is_homecoming);
    match pattern {
        Pattern::InAt if site.preposition == Some(Preposition::At) => !AIMED_AT.contains(lemma) && !is_arrival(tree, y),
        Pattern::InAt | Pattern::ObjectAt => {
            let goes_in = site.preposition == Some(Preposition::In)
                && (LEADING_IN.contains(lemma) && !(lemma == "get" && act.noun.is_some())
                    || act.noun.is_none() && tree.lemma_is(verb, &["walk", "run", "look", "go", "come"]));
            !goes_in && !is_arrival(tree, y) && !moves_on(tree, site, verb)
        }
        Pattern::GoAnd => {
            let is_later =
                tree.dependents(y).any(|word| tree.form_is(word, &["then", "later", "afterwards", "now", "way"]));
            let is_later = is_later || y > site.location + MAX_GAP;
            // "Goes to college and works" is about enrolment.
            let is_enrolment = tree.lemma_is(site.location, &["school", "college", "university"])
                && place::determiner(tree, site.location) == Determiner::None
                && tree.tag(y) != "VBD";
            are_parallel(tree, site.start, y)
                && !is_enrolment
                && !is_later
                && !is_discovery
                && is_errand(tree, act)
                && !moves_on(tree, site, y)
                && !moves_on(tree, site, verb)
        }
        _ => !is_discovery,
    }
}

/// Whether `act` is something that people set out to do.
fn is_errand(tree: &Tree, act: Act) -> bool {
    let Some(verb) = act.verb else { return true };
    let lemma = tree.lemma(verb);
    // "Took Ann" and "got Bob" are about going on with someone.
    if tree.lemma_is(verb, &["take", "get"]) && act.noun.is_some_and(|noun| place::is_someone(tree, noun)) {
        return false;
    }
    match act.particle.filter(|&particle| tree.rel(particle) == Rel::CompoundPrt) {
        Some(particle) if act.helper.is_none() => ERRANDS.contains(&[lemma, tree.lemma(particle)].join(" ")),
        _ => act.helper.is_some() || ERRANDS.contains(lemma),
    }
}

fn is_homecoming(motion: &Motion) -> bool {
    matches!(motion.base(), "come" | "return" | "arrive")
}

/// "Stopped at X" and "arrived at X" are trips, and no activities at X.
fn is_arrival(tree: &Tree, verb: usize) -> bool {
    Motion::of(tree.form(verb)).is_some_and(|motion| motion.manner == motion::Manner::Arrival)
}

/// Whether `verb` has a place of its own other than that of `site`: "went to the bank and drove to work".
fn moves_on(tree: &Tree, site: Site, verb: usize) -> bool {
    tree.dependents(verb).filter(|&word| word != site.location && word > verb).any(|word| {
        let preposition = tree.dependent(word, Rel::Case).and_then(|case| motion::preposition(tree.form(case)));
        match preposition {
            Some(Preposition::To | Preposition::Into) => matches!(Noun::of(tree, word), Noun::Place | Noun::Name),
            Some(_) => false,
            None => tree.rel(word) == Rel::Advmod && tree.form_is(word, &["home", "back", "away"]),
        }
    })
}
