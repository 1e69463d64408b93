//! Derivatives, integrals and limits: finds an argument that the kernel accepts, and proves its premises.

mod arguments;
mod isolated;
mod values;

use std::rc::Rc;

pub(super) use values::{candidates, has_calculus, lack_of_value, why_no_value};

use super::search::{Effort, NO_METHOD, Search, Sheet, Split, Step, Stuck};
use crate::calculus::estimate;
use crate::sample::Values;
use crate::trusted::algebra::{Poly, Var};
use crate::trusted::expr::{Chain, Derivative, Expr, Function, LimitOf, Name, Node};
use crate::trusted::kernel::{
    Analysis, Argument, Context, Fact, Goal, Is, Rejection, Rule, Source, Statement, Tendency,
};
use crate::trusted::limits::SEARCH_DEPTH;

/// The lengths of expansion that are tried in turn.
const TERMS: [u32; 4] = [2, 4, 8, 12];

/// The steps for one expansion, and for the equation between a derivative and an integrand.
const EXPANSION_STEPS: u64 = 600_000;
const EQUATION_STEPS: u64 = 3_000_000;

/// The steps for the exceptional case of a split, which more often has no value than a hard one.
const EXCEPTION_STEPS: u64 = 300_000;

/// The most case splits inside one another, for one derivative, integral or limit.
const DEEPEST_SPLIT: usize = 6;

/// What an analysis shows, and the rules that prove its premises.
pub struct Analysed {
    source: Source,
    rules: Vec<Rule>,
    pub tendency: Tendency,
}

/// Why no analysis was found.
#[derive(Default)]
pub struct Obstacle {
    /// A split on the other letters after which there may be one.
    split: Option<Split>,
    /// The premises of the first argument that were not proved.
    unproved: Vec<Goal>,
}

pub type Analyses = Rc<Result<Analysed, Obstacle>>;

impl Search {
    /// The analysis of a derivative, an integral or a limit under some facts. It leaves no rules on the trail.
    pub fn analysed(&mut self, context: &Context, of: &Expr) -> Analyses {
        let key = (context.into(), of.clone());
        if let Some(known) = self.analyses.get(&key) {
            return known.clone();
        }
        // Where a fact speaks of it, the proof of a premise comes back to it under ever more facts.
        if self.analysing.contains(of) || self.analysing.len() >= SEARCH_DEPTH {
            return Rc::new(Err(Obstacle::default()));
        }
        self.analysing.push(of.clone());
        let (mut obstacle, was_doomed) = (Obstacle::default(), std::mem::take(&mut self.is_doomed));
        let letter = self.new_letter(context, "#x", &[of]);
        let found = self.unrestricted(|search| search.by_some_argument(context, of, &letter, &mut obstacle));
        self.is_doomed = was_doomed;
        self.analysing.pop();
        let known = Rc::new(found.map_err(|_| obstacle));
        if self.budget().spend(0).is_ok() {
            self.analyses.insert(key, known.clone());
        }
        known
    }

    /// Completes an argument with the signs and the number of terms that it needs, and proves its premises.
    fn argue(
        &mut self,
        context: &Context,
        of: &Expr,
        letter: &Name,
        by: Argument,
        obstacle: &mut Obstacle,
    ) -> Step<Analysed> {
        let mut lengths = TERMS.into_iter().skip(1);
        let mut analysis = Analysis { of: of.clone(), letter: letter.clone(), by, signs: Vec::new(), terms: TERMS[0] };
        let (premises, tendency, _) = loop {
            match self.within(EXPANSION_STEPS, |search| Ok(search.kernel.analyse(context, &analysis)?)) {
                Err(Stuck::Rejected(Rejection::SignNeeded(of))) => {
                    let sign = self.sign_of(context, &of, &analysis.signs, obstacle)?;
                    analysis.signs.push(sign);
                }
                Err(Stuck::Rejected(Rejection::TooFewTerms)) => analysis.terms = lengths.next().ok_or(NO_METHOD)?,
                outcome => break outcome?,
            }
        };
        let lists_all = analysis.by == Argument::Differentiation;
        let (unproved, rules) = self.aside(|search| {
            let failing =
                premises.into_iter().filter(|premise| !search.succeeds(|search| search.analytic_premise(premise)));
            Ok(failing.take(if lists_all { usize::MAX } else { 1 }).collect::<Vec<_>>())
        })?;
        if unproved.is_empty() {
            return Ok(Analysed { source: Source::Analysis(Box::new(analysis)), rules, tendency });
        }
        let is_of_others = |goal: &&Goal| {
            let poly = &goal.aim.poly;
            let can_split = !goal.is_existence && !matches!(goal.aim.is, Is::Integer | Is::Zero);
            can_split && !self.mentions(poly, letter) && !self.kernel.atoms.is_closed(poly)
        };
        if let Some(goal) = unproved.iter().find(is_of_others) {
            // Where `x ≥ 0` is known, the case `x = 0` is of more use than `x ≤ 0`.
            let is_weak = goal.aim.is == Is::Positive && self.entails(context, &goal.aim.poly, Is::NonNegative);
            let is = if is_weak { Is::NonZero } else { goal.aim.is };
            obstacle.split.get_or_insert(Split::Case(Fact { is, ..goal.aim.clone() }));
        }
        if obstacle.unproved.is_empty() && lists_all {
            obstacle.unproved = unproved;
        }
        Err(NO_METHOD)
    }

    /// What can be proved of the sign of a coefficient, beyond what is given already.
    fn sign_of(
        &mut self,
        context: &Context,
        of: &Expr,
        given: &[Statement],
        obstacle: &mut Obstacle,
    ) -> Step<Statement> {
        let poly = self.normal(of)?;
        let ways = [
            (poly.clone(), Is::Positive),
            (-&poly, Is::Positive),
            (poly.clone(), Is::Zero),
            (poly.clone(), Is::NonZero),
        ];
        let is_non_zero = given.contains(&Statement::that(&self.expr(&poly), Is::NonZero));
        let value = self.kernel.atoms.is_closed(&poly).then(|| estimate(of, &Values::default())).flatten();
        let seen = value.map(|value| if value == 0.0 { 2 } else { usize::from(value < 0.0) });
        for (_, (signed, is)) in
            ways.into_iter().enumerate().filter(|(place, _)| seen.is_none_or(|seen| seen == *place))
        {
            let goal = Goal::new(context, signed, is);
            let statement = self.kernel.statement(&goal.aim);
            if !given.contains(&statement)
                && (seen.is_some() || self.is_plausible(&goal))
                && self.aside(|search| search.analytic_premise(&goal)).is_ok()
            {
                return Ok(statement);
            }
        }
        if !self.kernel.atoms.is_closed(&poly) {
            obstacle
                .split
                .get_or_insert(Split::Case(Fact { poly, is: if is_non_zero { Is::Positive } else { Is::NonZero } }));
        }
        Err(NO_METHOD)
    }

    fn analytic_premise(&mut self, goal: &Goal) -> Step {
        self.is_doomed = false;
        if goal.is_existence || goal.aim.is == Is::Integer {
            return self.obligation(goal);
        }
        let is_closed = self.kernel.atoms.is_closed(&goal.aim.poly);
        self.first_of(&[
            // A number such as `cos(π/2)` is far quicker to simplify than to evaluate.
            &|search| {
                let (reduced, _) =
                    search.reduced(Some(goal).filter(|_| is_closed && goal.aim.is == Is::Zero).ok_or(NO_METHOD)?)?;
                search.linear(&reduced)
            },
            &|search| search.linear(goal),
            &|search| search.by_empty_range(goal),
            &|search| match goal.aim.is {
                Is::Zero => search.within(EQUATION_STEPS, |search| search.prove(goal)),
                _ if !search.is_plausible(goal) => Err(NO_METHOD),
                _ => search.first_of(&[&|search| search.side(goal), &|search| search.by_enclosure(goal), &|search| {
                    search.obligation(goal)
                }]),
            },
        ])
    }

    /// Closes a goal whose last two facts put a letter between two ends that are in the other order.
    fn by_empty_range(&mut self, goal: &Goal) -> Step {
        let [.., from, to] = &goal.context.facts[..] else { return Err(NO_METHOD) };
        let gap = -(&from.poly + &to.poly);
        if from.is != Is::NonNegative
            || to.is != Is::NonNegative
            || gap.vars().len() + 1 >= from.poly.vars().len() + to.poly.vars().len()
        {
            return Err(NO_METHOD);
        }
        let known = self.have(goal, &gap, Is::Positive, Self::side)?;
        self.absurd(&known)
    }

    /// Replaces a derivative, an integral or a limit by its value.
    pub(super) fn work_out(&mut self, sheet: &mut Sheet, var: Var) -> bool {
        let of = self.atom(var).expr.clone();
        match &*self.analysed(&sheet.context, &of) {
            Ok(found) if found.tendency == Tendency::Finite => self.succeeds(|search| {
                search.rewrite_proved(sheet, found.source.clone(), found.rules.clone())?;
                search.note(idea(&found.source));
                Ok(())
            }),
            Err(Obstacle { split: Some(split), .. }) => {
                sheet.needs(split.clone());
                false
            }
            _ => false,
        }
    }

    /// Shows that a derivative, an integral or a limit has a value, or tends where the goal says.
    pub(super) fn tends(&mut self, goal: &Goal, of: &Expr, splits: usize) -> Step {
        match &*self.analysed(&goal.context, of) {
            Ok(found) if found.tendency == goal.tendency => {
                self.trail.push(Rule::Have(found.source.clone()));
                self.note(idea(&found.source));
                self.trail.extend(found.rules.iter().cloned());
                Ok(())
            }
            Err(Obstacle { split: Some(Split::Case(fact)), .. })
                if splits < DEEPEST_SPLIT && self.effort > Effort::Quick =>
            {
                if let (Node::Limit(limit), 0) = (of.node(), splits)
                    && !self.undefined_constants(&goal.context, limit)?.is_empty()
                {
                    return Err(NO_METHOD);
                }
                let [holding, failing] = self.split(goal, fact)?;
                // The exceptional case is the likelier to fail, so it is looked at first.
                let ((), exceptional) = self
                    .aside(|search| search.within(EXCEPTION_STEPS, |search| search.tends(&failing, of, splits + 1)))?;
                self.tends(&holding, of, splits + 1)?;
                self.trail.extend(exceptional);
                Ok(())
            }
            _ => Err(NO_METHOD),
        }
    }

    /// For the goal that a derivative or a limit exists, conditions for that which are not known. Any other goal stays.
    pub(super) fn conditions_for(&mut self, goal: Goal) -> Vec<Goal> {
        let conditions = match goal.written.as_ref().filter(|_| goal.is_existence).map(Expr::node) {
            Some(Node::Derivative(it)) => {
                let order = if it.order.as_i64().is_some() { it.order.clone() } else { Expr::int(1) };
                let of = Expr::new(Node::Derivative(Derivative { order, ..it.clone() }));
                self.analysed(&goal.context, &of).as_ref().as_ref().err().map(|obstacle| obstacle.unproved.clone())
            }
            Some(Node::Limit(it)) => self.undefined_constants(&goal.context, it).ok(),
            _ => None,
        };
        match conditions.filter(|conditions| !conditions.is_empty()) {
            Some(conditions) => conditions.into_iter().flat_map(|own| self.conditions_for(own)).collect(),
            None => vec![goal],
        }
    }

    /// What is not known of the parts without the variable being defined, as `ln x` must be in `(ln(x + h) − ln x)/h`.
    fn undefined_constants(&mut self, context: &Context, limit: &LimitOf) -> Step<Vec<Goal>> {
        let constants = Chain { first: Expr::add_all(constant_parts(&limit.body, &limit.variable)), rest: Vec::new() };
        let mut goals = self.kernel.definedness(context, &constants)?;
        goals.retain(|own| self.aside(|search| search.obligation(own)).is_err());
        Ok(goals)
    }

    /// Whether some integral was shown to exist, but not worked out.
    pub(super) fn lacks_an_antiderivative(&self) -> bool {
        let mut sources =
            self.analyses.values().filter_map(|known| known.as_ref().as_ref().ok()).map(|found| &found.source);
        sources.any(|source| matches!(source, Source::Analysis(analysis) if analysis.by == Argument::Continuity))
    }

    /// The expression with its sums closed and its calculus worked out, as far as the facts allow.
    fn in_closed_form(&mut self, context: &Context, expr: &Expr) -> Step<Poly> {
        let mut sheet = Sheet::new(context, vec![self.normal(expr)?]);
        self.aside(|search| search.wanting_formulas(|search| search.reduce(&mut sheet)))?;
        Ok(sheet.polys.swap_remove(0))
    }
}

fn constant_parts(expr: &Expr, x: &Name) -> Vec<Expr> {
    match expr.node() {
        _ if !expr.mentions(x) => vec![expr.clone()],
        node if !node.binders().is_empty() || matches!(node, Node::Cases(_)) => Vec::new(),
        node => {
            let divisors = if let Node::Div(_, bottom) = node { constant_bases(bottom, x) } else { Vec::new() };
            let inner = expr.children().into_iter().flat_map(|part| constant_parts(part, x));
            inner.chain(divisors.iter().map(|base| Expr::int(1) / base)).collect()
        }
    }
}

/// The constants that make a product 0 if they are, as `a` does `n·|aⁿ|`.
fn constant_bases(product: &Expr, x: &Name) -> Vec<Expr> {
    match product.node() {
        _ if !product.mentions(x) => vec![product.clone()],
        Node::Mul(parts) | Node::Call(Function::Abs, parts) => {
            parts.iter().flat_map(|part| constant_bases(part, x)).collect()
        }
        Node::Div(top, _) | Node::Pow(top, _) | Node::Neg(top) => constant_bases(top, x),
        _ => Vec::new(),
    }
}

fn idea(source: &Source) -> &'static str {
    match source {
        Source::Analysis(analysis) => match analysis.by {
            Argument::Differentiation => "differentiation",
            Argument::DifferenceQuotient(_) => "the limit of the difference quotient",
            Argument::Pattern { .. } => "induction on the order of the derivative",
            Argument::Expansion(_) => "the leading terms",
            Argument::Continuity => "continuity",
            Argument::Antiderivative(_) | Argument::Pieces { .. } => "an antiderivative",
        },
        _ => "algebra",
    }
}
