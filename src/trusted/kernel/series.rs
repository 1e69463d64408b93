//! Infinite sums and products: the sequences known to tend to 0, and the classical series.

use super::goal::{Context, Goal};
use super::sources::Derived;
use super::{Classical, Convergence, Is, Kernel, Null, Rejection, Statement, Tail, Tendency, require};
use crate::trusted::expr::{Expr, Fold, FoldKind, Function, Name, Node};

impl Kernel {
    /// A constant plus bounded multiples of sequences that tend to 0 tends to that constant.
    pub(super) fn limit(&self, context: &Context, convergence: &Convergence) -> Derived {
        let Convergence { series, index, from, value, tails } = convergence;
        let fold = series.as_fold().filter(|fold| fold.is_infinite()).ok_or(Rejection::Misapplied("not a series"))?;
        let n = Expr::from(index);
        let far = self.with_new_integer(context, index, &[series, from, value])?;
        let far = self.assuming(&far, &[Statement::at_least(&n, from), Statement::at_least(&n, &Expr::int(1))])?;
        let (mut premises, mut total) = (Vec::new(), value.clone());
        for Tail { factor, bound, null } in tails {
            let (sequence, conditions) = null.sequence(index)?;
            if let Null::Vanishing { limit } = null {
                premises.push(Goal::tending(context, limit, Tendency::Finite));
            }
            premises.extend(self.goals(context, &conditions)?);
            if factor.mentions(index) {
                require(!bound.mentions(index), "a bound varies with the index")?;
                premises.extend(
                    self.goals(&far, &[Statement::at_least(bound, factor), Statement::at_least(factor, &-bound)])?,
                );
            }
            total = total + factor * sequence;
        }
        premises.push(self.goal(&far, &Statement::equal(&Fold { high: n, ..fold.clone() }.into(), &total))?);
        Ok((premises, Statement::equal(series, value)))
    }
}

impl Null {
    /// The sequence in `index`, and the conditions under which it tends to 0.
    pub fn sequence(&self, index: &Name) -> Result<(Expr, Vec<Statement>), Rejection> {
        let (Self::Geometric { ratio: x, .. }
        | Self::OverFactorial { ratio: x, .. }
        | Self::Reciprocal { power: x }
        | Self::Remainder { at: x, .. }
        | Self::Vanishing { limit: x }) = self;
        require(!x.mentions(index), "a constant varies with the index")?;
        let (n, one) = (Expr::from(index), Expr::int(1));
        let growth = |degree: &u32| n.pow(&Expr::int((*degree).into())) * x.pow(&n);
        Ok(match self {
            Self::Geometric { degree, .. } => {
                (growth(degree), vec![Statement::above(&one, x), Statement::above(x, &-&one)])
            }
            Self::OverFactorial { degree, .. } => (growth(degree) / n.factorial(), Vec::new()),
            Self::Reciprocal { .. } => (n.pow(&-x), vec![Statement::above(x, &Expr::int(0))]),
            Self::Vanishing { .. } => {
                let Node::Limit(of) = x.node() else { return Err(Rejection::Misapplied("not a limit")) };
                require(*of.to.node() == Node::Infinity, "the limit is not at infinity")?;
                (of.body.substitute(&of.variable, &n), vec![Statement::that(x, Is::Zero)])
            }
            Self::Remainder { series, stride, .. } => {
                require(*stride > 0, "the stride is 0")?;
                require(
                    !matches!(series, Classical::Binomial(r) if r.mentions(index)),
                    "a constant varies with the index",
                )?;
                let (fold, value, conditions) = series.at(x);
                (Expr::from(Fold { high: Expr::int((*stride).into()) * n, ..fold }) - value, conditions)
            }
        })
    }
}

impl Classical {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Exponential => "the exponential series",
            Self::Logarithm => "Mercator's series for the logarithm",
            Self::Arctangent => "Gregory's series for the arctangent",
            Self::Sine => "the sine series",
            Self::Cosine => "the cosine series",
            Self::Zeta2 => "Euler's solution of the Basel problem",
            Self::Zeta4 => "Euler's value of ζ(4)",
            Self::Zeta6 => "Euler's value of ζ(6)",
            Self::AlternatingZeta2 => "Euler's solution of the Basel problem, with alternating signs",
            Self::Binomial(_) | Self::CentralBinomial => "Newton's binomial series",
            Self::Arcsine => "Newton's series for the arcsine",
            Self::ArcsineOverRoot | Self::ArcsineSquared => "Euler's series for the square of the arcsine",
        }
    }

    /// The series at `x`, its value, and the conditions on `x`.
    pub fn at(&self, x: &Expr) -> (Fold, Expr, Vec<Statement>) {
        let index =
            Expr::fresh_name("k", |name| x.mentions(name) || matches!(self, Self::Binomial(r) if r.mentions(name)));
        let (k, one, int) = (Expr::from(&index), Expr::int(1), Expr::int);
        let (sign, even, odd) = (int(-1).pow(&k), int(2) * &k, (int(2) * &k).plus(1));
        let of = |function, argument: &Expr| Expr::call(function, [argument.clone()]);
        let zeta = |power: i64, divisor| {
            (1, k.pow(&int(-power)), Expr::new(Node::Pi).pow(&int(power)) / int(divisor), Vec::new())
        };
        let from_minus_one = Statement::at_least(x, &int(-1));
        let within = |radius: Expr| vec![Statement::above(&radius, x), Statement::above(x, &-&radius)];
        let binomial = |top: &Expr| Expr::call(Function::Binomial, [top.clone(), k.clone()]) * x.pow(&k);
        let (central, arcsine) = (Expr::call(Function::Binomial, [even.clone(), k.clone()]), of(Function::Arcsin, x));
        let over_central = (int(2) * x).pow(&even) / (&k * &central);
        let to_one = || vec![from_minus_one.clone(), Statement::at_least(&one, x)];
        let (low, body, value, conditions) = match self {
            Self::Arcsine => (0, &central * x.pow(&odd) / (int(4).pow(&k) * &odd), arcsine, to_one()),
            Self::ArcsineOverRoot => {
                (1, over_central, int(2) * x * arcsine / of(Function::Sqrt, &(&one - x * x)), within(int(1)))
            }
            Self::ArcsineSquared => (1, over_central / &k, int(2) * arcsine.pow(&int(2)), to_one()),
            Self::Binomial(r) => (0, binomial(r), x.plus(1).pow(r), within(int(1))),
            Self::CentralBinomial => {
                (0, binomial(&even), &one / of(Function::Sqrt, &(&one - int(4) * x)), within(&one / int(4)))
            }
            Self::Exponential => (0, x.pow(&k) / k.factorial(), of(Function::Exp, x), Vec::new()),
            Self::Logarithm => {
                (1, x.pow(&k) / &k, -of(Function::Ln, &(&one - x)), vec![from_minus_one, Statement::above(&one, x)])
            }
            Self::Arctangent => (0, sign * x.pow(&odd) / &odd, of(Function::Arctan, x), to_one()),
            Self::Sine => (0, sign * x.pow(&odd) / odd.factorial(), of(Function::Sin, x), Vec::new()),
            Self::Cosine => (0, sign * x.pow(&even) / even.factorial(), of(Function::Cos, x), Vec::new()),
            Self::Zeta2 => zeta(2, 6),
            Self::Zeta4 => zeta(4, 90),
            Self::Zeta6 => zeta(6, 945),
            Self::AlternatingZeta2 => {
                (1, -sign / k.pow(&int(2)), Expr::new(Node::Pi).pow(&int(2)) / int(12), Vec::new())
            }
        };
        (Fold { kind: FoldKind::Sum, index, low: int(low), high: Expr::new(Node::Infinity), body }, value, conditions)
    }
}
