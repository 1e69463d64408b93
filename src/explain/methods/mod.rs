//! One file for each way of setting out a proof, and for what several of them share.

mod algebra;
mod binet;
mod binomial;
mod bounds;
mod cases;
mod certificate;
mod counting;
mod counts;
mod differences;
mod divisors;
mod evaluation;
mod induction;
mod limit;
mod multiply_subtract;
mod pairing;
mod partial_fractions;
mod signs;
mod squares;
mod standard_sums;
mod telescoping;
mod unequal;

pub use algebra::whole_quotient;
pub use counting::has_count;
pub use divisors::has_divisors;
pub use induction::by_iteration;
pub use standard_sums::geometric_parts;
pub use unequal::as_strict;

use super::Method;
use super::link::Link;
use super::sheet::Sheet;
use super::wording::Phrase;

/// The words to conclude with, or nothing if the method does not apply or a line of it was not proved.
pub type Outcome = Option<Phrase>;

pub fn write(method: Method, sheet: &mut Sheet, link: &Link) -> Outcome {
    let write = match method {
        Method::Induction => induction::write,
        Method::StandardSums => standard_sums::write,
        Method::Telescoping => telescoping::write,
        Method::MultiplySubtract => multiply_subtract::write,
        Method::Pairing => pairing::write,
        Method::Differences => differences::write,
        Method::Algebra => algebra::write,
        Method::Binomial => binomial::write,
        Method::Certificate => certificate::write,
        Method::Binet => binet::write,
        Method::Cases => cases::write,
        Method::Limit => limit::write,
        Method::Counting => counting::write,
        Method::Evaluation => evaluation::write,
    };
    write(sheet, link)
}
