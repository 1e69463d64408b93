//! Whether the working reaches the goal. Every line of a sound proof is true and so is the goal, so this is a matter of
//! form: a chain of lines must lead there.

use itertools::Itertools;

use super::Proof;
use crate::classroom::proof::cues;
use crate::classroom::proof::form::{self, alike, copies, degree, is_plainly_not_negative};
use crate::classroom::proof::ledger::Step;
use crate::classroom::proof::script::{Sign, says_from};
use crate::forms;
use crate::terms::links::{composed, ends, gap, negated, same_link};
use crate::terms::tree::has_fold;
use crate::trusted::expr::{Chain, Expr, Node, Relation};
use crate::working::{Effort, Judgement};

/// The inequalities, counted from the last, that may be added up to give the goal.
const RECENT_INEQUALITIES: usize = 14;

impl Proof<'_> {
    fn is_alike(&self, one: &Expr, other: &Expr) -> bool {
        alike(one, other, &self.ledger.sampler)
    }

    /// Whether two links have the same values on their sides, or multiples that differ by a multiple.
    pub(super) fn says_the_same(&self, link: &Chain, model: &Chain) -> bool {
        let sampler = &self.ledger.sampler;
        let differs_by =
            |divisor: &Expr, gap: Expr| sampler.constant(&(gap / divisor)).is_some_and(|it| it.is_integer());
        match (ends(link), ends(model)) {
            ((by, Relation::Divides, one), (own, Relation::Divides, other)) => {
                sampler.agree(by, own) && differs_by(by, one - other)
            }
            _ => same_link(link, model, |one, other| sampler.agree(one, other)),
        }
    }

    /// The link of the goal that this one copies out.
    pub(super) fn goal_link(&self, link: &Chain) -> Option<Chain> {
        let sampler = &self.ledger.sampler;
        let is_it = |goal: &&Chain| match ends(goal).1 {
            Relation::Divides => self.says_the_same(link, goal),
            _ => same_link(link, goal, |one, other| copies(one, other, sampler)),
        };
        self.goal.links.iter().find(is_it).cloned().filter(|_| !self.is_by_contradiction())
    }

    pub(super) fn is_reached(&self) -> bool {
        if self.is_by_contradiction() {
            let is_absurd = |link: &Chain| {
                let opposite = negated(link);
                let is_shown = self
                    .ledger
                    .facts
                    .iter()
                    .any(|fact| same_link(fact, &opposite, |one, other| self.is_alike(one, other)));
                is_shown || (self.is_truism(&opposite) && self.ledger.proves(opposite.clone(), &[], Effort::Anything))
            };
            return self.cases.contrary.iter().skip(1).any(is_absurd);
        }
        let mut reached = self.goal.links.iter().map(|link| self.reaches(link));
        if self.goal.is_any { reached.any(|it| it) } else { reached.all(|it| it) }
    }

    pub(super) fn reaches(&self, goal: &Chain) -> bool {
        match (ends(goal), gap(goal)) {
            _ if self.drawn.contains(goal) => true,
            ((divisor, Relation::Divides, subject), _) => self.shows_multiple(subject, divisor),
            ((left, Relation::Eq, right), _) => {
                let (from_left, from_right) = (self.equal_forms(left), self.equal_forms(right));
                let is_zero = |it: &Chain| {
                    ends(it).1 == Relation::Eq
                        && ends(it).2.as_i64() == Some(0)
                        && self.is_alike(&it.first, &(left - right))
                };
                let meets = |(one, other): (&Expr, &Expr)| self.is_alike(one, other);
                (from_left.len() + from_right.len() > 2 && from_left.iter().cartesian_product(&from_right).any(meets))
                    || self.stretches().iter().any(is_zero)
            }
            (_, Some((wanted, is_strict))) => {
                self.shows_gap(goal, &wanted, is_strict) || self.shows_squares(&wanted, is_strict)
            }
            _ => false,
        }
    }

    /// Every expression that the working joins to this one by equations.
    pub(super) fn equal_forms(&self, start: &Expr) -> Vec<Expr> {
        let equations = self.working.iter().filter(|step| step.is_equation());
        let mut waiting = equations.map(|step| [&step.left.meant, &step.right.meant]).collect_vec();
        let (mut forms, mut done) = (vec![start.clone()], 0);
        while let Some(form) = forms.get(done).cloned() {
            let touching = waiting.extract_if(.., |sides| sides.iter().any(|side| self.is_alike(side, &form)));
            forms.extend(touching.flatten().cloned().collect_vec());
            done += 1;
        }
        forms
    }

    /// What each stretch of a chain says of its two ends.
    pub(super) fn stretches(&self) -> Vec<Chain> {
        let mut found = Vec::new();
        for (start, from) in self.working.iter().enumerate() {
            let mut so_far = Relation::Eq;
            for step in self.working[start..].iter().filter(|step| step.run == from.run) {
                let Sign::Is(relation) = step.sign else { break };
                let Some(relation) = composed(so_far, relation) else { break };
                found.push(Chain::new(from.left.meant.clone(), relation, step.right.meant.clone()));
                so_far = relation;
            }
        }
        found
    }

    /// Whether up to three of the inequalities that were shown add up to the one that is wanted.
    fn shows_gap(&self, goal: &Chain, wanted: &Expr, is_strict: bool) -> bool {
        let (sampler, stretches) = (&self.ledger.sampler, self.stretches());
        let shown = stretches
            .iter()
            .filter_map(gap)
            .unique_by(|(gap, is_strict)| (sampler.values(gap), *is_strict))
            .collect_vec();
        let recent = &shown[shown.len().saturating_sub(RECENT_INEQUALITIES)..];
        let gives = |parts: Vec<&(Expr, bool)>| {
            let total = Expr::add_all(parts.iter().map(|(gap, _)| gap.clone()));
            let is_strict_enough = !is_strict || parts.iter().any(|(_, is_strict)| *is_strict);
            (is_strict_enough && sampler.ratio(wanted, &total).is_some_and(|ratio| ratio.is_positive()))
                || sampler.constant(&(wanted - total)).is_some_and(|spare| spare.is_positive())
        };
        let equality = Chain::new(goal.first.clone(), Relation::Eq, ends(goal).2.clone());
        (1..=3).any(|count| recent.iter().combinations(count).any(gives))
            || (!is_strict
                && stretches.iter().any(|it| same_link(it, &equality, |one, other| self.is_alike(one, other))))
    }

    /// Whether the gap between the sides is written as squares and a number, and words say what its sign then is.
    fn shows_squares(&self, wanted: &Expr, is_strict: bool) -> bool {
        let is_plain = |form: &Expr| {
            let has_room = form.terms().iter().any(|term| term.as_number().is_some_and(|it| it.is_positive()));
            is_plainly_not_negative(form) && (has_room || !is_strict) && self.ledger.sampler.agree(form, wanted)
        };
        says_from(self.ledger.script, 0, cues::SIGN)
            && self.working.iter().any(|step| step.is_equation() && is_plain(&step.right.meant))
    }

    /// Whether a link of the goal that is stated after some working is drawn from that working.
    pub(super) fn is_drawn(&self, step: &Step, goal: &Chain) -> bool {
        let ledger = &self.ledger;
        let is_true = || ledger.proves(goal.clone(), &[], Effort::Anything);
        match ends(goal) {
            (divisor, Relation::Divides, subject) => {
                let shown = &step.left.written - &step.right.written;
                let is_plain = matches!(step.sign, Sign::Multiple(_))
                    && !step.left.is_label()
                    && self.is_visible_multiple(&shown, divisor);
                let is_product = |form: &Expr| form::factors(form).len() > 1 && degree(form).is_some();
                let is_argued = says_from(ledger.script, 0, cues::ARGUMENT)
                    && self.induction.is_none()
                    && self.equal_forms(subject).iter().skip(1).any(is_product);
                let has_congruence = self.induction.is_none()
                    && self.working.iter().any(|it| it.sign == Sign::Congruent(divisor.clone()));
                (is_plain || is_argued || has_congruence) && is_true()
            }
            _ if self.working.is_empty() => false,
            _ if self.induction.is_none() && goal.sides().any(has_fold) && self.is_common_knowledge(goal) => is_true(),
            // What the kernel proves with no lines at all, any line would give.
            (left, relation, right) if ledger.proves(goal.clone(), &[], Effort::Step) => {
                let is_part = |side: &Expr| {
                    side.size() > 1 && left.walk().chain(right.walk()).any(|part| self.is_alike(part, side))
                };
                let is_used = |it: &Step| {
                    it.is_equation()
                        && relation == Relation::Eq
                        && (is_part(&it.left.meant) || is_part(&it.right.meant))
                };
                (self.induction.is_none() && self.working.iter().any(is_used))
                    || self.stretches().iter().rev().take(RECENT_INEQUALITIES).any(|it| self.rearranges(it, goal))
            }
            _ => {
                matches!(ledger.judge_from_facts(goal), Judgement::Holds(_))
                    || (self.stretches().last().is_some_and(|it| self.rearranges(it, goal)) && is_true())
            }
        }
    }

    /// Whether one link is another with the same done to both sides: something added, a factor, a square or its root.
    pub(super) fn rearranges(&self, from: &Chain, to: &Chain) -> bool {
        let (sampler, budget) = (&self.ledger.sampler, self.ledger.budget);
        let difference = |link: &Chain| {
            gap(link).map(|it| it.0).or_else(|| (ends(link).1 == Relation::Eq).then(|| &link.first - ends(link).2))
        };
        let squared = |link: &Chain| difference(&link.map(|side| side.pow(&Expr::int(2))));
        let (Some(one), Some(other)) = (difference(from), difference(to)) else { return false };
        let is_multiple = |one: &Expr, other: &Expr| {
            sampler.ratio(one, other).is_some_and(|ratio| ratio.is_positive() || gap(to).is_none())
        };
        let has_small_factor = || {
            let (factor, whole) = (forms::factored(&(&other / &one), budget), forms::factored(&other, budget));
            let is_zero = |side: &Expr| sampler.constant(side).is_some();
            !is_zero(&one) && !is_zero(&other) && !is_zero(&factor) && factor.size() < whole.size()
        };
        gap(from).is_some() == gap(to).is_some()
            && (is_multiple(&one, &other)
                || squared(from).is_some_and(|it| is_multiple(&it, &other))
                || squared(to).is_some_and(|it| is_multiple(&one, &it))
                || has_small_factor())
    }

    /// Whether anyone can see that a link is true: `0 = 0`, or a square that is not negative.
    pub(super) fn is_truism(&self, link: &Chain) -> bool {
        let ((left, _, right), sampler) = (ends(link), &self.ledger.sampler);
        let is_square = |side: &Expr, other: &Expr| other.as_number().is_some() && is_plainly_not_negative(side);
        match gap(link) {
            None if left.is_closed() && right.is_closed() => true,
            None => copies(left, right, sampler) && copies(right, left, sampler),
            Some((gap, _)) => sampler.constant(&gap).is_some() || is_square(left, right) || is_square(right, left),
        }
    }

    /// Whether the formula that the hypothesis gives stands in an expression, as `k²` does in `k² + (2k + 1)`.
    pub(super) fn uses_hypothesis(&self, expr: &Expr) -> bool {
        let starts = |part: &Expr| match part.node() {
            Node::Add(terms) => (1..terms.len())
                .flat_map(|end| [Expr::add_all(terms[..end].to_vec()), Expr::add_all(terms[end..].to_vec())])
                .collect(),
            Node::Mul(factors) => (1..factors.len()).map(|end| Expr::mul_all(factors[..end].to_vec())).collect(),
            _ => Vec::new(),
        };
        let mut parts = expr.walk().skip(1).cloned().chain(expr.walk().flat_map(starts));
        parts
            .any(|part| self.assumed().iter().flat_map(Chain::sides).any(|side| self.ledger.sampler.agree(&part, side)))
    }
}
