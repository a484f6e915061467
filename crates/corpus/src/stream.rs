//! Documents in reading order, though they are parsed on all cores.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use errand_artifacts::{Document, Reading};

use crate::{Context, Corpus, Error, Order, Pass, Position, Tally, Visitor};

impl Corpus {
    /// Gives `visit` each document in reading order, parsed and with coreference. Only a few are in memory at once.
    pub fn for_each_document(
        &self,
        context: &Context,
        mut visit: impl FnMut(Document) + Send,
    ) -> Result<Reading, Error> {
        let collect = |batch: &mut Vec<Document>, document: &Document| batch.push(document.clone());
        let hand_over = |_, batch: Vec<Document>| {
            batch.into_iter().for_each(&mut visit);
            Ok(())
        };
        let tally = self.fold_in_order(context, self.resolving_pass("reading"), collect, hand_over)?;
        tally.conclude(context, self, false)?;
        Ok(tally.reading)
    }

    /// All that [`Corpus::for_each_document`] gives, for a corpus that fits in memory.
    pub fn documents(&self, context: &Context) -> Result<Vec<Document>, Error> {
        let mut documents = Vec::new();
        self.for_each_document(context, |document| documents.push(document))?;
        Ok(documents)
    }

    /// Makes one result for each batch, on any thread, by calling `add` with its documents. Then gives the results
    /// to `consume` in reading order.
    pub fn fold_in_order<T: Default + Send>(
        &self,
        context: &Context,
        pass: Pass<'_>,
        add: impl Fn(&mut T, &Document) + Sync,
        mut consume: impl FnMut(Order, T) -> Result<(), Error> + Send,
    ) -> Result<Tally, Error> {
        let line = Mutex::new(Line { consume: &mut consume, turn: 0, waiting: BTreeMap::new() });
        let start = || InOrder { add: &add, line: &line, result: T::default() };
        let (_, tally) = self.fold(context, Pass { in_order: true, ..pass }, start)?;
        Ok(tally)
    }
}

/// The results that were finished before their turn.
struct Line<'a, T> {
    consume: &'a mut (dyn FnMut(Order, T) -> Result<(), Error> + Send),
    turn: u64,
    waiting: BTreeMap<u64, (Order, T)>,
}

struct InOrder<'a, 'b, T> {
    add: &'a (dyn Fn(&mut T, &Document) + Sync),
    line: &'a Mutex<Line<'b, T>>,
    result: T,
}

impl<T: Default + Send> Visitor for InOrder<'_, '_, T> {
    fn document(&mut self, _: Position, document: &Document) {
        (self.add)(&mut self.result, document);
    }

    fn end_batch(&mut self, at: Position) -> Result<(), Error> {
        let line = &mut *self.line.lock().unwrap_or_else(PoisonError::into_inner);
        line.waiting.insert(at.turn, (at.order, std::mem::take(&mut self.result)));
        while let Some((order, result)) = line.waiting.remove(&line.turn) {
            (line.consume)(order, result)?;
            line.turn += 1;
        }
        Ok(())
    }
}
