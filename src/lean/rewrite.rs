//! Rewrites powers, sequences, sums and products in terms of as few atoms as will do.

use num_integer::Integer;

use super::scope::{Proof, Scope, Want};
use super::term::{Callee, Form, Range, Term, fold_word};
use super::translate::Letters;
use crate::cas::{divide, factor};
use crate::prove::telescoper;
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::expr::{Chain, Claim, Condition, Expr, FoldKind, Kind, Name, Relation};
use crate::trusted::limits::LEAN_EXPONENT;

/// A sum of at most this many terms is written out at once. One of up to `LONG` is written out as a last resort.
const SHORT: i64 = 4;
const LONG: i64 = 64;

/// The steps for finding one antidifference.
const TELESCOPING_STEPS: u64 = 1_000_000;

/// A simpler term, and the proof of the equation.
type Rewrite = Option<(Term, String)>;

fn by(simpler: Term, lemma: &str) -> Rewrite {
    Some((simpler, format!("{lemma} (by omega)")))
}

/// The index of the prelude's own sums and products.
fn own_index() -> Name {
    "i₀".into()
}

impl Scope<'_> {
    /// The simpler term that this one is proved equal to, unless it is an atom.
    pub fn rewritten(&mut self, term: &Term) -> Option<Term> {
        if let Some((_, simpler)) = self.known.rewrites.get(term) {
            return Some(simpler.clone());
        }
        self.note_index(term);
        let (mut simpler, proof) = self.deeper(|scope| scope.rewrite(term))?;
        let mut proof = self.have_equal(term, &simpler, proof);
        // Collecting like terms at each step keeps a recurrence from branching.
        if matches!(term.form(), Form::Call(Callee::Fib | Callee::Sequence(_), _)) && simpler.children().len() > 1 {
            let fraction = self.deeper(|scope| scope.normal(&simpler))?;
            let collected = self.fraction_term(&fraction);
            if let Some(collecting) = self.equal(&simpler, &collected) {
                proof = self.have_equal(term, &collected, format!("{proof}.trans {collecting}"));
                simpler = collected;
            }
        }
        self.known.rewrites.insert(term.clone(), (proof, simpler.clone()));
        self.known.revision += 1;
        Some(simpler)
    }

    /// The term with its indices left out, and those. A lower bound is negated, since it steps up.
    fn indices(&self, term: &Term) -> Vec<(Term, Poly)> {
        let (zero, linear) = (Term::int(0), |integer| self.shared.linear(integer));
        match term.form() {
            Form::IntPow(base, exponent) => vec![(base.int_pow(&zero), linear(exponent))],
            Form::Call(Callee::Fib, index) => vec![(Term::call(Callee::Fib, &zero), linear(index))],
            // Sequences may be defined by one another, so they step down together.
            Form::Call(Callee::Sequence(_), index) => vec![(zero, linear(index))],
            Form::Fold(range, kind, body) => {
                let bare = |side| {
                    Form::Fold(Range { low: Term::int(side), high: zero.clone(), ..range.clone() }, *kind, body.clone())
                };
                vec![(bare(0).into(), linear(&range.high)), (bare(1).into(), -linear(&range.low))]
            }
            _ => Vec::new(),
        }
    }

    fn note_index(&mut self, term: &Term) {
        for (bare, index) in self.indices(term) {
            let offset = index.constant_term();
            let lowest = self.known.lowest.entry((bare, varying(&index))).or_insert_with(|| offset.clone());
            if offset < *lowest {
                *lowest = offset;
                self.known.revision += 1;
            }
        }
    }

    pub fn note_indices(&mut self, term: &Term) {
        self.note_index(term);
        if !matches!(term.form(), Form::Fold(..)) {
            term.children().into_iter().for_each(|child| self.note_indices(child));
        }
    }

    /// Whether one of the term's indices is at least so far above the lowest of its kind.
    fn can_step(&self, term: &Term, which: usize, steps: i64) -> bool {
        self.indices(term).into_iter().nth(which).is_some_and(|(bare, index)| {
            let lowest = self.known.lowest.get(&(bare, varying(&index)));
            lowest.is_some_and(|lowest| index.constant_term() - lowest >= steps.into())
        })
    }

    fn shifted(&self, integer: &Term, by: i64) -> Term {
        self.shared.integer_term(&self.shared.linear(integer).plus(by))
    }

    fn rewrite(&mut self, term: &Term) -> Rewrite {
        let (i, one) = (Term::letter(&own_index()).cast(), Term::int(1));
        let up_to = |high: &Term, kind, body| {
            Term::from(Form::Fold(Range { index: own_index(), low: one.clone(), high: high.clone() }, kind, body))
        };
        match term.form() {
            Form::IntPow(base, exponent) => self.power(term, base, exponent),
            Form::Fold(range, kind, body) => self.fold(term, range, *kind, body),
            Form::Call(Callee::Factorial, n) => Some((up_to(n, FoldKind::Product, i), "factorial_eq".into())),
            Form::Call(Callee::Harmonic(order), n) => {
                Some((up_to(n, FoldKind::Sum, one.over(&Form::Pow(i, *order).into())), "harmonic_eq".into()))
            }
            Form::Call(Callee::Lucas, n) => {
                let fib = |index| Term::call(Callee::Fib, &index);
                Some((fib(n.minus(&one)).plus(&fib(n.plus(&one))), "lucas_eq".into()))
            }
            Form::Call(Callee::Catalan, n) => {
                let central = Term::from(Form::Binomial(Term::int(2).times(&n.cast()), n.clone()));
                Some((central.over(&n.cast().plus(&one)), "catalan_eq".into()))
            }
            Form::Call(Callee::Fib, n) => self.fib(term, n).or_else(|| self.same_index(Callee::Fib, "fib", n)),
            Form::Call(callee @ Callee::Sequence(name), n) => {
                self.sequence(term, name, n).or_else(|| self.same_index(callee.clone(), name, n))
            }
            Form::Binomial(r, k) if self.implies(&-self.shared.linear(k).plus(1)) => by(Term::int(0), "binomial_below"),
            Form::Binomial(r, k) if self.implies(&self.shared.linear(k)) => self
                .as_factorials(r, k)
                .or_else(|| by(up_to(k, FoldKind::Product, r.minus(&i).plus(&one).over(&i)), "binomial_eq")),
            _ => None,
        }
    }

    fn same_index(&self, callee: Callee, name: &str, index: &Term) -> Rewrite {
        let tidy = Some(self.shifted(index, 0)).filter(|tidy| tidy != index)?;
        by(Term::call(callee, &tidy), &format!("congrArg {name}"))
    }

    fn fib(&self, term: &Term, n: &Term) -> Rewrite {
        let at = |shift| Term::call(Callee::Fib, &self.shifted(n, shift));
        match self.shared.linear(n).as_i64() {
            Some(0) => by(Term::int(0), "fib_zero"),
            Some(1) => by(Term::int(1), "fib_one"),
            Some(..0) => by(at(2).minus(&at(1)), "fib_up"),
            index if index.is_some() || self.can_step(term, 0, 2) => by(at(-1).plus(&at(-2)), "fib_down"),
            _ => None,
        }
    }

    fn sequence(&self, term: &Term, name: &Name, n: &Term) -> Rewrite {
        let recurrence = self.shared.recurrences.iter().find(|recurrence| recurrence.name == *name)?;
        let index = self.shared.linear(n);
        let moved = |equation: &str| format!("Eq.trans (congrArg {name} (by omega)) {equation}");
        if let Some((proof, value)) = index.as_i64().and_then(|index| recurrence.firsts.get(&index)) {
            return Some((value.clone(), moved(proof)));
        }
        let is_wanted = index.as_i64().is_some() || self.can_step(term, 0, recurrence.firsts.len() as i64);
        let at = self.shifted(n, -recurrence.shift);
        (is_wanted && self.implies(&index.plus(-recurrence.general_from()))).then(|| {
            let step = format!("({} {} (by omega))", recurrence.step, at.closed());
            (recurrence.body.with(&recurrence.letter, &at), moved(&step))
        })
    }

    fn as_factorials(&mut self, r: &Term, k: &Term) -> Rewrite {
        let lower = Some(self.shared.linear(k)).filter(|lower| lower.as_constant().is_none())?;
        let upper = self.fraction(r).filter(|upper| upper.bottom.is_empty())?.top;
        let n = Some(&upper).filter(|upper| self.is_integer_linear(upper) && self.implies(&(*upper - &lower)))?;
        let (n, rest) = (self.shared.integer_term(n), self.shared.integer_term(&(n - lower)));
        let (equation, factorial) = (self.equal(r, &n.cast())?, |n| Term::call(Callee::Factorial, n));
        by(factorial(&n).over(&factorial(k).times(&factorial(&rest))), &format!("binomial_factorials {equation}"))
    }

    pub fn is_integer_linear(&self, poly: &Poly) -> bool {
        poly.total_degree() <= 1
            && poly.terms().iter().all(|(_, value)| value.is_integer())
            && poly.vars().into_iter().all(|var| matches!(self.shared.atom(var).form(), Form::Cast(_)))
    }

    fn power(&mut self, term: &Term, base: &Term, exponent: &Term) -> Rewrite {
        let (shared, linear) = (self.shared, self.shared.linear(exponent));
        let to = |part: &Poly| base.int_pow(&shared.integer_term(part));
        let inverted = || by(Term::int(1).over(&to(&-&linear)), "zpow_minus");
        if let Some(value) = linear.as_constant() {
            let size = u32::try_from(value.abs().to_i64()?).ok().filter(|size| *size <= LEAN_EXPONENT)?;
            return if value.is_negative() { inverted() } else { by(Form::Pow(base.clone(), size).into(), "zpow_num") };
        }
        let (monomial, times) = varying(&linear).terms().first()?.clone();
        let mut part = Poly::term(monomial.clone(), times.clone());
        if part == linear {
            part = Poly::term(monomial, (&times / Rational::from(2)).floor());
        }
        let (rest, is_split) = (&linear - &part, !part.is_zero());
        if let Some(non_zero) = self.sign(&Want::NonZero.of(base)) {
            if linear.terms().len() == 1 && times.is_negative() {
                return inverted();
            } else if is_split {
                return by(to(&part).times(&to(&rest)), &format!("zpow_split {non_zero}"));
            }
        } else if let Some(rewrite) = self.split_base(base, exponent) {
            return Some(rewrite);
        } else if self.can_step(term, 0, 1) && self.implies(&linear.plus(-1)) {
            return by(to(&linear.plus(-1)).times(&to(&Poly::int(1))), "zpow_natural");
        } else if is_split && self.implies(&part) && self.implies(&rest) {
            return by(to(&part).times(&to(&rest)), "zpow_natural");
        }
        if to(&linear) == *term { self.split_base(base, exponent) } else { by(to(&linear), "zpow_same") }
    }

    /// Splits a base into primes, `-1` and irreducible polynomials.
    fn split_base(&mut self, base: &Term, exponent: &Term) -> Rewrite {
        let (shared, value) = (self.shared, self.fraction(base)?);
        let (constant, factors) = factor(&value.top, &shared.budget).ok()?;
        let raised = |part: &Term| part.int_pow(exponent);
        if !value.bottom.is_empty() || !constant.is_integer() {
            let scale = Rational::from(constant.denom());
            let (top, bottom) =
                (shared.term(&value.top.scaled(&scale)), shared.term(&value.denominator().scaled(&scale)));
            let (equation, non_zero) = (self.equal(base, &top.over(&bottom))?, self.sign(&Want::NonZero.of(&bottom))?);
            return Some((raised(&top).over(&raised(&bottom)), format!("zpow_div {equation} {non_zero}")));
        }
        if value.top == Poly::int(1) {
            return Some((Term::int(1), format!("zpow_unit {}", self.equal(base, &Term::int(1))?)));
        }
        let divides = |prime: &i64| !constant.is_zero() && constant.numer().is_multiple_of(&(*prime).into());
        let number = if constant.is_negative() { Some(-1) } else { (2..1000).find(divides) };
        let piece =
            number.map(Poly::int).or_else(|| Some(factors.first()?.0.clone())).filter(|piece| *piece != value.top);
        let Some(piece) = piece else {
            let tidy = Some(shared.term(&value.top)).filter(|tidy| tidy != base)?;
            return Some((raised(&tidy), format!("zpow_base {}", self.equal(base, &tidy)?)));
        };
        let (first, second) = (shared.term(&piece), shared.term(&divide(&value.top, &piece)?));
        Some((raised(&first).times(&raised(&second)), format!("zpow_mul {}", self.equal(base, &first.times(&second))?)))
    }

    fn fold(&mut self, term: &Term, range: &Range, kind: FoldKind, body: &Term) -> Rewrite {
        let (word, span) = (fold_word(kind), self.shared.linear(&range.high) - self.shared.linear(&range.low));
        let (low, high) = (self.shifted(&range.low, 0), self.shifted(&range.high, 0));
        let over = |low: &Term, high: &Term| {
            Term::from(Form::Fold(
                Range { index: range.index.clone(), low: low.clone(), high: high.clone() },
                kind,
                body.clone(),
            ))
        };
        let join = |a: &Term, b: &Term| if kind == FoldKind::Sum { a.plus(b) } else { a.times(b) };
        let has_at_most = |terms| span.as_i64().is_some_and(|span| span < terms);
        if self.implies(&-span.plus(1)) {
            return by(Term::int((kind == FoldKind::Product).into()), &format!("{word}_empty"));
        }
        if kind == FoldKind::Sum
            && !has_at_most(SHORT)
            && self.implies(&span.plus(1))
            && self.not_telescoping.insert(term.clone())
        {
            let telescoped = self.telescoped(range, body).filter(|(value, _)| self.normal(value).is_some());
            if telescoped.is_some() {
                return telescoped;
            }
        }
        if over(&low, &high) != *term {
            by(over(&low, &high), &format!("{word}_same"))
        } else if has_at_most(LONG) || (self.can_step(term, 0, 1) && self.implies(&span)) {
            by(join(&over(&low, &self.shifted(&high, -1)), &body.with(&range.index, &high)), &format!("{word}_last"))
        } else if self.can_step(term, 1, 1) && self.implies(&span) {
            by(join(&body.with(&range.index, &low), &over(&self.shifted(&low, 1), &high)), &format!("{word}_first"))
        } else {
            None
        }
    }

    fn telescoped(&self, range: &Range, body: &Term) -> Rewrite {
        let mut found = None;
        let step: Proof = self.for_each(range, |inner, k| {
            let (Form::Letter(index), summand) = (k.form(), body.with(&range.index, k)) else { return None };
            let antidifference = inner.antidifference(range, index, &summand)?;
            let difference = antidifference.with(index, &k.plus(&Term::int(1))).minus(&antidifference);
            found = Some((index.clone(), antidifference));
            inner.equal(&summand, &difference)
        })?;
        let (index, antidifference) = found?;
        let at = |place: &Term| antidifference.with(&index, place);
        let value = at(&range.high.plus(&Term::int(1))).minus(&at(&range.low));
        by(value, &format!("telescope (fun {index} : Int => {antidifference}) {step}"))
    }

    /// Asks the prover, once any inner sums are in closed form.
    fn antidifference(&mut self, range: &Range, index: &Name, summand: &Term) -> Option<Term> {
        let is_fold = |form: &Form| matches!(form, Form::Fold(..));
        let is_open =
            |form: &Form| is_fold(form) || matches!(form, Form::Call(Callee::Harmonic(_) | Callee::Sequence(_), _));
        let closed = if summand.has(&is_fold) {
            self.fraction(summand).map(|it| self.fraction_term(&it))?
        } else {
            summand.clone()
        };
        if closed.has(&is_open) {
            return None;
        }
        let sum = Expr::fold(FoldKind::Sum, index, &range.low.expr(), &range.high.expr(), &closed.expr());
        let (mut letters, mut conditions) = (Letters::default(), Vec::new());
        for (names, kind) in [(&self.known.integers, Kind::Integer), (&self.known.reals, Kind::Real)] {
            names.iter().for_each(|name| letters.keep(name, kind == Kind::Integer));
            conditions.extend(names.iter().filter(|name| *name != index).map(|name| Condition::Is(name.clone(), kind)));
        }
        let bounds = self.known.bounds.iter().map(|bound| Want::NonNegative.of(&self.shared.term(bound)));
        for fact in bounds.chain(self.known.facts.iter().cloned()).filter(|fact| !fact.term.mentions(index)) {
            let relation = match fact.want {
                Want::NonZero => Relation::Ne,
                Want::NonNegative => Relation::Ge,
                Want::Positive => Relation::Gt,
                Want::Zero | Want::MultipleOf(_) => continue,
            };
            conditions.push(Condition::new(fact.term.expr(), relation, Expr::int(0)));
        }
        let domain = Claim::new(Chain::new(sum.clone(), Relation::Eq, Expr::int(0))).given(conditions);
        let found = telescoper(&sum, None, &domain, &self.shared.budget.at_most(TELESCOPING_STEPS))?;
        letters.rational(&found.antidifference).ok().filter(|antidifference| !antidifference.has(&is_open))
    }
}

/// A linear polynomial less its constant.
fn varying(linear: &Poly) -> Poly {
    linear - Poly::from(linear.constant_term())
}
