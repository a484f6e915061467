//! Sentences gathered into documents at the `# newdoc` comments.

use std::sync::Arc;

use errand_artifacts::{Document, Sentence};
use errand_source::Names;

use super::block::Blocks;
use super::{Context, ENTITY_FIELDS, entities};
use crate::Error;
use crate::intake::Intake;
use crate::names::push_document_id;

/// Reads a batch that starts on `line`.
pub(crate) fn read(text: &str, line: u64, context: Context, intake: &mut Intake) -> Result<(), Error> {
    let Names { relative: file, stem, .. } = intake.names.clone();
    let mut blocks = Blocks::new(text, line, context.format, intake.options.coreference);
    let mut document = Document { continued: context.continued, fields: context.metadata, ..intake.begin(context.id) };
    let mut fields = Fields { value: context.fields.as_deref(), stated: false };
    while let Some((sentence, marks)) = blocks.next() {
        if let Some((line, id)) = marks.document {
            finish(&mut document, fields, intake)?;
            // In a corpus of single sentences, new memory for each document would be a good part of the work.
            blocks.spare.append(&mut document.sentences);
            document.entities.clear();
            document.fields.clear();
            document.id.clear();
            if id.is_empty() {
                push_document_id(&stem, line, &mut document.id)
            } else {
                document.id.push_str(id)
            }
            if !Arc::ptr_eq(&document.file, &file) {
                document.file = file.clone();
            }
            (document.continued, fields.stated) = (false, false);
        }
        for (name, value) in marks.metadata {
            document.fields.insert(name.into(), value.into());
        }
        if marks.fields.is_some() {
            fields = Fields { value: marks.fields, stated: true };
        }
        let sentence = intake.sentence(sentence)?;
        if let Some(repair) = marks.repair.filter(|_| !sentence.words.is_empty()) {
            intake.repair(repair)?;
        }
        let place = || Sentence { line: sentence.line, ..Sentence::default() };
        document.sentences.extend((0..marks.skipped_before).map(|_| place()));
        document.sentences.push(sentence);
    }
    finish(&mut document, fields, intake)
}

/// The last `# global.Entity`.
#[derive(Clone, Copy)]
struct Fields<'a> {
    value: Option<&'a str>,
    /// Whether it stands in the open document.
    stated: bool,
}

fn finish(document: &mut Document, fields: Fields, intake: &mut Intake) -> Result<(), Error> {
    if intake.options.coreference {
        // A file may name the fields once, but a document must be able to stand alone.
        let needed = || document.sentences.iter().any(|sentence| sentence.buffer.contains("Entity=("));
        if let Some(fields) = fields.value.filter(|_| fields.stated || needed())
            && let Some(first) = document.sentences.iter_mut().find(|sentence| !sentence.words.is_empty())
        {
            let comment = first.store(&format!("# {ENTITY_FIELDS} = {fields}"));
            first.annex.comments.insert(0, comment);
        }
        let found = entities::read(&document.sentences);
        found.flaws.into_iter().try_for_each(|flaw| intake.repair(flaw))?;
        document.entities = found.entities;
    }
    intake.finish(document);
    Ok(())
}
