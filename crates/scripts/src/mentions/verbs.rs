//! The evidence on which verbs are steps, and which are the same step.

use errand_artifacts::{ClauseLink, NarrativeVerb, Slot, Status, VerbForm};
use errand_kernels::dot;

use super::{Candidates, Thresholds, best_matches, numbered, recurrence};
use crate::classifier::{Features, flag};
use crate::cloze::is_background;
use crate::matrix::{Matrix, add_scaled, mean, unit};
use crate::stories::{EncodedStory, Passage, is_asserted};
use crate::tally::Tally;

/// The weight of a verb's clause in its vector, beside 1 for the verb itself.
const CLAUSE_WEIGHT: f32 = 1.3;

/// Each verb further from a verb counts this much less in its context.
const CONTEXT_DECAY: f32 = 0.6;
const CONTEXT_VERBS: usize = 6;

/// How sharply a verb's better matches in other stories outweigh its worse ones.
const SHARPNESS: f32 = 8.0;

/// How much a difference in position counts against a match, on the scale of [`SHARPNESS`].
const POSITION_PENALTY: f32 = 4.0;

/// Whether `verb` is asserted and tells of an action, not of a state, an attitude or a phase.
pub(crate) fn is_action(passage: &Passage, verb: &NarrativeVerb) -> bool {
    is_asserted(verb) && !is_background(passage.lemma(&verb.token))
}

/// The vector of a verb in its clause.
pub(crate) fn verb_vector(story: &EncodedStory, verb: usize) -> Vec<f32> {
    let mut vector = unit(story.vectors.verbs.get(verb));
    add_scaled(&mut vector, &unit(clause_vector(story, verb)), CLAUSE_WEIGHT);
    unit(vector)
}

/// The mean vector of the nouns that fill these slots of a verb; zeros if none does.
fn arguments_vector(story: &EncodedStory, verb: usize, is_wanted: impl Fn(Slot) -> bool) -> Vec<f32> {
    let EncodedStory { passage, vectors } = story;
    let nouns = passage.arguments(&passage.verbs[verb]).filter(|argument| is_wanted(argument.0));
    mean(vectors.dimension(), nouns.filter_map(|(.., noun)| passage.referent(noun)).map(|noun| vectors.nouns.get(noun)))
}

/// A clause may have only pronouns, so the nouns that they stand for are mixed in.
fn clause_vector(story: &EncodedStory, verb: usize) -> Vec<f32> {
    const ARGUMENTS_WEIGHT: f32 = 0.25;
    let mut vector = story.vectors.clauses.get(verb);
    add_scaled(&mut vector, &arguments_vector(story, verb, |_| true), ARGUMENTS_WEIGHT);
    vector
}

/// Some verbs of one scenario's stories.
pub(crate) struct Verbs<'a> {
    stories: &'a [&'a EncodedStory<'a>],
    story_of: Vec<usize>,
    facts: Vec<Facts<'a>>,
    vectors: Matrix,
    cosines: Cosines,
}

/// What is known of one verb.
#[derive(Default)]
struct Facts<'a> {
    /// Its number in its story.
    number: usize,
    /// The number of its lemma among those of all these verbs.
    lemma: usize,
    object: &'a str,
    subject: &'a str,
    /// Its particle, or else its first preposition.
    particle: &'a str,
    has_arguments: bool,
    position: f32,
    /// The position of its best matches in other stories, and their mean distance from its own.
    usual_position: f32,
    displacement: f32,
    /// Its similarity to its best matches in a few, in many and in all of the other stories.
    recurs_in_few: f32,
    recurs_in_many: f32,
    recurs_in_all: f32,
    /// The share of the stories that have its lemma, and the times that its own story does.
    lemma_share: f32,
    repeats: f32,
    /// How near it is to the mean of all the stories' sentences.
    verb_centrality: f32,
    clause_centrality: f32,
    sentence_centrality: f32,
    arguments_centrality: f32,
}

/// The cosine of each two verbs, in several respects. Vectors are centred on the scenario's mean.
struct Cosines {
    verb: Matrix,
    clause: Matrix,
    verb_and_clause: Matrix,
    lemma: Matrix,
    arguments: Matrix,
    object: Matrix,
    sentence: Matrix,
    before: Matrix,
    after: Matrix,
    /// Of their distributions of matches in other stories.
    matches: Matrix,
}

impl<'a> Verbs<'a> {
    /// The verbs at `chosen`, which are sorted pairs of an index into `stories` and a verb's number.
    pub fn new(stories: &'a [&'a EncodedStory<'a>], chosen: &[(usize, usize)]) -> Self {
        let dimension = stories.first().map_or(0, |story| story.vectors.dimension());
        let view = |vector: &dyn Fn(&EncodedStory, usize) -> Vec<f32>| {
            Matrix::from_rows(dimension, chosen.iter().map(|&(story, verb)| vector(stories[story], verb))).normalised()
        };
        let verbs = view(&|story, verb| story.vectors.verbs.get(verb));
        let clauses = view(&clause_vector);
        let arguments = view(&|story, verb| arguments_vector(story, verb, |_| true));
        let objects = view(&|story, verb| arguments_vector(story, verb, |slot| slot == Slot::Object));
        let sentences = view(&|story, verb| {
            story.vectors.sentences.get(story.passage.sentence_of(&story.passage.verbs[verb].token))
        });
        let (centred_verbs, centred_clauses) = (verbs.centred(), clauses.centred());
        let mixed = Matrix::from_fn(chosen.len(), dimension, |row, column| {
            centred_verbs.get(row, column) + CLAUSE_WEIGHT * centred_clauses.get(row, column)
        })
        .normalised();

        let story_of: Vec<usize> = chosen.iter().map(|&(story, _)| story).collect();
        let lemma =
            |&(story, verb): &(usize, usize)| stories[story].passage.lemma(&stories[story].passage.verbs[verb].token);
        let (lemmas, lemma_count) = numbered(chosen.iter().map(lemma));
        let lemma_stories = Tally::of_stories(story_of.iter().copied().zip(lemmas.iter().copied()));
        let repeats: Tally<(usize, usize)> = story_of.iter().copied().zip(lemmas.iter().copied()).collect();
        let positions: Vec<f32> = chosen.iter().map(|&(story, verb)| stories[story].passage.position(verb)).collect();
        let verb_and_clause = mixed.gram();
        let centre = unit(sentences.mean());

        let mut facts = Vec::with_capacity(chosen.len());
        for (at, matches) in best_matches(&verb_and_clause, &story_of).iter().enumerate() {
            let weighted_mean = |value: &dyn Fn(usize) -> f32| {
                let weights = matches.iter().map(|&(other, similarity)| (other, (SHARPNESS * similarity).exp()));
                let total: f32 = weights.clone().map(|(_, weight)| weight).sum();
                weights.map(|(other, weight)| value(other) * weight / total).sum::<f32>()
            };
            facts.push(Facts {
                lemma: lemmas[at],
                position: positions[at],
                usual_position: weighted_mean(&|other| positions[other]),
                displacement: weighted_mean(&|other| (positions[other] - positions[at]).abs()),
                recurs_in_few: recurrence(matches, 0.15),
                recurs_in_many: recurrence(matches, 0.4),
                recurs_in_all: recurrence(matches, 1.0),
                lemma_share: lemma_stories.get(&lemmas[at]) / stories.len() as f32,
                repeats: repeats.get(&(story_of[at], lemmas[at])),
                verb_centrality: dot(verbs.row(at), &centre),
                clause_centrality: dot(clauses.row(at), &centre),
                sentence_centrality: dot(sentences.row(at), &centre),
                arguments_centrality: dot(arguments.row(at), &centre),
                ..words_of(&stories[story_of[at]].passage, chosen[at].1)
            });
        }
        let match_weight = |a: usize, b: usize| {
            let score = SHARPNESS * verb_and_clause.get(a, b) - POSITION_PENALTY * (positions[a] - positions[b]).abs();
            flag(story_of[a] != story_of[b]) * (score / 2.0).exp()
        };
        let cosines = Cosines {
            verb: centred_verbs.gram(),
            clause: centred_clauses.gram(),
            lemma: centred_verbs.group_sums(&lemmas, lemma_count).normalised().gram(),
            arguments: arguments.centred().gram(),
            object: objects.centred().gram(),
            sentence: sentences.centred().gram(),
            before: contexts(&mixed, &story_of, -1).gram(),
            after: contexts(&mixed, &story_of, 1).gram(),
            matches: Matrix::from_fn(chosen.len(), chosen.len(), match_weight).normalised().gram(),
            verb_and_clause,
        };
        Self { stories, story_of, facts, vectors: verbs, cosines }
    }

    fn verb(&self, candidate: usize) -> (&'a Passage<'a>, &'a NarrativeVerb) {
        let passage = &self.stories[self.story_of[candidate]].passage;
        (passage, &passage.verbs[self.facts[candidate].number])
    }
}

fn words_of<'a>(passage: &Passage<'a>, number: usize) -> Facts<'a> {
    let verb = &passage.verbs[number];
    let name = |noun: usize| if passage.is_protagonist(noun) { "i" } else { passage.noun_lemma(noun) };
    let prepositions = passage.arguments(verb).map(|(_, preposition, _)| preposition);
    let mut particles = [passage.narrative.lemma(verb.particle)].into_iter().chain(prepositions);
    Facts {
        number,
        object: passage.argument(verb, Slot::Object).map_or("", name),
        subject: passage.argument(verb, Slot::Subject).map_or("", name),
        particle: particles.find(|word| !word.is_empty()).unwrap_or_default(),
        has_arguments: passage.arguments(verb).any(|(.., noun)| passage.referent(noun).is_some()),
        ..Facts::default()
    }
}

/// For each verb, the direction of the verbs on one `side` of it in its story.
fn contexts(vectors: &Matrix, story_of: &[usize], side: isize) -> Matrix {
    let mut contexts = Matrix::zeros(vectors.len(), vectors.columns());
    for at in 0..vectors.len() {
        for distance in 1..=CONTEXT_VERBS {
            let other = at.checked_add_signed(side * distance as isize);
            if let Some(other) = other.filter(|&other| story_of.get(other) == Some(&story_of[at])) {
                add_scaled(contexts.row_mut(at), vectors.row(other), CONTEXT_DECAY.powi(distance as i32));
            }
        }
    }
    contexts.normalised()
}

impl Candidates for Verbs<'_> {
    const THRESHOLDS: Thresholds = Thresholds { linkage: 0.32, membership: 0.17, support: 0.27 };

    fn stories(&self) -> &[usize] {
        &self.story_of
    }

    fn cues(&self, candidate: usize) -> (Features, &[f32]) {
        let ((passage, verb), facts) = (self.verb(candidate), &self.facts[candidate]);
        let conjunction = passage.narrative.lemma(verb.conjunction);
        let governor = passage.governor(verb).map(|governor| &passage.verbs[governor]);
        let governs =
            |link| passage.verbs.iter().any(|it| it.link == link && passage.governor(it) == Some(facts.number));
        let sentence = passage.sentence_of(&verb.token);
        let features = vec![
            ("main clause", flag(verb.link == ClauseLink::Main)),
            ("conjoined clause", flag(verb.link == ClauseLink::Conjoined)),
            ("adverbial clause", flag(verb.link == ClauseLink::Adverbial)),
            ("open complement", flag(verb.link == ClauseLink::OpenComplement)),
            ("complement", flag(verb.link == ClauseLink::Complement)),
            ("relative clause", flag(verb.link == ClauseLink::Relative)),
            ("finite", flag(matches!(verb.form, VerbForm::Past | VerbForm::Present))),
            ("gerund", flag(verb.form == VerbForm::Gerund)),
            ("participle", flag(verb.form == VerbForm::Participle)),
            ("supposed", flag(verb.status == Some(Status::Supposed))),
            ("perfect", flag(verb.perfect)),
            ("modal", flag(verb.modal)),
            ("infinitive", flag(conjunction == "to")),
            ("clause of reason", flag(matches!(conjunction, "if" | "because" | "so" | "since"))),
            ("clause of time", flag(matches!(conjunction, "when" | "once" | "after" | "before"))),
            ("protagonist acts", flag(facts.subject == "i")),
            ("another acts", flag(!matches!(facts.subject, "" | "i"))),
            ("has object", flag(!facts.object.is_empty())),
            ("has oblique", flag(passage.argument(verb, Slot::Oblique).is_some())),
            ("has particle", flag(!passage.narrative.lemma(verb.particle).is_empty())),
            ("has open complement", flag(governs(ClauseLink::OpenComplement))),
            ("has complement", flag(governs(ClauseLink::Complement))),
            ("background verb", flag(is_background(passage.lemma(&verb.token)))),
            ("under a background verb", flag(governor.is_some_and(|it| is_background(passage.lemma(&it.token))))),
            ("position", facts.position),
            ("distance from the middle", (facts.position - 0.5).abs()),
            ("first sentence", flag(sentence == 0)),
            ("last sentence", flag(sentence + 1 == passage.sentences.len())),
            ("log length of clause", (verb.clause.len() as f32).ln_1p()),
            ("log verbs in story", (passage.verbs.len() as f32).ln()),
            ("recurs in a few stories", facts.recurs_in_few),
            ("recurs in many stories", facts.recurs_in_many),
            ("recurs in all stories", facts.recurs_in_all),
            ("distance from its matches", facts.displacement),
            ("distance from usual position", (facts.usual_position - facts.position).abs()),
            ("share of stories with lemma", facts.lemma_share),
            ("root of repeats", facts.repeats.sqrt()),
            ("centrality of verb", facts.verb_centrality),
            ("centrality of clause", facts.clause_centrality),
            ("centrality of sentence", facts.sentence_centrality),
            ("centrality of arguments", facts.arguments_centrality),
        ];
        (features, self.vectors.row(candidate))
    }

    fn compare(&self, a: usize, b: usize, features: &mut Features) {
        let (x, y, cosines) = (&self.facts[a], &self.facts[b], &self.cosines);
        let same = |a: &str, b: &str| flag(!a.is_empty() && a == b);
        let same_story = flag(self.story_of[a] == self.story_of[b]);
        let from_middle = |facts: &Facts| (facts.position - 0.5).abs();
        features.clear();
        features.extend([
            ("verb", cosines.verb.get(a, b)),
            ("clause", cosines.clause.get(a, b)),
            ("verb and clause", cosines.verb_and_clause.get(a, b)),
            ("lemma", cosines.lemma.get(x.lemma, y.lemma)),
            ("arguments", cosines.arguments.get(a, b)),
            ("object", cosines.object.get(a, b)),
            ("sentence", cosines.sentence.get(a, b)),
            ("verbs before", cosines.before.get(a, b)),
            ("verbs after", cosines.after.get(a, b)),
            ("matches", cosines.matches.get(a, b)),
            ("same lemma", flag(x.lemma == y.lemma)),
            ("same object", same(x.object, y.object)),
            ("same subject", same(x.subject, y.subject)),
            ("one is the protagonist's", flag((x.subject == "i") != (y.subject == "i"))),
            ("same particle", same(x.particle, y.particle)),
            ("different particles", flag(!x.particle.is_empty() && !y.particle.is_empty() && x.particle != y.particle)),
            ("distance", (x.position - y.position).abs()),
            ("usual distance", (x.usual_position - y.usual_position).abs()),
            ("same story", same_story),
            ("adjacency", same_story / x.number.abs_diff(y.number).max(1) as f32),
            ("both have objects", flag(!x.object.is_empty() && !y.object.is_empty())),
            ("either has an object", flag(!x.object.is_empty() || !y.object.is_empty())),
            ("both have arguments", flag(x.has_arguments && y.has_arguments)),
            ("either has arguments", flag(x.has_arguments || y.has_arguments)),
            ("lesser share of lemma", x.lemma_share.min(y.lemma_share)),
            ("greater share of lemma", x.lemma_share.max(y.lemma_share)),
            ("lesser recurrence", x.recurs_in_many.min(y.recurs_in_many)),
            ("greater recurrence", x.recurs_in_many.max(y.recurs_in_many)),
            ("lesser distance from the middle", from_middle(x).min(from_middle(y))),
            ("greater distance from the middle", from_middle(x).max(from_middle(y))),
        ]);
    }

    fn rough_relevance(&self, candidate: usize) -> f32 {
        let (passage, verb) = self.verb(candidate);
        flag(is_action(passage, verb))
    }

    /// One lemma is one step unless its clauses differ; other verbs are the same only where their vectors are close.
    fn rough_sameness(&self, a: usize, b: usize) -> f32 {
        const SAME_LEMMA: f32 = 0.25;
        let cosine = self.cosines.verb_and_clause.get(a, b).max(0.0);
        (SAME_LEMMA * flag(self.facts[a].lemma == self.facts[b].lemma) + cosine.powi(3)).min(1.0)
    }
}
