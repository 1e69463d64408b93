//! Customs of other fields, by which a whole claim may say something other than it was read to say.

use super::Parser;
use crate::read::kinds::may_be_imaginary;
use crate::read::lex::Symbol;
use crate::read::{Ambiguity, ErrorKind, Hint, Result, Topic};
use crate::terms::shapes::{angle_of, in_radians};
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Formula, Function, Kind, Name, Node, Proposition};

impl Parser<'_> {
    /// The claim, or the rival in which `j` is √−1 or the unknown angle is in degrees. Where no rival can state what
    /// may be meant, it is refused.
    pub(super) fn under_other_customs(&mut self, mut claim: Claim<Formula>) -> Result<Claim<Formula>> {
        self.refuse_lone_pair()?;
        self.refuse_unknown_matrix(&claim)?;
        self.refuse_substitution(&claim)?;
        if may_be_imaginary(&claim, "j") {
            if !self.usage.letters.contains("i") {
                if self.takes_other(Ambiguity::Unit, 0) {
                    claim.conditions.push(Condition::Is("j".into(), Kind::Imaginary));
                }
            } else if claim.conditions.contains(&Condition::Is("i".into(), Kind::Imaginary))
                && claim.statement.sides().any(multiplies_axes)
            {
                return Err(self.ambiguous(0, Hint::UnitVectors));
            }
        }
        let has_unit = (0..self.end).any(|at| matches!(self.symbol(at), Symbol::Pi | Symbol::Degree));
        if !has_unit && solves_for_degrees(&claim) && self.takes_other(Ambiguity::Degrees, 0) {
            claim.statement = claim.statement.map(with_letters_in_degrees);
        }
        Ok(claim)
    }

    /// Nobody brackets a decimal that is a whole side: `(12,18) = 6` is a gcd, and `[4,6] = 12` an lcm.
    fn refuse_lone_pair(&self) -> Result<()> {
        let is_lone = |at: usize| {
            (at == 0 || self.symbol(at - 1).is_relation())
                && matches!(self.symbol(at), Symbol::Open(_))
                && matches!(self.written(at), "(" | "[")
                && matches!(self.symbol(at + 1), Symbol::Number(_))
                && self.written(at + 1).contains(',')
                && self.past(at) == at + 3
                && self.symbol(at + 3).ends_side()
        };
        if (0..self.end).any(is_lone) { Err(self.ambiguous(0, Hint::LonePair)) } else { Ok(()) }
    }

    /// A capital that multiplies a matrix, and is in no entry, is a matrix too. As a number it would commute.
    fn refuse_unknown_matrix(&self, claim: &Claim<Formula>) -> Result<()> {
        if !self.has_matrices {
            return Ok(());
        }
        let parts = || claim.statement.sides().chain(claim.definitions.iter().map(|it| &it.body)).flat_map(Expr::walk);
        let is_unknown = |name: &Name| {
            name.len() == 1
                && name.starts_with(char::is_uppercase)
                && !claim.conditions.iter().any(|condition| condition.letters().contains(name))
                && !parts().any(|part| matches!(part.node(), Node::Matrix(_)) && part.mentions(name))
        };
        let mut products = parts().filter(|part| matches!(part.node(), Node::Mul(_)) && self.shape(part).is_some());
        let unknown: Vec<Name> = claim.letters().into_iter().filter(is_unknown).collect();
        if products.any(|product| unknown.iter().any(|name| product.mentions(name))) {
            return Err(Topic::UnknownSize.at(self.since(0)));
        }
        Ok(())
    }

    /// The `u` of `∫ 2x cos(x²) dx = sin u + C` stands for a function of `x` that the claim does not give.
    fn refuse_substitution(&self, claim: &Claim<Formula>) -> Result<()> {
        let parts = claim.statement.sides().flat_map(Expr::walk);
        let integrals: Vec<&Expr> = parts.filter(|part| matches!(part.node(), Node::Antiderivative(_))).collect();
        let is_integrated = |name: &str| integrals.iter().any(|integral| integral.mentions(name));
        if integrals.is_empty() || is_integrated("u") == is_integrated("x") {
            return Ok(());
        }
        let letters = claim.letters();
        if letters.contains("u") && letters.contains("x") {
            let hint = Hint::Independent { name: "u".into(), variable: "x".into() };
            return Err(ErrorKind::NoVariable.at(self.since(0)).hint(hint));
        }
        Ok(())
    }
}

/// Whether the letter is a factor of a term, as the `j` of `3i + 4j` is.
fn has_axis(expr: &Expr, axis: &str) -> bool {
    match expr.node() {
        Node::Letter(name) => **name == *axis,
        Node::Add(_) | Node::Neg(_) | Node::Mul(_) => expr.children().into_iter().any(|part| has_axis(part, axis)),
        _ => false,
    }
}

/// Whether it matters that `i` and `j` may be unit vectors or quaternions. In sums and multiples it does not.
fn multiplies_axes(expr: &Expr) -> bool {
    match expr.node() {
        Node::Mul(factors) => {
            let count = factors.iter().filter(|factor| has_axis(factor, "i") || has_axis(factor, "j")).count();
            (count > 1 && has_axis(expr, "j")) || factors.iter().any(multiplies_axes)
        }
        Node::Pow(base, _) => has_axis(base, "j") || multiplies_axes(base),
        Node::Call(Function::Abs, parts) => parts.iter().any(|part| has_axis(part, "j")),
        Node::Add(_) | Node::Neg(_) | Node::Div(..) => expr.children().into_iter().any(multiplies_axes),
        _ => false,
    }
}

/// Whether a claim with connectives compares the letter of an angle with a number such as 30 or 360.
fn solves_for_degrees(claim: &Claim<Formula>) -> bool {
    let is_angle = |side: &Expr| {
        let mut angles = claim.statement.sides().flat_map(Expr::walk).filter_map(angle_of);
        side.as_letter().is_some_and(|name| angles.any(|angle| angle.mentions(name)))
    };
    let is_round = |side: &Expr| side.as_i64().is_some_and(|size| size != 0 && size % 15 == 0);
    let chains = claim.statement.chains().into_iter().chain(claim.conditions.iter().filter_map(Condition::as_chain));
    claim.statement.as_chain().is_none()
        && chains
            .flat_map(Chain::links)
            .any(|(left, _, right)| (is_round(right) && is_angle(left)) || (is_round(left) && is_angle(right)))
}

fn with_letters_in_degrees(expr: &Expr) -> Expr {
    let has_unit = |term: &Expr| term.has(|part| *part.node() == Node::Pi);
    let term = |term: &Expr| if has_unit(term) { term.clone() } else { in_radians(term) };
    match angle_of(expr) {
        Some(_) => expr.map_children(|angle| Expr::add_all(angle.terms().iter().map(term))),
        None => expr.map_children(with_letters_in_degrees),
    }
}
