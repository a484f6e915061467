//! What errand's tests share. Being for tests, it panics where the product would return an error.
//!
//! ```
//! let texts = errand_testkit::parser().worker().parse(&["I paid. We left."]);
//! assert_eq!(texts[0].len(), 2);
//! ```

#![forbid(unsafe_code)]

mod model;
mod server;

pub use model::{parser, parser_dir};
pub use server::{Reply, Server};
