//! Bernoulli's polynomials are the antidifferences of the powers, which gives Faulhaber's formula for every exponent.

use itertools::Itertools;

use crate::prove::search::{Effort, NO_METHOD, Search, Step};
use crate::read::{bernoulli_number, bernoulli_polynomial, is_bernoulli_number};
use crate::trusted::algebra::{Poly, Var};
use crate::trusted::expr::{Expr, Fold, FoldKind, Function, Name};
use crate::trusted::kernel::{Goal, Is, Law, Rule, Source, Statement, Termwise};

impl Search {
    pub fn by_bernoulli_polynomials(&mut self, goal: &Goal) -> Step {
        let sums = if self.effort == Effort::Full { self.linear_sums(&goal.aim.poly) } else { Vec::new() };
        let (polynomials, others): (Vec<Var>, Vec<Var>) =
            sums.into_iter().partition(|var| self.atom(*var).expr.has(is_bernoulli_number));
        match others[..] {
            _ if polynomials.is_empty() => Err(NO_METHOD),
            [] => self.by_bernoulli_difference(goal, &polynomials),
            [powers] => self.first_of(&[&|search| search.with_powers_summed(goal, powers, false), &|search| {
                search.with_powers_summed(goal, powers, true)
            }]),
            _ => Err(NO_METHOD),
        }
    }

    /// The base and the exponent of the one power of this kind in a term.
    fn only_power(&self, term: &Poly, is_wanted: impl Fn(&Poly, &Poly) -> bool) -> Option<(Poly, Poly)> {
        let powers = term.vars().into_iter().filter_map(|var| self.power_of(var));
        powers.filter(|(base, exponent)| is_wanted(base, exponent)).exactly_one().ok()
    }

    /// Telescopes `Σ kᵖ` by `Bₚ₊₁(k)/(p + 1)`, or by its mirror image in `k = 1/2`.
    fn with_powers_summed(&mut self, goal: &Goal, sum: Var, is_mirrored: bool) -> Step {
        let fold = self.fold_of(sum).ok_or(NO_METHOD)?;
        let (range, term) = self.open_fold(&goal.context, &fold)?;
        let (base, exponent) = self.only_power(&term, |base, _| self.mentions(base, &range.index)).ok_or(NO_METHOD)?;
        let (x, mut degrees) = (self.expr(&base), (-1..=1).map(|shift| self.expr(&exponent.plus(shift))));
        let p = degrees.find(|p| self.normal(&x.pow(p)).is_ok_and(|power| power == term)).ok_or(NO_METHOD)?;
        let index = self.new_letter(&goal.context, "j", &[&x, &p]);
        let polynomial = |at: &Expr| bernoulli_polynomial(&p.plus(1), at, &index) / p.plus(1);
        let antidifference =
            if is_mirrored { Expr::int(-1).pow(&p.plus(1)) * polynomial(&(-&x).plus(1)) } else { polynomial(&x) };
        let parts = vec![(Expr::int(1), x.pow(&p))];
        let termwise =
            Termwise { index: range.index, low: fold.low, high: fold.high, parts, antidifference, is: Is::Zero };
        let summed = self.step_by(goal, Rule::Rewrite(Source::Termwise(termwise)), Self::prove)?;
        self.note("Bernoulli's polynomials");
        self.prove(&summed)
    }

    /// Rewrites `Bₘ(x + 1)` as `Bₘ(x) + m·xᵐ⁻¹`, where the aim has both polynomials.
    fn by_bernoulli_difference(&mut self, goal: &Goal, polynomials: &[Var]) -> Step {
        let mut points = Vec::new();
        for fold in polynomials.iter().filter_map(|var| self.fold_of(*var)) {
            let (range, term) = self.open_fold(&goal.context, &fold)?;
            let power = self.only_power(&term, |_, exponent| self.mentions(exponent, &range.index));
            points.push((power.map_or(Poly::int(1), |(base, _)| base), range.high));
        }
        let is_step =
            |pair: &Vec<(Poly, Poly)>| pair[0].1 == pair[1].1 && Self::offset(&pair[1].0, &pair[0].0) == Some(1);
        let (x, degree) = points.into_iter().permutations(2).find(is_step).ok_or(NO_METHOD)?.swap_remove(0);
        let goal = self.except(goal, &degree.plus(-1), Is::NonNegative)?;
        let [p, at] = ["p", "x"].map(Expr::letter);
        let polynomial = |at: &Expr| bernoulli_polynomial(&p.plus(1), at, &"k".into());
        let lemma = Source::Lemma {
            integers: vec!["p".into()],
            hypotheses: vec![Statement::that(&p, Is::NonNegative)],
            conclusion: Statement::equal(&polynomial(&at.plus(1)), &(polynomial(&at) + p.plus(1) * at.pow(&p))),
            values: vec![("p".into(), self.expr(&degree.plus(-1))), ("x".into(), self.expr(&x))],
        };
        let rest = self.step_by(&goal, Rule::Rewrite(lemma), |search, premise| {
            if search.linear_sums(&premise.aim.poly).is_empty() {
                search.side(premise)
            } else {
                search.bernoulli_lemma(premise)
            }
        })?;
        self.prove(&rest)
    }

    /// Expands each `(x + 1)ᵏ − xᵏ` and collects the powers of `x`. The numbers' own rule then leaves only the highest.
    fn bernoulli_lemma(&mut self, goal: &Goal) -> Step {
        let ([p, x, k], int) = (["p", "x", "k"].map(Expr::letter), Expr::int);
        let m = p.plus(1);
        let choose = |top: &Expr, bottom: &Expr| Expr::call(Function::Binomial, [top.clone(), bottom.clone()]);
        let sum = |index: &str, low: Expr, high: &Expr, body: &dyn Fn(&Expr) -> Expr| {
            let index = Name::from(index);
            Fold { kind: FoldKind::Sum, body: body(&(&index).into()), index, low, high: high.clone() }
        };
        let weight = |k: &Expr| choose(&m, k) * bernoulli_number(&(&m - k));
        let expansion = |k: &Expr| Expr::from(sum("j_0", int(0), &k.plus(-1), &|j| choose(k, j) * x.pow(j)));
        let terms = [(1, x.plus(1).pow(&k)), (-1, x.pow(&k)), (-1, expansion(&k))];
        let parts = terms.map(|(sign, power)| (int(sign), weight(&k) * power)).into();
        let termwise =
            Termwise { index: "k".into(), low: int(0), high: m.clone(), parts, antidifference: int(0), is: Is::Zero };
        let expanded = self.step_by(goal, Rule::Rewrite(Source::Termwise(termwise)), |search, term| {
            search.without_factor(term, weight(&k), x.plus(1).pow(&k) - x.pow(&k) - expansion(&k))
        })?;
        let exchanged = self.exchanged(&expanded, &sum("k", int(0), &m, &|k| weight(k) * expansion(k)))?;

        let column = |j: &Expr| Expr::from(sum("k_0", j.plus(1), &m, &|k| weight(k) * choose(k, j) * x.pow(j)));
        let rule =
            |j: &Expr| Expr::from(sum("k_0", int(0), &(&p - j), &|i| choose(&(&m - j), i) * bernoulli_number(i)));
        let collected = |j: &Expr| x.pow(j) * choose(&m, j) * rule(j);
        let by_powers = self.with_terms(&exchanged, &sum("j_0", int(0), &p, &column), collected, Self::prove)?;
        let all = sum("j_0", int(0), &p, &collected);
        let peeled = self.step(&by_powers, Rule::Rewrite(Source::Law(Law::LastTerm, vec![all.clone().into()])))?;
        let highest = self.with_terms(&peeled, &Fold { high: p.plus(-1), ..all }, |_| int(0), Self::by_defining_sum)?;
        self.prove(&highest)
    }

    /// Proves that a product is 0 because its second factor is.
    fn without_factor(&mut self, goal: &Goal, first: Expr, second: Expr) -> Step {
        let rest = self.step(goal, Rule::Factor(first, second))?;
        self.prove(&rest)
    }
}
