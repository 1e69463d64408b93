//! The working of an answer. It takes no line that asserts something until the kernel has proved it.

use itertools::Itertools;

use super::question::{Goal, Question, Technique};
use crate::explain::{Algebra, Move, Part, Say, Step};
use crate::output::print::{self, Math};
use crate::output::render::{self, Line, Table};
use crate::output::wording::{Language, Phrase, Wording, say};
use crate::prove::{self, Methods};
use crate::terms::order::OrderBy;
use crate::terms::shapes::{innermost, is_infinite, is_spelt, unbracketed};
use crate::terms::tree::{alike, rewritten};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Definition, Expr, Formula, Function, Kind, Name, Node, Relation};
use crate::trusted::kernel::Theorem;
use crate::trusted::limits::{EXPLAINED_STEP_WORK, SOLUTION_LINE_SIZE, SOLUTION_LINES};

/// A first expression this short stands to the left of the chain's first sign.
const SHORT_START: usize = 14;

pub struct Working {
    pub algebra: Algebra,
    pub language: Language,
    pub budget: Budget,
    pub definitions: Vec<Definition>,
    pub conditions: Vec<Condition>,
    /// Further conditions, without which some line has no value.
    pub provisos: Vec<Condition>,
    /// Letters such as `A` or `u` that the working brings in, and what they stand for.
    pub names: Vec<(Name, Expr)>,
    /// The method that the question names, and the one that was used.
    pub asked: Option<Technique>,
    pub used: Option<Technique>,
    /// What was asked for, such as `AB`, and what that is with the given values put in.
    opening: Option<(Expr, Expr)>,
    pub substitution: Option<(Name, Expr)>,
    writes_exp: bool,
    pub parts: Vec<Part<Formula>>,
}

/// A chain of equal expressions, not yet proved.
#[derive(Clone)]
pub struct Lines {
    pub start: Expr,
    pub moves: Vec<Move>,
    /// Where the chain has got to. It may differ from the last line in ways that do not show.
    pub last: Expr,
}

/// What one rule makes of one part of an expression.
pub type Rule = fn(&Working, &Expr) -> Option<Expr>;

fn writes_exp<'a>(mut written: impl Iterator<Item = &'a Expr>) -> bool {
    written.any(|expr| expr.has(|part| part.as_call(Function::Exp).is_some()))
}

impl Lines {
    pub fn new(start: &Expr) -> Self {
        Self { start: start.clone(), moves: Vec::new(), last: unbracketed(start) }
    }

    /// Adds a line, unless it looks the same as the last. Says whether the expression has changed.
    pub fn push(&mut self, to: Expr, reason: impl Into<Phrase>) -> bool {
        let is_changed = to != self.last;
        if self.moves.len() >= SOLUTION_LINES || to.size() > SOLUTION_LINE_SIZE {
            return false;
        } else if print::text(&to) != print::text(&self.last) {
            self.moves.push(Move::equal(to.clone(), reason.into()));
        }
        self.last = to;
        is_changed
    }

    /// As [`Self::push`], but a mere reordering takes the place of the last line.
    pub fn settle(&mut self, to: Expr, reason: impl Into<Phrase>) {
        match self.moves.last_mut().filter(|last| alike(&last.to, &to)) {
            Some(last) => (last.to, self.last) = (to.clone(), to),
            None => _ = self.push(to, reason),
        }
    }

    /// One line, in which each innermost part that can be changed is.
    pub fn apply(&mut self, reason: impl Into<Phrase>, change: impl Fn(&Expr) -> Option<Expr>) -> bool {
        let to = innermost(&self.last, &|part| change(part).filter(|new| new != part));
        self.push(to, reason)
    }

    /// Applies the first rule that does anything, again and again.
    pub fn exhaust(&mut self, working: &Working, rules: &[(Wording, Rule)]) {
        for _ in 0..SOLUTION_LINES {
            if !rules.iter().any(|(reason, rule)| self.apply(*reason, |part| rule(working, part))) {
                break;
            }
        }
    }

    /// Goes on with lines that work on one part, each put in its frame.
    pub fn within(&mut self, part: Lines, frame: impl Fn(&Expr) -> Expr) {
        for step in part.moves {
            self.push(frame(&step.to), step.reason);
        }
        self.last = frame(&part.last);
    }
}

impl Working {
    pub fn new(question: &Question, language: Language, budget: &Budget) -> Self {
        let givens = Claim {
            definitions: question.definitions.clone(),
            statement: Formula::TRUE,
            conditions: question.conditions.clone(),
        };
        let goal = if let Goal::Value(goal) = &question.goal { Some(goal.clone()) } else { None };
        Self {
            algebra: Algebra::of(question.written(), budget),
            asked: question.method,
            substitution: question.substitution.clone(),
            writes_exp: writes_exp(question.written().into_iter()),
            opening: question.asked.clone().zip(goal),
            ..Self::under(&givens, language, budget)
        }
    }

    /// With the definitions and conditions of a claim.
    pub fn under(claim: &Claim<Formula>, language: Language, budget: &Budget) -> Self {
        Self {
            algebra: Algebra::of(claim.expressions(), budget),
            language,
            budget: budget.clone(),
            definitions: claim.definitions.clone(),
            conditions: claim.conditions.clone(),
            provisos: Vec::new(),
            names: Vec::new(),
            asked: None,
            used: None,
            opening: None,
            substitution: None,
            writes_exp: writes_exp(claim.expressions()),
            parts: Vec::new(),
        }
    }

    /// The statement with the definitions and conditions that bear on it. A letter is real unless it is said, or
    /// needed, to be something else.
    pub fn claim(&self, statement: &Formula) -> Claim<Formula> {
        let mut claim = Claim::new(statement.map(|side| side.substitute_all(&self.names)));
        claim.definitions =
            crate::read::Context::with_definitions(self.definitions.clone()).needed_by(claim.statement.sides());
        let mut letters = claim.letters();
        let all = self.conditions.iter().chain(&self.provisos);
        letters.extend(
            all.clone().filter(|it| !it.letters().is_disjoint(&letters)).flat_map(Condition::letters).collect_vec(),
        );
        claim.conditions = all.filter(|it| !it.letters().is_disjoint(&letters)).cloned().collect();
        let is_stated =
            |letter: &Name| claim.conditions.iter().any(|it| matches!(it, Condition::Is(own, _) if own == letter));
        let customary =
            (&claim.integer_letters() - &claim.needed_integers()).into_iter().filter(|it| !is_stated(it)).collect_vec();
        claim.conditions.extend(customary.into_iter().map(|letter| Condition::Is(letter, Kind::Real)));
        claim
    }

    pub fn prove(&self, statement: impl Into<Formula>) -> Option<Theorem<Formula>> {
        self.prove_within(statement.into(), EXPLAINED_STEP_WORK)
    }

    pub fn prove_within(&self, statement: Formula, steps: u64) -> Option<Theorem<Formula>> {
        let (claim, budget) = (self.claim(&statement), self.budget.at_most(steps));
        match claim.as_chain() {
            Some(claim) => prove::prove(&claim, Methods::All, &budget).ok().map(Theorem::into),
            None => prove::prove_formula(&claim, &budget).ok(),
        }
    }

    /// As [`Self::prove`], but the values at which a side is undefined are excluded from here on.
    pub fn prove_where_defined(&mut self, statement: Chain) -> Option<Theorem<Formula>> {
        let claim = self.claim(&statement.into()).as_chain()?;
        let proved = prove::establish(&claim, &self.budget.at_most(EXPLAINED_STEP_WORK)).ok()?;
        self.provisos.extend(proved.provisos.into_iter().map(|proviso| proviso.condition));
        Some(proved.theorem.into())
    }

    /// Gives each letter that must be an integer its usual range, unless the question has.
    pub fn start_integers(&mut self, expr: &Expr) {
        let claim = self.claim(&Chain::new(expr.clone(), Relation::Eq, expr.clone()).into());
        self.provisos
            .extend(prove::with_domain(&claim).conditions.into_iter().filter(|it| !claim.conditions.contains(it)));
    }

    /// `eˣ` for `exp(x)`, unless that is how the question writes it.
    fn styled(&self, expr: &Expr) -> Expr {
        rewritten(expr, &mut |part| match part.as_call(Function::Exp) {
            _ if self.writes_exp || is_spelt(part) => Some(part.clone()),
            Some([exponent]) if !exponent.has(|it| matches!(it.node(), Node::Limit(_))) => {
                Some(Expr::new(Node::E).pow(&self.styled(exponent)))
            }
            _ => None,
        })
    }

    /// Proves the answer, and that the conditions leave it something to be about.
    pub fn conclude(&mut self, statement: Chain) -> Option<Theorem<Formula>> {
        let theorem = self.prove_where_defined(statement)?;
        let is_empty = self.conditions.iter().any(|it| it.as_chain().is_some())
            && !matches!(prove::decide(&theorem.claim().as_chain()?, &self.budget).verdict, prove::Verdict::Proved(_));
        (!is_empty).then_some(theorem)
    }

    /// The provisos, less any that the others imply.
    pub fn needed_provisos(&mut self) -> Vec<Condition> {
        self.provisos = self.provisos.iter().unique().cloned().collect();
        for place in 0..self.provisos.len() {
            let Some((left, relation, right)) = self.provisos[place].as_chain().and_then(Chain::as_link) else {
                continue;
            };
            let strict = match relation {
                Relation::Ge => Relation::Gt,
                Relation::Le => Relation::Lt,
                _ => continue,
            };
            if self.provisos.contains(&Condition::new(left.clone(), Relation::Ne, right.clone())) {
                self.provisos[place] = Condition::new(left.clone(), strict, right.clone());
            }
        }
        let are_all_excluded_values = self
            .provisos
            .iter()
            .filter_map(Condition::as_chain)
            .all(|it| it.first.as_letter().is_some() && it.rest[0].0 == Relation::Ne);
        self.provisos.order_by(|it| it.as_chain().map(|chain| chain.first.as_letter().is_none()));
        for place in (0..self.provisos.len()).rev() {
            let proviso = self.provisos.remove(place);
            let involved = proviso.as_chain().filter(|_| !are_all_excluded_values);
            if self.provisos.is_empty() || involved.is_none_or(|chain| self.prove(chain.clone()).is_none()) {
                self.provisos.insert(place, proviso);
            }
        }
        self.provisos.clone()
    }

    /// The value that the search finds for a limit or an integral.
    pub fn value_of(&mut self, expr: &Expr) -> Option<Expr> {
        let claim = self.claim(&Chain::new(expr.clone(), Relation::Eq, expr.clone()).into());
        let found = prove::find(expr, &claim.definitions, &claim.conditions, &self.budget).ok()?.whole;
        self.provisos.extend(found.provisos.into_iter().map(|proviso| proviso.condition));
        found.theorem.claim().statement.sides().last().cloned()
    }

    /// Whether the relation follows from the conditions. Nothing is written.
    pub fn knows(&self, left: &Expr, relation: Relation, right: &Expr) -> bool {
        let claim = self.claim(&Chain::new(left.clone(), relation, right.clone()).into()).as_chain();
        claim.is_some_and(|claim| {
            prove::prove(&claim, Methods::Algebra, &self.budget.at_most(EXPLAINED_STEP_WORK / 10)).is_ok()
        })
    }

    /// The first of the wanted letters that the expression does not use.
    pub fn fresh(&self, wanted: &[&str], beside: &Expr) -> Name {
        let is_taken = |name: &str| {
            beside.has(|part| part.as_letter().is_some_and(|own| **own == *name))
                || self.names.iter().any(|(own, _)| **own == *name)
        };
        wanted
            .iter()
            .find(|name| !is_taken(name))
            .map_or_else(|| Expr::fresh_name("u", is_taken), |name| (*name).into())
    }

    /// A new letter that stands for a value. The kernel sees the value.
    pub fn name(&mut self, wanted: &[&str], value: &Expr, beside: &Expr) -> Expr {
        let name = self.fresh(wanted, beside);
        self.names.push((name.clone(), value.clone()));
        Expr::from(&name)
    }

    pub fn line(&self, phrase: impl Into<Phrase>) -> Line {
        self.language.line(phrase)
    }

    /// A sentence that asserts nothing new.
    pub fn say(&mut self, phrase: impl Into<Phrase>) {
        self.parts.push(Part::Sentence(self.line(phrase), None));
    }

    /// A sentence that asserts the statement.
    pub fn assert(&mut self, phrase: Phrase, statement: impl Into<Formula>) -> Option<()> {
        let theorem = self.prove(statement)?;
        self.parts.push(Part::Sentence(self.line(phrase), Some(theorem)));
        Some(())
    }

    /// A table whose cells assert these statements.
    pub fn table(&mut self, table: Table, statements: Vec<Formula>) -> Option<()> {
        let theorems = statements.into_iter().map(|statement| self.prove(statement)).collect::<Option<_>>()?;
        self.parts.push(Part::Table(table, theorems));
        Some(())
    }

    /// A line of working. With no theorem, it only starts a chain or names something.
    pub fn write(&mut self, shown: render::Step, reason: impl Into<Phrase>, theorem: Option<Theorem<Formula>>) {
        let step = Step { shown: shown.because(self.line(reason)), theorem };
        match self.parts.last_mut() {
            Some(Part::Working(steps)) => steps.push(step),
            _ => self.parts.push(Part::Working(vec![step])),
        }
    }

    /// A line that is laid out by hand, and asserts the statement.
    pub fn state(
        &mut self,
        shown: render::Step,
        reason: impl Into<Phrase>,
        statement: impl Into<Formula>,
    ) -> Option<()> {
        let theorem = self.prove(statement)?;
        self.write(shown, reason, Some(theorem));
        Some(())
    }

    /// `label = a = b` on one line. The label is the first form if there is none.
    pub fn row(&mut self, label: Option<Math>, forms: &[Expr], reason: impl Into<Phrase>) -> Option<()> {
        let (first, rest) = forms.split_first()?;
        let rest = if rest.is_empty() { forms } else { rest };
        let statement =
            Chain { first: first.clone(), rest: rest.iter().map(|form| (Relation::Eq, form.clone())).collect() };
        let theorem = self.prove_where_defined(statement)?;
        let mut shown =
            label.into_iter().chain(forms.iter().map(Math::from)).dedup_by(|a, b| print::text(a) == print::text(b));
        let left = shown.next()?;
        let right = Itertools::intersperse(shown, Relation::Eq.into()).fold(Math::default(), Math::then);
        let right = if right.is_empty() { left.clone() } else { right };
        self.write(render::Step::new(left, Relation::Eq, right), reason, Some(theorem));
        Some(())
    }

    /// Takes back the last line if the one before it already shows the aim, and says whether it did.
    pub fn stop_at(&mut self, aim: &Expr) -> bool {
        let Some(Part::Working(steps)) = self.parts.last_mut() else { return false };
        let shows_aim = |step: &Step<Formula>| {
            let end = step.theorem.as_ref().and_then(|theorem| theorem.claim().statement.sides().last());
            end.is_some_and(|end| print::text(end) == print::text(aim))
        };
        steps.iter().nth_back(1).is_some_and(shows_aim) && steps.pop().is_some()
    }

    /// Sets the lines to come apart from those before.
    pub fn gap(&mut self) {
        if matches!(self.parts.last(), Some(Part::Working(steps)) if !steps.is_empty()) {
            self.parts.push(Part::Working(Vec::new()));
        }
    }

    /// Writes the chain, and gives its end. A line on the way that is not proved is left out.
    pub fn chain(&mut self, label: Option<Math>, lines: Lines) -> Option<Expr> {
        self.gap();
        let (mut left, start) = (Math::default(), &lines.start);
        match label.or_else(|| self.opening.take_if(|(_, goal)| goal == start).map(|(asked, _)| asked.into())) {
            Some(label) => self.write(render::Step::new(label, Relation::Eq, start), Say::Nothing, None),
            None if !lines.moves.is_empty() && print::text(start).chars().count() <= SHORT_START => left = start.into(),
            None => self.write(render::Step::start(start), Say::Nothing, None),
        }
        self.go_on(left, lines)
    }

    /// As [`Self::chain`], where the start has been written.
    pub fn go_on(&mut self, mut left: Math, Lines { start, moves, last }: Lines) -> Option<Expr> {
        let (mut before, mut skipped) = (start, Vec::new());
        let last = self.styled(&last);
        for step in moves {
            let step = Move { to: self.styled(&step.to), ..step };
            // Two limits are equal only where they are finite, so an infinite one is compared with infinity.
            let infinite = Some(&last).filter(|last| is_infinite(last) && **last != step.to);
            let rest = [&step.to].into_iter().chain(infinite).map(|side| (Relation::Eq, side.clone())).collect();
            let Some(theorem) = self.prove_where_defined(Chain { first: before.clone(), rest }) else {
                skipped.push(self.line(step.reason));
                continue;
            };
            let reasons = skipped.drain(..).chain([self.line(step.reason)]).unique_by(Line::plain);
            let shown = render::Step::new(std::mem::take(&mut left), Relation::Eq, &step.to);
            self.write(shown, say!(Itself, Line::joined(reasons, ", ")), Some(theorem));
            before = step.to;
        }
        skipped.is_empty().then_some(last)
    }
}
