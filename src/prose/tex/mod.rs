//! As much of TeX as decides what a formula says: atoms, delimiters, macros and conditionals.

mod atoms;
mod conditionals;
mod definitions;
mod delimiters;
mod macros;

pub use self::atoms::{
    after_arguments, after_spaces, after_verbatim, argument, atom, atoms, is_among, is_command_among, line_end,
    optional, starts_paragraph, uncommented,
};
pub use self::delimiters::{Delimited, Opener};
pub use self::macros::Macros;
