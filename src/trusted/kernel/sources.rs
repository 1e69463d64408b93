//! The ways to derive a statement. Each gives its premises, as goals, and its conclusion.

use itertools::Itertools;

use super::evaluate::holds_between;
use super::goal::{Context, Goal};
use super::{Is, Kernel, Rejection, Slice, Source, Statement, Tendency, Termwise, Value, evaluate, require};
use crate::trusted::expr::{Chain, Expr, Fold, FoldKind, Name, Node, Point};

pub(super) type Derived = Result<(Vec<Goal>, Statement), Rejection>;

impl Kernel {
    pub fn derive(&self, context: &Context, source: &Source) -> Derived {
        let from = |premises: &[Statement], conclusion| Ok((self.goals(context, premises)?, conclusion));
        match source {
            Source::Proved(statement) => from(std::slice::from_ref(statement), statement.clone()),
            Source::Law(law, arguments) => {
                let (premises, conclusion) = self.instance(context, *law, arguments)?;
                from(&premises, conclusion)
            }
            Source::Value(expr) if expr.is_closed() => {
                match evaluate(expr, self.evaluable(context), &Point::new(), 64, &self.atoms.budget()) {
                    Ok(Value::Exact(value)) => from(&[], Statement::equal(expr, &Expr::number(&value))),
                    _ => Err(Rejection::Misapplied("the expression has no exact value")),
                }
            }
            Source::Value(_) => Err(Rejection::Misapplied("the expression has letters")),
            Source::Congruence { template, letter, left, right } => {
                let premise = Statement::equal(left, right);
                from(std::slice::from_ref(&premise), premise.map(|side| template.substitute(letter, side)))
            }
            Source::Lemma { integers, hypotheses, conclusion, values } => {
                let apart = Context {
                    integers: integers.as_slice().into(),
                    before_definitions: context.before_definitions,
                    ..Context::default()
                };
                let (mut goals, instance) = from(&premises_at(integers, hypotheses, values)?, at(conclusion, values))?;
                goals.push(self.goal(&self.assuming(&apart, hypotheses)?, conclusion)?);
                Ok((goals, instance))
            }
            Source::Hypothesis(values) => {
                let induction = context.induction.as_ref().ok_or(Rejection::Misapplied("there is no induction"))?;
                require(values.iter().all(|(name, _)| induction.general.contains(name)), "a letter is not general")?;
                let integers = induction.general.iter().filter(|name| context.integers.contains(name)).cloned();
                let mut premises = premises_at(&integers.collect_vec(), &induction.hypotheses, values)?;
                let now = Expr::from(&induction.letter);
                let earlier = now.substitute_all(values);
                premises.extend([Statement::at_least(&earlier, &induction.start), Statement::above(&now, &earlier)]);
                from(&premises, at(&induction.conclusion, values))
            }
            Source::Termwise(termwise) => self.termwise(context, termwise),
            Source::EachTerm { fold, index, is } => {
                let Fold { kind, low, high, .. } = finite(fold)?;
                let inherited = matches!(
                    (kind, is),
                    (_, Is::NonNegative | Is::Integer) | (FoldKind::Product, Is::Positive | Is::NonZero)
                );
                require(inherited && !fold.mentions(index), "that does not pass from the terms to the whole")?;
                let term = Statement::that(&finite(fold)?.term(&index.into()), *is);
                Ok((vec![self.goal(&self.in_range(context, index, low, high)?, &term)?], Statement::that(fold, *is)))
            }
            Source::Slices { count, bounds } => self.slices(context, count, bounds),
            Source::Limit(convergence) => self.limit(context, convergence),
            Source::Analysis(analysis) => {
                let (premises, tendency, value) = self.analyse(context, analysis)?;
                require(tendency == Tendency::Finite, "there is no finite value")?;
                Ok((premises, Statement::equal(&analysis.of, &value)))
            }
            Source::Enclosure { letter, low, high, statement } => {
                let chain = Chain::new(statement.left.clone(), statement.is.relation(), statement.right.clone());
                let holds =
                    statement.is != Is::Integer && holds_between(&chain, letter, low, high, &self.atoms.budget());
                require(holds, "evaluation does not show it on the whole range")?;
                let [x, low, high] = [letter.into(), Expr::number(low), Expr::number(high)];
                from(&[Statement::at_least(&x, &low), Statement::at_least(&high, &x)], statement.clone())
            }
        }
    }

    fn termwise(&self, context: &Context, termwise: &Termwise) -> Derived {
        let Termwise { index, low, high, parts, antidifference, is } = termwise;
        require(matches!(is, Is::Zero | Is::NonNegative), "only = and ≥ can be summed")?;
        require(!parts.iter().any(|(coefficient, _)| coefficient.mentions(index)), "a coefficient has the index")?;
        require(*high.node() != Node::Infinity, "the sums are infinite")?;
        let primitive = |at: &Expr| antidifference.substitute(index, at);
        let mut premises = Vec::new();
        if antidifference.as_i64() != Some(0) {
            let whole = [low, high].map(|bound| Statement::that(bound, Is::Integer));
            premises = self.goals(context, &whole)?;
            premises.push(self.goal(context, &Statement::at_least(&high.plus(1), low))?);
        }
        let terms = Expr::add_all(parts.iter().map(|(coefficient, body)| coefficient * body));
        let step = Statement { left: terms, right: primitive(&Expr::from(index).plus(1)) - antidifference, is: *is };
        premises.push(self.goal(&self.in_range(context, index, low, high)?, &step)?);
        let mut sums =
            parts.iter().map(|(coefficient, body)| coefficient * Expr::fold(FoldKind::Sum, index, low, high, body));
        let left = sums.next().ok_or(Rejection::Misapplied("there is no sum"))?;
        Ok((
            premises,
            Statement { left, right: primitive(&high.plus(1)) - primitive(low) - Expr::add_all(sums), is: *is },
        ))
    }

    fn slices(&self, context: &Context, count: &Expr, bounds: &[Slice]) -> Derived {
        let Node::Count(names, conditions) = count.node() else { return Err(Rejection::Misapplied("not a count")) };
        require(names.len() == bounds.len() && names.iter().all_unique(), "each counted letter needs one range")?;
        let (mut inside, mut in_box) = (context.clone(), Vec::new());
        for (place, Slice { index, low, high }) in bounds.iter().enumerate() {
            let so_far = bounds[..=place].iter().flat_map(|slice| [&slice.low, &slice.high]);
            inside = self.with_new_integer(&inside, index, &so_far.chain([count]).collect_vec())?;
            in_box.extend([Statement::at_least(&index.into(), low), Statement::at_least(high, &index.into())]);
        }
        let renaming = names.iter().cloned().zip(bounds.iter().map(|slice| Expr::from(&slice.index))).collect_vec();
        let conditions = conditions.iter().map(|chain| chain.map(|side| side.substitute_all(&renaming))).collect_vec();
        let hypotheses: Vec<_> = conditions.iter().flat_map(Chain::links).map(Statement::of_link).try_collect()?;
        let premises = self.goals(&self.assuming(&inside, &hypotheses)?, &in_box)?;
        let nested = bounds.iter().rev().fold(Expr::new(Node::Count(Vec::new(), conditions)), |body, slice| {
            Expr::fold(FoldKind::Sum, &slice.index, &slice.low, &slice.high, &body)
        });
        Ok((premises, Statement::equal(count, &nested)))
    }
}

pub(super) fn finite(expr: &Expr) -> Result<&Fold, Rejection> {
    expr.as_fold().filter(|fold| !fold.is_infinite()).ok_or(Rejection::Misapplied("not a finite sum or product"))
}

fn at(statement: &Statement, values: &[(Name, Expr)]) -> Statement {
    statement.map(|side| side.substitute_all(values))
}

/// What must hold to use a general statement at some values: its integers are integers, and its hypotheses hold.
fn premises_at(
    integers: &[Name],
    hypotheses: &[Statement],
    values: &[(Name, Expr)],
) -> Result<Vec<Statement>, Rejection> {
    // As an upper bound `inf` would pass unseen, and what holds of every partial sum need not hold of the series.
    require(values.iter().all(|(_, value)| *value.node() != Node::Infinity), "inf is not a value")?;
    let whole = integers.iter().map(|name| Statement::that(&name.into(), Is::Integer));
    Ok(whole.chain(hypotheses.iter().cloned()).map(|premise| at(&premise, values)).collect())
}
