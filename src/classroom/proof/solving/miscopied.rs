//! A slip that still follows: anything follows from a line with no solution, and a slip may only widen an inequality.

use itertools::Itertools;

use super::{Node, Solving};
use crate::classroom::proof::check::point;
use crate::classroom::proof::form::{degree, divisors, factors, is_plainly_not_negative};
use crate::classroom::proof::marks::Kind;
use crate::classroom::proof::script::Statement;
use crate::classroom::proof::wording::Say;
use crate::forms::factored;
use crate::output::wording::say;
use crate::terms::decimal::{has_decimal, spelling};
use crate::terms::links::{ends, gap, links};
use crate::terms::slips::slips;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Expr, Formula, Function, Proposition, Relation};
use crate::working::Judgement;

/// A number that is out by more than this may have been changed on purpose.
const REACH: i64 = 2;

impl Solving<'_> {
    /// Crosses a bare line that would only rearrange the one above if one of its numbers were a little different.
    pub(super) fn crosses_as_miscopied(&mut self, statement: &Statement, formula: &Formula) -> bool {
        if !statement.opens_row || !statement.before.is_empty() || self.is_side_condition(formula) {
            return false;
        }
        let is_main = |node: &&Node| !self.is_system() && !self.is_side_condition(&node.formula);
        let above = self.nodes.iter().rfind(is_main).unwrap_or(&self.nodes[0]);
        if above.supposed.is_some() {
            return false;
        }
        let as_answered = || {
            let answer =
                self.ledger.script[self.ledger.at..].iter().find(|it| it.line > statement.line && it.is_chain())?;
            let answer = Formula::all(answer.links().into_iter().map(Formula::from));
            let is_same = self.is_inequality() && self.is_solved(formula) && self.gives(&answer, &above.formula);
            self.as_rearrangement(formula, &answer).filter(|_| is_same)
        };
        let is_trivial = || self.gives(&above.formula, &Formula::FALSE) || self.gives(&Formula::TRUE, &above.formula);
        let line = above.line.to_string();
        let Some(mended) = self.as_rearrangement(formula, &above.formula).or_else(as_answered) else {
            let is_polynomial = |it: &Formula| it.as_chain().is_some() && it.sides().all(|side| degree(side).is_some());
            let is_unfounded = || {
                let is_source = |at: usize| self.rearranges(formula, &self.nodes[at].formula);
                let is_square = |it: &Chain| matches!(ends(it), (left, Relation::Ge, right) if is_plainly_not_negative(left) && right.as_i64() == Some(0));
                [formula, &above.formula].into_iter().all(is_polynomial)
                    && !self.path(self.nodes.len() - 1).any(is_source)
                    && !formula.as_chain().is_some_and(is_square)
                    && is_trivial()
            };
            if !self.is_system() && (is_unfounded() || self.only_widens(formula, &above.formula)) {
                self.ledger.marks.note(statement.line, Kind::Unclear, [say!(NotSeenFrom, line)]);
            }
            return false;
        };
        let sentence = match (!self.is_system()).then(|| self.follows(formula, &above.formula)) {
            Some(Judgement::Fails(gained)) if !gained.at.is_empty() => say!(Gains, point(&gained.at), line),
            _ if is_trivial() => say!(NotFrom, line),
            _ => return false,
        };
        self.ledger.marks.note(statement.line, Kind::FalseLine, [sentence, say!(ShouldBe, &mended)]);
        true
    }

    /// Whether a line only gives the sign of a radicand, a divisor, what a logarithm is of, or a side beside a root.
    fn is_side_condition(&self, formula: &Formula) -> bool {
        let (question, sampler) = (&self.problem.formula, &self.ledger.sampler);
        let inside =
            |function| question.sides().flat_map(Expr::walk).filter_map(move |it| it.as_call(function)?.first());
        let sides = question.sides().filter(|_| inside(Function::Sqrt).chain(inside(Function::Abs)).next().is_some());
        let parts = inside(Function::Sqrt).chain(inside(Function::Ln)).chain(question.sides().flat_map(divisors));
        let parts = parts.chain(sides).filter(|it| self.has_unknown(it)).collect_vec();
        let mut gaps = formula.chains().into_iter().flat_map(links).map(|link| gap(&link));
        !formula.chains().is_empty()
            && gaps.all(|gap| gap.is_some_and(|(gap, _)| parts.iter().any(|part| sampler.ratio(&gap, part).is_some())))
    }

    /// Whether an inequality has more solutions than the one above, and none of its bounds is one of the answer.
    fn only_widens(&self, formula: &Formula, above: &Formula) -> bool {
        let bounds = |formula: &Formula| {
            let all = self
                .solutions(formula)?
                .chains()
                .into_iter()
                .flat_map(links)
                .map(|it| gap(&it))
                .collect::<Option<Vec<_>>>();
            all.filter(|it| !it.is_empty())
        };
        let is_same = |(one, other): (&(Expr, bool), &(Expr, bool))| {
            one.1 == other.1 && self.ledger.sampler.agree(&one.0, &other.0)
        };
        self.is_inequality()
            && self.gives(above, formula)
            && !self.gives(formula, above)
            && bounds(formula)
                .zip(bounds(&self.problem.formula))
                .is_some_and(|(own, wanted)| !own.iter().cartesian_product(&wanted).any(is_same))
    }

    /// Whether a line has a decimal of the line above with its last digit changed, which no rounding does.
    pub(super) fn miscopies_a_decimal(&self, formula: &Formula) -> bool {
        let decimals = |formula: &Formula| {
            let numbers = formula.sides().flat_map(Expr::walk).filter(|part| part.size() == 1 && has_decimal(part));
            numbers.map(spelling).collect_vec()
        };
        let (own, above) = (decimals(formula), decimals(&self.nodes[self.nodes.len() - 1].formula));
        let is_changed = |(new, old): (&String, &String)| {
            new.len() == old.len()
                && new[..new.len() - 1] == old[..old.len() - 1]
                && !own.contains(old)
                && !above.contains(new)
        };
        let is_mendable = || self.as_rearrangement(formula, &self.nodes[self.nodes.len() - 1].formula).is_some();
        let is_exact = formula.chains().into_iter().all(|it| ends(it).1 != Relation::Approx);
        !self.is_solved(formula) && is_exact && (own.iter().cartesian_product(&above).any(is_changed) || is_mendable())
    }

    /// Whether each link of a formula is a multiple of one above.
    fn rearranges(&self, formula: &Formula, above: &Formula) -> bool {
        let all = |formula: &Formula| formula.chains().into_iter().flat_map(links).collect_vec();
        let (gap, theirs) = (|link: &Chain| &link.first - ends(link).2, all(above));
        let sampler = &self.ledger.sampler;
        let is_multiple = |link: &Chain, other: &Chain| {
            let (own, theirs) = (gap(link), gap(other));
            let ratio = |side: fn(&Chain) -> &Expr| sampler.ratio(side(link), side(other));
            let is_scaled = || match sampler.constant(&theirs) {
                // Any number is a multiple of any other, so there each side must be.
                Some(_) => ratio(|it| &it.first).is_some_and(|left| ratio(|it| ends(it).2) == Some(left)),
                None => {
                    sampler.ratio(&own, &theirs).is_some()
                        || sampler.ratio(&own, &numerator(&theirs, self.ledger.budget)).is_some()
                }
            };
            (ends(link).1 == Relation::Eq) == (ends(other).1 == Relation::Eq)
                && (sampler.agree(&own, &theirs) || sampler.agree(&-&own, &theirs) || is_scaled())
        };
        all(formula).iter().all(|link| theirs.iter().any(|it| is_multiple(link, it)))
    }

    /// The formula after the one edit that makes it rearrange the one above, if it needs that edit.
    fn as_rearrangement(&self, formula: &Formula, above: &Formula) -> Option<Formula> {
        let fits = |formula: &Formula| self.rearranges(formula, above);
        let count = |formula: &Formula| formula.chains().into_iter().flat_map(links).count();
        let is_comparable = self.is_system() || count(formula) == count(above);
        if !is_comparable || fits(formula) || formula.sides().all(|side| !self.has_unknown(side)) {
            return None;
        }
        let sides = formula.sides().enumerate().collect_vec().into_iter().rev();
        let edits = sides.flat_map(|(place, side)| {
            let zero = (side.as_i64() == Some(1)).then(|| Expr::int(0));
            slips(side, REACH).into_iter().chain(zero).map(move |new| (place, new))
        });
        edits.map(|(place, new)| with_side(formula, place, &new)).find(fits)
    }
}

/// What is left of an expression when its denominators are cleared.
fn numerator(expr: &Expr, budget: &Budget) -> Expr {
    let cleared = divisors(expr).flat_map(|below| factors(&factored(below, budget))).unique();
    Expr::mul_all(cleared.chain([expr.clone()]))
}

pub(super) fn with_side(formula: &Formula, place: usize, new: &Expr) -> Formula {
    let mut places = 0..;
    formula.map(|side| if places.next() == Some(place) { new.clone() } else { side.clone() })
}
