//! Simultaneous equations, by elimination or substitution, and then back through the unknowns.

use itertools::Itertools;

use super::deduce::{cases, deduce, is_finite, shown};
use super::step::{Solver, related};
use crate::exercises::form::is_solved;
use crate::exercises::polynomials::collected;
use crate::exercises::question::Technique;
use crate::exercises::working::Working;
use crate::explain::{Say as Usual, Term};
use crate::output::render::{Line, prose};
use crate::output::wording::{Phrase, say, wording};
use crate::terms::order::{InOrder, OrderBy};
use crate::terms::shapes::{negated, product, with_sign};
use crate::terms::tree::{alike, sum_of};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Formula, Name, Relation};

wording! { Say {
    Numbered: "{0}  {1}", "{0}  {1}";
    Rearranged: "rearrange {0}", "on réécrit {0}";
    Into: "substitute {0} into {1}", "on reporte {0} dans {1}";
    PutBack: "Put {0} into {1}:", "On reporte {0} dans {1} :";
    Dependent: "So the equations are not independent, and {0} can have any value.", "Les équations ne sont donc pas indépendantes, et {0} est quelconque.";
} }

#[derive(Clone)]
struct Equation {
    number: usize,
    left: Expr,
    right: Expr,
}

impl Equation {
    fn label(&self) -> Line {
        format!("({})", self.number).into()
    }

    fn formula(&self) -> Formula {
        related(self.left.clone(), Relation::Eq, self.right.clone())
    }

    fn mentions(&self, unknown: &Name) -> bool {
        self.left.mentions(unknown) || self.right.mentions(unknown)
    }
}

struct System<'a> {
    working: &'a mut Working,
    whole: &'a Formula,
    count: usize,
}

type Values = Vec<(Name, Expr)>;

pub fn is_system(formula: &Formula) -> bool {
    matches!(formula, Formula::And(_)) && is_finite(formula)
}

pub fn solve(working: &mut Working, formula: &Formula, unknowns: &[Name]) -> Option<Formula> {
    let Formula::And(parts) = formula else { return None };
    let mut system = System { working, whole: formula, count: 0 };
    let mut equations = Vec::new();
    for part in parts {
        let (left, _, right) = part.as_chain()?.as_link().filter(|(_, relation, _)| *relation == Relation::Eq)?;
        equations.push(system.numbered(left.clone(), right.clone(), None)?);
    }
    let (mut open, mut pivots) = (unknowns.to_vec(), Vec::new());
    while equations.len() > 1 && open.len() > 1 {
        system.working.gap();
        let is_given = |equation: &Equation| equation.left.as_letter().is_some_and(|it| !equation.right.mentions(it));
        let substitutes = match system.working.asked {
            Some(asked) => asked == Technique::Substitution,
            None => equations.iter().any(is_given),
        };
        let eliminated = if substitutes { None } else { system.eliminate(&equations, &open) };
        let (unknown, pivot, rest) = eliminated.or_else(|| system.substitute(&equations, &open))?;
        open.retain(|own| *own != unknown);
        pivots.push((unknown, pivot));
        equations = rest;
    }
    let last = equations.iter().find(|equation| !system.working.algebra.equal(&equation.left, &equation.right));
    let mut branches: Vec<Values> = vec![Vec::new()];
    match last {
        Some(equation) => {
            let unknown = open.iter().find(|unknown| equation.mentions(unknown)).unwrap_or(open.first()?);
            branches = system
                .values(&equation.formula(), unknown)?
                .into_iter()
                .map(|value| vec![(unknown.clone(), value)])
                .collect();
        }
        None => system.working.say(say!(Dependent, system.working.language.listed(&open))),
    }
    for (unknown, pivot) in pivots.iter().rev() {
        let mut longer = Vec::new();
        for known in branches {
            let put = pivot.formula().map(|side| side.substitute_all(&known));
            if known.is_empty() {
                system.working.gap();
                system.working.state(
                    shown(&put),
                    say!(Numbered, pivot.label(), ""),
                    formula.clone().implies(put.clone()),
                )?;
            } else {
                system.working.say(say!(PutBack, system.working.language.listed(settings(&known)), pivot.label()));
                let premises = Formula::all([formula.clone()].into_iter().chain(settings(&known).map(Formula::from)));
                system.working.state(shown(&put), Usual::Nothing, premises.implies(put.clone()))?;
            }
            longer.extend(
                system
                    .values(&put, unknown)?
                    .into_iter()
                    .map(|value| [vec![(unknown.clone(), value)], known.clone()].concat()),
            );
        }
        branches = longer;
    }
    Some(Formula::any(
        branches
            .into_iter()
            .map(|values| Formula::all(settings(&values.into_iter().in_order().collect_vec()).map(Formula::from))),
    ))
}

fn settings(values: &[(Name, Expr)]) -> impl Iterator<Item = Chain> + use<> {
    values.iter().map(|(name, value)| Chain::new(name.into(), Relation::Eq, value.clone())).collect_vec().into_iter()
}

impl System<'_> {
    /// Writes an equation with its number. One that has a reason is proved from the system.
    fn numbered(&mut self, left: Expr, right: Expr, reason: Option<Phrase>) -> Option<Equation> {
        self.count += 1;
        let equation = Equation { number: self.count, left, right };
        let theorem = match reason {
            Some(_) => Some(self.working.prove(self.whole.clone().implies(equation.formula()))?),
            None => None,
        };
        let reason =
            say!(Numbered, equation.label(), reason.map(|reason| self.working.line(reason)).unwrap_or_default());
        self.working.write(shown(&equation.formula()), reason, theorem);
        Some(equation)
    }

    /// Solves one equation for one unknown.
    fn values(&mut self, equation: &Formula, unknown: &Name) -> Option<Vec<Expr>> {
        let reached = deduce(self.working, equation, unknown).0;
        is_solved(&reached, std::slice::from_ref(unknown)).then_some(())?;
        cases(&reached).iter().map(|case| Some(case.as_chain()?.as_link()?.2.clone())).collect()
    }

    /// The terms with unknowns on the left with whole coefficients, and the rest on the right.
    fn arranged(&self, equation: &Equation, open: &[Name]) -> Option<(Vec<Term>, Expr)> {
        let algebra = &self.working.algebra;
        let whole = algebra.expanded(&(&equation.left - &equation.right));
        let mut terms = collected(algebra.multiplied_out(&whole, &|_| true)?);
        let scale = terms.iter().fold(Rational::ONE, |unit, term| unit.gcd(&term.coefficient)).recip();
        terms.iter_mut().for_each(|term| term.coefficient = &term.coefficient * &scale);
        let (mut own, rest): (Vec<_>, Vec<_>) =
            terms.into_iter().partition(|term| open.iter().any(|unknown| algebra.written(term).mentions(unknown)));
        own.order_by(|term| term.powers.clone());
        Some((own, algebra.expanded(&negated(&algebra.sum(&rest)))))
    }

    /// Takes out an unknown that stands in one kind of term only, by the smallest multiples.
    fn eliminate(&mut self, equations: &[Equation], open: &[Name]) -> Option<(Name, Equation, Vec<Equation>)> {
        let algebra = self.working.algebra.clone();
        let rows = equations.iter().map(|equation| self.arranged(equation, open)).collect::<Option<Vec<_>>>()?;
        let column = |unknown: &Name| {
            let mentions = |term: &&Term| algebra.written(term).mentions(unknown);
            let kind = rows
                .iter()
                .flat_map(|(terms, _)| terms)
                .filter(mentions)
                .map(|term| &term.powers)
                .all_equal_value()
                .ok()?;
            let each = rows
                .iter()
                .map(|(terms, _)| terms.iter().find(mentions).map_or(Rational::ZERO, |term| term.coefficient.clone()));
            (kind.len() == 1).then(|| (unknown.clone(), each.collect_vec()))
        };
        let cost = |column: &[Rational]| {
            column.iter().filter(|it| !it.is_zero()).fold(Rational::ONE, |all, it| (&all * it).abs() / all.gcd(it))
        };
        let (unknown, column) = open.iter().rev().filter_map(column).min_by_key(|(_, column)| cost(column))?;
        let mut equations = equations.to_vec();
        for (equation, (terms, right)) in equations.iter_mut().zip(&rows) {
            let left = algebra.sum(terms);
            if !alike(&left, &equation.left) || !algebra.equal(right, &equation.right) {
                *equation = self.numbered(left, right.clone(), Some(say!(Rearranged, equation.label())))?;
            }
        }
        let place = column.iter().enumerate().filter(|(_, it)| !it.is_zero()).min_by_key(|(_, it)| it.abs())?.0;
        let (pivot, mut rest) = (equations[place].clone(), Vec::new());
        for (other, own) in equations.iter().zip(&column).filter(|(other, _)| other.number != pivot.number) {
            if own.is_zero() {
                rest.push(other.clone());
                continue;
            }
            let unit = own.gcd(&column[place]);
            let (times, pivot_times) = (column[place].abs() / &unit, own.abs() / &unit);
            let is_subtracted = own.is_negative() == column[place].is_negative();
            let combined = |own: &Expr, pivot: &Expr| {
                algebra.expanded(&sum_of([
                    product([Expr::number(&times), own.clone()]),
                    with_sign(is_subtracted, Expr::number(&pivot_times) * pivot),
                ]))
            };
            let scaled = |times: &Rational, equation: &Equation| {
                prose![if times.is_one() { String::new() } else { format!("{times}×") }, equation.label()]
            };
            let how =
                prose![scaled(&times, other), if is_subtracted { " − " } else { " + " }, scaled(&pivot_times, &pivot)];
            let (left, right) = (combined(&other.left, &pivot.left), combined(&other.right, &pivot.right));
            rest.push(self.numbered(left, right, Some(say!(Usual::Itself, how)))?);
        }
        self.working.used = Some(Technique::Elimination);
        Some((unknown, pivot, rest))
    }

    /// Makes the easiest unknown the subject of one equation, and puts it into the others.
    fn substitute(&mut self, equations: &[Equation], open: &[Name]) -> Option<(Name, Equation, Vec<Equation>)> {
        let algebra = self.working.algebra.clone();
        let options = equations.iter().cartesian_product(open).filter_map(|(equation, unknown)| {
            let [offset, slope] =
                algebra.coefficients(&(&equation.left - &equation.right), unknown)?.try_into().ok()?;
            let is_given = equation.left.as_letter() == Some(unknown) && !equation.right.mentions(unknown);
            let solver = Solver { working: self.working, unknown, used: None };
            let value = if is_given { equation.right.clone() } else { solver.constant(&(negated(&offset) / &slope)) };
            Some(((!is_given, slope.as_number().is_none(), value.size()), equation, unknown, value))
        });
        let ((is_rearranged, ..), source, unknown, value) = options.min_by_key(|(cost, ..)| *cost)?;
        let pivot = match is_rearranged {
            true => self.numbered(unknown.into(), value.clone(), Some(say!(Rearranged, source.label())))?,
            false => source.clone(),
        };
        let mut rest = Vec::new();
        for other in equations.iter().filter(|other| other.number != source.number) {
            let [left, right] = [&other.left, &other.right].map(|side| side.substitute(unknown, &value));
            let reason = say!(Into, pivot.label(), other.label());
            rest.push(if other.mentions(unknown) { self.numbered(left, right, Some(reason))? } else { other.clone() });
        }
        self.working.used = self.working.used.or(Some(Technique::Substitution));
        Some((unknown.clone(), pivot, rest))
    }
}
