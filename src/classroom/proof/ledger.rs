//! The working so far, as steps: what each side means, and which side each line goes on from.

use itertools::Itertools;

use super::cues;
use super::form::degree;
use super::marks::{Kind, Marks};
use super::names::Names;
use super::notation::{DIFFERENTIAL, LABELS, Readings, Trust};
use super::script::{Joint, Says, Sign, Statement};
use super::wording::Say;
use crate::output::wording::say;
use crate::sample::{self, Sampler};
use crate::terms::order::InOrder;
use crate::terms::tree::has_fold;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{self, Chain, Expr, Formula, Name, Node, Point, Relation};
use crate::trusted::kernel::evaluate;
use crate::working::{Scope, differentiated, has_antiderivative};

/// Remarks may take up this many lines before the working goes on.
const LINES_OF_REMARKS: usize = 4;

#[derive(Clone, Debug)]
pub struct Side {
    /// With the work's own names in it.
    pub written: Expr,
    /// With each name replaced by what it stands for.
    pub meant: Expr,
    pub trust: Trust,
}

/// One link of a chain.
#[derive(Clone, Debug)]
pub struct Step {
    pub line: usize,
    pub left: Side,
    pub sign: Sign,
    pub right: Side,
    /// What it asserts. Between indefinite integrals, that is that their derivatives are equal.
    pub asserted: Chain,
    /// The steps of one chain share this number, over however many lines.
    pub run: usize,
    /// Whether its `=` is left to the reader.
    pub is_implicit: bool,
    pub is_aside: bool,
    /// A new letter that it brings in as a quotient, and the divisibility that makes that an integer.
    pub witness: Option<(Name, Chain)>,
}

/// The end of a chain, or an expression alone, from which a later line may go on.
#[derive(Clone)]
struct End {
    line: usize,
    sides: Vec<Side>,
    run: usize,
    /// False for a side note, or an expression that is only mentioned.
    is_working: bool,
}

/// An expression that stands as a line of working, but is not equal to the one above.
pub struct Stray {
    pub step: Step,
    /// How many steps came before it.
    pub after: usize,
    /// The place of its statement.
    pub at: usize,
}

pub struct Ledger<'a> {
    pub script: &'a [Statement],
    /// The place in the script of the statement that is being marked.
    pub at: usize,
    pub marks: &'a mut Marks,
    pub budget: &'a Budget,
    pub sampler: Sampler,
    pub scope: Scope,
    pub names: Names,
    /// What `LHS` and `RHS` may stand for, the likeliest first.
    pub labels: Vec<[Expr; 2]>,
    /// The values that the lines are about just now, as in a base case or a check.
    pub focus: Vec<(Name, Expr)>,
    /// The equation being solved, under which a reading is tried.
    pub premise: Option<Formula>,
    /// What a name that is never defined stands for, with its letter.
    pub subject: Option<(Expr, Name)>,
    /// The letter of an indefinite integral, whose values are equal up to a constant.
    pub integrated: Option<Name>,
    /// Every step that was written.
    pub steps: Vec<Step>,
    /// What has been shown, and may be used.
    pub facts: Vec<Chain>,
    /// Each false line with its run, and the line of the slip that it goes back to.
    pub slips: Vec<(Chain, usize, usize)>,
    /// Conditions without which the question has no meaning.
    pub provisos: Option<Vec<Chain>>,
    pub strays: Vec<Stray>,
    /// The runs that work out the question's own expression.
    pub main_runs: Vec<usize>,
    ends: Vec<End>,
}

impl Side {
    pub fn plain(expr: &Expr) -> Self {
        Self { written: expr.clone(), meant: expr.clone(), trust: Trust::AsTyped }
    }

    /// Whether it is just `LHS` or `RHS`.
    pub fn is_label(&self) -> bool {
        self.written.as_letter().is_some_and(|letter| LABELS.contains(&&**letter))
    }
}

impl Step {
    pub fn is_equation(&self) -> bool {
        self.sign == Sign::EQUALS
    }

    pub fn is_closed(&self) -> bool {
        self.asserted.sides().all(|side| side.is_closed())
    }

    /// Whether it only says what a name stands for.
    pub fn is_definition(&self) -> bool {
        self.is_equation() && self.left.meant == self.right.meant && self.left.written != self.right.written
    }
}

impl<'a> Ledger<'a> {
    pub fn new(
        script: &'a [Statement],
        scope: Scope,
        names: Names,
        start: i64,
        marks: &'a mut Marks,
        budget: &'a Budget,
    ) -> Self {
        let is_real = |letter: &&Name| !scope.kinds.get(*letter).is_some_and(|kind| kind.is_integer());
        let sampler =
            Sampler::new(&scope.definitions, names.letters.iter().filter(is_real).cloned().collect(), start, budget);
        Self {
            script,
            at: 0,
            marks,
            budget,
            sampler,
            scope,
            names,
            labels: Vec::new(),
            focus: Vec::new(),
            premise: None,
            subject: None,
            integrated: None,
            steps: Vec::new(),
            facts: Vec::new(),
            slips: Vec::new(),
            provisos: None,
            strays: Vec::new(),
            main_runs: Vec::new(),
            ends: Vec::new(),
        }
    }

    pub fn statement(&self) -> &'a Statement {
        &self.script[self.at]
    }

    /// Lets the first line go on from an expression of the question.
    pub fn start_from(&mut self, expr: &Expr, line: usize) {
        self.main_runs.push(self.ends.len());
        self.ends.push(End { line, sides: vec![Side::plain(expr)], run: self.ends.len(), is_working: true });
    }

    /// Whether a formula held at every point that was tried.
    pub fn seems(&self, formula: impl Into<Formula>) -> bool {
        sample::test(&self.scope.claim(&formula.into())).seems_true()
    }

    pub fn seem_equal(&self, one: &Expr, other: &Expr) -> bool {
        one == other || self.seems(self.assertion(one, &Sign::EQUALS, other, true))
    }

    pub fn is_integer(&self, letter: &str) -> bool {
        self.scope.kinds.get(letter).is_some_and(|kind| kind.is_integer())
    }

    pub fn meant(&self, written: &Expr) -> Expr {
        let meant = self.names.meaning(written).substitute_all(&self.focus);
        if self.scope.kinds.get("i") == Some(&expr::Kind::Imaginary) {
            self.with_imaginary_roots(&meant)
        } else {
            meant
        }
    }

    /// Among complex numbers, `√−7` is `i√7`.
    fn with_imaginary_roots(&self, expr: &Expr) -> Expr {
        let negative = |square: &Expr| {
            let value = evaluate(square, &[], &Point::new(), 64, self.budget).ok()?;
            value.exact().filter(|it| it.is_negative()).cloned()
        };
        match expr.as_call(expr::Function::Sqrt) {
            Some([square]) if let Some(value) = negative(square) => {
                Expr::letter("i") * Expr::call(expr::Function::Sqrt, [Expr::number(&-value)])
            }
            _ => expr.map_children(|child| self.with_imaginary_roots(child)),
        }
    }

    /// The ways to take one side, the likeliest first. A new capital may be a slip for the small letter.
    fn sides(&self, readings: &Readings) -> Vec<Side> {
        let small = |new: Name| Some((new.clone(), self.names.letters.get(&*new.to_lowercase())?.into()));
        let smalls: Vec<(Name, Expr)> =
            self.names.new_letters(readings.usual()).into_iter().filter_map(small).collect();
        let recased = (!smalls.is_empty()).then(|| (readings.usual().substitute_all(&smalls), Trust::Mended));
        let mut sides = Vec::new();
        for (written, trust) in readings.0.iter().cloned().chain(recased) {
            let meant = self.meant(&written);
            let labelled = self.labels.iter().map(|[left, right]| {
                meant.substitute_all(&[(LABELS[0].into(), left.clone()), (LABELS[1].into(), right.clone())])
            });
            let meanings = labelled.chain(self.labels.is_empty().then(|| meant.clone())).unique().collect_vec();
            sides.extend(meanings.into_iter().map(|meant| Side { written: written.clone(), meant, trust }));
        }
        sides
    }

    fn assertion(&self, left: &Expr, sign: &Sign, right: &Expr, is_main: bool) -> Chain {
        let exact = sign.between(left, right);
        let has_integral = exact.sides().any(has_antiderivative);
        let Some(letter) = self.integrated.as_ref().or(self.names.variable.as_ref().filter(|_| has_integral)) else {
            return exact;
        };
        let is_loose =
            *sign == Sign::EQUALS && left != right && (has_integral || (is_main && !self.seems(exact.clone())));
        let derivatives = is_loose.then(|| differentiated(left, letter).zip(differentiated(right, letter))).flatten();
        derivatives.map_or(exact, |(left, right)| Chain::new(left, Relation::Eq, right))
    }

    /// The first pair of readings under which the link seems true.
    fn holding(&self, lefts: &[Side], sign: &Sign, rights: &[Side], run: usize) -> Option<(Side, Side)> {
        let holds = |(left, right): &(&Side, &Side)| {
            let link = Formula::from(self.assertion(&left.meant, sign, &right.meant, self.main_runs.contains(&run)));
            self.seems(link.clone()) || self.premise.clone().is_some_and(|premise| self.seems(premise.implies(link)))
        };
        let pairs = lefts.iter().cartesian_product(rights).in_order_of(|(left, right)| left.trust.max(right.trust));
        pairs.take(40).find(holds).map(|(left, right)| (left.clone(), right.clone()))
    }

    pub fn step(&self, left: Side, sign: &Sign, right: Side, run: usize) -> Step {
        let asserted = self.assertion(&left.meant, sign, &right.meant, self.main_runs.contains(&run));
        let Statement { line, is_aside, .. } = *self.statement();
        Step { line, left, sign: sign.clone(), right, asserted, run, is_implicit: false, is_aside, witness: None }
    }

    /// The steps of the current statement. A chain that starts with one of the `anchors` is the main working.
    pub fn read(&mut self, anchors: &[Expr]) -> Vec<Step> {
        let statement = self.statement();
        let steps = match &statement.says {
            Says::Chain { head, links } => self.chain(head.as_ref(), links, anchors),
            Says::Expression(readings) => self.expression(readings, anchors).into_iter().collect(),
            Says::Unread { error, is_relation } => {
                let is_remark = statement.is_aside || !(*is_relation || statement.opens_row || self.is_continued());
                if !is_remark {
                    self.marks.note(statement.line, Kind::Unreadable, [say!(Unread, error.to_string())]);
                    self.ends.push(End {
                        line: statement.line,
                        sides: Vec::new(),
                        run: self.ends.len(),
                        is_working: true,
                    });
                }
                Vec::new()
            }
            Says::Words | Says::Formula(_) => Vec::new(),
        };
        self.steps.extend(steps.iter().cloned());
        steps
    }

    /// Whether the next formula is on a later line, and goes on from this one.
    pub fn is_continued(&self) -> bool {
        let mut later = self.script[self.at + 1..].iter().filter(|it| !matches!(it.says, Says::Words) && !it.is_aside);
        later.next().is_some_and(Statement::continues)
    }

    fn is_anchor(&self, sides: &[Side], anchors: &[Expr]) -> Option<(Expr, Side)> {
        let mut pairs = sides.iter().filter(|side| side.trust < Trust::Regrouped).cartesian_product(anchors);
        pairs
            .find(|(side, anchor)| self.seem_equal(anchor, &side.meant))
            .map(|(side, anchor)| (anchor.clone(), side.clone()))
    }

    fn chain(&mut self, head: Option<&Readings>, links: &[(Sign, Readings)], anchors: &[Expr]) -> Vec<Step> {
        let (statement, mut steps) = (self.statement(), Vec::new());
        self.forget_what_is_named_anew(head, links);
        let (mut lefts, run) = match head {
            Some(head) => (self.sides(head), self.ends.len()),
            None => match self.resumed(&links[0]) {
                Some(end) => (end.sides, end.run),
                None => return steps,
            },
        };
        for (place, (sign, readings)) in links.iter().enumerate() {
            let mut witness = None;
            let has_new = |side: &Side| self.names.unknown(&side.meant).is_some();
            let rights = self.sides(readings);
            let is_recased =
                || rights.iter().any(|it| !has_new(it)) && self.holding(&lefts, sign, &rights, run).is_some();
            if let Some(left) =
                lefts.first().filter(|left| (has_new(left) || has_new(&rights[0])) && !is_recased()).cloned()
            {
                witness = self.introduce(&left, sign, &rights[0]);
                lefts = head
                    .filter(|_| place == 0)
                    .map_or_else(|| self.sides(&Readings::of(left.written)), |head| self.sides(head));
            }
            if place == 0 && head.is_some() && self.is_anchor(&lefts, anchors).is_some() {
                self.main_runs.push(run);
            }
            let rights = self.sides(readings);
            let only = || lefts.first().cloned().zip(rights.first().cloned());
            let pair = if lefts.len() * rights.len() > 1 {
                self.holding(&lefts, sign, &rights, run).or_else(only)
            } else {
                only()
            };
            // The remainder in "is odd" is no side to go on from.
            let is_predicate = matches!(sign, Sign::Multiple(_) | Sign::NotMultiple(_));
            let Some((left, right)) = pair else {
                lefts = rights;
                continue;
            };
            lefts = vec![if is_predicate { left.clone() } else { right.clone() }];
            steps.push(Step { witness, ..self.step(left, sign, right, run) });
        }
        self.ends.push(End { line: statement.line, sides: lefts, run, is_working: !statement.is_aside });
        steps
    }

    /// "Chain rule, with `u = 4x + 1`" takes up a name again, whatever it stood for on an earlier line.
    fn forget_what_is_named_anew(&mut self, head: Option<&Readings>, links: &[(Sign, Readings)]) {
        let (statement, Some(head), [(Sign::Is(Relation::Eq), value)]) = (self.statement(), head, links) else {
            return;
        };
        let name = match head.usual().node() {
            Node::Apply(name, arguments) if &**name == DIFFERENTIAL => arguments[0].as_letter(),
            _ => head.usual().as_letter(),
        };
        let is_about = |it: &Statement| name.is_some_and(|name| it.mentions(name));
        let mut so_far = self.script[..self.at].iter().filter(|it| it.line == statement.line);
        let is_announced = statement.is_aside || cues::DEFINE.ends(&statement.before);
        let is_old = !so_far.any(is_about) && self.script[..self.at].iter().any(is_about);
        if let Some(name) = name.filter(|name| is_announced && is_old && !value.usual().mentions(name))
            && self.names.variable.is_some()
        {
            self.names.forget(name);
        }
    }

    /// The end that a line such as `= …` goes on from: the working above or, after words, whatever near it fits.
    fn resumed(&mut self, (sign, readings): &(Sign, Readings)) -> Option<End> {
        let statement = self.statement();
        let usual = self.ends.iter().rfind(|end| end.is_working);
        let since = usual.map_or(0, |end| end.line);
        let has_words = |from: usize| {
            self.script[..=self.at].iter().any(|it| it.line >= from && !it.before.is_empty() && !it.is_aside)
        };
        // Words on the line above do not part this line from it, unless that line is itself a remark.
        let is_remark = self.script[..self.at].iter().filter(|it| it.line == since).all(|it| !it.is_chain());
        let is_parted = has_words(since + usize::from(!is_remark && statement.line > since));
        let is_near = |end: &&End| (is_parted || end.line >= since) && end.line + LINES_OF_REMARKS >= statement.line;
        let near = self.ends.iter().rev().filter(|end| has_words(since) && is_near(end));
        let rights = self.sides(readings);
        // After `u = …` and `v = …`, the working goes on from the question.
        let main = self.ends.iter().rfind(|end| self.main_runs.contains(&end.run) && self.names.variable.is_some());
        let fitting = usual
            .into_iter()
            .chain(near)
            .chain(main)
            .find(|end| self.holding(&end.sides, sign, &rights, end.run).is_some());
        // "…, which is even" may speak of anything near it.
        let is_vague = !statement.continues();
        let is_closed = usual.is_some_and(|end| end.sides.iter().all(|side| side.meant.letters().is_empty()));
        let end =
            fitting.or(usual.filter(|_| !is_vague || (is_closed && cues::PRONOUN.starts(&statement.before)))).cloned();
        if end.is_none() && (!is_vague || cues::PRONOUN.starts(&statement.before)) {
            self.marks.note(
                statement.line,
                if is_vague { Kind::Unclear } else { Kind::Unreadable },
                [say!(NoLineAbove)],
            );
        }
        end
    }

    /// An expression alone is a step if it is equal to the working above, or to one of the `anchors`.
    fn expression(&mut self, readings: &Readings, anchors: &[Expr]) -> Option<Step> {
        let (statement, sides) = (self.statement(), self.sides(readings));
        let is_result = cues::RESULT.is_in(&statement.before) && statement.mood != super::script::Mood::Aim;
        // "Approximating sin x by x:" and the greeting "bjr" are no lines of working.
        let is_mentioned = sides[0].written.size() == 1
            && !sides[0].is_label()
            && self.script[..self.at].iter().any(|it| it.line == statement.line && it.expression().is_some());
        let is_unknown = |part: &Expr| part.as_letter().is_some_and(|letter| self.names.is_new(letter));
        if matches!(sides[0].written.factors(), all @ [_, _, _, ..] if all.iter().all(is_unknown)) {
            return None;
        }
        let is_alone = statement.opens_row && (statement.after.is_empty() || sides[0].written.size() > 4);
        let is_working = !statement.is_aside && (is_alone || is_result || (self.is_continued() && !is_mentioned));
        let above = self.ends.iter().rfind(|end| end.is_working).cloned().filter(|_| !statement.is_aside);
        let is_worth_a_step = is_working || sides[0].written.size() > 4 || statement.joint == Joint::Or;
        let mut end = End { line: statement.line, sides, run: self.ends.len(), is_working };
        let from_above = above
            .as_ref()
            .and_then(|above| Some((self.holding(&above.sides, &Sign::EQUALS, &end.sides, above.run)?, above.run)));
        let from_anchor = || {
            let (anchor, side) = self.is_anchor(&end.sides, anchors)?;
            Some(((Side::plain(&anchor), side), end.run))
        };
        let found = from_above
            .or_else(from_anchor)
            .filter(|_| is_worth_a_step && !statement.is_aside && !end.sides[0].is_label());
        let implicit = |ledger: &Self, left, right, run| Step {
            is_implicit: true,
            ..ledger.step(left, &Sign::EQUALS, right, run)
        };
        let step = found.map(|((left, right), run)| {
            self.main_runs.extend((run == end.run).then_some(run));
            end = End { sides: vec![right.clone()], run, is_working: true, ..end.clone() };
            implicit(self, left, right, run)
        });
        let is_remark = !statement.opens_row
            && (end.sides[0].meant.letters().is_empty() || end.sides[0].written.size() <= 3)
            && self.subject.is_some()
            && self.names.variable.is_none();
        if step.is_none() && is_working && !is_remark && !end.sides[0].is_label() && !self.is_continued() {
            let (left, run) = above
                .as_ref()
                .and_then(|above| Some((above.sides.first()?, above.run)))
                .unwrap_or((&end.sides[0], end.run));
            self.strays.push(Stray {
                step: implicit(self, left.clone(), end.sides[0].clone(), run),
                after: self.steps.len(),
                at: self.at,
            });
        }
        self.ends.push(end);
        step
    }

    /// Gives a meaning to the new letters of a link.
    fn introduce(&mut self, left: &Side, sign: &Sign, right: &Side) -> Option<(Name, Chain)> {
        for letter in &self.names.new_letters(&left.written) | &self.names.new_letters(&right.written) {
            if let Some(value) = self.value_given_later(&letter) {
                self.name(&letter, &value);
            }
        }
        let is_announced = cues::DEFINE.is_in(&self.statement().before);
        let subject = self.subject.clone();
        let sum = subject.as_ref().map(|(subject, _)| subject).filter(|subject| has_fold(subject));
        let is_new_function = |name: &Name| !self.names.sequences.contains(name) && &**name != DIFFERENTIAL;
        let head = self.names.meaning(&left.written);
        match (head.node(), *sign == Sign::EQUALS) {
            (Node::Letter(name), true) if self.names.is_new(name) && !right.written.mentions(name) => {
                // `S` may be named in words alone, and then its first equation is a step.
                self.name(name, sum.filter(|_| &**name == "S" && !is_announced).unwrap_or(&right.meant));
            }
            (Node::Apply(name, arguments), true) if &**name == DIFFERENTIAL => {
                self.names.name(&format!("{name}{}", arguments[0]).into(), &right.written);
            }
            (Node::Apply(name, arguments), true)
                if is_new_function(name) && (is_announced || sum.is_none()) && self.defines(&arguments[0], right) =>
            {
                self.names.define(name, arguments[0].as_letter()?, &right.written);
            }
            _ => {
                // A function or a capital that nothing defines is what the question is about.
                for side in [left, right] {
                    let Some((subject, letter)) = subject.as_ref() else { break };
                    match self.names.unknown(&self.names.meaning(&side.written)) {
                        Some(name) if self.names.variable.is_some() && !matches!(&*name, "f" | "y") => {}
                        Some(name) if !side.written.mentions(&name) && !LABELS.contains(&&*name) => {
                            self.names.define(&name, letter, subject)
                        }
                        Some(name) if has_fold(subject) && matches!(&*name, "S" | "T") => self.name(&name, subject),
                        Some(name) if self.names.variable.is_some() && &*name == "y" => self.name(&name, subject),
                        _ => {}
                    }
                }
                return self.witness(left, right).filter(|_| *sign == Sign::EQUALS);
            }
        }
        None
    }

    /// Whether `f(argument) = body` is a definition, and not a statement about one case.
    fn defines(&self, argument: &Expr, body: &Side) -> bool {
        argument.as_letter().is_some_and(|letter| self.names.new_letters(&body.written).iter().all(|new| new == letter))
    }

    pub fn name(&mut self, name: &Name, value: &Expr) {
        // In `x = 2a + 1`, in a question about integers, `a` is any integer.
        let is_about_integers = self.names.letters.iter().all(|letter| self.is_integer(letter))
            && self.subject.is_some()
            && self.names.variable.is_none();
        for letter in self.names.new_letters(value).into_iter().filter(|_| is_about_integers) {
            self.scope.kinds.insert(letter.clone(), expr::Kind::Integer);
            self.names.letters.insert(letter);
        }
        if self.is_whole(value) || (is_about_integers && degree(value).is_some() && self.seems_whole(value)) {
            self.scope.kinds.insert(name.clone(), expr::Kind::Integer);
        }
        self.names.name(name, value);
    }

    /// Names the one new letter of a linear equation, as the `m` of `5^k - 1 = 4m`.
    fn witness(&mut self, left: &Side, right: &Side) -> Option<(Name, Chain)> {
        let new = &self.names.new_letters(&left.written) | &self.names.new_letters(&right.written);
        let letter = new
            .into_iter()
            .exactly_one()
            .ok()
            .filter(|_| self.statement().sides().len() > 1 || self.statement().continues())?;
        let (other, own) = if right.written.mentions(&letter) { (left, right) } else { (right, left) };
        let term = own.written.terms().iter().filter(|term| term.mentions(&letter)).exactly_one().ok()?;
        let at = |value: i64| self.meant(&term.substitute(&letter, &Expr::int(value)));
        let is_linear = degree(term).is_some() && self.sampler.agree(&at(2), &(Expr::int(2) * at(1)));
        let factor = self.sampler.constant(&at(1)).map_or_else(|| at(1), |factor| Expr::number(&factor));
        if other.written.mentions(&letter) || !is_linear || factor.as_i64() == Some(0) {
            return None;
        }
        let rest = own.written.terms().iter().filter(|it| *it != term).map(|it| -self.meant(it));
        let other = if other.is_label() { other.meant.clone() } else { self.meant(&other.written) };
        let multiple = Expr::add_all(other.terms().iter().cloned().chain(rest));
        self.names.name(&letter, &(&multiple / &factor));
        // The working does not divide by the factor, though this meaning does.
        if !factor.is_closed() {
            self.scope.assumptions.push(Chain::new(factor.clone(), Relation::Ne, Expr::int(0)).into());
        }
        let is_integer = self.is_whole(&factor) && multiple.letters().iter().all(|letter| self.is_integer(letter));
        (is_integer && self.names.variable.is_none() && self.premise.is_none()).then(|| {
            self.scope.kinds.insert(letter.clone(), expr::Kind::Integer);
            (letter, Chain::new(factor, Relation::Divides, multiple))
        })
    }

    /// The value in "…, where `p = 5m + 1`", or in the `A = 1` that settles a partial fraction.
    fn value_given_later(&self, letter: &Name) -> Option<Expr> {
        let (line, is_capital) = (self.statement().line, letter.chars().all(char::is_uppercase));
        let later = self.script[self.at + 1..]
            .iter()
            .filter(|it| it.is_chain() && it.sides().first().and_then(|head| head.as_letter()) == Some(letter));
        let mut values = later.filter_map(|it| Some((it.line, *it.sides().last()?)));
        let is_head = self.statement().sides().first().and_then(|head| head.as_letter()) == Some(letter);
        let is_usable = |(at, value): &(usize, &Expr)| {
            self.names.new_letters(value).is_empty() && (*at == line || (is_capital && value.is_closed()))
        };
        values.find(is_usable).map(|(_, value)| value.clone()).filter(|_| !is_head)
    }

    fn seems_whole(&self, written: &Expr) -> bool {
        self.sampler.values(&self.meant(written)).is_some_and(|values| values.iter().all(|it| it.is_integer()))
    }

    /// Whether the form of an expression shows that it is an integer.
    pub fn is_whole(&self, written: &Expr) -> bool {
        use expr::Function::{Binomial, Factorial, Fib, Lucas};
        match written.node() {
            Node::Number(value) => value.is_integer(),
            Node::Letter(letter) => self.is_integer(letter),
            Node::Add(_) | Node::Mul(_) | Node::Neg(_) => {
                written.children().into_iter().all(|part| self.is_whole(part))
            }
            Node::Pow(base, exponent) => {
                self.is_whole(base)
                    && self.is_whole(exponent)
                    && self.seems(Chain::new(self.meant(exponent), Relation::Ge, Expr::int(0)))
            }
            Node::Call(function, _) => matches!(function, Factorial | Binomial | Fib | Lucas),
            Node::Apply(..) => self.seems_whole(written),
            _ => false,
        }
    }
}
