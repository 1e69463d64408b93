//! A sum or product term by term, with its partial sums or products.

use itertools::Itertools;
use serde_json::json;

use super::{Amount, Expander};
use crate::commands::decimal::{self, Rounded};
use crate::commands::{Fault, numeric, phrases};
use crate::output::print::{self, Math};
use crate::output::render::{Block, Line, Table, prose};
use crate::prove;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Fold, FoldKind, Look};
use crate::trusted::kernel::Value;

/// A series of up to so many terms is shown whole.
pub(super) const WHOLE_UP_TO: usize = 1000;

/// The first terms that are shown of a longer series of numbers, and of one whose terms keep a letter.
const NUMBER_ROWS: usize = 10;
const FORMULA_ROWS: usize = 4;

struct Row {
    index: Expr,
    /// The term with its index put in, and not yet worked out.
    written: Expr,
    term: Amount,
    partial: Amount,
}

impl Expander<'_> {
    pub(super) fn series(&mut self, series: &Expr) -> Result<(), Fault> {
        let plain = phrases::as_sigma(series);
        let Some(fold) = plain.as_fold() else { return Ok(()) };
        let length = self.length(fold)?;
        let whole_length = length.as_ref().and_then(Rational::to_i64).and_then(|length| usize::try_from(length).ok());
        let usual = if self.is_number(&fold.term(&fold.low)) { NUMBER_ROWS } else { FORMULA_ROWS };
        let wanted = self.rows.or(whole_length.filter(|length| *length <= WHOLE_UP_TO)).unwrap_or(usual);
        let shown = whole_length.map_or(wanted, |length| length.min(wanted));
        let is_whole = Some(shown) == whole_length;

        let partial = if fold.kind == FoldKind::Sum { "partial sum" } else { "partial product" };
        self.records.push(vec![fold.index.to_string(), "term".into(), partial.into()]);
        let (mut rows, mut terms) = (Vec::<Row>::new(), Vec::new());
        for offset in 0..shown {
            let row = self.row(fold, offset, rows.last())?;
            let [at, value, partial] = [row.index.to_string(), row.term.field(), row.partial.field()];
            terms.push(json!({"at": at, "term": row.written.to_string(), "value": value, "partial": partial}));
            self.record(vec![at, value, partial])?;
            rows.push(row);
        }

        let heading = prose![phrases::unless_huge(&plain, [&plain]), " ", self.written_out(fold, &rows, is_whole)];
        self.page.paragraph(heading);
        if !rows.is_empty() {
            self.page.push(Block::Table(table(fold, &rows, partial, is_whole)));
        }
        let total = match rows.last().filter(|_| is_whole) {
            Some(last) => {
                self.page.paragraph(prose![
                    if fold.kind == FoldKind::Sum { "Sum " } else { "Product " },
                    last.partial.stated()
                ]);
                Some(last.partial.field())
            }
            None => self.conclude(series),
        };
        if let Some((_, _, general)) = numeric::general_formula(series, &self.setting.definitions, self.budget) {
            let claim = crate::trusted::expr::Claim { definitions: Vec::new(), ..general.theorem.claim().clone() };
            self.page.paragraph(prose!["In general, ", claim, " (proved)"]);
        }
        self.json
            .push(json!({"expression": series.to_string(), "index": &*fold.index, "terms": terms, "total": total}));
        Ok(())
    }

    /// The number of terms, unless it is infinite or depends on a letter.
    fn length(&self, fold: &Fold) -> Result<Option<Rational>, Fault> {
        if fold.is_infinite() {
            return Ok(None);
        }
        for bound in [&fold.low, &fold.high].into_iter().filter(|bound| self.is_number(bound)) {
            if !matches!(self.amount(bound)?, Amount::Number(Value::Exact(value)) if value.is_integer()) {
                return Err(Fault::new(format!(
                    "this is undefined: the bound {} is not an integer",
                    print::text(bound)
                )));
            }
        }
        let gap = match self.amount(&(&fold.high - &fold.low))? {
            Amount::Number(value) => value.exact().cloned(),
            Amount::Formula(formula) => formula.as_number(),
        };
        Ok(gap.map(|gap| (gap + Rational::ONE).max(Rational::ZERO)))
    }

    fn row(&self, fold: &Fold, offset: usize, before: Option<&Row>) -> Result<Row, Fault> {
        let index = self.tidied(&fold.low.plus(offset as i64))?;
        let written = fold.term(&index);
        let placed = |fault: Fault| Fault {
            message: format!("{} (the term at {} = {index})", fault.message, fold.index),
            ..fault
        };
        let term = self.term(&written).map_err(placed)?;
        let partial = match (before.map(|row| &row.partial), &term) {
            (None, _) => term.clone(),
            (Some(Amount::Number(so_far)), Amount::Number(term)) => Amount::Number(joined(fold.kind, so_far, term)?),
            (Some(so_far), _) => {
                let parts = [
                    so_far.formula().unwrap_or_else(|| up_to(fold, &index.plus(-1))),
                    term.formula().unwrap_or(written.clone()),
                ];
                self.amount(&if fold.kind == FoldKind::Sum { Expr::add_all(parts) } else { Expr::mul_all(parts) })?
            }
        };
        Ok(Row { index, written, term, partial })
    }

    /// A term that keeps a letter is easier to follow in factors.
    fn term(&self, written: &Expr) -> Result<Amount, Fault> {
        if self.is_number(written) {
            self.amount(written)
        } else {
            Ok(Amount::Formula(prove::factored(written, self.budget)))
        }
    }

    fn last_term(&self, fold: &Fold) -> Expr {
        let written = fold.term(&fold.high);
        let is_tidy = fold.high.size() == 1 || self.is_number(&written);
        if is_tidy { written } else { prove::factored(&written, self.budget) }
    }

    /// The expression worked out, if that loses nothing.
    fn tidied(&self, expr: &Expr) -> Result<Expr, Fault> {
        Ok(self.amount(expr)?.formula().unwrap_or_else(|| expr.clone()))
    }

    /// `= 1 + 4 + 9 + … + n²`
    fn written_out(&self, fold: &Fold, rows: &[Row], is_whole: bool) -> Line {
        let term = |row: &Row| {
            row.term.formula().filter(|term| term.size() < 30 && is_short(term)).unwrap_or(row.written.clone())
        };
        let expr = if is_whole && rows.len() <= NUMBER_ROWS {
            let terms = rows.iter().map(term);
            if fold.kind == FoldKind::Sum { Expr::add_all(terms) } else { Expr::mul_all(terms) }
        } else {
            let last = (!fold.is_infinite())
                .then(|| rows.last().filter(|_| is_whole).map_or_else(|| self.last_term(fold), term));
            let leading = rows.iter().take(FORMULA_ROWS).map(term).collect();
            Expr::from(fold.clone()).with_look(Look::Dots { leading, trailing: last.into_iter().collect() })
        };
        phrases::unless_huge(Math::sign('=').then(&expr), rows.iter().take(NUMBER_ROWS).map(|row| &row.written))
    }
}

fn is_short(term: &Expr) -> bool {
    term.as_number().is_none_or(|number| number.bits() <= 64)
}

fn up_to(fold: &Fold, high: &Expr) -> Expr {
    Fold { high: high.clone(), ..fold.clone() }.into()
}

impl Amount {
    /// As an expression, unless it is known only between bounds.
    fn formula(&self) -> Option<Expr> {
        match self {
            Self::Number(value) => value.exact().map(Expr::number),
            Self::Formula(formula) => Some(formula.clone()),
        }
    }
}

/// The sum or product of two values. Bounds are rounded outwards, so that their digits do not pile up.
fn joined(kind: FoldKind, first: &Value, second: &Value) -> Result<Value, Fault> {
    let join = |a: &Rational, b: &Rational| if kind == FoldKind::Sum { a + b } else { a * b };
    if let (Value::Exact(first), Value::Exact(second)) = (first, second) {
        return Ok(Value::Exact(join(first, second).within_limit()?));
    }
    let corners = [first.low(), first.high()].into_iter().cartesian_product([second.low(), second.high()]);
    let (low, high) =
        corners.map(|(a, b)| join(a, b)).minmax().into_option().unwrap_or((Rational::ZERO, Rational::ZERO));
    let unit = decimal::power_of_ten(decimal::magnitude(&low.abs().max(high.abs())) - 40);
    Ok(Value::Between((low / &unit).floor() * &unit, (high / &unit).ceil() * unit))
}

fn table(fold: &Fold, rows: &[Row], partial: &str, is_whole: bool) -> Table {
    let fraction = |row: &Row| match &row.partial {
        Amount::Number(Value::Exact(value)) if !value.is_integer() => Some(value.clone()),
        _ => None,
    };
    let is_worked =
        rows.iter().any(|row| row.term.formula().is_none_or(|term| print::text(term) != print::text(&row.written)));
    let in_decimals = rows.iter().any(|row| fraction(row).is_some());
    let header =
        [Some((&fold.index).into()), is_worked.then(|| (&fold.body).into()), Some("term".into()), Some(partial.into())];
    let header = header.into_iter().flatten().chain(in_decimals.then(|| "in decimals".into())).collect();
    let line = |row: &Row| {
        let cells = [
            Some((&row.index).into()),
            is_worked.then(|| (&row.written).into()),
            Some(row.term.cell()),
            Some(row.partial.cell()),
        ];
        cells.into_iter().flatten().chain(fraction(row).map(|value| Rounded::new(&value, 7).math().into())).collect()
    };
    let gap = (!is_whole).then(|| vec![Math::symbol('⋮').into()]);
    Table::new(header, rows.iter().map(line).chain(gap).collect())
}
