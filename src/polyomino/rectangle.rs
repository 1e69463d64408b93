//! The outline of a piece, or a board.

use std::fmt;
use std::str::FromStr;

use super::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rectangle {
    pub height: u32,
    pub width: u32,
}

impl Rectangle {
    /// The same rectangle, no higher than it is wide.
    pub fn lying(self) -> Self {
        Self { height: self.height.min(self.width), width: self.height.max(self.width) }
    }

    pub fn area(self) -> u64 {
        u64::from(self.height) * u64::from(self.width)
    }

    /// The size of the smallest piece that touches all four sides.
    pub fn fewest_cells(self) -> u64 {
        (u64::from(self.height) + u64::from(self.width)).saturating_sub(1)
    }
}

/// The two sides in `4×6`, `4 x 6`, `4 by 6` or `$4 \times 6$`, as text.
pub(super) fn sides(text: &str) -> Option<[String; 2]> {
    let text = text.to_lowercase().replace("\\times", "x").replace("by", "x").replace(['$', '{', '}'], "");
    let (first, second) = text.split_once(['x', '×', '✕', '*'])?;
    Some([first.trim().into(), second.trim().into()])
}

impl FromStr for Rectangle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match sides(text).map(|sides| sides.map(|side| side.parse())) {
            Some([Ok(height @ 1..), Ok(width @ 1..)]) => Ok(Self { height, width }),
            _ => Err(Error::NotARectangle),
        }
    }
}

impl fmt::Display for Rectangle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}×{}", self.height, self.width)
    }
}
