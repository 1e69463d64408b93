//! Variants of a question, whose numbers come out as nicely as the original's. Nothing here is trusted: each variant is
//! solved and proved afresh, and is set only if its answer has the same shape.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::cas::prime_powers;
use crate::exercises::{Answer, Goal, Question, Solution, Task};
use crate::explain::{Algebra, Term};
use crate::sample::Dice;
use crate::terms::order::InOrder;
use crate::terms::tree::{rewritten, sum_of};
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Expr, Formula, Function, Look, Name, Node, Proposition, Relation};

struct Drawing<'a> {
    algebra: Algebra,
    dice: &'a mut Dice,
    /// What each factor has become, so that one that cancelled still does.
    factors: BTreeMap<Expr, Expr>,
}

/// The question with a value in place of each parameter.
pub fn with_values(question: &Question, values: &[(Name, Expr)], budget: &Budget) -> Question {
    let algebra = Algebra::of([], budget);
    let is_filled = |part: &Expr| {
        part.children().iter().any(|child| values.iter().any(|(name, _)| child.as_letter() == Some(name)))
    };
    question.map(&mut |expr| {
        let tidied = rewritten(expr, &mut |part| {
            (is_filled(part) && matches!(part.node(), Node::Mul(_))).then(|| algebra.tidy(&part.substitute_all(values)))
        });
        tidied.substitute_all(values)
    })
}

pub fn varied(question: &Question, answer: &Answer, dice: &mut Dice, budget: &Budget) -> Question {
    let mut drawing = Drawing { algebra: Algebra::of(question.written(), budget), dice, factors: BTreeMap::new() };
    let mut varied = question.clone();
    match (&mut varied.goal, answer) {
        (Goal::Sequence(progression), _) => progression.terms = drawing.terms(&progression.terms),
        (Goal::Solve { formula, unknowns }, Answer::Solutions(solutions)) if question.definitions.is_empty() => {
            let redrawn = formula.map(|side| drawing.redrawn(side));
            *formula = drawing.through_a_point(&redrawn, unknowns, solutions).unwrap_or(redrawn);
        }
        _ => return question.map(&mut |expr| drawing.redrawn(expr)),
    }
    varied
}

impl Drawing<'_> {
    /// Other coefficients. Exponents, angles and the bases of logarithms stay.
    fn redrawn(&mut self, expr: &Expr) -> Expr {
        match expr.node() {
            Node::Number(value) => self.number(value, expr),
            Node::Pow(base, _) if base.as_i64() == Some(10) => expr.clone(),
            Node::Pow(base, exponent) if base.is_closed() && !exponent.is_closed() => base.pow(&self.redrawn(exponent)),
            Node::Pow(base, exponent) => self.redrawn(base).pow(exponent).with_look(expr.look().clone()),
            Node::Call(Function::Sqrt, arguments) if arguments[0].as_i64().is_some() => {
                self.surd(expr).unwrap_or_else(|| expr.clone())
            }
            Node::Call(Function::Ln, arguments) if arguments[0].as_number().is_some() => expr.clone(),
            Node::Div(top, bottom) if top.as_i64() == Some(1) => {
                (top / self.redrawn(bottom)).with_look(expr.look().clone())
            }
            Node::Add(_) => self.by_factors(expr).unwrap_or_else(|| expr.map_children(|term| self.redrawn(term))),
            Node::Derivative(_) | Node::Limit(_) | Node::Integral(_) | Node::Fold(_) => {
                let body = expr.scope().into_iter().cloned().collect_vec();
                expr.map_children(|part| if body.contains(part) { self.redrawn(part) } else { part.clone() })
                    .with_look(Look::Plain)
            }
            Node::Apply(..) | Node::Count(..) | Node::Call(Function::Root, _) => expr.clone(),
            _ => expr.map_children(|child| self.redrawn(child)),
        }
    }

    fn number(&mut self, value: &Rational, written: &Expr) -> Expr {
        let unit = Rational::ONE.gcd(value);
        let unit = (0..6)
            .map(|places| crate::terms::decimal::power_of_ten(-places))
            .find(|it| (&unit / it).is_integer())
            .unwrap_or(unit);
        match (value / &unit).to_i64() {
            Some(1) if unit.is_one() => Expr::int(self.dice.roll(1..=3)),
            Some(size @ 1..=1_000_000) => {
                let reach = (size / 3).max(3);
                self.algebra.number(&(Rational::from(self.dice.roll((size - reach).max(2)..=size + reach)) * unit))
            }
            _ => written.clone(),
        }
    }

    /// `√45` becomes `√20` or `√80`: the square factor changes, and the surd that is left does not.
    fn surd(&mut self, root: &Expr) -> Option<Expr> {
        let number = root.children()[0].as_i64().filter(|number| *number > 1)?;
        let rest: i64 =
            prime_powers(number).iter().filter(|(_, power)| power % 2 == 1).map(|(prime, _)| prime).product();
        (rest != number)
            .then(|| Expr::call(Function::Sqrt, [Expr::int(rest.saturating_mul(self.dice.roll(2..=7).pow(2)))]))
    }

    /// A polynomial that factorises is drawn factor by factor. A factor and its conjugate change together.
    fn by_factors(&mut self, sum: &Expr) -> Option<Expr> {
        let algebra = self.algebra.clone();
        let is_open =
            |term: &Expr| term.walk().all(|part| !matches!(part.node(), Node::Add(_) | Node::Div(..) | Node::Call(..)));
        (sum.terms().iter().all(is_open) && sum.terms().len() == algebra.expanded(sum).terms().len()).then_some(())?;
        let Term { coefficient, powers } = algebra.factors(sum).filter(|_| !sum.letters().is_empty())?;
        let mut drawn = |factor: &Expr| {
            let conjugate =
                if let [first, second] = factor.terms() { algebra.expanded(&(first - second)) } else { factor.clone() };
            let mirrored = self.factors.get(&conjugate).and_then(|new| {
                new.terms().iter().collect_tuple().map(|(first, second): (_, _)| algebra.expanded(&(first - second)))
            });
            let known = self.factors.get(factor).cloned().or(mirrored.filter(|_| sum.terms().len() == 2));
            let new = known.unwrap_or_else(|| Expr::add_all(factor.terms().iter().map(|term| self.redrawn(term))));
            self.factors.insert(factor.clone(), new.clone());
            new
        };
        let factors = powers.iter().map(|(factor, power)| drawn(factor).pow(power)).collect_vec();
        Some(algebra.expanded(&(Expr::number(&coefficient) * Expr::mul_all(factors))))
    }

    /// An arithmetic or quadratic sequence is shifted and tilted, and a geometric one scaled.
    fn terms(&mut self, terms: &[Expr]) -> Vec<Expr> {
        let algebra = &self.algebra;
        let is_geometric = terms.iter().tuple_windows().all(|(a, b, c)| algebra.equal(&(a * c), &(b * b)));
        let (first, second) = (self.dice.roll(2..=9), self.dice.roll(1..=4));
        let changed = |(term, place): (&Expr, i64)| {
            if is_geometric { Expr::int(first) * term } else { term.plus(first + second * place) }
        };
        terms.iter().zip(0..).map(|term| algebra.expanded(&changed(term))).collect()
    }

    /// Equations with one solution in whole numbers get constants that give them another such solution.
    fn through_a_point(&mut self, formula: &Formula, unknowns: &[Name], solutions: &Formula) -> Option<Formula> {
        let value = |chain: &Chain| {
            let (letter, _, value) = chain.as_link().filter(|(_, relation, _)| *relation == Relation::Eq)?;
            Some((letter.as_letter()?.clone(), value.as_i64()?))
        };
        let old = solutions
            .chains()
            .into_iter()
            .map(value)
            .collect::<Option<Vec<_>>>()
            .filter(|all| all.len() == unknowns.len())?;
        let point = old
            .into_iter()
            .map(|(letter, value)| (letter, Expr::int(value.saturating_add(self.dice.roll(-3..=3)))))
            .collect_vec();
        let algebra = &self.algebra;
        Some(formula.map_chains(&mut |chain| {
            let adjusted = chain.as_link().and_then(|(left, relation, right)| {
                let (constants, others): (Vec<_>, Vec<_>) =
                    right.terms().iter().cloned().partition(|term| term.as_number().is_some());
                let gap = algebra
                    .value(&(left - sum_of(others.clone())).substitute_all(&point))
                    .filter(|_| !constants.is_empty())?;
                Some(Chain::new(left.clone(), relation, sum_of(others.into_iter().chain([algebra.number(&gap)]))))
            });
            adjusted.unwrap_or_else(|| chain.clone())
        }))
    }
}

/// What makes an answer easy or hard to reach and to write.
#[derive(PartialEq)]
struct Shape {
    relations: usize,
    is_true: bool,
    has_fraction: bool,
    functions: Vec<Function>,
    brackets: usize,
}

/// Whether a variant's answer is of the same kind as the original's, with numbers that are not much larger.
pub fn is_as_nice(original: &Solution, variant: &Solution) -> bool {
    let sides = |solution: &Solution| match &solution.answer {
        Some(Answer::Value(value)) => vec![value.clone()],
        Some(Answer::Solutions(solutions)) => solutions.sides().cloned().collect(),
        None => Vec::new(),
    };
    let shape = |solution: &Solution| {
        let sides = sides(solution);
        let parts = || sides.iter().flat_map(Expr::walk);
        Shape {
            relations: sides.len(),
            is_true: matches!(&solution.answer, Some(Answer::Solutions(solutions)) if *solutions == Formula::TRUE),
            has_fraction: parts().any(|part| {
                matches!(part.node(), Node::Div(..)) || part.as_number().is_some_and(|it| !it.is_integer())
            }),
            functions: parts()
                .filter_map(|part| if let Node::Call(function, _) = part.node() { Some(*function) } else { None })
                .in_order()
                .collect(),
            brackets: parts().filter(|part| part.terms().len() > 1).count(),
        }
    };
    let largest = |solution: &Solution| {
        sides(solution).iter().flat_map(Expr::walk).filter_map(|part| Some(part.as_number()?.bits())).max().unwrap_or(0)
    };
    let slack = if matches!(original.task, Task::Solve | Task::Simplify | Task::Factorise) { 1 } else { 2 };
    variant.answer.is_some()
        && variant.method == original.method
        && shape(variant) == shape(original)
        && largest(variant) <= largest(original).max(3) * 5 / 4 + slack
}
