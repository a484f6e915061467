//! The interface through which any resolver takes the place of the built-in one.

use errand_artifacts::Document;

/// Finds the entities of a parsed document. It is called from several threads, once for each document that has no
/// coreference of its own.
pub trait Resolver: Send + Sync {
    /// Its name in the record of how a result was made. Change it when the resolver's answers change, because
    /// finished shards are recognised by it.
    fn name(&self) -> String;

    /// Sets [`Document::entities`]. A mention takes part in events through its head word.
    fn resolve(&self, document: &mut Document);
}

impl std::fmt::Debug for dyn Resolver {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.name())
    }
}

/// errand's own resolver, [`resolve`](crate::resolve), as a [`Resolver`].
#[derive(Clone, Copy, Debug, Default)]
pub struct BuiltIn;

impl Resolver for BuiltIn {
    fn name(&self) -> String {
        "built-in".to_owned()
    }

    fn resolve(&self, document: &mut Document) {
        crate::resolve(document);
    }
}
