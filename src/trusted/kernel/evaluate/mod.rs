//! Values at a point: exact where they are rational, and between rigorous bounds elsewhere.

mod functions;
mod interval;
#[cfg(test)]
mod tests;

use std::mem::{replace, take};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::interval::Arithmetic;
pub use self::interval::Value;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Definition, Expr, Fold, FoldKind, Node, Point, Relation};
use crate::trusted::limits::{EVALUATED_TERMS, Limit, NESTING};

/// The precisions that [`holds`] tries, in bits.
const PRECISIONS: [u32; 5] = [12, 64, 256, 1024, 4096];

/// How often [`holds_between`] may halve a range.
const MOST_HALVINGS: u32 = 16;

/// The terms of an infinite sum or product that are searched for an undefined one.
const LEADING_TERMS: u64 = 32;

/// The depth of recursion past which a call is deferred, so that a long recurrence needs little stack.
const DEFERRING_DEPTH: usize = 100;

/// How often deferred calls may fail to come nearer to 0 before the recursion is given up as endless.
const MOST_STALLS: u32 = 200;

/// The bits in one generation of remembered calls.
const GENERATION_BITS: u64 = 1 << 29;

/// The one cause of [`NoValue::Undecided`] that more bits may remove.
const TOO_CLOSE: &str = "the numbers are too close to tell apart";

const NOT_REAL: Stop = Stop::Undecided("only real numbers are evaluated");

/// Why an expression has no known value at a point.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoValue {
    /// It certainly has none. The text is a phrase such as "division by zero at k = 1".
    #[error("{0}")]
    Undefined(String),
    /// It may have one, but evaluation cannot tell: an infinite sum, or a bound too close to call.
    #[error("{0}")]
    Undecided(&'static str),
    #[error(transparent)]
    Limit(#[from] Limit),
}

/// The value of an expression at a point, with about `bits` bits where it is not exact.
pub fn evaluate(expr: &Expr, lets: &[Definition], point: &Point, bits: u32, budget: &Budget) -> Result<Value, NoValue> {
    Ok(Evaluator::new(lets, point, bits, budget).value(expr)?)
}

/// Whether every link of a chain holds at a point. Precision is raised until the answer is certain, up to a limit.
pub fn holds(chain: &Chain, lets: &[Definition], point: &Point, budget: &Budget) -> Result<bool, NoValue> {
    for bits in PRECISIONS {
        match Evaluator::new(lets, point, bits, budget).holds(chain) {
            Err(Stop::Undecided(TOO_CLOSE)) => {}
            answer => return Ok(answer?),
        }
    }
    Err(NoValue::Undecided(TOO_CLOSE))
}

/// Whether a chain certainly holds at every value of its one letter in a range, which is halved until that shows.
pub(super) fn holds_between(chain: &Chain, letter: &str, low: &Rational, high: &Rational, budget: &Budget) -> bool {
    let (point, mut ranges) = (Point::new(), vec![(low.clone(), high.clone(), 0)]);
    while let Some((low, high, halvings)) = ranges.pop().filter(|(low, high, _)| low <= high) {
        let mut evaluator = Evaluator::new(&[], &point, 16, budget);
        evaluator.scope.push((letter, Value::between(low.clone(), high.clone())));
        let middle = (&low + &high) / Rational::from(2);
        match evaluator.holds(chain) {
            Ok(true) => {}
            Err(Stop::Undecided(TOO_CLOSE)) if halvings < MOST_HALVINGS => {
                ranges.extend([(low, middle.clone(), halvings + 1), (middle, high, halvings + 1)]);
            }
            _ => return false,
        }
    }
    true
}

/// A [`NoValue`] on its way up.
#[derive(Clone, Debug)]
enum Stop {
    /// A cause that the innermost sum or call around it has yet to place.
    Undefined(&'static str),
    Placed(String),
    Undecided(&'static str),
    Limit(Limit),
}

type Outcome<T = Value> = Result<T, Stop>;

impl Stop {
    fn placed(self, place: impl FnOnce() -> String) -> Self {
        if let Self::Undefined(cause) = self { Self::Placed(format!("{cause} {}", place())) } else { self }
    }
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<Stop> for NoValue {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Undefined(cause) => Self::Undefined(cause.into()),
            Stop::Placed(phrase) => Self::Undefined(phrase),
            Stop::Undecided(cause) => Self::Undecided(cause),
            Stop::Limit(limit) => Self::Limit(limit),
        }
    }
}

/// Both results. The second is sought even if the first is undecided, since it may be undefined.
fn both<A, B>(first: Outcome<A>, second: impl FnOnce() -> Outcome<B>) -> Outcome<(A, B)> {
    match first {
        Err(Stop::Undecided(cause)) => second().and(Err(Stop::Undecided(cause))),
        _ => Ok((first?, second()?)),
    }
}

type Values = SmallVec<[Value; 2]>;

/// A use of a `let`. A named value has no arguments.
type Call<'a> = (&'a str, Values);

/// Letters that are bound by sums and patterns, innermost last.
type Scope<'a> = SmallVec<[(&'a str, Value); 4]>;

struct Evaluator<'a> {
    lets: &'a [Definition],
    point: &'a Point,
    math: Arithmetic<'a>,
    scope: Scope<'a>,
    depth: usize,
    /// The depth of the outermost call that is under way.
    calling_from: Option<usize>,
    /// The call that was too deep to make, while [`Limit::Nesting`] unwinds to the outermost call.
    deferred: Option<Call<'a>>,
    /// Finished calls, in two generations: the older is forgotten when the newer is full.
    remembered: [FxHashMap<Call<'a>, Outcome>; 2],
    remembered_bits: u64,
}

impl<'a> Evaluator<'a> {
    fn new(lets: &'a [Definition], point: &'a Point, bits: u32, budget: &'a Budget) -> Self {
        let (math, scope, remembered) = (Arithmetic::new(bits, budget), Scope::new(), Default::default());
        Self { lets, point, math, scope, depth: 0, calling_from: None, deferred: None, remembered, remembered_bits: 0 }
    }

    fn holds(&mut self, chain: &'a Chain) -> Outcome<bool> {
        let sides = self.values(chain.sides())?;
        let mut verdict = Ok(true);
        for ((left, right), (relation, _)) in sides.iter().zip(sides.iter().skip(1)).zip(&chain.rest) {
            match self.math.relate(left, *relation, right) {
                Ok(true) => {}
                Ok(false) => verdict = Ok(false),
                // One false link settles the chain, provided that the others are defined.
                Err(close @ Stop::Undecided(TOO_CLOSE)) if *relation != Relation::Divides => {
                    verdict = verdict.and_then(|so_far| if so_far { Err(close) } else { Ok(false) });
                }
                Err(stop) => return Err(stop),
            }
        }
        verdict
    }

    fn values(&mut self, parts: impl IntoIterator<Item = &'a Expr>) -> Outcome<Values> {
        let (mut values, mut so_far) = (Values::new(), Ok(()));
        for part in parts {
            so_far = both(so_far, || self.value(part)).map(|((), value)| values.push(value));
        }
        so_far.map(|()| values)
    }

    fn value(&mut self, expr: &'a Expr) -> Outcome {
        self.math.budget.spend(1)?;
        if self.depth > 4 * NESTING {
            return Err(Limit::Nesting.into());
        }
        self.depth += 1;
        let value = self.node(expr.node());
        self.depth -= 1;
        value
    }

    fn node(&mut self, node: &'a Node) -> Outcome {
        match node {
            Node::Number(number) => Ok(Value::Exact(number.clone())),
            Node::Letter(name) => self.letter(name),
            Node::Pi => self.math.pi(),
            Node::E => self.math.exp(&1.into()),
            Node::Infinity => Err(Stop::Undecided("infinity is not a number")),
            Node::Add(terms) => self.join(FoldKind::Sum, terms),
            Node::Mul(factors) => self.join(FoldKind::Product, factors),
            Node::Neg(inner) => self.value(inner).map(|value| value.negated()),
            Node::Div(top, bottom) => self.quotient(top, bottom),
            Node::Pow(base, exponent) => self.power(base, exponent),
            Node::Call(function, arguments) => self.values(arguments).and_then(|at| self.math.call(*function, &at)),
            Node::Apply(_, arguments) if arguments.is_empty() => Err(Stop::Undecided("a call has no arguments")),
            Node::Apply(name, arguments) => self.values(arguments).and_then(|at| self.call((name, at))),
            Node::Fold(fold) => self.fold(fold),
            Node::Count(names, conditions) if names.is_empty() => self.indicator(conditions),
            Node::Count(..) => Err(Stop::Undecided("a count is not evaluated point by point")),
            Node::Cases(cases) => {
                for (condition, value) in &cases.branches {
                    if self.holds(condition)? {
                        return self.value(value);
                    }
                }
                self.value(cases.otherwise.as_ref().ok_or(Stop::Undefined("a value that no case covers"))?)
            }
            Node::Derivative(_) | Node::Antiderivative(_) | Node::Integral(_) | Node::Limit(_) => {
                Err(Stop::Undecided("a derivative, an integral or a limit is not evaluated point by point"))
            }
            Node::Matrix(_) => Err(NOT_REAL),
        }
    }

    fn letter(&mut self, name: &'a str) -> Outcome {
        if let Some((_, value)) = self.scope.iter().rfind(|(bound, _)| *bound == name) {
            Ok(value.clone())
        } else if self.lets.iter().any(|named| named.patterns.is_empty() && *named.name == *name) {
            self.call((name, Values::new()))
        } else {
            self.point.get(name).cloned().map(Value::Exact).ok_or(Stop::Undecided("a letter has no value"))
        }
    }

    fn join(&mut self, kind: FoldKind, parts: &'a [Expr]) -> Outcome {
        let math = self.math;
        math.fold(kind, 0..parts.len() as u64, &mut |at| self.value(&parts[at as usize]))
    }

    fn quotient(&mut self, top: &'a Expr, bottom: &'a Expr) -> Outcome {
        let (top, reciprocal) = both(self.value(top), || self.value(bottom)?.reciprocal())?;
        self.math.multiply(&top, &reciprocal)
    }

    fn power(&mut self, base: &'a Expr, exponent: &'a Expr) -> Outcome {
        let (base, exponent) = both(self.value(base), || self.value(exponent))?;
        self.math.power(&base, &exponent)
    }

    fn indicator(&mut self, conditions: &'a [Chain]) -> Outcome {
        let math = self.math;
        let mut factor = |at: u64| self.holds(&conditions[at as usize]).map(|met| i64::from(met).into());
        math.fold(FoldKind::Product, 0..conditions.len() as u64, &mut factor)
    }

    fn fold(&mut self, fold: &'a Fold) -> Outcome {
        let mut bound = |expr| self.value(expr)?.integer("a bound that is not an integer");
        if fold.is_infinite() {
            let low = bound(&fold.low)?;
            for offset in 0..LEADING_TERMS {
                match self.term(fold, &low, offset) {
                    Ok(_) | Err(Stop::Undecided(_)) => {}
                    Err(Stop::Limit(Limit::Digits)) => break,
                    Err(stop) => return Err(stop),
                }
            }
            return Err(Stop::Undecided("an infinite sum or product is not evaluated term by term"));
        }
        let (low, high) = both(bound(&fold.low), || bound(&fold.high))?;
        let (math, terms) = (self.math, term_count(&(high - &low + Rational::ONE))?);
        math.fold(fold.kind, 0..terms, &mut |offset| self.term(fold, &low, offset))
    }

    fn term(&mut self, fold: &'a Fold, low: &Rational, offset: u64) -> Outcome {
        let index = low + Rational::from(offset as i64);
        self.scope.push((&fold.index, Value::Exact(index.clone())));
        let term = self.value(&fold.body);
        self.scope.pop();
        term.map_err(|stop| stop.placed(|| format!("at {} = {index}", fold.index)))
    }

    fn call(&mut self, call: Call<'a>) -> Outcome {
        if let Some(known) = self.remembered.iter().find_map(|generation| generation.get(&call)) {
            return known.clone();
        }
        match self.calling_from {
            Some(outermost) if self.depth > outermost + DEFERRING_DEPTH => {
                self.deferred = Some(call);
                Err(Limit::Nesting.into())
            }
            Some(_) => self.make_call(&call),
            None => {
                self.calling_from = Some(self.depth);
                let value = self.make_outermost_call(call);
                self.calling_from = None;
                value
            }
        }
    }

    /// Makes each deferred call from here, where the stack is shallow, and then retries the call that needed it.
    fn make_outermost_call(&mut self, mut call: Call<'a>) -> Outcome {
        let (mut waiting, mut stalls) = (Vec::new(), 0);
        loop {
            let value = self.make_call(&call);
            if let Some(needed) = self.deferred.take() {
                let left = changing_size(&needed.1, &call.1);
                let progress = changing_size(&call.1, &needed.1) - &left;
                if progress.is_positive() {
                    // At this pace so many more deferrals lie ahead, each of a dozen calls or more.
                    term_count(&(left / progress * Rational::from(12)).floor())?;
                } else if stalls == MOST_STALLS {
                    return value;
                } else {
                    stalls += 1;
                }
                waiting.push(replace(&mut call, needed));
            } else {
                match waiting.pop() {
                    Some(next) if !matches!(value, Err(Stop::Limit(_))) => call = next,
                    _ => return value,
                }
            }
        }
    }

    fn make_call(&mut self, call: &Call<'a>) -> Outcome {
        let value = self.clause(call).and_then(|(body, scope)| {
            let around = replace(&mut self.scope, scope);
            let value = self.value(body);
            self.scope = around;
            value
        });
        let value = value.map_err(|stop| stop.placed(|| format!("in {}", written(call))));
        if !matches!(value, Err(Stop::Limit(_))) {
            if self.remembered_bits > GENERATION_BITS {
                self.remembered = [FxHashMap::default(), take(&mut self.remembered[0])];
                self.remembered_bits = 0;
            }
            self.remembered_bits += call.1.iter().chain(&value).map(|part| 1024 + part.high().bits()).sum::<u64>();
            self.remembered[0].insert(call.clone(), value.clone());
        }
        value
    }

    /// The body of the clause that fits with the fewest pattern letters, and the values of those letters.
    fn clause(&self, (name, arguments): &Call<'a>) -> Outcome<(&'a Expr, Scope<'a>)> {
        self.math.budget.spend(4 + self.lets.len() as u64)?;
        let clauses = self.lets.iter().filter(|it| *it.name == **name && it.patterns.len() == arguments.len());
        if let [index] = &arguments[..]
            && let Some(first) = clauses.clone().filter_map(|clause| clause.patterns[0].as_number()).min()
            && index.integer("an index that is not an integer")? < first
        {
            return Err(Stop::Undefined("an index before the first term"));
        }
        let mut best: Option<(&Expr, Scope)> = None;
        for clause in clauses {
            if let Some(scope) = self.fit(&clause.patterns, arguments)?
                && best.as_ref().is_none_or(|(_, fewest)| scope.len() < fewest.len())
            {
                best = Some((&clause.body, scope));
            }
        }
        best.ok_or(Stop::Undecided("a term of a sequence has no definition"))
    }

    fn fit(&self, patterns: &'a [Expr], arguments: &[Value]) -> Outcome<Option<Scope<'a>>> {
        let mut scope = Scope::new();
        for (pattern, argument) in patterns.iter().zip(arguments) {
            let (letter, offset) = split_pattern(pattern).ok_or(Stop::Undecided("a definition has an unusual head"))?;
            let value = self.math.add(argument, &Value::Exact(-offset))?;
            let required = match (letter, scope.iter().find(|(bound, _)| Some(*bound) == letter)) {
                (None, _) => 0.into(),
                (_, Some((_, earlier))) => earlier.clone(),
                (Some(letter), None) => {
                    scope.push((letter, value));
                    continue;
                }
            };
            if !value.equals(&required)? {
                return Ok(None);
            }
        }
        Ok(Some(scope))
    }
}

/// How far from 0, in all, those arguments are that differ in the other call.
fn changing_size(arguments: &[Value], others: &[Value]) -> Rational {
    let changing = arguments.iter().enumerate().filter(|(place, argument)| others.get(*place) != Some(argument));
    changing.fold(Rational::ZERO, |size, (_, argument)| size + argument.high().abs())
}

/// A pattern as its letter, if it has one, and the number added to it.
fn split_pattern(pattern: &Expr) -> Option<(Option<&str>, Rational)> {
    match pattern.terms() {
        [only] => match only.as_letter() {
            Some(letter) => Some((Some(letter), Rational::ZERO)),
            None => Some((None, only.as_number()?)),
        },
        [letter, offset] => Some((Some(letter.as_letter()?), offset.as_number()?)),
        _ => None,
    }
}

/// A call as a message shows it.
fn written((name, arguments): &Call) -> String {
    let shown = |value: &Value| value.exact().map_or("…".into(), Rational::to_string);
    let arguments: Vec<String> = arguments.iter().map(shown).collect();
    if arguments.is_empty() { name.to_string() } else { format!("{name}({})", arguments.join(", ")) }
}

/// An integer as a number of terms to evaluate: none if it is negative.
fn term_count(count: &Rational) -> Result<u64, Limit> {
    let count = if count.is_negative() { Some(0) } else { count.to_i64() };
    count.map(i64::unsigned_abs).filter(|&count| count <= EVALUATED_TERMS).ok_or(Limit::EvaluatedTerms)
}
