//! Gauss's pairing: add the sum to itself written backwards, so that every pair has the same total.

use super::Outcome;
use crate::explain::link::Link;
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::output::render::Step;
use crate::trusted::expr::{Expr, Fold, FoldKind, Look, Relation};

pub fn write(sheet: &mut Sheet, link: &Link) -> Outcome {
    let (sum, fold) = link.only_fold(FoldKind::Sum)?;
    let algebra = sheet.algebra.clone();
    let mirror = algebra.index(&(&fold.low + &fold.high - Expr::from(&fold.index)));
    let backwards = Fold { body: algebra.term_at(fold, &mirror), ..fold.clone() };
    let pair = algebra.expanded(&(&fold.body + &backwards.body));
    (!pair.mentions(&fold.index) && fold.body.mentions(&fold.index)).then_some(())?;
    let pair = link.right.walk().find(|part| algebra.equal(part, &pair)).cloned().unwrap_or(pair);
    let length = algebra.expanded(&(&fold.high - &fold.low).plus(1));
    let total = sheet.name(&["S", "T", "U"], sum);
    let (two, twice) = (Expr::int(2), Expr::int(2) * &total);

    sheet.say(say!(WriteTwice, &total));
    sheet.show(Step::new(&total, Relation::Eq, algebra.dotted(fold, 1)), say!(Nothing));
    sheet.equate(&total, &algebra.dotted(&backwards, 1), say!(Backwards))?;
    let dots = Look::Dots { leading: vec![pair.clone(); 3], trailing: vec![pair.clone()] };
    let pairs = Expr::from(Fold { body: pair.clone(), ..fold.clone() }).with_look(dots);
    sheet.equate(&twice, &pairs, say!(AddInPairs))?;
    let product = Expr::mul_all([length.clone(), pair]);
    sheet.equate(&twice, &product, say!(EqualPairs, &length))?;
    let value = &product / &two;
    sheet.equate(&total, &value, say!(DivideBy, two))?;
    sheet.finish(link, sum, &value)?;
    Some(say!(Hence))
}
