//! The clauses that may stand anywhere in a question: its number and marks, a method, a form, a variable.

use super::pattern::{search, trimmed};
use super::task::Technique;
use crate::exercises::form::Form;
use crate::explain::Method;
use crate::read::Span;
use crate::terms::decimal::Precision;

/// What the clauses of one question said.
#[derive(Default)]
pub struct Clauses {
    pub marks: Option<u32>,
    pub method: Option<Technique>,
    pub form: Option<Form>,
    pub template: Option<String>,
    pub substitution: Option<String>,
    pub variable: Option<String>,
    pub is_complex: bool,
    pub wants_intervals: bool,
}

#[derive(Clone, Copy)]
enum Meaning {
    /// Words that change nothing, such as "show your working".
    Nothing,
    Form(Form),
    Places,
    Figures,
    Variable,
    Complex,
    Intervals,
    PowerOf,
}

const BY: &str =
    "by|using|by_using|use|with|via|par|a_l'aide|en_utilisant|avec @de? @the|@le? method_of|methode_de|methode_par?";

/// What follows [`BY`], or stands alone if it starts with `!`.
const METHODS: &[(&str, Technique)] = &[
    ("mathematical? induction|recurrence", Technique::Proof(Method::Induction)),
    ("standard results|sums|formulae|formulas", Technique::Proof(Method::StandardSums)),
    ("sommes usuelles", Technique::Proof(Method::StandardSums)),
    ("differences|telescoping|telescopage", Technique::Proof(Method::Telescoping)),
    ("cases|exhaustion|disjonction_de_cas|disjonction_des_cas", Technique::Proof(Method::Cases)),
    ("binomial_theorem|binomial_expansion|formule_du_binome de_newton?", Technique::Proof(Method::Binomial)),
    ("!algebraically|algebriquement", Technique::Proof(Method::Algebra)),
    ("factorising|factorizing|factoring|factorisation|factorization", Technique::Factorising),
    ("!en factorisant", Technique::Factorising),
    ("completing_the_square|forme_canonique", Technique::CompletingTheSquare),
    ("quadratic_formula|discriminant", Technique::QuadraticFormula),
    ("elimination|combinaison|combinaisons method|lineaire|lineaires?", Technique::Elimination),
    ("suitable? substitution|changement_de_variable method?", Technique::Substitution),
    ("integration_by|integration_par? parts|parties", Technique::Parts),
    ("!from|by|using first principles", Technique::FirstPrinciples),
    ("definition of_the_derivative|de_la_derivee|du_nombre_derive", Technique::FirstPrinciples),
    ("algebraic|polynomial? long_division|division_euclidienne", Technique::LongDivision),
    ("euclid's_algorithm|euclidean_algorithm|algorithme_d'euclide", Technique::Euclid),
    ("l'hopital's_rule|l'hospital's_rule|regle_de_l'hopital|l'hopital", Technique::LHopital),
    ("prime factors|factorisation|factorization", Technique::PrimeFactors),
];

/// Longer clauses come before those that they contain.
const CLAUSES: &[(&str, Meaning)] = &[
    (
        "and? giving|give|leaving|leave|writing|write|expressing|express your|the|each|an final|exact? answer|answers|result",
        Meaning::Nothing,
    ),
    ("et? en? donnant|donner|on_donnera|ecrire le|la resultat|reponse", Meaning::Nothing),
    ("you_must? show|showing all? your|clear|full? algebraic? working|work|steps clearly?", Meaning::Nothing),
    ("without using? a calculator", Meaning::Nothing),
    ("please|if_possible|s'il_vous_plait|by_grouping", Meaning::Nothing),
    ("following|suivante|suivant", Meaning::Nothing),
    (
        "and? write|give|express? the_solution|the_solution_set? in_interval_notation|as_an_interval|sous_forme_d'intervalle",
        Meaning::Intervals,
    ),
    ("as|sous_la_forme_d'|sous_forme_d' a|une single? power|puissance of|de {}", Meaning::PowerOf),
    ("sans calculatrice", Meaning::Nothing),
    ("to be found|determined", Meaning::Nothing),
    ("in|as its|their? simplest|simplified? exact|surd|radical form", Meaning::Form(Form::Simplest)),
    ("over|in the? real_numbers|reals", Meaning::Nothing),
    ("dans ℝ|r|\\mathbb{r}|\\r", Meaning::Nothing),
    ("over|in the? complex_numbers|complex_plane|ℂ|\\mathbb{c}", Meaning::Complex),
    ("dans ℂ|c|\\mathbb{c}", Meaning::Complex),
    ("with_respect_to|w.r.t.|wrt|par_rapport_a {}", Meaning::Variable),
    (
        "correct|rounded|arrondi|arrondie? to|a {} decimal_places|decimal_place|d.p.|d.p|dp|decimales|decimale",
        Meaning::Places,
    ),
    (
        "correct|rounded|arrondi|arrondie? to|a|avec {} significant_figures|significant_figure|significant_digits|\
         s.f.|s.f|sf|sig_figs|chiffres_significatifs",
        Meaning::Figures,
    ),
    ("correct|rounded? to_the_nearest_whole_number|to_the_nearest_integer|a_l'unite pres?", places(0)),
    ("correct|rounded|arrondi? to_the_nearest_tenth|au_dixieme pres?", places(1)),
    ("correct|rounded|arrondi? to_the_nearest_hundredth|au_centieme pres?", places(2)),
    ("correct|rounded|arrondi? to_the_nearest_thousandth|au_millieme pres?", places(3)),
    ("correct|rounded? to_the_nearest_ten|to_the_nearest_10|a_la_dizaine pres?", places(-1)),
    ("correct|rounded? to_the_nearest_hundred|to_the_nearest_100|a_la_centaine pres?", places(-2)),
    ("correct|rounded? to_the_nearest_thousand|to_the_nearest_1000|au_millier pres?", places(-3)),
    (
        "as_a_single_fraction|as_one_fraction|sous_la_forme_d'une_seule_fraction|en_une_seule_fraction",
        Meaning::Form(Form::SingleFraction),
    ),
    ("as_a_mixed_number|as_a_mixed_fraction|to_a_mixed_number", Meaning::Form(Form::MixedNumber)),
    (
        "as|to|into|sous_forme_de|sous_la_forme_d'|en a|an|une? improper|simplified? fraction irreductible?",
        Meaning::Form(Form::Fraction),
    ),
    (
        "as_a_decimal|to_a_decimal|as_an_ordinary_number|in_decimal_form|in_decimal_notation|sous_forme_decimale",
        Meaning::Form(Form::Decimal),
    ),
    (
        "in|to|into|en standard_form|standard_index_form|scientific_notation|notation_scientifique|ecriture_scientifique",
        Meaning::Form(Form::Scientific),
    ),
    ("in|into|as_a_sum_of|as|en partial_fractions|elements_simples", Meaning::Form(Form::PartialFractions)),
    (
        "as_a_product_of|as_the_product_of|en_produit_de|en its|powers_of_its? prime_factors|primes|facteurs_premiers",
        Meaning::Form(Form::PrimeFactors),
    ),
    (
        "as_a_product_of|as_the_product_of|en_produit_de two|three|its? linear? factors|facteurs",
        Meaning::Form(Form::Factorised),
    ),
    ("as|into|en|sous_la_forme_d' a_single|one|un_seul log|logarithm|logarithme", Meaning::Form(Form::SingleLogarithm)),
    (
        "in_terms_of_simpler|as_a_sum_of|as_a_sum_or_difference_of|as_a_sum_and_difference_of logs|logarithms",
        Meaning::Form(Form::SplitLogarithms),
    ),
    (
        "and_express|and_write? leaving_no_negative|without_negative|with_positive|with_only_positive|using_positive|using_only_positive|avec_des indices|powers|exponents|exposants_positifs only?",
        Meaning::Form(Form::PositivePowers),
    ),
    (
        "in_completed_square_form|in_vertex_form|sous_forme_canonique|sous_sa_forme_canonique",
        Meaning::Form(Form::CompletedSquare),
    ),
    (
        "in_cartesian_form|in_rectangular_form|sous_forme_algebrique|as_a+bi|as_a_+_bi|as_x_+_iy|as_x+iy",
        Meaning::Form(Form::Cartesian),
    ),
    (
        "with_a_rational_denominator|with_an_integer_denominator|sans_radical_au_denominateur",
        Meaning::Form(Form::RationalDenominator),
    ),
];

const fn places(count: i64) -> Meaning {
    Meaning::Form(Form::Rounded(Precision::Places(count)))
}

/// This asks for no more than any answer has, so it gives way to any other form.
const SIMPLEST: &str = "in_its_simplest_form|in_their_simplest_form|in_simplest_form|in_its_lowest_terms|in_lowest_terms|\
                        to_lowest_terms|to_its_lowest_terms|as_simply_as_possible|as_far_as_possible|as_a_single_power|\
                        sous_forme_irreductible|sous_forme_simplifiee|le_plus_simplement_possible|au_maximum";

const CONSTANTS: &str = "where|avec|ou|for {} and|et? {} and|et? {} are|is|sont|est a|an|des|un? positive|real|rational? \
                         constant|constants|integer|integers|number|numbers|entier|entiers|reels|rationnels";

/// Takes the clauses out of the text. Spaces stand in their place, so that all else keeps its position.
pub fn take(text: &mut String) -> Clauses {
    let mut clauses = Clauses::default();
    for delimiter in ["$", r"\(", r"\)", r"\[", r"\]"] {
        while let Some(place) = text.find(delimiter).filter(|place| !text[..*place].ends_with('\\')) {
            blank(text, place..place + delimiter.len());
        }
    }
    take_label(text);
    clauses.marks = take_marks(text);
    clauses.substitution = take_substitution(text);
    let cut = |text: &mut String, pattern: &str| {
        let (whole, holes) = search(pattern, text)?;
        let hole = holes.first().map_or_else(String::new, |hole| text[trimmed(text, hole.clone())].to_owned());
        blank(text, whole);
        Some(hole)
    };
    for &(pattern, method) in METHODS {
        let pattern = pattern.strip_prefix('!').map_or_else(|| format!("{BY} {pattern}"), String::from);
        if clauses.method.is_none() && cut(text, &pattern).is_some() {
            clauses.method = Some(method);
        }
    }
    let mut forms = Vec::new();
    for &(pattern, meaning) in CLAUSES {
        let mut rest = text.clone();
        let Some(hole) = cut(&mut rest, pattern) else { continue };
        let count = cardinal(&hole).filter(|count| (0..=MOST_DIGITS).contains(count));
        match (meaning, count) {
            (Meaning::Nothing, _) => {}
            (Meaning::Form(form), _) => forms.push(form),
            (Meaning::Places, Some(count)) => forms.push(Form::Rounded(Precision::Places(count))),
            (Meaning::Figures, Some(count @ 1..)) => forms.push(Form::Rounded(Precision::Figures(count))),
            (Meaning::Places | Meaning::Figures, _) => continue,
            (Meaning::Variable, _) => clauses.variable = Some(hole),
            (Meaning::Intervals, _) => clauses.wants_intervals = true,
            (Meaning::PowerOf, _) => clauses.template = Some(format!("({hole})^n")),
            (Meaning::Complex, _) => clauses.is_complex = true,
        }
        *text = rest;
    }
    forms.extend(cut(text, SIMPLEST).map(|_| Form::Simplest));
    clauses.form = forms.into_iter().min_by_key(|form| *form == Form::Simplest);
    clauses.template = take_template(text).or(clauses.template);
    clauses
}

/// A rounded answer has no more digits than this.
const MOST_DIGITS: i64 = 50;

pub fn blank(text: &mut String, stretch: Span) {
    text.replace_range(stretch.clone(), &" ".repeat(stretch.len()));
}

/// The `u = x + 1` of "using the substitution u = x + 1".
fn take_substitution(text: &mut String) -> Option<String> {
    let (words, _) = search("the_substitution|changement_de_variable", text)?;
    let rest = &text[words.end..];
    let end = [search("to|pour", rest).map(|(word, _)| word.start), rest.find(", "), rest.find(". ")]
        .into_iter()
        .flatten()
        .min()
        .unwrap_or(rest.len());
    let given = Some(rest[trimmed(rest, 0..end)].to_owned())
        .filter(|given| given.split('=').count() == 2 && given.split('=').all(|side| !side.is_empty()))?;
    given.split('=').next().filter(|letter| letter.trim().chars().count() == 1)?;
    blank(text, words.end..words.end + end);
    Some(given)
}

/// `in the form a + b√2, where a and b are integers`
fn take_template(text: &mut String) -> Option<String> {
    let (opening, _) = search("in_the_form|in_the_form_of|sous_la_forme", text)?;
    let rest = &text[opening.end..];
    let constants = (1..=3).rev().find_map(|count| search(&CONSTANTS.replacen("{} and|et? ", "", 3 - count), rest));
    let given = search("where|given_that|for|when|if|avec|pour|sachant_que", rest).map(|(words, _)| words.start);
    let end = [given, rest.find(", "), rest.find(". ")].into_iter().flatten().min().unwrap_or(rest.len());
    let template = rest[trimmed(rest, 0..end)].to_owned();
    let last = constants.map_or(end, |(words, _)| if Some(words.start) == given { words.end } else { end });
    blank(text, opening.start..opening.end + last);
    Some(template)
}

/// `3.`, `Q4`, `(b)`, `Exercise 2:` and the like. They count only before a word, as `(a)(b)` is a product.
fn take_label(text: &mut String) {
    let mut end = 0;
    for word in text.split_whitespace() {
        let start = end + text[end..].find(word).unwrap_or(0);
        let core = word.trim_start_matches(['Q', 'q']).split(['(', ')', '.', ':']).filter(|part| !part.is_empty());
        let is_count = |part: &str| {
            let letters = part.trim_start_matches(|it: char| it.is_ascii_digit());
            letters.len() <= 1 && letters.chars().all(|it| it.is_ascii_lowercase())
                || letters.chars().all(|it| "ivx".contains(it))
        };
        let is_title = ["question", "exercise", "exercice", "problem"].contains(&word.to_lowercase().as_str());
        if !is_title && !core.into_iter().all(is_count) {
            let is_word =
                word.chars().take_while(|it| it.is_alphabetic()).count() >= 2 && word.starts_with(char::is_uppercase);
            let is_closed = text[..end].ends_with([')', '.', ':']);
            if is_word || is_closed && search("solve|find|simplify|expand|factorise|prove|show", word).is_some() {
                blank(text, 0..end);
            }
            return;
        }
        end = start + word.len();
    }
}

/// `[6]`, `(3 marks)` or `(2 points)` at the end.
fn take_marks(text: &mut String) -> Option<u32> {
    let body = text.trim_end().strip_suffix([']', ')'])?;
    let start = body.rfind(['[', '('])?;
    let inside = body[start + 1..].trim().to_lowercase();
    let inside = inside.trim_start_matches("total").trim_start_matches([':', ' ']);
    let unit = ["marks", "mark", "points", "point", "pts", "pt"].iter().find_map(|unit| inside.strip_suffix(unit));
    // A bare `(3)` after a formula could be a factor of it.
    let before = &body[..start];
    let stands_apart = before.ends_with(char::is_whitespace)
        && (body[start..].starts_with('[') && !before.trim_end().ends_with([',', '['])
            || before.trim_end().ends_with(['.', '?']));
    let marks = unit.or(stands_apart.then_some(inside))?.trim().parse().ok()?;
    text.truncate(start);
    Some(marks)
}

/// `3`, `three` or `trois`.
pub fn cardinal(word: &str) -> Option<i64> {
    const WORDS: [&str; 2] =
        ["one two three four five six seven eight nine ten", "un deux trois quatre cinq six sept huit neuf dix"];
    word.parse().ok().or_else(|| place_in(&WORDS, word))
}

/// `14th`, `eighth` or `5e`.
pub fn ordinal(word: &str) -> Option<i64> {
    const WORDS: [&str; 3] = [
        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
        "premier deuxième troisième quatrième cinquième sixième septième huitième neuvième dixième",
        "première seconde",
    ];
    let digits = ["st", "nd", "rd", "th", "ième", "ème", "er", "e"].iter().find_map(|ending| word.strip_suffix(ending));
    digits.and_then(|digits| digits.trim_end_matches([' ', '-']).parse().ok()).or_else(|| place_in(&WORDS, word))
}

fn place_in(lists: &[&str], word: &str) -> Option<i64> {
    let word = word.to_lowercase();
    lists.iter().find_map(|list| list.split(' ').zip(1..).find(|(own, _)| *own == word)).map(|(_, place)| place)
}
