//! Splits a piece of mathematics into chains and the words between them.
//!
//! Each side keeps its own text, so that one that cannot be read costs only the links beside it.

mod items;
mod tidy;
mod units;

use itertools::Itertools;

use self::items::Item;
pub use self::items::SignKind;
use super::stream::{Dialect, Maths};
use super::tex::{atom, atoms, is_command_among};
use super::traced::{Span, Traced};

#[derive(Debug)]
pub enum Part {
    Words(String),
    Formula(Formula),
}

/// Sides with a sign between each two.
#[derive(Clone, Debug)]
pub struct Formula {
    pub file: usize,
    pub dialect: Dialect,
    pub sides: Vec<Side>,
    pub signs: Vec<Sign>,
    /// The condition beside it, if it is one of several cases.
    pub case: Option<String>,
    /// Where it starts in its display, if it is in one.
    pub cell: Option<Cell>,
    /// Whether its file writes `2,5` for two and a half.
    pub has_decimal_comma: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The number of the display in its document.
    pub display: usize,
    pub row: usize,
    /// The count of `&` before its first sign, which formulas that stand under one another share.
    pub column: usize,
}

/// What the document has settled for a piece of mathematics.
#[derive(Clone, Copy)]
pub struct Setting {
    pub display: usize,
    pub has_decimal_comma: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Side {
    pub text: Traced,
    /// Whether the layout leaves it open that this is only part of the side, or belongs to another chain.
    pub is_doubtful: bool,
    /// The words in its row, such as "by the induction hypothesis".
    pub remark: String,
    pub modulus: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Sign {
    pub kind: SignKind,
    pub text: String,
    pub origin: Span,
}

pub fn split(maths: &Maths, setting: Setting) -> Vec<Part> {
    let text = if maths.dialect == Dialect::Latex { tidy::tidied(&maths.text) } else { maths.text.clone() };
    let mut builder =
        Builder { maths, setting, text: &text, parts: Vec::new(), row: 0, last_prose: 0, chains: Vec::new() };
    let mut items = items::items(&text).into_iter().peekable();
    while items.peek().is_some() {
        let row = items.peeking_take_while(|item| !matches!(item, Item::Row | Item::OpenCases)).collect_vec();
        let is_cases = items.next() == Some(Item::OpenCases);
        let head = is_cases.then(|| builder.segments(&row).pop()).flatten().and_then(Part::into_open_formula);
        builder.row(&row);
        match head {
            Some(head) => {
                builder.cases(&head, &items.by_ref().take_while(|item| *item != Item::CloseCases).collect_vec())
            }
            None if is_cases => builder.parts.push(Part::Words(" such that ".into())),
            None => {}
        }
    }
    for part in &mut builder.parts {
        if let Part::Formula(formula) = part {
            formula.cell = formula.cell.filter(|_| maths.is_display || builder.row > 1);
            formula.sides.shrink_to_fit();
            formula.signs.shrink_to_fit();
        }
    }
    builder.parts
}

/// Whether a display only goes on with the one before it.
pub fn goes_on(before: &str, after: &str) -> bool {
    let is_sign = |item: Option<Item>| matches!(item, Some(Item::Sign(SignKind::Is(_), _)));
    let is_filled = |item: &Item| !item.is_gap() && *item != Item::Row;
    is_sign(items::items(after).into_iter().find(is_filled))
        || starts_with_operator(after)
        || ends_with_operator(before)
        || before.trim_end().ends_with('=')
}

fn is_operator(atom: &str) -> bool {
    ["+", "-", "−", "×", "·", "*", "/"].contains(&atom) || is_command_among(atom, "times cdot div pm")
}

fn starts_with_operator(text: &str) -> bool {
    is_operator(atom(text.trim_start(), 0))
}

fn ends_with_operator(text: &str) -> bool {
    let text = text.trim_end();
    let last_command = text.rfind('\\').filter(|at| text.len() - at < 8).unwrap_or(text.len().saturating_sub(4));
    let from = (0..=last_command).rev().find(|at| text.is_char_boundary(*at)).unwrap_or(0);
    atoms(text, from).last().is_some_and(|(_, atom)| is_operator(atom))
}

impl Part {
    /// A formula that ends in a sign, as `f(n) =` does before its cases.
    fn into_open_formula(self) -> Option<Formula> {
        let Self::Formula(formula) = self else { return None };
        (formula.last().text.is_empty() && formula.sides.len() > 1).then_some(formula)
    }
}

impl Formula {
    fn last(&self) -> &Side {
        &self.sides[self.sides.len() - 1]
    }

    fn last_mut(&mut self) -> &mut Side {
        let last = self.sides.len() - 1;
        &mut self.sides[last]
    }

    /// Whether it ends in a sign or an operator.
    fn is_open(&self) -> bool {
        self.last().text.trim_end().is_empty() || ends_with_operator(&self.last().text)
    }

    fn column(&self) -> usize {
        self.cell.map_or(0, |cell| cell.column)
    }

    fn set_column(&mut self, column: usize) {
        self.cell.iter_mut().for_each(|cell| cell.column = column);
    }

    fn starts_with_sign(&self) -> bool {
        self.sides[0].text.is_empty()
    }

    /// Goes on with another formula, whose first side finishes the last of this one.
    fn append(&mut self, mut next: Self) {
        let first = next.sides.remove(0);
        // Many authors write the sign, or the operator, at both ends of a break.
        let has_two_signs = self.last().text.is_empty() && first.text.is_empty() && !next.signs.is_empty();
        let has_two_operators = ends_with_operator(&self.last().text) && starts_with_operator(&first.text);
        if has_two_signs && self.signs.pop().is_some() {
            self.sides.pop();
        } else if !first.text.is_empty() {
            let last = self.last_mut();
            last.text.push_filler(" ");
            last.text.push_all(&first.text);
            last.is_doubtful |= first.is_doubtful || has_two_operators;
            last.modulus = first.modulus;
        }
        self.sides.extend(next.sides);
        self.signs.extend(next.signs);
    }

    /// The bytes of its file that it covers.
    pub fn origin(&self) -> Span {
        let origins =
            self.sides.iter().map(|side| side.text.whole_origin()).chain(self.signs.iter().map(|it| it.origin.clone()));
        origins
            .filter(|it| !it.is_empty())
            .reduce(|all, next| all.start.min(next.start)..all.end.max(next.end))
            .unwrap_or(0..0)
    }
}

struct Builder<'a> {
    maths: &'a Maths,
    text: &'a Traced,
    parts: Vec<Part>,
    setting: Setting,
    row: usize,
    /// The place among the parts at which the last prose between rows ends.
    last_prose: usize,
    /// The chains that the next row may go on with, from left to right.
    chains: Vec<OpenChain>,
}

#[derive(Clone, Copy)]
struct OpenChain {
    /// Its place among the parts.
    part: usize,
    column: usize,
}

impl Builder<'_> {
    fn blank(&self) -> Formula {
        let (Maths { file, dialect, .. }, Setting { display, has_decimal_comma }) = (self.maths, self.setting);
        let (sides, cell) = (vec![Side::default()], Some(Cell { display, row: self.row, column: 0 }));
        Formula { file: *file, dialect: *dialect, sides, signs: Vec::new(), case: None, cell, has_decimal_comma }
    }

    /// The formulas and words of one row.
    fn segments(&self, row: &[Item]) -> Vec<Part> {
        let (mut parts, mut formula, mut after_gap) = (Vec::new(), self.blank(), false);
        let finish = |parts: &mut Vec<Part>, formula: &mut Formula| {
            let mut done = std::mem::replace(formula, self.blank());
            done.sides.iter_mut().for_each(|side| side.text = side.text.trimmed());
            parts.extend((done.sides.len() > 1 || !done.starts_with_sign()).then_some(Part::Formula(done)));
        };
        let mut column = 0;
        for item in row {
            match item {
                Item::Text(span) => {
                    let is_joined = formula.is_open() || starts_with_operator(&self.text[span.clone()]);
                    if after_gap && !is_joined {
                        finish(&mut parts, &mut formula);
                    }
                    if formula.signs.is_empty() && formula.starts_with_sign() {
                        formula.set_column(column);
                    }
                    let side = formula.last_mut();
                    // `1 + 1 = 2 \quad -1 + 1 = 0` may be two formulas.
                    side.is_doubtful |= after_gap && self.text[span.clone()].starts_with('-') && !side.text.is_empty();
                    side.text.push_filler(" ");
                    side.text.push_part(self.text, span.clone());
                }
                Item::Sign(kind, span) => {
                    let is_under_a_chain = self.chains.iter().skip(1).any(|chain| chain.column == column);
                    if after_gap && is_under_a_chain && !formula.signs.is_empty() && formula.column() < column {
                        finish(&mut parts, &mut formula);
                    }
                    if formula.signs.is_empty() {
                        formula.set_column(column);
                    }
                    let (text, origin) = (self.text[span.clone()].to_owned(), self.text.origin(span.clone()));
                    formula.signs.push(Sign { kind: *kind, text, origin });
                    formula.sides.push(Side::default());
                }
                Item::Modulus(span) => formula.last_mut().modulus = Some(self.text[span.clone()].into()),
                Item::Words(words) => {
                    finish(&mut parts, &mut formula);
                    parts.push(Part::Words(words.clone()));
                }
                Item::Tab => column += 1,
                Item::Gap | Item::Row | Item::Intertext | Item::OpenCases | Item::CloseCases => {}
            }
            after_gap = item.is_gap();
        }
        finish(&mut parts, &mut formula);
        doubt_around_words(&mut parts);
        parts
    }

    fn row(&mut self, row: &[Item]) {
        let mut segments = self.segments(row);
        if row.first() == Some(&Item::Intertext) {
            for part in &mut segments {
                if let Part::Formula(formula) = part {
                    formula.cell = None;
                }
            }
            self.parts.extend(segments);
            self.last_prose = self.parts.len();
            return;
        }
        let remark =
            segments.iter().filter_map(|part| if let Part::Words(words) = part { Some(words) } else { None }).join("");
        let (above, mut is_remark) = (self.chains.clone(), false);
        let mut chains: Vec<OpenChain> = Vec::new();
        for part in segments {
            let mut formula = match part {
                Part::Formula(formula) => formula,
                Part::Words(words) => {
                    is_remark |= !chains.is_empty() && words.len() > 1;
                    self.parts.push(Part::Words(words));
                    continue;
                }
            };
            let column = formula.column();
            let under = above.iter().filter(|chain| chain.column == column).exactly_one().ok();
            let goes_on_in_column = above.len() > 1 && under.is_some() && formula.starts_with_sign();
            if chains.is_empty() || goes_on_in_column {
                formula.sides.iter_mut().for_each(|side| side.remark = remark.clone());
                let is_unsure = above.len() > 1 && under.is_none();
                let chain = under.or(above.first()).map(|chain| chain.part);
                chains.push(OpenChain { part: self.add_below(chain, formula, row, is_unsure), column });
            } else {
                if !is_remark && !formula.signs.is_empty() {
                    chains.push(OpenChain { part: self.parts.len(), column });
                }
                self.parts.push(Part::Formula(formula));
            }
        }
        // A column that has nothing in this row may go on in the next.
        if !chains.is_empty() && chains.iter().all(|chain| above.iter().any(|it| it.part == chain.part)) {
            let is_idle =
                |it: &&OpenChain| chains.iter().all(|chain| chain.part != it.part && chain.column != it.column);
            let idle = above.iter().filter(is_idle).copied().collect_vec();
            chains.extend(idle);
            chains.sort_by_key(|chain| chain.column);
        }
        self.chains = if chains.is_empty() { above } else { chains };
        self.row += 1;
    }

    /// Adds a formula, to the chain above where it goes on with that, and gives its place among the parts.
    fn add_below(&mut self, chain: Option<usize>, mut formula: Formula, row: &[Item], is_unsure: bool) -> usize {
        if let Some(at) = chain
            && let Some(Part::Formula(above)) = self.parts.get_mut(at)
        {
            let has_operator = starts_with_operator(&formula.sides[0].text);
            let is_indented = row.first().is_some_and(Item::is_gap);
            let is_whole = !formula.signs.is_empty() && !above.signs.is_empty() && !is_indented;
            if formula.starts_with_sign() || above.is_open() || (has_operator && !is_whole) {
                // With chains side by side, a row may go on with either.
                formula.sides.iter_mut().for_each(|side| side.is_doubtful |= is_unsure);
                // What the prose says holds only for the links after it, which so make a chain of their own.
                if at < self.last_prose && formula.starts_with_sign() && !above.is_open() {
                    formula.sides[0] = above.last().clone();
                    self.parts.push(Part::Formula(formula));
                    return self.parts.len() - 1;
                }
                above.append(formula);
                return at;
            }
            if has_operator || formula.signs.is_empty() || above.signs.is_empty() || is_indented {
                let is_dots = is_command_among(&formula.sides[0].text, "vdots cdots ldots dots");
                above.last_mut().is_doubtful |=
                    !is_dots && (has_operator || formula.signs.is_empty() || !above.signs.is_empty());
                formula.sides[0].is_doubtful |= has_operator || above.signs.is_empty();
            }
        }
        self.parts.push(Part::Formula(formula));
        self.parts.len() - 1
    }

    /// A formula for each case, with the last side of the head on its left.
    fn cases(&mut self, head: &Formula, body: &[Item]) {
        for row in body.split(|item| *item == Item::Row) {
            let row = &row[row.iter().take_while(|item| item.is_gap()).count()..];
            let (value, condition) = row
                .split_at(row.iter().position(|it| it.is_gap() || matches!(it, Item::Words(_))).unwrap_or(row.len()));
            let Some(Part::Formula(value)) = self.segments(value).pop() else { continue };
            let written = |item: &Item| {
                match item {
                    Item::Text(span) | Item::Sign(_, span) => &self.text[span.clone()],
                    Item::Modulus(_) => " modulo ",
                    Item::Words(words) => words.trim_matches([',', '.', ' ']),
                    _ => "",
                }
                .to_owned()
            };
            let mut formula = Formula { case: Some(condition.iter().map(written).join(" ")), ..head.clone() };
            formula.sides.drain(..head.sides.len() - 2);
            formula.signs.drain(..head.signs.len() - 1);
            formula.append(value);
            self.parts.push(Part::Formula(formula));
        }
        self.chains.clear();
    }
}

/// Words may be terms, as in `3 \text{ apples} + 2 = 5`, and then the formulas beside them are only parts.
fn doubt_around_words(parts: &mut [Part]) {
    for at in 0..parts.len().saturating_sub(2) {
        if let [Part::Formula(before), Part::Words(words), Part::Formula(after)] = &mut parts[at..at + 3]
            && words.len() > 1
            && (before.is_open() || after.starts_with_sign() || starts_with_operator(&after.sides[0].text))
            && (before.is_open() || !words.trim_end().ends_with(':'))
        {
            before.last_mut().is_doubtful = true;
            after.sides[0].is_doubtful = true;
        }
    }
}
