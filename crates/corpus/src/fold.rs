//! One pass over a corpus, on all cores.

use errand_artifacts::Document;

use crate::open::{Opener, Step, Work};
use crate::parse::Parsers;
use crate::shard::Allotment;
use crate::{Context, Corpus, Error, Event, Pass, Position, Tally, Visitor, queue, sample};

impl Corpus {
    /// Shows every document to one of the visitors that `start` makes, one a thread, and returns them.
    pub fn fold<V: Visitor>(
        &self,
        context: &Context,
        pass: Pass<'_>,
        start: impl Fn() -> V + Sync,
    ) -> Result<(Vec<V>, Tally), Error> {
        let allotment = Allotment::of(&self.sources, pass.shard)?;
        let opener = Opener { corpus: self, context, pass };
        let parsers = Parsers::new(self, context, pass);
        let plan = queue::Plan {
            files: allotment.files.clone(),
            threads: rayon::current_num_threads(),
            in_order: pass.in_order || self.options.strict,
        };
        let work = |(visitor, tally): &mut (V, Tally), at: Position, step: Step| {
            if allotment.holds(at.order) {
                self.work_on(step.work, at, pass, &parsers, visitor, tally)?;
            }
            visitor.end_batch(at)?;
            context.tell(Event::Advance(step.stored_bytes));
            Ok(())
        };

        let bytes = allotment.files.clone().map(|file| opener.size(file)).sum();
        context.tell(Event::Begin { task: pass.task, bytes });
        let threads = queue::fold(plan, |file| opener.open(file), || (start(), Tally::default()), work);
        context.tell(Event::End);
        let (visitors, tallies): (_, Vec<_>) = threads?.into_iter().unzip();
        Ok((visitors, tallies.into_iter().fold(Tally::default(), Tally::merge)))
    }

    fn work_on(
        &self,
        work: Work,
        at: Position,
        pass: Pass<'_>,
        parsers: &Parsers<'_>,
        visitor: &mut dyn Visitor,
        tally: &mut Tally,
    ) -> Result<(), Error> {
        match work {
            Work::Parsed(batch) => {
                let report = batch.visit(|document| {
                    if self.options.sample.is_none_or(|share| sample::thin_document(document, share)) {
                        self.complete(document, at, pass, tally);
                        visitor.document(at, document);
                    }
                })?;
                tally.add_parsed(at.order, report);
            }
            Work::Raw(mut batch) => {
                tally.add_raw(at.order, &batch);
                if let Some(share) = self.options.sample {
                    batch.pieces.retain_mut(|piece| sample::thin_piece(piece, share));
                }
                for mut document in parsers.parse(batch, tally)? {
                    self.complete(&mut document, at, pass, tally);
                    visitor.document(at, &document);
                }
            }
            Work::End(outcome) => tally.add_file(at.order, outcome),
        }
        Ok(())
    }

    /// Gives a document its folder, and coreference if it needs that.
    fn complete(&self, document: &mut Document, at: Position, pass: Pass<'_>, tally: &mut Tally) {
        if let Some(folder) = self.sources[at.order.file as usize].names().folder() {
            document.fields.entry("folder".into()).or_insert_with(|| folder.into());
        }
        let has_own = !document.entities.is_empty();
        if pass.entities && !document.continued {
            tally.reading.own_coreference.count(has_own);
            if !has_own {
                tally.reading.resolved.count(pass.resolve);
            }
        }
        if !has_own && pass.resolve {
            self.options.resolver.as_deref().unwrap_or(&errand_coref::BuiltIn).resolve(document);
        }
    }
}
