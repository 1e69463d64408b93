//! Marks the working out of an expression: simplifying, factorising, a derivative, an integral or a limit.

use super::form::is_condition;
use super::ledger::{Ledger, Side, Step};
use super::marks::Kind;
use super::notation::DIFFERENTIAL;
use super::row_operations::takes_row_operation;
use super::script::{Joint, Mood, Sign, Statement};
use super::wording::Say;
use super::{cues, progression};
use crate::exercises::{Form, Goal, Question};
use crate::output::wording::say;
use crate::trusted::expr::{Expr, Look, Name, Node};
use crate::working::Effort;

const CONSTANTS: [&str; 4] = ["C", "c", "K", "k"];

/// `value` is what the question asks for, and `rounded` its proved value to the digits that the question wants.
pub fn mark(mut ledger: Ledger, question: &Question, value: &Expr, rounded: Option<&Expr>, line: usize) {
    let calculus = value.walk().find_map(|part| match part.node() {
        Node::Derivative(it) => Some((it.variable.clone(), Some(it.body.clone()))),
        Node::Antiderivative(it) => Some((it.variable.clone(), None)),
        Node::Integral(it) => Some((it.variable.clone(), None)),
        _ => None,
    });
    if let Some((variable, body)) = calculus {
        ledger.names.letters.insert(variable.clone());
        ledger.subject = body.map(|body| (body, variable.clone()));
        ledger.integrated = crate::working::has_antiderivative(value).then(|| variable.clone());
        ledger.names.letters.extend(CONSTANTS.map(Name::from).into_iter().filter(|_| ledger.integrated.is_some()));
        ledger.names.variable = Some(variable);
    }
    if let Goal::Sequence(progression) = &question.goal {
        progression::name_step(&mut ledger, &progression.terms);
    }
    ledger.labels = vec![[value.clone(), value.clone()]];
    ledger.start_from(value, line);
    for (at, statement) in ledger.script.iter().enumerate() {
        ledger.at = at;
        if !statement.is_qualifier() && !takes_condition(&mut ledger, statement) && !takes_row_operation(&mut ledger) {
            take(&mut ledger, statement, value, rounded);
        }
    }
    ledger.focus.clear();
    let last_stray = ledger.strays.last().map(|stray| stray.step.clone());
    ledger.check_strays(true);
    let main =
        ledger.steps.iter().filter(|step| ledger.main_runs.contains(&step.run) && matches!(step.sign, Sign::Is(_)));
    let last_line =
        main.clone().chain(last_stray.iter().filter(|_| ledger.marks.has_fault())).map(|step| step.line).max();
    let answers = main
        .chain(&last_stray)
        .filter(|step| Some(step.line) == last_line)
        .map(|step| step.right.clone())
        .collect::<Vec<_>>();
    check_answer(&mut ledger, question, value, &answers, last_line);
    if let (Goal::Sequence(progression), false) = (&question.goal, ledger.marks.has_fault()) {
        progression::query_first_term(&mut ledger, &progression.terms);
        progression::query_numbered_terms(&mut ledger, question, progression);
    }
}

/// Takes "for x ≠ 1", and the "when x = 0" before a new bound.
fn takes_condition(ledger: &mut Ledger, statement: &Statement) -> bool {
    let links = statement.links();
    if ledger.at > 0 && ledger.script[ledger.at - 1].line < statement.line {
        ledger.focus.clear();
    }
    let is_known = statement.sides().iter().all(|side| ledger.names.new_letters(side).is_empty());
    let is_about_letter =
        statement.sides().iter().flat_map(|side| side.letters()).all(|letter| ledger.names.letters.contains(&letter));
    let leads_on = ledger
        .script
        .get(ledger.at + 1)
        .is_some_and(|next| next.line == statement.line && next.joint == Joint::Implies);
    let is_supposed = statement.mood == Mood::If
        || cues::QUALIFIER.ends(&statement.before)
        || cues::CHECK.is_in(&statement.before)
        || leads_on
        // No letter of the question has one value throughout, so "Base case, n = 1" can only be a label.
        || (statement.equation().is_some() && !statement.opens_row && statement.mood != Mood::Deduce);
    let is_restriction = statement.equation().is_none() || is_supposed;
    if links.is_empty() || !links.iter().all(is_condition) || !is_known || !is_about_letter || !is_restriction {
        return false;
    }
    if let Some((letter, value)) = statement.equation() {
        ledger.focus = vec![(letter.clone(), value.clone())];
    }
    ledger.marks.tick(statement.line, None);
    true
}

fn take(ledger: &mut Ledger, statement: &Statement, value: &Expr, rounded: Option<&Expr>) {
    // After `dv = …`, a first line for `v` must fit it.
    let head = statement.equation().map(|(letter, _)| letter).filter(|letter| ledger.names.is_new(letter));
    let differential = head.and_then(|letter| ledger.names.value(&format!("{DIFFERENTIAL}{letter}"))).cloned();
    let steps = ledger.read(std::slice::from_ref(value));
    for (place, step) in steps.iter().enumerate() {
        if let Some((differential, variable)) =
            differential.as_ref().zip(ledger.names.variable.clone()).filter(|_| place == 0)
        {
            let rate = Side::plain(&step.right.meant.derivative(&variable, &Expr::int(1)));
            ledger.check(&ledger.step(rate, &Sign::EQUALS, Side::plain(differential), step.run), Effort::Anything);
        } else if let Some(start) = false_start(ledger, step, value).filter(|_| place == 0) {
            ledger.check(&start, Effort::Anything);
            ledger.main_runs.push(step.run);
            ledger.marks.tick(step.line, None);
        } else if is_general_term(ledger, step, value) {
            ledger
                .check(&ledger.step(Side::plain(value), &Sign::EQUALS, step.right.clone(), step.run), Effort::Anything);
        } else if is_running(ledger, step, place + 1 < steps.len())
            || (rounded.is_some_and(|it| ledger.sampler.agree(it, &step.right.meant))
                && ledger.seem_equal(value, &step.left.meant))
        {
            ledger.marks.tick(step.line, None);
        } else {
            ledger.check(step, Effort::Anything);
        }
    }
}

/// Where a chain comes to the question's value only on its second line, the step from the question to its first.
fn false_start(ledger: &Ledger, step: &Step, value: &Expr) -> Option<Step> {
    let is_second = ledger.steps.iter().filter(|it| it.run == step.run && it.line < step.line).all(Step::is_definition);
    let is_mended = || ledger.seem_equal(value, &step.right.meant) && !ledger.seem_equal(value, &step.left.meant);
    let above =
        ledger.script[..ledger.at].iter().rfind(|it| !it.is_aside && it.sides().last() == Some(&&step.left.written))?;
    (step.is_equation()
        && ledger.statement().continues()
        && !ledger.main_runs.contains(&step.run)
        && is_second
        && is_mended())
    .then(|| Step { line: above.line, ..ledger.step(Side::plain(value), &Sign::EQUALS, step.left.clone(), usize::MAX) })
}

/// Whether this is the last `uₙ = …` of working that is asked for a formula in `n`. It only looks like a definition.
fn is_general_term(ledger: &Ledger, step: &Step, value: &Expr) -> bool {
    let Node::Apply(_, index) = step.left.written.node() else { return false };
    step.is_definition()
        && matches!(step.left.written.look(), Look::Subscript)
        && index.iter().all(|it| it.as_letter().is_some_and(|letter| value.mentions(letter)))
        && !ledger.script[ledger.at + 1..].iter().any(|it| it.is_chain() && !it.is_aside)
}

/// Whether the `=` of a side calculation only carries a result on, as the first does in `2 × 3 = 6 + 1 = 7`.
fn is_running(ledger: &Ledger, step: &Step, goes_on: bool) -> bool {
    let operands = std::iter::successors(Some(&step.right.meant), |part| match part.node() {
        Node::Add(parts) | Node::Mul(parts) => parts.first(),
        Node::Div(top, _) => Some(top),
        _ => None,
    });
    let is_carried = || operands.skip(1).any(|first| ledger.sampler.agree(first, &step.left.meant));
    goes_on && step.is_equation() && step.is_closed() && !ledger.main_runs.contains(&step.run) && is_carried()
}

/// `answers` are the sides that the main working ends with, on its last line.
fn check_answer(ledger: &mut Ledger, question: &Question, value: &Expr, answers: &[Side], line: Option<usize>) {
    let is_own = |side: &Side| side.written.letters().iter().all(|letter| ledger.names.value(letter).is_none());
    let lacks =
        |side: &Side| if is_own(side) { question.form_fault(&side.meant, ledger.budget) } else { Some(Form::Simplest) };
    let is_finite = |side: &Side| {
        !side.meant.terms().iter().flat_map(Expr::walk).take(2).any(|part| *part.node() == Node::Infinity)
    };
    let lacking = answers.iter().map(|side| lacks(side).filter(|_| is_finite(side))).collect::<Option<Vec<_>>>();
    ledger.marks.is_finished = lacking.is_none();
    match (lacking.as_deref(), answers.last()) {
        _ if ledger.marks.has_fault() => {}
        (Some([.., form]), _) if *form != Form::Simplest => {
            let lack = ledger.marks.language.line(form.lack(ledger.marks.language));
            ledger.marks.note(None, Kind::Unfinished, [say!(LacksForm, lack)]);
        }
        (Some(_), _) | (_, None) => ledger.marks.note(None, Kind::Unfinished, [say!(Unfinished)]),
        (None, Some(answer)) => {
            // The last chain may have started afresh from something that only seemed equal to the question.
            let last_run = ledger.steps.iter().rfind(|step| ledger.main_runs.contains(&step.run)).map(|step| step.run);
            let first = ledger.steps.iter().find(|step| Some(step.run) == last_run).map(|step| step.left.clone());
            let start = first.map(|first| ledger.step(Side::plain(value), &Sign::EQUALS, first, 0));
            if start.is_some_and(|it| {
                it.left.meant != it.right.meant && !ledger.proves(it.asserted.clone(), &[], Effort::Anything)
            }) {
                ledger.marks.note(None, Kind::Unclear, [say!(AnswerUnconfirmed)]);
            }
            if ledger.integrated.is_some() && !CONSTANTS.iter().any(|constant| answer.written.mentions(constant)) {
                ledger.marks.remark(line, say!(NoConstant));
            }
        }
    }
}
