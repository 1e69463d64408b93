//! A closed form case by case, and single formulas that may cover all the cases.

use itertools::Itertools;

use super::Case;
use crate::forms::{factored, tidy};
use crate::prove::search::{NO_METHOD, Search, Sheet, Split, Step};
use crate::terms::order::{InOrder, OrderBy};
use crate::terms::tree::has_fold;
use crate::trusted::algebra::{Monomial, Poly, Rational, Var};
use crate::trusted::expr::{Condition, Expr, Function, Kind, Name, Node, Relation};
use crate::trusted::kernel::{Context, Fact, Goal, Is, Statement};

const MOST_PIECES: usize = 200;
const DEEPEST_SPLIT: usize = 12;

/// One case, in the original letters.
#[derive(Clone, Default)]
struct Region {
    facts: Vec<Fact>,
    /// A letter, a modulus and a remainder.
    residues: Vec<(Name, i64, i64)>,
    /// Whether an equation fixes one of its letters.
    is_thin: bool,
    formulas: Vec<Poly>,
}

impl Search {
    /// Formulas that may hold on the whole context, and the cases that they were made from.
    pub(super) fn closed_forms(&mut self, context: &Context, poly: &Poly) -> Step<(Vec<Expr>, Vec<Case>)> {
        let mut pieces = Vec::new();
        self.split_up(context, poly, Region::default(), &mut pieces, 0)?;
        pieces.order_by(|piece| piece.is_thin);
        let wide = pieces.iter().filter(|piece| !piece.is_thin && !piece.formulas.is_empty()).cloned().collect_vec();
        let mut formulas =
            pieces.iter().flat_map(|piece| piece.formulas.iter().map(|formula| self.expr(formula))).collect_vec();
        formulas.extend(self.by_rounding(&wide));
        formulas.extend(self.by_extremes(&wide)?);
        for chosen in [&wide, &pieces].into_iter().filter(|chosen| chosen.len() > 1 && chosen.len() <= 24) {
            formulas.extend(self.by_indicators(context, chosen));
        }
        let cases = wide
            .iter()
            .filter(|_| wide.len() > 1 && wide.len() <= 12)
            .map(|piece| (self.conditions_of(piece), self.expr(&piece.formulas[0])));
        Ok((formulas.into_iter().unique().collect(), cases.collect()))
    }

    /// Makes the splits that the simplifier needs. Within a residue class, the letter stands for its own quotient.
    fn split_up(
        &mut self,
        context: &Context,
        poly: &Poly,
        mut piece: Region,
        pieces: &mut Vec<Region>,
        depth: usize,
    ) -> Step {
        if pieces.len() > MOST_PIECES || depth > DEEPEST_SPLIT {
            return Err(NO_METHOD);
        }
        if self.entails(context, &Poly::ZERO, Is::Positive) {
            return Ok(());
        }
        let pinned = context.facts.iter().find(|fact| {
            fact.is == Is::NonNegative
                && fact.poly.total_degree() == 1
                && self.entails(context, &-&fact.poly, Is::NonNegative)
        });
        let pinned = pinned
            .map(|fact| self.kernel.assuming(context, &[Statement::that(&self.expr(&fact.poly), Is::Zero)]))
            .transpose()?;
        if let Some((letter, value)) = self.solved_letter(pinned.as_ref().unwrap_or(context)) {
            let context = self.kernel.rewrite_facts(context, &Monomial::power(self.letter_var(&letter)?, 1), &value)?;
            return self.split_up(
                &context,
                &self.at(poly, &letter, &value)?,
                Region { is_thin: true, ..piece },
                pieces,
                depth + 1,
            );
        }
        let mut sheet = Sheet::new(context, vec![poly.clone()]);
        let known = self.aside(|search| search.with_abs_bounds(context))?.0;
        sheet.context = known;
        self.aside(|search| search.reduce(&mut sheet))?;
        let reduced = sheet.polys.swap_remove(0);
        let is_open = self.atoms_in([&reduced]).into_iter().any(|var| self.is_open(var));
        match sheet.split.filter(|_| is_open) {
            Some(Split::Case(fact)) => {
                let statement = self.kernel.statement(&fact);
                for case in [statement.clone(), statement.opposite()?] {
                    let (context, mut piece) = (self.kernel.assuming(context, &[case])?, piece.clone());
                    let newest = context.facts.last().ok_or(NO_METHOD)?;
                    piece.facts.push(Fact { poly: self.in_original_letters(&newest.poly, &piece)?, is: newest.is });
                    self.split_up(&context, &reduced, piece, pieces, depth + 1)?;
                }
            }
            Some(Split::Residues(letter, modulus)) => {
                let var = self.letter_var(&letter)?;
                for remainder in 0..i64::from(modulus) {
                    let value = Poly::var(var).scaled(&i64::from(modulus).into()).plus(remainder);
                    let context = self.kernel.rewrite_facts(context, &Monomial::power(var, 1), &value)?;
                    let mut piece = piece.clone();
                    let (_, period, offset) = piece
                        .residues
                        .extract_if(.., |(own, ..)| *own == letter)
                        .next()
                        .unwrap_or((letter.clone(), 1, 0));
                    piece.residues.push((letter.clone(), period * i64::from(modulus), offset + period * remainder));
                    self.split_up(&context, &self.at(&reduced, &letter, &value)?, piece, pieces, depth + 1)?;
                }
            }
            _ => {
                let formulas = if is_open {
                    self.beyond_telescoping(context, &reduced)?
                } else {
                    self.with_lower_atoms(context, reduced)?
                };
                piece.formulas =
                    formulas.iter().map(|formula| self.in_original_letters(formula, &piece)).try_collect()?;
                pieces.push(piece);
            }
        }
        Ok(())
    }

    /// A formula, and its forms in the atoms of one step earlier: telescoping gives `H(n+1)` where a book has `H(n)`.
    fn with_lower_atoms(&mut self, context: &Context, formula: Poly) -> Step<Vec<Poly>> {
        let letters = context
            .integers
            .iter()
            .filter(|letter| formula.vars().into_iter().any(|var| self.is_transcendental_in(var, letter)))
            .collect_vec();
        let roomy = context.facts.iter().filter(|fact| {
            fact.is == Is::NonNegative && self.is_linear(&fact.poly) && self.is_evident_integer(context, &fact.poly)
        });
        let roomy = roomy
            .filter(|fact| fact.poly.total_degree() == 1)
            .map(|fact| Statement::at_least(&self.expr(&fact.poly), &Expr::int(4)));
        let roomy = self.kernel.assuming(context, &roomy.collect_vec())?;
        let mut forms = vec![formula.clone()];
        if self.entails(&roomy, &Poly::ZERO, Is::Positive) {
            return Ok(forms);
        }
        for chosen in letters.iter().take(3).powerset().skip(1) {
            let earlier =
                chosen.iter().try_fold(formula.clone(), |earlier, letter| self.shifted(&earlier, letter, -1))?;
            let mut sheet = Sheet::new(&roomy, vec![formula.clone(), earlier]);
            self.aside(|search| search.simplify(&mut sheet))?;
            forms.push(self.cancelled(&sheet.polys[0])?);
        }
        Ok(forms.into_iter().unique().collect())
    }

    /// The context with what its absolute values imply.
    fn with_abs_bounds(&mut self, context: &Context) -> Step<Context> {
        let mut goal = Goal::new(context, Poly::ZERO, Is::Zero);
        while let Some(sharper) = self.sharpened(&goal)? {
            goal = sharper;
        }
        Ok(goal.context)
    }

    /// Whether an atom has no place in a closed form. Harmonic numbers have one.
    pub(super) fn is_open(&self, var: Var) -> bool {
        let expr = &self.atom(var).expr;
        let is_sequence = self.kernel.definitions.call(expr).is_some();
        is_sequence || (matches!(expr.node(), Node::Fold(_) | Node::Count(..)) && has_fold(&tidy(expr, &self.budget())))
    }

    fn in_original_letters(&self, poly: &Poly, piece: &Region) -> Step<Poly> {
        let quotients = piece.residues.iter().map(|(letter, modulus, remainder)| {
            (letter.clone(), Expr::from(letter).plus(-remainder) / Expr::int(*modulus))
        });
        Ok(self.kernel.atoms.substitute(poly, &quotients.collect_vec())?)
    }

    fn conditions_of(&self, piece: &Region) -> Vec<Condition> {
        let residues = piece.residues.iter().map(|(letter, modulus, remainder)| match (modulus, remainder) {
            (2, 0) => Condition::Is(letter.clone(), Kind::Even),
            (2, _) => Condition::Is(letter.clone(), Kind::Odd),
            _ => Condition::new(
                Expr::call(Function::Mod, [letter.into(), Expr::int(*modulus)]),
                Relation::Eq,
                Expr::int(*remainder),
            ),
        });
        piece.facts.iter().map(|fact| Condition::Holds(self.comparison(&fact.poly, fact.is))).chain(residues).collect()
    }

    /// Formulas that differ only by small constants are one formula rounded down.
    fn by_rounding(&self, pieces: &[Region]) -> Vec<Expr> {
        let Some(first) = pieces.first().filter(|_| pieces.len() > 1).map(|piece| &piece.formulas[0]) else {
            return Vec::new();
        };
        let gaps: Option<Vec<Rational>> =
            pieces.iter().map(|piece| (&piece.formulas[0] - first).as_constant()).collect();
        let Some(highest) = gaps.and_then(|gaps| gaps.into_iter().max()) else { return Vec::new() };
        let highest = first + Poly::from(highest);
        let plain = &highest - Poly::from(highest.constant_term());
        [plain, highest]
            .iter()
            .map(|poly| Expr::call(Function::Floor, [factored(&self.expr(poly), &self.budget())]))
            .collect()
    }

    /// A formula for `n ≥ m` may hold everywhere with the larger and the smaller letter put for them.
    fn by_extremes(&mut self, pieces: &[Region]) -> Step<Vec<Expr>> {
        let mut formulas = Vec::new();
        for (piece, fact) in pieces.iter().flat_map(|piece| piece.facts.iter().map(move |fact| (piece, fact))) {
            let formula = tidy(&self.expr(&piece.formulas[0]), &self.budget());
            let signed = |is_positive: bool| {
                fact.poly
                    .terms()
                    .iter()
                    .find(|(monomial, value)| !monomial.is_one() && value.is_positive() == is_positive)
            };
            let [larger, smaller] = [true, false].map(|sign| {
                signed(sign).and_then(|(monomial, _)| self.letter_of(Poly::from(monomial.clone()).as_var()?))
            });
            match (larger, smaller) {
                (Some(larger), Some(smaller)) => {
                    let both =
                        |function| Expr::call(function, [&smaller, &larger].into_iter().in_order().map(Expr::from));
                    formulas.push(formula.substitute_all(&[
                        (larger.clone(), both(Function::Max)),
                        (smaller.clone(), both(Function::Min)),
                    ]));
                }
                (Some(_), None) | (None, Some(_)) => formulas.push(Expr::call(Function::Max, [formula, Expr::int(0)])),
                _ => {}
            }
        }
        Ok(formulas)
    }

    /// The sum of the formulas, each times a factor that is 1 in its case and 0 elsewhere.
    fn by_indicators(&self, context: &Context, pieces: &[Region]) -> Option<Expr> {
        let (int, floor) =
            (Expr::int, |top: Expr, modulus: i64| Expr::call(Function::Floor, [top / Expr::int(modulus)]));
        let terms = pieces.iter().map(|piece| {
            let residues = piece.residues.iter().map(|(letter, modulus, remainder)| {
                let n = Expr::from(letter);
                match modulus {
                    2 => Some((int(1) + int(-1).pow(&n.plus(*remainder))) / int(2)),
                    _ if remainder + 1 == *modulus => {
                        Some(floor(n.plus(-remainder), *modulus) - floor(n, *modulus) + int(1))
                    }
                    _ => Some(floor(n.plus(-remainder), *modulus) - floor(n.plus(-remainder - 1), *modulus)),
                }
            });
            let facts = piece.facts.iter().map(|fact| {
                let whole = fact.poly.scaled(&fact.poly.content().recip());
                let step =
                    Expr::call(Function::Min, [int(1), Expr::call(Function::Max, [int(0), self.expr(&whole.plus(1))])]);
                let zero = || int(0).pow(&Expr::call(Function::Abs, [self.expr(&whole)]));
                match fact.is {
                    _ if !self.is_evident_integer(context, &whole) => None,
                    Is::NonNegative => Some(step),
                    Is::Zero => Some(zero()),
                    _ => Some(int(1) - zero()),
                }
            });
            residues
                .chain(facts)
                .chain([Some(self.expr(piece.formulas.first()?))])
                .collect::<Option<Vec<_>>>()
                .map(Expr::mul_all)
        });
        terms.collect::<Option<Vec<_>>>().map(Expr::add_all)
    }
}
