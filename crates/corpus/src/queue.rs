//! Deals the batches of many files to many threads.
//!
//! Cutting a file into batches is sequential, so a thread that finds every open file busy opens the next one.
//! A folder is then decompressed on all cores, and one large file is still worked on by all of them.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Where a batch stands in the input. Sorting by it gives reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Order {
    /// The number of its file, counted from 0.
    pub file: u32,
    /// Its own number in that file, counted from 0.
    pub batch: u32,
}

/// The form in which artifacts store it.
impl From<Order> for [u32; 2] {
    fn from(order: Order) -> Self {
        [order.file, order.batch]
    }
}

/// Where a batch stands in the input, and when it was dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// Its place in the input.
    pub order: Order,
    /// How many batches were dealt before it.
    pub turn: u64,
}

/// How the files are gone through.
pub(crate) struct Plan {
    /// The numbers of the files.
    pub files: Range<u32>,
    pub threads: usize,
    /// Open one file at a time, so that turns follow reading order and an error is the first in the input.
    pub in_order: bool,
}

struct State<F, E> {
    next_file: u32,
    /// The open files that no thread is cutting, each with the order of its next batch.
    idle: VecDeque<(Order, F)>,
    busy: usize,
    turn: u64,
    /// The turns of the batches being worked on.
    working: Vec<u64>,
    failure: Option<(Order, E)>,
    panicked: bool,
}

struct Queue<F, E> {
    plan: Plan,
    state: Mutex<State<F, E>>,
    changed: Condvar,
}

/// Calls `work` on every batch of every file that `open` gives, and returns each thread's accumulator.
pub(crate) fn fold<B, F, A, E>(
    plan: Plan,
    open: impl Fn(u32) -> Result<F, E> + Sync,
    start: impl Fn() -> A + Sync,
    work: impl Fn(&mut A, Position, B) -> Result<(), E> + Sync,
) -> Result<Vec<A>, E>
where
    F: Iterator<Item = Result<B, E>> + Send,
    A: Send,
    E: Send,
{
    let state = State {
        next_file: plan.files.start,
        idle: VecDeque::new(),
        busy: 0,
        turn: 0,
        working: vec![],
        failure: None,
        panicked: false,
    };
    let queue = Queue { plan, state: Mutex::new(state), changed: Condvar::new() };
    let worker = || {
        let _release = ReleaseOnPanic(&queue);
        let mut accumulator = start();
        while let Some((position, batch)) = queue.next(&open) {
            let result = work(&mut accumulator, position, batch);
            let mut state = queue.lock();
            state.working.retain(|&turn| turn != position.turn);
            if let Err(error) = result {
                state.fail(position.order, error);
            }
            queue.changed.notify_all();
        }
        accumulator
    };
    // These are not rayon's threads: they block, and `work` may itself use rayon.
    let accumulators = std::thread::scope(|scope| {
        let others: Vec<_> = (1..queue.plan.threads).map(|_| scope.spawn(worker)).collect();
        let own = worker();
        let joined =
            others.into_iter().map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        [own].into_iter().chain(joined).collect()
    });
    let failure = queue.lock().failure.take();
    failure.map_or(Ok(accumulators), |(_, error)| Err(error))
}

impl<F, E> State<F, E> {
    fn fail(&mut self, order: Order, error: E) {
        if self.failure.as_ref().is_none_or(|(first, _)| order < *first) {
            self.failure = Some((order, error));
        }
    }
}

impl<F, E> Queue<F, E> {
    fn lock(&self) -> MutexGuard<'_, State<F, E>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next<B>(&self, open: impl Fn(u32) -> Result<F, E>) -> Option<(Position, B)>
    where
        F: Iterator<Item = Result<B, E>>,
    {
        loop {
            let (order, file) = self.claim()?;
            let cut = file.map_or_else(|| open(order.file), Ok).and_then(|mut file| {
                let batch = file.next().transpose()?;
                Ok(batch.map(|batch| (file, batch)))
            });
            let mut state = self.lock();
            state.busy -= 1;
            self.changed.notify_all();
            match cut {
                Ok(Some((file, batch))) => {
                    let turn = state.turn;
                    state.idle.push_back((Order { batch: order.batch + 1, ..order }, file));
                    state.working.push(turn);
                    state.turn += 1;
                    return Some((Position { order, turn }, batch));
                }
                Ok(None) => {}
                Err(error) => state.fail(order, error),
            }
        }
    }

    /// Waits for an open file to cut, or the right to open one. `None` means that nothing is left.
    fn claim(&self) -> Option<(Order, Option<F>)> {
        let mut state = self.lock();
        while state.failure.is_none() && !state.panicked {
            // Output in order waits in memory for the slowest batch, so no thread runs far ahead of that one.
            let lead = state.working.first().map_or(0, |oldest| state.turn - oldest);
            let held_back = self.plan.in_order && (state.busy > 0 || lead > 8 * self.plan.threads as u64);
            if !held_back {
                if let Some((order, file)) = state.idle.pop_front() {
                    state.busy += 1;
                    return Some((order, Some(file)));
                } else if state.next_file < self.plan.files.end {
                    state.busy += 1;
                    state.next_file += 1;
                    return Some((Order { file: state.next_file - 1, batch: 0 }, None));
                } else if state.busy == 0 {
                    break;
                }
            }
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }
}

/// Lets the other threads end if a user's own code panics on this one.
struct ReleaseOnPanic<'a, F, E>(&'a Queue<F, E>);

impl<F, E> Drop for ReleaseOnPanic<'_, F, E> {
    fn drop(&mut self) {
        self.0.lock().panicked |= std::thread::panicking();
        self.0.changed.notify_all();
    }
}
