//! What the lines so far have set up: meanings for names, and relations from which later ones may follow.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use itertools::Itertools;

use super::domain::{self, Conditions};
use super::glossary::{Glossary, Head, Meaning, applied_names, applies, is_name};
use super::link::{self, Ground, Section};
use crate::documents::context::{Line, Mood, View, famous};
use crate::prose::cues::Cue;
use crate::sample::{self, Estimator, System, Truth, Values};
use crate::terms::decimal::Decimal;
use crate::terms::kinds::is_customary_integer;
use crate::terms::order::InOrder;
use crate::trusted::expr::{
    Chain, Claim, Condition, Definition, Expr, Formula, Function, Look, Name, Node, Proposition, Relation,
};

/// How far back meanings and relations are looked for, and how many of those in view are tried.
const MEANINGS_BACK: usize = 80;
const RELATIONS_BACK: usize = 40;
const VALUES_TRIED: usize = 8;
const PREMISES_TRIED: usize = 8;
const RIVALS_KEPT: usize = 4;
const LARGEST_SYSTEM: usize = 4;

/// A decimal whose last place is a smaller share of it than this is taken to be rounded.
const FINEST_EXACT: f64 = 1e-3;

/// The letters of an equation that it is solved for, one at a time.
const PIVOTS: usize = 4;

/// A link that is no identity.
pub struct Fact {
    pub link: usize,
    pub written: Chain,
    /// With the functions that were known at its line written out.
    pub claim: Claim<Formula>,
    letters: BTreeSet<Name>,
    /// Whether it follows from no earlier fact.
    pub is_independent: bool,
    roots: OnceCell<Rc<[Values]>>,
}

impl Fact {
    pub fn new(link: usize, written: &Chain, claim: Claim<Formula>) -> Self {
        Self {
            link,
            written: written.clone(),
            letters: claim.letters(),
            claim,
            is_independent: true,
            roots: OnceCell::new(),
        }
    }

    /// Whether an equation is cheap to solve: it has no integral, limit or series, and no function that is unknown.
    pub fn can_be(claim: &Claim<Formula>) -> bool {
        let is_costly = |part: &Expr| {
            matches!(part.node(), Node::Integral(_) | Node::Limit(_) | Node::Antiderivative(_) | Node::Infinity)
        };
        let is_rough = claim
            .statement
            .as_chain()
            .and_then(Chain::as_link)
            .is_some_and(|(_, relation, right)| relation == Relation::Approx && !right.is_closed());
        !is_rough
            && !domain::is_closed(claim)
            && !claim.statement.sides().flat_map(Expr::walk).any(is_costly)
            && !link::has_unknown_function(claim)
    }

    pub fn chain(&self) -> Option<&Chain> {
        self.claim.statement.as_chain()
    }

    /// Points at which its sides are equal.
    pub fn roots(&self) -> Rc<[Values]> {
        self.roots.get_or_init(|| roots(&self.claim).into_iter().map(|at| self.blurred(at)).collect()).clone()
    }

    /// A root is no more exact than the long decimals that it comes from.
    fn blurred(&self, mut at: Values) -> Values {
        let decimals =
            self.written.sides().flat_map(Expr::walk).filter(|part| part.size() == 1).filter_map(Decimal::of);
        let shares = decimals.filter(|it| !it.unit().is_integer()).map(|it| (it.unit() / it.value().abs()).to_f64());
        let share: f64 = shares.filter(|share| *share < FINEST_EXACT).sum();
        if let (Ok(letter), true) = (self.letters.iter().exactly_one(), share > 0.0 && !is_name(&self.written.first)) {
            at.set(letter, at.get(letter).widened(share / 2.0 * at.get(letter).size()));
        }
        at
    }

    pub fn ground(&self, glossary: &Glossary) -> Ground {
        let premises = self.chain().map(|chain| (self.link, chain.clone())).into_iter().collect();
        Ground { glossary: glossary.clone(), premises, points: self.roots() }
    }

    fn is_equation(&self) -> bool {
        self.written.links().all(|(_, relation, _)| matches!(relation, Relation::Eq | Relation::Approx))
    }
}

/// One equation is solved for each of its letters in turn, and several for all of theirs at once.
fn roots(claim: &Claim<Formula>) -> Vec<Values> {
    let chains = claim.statement.chains();
    let mut fixed = claim.needed_integers();
    fixed.extend(
        claim
            .conditions
            .iter()
            .filter(|it| matches!(it, Condition::Is(_, kind) if !kind.is_real()))
            .flat_map(Condition::letters),
    );
    let mut system = System::new(sample::estimator(claim), chains.iter().copied(), &|letter| !fixed.contains(letter));
    let starts = [2, 0, 4].map(|round| domain::generic(claim, round));
    if chains.len() > 1 {
        return starts.into_iter().filter_map(|start| system.solution(start)).collect();
    }
    let letters = std::mem::take(&mut system.unknowns);
    let is_lone = |letter: &&Name| {
        system.equations.iter().any(|(left, right)| left.as_letter() == Some(letter) && !right.mentions(letter))
    };
    if let Some(lone) = letters.iter().find(is_lone) {
        system.unknowns = vec![lone.clone()];
        return starts.into_iter().filter_map(|start| system.solution(start)).take(letters.len().min(2)).collect();
    }
    let mut found = Vec::new();
    let is_count = |letter: &&Name| {
        is_customary_integer(letter)
            && letters.len() > 1
            && system.equations.iter().any(|(left, right)| {
                left.walk().chain(right.walk()).any(
                |it| matches!(it.node(), Node::Pow(base, power) if *base.node() != Node::E && power.mentions(letter)),
            )
            })
    };
    for letter in letters.iter().filter(|letter| !is_count(letter)).take(PIVOTS).collect_vec() {
        system.unknowns = vec![letter.clone()];
        let value = |at: &Values| at.get(letter).value.re;
        let tried = if letters.len() == 1 { 10 } else { 3 };
        let own = system
            .solutions(&starts)
            .take(tried)
            .sorted_by(|one, other| value(one).abs().total_cmp(&value(other).abs()));
        found.extend(own.unique_by(|at| (value(at) * 1e6).round() as i64).map(|at| (value(&at) == 0.0, at)));
    }
    // In `a·x = a·b`, that `a` may be 0 says nothing of the next line.
    let has_proper = letters.len() > 1 && found.iter().any(|(is_zero, _)| !is_zero);
    found.into_iter().filter(|(is_zero, _)| !(has_proper && *is_zero)).map(|(_, at)| at).collect()
}

#[derive(Default)]
pub struct Known {
    /// Each with its line.
    meanings: Vec<(usize, Rc<Meaning>)>,
    facts: Vec<Fact>,
}

impl Known {
    pub fn define(&mut self, lines: &[Line], line: usize, mut meaning: Meaning) {
        let is_rival = |(other, it): &&(usize, Rc<Meaning>)| {
            lines[*other].place.unit == lines[line].place.unit
                && it.head.is_like(&meaning.head)
                && it.body != meaning.body
        };
        let rivals = self.meanings.iter().rev().take(MEANINGS_BACK).filter(is_rival).take(RIVALS_KEPT);
        meaning.earlier =
            rivals.map(|(_, it)| Rc::new(Meaning::new(it.head.clone(), it.body.clone(), it.source))).collect();
        self.meanings.push((line, Rc::new(meaning)));
    }

    pub fn note(&mut self, fact: Fact) {
        self.facts.push(fact);
    }

    /// Whether a recurrence for this name is in view.
    pub fn has_rule(&self, lines: &[Line], at: usize, name: &Name) -> bool {
        self.in_view(lines, at).iter().any(|it| matches!(&it.head, Head::Rule { name: own, .. } if own == name))
    }

    /// The meanings in view, the newest first, and only the newest of each thing.
    fn in_view(&self, lines: &[Line], at: usize) -> Vec<Rc<Meaning>> {
        let view = |line: usize| lines[at].place.view_of(&lines[line].place);
        let is_general = lines[at].cues.sentence.has(Cue::All);
        let is_letter = |expr: &Expr, name: &str| expr.as_letter().is_some_and(|it| &**it == name);
        let starts_with_dv = lines[at].side(0).is_some_and(|side| is_letter(side, "dv"));
        let is_visible = |(line, meaning): &&(usize, Rc<Meaning>)| match &meaning.head {
            // Each integration by parts has a `v` of its own.
            Head::Term(term) if starts_with_dv && is_letter(term, "v") => {
                lines[*line].place.sentence == lines[at].place.sentence
            }
            // A value never turns a general claim into one instance.
            Head::Term(term) if is_general && term.as_letter().is_some() => {
                lines[*line].place.sentence == lines[at].place.sentence
                    || lines[*line].mood == Mood::Defining
                        && meaning.body.as_ref().is_none_or(|body| body.as_number().is_none())
                        && view(*line) != View::Hidden
            }
            // "When `b_1 = 3`" is one case of a recurrence that another sentence gives.
            Head::Term(term)
                if term.as_letter().is_none()
                    && lines[*line].mood == Mood::Conditional
                    && lines[*line].cues.lead.has(Cue::Where) =>
            {
                let sentence = lines[*line].place.sentence;
                let has_rule = |(other, it): &(usize, Rc<Meaning>)| {
                    lines[*other].place.sentence == sentence && it.head.function().is_some()
                };
                sentence == lines[at].place.sentence
                    || (view(*line) != View::Hidden && self.meanings.iter().rev().take(MEANINGS_BACK).any(has_rule))
            }
            _ => view(*line) != View::Hidden,
        };
        let recent = self.meanings.iter().rev().take(MEANINGS_BACK).filter(|(line, _)| *line != at).filter(is_visible);
        // What the same part of an exercise says comes before what a later part does.
        let mut kept: Vec<Rc<Meaning>> = Vec::new();
        for (_, meaning) in recent.in_order_of(|(line, _)| view(*line) != View::Close) {
            let hides = |newer: &Rc<Meaning>| match (&newer.head, &meaning.head) {
                (Head::Function { name, order, .. }, Head::Function { name: other, order: own, .. }) => {
                    name == other && order <= own
                }
                (Head::Term(term), Head::Term(own)) => term == own,
                (Head::Term(term), own) => term.as_letter().is_some_and(|name| own.function() == Some(name)),
                (Head::Function { order: 1.., .. }, _) => false,
                (newer, Head::Term(own)) => own.as_letter().is_some_and(|name| newer.function() == Some(name)),
                (newer, own) => newer.function() == own.function(),
            };
            if !kept.iter().any(hides) {
                kept.push(meaning.clone());
            }
        }
        kept
    }

    /// Ever more of the meanings that bear on some sides: first the functions, and then the values one by one. A value
    /// that only one side has comes first, as that is what the other side must have put in.
    pub fn glossaries(&self, lines: &[Line], at: usize, sides: [&Expr; 2]) -> Vec<Glossary> {
        let mut visible = self.in_view(lines, at);
        add_customary(&mut visible, &lines[at]);
        let (mut glossary, mut found) = (Glossary::default(), Vec::new());
        for _ in 0..2 * VALUES_TRIED {
            let Some(written) = sides.iter().map(|side| glossary.written_out(side)).collect::<Option<Vec<_>>>() else {
                break;
            };
            let clauses = glossary.recurrences.iter().map(|clause| clause.body.clone()).collect_vec();
            let count =
                |meaning: &Meaning| written.iter().chain(&clauses).filter(|side| bears_on(meaning, side)).count();
            let is_new = |meaning: &&Rc<Meaning>| {
                !glossary.meanings.iter().any(|it| Rc::ptr_eq(it, meaning))
                    && !glossary.recurrences.iter().any(|it| meaning.head.function() == Some(&it.name))
                    && meaning.source.is_none_or(|source| !glossary.recurrence_sources.contains(&source))
            };
            let candidates =
                visible.iter().filter(is_new).map(|meaning| (meaning, count(meaning))).filter(|(_, count)| *count > 0);
            let Some((next, _)) = candidates.min_by_key(|(meaning, count)| (meaning.head.function().is_none(), *count))
            else {
                break;
            };
            let next = next.clone();
            if next.head.function().is_none() {
                found.push(glossary.clone());
            }
            match &next.head {
                Head::Rule { name, index } => add_recurrence(&mut glossary, &next, name, index, &visible, sides[0]),
                _ => glossary.meanings.push(next.clone()),
            }
            visible.retain(|meaning| !Rc::ptr_eq(meaning, &next));
        }
        found.push(glossary);
        found
    }

    /// The facts in view that share a letter with this one: the one above it in its column first, and then the newest.
    pub fn premises(&self, section: &Section, at: usize, fact: &Fact) -> Vec<&Fact> {
        let line = &section.lines[at];
        let is_visible = |other: &&Fact| {
            section.links[other.link].line != at
                && line.place.view_of(&section.line_of(other.link).place) != View::Hidden
        };
        let recent = self.facts.iter().rev().take(RELATIONS_BACK).filter(is_visible);
        let related = recent
            .filter(|other| !other.letters.is_disjoint(&fact.letters) && other.is_equation() == fact.is_equation());
        // A value such as `n = 0` is put in as a meaning, and a bound such as `n > 4` is a condition.
        let is_premise = |other: &&Fact| {
            let is_solved = other.written.first.as_letter().is_some() && other.letters.len() == 1;
            line.shares_display_with(section.line_of(other.link))
                || fact.written.first.as_letter().is_some()
                || !(is_solved || line.cues.sentence.has(Cue::All))
        };
        let related = related.filter(is_premise);
        let rank = |other: &&Fact| {
            let theirs = section.line_of(other.link);
            (!line.is_aligned_with(theirs), line.place.view_of(&theirs.place))
        };
        related.in_order_of(rank).take(PREMISES_TRIED).collect()
    }

    /// The last few independent equations together, in sets of growing size that have all the letters of `fact`.
    pub fn systems(&self, section: &Section, at: usize, fact: &Fact, glossary: &Glossary) -> Vec<Ground> {
        let is_near = |other: &&Fact| {
            section.links[other.link].line != at
                && section.lines[at].place.view_of(&section.line_of(other.link).place) <= View::Beside
        };
        let recent = self
            .facts
            .iter()
            .rev()
            .take(RELATIONS_BACK)
            .filter(is_near)
            .filter(|it| it.is_equation() && it.is_independent);
        let recent = recent.take(PREMISES_TRIED).collect_vec();
        // A value that has been found already may be the misprint.
        let unsolved =
            recent.iter().copied().filter(|it| !is_name(&it.written.first) || it.letters.len() > 1).collect_vec();
        let choices = if unsolved.len() < recent.len() { vec![recent, unsolved] } else { vec![recent] };
        choices.into_iter().flat_map(|facts| Self::growing(facts, fact, glossary)).collect()
    }

    fn growing(mut waiting: Vec<&Fact>, fact: &Fact, glossary: &Glossary) -> Vec<Ground> {
        let (mut chosen, mut found, mut letters) = (Vec::<&Fact>::new(), Vec::new(), BTreeSet::new());
        while chosen.len() < LARGEST_SYSTEM {
            let bears =
                |other: &&Fact| !other.letters.is_disjoint(&letters) || !other.letters.is_disjoint(&fact.letters);
            let Some(next) = waiting.iter().position(bears).map(|at| waiting.remove(at)) else { break };
            let all = &letters | &next.letters;
            if all.len() <= chosen.len() {
                continue;
            }
            chosen.push(next);
            letters = all;
            if chosen.len() > 1 && fact.letters.is_subset(&letters) {
                let premises = chosen.iter().rev().filter_map(|it| Some((it.link, it.chain()?.clone()))).collect_vec();
                found.extend(joint(premises, glossary, &fact.claim));
            }
        }
        found
    }
}

/// Some premises together, if they have a solution. `like` has the kinds of their letters.
pub fn joint(premises: Vec<(usize, Chain)>, glossary: &Glossary, like: &Claim<Formula>) -> Option<Ground> {
    let mut claim = like.stating(Formula::all(premises.iter().map(|(_, chain)| chain.clone().into())));
    claim.conditions.retain(|condition| condition.as_chain().is_none());
    let points = roots(&claim);
    (!points.is_empty()).then(|| Ground { glossary: glossary.clone(), premises, points: points.into() })
}

/// A fact as a premise, after the values of those of its letters which the conclusion does not have are put in.
pub fn with_values(
    known: &Known,
    section: &Section,
    at: usize,
    premise: &Fact,
    conclusion: &Fact,
    conditions: &Conditions,
) -> Option<Ground> {
    let whole = |chain: &Chain| Expr::add_all(chain.sides().cloned());
    let (theirs, ours) = (whole(&premise.written), whole(&conclusion.written));
    let mut glossary = known.glossaries(section.lines, at, [&theirs, &ours]).pop()?;
    let is_kept = |meaning: &Rc<Meaning>| {
        meaning.source != Some(premise.link) && (meaning.head.function().is_some() || !bears_on(meaning, &ours))
    };
    glossary.meanings.retain(is_kept);
    let claim = conditions
        .stated(&link::meant(&premise.written, &glossary).filter(|it| it.statement != premise.claim.statement)?);
    joint(vec![(premise.link, claim.statement.as_chain()?.clone())], &glossary, &claim)
}

fn bears_on(meaning: &Meaning, side: &Expr) -> bool {
    match &meaning.head {
        Head::Rule { name, .. } => applied_names(side).contains(name),
        Head::Term(term) if term.as_letter().is_some_and(|letter| side.mentions(letter)) => meaning.body.is_some(),
        Head::Term(term) if term.as_letter().is_some() => side.has(|part| part != term && applies(meaning, part)),
        _ => side.has(|part| applies(meaning, part)),
    }
}

/// A recurrence whose first values are known becomes definitions. Any other is applied once, to the first side.
fn add_recurrence(
    glossary: &mut Glossary,
    rule: &Meaning,
    name: &Name,
    index: &Expr,
    visible: &[Rc<Meaning>],
    first: &Expr,
) {
    let (Some(body), Some(letter)) = (&rule.body, index.terms()[0].as_letter()) else { return };
    let indices = |term: &Expr| match term.node() {
        Node::Apply(other, indices) if other == name && indices.len() == 1 => Some(indices[0].clone()),
        _ => None,
    };
    let offset = |index: &Expr| index.substitute(letter, &Expr::int(0));
    let shift = |index: &Expr| {
        Estimator::default().estimate(&offset(index), &Values::default()).ok()?.number().ok()?.integer().ok()
    };
    let Some((top, lowest)) = shift(index).zip(body.walk().filter_map(|part| shift(&indices(part)?)).min()) else {
        return;
    };
    let value = |meaning: &Rc<Meaning>| match (&meaning.head, &meaning.body) {
        (Head::Term(term), Some(body)) if applied_names(body).next().is_none() => {
            Some((indices(term)?.as_i64()?, body.clone(), meaning.source?))
        }
        _ => None,
    };
    let order = usize::try_from(top - lowest).unwrap_or(0);
    let firsts = visible.iter().filter_map(value).in_order_of(|(index, ..)| *index).take(order).collect_vec();
    if order > 0 && firsts.len() == order && firsts[order - 1].0 - firsts[0].0 < order as i64 {
        let clause =
            |pattern: Expr, body: &Expr| Definition { name: name.clone(), patterns: vec![pattern], body: body.clone() };
        glossary.recurrences.extend(
            firsts.iter().map(|(index, body, _)| clause(Expr::int(*index), body)).chain([clause(index.clone(), body)]),
        );
        glossary.recurrence_sources.extend(firsts.iter().map(|(.., source)| *source).chain(rule.source));
    } else if let Some(wanted) = indices(first) {
        let value = if wanted.terms() == index.terms() { letter.into() } else { wanted.plus(-top) };
        let body = with_plain_indices(&body.substitute(letter, &value));
        glossary.meanings.push(Rc::new(Meaning::new(Head::Term(first.clone()), Some(body), rule.source)));
    }
}

/// `a(1 + 2)` as `a(3)`.
fn with_plain_indices(expr: &Expr) -> Expr {
    let whole =
        |index: &Expr| Estimator::default().estimate(index, &Values::default()).ok()?.number().ok()?.integer().ok();
    match expr.node() {
        Node::Apply(..) if expr.is_closed() => expr.map_children(|index| whole(index).map_or(index.clone(), Expr::int)),
        _ => expr.map_children(with_plain_indices),
    }
}

/// The usual meanings of `F_n` and `φ`, where the document speaks of them and has no other.
fn add_customary(visible: &mut Vec<Rc<Meaning>>, line: &Line) {
    let n = Name::from("n");
    for (name, function) in famous(line.cues.document) {
        let head = Head::Function { name: name.into(), order: 0, parameters: vec![n.clone()] };
        let usual = Rc::new(Meaning::new(head, Some(Expr::call(function, [Expr::from(&n)])), None));
        let glossary = Glossary { meanings: vec![usual.clone()], ..Glossary::default() };
        let own = |meaning: &Meaning| match &meaning.head {
            Head::Term(term) => applies(&usual, term).then(|| term.clone()),
            Head::Rule { name: other, index } => (**other == *name)
                .then(|| Expr::written(Node::Apply(name.into(), vec![index.clone()]), Look::Subscript)),
            Head::Function { name: other, parameters, .. } => (**other == *name).then(|| {
                Expr::written(Node::Apply(name.into(), parameters.iter().map(Expr::from).collect()), Look::Subscript)
            }),
        };
        let disagrees = |meaning: &Rc<Meaning>| {
            let sides = own(meaning)
                .zip(meaning.body.as_ref())
                .and_then(|(term, body)| link::meant(&Chain::new(term, Relation::Eq, body.clone()), &glossary));
            sides.is_some_and(|claim| {
                let is_explicit = claim.letters().len() <= 1;
                is_explicit
                    && Estimator::default().formula(&claim.statement, &domain::generic(&claim, 2)) == Truth::Fails
            })
        };
        if !visible.iter().any(disagrees) {
            visible.retain(|meaning| own(meaning).is_none());
            visible.push(usual);
        }
    }
    if line.cues.document.has(Cue::Golden) {
        let root = Expr::call(Function::Sqrt, [Expr::int(5)]);
        for (name, top) in [("phi", Expr::int(1) + &root), ("psi", Expr::int(1) - &root)] {
            visible.push(Rc::new(Meaning::new(Head::Term(Expr::letter(name)), Some(top / Expr::int(2)), None)));
        }
    }
}
