//! The steps that every format shares once it has words: check the tree, normalise it, count, and skip or stop.

use errand_artifacts::{Document, Head, Rel, Sentence};
use errand_source::Names;

use crate::error::{Flaw, excerpt};
use crate::normalize::{Gaps, Normalizer};
use crate::report::keep_first;
use crate::{Error, Options, Report, limits};

/// Takes in the sentences and documents of one batch.
pub(crate) struct Intake<'a> {
    pub names: Names,
    pub options: Options,
    pub report: Report,
    normalizer: Normalizer,
    visit: &'a mut dyn FnMut(&mut Document),
}

impl<'a> Intake<'a> {
    pub fn new(names: Names, options: Options, visit: &'a mut dyn FnMut(&mut Document)) -> Self {
        Self { names, options, report: Report::default(), normalizer: Normalizer::default(), visit }
    }

    /// The sentence normalised, or a sentence with no words in the place of a malformed one.
    pub fn sentence(&mut self, read: Result<Sentence, Flaw>) -> Result<Sentence, Error> {
        let flaw = match read {
            Err(flaw) => flaw,
            Ok(sentence) if sentence.words.is_empty() => Flaw::new(sentence.line, "the sentence has no words"),
            Ok(sentence) if sentence.words.len() > limits::SENTENCE_WORDS => too_long(sentence.line),
            Ok(mut sentence) => match self.normalizer.check(&sentence) {
                Err(cause) => Flaw::new(sentence.line, cause),
                Ok(()) => {
                    let gaps = self.normalizer.run(&mut sentence);
                    self.count(&sentence, gaps);
                    if sentence.offsets.len() != sentence.words.len() {
                        sentence.offsets.clear();
                    }
                    return Ok(sentence);
                }
            },
        };
        let line = flaw.line;
        self.skip(flaw)?;
        Ok(Sentence { line, ..Sentence::default() })
    }

    /// Notes that a sentence is left out.
    pub fn skip(&mut self, flaw: Flaw) -> Result<(), Error> {
        let problem = self.tolerate(flaw)?;
        self.report.skipped += 1;
        keep_first(&mut self.report.first_skipped, [problem]);
        Ok(())
    }

    /// Notes that a sentence was mended.
    pub fn repair(&mut self, flaw: Flaw) -> Result<(), Error> {
        let problem = self.tolerate(flaw)?;
        self.report.repaired += 1;
        keep_first(&mut self.report.first_repaired, [problem]);
        Ok(())
    }

    /// A document of this file, with no sentences yet.
    pub fn begin(&self, id: String) -> Document {
        Document { id, file: self.names.relative.clone(), ..Document::default() }
    }

    /// Lends out a finished document, unless it is empty. The visitor may take it.
    pub fn finish(&mut self, document: &mut Document) {
        if !document.sentences.is_empty() {
            self.report.documents += u64::from(!document.continued);
            self.report.with_coreference += u64::from(!document.entities.is_empty());
            (self.visit)(document);
        }
    }

    fn tolerate(&self, flaw: Flaw) -> Result<crate::Problem, Error> {
        let problem = flaw.in_file(&self.names.given);
        if self.options.strict { Err(Error::Malformed(problem)) } else { Ok(problem) }
    }

    fn count(&mut self, sentence: &Sentence, gaps: Gaps) {
        let (report, words) = (&mut self.report, &sentence.words);
        report.sentences += 1;
        report.words += words.len() as u64;
        let parsed = words.iter().any(|word| word.head != Head::Missing && word.rel != Rel::Unknown);
        report.without_heads += u64::from(!parsed);
        report.without_lemmas += u64::from(gaps.content_lemma || gaps.lemmas == words.len());
        if !gaps.relation {
            return;
        }
        for word in words.iter().filter(|word| word.rel == Rel::Unknown && !word.label.is_empty()) {
            report.unknown_labels += 1;
            report.name_label(excerpt(sentence.str(word.label)));
        }
    }
}

/// The flaw of a sentence over the limit.
pub(crate) fn too_long(line: u64) -> Flaw {
    let limit = limits::SENTENCE_WORDS;
    Flaw::new(line, format_args!("the sentence exceeds the limit of {limit} words (have the parser split sentences)"))
}
