//! Partial fractions over distinct linear factors, by putting in the root of each.

use itertools::Itertools;

use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::output::print::Math;
use crate::output::render::Step;
use crate::terms::links::{equation, setting};
use crate::terms::tree::sum_of;
use crate::trusted::expr::{Expr, Name, Relation};

/// `carried·(whole + Σ weight/factor)`, where `carried` is whatever is not rational in the letter.
pub struct PartialFractions {
    letter: Name,
    carried: Expr,
    top: Expr,
    whole: Expr,
    parts: Vec<Part>,
}

struct Part {
    factor: Expr,
    root: Expr,
    weight: Expr,
}

impl PartialFractions {
    pub fn of(sheet: &Sheet, expr: &Expr, letter: &Name) -> Option<Self> {
        let algebra = &sheet.algebra;
        let is_rational =
            |base: &Expr, power: &Expr| power.as_i64().is_some() && algebra.degree(base, letter).is_some();
        let (carried, rational) = algebra.factors(expr)?.split(|base, power| !is_rational(base, power));
        let (below, top) =
            rational.split(|base, power| base.mentions(letter) && power.as_i64().is_some_and(|power| power < 0));
        let (rational, top) = (algebra.written(&rational), algebra.written(&top));
        let part = |(factor, power): &(Expr, Expr)| {
            let [offset, slope] =
                algebra.coefficients(factor, letter).filter(|_| power.as_i64() == Some(-1))?.try_into().ok()?;
            let root = algebra.simplest(&(-offset / slope));
            let weight = algebra.factored(&algebra.factored(&(&rational * factor)).substitute(letter, &root));
            Some(Part { factor: factor.clone(), root, weight })
        };
        let parts: Vec<Part> = below.powers.iter().map(part).collect::<Option<_>>()?;
        let whole = algebra.expanded(&parts.iter().fold(rational, |rest, part| rest - &part.weight / &part.factor));
        let is_split = parts.len() + usize::from(whole.as_i64() != Some(0)) > 1 && !parts.is_empty();
        is_split.then(|| Self { letter: letter.clone(), carried: algebra.written(&carried), top, whole, parts })
    }

    pub fn terms(&self, sheet: &Sheet) -> Vec<Expr> {
        let fractions = self.parts.iter().map(|part| &part.weight / &part.factor);
        let all = self.whole.terms().iter().cloned().chain(fractions).filter(|term| term.as_i64() != Some(0));
        all.map(|term| sheet.algebra.written(&sheet.algebra.term(&(term * &self.carried)).sorted())).collect()
    }

    /// The working that finds the numerators.
    pub fn write(&self, sheet: &mut Sheet, expr: &Expr) -> Option<()> {
        let identical = |left: &Expr, right: &Expr| Step::new(left, Math::sign('≡'), right);
        let factors = |except: Option<usize>| {
            Expr::mul_all(
                self.parts
                    .iter()
                    .enumerate()
                    .filter(|(place, _)| Some(*place) != except)
                    .map(|(_, part)| part.factor.clone()),
            )
        };
        let names = self
            .parts
            .iter()
            .map(|part| sheet.name(&["A", "B", "C", "D", "E", "G", "J", "K"], &part.weight))
            .collect_vec();
        let fraction = sheet.algebra.tidy(&(&self.top / factors(None)));
        let split = sum_of(
            std::iter::once(self.whole.clone())
                .chain(names.iter().zip(&self.parts).map(|(name, part)| name / &part.factor)),
        );
        sheet.state_as(identical(&fraction, &split), say!(PartialFractions), &equation(&fraction, &split))?;
        let times = |left: &Expr, right: Expr| sheet.algebra.product(left, &right);
        let cleared = names.iter().enumerate().map(|(place, name)| times(name, factors(Some(place))));
        let cleared = Expr::add_all(
            std::iter::once(times(&self.whole, factors(None))).filter(|it| it.as_i64() != Some(0)).chain(cleared),
        );
        sheet.state_as(identical(&self.top, &cleared), say!(ClearDenominators), &equation(&self.top, &cleared))?;
        for (place, (name, part)) in names.iter().zip(&self.parts).enumerate() {
            let found = (&self.top / factors(Some(place))).substitute(&self.letter, &part.root);
            let shown = Step::new(name, Relation::Eq, &part.weight);
            sheet.state_as(shown, say!(Put, setting(&self.letter, &part.root)), &equation(&found, &part.weight))?;
        }
        sheet.equate(expr, &Expr::add_all(self.terms(sheet)), say!(Nothing))
    }
}
