//! The trusted kernel: only it can make a [`Theorem`] or a [`Refutation`].

mod evaluate;

pub use evaluate::{NoValue, Value, evaluate, holds};

use crate::expr::{Claim, Point};

/// A claim that holds, with both sides defined, at every point that meets its conditions.
#[derive(Clone, Debug)]
pub struct Theorem {
    claim: Claim,
    classical: Vec<&'static str>,
}

impl Theorem {
    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    /// The classical theorems that the proof rests on, by name.
    pub fn classical(&self) -> &[&'static str] {
        &self.classical
    }
}

/// A point of a claim's domain at which the claim fails or is undefined.
#[derive(Clone, Debug)]
pub struct Refutation {
    at: Point,
    link: usize,
}

impl Refutation {
    pub fn at(&self) -> &Point {
        &self.at
    }

    /// The link of the chain that fails, from 0.
    pub fn link(&self) -> usize {
        self.link
    }
}
