//! The evidence on which people and things fill roles, and which fill the same role.

use std::collections::BTreeMap;

use errand_artifacts::{Article, NarrativeNoun, NounFunction, NounKind};
use errand_kernels::dot;

use super::{Candidates, Thresholds, best_matches, numbered, recurrence};
use crate::classifier::{Features, flag};
use crate::matrix::{Matrix, mean, unit};
use crate::stories::{EncodedStory, Passage, is_noun};

/// All that one story calls by one noun, with the pronouns that stand for it.
pub(crate) struct Participant<'a> {
    pub lemma: &'a str,
    /// Its nouns and pronouns, by their numbers in the story.
    pub mentions: Vec<usize>,
}

/// The participants of `passage` besides its protagonist.
pub(crate) fn participants_of<'a>(passage: &Passage<'a>) -> Vec<Participant<'a>> {
    let mut by_lemma: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (at, noun) in passage.nouns.iter().enumerate() {
        if noun.function != NounFunction::Compound && passage.referent(at).is_some() && !passage.is_protagonist(at) {
            by_lemma.entry(passage.noun_lemma(at)).or_default().push(at);
        }
    }
    by_lemma.into_iter().map(|(lemma, mentions)| Participant { lemma, mentions }).collect()
}

impl Participant<'_> {
    /// The direction of the mean vector of its nouns.
    pub fn vector(&self, story: &EncodedStory) -> Vec<f32> {
        let nouns = self.mentions.iter().filter_map(|&mention| story.passage.referent(mention));
        unit(mean(story.vectors.dimension(), nouns.map(|noun| story.vectors.nouns.get(noun))))
    }

    fn verbs_vector(&self, story: &EncodedStory) -> Vec<f32> {
        let EncodedStory { passage, vectors } = story;
        let has_it =
            |&verb: &usize| passage.arguments(&passage.verbs[verb]).any(|(.., it)| self.mentions.contains(&it));
        mean(vectors.dimension(), (0..passage.verbs.len()).filter(has_it).map(|verb| vectors.verbs.get(verb)))
    }

    fn sentences_vector(&self, story: &EncodedStory) -> Vec<f32> {
        let EncodedStory { passage, vectors } = story;
        let sentences = self.mentions.iter().map(|&mention| passage.sentence_of(&passage.nouns[mention].token));
        mean(vectors.dimension(), sentences.map(|sentence| vectors.sentences.get(sentence)))
    }
}

/// The participants of one scenario's stories.
pub(crate) struct Participants<'a> {
    pub all: Vec<Participant<'a>>,
    story_of: Vec<usize>,
    /// The number of each one's lemma.
    lemmas: Vec<usize>,
    /// How each is mentioned, and how its lemma is in all the stories.
    usage: Vec<Usage>,
    lemma_usage: Vec<Usage>,
    lemma_share: Vec<f32>,
    /// For each two lemmas, the share of stories that have both.
    together: Matrix,
    matches: Vec<Vec<(usize, f32)>>,
    nouns: View,
    verbs: View,
    sentences: View,
    centre: Vec<f32>,
}

/// One kind of unit vector for each participant, with the cosines of the centred vectors and of their lemmas' means.
struct View {
    vectors: Matrix,
    cosines: Matrix,
    lemma_cosines: Matrix,
}

/// Shares of some mentions.
struct Usage {
    subject: f32,
    object: f32,
    oblique: f32,
    modifier: f32,
    conjunct: f32,
    pronoun: f32,
    name: f32,
    plural: f32,
    definite: f32,
    possessed: f32,
    bare: f32,
    /// Their mean position in their stories, and the logarithm of their number in a story.
    position: f32,
    log_count: f32,
}

impl Usage {
    fn of(participants: &[(&Passage, &Participant)]) -> Self {
        let mentions =
            || participants.iter().flat_map(|(passage, it)| it.mentions.iter().map(move |&at| (passage, at)));
        let count = mentions().count() as f32;
        let share = |test: &dyn Fn(&NarrativeNoun) -> bool| {
            mentions().filter(|(passage, at)| test(&passage.nouns[*at])).count() as f32 / count
        };
        Self {
            subject: share(&|noun| noun.function == NounFunction::Subject),
            object: share(&|noun| noun.function == NounFunction::Object),
            oblique: share(&|noun| noun.function == NounFunction::Oblique),
            modifier: share(&|noun| noun.function == NounFunction::Modifier),
            conjunct: share(&|noun| noun.function == NounFunction::Conjunct),
            pronoun: share(&|noun| !is_noun(noun)),
            name: share(&|noun| noun.kind == NounKind::Name),
            plural: share(&|noun| noun.plural),
            definite: share(&|noun| noun.determiner == Article::Definite),
            possessed: share(&|noun| noun.determiner == Article::Possessive),
            bare: share(&|noun| is_noun(noun) && noun.determiner == Article::Bare),
            position: mentions().map(|(passage, at)| at as f32 / passage.nouns.len() as f32).sum::<f32>() / count,
            log_count: (count / participants.len() as f32).ln(),
        }
    }

    fn functions(&self) -> [f32; 5] {
        [self.subject, self.object, self.oblique, self.modifier, self.conjunct]
    }
}

impl<'a> Participants<'a> {
    /// The participants of `stories` whose lemmas pass `is_wanted`.
    pub fn new(stories: &[&EncodedStory<'a>], is_wanted: impl Fn(&str) -> bool) -> Self {
        let found = stories.iter().enumerate().flat_map(|(at, story)| {
            participants_of(&story.passage).into_iter().filter(|it| is_wanted(it.lemma)).map(move |it| (at, it))
        });
        let (story_of, all): (Vec<usize>, Vec<Participant>) = found.unzip();
        let (lemmas, lemma_count) = numbered(all.iter().map(|participant| participant.lemma));
        let dimension = stories.first().map_or(0, |story| story.vectors.dimension());
        let view = |vector: fn(&Participant<'a>, &EncodedStory) -> Vec<f32>| {
            let rows = all.iter().zip(&story_of).map(|(participant, &story)| vector(participant, stories[story]));
            let vectors = Matrix::from_rows(dimension, rows).normalised();
            let centred = vectors.centred();
            let lemma_cosines = centred.group_sums(&lemmas, lemma_count).normalised().gram();
            View { vectors, cosines: centred.gram(), lemma_cosines }
        };
        let nouns = view(Participant::vector);
        let (verbs, sentences) = (view(Participant::verbs_vector), view(Participant::sentences_vector));

        let mut by_lemma: Vec<Vec<(&Passage, &Participant)>> = vec![Vec::new(); lemma_count];
        let mut presence = Matrix::zeros(lemma_count, stories.len());
        let mut usage = Vec::with_capacity(all.len());
        for ((participant, &story), &lemma) in all.iter().zip(&story_of).zip(&lemmas) {
            usage.push(Usage::of(&[(&stories[story].passage, participant)]));
            by_lemma[lemma].push((&stories[story].passage, participant));
            presence.row_mut(lemma)[story] = (stories.len() as f32).sqrt().recip();
        }
        Self {
            usage,
            lemma_usage: by_lemma.iter().map(|participants| Usage::of(participants)).collect(),
            lemma_share: by_lemma.iter().map(|participants| participants.len() as f32 / stories.len() as f32).collect(),
            together: presence.gram(),
            matches: best_matches(&nouns.cosines, &story_of),
            centre: unit(sentences.vectors.mean()),
            all,
            story_of,
            lemmas,
            nouns,
            verbs,
            sentences,
        }
    }
}

impl Candidates for Participants<'_> {
    const THRESHOLDS: Thresholds = Thresholds { linkage: 0.35, membership: 0.18, support: 0.25 };

    fn stories(&self) -> &[usize] {
        &self.story_of
    }

    fn cues(&self, candidate: usize) -> (Features, &[f32]) {
        let lemma = self.lemmas[candidate];
        let (own, usual, matches) = (&self.usage[candidate], &self.lemma_usage[lemma], &self.matches[candidate]);
        let centrality = |view: &View| dot(view.vectors.row(candidate), &self.centre);
        let features = vec![
            ("subject", own.subject),
            ("object", own.object),
            ("oblique", own.oblique),
            ("modifier", own.modifier),
            ("conjunct", own.conjunct),
            ("pronoun", own.pronoun),
            ("name", own.name),
            ("plural", own.plural),
            ("definite", own.definite),
            ("possessed", own.possessed),
            ("bare", own.bare),
            ("position", own.position),
            ("log mentions", own.log_count),
            ("usually subject", usual.subject),
            ("usually object", usual.object),
            ("usually oblique", usual.oblique),
            ("usually conjunct", usual.conjunct),
            ("usually definite", usual.definite),
            ("usually possessed", usual.possessed),
            ("usually bare", usual.bare),
            ("usual position", usual.position),
            ("usual log mentions", usual.log_count),
            ("share of stories with lemma", self.lemma_share[lemma]),
            ("recurs in a few stories", recurrence(matches, 0.15)),
            ("recurs in many stories", recurrence(matches, 0.4)),
            ("recurs in all stories", recurrence(matches, 1.0)),
            ("centrality of noun", centrality(&self.nouns)),
            ("centrality of verbs", centrality(&self.verbs)),
            ("centrality of sentences", centrality(&self.sentences)),
        ];
        (features, self.nouns.vectors.row(candidate))
    }

    fn compare(&self, a: usize, b: usize, features: &mut Features) {
        let (first, second) = (self.lemmas[a], self.lemmas[b]);
        let (x, y) = (&self.lemma_usage[first], &self.lemma_usage[second]);
        let (x_share, y_share) = (self.lemma_share[first], self.lemma_share[second]);
        features.clear();
        features.extend([
            ("noun", self.nouns.cosines.get(a, b)),
            ("verbs", self.verbs.cosines.get(a, b)),
            ("sentences", self.sentences.cosines.get(a, b)),
            ("lemma", self.nouns.lemma_cosines.get(first, second)),
            ("usual verbs", self.verbs.lemma_cosines.get(first, second)),
            ("usual sentences", self.sentences.lemma_cosines.get(first, second)),
            ("shared functions", x.functions().iter().zip(y.functions()).map(|(x, y)| x.min(y)).sum()),
            ("same lemma", flag(first == second)),
            ("same story", flag(self.story_of[a] == self.story_of[b])),
            ("distance", (self.usage[a].position - self.usage[b].position).abs()),
            ("usual distance", (x.position - y.position).abs()),
            ("stories with both", self.together.get(first, second) / x_share.min(y_share)),
            ("lesser share of lemma", x_share.min(y_share)),
            ("greater share of lemma", x_share.max(y_share)),
            ("less often subject", x.subject.min(y.subject)),
            ("more often subject", x.subject.max(y.subject)),
            ("less often conjunct", x.conjunct.min(y.conjunct)),
            ("more often conjunct", x.conjunct.max(y.conjunct)),
            ("fewer mentions", x.log_count.min(y.log_count)),
            ("more mentions", x.log_count.max(y.log_count)),
        ]);
    }

    fn rough_relevance(&self, candidate: usize) -> f32 {
        1.0 - self.lemma_usage[self.lemmas[candidate]].name
    }

    fn rough_sameness(&self, a: usize, b: usize) -> f32 {
        if self.lemmas[a] == self.lemmas[b] { 1.0 } else { self.nouns.cosines.get(a, b).max(0.0).powi(2) }
    }
}
