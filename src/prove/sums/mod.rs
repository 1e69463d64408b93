//! Sums: closed forms by telescoping, combinations of sums, counts and series.

mod bernoulli;
mod classical;
mod close;
mod combine;
mod count;
mod differences;
mod divisors;
mod exchange;
mod gosper;
mod harmonic;
mod series;
mod tails;
mod telescope;

pub(super) use telescope::Range;
