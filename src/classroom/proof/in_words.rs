//! Claims with no letters, such as "the sum of two odd numbers is even", for which each pupil chooses their own.

use itertools::Itertools;
use regex_lite::Regex;

use super::script::Statement;
use crate::prose::typed::{Row, Token};
use crate::sample::Sampler;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Formula, Kind, Name, Relation};

const SENTENCE: &str = concat!(
    r"^(?:prove|show|montrer|demontrer)(?: algebraically)?(?: that| que)?(?: algebraically)?",
    r"(?: (?:the|la|le) (?<operation>sum|somme|product|produit|difference) (?:of|between|de|des|d|entre))?",
    r"(?:(?: the| le| les)? (?<power>squares?|carres?|cubes?) (?:of|de|d))?(?: any)?",
    r" (?<count>an?|any|every|un|two|deux|three|trois|four|quatre|five|cinq|[2-5])",
    r"(?<kind>(?: consecutive| consecutifs| odd| impairs?| even| pairs?| whole| numbers?| integers?| nombres?| entiers?)+)",
    r"(?: (?:and an?|et d un)(?<second>(?: odd| impair| even| pair| number| integer| nombre| entier)+))?",
    r"(?: always)? (?<verb>is|are|differ by|will be|will always be|est)(?: always| toujours)?(?: an?| un)?",
    r" (?:(?<parity>odd|even|impaire?|paire?)(?: number| integer)?",
    r"|(?<more>(?:one|1) more than a )?(?:multiple of|multiple de|divisible by|divisible par) (?<divisor>\d{1,4}))$",
);

const COUNTS: [&str; 4] = ["two deux 2", "three trois 3", "four quatre 4", "five cinq 5"];
const LETTERS: [&str; 5] = ["a", "b", "c", "d", "f"];

/// That an expression in some integers leaves a remainder.
pub struct InWords {
    subject: Expr,
    divisor: i64,
    remainder: i64,
}

impl InWords {
    pub fn read(row: &Row) -> Option<Self> {
        let text = row
            .tokens
            .iter()
            .filter_map(|it| if let Token::Words(text) | Token::Maths(text) = it { Some(text) } else { None })
            .join(" ");
        let found = Regex::new(SENTENCE).ok()?.captures(&text)?;
        let part = |name: &str| found.name(name).map_or("", |it| it.as_str());
        let number = |kind: &str, base: Expr| match () {
            () if kind.contains("odd") || kind.contains("impair") => (Expr::int(2) * base).plus(1),
            () if kind.contains("even") || kind.contains("pair") => Expr::int(2) * base,
            () => base,
        };
        let count = COUNTS.iter().position(|it| it.split(' ').contains(&part("count"))).map_or(1, |at| at + 2);
        let base = |at: usize| {
            if part("kind").contains("consecuti") {
                Expr::letter(LETTERS[0]).plus(at as i64)
            } else {
                Expr::letter(LETTERS[at])
            }
        };
        let second = (count == 1 && !part("second").is_empty()).then(|| number(part("second"), base(1)));
        let power = |number: Expr| {
            if part("power").is_empty() {
                number
            } else {
                number.pow(&Expr::int(2 + i64::from(part("power").starts_with("cube"))))
            }
        };
        let numbers = (0..count).map(|at| number(part("kind"), base(at))).chain(second).map(power).collect_vec();
        let subject = match (part("operation"), part("verb"), numbers.as_slice()) {
            ("sum" | "somme", _, [_, _, ..]) => Expr::add_all(numbers),
            ("product" | "produit", _, [_, _, ..]) => Expr::mul_all(numbers),
            ("difference", _, [one, other]) | ("", "differ by", [one, other]) => other - one,
            ("", _, [only]) => only.clone(),
            _ => return None,
        };
        let remainder =
            i64::from(!part("more").is_empty() || part("parity") == "odd" || part("parity").starts_with("impair"));
        Some(Self { subject, divisor: part("divisor").parse().unwrap_or(2), remainder })
    }

    /// The claim in the letters of the first expression that is a general case of it. If that has too few letters, as
    /// `2k + (2k + 1)` has, its line comes with it.
    pub fn in_letters_of(&self, script: &[Statement], budget: &Budget) -> (Claim<Formula>, Option<usize>) {
        let (sampler, own) = (Sampler::new(&[], Default::default(), 0, budget), self.subject.letters());
        let names = script
            .iter()
            .filter_map(Statement::equation)
            .filter(|(name, value)| !value.mentions(name) && !value.is_closed());
        let names: Vec<(Name, Expr)> = names.map(|(name, value)| (name.clone(), value.clone())).collect();
        let shifts: &[i64] = if own.len() > 3 { &[0] } else { &[0, -1, 1, -2] };
        let instance = |side: &Expr| {
            let side = side.substitute_all(&names);
            let letters = side.letters();
            let values = letters
                .iter()
                .cartesian_product(shifts)
                .map(|(letter, shift)| Expr::from(letter).plus(*shift))
                .collect_vec();
            let ways = own
                .iter()
                .map(|_| values.iter().cloned())
                .multi_cartesian_product()
                .take(if letters.len() <= own.len() { 4000 } else { 0 });
            let mut instances =
                ways.map(|way| self.subject.substitute_all(&own.iter().cloned().zip(way).collect_vec()));
            instances.find_map(|it| {
                [it.clone(), -it].into_iter().find(|it| it.letters() == letters && sampler.agree(it, &side))
            })
        };
        let sides = script.iter().flat_map(|it| it.sides().into_iter().map(move |side| (it.line, side)));
        let found = sides
            .filter(|(_, side)| side.size() > self.subject.terms().len() * 2)
            .filter_map(|(line, side)| Some((line, instance(side)?)));
        let (line, subject) =
            found.min_by_key(|(_, it)| std::cmp::Reverse(it.letters().len())).unwrap_or((0, self.subject.clone()));
        let kinds = subject.letters().into_iter().map(|letter| Condition::Is(letter, Kind::Integer)).collect_vec();
        let claim =
            Claim::new(Chain::new(Expr::int(self.divisor), Relation::Divides, subject.plus(-self.remainder)).into());
        let is_special = kinds.len() < own.len();
        (claim.given(kinds), is_special.then_some(line))
    }
}
