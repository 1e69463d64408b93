//! Matrices and vectors of a fixed size, and the signs that mean something else beside them.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::Parser;
use crate::read::lex::{Bracket, Symbol};
use crate::read::{Ambiguity, ErrorKind, Hint, Result, Topic};
use crate::trusted::expr::{Chain, Definition, Expr, Formula, Function, Name, Node, Proposition};

/// Rows and columns.
type Shape = (usize, usize);

/// Entries in a matrix that `I` or `0` may be written out to.
const WRITTEN_OUT: usize = 400;

fn table((rows, columns): Shape, entry: impl Fn(usize, usize) -> bool) -> Expr {
    Expr::new(Node::Matrix(
        (0..rows).map(|row| (0..columns).map(|column| Expr::int(entry(row, column).into())).collect()).collect(),
    ))
}

/// The entries of a vector that is written out.
pub(super) fn entries(vector: &Expr) -> Option<Vec<Expr>> {
    let Node::Matrix(rows) = vector.node() else { return None };
    (rows.len() == 1 || rows.iter().all(|row| row.len() == 1)).then(|| rows.concat())
}

impl Parser<'_> {
    pub(super) fn note_shape(&mut self, definition: &Definition) {
        self.has_matrices = self.has_matrices || definition.body.has(|part| matches!(part.node(), Node::Matrix(_)));
        match self.shape(&definition.body) {
            Some(shape) => self.shapes.insert(definition.name.clone(), shape),
            None => self.shapes.remove(&definition.name),
        };
    }

    /// The size of a matrix or a vector, if its parts fit; nothing for a number.
    pub(super) fn shape(&self, expr: &Expr) -> Option<Shape> {
        let shape = match expr.node() {
            _ if !self.has_matrices => return None,
            Node::Matrix(rows) => return Some((rows.len(), rows.first()?.len())),
            Node::Letter(name) | Node::Apply(name, _) => {
                *self.shapes.get(name).filter(|_| !self.bound.contains(name))?
            }
            Node::Add(terms) => terms.iter().find_map(|term| self.shape(term))?,
            Node::Mul(factors) => {
                let shapes = factors.iter().filter_map(|factor| self.shape(factor));
                shapes.reduce(|left, right| if left == (1, 1) { right } else { (left.0, right.1) })?
            }
            Node::Neg(inner) | Node::Div(inner, _) | Node::Pow(inner, _) => self.shape(inner)?,
            Node::Call(Function::Transpose, parts) => {
                self.shape(parts.first()?).map(|(rows, columns)| (columns, rows))?
            }
            Node::Call(Function::Cross | Function::Conj | Function::Re | Function::Im, parts) => {
                self.shape(parts.first()?)?
            }
            Node::Call(..) | Node::Count(..) => return None,
            _ => self.shape(expr.scope().first()?)?,
        };
        Some(shape).filter(|shape| *shape != (1, 1))
    }

    /// The number of entries, for a vector.
    fn length(&self, expr: &Expr) -> Option<usize> {
        self.shape(expr).filter(|(rows, columns)| (*rows == 1) != (*columns == 1)).map(|(rows, columns)| rows * columns)
    }

    /// Whether the sizes fit at the top of an expression.
    fn fits(&self, expr: &Expr) -> bool {
        let is_square = |matrix: &Expr| self.shape(matrix).is_none_or(|(rows, columns)| rows == columns);
        match expr.node() {
            Node::Add(terms) => terms.iter().map(|term| self.shape(term)).all_equal(),
            Node::Mul(factors) => {
                let mut shapes = factors.iter().filter_map(|factor| self.shape(factor));
                let step = |left: Shape, right: Shape| match left {
                    (1, 1) => Some(right),
                    _ => (left.1 == right.0).then_some((left.0, right.1)),
                };
                shapes.try_fold((1, 1), step).is_some()
            }
            Node::Div(_, bottom) => self.shape(bottom).is_none(),
            Node::Pow(base, exponent) => is_square(base) && self.shape(exponent).is_none(),
            Node::Call(Function::Det | Function::Trace, parts) => parts.iter().all(is_square),
            Node::Call(Function::Dot | Function::Cross, parts) => {
                parts.iter().map(|part| self.length(part)).all_equal()
            }
            Node::Call(Function::Transpose | Function::Norm | Function::Conj | Function::Re | Function::Im, _) => true,
            Node::Call(_, parts) => parts.iter().all(|part| self.shape(part).is_none()),
            Node::Matrix(rows) => rows.iter().flatten().all(|entry| self.shape(entry).is_none()),
            _ => true,
        }
    }

    /// The formula with `I` and `0` written out to the size of the matrices beside them, if all its sizes fit.
    pub(super) fn sized(&self, formula: Formula) -> Result<Formula> {
        if !self.has_matrices {
            return Ok(formula);
        }
        let shapes = formula.sides().flat_map(Expr::walk).filter_map(|part| self.shape(part));
        let size = shapes.filter(|(rows, columns)| rows == columns).map(|(rows, _)| rows).all_equal_value().ok();
        let entries = formula.sides().flat_map(Expr::walk).filter(|part| matches!(part.node(), Node::Matrix(_)));
        let in_entries: BTreeSet<Name> = entries.flat_map(Expr::letters).collect();
        let letters: BTreeSet<Name> = formula.sides().flat_map(Expr::letters).collect();
        let identities = (&letters - &in_entries).into_iter().filter(|name| !self.is_value(name)).filter_map(|name| {
            let size = match name.strip_prefix('I')? {
                "" => size?,
                rest => rest.trim_start_matches('_').parse().ok()?,
            };
            (size > 0 && size.checked_mul(size)? <= WRITTEN_OUT)
                .then(|| (name, table((size, size), |row, column| row == column)))
        });
        let identities: Vec<_> = identities.collect();
        let formula = formula.map(|side| side.substitute_all(&identities)).map_chains(&mut |chain| {
            let shape =
                chain.sides().find_map(|side| self.shape(side)).filter(|(rows, columns)| rows * columns <= WRITTEN_OUT);
            chain.map(|side| {
                shape
                    .filter(|_| side.as_i64() == Some(0))
                    .map_or_else(|| side.clone(), |shape| table(shape, |_, _| false))
            })
        });
        let is_even =
            |chain: &&Chain| chain.sides().map(|side| self.shape(side).filter(|shape| *shape != (1, 1))).all_equal();
        if formula.chains().iter().all(is_even) && formula.sides().flat_map(Expr::walk).all(|part| self.fits(part)) {
            Ok(formula)
        } else {
            Err(ErrorKind::Shapes.at(self.since(0)).hint(Hint::VectorProducts))
        }
    }

    fn matrix(&mut self, rows: Vec<Vec<Expr>>, start: usize) -> Result<Expr> {
        if rows.is_empty() || !rows.iter().map(Vec::len).all_equal() {
            return Err(ErrorKind::Shapes.at(self.since(start)).hint(Hint::EqualRows));
        }
        self.has_matrices = true;
        Ok(Expr::new(Node::Matrix(rows)))
    }

    /// The matrix that the bracket which comes next holds, if it holds one.
    pub(super) fn matrix_in_brackets(&mut self, bracket: Bracket) -> Result<Option<Expr>> {
        let (start, inside) = (self.at, self.inside(self.at));
        let is_row = |at: usize| {
            *self.symbol(at) == Symbol::Open(bracket)
                && matches!(self.symbol(self.past(at)), Symbol::Comma | Symbol::Close(_))
        };
        let has_rows = matches!(bracket, Bracket::Square | Bracket::Group | Bracket::Round)
            && (inside.has_comma || bracket != Bracket::Round)
            && is_row(start + 1)
            && (self.inside(start + 1).has_comma || (bracket == Bracket::Square && inside.has_comma));
        let rows = match bracket {
            _ if inside.close.is_none() => return Ok(None),
            Bracket::Matrix | Bracket::Determinant => self.bracketed(Self::cells)?,
            _ if has_rows => self.bracketed(|parser| parser.separated(|parser| parser.bracketed(Self::list)))?,
            Bracket::Square if inside.has_semicolon => self.bracketed(Self::spaced_rows)?,
            Bracket::Round if inside.has_semicolon && !inside.has_comma => self.bracketed(|parser| {
                let mut rows = vec![vec![parser.expression()?]];
                while parser.eat(&Symbol::Semicolon) {
                    rows.push(vec![parser.expression()?]);
                }
                Ok(rows)
            })?,
            Bracket::Round | Bracket::Square | Bracket::Angle if inside.has_comma => {
                let entries = self.bracketed(Self::list)?;
                return self.tuple(entries, bracket, start).map(Some);
            }
            _ => return Ok(None),
        };
        let is_round = self.written(start).contains("pmatrix")
            || *self.symbol(start.wrapping_sub(1)) == Symbol::Open(Bracket::Round);
        if is_round
            && rows.len() == 2
            && rows.iter().all(|row| row.len() == 1)
            && self.takes_other(Ambiguity::Column, start)
        {
            return Ok(Some(Expr::call(Function::Binomial, rows.concat())));
        }
        let matrix = self.matrix(rows, start)?;
        Ok(Some(if bracket == Bracket::Determinant { Expr::call(Function::Det, [matrix]) } else { matrix }))
    }

    /// `(1, 2, 3)` is a column, and `⟨u, v⟩` a dot product.
    fn tuple(&mut self, entries: Vec<Expr>, bracket: Bracket, start: usize) -> Result<Expr> {
        if bracket == Bracket::Angle && entries.len() == 2 && entries.iter().all(|entry| self.length(entry).is_some()) {
            return Ok(Expr::call(Function::Dot, entries));
        }
        self.matrix(entries.into_iter().map(|entry| vec![entry]).collect(), start)
    }

    fn list(&mut self) -> Result<Vec<Expr>> {
        self.separated(Self::expression)
    }

    fn cells(&mut self) -> Result<Vec<Vec<Expr>>> {
        let mut rows = Vec::new();
        while !matches!(self.peek(), Symbol::Close(_) | Symbol::End) {
            let mut row = vec![self.expression()?];
            while self.eat(&Symbol::NextCell) {
                row.push(self.expression()?);
            }
            rows.push(row);
            if !self.eat(&Symbol::NextRow) {
                break;
            }
        }
        Ok(rows)
    }

    /// `1 2; 3 -4`, where a space parts two entries unless it is beside a sign that joins them.
    fn spaced_rows(&mut self) -> Result<Vec<Vec<Expr>>> {
        let mut rows = vec![Vec::new()];
        loop {
            let starts_entry = |at: &usize| {
                let is_signed = matches!(self.symbol(*at), Symbol::Minus | Symbol::Plus) && !self.is_spaced(at + 1);
                let is_apart = self.is_spaced(*at) && self.symbol(at - 1).ends_operand();
                self.symbol(*at).ends_side() || (is_apart && (is_signed || self.symbol(*at).starts_operand()))
            };
            let end = self.level(self.at).skip(1).find(starts_entry).unwrap_or(self.end);
            let entry = self.up_to(end, Self::expression)?;
            rows.last_mut().into_iter().for_each(|row| row.push(entry.clone()));
            if self.eat(&Symbol::Semicolon) {
                rows.push(Vec::new());
            } else if !self.eat(&Symbol::Comma) && self.at != end
                || matches!(self.peek(), Symbol::End | Symbol::Close(_))
            {
                return Ok(rows);
            }
        }
    }

    /// SymPy's `Matrix([[1, 2], [3, 4]])` and Maxima's `matrix([1, 2], [3, 4])`.
    pub(super) fn matrix_call(&mut self, start: usize) -> Result<Expr> {
        let arguments = self.bracketed(Self::list)?;
        match (&arguments[..], arguments.iter().map(entries).collect()) {
            ([only], _) if self.shape(only).is_some() => Ok(only.clone()),
            (_, Some(rows)) => self.matrix(rows, start),
            _ => Err(Topic::UnknownSize.at(self.since(start))),
        }
    }

    /// The dot or cross product that the sign at this place makes of two vectors. A cross binds more tightly.
    pub(super) fn vector_product(&self, left: &Expr, sign: usize, right: &Expr, is_bare_dot: bool) -> Option<Expr> {
        let length = self.length(right)?;
        let is_cross = matches!(self.written(sign), "×" | "\\times" | "x" | "xx" | "⨯" | "✕");
        match left.as_call(Function::Dot) {
            Some([first, second]) if is_cross && is_bare_dot => Some(Expr::call(
                Function::Dot,
                [first.clone(), Expr::call(Function::Cross, [second.clone(), right.clone()])],
            )),
            _ if self.shape(left) != self.shape(right) || self.written(sign) == "*" => None,
            _ if is_cross => (length == 3).then(|| Expr::call(Function::Cross, [left.clone(), right.clone()])),
            _ => Some(Expr::call(Function::Dot, [left.clone(), right.clone()])),
        }
    }

    /// What bars round something mean: a determinant, a length or an absolute value.
    pub(super) fn between_bars(&self, inner: Expr, start: usize) -> Result<Expr> {
        let is_double = ["‖", "∥", "\\|", "Vert"].iter().any(|bar| self.written(start).ends_with(bar));
        let is_double = is_double || (*self.symbol(start + 1) == Symbol::Bar && inner.as_call(Function::Det).is_some());
        let function = match self.shape(&inner) {
            _ if self.length(&inner).is_some() => Function::Norm,
            _ if is_double => return Err(Topic::UnknownSize.at(self.since(start))),
            Some(_) => Function::Det,
            None => Function::Abs,
        };
        Ok(Expr::call(function, [inner]))
    }

    pub(super) fn is_named_matrix(&self, expr: &Expr) -> bool {
        let is_capital = |factor: &Expr| factor.as_letter().is_some_and(|it| it.starts_with(char::is_uppercase));
        self.context.has_named_matrices && expr.factors().iter().all(is_capital)
    }

    /// The transpose, if `^T` comes next and is no power.
    pub(super) fn transposed(&mut self, base: &Expr, start: usize) -> Result<Option<Expr>> {
        let is_braced = matches!(self.ahead(1), Symbol::Open(_)) && self.past(self.at + 1) == self.at + 4;
        let Some(mark) = self.name_at(self.at + 1 + usize::from(is_braced)) else { return Ok(None) };
        if (self.shape(base).is_some() && matches!(&**mark, "T" | "t"))
            || (self.is_named_matrix(base) && &**mark == "T")
        {
            self.at = self.past(self.at + 1);
            return Ok(Some(Expr::call(Function::Transpose, [base.clone()])));
        }
        let letters = base.letters();
        let are_capitals = !letters.is_empty() && letters.iter().all(|letter| letter.starts_with(char::is_uppercase));
        let is_sign = self.written(self.at + 1 + usize::from(is_braced)) != "T";
        if &**mark == "T" && (are_capitals || is_sign) {
            Err(Topic::UnknownSize.at(self.since(start)))
        } else {
            Ok(None)
        }
    }

    /// What a letter that is bold or under an arrow stands for, where no definition says: one of the unit vectors.
    pub(super) fn marked_vector(&mut self, name: &Name, start: usize) -> Result<Option<Expr>> {
        let span = &self.tokens[start].span;
        let before = self.text[..span.start].trim_end();
        let is_alone = !before.ends_with('{') || self.text[span.end..].trim_start().starts_with(['}', '_']);
        let command = before.trim_end_matches(['{', ' ']);
        let is_marked =
            ["\\vec", "\\mathbf", "\\boldsymbol", "\\bm", "\\pmb"].iter().any(|mark| command.ends_with(mark));
        if !is_marked || !is_alone || self.is_value(name) || self.is_function(name) {
            return Ok(None);
        }
        if let Some(axis) = ["i", "j", "k"].iter().position(|unit| **unit == **name) {
            self.has_matrices = true;
            return Ok(Some(table((3, 1), |row, _| row == axis)));
        }
        if !self.is_lone_side && &**name != "I" {
            return Err(Topic::UnknownSize.at(self.since(start)));
        }
        Ok(None)
    }
}
