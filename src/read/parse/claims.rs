//! Whole claims and questions, with the sentence around them.

use super::Parser;
use super::conditions::is_integer_letter;
use crate::read::lex::{Bracket, Symbol};
use crate::read::{ErrorKind, Question, Result, Topic};
use crate::trusted::expr::{Chain, Claim, Condition, Definition, Expr, Function, Kind, Name, Node, Relation};

/// Words that lead up to a claim and add nothing to it.
const PREAMBLE: [&str; 33] = [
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
    pub(in crate::read) fn claim(&mut self) -> Result<Claim> {
        let mut conditions = self.opening()?;
        let statement = self.statement()?;
        self.eat_phrase(&["holds"]);
        conditions.extend(self.closing(statement.sides())?);
        if statement.sides().any(has_imaginary_exponent)
            && !conditions.iter().any(|condition| condition.letters().contains("i"))
        {
            return Err(Topic::ComplexNumbers.at(self.since(0)));
        }
        let definitions = self.all_definitions(statement.sides(), &conditions);
        let mut claim = Claim { definitions, statement, conditions: Vec::new() };
        claim.conditions = self.tidied(conditions, &claim);
        if self.text.contains("log") {
            claim.conditions.extend(real_in_logarithms(&claim));
        }
        Ok(claim)
    }

    pub(in crate::read) fn question(&mut self) -> Result<Question> {
        let mut conditions = self.opening()?;
        let expr = self.side()?;
        if *self.ahead(1) == Symbol::End {
            self.eat(&Symbol::Relation(Relation::Eq));
        }
        conditions.extend(self.closing([&expr])?);
        let definitions = self.all_definitions([&expr], &conditions);
        let statement = Chain::new(expr.clone(), Relation::Eq, Expr::int(0));
        let claim = Claim { definitions, statement, conditions: Vec::new() };
        Ok(Question { conditions: self.tidied(conditions, &claim), definitions: claim.definitions, expr })
    }

    pub(in crate::read) fn conditions_alone(&mut self) -> Result<Vec<Condition>> {
        let conditions = self.conditions()?;
        Ok(self.without_repeats(conditions, is_integer_letter))
    }

    fn tidied(&self, conditions: Vec<Condition>, claim: &Claim) -> Vec<Condition> {
        if self.worded_integers.is_empty() {
            return conditions;
        }
        let integers = claim.integer_letters();
        self.without_repeats(conditions, |name| is_integer_letter(name) || integers.contains(name))
    }

    /// The context's definitions that are needed, and then the text's own.
    fn all_definitions<'e>(
        &mut self,
        sides: impl IntoIterator<Item = &'e Expr>,
        conditions: &'e [Condition],
    ) -> Vec<Definition> {
        let own = std::mem::take(&mut self.definitions);
        let mut used: Vec<&Expr> = sides.into_iter().collect();
        used.extend(conditions.iter().filter_map(Condition::as_chain).flat_map(Chain::sides));
        used.extend(own.iter().map(|definition| &definition.body));
        let mut definitions = self.context.needed_besides(&own, used);
        definitions.extend(own);
        definitions
    }

    fn skip_preamble(&mut self) {
        while self.eat_phrase(&PREAMBLE) {
            let _ = self.eat(&Symbol::Comma) || self.eat(&Symbol::Colon);
        }
    }

    /// Reads the definitions and conditions that stand before the statement.
    fn opening(&mut self) -> Result<Vec<Condition>> {
        let mut conditions = Vec::new();
        loop {
            self.skip_preamble();
            self.leading_definitions()?;
            self.skip_preamble();
            if !self.eat_phrase(&["let", "soit", "soient"]) && !self.sees_introducer(self.at) {
                return Ok(conditions);
            }
            let Some(end) = self.end_of_opening() else {
                self.conditions()?;
                return Err(self.expected("`,` and then the claim"));
            };
            conditions.extend(self.up_to(end, |parser| {
                let conditions = parser.conditions()?;
                parser.expect_end().map(|()| conditions)
            })?);
            self.at += usize::from(*self.peek() != Symbol::Word);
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
        let second = ErrorKind::SeveralStatements
            .at(self.here())
            .hint("give one claim at a time, and put `for` before its conditions");
        if matches!(self.peek(), Symbol::Semicolon | Symbol::Implies | Symbol::Stop | Symbol::And)
            || self.sees(&["and", "et"])
        {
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
            condition.letters().iter().any(is_used) && condition.as_chain().is_none_or(is_plain_bound)
        };
        if conditions.iter().all(is_bound) { Ok(conditions) } else { Err(second) }
    }
}

/// Whether a free `i` stands in a power of e, where nobody means an integer.
fn has_imaginary_exponent(side: &Expr) -> bool {
    let exponent = |part: &Expr| match part.node() {
        Node::Pow(base, exponent) if *base.node() == Node::E => Some(exponent.clone()),
        _ => part.as_call(Function::Exp).and_then(<[Expr]>::first).cloned(),
    };
    side.mentions("i")
        && side.walk().filter_map(exponent).any(|exponent| exponent.mentions("i") && exponent.depth() > 1)
}

/// `n ≥ 1`, `|x| < 1`, `0 ≤ k ≤ n` and the like.
fn is_plain_bound(chain: &Chain) -> bool {
    let is_letter =
        |side: &Expr| side.as_call(Function::Abs).and_then(<[Expr]>::first).unwrap_or(side).as_letter().is_some();
    chain.sides().any(is_letter)
        && chain.sides().all(|side| side.size() <= 5)
        && chain.links().all(|(_, relation, _)| relation != Relation::Eq)
}

/// `a real`, for each letter that would be an integer only because its logarithm is in an exponent.
fn real_in_logarithms(claim: &Claim) -> Vec<Condition> {
    fn without_logarithms(expr: &Expr) -> Expr {
        if expr.as_call(Function::Ln).is_some() { Expr::int(1) } else { expr.map_children(without_logarithms) }
    }
    let still_whole = claim.stating(claim.statement.map(without_logarithms)).integer_letters();
    let is_real = |letter: &Name| !is_integer_letter(letter) && !still_whole.contains(letter);
    let has_bound = |part: &Expr| matches!(part.node(), Node::Fold(_) | Node::Call(Function::Factorial, _));
    let is_plain = !claim.statement.sides().flat_map(Expr::walk).any(has_bound);
    let letters = claim.integer_letters().into_iter().filter(|letter| is_plain && is_real(letter));
    letters.map(|letter| Condition::Is(letter, Kind::Real)).collect()
}
