//! What is known because of the question.

use itertools::Itertools;

use super::names::Names;
use crate::exercises::Question;
use crate::prove;
use crate::terms::links::links;
use crate::trusted::expr::{Chain, Claim, Condition, Definition, Expr, Formula, Kind, Node, Relation};
use crate::working::Scope;

/// A claim with its whole domain written out, as what is known, what its names stand for, and what is left to show.
pub fn unpacked(claim: &Claim<Formula>) -> (Scope, Names, Formula) {
    let is_closed = |own: &&Definition| {
        let recurs = own.body.has(|part| matches!(part.node(), Node::Apply(name, _) if *name == own.name));
        !recurs
            && own.patterns.len() <= 1
            && own.patterns.iter().all(|it| it.as_letter().is_some())
            && claim.definitions.iter().filter(|it| it.name == own.name).count() == 1
    };
    let (closed, recurrences): (Vec<_>, Vec<_>) = claim.definitions.iter().partition(is_closed);
    let mut names = Names {
        letters: claim.letters(),
        sequences: recurrences.iter().map(|it| it.name.clone()).collect(),
        ..Names::default()
    };
    for definition in closed {
        match definition.patterns.first().and_then(Expr::as_letter) {
            Some(parameter) => names.define(&definition.name, parameter, &definition.body),
            None => names.name(&definition.name, &definition.body),
        }
    }
    // A sequence with no definition is any sequence.
    let applied = claim.expressions().map(|it| names.meaning(it)).collect_vec();
    names.sequences.extend(
        applied
            .iter()
            .flat_map(Expr::walk)
            .filter_map(|it| if let Node::Apply(name, _) = it.node() { Some(name.clone()) } else { None }),
    );
    let integers = claim.integer_letters();
    let mut scope = Scope {
        definitions: recurrences
            .into_iter()
            .map(|it| Definition { body: names.meaning(&it.body), ..it.clone() })
            .collect(),
        kinds: claim
            .letters()
            .into_iter()
            .map(|letter| (letter.clone(), if integers.contains(&letter) { Kind::Integer } else { Kind::Real }))
            .collect(),
        assumptions: Vec::new(),
    };
    let mut given = Vec::new();
    for condition in &claim.conditions {
        match condition {
            Condition::Holds(chain) => given.push(chain.clone().into()),
            Condition::Is(letter, kind @ (Kind::Even | Kind::Odd)) => {
                given.push(
                    Chain::new(
                        Expr::int(2),
                        Relation::Divides,
                        Expr::from(letter).plus(-i64::from(*kind == Kind::Odd)),
                    )
                    .into(),
                );
            }
            Condition::Is(letter, kind) => scope.kinds.extend((!kind.is_real()).then(|| (letter.clone(), *kind))),
        }
    }
    let statement = match &claim.statement {
        Formula::Implies(premise, conclusion) => {
            given.extend(if let Formula::And(parts) = &**premise { parts.clone() } else { vec![(**premise).clone()] });
            conclusion
        }
        statement => statement,
    };
    let each_link =
        |it: Formula| it.as_chain().map_or(vec![it.clone()], |chain| links(chain).map(Formula::from).collect());
    scope.assumptions =
        given.into_iter().flat_map(each_link).map(|it| it.map(|side| names.meaning(side))).unique().collect();
    let statement = statement.map(|side| names.meaning(side));
    (scope, names, statement)
}

/// The mathematics of a question that is no proof as a claim, whose letters are real unless they must be integers.
pub fn as_claim(question: &Question, statement: Formula) -> Claim<Formula> {
    let claim = Claim { definitions: question.definitions.clone(), statement, conditions: question.conditions.clone() };
    let is_stated =
        |letter: &_| claim.conditions.iter().any(|it| matches!(it, Condition::Is(name, _) if name == letter));
    let customary =
        (&claim.integer_letters() - &claim.needed_integers()).into_iter().filter(|letter| !is_stated(letter));
    prove::with_domain(&claim.given(customary.map(|letter| Condition::Is(letter, Kind::Real))))
}
