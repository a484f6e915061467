//! Hands each document in a batch of JSON or XML to the reader of its format.

use crate::error::Flaw;
use crate::intake::Intake;
use crate::json::{Failure, Piece, Value, sanitised};
use crate::names::{Lines, count_lines, document_id};
use crate::xml::{Xml, document_element};
use crate::{Error, Format, corenlp, inscript, spacy};

/// Reads a batch that starts on `line`.
pub(crate) fn read_json(
    text: &str,
    line: u64,
    format: Format,
    pieces: &[Piece],
    intake: &mut Intake,
) -> Result<(), Error> {
    let names = intake.names.clone();
    let mut lines = Lines::new(text, line);
    for piece in pieces {
        let (line, written) = (lines.at(piece.bytes.start), &text[piece.bytes.clone()]);
        let mut attempt = |text: &str| {
            let value = Value { text, id: document_id(&names.stem, piece.number), lines: Lines::new(written, line) };
            match format {
                Format::SpacyJson => spacy::read_doc(value, intake),
                Format::SpacyTraining => spacy::read_training(value, intake),
                _ => corenlp::read_json(value, intake),
            }
        };
        let outcome = match attempt(written) {
            Err(Failure::Shape(_)) => attempt(&sanitised(written)),
            outcome => outcome,
        };
        match outcome {
            Ok(()) => {}
            Err(Failure::Fatal(error)) => return Err(error),
            Err(Failure::Shape(error)) => {
                // The sanitised text is one line, so a column is an offset.
                let line = line + count_lines(&written.as_bytes()[..error.column().min(written.len())]);
                let message = error.to_string();
                let cause: String =
                    message.rsplit_once(" at line ").map_or(&*message, |cut| cut.0).chars().take(200).collect();
                let flaw = Flaw::new(line, format_args!("this is not valid {format} ({cause})"));
                if !piece.among_lines {
                    return Err(Error::Damaged(flaw.in_file(&names.given)));
                }
                intake.skip(flaw)?;
            }
        }
    }
    Ok(())
}

/// Reads a batch that starts on `line` with document number `first`.
pub(crate) fn read_xml(text: &str, line: u64, format: Format, first: u64, intake: &mut Intake) -> Result<(), Error> {
    let names = intake.names.clone();
    let mut xml = Xml::new(text, line, &names.given);
    let mut number = first;
    while xml.find(document_element(format))? {
        let id = document_id(&names.stem, number);
        match format {
            Format::InScript => inscript::read(&mut xml, id, intake),
            _ => corenlp::read_xml(&mut xml, id, intake),
        }?;
        number += 1;
    }
    Ok(())
}
