//! Points at which some equations hold, by Newton's method from several starts.

use itertools::Itertools;

use super::evaluate::Estimator;
use super::values::Values;
use crate::trusted::expr::{Chain, Expr, Name, Relation};

const ITERATIONS: usize = 30;
const HALVINGS: usize = 7;

/// Further starts for a lone unknown, whose roots may be far apart.
const STARTS: [f64; 7] = [9.3, -8.7, 61.0, -57.0, 1130.0, 0.031, -0.4];

/// A root that is nearly a fraction with at most this denominator is tried as that fraction.
const DENOMINATORS: u32 = 12;

/// Equations, each as its two sides.
pub struct System<'a> {
    pub estimator: Estimator<'a>,
    pub equations: Vec<(&'a Expr, &'a Expr)>,
    /// The letters that may move.
    pub unknowns: Vec<Name>,
}

impl<'a> System<'a> {
    /// The links of the chains as equations, whatever their signs: for an inequality that gives its boundary.
    pub fn new(
        estimator: Estimator<'a>,
        chains: impl IntoIterator<Item = &'a Chain>,
        moves: &dyn Fn(&Name) -> bool,
    ) -> Self {
        let equations = chains.into_iter().flat_map(Chain::links).map(|(left, _, right)| (left, right)).collect_vec();
        let letters = equations.iter().flat_map(|(left, right)| &left.letters() | &right.letters());
        let is_named =
            |letter: &Name| estimator.definitions.iter().any(|it| it.patterns.is_empty() && it.name == *letter);
        let unknowns = letters.sorted().dedup().filter(|letter| moves(letter) && !is_named(letter)).collect();
        Self { estimator, equations, unknowns }
    }

    /// A solution from each start that leads to one. The letters that do not move keep the values of their start.
    pub fn solutions<'s>(&'s self, starts: &'s [Values]) -> impl Iterator<Item = Values> + 's {
        let lone = self.unknowns.iter().exactly_one().ok();
        let further = lone.into_iter().flat_map(move |letter| {
            starts.iter().cycle().zip(STARTS).map(move |(start, value)| {
                let mut start = start.clone();
                start.set(letter, value);
                start
            })
        });
        starts.iter().cloned().chain(further).filter_map(|start| self.solution(start))
    }

    /// The real and imaginary parts of each entry of each difference, with their errors.
    fn residuals(&self, at: &Values) -> Option<Vec<(f64, f64)>> {
        let estimator = Estimator { rounded_from: 0, ..self.estimator };
        let mut all = Vec::new();
        for (left, right) in &self.equations {
            let gap = estimator.estimate(left, at).ok()?.minus(&estimator.estimate(right, at).ok()?).ok()?;
            for entry in gap.entries() {
                all.push((entry.value.re, entry.error));
                all.extend(estimator.is_complex.then_some((entry.value.im, entry.error)));
            }
        }
        Some(all)
    }

    fn moved(&self, at: &Values, step: &[f64], share: f64) -> Values {
        let mut moved = at.clone();
        for (letter, change) in self.unknowns.iter().zip(step) {
            moved.set(letter, at.get(letter).value.re + share * change);
        }
        moved
    }

    pub fn solution(&self, mut at: Values) -> Option<Values> {
        let norm = |residuals: &[(f64, f64)]| residuals.iter().map(|(gap, _)| gap * gap).sum::<f64>();
        let mut residuals = self.residuals(&at)?;
        let mut last = vec![0.0; self.unknowns.len()];
        for _ in 0..ITERATIONS {
            if residuals.iter().all(|(gap, error)| gap.abs() <= *error) {
                return self.polished(at, &last);
            }
            last = self.newton_step(&at, &residuals)?;
            (at, residuals) = (0..HALVINGS).find_map(|halvings| {
                let next = self.moved(&at, &last, 0.5_f64.powi(halvings as i32));
                let closer =
                    self.residuals(&next).filter(|new| new.len() == residuals.len() && norm(new) < norm(&residuals));
                closer.map(|closer| (next, closer))
            })?;
            // A double root is approached slowly, and a root at 0 never to within a relative error.
            let is_close =
                self.unknowns.iter().zip(&last).all(|(letter, step)| step.abs() < 1e-4 * (1.0 + at.get(letter).size()));
            if let Some(exact) = is_close.then(|| self.snapped(&at)).flatten() {
                return Some(exact);
            }
        }
        None
    }

    /// The point with each unknown that is nearly a simple fraction made that fraction, if it is a solution.
    fn snapped(&self, at: &Values) -> Option<Values> {
        let mut snapped = at.clone();
        for letter in &self.unknowns {
            let value = at.get(letter).value.re;
            let mut fractions = (1..=DENOMINATORS).map(f64::from).map(|bottom| (value * bottom).round() / bottom);
            if let Some(fraction) = fractions.find(|fraction| (fraction - value).abs() < 3e-4) {
                snapped.set(letter, fraction);
            }
        }
        self.residuals(&snapped)?.iter().all(|(gap, error)| gap.abs() <= *error).then_some(snapped)
    }

    /// Gives each unknown an error. A run towards infinity, as for `exp(x) = 0`, is no solution.
    fn polished(&self, at: Values, last_step: &[f64]) -> Option<Values> {
        let mut at = self.snapped(&at).unwrap_or(at);
        for (letter, step) in self.unknowns.iter().zip(last_step) {
            let value = at.get(letter);
            at.set(letter, value.widened((1e-10 * value.size()).max(step.abs().min(1e-7) * value.size().min(1.0))));
        }
        let is_settled = self.unknowns.iter().all(|letter| at.get(letter).size() < 1e12);
        let is_true =
            |(left, right): &(&Expr, &Expr)| self.estimator.link(left, Relation::Eq, right, &at) == true.into();
        (is_settled && self.equations.iter().all(is_true)).then_some(at)
    }

    /// The shortest step that makes the linearised equations hold, by Gram-Schmidt on the rows of the Jacobian.
    fn newton_step(&self, at: &Values, residuals: &[(f64, f64)]) -> Option<Vec<f64>> {
        let column = |letter: &Name| {
            let (mut near, value) = (at.clone(), at.get(letter).value.re);
            let step = 1e-6 * (value.abs() + 1e-3);
            near.set(letter, value + step);
            let slope = |(new, old): (&(f64, f64), &(f64, f64))| {
                if (new.0 - old.0).abs() <= old.1 { 0.0 } else { (new.0 - old.0) / step }
            };
            let slopes = self.residuals(&near).filter(|new| new.len() == residuals.len());
            slopes.map_or(vec![0.0; residuals.len()], |new| new.iter().zip(residuals).map(slope).collect())
        };
        let columns = self.unknowns.iter().map(column).collect_vec();
        let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
        let (mut basis, mut step) = (Vec::<Vec<f64>>::new(), vec![0.0; columns.len()]);
        for (place, (gap, _)) in residuals.iter().enumerate() {
            let row = columns.iter().map(|column| column[place]).collect_vec();
            let mut rest = row.clone();
            for unit in &basis {
                let along = dot(&rest, unit);
                rest.iter_mut().zip(unit).for_each(|(entry, unit)| *entry -= along * unit);
            }
            let length = dot(&rest, &rest).sqrt();
            if length > 1e-5 * dot(&row, &row).sqrt() {
                let distance = (-gap - dot(&row, &step)) / length;
                rest.iter_mut().for_each(|entry| *entry /= length);
                step.iter_mut().zip(&rest).for_each(|(entry, unit)| *entry += distance * unit);
                basis.push(rest);
            }
        }
        (!basis.is_empty()).then_some(step)
    }
}
