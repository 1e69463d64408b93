//! The line between the decided cells of a strip and the rest, and what it still costs to finish a piece from it.
//!
//! A strip is filled row by row, left to right. With `kink` cells of a row decided, the frontier is those cells
//! followed by the rest of the row above:
//!
//! ```text
//! . . . d e f
//! a b c          kink = 3
//! ```

/// The widest strip that a frontier can describe.
pub const WIDEST: u32 = 20;

const ROW: u64 = (1 << WIDEST) - 1;
const LEFT_WALL: u64 = 1 << (3 * WIDEST);
const RIGHT_WALL: u64 = LEFT_WALL << 1;

/// Which frontier cells are filled, which are already joined, and which walls have been touched.
///
/// Parts cannot cross, so the joins nest like brackets: a cell *opens* if its part has a later frontier cell and
/// *closes* if it has an earlier one. The word holds three rows of bits (filled, closes, opens), then the walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Frontier(u64);

const fn filled(column: u32) -> u64 {
    1 << column
}

const fn closes(column: u32) -> u64 {
    1 << (WIDEST + column)
}

const fn opens(column: u32) -> u64 {
    1 << (2 * WIDEST + column)
}

impl Frontier {
    fn has(self, bit: u64) -> bool {
        self.0 & bit != 0
    }

    /// The filled, closing and opening cells.
    fn rows(self) -> [u32; 3] {
        [0, 1, 2].map(|row| (self.0 >> (row * WIDEST) & ROW) as u32)
    }

    pub fn is_empty(self) -> bool {
        self.0 & ROW == 0
    }

    /// Whether the cells so far are one piece that spans the strip.
    pub fn is_whole(self) -> bool {
        let [filled, closes, _] = self.rows();
        self.has(LEFT_WALL) && self.has(RIGHT_WALL) && (filled & !closes).is_power_of_two()
    }

    /// The same frontier seen in a mirror. Only meaningful at the end of a row.
    pub fn mirrored(self, width: u32) -> Self {
        let [filled, closes, opens] = self.rows().map(|row| u64::from(row.reverse_bits() >> (32 - width)));
        let walls = (self.0 & LEFT_WALL) << 1 | (self.0 & RIGHT_WALL) >> 1;
        Self(filled | opens << WIDEST | closes << (2 * WIDEST) | walls)
    }

    /// The frontier after leaving the next cell empty, unless that cuts a part off for good.
    pub fn skip(self, column: u32) -> Option<Self> {
        if !self.has(filled(column)) {
            return Some(self);
        }
        let loose_end = match (self.has(closes(column)), self.has(opens(column))) {
            (false, false) => return None,
            (true, true) => 0,
            (true, false) => opens(self.joined_before(column)),
            (false, true) => closes(self.joined_after(column)),
        };
        Some(Self(self.0 & !(filled(column) | closes(column) | opens(column) | loose_end)))
    }

    /// The frontier after filling the next cell.
    pub fn fill(self, column: u32, width: u32) -> Self {
        let mut added = filled(column);
        if column == 0 {
            added |= LEFT_WALL;
        } else if self.has(filled(column - 1)) {
            added |= opens(column - 1) | closes(column);
            // Where one of the two parts lies under an arch of the other, its far end takes the arch over.
            match (self.has(opens(column - 1)), self.has(closes(column))) {
                (true, false) => added |= opens(self.last_of_part(column)),
                (false, true) => added |= closes(self.first_of_part(column - 1)),
                _ => {}
            }
        }
        if column + 1 == width {
            added |= RIGHT_WALL;
        }
        Self(self.0 | added)
    }

    /// The next cell in the part of a cell that opens.
    fn joined_after(self, mut column: u32) -> u32 {
        let mut depth = 0;
        loop {
            depth += u32::from(self.has(opens(column)));
            column += 1;
            depth -= u32::from(self.has(closes(column)));
            if depth == 0 {
                return column;
            }
        }
    }

    /// The previous cell in the part of a cell that closes.
    fn joined_before(self, mut column: u32) -> u32 {
        let mut depth = 0;
        loop {
            depth += u32::from(self.has(closes(column)));
            column -= 1;
            depth -= u32::from(self.has(opens(column)));
            if depth == 0 {
                return column;
            }
        }
    }

    fn last_of_part(self, mut column: u32) -> u32 {
        while self.has(opens(column)) {
            column = self.joined_after(column);
        }
        column
    }

    fn first_of_part(self, mut column: u32) -> u32 {
        while self.has(closes(column)) {
            column = self.joined_before(column);
        }
        column
    }

    /// A lower bound on the cells that join all parts, touch both walls and reach `rows_below` under the kink's row.
    ///
    /// The cheapest joins run straight along the frontier. So cut it into blocks (successive filled cells of one
    /// part) and price a bridge over each gap, with a foot under the block at either end. The gaps directly under
    /// one arch form a cycle, so the dearest of them needs no bridge. A one-cell block serves as the foot of two
    /// bridges and is saved only if both go; crediting each with half of it keeps this to one pass.
    pub fn cells_to_finish(self, width: u32, kink: u32, rows_below: u32) -> u32 {
        let [filled, closes, opens] = self.rows();
        if filled == 0 {
            return 0;
        }
        // The carry runs over empty cells, from each cell that opens to the next filled one.
        let continued = (opens << 1).wrapping_add(!filled) & closes;
        let mut starts = filled & !continued;

        let (mut cost, mut halves_saved) = (0, 0);
        let mut dearest_in_halves = [0; WIDEST as usize];
        let mut depth = 0;
        let (mut gap_start, mut halves_behind) = (0, 0);
        let mut gap_before = !self.has(LEFT_WALL);
        let mut reaches_next_row = false;
        while starts != 0 {
            let start = starts.trailing_zeros();
            starts &= starts - 1;
            let before_next_block = (starts & starts.wrapping_neg()).wrapping_sub(1);
            let end = (filled & before_next_block | 1).ilog2();
            let (closing, opening) = (closes >> start & 1 == 1, opens >> end & 1 == 1);
            let depth_after = depth + usize::from(opening) - usize::from(closing);

            // The cell before the kink is joined from its side, and so needs no foot.
            let foot_after = (starts != 0 || !self.has(RIGHT_WALL)) && end + 1 != kink;
            let shared = start == end && gap_before && foot_after;
            let halves = if shared { u32::from((closing || opening) && depth > 0 && depth_after > 0) } else { 2 };
            cost += u32::from(foot_after && !shared);
            if gap_before {
                let in_next_row = gap_start < kink;
                let span = start - gap_start + u32::from(in_next_row && start >= kink);
                cost += span + 1;
                reaches_next_row |= in_next_row;
                dearest_in_halves[depth] = dearest_in_halves[depth].max(halves_behind + 2 * span + halves);
            }
            if closing {
                halves_saved += std::mem::take(&mut dearest_in_halves[depth]);
            }
            (depth, gap_start, gap_before) = (depth_after, end + 1, true);
            halves_behind = if foot_after { halves } else { 0 };
        }
        if !self.has(RIGHT_WALL) {
            cost += width - gap_start;
            reaches_next_row |= gap_start < kink;
        }
        cost - halves_saved / 2 + rows_below.saturating_sub(u32::from(reaches_next_row))
    }
}
