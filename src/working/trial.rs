//! A link tried at some points, and the single edits after which a failing one holds there.

use itertools::Itertools;

use crate::sample::{Estimate, Estimator, NoEstimate, System, Truth, Values};
use crate::terms::decimal::{self, Decimal, spelling};
use crate::terms::order::{InOrder, OrderBy};
use crate::terms::slips::{self, Edit, Slip};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Name, Node, Relation};

/// A wrong letter is looked for among so many.
const MOST_LETTERS: usize = 6;

/// After `=`, a whole number from this size on may be rounded.
const ROUNDED_WHOLE: f64 = 20.0;

/// How well a link holds, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    /// To the digits that are written.
    Rounded,
    Fails,
    Unknown,
}

/// Which of the points a link must hold at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quantifier {
    /// As an identity must.
    Every,
    /// The points are the roots of some premises, and a line may take up only one of those.
    Some,
}

pub struct Trial<'a> {
    pub estimator: Estimator<'a>,
    pub points: &'a [Values],
    pub quantifier: Quantifier,
    /// What a side as it is written stands for.
    pub meaning: &'a dyn Fn(&Expr) -> Option<Expr>,
}

/// A link after one edit to one of its sides, 0 or 1.
#[derive(Clone, Debug)]
pub struct Repair {
    pub link: Chain,
    pub side: usize,
    pub edit: Edit,
}

impl Trial<'_> {
    pub fn fit(&self, link: &Chain) -> Fit {
        let meant =
            |(left, relation, right)| Some(self.fit_meant(&(self.meaning)(left)?, relation, &(self.meaning)(right)?));
        link.as_link().and_then(meant).unwrap_or(Fit::Unknown)
    }

    fn fit_meant(&self, left: &Expr, relation: Relation, right: &Expr) -> Fit {
        let (mut worst, mut held) = (Fit::Exact, 0);
        let fits = self.points.iter().map(|at| self.fit_at(left, relation, right, at));
        if self.quantifier == Quantifier::Some {
            return fits.min().unwrap_or(Fit::Unknown);
        }
        for fit in fits.filter(|fit| *fit != Fit::Unknown) {
            if fit == Fit::Fails {
                return fit;
            }
            (worst, held) = (worst.max(fit), held + 1);
        }
        if held >= self.points.len().clamp(1, 2) { worst } else { Fit::Unknown }
    }

    fn fit_at(&self, left: &Expr, relation: Relation, right: &Expr, at: &Values) -> Fit {
        match self.estimator.link(left, relation, right, at) {
            Truth::Holds => Fit::Exact,
            Truth::Fails if self.is_rounded(left, relation, right, at) == Some(true) => Fit::Rounded,
            Truth::Fails => Fit::Fails,
            Truth::Undefined | Truth::Unknown => Fit::Unknown,
        }
    }

    /// Whether the sides differ by no more than the rounding of their decimals could explain.
    fn is_rounded(&self, left: &Expr, relation: Relation, right: &Expr, at: &Values) -> Option<bool> {
        let has_decimals = decimal::has_decimal(left) || decimal::has_decimal(right);
        let roles = decimal::roles(left, right)
            .filter(|(subject, _)| has_decimals || relation == Relation::Approx || subject.letters().is_empty());
        let numeral = roles.map(|(_, numeral)| numeral);
        let is_approximate = relation == Relation::Approx;
        if matches!(relation, Relation::Ne | Relation::Divides) || !(has_decimals || numeral.is_some()) {
            return None;
        }
        let is_irrational =
            left.walk().chain(right.walk()).any(|it| matches!(it.node(), Node::Pi | Node::E | Node::Call(..)));
        let estimator =
            Estimator { rounded_from: if is_approximate || is_irrational { 2 } else { 3 }, ..self.estimator };
        let gap = estimator.estimate(left, at).ok()?.minus(&estimator.estimate(right, at).ok()?).ok()?;
        let allowance = |numeral: Decimal| {
            let (unit, size) = (numeral.unit().to_f64(), numeral.value().abs().to_f64());
            let is_scaled = numeral.value() != numeral.digits && numeral.digits.abs() != Rational::ONE;
            match () {
                () if is_approximate || is_scaled || unit < 1.0 => {
                    // A whole number with zeros at its end may have been cut, but not rounded up from afar.
                    let is_above = gap.number().is_ok_and(|gap| (gap.value.re < 0.0) == numeral.digits.is_positive());
                    unit * if size > 9.5 * unit && !(unit > 1.0 && is_above) { 0.999 } else { 0.501 }
                }
                () if gap.number().is_ok_and(|gap| gap.integer().is_ok()) => 0.0,
                () if has_decimals => unit.max(size / 2000.0).min(size / 20.0).max(0.5),
                () => f64::from(size >= ROUNDED_WHOLE),
            }
        };
        let allowance = numeral.map_or(0.0, allowance);
        Some(gap.entries().iter().all(|entry| entry.size() <= (entry.error / 2.0 + allowance).max(entry.error)))
    }

    /// Every repair of the link, the likeliest slips first. `more` has further edits to each side.
    pub fn repairs(&self, link: &Chain, more: &dyn Fn(usize) -> Vec<Edit>) -> Vec<Repair> {
        let Some((left, relation, right)) = link.as_link() else { return Vec::new() };
        let names = left.walk().chain(right.walk()).filter_map(Expr::as_letter);
        let letters = names.unique().take(MOST_LETTERS).cloned().collect_vec();
        let mut found = Vec::new();
        for (side, (own, other)) in [(left, right), (right, left)].into_iter().enumerate().rev() {
            let Some(fixed) = (self.meaning)(other) else { continue };
            let in_order = |own: &Expr, other: &Expr| {
                if side == 0 { (own.clone(), other.clone()) } else { (other.clone(), own.clone()) }
            };
            let edits =
                slips::corrections(own, &letters).into_iter().chain(self.numbers(own, &fixed)).chain(more(side));
            let targets = self.points.iter().filter_map(|at| Some((at, self.estimator.estimate(&fixed, at).ok()?)));
            let targets = targets.take(if self.quantifier == Quantifier::Some { usize::MAX } else { 1 }).collect_vec();
            for edit in edits.filter(|edit| !is_void(own, edit)).unique_by(|edit| edit.whole.clone()) {
                let Some(meant) = (self.meaning)(&edit.whole) else { continue };
                let is_near = |(at, target): &(&Values, Estimate)| match self
                    .estimator
                    .estimate(&meant, at)
                    .and_then(|it| it.minus(target))
                {
                    Ok(gap) => gap.size() <= gap.error() + 0.06 * target.size(),
                    Err(cause) => cause == NoEstimate::Undefined && self.quantifier == Quantifier::Every,
                };
                if matches!(relation, Relation::Eq | Relation::Approx) && !targets.iter().any(is_near) {
                    continue;
                }
                let (one, two) = in_order(&meant, &fixed);
                let is_numeric = matches!(edit.slip, Slip::Sign | Slip::Digit | Slip::Number)
                    && (&one.letters() | &two.letters()).len() <= 1;
                // On a curve in several letters, one point may be a special one.
                let held =
                    || self.points.iter().filter(|at| self.fit_at(&one, relation, &two, at) == Fit::Exact).count();
                let is_general = || {
                    self.quantifier == Quantifier::Every
                        || (&one.letters() | &two.letters()).len() <= 1
                        || 2 * held() >= self.points.len()
                };
                if self.fit_meant(&one, relation, &two) <= if is_numeric { Fit::Rounded } else { Fit::Exact }
                    && is_general()
                {
                    let (left, right) = in_order(&edit.whole, other);
                    found.push(Repair { link: Chain::new(left, relation, right), side, edit });
                }
            }
        }
        for letter in &letters {
            let link = link.map(|side| slips::reindexed(side, letter));
            let changed = link.sides().zip([left, right]).find_position(|(new, old)| new != old);
            if let Some((side, (whole, _))) = changed.filter(|_| self.fit(&link) == Fit::Exact) {
                let edit = Edit { whole: whole.clone(), old: whole.clone(), new: letter.into(), slip: Slip::Symbol };
                found.push(Repair { link: link.clone(), side, edit });
            }
        }
        found.order_by(|repair| repair.edit.slip);
        found
    }

    /// For each number of a side, the values that would make the side equal to `target`, to as many places.
    fn numbers(&self, side: &Expr, target: &Expr) -> Vec<Edit> {
        let hole = Name::from("?");
        let open = |part: &Expr, _: Option<&Expr>| match part.node() {
            Node::Number(_) => vec![(Slip::Number, Expr::from(&hole))],
            _ => Vec::new(),
        };
        let mut found = Vec::new();
        for Edit { whole, old, .. } in slips::edits(side, &open) {
            let (Some(meant), Some(value)) = ((self.meaning)(&whole), old.as_number()) else { continue };
            let system =
                System { estimator: self.estimator, equations: vec![(&meant, target)], unknowns: vec![hole.clone()] };
            let solved = |at: &Values| {
                let mut start = at.clone();
                start.set(&hole, value.to_f64());
                Some(system.solution(start)?.get(&hole).value.re)
            };
            let starts = &self.points[..self.points.len().min(if self.quantifier == Quantifier::Some { 3 } else { 1 })];
            let mut values = starts.iter().filter_map(solved).collect_vec();
            // An exponent of a negative number, or a bound, cannot be moved smoothly.
            if values.is_empty() && value.is_integer() && value.to_f64() < 10.0 {
                values.extend((0..10).map(f64::from));
            }
            let typed = spelling(&old);
            let places = typed.split_once('.').map_or(0, |(_, places)| places.len());
            let precisions = if places == 0 { 0..=0 } else { places.saturating_sub(1).max(1)..=places + 1 };
            let precisions = precisions.in_order_of(|other| other.abs_diff(places)).collect_vec();
            let numerals = values.iter().filter(|it| **it > -1e-9).cartesian_product(precisions);
            for new in numerals
                .map(|(value, places)| format!("{:.places$}", value.abs()))
                .filter(|new| new.parse() != Ok(value.clone()))
            {
                let slip = if slips::is_mistyped(&typed, &new) { Slip::Digit } else { Slip::Number };
                let new = decimal::numeral(&new);
                found.push(Edit { whole: whole.substitute(&hole, &new), old: old.clone(), new, slip });
            }
        }
        found
    }
}

/// Whether an edit leaves what no author writes, such as a factor 0 or an exponent 1.
fn is_void(before: &Expr, edit: &Edit) -> bool {
    let idle_parts = |part: &Expr| {
        let is_plain = |it: &Expr| matches!(it.node(), Node::Number(value) if value.is_zero() || value.is_one());
        match part.node() {
            Node::Mul(factors) => {
                usize::from(is_plain(&factors[0]) && factors.iter().any(|it| !it.is_closed() || it.size() > 2))
                    + usize::from(factors.len() > 2 && factors.contains(&Expr::int(0)))
            }
            Node::Pow(base, last) => usize::from(
                is_plain(last) || last.as_i64() == Some(0) || (base.as_i64() == Some(0) && !last.letters().is_empty()),
            ),
            Node::Div(top, bottom) => usize::from(is_plain(bottom) || top.as_i64() == Some(0)),
            Node::Add(terms) if !part.is_closed() => {
                terms.iter().filter(|it| it.as_i64() == Some(0) || (terms.len() == 2 && terms.contains(&-*it))).count()
            }
            Node::Neg(inner) => usize::from(matches!(inner.factors()[0].node(), Node::Neg(_)) && !part.is_closed()),
            _ => 0,
        }
    };
    let count = |whole: &Expr| whole.walk().map(idle_parts).sum::<usize>();
    count(&edit.whole) > count(before)
}
