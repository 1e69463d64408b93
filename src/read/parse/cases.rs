//! Values given by cases.

use super::Parser;
use crate::read::lex::{Bracket, Symbol};
use crate::read::{Result, Topic};
use crate::trusted::expr::{Cases, Chain, Condition, Expr, Kind, Node, Relation};

const OTHERWISE: [&str; 5] = ["otherwise", "else", "elsewhere", "sinon", "true"];

impl Parser<'_> {
    /// The rows of `\begin{cases}`, each a value and then its condition.
    pub(super) fn case_rows(&mut self) -> Result<Expr> {
        let mut cases = Cases { branches: Vec::new(), otherwise: None };
        while !matches!(self.peek(), Symbol::Close(_) | Symbol::End) && cases.otherwise.is_none() {
            let value = self.expression()?;
            self.skip_cell_marks();
            self.in_row(|parser| parser.branch(value, &mut cases))?;
        }
        Ok(Expr::new(Node::Cases(cases)))
    }

    /// Reads the rest of a row, less the marks that end it.
    pub(super) fn in_row<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let is_content = |at: &usize| {
            !matches!(self.symbol(*at), Symbol::Comma | Symbol::Stop | Symbol::Semicolon | Symbol::NextCell)
        };
        let row = self.level(self.at).take_while(|at| *self.symbol(*at) != Symbol::NextRow);
        let end = row.filter(is_content).last().map_or(self.at, |last| self.past(last));
        let value = self.exactly_to(end, read)?;
        self.skip_cell_marks();
        self.eat(&Symbol::NextRow);
        Ok(value)
    }

    pub(super) fn skip_cell_marks(&mut self) {
        while matches!(self.peek(), Symbol::Comma | Symbol::Stop | Symbol::Semicolon | Symbol::Colon | Symbol::NextCell)
        {
            self.at += 1;
        }
    }

    /// The inside of `cases(x >= 0 : x, -x)`, or of SymPy's `Piecewise((x, x >= 0), (-x, True))`.
    pub(super) fn cases_call(&mut self) -> Result<Expr> {
        let mut cases = Cases { branches: Vec::new(), otherwise: None };
        loop {
            let mark = self.level(self.at).find(|at| matches!(self.symbol(*at), Symbol::Comma | Symbol::Colon));
            if mark.is_some_and(|mark| *self.symbol(mark) == Symbol::Colon) {
                let condition = self.condition_chain()?;
                self.expect(&Symbol::Colon, "`:` and the value")?;
                cases.branches.push((condition, self.expression()?));
            } else if *self.peek() == Symbol::Open(Bracket::Round) && self.inside(self.at).has_comma {
                self.bracketed(|parser| {
                    let value = parser.expression()?;
                    parser.expect(&Symbol::Comma, "`,` and the condition")?;
                    parser.branch(value, &mut cases)
                })?;
            } else {
                cases.otherwise = Some(self.expression()?);
            }
            if cases.otherwise.is_some() || !self.eat(&Symbol::Comma) {
                return Ok(Expr::new(Node::Cases(cases)));
            }
        }
    }

    /// Reads when a value is taken.
    fn branch(&mut self, value: Expr, cases: &mut Cases) -> Result<()> {
        let start = self.at;
        if self.eat_phrase(&OTHERWISE) {
            cases.otherwise = Some(value);
            return Ok(());
        }
        let (integers, reals) = (self.worded_integers.clone(), self.worded_reals.clone());
        let conditions = self.nested(Self::conditions)?;
        (self.worded_integers, self.worded_reals) = (integers, reals);
        let condition = as_one_chain(&conditions).ok_or_else(|| Topic::Cases.at(self.since(start)))?;
        cases.branches.push((condition, value));
        Ok(())
    }
}

fn as_one_chain(conditions: &[Condition]) -> Option<Chain> {
    let two = Expr::int(2);
    match conditions {
        [Condition::Holds(chain)] => Some(chain.clone()),
        [Condition::Is(name, Kind::Even)] => Some(Chain::new(two, Relation::Divides, name.into())),
        [Condition::Is(name, Kind::Odd)] => Some(Chain::new(two, Relation::Divides, Expr::from(name).plus(-1))),
        [Condition::Holds(lower), Condition::Holds(upper)] => {
            let ((subject, from, low), (again, to, high)) = (lower.as_link()?, upper.as_link()?);
            let rest = vec![(from.mirrored(), subject.clone()), (to, high.clone())];
            (subject == again && from != Relation::Divides).then(|| Chain { first: low.clone(), rest })
        }
        _ => None,
    }
}
