//! Successive difference substitution: a form with no negative coefficient is not negative on a simplex, and a simplex
//! is cut in two, at `y = z`, until every piece shows that.

use itertools::Itertools;

use crate::cas::nullspace;
use crate::prove::search::{Effort, NO_METHOD, Search, Step};
use crate::trusted::algebra::{Monomial, Poly, Var};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Expr, Name};
use crate::trusted::kernel::{Fact, Goal, Is, Rule, Source, Statement};

const MOST_LETTERS: usize = 6;
const MOST_SIMPLICES: usize = 12;
const MOST_CUTS: usize = 300;
const DEEPEST_CUT: usize = 24;

/// A form in the variables 0, 1, …, each of which has a sign.
#[derive(Clone)]
struct Form {
    poly: Poly,
    signs: Vec<Is>,
    /// The corners of its simplex, in the coordinates of the first one.
    corners: Vec<Vec<f64>>,
}

/// A form, and the variables that are compared to cut its simplex, with a plan for each half.
struct Plan(Form, Option<Box<([usize; 2], [Plan; 2])>>);

impl Form {
    fn negative_terms(&self) -> usize {
        self.poly.terms().iter().filter(|(_, value)| value.is_negative()).count()
    }

    fn is_evident(&self, is: Is) -> bool {
        let is_positive =
            |term: &Monomial| term.powers().iter().all(|(var, _)| self.signs[*var as usize] == Is::Positive);
        self.negative_terms() == 0
            && (is != Is::Positive || self.poly.terms().iter().any(|(term, _)| is_positive(term)))
    }

    /// The form where the first variable is the larger, with their difference in its place.
    fn half(&self, [larger, smaller]: [usize; 2], sign: Is, budget: &Budget) -> Option<Self> {
        let sum = Poly::var(larger as Var) + Poly::var(smaller as Var);
        let mut half = Self { poly: self.poly.substitute(larger as Var, &sum, budget).ok()?, ..self.clone() };
        half.signs[larger] = sign;
        half.corners[smaller] = self.corners[larger].iter().zip(&self.corners[smaller]).map(|(a, b)| a + b).collect();
        Some(half)
    }

    fn length(&self, edge: [usize; 2]) -> f64 {
        let [a, b] = edge.map(|end| self.corners[end].iter().map(move |x| x / self.corners[end].iter().sum::<f64>()));
        a.zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
    }

    fn plan(self, is: Is, depth: usize, cuts: &mut usize, budget: &Budget) -> Option<Plan> {
        if self.is_evident(is) {
            return Some(Plan(self, None));
        }
        let fails_at_a_corner =
            self.poly.terms().iter().any(|(term, value)| term.powers().len() <= 1 && value.is_negative());
        *cuts = cuts.checked_sub(1).filter(|_| depth < DEEPEST_CUT && !fails_at_a_corner)?;
        // A positive variable is kept in the half where the difference may be 0.
        let edges = self.poly.vars().into_iter().map(|var| var as usize).tuple_combinations();
        let edges = edges.map(|(a, b)| if self.signs[b] == Is::Positive { [a, b] } else { [b, a] }).collect_vec();
        let longest = edges.iter().map(|edge| self.length(*edge)).fold(0.0, f64::max);
        let halved = |[a, b]: [usize; 2]| {
            Some(([a, b], [self.half([a, b], Is::NonNegative, budget)?, self.half([b, a], Is::Positive, budget)?]))
        };
        let long = edges.into_iter().filter(|edge| 2.0 * self.length(*edge) >= longest);
        let longest_first = long.sorted_by(|a, b| self.length(*b).total_cmp(&self.length(*a)));
        let cost = |halves: &[Self; 2]| halves.iter().map(Self::negative_terms).sum::<usize>();
        let (edge, [first, second]) = longest_first.filter_map(halved).min_by_key(|(_, halves)| cost(halves))?;
        let halves = [first.plan(is, depth + 1, cuts, budget)?, second.plan(is, depth + 1, cuts, budget)?];
        Some(Plan(self, Some(Box::new((edge, halves)))))
    }
}

fn letter(place: usize) -> Name {
    format!("y_{place}").into()
}

impl Search {
    pub(super) fn by_subdivision(&mut self, goal: &Goal) -> Step {
        let (aim, vars) = (&goal.aim.poly, goal.aim.poly.vars());
        if !self.is_polynomial(aim) || aim.total_degree() < 2 || !(2..=MOST_LETTERS).contains(&vars.len()) {
            return Err(NO_METHOD);
        }
        let is_wall = |fact: &Fact| {
            matches!(fact.is, Is::NonNegative | Is::Positive)
                && fact.poly.total_degree() == 1
                && fact.poly.vars().iter().all(|var| vars.contains(var))
        };
        let walls = goal.context.facts.iter().map(|fact| (**fact).clone()).filter(is_wall).unique();
        // With the constant 1 as a wall, the simplex reaches to infinity.
        let walls = walls.chain([Fact { poly: Poly::int(1), is: Is::Positive }]);
        let mut cuts = if self.effort == Effort::Quick { 0 } else { MOST_CUTS };
        for walls in walls.combinations(vars.len() + 1).take(MOST_SIMPLICES) {
            let Some(form) = self.barycentric(aim, &vars, &walls) else { continue };
            if let Some(plan) = form.plan(goal.aim.is, 0, &mut cuts, &self.budget()) {
                self.note("difference substitution");
                return self.follow_cuts(goal, &plan, walls.iter().map(|wall| self.expr(&wall.poly)).collect());
            }
        }
        Err(NO_METHOD)
    }

    /// The polynomial as a homogeneous one in the walls of a simplex.
    fn barycentric(&self, poly: &Poly, vars: &[Var], walls: &[Fact]) -> Option<Form> {
        let budget = self.budget();
        let basis = vars.iter().map(|var| Monomial::power(*var, 1)).chain([Monomial::default()]).collect_vec();
        let weight = |poly: &Poly, of: &Monomial| {
            poly.terms().iter().find(|(term, _)| term == of).map_or(Poly::ZERO, |(_, value)| value.clone().into())
        };
        let in_walls = |wanted: &Monomial| {
            let row = |of| {
                walls.iter().map(|wall| weight(&wall.poly, of)).chain([Poly::int(-i64::from(of == wanted))]).collect()
            };
            let mut weights =
                nullspace(basis.iter().map(row).collect(), &budget).ok()?.into_iter().exactly_one().ok()?;
            let scale = weights.pop()?.as_constant().filter(|scale| !scale.is_zero())?.recip();
            Some((0..).zip(weights).map(|(place, weight)| (weight * Poly::var(place)).scaled(&scale)).sum::<Poly>())
        };
        let values: Vec<Poly> = basis.iter().map(in_walls).collect::<Option<_>>()?;
        let mut form = Poly::ZERO;
        for (term, value) in poly.terms() {
            let powers =
                term.powers().iter().filter_map(|(var, times)| Some((vars.iter().position(|it| it == var)?, *times)));
            let mut powers = powers.chain([(vars.len(), poly.total_degree() - term.total_degree())]);
            let times = |all: Poly, (place, times): (usize, u32)| {
                all.times(&values[place].pow(times, &budget).ok()?, &budget).ok()
            };
            form = form + powers.try_fold(value.clone().into(), times)?;
        }
        let corner = |place| (0..walls.len()).map(|other| f64::from(u8::from(other == place))).collect();
        Some(Form {
            poly: form,
            signs: walls.iter().map(|wall| wall.is).collect(),
            corners: (0..walls.len()).map(corner).collect(),
        })
    }

    /// Proves the goal as the instance of a lemma about the plan's form, at these values of its variables.
    fn follow_cuts(&mut self, goal: &Goal, Plan(form, cut): &Plan, values: Vec<Expr>) -> Step {
        let letters = (0..values.len()).map(|place| Expr::from(&letter(place))).collect_vec();
        let written = Expr::add_all(form.poly.terms().iter().map(|(term, value)| {
            let powers =
                term.powers().iter().map(|(var, times)| letters[*var as usize].pow(&Expr::int((*times).into())));
            Expr::mul_all([Expr::number(value)].into_iter().chain(powers))
        }));
        let lemma = Source::Lemma {
            integers: Vec::new(),
            hypotheses: letters.iter().zip(&form.signs).map(|(letter, is)| Statement::that(letter, *is)).collect(),
            conclusion: Statement::that(&written, goal.aim.is),
            values: (0..).map(letter).zip(values).collect(),
        };
        let mut goals = self.apply(goal, Rule::Have(lemma))?;
        let (instance, general) = (goals.pop().ok_or(NO_METHOD)?, goals.pop().ok_or(NO_METHOD)?);
        goals.iter().try_for_each(|premise| self.linear(premise))?;
        if let Some(([a, b], plans)) = cut.as_deref() {
            let cases = self.apply(&general, Rule::Cases(Statement::at_least(&letters[*a], &letters[*b])))?;
            for ((case, plan), [larger, smaller]) in cases.iter().zip(plans).zip([[*a, *b], [*b, *a]]) {
                let mut values = letters.clone();
                values[larger] = &letters[larger] - &letters[smaller];
                self.follow_cuts(case, plan, values)?;
            }
        } else {
            self.by_bounds(&general)?;
        }
        self.evident(&instance)
    }
}
