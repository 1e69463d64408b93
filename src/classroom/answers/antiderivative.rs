//! Marks an indefinite integral: the answer must differentiate back, and have its constant.

use super::mark::{Mark, Marked};
use super::value::Say as Usual;
use crate::output::render::Line;
use crate::output::wording::{Language, Phrase, say, wording};
use crate::prove::{self, Side, Verdict};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Expr, Name, Node, Relation};
use crate::{calculus, sample};

wording! { Say {
    NoConstant: "the constant of integration is missing", "il manque la constante d’intégration";
    Differentiated: "differentiated, not integrated", "dérivé au lieu d’être intégré";
    Derivative: "its derivative is {0}", "sa dérivée est {0}";
    NotBack: "it does not differentiate back", "sa dérivée n’est pas la fonction donnée";
} }

pub struct Antiderivatives {
    /// Its first side is the integral.
    pub claim: Claim,
    needs_constant: bool,
    language: Language,
}

impl Antiderivatives {
    pub fn new(claim: Claim, needs_constant: bool, language: Language) -> Self {
        Self { claim, needs_constant, language }
    }

    fn give(&self, mark: Mark, why: impl Into<Phrase>) -> Marked {
        mark.because(self.language.line(why))
    }

    pub fn mark(&self, answer: &Expr, budget: &Budget) -> Marked {
        let integral = &self.claim.statement.first;
        let Node::Antiderivative(own) = integral.node() else { return self.give(Mark::Review, Say::NotBack) };
        let (x, constants) = (&own.variable, &answer.letters() - &self.claim.letters());
        // In `t³/3 + C` for an integral in `x`, the `t` is no constant.
        if let Some(stranger) =
            constants.iter().find(|it| constants.len() > 1 && !answer.terms().contains(&Expr::from(*it)))
        {
            return self.give(Mark::Review, say!(Usual::Stranger, stranger));
        }
        let general = self.claim.stating(Chain::new(integral.clone(), Relation::Eq, answer.clone())).over_the_reals();
        match prove::decide(&general, budget).verdict {
            Verdict::Proved(_) if constants.is_empty() && self.needs_constant => {
                Marked { lacks_form: true, ..self.give(Mark::Wrong, Say::NoConstant) }
            }
            Verdict::Proved(_) => Mark::Right.because(Line::default()),
            Verdict::Refuted(refuted)
                if !matches!(refuted.left, Side::Undefined(_)) && !matches!(refuted.right, Side::Undefined(_)) =>
            {
                self.give(Mark::Wrong, self.mistake(answer, &own.body, x, budget))
            }
            Verdict::Refuted(refuted) => self.give(Mark::Review, say!(Usual::Partial, refuted.refutation.at())),
            Verdict::Unknown(unknown) => self.give(Mark::Review, say!(Usual::Undecided, unknown.reason)),
            Verdict::Invalid(why) => Mark::Review.because(why),
        }
    }

    fn mistake(&self, answer: &Expr, integrand: &Expr, x: &Name, budget: &Budget) -> Phrase {
        let own = Expr::add_all(
            answer.terms().iter().filter(|term| term.letters().is_subset(&self.claim.letters())).cloned(),
        );
        let is_own = |slope: Expr| {
            sample::test(&self.claim.stating(Chain::new(slope, Relation::Eq, own.clone()).into())).seems_true()
        };
        if calculus::derivative(integrand, x, budget).is_some_and(is_own) {
            return say!(Differentiated);
        }
        calculus::derivative(answer, x, budget).map_or(say!(NotBack), |slope| say!(Derivative, slope))
    }
}
