//! Identities between fractions in atoms. Lean decides them by multiplying out, with the prelude's `ring`.

use itertools::Itertools;

use super::scope::{Proof, Scope, Want};
use super::term::{Form, Operator, Term};
use crate::cas::Fraction;
use crate::trusted::algebra::Poly;

/// Normalising starts again when it meets a lower index, at most this often.
const PASSES: usize = 12;

/// What Lean's kernel multiplies out in some seconds: terms in one polynomial, and products of terms in one identity.
const MOST_TERMS: usize = 400;
const MOST_PRODUCTS: usize = 40_000;

impl Scope<'_> {
    /// The normal forms of some terms, all in the same atoms.
    pub fn fractions(&mut self, terms: &[Term]) -> Option<Vec<Fraction>> {
        terms.iter().for_each(|term| self.note_indices(term));
        for _ in 0..PASSES {
            let revision = self.known.revision;
            let fractions = terms.iter().map(|term| self.normal(term)).collect::<Option<_>>()?;
            if self.known.revision == revision {
                return Some(fractions);
            }
        }
        None
    }

    pub fn fraction(&mut self, term: &Term) -> Option<Fraction> {
        self.fractions(std::slice::from_ref(term))?.pop()
    }

    /// One pass. It leaves behind a proof of each rewriting, and that each denominator is not 0.
    pub(super) fn normal(&mut self, term: &Term) -> Option<Fraction> {
        let budget = &self.shared.budget;
        budget.spend(10).ok()?;
        match term.form() {
            Form::Numeral(value) => Some(Poly::from(value.clone()).into()),
            Form::Cast(integer) => Some(self.shared.linear(integer).into()),
            Form::Neg(inner) => Some(self.normal(inner)?.neg()),
            Form::Pow(base, exponent) => self.normal(base)?.pow((*exponent).try_into().ok()?, budget).ok(),
            Form::Binary(operator, left, right) => {
                let (a, b) = (self.normal(left)?, self.normal(right)?);
                match operator {
                    Operator::Add => a.add(&b, budget).ok(),
                    Operator::Sub => a.sub(&b, budget).ok(),
                    Operator::Mul => a.mul(&b, budget).ok(),
                    Operator::Div => self.sign(&Want::NonZero.of(right)).and_then(|_| a.div(&b, budget).ok()),
                }
            }
            _ => match self.rewritten(term) {
                Some(simpler) => self.deeper(|scope| scope.normal(&simpler)),
                None => Some(Poly::var(self.shared.var(term)).into()),
            },
        }
    }

    pub fn denominator_term(&self, fraction: &Fraction) -> Term {
        Term::product(fraction.bottom.iter().map(|(factor, power)| self.shared.term(factor).pow(*power)))
    }

    pub fn fraction_term(&self, fraction: &Fraction) -> Term {
        let top = self.shared.term(&fraction.top);
        if fraction.bottom.is_empty() { top } else { top.over(&self.denominator_term(fraction)) }
    }

    /// Proves `left = right`, if they have the same normal form whichever sign each `(-1)^n` has.
    pub fn equal(&mut self, left: &Term, right: &Term) -> Option<Proof> {
        if left == right {
            return Some(self.have_equal(left, right, "rfl"));
        }
        let gap = self.fraction(&left.minus(right))?;
        let proof = if gap.is_zero() { self.reflected(left, right)? } else { self.by_signs(left, right, &gap)? };
        Some(self.have_equal(left, right, proof))
    }

    fn by_signs(&mut self, left: &Term, right: &Term, gap: &Fraction) -> Option<String> {
        let (power, exponent) = gap.top.vars().into_iter().filter(|&var| gap.top.degree(var) > 1).find_map(|var| {
            let power = self.shared.atom(var);
            let Form::IntPow(base, exponent) = power.form() else { return None };
            (*base == Term::int(-1)).then(|| (power.clone(), exponent.closed()))
        })?;
        let case = |sign| {
            let (mut inner, name) = (self.inner(), self.shared.fresh("h"));
            inner.known.rewrites.insert(power.clone(), (name.to_string(), Term::int(sign)));
            let proof = inner.equal(left, right)?;
            Some(inner.lambda(&name, &proof))
        };
        Some(format!("(zpow_sign {exponent}).elim {} {}", case(1)?, case(-1)?))
    }

    fn reflected(&self, left: &Term, right: &Term) -> Option<String> {
        let mut mirror = Mirror { scope: self, atoms: Vec::new(), products: 0 };
        let (left, right) = (mirror.rational(left)?, mirror.rational(right)?);
        let is_same = mirror.times(&left.top, &right.bottom)? == mirror.times(&right.top, &left.bottom)?;
        is_same.then(|| format!("ring {}\n  {}\n  {}", tree(&mirror.atoms, 0), left.proof, right.proof))
    }
}

/// The atoms as a search tree, in which Lean looks them up by place.
fn tree(atoms: &[Term], offset: usize) -> String {
    match atoms {
        [] => "(.leaf 0)".into(),
        [atom] => format!("(.leaf {})", atom.closed()),
        _ => {
            let (before, after) = atoms.split_at(atoms.len() / 2);
            let middle = offset + before.len();
            format!("(.branch {middle} {} {})", tree(before, offset), tree(after, middle))
        }
    }
}

/// Does the very multiplications that Lean will do, to know that they agree and are few enough.
struct Mirror<'a> {
    scope: &'a Scope<'a>,
    atoms: Vec<Term>,
    products: usize,
}

/// A proof that a term is a quotient, which is not in lowest terms.
struct Quotient {
    proof: Proof,
    top: Poly,
    bottom: Poly,
}

impl Mirror<'_> {
    fn times(&mut self, left: &Poly, right: &Poly) -> Option<Poly> {
        self.products += left.terms().len().max(1) * right.terms().len().max(1);
        let product = left.times(right, &self.scope.shared.budget).ok()?;
        (self.products <= MOST_PRODUCTS && product.terms().len() <= MOST_TERMS).then_some(product)
    }

    fn power(&mut self, base: &Poly, exponent: u32) -> Option<Poly> {
        (0..exponent).try_fold(Poly::int(1), |power, _| self.times(base, &power))
    }

    fn atom(&mut self, atom: &Term) -> Proof {
        if !self.atoms.contains(atom) {
            self.atoms.push(atom.clone());
        }
        format!("(.atom {} rfl)", self.atoms.iter().take_while(|known| *known != atom).count())
    }

    fn integer(&mut self, term: &Term) -> Proof {
        let lemma = match term.form() {
            Form::Numeral(_) => return ".num".into(),
            Form::Neg(_) => "neg",
            Form::Binary(operator, ..) => operator.word(),
            _ => return self.atom(&term.cast()),
        };
        format!("(.{lemma} {})", term.children().into_iter().map(|child| self.integer(child)).join(" "))
    }

    fn rational(&mut self, term: &Term) -> Option<Quotient> {
        let whole = |proof, top| Some(Quotient { proof, top, bottom: Poly::int(1) });
        let Scope { shared, known, .. } = self.scope;
        match term.form() {
            Form::Numeral(value) => whole(".num".into(), value.clone().into()),
            Form::Cast(integer) if !matches!(integer.form(), Form::Letter(_)) => {
                whole(format!("(.cast {})", self.integer(integer)), shared.linear(integer))
            }
            Form::Neg(inner) => {
                let Quotient { proof, top, bottom } = self.rational(inner)?;
                Some(Quotient { proof: format!("(.neg {proof})"), top: -top, bottom })
            }
            Form::Pow(base, exponent) => {
                let Quotient { proof, top, bottom } = self.rational(base)?;
                let (top, bottom) = (self.power(&top, *exponent)?, self.power(&bottom, *exponent)?);
                Some(Quotient { proof: format!("(.pow {proof})"), top, bottom })
            }
            Form::Binary(operator, left, right) => {
                let (a, b) = (self.rational(left)?, self.rational(right)?);
                let mut proof = format!("(.{} {} {}", operator.word(), a.proof, b.proof);
                let top = match operator {
                    Operator::Add => self.times(&a.top, &b.bottom)? + self.times(&b.top, &a.bottom)?,
                    Operator::Sub => self.times(&a.top, &b.bottom)? - self.times(&b.top, &a.bottom)?,
                    Operator::Mul => self.times(&a.top, &b.top)?,
                    Operator::Div => {
                        proof = format!("{proof} {}", known.proved.get(&Want::NonZero.of(right))?);
                        self.times(&a.top, &b.bottom)?
                    }
                };
                let bottom = self.times(&a.bottom, if *operator == Operator::Div { &b.top } else { &b.bottom })?;
                Some(Quotient { proof: proof + ")", top, bottom })
            }
            _ => match known.rewrites.get(term) {
                Some((equation, simpler)) => {
                    let quotient = self.rational(simpler)?;
                    Some(Quotient { proof: format!("(.rw {equation} {})", quotient.proof), ..quotient })
                }
                None => whole(self.atom(term), Poly::var(shared.var(term))),
            },
        }
    }
}

impl Operator {
    /// Its name in the prelude's lemmas.
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Sub => "sub",
            Self::Mul => "mul",
            Self::Div => "div",
        }
    }
}
