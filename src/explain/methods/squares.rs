//! A polynomial as a sum of squares and whatever is left over.

use itertools::Itertools;

use crate::explain::rewrite::Ring;
use crate::explain::sheet::Sheet;
use crate::terms::tree::sum_of;
use crate::trusted::algebra::{Monomial, Poly, Rational};
use crate::trusted::expr::Expr;

/// The most squares that are completed in one polynomial.
const MOST_SQUARES: usize = 6;

/// The most terms among which pairs are looked for.
const MOST_TERMS: usize = 30;

/// The square root of a monomial whose powers are all even.
fn root(monomial: &Monomial) -> Option<Monomial> {
    monomial.powers().iter().try_fold(Monomial::default(), |root, &(var, power)| {
        (power % 2 == 0).then(|| root.times(&Monomial::power(var, power / 2)))
    })
}

/// Completes the square on one leading term after another.
pub fn completed(sheet: &Sheet, polynomial: &Expr) -> Option<Expr> {
    let ring = Ring::over(&sheet.algebra, &[polynomial]);
    let (mut rest, mut squares) = (ring.poly(polynomial)?, Vec::new());
    for _ in 0..MOST_SQUARES {
        let positive = rest.terms().iter().filter(|(monomial, value)| value.is_positive() && !monomial.is_one());
        let leads = positive.filter_map(|(monomial, value)| Some((root(monomial)?, value.clone())));
        let Some((root, weight)) = leads.min_by_key(|(root, _)| std::cmp::Reverse(root.total_degree())) else { break };
        let share = |(monomial, value): &(Monomial, Rational)| {
            Some((monomial.over(&root).filter(|other| *other != root)?, value / (&weight * Rational::from(2))))
        };
        let base = Poly::from(root.clone()) + rest.terms().iter().filter_map(share).collect::<Poly>();
        rest = &rest - (&base * &base).scaled(&weight);
        squares.push(sheet.algebra.product(&Expr::number(&weight), &ring.polynomial(&base).pow(&Expr::int(2))));
    }
    Some(sum_of(squares.into_iter().chain([ring.polynomial(&rest)])))
}

/// Shares out each negative term among the pairs of positive terms whose geometric mean it is, as in
/// `ab² + ac² − 2abc = a(b − c)²`.
pub fn paired(sheet: &Sheet, polynomial: &Expr) -> Option<Expr> {
    let ring = Ring::over(&sheet.algebra, &[polynomial]);
    let whole = ring.poly(polynomial).filter(|whole| whole.terms().len() <= MOST_TERMS)?;
    let (positive, negative): (Vec<_>, Vec<_>) = whole.terms().iter().partition(|(_, value)| value.is_positive());
    let (mut rest, mut squares) = (whole.clone(), Vec::new());
    for (mean, value) in negative.into_iter().rev() {
        let pairs = positive.iter().rev().map(|(monomial, _)| monomial).tuple_combinations();
        let pairs = pairs.filter(|(one, other): &(&Monomial, &Monomial)| one.times(other) == mean.times(mean));
        let pairs = pairs.collect_vec();
        for (one, other) in &pairs {
            let weight = -value / Rational::from(2 * pairs.len() as i64);
            let outer = Poly::from((*one).clone()) + Poly::from((*other).clone());
            let square = (outer - Poly::term(mean.clone(), 2.into())).scaled(&weight);
            squares.push(sheet.algebra.factored(&ring.polynomial(&square)));
            rest = &rest - square;
        }
    }
    Some(sum_of(squares.into_iter().chain([ring.polynomial(&rest)])))
}
