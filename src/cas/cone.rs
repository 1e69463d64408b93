//! Writes a polynomial as a combination of others with no negative multiplier, by the simplex method.

use itertools::Itertools;

use crate::trusted::algebra::{Monomial, Poly, Rational};
use crate::trusted::budget::Budget;
use crate::trusted::limits::Limit;

/// Pivots in a row that gain nothing, after which Bland's rule, which is slower but cannot cycle, takes over.
const PATIENCE: usize = 12;

/// Cells in the largest table that is made.
const MOST_CELLS: usize = 4_000_000;

/// Multipliers, none negative, with which the generators add up to the target.
pub fn cone(target: &Poly, generators: &[Poly], budget: &Budget) -> Result<Option<Vec<Rational>>, Limit> {
    let mut multipliers = vec![Rational::ZERO; generators.len()];
    if target.is_zero() {
        return Ok(Some(multipliers));
    }
    let Some(useful) = useful_generators(target, generators, budget)? else { return Ok(None) };
    let columns = useful.iter().map(|&place| &generators[place]).chain([target]).collect_vec();
    let mut table = Table::new(&columns, budget)?;
    if !table.solve(budget)? {
        return Ok(None);
    }
    for (row, column) in table.rows.iter().zip(&table.basis) {
        if let Some(column) = *column {
            multipliers[useful[column]] = row[useful.len()].clone();
        }
    }
    Ok(Some(multipliers))
}

/// Drops the generators with a term that nothing could balance. Gives none if the target has such a term.
fn useful_generators(target: &Poly, generators: &[Poly], budget: &Budget) -> Result<Option<Vec<usize>>, Limit> {
    fn signs(poly: &Poly, flipped: bool) -> impl Iterator<Item = (&Monomial, bool)> {
        poly.terms().iter().map(move |(monomial, value)| (monomial, value.is_negative() != flipped))
    }
    let mut useful = (0..generators.len()).collect_vec();
    loop {
        let offered = useful.iter().flat_map(|&place| signs(&generators[place], false));
        let present: rustc_hash::FxHashSet<_> = offered.chain(signs(target, true)).collect();
        budget.spend((present.len() + 2 * useful.len()) as u64)?;
        if !signs(target, false).all(|term| present.contains(&term)) {
            return Ok(None);
        }
        let before = useful.len();
        useful.retain(|&place| signs(&generators[place], true).all(|term| present.contains(&term)));
        if useful.len() == before {
            return Ok(Some(useful));
        }
    }
}

/// One equation for each monomial. The last column is the right side, which is never negative.
struct Table {
    rows: Vec<Vec<Rational>>,
    /// The column that each row is solved for; none while the row still leans on its artificial variable.
    basis: Vec<Option<usize>>,
    /// The sum of the rows that are not yet solved. Its right side is what is still missing.
    shortfall: Vec<Rational>,
}

impl Table {
    fn new(columns: &[&Poly], budget: &Budget) -> Result<Self, Limit> {
        let all_monomials = columns.iter().flat_map(|poly| poly.terms()).map(|(monomial, _)| monomial);
        let monomials = all_monomials.sorted_unstable().dedup().collect_vec();
        let cells = monomials.len().saturating_mul(columns.len());
        if cells > MOST_CELLS {
            return Err(Limit::Steps);
        }
        budget.spend(cells as u64)?;
        let mut rows = vec![vec![Rational::ZERO; columns.len()]; monomials.len()];
        for (column, poly) in columns.iter().enumerate() {
            for (monomial, value) in poly.terms() {
                rows[monomials.partition_point(|other| *other < monomial)][column] = value.clone();
            }
        }
        let mut shortfall = vec![Rational::ZERO; columns.len()];
        for row in &mut rows {
            let flip = row.last().is_some_and(Rational::is_negative);
            for (value, sum) in row.iter_mut().zip(&mut shortfall).filter(|(value, _)| !value.is_zero()) {
                if flip {
                    *value = -&*value;
                }
                *sum = &*sum + &*value;
            }
        }
        Ok(Self { basis: vec![None; rows.len()], rows, shortfall })
    }

    /// Pivots until nothing is missing, or nothing helps.
    fn solve(&mut self, budget: &Budget) -> Result<bool, Limit> {
        let (last, mut stalled) = (self.shortfall.len() - 1, 0);
        while !self.shortfall[last].is_zero() {
            let mut helpful = (0..last).filter(|&column| self.shortfall[column].is_positive());
            let entering =
                if stalled < PATIENCE { helpful.max_by_key(|&column| &self.shortfall[column]) } else { helpful.next() };
            let Some(column) = entering else { return Ok(false) };
            let limiting = (0..self.rows.len()).filter(|&row| self.rows[row][column].is_positive());
            let tightest =
                limiting.min_by_key(|&row| (&self.rows[row][last] / &self.rows[row][column], self.basis[row]));
            let Some(row) = tightest else { return Ok(false) };
            let gains = !self.rows[row][last].is_zero() || self.basis[row].is_none();
            stalled = if gains { 0 } else { stalled + 1 };
            self.pivot(row, column, budget)?;
        }
        Ok(true)
    }

    fn pivot(&mut self, row: usize, column: usize, budget: &Budget) -> Result<(), Limit> {
        let mut pivot_row = std::mem::take(&mut self.rows[row]);
        let scale = pivot_row[column].recip();
        let filled = pivot_row.iter().positions(|value| !value.is_zero()).collect_vec();
        filled.iter().for_each(|&place| pivot_row[place] = &pivot_row[place] * &scale);
        let row_steps: u64 = pivot_row.iter().map(Rational::cost).sum();
        for other in self.rows.iter_mut().chain([&mut self.shortfall]) {
            if let Some(times) = other.get(column).filter(|value| !value.is_zero()).map(|value| -value) {
                budget.spend(row_steps.saturating_mul(times.cost()))?;
                filled.iter().for_each(|&place| other[place] = &other[place] + &times * &pivot_row[place]);
            }
        }
        (self.rows[row], self.basis[row]) = (pivot_row, Some(column));
        Ok(())
    }
}
