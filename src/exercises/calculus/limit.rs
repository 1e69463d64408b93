//! Limits: the steps that remove an indeterminate form, and why the last limit has its value.

use crate::calculus::{LimitReason, LimitRule, limit_working};
use crate::exercises::algebra::simplify::simplify;
use crate::exercises::question::Technique;
use crate::exercises::working::{Lines, Working};
use crate::explain::Say as Usual;
use crate::output::wording::{say, wording};
use crate::trusted::expr::{Chain, Expr, LimitOf, Relation};

wording! { Say {
    RemoveBars: "the sign inside the bars is known near the point", "le signe entre les barres est connu près du point";
    Conjugate: "multiply top and bottom by {0}", "on multiplie en haut et en bas par {0}";
    Dominant: "take out the dominant term {0}", "on factorise par le terme dominant {0}";
    AsQuotient: "write as a quotient", "on écrit un quotient";
    LHopital: "L'Hôpital's rule, for the form {0}", "règle de L'Hôpital, pour la forme {0}";
    Exponential: "write the power as an exponential", "on écrit la puissance comme une exponentielle";
    Continuous: "put {0}, by continuity", "on remplace {0}, par continuité";
    Laws: "take the limit of each part", "opérations sur les limites";
    Pole: "the denominator tends to 0, and the numerator does not", "le dénominateur tend vers 0, et pas le numérateur";
    Squeeze: "by squeezing: {0} tends to 0, and the rest is bounded", "théorème des gendarmes : {0} tend vers 0, et le reste est borné";
    Standard: "a standard limit", "limite usuelle";
    Growth: "exponentials outgrow powers, which outgrow logarithms", "croissances comparées";
    Expansion: "by the leading terms of the series", "par un développement limité";
} }

pub fn find(working: &mut Working, whole: &Expr, node: &LimitOf) -> Option<Expr> {
    let value = working.value_of(whole)?;
    let found = limit_working(node, working.asked == Some(Technique::LHopital), &working.budget);
    let mut lines = Lines::new(whole);
    for (rule, next) in found.steps {
        let reason = match rule {
            LimitRule::RemoveBars => say!(RemoveBars),
            LimitRule::CommonDenominator => say!(Usual::CommonDenominator),
            LimitRule::Factorise => say!(Usual::Factorise),
            LimitRule::Cancel => say!(Usual::Cancel),
            LimitRule::Conjugate(conjugate) => say!(Conjugate, conjugate),
            LimitRule::Dominant(term) => say!(Dominant, term),
            LimitRule::AsQuotient => say!(AsQuotient),
            LimitRule::LHopital { is_zero_over_zero } => {
                working.used = Some(Technique::LHopital);
                say!(LHopital, if is_zero_over_zero { "0/0" } else { "∞/∞" })
            }
            LimitRule::Exponential => say!(Exponential),
        };
        lines.push(next, reason);
    }
    let reason = match found.reason {
        LimitReason::Substitution(at_the_point) => {
            lines.push(
                at_the_point,
                say!(Continuous, Chain::new((&node.variable).into(), Relation::Eq, node.to.clone())),
            );
            let mut rest = Lines::new(&lines.last);
            simplify(working, &mut rest);
            lines.push(std::cmp::min_by_key(rest.last, value, Expr::size), Usual::WorkOut);
            return working.chain(None, lines);
        }
        LimitReason::LimitLaws => say!(Laws),
        LimitReason::Pole => say!(Pole),
        LimitReason::Squeeze(small) => say!(Squeeze, small),
        LimitReason::Standard => say!(Standard),
        LimitReason::Growth => say!(Growth),
        LimitReason::Expansion => say!(Expansion),
    };
    lines.push(value, reason);
    working.chain(None, lines)
}
