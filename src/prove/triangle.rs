//! Recurrences in two arguments, such as Pascal's and Stirling's: induction on the row, for all columns at once.

use itertools::Itertools;

use super::induction::Induction;
use super::search::{Effort, NO_METHOD, Search, Sheet, Step};
use crate::trusted::algebra::{Poly, Var};
use crate::trusted::expr::{Expr, Function, Name, Point};
use crate::trusted::kernel::{Goal, Is, Rule, Source, Statement};

impl Search {
    /// The row and the column, if the atom is a call of a `let` in two arguments.
    fn entry_of(&self, var: Var) -> Option<(Poly, Poly)> {
        let atom = self.atom(var);
        self.kernel.definitions.call(&atom.expr).filter(|(sequence, ..)| sequence.arity == 2)?;
        self.parts(var).into_iter().next_tuple()
    }

    /// Proves a goal about one entry of a triangle from the same goal at the two entries above it.
    pub(super) fn by_rows(&mut self, goal: &Goal) -> Step {
        if self.effort < Effort::Full {
            return Err(NO_METHOD);
        }
        let entries = self.atoms_in([&goal.aim.poly]).into_iter().filter_map(|var| {
            let binomial = self.call_of(var, Function::Binomial).and_then(|at| at.into_iter().collect_tuple());
            let (row, column) = binomial.clone().or_else(|| self.entry_of(var))?;
            let letter = |poly: &Poly| self.letter_of((poly - Poly::from(poly.constant_term())).as_var()?);
            Some((letter(&row)?, letter(&column)?, binomial))
        });
        let (row, column, binomial) = entries.into_iter().next().filter(|it| it.0 != it.1).ok_or(NO_METHOD)?;
        let start = self.lower_bound(&goal.context, &self.normal(&Expr::from(&row))?).ok_or(NO_METHOD)?;
        let keeping = (0..goal.context.facts.len()).collect();
        let rule =
            Rule::Induction { letter: row.clone(), start: Expr::int(start), general: vec![column.clone()], keeping };
        let goal = self.step(goal, rule)?;
        self.note("induction on the row");
        let induction = Induction { generic: goal.context.clone(), goal, letter: row.clone(), start: Poly::int(start) };
        self.with_effort(Effort::Algebra, |search| {
            let mut later = search.past_base_cases(&induction, 1)?;
            if let Some((top, bottom)) = binomial {
                let entry = |up, left| {
                    Expr::call(Function::Binomial, [top.plus(up), bottom.plus(left)].map(|it| search.expr(&it)))
                };
                let pascal = search.normal(&(entry(0, 0) - entry(-1, -1) - entry(-1, 0)))?;
                later = search.have(&later, &pascal, Is::Zero, Self::prove)?;
            }
            search.with_entries_above(&later, &row, &column, &[-1, 0])
        })
    }

    /// Assumes the goal in the row before, at each of these offsets of the column where its conditions hold.
    fn with_entries_above(&mut self, goal: &Goal, row: &Name, column: &Name, offsets: &[i64]) -> Step {
        let Some((offset, others)) = offsets.split_first() else {
            return self.first_of(&[&|search| search.linear(goal), &|search| search.prove(goal)]);
        };
        let values = vec![(row.clone(), Expr::from(row).plus(-1)), (column.clone(), Expr::from(column).plus(*offset))];
        let source = Source::Hypothesis(values);
        let (premises, _) = self.kernel.derive(&goal.context, &source)?;
        let mut goal = goal.clone();
        for premise in premises {
            if !self.knows(&goal.context, &premise.aim.poly, premise.aim.is) {
                let opposite = self.kernel.statement(&premise.aim).opposite()?;
                goal = self.step_by(&goal, Rule::Cases(opposite), |search, edge| {
                    search.unrestricted(|search| search.prove_case(edge))
                })?;
            }
        }
        let known = self.step(&goal, Rule::Have(source))?;
        self.with_entries_above(&known, row, column, others)
    }

    /// Rewrites an entry to 0 if it lies to the left or the right of its triangle, and induction shows that it is 0.
    pub(super) fn outside_triangle(&mut self, sheet: &mut Sheet, var: Var) -> Step<bool> {
        let Some((row, column)) = self.entry_of(var).filter(|_| self.effort == Effort::Full) else { return Ok(false) };
        let call = self.atom(var).expr.clone();
        let [n, k] = ["n", "k"].map(|wanted| self.new_letter(&Default::default(), &format!("{wanted}_0"), &[&call]));
        let mut arguments = [&n, &k].map(Expr::from).into_iter();
        let general = call.map_children(|argument| arguments.next().unwrap_or_else(|| argument.clone()));
        let mut sides = vec![(-&column, -Expr::from(&k), 0), (&column - &row, Expr::from(&k) - Expr::from(&n), 0)];
        // Stirling's triangles have no first column below their top.
        let second = Point::from([(n.clone(), 1.into()), (k.clone(), 0.into())]);
        if column.is_zero() && self.estimate(&self.normal(&general)?, &second).is_some_and(|it| it.is_zero()) {
            sides.push((row.clone(), (-Expr::from(&k)).plus(1), 1));
        }
        let Some((_, beyond, top)) = sides.into_iter().find(|it| self.entails(&sheet.context, &it.0, Is::Positive))
        else {
            return Ok(false);
        };
        let lemma = Source::Lemma {
            hypotheses: vec![
                Statement::at_least(&Expr::from(&n), &Expr::int(top)),
                Statement::that(&beyond, Is::Positive),
            ],
            conclusion: Statement::that(&general, Is::Zero),
            values: vec![(n.clone(), self.expr(&row)), (k.clone(), self.expr(&column))],
            integers: vec![n, k],
        };
        Ok(self.succeeds(|search| search.rewrite_by(sheet, lemma, Self::by_rows)))
    }

    /// For a sum along a row, the recurrence of the first order that the triangle's own gives it, and its antidifference.
    /// With `T(n, k) = a·T(n−1, k−1) + b·T(n−1, k)`, the first parts are moved one place along.
    pub(super) fn row_recurrence(
        &mut self,
        induction: &Induction,
        sums: &[Var],
        index: &Name,
    ) -> Step<Option<(Vec<Poly>, Poly)>> {
        let family = self.family(&induction.goal.aim.poly, sums, index)?;
        let term = self.combined_term(&family)?;
        let Ok(entry) = term.vars().into_iter().filter(|var| self.entry_of(*var).is_some()).exactly_one() else {
            return Ok(None);
        };
        let call = self.atom(entry).expr.clone();
        let body =
            self.kernel.definitions.call(&call).and_then(|(sequence, row, values)| sequence.general_at(row, values));
        let inside = self.inside(&induction.generic, &family.range.shrunk(2, 2))?;
        let mut sheet =
            Sheet::new(&inside, vec![term.substitute(entry, &self.normal(&body.ok_or(NO_METHOD)?)?, &self.budget())?]);
        self.aside(|search| search.with_effort(Effort::Algebra, |search| search.simplify(&mut sheet)))?;
        let above = self.shifted(&Poly::var(entry), &induction.letter, -1)?;
        let left = self.shifted(&above, index, -1)?;
        let unfolded = sheet.polys.swap_remove(0);
        let weight = unfolded.coefficients(left.as_var().ok_or(NO_METHOD)?).into_iter().nth(1).ok_or(NO_METHOD)?;
        let moved = self.times(&weight, &left)?;
        let rows = [&unfolded - &moved + self.shifted(&moved, index, 1)?, self.shifted(&term, &induction.letter, -1)?];
        let coefficients = self.dependence(&inside, &rows, &|search, var| search.atom(var).expr.mentions(index))?;
        Ok(coefficients.map(|coefficients| {
            let antidifference = -(&coefficients[0] * moved);
            (coefficients, antidifference)
        }))
    }
}
