//! `sissa polyomino`.

use std::num::IntErrorKind;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::context::Format;
use super::{Context, Exit, Failure};
use crate::polyomino::{
    Comparison, Counts, Error, Listing, Moves, Orientations, OutlineTable, Piece, Placements, Quarters, Rectangle,
    Report, Share, Subtotal,
};
use crate::prove::{Outcome, Verdict};
use crate::read;
use crate::trusted::budget::Budget;

/// Count, list, draw and place polyominoes
#[derive(Args)]
#[command(after_help = "\
Examples:
  sissa polyomino count 24
  sissa polyomino list 5 --format svg --output pentominoes.svg
  sissa polyomino show '..#/###'
  sissa polyomino table --check printed.txt")]
pub struct Arguments {
    #[command(subcommand)]
    job: Job,
}

#[derive(Subcommand)]
enum Job {
    /// Count the fixed, one-sided and free pieces of each size up to N
    Count {
        /// The largest number of cells
        #[arg(value_name = "N", value_parser = cells)]
        largest: usize,
    },

    /// Draw the free pieces of one size, in the order of their binary numbers
    List {
        /// The number of cells
        #[arg(value_name = "N", value_parser = cells)]
        cells: usize,
    },

    /// Draw every orientation of one piece, with its binary number
    Show(GivenPiece),

    /// Table the free pieces by size and outline rectangle, or check a printed table
    Table {
        /// The largest number of cells
        #[arg(value_name = "N", value_parser = cells, required_unless_present = "check", conflicts_with = "check")]
        largest: Option<usize>,

        /// Name each wrong cell of the table in this file, or on standard input for -
        #[arg(long, value_name = "FILE")]
        check: Option<PathBuf>,
    },

    /// Class the pieces of one size and outline by the cells removed from each quarter
    Quarters {
        /// The number of cells
        #[arg(value_name = "N", value_parser = cells, default_value_t = 10)]
        cells: usize,

        /// The outline rectangle, with even sides
        #[arg(default_value = "4x4")]
        outline: Rectangle,
    },

    /// Prove the formula for the ways to put a piece on a board of n rows and m columns
    Placements {
        #[command(flatten)]
        piece: GivenPiece,

        /// Turn the piece, but do not flip it
        #[arg(long)]
        one_sided: bool,

        /// Neither turn nor flip the piece
        #[arg(long, conflicts_with = "one_sided")]
        fixed: bool,

        /// Also give the number for one board, such as 8x8
        #[arg(long, value_name = "ROWSxCOLUMNS")]
        board: Option<Rectangle>,
    },
}

#[derive(Args)]
struct GivenPiece {
    /// A binary number (23), a name (L-tetromino), a drawing (..#/###), or a file or - that holds one
    piece: String,
}

/// A number too large for a word is still just past the limit, which the job then names.
fn cells(text: &str) -> Result<usize, &'static str> {
    match text.trim().parse::<usize>() {
        Ok(cells) => Ok(cells),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(usize::MAX),
        Err(_) => Err("expected a whole number of cells, such as 5"),
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(error)
    }
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        match &self.job {
            Job::Count { largest } => write(context, &count(context, *largest)?),
            Job::List { cells } => write(context, &Listing::new(*cells, &unlimited())?),
            Job::Show(piece) => write(context, &Orientations(piece.read(context)?)),
            Job::Table { check: Some(path), .. } => {
                let comparison = from_file(context, path, |text| Comparison::of(text, &unlimited()))?;
                write(context, &comparison)?;
                Ok(if comparison.is_right() { Exit::Success } else { Exit::Refuted })
            }
            Job::Table { largest, .. } => write(context, &OutlineTable::up_to(largest.unwrap_or(0), &unlimited())?),
            Job::Quarters { cells, outline } => write(context, &Quarters::new(*cells, *outline, &unlimited())?),
            Job::Placements { piece, one_sided, fixed, board } => {
                let moves = match (fixed, one_sided) {
                    (true, _) => Moves::None,
                    (_, true) => Moves::Turns,
                    _ => Moves::TurnsAndFlips,
                };
                let placements = Placements::new(&piece.read(context)?, moves, *board, &context.budget());
                write(context, &placements)?;
                Ok(placements.outcomes().map(exit).fold(Exit::Success, Exit::max))
            }
        }
    }
}

impl GivenPiece {
    fn read(&self, context: &Context) -> Result<Piece, Failure> {
        let path = Path::new(&self.piece);
        match self.piece.parse() {
            Err(_) if self.piece == "-" || path.is_file() => from_file(context, path, str::parse),
            piece => Ok(piece?),
        }
    }
}

fn from_file<T>(context: &Context, path: &Path, parse: impl Fn(&str) -> Result<T, Error>) -> Result<T, Failure> {
    let named = |cause: &dyn std::fmt::Display| Failure::new(format!("{}: {cause}", path.display()));
    let bytes = context.read(path).map_err(Failure::new)?;
    parse(&read::decode(&bytes).map_err(|error| named(&error))?).map_err(|error| named(&error))
}

/// The limits on sizes bound this work; `--timeout` is for claims.
fn unlimited() -> Budget {
    Budget::until(|| false)
}

fn count(context: &Context, largest: usize) -> Result<Vec<Counts>, Failure> {
    let mut subtotals = Vec::new();
    context.in_order(
        &Share::all(largest)?,
        |share| share.count(&unlimited()),
        |_, subtotal| subtotal.map(|subtotal| subtotals.push(subtotal)).map_err(Failure::new),
    )?;
    Ok(Subtotal::combined(&subtotals))
}

fn exit(outcome: &Outcome) -> Exit {
    match outcome.verdict {
        Verdict::Proved(_) => Exit::Success,
        Verdict::Unknown(_) => Exit::Unknown,
        Verdict::Refuted(_) => Exit::Refuted,
        Verdict::Invalid(_) => Exit::Error,
    }
}

fn write(context: &Context, report: &impl Report) -> Result<Exit, Failure> {
    let mut output = context.output();
    let whole_file = match context.format {
        Format::Csv => report.csv(),
        Format::Svg => report.svg(),
        _ => None,
    };
    match whole_file {
        Some(text) => output.raw(&text)?,
        None => output.emit(|| report.json(), || report.page())?,
    }
    output.finish()?;
    Ok(Exit::Success)
}
