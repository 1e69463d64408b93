//! Sums over the divisors of a number: grouping terms by their gcd with it, and pairing `d` with `n/d`.

use super::Outcome;
use crate::explain::link::Link;
use crate::explain::rewrite::{Move, end_of};
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::terms::links::equation;
use crate::terms::shapes::{divisor_term, product, totient};
use crate::terms::tree::{alike, replace, rewritten};
use crate::trusted::expr::{Expr, Fold, FoldKind, Function, Look, Node};
use crate::trusted::kernel::{Certificate, Law, Rule, Source, Theorem, over_divisors};

pub fn has_divisors(link: &Link) -> bool {
    let is_about_divisors = |fold: &Fold| divisor_term(fold).is_some() || multiplied(fold).is_some();
    link.is_equation() && link.parts().filter_map(Expr::as_fold).any(is_about_divisors)
}

pub fn write(sheet: &mut Sheet, link: &Link) -> Outcome {
    let from = |link: &Link| sheet.attempt(|sheet| starting_left(sheet, link));
    [link, &link.flipped()].into_iter().filter(|link| has_divisors(link)).find_map(from)?;
    Some(say!(Hence))
}

fn starting_left(sheet: &mut Sheet, link: &Link) -> Option<()> {
    let (sum, fold) = link.left.walk().find_map(|part| Some((part, part.as_fold()?)))?;
    let own = link.parts().filter_map(Expr::as_fold).find(|fold| divisor_term(fold).is_some());
    let (n, d) = (&fold.high, own.map_or_else(|| sheet.fresh(&["d", "j"], &[sum]), |own| own.index.clone()));
    let (divisor, of_divisors) = (Expr::from(&d), |n: &Expr, term: &Expr| over_divisors(FoldKind::Sum, &d, n, term));
    let is_there = |sum_now: &Expr| alike(&replace(&link.left, sum, sum_now), &link.right);
    let (cofactors, mut moves) = (totient(&(n / &divisor)), Vec::new());
    let mut term = divisor_term(fold).cloned();
    if let Some(f) = multiplied(fold) {
        let m = sheet.fresh(&["m", "j"], &[sum, &divisor]);
        let inner = of_divisors(&(&m).into(), &f.substitute(&fold.index, &divisor));
        let over = |term: &Expr| Expr::fold(FoldKind::Sum, &m, &Expr::int(1), n, term);
        moves.push(Move::equal(
            over(&inner),
            say!(Multiples, &fold.index, Expr::call(Function::Floor, [n / Expr::from(&fold.index)]), n),
        ));
        moves.extend((f == totient(&(&fold.index).into())).then(|| Move::equal(over(&(&m).into()), say!(Gauss))));
    } else if term.is_none() {
        let is_gcd = |part: &Expr| part.as_call(Function::Gcd).is_some_and(|both| both.contains(n));
        let f = rewritten(&fold.body, &mut |part| is_gcd(part).then(|| divisor.clone()));
        let weighted = product([f, cofactors.clone()]);
        moves.push(Move::equal(of_divisors(n, &weighted), say!(GcdClasses, &cofactors, n, &d)));
        term = Some(weighted);
    }
    if let (Some(f), Node::Pow(prime, exponent)) = (&term, n.node())
        && prime.as_i64().is_some()
    {
        let j = sheet.fresh(&["j", "i"], &[sum]);
        let listed =
            Expr::fold(FoldKind::Sum, &j, &Expr::int(0), exponent, &f.substitute(&d, &prime.pow(&(&j).into())));
        moves.push(Move::equal(listed, say!(PowersOfPrime, n, prime)));
    } else if let Some(f) = term {
        if f != cofactors && !is_there(&end_of(sum, &moves)) {
            moves.push(Move::equal(
                of_divisors(n, &at_cofactor(sheet, &f, &divisor, n)),
                say!(Cofactors, &d, n, n / &divisor),
            ));
        }
        if end_of(sum, &moves) == of_divisors(n, &cofactors) {
            moves.push(Move::equal(n.clone(), say!(GcdClasses, &cofactors, n, &d)));
        }
    }
    moves.iter_mut().for_each(|step| step.to = replace(&link.left, sum, &step.to));
    let last = end_of(&link.left, &moves);
    let has_divisor_sum = |side: &Expr| side.has(|part| part.as_fold().and_then(divisor_term).is_some());
    if alike(&last, &link.right) {
        sheet.chain(None, &link.left, &moves)
    } else if has_divisor_sum(&last) {
        // All that may be left is to move a factor, which needs no theorem on divisors.
        sheet.prove(&equation(&last, &link.right)).filter(is_by_algebra)?;
        moves.push(Move::equal(link.right.clone(), say!(Simplify)));
        sheet.chain(None, &link.left, &moves)
    } else {
        sheet.lemma(&equation(&last, &link.right))?;
        moves.push(Move::equal(link.right.clone(), say!(ByLemma)));
        sheet.chain(None, &link.left, &moves)
    }
}

/// `f(k)`, if the term of a sum from 1 to `n` is `f(k)⌊n/k⌋`.
fn multiplied(fold: &Fold) -> Option<Expr> {
    let multiples = Expr::call(Function::Floor, [&fold.high / Expr::from(&fold.index)]);
    let others = fold.body.factors().iter().filter(|factor| **factor != multiples).cloned();
    (fold.low.as_i64() == Some(1) && fold.body.factors().contains(&multiples)).then(|| Expr::mul_all(others))
}

/// `f(n/d)`, with `n/(n/d)` written `d`.
fn at_cofactor(sheet: &Sheet, f: &Expr, d: &Expr, n: &Expr) -> Expr {
    let cofactor = n / d;
    let swapped =
        |part: &Expr| (*part == cofactor).then(|| d.clone()).or_else(|| (part == d).then(|| cofactor.clone()));
    let moved = rewritten(f, &mut |part| match part.look() {
        Look::Named("totient", arguments) => Some(totient(&at_cofactor(sheet, arguments.first()?, d, n))),
        _ => swapped(part),
    });
    if moved.has(|part| matches!(part.look(), Look::Named(..))) { moved } else { sheet.algebra.simplest(&moved) }
}

fn is_by_algebra(theorem: &Theorem) -> bool {
    let is_on_divisors = |rule: &Rule| {
        let (Rule::Have(Source::Law(law, _)) | Rule::Rewrite(Source::Law(law, _))) = rule else { return false };
        matches!(law, Law::DivisorPairs | Law::GcdClasses | Law::Multiples)
    };
    matches!(theorem.certificate(), Certificate::Rules(rules) if !rules.iter().any(is_on_divisors))
}
