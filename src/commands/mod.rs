//! The answer to each kind of question, as JSON and as a page. The command line and the web page both start here.

mod check;
mod counts;
mod decimal;
mod expand;
mod find;
mod fit;
mod least;
mod library;
mod numeric;
mod phrases;
mod report;
mod value;
mod words;

pub use check::{Checked, Corrected, Counterexample, Finding, check, check_formula};
pub(crate) use counts::is_enumerated;
pub(crate) use decimal::Rounded;
pub use expand::expand;
pub use find::find;
pub use fit::fit;
pub use least::least;
pub use library::{LIBRARY, Topic, contents};
pub use report::{Fault, Report, Tally, Verdict};
pub use value::{Spelling, value};
