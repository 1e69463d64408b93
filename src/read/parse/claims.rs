//! Whole claims and questions, with the sentence around them.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::conditions::INTRODUCERS;
use super::{LOOKAHEAD, Parser};
use crate::read::lex::{Bracket, Symbol};
use crate::read::{Context, ErrorKind, Hint, Question, Remark, Result, Topic, settle};
use crate::terms::kinds::is_customary_integer;
use crate::terms::order::InOrder;
use crate::trusted::expr::{
    Chain, Claim, Condition, Definition, Expr, Formula, Function, Kind, Look, Name, Node, Relation,
};

/// Words that lead up to a claim and add nothing to it.
const PREAMBLE: [&str; 34] = [
    "prove",
    "show",
    "verify",
    "check",
    "claim",
    "that",
    "by induction",
    "by mathematical induction",
    "using induction",
    "using mathematical induction",
    "use induction to",
    "use mathematical induction to",
    "compute",
    "simplify fully",
    "simplify",
    "we have",
    "then",
    "hence",
    "thus",
    "therefore",
    "so",
    "montrer",
    "montrons",
    "démontrer",
    "prouver",
    "vérifier",
    "par récurrence",
    "que",
    "on a",
    "alors",
    "find",
    "evaluate",
    "calculate",
    "what is",
];

/// Words that end the conditions before a claim.
const CONSEQUENCE: [&str; 7] = ["then", "we have", "prove", "show", "alors", "on a", "montrer"];

impl Parser<'_> {
    pub(in crate::read) fn claim(&mut self) -> Result<Claim<Formula>> {
        let (mut conditions, premise) = self.opening()?;
        self.trailing_function()?;
        let mut statement = match premise {
            Some(premise) => {
                let conclusion = self.conclusion(&premise)?;
                self.implication(premise, conclusion)
            }
            None => {
                self.skip_defined_name();
                self.formula()?
            }
        };
        self.eat_phrase(&["holds"]);
        let start = self.at;
        let closing = self.closing(statement.sides());
        if closing.is_ok() && matches!(self.peek(), Symbol::Or | Symbol::Union) {
            // A domain in several pieces is no list of conditions, so it becomes a premise.
            self.at = start + usize::from(matches!(self.symbol(start), Symbol::Comma | Symbol::Gap));
            self.eat_phrase(&INTRODUCERS);
            self.eat_phrase(&["all", "every", "tout"]);
            statement = self.premise()?.implies(statement);
        } else {
            conditions.extend(closing?);
        }
        let claim = self.completed(statement, conditions)?;
        self.expect_end()?;
        self.check_letters(&claim)?;
        let claim = self.under_other_customs(claim)?;
        let Some((letter, start)) = self.witness.take() else { return Ok(claim) };
        self.note(start, Remark::Witness(letter.clone()));
        super::witness::spelt_out(&claim, &letter).ok_or_else(|| Topic::Quantifiers.at(self.since(start)))
    }

    pub(in crate::read) fn question(&mut self) -> Result<Question> {
        let (mut conditions, premise) = self.opening()?;
        if premise.is_some() {
            return Err(Topic::Connectives.at(self.since(0)));
        }
        let expr = self.expression()?;
        if *self.ahead(1) == Symbol::End {
            self.eat(&Symbol::Relation(Relation::Eq));
        }
        conditions.extend(self.closing([&expr])?);
        let claim = self.completed(Chain { first: expr.clone(), rest: Vec::new() }.into(), conditions)?;
        let expr = claim.statement.sides().next().cloned().unwrap_or(expr);
        Ok(Question { definitions: claim.definitions, expr, conditions: claim.conditions })
    }

    pub(in crate::read) fn expression_alone(&mut self) -> Result<Expr> {
        (self.is_lone_side, self.sign) = (true, self.context.sign);
        let expr = self.side()?;
        // A lone expression has no place for the `let`s that give it its meaning.
        if !super::prelude::needed_by([&expr]).is_empty() {
            return Err(Topic::SpecialValues.at(self.since(0)));
        }
        let sized = self.sized(Chain { first: expr.clone(), rest: Vec::new() }.into())?;
        Ok(sized.sides().next().cloned().unwrap_or(expr))
    }

    pub(in crate::read) fn conditions_alone(&mut self) -> Result<Vec<Condition>> {
        let conditions = self.conditions()?;
        Ok(self.without_repeats(conditions, |name| is_customary_integer(name)))
    }

    /// The claim with its definitions, and with the kinds that the text gives its letters.
    fn completed(&mut self, statement: Formula, conditions: Vec<Condition>) -> Result<Claim<Formula>> {
        let statement = self.sized(statement)?;
        let definitions = self.all_definitions(statement.sides(), &conditions)?;
        let mut claim = Claim { definitions, statement, conditions };
        if !self.worded_integers.is_empty() || !self.worded_reals.is_empty() {
            let conditions = std::mem::take(&mut claim.conditions);
            let needed = claim.needed_integers();
            claim.conditions =
                self.without_repeats(conditions, |name| is_customary_integer(name) || needed.contains(name));
            let reals = self
                .worded_reals
                .iter()
                .filter(|name| !needed.contains(*name) && !self.worded_integers.contains(*name));
            let said: Vec<_> = reals
                .filter(|name| may_pass_for_integer(&claim, name))
                .map(|name| Condition::Is(name.clone(), Kind::Real))
                .collect();
            claim.conditions.extend(said);
        }
        let claim = settle(claim);
        if self.has_imaginary_root && !claim.conditions.contains(&Condition::Is("i".into(), Kind::Imaginary)) {
            return Err(self.ambiguous(0, Hint::RenameI));
        }
        Ok(claim)
    }

    /// Refuses letters that were read as numbers, but that the claim shows to be something else.
    fn check_letters(&mut self, claim: &Claim<Formula>) -> Result<()> {
        let letters = claim.letters();
        let is_also_a_letter = |part: &Expr| matches!((part.node(), part.look()), (Node::Apply(name, _), Look::Plain) if letters.contains(name));
        if claim.statement.sides().flat_map(Expr::walk).any(is_also_a_letter) {
            return Err(Topic::FunctionAlgebra.at(self.since(0)));
        }
        // `T(3) = 6` and `S(n, k) = 1` are about some function that the author has in mind, and not about every one.
        let undefined =
            claim.statement.sides().flat_map(Expr::walk).filter_map(|part| match (part.node(), part.look()) {
                (Node::Apply(name, arguments), Look::Plain) if !self.is_known(name) && !self.context.has_name(name) => {
                    Some((name, arguments))
                }
                _ => None,
            });
        for (name, uses) in undefined.into_group_map().into_iter().in_order() {
            let is_constant = uses.iter().flat_map(|arguments| arguments.iter()).all(|argument| argument.is_closed());
            if is_constant || (uses.len() == 1 && uses[0].len() > 1 && !matches!(&**name, "f" | "g")) {
                let place = (0..self.end).find(|at| self.name_at(*at) == Some(name));
                return Err(self.unknown_name(place.unwrap_or(0)));
            }
        }
        let are_capitals = |letters: &BTreeSet<Name>| {
            letters.len() > 1
                && letters.iter().all(|letter| letter.len() == 1 && letter.starts_with(char::is_uppercase))
        };
        if !self.has_matrices && are_capitals(&letters) && claim.conditions.is_empty() {
            if letters.contains("I") {
                return Err(Topic::UnknownSize.at(self.since(0)));
            }
            self.note(0, Remark::Capitals);
        }
        if letters.contains("d") {
            let places = (0..self.end).filter(|at| self.name_at(*at).is_some_and(|name| &**name == "d"));
            let is_variable = |name: &&Name| matches!(&***name, "x" | "y" | "z" | "t" | "u" | "v" | "w" | "theta");
            let variables: Option<BTreeSet<_>> = places.map(|at| self.name_at(at + 1).filter(is_variable)).collect();
            if variables.is_some_and(|variables| variables.len() > 1) {
                return Err(Topic::Differentials.at(self.since(0)));
            }
        }
        Ok(())
    }

    /// Passes the `S =` of `S = 1 + 2 + … + 100 = 5050`: a name that starts a chain and stands nowhere else is being
    /// defined by it.
    fn skip_defined_name(&mut self) {
        let (head, sign) = (self.at, self.after_head(self.at));
        let Some(name) = self.name_at(head).filter(|name| !self.is_value(name) && !self.is_function(name)) else {
            return;
        };
        let has_meaning = &**name == "i"
            || (sign > head + 1
                && (matches!(&**name, "F" | "L" | "H" | "C" | "Gamma" | "gamma" | "zeta" | "phi")
                    || matches!(self.symbol(head), Symbol::Name(_))));
        let next = self.level(sign + 1).take(100 * LOOKAHEAD).find(|at| self.symbol(*at).ends_side());
        let is_chain = *self.symbol(sign) == Symbol::Relation(Relation::Eq)
            && next.is_some_and(|next| {
                matches!(self.symbol(next), Symbol::Relation(_))
                    && (next > sign + 2 || self.name_at(sign + 1).is_none())
            });
        let is_elsewhere = || (0..self.end).any(|at| at != head && self.name_at(at) == Some(name));
        let is_product = *self.symbol(head + 1) != Symbol::Underscore
            && sign > head + 1
            && (head + 2..sign - 1).any(|at| matches!(self.symbol(at), Symbol::Plus | Symbol::Minus));
        if is_chain && !has_meaning && !is_product && !self.usage.has_connective && !is_elsewhere() {
            self.at = sign;
            self.note(head, Remark::Defined(self.excerpt_since(head)));
            self.at += 1;
        }
    }

    /// The context's definitions that are needed, and then the text's own.
    fn all_definitions<'e>(
        &mut self,
        sides: impl IntoIterator<Item = &'e Expr>,
        conditions: &'e [Condition],
    ) -> Result<Vec<Definition>> {
        let mut own = std::mem::take(&mut self.definitions);
        let mut used: Vec<&Expr> = sides.into_iter().collect();
        used.extend(conditions.iter().filter_map(Condition::as_chain).flat_map(Chain::sides));
        if !self.implicit.is_empty() {
            // A formula that has been put in wherever it was used is not repeated.
            let needed = Context::with_definitions(own.clone()).needed_by(used.iter().copied());
            own.retain(|definition| !self.implicit.contains(&definition.name) || needed.contains(definition));
        }
        used.extend(own.iter().map(|definition| &definition.body));
        let mut definitions = self.context.needed_besides(&own, used.iter().copied());
        let bodies = definitions.iter().map(|definition| &definition.body);
        let prelude = super::prelude::needed_by(used.into_iter().chain(bodies));
        definitions.extend(own);
        definitions.retain(|definition| !prelude.contains(definition));
        match definitions.iter().find(|definition| prelude.iter().any(|clause| clause.name == definition.name)) {
            Some(rival) => Err(ErrorKind::Ambiguous(rival.name.to_string()).at(self.since(0))),
            None => Ok([prelude, definitions].concat()),
        }
    }

    fn skip_preamble(&mut self) {
        while self.eat_phrase(&PREAMBLE) {
            let _ = self.eat(&Symbol::Comma) || self.eat(&Symbol::Colon);
        }
    }

    /// Reads the definitions and conditions that stand before the statement, and a premise that is no condition.
    fn opening(&mut self) -> Result<(Vec<Condition>, Option<Formula>)> {
        let mut conditions = Vec::new();
        loop {
            self.skip_preamble();
            self.leading_definitions()?;
            self.skip_preamble();
            let (start, is_premise) = (self.at, self.sees(&["if", "si"]));
            if !self.eat_phrase(&["let", "soit", "soient"]) && !self.sees_introducer(self.at) {
                return Ok((conditions, None));
            }
            let Some(end) = self.end_of_opening() else {
                self.conditions()?;
                return Err(self.expected("`,` and then the claim"));
            };
            let stated = self.exactly_to(end, Self::conditions);
            let mut premise = None;
            if is_premise && stated.as_ref().map_or(true, |stated| stated.iter().any(is_equation_to_solve)) {
                self.at = start + 1;
                premise = self.exactly_to(end, Self::premise).ok();
            }
            if premise.is_none() {
                conditions.extend(stated?);
            }
            self.at = end + usize::from(*self.symbol(end) != Symbol::Word);
            if premise.is_some() {
                self.skip_preamble();
                return Ok((conditions, premise));
            }
        }
    }

    /// The mark or word between the opening conditions and the statement.
    fn end_of_opening(&self) -> Option<usize> {
        let is_soft = |at: &usize| matches!(self.symbol(*at), Symbol::Comma | Symbol::Gap);
        let is_firm = |at: &usize| {
            matches!(self.symbol(*at), Symbol::Colon | Symbol::Implies | Symbol::Stop | Symbol::Semicolon)
                || self.phrase_at(*at, &CONSEQUENCE).is_some()
        };
        // The brackets of an interval need not pair, so they are passed one by one.
        let mut places = Vec::new();
        let mut at = self.at;
        while at < self.end {
            // In `for all x, A ⇒ B` the arrow is the claim's own.
            if self.sees_implication(at) && places.iter().any(is_soft) {
                break;
            }
            places.push(at);
            if is_firm(&at) {
                return Some(if is_soft(&(at - 1)) { at - 1 } else { at });
            }
            let is_interval = *self.symbol(at) == Symbol::In
                && matches!(self.symbol(at + 1), Symbol::Open(Bracket::Square) | Symbol::Close(_));
            let is_bracket = |at: &usize| matches!(self.symbol(*at), Symbol::Open(Bracket::Square) | Symbol::Close(_));
            at = if is_interval { (at + 2..self.end).find(is_bracket).unwrap_or(at) + 1 } else { self.past(at) };
        }

        let marks: Vec<usize> = places.into_iter().filter(is_soft).chain([self.end]).collect();
        let clauses = || marks.windows(2).filter(|clause| !self.sees_introducer(clause[0] + 1));
        if at < self.end {
            return clauses().next_back().map(|clause| clause[0]);
        }
        let is_long_equation = |clause: &&[usize]| {
            let has_equals = || (clause[0]..clause[1]).any(|at| *self.symbol(at) == Symbol::Relation(Relation::Eq));
            clause[1] - clause[0] > 4 && has_equals()
        };
        clauses().find(is_long_equation).or_else(|| clauses().next_back()).map(|clause| clause[0])
    }

    /// The conditions after the statement.
    fn closing<'e>(&mut self, sides: impl IntoIterator<Item = &'e Expr>) -> Result<Vec<Condition>> {
        self.late_definitions()?;
        let is_parted = self.eat(&Symbol::Comma) || self.eat(&Symbol::Gap);
        let is_aside = *self.peek() == Symbol::Open(Bracket::Round) && self.inside(self.at).has_statement;
        let start = self.at;
        if self.sees_introducer(start) || (is_aside && self.sees_introducer(start + 1)) {
            return self.conditions();
        }
        let second = ErrorKind::SeveralStatements.at(self.here()).hint(Hint::OneClaim);
        if matches!(self.peek(), Symbol::Semicolon | Symbol::Stop) {
            return Err(second);
        }
        if !is_parted && !is_aside {
            return Ok(Vec::new());
        }
        // With no word before them, only plain bounds on the statement's letters are taken as conditions.
        let conditions = self.conditions()?;
        let sides: Vec<&Expr> = sides.into_iter().collect();
        let is_used = |letter: &Name| sides.iter().any(|side| side.mentions(letter));
        let is_bound = |condition: &Condition| {
            condition.letters().iter().any(|letter| is_used(letter) || !self.definitions.is_empty())
                && condition.as_chain().is_none_or(is_plain_bound)
        };
        if conditions.iter().all(is_bound) { Ok(conditions) } else { Err(second) }
    }
}

/// Whether a letter with no stated kind could be taken for an integer: by custom, or by its place in an exponent.
fn may_pass_for_integer(claim: &Claim<Formula>, name: &Name) -> bool {
    let has_kind =
        claim.conditions.iter().any(|condition| matches!(condition, Condition::Is(letter, _) if letter == name));
    let is_in_exponent = |part: &Expr| matches!(part.node(), Node::Pow(_, exponent) if exponent.mentions(name));
    let is_raised =
        || !matches!(&**name, "x" | "y" | "z" | "t") && claim.expressions().flat_map(Expr::walk).any(is_in_exponent);
    !has_kind && (is_customary_integer(name) || is_raised())
}

/// `x² = 4`, as against `x = 2` or `a + b = 1`.
fn is_equation_to_solve(condition: &Condition) -> bool {
    let link = condition.as_chain().and_then(Chain::as_link);
    condition.letters().len() == 1
        && matches!(link, Some((left, Relation::Eq, _)) if left.as_letter().is_none() && left.as_call(Function::Mod).is_none())
}

/// `n ≥ 1`, `|x| < 1`, `0 ≤ k ≤ n`, `ad − bc ≠ 0` and the like.
fn is_plain_bound(chain: &Chain) -> bool {
    let is_letter =
        |side: &Expr| side.as_call(Function::Abs).and_then(<[Expr]>::first).unwrap_or(side).as_letter().is_some();
    let is_sign = matches!(chain.as_link(), Some((left, _, right)) if right.as_i64() == Some(0) && left.size() <= 12);
    let is_bound = chain.sides().any(is_letter) && chain.sides().all(|side| side.size() <= 7);
    (is_bound || is_sign) && chain.links().all(|(_, relation, _)| relation != Relation::Eq)
}
