//! Derivatives, integrals, limits, matrices and cases. In ASCII each is a call, as in the explicit form.

use super::{Layout, Precedence, listed};
use crate::output::print::mark::{Fence, Mark};
use crate::trusted::expr::{Approach, Cases, Derivative, Expr, LimitOf, Name, Node, Relation};

/// Whether this is a low derivative of a named function, to be written `f′(x)`.
pub(super) fn is_primed(derivative: &Derivative) -> bool {
    let is_named = matches!(derivative.body.node(), Node::Apply(_, at) if *at == [Expr::from(&derivative.variable)]);
    is_named && matches!(derivative.order.as_i64(), Some(1..=3))
}

impl Layout {
    fn called(self, name: &'static str, arguments: impl IntoIterator<Item = Mark>) -> Mark {
        Mark::Row(vec![Mark::Function(name), listed(arguments).fenced(Fence::Round)])
    }

    fn equation(self, variable: &Name, value: Mark) -> Mark {
        Mark::Row(vec![self.letter(variable), Mark::relation(Relation::Eq), value])
    }

    pub(super) fn at_point(self, function: Mark, variable: &Name, at: &Expr) -> Mark {
        let point = Box::new(self.equation(variable, *self.small(at)));
        Mark::Bounded(Box::new(function.fenced(Fence::Square)), point, Box::new(Mark::Row(Vec::new())))
    }

    pub(super) fn derivative(self, derivative: &Derivative) -> Mark {
        let Derivative { variable, body, order, at } = derivative;
        let (is_first, is_at_itself) = (order.as_i64() == Some(1), at.as_letter() == Some(variable));
        if let (Node::Apply(name, _), true, Some(primes)) = (body.node(), is_primed(derivative), order.as_i64()) {
            let name = std::iter::once(self.letter(name)).chain((0..primes).map(|_| Mark::Symbol('′')));
            return self.applied(Mark::Row(name.collect()), std::slice::from_ref(at));
        }
        if self.is_ascii() {
            let point = if is_at_itself { self.letter(variable) } else { self.equation(variable, self.whole(at)) };
            return self
                .called("diff", [self.whole(body), point].into_iter().chain((!is_first).then(|| self.whole(order))));
        }
        let raised = |mark| if is_first { mark } else { Mark::Power(Box::new(mark), self.small(order)) };
        let d = || Mark::Letter("d".into());
        let (mut top, bottom) = (vec![raised(d())], Mark::Row(vec![d(), raised(self.letter(variable))]));
        let is_short = body.as_letter().is_some();
        top.extend(is_short.then(|| self.whole(body)));
        let mut row = match self.stacks() {
            true => vec![Mark::Fraction(Box::new(Mark::Row(top)), Box::new(bottom))],
            false => vec![Mark::Row(top), Mark::Symbol('/'), bottom],
        };
        if !is_short {
            row.extend((!self.is_typeset()).then(|| Mark::Words(" ".into())));
            row.push(self.bracketed(body));
        }
        if is_at_itself { Mark::Row(row) } else { self.at_point(Mark::Row(row), variable, at) }
    }

    pub(super) fn integral(self, variable: &Name, body: &Expr, bounds: Option<(&Expr, &Expr)>) -> Mark {
        if self.is_ascii() {
            let range = bounds.map_or(self.letter(variable), |(low, high)| {
                self.equation(variable, Mark::Row(vec![self.whole(low), Mark::Words("..".into()), self.whole(high)]))
            });
            return self.called("integral", [self.whole(body), range]);
        }
        let sign = match bounds {
            Some((low, high)) => Mark::Bounded(Box::new(Mark::Symbol('∫')), self.small(low), self.small(high)),
            None if self.is_typeset() => Mark::Symbol('∫'),
            None => Mark::Words("∫ ".into()),
        };
        let differential = [Mark::Words(" ".into()), Mark::Letter("d".into()), self.letter(variable)];
        Mark::Row([sign, self.at(Precedence::Signed, body)].into_iter().chain(differential).collect())
    }

    pub(super) fn limit(self, LimitOf { variable, body, to, approach }: &LimitOf) -> Mark {
        let side = match approach {
            Approach::FromAbove => Some(Mark::Symbol('+')),
            Approach::FromBelow => Some(Mark::Symbol('−')),
            Approach::Real | Approach::Integers => None,
        };
        let small = Self { is_small: true, ..self };
        let end = match side {
            Some(side) if self.is_ascii() => Mark::Row(vec![small.at(Precedence::Signed, to), side]),
            Some(side) if self.precedence(to) == Precedence::Signed && to.as_i64().is_some() => {
                Mark::Power(Box::new(small.whole(to)), Box::new(side))
            }
            Some(side) => Mark::Power(Box::new(small.at(Precedence::Atom, to)), Box::new(side)),
            None => small.whole(to),
        };
        let tends = Mark::Row(vec![self.letter(variable), Mark::Operator('→'), end]);
        if self.is_ascii() {
            return self.called("limit", [self.whole(body), tends]);
        }
        let needed = if self.is_sigma(body) { Precedence::Open } else { Precedence::Quotient };
        Mark::Row(vec![Mark::Under(Box::new(Mark::Function("lim")), Box::new(tends)), self.at(needed, body)])
    }

    pub(super) fn matrix(self, rows: &[Vec<Expr>], fence: Fence) -> Mark {
        let rows = rows.iter().map(|row| row.iter().map(|entry| self.whole(entry)));
        match self.is_typeset() {
            true => Mark::Table(rows.map(Iterator::collect).collect()).fenced(fence),
            false => listed(rows.map(|row| listed(row).fenced(Fence::Square))).fenced(Fence::Square),
        }
    }

    pub(super) fn cases(self, Cases { branches, otherwise }: &Cases) -> Mark {
        if !self.is_typeset() {
            let branch =
                |(condition, value): &_| Mark::Row(vec![self.chain(condition), Mark::Operator(':'), self.whole(value)]);
            return self.called("cases", branches.iter().map(branch).chain(otherwise.iter().map(|it| self.whole(it))));
        }
        let [when, or_else] = if self.is_french { ["si ", "sinon"] } else { ["if ", "otherwise"] }.map(String::from);
        let branches = branches.iter().map(|(condition, value)| {
            vec![self.whole(value), Mark::Row(vec![Mark::Words(when.clone()), self.chain(condition)])]
        });
        let last = otherwise.iter().map(|value| vec![self.whole(value), Mark::Words(or_else.clone())]);
        Mark::Table(branches.chain(last).collect()).fenced(Fence::Brace)
    }
}
