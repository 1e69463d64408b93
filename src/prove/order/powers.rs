//! Inequalities with powers whose base varies or has no known sign.

use itertools::Itertools;

use crate::prove::search::{NO_METHOD, Search, Sheet, Split, Step};
use crate::terms::order::InOrder;
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Expr, Node};
use crate::trusted::kernel::{Fact, Goal, Is, Law, Multiple, Rule, Source, Statement};

/// An estimate of a power may be too rough for exponents below this, which are then taken one by one.
const SMALL_EXPONENTS: i64 = 4;

impl Search {
    /// The bases and exponents of the powers with a letter in the exponent.
    fn powers_in(&self, poly: &Poly) -> Vec<(Poly, Poly)> {
        let powers = poly.vars().into_iter().filter_map(|var| self.power_of(var));
        powers.filter(|(_, exponent)| exponent.as_constant().is_none()).collect()
    }

    /// The two bases and the lesser exponent, for each two powers whose exponents differ by a constant.
    fn comparable_powers(&self, poly: &Poly) -> Vec<[Poly; 3]> {
        let comparable = |pair: Vec<(Poly, Poly)>| {
            let ((first, own), (second, other)) = pair.into_iter().collect_tuple()?;
            let exponent = if Self::offset(&own, &other)? < 0 { own } else { other };
            (first != second).then_some([first, second, exponent])
        };
        self.powers_in(poly).into_iter().permutations(2).filter_map(comparable).collect()
    }

    /// Compares powers of different bases, as in `n^(n−1) ≥ (n−1)^(n−1)`.
    pub(super) fn by_comparing_powers(&mut self, goal: &Goal) -> Step {
        let is_proved = self.comparable_powers(&goal.aim.poly).into_iter().any(|arguments| {
            self.succeeds(|search| {
                let known = search.have_law(goal, Law::PowerMonotone, arguments.map(|poly| search.expr(&poly)))?;
                let (aligned, _) = search.reduced(&known)?;
                search.by_bounds(&aligned)
            })
        });
        if is_proved { Ok(()) } else { Err(NO_METHOD) }
    }

    /// Adds `−yⁿ ≤ xⁿ ≤ yⁿ` for a `y ≥ |x|` that is 1 or another base in the aim, by way of `(x²)ⁿ ≤ (y²)ⁿ`.
    pub(super) fn with_dominated_power(&mut self, goal: &Goal, var: Var) -> Step<Goal> {
        let (base, exponent) = self.power_of(var).filter(|it| it.0.as_constant().is_none()).ok_or(NO_METHOD)?;
        let others = self.powers_in(&goal.aim.poly).into_iter().filter(|other| other.1 == exponent);
        let numbers = others.filter_map(|(other, _)| other.as_constant()).filter(Rational::is_positive).in_order();
        let room = |size: &Rational| Poly::from(size * size) - &base * &base;
        let mut sizes = std::iter::once(Rational::ONE).chain(numbers);
        let size = sizes.find(|size| self.knows(&goal.context, &room(size), Is::NonNegative)).ok_or(NO_METHOD)?;
        let is_strict = self.entails(&goal.context, &exponent, Is::Positive)
            && self.knows(&goal.context, &room(&size), Is::Positive);
        let (law, is) =
            if is_strict { (Law::PowerIncreasing, Is::Positive) } else { (Law::PowerMonotone, Is::NonNegative) };
        let (x, y, n) = (self.expr(&base), Expr::number(&size), self.expr(&exponent));
        let (above, own) = (self.normal(&y.pow(&n))?, Poly::var(var));
        [&above + &own, &above - own].iter().try_fold(goal.clone(), |goal, bound| {
            self.have(&goal, bound, is, |search, goal| {
                let known = search.step(goal, Rule::Scale(y.pow(&n)))?;
                let known = search.have_law(&known, Law::Square, [x.clone()])?;
                let known = search.have_law(&known, law, [&x * &x, &y * &y, n.clone()])?;
                let known = search.have_law(&known, Law::PowerOfWholeProduct, [x.clone(), x.clone(), n.clone()])?;
                search.by_law(&known, Law::Square, [search.expr(bound)])
            })
        })
    }

    /// Where a base `x`, or the ratio of two, varies with the exponent `n`: `xⁿ ≥ 1 + n(x − 1)`, or `xⁿ ≤ e`.
    pub(super) fn by_estimating_a_power(&mut self, goal: &Goal) -> Step {
        let alone = self.powers_in(&goal.aim.poly).into_iter().filter(|_| self.inductions == 0);
        let mut ratios = self.comparable_powers(&goal.aim.poly);
        ratios.retain(|[top, bottom, _]| Self::offset(top, bottom).is_some_and(|gap| gap > 0));
        ratios.extend(alone.map(|(base, exponent)| [base, Poly::int(1), exponent]));
        ratios
            .retain(|[top, _, exponent]| self.expr(exponent).letters().iter().any(|letter| self.mentions(top, letter)));
        for [top, bottom, exponent] in &ratios {
            let (x, n) = (self.expr(top) / self.expr(bottom), self.expr(exponent));
            let var = self.normal(&self.expr(top).pow(&n))?.as_var().ok_or(NO_METHOD)?;
            let from_below = |search: &mut Self| {
                let known = search.step_by(goal, Rule::Have(bernoulli(x.clone(), n.clone())), Self::prove)?;
                search.by_newest_bound(&known, var)
            };
            let from_above = |search: &mut Self| {
                let bound = search.normal(&(Expr::new(Node::E) - x.pow(&n)))?;
                let known =
                    search.have(goal, &bound, Is::NonNegative, |search, goal| search.at_most_e(goal, &x, &n))?;
                search.by_newest_bound(&known, var)
            };
            if self.first_of(&[&from_below, &from_above]).is_ok() {
                return Ok(());
            }
        }
        let [.., exponent] = ratios.first().filter(|[_, bottom, _]| bottom.as_constant().is_none()).ok_or(NO_METHOD)?;
        let large = exponent.plus(-SMALL_EXPONENTS);
        if [&large, &-&large].into_iter().any(|side| self.entails(&goal.context, side, Is::NonNegative)) {
            return Err(NO_METHOD);
        }
        self.by_split(goal, &Split::Case(Fact { poly: large, is: Is::NonNegative }))
    }

    /// Proves `xⁿ ≤ e` from `x ≤ 1 + 1/n ≤ e^(1/n)`.
    fn at_most_e(&mut self, goal: &Goal, x: &Expr, n: &Expr) -> Step {
        let (e, step) = (Expr::new(Node::E), Expr::int(1) / n);
        let known = self.have(goal, &self.normal(&(step.plus(1) - x))?, Is::NonNegative, Self::prove)?;
        let known = self.have_law(&known, Law::ExpTangent, [step.clone()])?;
        let known = self.have_law(&known, Law::PowerMonotone, [x.clone(), e.pow(&step), n.clone()])?;
        self.by_law(&known, Law::Root, [e, n.clone()])
    }

    /// Replaces an atom by the bound that the newest fact gives it, and proves the rest.
    pub(super) fn by_newest_bound(&mut self, goal: &Goal, var: Var) -> Step {
        let (known, _) = self.reduced(goal)?;
        let fact = known.context.facts.len() - 1;
        let slope =
            |poly: &Poly| <[Poly; 2]>::try_from(poly.coefficients(var)).map(|[_, slope]| slope).or(Err(NO_METHOD));
        let factor = self.quotient(&slope(&known.aim.poly)?, &slope(&known.context.facts[fact].poly)?)?;
        let strict = known.aim.is == Is::Positive && known.context.facts[fact].is == Is::Positive;
        let multiple = Multiple { fact, factor: self.fraction_expr(&factor), strict };
        let rest = self.step(&known, Rule::Subtract(vec![multiple]))?;
        let rest = self.step(&rest, Rule::Forget(fact))?;
        let rest = self.cleared(&rest, &mut Sheet::of_goal(&rest, false))?;
        if rest.aim.poly.degree(var) > 0 { Err(NO_METHOD) } else { self.prove(&rest) }
    }
}

/// `xⁿ ≥ 1 + n(x − 1)` for `x ≥ 0`, as a lemma that is proved by induction like any other.
fn bernoulli(base: Expr, exponent: Expr) -> Source {
    let (x, n) = (Expr::letter("x"), Expr::letter("n"));
    Source::Lemma {
        integers: vec!["n".into()],
        hypotheses: [&x, &n].map(|letter| Statement::that(letter, Is::NonNegative)).into(),
        conclusion: Statement::at_least(&x.pow(&n), &(&n * x.plus(-1)).plus(1)),
        values: vec![("x".into(), base), ("n".into(), exponent)],
    }
}
