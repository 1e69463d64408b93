//! Sums, products and powers of matrices, determinants and inverses.

use itertools::Itertools;

use super::algebra::simplify::{briskly, simplified};
use super::working::{Lines, Working};
use crate::explain::Say as Usual;
use crate::output::render::{Line, Step};
use crate::output::wording::{say, wording};
use crate::prove;
use crate::terms::shapes::{is_sum, negated, power, product, quotient, root, top_and_bottom, with_sign, without_sign};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Function, Node, Relation};
use crate::trusted::limits::SOLUTION_LINES;

/// A product shows its sums while they have no more terms than this in all.
const SHOWN_PRODUCTS: usize = 27;

wording! { Say {
    Scale: "multiply each entry", "on multiplie chaque coefficient";
    Add: "entry by entry", "coefficient par coefficient";
    Product: "row times column", "ligne par colonne";
    Entries: "work out each entry", "on calcule chaque coefficient";
    Transpose: "rows become columns", "les lignes deviennent les colonnes";
    Trace: "add up the diagonal", "somme de la diagonale";
    Small: "ad − bc", "ad − bc";
    Cofactors: "expand along the first row", "on développe suivant la première ligne";
    Adjugate: "swap the diagonal, change the other signs, divide by the determinant", "on échange la diagonale, on change les autres signes, on divise par le déterminant";
    Reduce: "Write the identity beside the matrix, and reduce the left half by row operations:", "On écrit l'identité à droite de la matrice, et on réduit la moitié gauche par opérations sur les lignes :";
    Row: "R", "L";
    RightHalf: "the right half", "la moitié droite";
    ByComputer: "by computer", "par ordinateur";
    Dot: "multiply matching entries, and add", "on multiplie terme à terme, et on additionne";
} }

type Rows = Vec<Vec<Expr>>;

fn rows(expr: &Expr) -> Option<&Rows> {
    if let Node::Matrix(rows) = expr.node() { Some(rows) } else { None }
}

pub fn has_matrix(expr: &Expr) -> bool {
    expr.has(|part| rows(part).is_some())
}

fn matrix(height: usize, width: usize, entry: impl Fn(usize, usize) -> Expr) -> Expr {
    Expr::new(Node::Matrix((0..height).map(|i| (0..width).map(|j| entry(i, j)).collect()).collect()))
}

fn shape(rows: &Rows) -> (usize, usize) {
    (rows.len(), rows.first().map_or(0, Vec::len))
}

fn square(expr: &Expr) -> Option<&Rows> {
    rows(expr).filter(|rows| rows.iter().all(|row| row.len() == rows.len()))
}

/// The matrix of which this is the inverse.
pub fn as_inverse(expr: &Expr) -> Option<&Expr> {
    let Node::Pow(base, exponent) = expr.node() else { return None };
    square(base).filter(|_| exponent.as_i64() == Some(-1)).map(|_| base)
}

pub fn work_out(working: &mut Working, expr: &Expr) -> Option<Expr> {
    let mut lines = Lines::new(expr);
    if let Some(reduced) = as_inverse(&lines.last)
        .filter(|it| square(it).is_some_and(|rows| rows.len() > 2))
        .and_then(|it| by_row_reduction(working, it))
    {
        lines.push(reduced, Say::RightHalf);
    }
    for _ in 0..SOLUTION_LINES {
        let is_changed = lines
            .apply(Say::Entries, |part| rows(part).map(|_| part.map_children(|entry| simplified(working, entry))))
            || lines.apply(Say::Transpose, transposed)
            || lines.apply(Usual::AsProduct, as_product)
            || lines.apply(Say::Adjugate, small_inverse)
            || lines.apply(Usual::WorkOut, |part| with_one_scalar(working, part))
            || lines.apply(Say::Product, |part| multiplied(working, part))
            || scaled(&lines.last).is_some_and(|whole| lines.push(whole, Say::Scale))
            || lines.apply(Say::Scale, scaled)
            || lines.apply(Say::Add, added)
            || lines.apply(Say::Scale, |part| {
                if let (true, size) = without_sign(part) {
                    rows(&size).map(|_| size.map_children(negated))
                } else {
                    None
                }
            })
            || lines.apply(Say::Cofactors, by_cofactors)
            || lines.apply(Say::Small, small_determinant)
            || lines.apply(Say::Trace, |part| {
                square(part.as_call(Function::Trace)?.first()?)
                    .map(|rows| Expr::add_all((0..rows.len()).map(|i| rows[i][i].clone())))
            })
            || lines.apply(Say::Dot, dotted);
        if !is_changed {
            break;
        }
    }
    if !has_matrix(&lines.last) {
        briskly(working, &mut lines);
    } else if rows(&lines.last).is_none() {
        let claim = working.claim(&Chain::new(expr.clone(), Relation::Eq, expr.clone()).into());
        lines.push(prove::cartesian_form(&claim, &lines.last, &working.budget)?, Say::ByComputer);
    }
    working.chain(None, lines)
}

fn transposed(part: &Expr) -> Option<Expr> {
    let rows = rows(part.as_call(Function::Transpose)?.first()?)?;
    Some(matrix(shape(rows).1, rows.len(), |i, j| rows[j][i].clone()))
}

/// `A⁴ = (A²)²`, and `A² = AA`.
fn as_product(part: &Expr) -> Option<Expr> {
    let Node::Pow(base, exponent) = part.node() else { return None };
    match square(base).and(exponent.as_i64())? {
        count @ (2 | 3) => Some(Expr::mul_all((0..count).map(|_| base.clone()))),
        count @ 4.. if count % 2 == 0 => Some(power(&Expr::mul_all([base.clone(), base.clone()]), count / 2)),
        count @ 4.. => Some(Expr::mul_all([base.clone(), power(base, count - 1)])),
        _ => None,
    }
}

/// The first two matrices of a product that stand side by side.
fn multiplied(working: &Working, part: &Expr) -> Option<Expr> {
    let factors = part.factors();
    let (place, (a, b)) =
        factors.iter().tuple_windows().enumerate().find_map(|(place, (a, b))| Some((place, (rows(a)?, rows(b)?))))?;
    let ((height, inner), (other, width)) = (shape(a), shape(b));
    (inner == other).then_some(())?;
    let entry = |i: usize, j: usize| {
        let sum = Expr::add_all((0..inner).map(|k| Expr::mul_all([a[i][k].clone(), b[k][j].clone()])));
        if height * inner * width <= SHOWN_PRODUCTS { sum } else { simplified(working, &sum) }
    };
    Some(Expr::mul_all([&factors[..place], &[matrix(height, width, entry)], &factors[place + 2..]].concat()))
}

/// A multiple of a matrix, with the number in front worked out.
fn with_one_scalar(working: &Working, part: &Expr) -> Option<Expr> {
    let [scalar, only] = part.factors() else { return None };
    (rows(only).is_some() && !has_matrix(scalar)).then(|| product([simplified(working, scalar), only.clone()]))
}

fn scaled(part: &Expr) -> Option<Expr> {
    let (top, bottom) = top_and_bottom(part);
    let (is_negative, top) = without_sign(&top);
    let (matrices, scalars): (Vec<_>, Vec<_>) = top.factors().iter().cloned().partition(has_matrix);
    let [only] = matrices.as_slice() else { return None };
    // A matrix that is only subtracted is left for the sum.
    (rows(only).is_some() && !has_matrix(&bottom) && (!scalars.is_empty() || bottom.as_i64() != Some(1)))
        .then_some(())?;
    let scale = with_sign(is_negative, quotient(Expr::mul_all(scalars), bottom));
    Some(only.map_children(|entry| Expr::mul_all([scale.clone(), entry.clone()])))
}

fn added(part: &Expr) -> Option<Expr> {
    let terms = part.terms().iter().map(without_sign).collect_vec();
    let all = terms
        .iter()
        .map(|(is_negative, term)| Some((*is_negative, rows(term)?)))
        .collect::<Option<Vec<_>>>()
        .filter(|_| is_sum(part))?;
    let (height, width) = all.iter().map(|(_, rows)| shape(rows)).all_equal_value().ok()?;
    Some(matrix(height, width, |i, j| {
        Expr::add_all(all.iter().map(|(is_negative, rows)| with_sign(*is_negative, rows[i][j].clone())))
    }))
}

fn dotted(part: &Expr) -> Option<Expr> {
    let entries = |vector: &Expr| rows(vector).map(|rows| rows.concat());
    if let Some([vector]) = part.as_call(Function::Norm) {
        return Some(root(Expr::add_all(entries(vector)?.iter().map(|entry| power(entry, 2))), 2));
    }
    let [one, other] = part.as_call(Function::Dot)? else { return None };
    Some(Expr::add_all(entries(one)?.into_iter().zip(entries(other)?).map(|(a, b)| Expr::mul_all([a, b]))))
}

fn small_determinant(part: &Expr) -> Option<Expr> {
    match square(part.as_call(Function::Det)?.first()?)?.concat().as_slice() {
        [only] => Some(only.clone()),
        [a, b, c, d] => {
            Some(Expr::add_all([Expr::mul_all([a.clone(), d.clone()]), -Expr::mul_all([b.clone(), c.clone()])]))
        }
        _ => None,
    }
}

fn by_cofactors(part: &Expr) -> Option<Expr> {
    let rows = square(part.as_call(Function::Det)?.first()?).filter(|rows| (3..=4).contains(&rows.len()))?;
    let minor = |column: usize| {
        matrix(rows.len() - 1, rows.len() - 1, |i, j| rows[i + 1][j + usize::from(j >= column)].clone())
    };
    let entries = rows[0].iter().enumerate().filter(|(_, entry)| entry.as_i64() != Some(0));
    Some(Expr::add_all(
        entries
            .map(|(j, entry)| product([with_sign(j % 2 == 1, entry.clone()), Expr::call(Function::Det, [minor(j)])])),
    ))
}

fn small_inverse(part: &Expr) -> Option<Expr> {
    let base = as_inverse(part)?;
    let [a, b, c, d] = square(base)?.concat().try_into().ok()?;
    let adjugate = Expr::new(Node::Matrix(vec![vec![d, negated(&b)], vec![negated(&c), a]]));
    Some(Expr::mul_all([Expr::int(1) / small_determinant(&Expr::call(Function::Det, [base.clone()]))?, adjugate]))
}

/// Gauss–Jordan elimination, a column a line. Each line asserts that its right half times the matrix is its left half.
fn by_row_reduction(working: &mut Working, original: &Expr) -> Option<Expr> {
    let given = square(original)?;
    let size = given.len();
    let with_identity = |(i, row): (usize, &Vec<Expr>)| {
        let own = row.iter().map(Expr::as_number).collect::<Option<Vec<_>>>()?;
        Some(own.into_iter().chain((0..size).map(|j| Rational::from(i64::from(i == j)))).collect_vec())
    };
    let mut all = given.iter().enumerate().map(with_identity).collect::<Option<Vec<_>>>()?;
    let part = |all: &[Vec<Rational>], start: usize, width: usize| {
        matrix(size, width, |i, j| Expr::number(&all[i][start + j]))
    };
    let row_letter = working.language.text(Say::Row);
    let row = |i: usize| Expr::letter(&format!("{row_letter}_{}", i + 1));
    working.say(Say::Reduce);
    working.write(Step::start(part(&all, 0, 2 * size)), Usual::Nothing, None);
    for column in 0..size {
        let mut operations: Vec<Line> = Vec::new();
        let pivot = (column..size).find(|i| !all[*i][column].is_zero())?;
        if pivot != column {
            all.swap(pivot, column);
            operations.push(Line::from(row(column)).then(" ↔ ").then(row(pivot)));
        }
        let scale = all[column][column].recip();
        all[column].iter_mut().for_each(|entry| *entry = &*entry * &scale);
        operations.extend((!scale.is_one()).then(|| product([Expr::number(&scale), row(column)]).into()));
        for i in (0..size).filter(|i| *i != column) {
            let (times, source) = (all[i][column].clone(), all[column].clone());
            all[i].iter_mut().zip(source).for_each(|(entry, own)| *entry = &*entry - own * &times);
            operations
                .extend((!times.is_zero()).then(|| (row(i) + product([Expr::number(&-&times), row(column)])).into()));
        }
        if !operations.is_empty() {
            let statement = Chain::new(
                Expr::mul_all([part(&all, size, size), original.clone()]),
                Relation::Eq,
                part(&all, 0, size),
            );
            let shown = Step::next(crate::output::print::Math::sign('→'), part(&all, 0, 2 * size));
            working.state(shown, say!(Usual::Itself, Line::joined(operations, ", ")), statement)?;
        }
    }
    Some(part(&all, size, size))
}
