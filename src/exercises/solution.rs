//! Gives a question to its task, and proves the answer as a whole.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::algebra::{
    decimals, division, expand, factorise, fractions, indices, integers, logarithms, partial_fractions, simplify,
    square, surds, template,
};
use super::form::Form;
use super::question::{Goal, Question, Task, Technique};
use super::working::{Lines, Working};
use super::{binomial, calculus, complex, equations, matrices, sequences};
use crate::commands::{Report, Verdict};
use crate::explain::{Method, Part};
use crate::output::render::{Line, Page};
use crate::output::wording::{Language, Wording, say, wording};
use crate::prove;
use crate::terms::shapes::{has_root, is_recurring, is_trigonometric};
use crate::terms::tree::is_calculus;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Approach, Chain, Claim, Condition, Expr, Formula, Function, Node, Relation};
use crate::trusted::kernel::Theorem;

wording! { Say {
    Answer: "*Answer:* {0}", "*Réponse :* {0}";
    Provided: "{0}, provided that {1}", "{0}, pour {1}";
    Constants: "{0}, so {1}", "{0}, d'où {1}";
    NoSolution: "there is no solution", "il n'y a aucune solution";
    Everything: "every value of {0} is a solution", "toute valeur de {0} est solution";
    CommonLogarithm: "Here log is to base 10.", "Ici, log est le logarithme décimal.";
    Doubt: "Note: this is read as {0}. Some would read it as {1}.", "Remarque : on lit {0}. On pourrait aussi lire {1}.";
    OtherMethod: "Note: the working is not {0}, as that method does not fit this question.", "Remarque : la résolution ne se fait pas {0}, car cette méthode ne convient pas ici.";
    NotFound: "No answer was found that could be proved.", "Aucune réponse n'a pu être démontrée.";
    OutOfTime: "Time ran out before an answer was proved.", "Le temps a manqué pour démontrer une réponse.";
    NoValue: "This has no value: some part of it is undefined.", "Cette expression n'a pas de valeur : une de ses parties n'est pas définie.";
    Singular: "The determinant is 0, so the matrix has no inverse.", "Le déterminant est nul : la matrice n'est pas inversible.";
    Irreducible: "No further factor with rational coefficients was found.", "Aucun autre facteur à coefficients rationnels n'a été trouvé.";
    NoLimit: "The limits from the left and from the right are {0} and {1}, so there is no limit.", "Les limites à gauche et à droite sont {0} et {1} : il n'y a pas de limite.";
    NotInForm: "No answer in that form was found.", "Aucune réponse de cette forme n'a été trouvée.";
    NeedsRange: "No complete list of solutions was proved. A trigonometric equation needs a range, such as 0 ≤ x < 2π.", "Aucune liste complète de solutions n'a été démontrée. Une équation trigonométrique demande un intervalle, comme 0 ≤ x < 2π.";
} }

#[derive(Clone, Debug)]
pub enum Answer {
    /// An antiderivative has no constant here. A value is rounded if the question asks for that.
    Value(Expr),
    /// Always exact.
    Solutions(Formula),
}

/// A worked answer, from which both the page and the JSON are made.
#[derive(Clone, Debug)]
pub struct Solution {
    pub task: Task,
    /// Only if the kernel has proved it right and, for an equation, complete.
    pub answer: Option<Answer>,
    /// The conditions, beyond the question's own, without which some line has no value.
    pub provisos: Vec<Condition>,
    pub method: Option<Technique>,
    language: Language,
    parts: Vec<Part<Formula>>,
}

/// The answer, how it is shown, and the theorem behind it; or why there is none.
type Outcome = Result<(Answer, Line, Theorem<Formula>), Wording>;

pub fn solve(question: &Question, language: Language, budget: &Budget) -> Solution {
    let mut working = Working::new(question, language, budget);
    working.parts.push(Part::Sentence(question.statement(&[], language), None));
    if question.has_common_logarithm {
        working.say(Say::CommonLogarithm);
    }
    for [taken, other] in &question.doubts {
        working.say(say!(Doubt, taken, other));
    }
    let opening = working.parts.len();
    let outcome =
        work(&mut working, question).map_err(|why| if budget.spend(0).is_err() { Say::OutOfTime } else { why });
    let provisos = working.needed_provisos();
    let answer = match outcome {
        Ok((answer, shown, theorem)) => {
            if let Some(method) =
                question.method.filter(|asked| working.used != Some(*asked)).and_then(Technique::phrase)
            {
                working.say(say!(OtherMethod, language.line(method)));
            }
            let shown = if provisos.is_empty() {
                shown
            } else {
                language.line(say!(Provided, shown, language.conditions(&provisos)))
            };
            working.parts.push(Part::Sentence(language.line(say!(Answer, shown)), Some(theorem)));
            Some(answer)
        }
        Err(why) => {
            working.parts.truncate(opening);
            if why_no_value(&mut working, &question.goal).is_none() {
                working.say(why);
            }
            None
        }
    };
    working.parts.retain(|part| !matches!(part, Part::Working(steps) if steps.is_empty()));
    Solution { task: question.task, answer, provisos, method: working.used, language, parts: working.parts }
}

fn work(working: &mut Working, question: &Question) -> Outcome {
    let (subject, exact) = match &question.goal {
        Goal::Prove(reading) => {
            let prove::Verdict::Proved(proved) = prove::decide_formula(&reading.value, &working.budget).verdict else {
                return Err(Say::NotFound);
            };
            return Ok((Answer::Solutions(Formula::TRUE), (&reading.value.statement).into(), proved.theorem));
        }
        Goal::Solve { formula, unknowns } => {
            let is_periodic = formula.sides().any(|side| side.has(is_trigonometric));
            let why = if is_periodic && question.conditions.iter().all(|it| it.as_chain().is_none()) {
                Say::NeedsRange
            } else {
                Say::NotFound
            };
            let (solutions, theorem) = equations::solve(working, formula, unknowns).ok_or(why)?;
            let rounded = question.form.and_then(|form| equations::rounded(working, &solutions, form));
            let shown = match () {
                () if solutions == Formula::FALSE => working.line(Say::NoSolution),
                () if question.wants_intervals
                    && let Some(intervals) = equations::as_intervals(&solutions, working.language) =>
                {
                    intervals.into()
                }
                () if solutions == Formula::TRUE => working.line(say!(Everything, working.language.listed(unknowns))),
                () => rounded.as_ref().unwrap_or(&solutions).into(),
            };
            return Ok((Answer::Solutions(solutions), shown, theorem));
        }
        Goal::Term { power, which } => {
            let (value, theorem) = binomial::select(working, power, which).ok_or(Say::NotFound)?;
            return Ok((Answer::Value(value.clone()), value.into(), theorem));
        }
        Goal::Remainder { dividend, divisor } => {
            let (quotient, rest) = division::long_division(working, dividend, divisor).ok_or(Say::NotFound)?;
            let whole = Chain::new(dividend.clone(), Relation::Eq, Expr::mul_all([quotient, divisor.clone()]) + &rest);
            return Ok((Answer::Value(rest.clone()), rest.into(), working.prove(whole).ok_or(Say::NotFound)?));
        }
        Goal::Sequence(given) => sequences::progression(working, given).ok_or(Say::NotFound)?,
        Goal::Value(expr) if let Some(base) = question.template.as_ref().and_then(indices::base_of) => {
            let mut lines = Lines::new(expr);
            indices::as_power_of(working, &mut lines, &base).ok_or(Say::NotInForm)?;
            (expr.clone(), working.chain(None, lines).ok_or(Say::NotFound)?)
        }
        Goal::Value(expr) => value(working, question.task, question.form, expr)?,
    };
    working.provisos.retain(|proviso| !proviso.letters().is_disjoint(&subject.letters()));
    let theorem = working.conclude(Chain::new(subject.clone(), Relation::Eq, exact.clone())).ok_or(Say::NotFound)?;
    let value = match question.form {
        Some(Form::Rounded(precision)) => {
            decimals::round(working, &exact, &exact, precision, Expr::clone).ok_or(Say::NotInForm)?
        }
        _ => exact,
    };
    let mut shown = match subject.node() {
        Node::Antiderivative(_) => Line::from(&value + Expr::from(&working.fresh(&["C", "K"], &subject))),
        _ => Line::from(&value),
    };
    if let Some(template) = &question.template {
        let variables = subject.letters().into_iter().chain(value.letters()).collect();
        let values = template::constants(&working.algebra, template, &value, &variables).ok_or(Say::NotInForm)?;
        working
            .prove_where_defined(Chain::new(template.substitute_all(&values), Relation::Eq, value.clone()))
            .ok_or(Say::NotInForm)?;
        let settings = values.iter().map(|(name, value)| Chain::new(name.into(), Relation::Eq, value.clone()));
        shown = working.line(say!(Constants, shown, working.language.listed(settings)));
    }
    Ok((Answer::Value(value), shown, theorem))
}

/// Writes the working of an expression. Gives what the kernel is to take for it, and its value.
pub(super) fn value(
    working: &mut Working,
    task: Task,
    form: Option<Form>,
    expr: &Expr,
) -> Result<(Expr, Expr), Wording> {
    let found = |value: Option<Expr>| value.map(|value| (expr.clone(), value)).ok_or(Say::NotFound);
    if expr.has(is_calculus) {
        return found(calculus::work_out(working, expr));
    } else if expr.has(|part| matches!(part.node(), Node::Fold(_) | Node::Count(..) | Node::Apply(..))) {
        return sequences::closed_form(working, expr).ok_or(Say::NotFound);
    }
    working.start_integers(expr);
    // This finds where the expression is defined, which every line may then use.
    if working.prove_where_defined(Chain::new(expr.clone(), Relation::Eq, expr.clone())).is_none() {
        let itself = Claim::new(Chain::new(expr.clone(), Relation::Eq, expr.clone()));
        let is_undefined =
            expr.is_closed() && matches!(prove::decide(&itself, &working.budget).verdict, prove::Verdict::Refuted(_));
        return Err(if is_undefined { Say::NoValue } else { Say::NotFound });
    }
    if matrices::has_matrix(expr) {
        return found(matrices::work_out(working, expr));
    }
    let (form, mut lines, length) = (form.unwrap_or(Form::Simplest), Lines::new(expr), working.parts.len());
    let written = match form {
        Form::PrimeFactors => return found(integers::prime_factors(working, lines)),
        Form::PartialFractions => return found(partial_fractions::decompose(working, expr)),
        Form::Fraction | Form::Simplest if is_recurring(expr) => decimals::recurring(working, expr),
        _ if task == Task::Divide => division::divide(working, expr),
        _ => integers::work_out(working, expr),
    };
    if written.is_some() {
        return found(written);
    }
    working.parts.truncate(length);
    rewrite(working, &mut lines, form).ok_or(Say::NotInForm)?;
    let is_checked = !matches!(
        form,
        Form::Simplest | Form::Rounded(_) | Form::PositivePowers | Form::RationalDenominator | Form::Cartesian
    );
    if is_checked && !form.holds(&lines.last, &working.budget) {
        return Err(Say::NotInForm);
    }
    if form == Form::SplitLogarithms {
        let arguments =
            lines.last.walk().filter_map(|part| part.as_call(Function::Ln)?.first()).filter(|it| !it.is_closed());
        let positive = arguments.map(|argument| Condition::new(argument.clone(), Relation::Gt, Expr::int(0)));
        let unstated = positive.filter(|it| !working.conditions.contains(it)).collect_vec();
        working.provisos.extend(unstated);
    }
    let is_binomial =
        form == Form::Expanded && expr.has(|part| matches!(part.node(), Node::Pow(base, _) if base.terms().len() == 2));
    let follows = |asked: &Technique| match asked {
        Technique::Proof(Method::Binomial) => is_binomial,
        _ => {
            (*asked, form) == (Technique::CompletingTheSquare, Form::CompletedSquare)
                || (*asked, form) == (Technique::Factorising, Form::Factorised)
        }
    };
    working.used = working.asked.filter(follows);
    let is_unchanged = lines.moves.is_empty();
    let value = working.chain(None, lines);
    if is_unchanged && form == Form::Factorised {
        working.say(Say::Irreducible);
    }
    found(value)
}

/// Shows why an inverse or a limit does not exist, if that can be proved.
fn why_no_value(working: &mut Working, goal: &Goal) -> Option<()> {
    let Goal::Value(expr) = goal else { return None };
    if let Some(matrix) = matrices::as_inverse(expr) {
        let determinant = Expr::call(Function::Det, [matrix.clone()]);
        let statement = Chain::new(determinant.clone(), Relation::Eq, Expr::int(0));
        working.prove(statement.clone())?;
        matrices::work_out(working, &determinant)?;
        return working.assert(say!(Singular), statement);
    }
    let Node::Limit(limit) = expr.node() else { return None };
    let sides = [Approach::FromBelow, Approach::FromAbove]
        .map(|approach| limit.body.limit(&limit.variable, &limit.to, approach));
    let [left, right] = [working.value_of(&sides[0])?, working.value_of(&sides[1])?];
    (limit.approach == Approach::Real && left != right).then_some(())?;
    sides.iter().try_for_each(|side| calculus::work_out(working, side).map(drop))?;
    working.say(say!(NoLimit, left, right));
    Some(())
}

/// The lines that bring an expression to a form.
fn rewrite(working: &Working, lines: &mut Lines, form: Form) -> Option<()> {
    let is_complex = working.is_complex(&lines.last)
        || lines.last.has(|part| {
            matches!(part.node(), Node::Call(Function::Conj | Function::Re | Function::Im | Function::Arg, _))
        });
    match form {
        _ if is_complex && !matches!(form, Form::Factorised | Form::LinearFactors) => complex::work_out(working, lines),
        Form::Expanded if has_root(&lines.last) => surds::simplify(working, lines),
        Form::Expanded => expand::expand(working, lines),
        Form::Factorised | Form::LinearFactors => factorise::factorise(working, lines),
        Form::CompletedSquare => square::complete(working, lines)?,
        Form::SingleLogarithm => logarithms::combine(working, lines)?,
        Form::SplitLogarithms => logarithms::split(working, lines),
        Form::SingleFraction | Form::Fraction if !lines.last.letters().is_empty() => {
            fractions::single_fraction(working, lines)
        }
        Form::PositivePowers if lines.last.terms().len() == 1 => indices::simplify(working, lines),
        Form::Decimal | Form::Scientific | Form::Fraction | Form::MixedNumber => {
            if decimals::gather_powers_of_ten(working, lines).is_none() {
                simplify::simplify(working, lines);
            }
            decimals::convert(working, lines, form)?;
        }
        _ => simplify::simplify(working, lines),
    }
    Some(())
}

impl Solution {
    pub fn verdict(&self) -> Verdict {
        if self.answer.is_some() { Verdict::Proved } else { Verdict::Unknown }
    }

    /// The closing sentence: the answer, or why there is none.
    pub fn conclusion(&self) -> Line {
        if let Some(Part::Sentence(line, _)) = self.parts.last() { line.clone() } else { Line::default() }
    }

    pub fn page(&self) -> Page {
        let title = self
            .parts
            .first()
            .and_then(|part| if let Part::Sentence(line, _) = part { Some(line.plain()) } else { None });
        Page { title, language: Some(self.language.tag()), blocks: self.parts.iter().map(Part::block).collect() }
            .localised()
    }

    pub fn json(&self) -> Json {
        let answer = self.answer.as_ref().map(|answer| match answer {
            Answer::Value(value) => value.to_string(),
            Answer::Solutions(solutions) => solutions.to_string(),
        });
        json!({
            "verdict": self.verdict().word(),
            "task": self.task.name(),
            "answer": answer,
            "provided": self.provisos.iter().map(Condition::to_string).collect_vec(),
            "method": self.method.map(Technique::name),
            "steps": self.parts.iter().flat_map(Part::json).collect_vec(),
        })
    }

    pub fn report(&self) -> Report {
        Report { verdict: self.verdict(), json: vec![self.json()], page: self.page() }
    }
}
