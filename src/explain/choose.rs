//! Which method a textbook would choose, and the lemmas that one method asks of another.

use itertools::Itertools;

use super::link::Link;
use super::methods::{self, Outcome};
use super::sheet::Sheet;
use super::wording::{Phrase, Say, say};
use super::{Method, Part};
use crate::output::render::Line;
use crate::prove;
use crate::terms::links::{equation, setting};
use crate::terms::tree::{has_call, has_fold, is_sequence};
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Fold, FoldKind, Function, Look, Node, Relation};
use crate::trusted::limits::{EXPLAINED_LEMMA_DEPTH, EXPLAINED_STEP_WORK};

/// A sum of numbers with at most this many terms is simply added up.
const ADDED_UP: i64 = 12;

/// The most first cases that are checked one by one, where a method's steps need a later start.
const SMALL_CASES: i64 = 2;

/// A sum of one of these seldom has a neater proof.
const SUMMED_BY_INDUCTION: [Function; 7] = {
    use Function::{Binomial, Ceil, Cos, Floor, Harmonic, Mod, Sin};
    [Harmonic, Binomial, Floor, Ceil, Mod, Sin, Cos]
};

/// Writes the working for each link. Gives the method of the first, and the words to conclude with.
pub fn solve_chain(sheet: &mut Sheet, statement: &Chain, asked: Option<Method>) -> Option<(Method, Phrase)> {
    if asked.is_none_or(|method| method == Method::Induction)
        && let Some(conclusion) = sheet.attempt(|sheet| methods::by_iteration(sheet, statement))
    {
        return Some((Method::Induction, conclusion));
    }
    let links = Link::all(statement);
    if let [only] = links.as_slice() {
        return solve(sheet, only, asked);
    }
    sheet.attempt(|sheet| {
        let mut used = Vec::new();
        for (link, number) in links.iter().zip(1..) {
            sheet.say(say!(PartOfChain, number.to_string(), sheet.language.clause(&link.statement())));
            let (method, conclusion) =
                asked.and_then(|_| solve(sheet, link, asked)).or_else(|| solve(sheet, link, None))?;
            sheet.conclude(conclusion, &link.statement())?;
            used.push(method);
        }
        let method = asked.or(used.first().copied()).filter(|method| used.contains(method))?;
        Some((method, say!(Together)))
    })
}

/// The methods that prove the statement. Nothing is written.
pub fn applicable(sheet: &mut Sheet, statement: &Chain) -> Vec<Method> {
    let preferred = Link::all(statement).first().map(|link| preferred(sheet, link)).unwrap_or_default();
    let mut applies = |method: &Method| {
        let length = sheet.parts.len();
        let is_solved = solve_chain(sheet, statement, Some(*method)).is_some();
        sheet.parts.truncate(length);
        is_solved
    };
    preferred.into_iter().chain(Method::ALL).unique().filter(|method| applies(method)).collect()
}

fn solve(sheet: &mut Sheet, link: &Link, asked: Option<Method>) -> Option<(Method, Phrase)> {
    if let Some(strict) = methods::as_strict(sheet, link) {
        return sheet.attempt(|sheet| {
            sheet.say(say!(EnoughToShow, strict.statement()));
            let (method, conclusion) = solve(sheet, &strict, asked)?;
            sheet.conclude(conclusion, &strict.statement())?;
            Some((method, say!(InParticular)))
        });
    }
    let weight = |side: &Expr| (has_fold(side), side.has(|part| matches!(part.node(), Node::Apply(..))));
    let is_flipped = link.relation != Relation::Divides && weight(&link.right) > weight(&link.left);
    let link = if is_flipped { link.flipped() } else { link.clone() };
    let order = asked.map_or_else(
        || preferred(sheet, &link).into_iter().chain(Method::ALL).unique().collect(),
        |method| vec![method],
    );
    let allowed = sheet.allows_leaps;
    let passes = if sheet.scope.depth == 0 { vec![false, true] } else { vec![allowed] };
    let solved = passes.into_iter().cartesian_product(order).find_map(|(allows_leaps, method)| {
        sheet.allows_leaps = allows_leaps;
        sheet.budget.spend(1).ok()?;
        Some((method, past_small_cases(sheet, &link, method)?))
    });
    sheet.allows_leaps = allowed;
    solved
}

/// Runs a method, if need be after checking the first values of the main letter one by one.
fn past_small_cases(sheet: &mut Sheet, link: &Link, method: Method) -> Outcome {
    let written = sheet.attempt(|sheet| methods::write(method, sheet, link));
    if written.is_some()
        || !matches!(method, Method::Binomial | Method::Certificate | Method::StandardSums)
        || !has_call(&link.left, &[Function::Binomial])
    {
        return written;
    }
    let range = sheet.ranges(link).into_iter().next().filter(|range| range.stride == 1)?;
    (1..=SMALL_CASES).find_map(|count| {
        sheet.attempt(|sheet| {
            for value in (0..count).map(|step| sheet.algebra.index(&range.first.plus(step))).collect_vec() {
                sheet.say(say!(SmallCase, setting(&range.letter, &value)));
                sheet.check_at(link, &range.letter, &value)?;
            }
            let later =
                Condition::new((&range.letter).into(), Relation::Ge, sheet.algebra.index(&range.first.plus(count)));
            sheet.say(say!(FromNowOn, &later));
            sheet.assume(&later);
            methods::write(method, sheet, link)
        })
    })
}

/// The methods to try first. The rest follow in the order of [`Method::ALL`].
fn preferred(sheet: &Sheet, link: &Link) -> Vec<Method> {
    use Method::*;
    let folds = link.parts().filter_map(Expr::as_fold).collect_vec();
    let has_letters = link.sides().iter().any(|side| !side.is_closed());
    let is_short = |fold: &&Fold| sheet.algebra.length(fold).is_some_and(|length| length <= ADDED_UP);
    let is_polynomial = |side: &Expr| side.letters().iter().all(|letter| sheet.algebra.degree(side, letter).is_some());
    match folds.as_slice() {
        _ if methods::has_count(sheet, link) || methods::has_divisors(link) => vec![Counting, Cases],
        _ if folds.iter().any(|fold| fold.is_infinite()) => vec![Limit],
        _ if !has_letters && folds.iter().all(is_short) => vec![Evaluation, Algebra],
        _ if link.relation == Relation::Divides => {
            let is_steep =
                link.right.letters().iter().any(|letter| sheet.algebra.degree(&link.right, letter) > Some(3));
            let expanded = sheet.algebra.expanded(&link.right);
            match is_polynomial(&link.right) {
                true if methods::whole_quotient(sheet, &expanded, &link.left).is_some() => vec![Algebra],
                true if is_steep => vec![Cases, Induction],
                _ => vec![Induction, Cases],
            }
        }
        _ if link.left.as_call(Function::Mod).is_some() && !link.is_equation() => vec![Cases],
        _ if link.relation == Relation::Ne => vec![Algebra, Cases],
        [] if link.is_equation() => vec![Algebra, Cases, Induction, Binet],
        [] if link.sides().into_iter().all(is_polynomial) => vec![Algebra, Induction],
        _ if !link.is_equation() => vec![Induction, Algebra],
        [fold] if fold.kind == FoldKind::Sum => for_one_sum(sheet, fold, matches!(link.left.look(), Look::Dots { .. })),
        [_] => vec![Induction, Telescoping],
        _ => vec![StandardSums, Induction],
    }
}

fn for_one_sum(sheet: &Sheet, fold: &Fold, is_dotted: bool) -> Vec<Method> {
    use Method::*;
    let (body, algebra) = (&fold.body, &sheet.algebra);
    let has_bound_in_term = fold.high.letters().iter().any(|letter| body.mentions(letter));
    let is_plain = fold.low.as_number().is_some() && fold.high.as_letter().is_some() && body.letters().len() <= 1;
    match algebra.degree(body, &fold.index) {
        Some(degree) if is_plain && (is_dotted || degree <= 1 || algebra.expanded(body).terms().len() == 1) => {
            vec![Induction]
        }
        Some(1) => vec![Pairing, StandardSums],
        Some(_) => vec![StandardSums, Induction],
        None if has_call(body, &[Function::Binomial]) && has_bound_in_term => vec![Binomial, Induction, Certificate],
        None if has_call(body, &[Function::Abs, Function::Min, Function::Max]) => vec![StandardSums, Cases],
        None if body.terms().len() > 1 && body.has(|part| matches!(part.node(), Node::Apply(..))) => {
            vec![Telescoping]
        }
        None if body.has(is_sequence) || has_call(body, &SUMMED_BY_INDUCTION) => vec![Induction],
        None => match methods::geometric_parts(sheet, fold) {
            Some((_, 0 | 1)) => vec![MultiplySubtract, Induction],
            Some(_) => vec![Induction],
            None => vec![Telescoping, StandardSums, Induction],
        },
    }
}

impl Sheet {
    /// A conclusion's last two gaps are for the statement with its domain, and for the domain alone.
    pub fn concluding(&self, mut conclusion: Phrase, claim: &Claim) -> Line {
        conclusion.with.extend([self.language.in_full(claim), self.language.domain(claim)]);
        self.line(conclusion)
    }

    fn conclude(&mut self, conclusion: Phrase, statement: &Chain) -> Option<()> {
        let theorem = self.prove(statement)?;
        self.parts.push(Part::Sentence(self.concluding(conclusion, theorem.claim()), Some(theorem)));
        Some(())
    }

    /// States a result that the solution needs, and proves it by its own usual method.
    pub fn lemma(&mut self, statement: &Chain) -> Option<()> {
        self.lemma_by(statement, None)
    }

    pub fn lemma_by(&mut self, statement: &Chain, method: Option<Method>) -> Option<()> {
        let theorem = (self.scope.depth < EXPLAINED_LEMMA_DEPTH).then(|| self.prove(statement))??;
        self.attempt(|sheet| {
            sheet.scope.depth += 1;
            sheet.scope.conditions.clear();
            sheet.free_letters_but(theorem.claim());
            theorem.claim().conditions.iter().for_each(|condition| sheet.assume(condition));
            sheet.say(say!(Lemma, sheet.language.in_full(theorem.claim())));
            let (_, conclusion) = solve_chain(sheet, statement, method)?;
            let is_plain = conclusion.say == Say::Hence;
            let line = sheet.concluding(conclusion, theorem.claim());
            let line =
                sheet.line(if is_plain { say!(LemmaDone) } else { say!(Space, line, sheet.line(say!(LemmaDone))) });
            sheet.parts.push(Part::Sentence(line, Some(theorem)));
            Some(())
        })
    }

    /// The closed form that the search finds for an expression under the conditions in force.
    pub fn closed_form(&self, expr: &Expr) -> Option<Expr> {
        let claim = self.claim(&equation(expr, expr), &[]);
        let budget = self.budget.at_most(EXPLAINED_STEP_WORK);
        let found = prove::find(expr, &claim.definitions, &claim.conditions, &budget).ok()?;
        found.whole.theorem.claim().statement.sides().last().filter(|form| !has_fold(form)).cloned()
    }
}
