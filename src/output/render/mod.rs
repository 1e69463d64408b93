//! One model of a page, and a thin renderer for each output format. In every format, users' text stays text.

mod diagnostic;
mod french;
mod html;
mod latex;
mod markdown;
mod page;
#[cfg(test)]
mod tests;
mod text;

pub use diagnostic::{Diagnostic, Severity};
pub use html::{html, html_fragment};
pub use latex::{latex, latex_fragment};
pub use markdown::markdown;
pub(crate) use page::prose;
pub use page::{Align, Block, Figure, Inline, Line, Page, Step, Table, Tone};
pub use text::{Colour, printable, text};
