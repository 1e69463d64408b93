//! What one statement says of the unknowns, with its arithmetic checked on the way.

use itertools::Itertools;

use super::Solving;
use crate::classroom::proof::cues;
use crate::classroom::proof::form::{degree, divisors};
use crate::classroom::proof::ledger::Step;
use crate::classroom::proof::notation::{LABELS, Trust};
use crate::classroom::proof::script::{Joint, Says, Statement, sentence_words};
use crate::terms::links::ends;
use crate::trusted::expr::{Chain, Expr, Formula, Function, Node, Proposition, Relation};
use crate::working::Effort;
use crate::{forms, prove};

const STEPS_TO_SOLVE: u64 = 6_000_000;

impl Solving<'_> {
    pub(super) fn relation(&mut self, statement: &Statement, is_last: bool) -> Option<Formula> {
        let is_about_side = LABELS.iter().any(|label| statement.mentions(label)) || statement.continues();
        let is_on_new_line = self.ledger.at == 0 || self.ledger.script[self.ledger.at - 1].line < statement.line;
        let restates = statement.equation().is_some_and(|(letter, _)| self.problem.unknowns.contains(letter));
        if restates || (is_on_new_line && !is_about_side && statement.sides().iter().any(|side| self.has_unknown(side)))
        {
            self.ledger.focus.clear();
        }
        self.name_customary_letters(statement);
        let own = if self.ledger.focus.is_empty() && !self.is_checking {
            &self.nodes[self.nodes.len() - 1].formula
        } else {
            &self.problem.formula
        };
        self.ledger.labels = own
            .chains()
            .into_iter()
            .map(ends)
            .map(|(left, _, right)| [left, right].map(|side| side.substitute_all(&self.ledger.focus)))
            .collect();
        match &statement.says {
            Says::Formula(formula) => return Some(self.in_radians(formula.map(|side| self.ledger.meant(side)))),
            Says::Expression(value) if self.is_answer(statement, is_last) => {
                let head = self
                    .clause
                    .last()
                    .and_then(|(_, part)| part.sides().next())
                    .cloned()
                    .unwrap_or((&self.problem.unknowns[0]).into());
                return Some(self.in_radians(Chain::new(head, Relation::Eq, self.ledger.meant(value.usual())).into()));
            }
            _ => {}
        }
        // A side of the equation may be worked out alone.
        let anchors = self
            .nodes
            .last()
            .and_then(|node| node.formula.as_chain())
            .map_or(Vec::new(), |chain| chain.sides().filter(|side| self.has_unknown(side)).cloned().collect());
        let steps = self.ledger.read(&anchors);
        let mut relations = Vec::<Formula>::new();
        for (place, step) in steps.iter().enumerate() {
            let is_about_unknown = |step: &Step| step.asserted.sides().any(|side| self.has_unknown(side));
            let is_clear = step.asserted.sides().all(|side| self.ledger.names.unknown(side).is_none())
                && step.left.trust.max(step.right.trust) == Trust::AsTyped;
            let is_true = step.is_definition()
                || (step.is_equation() || !is_about_unknown(step)) && self.ledger.seems(step.asserted.clone());
            let is_whole_line = steps.len() == 1 && !statement.continues() && !step.is_implicit;
            let is_listed = matches!(statement.joint, Joint::Or)
                || self.ledger.script.get(self.ledger.at + 1).is_some_and(|next| next.joint == Joint::Or);
            // "3x + 5 = 20 = 3x = 15": every other sign only leads on to the next equation.
            let leads_on = step.is_equation()
                && steps
                    .get(place + 1)
                    .is_some_and(|next| is_about_unknown(next) && !self.ledger.seems(next.asserted.clone()));
            // "(x - 1)(x - 3) < 0 when 1 < x < 3" is true or false whatever the question is.
            let is_sign = !step.is_equation()
                && !self.is_solved(&step.asserted.clone().into())
                && !self.ledger.qualifiers().is_empty();
            if is_sign || (is_true && !(is_listed && is_whole_line)) {
                self.ledger.check(step, Effort::Anything);
            } else if leads_on
                && (place > 0 || statement.continues())
                && (steps.len() - place).is_multiple_of(2)
                && !self.seems_to_follow(&step.asserted)
            {
                // It asserts nothing.
            } else if !is_about_unknown(step) && self.is_checking && self.may_fail_check() {
                self.ledger.marks.tick(step.line, None);
            } else if is_about_unknown(step) && !is_clear && !self.seems_to_follow(&step.asserted) {
                self.ledger.check(step, Effort::Anything);
            } else if is_about_unknown(step)
                || (is_whole_line
                    && !self.is_checking
                    && step.left.written.letters().is_empty()
                    && (is_listed || self.seems_unsolvable()))
            {
                self.ledger.note_readings(step);
                relations.push(step.asserted.clone().into());
            } else if !self.ledger.check(step, Effort::Anything) && step.is_equation() {
                // The slip is in the value, and the lines below go on from the wrong one.
                self.ledger.slips.clear();
                self.nodes.iter_mut().last().into_iter().for_each(|node| node.slip = node.slip.or(Some(step.line)));
            }
        }
        let qualifiers = self.ledger.qualifiers().into_iter().map(Formula::from).collect_vec();
        let formula = self.in_radians(Formula::all(Some(relations).filter(|it| !it.is_empty())?));
        Some(match qualifiers.is_empty() {
            false if self.is_system() => Formula::all(qualifiers).implies(formula),
            _ => formula,
        })
    }

    fn seems_to_follow(&self, link: &Chain) -> bool {
        self.ledger.premise.clone().is_some_and(|premise| self.ledger.seems(premise.implies(link.clone().into())))
    }

    fn seems_unsolvable(&self) -> bool {
        self.ledger.premise.as_ref().is_some_and(|premise| self.gives(premise, &Formula::FALSE))
    }

    /// Whether a check may rightly come out false, as the value that is tried is no solution.
    fn may_fail_check(&self) -> bool {
        let tried = self.problem.formula.map(|side| side.substitute_all(&self.ledger.focus));
        match self.nodes.iter().rfind(|node| node.is_solved).filter(|_| self.ledger.focus.is_empty()) {
            Some(found) => !self.gives(&found.formula, &self.problem.formula),
            None => !self.ledger.seems(tried),
        }
    }

    /// Whether a number alone is a value of the unknown, as in "x = 2 or 3" and "the roots are 2 and 3".
    fn is_answer(&self, statement: &Statement, is_last: bool) -> bool {
        let words = sentence_words(self.ledger.script, statement);
        let is_listed = matches!(statement.joint, Joint::Or | Joint::And | Joint::List) && !self.clause.is_empty();
        let is_named = cues::ANSWER.is_in(&statement.before)
            && !cues::FALSE.is_in(&words)
            && !cues::OPERATION.ends(&statement.before)
            && !self.is_inequality();
        let is_value = statement
            .sides()
            .iter()
            .all(|side| !self.has_unknown(side) && self.ledger.names.new_letters(side).is_empty());
        is_value
            && !statement.is_aside
            && (is_listed || (!self.is_system() && (is_named || (is_last && statement.opens_row))))
    }

    /// `x₁` is the unknown, and `a`, `b`, `c` and `Δ` belong to the last quadratic that is set to 0.
    fn name_customary_letters(&mut self, statement: &Statement) {
        let new = statement.sides().into_iter().flat_map(|side| self.ledger.names.new_letters(side)).collect_vec();
        for (letter, unknown) in new.iter().cartesian_product(&self.problem.unknowns) {
            if letter
                .strip_prefix(&**unknown)
                .is_some_and(|index| matches!(index.trim_start_matches('_'), "1" | "2" | "3" | "4"))
            {
                self.ledger.names.name(letter, &unknown.into());
            }
        }
        let says = |letter: &str| self.ledger.script.iter().any(|it| it.mentions(letter));
        let is_wanted = new
            .iter()
            .any(|it| matches!(&**it, "Delta" | "D") || (matches!(&**it, "a" | "b" | "c") && says("b") && says("c")));
        let equations = self.nodes.iter().rev().filter_map(|node| node.formula.as_chain()).map(ends);
        let quadratic = equations
            .filter(|(left, _, right)| right.as_i64() == Some(0) && degree(left) == Some(2))
            .map(|it| it.0)
            .next();
        let (Some(quadratic), true, [unknown]) = (quadratic, is_wanted, self.problem.unknowns.as_slice()) else {
            return;
        };
        let [before, c, after] = [-1, 0, 1].map(|value| quadratic.substitute(unknown, &Expr::int(value)));
        let [a, b, c] = [(&after + &before) / Expr::int(2) - &c, (after - before) / Expr::int(2), c]
            .map(|it| forms::expanded(&it, self.ledger.budget));
        let discriminant = forms::expanded(&(&b * &b - Expr::int(4) * &a * &c), self.ledger.budget);
        for (letter, value) in [("a", a), ("b", b), ("c", c), ("Delta", discriminant.clone()), ("D", discriminant)] {
            if self.ledger.names.is_new(letter) {
                self.ledger.names.name(&letter.into(), &value);
            }
        }
    }

    /// Nobody who rearranges a formula stops to say that its other letters are not 0.
    pub(super) fn grant_divisors(&mut self, formula: &Formula) {
        let is_parameter =
            |below: &&Expr| !self.has_unknown(below) && below.letters().iter().any(|letter| &**letter != "i");
        let granted = formula
            .sides()
            .flat_map(divisors)
            .filter(is_parameter)
            .map(|below| Chain::new(below.clone(), Relation::Ne, Expr::int(0)).into())
            .collect_vec();
        let assumptions = &mut self.ledger.scope.assumptions;
        *assumptions = std::mem::take(assumptions).into_iter().chain(granted).unique().collect();
    }

    /// Where the question's range is in degrees, so are the plain numbers in a line about the angle.
    pub(super) fn in_radians(&self, formula: Formula) -> Formula {
        let has = |expr: &Expr, is_it: fn(&Node) -> bool| expr.has(|part| is_it(part.node()));
        let is_degree = |side: &Expr| has(side, |it| *it == Node::Pi) && side.has(|part| part.as_i64() == Some(180));
        let is_in_degrees = self.ledger.scope.assumptions.iter().flat_map(Formula::sides).any(is_degree);
        let is_wave = |it: &Node| matches!(it, Node::Call(Function::Sin | Function::Cos | Function::Tan, _));
        let convert =
            |term: &Expr| match self.has_unknown(term) || has(term, |it| matches!(it, Node::Pi | Node::Call(..))) {
                true => term.clone(),
                false => term * Expr::new(Node::Pi) / Expr::int(180),
            };
        let in_radians = |chain: &Chain| {
            if chain.sides().any(|side| has(side, is_wave)) {
                chain.clone()
            } else {
                chain.map(|side| Expr::add_all(side.terms().iter().map(convert)))
            }
        };
        if is_in_degrees { formula.map_chains(&mut |chain| in_radians(chain)) } else { formula }
    }

    /// The proved solutions of a formula.
    pub(super) fn solutions(&self, formula: &Formula) -> Option<Formula> {
        let solved = prove::solve(
            &self.ledger.scope.claim(formula),
            &self.problem.unknowns,
            &self.ledger.budget.at_most(STEPS_TO_SOLVE),
        );
        solved.ok().map(|solved| solved.solutions)
    }
}
