//! A question in words, as it was understood.

use itertools::Itertools;

use super::form::Form;
use super::question::{Goal, Growth, Question, Selection, Task, Technique};
use crate::explain::Method;
use crate::output::print::Math;
use crate::output::render::{Line, prose};
use crate::output::wording::{Language, Phrase, say, wording};
use crate::terms::shapes::is_infinite;
use crate::trusted::expr::{Condition, Expr, Kind, Look, Relation};

wording! { Say {
    Prove: "*Prove* that {0}", "*Démontrer* que {0}";
    Evaluate: "*Work out* {0}", "*Calculer* {0}";
    Simplify: "*Simplify* {0}", "*Simplifier* {0}";
    Expand: "*Expand* {0}", "*Développer* {0}";
    Factorise: "*Factorise* {0}", "*Factoriser* {0}";
    Divide: "*Divide:* {0}", "*Effectuer la division* {0}";
    CompleteSquare: "*Complete the square* for {0}", "*Mettre sous forme canonique* {0}";
    PartialFractions: "*Write* {0} in partial fractions", "*Décomposer* {0} en éléments simples";
    Rationalise: "*Write* {0} with a rational denominator", "*Écrire* {0} sans radical au dénominateur";
    Solve: "*Solve* {0}", "*Résoudre* {0}";
    SolveComplex: "*Solve* {0} over the complex numbers", "*Résoudre* dans ℂ {0}";
    Rearrange: "*Solve* {0} for {1}", "*Résoudre* {0}, d'inconnue {1}";
    Formula: "*Find* a formula for {0}", "*Trouver* une formule pour {0}";
    Find: "*Find* {0}", "*Calculer* {0}";
    Term: "*Find* term number {0} of the {2}sequence {1}", "*Trouver* le terme de rang {0} de la suite {2}{1}";
    GeneralTerm: "*Find* the {0}th term of the {2}sequence {1}", "*Trouver* le terme général de la suite {2}{1}";
    Sum: "*Find* the sum of the first {0} terms of the {2}sequence {1}", "*Calculer* la somme des {0} premiers termes de la suite {2}{1}";
    SumToInfinity: "*Find* the sum to infinity of the {2}sequence {1}", "*Calculer* la somme de tous les termes de la suite {2}{1}";
    Arithmetic: "arithmetic ", "arithmétique ";
    Geometric: "geometric ", "géométrique ";
    Quadratic: "quadratic ", "quadratique ";
    Position: "*Find* term number {0} in the expansion of {1}", "*Trouver* le terme de rang {0} du développement de {1}";
    First: "*Find* the first {0} terms in the expansion of {1}", "*Trouver* les {0} premiers termes du développement de {1}";
    Coefficient: "*Find* the coefficient of {0} in the expansion of {1}", "*Trouver* le coefficient de {0} dans le développement de {1}";
    Constant: "*Find* the constant term in the expansion of {0}", "*Trouver* le terme constant du développement de {0}";
    TermIn: "*Find* the term in {0} in the expansion of {1}", "*Trouver* le terme en {0} du développement de {1}";
    Remainder: "*Find* the remainder when {0} is divided by {1}", "*Trouver* le reste de la division de {0} par {1}";
    Squares: "*Count* the squares of all sizes on a board of {0} by {1}", "*Compter* les carrés de toutes tailles sur une grille de {0} sur {1}";
    Rectangles: "*Count* the rectangles of all sizes on a board of {0} by {1}", "*Compter* les rectangles de toutes tailles sur une grille de {0} sur {1}";
    Where: "{0}, where {1}", "{0}, avec {1}";
    By: "{0}, {1}", "{0}, {1}";
    InForm: "{0}, in the form {1}", "{0}, sous la forme {1}";
    Giving: "{0}, giving the answer {1}", "{0}, en donnant le résultat {1}";
    Write: "*Write* {0} {1}", "*Écrire* {0} {1}";
    Marks: " [{0}]", " [{0}]";
    ByInduction: "by induction", "par récurrence";
    ByStandardSums: "using the standard sums", "à l'aide des sommes usuelles";
    ByTelescoping: "by telescoping", "par télescopage";
    ByMultiplying: "by multiplying and subtracting", "en multipliant puis en soustrayant";
    ByPairing: "by pairing the terms", "en groupant les termes deux à deux";
    ByCases: "by cases", "par disjonction de cas";
    ByBinomial: "by the binomial theorem", "par la formule du binôme";
    ByFactorising: "by factorising", "en factorisant";
    BySquare: "by completing the square", "par la forme canonique";
    ByFormula: "by the quadratic formula", "à l'aide du discriminant";
    ByElimination: "by elimination", "par combinaison";
    BySubstitution: "by substitution", "par substitution";
    ByParts: "by parts", "par parties";
    ByDefinition: "from first principles", "par la définition de la dérivée";
    ByDivision: "by long division", "par division euclidienne";
    ByEuclid: "by Euclid's algorithm", "par l'algorithme d'Euclide";
    ByPrimes: "using prime factors", "à l'aide des facteurs premiers";
    ByLHopital: "by L'Hôpital's rule", "par la règle de L'Hôpital";
} }

impl Technique {
    /// `by parts`, for a method that an exercise would name.
    pub fn phrase(self) -> Option<Phrase> {
        Some(match self {
            Self::Proof(Method::Induction) => say!(ByInduction),
            Self::Proof(Method::StandardSums) => say!(ByStandardSums),
            Self::Proof(Method::Telescoping) => say!(ByTelescoping),
            Self::Proof(Method::MultiplySubtract) => say!(ByMultiplying),
            Self::Proof(Method::Pairing) => say!(ByPairing),
            Self::Proof(Method::Cases) => say!(ByCases),
            Self::Proof(Method::Binomial) => say!(ByBinomial),
            Self::Proof(_) => return None,
            Self::Factorising => say!(ByFactorising),
            Self::CompletingTheSquare => say!(BySquare),
            Self::QuadraticFormula => say!(ByFormula),
            Self::Elimination => say!(ByElimination),
            Self::Substitution => say!(BySubstitution),
            Self::Parts => say!(ByParts),
            Self::FirstPrinciples => say!(ByDefinition),
            Self::LongDivision => say!(ByDivision),
            Self::Euclid => say!(ByEuclid),
            Self::PrimeFactors => say!(ByPrimes),
            Self::LHopital => say!(ByLHopital),
        })
    }
}

impl Question {
    /// The whole question as one sentence, with these further conditions among its own.
    pub fn statement(&self, provisos: &[Condition], language: Language) -> Line {
        let mut line = language.line(self.instruction(language));
        let is_shown = |it: &&Condition| !matches!(it, Condition::Is(_, Kind::Real | Kind::Imaginary | Kind::Complex));
        let conditions = self.conditions.iter().chain(provisos).filter(is_shown).map(|it| language.conditions([it]));
        let used = crate::read::Context::with_definitions(self.definitions.clone()).needed_by(self.shown());
        let givens = used.iter().map(|it| language.definition(it, self.written())).chain(conditions).collect_vec();
        if !givens.is_empty() {
            line = language.line(say!(Where, line, language.listed(givens)));
        }
        if let Some(method) = self.method.and_then(Technique::phrase) {
            let given = self
                .substitution
                .iter()
                .map(|(letter, value)| prose![" (", Math::from(letter).then(Relation::Eq).then(value), ")"]);
            line = language.line(say!(By, line, given.fold(language.line(method), Line::then)));
        }
        let is_implied =
            |form: &Form| *form == Form::Simplest || form.task().is_some() && !matches!(form, Form::Rounded(_));
        match (&self.template, self.form.filter(|form| !is_implied(form))) {
            (Some(template), _) => line = language.line(say!(InForm, line, template)),
            (None, Some(_)) if self.task == Task::Simplify => {}
            (None, Some(form)) => line = language.line(say!(Giving, line, language.line(form.description()))),
            (None, None) => {}
        }
        let stop = if line.plain().ends_with('.') { "" } else { "." };
        prose![line, stop, self.marks.map(|marks| language.line(say!(Marks, marks.to_string()))).unwrap_or_default()]
    }

    /// Every expression that the question writes.
    pub fn written(&self) -> Vec<&Expr> {
        self.shown().into_iter().chain(self.definitions.iter().map(|definition| &definition.body)).collect()
    }

    fn shown(&self) -> Vec<&Expr> {
        match &self.goal {
            Goal::Value(expr) => vec![self.asked.as_ref().unwrap_or(expr)],
            Goal::Prove(reading) => reading.value.expressions().collect(),
            Goal::Term { power: expr, .. } => vec![expr],
            Goal::Remainder { dividend, divisor } => vec![dividend, divisor],
            Goal::Solve { formula, .. } => formula.sides().collect(),
            Goal::Sequence(progression) => progression.terms.iter().collect(),
        }
    }

    fn instruction(&self, language: Language) -> Phrase {
        match &self.goal {
            Goal::Prove(reading) => say!(Prove, &reading.value.statement),
            Goal::Remainder { dividend, divisor } => say!(Remainder, dividend, divisor),
            Goal::Value(expr) if let Look::Named(name @ ("squares" | "rectangles"), sides) = expr.look() => {
                if *name == "squares" {
                    say!(Squares, &sides[0], &sides[1])
                } else {
                    say!(Rectangles, &sides[0], &sides[1])
                }
            }
            Goal::Value(expr) => {
                let shown = self.asked.as_ref().unwrap_or(expr);
                match self.task {
                    Task::Simplify => match self.form.filter(|form| *form != Form::Simplest && self.template.is_none())
                    {
                        Some(form) => say!(Write, shown, language.line(form.description())),
                        None => say!(Simplify, shown),
                    },
                    Task::Expand => say!(Expand, shown),
                    Task::Factorise => say!(Factorise, shown),
                    Task::Divide => say!(Divide, shown),
                    Task::CompleteSquare => say!(CompleteSquare, shown),
                    Task::PartialFractions => say!(PartialFractions, shown),
                    Task::Rationalise => say!(Rationalise, shown),
                    Task::NthTerm | Task::Sum | Task::Count if !expr.is_closed() => say!(Formula, shown),
                    Task::Differentiate | Task::Integrate | Task::Limit => say!(Find, shown),
                    _ => say!(Evaluate, shown),
                }
            }
            Goal::Solve { formula, unknowns } => match self.task {
                Task::Rearrange => say!(Rearrange, formula, language.listed(unknowns)),
                _ if self.conditions.iter().any(|it| matches!(it, Condition::Is(_, Kind::Complex))) => {
                    say!(SolveComplex, formula)
                }
                _ => say!(Solve, formula),
            },
            Goal::Sequence(progression) => {
                let terms = Math::list(progression.terms.iter().map(Math::from).chain([Math::symbol('…')]));
                let kind = progression.growth.map(|growth| match growth {
                    Growth::Arithmetic => Say::Arithmetic,
                    Growth::Geometric => Say::Geometric,
                    Growth::Quadratic => Say::Quadratic,
                });
                let (position, kind) =
                    (&progression.position, kind.map(|kind| language.line(kind)).unwrap_or_default());
                match progression.is_summed {
                    true if is_infinite(position) => say!(SumToInfinity, position, terms, kind),
                    true => say!(Sum, position, terms, kind),
                    false if position.as_letter().is_some() => say!(GeneralTerm, position, terms, kind),
                    false => say!(Term, position, terms, kind),
                }
            }
            Goal::Term { power, which } => match which {
                Selection::Position(place) => say!(Position, Expr::int(*place), power),
                Selection::First(count) => say!(First, Expr::int(*count), power),
                Selection::Coefficient(powers) if powers.letters().is_empty() => say!(Constant, power),
                Selection::Coefficient(powers) => say!(Coefficient, powers, power),
                Selection::TermIn(powers) => say!(TermIn, powers, power),
            },
        }
    }
}
