//! The formats that parsers write.

use std::fmt;

/// A way in which parsers write their output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// CoNLL-U or CoNLL-X with any known labels, and CorefUD's or Stanza's coreference.
    Conllu,
    /// The seven columns of CoreNLP's `-outputFormat conll`.
    CoreNlpConll,
    /// CoreNLP's JSON.
    CoreNlpJson,
    /// CoreNLP's XML.
    CoreNlpXml,
    /// spaCy's `Doc.to_json`.
    SpacyJson,
    /// The training data of spaCy 2.
    SpacyTraining,
    /// The XML of the InScript corpus.
    InScript,
    /// BookNLP's table of tokens.
    BookNlp,
    /// CoreNLP's default output, which is meant for people. It is recognised so as to be refused.
    CoreNlpText,
    /// Stanza's `Document.to_dict`. It is recognised so as to be refused.
    StanzaJson,
    /// The columns of OntoNotes, which hold phrase structure. They are recognised so as to be refused.
    Conll2012,
    /// CoNLL-U with the line ends of the old Mac OS, which the format forbids. It is recognised so as to be refused.
    ConlluCr,
}

impl Format {
    /// What messages call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Conllu => "CoNLL-U",
            Self::CoreNlpConll => "CoreNLP CoNLL",
            Self::CoreNlpJson => "CoreNLP JSON",
            Self::CoreNlpXml => "CoreNLP XML",
            Self::SpacyJson => "spaCy JSON",
            Self::SpacyTraining => "spaCy training JSON",
            Self::InScript => "InScript XML",
            Self::BookNlp => "BookNLP tokens",
            Self::CoreNlpText => "CoreNLP's text output",
            Self::StanzaJson => "Stanza's JSON",
            Self::Conll2012 => "CoNLL-2012",
            Self::ConlluCr => "CoNLL-U with carriage returns alone as line ends",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
