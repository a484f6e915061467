//! CoreNLP's `-outputFormat json`. Version 3.7 renamed the graphs from `basic-dependencies` to `basicDependencies`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Draft, Reference, Token, count_in_code_points, set_entities};
use crate::graph::{Edge, Shape};
use crate::intake::Intake;
use crate::json::{Failure, Str, Value, or_empty};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Annotation<'a> {
    doc_id: Option<Str<'a>>,
    sentences: Vec<Sentence<'a>>,
    corefs: Option<BTreeMap<String, Vec<Mention<'a>>>>,
}

/// The graphs stay text until one is chosen.
#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Sentence<'a> {
    /// Only its place in the text is used, for the line.
    index: Option<&'a RawValue>,
    tokens: Option<Vec<Word<'a>>>,
    #[serde(rename = "basicDependencies", alias = "basic-dependencies")]
    basic: Option<Vec<Dependency<'a>>>,
    #[serde(rename = "collapsed-dependencies", alias = "collapsedDependencies")]
    collapsed: Option<&'a RawValue>,
    #[serde(rename = "collapsed-ccprocessed-dependencies", alias = "collapsedCCProcessedDependencies")]
    propagated: Option<&'a RawValue>,
    #[serde(rename = "enhancedDependencies", alias = "enhanced-dependencies")]
    enhanced: Option<&'a RawValue>,
    #[serde(rename = "enhancedPlusPlusDependencies", alias = "enhanced-plus-plus-dependencies")]
    enhanced_plus_plus: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Word<'a> {
    index: Option<Number>,
    word: Option<Str<'a>>,
    lemma: Option<Str<'a>>,
    pos: Option<Str<'a>>,
    ner: Option<Str<'a>>,
    after: Option<Str<'a>>,
    character_offset_begin: Option<Number>,
    character_offset_end: Option<Number>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Dependency<'a> {
    dep: Option<Str<'a>>,
    governor: Option<Number>,
    dependent: Option<Number>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Mention<'a> {
    sent_num: Option<&'a RawValue>,
    start_index: Option<Number>,
    end_index: Option<Number>,
    head_index: Option<Number>,
}

/// An integer, which version 3.5 writes in quotes. Anything else is -1, which is no word's number.
struct Number(i64);

impl Number {
    fn of(raw: &RawValue) -> i64 {
        raw.get().trim_matches('"').parse().unwrap_or(-1)
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(|raw| Self(Self::of(raw)))
    }
}

fn get(number: Option<Number>) -> Option<i64> {
    number.map(|number| number.0)
}

pub(crate) fn read(mut value: Value, intake: &mut Intake) -> Result<(), Failure> {
    let annotation: Annotation = serde_json::from_str(value.text)?;
    let id = annotation.doc_id.map(|id| id.0.into_owned()).filter(|id| !id.is_empty());
    let mut document = intake.begin(id.unwrap_or_else(|| value.id.clone()));
    for sentence in annotation.sentences {
        let tokens = sentence.tokens.unwrap_or_default();
        let first_word = tokens.first().map_or("", |token| or_empty(&token.word));
        let mut draft = Draft::new(value.line_of(sentence.index.map_or(first_word, RawValue::get)), intake);
        for token in tokens {
            draft.push(Token {
                index: get(token.index),
                word: or_empty(&token.word),
                lemma: or_empty(&token.lemma),
                tag: or_empty(&token.pos),
                ner: or_empty(&token.ner),
                begin: get(token.character_offset_begin),
                end: get(token.character_offset_end),
                after: token.after.as_ref().map(|after| &*after.0),
            });
        }
        let graphs = [sentence.collapsed, sentence.propagated, sentence.enhanced, sentence.enhanced_plus_plus];
        let (dependencies, shape) = match sentence.basic.filter(|basic| !basic.is_empty()) {
            Some(basic) => (basic, Shape::Tree),
            None => (first_graph(graphs, &mut draft), Shape::Graph),
        };
        let edges: Vec<Edge> = dependencies
            .into_iter()
            .map(|edge| Edge {
                governor: get(edge.governor).unwrap_or(-1),
                dependent: get(edge.dependent).unwrap_or(-1),
                label: edge.dep.map(|label| label.0).unwrap_or_default(),
            })
            .collect();
        draft.finish(&edges, shape, &mut document, intake)?;
    }

    if let Some(corefs) = annotation.corefs.filter(|_| intake.options.coreference) {
        let mut chains: Vec<Vec<Mention>> = corefs.into_values().collect();
        // Lines are found in one pass, so the chains go back into the order of the text.
        chains.sort_by_key(|chain| chain.first().and_then(|first| first.sent_num).map(|raw| raw.get().as_ptr()));
        let mut reference = |mention: Mention| Reference {
            line: value.line_of(mention.sent_num.map_or("", RawValue::get)),
            sentence: mention.sent_num.map_or(-1, Number::of),
            start: get(mention.start_index).unwrap_or(-1),
            end: get(mention.end_index).unwrap_or(-1),
            head: get(mention.head_index),
        };
        let chains = chains.into_iter().map(|chain| chain.into_iter().map(&mut reference).collect()).collect();
        set_entities(&mut document, chains, intake)?;
    }
    count_in_code_points(&mut document);
    intake.finish(&mut document);
    Ok(())
}

/// The edges of the first graph that has any.
fn first_graph<'a>(graphs: [Option<&'a RawValue>; 4], draft: &mut Draft) -> Vec<Dependency<'a>> {
    let parsed = graphs.into_iter().flatten().map(|graph| serde_json::from_str::<Vec<Dependency>>(graph.get()));
    let mut sound =
        parsed.filter_map(|graph| graph.map_err(|_| draft.reject("a graph is no list of dependencies")).ok());
    sound.find(|edges| !edges.is_empty()).unwrap_or_default()
}
