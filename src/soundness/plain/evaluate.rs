//! Claims at one point, by brute force.

use std::collections::{BTreeMap, HashMap};
use std::f64::consts::{E, PI};

use num_rational::BigRational;
use num_traits::Zero;

use super::Gap::{Undefined, Unsure};
use super::Number::{self, Exact, Small};
use super::number::{Result, bits};
use super::parse::{Chain, Claim, Clause, Condition, Term, letters};

/// The terms that may be evaluated at one point.
const FUEL: u32 = 300_000;

const DEEPEST_CALL: usize = 200;

/// Floats that agree to this relative error are taken as close.
const CLOSENESS: f64 = 1e-6;

pub type Point = BTreeMap<String, BigRational>;

/// What a chain comes to. Of several links, the one that stands last here decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    Holds,
    /// The sides of `=`, `<=` or `>=` are floats that agree.
    Close,
    Unsure,
    Fails,
    Undefined,
}

/// The definitions of a claim, and values for its letters.
pub struct World<'a> {
    clauses: &'a [Clause],
    point: Vec<(&'a str, Number)>,
    bound: Vec<(&'a str, Number)>,
    known: HashMap<(&'a str, Vec<BigRational>), Result>,
    fuel: u32,
    calls: usize,
    /// Inside an infinite series, where long fractions are turned into floats.
    in_series: bool,
}

impl<'a> World<'a> {
    pub fn new(clauses: &'a [Clause], point: &'a Point) -> Self {
        let point = point.iter().map(|(letter, value)| (letter.as_str(), value.clone().into())).collect();
        Self { clauses, point, bound: Vec::new(), known: HashMap::new(), fuel: FUEL, calls: 0, in_series: false }
    }

    pub fn at(claim: &'a Claim, point: &'a Point) -> Self {
        Self::new(&claim.clauses, point)
    }

    pub fn meets(&mut self, conditions: &'a [Condition]) -> Truth {
        let truth = |condition: &'a Condition| match condition {
            Condition::Holds(chain) => self.truth(chain),
            Condition::Is(name, kind) => match (kind.as_str(), self.letter(name).and_then(|value| value.integer())) {
                ("real", _) | ("integer", Ok(_)) => Truth::Holds,
                (_, Ok(value)) if value.bit(0) == (kind == "odd") => Truth::Holds,
                _ => Truth::Fails,
            },
        };
        conditions.iter().map(truth).max().unwrap_or(Truth::Holds)
    }

    pub fn truth(&mut self, chain: &'a Chain) -> Truth {
        let links = |sides: Vec<Number>| {
            let truths = sides.windows(2).zip(&chain.relations).map(|(pair, sign)| relate(&pair[0], sign, &pair[1]));
            truths.map(|truth| truth.unwrap_or_else(Truth::from)).max().unwrap_or(Truth::Holds)
        };
        self.values(&chain.sides).map_or_else(Truth::from, links)
    }

    fn values(&mut self, terms: &'a [Term]) -> Result<Vec<Number>> {
        terms.iter().map(|term| self.value(term)).collect()
    }

    pub fn value(&mut self, term: &'a Term) -> Result {
        self.fuel = self.fuel.checked_sub(1).ok_or(Unsure)?;
        let value = match term {
            Term::Numeral(number) => number.clone(),
            Term::Letter(name) => self.letter(name)?,
            Term::Call(name, parts) if name == "cases" => {
                let holds = self.value(&parts[0])?.index()? == 1;
                self.value(&parts[if holds { 1 } else { 2 }])?
            }
            Term::Call(name, arguments) => {
                let arguments = self.values(arguments)?;
                let is_defined = self.clauses.iter().any(|clause| clause.name == *name);
                if is_defined { self.apply(name, &arguments) } else { Number::call(name, &arguments) }?
            }
            Term::Fold(operator, index, parts) => self.fold(operator, index, parts)?,
            Term::Count(names, chains) => Small(self.count(term, names, chains)?),
        };
        match &value {
            Exact(long) if bits(long) > 200 && self.in_series => Number::float(value.rough().0, 0.0),
            Exact(long) => {
                self.fuel = self.fuel.saturating_sub((bits(long) / 64).pow(2) as u32);
                Ok(value)
            }
            _ => Ok(value),
        }
    }

    fn letter(&mut self, name: &'a str) -> Result {
        match (self.point.iter().chain(&self.bound).rfind(|(letter, _)| *letter == name), name) {
            (Some((_, value)), _) => Ok(value.clone()),
            (_, "pi") => Number::float(PI, 0.0),
            (_, "e") => Number::float(E, 0.0),
            _ => self.apply(name, &[]),
        }
    }

    fn with<T>(&mut self, letter: &'a str, value: i64, work: impl FnOnce(&mut Self) -> T) -> T {
        self.bound.push((letter, Small(value)));
        let result = work(self);
        self.bound.pop();
        result
    }

    fn fold(&mut self, operator: &str, index: &'a str, parts: &'a [Term]) -> Result {
        let (body, low) = (&parts[0], self.value(&parts[1])?.index()?);
        if parts.len() == 2 {
            let mut divisors = (1..=low).filter(|divisor| low % divisor == 0);
            let empty = Some(Small((operator == "*").into())).filter(|_| (1..100_000).contains(&low)).ok_or(Unsure)?;
            return divisors
                .try_fold(empty, |total, d| total.operate(operator, &self.with(index, d, |it| it.value(body))?));
        }
        if matches!(&parts[2], Term::Letter(name) if name == "inf") {
            let was_in_series = std::mem::replace(&mut self.in_series, true);
            let value = if operator == "+" { self.series(body, index, low) } else { Err(Unsure) };
            self.in_series = was_in_series;
            return value;
        }
        let mut total = Small((operator == "*").into());
        for k in low..=self.value(&parts[2])?.index()? {
            total = total.operate(operator, &self.with(index, k, |world| world.value(body))?)?;
            if let Exact(long) = &total {
                self.fuel = self.fuel.saturating_sub((bits(long) / 64).pow(2) as u32);
            }
        }
        Ok(total)
    }

    /// Adds up to an index that doubles five times. Unless the terms die away, Richardson's method gives the limit.
    fn series(&mut self, body: &'a Term, index: &'a str, low: i64) -> Result {
        let (mut sum, mut error, mut next) = (0.0_f64, 0.0, low);
        let (mut sums, mut peaks) = (Vec::new(), Vec::new());
        for doublings in 0..6 {
            let end = (low.abs() / 2 * 2 + 8) << doublings;
            let mut peak = 0.0_f64;
            for k in next..end {
                let (term, term_error) = self.with(index, k, |world| world.value(body))?.rough();
                (sum, error, peak) = (sum + term, error + term_error, peak.max(term.abs()));
            }
            next = end;
            sums.push(sum);
            peaks.push(peak);
            if doublings >= 3 && peak <= 1e-9 * peaks[0].max(peaks[1]) && peak <= 1e-4 * peaks[peaks.len() - 2] {
                return Number::float(sum, error + 10.0 * peak);
            }
        }
        let (earlier, later) = ((sums[4] - sums[3]).abs(), (sums[5] - sums[4]).abs());
        if peaks[5] > 0.99 * peaks[4] || later > 0.99 * earlier + error {
            return Err(Undefined);
        }
        let mut previous = sum;
        for order in 1..sums.len() as i32 {
            previous = sums[sums.len() - 1];
            sums = sums.windows(2).map(|pair| pair[1] + (pair[1] - pair[0]) / (2_f64.powi(order) - 1.0)).collect();
        }
        Number::float(sums[0], 10.0 * error + 100.0 * (sums[0] - previous).abs())
    }

    /// Tries every point of a box, and gives up if the set comes near its walls.
    fn count(&mut self, whole: &'a Term, names: &'a [String], chains: &'a [Chain]) -> Result<i64> {
        let (free, mut size) = (whole.letters(), 2);
        for part in whole.parts() {
            if matches!(part, Term::Numeral(_)) || matches!(part, Term::Letter(name) if free.contains(name)) {
                size = size.max(self.value(part)?.index().or(Err(Unsure))?.abs());
            }
        }
        // Each link is tested as soon as the last of its names has a value.
        let mut stages = vec![Vec::new(); names.len() + 1];
        for (pair, sign) in chains.iter().flat_map(|chain| chain.sides.windows(2).zip(&chain.relations)) {
            let used = letters(pair);
            stages[names.iter().rposition(|name| used.contains(name)).map_or(0, |last| last + 1)].push((pair, sign));
        }
        self.count_from(names, &stages, 2 * size + 2)
    }

    fn count_from(&mut self, names: &'a [String], stages: &[Vec<(&'a [Term], &String)>], reach: i64) -> Result<i64> {
        for (pair, sign) in &stages[0] {
            match relate(&self.value(&pair[0])?, sign, &self.value(&pair[1])?)? {
                Truth::Holds => {}
                Truth::Fails => return Ok(0),
                _ => return Err(Unsure),
            }
        }
        let Some((name, rest)) = names.split_first() else { return Ok(1) };
        let mut total = 0;
        for value in -reach * 3 / 2..=reach * 3 / 2 {
            let slice = self.with(name, value, |world| world.count_from(rest, &stages[1..], reach))?;
            if slice > 0 && value.abs() > reach {
                return Err(Unsure);
            }
            total += slice;
        }
        Ok(total)
    }

    fn apply(&mut self, name: &'a str, arguments: &[Number]) -> Result {
        let key = (name, arguments.iter().map(Number::exact).collect::<Option<Vec<_>>>().ok_or(Unsure)?);
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        } else if self.calls > DEEPEST_CALL {
            return Err(Unsure);
        }
        let around = std::mem::take(&mut self.bound);
        self.calls += 1;
        let value = self.apply_afresh(name, arguments);
        self.calls -= 1;
        self.bound = around;
        self.known.insert(key, value.clone());
        value
    }

    fn apply_afresh(&mut self, name: &str, arguments: &[Number]) -> Result {
        let mut clauses: Vec<&Clause> =
            self.clauses.iter().filter(|it| it.name == name && it.patterns.len() == arguments.len()).collect();
        clauses.sort_by_key(|clause| letters(&clause.patterns).len());
        if let [index] = arguments {
            let starts = clauses.iter().map(|clause| &clause.patterns[0]).filter(|head| head.letters().is_empty());
            let starts = starts.map(|head| self.value(head)?.integer()).collect::<Result<Vec<_>>>()?;
            if let Some(first) = starts.into_iter().min()
                && index.integer()? < first
            {
                return Err(Undefined);
            }
        }
        for clause in clauses {
            self.bound.clear();
            for (pattern, argument) in clause.patterns.iter().zip(arguments) {
                if let Some(Term::Letter(letter)) = pattern.parts().first() {
                    let offset = self.with(letter, 0, |world| world.value(pattern))?;
                    self.bound.push((letter, argument.operate("-", &offset)?));
                }
            }
            if self.values(&clause.patterns)? == arguments {
                return self.value(&clause.body);
            }
        }
        Err(Unsure)
    }
}

impl From<super::Gap> for Truth {
    fn from(gap: super::Gap) -> Self {
        if gap == Undefined { Self::Undefined } else { Self::Unsure }
    }
}

fn relate(left: &Number, sign: &str, right: &Number) -> Result<Truth> {
    let holds = match (sign, left.compare(right)) {
        ("|", _) => {
            let (divisor, multiple) = (left.integer()?, right.integer()?);
            if divisor.is_zero() { multiple } else { multiple % divisor }.is_zero()
        }
        ("=" | "<=" | ">=", Err(_)) => {
            let ((a, da), (b, db)) = (left.rough(), right.rough());
            let is_float = left.exact().is_none() || right.exact().is_none();
            let is_close = is_float && a.is_finite() && b.is_finite() && da + db < CLOSENESS * a.abs().max(1e-3);
            return Ok(if is_close { Truth::Close } else { Truth::Unsure });
        }
        ("=", order) => order?.is_eq(),
        ("!=", order) => order?.is_ne(),
        ("<", order) => order?.is_lt(),
        ("<=", order) => order?.is_le(),
        (">", order) => order?.is_gt(),
        (_, order) => order?.is_ge(),
    };
    Ok(if holds { Truth::Holds } else { Truth::Fails })
}
