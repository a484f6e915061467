//! From text as it comes to text as a parser expects it, with one paragraph a line.

mod emphasis;
mod wrapping;

use crate::aligned::Aligned;

pub(crate) fn clean(text: &mut Aligned) {
    text.edit(wrapping::unwrap_lines);
    text.edit(emphasis::drop_underscores);
}
