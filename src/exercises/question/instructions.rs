//! The instructions that a question can give, in English and in French, and the goal that each sets.

use super::clauses::{cardinal, ordinal};
use super::goals::*;
use super::pattern::{longest, trimmed};
use super::reader::{Build, Built, Reader};
use super::task::{Goal, Selection, Task};
use crate::exercises::form::Form;
use crate::read::{self, Span};
use crate::terms::shapes::main_letter;
use crate::trusted::expr::{Expr, Formula, Function, Node, Relation};

/// The first that reads is taken, so the most general come last.
#[rustfmt::skip]
pub const INSTRUCTIONS: &[(&str, &str, Build)] = &[
    ("prove|show|verify that? {}", "demontrer|demontrez|montrer|montrez|prouver|verifier que|qu'? {}", prove),

    ("add {} and|to {}", "additionner|ajouter {} et|a {}", |reader, holes| combined(reader, holes, |a, b| Expr::add_all([a, b]))),
    ("@find the sum of {} and {}", "@trouver la somme de {} et de? {}", |reader, holes| combined(reader, holes, |a, b| Expr::add_all([a, b]))),
    ("subtract|take {} from {}", "soustraire|retrancher {} de|a {}", |reader, holes| combined(reader, holes, |a, b| Expr::add_all([b, -a]))),
    ("multiply {} by|and {}", "multiplier {} par {}", |reader, holes| combined(reader, holes, |a, b| Expr::mul_all([a, b]))),
    ("@find the product of {} and {}", "@trouver le produit de {} et|par {}", |reader, holes| combined(reader, holes, |a, b| Expr::mul_all([a, b]))),
    ("add|subtract and_simplify? {}", "", simplify),
    ("expand|remove_the_brackets_from|multiply_out|multiply|distribute the_brackets|the_expression? and? simplify|combine_like_terms|collect_like_terms|collect_terms? fully|completely? {}",
        "developper|developpez|developpe et|puis? reduire|reduisez|reduis|simplifier? et_ordonner? l'expression? {}", expand),
    ("@find @the binomial? expansion of {}", "@trouver @le developpement @de {}", expand),
    ("fully|completely? factorise|factorize|factor fully|completely? the_expression|the_polynomial|the_quadratic|the_trinomial|the_binomial|out_the_gcf|out_the_greatest_common_factor? {} fully|completely?",
        "factoriser|factorisez|factorise completement? l'expression|le_polynome? {}", factorise),
    ("@find @the prime factorisation|factorization|factors|decomposition|factor_decomposition of {}",
        "@trouver @le decomposition @de {}", factorise),
    ("fully? simplify|reduce|cancel|collect_like_terms|combine_like_terms fully|completely? the? expression|fraction|complex_number|surd? {} fully|completely?",
        "simplifier|simplifiez|simplifie|reduire|reduisez @le? expression|fraction? {}", simplify),
    ("complete_the_square in {} for|of {}", "", |reader, holes| {
        let (letters, built) = (reader.letters(&holes[0])?, formed(reader, &holes[1], Form::CompletedSquare)?);
        let is_usual = matches!(&built.1, Goal::Value(expr) if main_letter(expr).as_slice() == letters);
        if is_usual { Ok(built) } else { Err(reader.not_understood(&holes[0])) }
    }),
    ("complete_the_square for|of|on|in? the_expression? {}", "@trouver @le forme_canonique @de {}",
        |reader, holes| formed(reader, &holes[0], Form::CompletedSquare)),
    ("@find @the partial_fraction decomposition|expansion of {}", "",
        |reader, holes| formed(reader, &holes[0], Form::PartialFractions)),
    ("rationalise|rationalize the_denominator? of|in? and_simplify? {} and_simplify?", "rendre rationnel le denominateur @de {}",
        |reader, holes| formed(reader, &holes[0], Form::RationalDenominator)),
    ("", "@trouver @le ecriture_decimale @de {}", |reader, holes| formed(reader, &holes[0], Form::Decimal)),
    ("", "@trouver @le ecriture_scientifique|notation_scientifique @de {}", |reader, holes| formed(reader, &holes[0], Form::Scientific)),
    ("", "@trouver @le forme_algebrique @de {}", |reader, holes| formed(reader, &holes[0], Form::Cartesian)),
    ("condense the_expression? {}", "", |reader, holes| formed(reader, &holes[0], Form::SingleLogarithm)),
    ("@write|round|combine|split|decompose|resolve the? expression|number|fraction|complex_number|recurring_decimal? {}",
        "@ecrire|arrondir|decomposer @le? expression|nombre|fraction? {}", rewrite),

    ("carry_out|perform|do the division {}", "effectuer la division euclidienne? {}", divide),
    ("divide {} by {}", "diviser|divisez {} par {}", divide),
    ("divide {}", "effectuer la division euclidienne? @de {} par {}", divide),
    ("@find @the quotient and_remainder|and_the_remainder when {} is divided by {}", "", divide),
    ("@find @the remainder when {} is divided by {}", "@trouver @le reste de_la_division euclidienne? @de {} par {}", remainder),
    ("@find @the gcd|hcf|gcf|highest_common_factor|greatest_common_divisor|greatest_common_factor (hcf)|(gcd)? of {}",
        "@trouver @le pgcd|plus_grand_diviseur_commun @de {}", |reader, holes| of_numbers(reader, &holes[0], "gcd")),
    ("@find @the lcm|lowest_common_multiple|least_common_multiple (lcm)? of {}",
        "@trouver @le ppcm|plus_petit_multiple_commun @de {}", |reader, holes| of_numbers(reader, &holes[0], "lcm")),

    ("solve the? recurrence relation? {}", "", recurrence),
    ("make {} the subject of? the? formula|equation? {}", "isoler|isolez {} dans l'equation|la_formule? {}",
        |reader, holes| solve(reader, &holes[1], Some(&holes[0]))),
    ("rearrange|transpose the? formula|equation? {} to_make|for {} the_subject? of_the_formula?", "",
        |reader, holes| solve(reader, &holes[0], Some(&holes[1]))),
    ("solve for {} @the? equation|inequality|system? {}", "", |reader, holes| solve(reader, &holes[1], Some(&holes[0]))),
    ("solve @the? formula|equation|equations|inequality|system? {} for {}", "@resoudre @le? equation? {} d'inconnue|en {}",
        |reader, holes| solve(reader, &holes[0], Some(&holes[1]))),
    ("solve simultaneously? @the? following? simultaneous|linear|quadratic|cubic|pair_of? equation|equations|inequality|inequalities|system|system_of_equations? {} simultaneously?",
        "@resoudre @le? equation|inequation|systeme|systeme_d'equations? suivante|suivant? {}", |reader, holes| solve(reader, &holes[0], None)),
    ("solve for|on|in {} the equation|inequality {}", "@resoudre dans|sur|pour {} l' equation|inequation {}", solve_within),
    ("@find all? the? exact? real|complex? solution|solutions|roots|zeros|zeroes|x_intercepts|solution_set of|to the? equation|system|inequality|polynomial|function? {}",
        "@trouver toutes? @le solutions|racines @de @le? equation|systeme|polynome? {}", roots),
    ("@find all? the? set_of|range_of? possible|exact? value|values of {}", "@trouver @le valeur|valeurs @de {}", find_letters),
    ("for which|what value|values of {} is|does {}", "pour quelle|quelles valeur|valeurs de {} a-t-on {}",
        |reader, holes| solve(reader, &holes[1], Some(&holes[0]))),
    ("@find|@write {} in_terms_of {}", "@trouver|@ecrire {} en_fonction_de {}", in_terms_of),
    ("@find {}", "@trouver {}", find_letters),

    ("differentiate the_function? {}", "deriver|derivez la_fonction? {}", |reader, holes| derivative(reader, &holes[0], 1)),
    ("@find @the derivative|gradient|slope of the_function|the_curve? {}", "@trouver @le fonction? derivee @de la_fonction? {}",
        |reader, holes| derivative(reader, &holes[0], 1)),
    ("@find @the {} derivative of the_function? {}", "@trouver @le derivee {} @de {}",
        |reader, holes| count(reader, &holes[0], ordinal).and_then(|order| derivative(reader, &holes[1], order))),
    ("integrate|@find @the? definite? integral? of? {} between|from {} and|to {}", "integrer|@trouver @le? integrale? @de? {} entre|de {} et|a {}", definite),
    ("integrate {}", "integrer|integrez {}", antiderivative),
    ("@find @the general|indefinite? antiderivative|integral|primitive of {}", "@trouver @le primitive|primitives @de {}", antiderivative),
    ("@find @the limit of {} as|when {} @tends {}", "@trouver @le limite @de {} quand|lorsque {} @tends {}", limit),
    ("@find @the limit as {} @tends {} of {}", "", |reader, holes| limit(reader, &[holes[2].clone(), holes[0].clone(), holes[1].clone()])),
    ("", "@trouver @le limite @de {} en {}", limit),

    ("@find @the determinant of the_matrix? {}", "@trouver @le determinant @de la_matrice? {}", |reader, holes| call(reader, holes, Function::Det)),
    ("@find @the transpose of the_matrix? {}", "@trouver @le transposee @de la_matrice? {}", |reader, holes| call(reader, holes, Function::Transpose)),
    ("@find @the trace of the_matrix? {}", "@trouver @le trace @de la_matrice? {}", |reader, holes| call(reader, holes, Function::Trace)),
    ("@find|invert @the? inverse_of? the_matrix {}", "inverser la_matrice {}", inverse),
    ("@find @the inverse of {}", "@trouver @le inverse @de la_matrice? {}", inverse),
    ("@find @the modulus|absolute_value of the_complex_number? {}", "@trouver @le module @de {}", |reader, holes| call(reader, holes, Function::Abs)),
    ("@find @the complex? conjugate of the_complex_number? {}", "@trouver @le conjugue @de {}", |reader, holes| call(reader, holes, Function::Conj)),
    ("@find @the argument of the_complex_number? {}", "@trouver @le argument @de {}", |reader, holes| call(reader, holes, Function::Arg)),
    ("@find @the real part of {}", "@trouver @le partie reelle @de {}", |reader, holes| call(reader, holes, Function::Re)),
    ("@find @the imaginary part of {}", "@trouver @le partie imaginaire @de {}", |reader, holes| call(reader, holes, Function::Im)),

    ("@find @the coefficient of {} in the? binomial? expansion_of? {}", "@trouver @le coefficient @de {} dans le_developpement_de? {}",
        |reader, holes| reader.operand(&holes[0]).and_then(|letters| term(reader, &holes[1], Selection::Coefficient(letters)))),
    ("@find @the term in|containing {} in|of the binomial? expansion of {}", "@trouver @le terme en {} dans|du le? developpement @de {}",
        |reader, holes| reader.operand(&holes[0]).and_then(|letters| term(reader, &holes[1], Selection::TermIn(letters)))),
    ("@find @the constant_term|term_independent_of_x in|of the? binomial? expansion_of? {}", "@trouver @le terme_constant dans|du le? developpement @de {}",
        |reader, holes| term(reader, &holes[0], Selection::Coefficient(Expr::int(1)))),
    ("@find the first {} terms in_ascending_powers_of_x? in|of the binomial? expansion of {} in_ascending_powers_of_x?", "@trouver les {} premiers termes du developpement @de {}",
        |reader, holes| count(reader, &holes[0], cardinal).and_then(|count| term(reader, &holes[1], Selection::First(count)))),
    ("@find @the {} term in|of the binomial? expansion of {}", "@trouver @le {} terme du developpement @de {}",
        |reader, holes| count(reader, &holes[0], ordinal).and_then(|place| term(reader, &holes[1], Selection::Position(place)))),

    ("@find @the? expression|formula|rule? in_terms_of_n? for? the {} term of|in|for {}", "@trouver @le {} terme @de {}", nth_term),
    ("", "@trouver @le terme {} @de {}", nth_term),
    ("@find @the closed_form|formula|explicit_formula|expression for|of {}", "@trouver @le formule|forme_close|expression @de|pour {}", evaluate),
    ("@find @the? expression|formula? for? the {} term", "@trouver @le {} terme", |reader, holes| given_sequence(reader, &holes[0], false)),
    ("@find the sum of the first {} terms", "@trouver la somme des {} premiers termes", |reader, holes| given_sequence(reader, &holes[0], true)),
    ("@find the|its sum to {}", "", |reader, holes| given_sequence(reader, &holes[0], true)),
    ("@find {}", "@trouver {}", indexed_term),
    ("add_up|add|sum the first {} terms of|in {}", "", partial_sum),
    ("@find the sum of the first {} terms of|in {}", "@trouver la somme des {} premiers termes @de {}", partial_sum),
    ("@find? the? sum_to_infinity of? {}", "", sum_to_infinity),
    ("@find the sum of {} for|as {} from|=|goes_from {} to {}", "@trouver la somme @de {} pour {} allant? de {} a {}", sigma),
    ("@find? the? sum of? @the? finite|infinite? arithmetic|geometric? series|progression? {}", "@trouver la somme de_la_serie? {}", evaluate),
    ("how_many|@find|count the_number_of|the? squares|rectangles of_all_sizes|of_any_size? are_there|can_be_found|are? on|in {}",
        "combien y_a-t-il? de carres|rectangles y_a-t-il? sur|dans {}", board),

    ("@find {} of {}", "@trouver les? {} de {}", part_of),
    ("@find @the? exact? value_of|values_of? @the? definite|indefinite|improper? integral|limit|expression|product|matrix|determinant? {} exactly?",
        "@trouver @le? valeur_de|valeur_exacte_de|integrale|limite|produit? {}", evaluate),
];

/// A text with no instruction.
pub fn bare(reader: &mut Reader, holes: &[Span]) -> Built {
    let whole = trimmed(reader.text, holes[0].clone());
    if let Some(before) = reader.text[whole.clone()].trim_end_matches(['?', ' ', '_', '□']).strip_suffix('=') {
        return evaluate(reader, std::slice::from_ref(&(whole.start..whole.start + before.len())));
    }
    if read::expression_in(&reader.text[whole.clone()], &reader.context).is_ok() {
        return simplify(reader, &[whole]);
    }
    let mut trial = reader.clone();
    let claim = trial.claim(&whole).map(|reading| reading.value);
    let is_general = |part: &Expr| {
        matches!(
            part.node(),
            Node::Fold(_)
                | Node::Count(..)
                | Node::Derivative(_)
                | Node::Antiderivative(_)
                | Node::Integral(_)
                | Node::Limit(_)
        )
    };
    let is_claim = claim.is_ok_and(|claim| {
        claim.letters().is_empty()
            || matches!(claim.statement, Formula::Implies(..) | Formula::Iff(..))
            || claim.statement.as_chain().is_some_and(|chain| chain.links().any(|link| link.1 == Relation::Divides))
            || claim.statement.sides().flat_map(Expr::walk).any(is_general)
            || longest("{} for_all|pour_tout", reader.text, whole.start).is_some()
    });
    if is_claim { prove(reader, &[whole]) } else { solve(reader, &whole, None) }
}

fn prove(reader: &mut Reader, holes: &[Span]) -> Built {
    Ok((Task::Prove, Goal::Prove(Box::new(reader.claim(&holes[0])?))))
}
