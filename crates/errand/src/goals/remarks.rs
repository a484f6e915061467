//! What a propagation must report besides its rankings: the seeds that it could use, and how exact it is.

use errand_goal_acts::{Answers, Settings};
use errand_labelprop::Stop;

/// The steps that were taken, whether they converged, and the error of A.
pub(super) fn exactness(answers: &Answers, settings: &Settings) -> Option<String> {
    let outcome = answers.outcome?;
    let loops = if settings.schedule.self_loops { " with self-loops" } else { "" };
    let steps = match settings.schedule.stop {
        Stop::After(_) => format!("stopped after {} steps{loops}, as set", outcome.steps),
        Stop::Within(_) if outcome.converged => format!("converged in {} steps{loops}", outcome.steps),
        Stop::Within(_) => format!("was capped at {} steps{loops} and did not converge", outcome.steps),
    };
    let residual = format!(
        "residual (share of a profile not yet from a seed) {:.2e} at most, {:.2e} on average",
        outcome.residual, outcome.mean_residual
    );
    let weights = answers.weights.map(|(kept, error)| format!("; A keeps {kept} weights, each row within {error:.1e}"));
    Some(format!("{steps}; {residual}{}", weights.unwrap_or_default()))
}

/// The error for a method whose graph or batches are too large, or whose resources are faulty.
pub(super) fn failure(method: errand_goal_acts::Method, error: errand_goal_acts::Error) -> super::Error {
    match error {
        errand_goal_acts::Error::Vectors(error) => error.into(),
        errand_goal_acts::Error::Propagation(errand_labelprop::Error::TooManyNodes(_)) => {
            super::Error::Method(method, format!("{error}; raise --min-location in `errand profile`"))
        }
        other => super::Error::Method(method, other.to_string()),
    }
}
