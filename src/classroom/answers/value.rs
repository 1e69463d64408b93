//! Compares an expression with the value that a question asks for.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::mark::{Mark, Marked};
use super::mistakes::{Mistakes, is_cut_by_spreadsheet, is_decimal};
use crate::classroom::value_at;
use crate::output::render::Line;
use crate::output::wording::{Language, Phrase, say, wording};
use crate::prove::{self, Methods, Side, Verdict};
use crate::read::ReadError;
use crate::sample::{Axis, by_size};
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Name, Node, Point, Relation};
use crate::trusted::kernel::{self, Disproof, Failure, NoValue, Value, evaluate, is_in_domain};

wording! { pub(super) Say {
    Words: "words, not a formula", "des mots, pas une formule";
    Unreadable: "cannot be read: {0}", "illisible ({0})";
    Digits: "the right number, but not written {0}", "le bon nombre, mais l’écriture n’est pas celle du résultat {0}";
    OtherLetter: "right, but with {0} for {1}", "juste, mais avec {0} pour {1}";
    WithOwnLetter: "with {0} for {1}, {2}", "avec {0} pour {1}, {2}";
    Stranger: "the letter {0} is not in the question", "la lettre {0} n’est pas dans la question";
    Provided: "provided {0}", "à condition que {0}";
    Undecided: "neither proved nor refuted: {0}", "ni démontré ni réfuté ({0})";
    Cut: "right as far as it goes, but the spreadsheet seems to have rounded it",
        "les chiffres sont justes, mais le tableur semble avoir arrondi";
    Partial: "no other value differs, but it has none at {0}", "aucune autre valeur ne diffère, mais il n’y en a pas pour {0}";
    QuestionUndefined: "the question itself has no value at {0}", "la question elle-même n’a pas de valeur pour {0}";
    FailsAt: "fails at {0}: {1}, not {2}", "faux pour {0} : {1}, et non {2}";
    ValueIs: "the value is {0}, not {1}", "la valeur est {0}, et non {1}";
    UnequalAt: "fails at {0}", "faux pour {0}";
    Unequal: "the value is {0}", "la valeur est {0}";
    Undefined: "the question has no value: {0}", "la question n’a pas de valeur ({0})";
    Valueless: "it has no value", "cela n’a pas de valeur";
    Both: "{0}; {1}", "{0} ; {1}";
} }

/// Every answer is tried at this many points for each letter before a proof is looked for.
const TRIAL_POINTS: usize = 8;
const POINTS_SEARCHED: usize = 2_000;

/// The right value, worked out once for all the answers.
pub struct Expected {
    /// `question = its shortest known form`, with the definitions and the domain. A theorem, or the same on both sides.
    pub claim: Claim,
    pub letters: BTreeSet<Name>,
    /// The first points of the domain, and the right value at each.
    table: Vec<(Point, Value)>,
    mistakes: Mistakes,
    language: Language,
}

impl Expected {
    pub fn new(claim: Claim, language: Language, budget: &Budget) -> Self {
        let stated = claim.conditions.iter().flat_map(Condition::letters);
        let (letters, integers): (BTreeSet<Name>, _) =
            (claim.letters().into_iter().chain(stated).collect(), claim.integer_letters());
        let formula = claim.statement.sides().last().unwrap_or(&claim.statement.first);
        let axes = letters
            .iter()
            .map(|letter| {
                Axis::new(letter, integers.contains(letter), integers.contains(letter).then_some(Rational::ZERO), None)
            })
            .collect();
        let kinded = claim.with_kinds();
        let row = |at: Point| {
            let value =
                is_in_domain(&kinded, &at, budget).then(|| evaluate(formula, &claim.definitions, &at, 128, budget));
            Some((at, value?.ok()?))
        };
        // The evaluator knows only real numbers.
        let points = by_size(axes).take(if kernel::needs_lowering(&kinded) { 0 } else { POINTS_SEARCHED });
        let table = points.filter_map(row).take(TRIAL_POINTS * letters.len().max(1)).collect_vec();
        Self { mistakes: Mistakes::new(&claim, &table, language, budget), claim, letters, table, language }
    }

    pub fn question(&self) -> &Expr {
        &self.claim.statement.first
    }

    pub fn formula(&self) -> &Expr {
        self.claim.statement.sides().last().unwrap_or(self.question())
    }

    /// Why a question with no letters has no value, if it has none.
    pub fn cause_of_no_value(&self, budget: &Budget) -> Option<String> {
        (self.letters.is_empty() && self.table.is_empty() && !kernel::needs_lowering(&self.claim)).then_some(())?;
        match evaluate(self.formula(), &self.claim.definitions, &Point::new(), 128, budget) {
            Err(NoValue::Undefined(cause)) if self.question() == self.formula() => {
                Some(self.language.text(say!(Undefined, cause.to_string())))
            }
            _ => None,
        }
    }

    fn give(&self, mark: Mark, phrase: impl Into<Phrase>) -> Marked {
        mark.because(self.language.line(phrase))
    }

    /// `cell` is the text that the answer came from.
    pub fn mark(&self, answer: &Expr, cell: &str, budget: &Budget) -> Marked {
        let letters = answer.letters();
        let Some(stranger) = letters.difference(&self.letters).next() else {
            return self.compare(answer, cell, budget);
        };
        let own = self.letters.iter().exactly_one().ok().filter(|_| letters.len() == 1 && answer.size() > 1);
        match own.map(|own| (own, self.compare(&answer.substitute(stranger, &own.into()), cell, budget))) {
            Some((own, Marked { mark: Mark::Right, .. })) => self.give(Mark::Review, say!(OtherLetter, stranger, own)),
            Some((own, marked)) => {
                Marked { why: self.language.line(say!(WithOwnLetter, own, stranger, &marked.why)), ..marked }
            }
            None => self.give(Mark::Review, say!(Stranger, stranger)),
        }
    }

    fn compare(&self, answer: &Expr, cell: &str, budget: &Budget) -> Marked {
        // Infinity is no value, but only what a limit or an integral can tend to.
        let is_infinite = |side: &Expr| side.has(|part| matches!(part.node(), Node::Infinity));
        let left = if is_infinite(self.formula()) || is_infinite(answer) { self.question() } else { self.formula() };
        let equation = self.claim.stating(Chain::new(left.clone(), Relation::Eq, answer.clone()));
        let value = |(at, _): &(Point, Value)| evaluate(answer, &self.claim.definitions, at, 128, budget).ok();
        let values = self.table.iter().map(value).collect_vec();
        let differs = |((_, right), value): &(&(Point, Value), &Option<Value>)| {
            value.as_ref().is_some_and(|value| value.high() < right.low() || value.low() > right.high())
        };
        if let Some(((at, _), _)) = self.table.iter().zip(&values).find(differs) {
            let disproof = Disproof { at: at.clone(), link: 0, failure: Failure::Evaluation };
            if kernel::refute(&equation.with_kinds(), &disproof, budget).is_ok() {
                return self.wrong(answer, &values, at, cell, budget);
            }
        }
        let is_proved_already = answer == self.formula() && answer != self.question();
        if is_proved_already || prove::prove(&equation, Methods::Algebra, budget).is_ok() {
            return Mark::Right.because(Line::default());
        }
        // A pole of the question at a whole number is no fault of the answer, and over the reals it is a proviso.
        let verdict = match prove::decide(&equation, budget).verdict {
            Verdict::Refuted(refuted) if matches!(refuted.left, Side::Undefined(_)) => {
                prove::decide(&equation.over_the_reals(), budget).verdict
            }
            verdict => verdict,
        };
        match verdict {
            Verdict::Proved(proved) => {
                // Where the question has no value either, the pupil owes no proviso.
                let has_gap = values.iter().any(Option::is_none) && !proved.provisos.is_empty();
                let provisos = Line::joined(proved.provisos.iter().map(|it| &it.condition), ", ");
                if has_gap {
                    self.give(Mark::Right, say!(Provided, provisos))
                } else {
                    Mark::Right.because(Line::default())
                }
            }
            Verdict::Refuted(refuted) => match (refuted.refutation.at(), &refuted.left, &refuted.right) {
                (at, Side::Undefined(_), _) if !at.is_empty() => self.give(Mark::Review, say!(QuestionUndefined, at)),
                (at, _, Side::Undefined(_)) if values.iter().any(Option::is_some) => {
                    self.give(Mark::Review, say!(Partial, at))
                }
                (at, ..) => self.wrong(answer, &values, at, cell, budget),
            },
            Verdict::Unknown(unknown) => self.give(Mark::Review, say!(Undecided, unknown.reason)),
            Verdict::Invalid(why) => Mark::Review.because(why),
        }
    }

    fn wrong(&self, answer: &Expr, values: &[Option<Value>], at: &Point, cell: &str, budget: &Budget) -> Marked {
        let values: Vec<Rational> =
            values.iter().map(|it| Some(it.as_ref()?.low().clone())).collect::<Option<_>>().unwrap_or_default();
        if let ([value], [(_, right)]) = (values.as_slice(), self.table.as_slice())
            && is_cut_by_spreadsheet(cell, value, right.low())
        {
            return self.give(Mark::Review, Say::Cut);
        }
        let failure = self.language.line(
            match [self.formula(), answer].map(|it| value_at(it, &self.claim.definitions, at, budget)) {
                // `2.51` and `√3` read better as they are written than as fractions or decimals.
                [Some(_), Some(_)]
                    if at.is_empty()
                        && (is_decimal(answer) || self.table.iter().any(|(_, it)| it.exact().is_none())) =>
                {
                    say!(Unequal, self.formula())
                }
                [Some(right), Some(given)] if at.is_empty() => say!(ValueIs, right, given),
                [Some(right), Some(given)] => say!(FailsAt, at, right, given),
                _ if !at.is_empty() => say!(UnequalAt, at),
                [Some(_), None] => say!(Valueless),
                _ => say!(Unequal, self.formula()),
            },
        );
        let why = match self.mistakes.diagnosis(&self.claim, &self.table, answer, &values, budget) {
            Some(diagnosis) => self.language.line(say!(Both, self.language.line(diagnosis), failure)),
            None => failure,
        };
        Marked { values, ..Mark::Wrong.because(why) }
    }
}

pub(super) fn unreadable(text: &str, error: &ReadError) -> Phrase {
    let is_words = text.chars().all(|it| it.is_alphabetic() || " '’,".contains(it));
    if is_words { say!(Words) } else { say!(Unreadable, error.to_string()) }
}
