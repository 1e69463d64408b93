//! Inequalities that rest on a classical bound, such as `eˣ ≥ 1 + x`, which is quoted.

use crate::explain::link::Link;
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Phrase, Say, say};
use crate::output::render::Step;
use crate::terms::tree::{replace, sum_of};
use crate::trusted::expr::{Chain, Expr, Function, Node, Relation};

/// Puts a bound in place of one part of the link, and compares what is then left.
pub fn by_known_bound(sheet: &mut Sheet, link: &Link, compare: fn(&mut Sheet, &Link) -> Option<()>) -> Option<()> {
    let weak = link.parts().flat_map(|part| bounds_on(sheet, part)).collect::<Vec<_>>();
    let strictly = |bound: &Link| Link {
        relation: if bound.relation == Relation::Ge { Relation::Gt } else { Relation::Lt },
        ..bound.clone()
    };
    let strict = weak.iter().filter(|_| link.is_strict());
    let strict = strict.map(|(lines, name)| (lines.iter().map(strictly).collect(), name.clone()));
    weak.iter().cloned().chain(strict).find_map(|(lines, name)| {
        let bound = lines.last()?;
        sheet.attempt(|sheet| {
            let rest = link.map(|side| replace(side, &bound.left, &bound.right));
            let gap = |link: &Link| &link.left - &link.right;
            sheet.prove(&Chain::new(gap(link), Relation::Ge, gap(&rest)))?;
            sheet.say(say!(Classical, sheet.line(name)));
            for (line, why) in lines.iter().zip([say!(Nothing), say!(RaiseBoth)]) {
                sheet.state_as(Step::new(&line.left, line.relation, &line.right), why, &line.statement())?;
            }
            if link.is_strict() == bound.is_strict() && sheet.algebra.equal(&rest.left, &rest.right) {
                return bound_is_the_side(sheet, link, bound);
            }
            sheet.say(say!(Remains, rest.statement()));
            compare(sheet, &rest)
        })
    })
}

/// Works the bound out, where it is the other side in another form.
fn bound_is_the_side(sheet: &mut Sheet, link: &Link, bound: &Link) -> Option<()> {
    let Some(other) = [link.clone(), link.flipped()].into_iter().find(|link| link.left == bound.left) else {
        return Some(());
    };
    let moves = sheet.bridge(&bound.right, &other.right)?;
    sheet.go_on(&bound.right, &moves)
}

/// Each bound with its name. A bound on a power may come after that on its base.
fn bounds_on(sheet: &Sheet, part: &Expr) -> Vec<(Vec<Link>, Phrase)> {
    let (algebra, one) = (&sheet.algebra, Expr::int(1));
    let bound = |relation, value: Expr, name| (vec![Link::new(part.clone(), relation, value)], name);
    let tangent = |relation, terms: [Expr; 2]| bound(relation, sum_of(terms), say!(TangentLine));
    match (part.node(), part.children().as_slice()) {
        (Node::Call(Function::Exp, _), [t]) => vec![tangent(Relation::Ge, [one, (*t).clone()])],
        (Node::Pow(base, t), _) if *base.node() == Node::E => vec![tangent(Relation::Ge, [one, t.clone()])],
        (Node::Call(Function::Ln, _), [t]) => vec![
            bound(Relation::Le, algebra.tidy(&t.plus(-1)), say!(TangentLine)),
            tangent(Relation::Ge, [one.clone(), -(one / *t)]),
        ],
        (Node::Pow(base, count), _) if base.terms().len() > 1 && !count.letters().is_empty() => {
            let (rate, e) = (algebra.tidy(&base.plus(-1)), Expr::new(Node::E));
            let raised = algebra.tidy(&e.pow(&algebra.tidy(&(count * &rate))));
            let above =
                [(base, e.pow(&rate)), (part, raised)].map(|(low, high)| Link::new(low.clone(), Relation::Le, high));
            vec![bound(Relation::Ge, one + count * rate, say!(Bernoulli)), (above.into(), say!(TangentLine))]
        }
        _ => Vec::new(),
    }
}
