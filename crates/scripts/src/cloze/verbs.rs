//! The one closed class of English verbs that the default model knows about.

/// Whether `verb` tells of a state, an attitude, a perception, or the phase or means of another action, and so names
/// no step of a script by itself.
pub(crate) fn is_background(verb: &str) -> bool {
    let state = matches!(verb, "be" | "have" | "own" | "seem" | "appear" | "mean");
    let attitude = matches!(verb, "need" | "want" | "wish" | "hope" | "like" | "love" | "hate" | "prefer" | "enjoy");
    let thought = matches!(verb, "know" | "think" | "believe" | "realize" | "remember" | "forget" | "understand");
    let intention = matches!(verb, "decide" | "plan" | "intend" | "try" | "manage");
    let perception = matches!(verb, "see" | "hear" | "feel" | "notice");
    let phase = matches!(verb, "start" | "begin" | "continue" | "keep" | "finish" | "do" | "let" | "use");
    state || attitude || thought || intention || perception || phase
}
