//! One relation to prove, and what every method does with its two sides.

use super::rewrite::{Move, end_of};
use super::sheet::Sheet;
use super::wording::{Phrase, Say, say};
use crate::output::print::{self, Math};
use crate::output::render::Step;
use crate::terms::links::setting;
use crate::terms::order::OrderBy;
use crate::terms::tree::{replace, rewritten};
use crate::trusted::expr::{Chain, Condition, Expr, Fold, FoldKind, Kind, Name, Node, Point, Relation};
use crate::trusted::kernel::evaluate;

#[derive(Clone, Debug)]
pub struct Link {
    pub left: Expr,
    pub relation: Relation,
    pub right: Expr,
    /// Whether `left` is what the user wrote on the right.
    pub is_flipped: bool,
}

impl Link {
    pub fn new(left: Expr, relation: Relation, right: Expr) -> Self {
        Self { left, relation, right, is_flipped: false }
    }

    /// Each link of a chain.
    pub fn all(chain: &Chain) -> Vec<Self> {
        chain.links().map(|(left, relation, right)| Self::new(left.clone(), relation, right.clone())).collect()
    }

    pub fn flipped(&self) -> Self {
        Self {
            left: self.right.clone(),
            relation: self.relation.mirrored(),
            right: self.left.clone(),
            is_flipped: !self.is_flipped,
        }
    }

    pub fn map(&self, change: impl Fn(&Expr) -> Expr) -> Self {
        Self { left: change(&self.left), right: change(&self.right), ..*self }
    }

    /// The statement, the way round that the user wrote it.
    pub fn statement(&self) -> Chain {
        let link = if self.is_flipped { self.flipped() } else { self.clone() };
        Chain::new(link.left, link.relation, link.right)
    }

    pub fn sides(&self) -> [&Expr; 2] {
        [&self.left, &self.right]
    }

    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        self.left.walk().chain(self.right.walk())
    }

    pub fn is_equation(&self) -> bool {
        self.relation == Relation::Eq
    }

    pub fn is_inequality(&self) -> bool {
        self.relation.mirrored() != self.relation
    }

    pub fn is_strict(&self) -> bool {
        matches!(self.relation, Relation::Lt | Relation::Gt)
    }

    /// `≥` for `>` or `≥`, and otherwise `≤`.
    pub fn weak_relation(&self) -> Relation {
        if matches!(self.relation, Relation::Gt | Relation::Ge) { Relation::Ge } else { Relation::Le }
    }

    /// The one finite sum or product of the left side, if the right has none.
    pub fn only_fold(&self, kind: FoldKind) -> Option<(&Expr, &Fold)> {
        let mut folds = self.parts().filter_map(|part| Some((part, part.as_fold()?)));
        let (whole, fold) = folds.next()?;
        let is_only = folds.next().is_none() && self.left.has(|part| part == whole);
        (is_only && fold.kind == kind && !fold.is_infinite() && self.is_equation()).then_some((whole, fold))
    }
}

/// The values that a letter runs through: from `first`, by `stride`.
#[derive(Clone)]
pub struct Range {
    pub letter: Name,
    pub first: Expr,
    pub stride: i64,
}

impl Sheet {
    /// `LHS` and `RHS`, for the link's left and right.
    pub fn labels(&self, link: &Link) -> [Math; 2] {
        let [left, right] = [self.words(say!(Left)), self.words(say!(Right))];
        if link.is_flipped { [right, left] } else { [left, right] }
    }

    /// The bounds that the conditions put on a letter from below.
    pub fn lower_bounds(&self, letter: &Name) -> Vec<(Expr, bool)> {
        let links = self.scope.conditions.iter().filter_map(Condition::as_chain).filter_map(Chain::as_link);
        let bound = |(left, relation, right): (&Expr, Relation, &Expr)| {
            let (gap, is_strict) = match relation {
                Relation::Ge | Relation::Gt => (left - right, relation == Relation::Gt),
                Relation::Le | Relation::Lt => (right - left, relation == Relation::Lt),
                _ => return None,
            };
            let (slope, offset) = self.algebra.linear(&gap, letter).filter(|(slope, _)| slope.is_positive())?;
            let bound = self.algebra.expanded(&(-offset / Expr::number(&slope)));
            Some(match (self.scope.integers.contains(letter), bound.as_number()) {
                (true, Some(value)) if !value.is_integer() => (Expr::number(&value.ceil()), false),
                (true, _) if is_strict => (self.algebra.index(&bound.plus(1)), false),
                _ => (bound, is_strict),
            })
        };
        links.filter_map(bound).collect()
    }

    /// Where an integer letter starts, if the conditions leave it no gaps but those of parity.
    pub fn range(&self, letter: &Name) -> Option<Range> {
        let bounds = self.lower_bounds(letter).into_iter().map(|(bound, _)| bound);
        let mut first = bounds.max_by_key(|bound| (bound.as_number().is_none(), bound.as_number()))?;
        let mut stride = 1;
        for condition in self.scope.conditions.iter().filter(|condition| condition.letters().contains(letter)) {
            match condition {
                Condition::Is(_, kind @ (Kind::Even | Kind::Odd)) => {
                    let is_odd = first.as_i64()? % 2 != 0;
                    (first, stride) = (first.plus((is_odd != (*kind == Kind::Odd)).into()), 2);
                }
                Condition::Holds(chain) => {
                    let (left, relation, right) = chain.as_link()?;
                    self.algebra.linear(&(left - right), letter).filter(|_| relation.mirrored() != relation)?;
                }
                Condition::Is(..) => {}
            }
        }
        let is_least = |(bound, _): &(Expr, bool)| {
            *bound == first
                || self.algebra.gap(&first, bound).is_some_and(|gap| gap >= 0)
                || self.knows(&first, Relation::Ge, bound)
        };
        (self.scope.integers.contains(letter) && self.lower_bounds(letter).iter().all(is_least)).then(|| Range {
            letter: letter.clone(),
            first,
            stride,
        })
    }

    /// The ranges of the link's integer letters: those that end a sum first, then `n`.
    pub fn ranges(&self, link: &Link) -> Vec<Range> {
        let ends_a_sum = |letter: &Name| link.parts().filter_map(Expr::as_fold).any(|fold| fold.high.mentions(letter));
        let mut ranges: Vec<Range> =
            (&link.left.letters() | &link.right.letters()).iter().filter_map(|letter| self.range(letter)).collect();
        ranges.order_by(|range| (!ends_a_sum(&range.letter), &*range.letter != "n"));
        ranges
    }

    /// The exact value of an expression with no free letters.
    pub fn exact(&self, expr: &Expr) -> Option<Expr> {
        let value = evaluate(expr, &self.scope.definitions, &Point::new(), 64, &self.budget).ok()?;
        Some(self.algebra.number(value.exact()?))
    }

    /// Works out both sides separately at one value of a letter, and says that the link holds there.
    pub fn check_at(&mut self, link: &Link, letter: &Name, value: &Expr) -> Option<()> {
        self.attempt(|sheet| {
            sheet.specialise(letter, value);
            let link = if link.is_flipped { link.flipped() } else { link.clone() };
            let raw = link.map(|side| side.substitute(letter, value));
            let shown = link.map(|side| sheet.algebra.written_out(&sheet.algebra.plugged(side, letter, value)));
            let mut values = shown.map(|side| sheet.value_of(side));
            if link.is_equation() {
                let shorter = std::cmp::min_by_key(&values.left, &values.right, |side| side.size()).clone();
                values = values.map(|_| shorter.clone());
            }
            let holds = sheet.line(say!(SoTrueFor, setting(letter, value)));
            if link.relation == Relation::Divides {
                let quotient = sheet.algebra.simplest(&(&values.right / &values.left));
                return sheet.row(
                    None,
                    &raw.right,
                    &[shown.right, values.right, values.left * quotient],
                    say!(Itself, holds),
                );
            }
            let [left, right] = sheet.labels(&link);
            let is_empty = raw.left.as_fold().is_some_and(|fold| sheet.algebra.length(fold) == Some(0));
            sheet.row(
                Some(left),
                &raw.left,
                &[shown.left, values.left.clone()],
                if is_empty { say!(NoTerms) } else { say!(Nothing) },
            )?;
            let verdict = if link.is_equation() { say!(Itself, holds) } else { say!(Comma, values.statement(), holds) };
            sheet.prove(&values.statement())?;
            sheet.row(Some(right), &raw.right, &[shown.right, values.right], verdict)
        })
    }

    /// A side with its numbers worked out, and its first values put in.
    pub fn value_of(&self, expr: &Expr) -> Expr {
        let known = rewritten(expr, &mut |part| match part.node() {
            Node::Apply(_, arguments) if arguments.iter().all(|it| it.as_number().is_some()) => {
                self.exact(part).or_else(|| self.unfolded(part))
            }
            _ => None,
        });
        let forms = || [self.algebra.simplest(&known), self.algebra.simplest(&self.aligning(&known).1)];
        self.exact(expr).or_else(|| forms().into_iter().min_by_key(Expr::size)).unwrap_or(known)
    }

    /// `label = a = b` on one line, where `meaning` is what the label stands for.
    pub fn row(&mut self, label: Option<Math>, meaning: &Expr, forms: &[Expr], reason: Phrase) -> Option<()> {
        let mut forms = forms.to_vec();
        forms.dedup_by_key(|form| print::text(&*form));
        let statement =
            Chain { first: meaning.clone(), rest: forms.iter().map(|form| (Relation::Eq, form.clone())).collect() };
        let label = label.unwrap_or_else(|| if forms.len() > 1 { forms.remove(0).into() } else { meaning.into() });
        let right =
            itertools::intersperse(forms.iter().map(Math::from), Relation::Eq.into()).fold(Math::default(), Math::then);
        self.state_as(Step::new(label, Relation::Eq, right), reason, &statement)
    }

    /// Ends a method that has just shown, on the line above, that a sum in the left side has this value.
    pub fn finish(&mut self, link: &Link, sum: &Expr, value: &Expr) -> Option<()> {
        if link.left == *sum {
            let moves = self.bridge(value, &link.right)?;
            return self.go_on(value, &moves);
        }
        let mut moves = vec![Move::equal(replace(&link.left, sum, value), say!(FromAbove))];
        moves.extend(self.bridge(&end_of(&link.left, &moves), &link.right)?);
        let [label, _] = self.labels(link);
        self.chain(Some(label), &link.left, &moves)
    }

    /// Shows that the sides are equal, given moves that work each of them out.
    pub fn join(&mut self, link: &Link, mut left: Vec<Move>, mut right: Vec<Move>) -> Option<()> {
        let [left_label, right_label] = self.labels(link);
        if right.is_empty() {
            left.extend(self.bridge(&end_of(&link.left, &left), &link.right)?);
            return self.chain(Some(left_label), &link.left, &left);
        }
        left.extend(self.algebra.factorising(&end_of(&link.left, &left)));
        right.extend(self.bridge(&end_of(&link.right, &right), &end_of(&link.left, &left))?);
        self.chain(Some(left_label), &link.left, &left)?;
        self.chain(Some(right_label), &link.right, &right)
    }
}
