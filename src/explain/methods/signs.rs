//! An inequality from the sign of a difference: factorise it, and write each factor so that its sign is plain.

use itertools::Itertools;

use super::{bounds, squares};
use crate::explain::Method;
use crate::explain::laws::trigonometry;
use crate::explain::link::Link;
use crate::explain::rewrite::{Move, Ring, Term, end_of};
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Phrase, Say, say};
use crate::terms::tree::{alike, has_fold, rewritten, signed_terms};
use crate::trusted::expr::{Chain, Condition, Expr, Function, Name, Node, Relation};

/// Why one factor is not negative.
enum Sign {
    Plain,
    /// It is plain once the factor is written so.
    Rewritten(Expr, Phrase),
    /// It takes some lines of its own.
    Argued,
}

/// Shows that an inequality holds.
pub fn compare(sheet: &mut Sheet, link: &Link) -> Option<()> {
    let link = if matches!(link.relation, Relation::Lt | Relation::Le) { link.flipped() } else { link.clone() };
    sheet.prove(&link.statement())?;
    sheet.attempt(|sheet| by_factors(sheet, &link)).or_else(|| bounds::by_known_bound(sheet, &link, compare))
}

/// The link is `>` or `≥`.
fn by_factors(sheet: &mut Sheet, link: &Link) -> Option<()> {
    let zero = Expr::int(0);
    let gap = if link.right.as_i64() == Some(0) { link.left.clone() } else { &link.left - &link.right };
    let mut moves = sheet.defining(&gap);
    let (aligning, aligned) = sheet.aligning(&end_of(&gap, &moves));
    moves.extend(aligning);
    moves.extend(sheet.algebra.factorising(&aligned));

    let factored = sheet.algebra.term(&end_of(&gap, &moves));
    let (mut turned, mut plain) = (Term::from(factored.coefficient.clone()), Vec::new());
    let (mut reason, mut argued) = (None, Vec::new());
    for (base, exponent) in &factored.powers {
        let is_odd = exponent.as_i64().is_none_or(|power| power % 2 != 0);
        let is_turned = is_odd
            && exponent.as_i64().is_some()
            && !is_plain(sheet, base)
            && sheet.prove(&Chain::new(base.clone(), Relation::Ge, zero.clone())).is_none();
        let base = if is_turned { sheet.algebra.expanded(&-base) } else { base.clone() };
        turned.coefficient = if is_turned { -turned.coefficient } else { turned.coefficient };
        turned.powers.push((base.clone(), exponent.clone()));
        plain.push(match if is_odd { sign(sheet, &base) } else { Sign::Plain } {
            Sign::Plain => (base, exponent.clone()),
            Sign::Rewritten(form, why) => {
                reason = Some(why);
                (form, exponent.clone())
            }
            Sign::Argued => {
                argued.push(base.clone());
                (base, exponent.clone())
            }
        });
    }
    if turned.coefficient.is_negative() {
        return None;
    }
    if turned.coefficient != factored.coefficient {
        // The sign is taken in at once, rather than out and then in again.
        let why =
            moves.pop_if(|last| matches!(last.to.node(), Node::Neg(_))).map_or(say!(Simplify), |last| last.reason);
        let line = sheet.algebra.tidy(&sheet.algebra.written(&turned));
        moves.extend((!alike(&line, &end_of(&gap, &moves))).then(|| Move::equal(line, why)));
    }
    moves.extend(reason.map(|why| Move::equal(sheet.algebra.written(&Term { powers: plain, ..turned }), why)));
    let end = end_of(&gap, &moves);
    let why = if argued.is_empty() { grounds(sheet, &end) } else { say!(ShownBelow) };
    if end != zero {
        moves.push(Move { relation: link.relation, ..Move::equal(zero, why) });
    }
    sheet.chain(None, &gap, &moves)?;
    argued.iter().try_for_each(|factor| argue(sheet, factor, link.relation, &gap))
}

/// The conditions that make a plain sign plain.
fn grounds(sheet: &Sheet, expr: &Expr) -> Phrase {
    let is_square = |part: &Expr| matches!(part.node(), Node::Pow(base, power) if power.as_i64().is_some_and(|power| power % 2 == 0) && !is_plain(sheet, base));
    let unsquared = rewritten(expr, &mut |part| is_square(part).then(|| Expr::int(1)));
    let letters = unsquared.letters();
    let bears = |condition: &&Condition| condition.as_chain().is_some() && !condition.letters().is_disjoint(&letters);
    let mut conditions = sheet.scope.conditions.iter().filter(bears).collect_vec();
    let own = conditions.iter().copied().filter(|condition| condition.letters().is_subset(&letters)).collect_vec();
    if letters.len() == 1 && !own.is_empty() {
        conditions = own;
    }
    match (conditions.is_empty(), unsquared == *expr) {
        (true, true) if letters.is_empty() => say!(Nothing),
        (true, true) => say!(NoPartNegative),
        (true, false) => say!(SquaresNotNegative),
        (false, true) => say!(Since, sheet.language.conditions(conditions)),
        (false, false) => {
            say!(
                Since,
                sheet.language.listed([sheet.language.conditions(conditions), sheet.line(say!(SquaresNotNegative))])
            )
        }
    }
}

/// Whether anyone can see that the expression is not negative.
fn is_plain(sheet: &Sheet, expr: &Expr) -> bool {
    use Function::{Abs, Binomial, Catalan, Exp, Factorial, Fib, Harmonic, Lucas, Sqrt};
    let is_linear = || {
        Ring::over(&sheet.algebra, &[expr]).poly(expr).is_some_and(|poly| poly.total_degree() <= 1)
            && expr.letters().iter().all(|letter| sheet.algebra.degree(expr, letter).is_some())
    };
    let by_parts = match expr.node() {
        Node::Number(value) => !value.is_negative(),
        Node::Pi
        | Node::E
        | Node::Call(Abs | Binomial | Catalan | Exp | Factorial | Fib | Harmonic | Lucas | Sqrt, _) => true,
        Node::Pow(base, exponent) => exponent.as_i64().is_some_and(|power| power % 2 == 0) || is_plain(sheet, base),
        Node::Add(_) | Node::Mul(_) | Node::Div(..) => expr.children().into_iter().all(|part| is_plain(sheet, part)),
        _ => false,
    };
    by_parts || !expr.is_closed() && is_linear() && sheet.knows(expr, Relation::Ge, &Expr::int(0))
}

fn sign(sheet: &Sheet, factor: &Expr) -> Sign {
    if is_plain(sheet, factor) {
        return Sign::Plain;
    }
    let mut in_squares = [
        squares::completed(sheet, factor).map(|form| (form, say!(CompleteSquare))),
        squares::paired(sheet, factor).map(|form| (form, say!(PairIntoSquares))),
    ];
    // Completing the square would spoil the symmetry of three letters.
    if factor.letters().len() > 2 {
        in_squares.reverse();
    }
    let by_pythagoras = trigonometry::with_squares(sheet, factor).into_iter().filter_map(|form| {
        Some((
            squares::completed(sheet, &form)?,
            say!(Itself, sheet.language.listed([say!(Pythagoras), say!(CompleteSquare)].map(|it| sheet.line(it)))),
        ))
    });
    let forms = shifted(sheet, factor).into_iter().chain(in_squares.into_iter().flatten()).chain(by_pythagoras);
    forms
        .into_iter()
        .find(|(form, _)| is_plain(sheet, form))
        .map_or(Sign::Argued, |(form, why)| Sign::Rewritten(form, why))
}

/// The polynomial in powers of the distance from where a letter starts.
fn shifted(sheet: &Sheet, polynomial: &Expr) -> Vec<(Expr, Phrase)> {
    let around = |letter: &Name, start: &Expr| {
        let distance = sheet.algebra.index(&(Expr::from(letter) - start));
        let coefficients =
            sheet.algebra.coefficients(&polynomial.substitute(letter, &(Expr::from(letter) + start)), letter)?;
        let term = |(power, coefficient): (usize, &Expr)| {
            sheet.algebra.product(coefficient, &distance.pow(&Expr::int(power as i64)))
        };
        let terms = coefficients.iter().enumerate().rev().map(term).filter(|term| term.as_i64() != Some(0));
        Some((Expr::add_all(terms), say!(InPowersOf, &distance)))
    };
    let starts = polynomial
        .letters()
        .into_iter()
        .flat_map(|letter| sheet.lower_bounds(&letter).into_iter().map(move |(start, _)| (letter.clone(), start)));
    starts.filter_map(|(letter, start)| around(&letter, &start)).collect()
}

/// Shows that what is added in a factor outweighs what is taken away.
fn argue(sheet: &mut Sheet, factor: &Expr, relation: Relation, whole: &Expr) -> Option<()> {
    let (taken, added): (Vec<_>, Vec<_>) =
        signed_terms(factor).into_iter().partition(|term| matches!(term.node(), Node::Neg(_)));
    let link =
        Link::new(Expr::add_all(added), relation, Expr::add_all(taken.iter().map(|term| sheet.algebra.tidy(&-term))));
    let are_plain = link.sides().iter().all(|side| is_plain(sheet, side));
    let roots = |expr: &Expr| expr.walk().filter(|part| part.as_call(Function::Sqrt).is_some()).unique().count();
    if are_plain && roots(factor) > 0 {
        let squared = link.map(|side| sheet.algebra.factored(&side.pow(&Expr::int(2))));
        (roots(&sheet.algebra.expanded(&(&squared.left - &squared.right))) < roots(factor)).then_some(())?;
        sheet.say(say!(CompareSquares, &link.left, &link.right));
        return compare(sheet, &squared);
    }
    if let (Node::Pow(larger, exponent), Node::Pow(smaller, other), true) =
        (link.left.node(), link.right.node(), are_plain)
        && sheet.algebra.equal(exponent, other)
    {
        let bases = Chain::new(larger.clone(), relation, smaller.clone());
        return sheet.assert(say!(LargerBase, link.statement(), bases), &link.statement());
    }
    if let Some(reasons) = power_above_number(sheet, &link) {
        let [base, exponent] = reasons;
        return sheet.assert(say!(PowerGrows, link.statement(), base, exponent), &link.statement());
    }
    if factor.is_closed() {
        return sheet.assert(say!(ByCalculation, link.statement()), &link.statement());
    }
    // A lemma that is the very thing to be shown would get nowhere.
    (!has_fold(factor) && (sheet.scope.depth == 0 || !sheet.algebra.equal(factor, whole))).then_some(())?;
    sheet.lemma_by(&link.statement(), Some(Method::Induction))
}

/// For `2ᵏ ≥ 4`: that `2 > 1` and `k ≥ 2`.
fn power_above_number(sheet: &Sheet, link: &Link) -> Option<[Chain; 2]> {
    let Node::Pow(base, exponent) = link.left.node() else { return None };
    (base.as_number()? > 1.into() && link.right.as_number().is_some()).then_some(())?;
    let (start, _) = sheet.lower_bounds(exponent.as_letter()?).into_iter().next()?;
    sheet.knows(&base.pow(&start), link.relation, &link.right).then(|| {
        [Chain::new(base.clone(), Relation::Gt, Expr::int(1)), Chain::new(exponent.clone(), Relation::Ge, start)]
    })
}
