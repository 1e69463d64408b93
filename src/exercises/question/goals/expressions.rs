//! Questions that ask for the value of an expression, or for another form of it.

use itertools::Itertools;

use crate::commands::Fault;
use crate::exercises::form::Form;
use crate::exercises::question::pattern::{depth, matches};
use crate::exercises::question::reader::{Built, Reader};
use crate::exercises::question::task::{Goal, Selection, Task, Technique};
use crate::read::{self, Context, Span};
use crate::terms::shapes::{as_logarithm, is_imaginary_unit};
use crate::trusted::expr::{Condition, Expr, Function, Kind, Node};

pub fn value(reader: &mut Reader, task: Task, expr: Expr) -> Built {
    let has = |is_it: fn(&Node) -> bool| expr.has(|part| is_it(part.node()));
    let task = match task {
        Task::Evaluate | Task::Simplify if has(|it| matches!(it, Node::Limit(_))) => Task::Limit,
        Task::Evaluate | Task::Simplify if has(|it| matches!(it, Node::Integral(_) | Node::Antiderivative(_))) => {
            Task::Integrate
        }
        Task::Evaluate | Task::Simplify if has(|it| matches!(it, Node::Derivative(_))) => Task::Differentiate,
        Task::Evaluate | Task::Simplify if has(|it| matches!(it, Node::Count(..))) => Task::Count,
        Task::Evaluate | Task::Simplify if has(|it| matches!(it, Node::Fold(_))) => Task::Sum,
        Task::Evaluate | Task::Simplify if has(|it| matches!(it, Node::Apply(..))) && !expr.is_closed() => {
            Task::NthTerm
        }
        Task::Evaluate if reader.clauses.method == Some(Technique::LongDivision) => Task::Divide,
        task => task,
    };
    let is_unit = is_imaginary_unit(&expr) && !reader.conditions.iter().any(|it| it.letters().contains("i"));
    reader.conditions.extend(is_unit.then(|| Condition::Is("i".into(), Kind::Imaginary)));
    Ok((task, Goal::Value(expr)))
}

pub fn evaluate(reader: &mut Reader, holes: &[Span]) -> Built {
    let expr = reader.expression(&holes[0])?;
    reader.form.get_or_insert(Form::Simplest);
    value(reader, Task::Evaluate, expr)
}

pub fn simplify(reader: &mut Reader, holes: &[Span]) -> Built {
    let expr = reader.expression(&holes[0])?;
    reader.form.get_or_insert(Form::Simplest);
    value(reader, Task::Simplify, expr)
}

/// The instruction itself names the form.
pub fn formed(reader: &mut Reader, stretch: &Span, form: Form) -> Built {
    let expr = reader.expression(stretch)?;
    reader.form = Some(reader.form.filter(|own| *own != Form::Simplest).unwrap_or(form));
    value(reader, Task::Simplify, expr)
}

pub fn expand(reader: &mut Reader, holes: &[Span]) -> Built {
    let is_logarithm = as_logarithm(&reader.clone().expression(&holes[0])?).is_some();
    formed(reader, &holes[0], if is_logarithm { Form::SplitLogarithms } else { Form::Expanded })
}

pub fn factorise(reader: &mut Reader, holes: &[Span]) -> Built {
    let is_number = reader.clone().expression(&holes[0])?.letters().is_empty();
    formed(reader, &holes[0], if is_number { Form::PrimeFactors } else { Form::Factorised })
}

/// "Write …" says nothing until a clause names the form.
pub fn rewrite(reader: &mut Reader, holes: &[Span]) -> Built {
    let expr = reader.expression(&holes[0])?;
    if reader.form.is_none() && reader.clauses.template.is_none() {
        return Err(Fault::new("the question does not say what form the answer should have"));
    }
    value(reader, Task::Simplify, expr)
}

pub fn divide(reader: &mut Reader, holes: &[Span]) -> Built {
    let parts: Vec<Expr> = holes.iter().map(|hole| reader.operand(hole)).try_collect()?;
    let quotient =
        parts.into_iter().reduce(|top, bottom| top / bottom).ok_or_else(|| Fault::new("nothing to divide"))?;
    reader.form.get_or_insert(Form::Simplest);
    value(reader, if quotient.letters().is_empty() { Task::Evaluate } else { Task::Divide }, quotient)
}

pub fn remainder(reader: &mut Reader, holes: &[Span]) -> Built {
    let (dividend, divisor) = (reader.operand(&holes[0])?, reader.operand(&holes[1])?);
    if !dividend.letters().is_empty() {
        return Ok((Task::Divide, Goal::Remainder { dividend, divisor }));
    }
    value(reader, Task::Evaluate, Expr::call(Function::Mod, [dividend, divisor]))
}

pub fn combined(reader: &mut Reader, holes: &[Span], operation: fn(Expr, Expr) -> Expr) -> Built {
    let whole = operation(reader.operand(&holes[0])?, reader.operand(&holes[1])?);
    reader.form.get_or_insert(Form::Simplest);
    value(reader, Task::Simplify, whole)
}

/// `3/4 of 60`, or `15% of 80`.
pub fn part_of(reader: &mut Reader, holes: &[Span]) -> Built {
    let (part, whole) = (reader.operand(&holes[0])?, reader.operand(&holes[1])?);
    let share = reader.text[holes[0].clone()].trim_start_matches(['-', '−']);
    let is_one_number =
        share.matches('/').count() < 2 && !share.contains(['+', '-', '−', '÷', ':']) && !share.contains(r"\div");
    part.as_number().filter(|_| is_one_number).ok_or_else(|| reader.not_understood(&holes[0]))?;
    reader.form.get_or_insert(Form::Simplest);
    // "Of" binds as a product does, so in `1/2 of 6 + 4` it takes only the 6.
    let written = &reader.text[holes[1].clone()];
    let is_bracketed = written.match_indices(['+', '-', '−']).all(|(at, _)| depth(&written[..at]) > 0);
    let (first, others) = whole.terms().split_first().filter(|_| !is_bracketed).unwrap_or((&whole, &[]));
    let product = Expr::mul_all([part, first.clone()]);
    value(reader, Task::Evaluate, Expr::add_all([product].into_iter().chain(others.iter().cloned())))
}

/// `12, 18 and 30`
pub fn of_numbers(reader: &mut Reader, stretch: &Span, function: &str) -> Built {
    let words = reader.text[stretch.clone()].split([',', ' ']).filter(|word| !["", "and", "et", "de"].contains(word));
    let call = words.map(String::from).reduce(|all, next| format!("{function}({all}, {next})"));
    let expr = call.and_then(|call| read::expression_in(&call, &Context::default()).ok()).map(|reading| reading.value);
    let expr = expr.filter(|expr| expr.is_closed()).ok_or_else(|| reader.not_understood(stretch))?;
    value(reader, Task::Evaluate, expr)
}

pub fn call(reader: &mut Reader, holes: &[Span], function: Function) -> Built {
    let argument = reader.operand(&holes[0])?;
    reader.form.get_or_insert(Form::Simplest);
    value(reader, Task::Evaluate, Expr::call(function, [argument]))
}

pub fn inverse(reader: &mut Reader, holes: &[Span]) -> Built {
    let matrix = reader.operand(&holes[0])?;
    if !matrix.has(|part| matches!(part.node(), Node::Matrix(_))) {
        return Err(
            Fault::new("only the inverse of a matrix is found").hint("for that of a function, make x the subject")
        );
    }
    value(reader, Task::Evaluate, matrix.pow(&Expr::int(-1)))
}

pub fn count(reader: &Reader, stretch: &Span, number: fn(&str) -> Option<i64>) -> Result<i64, Fault> {
    number(&reader.text[stretch.clone()]).filter(|count| *count > 0).ok_or_else(|| reader.not_understood(stretch))
}

/// A bound or the end of a limit, which may be infinite or written `x = 2`.
pub fn end(reader: &mut Reader, stretch: &Span) -> Result<Expr, Fault> {
    let infinity = Expr::new(Node::Infinity);
    let is = |sign: &str| {
        !matches(&format!("{sign} infinity|inf|infini|l'infini|∞|\\infty|oo"), reader.text, stretch.clone()).is_empty()
    };
    match () {
        () if is("+|plus|positive?") => Ok(infinity),
        () if is("-|−|minus|negative|moins") => Ok(-infinity),
        () => reader.operand(stretch),
    }
}

pub fn term(reader: &mut Reader, stretch: &Span, which: Selection) -> Built {
    Ok((Task::BinomialTerm, Goal::Term { power: reader.operand(stretch)?, which }))
}
