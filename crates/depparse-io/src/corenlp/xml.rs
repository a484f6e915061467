//! CoreNLP's `-outputFormat xml`. A graph is `<dependencies type="basic-dependencies">`, and in old versions
//! `<basic-dependencies>`.

use std::borrow::Cow;

use errand_artifacts::Document;
use quick_xml::events::BytesStart;

use super::{Draft, Reference, Token, count_in_code_points, set_entities};
use crate::Error;
use crate::graph::{Edge, Shape};
use crate::intake::Intake;
use crate::xml::{Xml, attribute};

/// Reads the open `document` element.
pub(crate) fn read(xml: &mut Xml, id: String, intake: &mut Intake) -> Result<(), Error> {
    let mut document = intake.begin(id);
    let mut chains = Vec::new();
    while let Some(part) = xml.child()? {
        match part.name().0 {
            "docId" => match xml.text()?.trim() {
                "" => {}
                id => document.id = id.to_owned(),
            },
            "sentences" => xml.each("sentence", |xml, _| sentence(xml, &mut document, intake))?,
            "coreference" if intake.options.coreference => xml.each("coreference", |xml, _| {
                chains.push(chain(xml)?);
                Ok(())
            })?,
            _ => xml.skip()?,
        }
    }
    set_entities(&mut document, chains, intake)?;
    count_in_code_points(&mut document);
    intake.finish(&mut document);
    Ok(())
}

/// An integer; anything else is -1, which is no word's number.
fn number(text: &str) -> i64 {
    text.trim().parse().unwrap_or(-1)
}

fn sentence(xml: &mut Xml, document: &mut Document, intake: &mut Intake) -> Result<(), Error> {
    let mut draft = Draft::new(xml.line(), intake);
    let (mut edges, mut shape) = (Vec::new(), Shape::Graph);
    while let Some(part) = xml.child()? {
        let name = part.name().0;
        if name == "tokens" {
            xml.each("token", |xml, tag| token(xml, &tag, &mut draft))?;
            continue;
        }
        // CoreNLP writes the graphs from the plainest to the most enhanced.
        let basic =
            name == "basic-dependencies" || attribute(&part, "type").is_some_and(|kind| kind == "basic-dependencies");
        if !name.ends_with("dependencies") {
            xml.skip()?;
            continue;
        } else if !basic && !edges.is_empty() {
            // The other graphs are most of a file.
            xml.leap(name, "<sentence")?;
            continue;
        }
        let found = graph(xml)?;
        if !found.is_empty() {
            (edges, shape) = (found, if basic { Shape::Tree } else { Shape::Graph });
        }
    }
    draft.finish(&edges, shape, document, intake)
}

fn token(xml: &mut Xml, tag: &BytesStart, draft: &mut Draft) -> Result<(), Error> {
    let [mut word, mut lemma, mut pos, mut ner] = [const { Cow::Borrowed("") }; 4];
    let (mut begin, mut end) = (None, None);
    while let Some(field) = xml.child()? {
        match field.name().0 {
            "word" => word = xml.text()?,
            "lemma" => lemma = xml.text()?,
            "POS" => pos = xml.text()?,
            "NER" => ner = xml.text()?,
            "CharacterOffsetBegin" => begin = Some(number(&xml.text()?)),
            "CharacterOffsetEnd" => end = Some(number(&xml.text()?)),
            _ => xml.skip()?,
        }
    }
    let index = attribute(tag, "id").map(|id| number(&id));
    draft.push(Token { index, word: &word, lemma: &lemma, tag: &pos, ner: &ner, begin, end, after: None });
    Ok(())
}

fn graph(xml: &mut Xml) -> Result<Vec<Edge<'static>>, Error> {
    let mut edges = Vec::new();
    xml.each("dep", |xml, tag| {
        let label = attribute(&tag, "type").unwrap_or_default().into_owned().into();
        let mut edge = Edge { governor: -1, dependent: -1, label };
        while let Some(end) = xml.child()? {
            let index = attribute(&end, "idx").map_or(-1, |index| number(&index));
            match end.name().0 {
                "governor" => edge.governor = index,
                "dependent" => edge.dependent = index,
                _ => {}
            }
            xml.skip()?;
        }
        edges.push(edge);
        Ok(())
    })?;
    Ok(edges)
}

fn chain(xml: &mut Xml) -> Result<Vec<Reference>, Error> {
    let mut chain = Vec::new();
    xml.each("mention", |xml, _| {
        let mut mention = Reference { line: xml.line(), ..Reference::default() };
        while let Some(field) = xml.child()? {
            let value = number(&xml.text()?);
            match field.name().0 {
                "sentence" => mention.sentence = value,
                "start" => mention.start = value,
                "end" => mention.end = value,
                "head" => mention.head = Some(value),
                _ => {}
            }
        }
        chain.push(mention);
        Ok(())
    })?;
    Ok(chain)
}
