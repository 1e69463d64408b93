//! Reads the sides of formulas, with the functions and names that the proof has brought in.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::script::{Says, Sign, Statement, Written};
use super::text::pattern;
use crate::read::{self, Bounds, Context};
use crate::sample::Sampler;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Definition, Expr, Fold, Name, Node, Relation};
use crate::trusted::limits::PROOF_FORMULA_PARTS;

static CALL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:([fghuvwA-BD-EG-Z])\((?:\d+|[a-z](?: ?[-+] ?\d)?)\)|(a)\(n\)|([a-etx-z])\(\d\))$"));

/// A letter with a general subscript. The reader has its own meanings for `C`, `F`, `H` and `L`.
static SEQUENCE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:^|[^A-Za-z\\]|[a-z]\b|\br)([a-zABD-EGI-KM-Z])(?:_[({]?[a-z]|[ₙₖ])"));

#[derive(Clone, Default)]
pub struct Notation {
    context: Context,
    /// Functions with a closed formula, such as `f(n) = 5^n - 1`. They are written out wherever they are used.
    functions: Vec<Definition>,
    /// The sum that the proof is about.
    pub sum: Option<Fold>,
}

impl Notation {
    pub fn new(script: &[Statement]) -> Self {
        let heads = script.iter().filter_map(|statement| match &statement.says {
            Says::Chain(chain) => {
                CALL.captures(&chain.first)?.iter().skip(1).flatten().next().map(|name| name.as_str().into())
            }
            _ => None,
        });
        let sides = script
            .iter()
            .flat_map(|it| if let Says::Chain(chain) = &it.says { chain.sides().collect() } else { Vec::new() });
        let sequences = sides.flat_map(|side| SEQUENCE.captures_iter(side)).map(|found| Name::from(&found[1]));
        Self {
            context: Context { functions: heads.chain(sequences).collect(), ..Context::default() },
            ..Self::default()
        }
    }

    pub fn define(&mut self, function: Definition) {
        self.context.functions.insert(function.name.clone());
        self.functions.push(function);
    }

    /// Lets a letter that stands for a number be read as a factor, even before a bracket.
    pub fn forget_function(&mut self, name: &Name) {
        self.context.functions.remove(name);
    }

    /// The ways to read one side, the usual one first. The error says why there is none.
    pub fn readings(&self, text: &str) -> Result<Vec<Expr>, String> {
        if matches!(text, "LHS" | "RHS") {
            return Ok(vec![Expr::letter(text)]);
        }
        if let Some(repeated) = self.repeated_term(text) {
            return Ok(vec![repeated]);
        }
        let context = Context { bounds: self.bounds(text), ..self.context.clone() };
        let in_pairs =
            |error| self.in_pairs(text).and_then(|pairs| read::expression_in(&pairs, &context).ok()).ok_or(error);
        let reading = read::expression_in(text, &context).or_else(in_pairs).map_err(|error| error.to_string())?;
        let all = std::iter::once(reading.value).chain(reading.rivals.into_iter().map(|rival| rival.value));
        let all = all.map(|expr| self.expanded(&expr)).take(6).collect_vec();
        if all.iter().any(|expr| expr.size() > PROOF_FORMULA_PARTS) {
            Err("the formula is too long".into())
        } else {
            Ok(all)
        }
    }

    pub fn side(&self, text: &str) -> Result<Expr, String> {
        self.readings(text)?.into_iter().next().ok_or_else(String::new)
    }

    /// A whole statement in its usual reading. A congruence becomes a divisibility.
    pub fn chain(&self, says: &Says) -> Result<Chain, String> {
        match says {
            Says::Chain(Written { first, rest }) => {
                if let [(Sign::Congruent(modulus), other)] = rest.as_slice() {
                    return Ok(congruence(&self.side(first)?, &self.side(other)?, &self.side(modulus)?));
                }
                let link = |(sign, side): &(Sign, String)| match sign {
                    Sign::Plain(relation) => Ok((*relation, self.side(side)?)),
                    Sign::Congruent(_) => Err(String::from("this is a chain of congruences")),
                };
                Ok(Chain { first: self.side(first)?, rest: rest.iter().map(link).try_collect()? })
            }
            Says::Case(Some(letter), value) => Ok(Chain::new(Expr::letter(letter), Relation::Eq, self.side(value)?)),
            Says::Multiple { subject: Some(subject), divisor, remainder } => {
                Ok(congruence(&self.side(subject)?, &Expr::int(*remainder), &self.side(divisor)?))
            }
            _ => Err("there is no statement here".into()),
        }
    }

    pub fn expanded(&self, expr: &Expr) -> Expr {
        let expr = if super::form::uses_sequence(expr) {
            expr.map_children(|child| self.expanded(child))
        } else {
            return expr.clone();
        };
        let Node::Apply(name, arguments) = expr.node() else { return expr };
        let function = self.functions.iter().find(|function| function.name == *name);
        match (function.map(|function| (function.patterns.as_slice(), &function.body)), arguments.as_slice()) {
            (Some(([head], body)), [argument]) if body.size() * argument.size() <= PROOF_FORMULA_PARTS => {
                head.as_letter().map_or(expr.clone(), |letter| body.substitute(letter, argument))
            }
            _ => expr,
        }
    }

    /// The range of a bare `Σ`: that of the sum in the question, with the index that this formula uses.
    fn bounds(&self, text: &str) -> Option<Bounds> {
        let sum = self.sum.as_ref()?;
        let is_used =
            |letter: &&str| text.split(|it: char| !it.is_ascii_alphabetic() && it != '\\').any(|run| run == *letter);
        let index = [&*sum.index, "r", "k", "i", "j"].into_iter().find(is_used).map_or(sum.index.clone(), Name::from);
        Some(Bounds { index, low: sum.low.clone(), high: sum.high.clone() })
    }

    /// The terms on each side of the dots.
    fn around_dots(&self, text: &str) -> Option<(Vec<Expr>, Vec<Expr>)> {
        let dots = ["...", "…", "⋯", r"\cdots", r"\ldots", r"\dots"].into_iter().find(|dots| text.contains(dots))?;
        let written = read::expression_in(&text.replacen(dots, "0", 1), &self.context).ok()?.value;
        let gap = written.terms().iter().position(|term| term.as_i64() == Some(0))?;
        Some((written.terms()[..gap].to_vec(), written.terms()[gap + 1..].to_vec()))
    }

    /// `1 - 1/2 + 1/2 - 1/3 + ...` with brackets around each pair of terms.
    fn in_pairs(&self, text: &str) -> Option<String> {
        let (before, after) =
            self.around_dots(text).filter(|(before, after)| before.len() % 2 + after.len() % 2 == 0)?;
        let pairs =
            |terms: &[Expr]| terms.chunks(2).map(|pair| format!("({})", Expr::add_all(pair.to_vec()))).join(" + ");
        Some(format!("{} + ... + {}", pairs(&before), pairs(&after)))
    }

    /// `(n+1) + (n+1) + ... + (n+1)` has as many terms as the sum in the question.
    fn repeated_term(&self, text: &str) -> Option<Expr> {
        let sum = self.sum.as_ref()?;
        let (before, after) = self.around_dots(text)?;
        let terms = before.iter().chain(&after).collect_vec();
        let budget = Budget::steps(1_000_000);
        let sampler = Sampler::new(&[], Default::default(), 0, &budget);
        let is_repeated = terms.len() > 1 && terms.iter().tuple_windows().all(|(one, other)| sampler.agree(one, other));
        let count = if sum.low.as_i64() == Some(1) { sum.high.clone() } else { (&sum.high - &sum.low).plus(1) };
        terms.first().filter(|_| is_repeated).map(|term| count * *term)
    }
}

pub fn congruence(left: &Expr, right: &Expr, modulus: &Expr) -> Chain {
    let difference = if right.as_i64() == Some(0) { left.clone() } else { left - right };
    Chain::new(modulus.clone(), Relation::Divides, difference)
}
