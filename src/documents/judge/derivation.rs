//! Goes through a section in order, and finds for each link what it follows from.

use std::collections::BTreeSet;
use std::rc::Rc;

use itertools::Itertools;

use super::correction::Mended;
use super::domain::{self, Conditions};
use super::dots::{self, Misfit};
use super::glossary::{Glossary, Head, Meaning, is_name, variable_of};
use super::known::{self, Fact, Known};
use super::link::{self, Ground, Link, Section, Skip, State};
use super::{definitions, reading};
use crate::documents::context::{Line, Mood, Term, View};
use crate::documents::directives::Directives;
use crate::prose::cues::Cue;
use crate::prose::{Role, SignKind};
use crate::sample::{self, Truth};
use crate::terms::decimal;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Formula, Kind, Look, Node, Relation};
use crate::trusted::limits::DOCUMENT_FORMULA_LETTERS;
use crate::working::{Fit, has_antiderivative};

/// Sentences for which a value that no "let" gives is taken to hold.
const VALUES_LAST: usize = 3;

pub fn settle<'a>(lines: &'a [Line], directives: &Directives) -> Section<'a> {
    let mut walk = Walk { section: Section { lines, links: Vec::new() }, known: Known::default(), directives };
    reading::order(lines).into_iter().for_each(|at| walk.line(at));
    walk.section
}

struct Walk<'a, 'b> {
    section: Section<'a>,
    known: Known,
    directives: &'b Directives,
}

impl Walk<'_, '_> {
    fn line(&mut self, at: usize) {
        let line = &self.section.lines[at];
        let (formula, first) = (&line.formula, self.section.links.len());
        let is_stated = formula
            .signs
            .iter()
            .any(|sign| matches!(sign.kind, SignKind::Is(_) | SignKind::Congruent | SignKind::Defines));
        if is_stated && formula.sides.iter().filter(|side| !side.text.is_empty()).count() > 1 {
            let conditions = reading::conditions(self.section.lines, at, self.directives);
            let mut from = 0;
            for to in 1..formula.sides.len() {
                // In `a = b = c`, where `b` cannot be read, the link is from `a` to `c`.
                let is_equal =
                    |side: usize| formula.signs.get(side).is_some_and(|sign| sign.kind == SignKind::Is(Relation::Eq));
                let is_opaque = line.terms[to].as_ref().is_err_and(|error| !error.kind.is_about_dots());
                if !(is_opaque && line.side(from).is_some() && is_equal(to - 1) && is_equal(to)) {
                    self.link(at, (from, to), conditions.clone());
                    from = to;
                }
            }
        }
        definitions::learn(&mut self.known, &self.section, at, first);
    }

    fn link(&mut self, at: usize, sides: (usize, usize), conditions: Conditions) {
        let line = &self.section.lines[at];
        let mut link = Link { line: at, sides, written: None, conditions, state: State::Open, grounds: Vec::new() };
        let sign = &line.formula.signs[sides.1 - 1];
        let skipped = match (&line.terms[sides.0], &line.terms[sides.1]) {
            _ if self.directives.ignores(&line.formula) => Some(Skip::Ignored),
            _ if sign.kind == SignKind::Defines => Some(Skip::Definition),
            (Err(error), _) | (_, Err(error)) => Some(Skip::Unreadable(error.to_string())),
            (Ok(left), Ok(right))
                if (&left.expr.letters() | &right.expr.letters()).len() > DOCUMENT_FORMULA_LETTERS =>
            {
                Some(Skip::TooManyLetters)
            }
            (Ok(left), Ok(right))
                if left.dimension.zip(right.dimension).is_some_and(|(a, b)| (a / b - 1.0).abs() > 1e-6) =>
            {
                Some(Skip::UnlikeUnits)
            }
            (Ok(left), Ok(right)) => {
                let readings = reading::readings(line, sides.1, left, right);
                link.written = readings.first().cloned();
                let mut grounds = Vec::new();
                let (state, fact) = self.state(&link, &readings, &mut grounds);
                // To hold in one case may be chance, so such a link may still be a misprinted identity.
                match &state {
                    State::Open | State::Follows { claim: Err(Skip::OneCase), .. } => {}
                    _ => grounds.clear(),
                }
                if let Some(mut fact) = fact {
                    fact.is_independent = match state {
                        State::Open => true,
                        State::Follows { claim: Err(Skip::OneCase), .. } => {
                            !link.written.as_ref().is_some_and(|it| is_name(&it.first))
                        }
                        _ => false,
                    };
                    self.known.note(fact);
                }
                (link.state, link.grounds) = (state, grounds);
                readings.is_empty().then(|| Skip::OtherSign(sign.text.clone()))
            }
        };
        if let Some(skip) = skipped {
            let misfit = matches!(skip, Skip::Unreadable(_)).then(|| self.misfit(&link)).flatten();
            link.state = misfit.unwrap_or(State::Skipped(skip));
        }
        self.section.links.push(link);
    }

    /// An equation with dots that cannot be read, but is true after one number or sign is changed.
    fn misfit(&self, link: &Link) -> Option<State> {
        let (line, (from, to)) = (&self.section.lines[link.line], link.sides);
        let is_asserted = !line.mood.is_setting()
            && !line.cues.passage.has(Cue::False)
            && !line.cues.sentence.has_any(&[Cue::Not, Cue::Question]);
        let (side, other) = if line.terms[to].is_err() { (to, line.side(from)?) } else { (from, line.side(to)?) };
        let claim = |series: &Expr| {
            let (left, right) = if side == to { (other, series) } else { (series, other) };
            let glossaries = self.known.glossaries(self.section.lines, link.line, [left, right]);
            link::meant(&Chain::new(left.clone(), Relation::Eq, right.clone()), glossaries.first()?)
        };
        (is_asserted && !is_name(other) && line.formula.signs[to - 1].kind == SignKind::Is(Relation::Eq))
            .then_some(())?;
        let holding = |series: &Expr| link.conditions.widest(&claim(series)?);
        let Misfit { patch, mended, written } =
            dots::misfit(line, side, &claim(other)?.statement.as_chain()?.first, |series| holding(series).is_some())?;
        let mended = Box::new(Mended { side, patch, claim: holding(&mended)? });
        Some(State::Misfit { claim: link.conditions.safest(&claim(&written)?), mended })
    }

    /// The ways to understand the names of a link, from the plainest on.
    fn glossaries(&self, link: &Link, written: &Chain) -> Vec<Glossary> {
        let (Some((left, relation, right)), line) = (written.as_link(), &self.section.lines[link.line]) else {
            return Vec::new();
        };
        let mut glossaries = self.known.glossaries(self.section.lines, link.line, [left, right]);
        let is_part =
            |it: &Glossary| it.meanings.iter().any(|it| it.is_integral() && it.head == Head::Term(left.clone()));
        let is_integral = has_antiderivative(left) || has_antiderivative(right) || glossaries.iter().any(is_part);
        let is_in_integral = link::has_constant(right)
            && (link::has_constant(left)
                || line.terms[..link.sides.0].iter().flatten().any(|it| has_antiderivative(&it.expr)));
        if relation != Relation::Eq || !(is_integral || is_in_integral) {
            return glossaries;
        }
        let differentiated = glossaries.iter().filter_map(|glossary| {
            let sides = [glossary.written_out(left)?, glossary.written_out(right)?];
            let points = sides
                .iter()
                .flat_map(Expr::walk)
                .filter_map(|part| if let Node::Antiderivative(it) = part.node() { Some(&it.at) } else { None });
            let letters = if is_integral {
                points.flat_map(Expr::letters).collect_vec()
            } else {
                sides.iter().flat_map(Expr::letters).collect()
            };
            Some(Glossary { variable: Some(variable_of(letters)?), ..glossary.clone() })
        });
        let differentiated = differentiated.collect_vec();
        glossaries.retain(|_| !is_integral);
        glossaries.extend(differentiated);
        glossaries
    }

    /// What the link follows from, and the link as a fact if it is no identity.
    fn state(&self, link: &Link, readings: &[Chain], grounds: &mut Vec<Ground>) -> (State, Option<Fact>) {
        let Some(written) = readings.first() else { return (State::Open, None) };
        let (line, glossaries) = (&self.section.lines[link.line], self.glossaries(link, written));
        let first = glossaries.first().filter(|glossary| glossary.variable.is_none());
        let fact =
            first.and_then(|glossary| link::meant(written, glossary)).map(|claim| link.conditions.stated(&claim));
        let fact = fact
            .map(|claim| Fact::new(self.section.links.len(), written, claim))
            .filter(|fact| Fact::can_be(&fact.claim));
        for (stage, glossary) in glossaries.iter().enumerate() {
            let Some(claim) = link::meant(written, glossary) else { continue };
            let ground = Ground {
                glossary: glossary.clone(),
                premises: Vec::new(),
                points: link.conditions.points(&claim).into(),
            };
            if let Some(claim) = readings.iter().find_map(|reading| self.as_identity(link, reading, &ground)) {
                let from = glossary.sources().collect();
                return (
                    State::Follows { claim: self.worth_proving(link, written, &ground, claim), from },
                    fact.filter(|_| stage > 0),
                );
            }
            grounds.push(ground);
        }
        let (Some(fact), Some(functions)) = (fact, first) else { return (State::Open, None) };
        // A formula for a function that is known is no equation.
        let is_formula = matches!(Head::of(&written.first, Some(&written.rest[0].1)), Some(Head::Function { .. }))
            && !functions.is_empty();
        if is_formula && fact.chain().is_some_and(|it| it.first.as_letter().is_none()) {
            return (State::Open, None);
        }
        let premises = self.known.premises(&self.section, link.line, &fact);
        let is_covered = |premise: &&&Fact| {
            fact.claim.letters().difference(&premise.claim.letters()).count()
                <= usize::from(line.is_aligned_with(self.section.line_of(premise.link)))
        };
        let valued =
            || {
                premises.iter().filter(is_covered).take(2).filter_map(|it| {
                    known::with_values(&self.known, &self.section, link.line, it, &fact, &link.conditions)
                })
            };
        let is_equation = written.links().all(|(_, relation, _)| matches!(relation, Relation::Eq | Relation::Approx));
        let systems = std::iter::once(())
            .filter(|()| is_equation)
            .flat_map(|()| self.known.systems(&self.section, link.line, &fact, functions));
        let singles = premises.iter().filter(is_covered).map(|premise| premise.ground(functions));
        for (position, ground) in singles.chain(std::iter::once(()).flat_map(|()| valued())).chain(systems).enumerate()
        {
            if let Some(claim) = readings.iter().find_map(|reading| self.as_step(link, reading, &ground, &fact)) {
                let is_repeated =
                    ground.premises.iter().any(|(at, _)| self.section.links[*at].written.as_ref() == Some(written));
                // "The region between `y = 0`, `y = √x` and `x = 0`" is a list, whatever follows from what.
                let is_listed = |(at, _): &(usize, Chain)| {
                    let other = self.section.line_of(*at);
                    other.place.sentence == line.place.sentence && !line.shares_display_with(other)
                };
                let is_in_list =
                    ground.premises.len() > 1 && !line.cues.lead.has(Cue::So) && ground.premises.iter().all(is_listed);
                let claim = match () {
                    () if is_repeated => Err(Skip::Repeated),
                    () if is_in_list => Err(Skip::Equation),
                    () if line.mood.is_setting() && line.is_alone() => Err(setting(line, written)),
                    () if link::has_other_objects(line, &fact.claim) => Err(Skip::NotNumbers),
                    () => claim,
                };
                return (State::Follows { claim, from: ground.sources().collect() }, Some(fact));
            }
            if position < 6 {
                grounds.push(ground);
            }
        }
        (State::Open, Some(fact))
    }

    /// The claim that a reading makes, if it seems to be an identity on this ground.
    fn as_identity(&self, link: &Link, reading: &Chain, ground: &Ground) -> Option<Result<Claim<Formula>, Skip>> {
        let line = &self.section.lines[link.line];
        let claim = link::meant(reading, &ground.glossary)?;
        let (left, relation, right) = claim.statement.as_chain()?.as_link()?;
        let is_equation = matches!(relation, Relation::Eq | Relation::Approx);
        let is_closed = domain::is_closed(&claim);
        // An inequality between unrelated things, such as `u_n ≤ ℓ`, is a condition, even if some domain makes it true.
        let are_related =
            [left, right].iter().any(|side| side.is_closed()) || !left.letters().is_disjoint(&right.letters());
        let is_condition =
            line.bounds.is_some() || (line.mood.is_setting() && line.is_alone()) || relation == Relation::Ne;
        if !is_equation
            && !is_closed
            && relation != Relation::Divides
            && (is_condition || !are_related || [left, right].iter().any(|it| it.as_letter().is_some()))
        {
            return None;
        }
        let fit = ground.fit(reading);
        let is_hopeless = fit == Fit::Fails
            && (is_closed || (is_equation && link.conditions.earlier.is_empty() && claim.needed_integers().is_empty()));
        let widest = if is_hopeless { None } else { link.conditions.widest(&claim) };
        // With `=`, nothing says that the zeros of `1020.5 = 1000` are not meant.
        let is_round_number = relation == Relation::Eq
            && decimal::roles(left, right).is_some_and(|(_, it)| it.unit() > Rational::ONE && it.value() == it.digits);
        match (widest, fit) {
            (Some(claim), _) => Some(self.with_lower_sign(link, reading, &ground.glossary, claim)),
            (None, Fit::Rounded) if is_closed && is_equation && !is_round_number => {
                Some(Ok(claim.stating(Chain::new(left.clone(), Relation::Approx, right.clone()).into())))
            }
            (None, Fit::Rounded) => Some(Err(Skip::Rounded)),
            (None, Fit::Exact) if is_equation && !link.has_stated_domain(line, &claim) => Some(Err(Skip::NoDomain)),
            // The kernel may know what cannot be estimated, such as a limit that is infinite.
            (None, Fit::Unknown)
                if is_closed
                    && left.has(|it| *it.node() == Node::Infinity || matches!(it.node(), Node::Limit(_)))
                    && !left.walk().chain(right.walk()).any(|it| matches!(it.node(), Node::Apply(..))) =>
            {
                Some(Ok(claim))
            }
            (None, _) => None,
        }
    }

    /// A link with `±` claims the lower signs too.
    fn with_lower_sign(
        &self,
        link: &Link,
        reading: &Chain,
        glossary: &Glossary,
        claim: Claim<Formula>,
    ) -> Result<Claim<Formula>, Skip> {
        let Some(lower) = self.lower(link, reading) else { return Ok(claim) };
        let lower = link::meant(&lower, glossary);
        let both = lower.map(|lower| claim.stating(Formula::all([claim.statement.clone(), lower.statement])));
        both.filter(|both| sample::test(both).seems_true()).ok_or(Skip::OneCase)
    }

    fn lower(&self, link: &Link, reading: &Chain) -> Option<Chain> {
        let terms = &self.section.lines[link.line].terms;
        let (left, right) = (terms[link.sides.0].as_ref().ok()?, terms[link.sides.1].as_ref().ok()?);
        let lower = |term: &Term| term.lower.clone().unwrap_or_else(|| term.expr.clone());
        (left.lower.is_some() || right.lower.is_some())
            .then(|| Chain::new(lower(left), reading.rest[0].0, lower(right)))
    }

    /// A true claim is not proved where the proof would say nothing of what the author meant.
    fn worth_proving(
        &self,
        link: &Link,
        written: &Chain,
        ground: &Ground,
        claim: Result<Claim<Formula>, Skip>,
    ) -> Result<Claim<Formula>, Skip> {
        let (line, glossary, claim) = (&self.section.lines[link.line], &ground.glossary, claim?);
        let has_values = glossary.meanings.iter().any(|it| it.head.function().is_none() && it.source.is_some());
        let is_alike = |chain: &Chain| chain.sides().all_equal();
        let is_head = |side: &Expr| {
            let heads = |meaning: &Rc<Meaning>| {
                meaning.source.is_some() && Head::of(side, None).is_some_and(|head| head == meaning.head)
            };
            glossary.meanings.iter().any(heads)
                || glossary.sources().any(|at| self.section.links[at].written.as_ref() == Some(written))
        };
        let is_stale = |(_, at): (_, usize)| {
            let source = self.section.line_of(at);
            line.place.view_of(&source.place) > View::Beside
                || (source.mood != Mood::Defining && line.place.sentence > source.place.sentence + VALUES_LAST)
        };
        // With letters on both sides it may be a general statement, of which the values in view give one instance.
        let is_general = written.sides().all(|side| !side.is_closed())
            && match written.rest[0].0 {
                Relation::Eq | Relation::Approx => {
                    let is_given = |source: &Line| {
                        source.mood == Mood::Defining
                            || (source.place.sentence == line.place.sentence && source.cues.lead.has(Cue::If))
                    };
                    !ground.numbers().all(|(_, at)| is_given(self.section.line_of(at)))
                }
                _ => has_values,
            };
        // Running text that has left an example behind goes on to speak of any function of that name.
        let is_left_behind = |meaning: &Rc<Meaning>| {
            let (Some(name), Some(at)) = (meaning.head.function(), meaning.source) else { return false };
            let is_applied = |part: &Expr| matches!(part.node(), Node::Apply(own, at) if own == name && at.iter().any(|it| !it.is_closed()));
            line.place.role.is_none()
                && line.place.sentence > self.section.line_of(at).place.sentence + VALUES_LAST
                && written.sides().all(|side| side.has(is_applied))
        };
        let is_yet_to_be_proved = |at: usize| {
            let (source, link) = (self.section.line_of(at), &self.section.links[at]);
            let is_sequence = link.written.as_ref().is_some_and(|it| matches!(it.first.look(), Look::Subscript));
            source.mood == Mood::Claimed
                && line.place.role == Some(Role::Proof)
                && is_sequence
                && claim.statement.as_chain().is_some_and(is_alike)
        };
        match () {
            () if line.mood == Mood::Supposed && line.is_alone() => Err(Skip::Hypothesis),
            () if line.mood.is_setting() && line.is_alone() && has_values => Err(setting(line, written)),
            () if written.sides().any(is_head)
                && (claim.statement.as_chain().is_some_and(is_alike) || !glossary.recurrences.is_empty()) =>
            {
                Err(Skip::Repeated)
            }
            () if glossary.sources().any(is_yet_to_be_proved) || glossary.meanings.iter().any(is_left_behind) => {
                Err(Skip::OneCase)
            }
            () if is_general || ground.fixes_a_variable(written) || ground.numbers().any(is_stale) => {
                Err(Skip::OneCase)
            }
            () if link::has_other_objects(line, &claim) => Err(Skip::NotNumbers),
            () => Ok(as_written(written, glossary, claim)),
        }
    }

    /// The claim that a reading makes, if it seems to follow from the premises of this ground or they from it.
    fn as_step(
        &self,
        link: &Link,
        reading: &Chain,
        ground: &Ground,
        fact: &Fact,
    ) -> Option<Result<Claim<Formula>, Skip>> {
        let fit = ground.fit(reading);
        let own = link::meant(reading, &ground.glossary)?;
        if fit > Fit::Rounded {
            // `x = 7π/6` solves an equation whose other roots were the ones found.
            let ([(_, premise)], true) =
                (&ground.premises[..], *reading == fact.written && own.statement == fact.claim.statement)
            else {
                return None;
            };
            let is_root = |at: &sample::Values| {
                premise.rest[0].0 == Relation::Eq && sample::estimator(&fact.claim).chain(premise, at) == Truth::Holds
            };
            let letters = fact.claim.letters();
            let has_its_letters = premise.sides().flat_map(Expr::letters).all(|it| letters.contains(&it));
            let is_solution = if letters.len() == 1 {
                has_its_letters || reading.sides().any(|it| it.as_i64() == Some(0))
            } else {
                has_its_letters && reading.first.as_letter().is_some()
            };
            return (is_solution && reading.rest[0].0 == Relation::Eq && fact.roots().iter().any(is_root))
                .then_some(Err(Skip::OneCase));
        }
        if fit == Fit::Rounded || reading.rest[0].0 == Relation::Approx {
            return Some(Err(Skip::Rounded));
        }
        // The lines that "or" joins to this one are the other cases.
        let joined = self.section.links.iter().rev().scan(link.line, |later, other| {
            let is_joined = other.line + 1 == *later && self.section.lines[*later].cues.lead.has(Cue::Or);
            *later = other.line;
            other.written.clone().filter(|_| is_joined)
        });
        let others = joined
            .chain(self.lower(link, reading))
            .filter_map(|other| link::meant(&other, &ground.glossary))
            .map(|it| it.statement);
        let conclusion = Formula::any(others.collect_vec().into_iter().rev().chain([own.statement.clone()]));
        let claim = step(&ground.premises, own.stating(conclusion), &link.conditions);
        Some(if sample::truths(&claim).take(6).all(|truth| truth == Truth::Holds) {
            Ok(claim)
        } else {
            Err(Skip::OneCase)
        })
    }
}

/// That the conclusion follows from the premises. No letter is an integer there by custom alone.
pub fn step(premises: &[(usize, Chain)], conclusion: Claim<Formula>, conditions: &Conditions) -> Claim<Formula> {
    let premise = Formula::all(premises.iter().map(|(_, chain)| chain.clone().into()));
    let mut claim = conditions.stated(&conclusion.stating(premise.implies(conclusion.statement.clone())));
    let is_inequality = premises.iter().any(|(_, chain)| chain.rest[0].0 != Relation::Eq);
    claim.conditions.retain(|condition| !is_inequality || condition.as_chain().is_none());
    let stated: BTreeSet<_> =
        claim.conditions.iter().filter(|it| it.as_chain().is_none()).flat_map(Condition::letters).collect();
    let customary = &(&claim.integer_letters() - &claim.needed_integers()) - &stated;
    claim.given(customary.into_iter().map(|letter| Condition::Is(letter, Kind::Real)))
}

/// A claim about indefinite integrals in its own words, where the kernel takes those.
pub fn as_written(written: &Chain, glossary: &Glossary, claim: Claim<Formula>) -> Claim<Formula> {
    let plain =
        link::meant(written, &Glossary { variable: None, ..glossary.clone() }).filter(|_| glossary.variable.is_some());
    let is_direct = |part: &Expr| !matches!(part.node(), Node::Antiderivative(it) if it.at.as_letter() != glossary.variable.as_ref());
    let plain = plain.filter(|it| {
        it.statement.sides().any(has_antiderivative) && it.statement.sides().flat_map(Expr::walk).all(is_direct)
    });
    plain.map_or(claim.clone(), |plain| claim.stating(plain.statement))
}

/// What a line that sets something up is called.
pub fn setting(line: &Line, written: &Chain) -> Skip {
    match line.mood {
        Mood::Supposed => Skip::Hypothesis,
        _ if written.rest[0].0 == Relation::Eq && is_name(&written.first) => Skip::Definition,
        Mood::Conditional => Skip::Condition,
        _ => Skip::Equation,
    }
}
