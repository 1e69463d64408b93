//! Each result as JSON and as a page and, where it suits, as a spreadsheet or a picture.

mod pieces;
mod placements;
mod tables;

use itertools::Itertools;
use serde_json::Value;

pub use pieces::{Listing, Orientations};

use crate::output::render::Page;

pub trait Report {
    /// One object for each line of JSON.
    fn json(&self) -> Vec<Value>;

    fn page(&self) -> Page;

    /// The lines of a CSV file.
    fn csv(&self) -> Option<String> {
        None
    }

    /// A whole SVG file.
    fn svg(&self) -> Option<String> {
        None
    }
}

/// `4,655`.
fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// `1 cell`, `2 cells`.
fn some(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number as u64), if number == 1 { "" } else { "s" })
}
