//! Marks the solving of an equation, an inequality or a system.
//!
//! Each line that says something of the unknowns is a node of a tree, under the last line that it follows from. One
//! that follows from none is either a slip or one case of several, and `answer` tells which when all have been read.

mod answer;
mod miscopied;
mod reading;
mod rounded;

use itertools::Itertools;

use super::cues;
use super::ledger::Ledger;
use super::marks::Kind;
use super::row_operations::{equations, takes_row_operation};
use super::script::{Joint, Mood, Says, Statement};
use super::wording::Say;
use crate::exercises::is_solved;
use crate::output::wording::say;
use crate::terms::decimal::Precision;
use crate::terms::links::ends;
use crate::trusted::expr::{Chain, Expr, Formula, Name, Proposition, Relation};
use crate::working::{Effort, Failure, Judgement};

/// How many of the lines above are tried as the source of a new one.
const RECENT_NODES: usize = 8;

pub struct Problem {
    pub formula: Formula,
    pub unknowns: Vec<Name>,
    pub line: usize,
    /// Whether a formula is being rearranged, whose letters may be taken to be positive.
    pub is_rearranging: bool,
    /// What the answer is to be rounded to.
    pub precision: Option<Precision>,
}

struct Node {
    line: usize,
    formula: Formula,
    /// The question is its own parent.
    parent: usize,
    /// A solution of its parent that it does not have.
    loses: Option<Box<Failure>>,
    /// Whether it has no solution that its parent has not, and so may be one of its cases.
    is_narrower: bool,
    /// What the case that it belongs to supposes.
    supposed: Option<Formula>,
    /// The line of the slip that it comes from.
    slip: Option<usize>,
    is_solved: bool,
    /// Whether it is joined to its parent by `⇔`.
    is_equivalence: bool,
    /// Whether words call it the answer, or draw it as a conclusion.
    is_conclusion: bool,
    /// Whether it stands in its row with no words of its own.
    is_bare: bool,
}

struct Solving<'a> {
    ledger: Ledger<'a>,
    problem: Problem,
    nodes: Vec<Node>,
    /// The parts so far of a line such as `x = 1 or x = 2`, each with the place of its statement.
    clause: Vec<(usize, Formula)>,
    /// In a system, the "when x = 0" that the lines are under.
    condition: Option<Formula>,
    /// Whether values are being put back into the question.
    is_checking: bool,
    /// What is said to rule values out, with its line.
    rejections: Vec<(Formula, usize)>,
    /// Each value that a rounded line has given, with the exact one that it stands for.
    roundings: Vec<(Expr, Expr)>,
}

pub fn mark(ledger: Ledger, problem: Problem) {
    let root = Node::new(problem.line, problem.formula.clone(), 0);
    let mut solving = Solving {
        ledger,
        problem,
        nodes: vec![root],
        clause: Vec::new(),
        roundings: Vec::new(),
        condition: None,
        is_checking: false,
        rejections: Vec::new(),
    };
    let question = solving.problem.formula.clone();
    solving.grant_divisors(&question);
    question.sides().last().into_iter().for_each(|side| solving.ledger.start_from(side, solving.problem.line));
    for (at, statement) in solving.ledger.script.iter().enumerate() {
        let follows_if = at > 0 && cues::IF.ends(&solving.ledger.script[at - 1].before);
        let is_joined = matches!(statement.joint, Joint::And | Joint::Or)
            || (statement.joint == Joint::List && !follows_if)
            || statement.is_aside
            || (matches!(statement.says, Says::Words) && statement.after == "or");
        if !is_joined {
            solving.end_clause();
        }
        solving.ledger.at = at;
        solving.ledger.premise = solving.premises(solving.nodes.len() - 1).pop();
        solving.take(statement);
    }
    solving.end_clause();
    solving.finish();
}

impl Node {
    fn new(line: usize, formula: Formula, parent: usize) -> Self {
        Self {
            line,
            formula,
            parent,
            loses: None,
            is_narrower: false,
            supposed: None,
            slip: None,
            is_solved: false,
            is_equivalence: false,
            is_conclusion: false,
            is_bare: true,
        }
    }
}

impl Solving<'_> {
    fn is_system(&self) -> bool {
        self.problem.unknowns.len() > 1
    }

    fn is_inequality(&self) -> bool {
        self.problem.formula.chains().iter().all(|chain| ends(chain).1 != Relation::Eq)
    }

    fn has_unknown(&self, expr: &Expr) -> bool {
        self.problem.unknowns.iter().any(|unknown| expr.mentions(unknown))
    }

    /// Whether a formula gives worked-out values or bounds.
    fn is_solved(&self, formula: &Formula) -> bool {
        let is_value = |chain: &&Chain| chain.sides().filter(|side| self.has_unknown(side)).count() == 1;
        match formula {
            Formula::Implies(condition, values) => self.is_solved(condition) && self.is_solved(values),
            _ => is_solved(formula, &self.problem.unknowns) && formula.chains().iter().all(is_value),
        }
    }

    fn gives(&self, from: &Formula, to: &Formula) -> bool {
        from == to || self.ledger.proves(from.clone().implies(to.clone()), &[], Effort::Anything)
    }

    fn is_equivalent_to_question(&self, formula: &Formula) -> bool {
        self.gives(&self.problem.formula, formula) && self.gives(formula, &self.problem.formula)
    }

    /// Where the judge cannot tell, a counterexample is looked for in one turn of an angle, and then at each root.
    fn follows(&self, from: &Formula, to: &Formula) -> Judgement {
        let (step, unknown) = (from.clone().implies(to.clone()), &self.problem.unknowns[0]);
        let failing =
            |judgement: Judgement| if let Judgement::Fails(failure) = judgement { Some(failure) } else { None };
        let one_turn =
            Chain { first: Expr::int(0), rest: vec![(Relation::Le, unknown.into()), (Relation::Le, Expr::int(7))] };
        let at_root = |root: &Expr| {
            let fails = |case: &Formula| {
                failing(self.ledger.judge(case.map(|side| side.substitute(unknown, root)), &[], Effort::Anything))
            };
            let failure = match to {
                Formula::Or(cases) => cases.iter().map(fails).collect::<Option<Vec<_>>>()?.pop()?,
                _ => fails(to)?,
            };
            Some(Box::new(Failure { at: [(unknown.clone(), root.clone())].into(), ..*failure }))
        };
        let at_roots = || {
            let solutions = self.solutions(from).filter(|_| !self.is_system())?;
            solutions
                .chains()
                .into_iter()
                .map(ends)
                .filter(|it| it.1 == Relation::Eq && it.2.letters().iter().all(|letter| &**letter == "i"))
                .find_map(|it| at_root(it.2))
        };
        match self.ledger.judge(step.clone(), &[], Effort::Anything) {
            Judgement::Open => at_roots()
                .or_else(|| failing(self.ledger.judge(step, &[one_turn], Effort::Anything)))
                .map_or(Judgement::Open, Judgement::Fails),
            judgement => judgement,
        }
    }

    /// A node and those above it, the nearest first.
    fn path(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(node), |at| (*at > 0).then(|| self.nodes[*at].parent))
    }

    /// What a line under this node may be drawn from, the fullest last. After a slip, the whole of a system may have no
    /// solution and so give anything: its equations are then used one at a time.
    fn premises(&self, at: usize) -> Vec<Formula> {
        let node = &self.nodes[at];
        let own = Formula::all(std::iter::once(node.formula.clone()).chain(node.supposed.clone()));
        let above = self.path(at).skip(1).map(|at| &self.nodes[at]);
        match (&self.problem.formula, node.slip) {
            _ if !self.is_system() || at == 0 => vec![own],
            (Formula::And(givens), Some(slip)) => {
                let others = givens.iter().chain(above.filter(|it| it.line >= slip).map(|it| &it.formula));
                std::iter::once(own.clone())
                    .chain(others.map(|other| Formula::And(vec![own.clone(), other.clone()])))
                    .collect()
            }
            (givens, _) => vec![Formula::all(
                [own, givens.clone()]
                    .into_iter()
                    .chain(above.filter(|it| it.loses.is_some()).map(|it| it.formula.clone())),
            )],
        }
    }

    fn take(&mut self, statement: &Statement) {
        let is_last = self.ledger.script[self.ledger.at + 1..].iter().all(|it| it.sides().is_empty());
        self.is_checking |= cues::CHECK.starts(&statement.before) && self.nodes.iter().any(|node| node.is_solved);
        if cues::ANSWER.is_in(&statement.before) && !statement.is_denied() {
            (self.condition, self.ledger.focus) = (None, Vec::new());
        }
        if let Some(value) = self
            .ledger
            .focus
            .first()
            .filter(|_| cues::FALSE.is_in(&statement.before) && !cues::ANSWER.starts(&statement.before))
            .cloned()
        {
            self.reject(Chain::new((&value.0).into(), Relation::Eq, value.1).into(), statement.line);
        }
        if self.take_exceptions(statement) || self.take_matrix(statement) {
            return;
        }
        if statement.is_qualifier() || self.take_label(statement) {
            return self.ledger.marks.tick(statement.line, None);
        }
        if let Some(formula) = self.relation(statement, is_last) {
            self.take_relation(statement, formula);
        } else if self.clause.is_empty() && cues::NO_SOLUTION.is_in(&statement.before) {
            self.take_in_words(statement, Formula::FALSE, is_last);
        } else if self.clause.is_empty() && is_last && cues::ANY_VALUE.is_in(&statement.before) {
            self.take_in_words(statement, Formula::TRUE, is_last);
        }
    }

    /// Takes a statement of the line "every x except 0 and 1". The line is added at its last one.
    fn take_exceptions(&mut self, statement: &Statement) -> bool {
        let script = self.ledger.script;
        let row = script.iter().filter(|it| it.line == statement.line);
        let is_exception = |it: &&Statement| cues::EXCEPT.ends(&it.before);
        let is_about_all =
            row.clone().take_while_inclusive(|it| !is_exception(it)).any(|it| cues::ANY_VALUE.is_in(&it.before));
        let exceptions = row.skip_while(|it| !is_exception(it)).filter(|it| !it.sides().is_empty());
        let excepted = |it: &Statement| {
            let value = it.equation().map(|it| it.1).or(it.expression()).filter(|it| !self.has_unknown(it))?;
            Some(Chain::new((&self.problem.unknowns[0]).into(), Relation::Ne, value.clone()).into())
        };
        let values = exceptions.map(excepted).collect::<Option<Vec<Formula>>>();
        if !is_about_all || values.as_ref().is_some_and(Vec::is_empty) {
            return false;
        }
        if script.get(self.ledger.at + 1).is_none_or(|next| next.line > statement.line) {
            match values.filter(|_| !self.is_system()) {
                Some(values) => self.add(statement, Formula::all(values)),
                None => self.ledger.marks.note(statement.line, Kind::Unreadable, [say!(PartInWords)]),
            }
        }
        true
    }

    /// Takes the augmented matrix of a system.
    fn take_matrix(&mut self, statement: &Statement) -> bool {
        let Some(system) = equations(statement, &self.problem.unknowns).filter(|_| self.is_system()) else {
            return false;
        };
        takes_row_operation(&mut self.ledger);
        if self.is_equivalent_to_question(&system) {
            self.ledger.marks.tick(statement.line, None);
        } else if !self.ledger.marks.has_fault() {
            self.ledger.marks.note(statement.line, Kind::Unclear, [say!(Unproved, &system)]);
        }
        true
    }

    /// Takes the `x = 3` of "check x = 3", "when x = 3" and "x = 3 does not work", or the `x < 0` of a case.
    fn take_label(&mut self, statement: &Statement) -> bool {
        let links = statement.links();
        let is_about_unknown = !links.is_empty()
            && links.iter().all(super::form::is_condition)
            && statement.sides().iter().any(|side| self.has_unknown(side));
        if !is_about_unknown || !self.clause.is_empty() && statement.joint == Joint::Or {
            return false;
        }
        let next = self.ledger.script.get(self.ledger.at + 1).filter(|next| next.line == statement.line);
        let heads_line = next.is_some_and(|next| {
            next.joint == Joint::List && next.is_chain() && !next.links().iter().all(super::form::is_condition)
        });
        let is_tried = statement.mood != Mood::Deduce
            && (cues::CHECK.is_in(&statement.before) || cues::QUALIFIER.ends(&statement.before));
        let is_supposed = statement.mood == Mood::If || is_tried || heads_line || cues::SIGN.is_in(&statement.after);
        let formula = self
            .in_radians(Formula::all(links.iter().map(|link| link.map(|side| self.ledger.names.meaning(side)).into())));
        match statement.equation() {
            Some(_) if !is_supposed && !statement.is_denied() => return false,
            Some(_) if self.is_system() && !statement.is_denied() => {
                self.end_clause();
                let so_far = self.condition.take().filter(|_| matches!(statement.joint, Joint::And | Joint::List));
                self.condition = Some(Formula::all(so_far.into_iter().chain([formula])));
            }
            Some((unknown, _)) => {
                self.end_clause();
                self.ledger.focus =
                    formula.sides().last().map(|value| (unknown.clone(), value.clone())).into_iter().collect();
                self.is_checking = true;
                if statement.is_denied() && !self.is_inequality() {
                    self.reject(formula, statement.line);
                }
            }
            None if is_supposed && statement.mood != Mood::Reason => {
                let parent = self
                    .path(self.nodes.len() - 1)
                    .find(|at| self.nodes[*at].supposed.is_none() && !self.nodes[*at].is_solved)
                    .unwrap_or(0);
                let node = Node::new(statement.line, self.nodes[parent].formula.clone(), parent);
                self.nodes.push(Node { supposed: Some(formula), slip: self.nodes[parent].slip, ..node });
                self.ledger.focus.clear();
            }
            None => return false,
        }
        true
    }

    fn take_relation(&mut self, statement: &Statement, formula: Formula) {
        let relations = || formula.chains().into_iter().map(|chain| ends(chain).1);
        let is_equation = relations().all(|it| matches!(it, Relation::Eq | Relation::Approx));
        let is_domain = !self.is_inequality() && !is_equation && !matches!(statement.says, Says::Formula(_));
        if self.is_inequality() && is_equation && !formula.chains().is_empty() && self.clause.is_empty() {
            self.take_critical_value(statement, &formula);
        } else if is_domain || statement.is_aside || statement.mood == Mood::Reason {
            // A restriction such as `x ≠ 2` is true of every solution, and may rule out values that are found.
            let mut sources = [0, self.nodes.len() - 1].into_iter().flat_map(|at| self.premises(at));
            if sources.any(|source| self.gives(&source, &formula)) {
                self.ledger.marks.tick(statement.line, None);
                self.rejections.extend(self.nodes.iter().any(|it| it.is_solved).then_some((formula, statement.line)));
            } else if !(statement.is_denied() || statement.is_aside && is_equation) {
                self.ledger.marks.note(statement.line, Kind::Unclear, [say!(Unproved, &formula)]);
            }
        } else {
            let is_rejected = statement.is_denied() && !self.is_inequality();
            let is_case = || {
                self.nodes.last().is_some_and(|it| matches!(&it.formula, Formula::Or(all) if all.contains(&formula)))
            };
            match (is_rejected && self.is_solved(&formula), is_rejected && self.clause.is_empty() && is_case()) {
                (false, true) => return self.reject(formula, statement.line),
                (true, _) => self.reject(formula.clone(), statement.line),
                (false, false) => {}
            }
            self.clause.push((self.ledger.at, formula));
        }
    }

    /// An equation in the solving of an inequality finds where the sign can change.
    fn take_critical_value(&mut self, statement: &Statement, equation: &Formula) {
        let last = self
            .nodes
            .iter()
            .rev()
            .filter(|node| !node.is_solved)
            .flat_map(|node| node.formula.chains())
            .take(RECENT_NODES);
        let edges = last.flat_map(Chain::links).flat_map(|(left, _, right)| {
            let poles =
                [left, right].into_iter().flat_map(super::form::divisors).map(|below| (below.clone(), Expr::int(0)));
            let corners = [left, right]
                .into_iter()
                .flat_map(Expr::walk)
                .filter_map(|it| it.as_call(crate::trusted::expr::Function::Abs))
                .map(|it| (it[0].clone(), Expr::int(0)));
            poles.chain(corners).chain([(left.clone(), right.clone())])
        });
        let edges = Formula::any(edges.map(|(left, right)| Chain::new(left, Relation::Eq, right).into()));
        if self.gives(equation, &edges) {
            self.ledger.marks.tick(statement.line, None);
        } else {
            self.ledger.marks.note(statement.line, Kind::Unclear, [say!(Unproved, equation)]);
        }
    }

    /// Takes "there is no solution" or "every x is a solution". Of one case only, they may be a mere remark.
    fn take_in_words(&mut self, statement: &Statement, formula: Formula, is_last: bool) {
        let has_none = || formula == Formula::FALSE && self.gives(&self.problem.formula, &formula);
        let is_answer = is_last && (!self.nodes.iter().any(|node| node.is_solved) || has_none());
        let is_of_case =
            formula == Formula::FALSE && self.premises(self.nodes.len() - 1).iter().any(|it| self.gives(it, &formula));
        if is_answer || is_of_case {
            self.add(statement, formula);
        }
    }

    fn reject(&mut self, value: Formula, line: usize) {
        let denial = value.clone().implies(Formula::FALSE);
        if self.rejections.iter().any(|(old, _)| *old == denial) {
            return;
        }
        let slip = self.nodes.last().and_then(|node| node.slip);
        if self.gives(&self.problem.formula, &denial) {
            self.ledger.marks.tick(line, None);
        } else if slip.is_none() && !self.is_system() && self.gives(&value, &self.problem.formula) {
            self.ledger.marks.note(line, Kind::LostSolution, [say!(Rejects, &value)]);
        } else {
            self.ledger.marks.note(line, Kind::Unclear, [say!(Unproved, &denial)]);
        }
        self.rejections.push((denial, line));
    }

    /// Makes one formula of a line's parts. Between values of one unknown, a comma and "and" both mean "or".
    fn end_clause(&mut self) {
        let (parts, script) = (std::mem::take(&mut self.clause), self.ledger.script);
        let Some(&(first, _)) = parts.first() else { return };
        let letters = |formula: &Formula| {
            formula
                .sides()
                .flat_map(Expr::letters)
                .filter(|it| self.problem.unknowns.contains(it))
                .collect::<std::collections::BTreeSet<_>>()
        };
        let mut cases: Vec<Vec<Formula>> = Vec::new();
        for (at, part) in parts {
            let is_alternative = |case: &Vec<Formula>| match script[at].joint {
                Joint::Or => true,
                _ if self.is_inequality() => {
                    script[at].joint == Joint::List
                        && self.gives(&Formula::all([case[0].clone(), part.clone()]), &Formula::FALSE)
                }
                _ => case.iter().any(|old| letters(old) == letters(&part) && (letters(old).len() < 2)),
            };
            match cases.last_mut() {
                Some(case) if !is_alternative(case) => case.push(part),
                _ => cases.push(vec![part]),
            }
        }
        // In `x = ±2 and y = x`, the last part belongs to both cases.
        let is_shared = self.is_system() && matches!(cases.as_slice(), [one, other] if one.len() != other.len());
        let formula = match cases.as_mut_slice() {
            [one, other] if is_shared => {
                let either = Formula::any([one.pop(), Some(other.remove(0))].into_iter().flatten());
                Formula::all(one.drain(..).chain([either]).chain(other.drain(..)))
            }
            _ => Formula::any(cases.into_iter().map(Formula::all)),
        };
        let is_under_condition =
            |it: &Formula| letters(it) != letters(&formula) && letters(&formula).len() < self.problem.unknowns.len();
        let formula = self
            .condition
            .clone()
            .filter(is_under_condition)
            .map_or(formula.clone(), |condition| condition.implies(formula));
        self.add(&script[first], formula);
    }

    /// Puts a line in the tree.
    fn add(&mut self, statement: &Statement, written: Formula) {
        let (line, last) = (statement.line, self.nodes.len() - 1);
        self.grant_divisors(&written);
        let is_solved = self.is_solved(&written);
        let parent = self.source(&written);
        // `x > 0.333` follows from `3x > 1`, and yet is meant as its rounded solution.
        let is_approximate = written.chains().into_iter().any(|it| match ends(it).1 {
            Relation::Approx => true,
            Relation::Eq => false,
            _ => is_solved,
        });
        let exact = (parent.is_none() || is_approximate).then(|| self.unrounded(&written, line)).flatten();
        let (parent, formula) = exact.map_or((parent, written), |exact| (self.source(&exact), exact));
        let is_miscopied = parent.is_some() && self.crosses_as_miscopied(statement, &formula);
        let mut node = Node::new(line, formula, parent.unwrap_or(last));
        if parent.is_none() {
            node.parent =
                self.open_split(&node.formula, self.nodes[last].is_solved && !self.is_system()).unwrap_or(last);
            let premise = self.premises(node.parent).pop().unwrap_or(Formula::TRUE);
            match self.follows(&premise, &node.formula) {
                Judgement::Fails(failure) => node.loses = Some(failure),
                Judgement::Holds(_) => {}
                Judgement::Open => self.ledger.marks.note(line, Kind::Leap, [say!(Unproved, &node.formula)]),
            }
            node.is_narrower = match &node.formula {
                Formula::Implies(..) => false,
                own if self.is_system() => !self.gives(&Formula::And(vec![premise, own.clone()]), &Formula::FALSE),
                own => self.gives(own, &self.nodes[node.parent].formula),
            };
        }
        let above = &self.nodes[node.parent];
        let is_slip = is_miscopied || (node.loses.is_some() && !node.is_narrower);
        (node.slip, node.supposed) = (above.slip.or(is_slip.then_some(line)), above.supposed.clone());
        (node.is_solved, node.is_equivalence) = (is_solved, statement.joint == Joint::Iff);
        node.is_bare = statement.opens_row && (above.is_bare || above.loses.is_none());
        node.is_conclusion = statement.mood == Mood::Deduce
            || cues::ANSWER.is_in(&statement.before)
            || matches!(statement.says, Says::Formula(_));
        self.nodes.push(node);
    }

    /// The last node that a formula follows from. One that is a case of the line above is not traced further back.
    fn source(&self, formula: &Formula) -> Option<usize> {
        let last = self.nodes.len() - 1;
        let gives = |at: &usize| {
            self.nodes[*at].formula != Formula::FALSE
                && self.premises(*at).iter().any(|premise| self.gives(premise, formula))
        };
        let is_live = |at: &usize| {
            !self.is_system() || *at == 0 || self.nodes[*at].loses.is_some() || self.nodes[last].slip.is_some()
        };
        let is_case = || {
            !self.is_system()
                && self.nodes[last].supposed.is_none()
                && (self.gives(formula, &self.nodes[last].formula) || self.open_split(formula, false).is_some())
        };
        Some(last).filter(gives).or_else(|| {
            (!is_case()).then(|| (1..last).rev().take(RECENT_NODES).chain([0]).filter(is_live).find(gives))?
        })
    }

    /// The node above whose cases so far leave solutions out, if this formula has one of those or a case has just ended.
    fn open_split(&self, formula: &Formula, has_case_ended: bool) -> Option<usize> {
        let last = self.nodes.len() - 1;
        let is_sibling = |at: &usize| {
            let (case, mut cases) = (&self.nodes[*at], self.cases_of(self.nodes[*at].parent));
            let Some(lost) = &case.loses else { return false };
            let has_lost_one = self.ledger.seems(formula.map(|side| super::check::at_point(side, &lost.at)));
            let is_open = || {
                !self.gives(
                    &self.nodes[case.parent].formula,
                    &Formula::any(self.cases_of(case.parent).map(|it| it.formula.clone())),
                )
            };
            (has_lost_one || (has_case_ended && cases.all(|it| it.is_narrower))) && is_open()
        };
        self.path(last).find(is_sibling).map(|at| self.nodes[at].parent)
    }

    /// The lines under a node that leave out some of its solutions.
    fn cases_of(&self, parent: usize) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(move |node| node.parent == parent && node.loses.is_some())
    }
}
