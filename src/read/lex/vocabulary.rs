//! The words that have a meaning: functions in several systems, Greek letters, and the words of a sentence.

use super::{Builtin, Symbol};
use crate::read::Topic;
use crate::trusted::expr::{FoldKind, Function, Relation};

const GREEK: [(&str, &str); 31] = [
    ("alpha", "α𝛼"),
    ("beta", "β𝛽"),
    ("gamma", "γ𝛾"),
    ("delta", "δ𝛿"),
    ("epsilon", "εϵ𝜀"),
    ("zeta", "ζ"),
    ("eta", "η"),
    ("theta", "θϑ𝜃"),
    ("iota", "ι"),
    ("kappa", "κ"),
    ("lambda", "λ𝜆"),
    ("mu", "μµ𝜇"),
    ("nu", "ν"),
    ("xi", "ξ"),
    ("rho", "ρϱ"),
    ("sigma", "σ"),
    ("tau", "τ"),
    ("upsilon", "υ"),
    ("phi", "φϕ𝜑𝜙"),
    ("chi", "χ"),
    ("psi", "ψ"),
    ("omega", "ω"),
    ("Gamma", "Γ"),
    ("Delta", "Δ∆"),
    ("Theta", "Θ"),
    ("Lambda", "Λ"),
    ("Xi", "Ξ"),
    ("Upsilon", "Υ"),
    ("Phi", "Φ"),
    ("Psi", "Ψ"),
    ("Omega", "Ω"),
];

pub fn greek_name(letter: char) -> Option<&'static str> {
    GREEK.iter().find(|(_, shapes)| shapes.contains(letter)).map(|(name, _)| *name)
}

pub fn is_greek(name: &str) -> bool {
    GREEK.iter().any(|(known, _)| *known == name)
}

/// The symbol for a word of mathematics, in any letter case.
pub fn meaning(word: &str) -> Option<Symbol> {
    if is_greek(word) {
        return Some(Symbol::Letter(word.into()));
    }
    let compare = |relation| Some(Symbol::Builtin(Builtin::Compare(relation)));
    match word {
        "Eq" => return compare(Relation::Eq),
        "Ne" => return compare(Relation::Ne),
        "Lt" => return compare(Relation::Lt),
        "Le" => return compare(Relation::Le),
        "Gt" => return compare(Relation::Gt),
        "Ge" => return compare(Relation::Ge),
        "xx" => return Some(Symbol::Times),
        "NN" | "ZZ" | "RR" => return word.chars().next().map(Symbol::Set),
        _ => {}
    }
    let word = word.to_lowercase();
    Some(match &*word {
        "sum" | "summation" | "somme" | "add" | "nsum" => Symbol::Big(FoldKind::Sum),
        "prod" | "product" | "produit" | "mul" => Symbol::Big(FoldKind::Product),
        "pi" => Symbol::Pi,
        "inf" | "oo" | "infinity" | "infty" | "infini" => Symbol::Infinity,
        "mod" | "modulo" => Symbol::Mod,
        "choose" => Symbol::Choose,
        "frac" => Symbol::Frac,
        "root" => Symbol::Root(2),
        "cbrt" => Symbol::Root(3),
        "plus" => Symbol::Plus,
        "minus" | "moins" => Symbol::Minus,
        "times" | "fois" => Symbol::Times,
        "percent" => Symbol::Percent,
        "degrees" | "degrés" | "deg" => Symbol::Degree,
        "forall" => Symbol::ForAll,
        "hundred" => Symbol::Scale(2),
        "thousand" | "mille" => Symbol::Scale(3),
        "million" | "millions" => Symbol::Scale(6),
        "billion" | "billions" | "milliard" | "milliards" => Symbol::Scale(9),
        "trillion" | "trillions" => Symbol::Scale(12),
        "quadrillion" => Symbol::Scale(15),
        "quintillion" => Symbol::Scale(18),
        "sextillion" => Symbol::Scale(21),
        "septillion" => Symbol::Scale(24),
        "octillion" => Symbol::Scale(27),
        "nonillion" => Symbol::Scale(30),
        "decillion" => Symbol::Scale(33),
        _ => Symbol::Builtin(builtin(&word)?),
    })
}

fn builtin(word: &str) -> Option<Builtin> {
    Some(match word {
        "binom" | "comb" | "ncr" | "nchoosek" | "combin" => Builtin::Plain(Function::Binomial),
        "fact" => Builtin::Plain(Function::Factorial),
        "fibonacci" => Builtin::Plain(Function::Fib),
        "lucasl" => Builtin::Plain(Function::Lucas),
        "catalannumber" => Builtin::Plain(Function::Catalan),
        "harmonicnumber" => Builtin::Plain(Function::Harmonic),
        "ceiling" => Builtin::Plain(Function::Ceil),
        "pgcd" | "hcf" => Builtin::Plain(Function::Gcd),
        "atan" => Builtin::Plain(Function::Arctan),
        "log" => Builtin::Log,
        "lg" => Builtin::Lg,
        "sec" => Builtin::Sec,
        "csc" | "cosec" => Builtin::Csc,
        "cot" | "cotan" => Builtin::Cot,
        "sinh" => Builtin::Sinh,
        "cosh" => Builtin::Cosh,
        "tanh" => Builtin::Tanh,
        "lcm" | "ppcm" => Builtin::Lcm,
        "pow" | "power" => Builtin::Power,
        "rational" => Builtin::Fraction,
        "npr" | "perm" => Builtin::Arrangements,
        "count" => Builtin::Count,
        _ => Builtin::Plain(Function::named(word)?),
    })
}

/// The unsupported topic that a word belongs to.
pub fn topic(word: &str) -> Option<Topic> {
    Some(match word {
        "int" | "integral" | "integrate" | "Integral" | "Integrate" => Topic::Integrals,
        "diff" | "Derivative" => Topic::Derivatives,
        "lim" | "limit" | "Limit" | "limsup" | "liminf" => Topic::Limits,
        "det" | "Det" | "matrix" | "Matrix" | "trace" => Topic::Matrices,
        "Re" | "Im" | "conjugate" | "complex" | "complexe" => Topic::ComplexNumbers,
        "prime" | "primes" | "premier" | "coprime" => Topic::Primes,
        "or" | "ou" | "iff" | "some" | "exists" | "existe" | "certain" | "unless" => Topic::Logic,
        _ => return None,
    })
}

/// Words that are never a name or a product of letters.
const SENTENCE_WORDS: &str = "let for all any each every and with where when whenever provided that such then have has \
    given if is are in of to from the so we not non prove show verify check claim hence thus therefore also always holds \
    induction mathematical use using find evaluate calculate compute simplify what define suppose assume integer integers \
    real reals natural naturals whole number numbers positive negative nonnegative nonzero zero even odd strictly \
    divisible divides divide does multiple factor divisor congruent equal equals greater less than least most \
    approximately about between squared cubed first squares cubes divided over range values value \
    soit soient pour tout tous toute toutes et avec où lorsque quand si alors que tel tels est sont vaut égal égale \
    montrer montrons démontrer prouver vérifier calculer récurrence par entier entiers naturel naturels relatif relatifs \
    réel réels nombre nombres positif positifs négatif strictement nul nuls pair pairs impair impairs divise congru \
    supérieur inférieur à dans allant quel les des une";

/// Words that are also everyday products, as in `ax + by`. They are words only beside another word.
const SHORT_WORDS: [&str; 11] = ["by", "an", "as", "at", "be", "de", "un", "on", "la", "it", "up"];

pub fn is_sentence_word(word: &str) -> bool {
    static WORDS: std::sync::LazyLock<rustc_hash::FxHashSet<&str>> =
        std::sync::LazyLock::new(|| SENTENCE_WORDS.split(' ').collect());
    WORDS.contains(&*word.to_lowercase())
}

pub fn is_short_word(word: &str) -> bool {
    SHORT_WORDS.iter().any(|short| word.eq_ignore_ascii_case(short))
}
