//! The ways of setting out a proof that a user can ask for.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    Induction,
    StandardSums,
    Telescoping,
    MultiplySubtract,
    Pairing,
    Differences,
    Algebra,
    Binomial,
    Certificate,
    Binet,
    Cases,
    Limit,
    Counting,
    Evaluation,
}

impl Method {
    pub const ALL: [Self; 14] = [
        Self::Induction,
        Self::StandardSums,
        Self::Telescoping,
        Self::MultiplySubtract,
        Self::Pairing,
        Self::Differences,
        Self::Algebra,
        Self::Binomial,
        Self::Certificate,
        Self::Binet,
        Self::Cases,
        Self::Limit,
        Self::Counting,
        Self::Evaluation,
    ];

    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Induction => "induction",
            Self::StandardSums => "standard-sums",
            Self::Telescoping => "telescoping",
            Self::MultiplySubtract => "multiply-subtract",
            Self::Pairing => "pairing",
            Self::Differences => "differences",
            Self::Algebra => "algebra",
            Self::Binomial => "binomial",
            Self::Certificate => "wz",
            Self::Binet => "binet",
            Self::Cases => "cases",
            Self::Limit => "limit",
            Self::Counting => "counting",
            Self::Evaluation => "evaluation",
        }
    }
}

impl Display for Method {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Method {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wanted = text.trim().to_lowercase().replace([' ', '_'], "-").replace("-and-", "-");
        let found = Self::ALL.into_iter().find(|method| method.name() == wanted);
        found.ok_or_else(|| format!("the methods are {}", Self::ALL.iter().join(", ")))
    }
}

/// The claim is true, but the method that was asked for does not prove it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotApplicable {
    pub asked: Method,
    /// The methods that do, the usual one first.
    pub applicable: Vec<Method>,
}

impl Display for NotApplicable {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "the claim is true, but the method `{}` does not apply to it", self.asked)?;
        match self.applicable.as_slice() {
            [] => write!(out, ", and nor does any other"),
            [only] => write!(out, "; `{only}` does"),
            several => write!(out, "; these do: {}", several.iter().join(", ")),
        }
    }
}

impl std::error::Error for NotApplicable {}
