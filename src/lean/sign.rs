//! Signs and whole numbers: a term is written in a form in which what is wanted is plain to see.

use itertools::Itertools;

use super::scope::{Goal, Proof, Scope, Want};
use super::term::{Callee, Form, Operator, Term, fold_word};
use crate::cas::{cone, divide, factor};
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::expr::FoldKind;

/// The most products of known signs among which a combination is looked for.
const MOST_PRODUCTS: usize = 300;

/// A term that is known not to be negative, and its normal form.
#[derive(Clone)]
struct Signed {
    term: Term,
    poly: Poly,
    is_positive: bool,
}

impl Scope<'_> {
    /// Proves that a term is not zero, not negative or positive.
    pub fn sign(&mut self, goal: &Goal) -> Option<Proof> {
        if let Some(proof) = self.known.proved.get(goal) {
            return Some(proof.clone());
        }
        if !self.given_up.insert(goal.clone()) {
            return None;
        }
        let proof =
            self.deeper(|scope| scope.plain(goal).or_else(|| scope.by_form(goal)).or_else(|| scope.by_factors(goal)))?;
        Some(self.establish(goal, proof))
    }

    /// A proof that needs only the signs of sums, products and squares.
    pub fn plain(&self, goal: &Goal) -> Option<Proof> {
        use Want::{NonNegative, NonZero, Positive};
        if let Some(proof) = self.known.proved.get(goal) {
            return Some(proof.clone());
        }
        let of = |want: Want, term: &Term| self.plain(&want.of(term));
        let both = |lemma: &str, left, a, right, b| Some(format!("({lemma} {} {})", of(left, a)?, of(right, b)?));
        let by_form = || match (&goal.want, goal.term.form()) {
            (NonZero | Positive, Form::Numeral(value)) if value.is_zero() => None,
            (NonZero | Positive | NonNegative, Form::Numeral(_)) => Some("(by decide +kernel)".into()),
            (Positive, Form::Binary(Operator::Add, a, b)) => match of(Positive, b) {
                Some(last) => Some(format!("(add_pos {} {last})", of(NonNegative, a)?)),
                None => both("pos_add", Positive, a, NonNegative, b),
            },
            (Positive, Form::Binary(Operator::Mul, a, b)) => both("Rat.mul_pos", Positive, a, Positive, b),
            (Positive, Form::Binary(Operator::Div, a, b)) => both("div_pos", Positive, a, Positive, b),
            (Positive, Form::Pow(base, power)) => of(Positive, base)
                .map(|base| format!("(Rat.pow_pos {base})"))
                .or_else(|| Some(format!("(square_pos {})", of(NonZero, base).filter(|_| *power == 2)?))),
            (NonNegative, Form::Binary(Operator::Add, a, b)) => both("Rat.add_nonneg", NonNegative, a, NonNegative, b),
            (NonNegative, Form::Binary(Operator::Mul, a, b)) => both("Rat.mul_nonneg", NonNegative, a, NonNegative, b),
            (NonNegative, Form::Binary(Operator::Div, a, b)) => both("div_nonneg", NonNegative, a, Positive, b),
            (NonNegative, Form::Pow(_, 2)) => Some("square_nonneg".into()),
            (NonNegative, Form::Pow(base, _)) => Some(format!("(Rat.pow_nonneg {})", of(NonNegative, base)?)),
            _ => None,
        };
        let positive = self.known.proved.get(&Positive.of(&goal.term));
        match (&goal.want, positive) {
            (NonNegative, Some(positive)) => Some(format!("(Rat.le_of_lt {positive})")),
            (NonZero, Some(positive)) => Some(format!("(Rat.ne_of_gt {positive})")),
            _ => by_form(),
        }
    }

    /// Goes into a product, a power or an atom.
    fn by_form(&mut self, goal: &Goal) -> Option<String> {
        let want = &goal.want;
        let word = match want {
            Want::NonZero => "ne",
            Want::NonNegative => "nonneg",
            Want::Positive => "pos",
            Want::Zero | Want::MultipleOf(_) => return None,
        };
        match (want, goal.term.form()) {
            (Want::NonZero, Form::Binary(operator @ (Operator::Mul | Operator::Div), a, b)) => {
                Some(format!("{}_ne {} {}", operator.word(), self.sign(&want.of(a))?, self.sign(&want.of(b))?))
            }
            (Want::NonZero, Form::Neg(inner)) => Some(format!("neg_ne {}", self.sign(&want.of(inner))?)),
            (Want::NonZero, Form::Pow(base, _)) => Some(format!("pow_ne {}", self.sign(&want.of(base))?)),
            (Want::NonZero, Form::IntPow(base, _)) => Some(format!("zpow_ne {}", self.sign(&want.of(base))?)),
            (_, Form::IntPow(base, _)) => Some(format!("Rat.zpow_{word} {}", self.sign(&want.of(base))?)),
            (_, Form::Fold(range, kind, body)) if *kind == FoldKind::Product || *want == Want::NonNegative => {
                let each = self.for_each(range, |inner, k| inner.sign(&want.of(&body.with(&range.index, k))))?;
                Some(format!("{}_{word} {each}", fold_word(*kind)))
            }
            _ => None,
        }
    }

    /// The proof of a goal from that of the same thing about an equal term.
    pub fn via(&mut self, goal: &Goal, equal: &Term, proof: &str) -> Option<String> {
        let (equation, x) = (self.equal(&goal.term, equal)?, self.shared.fresh("x"));
        Some(format!("via (P := fun {x} : Rat => {}) {equation} {proof}", goal.want.of(&Term::letter(&x))))
    }

    fn by_factors(&mut self, goal: &Goal) -> Option<String> {
        let value = self.fraction(&goal.term)?;
        let (mut constant, top) = factor(&value.top, &self.shared.budget).ok()?;
        let mut sides = [Vec::new(), Vec::new()];
        for (side, factors) in [top, value.bottom].iter().enumerate() {
            let want = if side == 1 && goal.want == Want::NonNegative { &Want::Positive } else { &goal.want };
            for (factor, power) in factors {
                let own = self.shared.term(factor);
                if *want != Want::NonZero && power % 2 == 0 {
                    if *want == Want::Positive {
                        self.factor_non_zero(factor)?;
                    }
                    sides[side].push(own.pow(2).pow(power / 2));
                } else if *want == Want::NonZero {
                    sides[side].push(self.factor_non_zero(factor).map(|_| own.pow(*power))?);
                } else if self.factor_sign(factor, want).is_some() {
                    sides[side].push(own.pow(*power));
                } else {
                    sides[side].push(self.factor_sign(&-factor, want).map(|_| self.shared.term(&-factor).pow(*power))?);
                    constant = -constant;
                }
            }
        }
        let [top, bottom] = sides;
        let top = Term::product((!constant.is_one()).then(|| Term::number(&constant)).into_iter().chain(top));
        let product = goal.want.of(&if bottom.is_empty() { top } else { top.over(&Term::product(bottom)) });
        let proof = self.plain(&product).or_else(|| Some(format!("({})", self.by_form(&product)?)))?;
        if product == *goal { Some(proof) } else { self.via(goal, &product.term, &proof) }
    }

    fn factor_non_zero(&mut self, factor: &Poly) -> Option<Proof> {
        let (term, opposite) = (self.shared.term(factor), self.shared.term(&-factor));
        let goal = Want::NonZero.of(&term);
        if let Some(proof) = self.known.proved.get(&goal) {
            return Some(proof.clone());
        }
        let proof =
            self.by_form(&goal).or_else(|| self.as_divisor(factor)).or_else(|| self.never_zero(factor)).or_else(|| {
                let positive = self.factor_sign(factor, &Want::Positive).or_else(|| self.growing(factor));
                Some(format!("Rat.ne_of_gt {}", positive?))
            });
        let proof = proof.or_else(|| {
            let negative = self.factor_sign(&-factor, &Want::Positive)?;
            self.via(&goal, &opposite.negated(), &format!("(neg_ne (Rat.ne_of_gt {negative}))"))
        })?;
        Some(self.establish(&goal, proof))
    }

    /// The factor divides a term that a hypothesis says is not zero.
    fn as_divisor(&mut self, factor: &Poly) -> Option<String> {
        let facts = self.known.facts.iter().filter(|fact| matches!(fact.want, Want::NonZero | Want::Positive));
        facts.map(|fact| Want::NonZero.of(&fact.term)).collect_vec().into_iter().find_map(|fact| {
            let quotient = divide(&self.fraction(&fact.term).filter(|it| it.bottom.is_empty())?.top, factor)?;
            let product = self.shared.term(factor).times(&self.shared.term(&quotient));
            Some(format!("left_ne {} {}", self.equal(&fact.term, &product)?, self.plain(&fact)?))
        })
    }

    /// A factor such as `2k - 1` has no integer root.
    fn never_zero(&mut self, factor: &Poly) -> Option<String> {
        let step = (factor - Poly::from(factor.constant_term())).content();
        let integer =
            (self.is_integer_linear(factor) && !(factor.constant_term() / step).is_integer()).then_some(factor)?;
        let (goal, cast) = (Want::NonZero.of(&self.shared.term(factor)), self.shared.integer_term(integer).cast());
        self.via(&goal, &cast, "(mt Rat.intCast_eq_zero_iff.1 (by omega))")
    }

    /// A factor such as `2^k - 1` or `fib k` is positive by induction.
    fn growing(&mut self, factor: &Poly) -> Option<Proof> {
        let term = self.shared.term(factor);
        let grows = term.has(&|form| matches!(form, Form::IntPow(..) | Form::Call(Callee::Fib, _)));
        let is_open = term.has(&|form| matches!(form, Form::Fold(..) | Form::Call(Callee::Sequence(_), _)));
        (grows && !is_open).then(|| self.by_induction(&Want::Positive.of(&term), 1))?
    }

    /// Writes a polynomial as a sum of products of terms whose signs are known.
    fn factor_sign(&mut self, factor: &Poly, want: &Want) -> Option<Proof> {
        let goal = want.of(&self.shared.term(factor));
        if let Some(proof) = self.plain(&goal).or_else(|| self.by_form(&goal)) {
            return Some(self.establish(&goal, proof));
        }
        let known = self.known_signs(factor);
        let is_about_it = |signed: &&Signed| signed.poly.vars().iter().all(|var| factor.degree(*var) > 0);
        let sum = combination(factor, *want == Want::Positive, &known.iter().filter(is_about_it).collect_vec(), self)
            .or_else(|| combination(factor, *want == Want::Positive, &known.iter().collect_vec(), self))?;
        let proof = self.plain(&want.of(&sum))?;
        let proof = self.via(&goal, &sum, &proof)?;
        Some(self.establish(&goal, proof))
    }

    fn known_signs(&mut self, target: &Poly) -> Vec<Signed> {
        let mut known = Vec::new();
        for bound in self.known.bounds.clone().into_iter().filter(|bound| bound.as_constant().is_none()).unique() {
            let goal = Want::NonNegative.of(&self.shared.integer_term(&bound).cast());
            if !self.known.proved.contains_key(&goal) {
                self.establish(&goal, "Rat.intCast_nonneg.2 (by omega)");
            }
            known.push(Signed { term: goal.term, poly: bound, is_positive: false });
        }
        for fact in
            self.known.facts.clone().into_iter().filter(|it| matches!(it.want, Want::Positive | Want::NonNegative))
        {
            let value =
                self.fraction(&fact.term).filter(|value| value.bottom.is_empty() && value.top.total_degree() > 0);
            known.extend(value.map(|it| Signed {
                term: fact.term,
                poly: it.top,
                is_positive: fact.want == Want::Positive,
            }));
        }
        for var in target.vars() {
            let term = self.shared.atom(var);
            let shown = [Want::Positive, Want::NonNegative].into_iter().find(|want| {
                let goal = want.of(&term);
                self.known.proved.contains_key(&goal)
                    || self.by_form(&goal).map(|it| self.establish(&goal, it)).is_some()
            });
            known.extend(shown.map(|want| Signed { term, poly: Poly::var(var), is_positive: want == Want::Positive }));
        }
        let square =
            |root: Poly| Signed { term: self.shared.term(&root).pow(2), poly: &root * &root, is_positive: false };
        known.extend(completed_squares(target).into_iter().map(square));
        known
    }

    /// Proves that a polynomial in whole atoms is whole.
    pub fn whole(&self, term: &Term) -> Option<Proof> {
        Some(match term.form() {
            Form::Numeral(_) => "Whole.num".into(),
            Form::Cast(_) => "Whole.cast".into(),
            Form::Call(Callee::Fib, _) => "Whole.fib".into(),
            Form::Neg(inner) => format!("(Whole.neg {})", self.whole(inner)?),
            Form::Pow(base, _) => format!("(Whole.pow {})", self.whole(base)?),
            Form::Binary(operator, a, b) if *operator != Operator::Div => {
                format!("(Whole.{} {} {})", operator.word(), self.whole(a)?, self.whole(b)?)
            }
            Form::IntPow(base, exponent) if self.implies(&self.shared.linear(exponent)) => {
                format!("(Whole.zpow {} (by omega))", self.whole(base)?)
            }
            _ => return None,
        })
    }
}

/// The roots of the squares that completing the square takes out of a polynomial, one letter after another.
fn completed_squares(poly: &Poly) -> Vec<Poly> {
    let (mut rest, mut roots) = (poly.clone(), Vec::new());
    for var in poly.vars() {
        if let [_, middle, leading] = &rest.coefficients(var)[..]
            && let Some(leading) = leading.as_constant().filter(Rational::is_positive)
        {
            let root = Poly::var(var) + middle.scaled(&(&leading * Rational::from(2)).recip());
            rest = &rest - (&root * &root).scaled(&leading);
            roots.push(root.scaled(&root.content().recip()));
        }
    }
    roots
}

/// The target as a sum of positive multiples of products of the known terms.
fn combination(target: &Poly, is_strict: bool, known: &[&Signed], scope: &Scope) -> Option<Term> {
    let budget = &scope.shared.budget;
    let mut products = vec![(Vec::new(), Poly::int(1), true)];
    for signed in known {
        for place in 0..products.len() {
            let (factors, mut poly, is_positive) = products[place].clone();
            for power in 1.. {
                poly = poly.times(&signed.poly, budget).ok()?;
                let is_too_high = poly.total_degree() > target.total_degree()
                    || poly.vars().into_iter().any(|var| poly.degree(var) > target.degree(var).max(1));
                if is_too_high || products.len() >= MOST_PRODUCTS {
                    break;
                }
                let factors = [&factors[..], &[signed.term.pow(power)]].concat();
                products.push((factors, poly.clone(), is_positive && signed.is_positive));
            }
        }
    }
    let polys = products.iter().map(|(_, poly, _)| poly.clone()).collect_vec();
    let mut multipliers = cone(target, &polys, budget).ok()??;
    let positive = || products.iter().positions(|(.., is_positive)| *is_positive);
    if is_strict && positive().all(|place| multipliers[place].is_zero()) {
        let margin = Rational::new(1, 1000);
        multipliers = positive().take(4).find_map(|place| {
            let mut multipliers = cone(&(target - polys[place].scaled(&margin)), &polys, budget).ok()??;
            multipliers[place] = &multipliers[place] + &margin;
            Some(multipliers)
        })?;
    }
    let used = products.into_iter().zip(multipliers).filter(|(_, multiplier)| !multiplier.is_zero());
    let terms = used.map(|((factors, ..), multiplier)| {
        Term::product((!multiplier.is_one()).then(|| Term::number(&multiplier)).into_iter().chain(factors))
    });
    terms.reduce(|sum, term| sum.plus(&term))
}
