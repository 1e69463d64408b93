//! Derivatives, integrals and limits. Each is an atom, whose total value is that for the total body, or 0 where there
//! is none. An [`Analysis`] shows that one exists as it is written and gives its value, or shows that it has none.

mod derivative;
mod expansion;

use self::expansion::Expansion;
use super::goal::{Context, Fact, Goal};
use super::{Analysis, Argument, Is, Kernel, Rejection, Statement, Tendency, require};
use crate::trusted::expr::{Approach, Chain, Derivative, Expr, Function, Integral, LimitOf, Name, Node, Relation};

/// The most terms that an expansion may keep.
const MOST_TERMS: u32 = 32;

type Goals = Result<Vec<Goal>, Rejection>;

/// 1 for `inf`, and −1 for `-inf`.
pub fn infinite_sign(expr: &Expr) -> Option<i64> {
    let (sign, size) = if let Node::Neg(size) = expr.node() { (-1, size) } else { (1, expr) };
    (*size.node() == Node::Infinity).then_some(sign)
}

fn by_other_functions(function: Function, arguments: &[Expr]) -> Option<Expr> {
    let of = |function, u: Expr| Expr::call(function, [u]);
    Some(match (function, arguments) {
        (Function::Arccos, [u]) => Expr::new(Node::Pi) / Expr::int(2) - of(Function::Arcsin, u.clone()),
        (Function::Ceil, [u]) => -of(Function::Floor, -u),
        (Function::Max, [u, v]) => (u + v + of(Function::Abs, u - v)) / Expr::int(2),
        (Function::Min, [u, v]) => (u + v - of(Function::Abs, u - v)) / Expr::int(2),
        _ => return None,
    })
}

impl Tendency {
    /// What a side of an equation says of a limit or an integral on the other side.
    pub fn of(value: &Expr) -> Self {
        infinite_sign(value).map_or(Self::Finite, |sign| if sign > 0 { Self::Infinity } else { Self::MinusInfinity })
    }
}

/// The premises of one analysis, as they are gathered.
struct Premises<'a> {
    kernel: &'a Kernel,
    context: &'a Context,
    analysis: &'a Analysis,
    signs: &'a [Fact],
    goals: Vec<Goal>,
}

impl Kernel {
    /// The premises of an analysis, what it shows, and the value if that is finite.
    pub fn analyse(&self, context: &Context, analysis: &Analysis) -> Result<(Vec<Goal>, Tendency, Expr), Rejection> {
        self.with_new_integer(context, &analysis.letter, &[&analysis.of])?;
        require((2..=MOST_TERMS).contains(&analysis.terms), "the number of terms is out of range")?;
        self.atoms.normal(&analysis.of)?;
        let goals = self.goals(context, &analysis.signs)?;
        let signs: Vec<_> = goals.iter().map(|goal| goal.aim.clone()).collect();
        let mut premises = Premises { kernel: self, context, analysis, signs: &signs, goals };
        let value = premises.value()?;
        Ok((premises.goals, value.as_ref().map_or(Tendency::Nowhere, Tendency::of), value.unwrap_or(Expr::int(0))))
    }

    pub(super) fn defined(&self, context: &Context, expr: &Expr) -> Goals {
        self.definedness(context, &Chain { first: expr.clone(), rest: Vec::new() })
    }

    /// The context of the points at which `expr` is defined, or of more, and what that asks of the letters besides `x`.
    fn where_defined(&self, context: &Context, expr: &Expr, x: &Name) -> Result<(Context, Vec<Goal>), Rejection> {
        let mut goals = self.defined(context, expr)?;
        goals.retain(|goal| !goal.is_existence && goal.context.size() == context.size());
        let (of_x, others): (Vec<_>, _) = goals.into_iter().partition(|goal| self.atoms.mentions(&goal.aim.poly, x));
        Ok((self.assuming(context, &of_x.iter().map(|goal| self.statement(&goal.aim)).collect::<Vec<_>>())?, others))
    }

    /// The goals of definedness and of the links. A chain with an antiderivative says that the derivatives of its sides
    /// agree wherever they are defined, and a chain with `inf` that each other side tends to it.
    pub fn chain_goals(&self, context: &Context, chain: &Chain) -> Result<[Vec<Goal>; 2], Rejection> {
        if let Some(end) = chain.sides().find(|side| infinite_sign(side).is_some()) {
            let is_plain = chain.links().all(|(_, relation, _)| relation == Relation::Eq);
            let others = chain.sides().filter(|side| *side != end).collect::<Vec<_>>();
            if is_plain && !others.is_empty() && others.iter().all(|side| side.is_analytic()) {
                let goals = others.into_iter().map(|side| Goal::tending(context, side, Tendency::of(end)));
                return Ok([Vec::new(), goals.collect()]);
            }
        }
        let links = |chain: &Chain| chain.links().map(Statement::of_link).collect::<Result<Vec<_>, _>>();
        let Some((x, slopes)) = differentiated(chain)? else {
            return Ok([self.definedness(context, chain)?, self.goals(context, &links(chain)?)?]);
        };
        require(!context.integers.contains(&x), "the letter of an antiderivative is an integer")?;
        let (inside, others) = self.where_defined(context, &Expr::add_all(chain.sides().map(integrands)), &x)?;
        let goals = self.goals(&inside, &links(&slopes)?)?.into_iter();
        Ok([others, goals.map(|goal| Goal { but_for_isolated: Some(x.clone()), ..goal }).collect()])
    }

    /// A zero of `u` at which a derivative is not 0 is isolated, so an antiderivative may be tested apart from those.
    pub(super) fn without_isolated_zeros(&self, goal: &Goal, u: &Expr, order: u32) -> Goals {
        let x = goal.but_for_isolated.as_ref().filter(|_| goal.context.induction.is_none() && order > 0);
        let x = x.ok_or(Rejection::Misapplied("the goal is about every point"))?;
        let [slope, guard] = self.differentiate(&goal.context, u, x, order.into())?;
        let [at, apart] = [Is::Zero, Is::NonZero].map(|is| self.assuming(&goal.context, &[Statement::that(u, is)]));
        let (at, rest) = (at?, Goal { context: apart?, ..goal.clone() });
        Ok([self.defined(&at, &guard)?, vec![self.goal(&at, &Statement::that(&slope, Is::NonZero))?, rest]].concat())
    }
}

/// The letter of the antiderivatives in a chain, if it has any, and the chain of the derivatives of its sides.
pub fn differentiated(chain: &Chain) -> Result<Option<(Name, Chain)>, Rejection> {
    let Some(at) = chain.sides().find_map(antiderivative_at) else { return Ok(None) };
    let x = at.as_letter().filter(|_| chain.links().all(|(_, relation, _)| relation == Relation::Eq));
    let x = x.ok_or(Rejection::Malformed("an antiderivative has no value, and can only stand in an equation"))?;
    Ok(Some((x.clone(), chain.map(|side| slope(side, x)))))
}

pub(super) fn antiderivative_at(expr: &Expr) -> Option<&Expr> {
    expr.walk().find_map(|part| if let Node::Antiderivative(inner) = part.node() { Some(&inner.at) } else { None })
}

/// The derivative of a linear combination of antiderivatives. Any other use of one is left, to be refused.
fn slope(side: &Expr, x: &Name) -> Expr {
    let varying = |parts: &[Expr]| parts.iter().filter(|part| part.mentions(x)).count();
    let of_varying = |part: &Expr| if part.mentions(x) { slope(part, x) } else { part.clone() };
    match side.node() {
        _ if antiderivative_at(side).is_none() => side.derivative(x, &Expr::int(1)),
        Node::Antiderivative(inner)
            if inner.at.as_letter() == Some(x) && (inner.variable == *x || !inner.body.mentions(x)) =>
        {
            integrands(side)
        }
        Node::Add(_) | Node::Neg(_) => side.map_children(|part| slope(part, x)),
        Node::Mul(factors) if varying(factors) == 1 => side.map_children(of_varying),
        Node::Div(_, bottom) if !bottom.mentions(x) => side.map_children(of_varying),
        Node::Number(_) | Node::Letter(_) | Node::Pi | Node::E | Node::Infinity | Node::Matrix(_) => side.clone(),
        Node::Mul(_) | Node::Div(..) | Node::Pow(..) | Node::Call(..) | Node::Apply(..) => side.clone(),
        Node::Fold(_) | Node::Count(..) | Node::Cases(_) => side.clone(),
        Node::Derivative(_) | Node::Antiderivative(_) | Node::Integral(_) | Node::Limit(_) => side.clone(),
    }
}

/// Whether the top of an expression that has a derivative may yet have a jump in `x` where it is defined.
fn may_jump(part: &Expr, x: &Name) -> bool {
    use Function::*;
    match part.node() {
        Node::Pow(base, exponent) => exponent.mentions(x) && *base.node() != Node::E,
        Node::Derivative(_) | Node::Integral(_) | Node::Limit(_) | Node::Call(Floor | Ceil, _) => true,
        Node::Call(Abs | Min | Max | Sqrt | Root | Exp | Ln | Sin | Cos | Tan | Arcsin | Arccos | Arctan, _) => false,
        Node::Number(_) | Node::Letter(_) | Node::Pi | Node::E | Node::Infinity | Node::Fold(_) => false,
        Node::Add(_) | Node::Neg(_) | Node::Mul(_) | Node::Div(..) => false,
        // These have a derivative only as constants.
        Node::Call(Factorial | Gamma | Binomial | Fib | Lucas | Catalan | Harmonic | Gcd | Mod, _) => false,
        Node::Call(Re | Im | Conj | Arg | Det | Trace | Transpose | Dot | Cross | Norm, _) => false,
        Node::Apply(..) | Node::Count(..) | Node::Antiderivative(_) | Node::Matrix(_) | Node::Cases(_) => false,
    }
}

/// The expression with each antiderivative replaced by its integrand.
fn integrands(expr: &Expr) -> Expr {
    let Node::Antiderivative(inner) = expr.node() else { return expr.map_children(integrands) };
    inner.body.substitute(&inner.variable, &inner.at)
}

impl Premises<'_> {
    fn need(&mut self, context: &Context, defined: &[&Expr], holding: &[Statement]) -> Result<(), Rejection> {
        self.goals.extend(self.kernel.defined(context, &Expr::add_all(defined.iter().copied().cloned()))?);
        self.kernel.goals(context, holding).map(|goals| self.goals.extend(goals))
    }

    /// The context with the letter strictly between two ends, which must be in that order. Either may be infinite.
    fn between(&mut self, context: &Context, low: &Expr, high: &Expr) -> Result<Context, Rejection> {
        let (x, ends) = (Expr::from(&self.analysis.letter), [low, high].map(infinite_sign));
        require(![low, high].iter().any(|end| end.mentions(&self.analysis.letter)), "an end varies")?;
        require(ends[0] != Some(1) && ends[1] != Some(-1), "the ends are out of order")?;
        if ends == [None, None] {
            self.need(self.context, &[], &[Statement::above(high, low)])?;
        }
        let bounds = [Statement::above(&x, low), Statement::above(high, &x)].into_iter().zip(ends);
        self.kernel
            .assuming(context, &bounds.filter(|(_, end)| end.is_none()).map(|(bound, _)| bound).collect::<Vec<_>>())
    }

    /// The contexts with the letter from one end to the other, for each order of the ends.
    fn closed_ranges(&self, a: &Expr, b: &Expr) -> Result<Vec<Context>, Rejection> {
        let x = Expr::from(&self.analysis.letter);
        let range = |(low, high)| [Statement::at_least(&x, low), Statement::at_least(high, &x)];
        [(a, b), (b, a)].into_iter().map(|ends| self.kernel.assuming(self.context, &range(ends))).collect()
    }

    /// Wherever the context holds, `f` is defined and is the derivative of the smooth `antiderivative`.
    fn need_antiderivative(&mut self, context: &Context, antiderivative: &Expr, f: &Expr) -> Result<(), Rejection> {
        let [slope, guard] = self.kernel.differentiate(context, antiderivative, &self.analysis.letter, 1)?;
        self.need(context, &[f, &guard], &[Statement::equal(&slope, f)])
    }

    /// The limit from each of these sides, 1 for above. None if they differ.
    fn limit(&mut self, context: &Context, f: &Expr, to: &Expr, sides: &[i64], near: &[(Expr, Expr)]) -> Value {
        let (analysis, mut values) = (self.analysis, Vec::new());
        let mut expansion = Expansion::new(self.kernel, context, &analysis.letter, self.signs, analysis.terms as usize);
        for (place, &side) in sides.iter().enumerate() {
            if let Some((equal, end)) = near.get(place) {
                let near = if side > 0 { self.between(context, to, end) } else { self.between(context, end, to) }?;
                self.need(&near, &[f], &[Statement::equal(f, equal)])?;
            }
            values.push(expansion.limit(near.get(place).map_or(f, |(equal, _)| equal), to, side)?);
        }
        self.need(self.context, &expansion.constants.iter().collect::<Vec<_>>(), &[])?;
        let agree = match &values[..] {
            [a, b] if infinite_sign(a).or(infinite_sign(b)).is_some() => a == b,
            [a, b] => expansion.sign(&self.kernel.atoms.normal(&(a - b))?)?.is_eq(),
            _ => true,
        };
        Ok(values.pop().filter(|_| agree))
    }

    fn value(&mut self) -> Value {
        let (kernel, context, Analysis { of, letter, by, .. }) = (self.kernel, self.context, self.analysis);
        let (x, parts) = (Expr::from(letter), of.children());
        let ([variable], Some((body, outside))) = (of.node().binders(), parts.split_last()) else { return Err(UNFIT) };
        let (f, at_point) = (body.substitute(variable, &x), |expr: &Expr, at: &Expr| expr.substitute(letter, at));
        self.need(
            context,
            &outside.iter().copied().filter(|end| infinite_sign(end).is_none()).collect::<Vec<_>>(),
            &[],
        )?;
        Ok(Some(match (of.node(), by) {
            (Node::Derivative(Derivative { order, at, .. }), Argument::Differentiation) => {
                let order = kernel.atoms.normal(order)?.as_i64().filter(|order| *order >= 0).ok_or(UNFIT)?;
                let [result, guard] = kernel.differentiate(context, &f, letter, order)?;
                self.need(context, &[&at_point(if order == 0 { &f } else { &guard }, at)], &[])?;
                at_point(&result, at)
            }
            (Node::Derivative(Derivative { order, at, .. }), Argument::DifferenceQuotient(near)) => {
                let below = order.as_i64().filter(|order| *order > 0).ok_or(UNFIT)? - 1;
                let f = if below == 0 { f } else { f.derivative(letter, &Expr::int(below)) };
                return self.limit(context, &((&f - at_point(&f, at)) / (&x - at)), at, &[1, -1], near);
            }
            // Induction on the order, over an open set that holds the point.
            (Node::Derivative(Derivative { order, at, .. }), Argument::Pattern { index, from, formula }) => {
                let [first, _] = kernel.differentiate(context, &f, letter, (*from).into())?;
                let [_, guard] = kernel.differentiate(context, &f, letter, (*from).max(1).into())?;
                let (open, from, k) =
                    (kernel.where_defined(context, &guard, letter)?.0, Expr::int((*from).into()), index.into());
                let in_range = [Statement::that(order, Is::Integer), Statement::at_least(order, &from)];
                self.need(context, &[&at_point(&guard, at)], &in_range)?;
                self.need(&open, &[], &[Statement::equal(&first, &formula.substitute(index, &from))])?;
                require(!(&f + &x + at).mentions(index), "the new letter is already in use")?;
                let inside = kernel.in_range(&open, index, &from, &order.plus(-1))?;
                self.need_antiderivative(&inside, formula, &formula.substitute(index, &Expr::plus(&k, 1)))?;
                at_point(&formula.substitute(index, order), at)
            }
            (Node::Limit(LimitOf { to, approach, .. }), Argument::Expansion(near)) => {
                let (inner, sides) = match (infinite_sign(to), approach) {
                    (Some(sign), Approach::Integers) => (&kernel.with_new_integer(context, letter, &[])?, vec![-sign]),
                    (Some(sign), _) => (context, vec![-sign]),
                    (None, Approach::Real) => (context, vec![1, -1]),
                    (None, Approach::FromAbove) => (context, vec![1]),
                    (None, Approach::FromBelow) => (context, vec![-1]),
                    (None, Approach::Integers) => return Err(UNFIT),
                };
                return self.limit(inner, &f, to, &sides, near);
            }
            (Node::Integral(Integral { low, high, .. }), Argument::Continuity) => {
                let [_, guard] = kernel.differentiate(context, &f, letter, 1)?;
                let guard = if f.has(|part| may_jump(part, letter)) { &guard } else { &f };
                self.closed_ranges(low, high)?.iter().try_for_each(|range| self.need(range, &[guard], &[]))?;
                of.clone()
            }
            (Node::Integral(Integral { low, high, .. }), Argument::Antiderivative(formula)) => {
                self.closed_ranges(low, high)?
                    .iter()
                    .try_for_each(|range| self.need_antiderivative(range, formula, &f))?;
                at_point(formula, high) - at_point(formula, low)
            }
            (Node::Integral(Integral { low, high, .. }), Argument::Pieces { is_reversed, pieces }) => {
                let (mut start, last, sign) = if *is_reversed { (high, low, -1) } else { (low, high, 1) };
                let (mut finite, mut infinite) = (Vec::new(), Vec::new());
                for (formula, end) in pieces {
                    let inside = self.between(context, start, end)?;
                    self.need_antiderivative(&inside, formula, &f)?;
                    for (to, side) in [(end, -1), (start, 1)] {
                        let value = self.limit(context, formula, to, &[side], &[])?.ok_or(UNFIT)?;
                        match infinite_sign(&value) {
                            Some(own) => infinite.push(-side * sign * own),
                            None => finite.push(Expr::int(-side * sign) * value),
                        }
                    }
                    start = end;
                }
                if start != last || pieces.is_empty() {
                    self.need(context, &[], &[Statement::equal(start, last)])?;
                }
                match infinite.first() {
                    Some(first) => return Ok(infinite.iter().all(|own| own == first).then(|| Expr::infinity(*first))),
                    None => Expr::add_all(finite),
                }
            }
            _ => return Err(UNFIT),
        }))
    }
}

/// A value, which may be `inf` or `-inf`, or None where there is certainly none.
type Value = Result<Option<Expr>, Rejection>;

const UNFIT: Rejection = Rejection::Misapplied("the argument does not fit the expression");
