//! What a page holds, by meaning and in no particular format.

use crate::output::print::Math;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Claim, Condition, Definition, Expr, Formula, Name, Point, Relation};

#[derive(Clone, Debug, Default)]
pub struct Page {
    /// The name of an HTML page in the browser's tab. It is not printed: start with a heading for that.
    pub title: Option<String>,
    /// The language of the words, as a tag such as `fr`. English if there is none.
    pub language: Option<&'static str>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub enum Block {
    /// With its level, from 1 to 3.
    Heading(u8, Line),
    /// In text, one that ends in a colon sits directly on the block after it.
    Paragraph(Line),
    /// A formula on a line of its own.
    Formula(Math),
    /// Lines of working, aligned at their signs.
    Steps(Vec<Step>),
    Table(Table),
    Bullets(Vec<Vec<Block>>),
    Numbered(Vec<Vec<Block>>),
    /// A line with its details indented below it.
    Entry(Line, Vec<Block>),
    /// A drawing or some source text, in a fixed-width font.
    Preformatted(String),
    Figure(Figure),
    /// A new sheet of paper.
    PageBreak,
}

/// One line of working: `left sign right`, and why. Any part may be empty.
#[derive(Clone, Debug, Default)]
pub struct Step {
    pub left: Math,
    pub sign: Math,
    pub right: Math,
    pub reason: Line,
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The titles of the columns, or none.
    pub header: Vec<Line>,
    pub rows: Vec<Vec<Line>>,
    /// For the first columns; the others are aligned right.
    pub align: Vec<Align>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// A picture, with a drawing in characters for the formats that cannot show it.
#[derive(Clone, Debug)]
pub struct Figure {
    /// A whole `svg` element. It goes into HTML as it is, so its maker escapes any text in it.
    pub svg: String,
    pub drawing: String,
    pub caption: Line,
}

/// Running text. [`prose!`] makes one from strings and mathematics.
#[derive(Clone, Debug, Default)]
pub struct Line(pub Vec<Inline>);

#[derive(Clone, Debug)]
pub enum Inline {
    Text(String),
    Math(Math),
    Emphasis(String),
    Strong(String),
    /// Something typed: a command, a file's name or a user's own words.
    Code(String),
    Verdict(Tone, String),
    /// A new line in the same paragraph.
    Break,
}

/// What kind of news a verdict is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Good,
    Bad,
    Unsure,
}

/// A [`Line`] of strings, inlines, other lines and mathematics: `prose!["At ", &point, " it fails."]`.
macro_rules! prose {
    ($($part:expr),* $(,)?) => {
        $crate::output::render::Line::default()$(.then($part))*
    };
}
pub(crate) use prose;

impl Page {
    pub fn new(blocks: Vec<Block>) -> Self {
        Self { blocks, ..Self::default() }
    }

    pub fn push(&mut self, block: Block) {
        self.blocks.push(block);
    }

    pub fn paragraph(&mut self, line: impl Into<Line>) {
        self.push(Block::Paragraph(line.into()));
    }
}

impl Step {
    /// `left = right`, or another relation.
    pub fn new(left: impl Into<Math>, sign: impl Into<Math>, right: impl Into<Math>) -> Self {
        Self { left: left.into(), sign: sign.into(), right: right.into(), reason: Line::default() }
    }

    /// An expression alone, as at the head of a chain.
    pub fn start(expr: impl Into<Math>) -> Self {
        Self { right: expr.into(), ..Self::default() }
    }

    /// `= right`, going on from the line above.
    pub fn next(sign: impl Into<Math>, right: impl Into<Math>) -> Self {
        Self::new(Math::default(), sign, right)
    }

    pub fn because(self, reason: impl Into<Line>) -> Self {
        Self { reason: reason.into(), ..self }
    }
}

impl Table {
    pub fn new(header: Vec<Line>, rows: Vec<Vec<Line>>) -> Self {
        Self { header, rows, align: Vec::new() }
    }

    pub(super) fn columns(&self) -> usize {
        self.rows.iter().map(Vec::len).fold(self.header.len(), usize::max)
    }

    pub(super) fn alignment(&self, column: usize) -> Align {
        self.align.get(column).copied().unwrap_or(Align::Right)
    }
}

impl Line {
    pub fn then(mut self, next: impl Into<Line>) -> Self {
        self.0.extend(next.into().0);
        self
    }

    /// The parts, with the same thing between each two.
    pub fn joined(parts: impl IntoIterator<Item = impl Into<Line>>, between: impl Into<Line>) -> Self {
        let parts = itertools::intersperse(parts.into_iter().map(Into::into), between.into());
        parts.fold(Self::default(), Self::then)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn map_expressions(&self, change: &dyn Fn(&Expr) -> Expr) -> Self {
        let changed = |inline: &Inline| {
            if let Inline::Math(math) = inline { Inline::Math(math.map_expressions(change)) } else { inline.clone() }
        };
        Self(self.0.iter().map(changed).collect())
    }

    /// The line as Unicode text, with no colour, wrapping or escaping: for JSON and CSV.
    pub fn plain(&self) -> String {
        self.0.iter().map(Inline::plain).collect()
    }
}

impl Inline {
    pub(super) fn plain(&self) -> String {
        match self {
            Self::Text(text)
            | Self::Emphasis(text)
            | Self::Strong(text)
            | Self::Code(text)
            | Self::Verdict(_, text) => text.clone(),
            Self::Math(math) => crate::output::print::text(math),
            Self::Break => "\n".into(),
        }
    }
}

impl From<Inline> for Line {
    fn from(inline: Inline) -> Self {
        Self(vec![inline])
    }
}

impl From<&Line> for Line {
    fn from(line: &Line) -> Self {
        line.clone()
    }
}

macro_rules! lines_from {
    ($inline:ident: $($kind:ty),*) => {$(
        impl From<$kind> for Line {
            fn from(value: $kind) -> Self {
                Inline::$inline(value.into()).into()
            }
        }
    )*};
}

lines_from!(Text: &str, String, &String);
lines_from!(Math: Math, &Math, Expr, &Expr, Chain, &Chain, Condition, &Condition, Claim, &Claim);
lines_from!(Math: Formula, &Formula, Claim<Formula>, &Claim<Formula>);
lines_from!(Math: &Definition, Rational, &Rational, &Name, &Point, Relation);
