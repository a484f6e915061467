//! Ends the process on Ctrl-C, hangup or termination, and leaves no partial file.

/// The shell's status for a process ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// Installs the handler. A signal that the caller chose to ignore, as `nohup` does, stays ignored.
pub fn install() -> Result<(), ctrlc::Error> {
    #[cfg(unix)]
    let ignored = [libc::SIGHUP, libc::SIGINT, libc::SIGTERM].map(|signal| (signal, ignore(signal)));
    ctrlc::set_handler(|| errand_artifacts::abandon_writes(|| std::process::exit(INTERRUPTED)))?;
    #[cfg(unix)]
    for (signal, was_ignored) in ignored {
        if was_ignored {
            ignore(signal);
        }
    }
    Ok(())
}

/// Ignores `signal`, and returns whether it was ignored already.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe library tells whether a signal is ignored")]
fn ignore(signal: libc::c_int) -> bool {
    // SAFETY: ignoring a signal installs no code to run.
    unsafe { libc::signal(signal, libc::SIG_IGN) == libc::SIG_IGN }
}
