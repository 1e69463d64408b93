//! Generated claims of logic, calculus, complex numbers and matrices, judged in floating point.

mod float;

use std::collections::BTreeMap;

use num_complex::Complex64;

use self::float::World;
use super::generate;
use super::judge::Judgement;
use super::plain::Truth;
use super::trial::{Mark, Trial};
use crate::prove::{self, Verdict};
use crate::sample::Dice;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Condition, Formula, Kind, Name};

/// The family whose claims are all false or meaningless.
pub const TRAPS: &str = "calculus traps";

const SAMPLES: usize = 40;

pub fn patterns() -> Vec<(&'static str, &'static str)> {
    generate::by_family(include_str!("patterns.txt"))
}

/// A function of `@` and its derivative. With `is_smooth` both have a value everywhere.
fn curve(depth: u32, is_smooth: bool, dice: &mut Dice) -> (String, String) {
    const SMOOTH: [(&str, &str); 7] = [
        ("sin(#)", "cos(#)"),
        ("cos(#)", "(-sin(#))"),
        ("exp(#)", "exp(#)"),
        ("(#)^D", "D*(#)^(D - 1)"),
        ("arctan(#)", "1/(1 + (#)^2)"),
        ("ln((#)^2 + A)", "2*(#)/((#)^2 + A)"),
        ("sqrt((#)^2 + B)", "(#)/sqrt((#)^2 + B)"),
    ];
    const ROUGH: [(&str, &str); 7] = [
        ("1/(#)", "(-1/(#)^2)"),
        ("ln(#)", "1/(#)"),
        ("ln(abs(#))", "1/(#)"),
        ("sqrt(#)", "1/(2*sqrt(#))"),
        ("tan(#)", "1/cos(#)^2"),
        ("abs(#)", "(#)/abs(#)"),
        ("arcsin(#)", "1/sqrt(1 - (#)^2)"),
    ];
    if depth == 0 {
        let (value, slope) =
            dice.pick(&[("@", "1"), ("@", "1"), ("E*@", "E"), ("@ - A", "1"), ("@^2 - B", "2*@"), ("Z - @", "-1")]);
        return (value.into(), slope.into());
    }
    let (u, du) = curve(depth - 1, is_smooth, dice);
    match dice.below(5) {
        kind @ (0 | 1) => {
            let (v, dv) = curve(dice.below(2) as u32, is_smooth, dice);
            let product = (format!("({u})*({v})"), format!("({du})*({v}) + ({u})*({dv})"));
            if kind == 0 { product } else { (format!("{u} + ({v})"), format!("{du} + ({dv})")) }
        }
        _ => {
            let kinds = if is_smooth || dice.below(2) == 0 { SMOOTH } else { ROUGH };
            let (outer, slope) = dice.pick(&kinds);
            (outer.replace('#', &u), format!("{}*({du})", slope.replace('#', &u)))
        }
    }
}

/// Fills in the notation that `patterns.txt` here adds to that of the other patterns.
pub fn fill(pattern: &str, dice: &mut Dice) -> String {
    let mut text = pattern.to_string();
    for (names, is_smooth) in [(["G<", "H<"], true), (["U<", "V<"], false)] {
        let (value, slope) = curve(dice.roll(1..=2) as u32, is_smooth, dice);
        for (name, function) in names.into_iter().zip([value, slope]) {
            while let Some((before, inside, after)) = generate::innermost(&text, name, '>') {
                text = format!("{before}({}){after}", function.replace('@', &generate::operand(inside)));
            }
        }
    }
    generate::fill(&text, dice).replace('⟦', "[").replace('⟧', "]").replace('∨', "or").replace('©', "C")
}

fn kind(claim: &Claim<Formula>, letter: &Name) -> Kind {
    let stated = claim
        .conditions
        .iter()
        .filter_map(|it| if let Condition::Is(name, kind) = it { (name == letter).then_some(*kind) } else { None })
        .max_by_key(|kind| matches!(kind, Kind::Even | Kind::Odd));
    stated.unwrap_or(Kind::Real)
}

fn meets(world: &World, claim: &Claim<Formula>) -> Truth {
    claim
        .conditions
        .iter()
        .filter_map(Condition::as_chain)
        .map(|chain| world.chain(chain))
        .max()
        .unwrap_or(Truth::Holds)
}

fn truth(world: &World, formula: &Formula) -> Truth {
    match (formula.as_chain(), world.formula(formula)) {
        (Some(chain), _) => world.chain(chain),
        (None, Some(is_true)) => {
            if is_true {
                Truth::Holds
            } else {
                Truth::Fails
            }
        }
        (None, None) => Truth::Unsure,
    }
}

/// The number of sampled points of its domain at which a theorem was seen to hold, if it fails at none.
fn holds(claim: &Claim<Formula>) -> Judgement<usize> {
    let (mut dice, mut held, letters) = (Dice(0), 0, claim.letters());
    for round in 0..if letters.is_empty() { 1 } else { SAMPLES as i64 } {
        let mut value = |letter: &Name| {
            // One letter alone runs through the halves, among which the roots of the patterns lie.
            let halves = if letters.len() == 1 { round - 20 } else { dice.roll(-6..=8) };
            match kind(claim, letter) {
                Kind::Imaginary => Complex64::I,
                Kind::Complex => Complex64::new(dice.roll(-2..=2) as f64, dice.roll(-2..=2) as f64),
                Kind::Real => (halves as f64 / 2.0).into(),
                kind => ((halves / 2 * if kind == Kind::Integer { 1 } else { 2 } + i64::from(kind == Kind::Odd))
                    as f64)
                    .into(),
            }
        };
        let world = World {
            definitions: &claim.definitions,
            point: letters.iter().map(|it| (it.clone(), value(it))).collect(),
        };
        match truth(&world, &claim.statement) {
            _ if meets(&world, claim) >= Truth::Unsure => {}
            Truth::Holds | Truth::Close => held += 1,
            Truth::Unsure => {}
            truth => return Err(format!("`{claim}` is a theorem, but {truth:?} at {:?}", world.point)),
        }
    }
    Ok(held)
}

/// Puts one claim to the library. `label` is its truth, where its construction gives that.
pub fn run(text: &str, label: Option<bool>, steps: u64, is_thorough: bool) -> Judgement<Trial> {
    let only = |mark| Ok(Trial { marks: vec![mark], reason: None });
    let claim = match crate::read::formula(text) {
        Ok(reading) => reading.value,
        Err(error) if label == Some(true) => return Err(format!("not read: {error}")),
        Err(_) => return only(Mark::Invalid),
    };
    let outcome = if is_thorough { prove::check_formula } else { prove::decide_formula }(&claim, &Budget::steps(steps));
    let (mut marks, is_judged) = match &outcome.verdict {
        Verdict::Proved(proved) if label == Some(false) && proved.provisos.is_empty() => {
            return Err("a trap is proved".into());
        }
        Verdict::Proved(proved) => (vec![Mark::Proved], holds(&proved.theorem.stated())? > 0 || label == Some(true)),
        Verdict::Refuted(refuted) if label == Some(true) => {
            return Err(format!("true, but refuted at {:?}", refuted.at));
        }
        Verdict::Refuted(refuted) => {
            let mut world = World { definitions: &claim.definitions, point: BTreeMap::new() };
            let part = |name: String| refuted.at.get(&*name).map(|value| world.real(value).unwrap_or(f64::NAN));
            let reading = &outcome.reading;
            let values = reading.letters().into_iter().map(|letter| {
                let [whole, re, im] = [letter.to_string(), format!("re({letter})"), format!("im({letter})")].map(part);
                let value = Complex64::new(whole.or(re).unwrap_or(1.0), im.unwrap_or(0.0));
                (letter.clone(), if kind(reading, &letter) == Kind::Imaginary { Complex64::I } else { value })
            });
            world.point = values.collect();
            let truth = truth(&world, &reading.statement);
            if meets(&world, reading) > Truth::Unsure || truth < Truth::Unsure {
                return Err(format!("refuted at {:?}, where it holds or which is outside its domain", refuted.at));
            }
            let corrected = refuted.correction.as_ref().map(|it| holds(&it.theorem.stated())).transpose()?;
            let marks = [Mark::Refuted].into_iter().chain(corrected.map(|_| Mark::Corrected));
            (marks.collect(), truth != Truth::Unsure || label == Some(false))
        }
        Verdict::Invalid(reason) if label == Some(true) => return Err(format!("true, but invalid: {reason}")),
        Verdict::Invalid(_) => return only(Mark::Invalid),
        Verdict::Unknown(unknown) => {
            return Ok(Trial { marks: vec![Mark::Unknown], reason: Some(unknown.reason.clone()) });
        }
    };
    marks.extend((!is_judged).then_some(Mark::Unjudged));
    Ok(Trial { marks, reason: None })
}

#[test]
fn false_theorems_are_caught() {
    for text in [
        "diff(sin(2*x), x) = cos(2*x)",
        "diff(abs(x), x) <= 1",
        "integral(x^2, x) = x^3/2",
        "integral(exp(-x), x = 0..inf) = 2",
        "limit(abs(x)/x, x -> 0) = 1",
        "limit((1 + 1/x)^2, x -> inf) = 2",
        "x^2 = 4 <=> x = 2",
        "x/x = 1 <=> true",
        "z*conj(z) = z^2 for z complex",
        "[[a, 1], [0, 1]]*[[1, 0], [b, 1]] = [[1, 0], [b, 1]]*[[a, 1], [0, 1]]",
    ] {
        assert!(holds(&text.parse().unwrap()).is_err(), "{text}");
    }
    assert!(holds(&"integral(1/sqrt(x), x = 0..4) + limit(sin(x)/x, x -> 0) >= 4".parse().unwrap()).is_ok());
    assert_eq!(holds(&"integral(1/(1 + x^2), x = -inf..inf) = pi".parse().unwrap()), Ok(1));
}
