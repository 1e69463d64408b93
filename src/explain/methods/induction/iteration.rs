//! Bounds on a sequence with `uₙ₊₁ = f(uₙ)`, and its direction. With a letter for each assumed term, the step is an
//! inequality about `f` alone.

use itertools::Itertools;

use crate::explain::link::{Link, Range};
use crate::explain::methods::{Outcome, signs};
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::output::render::Step;
use crate::terms::links::{equation, setting};
use crate::terms::tree::{has_fold, rewritten};
use crate::trusted::expr::{Chain, Condition, Expr, Node, Relation};

struct Iteration<'a> {
    statement: &'a Chain,
    range: Range,
    /// The terms of the sequence that the statement has.
    terms: Vec<&'a Expr>,
}

fn is_term(part: &&Expr) -> bool {
    matches!(part.node(), Node::Apply(..))
}

pub fn write(sheet: &mut Sheet, statement: &Chain) -> Outcome {
    let links = Link::all(statement);
    let terms = statement.sides().flat_map(Expr::walk).filter(is_term).unique().collect_vec();
    let first = *terms.first()?;
    (links.iter().all(Link::is_inequality) && !statement.sides().any(has_fold)).then_some(())?;
    let range = links.iter().flat_map(|link| sheet.ranges(link)).next().filter(|range| range.stride == 1)?;
    let next = sheet.algebra.at(first, &range.letter, &Expr::from(&range.letter).plus(1));
    let rule = sheet.unfolded(&next).filter(|_| sheet.order(&next) == Some(1))?;
    // A rule that has the term just once can take the assumption as it stands, which is shorter.
    let is_direct = links.len() == 1
        && rule.walk().filter(is_term).count() == 1
        && (terms.len() == 1 || !rule.has(|part| matches!(part.node(), Node::Call(..) | Node::Pow(..))));
    (!is_direct).then_some(())?;

    let iteration = Iteration { statement, range, terms };
    let signs = [Relation::Gt, Relation::Ge].into_iter().filter(|_| sheet.scope.depth == 0).map(Some).collect_vec();
    std::iter::once(None).chain(signs).find_map(|sign| {
        sheet.attempt(|sheet| {
            // The step is tried first, since it is cheap and a lemma is not.
            let length = sheet.parts.len();
            sheet.attempt(|sheet| iteration.step(sheet, sign))?;
            sheet.parts.truncate(length);
            if let Some(sign) = sign {
                sheet.lemma(&Chain::new(first.clone(), sign, Expr::int(0)))?;
            }
            iteration.base(sheet)?;
            iteration.step(sheet, sign)
        })
    })
}

impl Iteration<'_> {
    fn base(&self, sheet: &mut Sheet) -> Option<()> {
        let Range { letter, first, .. } = &self.range;
        sheet.say(say!(BaseCase, setting(letter, first)));
        for term in &self.terms {
            let term = sheet.algebra.at(term, letter, first);
            sheet.equate(&term, &sheet.value_of(&term), say!(Nothing))?;
        }
        let values = self.statement.map(|side| sheet.value_of(&sheet.algebra.at(side, letter, first)));
        sheet.assert(say!(SoTrueHere, &values, setting(letter, first)), &values)
    }

    /// `sign` is how a lemma compares every term with 0.
    fn step(&self, sheet: &mut Sheet, sign: Option<Relation>) -> Outcome {
        let Range { letter, first, .. } = &self.range;
        let k = Expr::from(&sheet.fresh_integer(&["k", "m", "p"], &[]));
        let algebra = sheet.algebra.clone();
        let at = |expr: &Expr, steps: i64| algebra.at(expr, letter, &k.plus(steps));
        let [assumed, aim] = [0, 1].map(|steps| self.statement.map(|side| at(side, steps)));
        let start = Condition::new(k.clone(), Relation::Ge, first.clone());
        sheet.specialise(letter, &k);
        sheet.say(say!(Assume, setting(letter, &k), start));
        sheet.show(Step::start(&assumed), say!(Nothing));
        sheet.say(say!(Aim, setting(letter, &k.plus(1))));
        sheet.show(Step::start(&aim), say!(Nothing));

        let mut name = |term: &&Expr| (at(term, 0), Expr::from(&sheet.fresh(&["x", "y", "z", "t"], &[])));
        let letters = self.terms.iter().map(&mut name).collect_vec();
        let in_letters = |expr: &Expr| put(expr, &letters);
        let next = |term: &&Expr| Some((at(term, 1), in_letters(&sheet.unfolded(&at(term, 1))?)));
        let next_terms = self.terms.iter().map(next).collect::<Option<Vec<_>>>()?;
        let mut known = vec![assumed.map(in_letters)];
        known.extend(
            sign.into_iter()
                .cartesian_product(&letters)
                .map(|(sign, (_, letter))| Chain::new(letter.clone(), sign, Expr::int(0))),
        );
        let names = sheet.language.listed(letters.iter().map(|(term, letter)| equation(letter, term)));
        let values = sheet.language.listed(next_terms.iter().map(|(term, value)| equation(term, value)));
        sheet.say(say!(NameTheTerms, names, sheet.language.listed(&known), values));
        known.into_iter().for_each(|chain| sheet.assume(&Condition::Holds(chain)));

        for link in Link::all(&aim.map(|side| put(side, &next_terms))) {
            (!link.parts().any(|part| is_term(&part))).then_some(())?;
            sheet.say(say!(WeShow, link.statement()));
            signs::compare(sheet, &link)?;
        }
        sheet.say(say!(Therefore, &aim));
        Some(say!(ByInduction, setting(letter, first), setting(letter, &k), setting(letter, &k.plus(1))))
    }
}

/// Replaces several parts at once.
fn put(expr: &Expr, values: &[(Expr, Expr)]) -> Expr {
    rewritten(expr, &mut |part| values.iter().find(|(old, _)| old == part).map(|(_, new)| new.clone()))
}
