//! The instructions that a question can give, in English and in French, and the goal that each sets.

use itertools::Itertools;

use super::clauses::{cardinal, ordinal};
use super::pattern::{longest, matches, trimmed};
use super::reader::Reader;
use super::task::{Goal, Progression, Selection, Task};
use crate::commands::Fault;
use crate::exercises::algebra::trigonometry::is_trigonometric;
use crate::exercises::form::Form;
use crate::exercises::shapes::{in_degrees, is_imaginary_unit, is_in_degrees, main_letter};
use crate::read::{self, Context, Span};
use crate::trusted::expr::{
    Approach, Chain, Condition, Expr, FoldKind, Formula, Function, Kind, Look, Name, Node, Relation,
};

type Built = Result<(Task, Goal), Fault>;

/// Makes the goal from what fills the holes of a pattern.
pub type Build = fn(&mut Reader, &[Span]) -> Built;

/// The first that reads is taken, so the most general come last.
#[rustfmt::skip]
pub const INSTRUCTIONS: &[(&str, &str, Build)] = &[
    ("prove|show|verify that? {}", "demontrer|demontrez|montrer|montrez|prouver|verifier que|qu'? {}", prove),

    ("expand|remove_the_brackets_from|multiply_out|multiply|distribute the_brackets|the_expression? and? simplify|combine_like_terms|collect_like_terms|collect_terms? fully|completely? {}",
        "developper|developpez|developpe et? reduire|reduisez|reduis|simplifier? et_ordonner? l'expression? {}", expand),
    ("@find @the binomial? expansion of {}", "@trouver @le developpement @de {}", expand),
    ("fully|completely? factorise|factorize|factor fully|completely? the_expression|the_polynomial|the_quadratic? {} fully|completely?",
        "factoriser|factorisez|factorise completement? l'expression|le_polynome? {}", factorise),
    ("@find @the prime factorisation|factorization|factors|decomposition|factor_decomposition of {}",
        "@trouver @le decomposition @de {}", factorise),
    ("fully? simplify|reduce|cancel|collect_like_terms|combine_like_terms fully|completely? the? expression|fraction|complex_number|surd? {} fully|completely?",
        "simplifier|simplifiez|simplifie|reduire|reduisez @le? expression|fraction? {}", simplify),
    ("complete_the_square in {} for|of {}", "", |reader, holes| {
        let (letters, built) = (reader.letters(&holes[0])?, formed(reader, &holes[1], Form::CompletedSquare)?);
        let is_usual = matches!(&built.1, Goal::Value(expr) if crate::exercises::shapes::main_letter(expr).as_slice() == letters);
        if is_usual { Ok(built) } else { Err(reader.not_understood(&holes[0])) }
    }),
    ("complete_the_square for|of|on|in? the_expression? {}", "@trouver @le forme_canonique @de {}",
        |reader, holes| formed(reader, &holes[0], Form::CompletedSquare)),
    ("@find @the partial_fraction decomposition|expansion of {}", "",
        |reader, holes| formed(reader, &holes[0], Form::PartialFractions)),
    ("rationalise|rationalize the_denominator? of|in? and_simplify? {} and_simplify?", "rendre rationnel le denominateur @de {}",
        |reader, holes| formed(reader, &holes[0], Form::RationalDenominator)),
    ("", "@trouver @le ecriture_decimale @de {}", |reader, holes| formed(reader, &holes[0], Form::Decimal)),
    ("", "@trouver @le ecriture_scientifique|notation_scientifique @de {}", |reader, holes| formed(reader, &holes[0], Form::StandardForm)),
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
    ("@find all? the? exact? real|complex? solution|solutions|roots|zeros|zeroes|solution_set of|to the? equation|system|inequality|polynomial|function? {}",
        "@trouver toutes? @le solutions|racines @de @le? equation|systeme|polynome? {}", roots),
    ("@find all? the? set_of|range_of? possible|exact? value|values of {}", "@trouver @le valeur|valeurs @de {}", find_letters),
    ("for which|what value|values of {} is|does {}", "pour quelle|quelles valeur|valeurs de {} a-t-on {}",
        |reader, holes| solve(reader, &holes[1], Some(&holes[0]))),
    ("@find|@write {} in_terms_of {}", "@trouver|@ecrire {} en_fonction_de {}", in_terms_of),
    ("@find {}", "@trouver {}", find_letters),

    ("differentiate the_function? {}", "deriver|derivez la_fonction? {}", |reader, holes| derivative(reader, &holes[0], 1)),
    ("@find @the derivative of the_function? {}", "@trouver @le fonction? derivee @de la_fonction? {}",
        |reader, holes| derivative(reader, &holes[0], 1)),
    ("@find @the {} derivative of the_function? {}", "@trouver @le derivee {} @de {}",
        |reader, holes| count(reader, &holes[0], ordinal).and_then(|order| derivative(reader, &holes[1], order))),
    ("integrate|@find @the? definite? integral? of? {} between|from {} and|to {}", "integrer|@trouver @le? integrale? @de? {} entre|de {} et|a {}", definite),
    ("integrate {}", "integrer|integrez {}", antiderivative),
    ("@find @the general|indefinite? antiderivative|integral|primitive of {}", "@trouver @le primitive|primitives @de {}", antiderivative),
    ("@find @the limit of {} as|when {} @tends {}", "@trouver @le limite @de {} quand|lorsque {} @tends {}", limit),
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
        return evaluate(reader, &[whole.start..whole.start + before.len()]);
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

fn value(reader: &mut Reader, task: Task, expr: Expr) -> Built {
    let has = |is_it: fn(&Node) -> bool| expr.walk().any(|part| is_it(part.node()));
    let task = match task {
        Task::Evaluate | Task::Simplify if has(|it| matches!(it, Node::Limit(_))) => Task::Limit,
        Task::Evaluate | Task::Simplify if has(|it| matches!(it, Node::Integral(_) | Node::Antiderivative(_))) => {
            Task::Integrate
        }
        Task::Evaluate | Task::Simplify if has(|it| matches!(it, Node::Derivative(_))) => Task::Differentiate,
        Task::Evaluate | Task::Simplify if has(|it| matches!(it, Node::Count(..))) => Task::Count,
        Task::Evaluate | Task::Simplify if has(|it| matches!(it, Node::Fold(_))) => Task::Sum,
        Task::Evaluate | Task::Simplify if has(|it| matches!(it, Node::Apply(..))) && !expr.letters().is_empty() => {
            Task::NthTerm
        }
        Task::Evaluate if reader.clauses.method == Some(super::Technique::LongDivision) => Task::Divide,
        task => task,
    };
    let is_unit = is_imaginary_unit(&expr) && !reader.conditions.iter().any(|it| it.letters().contains("i"));
    reader.conditions.extend(is_unit.then(|| Condition::Is("i".into(), Kind::Imaginary)));
    Ok((task, Goal::Value(expr)))
}

fn evaluate(reader: &mut Reader, holes: &[Span]) -> Built {
    let expr = reader.expression(&holes[0])?;
    reader.form.get_or_insert(Form::Simplest);
    value(reader, Task::Evaluate, expr)
}

fn simplify(reader: &mut Reader, holes: &[Span]) -> Built {
    let expr = reader.expression(&holes[0])?;
    reader.form.get_or_insert(Form::Simplest);
    value(reader, Task::Simplify, expr)
}

/// The instruction itself names the form.
fn formed(reader: &mut Reader, stretch: &Span, form: Form) -> Built {
    let expr = reader.expression(stretch)?;
    reader.form = Some(reader.form.filter(|own| *own != Form::Simplest).unwrap_or(form));
    value(reader, Task::Simplify, expr)
}

fn expand(reader: &mut Reader, holes: &[Span]) -> Built {
    let is_logarithm = crate::exercises::shapes::as_logarithm(&reader.clone().expression(&holes[0])?).is_some();
    formed(reader, &holes[0], if is_logarithm { Form::SplitLogarithms } else { Form::Expanded })
}

fn factorise(reader: &mut Reader, holes: &[Span]) -> Built {
    let is_number = reader.clone().expression(&holes[0])?.letters().is_empty();
    formed(reader, &holes[0], if is_number { Form::PrimeFactors } else { Form::Factorised })
}

/// "Write …" says nothing until a clause names the form.
fn rewrite(reader: &mut Reader, holes: &[Span]) -> Built {
    let expr = reader.expression(&holes[0])?;
    if reader.form.is_none() && reader.clauses.template.is_none() {
        return Err(Fault::new("the question does not say what form the answer should have"));
    }
    value(reader, Task::Simplify, expr)
}

fn divide(reader: &mut Reader, holes: &[Span]) -> Built {
    let parts: Vec<Expr> = holes.iter().map(|hole| reader.operand(hole)).try_collect()?;
    let quotient =
        parts.into_iter().reduce(|top, bottom| top / bottom).ok_or_else(|| Fault::new("nothing to divide"))?;
    reader.form.get_or_insert(Form::Simplest);
    value(reader, if quotient.letters().is_empty() { Task::Evaluate } else { Task::Divide }, quotient)
}

fn remainder(reader: &mut Reader, holes: &[Span]) -> Built {
    let (dividend, divisor) = (reader.operand(&holes[0])?, reader.operand(&holes[1])?);
    if !dividend.letters().is_empty() {
        return Ok((Task::Divide, Goal::Remainder { dividend, divisor }));
    }
    value(reader, Task::Evaluate, Expr::call(Function::Mod, [dividend, divisor]))
}

/// `12, 18 and 30`
fn of_numbers(reader: &mut Reader, stretch: &Span, function: &str) -> Built {
    let words = reader.text[stretch.clone()].split([',', ' ']).filter(|word| !["", "and", "et", "de"].contains(word));
    let call = words.map(String::from).reduce(|all, next| format!("{function}({all}, {next})"));
    let expr = call.and_then(|call| read::expression_in(&call, &Context::default()).ok()).map(|reading| reading.value);
    let expr = expr.filter(|expr| expr.letters().is_empty()).ok_or_else(|| reader.not_understood(stretch))?;
    value(reader, Task::Evaluate, expr)
}

fn call(reader: &mut Reader, holes: &[Span], function: Function) -> Built {
    let argument = reader.operand(&holes[0])?;
    reader.form.get_or_insert(Form::Simplest);
    value(reader, Task::Evaluate, Expr::call(function, [argument]))
}

fn inverse(reader: &mut Reader, holes: &[Span]) -> Built {
    let matrix = reader.operand(&holes[0])?;
    if !matrix.walk().any(|part| matches!(part.node(), Node::Matrix(_))) {
        return Err(
            Fault::new("only the inverse of a matrix is found").hint("for that of a function, make x the subject")
        );
    }
    value(reader, Task::Evaluate, matrix.pow(&Expr::int(-1)))
}

fn count(reader: &Reader, stretch: &Span, number: fn(&str) -> Option<i64>) -> Result<i64, Fault> {
    number(&reader.text[stretch.clone()]).filter(|count| *count > 0).ok_or_else(|| reader.not_understood(stretch))
}

fn solve(reader: &mut Reader, stretch: &Span, unknowns: Option<&Span>) -> Built {
    let named = unknowns.map(|letters| reader.letters(letters)).transpose()?;
    reader.settle_givens()?;
    let relations = reader.relations(stretch)?;
    solving(reader, relations, named)
}

fn solve_within(reader: &mut Reader, holes: &[Span]) -> Built {
    let opening = longest("solve|@resoudre", reader.text, reader.text[..holes[0].start].rfind(['S', 'R']).unwrap_or(0));
    reader.givens.push(opening.map_or(holes[0].start, |(verb, _)| verb.end)..holes[0].end);
    solve(reader, &holes[1], None)
}

/// An equation, or an expression that is to be 0.
fn roots(reader: &mut Reader, holes: &[Span]) -> Built {
    reader.is_complex |= reader.text[..holes[0].start].contains("complex");
    let mut trial = reader.clone();
    let is_named = matches("{} = {}", reader.text, holes[0].clone())
        .iter()
        .any(|sides| reader.text[sides[0].clone()].ends_with("(x)"));
    match trial.operand(&holes[0]) {
        Ok(expr) if is_named || !reader.text[holes[0].clone()].contains('=') => {
            *reader = trial;
            solving(reader, vec![Chain::new(expr, Relation::Eq, Expr::int(0)).into()], None)
        }
        _ => solve(reader, &holes[0], None),
    }
}

/// "Find x if …", where the givens are the equations.
fn find_letters(reader: &mut Reader, holes: &[Span]) -> Built {
    let named = reader.letters(&holes[0])?;
    let relations = reader.given_equations()?;
    let is_value = |relation: &Formula| {
        relation.as_chain().is_some_and(|chain| {
            chain.first.as_letter().is_some()
                && chain.rest.iter().all(|(sign, side)| *sign == Relation::Eq && side.letters().is_empty())
        })
    };
    let is_asked_for = |letter: &Name| relations.iter().flat_map(Formula::sides).any(|side| side.mentions(letter));
    if relations.iter().all(is_value) || !named.iter().all(is_asked_for) {
        return Err(reader.not_understood(&holes[0]));
    }
    let all = relations.iter().flat_map(Formula::sides).flat_map(Expr::letters).unique().count();
    let is_determined = relations.len() > 1 && all <= relations.len();
    solving(reader, relations, (!is_determined).then_some(named))
}

fn in_terms_of(reader: &mut Reader, holes: &[Span]) -> Built {
    reader.letters(&holes[1])?;
    let mut trial = reader.clone();
    match find_letters(&mut trial, holes) {
        Ok(built) => {
            *reader = trial;
            Ok(built)
        }
        Err(_) => evaluate(reader, holes),
    }
}

fn solving(reader: &mut Reader, relations: Vec<Formula>, named: Option<Vec<Name>>) -> Built {
    let is_equation =
        |formula: &Formula| formula.as_chain().is_none_or(|chain| chain.links().all(|link| link.1 == Relation::Eq));
    let is_range = |formula: &Formula| {
        !is_equation(formula)
            && formula
                .sides()
                .filter(|side| !side.letters().is_empty())
                .exactly_one()
                .is_ok_and(|side| side.as_letter().is_some())
    };
    // Beside an equation, `0 ≤ x < 2π` says where to look.
    let has_equation = relations.iter().any(is_equation);
    let (ranges, relations): (Vec<_>, Vec<_>) = relations.into_iter().partition(|it| has_equation && is_range(it));
    reader.conditions.extend(ranges.iter().filter_map(Formula::as_chain).cloned().map(Condition::Holds));
    let (count, formula) = (relations.len(), Formula::all(relations));
    let whole = Expr::add_all(formula.sides().cloned());
    let has_unit = is_imaginary_unit(&whole) && whole.letters().len() > 1;
    let mut letters = whole.letters().into_iter().filter(|letter| !has_unit || &**letter != "i").collect_vec();
    let unknowns = match named {
        Some(named) => named,
        None if letters.len() <= count => std::mem::take(&mut letters),
        None if count > 1 && letters.iter().all(|letter| "xyz".contains(&**letter)) => std::mem::take(&mut letters),
        None if count > 1 => letters.iter().filter(|letter| "xyz".contains(&***letter)).cloned().collect(),
        None if letters.iter().any(|letter| &**letter == "y") => Vec::new(),
        None => Vec::from_iter(main_letter(&whole)),
    };
    let Some(first) = unknowns.first().filter(|_| unknowns.iter().all(|unknown| whole.mentions(unknown))) else {
        return Err(Fault::new("it is not clear which letter to solve for").hint("end with `for x`"));
    };
    reader.within(first);
    // Nobody looks for angles up to 360 radians.
    let is_turn = |side: &Expr| side.as_i64().is_some_and(|size| size != 0 && size % 90 == 0);
    let angles = whole.walk().filter(|part| is_trigonometric(part)).map(|part| part.children()[0]).collect_vec();
    if !angles.is_empty()
        && angles.iter().all(|angle| angle.terms().iter().all(|term| term.as_number().is_none() || is_in_degrees(term)))
    {
        for condition in &mut reader.conditions {
            if let Some(range) = condition.as_chain().filter(|range| range.sides().any(is_turn)) {
                *condition = Condition::Holds(
                    range.map(|side| if side.as_i64().is_some() { in_degrees(side) } else { side.clone() }),
                );
            }
        }
    }
    if reader.is_complex || has_unit {
        reader.conditions.extend(unknowns.iter().map(|unknown| Condition::Is(unknown.clone(), Kind::Complex)));
        reader.conditions.push(Condition::Is("i".into(), Kind::Imaginary));
    }
    let has_parameters =
        whole.letters().iter().any(|letter| !unknowns.contains(letter) && !(has_unit && &**letter == "i"));
    Ok((if has_parameters && count == 1 { Task::Rearrange } else { Task::Solve }, Goal::Solve { formula, unknowns }))
}

fn recurrence(reader: &mut Reader, holes: &[Span]) -> Built {
    reader.givens.push(holes[0].clone());
    reader.settle_givens()?;
    defined_term(reader, &holes[0], Expr::letter("n"))
}

/// A term of the sequence that the givens define.
fn defined_term(reader: &mut Reader, stretch: &Span, position: Expr) -> Built {
    let names = reader.context.definitions.iter().filter(|it| it.patterns.len() == 1).map(|it| it.name.clone());
    let name = names.unique().exactly_one().map_err(|_| reader.not_understood(stretch))?;
    let look = if reader.text.contains(&format!("{name}(")) { Look::Plain } else { Look::Subscript };
    value(reader, Task::Evaluate, Expr::written(Node::Apply(name, vec![position]), look))
}

fn derivative(reader: &mut Reader, stretch: &Span, order: i64) -> Built {
    let body = reader.operand(stretch)?;
    let letter = if body.letters().is_empty() { "x".into() } else { reader.variable(&body)? };
    let values = reader.context.definitions.iter().filter(|it| it.name == letter && it.patterns.is_empty());
    if values.count() > 0 {
        return Err(Fault::new("a derivative at a point is asked for as `f'(2)`, or `dy/dx when x = 2`"));
    }
    value(reader, Task::Differentiate, body.derivative(&letter, &Expr::int(order)))
}

fn antiderivative(reader: &mut Reader, holes: &[Span]) -> Built {
    let body = reader.operand(&holes[0])?;
    let letter = if body.letters().is_empty() { "x".into() } else { reader.variable(&body)? };
    value(reader, Task::Integrate, body.antiderivative(&letter))
}

fn definite(reader: &mut Reader, holes: &[Span]) -> Built {
    let opening = reader.text[..holes[0].start].to_lowercase();
    if !opening.contains("integra") && !opening.contains("intégr") {
        return Err(reader.not_understood(&holes[0]));
    }
    let (low, high, body) = (end(reader, &holes[1])?, end(reader, &holes[2])?, reader.operand(&holes[0])?);
    let letter = reader.variable(&body)?;
    value(reader, Task::Integrate, body.integral(&letter, &low, &high))
}

/// A bound or the end of a limit, which may be infinite or written `x = 2`.
fn end(reader: &mut Reader, stretch: &Span) -> Result<Expr, Fault> {
    let infinity = Expr::new(Node::Infinity);
    let is = |sign: &str| {
        !matches(&format!("{sign} infinity|inf|infini|l'infini|∞|\\infty|oo"), reader.text, stretch.clone()).is_empty()
    };
    match () {
        () if is("+|plus|positive?") => Ok(infinity),
        () if is("-|−|minus|negative|moins") => Ok(-infinity),
        () => reader.operand(stretch),
    }
}

fn limit(reader: &mut Reader, holes: &[Span]) -> Built {
    let target = holes[holes.len() - 1].clone();
    let sided = |pattern| matches(pattern, reader.text, target.clone()).pop().map(|mut holes| holes.remove(0));
    let above = sided("{} ^+|^{+}|+|⁺|from_above|from_the_right|a_droite|par_valeurs_superieures")
        .map(|point| (point, Approach::FromAbove));
    let below = sided("{} ^-|^{-}|-|−|⁻|from_below|from_the_left|a_gauche|par_valeurs_inferieures")
        .map(|point| (point, Approach::FromBelow));
    let (point, approach) = above.or(below).unwrap_or((target, Approach::Real));
    let point = point.start..point.start + reader.text[point].trim_end_matches('^').len();
    let (to, body) = (end(reader, &point)?, reader.operand(&holes[0])?);
    let letter = if holes.len() == 3 { reader.letters(&holes[1])?.remove(0) } else { reader.variable(&body)? };
    let approach = if &*letter == "n" && *to.node() == Node::Infinity { Approach::Integers } else { approach };
    value(reader, Task::Limit, body.limit(&letter, &to, approach))
}

fn term(reader: &mut Reader, stretch: &Span, which: Selection) -> Built {
    Ok((Task::BinomialTerm, Goal::Term { power: reader.operand(stretch)?, which }))
}

/// `14th`, or `nth` however it is spelt.
fn position(reader: &Reader, stretch: &Span, number: fn(&str) -> Option<i64>) -> Result<Expr, Fault> {
    let word: String = reader.text[stretch.clone()].chars().filter(|it| it.is_alphabetic()).collect();
    match word.replace("text", "").as_str() {
        "n" | "nth" | "general" | "général" | "nième" => Ok(Expr::letter("n")),
        "infinity" => Ok(Expr::new(Node::Infinity)),
        _ => count(reader, stretch, number).map(Expr::int),
    }
}

fn nth_term(reader: &mut Reader, holes: &[Span]) -> Built {
    let position = position(reader, &holes[0], ordinal)?;
    let mut trial = reader.clone();
    if !matches("@the|@le|this sequence|suite", reader.text, holes[1].clone()).is_empty()
        && trial.settle_givens().is_ok()
    {
        *reader = trial;
        return given_sequence(reader, &holes[0], false);
    }
    progression(reader, &holes[1], false, position)
}

/// "Find the 20th term", of a sequence that the givens describe.
fn given_sequence(reader: &mut Reader, stretch: &Span, is_summed: bool) -> Built {
    let position = position(reader, stretch, if is_summed { cardinal } else { ordinal })?;
    reader.settle_givens()?;
    match reader.progression.take() {
        Some((growth, terms)) => sequence(reader, Progression { terms, growth, is_summed, position }),
        None if is_summed => Err(reader.not_understood(stretch)),
        None => defined_term(reader, stretch, position),
    }
}

fn sequence(reader: &mut Reader, progression: Progression) -> Built {
    reader.form.get_or_insert(Form::Simplest);
    Ok((if progression.is_summed { Task::Sum } else { Task::NthTerm }, Goal::Sequence(progression)))
}

/// `3/4 of 60`, or `15% of 80`.
fn part_of(reader: &mut Reader, holes: &[Span]) -> Built {
    let (part, whole) = (reader.operand(&holes[0])?, reader.operand(&holes[1])?);
    part.as_number().ok_or_else(|| reader.not_understood(&holes[0]))?;
    reader.form.get_or_insert(Form::Simplest);
    value(reader, Task::Evaluate, Expr::mul_all([part, whole]))
}

fn partial_sum(reader: &mut Reader, holes: &[Span]) -> Built {
    let position = position(reader, &holes[0], cardinal)?;
    progression(reader, &holes[1], true, position)
}

fn sum_to_infinity(reader: &mut Reader, holes: &[Span]) -> Built {
    progression(reader, &holes[0], true, Expr::new(Node::Infinity))
}

fn progression(reader: &mut Reader, stretch: &Span, is_summed: bool, position: Expr) -> Built {
    let (growth, terms) = reader.terms(stretch)?;
    sequence(reader, Progression { terms, growth, is_summed, position })
}

fn sigma(reader: &mut Reader, holes: &[Span]) -> Built {
    let (index, body) = (reader.letters(&holes[1])?.remove(0), reader.operand(&holes[0])?);
    let (low, high) = (end(reader, &holes[2])?, end(reader, &holes[3])?);
    value(reader, Task::Sum, Expr::fold(FoldKind::Sum, &index, &low, &high, &body))
}

/// `an 8 by 8 board`
fn board(reader: &mut Reader, holes: &[Span]) -> Built {
    const SIZED: &str = "@the|@le? echiquier|grille|damier|plateau? de? {} by|x|×|\\times|par|sur {} chess? board|chessboard|grid|cases?";
    let (text, whole) = (reader.text, holes[0].clone());
    let is_standard = !matches("@the|@le standard? chessboard|chess_board|echiquier", text, whole.clone()).is_empty();
    let mut sized = matches(SIZED, text, whole.clone()).into_iter();
    let sides = sized.find_map(|sides| Some([reader.operand(&sides[0]).ok()?, reader.operand(&sides[1]).ok()?]));
    let [width, height] =
        sides.or(is_standard.then(|| [8, 8].map(Expr::int))).ok_or_else(|| reader.not_understood(&whole))?;
    let name = if text[..whole.start].contains("rectangles") { "rectangles" } else { "squares" };
    let pieces = match name == "rectangles" {
        true => "count(a, b, c, d : 0 <= a, a < b, b <= W, 0 <= c, c < d, d <= V)",
        false => "count(s, x, y : s >= 1, 0 <= x, x + s <= W, 0 <= y, y + s <= V)",
    };
    let pieces = read::expression_in(pieces, &Context::default())?.value;
    for letter in &width.letters() | &height.letters() {
        reader.conditions.push(Condition::Is(letter.clone(), Kind::Integer));
        reader.conditions.push(Condition::new((&letter).into(), Relation::Ge, Expr::int(1)));
    }
    value(
        reader,
        Task::Count,
        pieces
            .substitute_all(&[("W".into(), width.clone()), ("V".into(), height.clone())])
            .with_look(Look::Named(name, vec![width, height])),
    )
}
