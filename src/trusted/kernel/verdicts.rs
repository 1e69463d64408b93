//! Theorems and refutations, and the only functions that make them.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::analysis::antiderivative_at;
use super::goal::{Context, Goal, within_room};
use super::logic::{Values, failure_at};
use super::lower::{lower, needs_lowering};
use super::{
    Certificate, Disproof, Divergence, Failure, Is, Kernel, Law, NoValue, Null, Rejection, Rule, Source, Statement,
    Tendency, differentiated, holds, infinite_sign, require,
};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{
    Chain, Claim, Condition, Expr, FoldKind, Formula, Function, Kind, Node, Point, Proposition, Relation,
};

/// A claim that holds, with its sides defined, at every point that meets its conditions.
#[derive(Clone, Debug)]
pub struct Theorem<S = Chain> {
    claim: Claim<S>,
    /// Further conditions, each the kind of a letter, that a printed claim leaves to custom.
    kinds: Vec<Condition>,
    certificate: Certificate,
    classical: Vec<&'static str>,
}

impl<S: Proposition> Theorem<S> {
    /// The claim exactly as the kernel took it.
    pub fn stated(&self) -> Claim<S> {
        self.claim.given(self.kinds.iter().cloned())
    }

    /// The claim, less the kinds that are set apart.
    pub fn claim(&self) -> &Claim<S> {
        &self.claim
    }

    /// The same theorem, with the conditions `n integer` that follow the first `kept` set apart.
    pub fn with_kinds_apart(mut self, kept: usize) -> Self {
        while self.claim.conditions.len() > kept
            && let Some(kind) = self.claim.conditions.pop_if(|last| matches!(last, Condition::Is(_, Kind::Integer)))
        {
            self.kinds.insert(0, kind);
        }
        self
    }

    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    /// The classical theorems that the proof rests on, by name.
    pub fn classical(&self) -> &[&'static str] {
        &self.classical
    }
}

impl From<Theorem> for Theorem<Formula> {
    fn from(Theorem { claim, kinds, certificate, classical }: Theorem) -> Self {
        Self { claim: claim.into(), kinds, certificate, classical }
    }
}

/// A point of a claim's domain at which its formula is false.
#[derive(Clone, Debug)]
pub struct Countermodel {
    at: Values,
}

impl Countermodel {
    pub fn at(&self) -> &Values {
        &self.at
    }
}

/// A point of a claim's domain at which a link fails or is undefined.
#[derive(Clone, Debug)]
pub struct Refutation {
    at: Point,
    link: usize,
}

impl Refutation {
    pub fn at(&self) -> &Point {
        &self.at
    }

    /// The link of the chain that fails, from 0.
    pub fn link(&self) -> usize {
        self.link
    }
}

/// A certificate that the kernel does not accept.
#[derive(Clone, Debug, PartialEq)]
pub struct Rejected {
    /// The rule that fails, from 0. None if the fault is in the claim, or in its evaluation.
    pub step: Option<usize>,
    pub why: Rejection,
}

impl From<Rejection> for Rejected {
    fn from(why: Rejection) -> Self {
        Self { step: None, why }
    }
}

/// Makes a theorem of a claim, if the certificate proves it.
pub fn check(claim: &Claim, certificate: Certificate, budget: &Budget) -> Result<Theorem, Rejected> {
    check_with(None, claim, certificate, budget)
}

/// As [`check`], with the normal forms that another kernel has made. Only trusted code writes those.
pub fn check_with(
    used: Option<Kernel>,
    claim: &Claim,
    certificate: Certificate,
    budget: &Budget,
) -> Result<Theorem, Rejected> {
    let real = lower(claim, true, budget)?;
    let fresh = Kernel::new(&real.definitions, budget)?;
    let kernel = Kernel { atoms: used.map_or(fresh.atoms, |used| used.atoms), ..fresh };
    kernel.atoms.replace_budget(budget.clone());
    match &certificate {
        Certificate::Evaluation => {
            require(real.letters().is_empty(), "the claim has letters")?;
            let outcome = holds(&real.statement, &real.definitions, &Point::new(), budget);
            require(outcome == Ok(true), "evaluation does not show that the claim holds")?;
        }
        Certificate::Rules(rules) => kernel.replay(kernel.claim_goals(&real)?.concat(), rules)?,
    }
    Ok(Theorem { claim: claim.clone(), kinds: Vec::new(), classical: classical(&certificate), certificate })
}

/// As [`check`], for a claim that may have connectives.
pub fn check_formula(
    claim: &Claim<Formula>,
    certificate: Certificate,
    budget: &Budget,
) -> Result<Theorem<Formula>, Rejected> {
    if let Some(claim) = claim.as_chain() {
        return check(&claim, certificate, budget).map(Theorem::from);
    }
    let Certificate::Rules(rules) = &certificate else {
        return Err(Rejection::Misapplied("connectives are not evaluated").into());
    };
    let real = lower(claim, false, budget)?;
    let kernel = Kernel::new(&real.definitions, budget)?;
    kernel.replay(kernel.formula_goals(&real)?, rules)?;
    Ok(Theorem { claim: claim.clone(), kinds: Vec::new(), classical: classical(&certificate), certificate })
}

/// Makes a countermodel of a claim, if the rules prove [`failure_at`] the point.
pub fn refute_formula(
    claim: &Claim<Formula>,
    at: &Values,
    clause: usize,
    rules: Vec<Rule>,
    budget: &Budget,
) -> Result<Countermodel, Rejected> {
    let real = lower(claim, false, budget)?;
    check_formula(&failure_at(&real, at, clause)?, Certificate::Rules(rules), budget)?;
    Ok(Countermodel { at: at.clone() })
}

const CLASSICAL_LAWS: [(Law, &str); 6] = [
    (Law::GammaHalf, "Euler's reflection formula"),
    (Law::GammaReflection, "Euler's reflection formula"),
    (Law::GcdClasses, "Gauss's count of the numbers with a given gcd"),
    (Law::TotientOfProduct, "Euler's product formula for φ"),
    (Law::TotientOfPrimePower, "Euler's product formula for φ"),
    (Law::Euler, "Euler's theorem on φ"),
];

fn classical(certificate: &Certificate) -> Vec<&'static str> {
    let mut names = BTreeSet::new();
    for rule in if let Certificate::Rules(rules) = certificate { &rules[..] } else { &[] } {
        let (Rule::Have(source) | Rule::Rewrite(source) | Rule::RewriteEverywhere(source)) = rule else { continue };
        if let Source::Law(law, _) = source {
            names.extend(CLASSICAL_LAWS.iter().filter(|(own, _)| own == law).map(|(_, name)| name));
        } else if let Source::Limit(limit) = source {
            names.extend(limit.tails.iter().filter_map(|tail| match &tail.null {
                Null::Remainder { series, .. } => Some(series.name()),
                Null::Geometric { .. }
                | Null::OverFactorial { .. }
                | Null::Reciprocal { .. }
                | Null::Vanishing { .. } => None,
            }));
        }
    }
    names.into_iter().collect()
}

const BY_SLOPES: &str = "antiderivatives differ only by their slopes";

/// Makes a refutation of a claim, if the point is in its domain and the link fails there.
pub fn refute(claim: &Claim, disproof: &Disproof, budget: &Budget) -> Result<Refutation, Rejected> {
    let Disproof { at, link, failure } = disproof;
    let (left, relation, right) =
        claim.statement.links().nth(*link).ok_or(Rejection::Misapplied("there is no such link"))?;
    let chain = Chain::new(left.clone(), relation, right.clone());
    if needs_lowering(claim) {
        require(claim.expressions().all(|expr| antiderivative_at(expr).is_none()), BY_SLOPES)?;
        let real = lower(&claim.stating(chain), true, budget)?;
        require(is_in_domain(&real, at, budget), "the point is not in the domain")?;
        let is_false = holds(&real.statement, &real.definitions, at, budget) == Ok(false);
        require(is_false, "the sides do not have different values")?;
        return Ok(Refutation { at: at.clone(), link: *link });
    }
    let kernel = Kernel::new(&claim.definitions, budget)?;
    require(is_in_domain(claim, at, budget), "the point is not in the domain")?;
    // An undefined side does not refute a statement of antiderivatives, and neither do two sides that differ.
    let slopes = differentiated(&kernel.expand_chain(&claim.statement)?)?;
    require(slopes.is_some() == matches!(failure, Failure::Slopes(_)), BY_SLOPES)?;
    let of_slopes = slopes.as_ref().and_then(|(_, slopes)| slopes.links().nth(*link));
    let chain = of_slopes.map_or(chain, |(left, relation, right)| Chain::new(left.clone(), relation, right.clone()));
    match failure {
        Failure::Evaluation => {
            let outcome = holds(&chain, &claim.definitions, at, budget);
            require(matches!(outcome, Ok(false) | Err(NoValue::Undefined(_))), "evaluation does not show a failure")?;
        }
        // If the sides are defined they have their total values, and if they are not the claim fails anyway.
        Failure::Opposite(rules)
        | Failure::Divergence { rules, .. }
        | Failure::Slopes(rules)
        | Failure::Tends(_, rules) => {
            kernel.replay(kernel.failure_goals(&chain, at, failure)?, rules)?;
        }
    }
    Ok(Refutation { at: at.clone(), link: *link })
}

/// Whether the point gives each letter a value of its kind, and certainly meets every condition.
pub fn is_in_domain<S: Proposition>(claim: &Claim<S>, at: &Point, budget: &Budget) -> bool {
    let is_met = |chain: Chain| holds(&chain, &claim.definitions, at, budget) == Ok(true);
    // The name of a value that a `let` gives may have a kind too.
    let has_kind = |condition: &Condition| match condition {
        Condition::Is(name, Kind::Integer) => is_met(Chain::new(Expr::int(1), Relation::Divides, name.into())),
        Condition::Is(..) | Condition::Holds(_) => true,
    };
    at.keys().eq(&claim.letters())
        && claim.conditions.iter().all(has_kind)
        && claim.conditions.iter().filter_map(as_chain).all(is_met)
}

/// What a condition says beyond the kind of its letter.
pub(super) fn as_chain(condition: &Condition) -> Option<Chain> {
    let parity = |name, remainder| {
        Chain::new(Expr::call(Function::Mod, [Expr::from(name), Expr::int(2)]), Relation::Eq, Expr::int(remainder))
    };
    match condition {
        Condition::Holds(chain) => Some(chain.clone()),
        Condition::Is(name, Kind::Even) => Some(parity(name, 0)),
        Condition::Is(name, Kind::Odd) => Some(parity(name, 1)),
        Condition::Is(_, Kind::Integer | Kind::Real) => None,
        // No real value is √−1, and the kernel rejects a call of `re` until lowering has removed it.
        Condition::Is(name, Kind::Complex | Kind::Imaginary) => {
            Some(Chain::new(Expr::call(Function::Re, [Expr::from(name)]), Relation::Eq, Expr::int(0)))
        }
    }
}

impl Kernel {
    pub fn expand_chain(&self, chain: &Chain) -> Result<Chain, Rejection> {
        let rest =
            chain.rest.iter().map(|(relation, side)| Ok::<_, Rejection>((*relation, self.definitions.expand(side)?)));
        Ok(Chain { first: self.definitions.expand(&chain.first)?, rest: rest.try_collect()? })
    }

    /// The claim's integer letters and its conditions.
    pub fn domain<S: Proposition>(&self, claim: &Claim<S>) -> Result<Context, Rejection> {
        let mut context = Context { integers: claim.stated_integers().into_iter().collect(), ..Context::default() };
        for chain in claim.conditions.iter().filter_map(as_chain) {
            let links: Vec<_> = self.expand_chain(&chain)?.links().map(Statement::of_link).try_collect()?;
            context = self.assuming(&context, &links)?;
        }
        Ok(context)
    }

    /// The goals of termination, of definedness, and of the links.
    pub fn claim_goals(&self, claim: &Claim) -> Result<[Vec<Goal>; 3], Rejection> {
        let (context, chain) = (self.domain(claim)?, self.expand_chain(&claim.statement)?);
        let (termination, [definedness, links]) = (self.termination()?, self.chain_goals(&context, &chain)?);
        Ok([termination, definedness, links])
    }

    /// A link with the values of a point put for its letters.
    pub fn link_at(&self, link: &Chain, at: &Point) -> Result<Statement, Rejection> {
        let values = at.iter().map(|(name, value)| (name.clone(), Expr::number(value))).collect_vec();
        let link = self.expand_chain(link)?.map(|side| side.substitute_all(&values));
        Statement::of_link(link.as_link().ok_or(Rejection::Misapplied("not one link"))?)
    }

    /// The goals that show that a link fails at a point.
    pub fn failure_goals(&self, link: &Chain, at: &Point, failure: &Failure) -> Result<Vec<Goal>, Rejection> {
        let (statement, mut goals) = (self.link_at(link, at)?, self.termination()?);
        if let Failure::Tends(tendency, _) = failure {
            let [left, right] = [&statement.left, &statement.right];
            let (own, other) = if left.is_analytic() { (left, right) } else { (right, left) };
            let is_plain = infinite_sign(other).is_some()
                || !other.has(|part| part.is_analytic() || *part.node() == Node::Infinity);
            let is_denied = statement.is == Is::Zero && is_plain && *tendency != Tendency::of(other);
            require(own.is_analytic() && is_denied, "the other side does not deny that")?;
            return Ok([goals, vec![Goal::tending(&Context::default(), own, *tendency)]].concat());
        }
        let Failure::Divergence { series, from, test, size, .. } = failure else {
            if matches!(failure, Failure::Slopes(_)) {
                goals.extend(self.defined(&Context::default(), &(&statement.left + &statement.right))?);
            }
            goals.push(self.goal(&Context::default(), &statement.opposite()?)?);
            return Ok(goals);
        };
        // This refuses `sum(…) = inf`, which says that the series diverges.
        self.atoms.difference(&statement)?;
        let is_reached = is_always_evaluated(series, &statement.left) || is_always_evaluated(series, &statement.right);
        let fold = series.as_fold().filter(|fold| is_reached && fold.is_infinite() && fold.kind == FoldKind::Sum);
        let fold = fold.ok_or(Rejection::Misapplied("the link has no such series"))?;
        require(!size.is_zero(), "the size of the terms is 0")?;
        let (k, relative) = (Expr::from(&fold.index), &fold.body / Expr::number(size));
        let far = self.in_range(&Context::default(), &fold.index, &Expr::number(from), &fold.high)?;
        let large = if *test == Divergence::TermTest { &relative * &relative } else { k * relative };
        goals.push(self.goal(&far, &Statement::that(&large.plus(-1), Is::NonNegative))?);
        Ok(goals)
    }

    fn replay(&self, mut goals: Vec<Goal>, rules: &[Rule]) -> Result<(), Rejected> {
        goals.reverse();
        let mut waiting: usize = goals.iter().map(Goal::size).sum();
        for (step, rule) in rules.iter().enumerate() {
            let mut take_step = || {
                let goal = goals.pop().ok_or(Rejection::Misapplied("no goal is left"))?;
                self.atoms.budget().spend(goal.size() as u64 / 8)?;
                let premises = self.apply(&goal, rule)?;
                waiting = waiting - goal.size() + premises.iter().map(Goal::size).sum::<usize>();
                goals.extend(premises.into_iter().rev());
                within_room(waiting)
            };
            take_step().map_err(|why| Rejected { step: Some(step), why })?;
        }
        require(goals.is_empty(), "a goal is left unproved").map_err(|why| Rejected { step: Some(rules.len()), why })
    }
}

/// Whether `part` stands in `expr` outside every binder, count and choice of cases.
fn is_always_evaluated(part: &Expr, expr: &Expr) -> bool {
    let is_open = expr.node().binders().is_empty() && !matches!(expr.node(), Node::Count(..) | Node::Cases(_));
    part == expr || (is_open && expr.children().into_iter().any(|child| is_always_evaluated(part, child)))
}
