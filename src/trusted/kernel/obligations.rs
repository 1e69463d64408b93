//! The goals that make a claim meaningful: its sequences end, and its sides are defined as they are written.

use super::definitions::Sequence;
use super::goal::{Context, Goal};
use super::{Is, Kernel, NO_VALUE, NOT_REAL, Rejection, Statement, Tendency, evaluate};
use crate::trusted::expr::{Cases, Chain, Domain, Expr, Function, Node, Point, Relation};
use crate::trusted::limits::{Limit, NESTING};

type Done = Result<(), Rejection>;

/// Collects goals from an expression, each under the ranges of the sums around its place.
struct Walk<'a> {
    kernel: &'a Kernel,
    goals: Vec<Goal>,
    /// The sequence whose clause is being walked, if any.
    within: Option<&'a Sequence>,
    /// When termination is the question: the index that this clause gives.
    descending_from: Option<Expr>,
    depth: usize,
}

impl Kernel {
    /// In each clause, a call that can lead back goes to a smaller index, or to an earlier sequence at the same one.
    pub fn termination(&self) -> Result<Vec<Goal>, Rejection> {
        let mut walk = Walk { kernel: self, goals: Vec::new(), within: None, descending_from: None, depth: 0 };
        let context = Context { before_definitions: true, ..Context::default() };
        for sequence in self.definitions.sequences.iter().filter(|sequence| sequence.arity == 1) {
            walk.clauses(&context, sequence, &sequence.parameters(), None)?;
        }
        Ok(walk.goals)
    }

    /// Every division, root, factorial, bound and call in the chain has a value, wherever the context holds.
    pub fn definedness(&self, context: &Context, chain: &Chain) -> Result<Vec<Goal>, Rejection> {
        let mut walk = Walk { kernel: self, goals: Vec::new(), within: None, descending_from: None, depth: 0 };
        walk.chain(context, chain)?;
        Ok(walk.goals)
    }

    /// Those goals of [`Kernel::definedness`] that are sure to hold wherever the chain is defined.
    pub(super) fn necessary_goals(&self, context: &Context, chain: &Chain) -> Result<Vec<Goal>, Rejection> {
        let mut walk = Walk { kernel: self, goals: Vec::new(), within: None, descending_from: None, depth: 0 };
        let mut evaluated: Vec<&Expr> = chain.sides().collect();
        while let Some(part) = evaluated.pop() {
            self.atoms.budget().spend(1)?;
            // A root of an unknown degree may have a negative radicand, and a call need not lead to every clause.
            let is_exact = part.as_call(Function::Root).is_none_or(|of| of.last().and_then(Expr::as_i64).is_some());
            if is_exact && matches!(part.node(), Node::Div(..) | Node::Pow(..) | Node::Call(..) | Node::Fold(_)) {
                walk.top(context, part)?;
            }
            if part.node().binders().is_empty() && !matches!(part.node(), Node::Count(..) | Node::Cases(_)) {
                evaluated.extend(part.children());
            }
        }
        walk.divisions(context, chain)?;
        Ok(walk.goals)
    }
}

impl<'a> Walk<'a> {
    fn push(&mut self, goal: Goal) -> Done {
        if goal.is_existence || !self.kernel.is_evident(&goal)? {
            self.goals.push(goal);
        }
        Ok(())
    }

    fn need(&mut self, context: &Context, expr: &Expr, all: &[Is]) -> Done {
        if self.descending_from.is_some() {
            return Ok(());
        }
        // A product or a power is not zero when its factors or its base are not, which is easier to show.
        match (expr.node(), all) {
            (Node::Mul(factors), [Is::NonZero]) => {
                factors.iter().try_for_each(|factor| self.need(context, factor, all))
            }
            (Node::Pow(base, exponent), [Is::NonZero]) if exponent.as_i64().is_some_and(|n| n != 0) => {
                self.need(context, base, all)
            }
            _ => all.iter().try_for_each(|is| self.push(self.kernel.goal(context, &Statement::that(expr, *is))?)),
        }
    }

    fn exists(&mut self, context: &Context, expr: &Expr) -> Done {
        if self.descending_from.is_some() { Ok(()) } else { self.push(Goal::tending(context, expr, Tendency::Finite)) }
    }

    fn chain(&mut self, context: &Context, chain: &Chain) -> Done {
        chain.sides().try_for_each(|side| self.expr(context, side))?;
        self.divisions(context, chain)
    }

    fn divisions(&mut self, context: &Context, chain: &Chain) -> Done {
        let divisions = chain.links().filter(|(_, relation, _)| *relation == Relation::Divides);
        divisions
            .flat_map(|(left, _, right)| [left, right])
            .try_for_each(|side| self.need(context, side, &[Is::Integer]))
    }

    fn expr(&mut self, context: &Context, expr: &Expr) -> Done {
        self.kernel.atoms.budget().spend(1)?;
        if self.depth > 4 * NESTING {
            return Err(Limit::Nesting.into());
        }
        self.depth += 1;
        let done = self.parts(context, expr).and_then(|()| self.top(context, expr));
        self.depth -= 1;
        done
    }

    fn parts(&mut self, context: &Context, expr: &Expr) -> Done {
        match expr.node() {
            Node::Fold(fold) => {
                for bound in [&fold.low, &fold.high].into_iter().take(if fold.is_infinite() { 1 } else { 2 }) {
                    self.expr(context, bound)?;
                    self.need(context, bound, &[Is::Integer])?;
                }
                let index = self.kernel.new_letter(context, &fold.index, &[expr]);
                self.expr(
                    &self.kernel.in_range(context, &index, &fold.low, &fold.high)?,
                    &fold.term(&Expr::from(&index)),
                )
            }
            Node::Count(names, conditions) => {
                let (mut inside, mut renaming) = (context.clone(), Vec::new());
                for name in names {
                    let letter = self.kernel.new_letter(&inside, name, &[expr]);
                    inside = self.kernel.with_new_integer(&inside, &letter, &[])?;
                    renaming.push((name.clone(), Expr::from(&letter)));
                }
                conditions
                    .iter()
                    .try_for_each(|chain| self.chain(&inside, &chain.map(|side| side.substitute_all(&renaming))))
            }
            Node::Cases(cases) => self.cases(context, cases),
            // An analysis looks inside, as it must at the body near a point. A recursion through one is not followed.
            Node::Derivative(_) | Node::Integral(_) | Node::Limit(_) if self.descending_from.is_none() => Ok(()),
            Node::Derivative(_) | Node::Integral(_) | Node::Limit(_) => {
                let calls = expr.has(|part| matches!(part.node(), Node::Apply(..)));
                if calls { Err(Rejection::Unsupported("a recursion through calculus")) } else { Ok(()) }
            }
            Node::Antiderivative(_) => Err(NO_VALUE),
            Node::Matrix(_) => Err(NOT_REAL),
            Node::Number(_) | Node::Letter(_) | Node::Pi | Node::E | Node::Infinity => Ok(()),
            Node::Add(_)
            | Node::Neg(_)
            | Node::Mul(_)
            | Node::Div(..)
            | Node::Pow(..)
            | Node::Call(..)
            | Node::Apply(..) => expr.children().into_iter().try_for_each(|child| self.expr(context, child)),
        }
    }

    /// Each value is defined where its branch is taken, and some branch is taken.
    fn cases(&mut self, context: &Context, cases: &Cases) -> Done {
        let mut left = context.clone();
        for (condition, value) in &cases.branches {
            self.chain(&left, condition)?;
            let links = condition.links().map(Statement::of_link).collect::<Result<Vec<_>, _>>()?;
            self.expr(&self.kernel.assuming(&left, &links)?, value)?;
            let unmet = match &links[..] {
                [link] => link.opposite()?,
                _ => Statement::that(&Expr::new(Node::Count(Vec::new(), vec![condition.clone()])), Is::Zero),
            };
            left = self.kernel.assuming(&left, &[unmet])?;
        }
        match &cases.otherwise {
            Some(value) => self.expr(&left, value),
            None => self.need(&left, &Expr::int(0), &[Is::Positive]),
        }
    }

    fn top(&mut self, context: &Context, expr: &Expr) -> Done {
        match expr.node() {
            Node::Infinity => Err(Rejection::Malformed("inf can only end a sum or a product")),
            Node::Div(_, bottom) => self.need(context, bottom, &[Is::NonZero]),
            Node::Pow(base, exponent) => self.power(context, base, exponent),
            Node::Fold(fold) if fold.is_infinite() => self.exists(context, expr),
            Node::Count(..) => self.exists(context, expr),
            Node::Apply(name, _) if self.kernel.definitions.is_function(name) => self.call(context, expr),
            Node::Call(function, arguments) if function.takes(arguments.len()) => (0..arguments.len())
                .try_for_each(|place| self.argument(context, function.domain(place), arguments, place)),
            Node::Call(..) => Err(Rejection::Malformed("a function has the wrong number of arguments")),
            Node::Derivative(_) | Node::Integral(_) | Node::Limit(_) => self.exists(context, expr),
            Node::Antiderivative(_) => Err(NO_VALUE),
            Node::Matrix(_) => Err(NOT_REAL),
            Node::Number(_) | Node::Letter(_) | Node::Pi | Node::E | Node::Add(_) | Node::Neg(_) | Node::Mul(_) => {
                Ok(())
            }
            Node::Fold(_) | Node::Apply(..) | Node::Cases(_) => Ok(()),
        }
    }

    fn argument(&mut self, context: &Context, domain: Domain, arguments: &[Expr], place: usize) -> Done {
        use Is::{Integer, NonNegative, NonZero, Positive};
        let x = &arguments[place];
        match domain {
            Domain::Real => Ok(()),
            Domain::NonNegative => self.need(context, x, &[NonNegative]),
            Domain::Positive => self.need(context, x, &[Positive]),
            Domain::UnitInterval => {
                [x.plus(1), Expr::int(1) - x].iter().try_for_each(|gap| self.need(context, gap, &[NonNegative]))
            }
            Domain::CosineNonZero => self.need(context, &Expr::call(Function::Cos, [x.clone()]), &[NonZero]),
            Domain::Radicand => match arguments.last().and_then(Expr::as_i64) {
                Some(degree) if degree % 2 == 1 => Ok(()),
                Some(_) | None => self.need(context, x, &[NonNegative]),
            },
            // The total factorial is 0 at the poles, and nowhere else.
            Domain::NoPole => self.need(context, &x.plus(-1).factorial(), &[NonZero]),
            Domain::Integer => self.need(context, x, &[Integer]),
            Domain::Natural => self.need(context, x, &[Integer, NonNegative]),
            Domain::PositiveInteger => self.need(context, x, &[Integer, Positive]),
            Domain::NonZeroInteger => self.need(context, x, &[Integer, NonZero]),
            Domain::Complex | Domain::Matrix => Err(NOT_REAL),
        }
    }

    /// A power of 0 needs an exponent that is not negative, and a power of a negative number needs an integer.
    fn power(&mut self, context: &Context, base: &Expr, exponent: &Expr) -> Done {
        match (self.kernel.atoms.normal(exponent)?.as_constant(), base.as_number()) {
            (_, Some(base)) if base.is_positive() => Ok(()),
            (_, Some(base)) if base.is_negative() => self.need(context, exponent, &[Is::Integer]),
            (Some(value), _) => match (value.is_integer(), value.is_negative()) {
                (true, false) => Ok(()),
                (true, true) => self.need(context, base, &[Is::NonZero]),
                (false, negative) => self.need(context, base, &[if negative { Is::Positive } else { Is::NonNegative }]),
            },
            _ => {
                let below_zero = self.kernel.assuming(context, &[Statement::that(&-exponent, Is::Positive)])?;
                self.need(&below_zero, base, &[Is::NonZero])?;
                let negative_base = self.kernel.assuming(context, &[Statement::that(&-base, Is::Positive)])?;
                self.need(&negative_base, exponent, &[Is::Integer])
            }
        }
    }

    /// A call of a sequence is in range, and every clause that it can lead to is defined up to its index.
    fn call(&mut self, context: &Context, expr: &Expr) -> Done {
        let kernel = self.kernel;
        let call = kernel.definitions.call(expr);
        let has_value = || {
            expr.is_closed()
                && evaluate(expr, &kernel.definitions.written, &Point::new(), 64, &kernel.atoms.budget()).is_ok()
        };
        if call.is_none_or(|(sequence, ..)| sequence.arity > 1) && (self.descending_from.is_some() || has_value()) {
            return Ok(());
        }
        let (sequence, index, values) =
            call.ok_or(Rejection::Unsupported("a recursion whose first argument does not fall"))?;
        let caller = self.within.filter(|caller| caller.recurs_with(sequence));
        if let Some(from) = self.descending_from.clone() {
            let rank = |of: &Sequence| kernel.definitions.sequences.iter().position(|own| own.name == of.name);
            let Some(caller) = caller else { return Ok(()) };
            let is = if rank(sequence) < rank(caller) { Is::NonNegative } else { Is::Positive };
            return self.push(kernel.goal(context, &Statement { left: from, right: index.clone(), is })?);
        }
        self.need(context, index, &[Is::Integer])?;
        self.need(context, &index.plus(-sequence.start()), &[Is::NonNegative])?;
        if caller.is_none() {
            // The further arguments change on the way down, so the clauses must be defined for all their values.
            let mut values = values.to_vec();
            for place in 0..sequence.arity - 1 {
                values[place] =
                    Expr::from(&kernel.new_letter(context, "k", &values.iter().chain([index]).collect::<Vec<_>>()));
            }
            let group = kernel
                .definitions
                .sequences
                .iter()
                .filter(|other| other.name == sequence.name || other.recurs_with(sequence));
            group.into_iter().try_for_each(|member| self.clauses(context, member, &values, Some(index)))?;
        }
        Ok(())
    }

    /// Walks the clauses of a sequence: for definedness up to an index or, given none, for termination.
    fn clauses(&mut self, context: &Context, sequence: &'a Sequence, values: &[Expr], up_to: Option<&Expr>) -> Done {
        let outer = self.within.replace(sequence);
        for (index, body) in &sequence.firsts {
            self.descending_from = up_to.is_none().then(|| Expr::int(*index));
            self.expr(context, &sequence.at(body, &Expr::int(*index), values))?;
        }
        let letter = self.kernel.new_letter(context, "j", &values.iter().chain(up_to).collect::<Vec<_>>());
        let index = Expr::from(&letter);
        let mut range = sequence.general_range(&index);
        range.extend(up_to.map(|last| Statement::at_least(last, &index)));
        let inside = self.kernel.assuming(&self.kernel.with_new_integer(context, &letter, &[])?, &range)?;
        self.descending_from = up_to.is_none().then(|| index.clone());
        match sequence.general_at(&index, values) {
            Some(body) => self.expr(&inside, &body)?,
            None => self.need(&inside, &Expr::int(0), &[Is::Positive])?,
        }
        self.within = outer;
        Ok(())
    }
}
