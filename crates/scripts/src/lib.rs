//! Scenarios, roles, steps and their order, and errand's own cloze model.
