//! From one expression to an equal one: the laws of the functions first, until algebra can do the rest.

pub mod functions;
mod rewriting;
pub mod trigonometry;

use itertools::Itertools;

use super::rewrite::{Move, Route, end_of};
use super::sheet::Sheet;
use super::wording::{Say, say};
use crate::terms::links::equation;
use crate::terms::order::InOrder;
use crate::terms::tree::{alike, has_call, has_fold, is_sequence, sum_of};
use crate::trusted::expr::{Expr, Fold, FoldKind, Function, Node, Relation};
pub use rewriting::{Rewriting, free_parts};

/// The most laws that one line-by-line derivation applies.
const MOST_LAWS: usize = 10;

/// Sequences, sums and binomial coefficients at most this far apart are related by their recurrences.
const REACH: i64 = 6;

type Law = fn(&Sheet, &[Expr; 2]) -> Option<Rewriting>;

/// So many of the first [`LAWS`] only relate like things to each other.
const ALIGNING_LAWS: usize = 11;

/// In the order in which they are tried.
const LAWS: [Law; 17] = [
    formulas,
    recurrences,
    lucas,
    harmonic,
    end_terms,
    same_terms,
    euclid,
    small_binomials,
    pascal,
    catalan,
    factorials,
    functions::euclids_algorithm,
    functions::whole_parts,
    functions::bases,
    functions::logarithms,
    functions::roots,
    trigonometry::law,
];

impl Sheet {
    /// The moves from one expression to an equal one.
    pub fn bridge(&self, from: &Expr, to: &Expr) -> Option<Vec<Move>> {
        self.bridge_by(from, to, Route::Shortest)
    }

    pub fn bridge_by(&self, from: &Expr, to: &Expr, route: Route) -> Option<Vec<Move>> {
        let (mut moves, backward, [left, right]) =
            self.level(from, to, &LAWS, |[left, right]| self.algebra.equal(left, right));
        if !self.algebra.equal(&left, &right) {
            return self.leap(from, to);
        }
        if backward.is_empty() || !alike(&left, &right) {
            moves.extend(self.algebra.steps(&left, &right, route));
        }
        moves.extend(backward);
        Some(moves)
    }

    /// The two expressions with their sequences, sums and binomial coefficients in the same terms.
    pub fn aligned(&self, left: &Expr, right: &Expr) -> [Expr; 2] {
        self.level(left, right, &LAWS[..ALIGNING_LAWS], |_| false).2
    }

    /// The moves that put the sequences, sums and binomial coefficients of one expression in the same terms.
    pub fn aligning(&self, expr: &Expr) -> (Vec<Move>, Expr) {
        let (moves, _, [end, _]) = self.level(expr, &Expr::int(0), &LAWS[..ALIGNING_LAWS], |_| false);
        (moves, end)
    }

    /// Applies laws until `is_done`: the moves on from `from`, those that lead into `to`, and the two loose ends.
    fn level(
        &self,
        from: &Expr,
        to: &Expr,
        laws: &[Law],
        is_done: impl Fn(&[Expr; 2]) -> bool,
    ) -> (Vec<Move>, Vec<Move>, [Expr; 2]) {
        let (mut forward, mut backward, mut ends) = (Vec::new(), Vec::new(), [from.clone(), to.clone()]);
        for _ in 0..MOST_LAWS {
            let Some(law) = (!is_done(&ends)).then(|| laws.iter().find_map(|law| law(self, &ends))).flatten() else {
                break;
            };
            let changed = ends.clone().map(|end| law.applied(&end));
            if changed[0] != ends[0] {
                forward.push(Move::equal(changed[0].clone(), law.reason.clone()));
            }
            if changed[1] != ends[1] {
                let undone = match law.reason.say {
                    Say::BracketFraction => say!(SplitFraction),
                    Say::CommonDenominator => say!(Simplify),
                    _ => law.reason,
                };
                backward.insert(0, Move::equal(ends[1].clone(), undone));
            }
            ends = changed;
        }
        (forward, backward, ends)
    }

    /// One line for what a single named formula does, or, as a last resort, for any algebra that the kernel follows.
    fn leap(&self, from: &Expr, to: &Expr) -> Option<Vec<Move>> {
        let has = |function| has_call(from, &[function]) || has_call(to, &[function]);
        let reason = match () {
            () if has_fold(from) || has_fold(to) => return None,
            () if has(Function::Arctan) => say!(ArctanLaw),
            () if self.allows_leaps => say!(Simplify),
            () => return None,
        };
        self.knows(from, Relation::Eq, to).then(|| vec![Move::equal(to.clone(), reason)])
    }

    /// A defined value, or a term of a recurrence, in terms of its definition.
    pub fn unfolded(&self, call: &Expr) -> Option<Expr> {
        let (name, arguments) = match call.node() {
            Node::Call(function @ (Function::Fib | Function::Lucas), arguments) => {
                let earlier =
                    |back: i64| Some(Expr::call(*function, [self.algebra.index(&arguments.first()?.plus(-back))]));
                return Some(earlier(1)? + earlier(2)?);
            }
            Node::Apply(name, arguments) => (name, arguments.as_slice()),
            Node::Letter(name) => (name, &[][..]),
            _ => return None,
        };
        let clauses =
            self.scope.definitions.iter().filter(|it| it.name == *name && it.patterns.len() == arguments.len());
        let mut clauses =
            clauses.in_order_of(|clause| clause.patterns.iter().filter(|it| it.as_number().is_none()).count());
        clauses.find_map(|clause| {
            let mut values = Vec::new();
            for (pattern, argument) in clause.patterns.iter().zip(arguments) {
                match pattern.letters().pop_first() {
                    Some(letter) => {
                        values.push((letter.clone(), self.algebra.index(&(argument - pattern + Expr::from(&letter)))))
                    }
                    None if self.algebra.equal(pattern, argument) => {}
                    None => return None,
                }
            }
            let body = clause.body.substitute_all(&values);
            let is_plain = !self.is_recursive(call) && values.iter().all(|(_, value)| value.size() == 1);
            let body = if is_plain { body } else { self.algebra.inner_arithmetic(&body) };
            let as_called = |part: &Expr| {
                matches!(part.node(), Node::Apply(own, _) if own == name).then(|| part.with_look(call.look().clone()))
            };
            Some(restyled(&body, &as_called))
        })
    }

    /// How many earlier terms the recurrence of this term goes back, or 0 for a formula.
    pub fn order(&self, call: &Expr) -> Option<i64> {
        let (body, own) = (self.unfolded(call)?, index_of(call));
        let recursive = body.walk().filter(|part| is_sequence(part) && self.is_recursive(part));
        let gaps = recursive.map(|part| self.algebra.gap(own?, index_of(part)?)).collect::<Option<Vec<_>>>()?;
        Some(gaps.into_iter().max().unwrap_or(0))
    }

    fn is_recursive(&self, call: &Expr) -> bool {
        match call.node() {
            Node::Apply(name, _) => self.scope.definitions.iter().filter(|it| it.name == *name).count() > 1,
            _ => is_sequence(call),
        }
    }

    /// The moves that put each defined formula in place of its name.
    pub fn defining(&self, expr: &Expr) -> Vec<Move> {
        let mut moves = Vec::new();
        while let Some(law) = formulas(self, &[end_of(expr, &moves), Expr::int(0)]).filter(|_| moves.len() < MOST_LAWS)
        {
            moves.push(Move::equal(law.applied(&end_of(expr, &moves)), law.reason));
        }
        moves
    }
}

/// Changes looks only, which `rewritten` would take for no change.
fn restyled(expr: &Expr, change: &impl Fn(&Expr) -> Option<Expr>) -> Expr {
    change(expr).unwrap_or_else(|| expr.map_children(|child| restyled(child, change)))
}

fn index_of(call: &Expr) -> Option<&Expr> {
    call.children().into_iter().exactly_one().ok()
}

fn formulas(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let is_first_value = |part: &Expr| {
        matches!(part.node(), Node::Apply(..)) && index_of(part).is_some_and(|index| index.as_number().is_some())
    };
    Rewriting::everywhere(ends, say!(Definition), |part| {
        (!sheet.is_recursive(part) || is_first_value(part)).then(|| sheet.unfolded(part))?
    })
}

/// Unfolds the terms that stand highest above the lowest term of their kind.
fn recurrences(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let terms = free_parts(ends).into_iter().filter(|part| sheet.is_recursive(part)).collect_vec();
    let is_kin = |a: &Expr, b: &Expr| match (a.node(), b.node()) {
        (Node::Call(own, _), Node::Call(other, _)) => own == other,
        (own, other) => matches!((own, other), (Node::Apply(..), Node::Apply(..))),
    };
    let height = |term: &Expr| {
        let gaps = terms
            .iter()
            .filter(|other| is_kin(term, other))
            .filter_map(|other| sheet.algebra.gap(index_of(term)?, index_of(other)?));
        gaps.filter(|gap| *gap <= REACH)
            .max()
            .filter(|gap| sheet.order(term).is_some_and(|order| order > 0 && *gap >= order))
    };
    let highest = terms.iter().filter_map(|term| height(term)).max()?;
    let law = Rewriting::everywhere(ends, say!(Recurrence), |part| {
        (terms.contains(&part) && height(part) == Some(highest)).then(|| sheet.unfolded(part))?
    })?;
    Some(match law.changes.as_slice() {
        [(old, new)] if matches!(old.node(), Node::Call(..)) => Rewriting::instance(old, new.clone()),
        _ => law,
    })
}

fn lucas(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let part = free_parts(ends).into_iter().find(|part| part.as_call(Function::Lucas).is_some())?;
    let fib = |step| Some(Expr::call(Function::Fib, [sheet.algebra.index(&index_of(part)?.plus(step))]));
    ends.iter().any(|end| has_call(end, &[Function::Fib])).then_some(Rewriting::instance(part, fib(-1)? + fib(1)?))
}

/// Writes a harmonic number in terms of a near one that the target has.
fn harmonic(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let numbers =
        free_parts(ends).into_iter().filter_map(|part| Some((part, part.as_call(Function::Harmonic)?))).collect_vec();
    let in_target = |part: &Expr| ends[1].has(|other| other == part);
    let pairs = numbers
        .iter()
        .cartesian_product(&numbers)
        .in_order_of(|((old, _), (new, _))| (!in_target(new), in_target(old)));
    pairs.into_iter().find_map(|((old, own), (new, other))| {
        let gap = sheet
            .algebra
            .gap(&own[0], &other[0])
            .filter(|gap| (1..=REACH).contains(&gap.abs()) && own[1..] == other[1..])?;
        let (lower, power) =
            (if gap > 0 { &other[0] } else { &own[0] }, own.get(1).cloned().unwrap_or_else(|| Expr::int(1)));
        let terms = (1..=gap.abs()).map(|step| {
            sheet.algebra.tidy(&(Expr::int(gap.signum()) / sheet.algebra.index(&lower.plus(step)).pow(&power)))
        });
        Some(Rewriting::instance(old, sum_of(std::iter::once((*new).clone()).chain(terms))))
    })
}

/// Splits the last terms off a sum or product that runs further than another like it.
fn end_terms(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let folds = free_parts(ends)
        .into_iter()
        .filter_map(|part| Some((part, part.as_fold().filter(|fold| !fold.is_infinite())?)))
        .collect_vec();
    folds.iter().cartesian_product(&folds).find_map(|((long, own), (short, other))| {
        let gap = sheet.algebra.gap(&own.high, &other.high).filter(|gap| (1..=REACH).contains(gap))?;
        let cut = Expr::from(Fold { high: other.high.clone(), ..(*own).clone() });
        sheet.algebra.equal(&cut, short).then_some(())?;
        let all = std::iter::once((*short).clone())
            .chain((1..=gap).map(|step| sheet.algebra.term_at(own, &other.high.plus(step))));
        let split = if own.kind == FoldKind::Sum { Expr::add_all(all) } else { Expr::mul_all(all) };
        Some(Rewriting { changes: vec![((*long).clone(), split)], reason: say!(LastTerm) })
    })
}

/// Two sums that have the same terms, counted from another start or from the other end.
fn same_terms(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let (own, other) = (ends[0].as_fold()?, ends[1].as_fold()?);
    let (old, new) = (Expr::from(&own.index), Expr::from(&other.index));
    (own.kind == other.kind
        && own != other
        && sheet.algebra.equal(&(&own.high - &own.low), &(&other.high - &other.low)))
    .then_some(())?;
    let indices = [&new - &other.low + &own.low, &own.high - (&new - &other.low)];
    let index = indices.into_iter().find(|index| sheet.algebra.equal(&own.term(index), &other.body))?;
    let reason = if own.index == other.index {
        say!(Replace, old, sheet.algebra.index(&index))
    } else {
        say!(Put, equation(&old, &sheet.algebra.index(&index)))
    };
    Some(Rewriting { changes: vec![(ends[0].clone(), ends[1].clone())], reason })
}

/// `gcd(a, b) = gcd(a, b − a)`, where the second is there already.
fn euclid(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let all = free_parts(ends)
        .into_iter()
        .filter_map(|part| Some((part, part.as_call(Function::Gcd)?.iter().collect_tuple::<(_, _)>()?)))
        .collect_vec();
    all.iter().cartesian_product(&all).find_map(|(&(old, (a, b)), &(new, (c, d)))| {
        let reduces = |((kept, larger), (same, rest)): ((&Expr, &Expr), (&Expr, &Expr))| {
            sheet.algebra.equal(kept, same) && sheet.algebra.equal(&(larger - kept), rest)
        };
        let is_reduced = old != new && [(a, b), (b, a)].into_iter().cartesian_product([(c, d), (d, c)]).any(reduces);
        is_reduced.then(|| Rewriting { changes: vec![(old.clone(), new.clone())], reason: say!(Euclid) })
    })
}

/// `n(n−1)…(n−count+1)`
pub fn falling(sheet: &Sheet, top: &Expr, count: i64) -> Expr {
    Expr::mul_all((0..count).map(|step| sheet.algebra.index(&top.plus(-step))))
}

pub fn binomial(sheet: &Sheet, top: &Expr, bottom: &Expr) -> Expr {
    Expr::call(Function::Binomial, [sheet.algebra.index(top), sheet.algebra.index(bottom)])
}

fn small_binomials(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    Rewriting::everywhere(ends, say!(BinomialFormula), |part| {
        let [top, bottom] = part.as_call(Function::Binomial)? else { return None };
        let count =
            bottom.as_i64().or_else(|| sheet.algebra.gap(top, bottom)).filter(|count| (0..=REACH).contains(count))?;
        let product = sheet.algebra.term(&(falling(sheet, top, count) / Expr::int((1..=count).product())));
        Some(sheet.algebra.written(&product.sorted()))
    })
}

/// Pascal's rule, where both the coefficients that it gives are there already.
fn pascal(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let is_binomial = |term: &Expr| term.as_call(Function::Binomial).is_some();
    let terms = sheet.statement.sides().flat_map(Expr::terms).collect_vec();
    let is_the_claim = terms.len() == 3 && terms.iter().all(|term| is_binomial(term) && !term.is_closed());
    let parts = if is_the_claim { Vec::new() } else { free_parts(ends) };
    parts.iter().find_map(|part| {
        let [top, bottom] = part.as_call(Function::Binomial)? else { return None };
        let above = [bottom.plus(-1), bottom.clone()].map(|bottom| binomial(sheet, &top.plus(-1), &bottom));
        let found = above.iter().map(|wanted| {
            parts.iter().find(|part| part.as_call(Function::Binomial).is_some() && sheet.algebra.equal(part, wanted))
        });
        let sum = Expr::add_all(found.collect::<Option<Vec<_>>>()?.into_iter().map(|part| (*part).clone()));
        let law = Rewriting { changes: vec![((*part).clone(), sum)], reason: say!(Pascal) };
        sheet.algebra.equal(&law.applied(&ends[0]), &law.applied(&ends[1])).then_some(law)
    })
}

fn catalan(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    Rewriting::everywhere(ends, say!(CatalanFormula), |part| {
        let index = part.as_call(Function::Catalan)?.first()?;
        Some(binomial(sheet, &(Expr::int(2) * index), index) / sheet.algebra.index(&index.plus(1)))
    })
}

/// Binomial coefficients as factorials where those are defined, and otherwise by their ratio to a neighbour.
fn factorials(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let all =
        free_parts(ends).into_iter().filter_map(|part| Some((part, part.as_call(Function::Binomial)?))).collect_vec();
    let is_inside = |pair: &[Expr]| {
        sheet.knows(&pair[0], Relation::Ge, &pair[1]) && sheet.knows(&pair[1], Relation::Ge, &Expr::int(0))
    };
    let is_whole = |top: &Expr| {
        top.letters().is_subset(&sheet.scope.integers) && top.walk().all(|part| !matches!(part.node(), Node::Div(..)))
    };
    if all.iter().all(|(_, pair)| is_whole(&pair[0]) && is_inside(pair)) {
        return Rewriting::everywhere(ends, say!(InFactorials), |part| {
            let [top, bottom] = part.as_call(Function::Binomial)? else { return None };
            Some(sheet.algebra.tidy(&(top.factorial() / (bottom.factorial() * (top - bottom).factorial()))))
        });
    }
    let neighbour = all.iter().cartesian_product(&all).find_map(|((old, own), (_, other))| {
        let (across, down) = (sheet.algebra.gap(&own[0], &other[0])?, sheet.algebra.gap(&own[1], &other[1])?);
        let ratio = match (across, down) {
            (0, 1..=REACH) => (&own[0] - &own[1]).plus(1) / &own[1],
            (1..=REACH, 1..=REACH) => &own[0] / &own[1],
            _ => return None,
        };
        let lower = binomial(sheet, &own[0].plus(-across.min(1)), &own[1].plus(-1));
        Some(Rewriting::instance(old, sheet.algebra.product(&ratio, &lower)))
    });
    neighbour.or_else(|| {
        Rewriting::everywhere(ends, say!(InFactorials), |part| {
            let pair = part.as_call(Function::Binomial).filter(|pair| is_whole(&pair[0]) && is_inside(pair))?;
            Some(sheet.algebra.tidy(&(pair[0].factorial() / (pair[1].factorial() * (&pair[0] - &pair[1]).factorial()))))
        })
    })
}
