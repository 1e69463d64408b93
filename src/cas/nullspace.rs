//! Solutions of homogeneous linear equations whose coefficients are polynomials.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Signed;

use super::division::{cofactor, is_constant, leads_negative, quotient, size};
use super::gcd::{balanced, gcd, gcd_of_all};
use super::modular::Field;
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::budget::Budget;
use crate::trusted::limits::Limit;

type Row = Vec<Poly>;

/// A basis of the solutions, with one vector for each column that depends on earlier columns, in their order.
/// The vector is zero beyond its column and at the other such columns, and its entries have no common factor.
pub fn nullspace(mut rows: Vec<Vec<Poly>>, budget: &Budget) -> Result<Vec<Vec<Poly>>, Limit> {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    for row in &mut rows {
        row.resize(width, Poly::ZERO);
        budget.spend(row.iter().map(size).sum())?;
        remove_number(row);
    }
    rows.sort_by_cached_key(|row| row.iter().map(size).sum::<u64>());
    let mut field = Field::LARGE;
    loop {
        let echelon = Echelon::new(&rows, width, field, budget)?;
        let free = (0..width).filter(|column| !echelon.columns.contains(column)).collect_vec();
        if free.is_empty() {
            return Ok(Vec::new());
        }
        let mut chosen = echelon.rows.iter().map(|&row| rows[row].clone()).collect_vec();
        let basis: Vec<Row> = if is_dense_with_numbers(&chosen, &echelon.columns) {
            by_many_primes(&chosen, &echelon.columns, &free, field, budget)?
        } else {
            let pivots = eliminate(&mut chosen, echelon.columns, budget)?;
            free.iter().map(|&free| solution(&chosen, &pivots, free, width, budget)).try_collect()?
        };
        // An unlucky image shows too small a rank, or pivots that come too late.
        let mut is_right = basis.len() == free.len()
            && basis.iter().zip(&free).all(|(vector, free)| vector[free + 1..].iter().all(Poly::is_zero));
        for (row, vector) in (0..rows.len()).filter(|row| !echelon.rows.contains(row)).cartesian_product(&basis) {
            is_right = is_right && satisfies(&rows[row], vector, budget)?;
        }
        if is_right {
            return Ok(basis);
        }
        field = field.previous();
    }
}

fn satisfies(row: &[Poly], vector: &[Poly], budget: &Budget) -> Result<bool, Limit> {
    let products = row.iter().zip(vector).map(|(entry, value)| entry.times(value, budget));
    Ok(products.sum::<Result<Poly, Limit>>()?.is_zero())
}

/// The echelon form of an image of the equations.
struct Echelon {
    /// The earliest rows that are independent.
    rows: Vec<usize>,
    /// The pivot column of each.
    columns: Vec<usize>,
    /// Each of those rows, with 1 at its pivot and 0 before it and at the pivots of earlier rows.
    reduced: Vec<Vec<u64>>,
}

impl Echelon {
    fn new(rows: &[Row], width: usize, field: Field, budget: &Budget) -> Result<Self, Limit> {
        let mut echelon = Self { rows: Vec::new(), columns: Vec::new(), reduced: Vec::new() };
        for (place, row) in rows.iter().enumerate() {
            if echelon.rows.len() == width {
                break;
            }
            budget.spend(row.iter().map(size).sum::<u64>() + (width * echelon.rows.len() / 8) as u64)?;
            let mut image = row.iter().map(|entry| field.value(entry)).collect_vec();
            for (&column, earlier) in echelon.columns.iter().zip(&echelon.reduced) {
                let times = image[column];
                if times != 0 {
                    let pairs = image[column..].iter_mut().zip(&earlier[column..]);
                    pairs.for_each(|(own, &other)| *own = field.sub_mul(*own, times, other));
                }
            }
            if let Some(column) = image.iter().position(|&value| value != 0) {
                let scale = field.recip(image[column]);
                echelon.rows.push(place);
                echelon.columns.push(column);
                echelon.reduced.push(image.iter().map(|&value| field.mul(value, scale)).collect());
            }
        }
        Ok(echelon)
    }

    /// The solution that is 1 at one free column and 0 at the others.
    fn solution(&self, free: usize, width: usize, field: Field) -> Vec<u64> {
        let mut vector = vec![0; width];
        vector[free] = 1;
        for (&column, row) in self.columns.iter().zip(&self.reduced).rev() {
            vector[column] = row.iter().zip(&vector).fold(0, |sum, (&entry, &value)| field.sub_mul(sum, entry, value));
        }
        vector
    }
}

/// Whether elimination would pass through numbers far longer than those of the answer.
fn is_dense_with_numbers(rows: &[Row], columns: &[usize]) -> bool {
    let is_solved = |row: &Row| columns.iter().filter(|&&column| !row[column].is_zero()).count() == 1;
    rows.len() > 5 && rows.iter().flatten().all(is_constant) && !rows.iter().any(is_solved)
}

/// Solves independent rows of integers modulo more and more primes, until the residues spell out true solutions.
/// It gives no vectors if a prime shows that `columns` are not the earliest pivots.
fn by_many_primes(
    rows: &[Row],
    columns: &[usize],
    free: &[usize],
    mut field: Field,
    budget: &Budget,
) -> Result<Vec<Row>, Limit> {
    let (width, columns) = (columns.len() + free.len(), columns.iter().copied().sorted().collect_vec());
    let (mut residues, mut modulus) = (vec![vec![BigInt::ZERO; width]; free.len()], BigInt::from(1));
    let mut next_try = 0;
    loop {
        let echelon = Echelon::new(rows, width, field, budget)?;
        let own_columns = echelon.columns.iter().copied().sorted().collect_vec();
        if own_columns.len() == columns.len() && own_columns < columns {
            return Ok(Vec::new());
        }
        if own_columns == columns {
            budget.spend((free.len() * width) as u64 * (width as u64 / 8 + 4 + modulus.bits() / 256))?;
            let scale = field.recip(field.integer(&modulus));
            for (vector, &free) in residues.iter_mut().zip(free) {
                for (known, new) in vector.iter_mut().zip(echelon.solution(free, width, field)) {
                    *known += &modulus * field.mul(field.sub_mul(new, field.integer(known), 1), scale);
                }
            }
            modulus *= field.0;
        }
        if modulus.bits() > next_try {
            next_try = modulus.bits() * 5 / 4;
            let basis = residues.iter().map(|vector| recovered(rows, vector, &modulus, budget));
            if let Some(basis) = basis.collect::<Result<_, Limit>>()? {
                return Ok(basis);
            }
        }
        field = field.previous();
    }
}

/// The solution whose ratios have these residues, if the modulus is large enough to tell.
fn recovered(rows: &[Row], residues: &[BigInt], modulus: &BigInt, budget: &Budget) -> Result<Option<Row>, Limit> {
    let (bound, mut denominator) = (BigInt::from(1) << (modulus.bits() / 2 - 1), BigInt::from(1));
    for residue in residues {
        // Euclid's algorithm, stopped half way, finds the smallest fraction with a given residue.
        let (mut a, mut b) = (modulus.clone(), residue * &denominator % modulus);
        let (mut s, mut t) = (BigInt::ZERO, BigInt::from(1));
        while b > bound {
            budget.spend(8 + modulus.bits() / 256)?;
            let (times, rest) = a.div_rem(&b);
            let next = s - times * &t;
            (a, b, s, t) = (b, rest, t, next);
        }
        denominator *= t.abs();
        if denominator > bound {
            return Ok(None);
        }
    }
    let entry = |residue: &BigInt| Rational::from(balanced(&(residue * &denominator), modulus)).into();
    let mut vector: Row = residues.iter().map(entry).collect();
    for row in rows {
        if !satisfies(row, &vector, budget)? {
            return Ok(None);
        }
    }
    remove_number(&mut vector);
    Ok(Some(vector))
}

/// Clears the given columns but for one entry each, and returns the column of each row's entry.
/// The sparsest row goes first, so that a triangular system is solved by plain substitution.
fn eliminate(rows: &mut [Row], mut columns: Vec<usize>, budget: &Budget) -> Result<Vec<usize>, Limit> {
    let (mut waiting, mut pivots) = ((0..rows.len()).collect_vec(), vec![0; rows.len()]);
    let mut last_pivot = Poly::int(1);
    while let Some((row, column)) = best_pivot(rows, &waiting, &columns) {
        budget.spend((waiting.len() * columns.len() / 8) as u64)?;
        waiting.retain(|&other| other != row);
        columns.retain(|&other| other != column);
        pivots[row] = column;
        let pivot_row = std::mem::take(&mut rows[row]);
        for other in rows.iter_mut().filter(|other| other.get(column).is_some_and(|entry| !entry.is_zero())) {
            clear(other, &pivot_row, column, &last_pivot, budget)?;
        }
        last_pivot = pivot_row[column].clone();
        rows[row] = pivot_row;
    }
    Ok(pivots)
}

fn best_pivot(rows: &[Row], waiting: &[usize], columns: &[usize]) -> Option<(usize, usize)> {
    let filled = |row: usize| columns.iter().copied().filter(move |&column| !rows[row][column].is_zero());
    let sparsest = waiting.iter().copied().min_set_by_key(|&row| filled(row).count());
    let entries = sparsest.into_iter().flat_map(|row| filled(row).map(move |column| (row, column)));
    entries.min_by_key(|&(row, column)| (rows[row][column].total_degree(), size(&rows[row][column])))
}

/// Combines `row` with the pivot row so that it has 0 in the pivot's column.
fn clear(row: &mut Row, pivot_row: &Row, column: usize, last_pivot: &Poly, budget: &Budget) -> Result<(), Limit> {
    let (entry, pivot) = (std::mem::take(&mut row[column]), &pivot_row[column]);
    let (times, scale) = match quotient(&entry, pivot, budget)? {
        Some(times) => (-times, None),
        None => (-entry, Some(pivot)),
    };
    for (_, (own, other)) in row.iter_mut().zip(pivot_row).enumerate().filter(|(place, _)| *place != column) {
        if let Some(scale) = scale {
            *own = own.times(scale, budget)?;
        }
        if !other.is_zero() {
            *own = &*own + other.times(&times, budget)?;
        }
    }
    if scale.is_some() {
        // In a dense system the last pivot divides the row, as Bareiss showed, which saves a costly gcd.
        divide_row(row, last_pivot, budget)?;
        let common = gcd_of_all(&*row, budget)?;
        divide_row(row, &common, budget)?;
        remove_number(row);
    }
    Ok(())
}

/// Divides every entry, if all can be divided.
fn divide_row(row: &mut Row, divisor: &Poly, budget: &Budget) -> Result<(), Limit> {
    if !is_constant(divisor) {
        let quotients = row.iter().map(|entry| quotient(entry, divisor, budget));
        if let Some(quotients) = quotients.collect::<Result<Option<Row>, Limit>>()? {
            *row = quotients;
        }
    }
    Ok(())
}

/// Scales a row so that its coefficients are whole and have no common factor.
fn remove_number(row: &mut Row) {
    let scale = row.iter().fold(Rational::ZERO, |common, entry| common.gcd(&entry.content())).recip();
    if !scale.is_one() {
        row.iter_mut().for_each(|entry| *entry = entry.scaled(&scale));
    }
}

/// The solution of fully eliminated rows that is zero at every free column but one.
fn solution(rows: &[Row], pivots: &[usize], free: usize, width: usize, budget: &Budget) -> Result<Row, Limit> {
    let (mut multiple, mut ratios) = (Poly::int(1), Vec::new());
    for (row, &column) in rows.iter().zip(pivots).filter(|(row, _)| !row[free].is_zero()) {
        let common = gcd(&row[column], &row[free], budget)?;
        let bottom = cofactor(&row[column], &common, budget)?;
        if !is_constant(&bottom) {
            multiple = multiple.times(&cofactor(&bottom, &gcd(&bottom, &multiple, budget)?, budget)?, budget)?;
        }
        ratios.push((column, -cofactor(&row[free], &common, budget)?, bottom));
    }
    if leads_negative(&multiple) {
        multiple = -multiple;
    }
    let mut vector = vec![Poly::ZERO; width];
    for (column, top, bottom) in ratios {
        vector[column] = top.times(&cofactor(&multiple, &bottom, budget)?, budget)?;
    }
    vector[free] = multiple;
    remove_number(&mut vector);
    Ok(vector)
}
