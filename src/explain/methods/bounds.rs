//! Inequalities that rest on a classical bound, such as `eˣ ≥ 1 + x`, which is quoted.

use crate::explain::link::Link;
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Phrase, Say, say};
use crate::output::render::Step;
use crate::terms::tree::{replace, sum_of};
use crate::trusted::expr::{Chain, Expr, Function, Node, Relation};

/// Puts a bound in place of one part of the link, and compares what is then left.
pub fn by_known_bound(sheet: &mut Sheet, link: &Link, compare: fn(&mut Sheet, &Link) -> Option<()>) -> Option<()> {
    let mut bounds = link.parts().flat_map(|part| bounds_on(sheet, part)).collect::<Vec<_>>().into_iter();
    bounds.find_map(|(bound, name)| {
        sheet.attempt(|sheet| {
            let rest = link.map(|side| replace(side, &bound.left, &bound.right));
            let gap = |link: &Link| &link.left - &link.right;
            sheet.prove(&Chain::new(gap(link), Relation::Ge, gap(&rest)))?;
            sheet.say(say!(Classical, sheet.line(name)));
            sheet.state_as(Step::new(&bound.left, bound.relation, &bound.right), say!(Nothing), &bound.statement())?;
            if !link.is_strict() && sheet.algebra.equal(&rest.left, &rest.right) {
                return bound_is_the_side(sheet, link, &bound);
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

fn bounds_on(sheet: &Sheet, part: &Expr) -> Vec<(Link, Phrase)> {
    let (algebra, one) = (&sheet.algebra, Expr::int(1));
    let bound = |relation, value: Expr, name| (Link::new(part.clone(), relation, value), name);
    let tangent = |relation, terms: [Expr; 2]| bound(relation, sum_of(terms), say!(TangentLine));
    match (part.node(), part.children().as_slice()) {
        (Node::Call(Function::Exp, _), [t]) => vec![tangent(Relation::Ge, [one, (*t).clone()])],
        (Node::Pow(base, t), _) if *base.node() == Node::E => vec![tangent(Relation::Ge, [one, t.clone()])],
        (Node::Call(Function::Ln, _), [t]) => vec![
            bound(Relation::Le, algebra.tidy(&t.plus(-1)), say!(TangentLine)),
            tangent(Relation::Ge, [one.clone(), -(one / *t)]),
        ],
        (Node::Pow(base, count), _) if base.terms().len() > 1 && !count.letters().is_empty() => {
            vec![bound(Relation::Ge, one + count * algebra.tidy(&base.plus(-1)), say!(Bernoulli))]
        }
        _ => Vec::new(),
    }
}
