//! A question, once it is understood.

use super::values::with_values;
use crate::exercises::form::Form;
use crate::explain::Method;
use crate::output::wording::Language;
use crate::read::Reading;
use crate::terms::tree::is_pending;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Condition, Definition, Expr, Formula, Name};

#[derive(Clone, Debug)]
pub struct Question {
    pub task: Task,
    pub goal: Goal,
    /// The expression as it was asked for, such as `AB` or `f(3)`, where given values have been put into the goal.
    pub asked: Option<Expr>,
    pub definitions: Vec<Definition>,
    pub conditions: Vec<Condition>,
    /// The method that the question names.
    pub method: Option<Technique>,
    /// The substitution that it gives for an integral, as the new letter and its value.
    pub substitution: Option<(Name, Expr)>,
    /// The form that the answer must have.
    pub form: Option<Form>,
    /// Whether the form is asked for in so many words, and is not just the usual one.
    pub is_form_stated: bool,
    /// A form with constants to be found, such as `a + b√2`.
    pub template: Option<Expr>,
    /// Whether the solutions are to be written as intervals.
    pub wants_intervals: bool,
    pub marks: Option<u32>,
    pub language: Language,
    /// Whether `log` with no base was taken to base 10.
    pub has_common_logarithm: bool,
    /// Each part that people read in two ways: as it was taken, and the other way.
    pub doubts: Vec<[Formula; 2]>,
}

/// What is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Prove,
    Evaluate,
    Simplify,
    Expand,
    Factorise,
    Divide,
    CompleteSquare,
    PartialFractions,
    Rationalise,
    Round,
    Solve,
    Rearrange,
    NthTerm,
    Sum,
    BinomialTerm,
    Count,
    Differentiate,
    Integrate,
    Limit,
}

/// The mathematics of a question.
#[derive(Clone, Debug)]
pub enum Goal {
    Prove(Box<Reading<Claim<Formula>>>),
    /// An expression to work out, or to write in another form.
    Value(Expr),
    Solve {
        formula: Formula,
        unknowns: Vec<Name>,
    },
    Sequence(Progression),
    /// What is left when one polynomial is divided by another.
    Remainder {
        dividend: Expr,
        divisor: Expr,
    },
    /// Some of the expansion of a power of a bracket.
    Term {
        power: Expr,
        which: Selection,
    },
}

/// A sequence that is given by its first terms.
#[derive(Clone, Debug)]
pub struct Progression {
    pub terms: Vec<Expr>,
    /// The kind that the question says it is.
    pub growth: Option<Growth>,
    /// Whether the sum of the terms up to `position` is wanted, rather than the term there.
    pub is_summed: bool,
    /// A number, a letter or infinity.
    pub position: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    Arithmetic,
    Geometric,
    Quadratic,
}

#[derive(Clone, Debug)]
pub enum Selection {
    /// Counted from 1.
    Position(i64),
    First(i64),
    /// The coefficient of this product of letters, which is 1 for the constant term.
    Coefficient(Expr),
    TermIn(Expr),
}

/// A method that a question can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    Proof(Method),
    Factorising,
    CompletingTheSquare,
    QuadraticFormula,
    Elimination,
    Substitution,
    Parts,
    FirstPrinciples,
    LongDivision,
    Euclid,
    PrimeFactors,
    LHopital,
}

impl Form {
    /// The task that asking for this form sets, where it has a name of its own.
    pub fn task(self) -> Option<Task> {
        match self {
            Self::Expanded | Self::SplitLogarithms => Some(Task::Expand),
            Self::Factorised | Self::LinearFactors | Self::PrimeFactors => Some(Task::Factorise),
            Self::PartialFractions => Some(Task::PartialFractions),
            Self::CompletedSquare => Some(Task::CompleteSquare),
            Self::RationalDenominator => Some(Task::Rationalise),
            Self::Rounded(_) => Some(Task::Round),
            _ => None,
        }
    }
}

impl Question {
    /// The form that an answer lacks, whatever its value, or nothing if it is finished.
    pub fn form_fault(&self, answer: &Expr, budget: &Budget) -> Option<Form> {
        let form = self.form.unwrap_or(Form::Simplest);
        // A derivative or a formula may be left in any form, so long as the work is done.
        let is_free =
            matches!(self.task, Task::Differentiate | Task::Integrate | Task::NthTerm | Task::Sum | Task::Count)
                && form == Form::Simplest
                && !answer.letters().is_empty();
        let holds = if is_free { !answer.has(is_pending) } else { form.holds(answer, budget) };
        (!holds).then_some(form)
    }

    /// The same question about other expressions. Where values are given, it is those that change.
    pub fn map(&self, change: &mut dyn FnMut(&Expr) -> Expr) -> Self {
        let definitions: Vec<_> =
            self.definitions.iter().map(|it| Definition { body: change(&it.body), ..it.clone() }).collect();
        let asked = self.asked.clone().filter(|_| !definitions.is_empty());
        let goal = match (&self.goal, &asked) {
            (Goal::Value(_), Some(asked)) => Goal::Value(with_values(asked, &definitions)),
            (Goal::Value(expr), None) => Goal::Value(change(expr)),
            (Goal::Solve { formula, unknowns }, _) => {
                Goal::Solve { formula: formula.map(change), unknowns: unknowns.clone() }
            }
            (Goal::Term { power, which }, _) => Goal::Term { power: change(power), which: which.clone() },
            (Goal::Sequence(own), _) => {
                Goal::Sequence(Progression { terms: own.terms.iter().map(change).collect(), ..own.clone() })
            }
            (Goal::Remainder { dividend, divisor }, _) => {
                Goal::Remainder { dividend: change(dividend), divisor: change(divisor) }
            }
            (Goal::Prove(_), _) => return self.clone(),
        };
        Self { goal, asked, definitions, doubts: Vec::new(), ..self.clone() }
    }
}

impl Task {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Prove => "prove",
            Self::Evaluate => "evaluate",
            Self::Simplify => "simplify",
            Self::Expand => "expand",
            Self::Factorise => "factorise",
            Self::Divide => "divide",
            Self::CompleteSquare => "complete-the-square",
            Self::PartialFractions => "partial-fractions",
            Self::Rationalise => "rationalise",
            Self::Round => "round",
            Self::Solve => "solve",
            Self::Rearrange => "rearrange",
            Self::NthTerm => "nth-term",
            Self::Sum => "sum",
            Self::BinomialTerm => "binomial-term",
            Self::Count => "count",
            Self::Differentiate => "differentiate",
            Self::Integrate => "integrate",
            Self::Limit => "limit",
        }
    }
}

impl Technique {
    pub fn name(self) -> &'static str {
        match self {
            Self::Proof(method) => method.name(),
            Self::Factorising => "factorising",
            Self::CompletingTheSquare => "completing-the-square",
            Self::QuadraticFormula => "quadratic-formula",
            Self::Elimination => "elimination",
            Self::Substitution => "substitution",
            Self::Parts => "parts",
            Self::FirstPrinciples => "first-principles",
            Self::LongDivision => "long-division",
            Self::Euclid => "euclid",
            Self::PrimeFactors => "prime-factors",
            Self::LHopital => "l-hopital",
        }
    }
}
