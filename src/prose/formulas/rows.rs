//! Makes chains of the rows of a display. Where the layout leaves it open what belongs together, a side is doubtful.

use itertools::Itertools;

use super::chain::{Cell, Formula, Part, Side, Sign, starts_with_minus, starts_with_operator};
use super::items::Item;
use crate::prose::traced::Traced;
use crate::terms::order::OrderBy;

/// Chains side by side that are followed.
const COLUMNS: usize = 20;

/// Bytes of a row's words that each of its sides keeps.
const LONGEST_REMARK: usize = 300;

pub struct Builder<'a> {
    text: &'a Traced,
    /// What each formula starts as.
    blank: Formula,
    pub parts: Vec<Part>,
    pub row: usize,
    /// The place among the parts at which the last prose between rows ends.
    last_prose: usize,
    /// The chains that the next row may go on with, from left to right.
    chains: Vec<OpenChain>,
    /// Whether the rows are by their environment one long formula.
    is_one_formula: bool,
}

#[derive(Clone, Copy)]
struct OpenChain {
    /// Its place among the parts.
    part: usize,
    layout: Layout,
}

/// The columns in which a formula starts, and has its first sign.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Layout {
    start: usize,
    sign: usize,
}

/// What a row is cut into.
enum Segment {
    Words(String),
    Formula(Formula, Layout),
}

impl<'a> Builder<'a> {
    pub fn new(text: &'a Traced, blank: Formula) -> Self {
        let is_one_formula = text.contains("{multline");
        Self { text, blank, parts: Vec::new(), row: 0, last_prose: 0, chains: Vec::new(), is_one_formula }
    }

    fn finish(&self, segments: &mut Vec<Segment>, formula: &mut Formula, layout: Layout) {
        let mut done = std::mem::replace(formula, self.blank.clone());
        done.sides.iter_mut().for_each(|side| side.text = side.text.trimmed());
        done.cell = done.cell.map(|cell| Cell { row: self.row, column: layout.sign, ..cell });
        segments.extend((done.sides.len() > 1 || !done.starts_with_sign()).then_some(Segment::Formula(done, layout)));
    }

    fn segments(&self, row: &[Item]) -> Vec<Segment> {
        let (mut segments, mut formula, mut layout, mut column) =
            (Vec::new(), self.blank.clone(), Layout::default(), 0);
        for (at, item) in row.iter().enumerate() {
            let gaps = || row[..at].iter().rev().take_while(|it| it.is_gap());
            let after_gap = at > 0 && row[at - 1].is_gap();
            match item {
                Item::Text(span) => {
                    let text = &self.text[span.clone()];
                    let mut rest = row[at..].iter().take(8).take_while(|it| !matches!(it, Item::Words(_)));
                    let has_own_sign = rest.any(|it| matches!(it, Item::Sign(..)));
                    // `1 + 1 = 2 & -1 + 1 = 0` is two formulas, and with only a space between may be.
                    let is_negative = !formula.signs.is_empty() && starts_with_minus(text);
                    let is_joined = formula.is_open() || (starts_with_operator(text) && !(is_negative && has_own_sign));
                    let mut is_doubtful = after_gap
                        && is_negative
                        && !formula.is_open()
                        && !has_own_sign
                        && gaps().all(|it| *it == Item::Gap);
                    if after_gap && !is_joined {
                        // In `2 & x = 6` the column may only line the letters up.
                        let is_label = formula.last().text.trim_end().ends_with([')', '.']);
                        is_doubtful = formula.signs.is_empty() && !is_label && gaps().eq([&Item::Tab]);
                        self.finish(&mut segments, &mut formula, layout);
                    }
                    if formula.signs.is_empty() && formula.starts_with_sign() {
                        layout = Layout { start: column, sign: column };
                    }
                    let side = formula.last_mut();
                    side.is_doubtful |= is_doubtful;
                    side.text.push_filler(" ");
                    side.text.push_part(self.text, span.clone());
                }
                Item::Sign(kind, span) => {
                    let is_under_a_chain = self.chains.iter().skip(1).any(|chain| chain.layout.sign == column);
                    if after_gap && is_under_a_chain && !formula.signs.is_empty() && layout.sign < column {
                        self.finish(&mut segments, &mut formula, layout);
                    }
                    if formula.signs.is_empty() {
                        layout = Layout {
                            start: if formula.starts_with_sign() { column } else { layout.start },
                            sign: column,
                        };
                    }
                    let (text, origin) = (self.text[span.clone()].to_owned(), self.text.origin(span.clone()));
                    formula.signs.push(Sign { kind: *kind, text, origin });
                    formula.sides.push(Side::default());
                }
                Item::Modulus(span) => formula.last_mut().modulus = Some(self.text[span.clone()].into()),
                Item::Words(words) => {
                    self.finish(&mut segments, &mut formula, layout);
                    segments.push(Segment::Words(words.clone()));
                }
                Item::Tab => column += 1,
                Item::Gap | Item::Row | Item::Intertext | Item::OpenCases | Item::CloseCases => {}
            }
        }
        self.finish(&mut segments, &mut formula, layout);
        doubt_around_words(&mut segments);
        segments
    }

    pub fn row(&mut self, row: &[Item]) {
        let segments = self.segments(row);
        if row.first() == Some(&Item::Intertext) {
            self.parts.extend(segments.into_iter().map(|segment| match segment {
                Segment::Words(words) => Part::Words(words),
                Segment::Formula(formula, _) => Part::Formula(Formula { cell: None, ..formula }),
            }));
            self.last_prose = self.parts.len();
            return;
        }
        let remark =
            segments.iter().filter_map(|it| if let Segment::Words(words) = it { Some(words) } else { None }).join("");
        let remark = &remark[..remark.floor_char_boundary(LONGEST_REMARK)];
        let (above, mut is_remark, mut is_introduced) = (std::mem::take(&mut self.chains), false, false);
        let has_aligned = segments.iter().any(|it| matches!(it, Segment::Formula(formula, layout) if !formula.signs.is_empty() && under(&above, formula, *layout).is_some()));
        for segment in segments {
            let (mut formula, layout) = match segment {
                Segment::Formula(formula, layout) => (formula, layout),
                Segment::Words(words) => {
                    is_remark |= !self.chains.is_empty() && words.len() > 1;
                    is_introduced = true;
                    self.parts.push(Part::Words(words));
                    continue;
                }
            };
            let under = under(&above, &formula, layout);
            let is_in_side_note = remark.len() > 1
                && has_aligned
                && (under.is_none() || formula.signs.is_empty())
                && !formula.starts_with_sign();
            let goes_on_in_column = above.len() > 1 && under.is_some() && formula.starts_with_sign();
            if (self.chains.is_empty() && !is_in_side_note) || goes_on_in_column {
                formula.sides.iter_mut().for_each(|side| side.remark = remark.into());
                let is_unsure = above.len() > 1 && under.is_none();
                let first = &formula.sides[0].text;
                let is_new = is_introduced
                    && !first.is_empty()
                    && (!starts_with_operator(first) || (starts_with_minus(first) && !formula.signs.is_empty()));
                let chain =
                    self.add_below(under.or(above.first().copied()).filter(|_| !is_new), formula, layout, is_unsure);
                self.chains.push(chain);
            } else {
                let is_aligned = formula.starts_with_sign() || layout.start < layout.sign;
                if !formula.signs.is_empty() && (is_aligned || !(is_remark || is_in_side_note)) {
                    self.chains.push(OpenChain { part: self.parts.len(), layout });
                }
                self.parts.push(Part::Formula(formula));
            }
        }
        // A column that has nothing in this row may go on in the next.
        let all_go_on = self.chains.iter().all(|chain| above.iter().any(|it| it.part == chain.part));
        let is_idle = |it: &OpenChain| {
            let is_beside = |own: &OpenChain| {
                if all_go_on {
                    own.layout.sign != it.layout.sign
                } else {
                    own.layout.start > it.layout.sign && it.layout.sign > 0
                }
            };
            self.chains.iter().all(|own| own.part != it.part && is_beside(own))
        };
        let idle = above.into_iter().filter(is_idle).collect_vec();
        self.chains.extend(idle);
        self.chains.order_by(|chain| chain.layout.sign);
        self.chains.truncate(COLUMNS);
        self.row += 1;
    }

    /// Adds a formula, to the chain above where it goes on with that.
    fn add_below(
        &mut self,
        chain: Option<OpenChain>,
        mut formula: Formula,
        layout: Layout,
        is_unsure: bool,
    ) -> OpenChain {
        let fresh = OpenChain { part: self.parts.len(), layout };
        if let Some(chain) = chain
            && let Some(Part::Formula(above)) = self.parts.get_mut(chain.part)
        {
            let first = &formula.sides[0].text;
            let (has_operator, is_negative) =
                (starts_with_operator(first), starts_with_minus(first) && !self.is_one_formula);
            let are_relations = !formula.signs.is_empty() && !above.signs.is_empty();
            let is_on_the_right = layout.start >= chain.layout.sign && layout.start > chain.layout.start;
            // One equation under another, each with a left side of its own.
            let is_parallel =
                are_relations && !is_on_the_right && !self.is_one_formula && (layout.sign > 0 || is_negative);
            if formula.starts_with_sign() || above.is_open() || (has_operator && !is_parallel) {
                let may_be_new = is_negative && !is_on_the_right && !above.is_open();
                formula.sides[0].is_doubtful |= may_be_new;
                formula.sides.iter_mut().for_each(|side| side.is_doubtful |= is_unsure);
                // What prose between the rows says holds only for the links after it, which so make a chain of their own.
                if chain.part < self.last_prose && formula.starts_with_sign() && !above.is_open() {
                    formula.sides[0] = above.last().clone();
                    self.parts.push(Part::Formula(formula));
                    return OpenChain { layout: Layout { start: chain.layout.start, ..layout }, ..fresh };
                }
                let sign = if formula.signs.is_empty() || (are_relations && !formula.starts_with_sign()) {
                    chain.layout.sign
                } else {
                    layout.sign
                };
                above.append(formula);
                return OpenChain { layout: Layout { sign, ..chain.layout }, ..chain };
            }
            let is_factor =
                ["(", "[", "\\left", "\\big", "\\Big", "\\int", "\\sum"].iter().any(|it| first.starts_with(it));
            let may_go_on = match () {
                () if chain.part < self.last_prose => false,
                () if has_operator => !is_negative || (layout.sign == 0 && above.signs.len() > 1),
                () if are_relations => is_on_the_right || self.is_one_formula,
                () => {
                    (is_factor && !above.signs.is_empty() || is_on_the_right || self.is_one_formula)
                        && !first.ends_with("dots")
                }
            };
            above.last_mut().is_doubtful |= may_go_on;
            formula.sides[0].is_doubtful |= may_go_on;
        }
        self.parts.push(Part::Formula(formula));
        fresh
    }

    /// The two sides around the sign that the last row ends in, as `f(n) =` does before its cases.
    pub fn take_head(&mut self) -> Option<Formula> {
        let Part::Formula(formula) = self.parts.get_mut(self.chains.last()?.part)? else { return None };
        let count = formula.signs.len();
        if count == 0 || !formula.last().text.is_empty() {
            return None;
        }
        let (sides, signs) = (formula.sides[count - 1..].to_vec(), formula.signs.split_off(count - 1));
        formula.sides.pop();
        Some(Formula { sides, signs, cell: formula.cell, ..self.blank.clone() })
    }

    /// Marks the last side so far as only a part of itself.
    pub fn doubt_last(&mut self) {
        if let Some(Part::Formula(formula)) = self.parts.last_mut() {
            formula.last_mut().is_doubtful = true;
        }
    }

    /// A formula for each case, with the head on its left. `is_whole` says that nothing is done to the cases.
    pub fn cases(&mut self, head: &Formula, body: &[Item], is_whole: bool) {
        self.chains.clear();
        for row in body.split(|item| *item == Item::Row) {
            let row = &row[row.iter().take_while(|item| item.is_gap()).count()..];
            let end = row.iter().position(|it| it.is_gap() || matches!(it, Item::Words(_)));
            let (value, condition) = row.split_at(end.unwrap_or(row.len()));
            let Some(Segment::Formula(value, _)) = self.segments(value).pop() else { continue };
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
            formula.append(value);
            formula.sides[1].is_doubtful |= !is_whole;
            self.parts.push(Part::Formula(formula));
        }
    }
}

/// The one chain that a formula stands under: by its sign or, if it has none, by where it starts.
fn under(above: &[OpenChain], formula: &Formula, layout: Layout) -> Option<OpenChain> {
    let columns = above.iter().map(|chain| chain.layout.sign);
    let column =
        if formula.signs.is_empty() { columns.filter(|sign| *sign <= layout.start).max()? } else { layout.sign };
    above.iter().filter(|chain| chain.layout.sign == column).exactly_one().ok().copied()
}

/// Words may be terms, and then the formulas beside them are only parts.
fn doubt_around_words(segments: &mut [Segment]) {
    for at in 0..segments.len().saturating_sub(2) {
        if let [Segment::Formula(before, _), Segment::Words(words), Segment::Formula(after, _)] =
            &mut segments[at..at + 3]
            && words.len() > 1
            && let first = &after.sides[0].text
            && (before.is_open()
                || first.is_empty()
                || (starts_with_operator(first)
                    && !(starts_with_minus(first) && !after.signs.is_empty() && !before.signs.is_empty())))
            && (before.is_open() || !words.trim_end().ends_with(':'))
        {
            before.last_mut().is_doubtful = true;
            after.sides[0].is_doubtful = true;
        }
    }
}
