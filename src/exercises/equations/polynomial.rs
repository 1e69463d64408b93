//! Linear, quadratic and higher polynomial equations.

use itertools::Itertools;

use super::isolate::moving;
use super::step::{Deduction, Solver, Steps, line, one_side, related};
use crate::exercises::algebra::{factorise, square};
use crate::exercises::polynomials::collected;
use crate::exercises::question::Technique;
use crate::exercises::working::Lines;
use crate::explain::Say as Usual;
use crate::output::print::Math;
use crate::output::render::Step;
use crate::output::wording::{say, wording};
use crate::terms::shapes::{is_quotient, is_sum, negated, power, product, root, with_sign, without_sign};
use crate::terms::tree::{alike, signed_terms, sum_of};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Condition, Expr, Formula, Kind, Node, Relation};

wording! { Say {
    Expand: "expand the brackets", "on développe";
    Gather: "collect the terms in {0} on one side", "on regroupe les termes en {0} dans un membre";
    ZeroProduct: "a product is 0 when one of its factors is", "un produit est nul si l'un de ses facteurs l'est";
    Divide: "divide through by {0}", "on divise tout par {0}";
    Formula: "the quadratic formula, with {0}", "formule du discriminant, avec {0}";
    Discriminant: "the discriminant is {0}, which is negative", "le discriminant vaut {0}, qui est négatif";
    Hidden: "a quadratic in {0}", "une équation du second degré en {0}";
} }

impl Solver<'_> {
    pub fn polynomial(&mut self, left: &Expr, relation: Relation, right: &Expr) -> Steps {
        let (algebra, x) = (&self.working.algebra, Expr::from(self.unknown));
        let degree = algebra.degree(&(left - right), self.unknown)?;
        let is_once = left.walk().chain(right.walk()).filter(|part| **part == x).count() == 1;
        let is_square = left.has(|part| matches!(part.node(), Node::Pow(base, _) if is_sum(base)));
        let is_free_choice = matches!(self.working.asked, None | Some(Technique::CompletingTheSquare)) || is_square;
        let is_complex = self.working.conditions.contains(&Condition::Is(self.unknown.clone(), Kind::Complex));
        let is_once = is_once && !(is_complex && degree > 2);
        let has_parameters = (left - right).letters().len() > 1;
        if is_once
            && (degree > 1 && relation == Relation::Eq && is_free_choice
                || degree == 1 && (has_parameters || !is_sum(left) && !left.has(is_quotient) && !left.has(is_sum)))
            && let Some(lines) = self.isolate(left, relation, right)
        {
            return Some(lines);
        }
        let is_factorised = right.as_i64() == Some(0) && !is_sum(left) && degree > 1;
        if is_factorised {
            return self.zero_product(left, relation, right);
        }
        let has_fractions = signed_terms(left).iter().any(|term| term.has(is_quotient)) || !self.is_free(right);
        let cleared = self.clear_denominators(left, relation, right).filter(|_| has_fractions);
        cleared.or_else(|| self.tidied(left, relation, right)).or_else(|| match degree {
            0 | 1 => self.linear(left, relation, right),
            _ => self.higher(left, relation, right),
        })
    }

    /// Brackets that hold the unknown are opened, and then like terms are collected.
    fn tidied(&self, left: &Expr, relation: Relation, right: &Expr) -> Steps {
        let algebra = &self.working.algebra;
        let opens = |bracket: &Expr| !self.is_free(bracket);
        let terms = [algebra.multiplied_out(left, &opens)?, algebra.multiplied_out(right, &opens)?];
        let has_bracket = |side: &Expr| side.terms().iter().any(|term| term.has(|part| is_sum(part) && opens(part)));
        if has_bracket(left) || has_bracket(right) {
            return line(algebra.sum(&terms[0]), relation, algebra.sum(&terms[1]), Say::Expand);
        }
        let [new_left, new_right] = terms.map(|terms| algebra.sum(&collected(terms)));
        let is_shorter = |old: &Expr, new: &Expr| {
            new.terms().len() < old.terms().len() || !old.has(is_quotient) && new.size() + 1 < old.size()
        };
        (is_shorter(left, &new_left) || is_shorter(right, &new_right))
            .then(|| line(new_left, relation, new_right, Usual::Simplify))?
    }

    fn linear(&self, left: &Expr, relation: Relation, right: &Expr) -> Steps {
        let (algebra, x) = (&self.working.algebra, Expr::from(self.unknown));
        let (own, constants): (Vec<_>, Vec<_>) = signed_terms(left).into_iter().partition(|term| !self.is_free(term));
        let across = signed_terms(right).into_iter().filter(|term| !self.is_free(term)).collect_vec();
        if !across.is_empty() {
            let taken = sum_of(across.iter().map(negated));
            let [left, right] = [left, right].map(|side| {
                Some(
                    algebra
                        .sum(&collected(algebra.multiplied_out(&sum_of([side.clone(), taken.clone()]), &|_| false)?)),
                )
            });
            return line(
                left?,
                relation,
                right?,
                if let [only] = across.as_slice() { moving(only) } else { say!(Gather, &x) },
            );
        } else if !constants.is_empty() {
            let value = self.constant(&sum_of([right.clone(), sum_of(constants.iter().map(negated))]));
            return line(sum_of(own), relation, value, moving(&sum_of(constants)));
        } else if is_sum(left) {
            let factored = product([x.clone(), algebra.expanded(&(left / &x))]);
            return line(factored, relation, right.clone(), say!(Usual::TakeOut, &x));
        }
        self.divide(left, relation, right)
    }

    /// A product is 0 where a factor is.
    pub fn zero_product(&self, left: &Expr, relation: Relation, right: &Expr) -> Steps {
        (relation == Relation::Eq && right.as_i64() == Some(0)).then_some(())?;
        let size = without_sign(left).1;
        let bases = size.factors().iter().filter(|factor| !self.is_free(factor)).map(|factor| match factor.node() {
            Node::Pow(base, exponent) if exponent.as_i64() > Some(0) => base.clone(),
            _ => factor.clone(),
        });
        let bases = bases.unique().collect_vec();
        (bases != [left.clone()]).then_some(())?;
        let zeros = bases.into_iter().map(|base| related(base, relation, Expr::int(0)));
        Some(vec![Deduction::new(Formula::any(zeros), Say::ZeroProduct)])
    }

    fn higher(&mut self, left: &Expr, relation: Relation, right: &Expr) -> Steps {
        let (working, zero) = (self.working, Expr::int(0));
        let algebra = &working.algebra;
        let all = algebra.coefficients(&(left - right), self.unknown)?;
        if right.as_i64() != Some(0) {
            let is_flipped = without_sign(all.last()?).0;
            let whole = algebra.expanded(&with_sign(is_flipped, left - right));
            return line(whole, if is_flipped { relation.mirrored() } else { relation }, zero, one_side());
        }
        let numbers = all.iter().map(Expr::as_number).collect::<Option<Vec<_>>>();
        let content = numbers.iter().flatten().fold(Rational::ZERO, |unit, number| unit.gcd(number));
        let content = if without_sign(all.last()?).0 && relation == Relation::Eq { -content } else { content };
        if !content.is_one() && !content.is_zero() {
            return line(
                algebra.expanded(&(left / Expr::number(&content))),
                relation,
                zero,
                say!(Divide, Expr::number(&content)),
            );
        }
        let is_reducible = algebra
            .factors(left)?
            .powers
            .iter()
            .filter(|(base, _)| !self.is_free(base))
            .filter_map(|(_, power)| power.as_i64())
            .sum::<i64>()
            > 1;
        let technique = match (working.asked, all.len()) {
            (Some(asked @ (Technique::CompletingTheSquare | Technique::QuadraticFormula)), 3)
                if relation == Relation::Eq =>
            {
                asked
            }
            _ if is_reducible => Technique::Factorising,
            (_, 3) if relation == Relation::Eq => Technique::QuadraticFormula,
            _ => return self.hidden_quadratic(&numbers?, relation),
        };
        self.used = Some(technique);
        let mut lines = Lines::new(left);
        match technique {
            Technique::QuadraticFormula => return self.by_formula(&Expr::from(self.unknown), &all),
            Technique::CompletingTheSquare => square::complete(working, &mut lines)?,
            _ => factorise::factorise(working, &mut lines),
        }
        let each =
            lines.moves.into_iter().map(|step| Deduction::new(related(step.to, relation, Expr::int(0)), step.reason));
        Some(each.collect())
    }

    /// `x⁴ − 6x² + 2 = 0`
    fn hidden_quadratic(&self, numbers: &[Rational], relation: Relation) -> Steps {
        let half = numbers.len() / 2;
        let is_sparse = numbers.len() % 2 == 1
            && numbers.iter().enumerate().all(|(degree, number)| degree % half == 0 || number.is_zero());
        let (base, all) =
            (power(&self.unknown.into(), half as i64), numbers.iter().step_by(half).map(Expr::number).collect_vec());
        let mut lines = self.by_formula(&base, &all).filter(|_| is_sparse && relation == Relation::Eq)?;
        lines[0].reason =
            say!(Usual::Comma, self.working.line(say!(Hidden, &base)), self.working.line(lines[0].reason.clone()));
        Some(lines)
    }

    fn by_formula(&self, subject: &Expr, coefficients: &[Expr]) -> Steps {
        let (working, [c, b, a]) = (self.working, coefficients) else { return None };
        let spelt = Expr::add_all([power(b, 2), -Expr::mul_all([Expr::int(4), a.clone(), c.clone()])]);
        let discriminant = working.algebra.expanded(&spelt);
        let is_negative = working.knows(&discriminant, Relation::Lt, &Expr::int(0));
        if is_negative && !working.conditions.contains(&Condition::Is(self.unknown.clone(), Kind::Complex)) {
            return Some(vec![Deduction::new(
                Formula::FALSE,
                say!(Discriminant, Chain::new(spelt, Relation::Eq, discriminant)),
            )]);
        }
        let (first, below) = (negated(b), working.algebra.product(&Expr::int(2), a));
        let both = |size: &Expr| {
            [false, true].map(|is_less| sum_of([first.clone(), with_sign(is_less, size.clone())]) / &below)
        };
        let either = |values: [Expr; 2]| {
            Formula::any(values.into_iter().unique().map(|value| related(subject.clone(), Relation::Eq, value)))
        };
        let with_both_signs = |size: &Expr, shown: Expr, reason| {
            let top = Math::symbol('(').then(&first).then(Math::sign('±')).then(shown).then(Math::symbol(')'));
            let below =
                if below.size() > 1 { Math::symbol('(').then(&below).then(Math::symbol(')')) } else { (&below).into() };
            let display = Some(Step::new(subject, Relation::Eq, top.then(Math::symbol('/')).then(below)));
            Deduction { formula: either(both(size)), reason, display }
        };
        let size = if is_negative {
            product([Expr::letter("i"), root(negated(&discriminant), 2)])
        } else {
            root(discriminant.clone(), 2)
        };
        let named = ["a", "b", "c"]
            .into_iter()
            .zip([a, b, c])
            .map(|(name, value)| Chain::new(Expr::letter(name), Relation::Eq, value.clone()));
        let mut lines = vec![
            with_both_signs(&size, root(spelt, 2), say!(Formula, Math::list(named))),
            with_both_signs(&size, size.clone(), say!(Usual::WorkOut)),
        ];
        let values =
            both(&size).map(|value| if discriminant.letters().is_empty() { self.constant(&value) } else { value });
        if !alike(&values[0], &both(&size)[0]) {
            lines.push(Deduction::new(either(values), Usual::Simplify));
        }
        Some(lines)
    }
}
