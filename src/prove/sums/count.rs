//! Counts of integer points, as nested sums over a box that holds them all.

use itertools::Itertools;

use crate::cas::{cone, grouped};
use crate::prove::search::{NO_METHOD, Search, Sheet, Step, Stuck};
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Chain, Expr, Function, Name, Node};
use crate::trusted::kernel::{Context, Goal, Is, Rule, Slice, Source, Statement};

const UNBOUNDED: Stuck = Stuck::Lacks("no bound was found for a counted letter");

/// The most inequalities that a projection may have.
const MOST_INEQUALITIES: usize = 400;

impl Search {
    pub(super) fn slice(&mut self, sheet: &mut Sheet, var: Var) -> Step {
        let source = self.slices(&sheet.context, &self.atom(var).expr.clone())?;
        let (premises, _) = self.kernel.derive(&sheet.context, &source)?;
        let ((), rules) = self.aside(|search| premises.iter().try_for_each(|premise| search.prove_bound(premise)))?;
        self.rewrite_proved(sheet, source, rules)?;
        self.note("summing over the counted letters");
        Ok(())
    }

    /// Shows that a count is finite, or that a series converges.
    pub fn existence(&mut self, goal: &Goal) -> Step {
        let expr = goal.written.clone().ok_or(NO_METHOD)?;
        if expr.is_analytic() {
            return self.tends(goal, &expr, 0);
        }
        if expr.as_fold().is_some() {
            let (source, rules) = self.convergence(&goal.context, &expr)?;
            self.trail.extend([Rule::Have(source)].into_iter().chain(rules));
            return Ok(());
        }
        let source = self.slices(&goal.context, &expr)?;
        self.apply(goal, Rule::Have(source))?.iter().try_for_each(|premise| self.prove_bound(premise))
    }

    fn prove_bound(&mut self, goal: &Goal) -> Step {
        if self.succeeds(|search| search.linear(goal)) || self.succeeds(|search| search.prove(goal)) {
            return Ok(());
        }
        // A bound that comes from a square, as in x² ≤ n², shows best from its opposite.
        let opposite = self.step(goal, Rule::Contradict)?;
        self.prove(&opposite)
    }

    /// Bounds for each counted letter in the letters before it, by eliminating those after it.
    fn slices(&mut self, context: &Context, count: &Expr) -> Step<Source> {
        let Node::Count(names, conditions) = count.node() else { return Err(NO_METHOD) };
        if names.is_empty() {
            return Err(NO_METHOD);
        }
        let (mut inside, mut indices) = (context.clone(), Vec::<Name>::new());
        for _ in names {
            indices.push(self.new_letter(&inside, "k", &[count]));
            inside = self.kernel.with_new_integer(&inside, &indices[indices.len() - 1], &[])?;
        }
        let renaming = names.iter().cloned().zip(indices.iter().map(Expr::from)).collect_vec();
        let links = conditions
            .iter()
            .flat_map(Chain::links)
            .map(|link| Ok::<_, Stuck>(Statement::of_link(link)?.map(|side| side.substitute_all(&renaming))));
        let hypotheses: Vec<Statement> = links.try_collect()?;
        let mut system = Vec::new();
        for fact in &self.kernel.assuming(&inside, &hypotheses)?.facts[context.facts.len()..] {
            let signs = [fact.poly.clone(), -&fact.poly].into_iter().take(match fact.is {
                Is::Zero => 2,
                Is::NonNegative | Is::Positive => 1,
                _ => 0,
            });
            system.extend(signs.flat_map(|poly| self.linear_consequences(poly, &indices)));
        }
        let mut levels = Vec::new();
        for index in indices.iter().rev() {
            let var = self.letter_var(index)?;
            let (about, rest): (Vec<Poly>, Vec<Poly>) =
                system.into_iter().unique().partition(|poly| poly.degree(var) > 0);
            let solved = about
                .iter()
                .filter_map(|poly| self.linear_in(poly, var))
                .map(|(slope, rest)| (slope.is_positive(), rest.scaled(&-slope.recip())));
            let (lows, highs): (Vec<_>, Vec<_>) = solved.partition(|(is_low, _)| *is_low);
            let [lows, highs] = [lows, highs].map(|bounds| bounds.into_iter().map(|(_, bound)| bound).collect_vec());
            system = rest
                .into_iter()
                .chain(lows.iter().cartesian_product(&highs).map(|(low, high)| high - low))
                .take(MOST_INEQUALITIES)
                .collect();
            // An equation leaves the letter one value.
            let fixed = lows.iter().find(|low| highs.contains(low)).map(|value| vec![value.clone()]);
            levels.push((index.clone(), fixed.clone().unwrap_or(lows), fixed.unwrap_or(highs)));
        }
        let mut known = context
            .facts
            .iter()
            .filter(|fact| matches!(fact.is, Is::NonNegative | Is::Positive))
            .map(|fact| fact.poly.clone())
            .collect_vec();
        known.push(Poly::int(1));
        let mut bounds = Vec::new();
        for (index, lows, highs) in levels.into_iter().rev() {
            let (low, high) = (self.tightest(&known, lows, 1)?, self.tightest(&known, highs, -1)?);
            let letter = Poly::var(self.letter_var(&index)?);
            known.extend([&letter - &low, &high - &letter]);
            let rounded = |function, bound: &Poly| {
                if self.is_evident_integer(&inside, bound) {
                    self.expr(bound)
                } else {
                    Expr::call(function, [self.expr(bound)])
                }
            };
            bounds.push(Slice { index, low: rounded(Function::Ceil, &low), high: rounded(Function::Floor, &high) });
        }
        Ok(Source::Slices { count: count.clone(), bounds })
    }

    /// The lower (or, with sign −1, upper) bound that is known to beat the most others.
    fn tightest(&self, known: &[Poly], bounds: Vec<Poly>, sign: i64) -> Step<Poly> {
        let mut best = None;
        for bound in &bounds {
            let mut beaten = 0;
            for other in bounds.iter().filter(|other| *other != bound) {
                beaten += usize::from(cone(&(bound - other).scaled(&sign.into()), known, &self.budget())?.is_some());
            }
            let merit = (beaten, bound.content().is_integer());
            if best.as_ref().is_none_or(|(best, _)| merit > *best) {
                best = Some((merit, bound.clone()));
            }
        }
        best.map(|(_, bound)| bound).ok_or(UNBOUNDED)
    }

    /// Inequalities, linear in the counted letters, that follow from `poly ≥ 0`.
    fn linear_consequences(&self, poly: Poly, indices: &[Name]) -> Vec<Poly> {
        let is_counted = |var: Var| indices.iter().any(|index| self.atom(var).expr.mentions(index));
        let absolute = poly
            .vars()
            .into_iter()
            .filter(|&var| is_counted(var))
            .find_map(|var| Some((self.call_of(var, Function::Abs)?, self.linear_in(&poly, var)?)));
        if let Some((inner, (slope, rest))) = absolute {
            let signs = [slope.clone(), -&slope].into_iter().filter(|_| slope.is_negative());
            return signs.flat_map(|sign| self.linear_consequences(&rest + inner[0].scaled(&sign), indices)).collect();
        }
        let groups = grouped(&poly, is_counted);
        let is_letter = |var: Var| self.letter_of(var).is_some();
        if groups.iter().all(|(monomial, factor)| {
            monomial.is_one()
                || (Poly::from(monomial.clone()).as_var().is_some_and(is_letter) && factor.as_constant().is_some())
        }) {
            return vec![poly];
        }
        // Under a sum of squares or of products, no integer exceeds the whole bound. The kernel checks the guess.
        let is_bounding = groups.iter().all(|(monomial, factor)| {
            monomial.is_one() || factor.as_constant().is_some_and(|value| value <= -Rational::ONE)
        });
        let Some((_, room)) = groups.iter().find(|(monomial, _)| monomial.is_one()).filter(|_| is_bounding) else {
            return Vec::new();
        };
        let letters = poly.vars().into_iter().filter(|&var| is_counted(var) && is_letter(var));
        letters.flat_map(|var| [room - Poly::var(var), room + Poly::var(var)]).collect()
    }
}
