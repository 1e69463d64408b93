//! Mathematics as a textbook prints it: in Unicode text, ASCII, LaTeX or MathML.
//!
//! `layout` decides on brackets and signs once, as a tree of `mark`s; a thin writer spells that tree in each notation.

mod latex;
mod layout;
mod linear;
mod mark;
mod math;
mod mathml;
mod symbols;
#[cfg(test)]
mod tests;

pub use latex::escape as escape_latex;
pub use math::Math;
pub use mathml::escape as escape_html;
pub use symbols::{group_digits, superscript};

/// A way to write mathematics down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `2ⁿ⁻¹ ≥ n`
    Unicode,
    /// `2^(n-1) >= n`
    Ascii,
    /// `2^{n - 1} \ge n`, with no dollars around it.
    Latex,
    /// Presentation MathML, with no `math` element around it.
    MathMl,
}

/// An expression, chain, condition, definition, claim or number as Unicode text.
pub fn text(math: impl Into<Math>) -> String {
    math.into().written(Notation::Unicode)
}

/// As [`text`], but as people type it.
pub fn ascii(math: impl Into<Math>) -> String {
    math.into().written(Notation::Ascii)
}

/// As [`text`], but for LaTeX's maths mode.
pub fn latex(math: impl Into<Math>) -> String {
    math.into().written(Notation::Latex)
}

/// As [`text`], but as the content of a MathML `math` element.
pub fn mathml(math: impl Into<Math>) -> String {
    math.into().written(Notation::MathMl)
}
