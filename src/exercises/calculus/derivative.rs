//! Differentiation by the rules, from the outside in, or from first principles.

use itertools::Itertools;

use crate::calculus;
use crate::exercises::algebra::logarithms::as_power;
use crate::exercises::algebra::simplify::simplify;
use crate::exercises::question::Technique;
use crate::exercises::working::{Lines, Working};
use crate::explain::Say as Usual;
use crate::output::render::Line;
use crate::output::wording::{Phrase, say, wording};
use crate::terms::shapes::{
    as_logarithm, is_quotient, is_spelt, is_sum, power, product, top_and_bottom, unbracketed, with_sign, without_sign,
};
use crate::terms::tree::{is_calculus, replace, rewritten, sum_of};
use crate::trusted::expr::{Approach, Chain, Condition, Derivative, Expr, Function, Look, Name, Node, Relation};
use crate::trusted::limits::SOLUTION_LINES;

/// Each derivative is taken in turn up to this order.
const HIGHEST_ORDER: i64 = 12;

wording! { Say {
    Constant: "a constant has derivative 0", "une constante a une dérivée nulle";
    Power: "power rule", "dérivée d'une puissance";
    Standard: "standard derivatives", "dérivées usuelles";
    Terms: "term by term", "terme à terme";
    Product: "product rule", "dérivée d'un produit";
    Quotient: "quotient rule", "dérivée d'un quotient";
    Chain: "chain rule", "dérivée d'une composée";
    Named: "{0}, with {1}", "{0}, avec {1}";
    Logarithmic: "logarithmic differentiation: y′ = y(ln y)′", "dérivée logarithmique : y′ = y(ln y)′";
    Definition: "the definition of the derivative", "définition de la dérivée";
    Shrink: "let {0} tend to 0", "on fait tendre {0} vers 0";
    Again: "Differentiate again:", "On dérive de nouveau :";
} }

pub fn differentiate(working: &mut Working, node: &Derivative) -> Option<Expr> {
    let x = node.at.as_letter().filter(|letter| !node.body.mentions(letter)).unwrap_or(&node.variable);
    let mut function = unbracketed(&node.body.substitute(&node.variable, &x.into()));
    // A root has no derivative where what is under it is 0.
    let radicands =
        function.walk().filter_map(|part| part.as_call(Function::Sqrt)?.first()).filter(|it| it.mentions(x));
    let strict = radicands
        .filter(|it| !working.knows(it, Relation::Gt, &Expr::int(0)))
        .filter(|it| working.algebra.degree(it, x) > Some(1));
    let strict = strict.map(|it| Condition::new(it.clone(), Relation::Gt, Expr::int(0))).collect_vec();
    working.provisos.extend(strict);
    for order in 0..node.order.as_i64().filter(|order| *order <= HIGHEST_ORDER)? {
        if order > 0 {
            working.say(Say::Again);
        }
        let mut lines = Lines::new(&pending(&function, x));
        if working.asked == Some(Technique::FirstPrinciples)
            && from_first_principles(working, &mut lines, &function, x).is_some()
        {
            working.used = working.asked;
        } else {
            by_rules(working, &mut lines, x);
        }
        let tidied = [Some(calculus::simplified(&lines.last)), calculus::derivative(&function, x, &working.budget)];
        let best = tidied.into_iter().flatten().min_by_key(Expr::size)?;
        let best = if lines.last.has(is_spelt) && !lines.last.has(is_calculus) {
            gathered(working, &lines.last)
        } else {
            best
        };
        if best.size() < lines.last.size() || lines.last.has(is_calculus) {
            lines.settle(best, Usual::Simplify);
        }
        function = working.chain(None, lines)?;
    }
    if node.at.as_letter() == Some(x) {
        return Some(function);
    }
    let mut lines = Lines::new(&Expr::new(Node::Derivative(node.clone())));
    lines.push(function.substitute(x, &node.at), say!(Usual::Put, Chain::new(x.into(), Relation::Eq, node.at.clone())));
    simplify(working, &mut lines);
    working.chain(None, lines)
}

/// Like terms and factors collected, with `sec` and its kin kept as they are.
fn gathered(working: &Working, expr: &Expr) -> Expr {
    let forms = [working.algebra.tidy(expr), working.algebra.expanded(expr), working.algebra.factored(expr)];
    forms
        .into_iter()
        .min_by_key(|form| form.size() + 3 * form.walk().filter(|part| is_sum(part)).count())
        .unwrap_or_else(|| expr.clone())
}

fn pending(function: &Expr, x: &Name) -> Expr {
    function.derivative(x, &Expr::int(1))
}

fn by_rules(working: &Working, lines: &mut Lines, x: &Name) {
    for _ in 0..SOLUTION_LINES {
        let mut reasons: Vec<(Phrase, Vec<Chain>)> = Vec::new();
        let next = rewritten(&lines.last, &mut |part| {
            let Node::Derivative(node) = part.node() else { return None };
            let (result, reason, named) = one_rule(working, &node.body, x)?;
            reasons.push((reason, named));
            Some(result)
        });
        let reason = match reasons.as_slice() {
            [] => break,
            [(reason, named)] if !named.is_empty() => {
                say!(Named, working.line(reason.clone()), working.language.listed(named))
            }
            all => say!(
                Usual::Itself,
                Line::joined(all.iter().map(|(reason, _)| working.line(reason.clone())).unique_by(Line::plain), ", ")
            ),
        };
        let next = rewritten(&next, &mut |part| {
            (part.factors().len() > 1 && part.factors().iter().any(|it| it.as_i64() == Some(1)))
                .then(|| product(part.factors().to_vec()))
        });
        if !lines.push(next, reason) {
            break;
        }
    }
}

/// What a function of one argument is applied to.
fn argument_of<'a>(function: &'a Expr, x: &Name) -> Option<&'a Expr> {
    match function.node() {
        _ if as_logarithm(function).is_some_and(|(_, base)| !base.mentions(x)) => {
            as_logarithm(function).map(|(argument, _)| argument)
        }
        _ if let Look::Named(_, arguments) = function.look() => arguments.iter().exactly_one().ok(),
        Node::Call(..) | Node::Pow(..) => {
            function.children().into_iter().filter(|child| child.mentions(x)).exactly_one().ok()
        }
        _ => None,
    }
}

/// The derivatives that books give in functions that the tree only spells out.
fn from_table(function: &Expr) -> Option<Expr> {
    let (name, angle) = match function.look() {
        Look::Named(name, arguments) => (*name, arguments.first()?),
        _ => ("tan", function.as_call(Function::Tan)?.first()?),
    };
    let slope = match name {
        "tan" => "sec(u)^2",
        "sec" => "sec(u)*tan(u)",
        "csc" => "-csc(u)*cot(u)",
        "cot" => "-csc(u)^2",
        "sinh" => "cosh(u)",
        "cosh" => "sinh(u)",
        "tanh" => "sech(u)^2",
        _ => return None,
    };
    Some(crate::read::expression_in(slope, &Default::default()).ok()?.value.substitute(&"u".into(), angle))
}

/// A constant factor, and the rest.
fn split(term: &Expr, x: &Name) -> (Expr, Expr) {
    let (is_negative, size) = without_sign(term);
    match size.node() {
        Node::Div(top, bottom) if is_quotient(&size) && !bottom.mentions(x) => {
            let (constant, rest) = split(top, x);
            (with_sign(is_negative, constant / bottom), rest)
        }
        _ => {
            let (own, constants): (Vec<_>, Vec<_>) =
                size.factors().iter().cloned().partition(|factor| factor.mentions(x));
            (with_sign(is_negative, Expr::mul_all(constants)), Expr::mul_all(own))
        }
    }
}

/// Whether the term is a multiple of a power of the variable.
fn is_power(working: &Working, term: &Expr, x: &Name) -> bool {
    let (top, bottom) = top_and_bottom(term);
    let plain = |side: &Expr| {
        let rest = split(side, x).1;
        !rest.mentions(x)
            || rest.as_letter().is_some()
            || as_power(&rest).is_some_and(|(base, exponent)| base.as_letter().is_some() && !exponent.mentions(x))
    };
    plain(&top) && plain(&bottom) && !working.algebra.tidy(term).has(is_sum)
}

/// The derivative by one rule, the rule, and what it takes `u` and `v` to be.
fn one_rule(working: &Working, function: &Expr, x: &Name) -> Option<(Expr, Phrase, Vec<Chain>)> {
    let direct = |term: &Expr| {
        let (constant, rest) = split(term, x);
        from_table(&rest)
            .map(|slope| product([constant, slope]))
            .or_else(|| calculus::derivative(term, x, &working.budget))
    };
    let is_standard = |term: &Expr| {
        is_power(working, term, x) || argument_of(&split(term, x).1, x).is_some_and(|it| it.as_letter().is_some())
    };
    let terms = function.terms();
    if !function.mentions(x) {
        return Some((Expr::int(0), say!(Constant), Vec::new()));
    } else if terms.iter().all(is_standard) {
        let reason = if terms.iter().all(|term| is_power(working, term, x)) { say!(Power) } else { say!(Standard) };
        return Some((sum_of(terms.iter().map(direct).collect::<Option<Vec<_>>>()?), reason, Vec::new()));
    } else if is_sum(function) {
        let each = terms.iter().map(|term| {
            if is_standard(term) {
                direct(term)
            } else {
                Some(product([split(term, x).0, pending(&split(term, x).1, x)]))
            }
        });
        return Some((sum_of(each.collect::<Option<Vec<_>>>()?), say!(Terms), Vec::new()));
    }
    let (constant, rest) = split(function, x);
    let named = |parts: &[&Expr]| {
        let names = [["u", "p"], ["v", "q"]].map(|wanted| Expr::from(&working.fresh(&wanted, function)));
        names.into_iter().zip(parts).map(|(name, part)| Chain::new(name, Relation::Eq, (*part).clone())).collect_vec()
    };
    let (result, reason, named) = match rest.node() {
        Node::Add(_) => (pending(&rest, x), say!(Terms), Vec::new()),
        _ if argument_of(&rest, x).is_some() => {
            let (inner, u) = (argument_of(&rest, x)?, working.fresh(&["u", "w"], function));
            let general = || {
                Some(
                    calculus::derivative(&replace(&rest, inner, &(&u).into()), &u, &working.budget)?
                        .substitute(&u, inner),
                )
            };
            (product([from_table(&rest).or_else(general)?, pending(inner, x)]), say!(Chain), named(&[inner]))
        }
        Node::Mul(factors) => {
            let each = (0..factors.len()).map(|place| {
                Expr::mul_all(
                    factors.iter().enumerate().map(|(own, it)| if own == place { pending(it, x) } else { it.clone() }),
                )
            });
            (
                Expr::add_all(each),
                say!(Product),
                if let [u, v] = factors.as_slice() { named(&[u, v]) } else { Vec::new() },
            )
        }
        Node::Div(u, v) => {
            let top = Expr::mul_all([v.clone(), pending(u, x)]) - Expr::mul_all([u.clone(), pending(v, x)]);
            (top / power(v, 2), say!(Quotient), named(&[u, v]))
        }
        Node::Pow(base, exponent) => {
            let logarithm = product([exponent.clone(), Expr::call(Function::Ln, [base.clone()])]);
            (Expr::mul_all([rest.clone(), pending(&logarithm, x)]), say!(Logarithmic), Vec::new())
        }
        _ => (direct(&rest)?, say!(Standard), Vec::new()),
    };
    Some((product([constant, result]), reason, named))
}

fn from_first_principles(working: &Working, lines: &mut Lines, function: &Expr, x: &Name) -> Option<()> {
    let (algebra, letter) = (&working.algebra, working.fresh(&["h", "k"], function));
    let (h, zero) = (Expr::from(&letter), Expr::int(0));
    let rise = Expr::add_all([function.substitute(x, &(Expr::from(x) + &h)), -function]);
    let slope =
        if function.has(is_quotient) { algebra.factored(&(&rise / &h)) } else { algebra.expanded(&(&rise / &h)) };
    (!algebra.equal(&top_and_bottom(&algebra.factored(&slope)).1.substitute(&letter, &zero), &zero)).then_some(())?;
    let tending = |body: Expr| body.limit(&letter, &zero, Approach::Real);
    lines.push(tending(&rise / &h), Say::Definition);
    lines.push(tending(algebra.expanded(&rise) / &h), Usual::ExpandAndCollect);
    lines.push(tending(slope.clone()), say!(Usual::DivideBy, &h));
    lines.push(algebra.simplest(&slope.substitute(&letter, &zero)), say!(Shrink, &h));
    Some(())
}
