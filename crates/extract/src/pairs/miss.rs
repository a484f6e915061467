//! Why a pattern does not count a sentence.

/// The condition of a pattern that a sentence fails. A later one means that the pattern came closer to matching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Miss {
    #[error("no noun has the pattern's preposition (\"to\" before a verb is not a trip)")]
    NoPreposition,
    #[error("X is not a noun")]
    NotNoun,
    #[error("X does not depend on a verb")]
    NoVerb,
    #[error("X does not depend on the object of a verb")]
    NoObject,
    #[error("X does not follow \"be\" or a verb such as \"sit\"")]
    NoPosture,
    #[error("X does not depend on a word of motion")]
    NoMotion,
    #[error("the words are not \"go\" and \"to\"")]
    NotGo,
    #[error("\"go\" has no subject")]
    NoSubject,
    #[error("no \"to\" + verb states a purpose")]
    NoPurpose,
    #[error("no \"in order to\", \"so I could\", \"because I wanted to\" or opening \"To Y,\" states a purpose")]
    NoInOrder,
    #[error("no \"for\" + noun follows")]
    NoFor,
    #[error("no \"and\" + verb with the same subject follows")]
    NoAnd,
    #[error("no \"to\" + verb or -ing form follows")]
    NoDoing,
    #[error("the purpose depends on X, or on another purpose, and not on \"go\"")]
    Indirect,
    #[error("the purpose is an advcl, and only xcomp is accepted")]
    NotXcomp,
    #[error("the purpose is counted as \"go to X to Y\"")]
    CountedAsGoTo,
    #[error("X or Y is an address, or holds undecodable bytes or symbols")]
    Garbled,
    #[error("X is not a place here, as in \"went to great lengths\" or \"ran into my brother\"")]
    NotPlace,
    #[error("the subject is not a person")]
    NotPerson,
    #[error("Y names no activity, as \"know\" or a bare \"get\" does not")]
    NotActivity,
    #[error("Y is not said to be done at X, as in \"looked at the house\" or \"and then left\"")]
    Elsewhere,
    #[error("the stay is only a condition, a question or a daydream")]
    Hypothetical,
    #[error("the text denies it")]
    Denied,
}

/// `Ok` if `condition` holds, and otherwise `miss`.
pub(super) fn require(condition: bool, miss: Miss) -> Result<(), Miss> {
    if condition { Ok(()) } else { Err(miss) }
}
