//! The `errand` program.

#![forbid(unsafe_code)]

use std::process::ExitCode;

/// Reading allocates for every sentence on every thread, which this allocator does faster than the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    errand_cli::main(None, std::env::args_os().skip(1).collect()).into()
}
