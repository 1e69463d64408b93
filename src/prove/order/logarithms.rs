//! Inequalities by the tangents to `ln` and `exp`, and by taking logarithms.

use itertools::Itertools;

use crate::prove::search::{Effort, NO_METHOD, Search, Step};
use crate::terms::order::InOrder;
use crate::trusted::algebra::{Poly, Var};
use crate::trusted::expr::{Expr, Function, Node};
use crate::trusted::kernel::{Context, Goal, Is, Law, Multiple, Rule, Source, Statement};

/// The steps for an inequality between logarithms that stands for one between powers.
const LOGARITHM_STEPS: u64 = 1_000_000;

impl Search {
    /// Uses `ln x ≤ x − 1` or `eˣ ≥ 1 + x`.
    pub(super) fn by_tangent(&mut self, goal: &Goal) -> Step {
        let exponentials = goal.aim.poly.vars().into_iter().filter_map(|var| {
            let (_, exponent) = self.power_of(var).filter(|(base, _)| *self.expr(base).node() == Node::E)?;
            Some((var, Function::Exp, self.expr(&exponent)))
        });
        let logarithms = self.points_of_contact(&goal.aim.poly).into_iter().map(|(var, at)| (var, Function::Ln, at));
        let is_proved = logarithms.chain(exponentials).collect_vec().into_iter().any(|(var, function, at)| {
            self.succeeds(|search| {
                let known = search.with_tangent(goal, function, at)?;
                search.by_newest_bound(&known, var)
            })
        });
        if is_proved { Ok(()) } else { Err(NO_METHOD) }
    }

    /// For each logarithm, the `x` whose `ln x` may stand for it: its argument, over another's, or the product of the
    /// arguments to the leading weights that they have in the aim. Each may be turned over.
    fn points_of_contact(&self, aim: &Poly) -> Vec<(Var, Expr)> {
        let logarithm = |var: Var| Some((var, self.expr(&self.call_of(var, Function::Ln)?[0])));
        let (logarithms, one) = (aim.vars().into_iter().filter_map(logarithm).collect_vec(), Expr::int(1));
        let weighted = |(var, argument): &(Var, Expr)| {
            let weight = aim.coefficients(*var)[1].terms().last()?.1.to_i64().filter(|weight| weight.abs() < 4)?;
            Some(argument.pow(&Expr::int(weight)))
        };
        let product = logarithms.iter().map(weighted).collect::<Option<Vec<_>>>().filter(|all| all.len() > 2);
        let product = product.map(Expr::mul_all);
        let points = logarithms.iter().flat_map(|(var, own)| {
            let ratios = logarithms.iter().filter(|other| other.0 != *var).map(|other| own / &other.1);
            let alone = product.iter().chain([own]).flat_map(|at| [at.clone(), &one / at]);
            ratios.chain(alone).map(|at| (*var, at)).collect_vec()
        });
        points.collect()
    }

    /// Adds the bound that the tangent gives `ln` or `exp`. Away from the point of contact it is strict, since the same
    /// bound halfway there leaves a square over.
    fn with_tangent(&mut self, goal: &Goal, function: Function, at: Expr) -> Step<Goal> {
        let x = Expr::letter("x");
        let (law, contact, halfway) = match function {
            Function::Ln => (Law::LnTangent, 1, Expr::call(Function::Sqrt, [x.clone()])),
            _ => (Law::ExpTangent, 0, &x / Expr::int(2)),
        };
        if goal.aim.is != Is::Positive || !self.knows(&goal.context, &self.normal(&at.plus(-contact))?, Is::NonZero) {
            return self.step_by(goal, Self::law_rule(law, [at]), Self::prove);
        }
        let (premises, weak) = self.kernel.derive(&Context::default(), &Source::Law(law, vec![x.clone()]))?;
        let domain = premises.iter().map(|premise| self.kernel.statement(&premise.aim));
        let lemma = Source::Lemma {
            integers: Vec::new(),
            hypotheses: domain.chain([Statement::differ(&x, &Expr::int(contact))]).collect(),
            conclusion: Statement { is: Is::Positive, ..weak },
            values: vec![("x".into(), at)],
        };
        self.have_lemma(goal, lemma, Self::side, |search, goal| {
            let known = search.have_law(goal, law, [halfway.clone()])?;
            let fact = known.context.facts.len() - 1;
            let twice = Multiple { fact, factor: Expr::int(2), strict: false };
            let square = search.step(&known, Rule::Subtract(vec![twice]))?;
            let square = search.step(&square, Rule::Forget(fact))?;
            if function == Function::Ln {
                return search.prove(&square);
            }
            let cases = search.apply(&square, Rule::Cases(Statement::that(&x, Is::NonNegative)))?;
            cases.iter().zip([[Expr::int(0), halfway.clone()], [halfway, Expr::int(0)]]).try_for_each(|(case, ends)| {
                let known = search.have_law(case, Law::ExpIncreasing, ends)?;
                search.prove(&known)
            })
        })
    }

    /// Compares two products by their logarithms, where a base varies with its exponent, as in `(1 + 1/n)ⁿ < e`.
    pub(super) fn by_logarithms(&mut self, goal: &Goal) -> Step {
        let varies =
            |(base, exponent): (Poly, Poly)| self.expr(&exponent).letters().iter().any(|it| self.mentions(&base, it));
        let is_worth = || goal.aim.poly.vars().into_iter().filter_map(|var| self.power_of(var)).any(varies);
        if self.effort < Effort::Full || self.inductions > 0 || !is_worth() {
            return Err(NO_METHOD);
        }
        let terms = goal.aim.poly.terms().iter().in_order_of(|(_, weight)| weight.is_negative());
        let sides = terms.map(|(monomial, weight)| self.expr(&Poly::term(monomial.clone(), weight.abs())));
        let (larger, smaller) = sides.collect_tuple().ok_or(NO_METHOD)?;
        let ln = |side: &Expr| Expr::call(Function::Ln, [side.clone()]);
        let gap = self.normal(&(ln(&larger) - ln(&smaller)))?;
        let expanded = |search: &mut Self, gap: &Goal| search.reduced(gap).and_then(|(gap, _)| search.prove(&gap));
        let mut known = self.within(LOGARITHM_STEPS, |search| search.have(goal, &gap, goal.aim.is, expanded))?;
        self.note("logarithms");
        if goal.aim.is == Is::NonNegative {
            let opposite = self.step(&known, Rule::Contradict)?;
            return self.by_law(&opposite, Law::LnIncreasing, [larger, smaller]);
        }
        for side in [&larger, &smaller] {
            known = self.have_law(&known, Law::ExpLn, [side.clone(), Expr::int(1)])?;
        }
        self.by_law(&known, Law::ExpIncreasing, [ln(&smaller), ln(&larger)])
    }
}
