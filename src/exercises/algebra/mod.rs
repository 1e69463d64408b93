//! Writing an expression in another form, one task a file. Most only add to some [`Lines`], which are proved later.

pub mod arithmetic;
pub mod decimals;
pub mod division;
pub mod expand;
pub mod factorise;
pub mod fractions;
pub mod indices;
pub mod integers;
pub mod logarithms;
pub mod partial_fractions;
pub mod simplify;
pub mod square;
pub mod surds;
pub mod template;
pub mod trigonometry;
