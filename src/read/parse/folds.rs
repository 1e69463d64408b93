//! Sums and products over a range, as each system and each hand writes them.

use super::ranges::{before, between, first_from, is_whole, last_term_with_a_value, last_up_to};
use super::{LOOKAHEAD, Mode, Parser};
use crate::read::lex::{Bracket, Symbol};
use crate::read::{Ambiguity, Bounds, ErrorKind, Hint, ReadError, Remark, Result, Topic};
use crate::terms::shapes::is_infinite;
use crate::trusted::expr::{Expr, FoldKind, Name, Node, Relation};
use crate::trusted::kernel::over_divisors;
use crate::trusted::limits::NESTED_SUMS;

const EQUALS: Symbol = Symbol::Relation(Relation::Eq);
const TO: [&str; 3] = ["to", "up to", "à"];
const FROM: [&str; 4] = ["from", "for", "pour", "over"];

/// What stands below a `Σ`, before the rest is known.
enum Below {
    Nothing,
    Index(Name),
    Start(Expr),
    From(Vec<Name>, Expr),
    /// `k ≥ 1`, which runs for ever unless something stands above.
    AtLeast(Vec<Name>, Expr),
    Whole(Vec<Bounds>),
    /// `d | n`
    Divisors(Name, Expr),
}

fn infinity() -> Expr {
    Expr::new(Node::Infinity)
}

/// A sum from −∞ is counted downwards, and one over all integers is split at 0.
fn over_range(kind: FoldKind, Bounds { index, low, high }: &Bounds, body: &Expr) -> Expr {
    if !is_infinite(low) {
        return Expr::fold(kind, index, low, high, body);
    }
    let downwards =
        |from: &Expr| Expr::fold(kind, index, from, &infinity(), &body.substitute(index, &-Expr::from(index)));
    if !is_infinite(high) {
        return downwards(&high.as_number().map_or_else(|| -high, |high| Expr::number(&-high)));
    }
    let halves = [downwards(&Expr::int(1)), Expr::fold(kind, index, &Expr::int(0), high, body)];
    if kind == FoldKind::Sum { Expr::add_all(halves) } else { Expr::mul_all(halves) }
}

impl Parser<'_> {
    pub(super) fn fold(&mut self, kind: FoldKind) -> Result<Expr> {
        let start = self.at;
        self.at += 1;
        let is_call = matches!(self.peek(), Symbol::Open(Bracket::Round | Bracket::Square))
            && (self.inside(self.at).has_comma || self.inside(self.at).has_statement)
            && !self.is_range_in_brackets();
        let (ranges, body) = if is_call {
            self.bracketed(|parser| parser.fold_call(kind))?
        } else if self.eat_phrase(&["of the first"]) {
            self.first_numbers()?
        } else {
            self.written_fold(kind, start)?
        };
        let over = |body: Expr| ranges.iter().rev().fold(body, |body, range| over_range(kind, range, &body));
        // In `Π k Π j` the second product may stand beside the first.
        let is_apart =
            |last: &Expr| last.as_fold().is_some() && ranges.iter().all(|range| !last.mentions(&range.index));
        let may_end_early = kind == FoldKind::Product && !is_call;
        let whole = match body.factors() {
            [own @ .., last]
                if may_end_early
                    && !own.is_empty()
                    && is_apart(last)
                    && self.takes_other(Ambiguity::SumBody, start) =>
            {
                over(Expr::mul_all(own.to_vec())) * last
            }
            _ => over(body),
        };
        if ranges.len() > NESTED_SUMS { Err(ErrorKind::TooManySums.at(self.since(start))) } else { Ok(whole) }
    }

    /// Reads something in which these letters are bound.
    pub(super) fn binding<T>(&mut self, names: &[Name], read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.bound.len();
        if outer + names.len() > NESTED_SUMS {
            return Err(ErrorKind::TooManySums.at(self.here()));
        }
        self.bound.extend_from_slice(names);
        let result = read(self);
        self.bound.truncate(outer);
        result
    }

    /// Whether a sum over an index that is already bound starts here, and so stands beside the first, not in it.
    pub(super) fn restarts_fold(&self, at: usize) -> bool {
        self.mode.in_open_fold && self.index_of_fold(at).is_some_and(|index| self.bound.last() == Some(index))
    }

    /// The `k` of a `Σ_{k=1}`, `Σ(k=1..n)` or `lim k→∞` that stands at this place.
    fn index_of_fold(&self, at: usize) -> Option<&Name> {
        let index = at + if *self.symbol(at + 1) == Symbol::Underscore { 3 } else { 2 };
        match self.symbol(at) {
            Symbol::Big(_) => self.name_at(index).filter(|_| *self.symbol(index + 1) == EQUALS),
            Symbol::Limit => {
                [at + 1, index].into_iter().find(|at| self.sees_arrow(at + 1)).and_then(|at| self.name_at(at))
            }
            _ => None,
        }
    }

    /// `Σ(k = 1 to n) k^2`, as against `sum(k = 1, n, k^2)`.
    fn is_range_in_brackets(&self) -> bool {
        let is_divisors = self.sees_divisors(self.at + 1) && !self.inside(self.at).has_comma;
        is_divisors
            || (*self.ahead(2) == EQUALS
                && self.level(self.at + 1).filter(|at| *self.symbol(*at) == Symbol::Comma).count() < 2)
    }

    /// The arguments of `sum(…)` in the explicit form, SymPy, Maxima, Wolfram, PARI or Python.
    fn fold_call(&mut self, kind: FoldKind) -> Result<(Vec<Bounds>, Expr)> {
        if self.name_at(self.at).is_some() && *self.ahead(1) == EQUALS {
            let range = self.range()?;
            self.expect(&Symbol::Comma, "`,` and the term")?;
            let body = self.binding(std::slice::from_ref(&range.index), Self::expression)?;
            return Ok((vec![range], body));
        }
        let after_body = self.level(self.at).find(|at| matches!(self.symbol(*at), Symbol::Comma | Symbol::Word));
        let index = after_body.and_then(|at| self.name_at(at + 1).or(self.name_at(at + 2))).cloned();
        let body = self.binding(&[index.unwrap_or_default()], Self::expression)?;
        if *self.peek() == Symbol::Comma {
            self.at += 1;
            if let Some((index, n)) = self.divisors()? {
                return Ok((Vec::new(), over_divisors(kind, &index, &n, &body)));
            }
            self.at -= 1;
        }
        let mut ranges = Vec::new();
        while self.eat(&Symbol::Comma) || self.eat_phrase(&FROM) {
            // SymPy names the innermost range first, and the others the outermost.
            match self.peek() {
                _ if ranges.len() > NESTED_SUMS => return Err(ErrorKind::TooManySums.at(self.here())),
                Symbol::Open(Bracket::Round) => ranges.insert(0, self.bracketed(Self::range)?),
                Symbol::Open(_) => ranges.push(self.bracketed(Self::range)?),
                _ => ranges.push(self.range()?),
            }
        }
        if ranges.is_empty() { Err(self.expected("`,` and a range such as k = 1..n")) } else { Ok((ranges, body)) }
    }

    /// `k = 1..n`, `k, 1, n`, `k, n`, `k from 1 to n` or `k in range(1, n + 1)`.
    fn range(&mut self) -> Result<Bounds> {
        let index = self.name()?;
        if self.eat_phrase(&["in range"]) {
            let start = self.at;
            return match &self.bracketed(|parser| parser.separated(Self::expression))?[..] {
                [end] => Ok(Bounds { index, low: Expr::int(0), high: before(end) }),
                [low, end] => Ok(Bounds { index, low: low.clone(), high: before(end) }),
                _ => Err(Topic::OtherRanges.at(self.since(start))),
            };
        }
        let is_listed = self.eat(&Symbol::Comma);
        if !is_listed && !self.eat_phrase(&["from", "allant de", "de"]) {
            self.expect(&EQUALS, "`=` and a range such as 1..n")?;
        }
        let low = match self.infinity() {
            Some(end) if *end.node() == Node::Infinity => return Err(Topic::OtherRanges.at(self.since(self.at - 1))),
            Some(end) => end,
            None => self.bound_before_dots()?,
        };
        if is_listed && matches!(self.peek(), Symbol::Close(Bracket::Group)) {
            return Ok(Bounds { index, low: Expr::int(1), high: low });
        }
        if !self.eat_range_mark() {
            return Err(self.expected("`..` and the end of the range"));
        }
        let start = self.at;
        let mut high = self.upper_bound(Self::expression)?;
        if is_listed && !is_whole(&high) && self.takes_other(Ambiguity::Edge, start) {
            high = last_up_to(&high, false);
        }
        if is_listed && *self.peek() == Symbol::Comma && self.ahead(1).is_number() {
            return Err(Topic::OtherRanges.at(self.here()));
        }
        Ok(Bounds { index, low, high })
    }

    /// A lower bound, or the infinity that is wrongly there.
    pub(super) fn bound_before_dots(&mut self) -> Result<Expr> {
        let dots = self
            .level(self.at)
            .take_while(|at| *self.symbol(*at) != Symbol::Comma)
            .find(|at| *self.symbol(*at) == Symbol::Dots);
        self.up_to(dots.unwrap_or(self.end), |parser| {
            if *parser.ahead(1) == Symbol::Infinity {
                Err(Topic::OtherRanges.at(parser.here()))
            } else {
                parser.expression()
            }
        })
    }

    pub(super) fn is_range_mark(&self, at: usize) -> bool {
        *self.symbol(at) == Symbol::Range || self.phrase_at(at, &TO).is_some()
    }

    pub(super) fn eat_range_mark(&mut self) -> bool {
        let start = self.at;
        self.eat(&Symbol::Comma);
        if self.eat(&Symbol::Dots) {
            self.eat(&Symbol::Comma);
        }
        self.at > start || self.eat(&Symbol::Range) || self.eat_phrase(&TO)
    }

    fn upper_bound(&mut self, finite: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        if self.name_at(self.at).is_some() && *self.ahead(1) == EQUALS && matches!(self.previous(), Symbol::Open(_)) {
            self.at += 2;
        }
        let sign = usize::from(*self.peek() == Symbol::Plus);
        if *self.ahead(sign) != Symbol::Infinity {
            return finite(self);
        }
        self.at += sign + 1;
        Ok(infinity())
    }

    /// A `Σ` with its range below and above it, in brackets or in words, and then its term.
    fn written_fold(&mut self, kind: FoldKind, start: usize) -> Result<(Vec<Bounds>, Expr)> {
        let (mut below, mut above) = (Below::Nothing, None);
        loop {
            if matches!(below, Below::Nothing) && self.eat(&Symbol::Underscore) {
                below = self.below()?;
            } else if above.is_none() && self.eat(&Symbol::Caret) {
                above = Some(self.above()?);
            } else {
                break;
            }
        }
        if matches!(below, Below::Nothing) && above.is_none() {
            if matches!(self.peek(), Symbol::Open(_)) && self.is_range_in_brackets() {
                below = self.bracketed(|parser| match parser.divisors()? {
                    Some((index, n)) => Ok(Below::Divisors(index, n)),
                    None => Ok(Below::Whole(vec![parser.range()?])),
                })?;
            } else if self.eat_phrase(&FROM)
                || (self.name_at(self.at).is_some() && *self.ahead(1) == EQUALS && self.is_range_mark(self.at + 3))
            {
                below = Below::Whole(vec![self.worded_range()?]);
                let _ = self.eat(&Symbol::Comma) || self.eat(&Symbol::Colon);
            }
        }
        self.eat_phrase(&["of", "des", "de"]);
        if matches!(below, Below::Nothing)
            && let Some(words) = self.range_after_term()
        {
            let body = self.binding(&[Name::default()], |parser| parser.up_to(words, Self::expression))?;
            self.eat(&Symbol::Comma);
            self.eat_phrase(&FROM);
            return Ok((vec![self.worded_range()?], body));
        }
        let above = above.map(|high| match !is_whole(&high) && self.takes_other(Ambiguity::Edge, start) {
            true => last_up_to(&high, false),
            false => high,
        });
        let has_no_range = above.is_none() && self.context.bounds.is_none() && kind == FoldKind::Sum;
        let (below, missing) = match below {
            Below::Index(index) if has_no_range => {
                (Below::AtLeast(vec![index], Expr::int(0)), Some(self.missing_bounds(start)))
            }
            below => (below, None),
        };
        let has_divisors = matches!(below, Below::Divisors(..));
        let mut ranges = self.ranges(below, above, start)?;
        let indices: Vec<_> = ranges.iter().map(|range| range.index.clone()).collect();
        let mode = Mode { in_open_fold: true, ..self.mode };
        let body =
            self.binding(&indices, |parser| parser.in_mode(mode, |parser| parser.open_body(kind, &indices, start)))?;
        if let ([range], true) = (&ranges[..], has_divisors) {
            return Ok((Vec::new(), over_divisors(kind, &range.index, &range.high, &body)));
        }
        if let [range] = &mut ranges[..]
            && *range.high.node() == Node::Infinity
        {
            let last = last_term_with_a_value(&body, &range.index).filter(|_| kind == FoldKind::Sum);
            match (last, missing) {
                (Some(last), _) => {
                    self.note(start, Remark::LastTerm(last.clone()));
                    range.high = last;
                }
                (None, Some(missing)) => return Err(missing),
                (None, None) => {}
            }
        }
        Ok((ranges, body))
    }

    /// The place of "from k = 1 to n", if that follows the term.
    fn range_after_term(&self) -> Option<usize> {
        let is_stop = |at: &usize| {
            self.symbol(*at).is_relation() || matches!(self.symbol(*at), Symbol::Word | Symbol::Comma | Symbol::Big(_))
        };
        let stop = self.level(self.at).take(LOOKAHEAD).find(is_stop)?;
        let has_end = self.level(stop).take(12).any(|at| self.is_range_mark(at));
        (has_end && (*self.symbol(stop) == Symbol::Comma || self.phrase_at(stop, &FROM).is_some())).then_some(stop)
    }

    /// A range in words, whose end stops at the first space that is not beside a sign.
    fn worded_range(&mut self) -> Result<Bounds> {
        self.up_to(self.end_of_worded_range(), Self::range)
    }

    pub(super) fn end_of_worded_range(&self) -> usize {
        let mark = self.level(self.at).take(LOOKAHEAD).find(|at| self.is_range_mark(*at));
        let parts =
            |at: &usize| self.is_spaced(*at) && self.symbol(*at).starts_operand() && self.symbol(at - 1).ends_operand();
        let end = mark.and_then(|mark| {
            self.level(mark + 1).take(LOOKAHEAD).take_while(|at| !self.symbol(*at).is_relation()).find(parts)
        });
        end.unwrap_or(self.end)
    }

    fn below(&mut self) -> Result<Below> {
        if matches!(self.peek(), Symbol::Open(_)) {
            return self.bracketed(Self::limits);
        }
        if self.name_at(self.at).is_none() {
            return Ok(Below::Start(self.single()?));
        }
        let index = self.name()?;
        Ok(if self.eat(&EQUALS) { Below::From(vec![index], self.single()?) } else { Below::Index(index) })
    }

    fn above(&mut self) -> Result<Expr> {
        if matches!(self.peek(), Symbol::Open(_)) {
            return self.bracketed(|parser| parser.upper_bound(Self::expression));
        }
        // In plain text `^n-1 k` and `^2n k` end at the space.
        let touching = (self.at + 1..self.at + 6).take_while(|at| !self.is_spaced(*at)).last().unwrap_or(self.at);
        let is_simple =
            |at| matches!(self.symbol(at), Symbol::Number(_) | Symbol::Letter(_) | Symbol::Plus | Symbol::Minus);
        let is_apart = self.is_spaced(touching + 1)
            && self.symbol(touching + 1).starts_operand()
            && self.symbol(touching).ends_operand();
        let is_long = self.peek().is_number() || matches!(self.ahead(1), Symbol::Plus | Symbol::Minus);
        if is_apart && is_long && (self.at..=touching).all(is_simple) && !self.usage.is_latex {
            return self.up_to(touching + 1, Self::expression);
        }
        self.upper_bound(Self::single)
    }

    /// Whether `d | …` stands here. A `p`, `q` or `ℓ` that divides is a prime, and so is not read.
    fn sees_divisors(&self, at: usize) -> bool {
        let bars = || self.level(at).take(LOOKAHEAD).filter(|at| *self.symbol(*at) == Symbol::Bar).count();
        let divides = *self.symbol(at + 1) == Symbol::Relation(Relation::Divides)
            || (*self.symbol(at + 1) == Symbol::Bar && bars() == 1);
        divides && self.name_at(at).is_some_and(|index| !matches!(&**index, "p" | "q" | "ell" | "l"))
    }

    fn divisors(&mut self) -> Result<Option<(Name, Expr)>> {
        let start = self.at;
        let Some(index) = self.name_at(start).filter(|_| self.sees_divisors(start)).cloned() else { return Ok(None) };
        self.at += 2;
        let n = self.expression()?;
        if n.mentions(&index) { Err(Topic::OtherRanges.at(self.since(start))) } else { Ok(Some((index, n))) }
    }

    /// The inside of the braces below a `Σ`.
    fn limits(&mut self) -> Result<Below> {
        let start = self.at;
        if let Some((index, n)) = self.divisors()? {
            return Ok(Below::Divisors(index, n));
        }
        if !self.inside(start - 1).has_statement {
            let is_index = self.name_at(start).is_some() && matches!(self.ahead(1), Symbol::Close(_));
            return match self.peek() {
                _ if is_index => self.name().map(Below::Index),
                Symbol::Number(_) => self.expression().map(Below::Start),
                _ => Err(Topic::OtherRanges.at(self.here())),
            };
        }
        let listed = self
            .level(start)
            .step_by(2)
            .take_while(|at| self.name_at(*at).is_some() && *self.symbol(at + 1) == Symbol::Comma);
        let mut names: Vec<Name> = listed.filter_map(|at| self.name_at(at).cloned()).collect();
        self.at += 2 * names.len();
        let is_ranged =
            self.level(self.at).any(|at| matches!(self.symbol(at), Symbol::Range | Symbol::Dots | Symbol::Word));
        if names.is_empty() && is_ranged {
            return Ok(Below::Whole(vec![self.range()?]));
        }
        let chains = self.separated(Self::condition_chain_or_part)?;
        let unsupported = Topic::OtherRanges.at(self.since(start));
        if let [chain] = &chains[..]
            && let Some((index, relation, low)) = chain.as_link()
        {
            names.push(index.as_letter().ok_or(unsupported.clone())?.clone());
            return match relation {
                _ if *low.node() == Node::Infinity || (is_infinite(low) && relation != Relation::Eq) => {
                    Err(unsupported)
                }
                Relation::Eq => Ok(Below::From(names, low.clone())),
                Relation::Ge => Ok(Below::AtLeast(names, first_from(low, false))),
                Relation::Gt => Ok(Below::AtLeast(names, first_from(low, true))),
                _ => Err(unsupported),
            };
        }
        between(&chains).filter(|_| names.is_empty()).map(Below::Whole).ok_or(unsupported)
    }

    fn ranges(&mut self, below: Below, above: Option<Expr>, start: usize) -> Result<Vec<Bounds>> {
        let each = |names: Vec<Name>, low: Expr, high: Expr| {
            names.into_iter().map(|index| Bounds { index, low: low.clone(), high: high.clone() }).collect()
        };
        let missing = self.missing_bounds(start);
        Ok(match (below, above, &self.context.bounds) {
            (Below::Whole(ranges), None, _) => ranges,
            (Below::Divisors(index, of), None, _) => each(vec![index], Expr::int(1), of),
            (Below::From(names, low) | Below::AtLeast(names, low), Some(high), _) => each(names, low, high),
            (Below::AtLeast(names, low), None, _) => each(names, low, infinity()),
            (Below::Start(low), Some(high), _) => each(vec![self.unnamed_index(&high).ok_or(missing)?], low, high),
            (Below::Nothing, None, Some(usual)) => vec![usual.clone()],
            (Below::Index(index), None, Some(usual)) if index == usual.index => vec![usual.clone()],
            _ => return Err(missing),
        })
    }

    fn missing_bounds(&self, start: usize) -> ReadError {
        ErrorKind::MissingBounds.at(self.since(start)).hint(Hint::Range)
    }

    /// The index of `Σ_1^n r^2`: the only likely letter in the term.
    fn unnamed_index(&self, high: &Expr) -> Option<Name> {
        let term = (self.at..self.end).take(LOOKAHEAD).take_while(|at| !self.symbol(*at).is_relation());
        let is_likely = |name: &&Name| matches!(&***name, "i" | "j" | "k" | "r" | "n") && !high.mentions(name);
        let mut likely = term.filter_map(|at| self.name_at(at)).filter(is_likely);
        let first = likely.next()?;
        likely.all(|other| other == first).then(|| first.clone())
    }

    /// The term after a `Σ`: one product, and any further terms that still use the index.
    pub(super) fn open_body(&mut self, kind: FoldKind, indices: &[Name], start: usize) -> Result<Expr> {
        let stops = |at: usize| self.symbol(at).ends_side() || *self.symbol(at) == Symbol::Dots;
        let mut reach: Vec<usize> = self.level(self.at).take(LOOKAHEAD).take_while(|at| !stops(*at)).collect();
        let is_break = |at: &usize| match self.symbol(*at) {
            Symbol::Plus | Symbol::Minus => self.symbol(at - 1).ends_operand() && *at > self.at,
            Symbol::Times | Symbol::Slash => kind == FoldKind::Product,
            _ => false,
        };
        let is_within_bars = |at: usize| {
            let bars = |places: &mut dyn Iterator<Item = &usize>| {
                places.filter(|at| *self.symbol(**at) == Symbol::Bar).count()
            };
            bars(&mut reach.iter().take_while(|before| **before < at)) % 2 == 1 && bars(&mut reach.iter()) % 2 == 0
        };
        let mut breaks: Vec<usize> = reach.iter().copied().filter(is_break).filter(|at| !is_within_bars(*at)).collect();
        breaks.push(reach.pop().map_or(self.at, |last| self.past(last)));
        let inner: Vec<&Name> = (self.at..breaks[0]).take(LOOKAHEAD).filter_map(|at| self.index_of_fold(at)).collect();
        let has_fold =
            |pair: &[usize]| (pair[0]..pair[1]).any(|at| matches!(self.symbol(at), Symbol::Big(_) | Symbol::Limit));
        let uses_index = |pair: &[usize]| {
            (pair[0]..pair[1])
                .any(|at| self.name_at(at).is_some_and(|name| indices.contains(name) || inner.contains(&name)))
        };
        let further = breaks.windows(2).take_while(|pair| !has_fold(pair)).count();
        if further == 0 {
            return self.product(false);
        }
        let needed = breaks.windows(2).take(further).rposition(uses_index).map_or(0, |last| last + 1);
        // A factor stands outside a `Π` only where it looks like the next one, as in `Π k · (n + 1)`.
        let has_index = uses_index(&[self.at, breaks[needed]]);
        let is_inside = |at: &&usize| match self.symbol(**at) {
            Symbol::Times => !has_index || !matches!(self.symbol(*at + 1), Symbol::Open(_) | Symbol::Frac),
            symbol => *symbol == Symbol::Slash,
        };
        let needed = needed + breaks[needed..further].iter().take_while(is_inside).count();
        let taken = match self.takes_other(Ambiguity::SumBody, start) {
            false => needed,
            true if needed < further => further,
            true => 0,
        };
        self.up_to(breaks[taken], Self::expression)
    }

    /// "The sum of the first n odd numbers."
    fn first_numbers(&mut self) -> Result<(Vec<Bounds>, Expr)> {
        let high = self.expression()?;
        let index = self.fresh_index();
        let k = Expr::from(&index);
        self.eat_phrase(&["positive"]);
        let mut body = match () {
            () if self.eat_phrase(&["odd"]) => (Expr::int(2) * k).plus(-1),
            () if self.eat_phrase(&["even"]) => Expr::int(2) * k,
            () => k,
        };
        self.eat_phrase(&["positive", "natural"]);
        if let Some((_, exponent)) =
            [("squares", 2), ("cubes", 3)].into_iter().find(|(word, _)| self.eat_phrase(&[word]))
        {
            body = body.pow(&Expr::int(exponent));
        } else if !self.eat_phrase(&["numbers", "integers"]) {
            return Err(self.expected("`integers`, `odd numbers`, `squares` or `cubes`"));
        }
        Ok((vec![Bounds { index, low: Expr::int(1), high }], body))
    }
}
