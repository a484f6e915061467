//! Runs a long call of the library on a thread of its own, while Python's thread waits without the GIL.
//!
//! Python handles Ctrl-C only on its main thread, so that thread must stay free to notice it. It also passes on
//! progress and warnings. To stop, the call unwinds from its next event, or from the Python function that failed.

use std::any::Any;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, mpsc};
use std::time::Duration;

use errand::{Context, Event};
use pyo3::prelude::*;

use crate::ErrandError;

/// How long Ctrl-C may go unnoticed.
const POLL: Duration = Duration::from_millis(50);

/// The usual size of a main thread's stack, which the command line runs on.
const STACK_BYTES: usize = 8 << 20;

/// An [`Event`] as the name of the listener's method and its arguments.
type Call = (&'static str, String, Option<u64>);

/// The result of `work`. `listener` is an `errand._progress.Listener`.
pub fn run<T: Send + 'static>(
    listener: &Bound<PyAny>,
    work: impl FnOnce(&Context) -> Result<T, errand::Error> + Send + 'static,
) -> PyResult<T> {
    refuse_forked_process()?;
    let stop = Arc::new(AtomicBool::new(false));
    let (sender, calls) = mpsc::channel();
    let stopping = stop.clone();
    let hear = move |event: Event| {
        if stopping.load(Ordering::Relaxed) {
            resume_unwind(Box::new(()));
        }
        let _ = sender.send(call_of(event));
    };
    let context = Context { listener: Arc::new(hear), ..Context::default() };
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || work(&context))?;

    // The channel closes when the work is over and its context is dropped.
    let relayed = relay(listener, &Mutex::new(calls), || worker.is_finished());
    stop.store(relayed.is_err(), Ordering::Relaxed);
    relayed?;
    match listener.py().detach(|| worker.join()) {
        Ok(result) => result.map_err(|error| crate::exception(&error)),
        Err(payload) => Err(exception_of_panic(payload)),
    }
}

fn call_of(event: Event) -> Call {
    match event {
        Event::Begin { task, bytes: size } => ("begin", task.into(), size),
        Event::BeginSteps { task, steps } => ("begin", task.into(), Some(steps)),
        Event::Advance(amount) => ("advance", String::new(), Some(amount)),
        Event::End => ("end", String::new(), None),
        Event::Note(note) => ("note", note.into(), None),
        Event::Warning(warning) => ("warning", warning.into(), None),
    }
}

fn relay(listener: &Bound<PyAny>, calls: &Mutex<mpsc::Receiver<Call>>, is_finished: impl Fn() -> bool) -> PyResult<()> {
    let python = listener.py();
    loop {
        python.check_signals()?;
        let was_finished = is_finished();
        match python.detach(|| calls.lock().expect("only this thread locks it").recv_timeout(POLL)) {
            Ok(call) => drop(listener.call1(call)?),
            Err(mpsc::RecvTimeoutError::Timeout) if !was_finished => {}
            Err(_) => return Ok(()),
        }
    }
}

/// The result of `call`, made from any thread of a job. Its exception ends the job, which then raises it.
pub fn call_python<T>(call: impl FnOnce(Python) -> PyResult<T>) -> T {
    Python::attach(call).unwrap_or_else(|exception| resume_unwind(Box::new(exception)))
}

fn exception_of_panic(payload: Box<dyn Any + Send>) -> PyErr {
    match payload.downcast::<PyErr>() {
        Ok(exception) => *exception,
        Err(panic) => {
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            ErrandError::new_err(format!("errand has a fault; please report it: {}", message.unwrap_or("a panic")))
        }
    }
}

/// A forked process inherits errand's pool of threads but not the threads, and would wait for them for ever.
fn refuse_forked_process() -> PyResult<()> {
    static FIRST_PROCESS: OnceLock<u32> = OnceLock::new();
    if *FIRST_PROCESS.get_or_init(std::process::id) == std::process::id() {
        return Ok(());
    }
    Err(ErrandError::new_err(
        "this process was forked after errand had run; start it with multiprocessing.get_context(\"spawn\"), or do \
         without, since errand uses every core",
    ))
}
