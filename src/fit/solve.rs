//! Linear equations over the rationals, taken one at a time so that a contradiction ends the work early.

use crate::terms::order::OrderBy;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::limits::Limit;

pub(super) enum Solution {
    Unique(Vec<Rational>),
    /// By the equation with this label.
    Contradicted(usize),
    Many,
}

/// Each equation is a label, and its coefficients followed by its right side.
pub(super) fn solve(
    unknowns: usize,
    equations: impl Iterator<Item = (usize, Vec<Rational>)>,
    budget: &Budget,
) -> Result<Solution, Limit> {
    // Each row has 1 in its own column and 0 in those of the other rows.
    let mut rows: Vec<(usize, Vec<Rational>)> = Vec::new();
    for (label, mut equation) in equations {
        for (column, row) in &rows {
            eliminate(&mut equation, row, *column, budget)?;
        }
        match equation.iter().position(|entry| !entry.is_zero()) {
            None => {}
            Some(column) if column == unknowns => return Ok(Solution::Contradicted(label)),
            Some(column) => {
                let scale = equation[column].recip();
                equation.iter_mut().for_each(|entry| *entry = &*entry * &scale);
                rows.iter_mut().try_for_each(|(_, row)| eliminate(row, &equation, column, budget))?;
                rows.push((column, equation));
            }
        }
    }
    if rows.len() < unknowns {
        return Ok(Solution::Many);
    }
    rows.order_by(|(column, _)| *column);
    Ok(Solution::Unique(rows.into_iter().filter_map(|(_, mut row)| row.pop()).collect()))
}

fn eliminate(target: &mut [Rational], row: &[Rational], column: usize, budget: &Budget) -> Result<(), Limit> {
    let times = target[column].clone();
    for (entry, part) in target.iter_mut().zip(row).filter(|(_, part)| !part.is_zero()) {
        budget.spend(times.cost() + part.cost())?;
        *entry = (&*entry - &times * part).within_limit()?;
    }
    Ok(())
}
