//! Divisibility: statements that something is a multiple, and whether the working makes that plain to see.

use super::Marker;
use super::working::{Link, Role, Run, Side};
use crate::classroom::proof::cues;
use crate::classroom::proof::form::{degree, signed_terms};
use crate::classroom::proof::notation::congruence;
use crate::classroom::proof::script::{Says, Statement};
use crate::prove::Methods;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Function, Node, Relation};

impl<'a> Marker<'a> {
    /// Takes "… is divisible by 4", about a written subject or about the working so far.
    pub(super) fn take_multiple(
        &mut self,
        statement: &'a Statement,
        subject: Option<&str>,
        divisor: &str,
        remainder: i64,
    ) -> Result<(), String> {
        let first = |text: &str| self.sides(text)?.into_iter().next().ok_or_else(String::new);
        let divisor = first(divisor)?.meant;
        let is_after_and = matches!(&*statement.before, "and" | "et" | "")
            && matches!(self.script[self.at - 1].says, Says::Mention(_));
        let is_part = cues::PART_OF_SUBJECT.is_in(&statement.before)
            || (is_after_and && cues::PART_OF_SUBJECT.is_in(&self.sentence_words()));
        let side = match subject {
            Some(_) if is_part => return Ok(()),
            Some(subject) => first(subject)?,
            // Words such as "both parts" have no one subject, and so a remark without one is only checked in numbers.
            None => match self.tail.map(|at| self.runs[at].last()) {
                Some(last)
                    if last.meant.letters().is_empty()
                        && self.example.is_some()
                        && cues::PRONOUN.is_in(&statement.before) =>
                {
                    last.clone()
                }
                _ => return Ok(()),
            },
        };
        let asserted = congruence(&side.meant, &Expr::int(remainder), &divisor);
        if let Some(unknown) = side.meant.letters().into_iter().find(|letter| !self.letters.contains(letter)) {
            return Err(format!("it is not clear what {unknown} stands for"));
        }
        if let Some(example) = self.example.filter(|_| side.meant.letters().is_empty()) {
            self.examples[example].worked = Some(statement.line);
            self.checked_values.push(side.meant.clone());
            self.report_failure(statement, &asserted, None);
        } else if self.is_goal_subject(&asserted.rest[0].1) && self.sampler.agree(&divisor, &self.goal().first) {
            let is_shown =
                self.is_visible_multiple(&side.written.plus(-remainder), &divisor) && side.written != side.meant;
            if !is_shown || !self.is_reached() {
                self.state_goal(statement, &asserted, false);
            }
        } else if self.is_visible_multiple(&side.written.plus(-remainder), &divisor)
            || self.check(statement, &asserted, None)
        {
            self.known.facts.push(asserted);
        }
        Ok(())
    }

    /// Whether this is the number that the goal calls a multiple.
    pub(super) fn is_goal_subject(&self, expr: &Expr) -> bool {
        matches!(self.goal().as_link(), Some((_, Relation::Divides, subject)) if self.sampler.agree(expr, subject))
            && (self.hypothesis.is_some() || !self.is_induction)
    }

    /// Whether the working shows the subject as a sum of plain multiples of the divisor.
    pub(super) fn shows_multiple(&self, subject: &Expr, divisor: &Expr, runs: &[Run]) -> bool {
        // What is left of the subject after the head of a run must be a constant, or else itself a multiple.
        let left_over = |head: &Expr| {
            let rest = subject - head;
            self.sampler.constant(&rest).or_else(|| self.is_known_multiple(&rest, divisor).then(|| 0.into()))
        };
        let shows = |run: &Run| {
            let is_equal = |link: &&Link| {
                link.relation == Relation::Eq
                    && link.role != Role::Goal
                    && link.modulus.as_ref().is_none_or(|it| self.sampler.agree(it, divisor))
            };
            let equal = run.links.iter().take_while(is_equal).map(|link| &link.right);
            let is_congruence = run.links.len() > 1 && run.links.iter().any(|link| link.modulus.is_some());
            let is_subject = |side: &Side| {
                self.sampler.ratio(&(&run.head.meant - &side.meant), subject).is_some_and(|it| it.abs().is_one())
            };
            if is_congruence && equal.clone().any(is_subject) {
                return true;
            }
            left_over(&run.head.meant).is_some_and(|rest| {
                let head = Some(&run.head)
                    .filter(|head| head.written != head.meant && !head.is_label() && !run.links.is_empty());
                head.into_iter()
                    .chain(equal)
                    .any(|side| self.is_visible_multiple(&(&side.written + Expr::number(&rest)), divisor))
            })
        };
        runs.iter().filter(|run| !run.head.meant.letters().is_empty()).any(shows)
            || self.has_coprime_factors(subject, divisor)
    }

    /// Whether the lines say that the subject is a multiple of 2 and of 3, where 6 is wanted.
    fn has_coprime_factors(&self, subject: &Expr, divisor: &Expr) -> bool {
        let known = self
            .multiples()
            .filter(|(_, multiple)| self.sampler.agree(multiple, subject))
            .filter_map(|(by, _)| by.as_number());
        let common = known
            .fold(Rational::from(1), |common, by| if by.is_zero() { common } else { &common * &by / common.gcd(&by) });
        divisor
            .as_number()
            .is_some_and(|divisor| !divisor.is_zero() && !divisor.is_one() && (common / divisor).is_integer())
    }

    /// Each divisor and multiple that is given, assumed or shown.
    fn multiples(&self) -> impl Iterator<Item = (&Expr, &Expr)> {
        let all = self.known.conditions.iter().chain(&self.known.hypotheses).chain(&self.known.facts);
        all.filter_map(Chain::as_link).filter(|link| link.1 == Relation::Divides).map(|link| (link.0, link.2))
    }

    /// Whether the expression is a whole number of times something that is known to be a multiple.
    pub(super) fn is_known_multiple(&self, expr: &Expr, divisor: &Expr) -> bool {
        self.multiples().any(|(by, multiple)| {
            let times = self.sampler.ratio(expr, multiple).filter(Rational::is_integer);
            times.zip(self.sampler.ratio(by, divisor)).is_some_and(|(times, ratio)| (times * ratio).is_integer())
        })
    }

    /// Whether each term has the divisor as a factor: by its coefficient, or by a factor that is a known multiple.
    fn is_visible_multiple(&self, written: &Expr, divisor: &Expr) -> bool {
        let (constants, terms): (Vec<_>, Vec<_>) =
            signed_terms(written).into_iter().partition(|term| term.letters().is_empty());
        let constant = Expr::add_all(constants);
        let is_multiple =
            |term: &Expr| self.sampler.constant(&(term / divisor)).is_some_and(|quotient| quotient.is_integer());
        let meant = |part: &Expr| part.substitute_all(&self.names);
        let (plain, others): (Vec<_>, Vec<_>) = terms.into_iter().partition(|term| self.has_factor(term, divisor));
        let rest = meant(&Expr::add_all(others.iter().cloned()));
        let is_stated =
            |rest: &Expr| self.is_known_multiple(rest, divisor) && !(plain.is_empty() && self.is_goal_subject(rest));
        (others.is_empty() && is_multiple(&constant))
            || is_stated(&(&rest + &constant))
            || (is_stated(&rest) && is_multiple(&constant))
    }

    fn has_factor(&self, term: &Expr, divisor: &Expr) -> bool {
        let parts = match term.node() {
            Node::Neg(inner) => return self.has_factor(inner, divisor),
            _ => flat_factors(term),
        };
        let meant = |part: &Expr| part.substitute_all(&self.names);
        let (numbers, others): (Vec<_>, Vec<_>) = parts.into_iter().partition(|part| part.letters().is_empty());
        let Some(coefficient) = self.sampler.constant(&Expr::mul_all(numbers)).filter(Rational::is_integer) else {
            return false;
        };
        if !others.iter().all(|part| self.is_whole(part)) {
            return false;
        }
        let Some(number) = divisor.as_number().filter(|number| !number.is_zero()) else {
            return others.iter().any(|part| {
                self.sampler.ratio(part, divisor).is_some_and(|it| it.is_integer())
                    || self.is_known_multiple(&meant(part), divisor)
            });
        };
        let missing = Expr::number(&(&number / number.gcd(&coefficient)));
        let rest = Expr::mul_all(others.iter().cloned());
        let is_said_to_be = || {
            let fact = Chain::new(missing.clone(), Relation::Divides, meant(&rest));
            let is_product = others.len() > 1 || missing.as_i64() == Some(2);
            is_product
                && degree(&rest).is_some()
                && self.says_from(0, cues::PARITY)
                && self.known.proves(&fact, &[], Methods::All)
        };
        missing.as_i64() == Some(1)
            || self.is_known_multiple(&meant(&rest), &missing) && !self.is_goal_subject(&meant(term))
            || others.iter().any(|part| {
                self.is_known_multiple(&meant(part), &missing)
                    || (matches!(part.node(), Node::Add(_)) && self.is_visible_multiple(part, &missing))
            })
            || is_said_to_be()
    }

    /// Whether the form of an expression shows that it is an integer.
    pub(super) fn is_whole(&self, written: &Expr) -> bool {
        match written.node() {
            Node::Number(value) => value.is_integer(),
            Node::Letter(letter) => self.known.integers.contains(letter),
            Node::Add(_) | Node::Mul(_) | Node::Neg(_) => {
                written.children().into_iter().all(|part| self.is_whole(part))
            }
            Node::Pow(base, exponent) => {
                let is_counted = Chain::new(exponent.substitute_all(&self.names), Relation::Ge, Expr::int(0));
                self.is_whole(base) && self.is_whole(exponent) && self.known.failure_given(&is_counted, &[]).is_none()
            }
            Node::Call(function, _) => {
                matches!(function, Function::Factorial | Function::Binomial | Function::Fib | Function::Lucas)
            }
            Node::Apply(name, _) => {
                let is_integral = |part: &Expr| {
                    !matches!(part.node(), Node::Div(..) | Node::Call(..))
                        && part.as_number().is_none_or(|it| it.is_integer())
                };
                self.known
                    .definitions
                    .iter()
                    .filter(|clause| clause.name == *name)
                    .all(|clause| clause.body.walk().all(is_integral))
            }
            _ => false,
        }
    }
}

fn flat_factors(term: &Expr) -> Vec<Expr> {
    if let Node::Mul(parts) = term.node() { parts.iter().flat_map(flat_factors).collect() } else { vec![term.clone()] }
}
