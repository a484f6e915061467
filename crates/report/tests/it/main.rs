//! Tables, figures and the page.

mod page;
mod script;
mod support;
mod table;
