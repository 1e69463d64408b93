//! The fixed pieces that one symmetry leaves unchanged, grown an orbit of cells at a time.
//!
//! Such a piece is a connected *seed* together with its images. Once the seed touches an image, any further growth
//! keeps the whole connected, and Redelmeier's method counts the rest. Under a mirror, or a turn about a filled
//! centre, the first cell does that. Otherwise the piece is a ring around a hole, which is closed first.

use crate::trusted::budget::Budget;
use crate::trusted::limits::Limit;

/// A symmetry of the grid, up to translation and the choice of axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    MirrorThroughCells,
    MirrorBetweenCells,
    DiagonalMirror,
    HalfTurnAboutCell,
    HalfTurnAboutEdge,
    HalfTurnAboutCorner,
    QuarterTurnAboutCell,
    QuarterTurnAboutCorner,
}

impl Motion {
    pub const ALL: [Self; 8] = [
        Self::MirrorThroughCells,
        Self::DiagonalMirror,
        Self::HalfTurnAboutCell,
        Self::HalfTurnAboutEdge,
        Self::HalfTurnAboutCorner,
        Self::MirrorBetweenCells,
        Self::QuarterTurnAboutCell,
        Self::QuarterTurnAboutCorner,
    ];

    pub fn is_mirror(self) -> bool {
        matches!(self, Self::MirrorThroughCells | Self::MirrorBetweenCells | Self::DiagonalMirror)
    }

    /// How many motions it stands for: two axes, two diagonals, two kinds of edge or two ways to turn.
    pub fn variants(self) -> u64 {
        if matches!(self, Self::HalfTurnAboutCell | Self::HalfTurnAboutCorner) { 1 } else { 2 }
    }

    /// The number of cells in an orbit away from the axis or centre.
    fn order(self) -> usize {
        if matches!(self, Self::QuarterTurnAboutCell | Self::QuarterTurnAboutCorner) { 4 } else { 2 }
    }

    fn apply(self, (x, y): (i32, i32)) -> (i32, i32) {
        match self {
            Self::MirrorThroughCells => (x, -y),
            Self::MirrorBetweenCells => (x, -1 - y),
            Self::DiagonalMirror => (y, x),
            Self::HalfTurnAboutCell => (-x, -y),
            Self::HalfTurnAboutEdge => (-1 - x, -y),
            Self::HalfTurnAboutCorner => (-1 - x, -1 - y),
            Self::QuarterTurnAboutCell => (-y, x),
            Self::QuarterTurnAboutCorner => (-1 - y, x),
        }
    }
}

/// One of several equal parts of a search. Branches are dealt out in turn as they reach [`DEALT_AT`] cells.
#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub index: u32,
    pub of: u32,
}

const DEALT_AT: usize = 12;

/// This hand's part of the fixed pieces that the motion leaves unchanged, by number of cells up to `largest`.
pub fn unchanged_pieces(motion: Motion, hand: Hand, largest: u32, budget: &Budget) -> Result<Vec<u64>, Limit> {
    let mut search = Search::new(motion, hand, largest as usize, budget);
    let largest = largest as i32;
    if motion.is_mirror() {
        // Slide the piece along the axis until its first cell there is the origin.
        for back in 1..=largest {
            let y = if motion == Motion::DiagonalMirror { -back } else { 0 };
            search.mark(index((-back, y)), Mark::Empty);
        }
        search.fill(index((0, 0)), &[], 0)?;
    } else {
        // Start from the first filled cell to the right of the centre.
        for distance in 0..=largest / 4 {
            let root = index((distance, 0));
            search.fill(root, &[], 0)?;
            search.mark(root, Mark::Empty);
            search.decided.push(root);
        }
    }
    if hand.index > 0 {
        // Every hand meets the small pieces.
        search.pieces.iter_mut().take(DEALT_AT).for_each(|pieces| *pieces = 0);
    }
    Ok(search.pieces)
}

/// The side of the board, which has the origin in its middle. No piece or search gets near its edge.
const SIDE: usize = 128;
const _: () = assert!(crate::trusted::limits::POLYOMINO_COUNT_CELLS * 3 / 2 < SIDE / 2);

fn index((x, y): (i32, i32)) -> usize {
    let wrap = |along: i32| (along + SIDE as i32 / 2).rem_euclid(SIDE as i32) as usize;
    wrap(y) * SIDE + wrap(x)
}

fn position(cell: usize) -> (i32, i32) {
    ((cell % SIDE) as i32 - SIDE as i32 / 2, (cell / SIDE) as i32 - SIDE as i32 / 2)
}

fn neighbours(cell: usize) -> [usize; 4] {
    [1, SIDE, SIDE * SIDE - 1, SIDE * SIDE - SIDE].map(|step| (cell + step) % (SIDE * SIDE))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Undecided,
    /// Left out of the piece, or waiting in the queue of candidates.
    Empty,
    Seed,
    Image,
}

/// An orbit goes by the lowest index among its cells.
#[derive(Clone, Copy)]
struct Orbit {
    cells: u16,
    neighbours: [u16; 4],
}

struct Search<'a> {
    motion: Motion,
    hand: Hand,
    dealt: u32,
    largest: usize,
    budget: &'a Budget,
    /// For each cell, its image under the motion, and its orbit.
    images: Vec<usize>,
    orbits: Vec<Orbit>,
    marks: Vec<Mark>,
    /// The cells of the seed, and those next to it or nearer the centre that are left empty.
    decided: Vec<usize>,
    candidates: [u16; 256],
    /// For each cell, the cell from which the running search for a path reached it, or 0.
    reached_from: Vec<usize>,
    pieces: Vec<u64>,
}

impl<'a> Search<'a> {
    fn new(motion: Motion, hand: Hand, largest: usize, budget: &'a Budget) -> Self {
        let images: Vec<usize> = (0..SIDE * SIDE).map(|cell| index(motion.apply(position(cell)))).collect();
        let name = |cell: usize| (0..3).fold((cell, cell), |(at, least), _| (images[at], least.min(images[at]))).1;
        let orbits = (0..SIDE * SIDE)
            .map(|cell| Orbit {
                cells: if images[cell] == cell { 1 } else { motion.order() as u16 },
                neighbours: neighbours(cell).map(|next| name(next) as u16),
            })
            .collect();
        Self {
            motion,
            hand,
            dealt: 0,
            largest,
            budget,
            images,
            orbits,
            marks: vec![Mark::Undecided; SIDE * SIDE],
            decided: Vec::new(),
            candidates: [0; 256],
            reached_from: vec![0; SIDE * SIDE],
            pieces: vec![0; largest + 1],
        }
    }

    fn mark(&mut self, cell: usize, mark: Mark) {
        let mut image = self.images[cell];
        while image != cell {
            self.marks[image] = if mark == Mark::Seed { Mark::Image } else { mark };
            image = self.images[image];
        }
        self.marks[cell] = mark;
    }

    fn seed(&self) -> impl Iterator<Item = usize> {
        self.decided.iter().copied().filter(|&cell| self.marks[cell] == Mark::Seed)
    }

    fn touches_image(&self, cell: usize) -> bool {
        self.images[cell] == cell || neighbours(cell).iter().any(|&next| self.marks[next] == Mark::Image)
    }

    /// The size after adding the cell's orbit, unless that is too large or the branch falls to another hand.
    fn size_with(&mut self, cell: usize, size: usize) -> Option<usize> {
        let larger = size + usize::from(self.orbits[cell].cells);
        if size < DEALT_AT && larger >= DEALT_AT {
            self.dealt += 1;
            if self.dealt % self.hand.of != self.hand.index {
                return None;
            }
        }
        (larger <= self.largest).then_some(larger)
    }

    /// Counts the pieces that extend the present one, of `size` cells, and contain `cell`. The `path` leads on from
    /// that cell to an image of the seed; it is empty if none is known.
    fn fill(&mut self, cell: usize, path: &[usize], size: usize) -> Result<(), Limit> {
        let Some(size) = self.size_with(cell, size) else { return Ok(()) };
        self.mark(cell, Mark::Seed);
        self.decided.push(cell);
        if self.touches_image(cell) {
            self.grow_from_seed(size)?;
        } else {
            self.close_ring(path, size)?;
        }
        self.decided.pop();
        self.mark(cell, Mark::Undecided);
        Ok(())
    }

    /// Counts the pieces that extend a seed that touches no image yet: those with the first cell of a shortest path
    /// to an image, and then those without it.
    fn close_ring(&mut self, path: &[usize], size: usize) -> Result<(), Limit> {
        let found;
        let path = if path.is_empty() {
            found = self.shortest_path(size)?;
            &found
        } else {
            path
        };
        let Some((&cell, onward)) = path.split_first() else { return Ok(()) };
        self.fill(cell, onward, size)?;
        self.mark(cell, Mark::Empty);
        self.decided.push(cell);
        self.close_ring(&[], size)?;
        self.decided.pop();
        self.mark(cell, Mark::Undecided);
        Ok(())
    }

    /// The undecided cells on a shortest path from the seed to an image, or none if no piece can afford one.
    fn shortest_path(&mut self, size: usize) -> Result<Vec<usize>, Limit> {
        let left = self.largest - size;
        // A ring may also pass right round the seed and hang on to it by a stem. A path then goes twice along the
        // stem and twice through the cell at its end.
        let order = self.motion.order();
        let twice = left.checked_sub(self.surrounding_ring()).map_or(0, |stem| stem / order + 1);
        let longest = left / order + twice;
        let mut queue = Vec::with_capacity(256);
        queue.extend(self.seed());
        let mut level = 0..queue.len();
        let mut last = None;
        'search: for _ in 0..longest {
            for place in level.clone() {
                let cell = queue[place];
                for next in neighbours(cell) {
                    if self.marks[next] == Mark::Undecided && self.reached_from[next] == 0 {
                        self.reached_from[next] = cell;
                        queue.push(next);
                        if self.touches_image(next) {
                            last = Some(next);
                            break 'search;
                        }
                    }
                }
            }
            level = level.end..queue.len();
        }
        let back = |&cell: &usize| Some(self.reached_from[cell]).filter(|&from| self.marks[from] != Mark::Seed);
        let mut path: Vec<usize> = std::iter::successors(last, back).collect();
        path.reverse();
        for &cell in &queue {
            self.reached_from[cell] = 0;
        }
        self.budget.spend(queue.len() as u64)?;
        Ok(path)
    }

    /// The fewest cells in a ring around all decided cells and their images.
    fn surrounding_ring(&self) -> usize {
        let (mut right, mut top) = (0, 0);
        for &cell in &self.decided {
            for (x, y) in [position(cell), position(self.images[cell])] {
                (right, top) = (right.max(x).max(-1 - x), top.max(y).max(-1 - y));
            }
        }
        4 * (right + top + 2) as usize
    }

    /// Counts the present piece, which is connected, and all that extend it.
    fn grow_from_seed(&mut self, size: usize) -> Result<(), Limit> {
        self.pieces[size] += 1;
        let mut end = 0;
        for place in 0..self.decided.len() {
            let cell = self.decided[place];
            if self.marks[cell] == Mark::Seed {
                end = self.enqueue_neighbours(cell, end);
            }
        }
        self.grow(0, end, size)?;
        self.dequeue(0, end);
        Ok(())
    }

    /// Redelmeier's method: each candidate in `first..end` is taken in turn, and left out from then on.
    fn grow(&mut self, first: usize, end: usize, size: usize) -> Result<(), Limit> {
        let order = self.motion.order();
        let has_axis_cells = matches!(self.motion, Motion::MirrorThroughCells | Motion::DiagonalMirror);
        let smallest_orbit = if has_axis_cells { 1 } else { order };
        self.budget.spend((end - first) as u64)?;
        for place in first..end {
            let orbit = usize::from(self.candidates[place]);
            let Some(size) = self.size_with(orbit, size) else { continue };
            self.pieces[size] += 1;
            if size + smallest_orbit > self.largest {
                continue;
            }
            let longer = self.enqueue_neighbours(orbit, end);
            if !has_axis_cells && size >= DEALT_AT && size + 2 * order > self.largest {
                // The last orbit is counted, not placed.
                self.pieces[size + order] += (longer - place - 1) as u64;
            } else {
                self.grow(place + 1, longer, size)?;
            }
            self.dequeue(end, longer);
        }
        Ok(())
    }

    fn enqueue_neighbours(&mut self, cell: usize, mut end: usize) -> usize {
        for next in self.orbits[cell].neighbours {
            let mark = &mut self.marks[usize::from(next)];
            let is_new = *mark == Mark::Undecided;
            *mark = if is_new { Mark::Empty } else { *mark };
            self.candidates[end] = next;
            end += usize::from(is_new);
        }
        end
    }

    fn dequeue(&mut self, first: usize, end: usize) {
        for &orbit in &self.candidates[first..end] {
            self.marks[usize::from(orbit)] = Mark::Undecided;
        }
    }
}
