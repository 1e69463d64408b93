//! The words that have a meaning: functions in several systems, Greek letters, and the words of a sentence.

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Builtin, Derived, Symbol};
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

/// What a word is to the reader. Whatever splits prose from mathematics asks here, so that all agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordClass {
    /// It takes an argument: `sec`, `det`, `lim`, `sum`.
    Function,
    /// `pi`, `inf`, or a set such as `RR`.
    Constant,
    Greek,
    /// It stands between or after operands: `mod`, `times`, `choose`, `million`.
    Operator,
    /// A word of the sentence round a formula: `for`, `odd`, `or`.
    Prose,
}

/// The class of a word that the reader knows. Any other run of letters is a product, or is refused.
pub fn word_class(word: &str) -> Option<WordClass> {
    Some(match meaning(word) {
        Some(Symbol::Letter(_)) => WordClass::Greek,
        Some(Symbol::Pi | Symbol::Infinity | Symbol::Set(_)) => WordClass::Constant,
        Some(Symbol::Or | Symbol::Iff | Symbol::Implies | Symbol::ForAll) => WordClass::Prose,
        Some(symbol) if symbol.starts_operand() => WordClass::Function,
        Some(_) => WordClass::Operator,
        None if is_enumeration(word) => WordClass::Function,
        None if is_sentence_word(word) || topic(word).is_some() => WordClass::Prose,
        None => return None,
    })
}

/// The known name that an unknown one is most likely a slip for.
pub fn nearest(written: &str) -> Option<&'static str> {
    let word = written.to_lowercase();
    let spelt = SPELLINGS.iter().flat_map(|(_, spellings)| spellings.split(' '));
    let known = Function::ALL.iter().map(|function| function.name()).chain(spelt).chain(ENUMERATIONS);
    let known = known.chain(["sum", "prod", "integral", "limit", "infinity"]).chain(GREEK.map(|(name, _)| name));
    let (distance, name) = known.map(|name| (strsim::osa_distance(&word, name), name)).min_by_key(|near| near.0)?;
    (distance * 3 <= word.len() && name != written).then_some(name)
}

/// The counts that `check` gets by enumeration.
const ENUMERATIONS: [&str; 4] = ["polyominoes", "free_polyominoes", "one_sided_polyominoes", "fixed_polyominoes"];

pub fn is_enumeration(name: &str) -> bool {
    ENUMERATIONS.contains(&name)
}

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
    let word = lowercase(word);
    Some(match &*word {
        "sum" | "summation" | "somme" | "add" | "nsum" => Symbol::Big(FoldKind::Sum),
        "prod" | "product" | "produit" | "mul" => Symbol::Big(FoldKind::Product),
        "int" | "integral" | "integrate" | "intégrale" => Symbol::Integral,
        "lim" | "limit" | "limite" => Symbol::Limit,
        "or" | "ou" => Symbol::Or,
        "iff" | "ssi" => Symbol::Iff,
        "implies" | "implique" => Symbol::Implies,
        "approaches" => Symbol::Arrow,
        "cdots" | "ldots" | "dots" => Symbol::Dots,
        "cdot" => Symbol::Times,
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

/// The spellings of each function, besides its name in the explicit form. A derived one is printed by its first.
const SPELLINGS: &[(Builtin, &str)] = {
    use Builtin::{Derived as D, Plain};
    &[
        (Plain(Function::Binomial), "binom comb ncr nchoosek combin"),
        (Plain(Function::Factorial), "fact"),
        (Plain(Function::Fib), "fibonacci"),
        (Plain(Function::Lucas), "lucasl"),
        (Plain(Function::Catalan), "catalannumber"),
        (Plain(Function::Harmonic), "harmonicnumber"),
        (Plain(Function::Ceil), "ceiling"),
        (Plain(Function::Gcd), "pgcd hcf"),
        (Plain(Function::Tan), "tg"),
        (Plain(Function::Arcsin), "asin"),
        (Plain(Function::Arccos), "acos"),
        (Plain(Function::Arctan), "atan arctg"),
        (Plain(Function::Conj), "conjugate"),
        (Plain(Function::Det), "determinant"),
        (Plain(Function::Trace), "tr"),
        (Builtin::Log, "log"),
        (Builtin::Lg, "lg"),
        (Builtin::Power, "pow power"),
        (Builtin::Fraction, "rational"),
        (Builtin::Arrangements, "npr perm"),
        (Builtin::Count, "count"),
        (Builtin::Diff, "diff derivative dérivée"),
        (Builtin::Cases, "cases piecewise"),
        (Builtin::Matrix, "matrix"),
        (Builtin::Inverse, "inv inverse"),
        (Builtin::LogTo(2), "log2"),
        (Builtin::LogTo(10), "log10"),
        (D(Derived::Sec), "sec"),
        (D(Derived::Csc), "csc cosec"),
        (D(Derived::Cot), "cot cotan cotg ctg"),
        (D(Derived::Arcsec), "arcsec asec"),
        (D(Derived::Arccsc), "arccsc acsc arccosec"),
        (D(Derived::Arccot), "arccot acot"),
        (D(Derived::Sinh), "sinh sh"),
        (D(Derived::Cosh), "cosh ch"),
        (D(Derived::Tanh), "tanh th"),
        (D(Derived::Sech), "sech"),
        (D(Derived::Csch), "csch cosech"),
        (D(Derived::Coth), "coth"),
        (D(Derived::Arsinh), "arsinh arcsinh asinh argsh"),
        (D(Derived::Arcosh), "arcosh arccosh acosh argch"),
        (D(Derived::Artanh), "artanh arctanh atanh argth"),
        (D(Derived::Arsech), "arsech arcsech asech"),
        (D(Derived::Arcsch), "arcsch arccsch acsch"),
        (D(Derived::Arcoth), "arcoth arccoth acoth"),
        (D(Derived::Cis), "cis"),
        (D(Derived::Sign), "sgn sign signum"),
        (D(Derived::Lcm), "lcm ppcm"),
        (D(Derived::RisingFactorial), "rf risingfactorial pochhammer"),
        (D(Derived::FallingFactorial), "ff fallingfactorial factorialpower"),
        (D(Derived::Zeta), "zeta"),
        (D(Derived::Totient), "totient eulerphi"),
        (D(Derived::Bell), "bell bellb"),
        (D(Derived::Bernoulli), "bernoulli bernoullib"),
        (D(Derived::Stirling1), "stirling1 stirlings1"),
        (D(Derived::UnsignedStirling1), "stirling1u"),
        (D(Derived::Derangements), "subfactorial derangements"),
        (D(Derived::Stirling2), "stirling2 stirlings2"),
    ]
};

fn lowercase(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|byte| byte.is_ascii_lowercase()) { word.into() } else { word.to_lowercase().into() }
}

fn builtin(word: &str) -> Option<Builtin> {
    static BUILTINS: LazyLock<FxHashMap<&str, Builtin>> = LazyLock::new(|| {
        let spelt = SPELLINGS.iter().flat_map(|(builtin, names)| names.split(' ').map(|name| (name, *builtin)));
        Function::ALL.iter().map(|function| (function.name(), Builtin::Plain(*function))).chain(spelt).collect()
    });
    BUILTINS.get(word).copied()
}

impl Derived {
    pub fn name(self) -> &'static str {
        let spellings = SPELLINGS.iter().find(|(builtin, _)| *builtin == Builtin::Derived(self));
        spellings.and_then(|(_, names)| names.split(' ').next()).unwrap_or_default()
    }
}

/// Whether the name of a function is also an everyday product, as in `re^(iθ)`. It then needs a bracket.
pub fn is_also_a_product(word: &str) -> bool {
    matches!(word, "nCr" | "nPr")
        || (word.len() == 2 && !matches!(&*word.to_lowercase(), "ln" | "lg") && builtin(&word.to_lowercase()).is_some())
}

/// The unsupported topic that a word belongs to.
pub fn topic(word: &str) -> Option<Topic> {
    Some(match word {
        "limsup" | "liminf" => Topic::UpperLimits,
        "prime" | "primes" | "premier" | "coprime" => Topic::Primes,
        "irrational" | "irrationnel" => Topic::Irrationality,
        "converges" | "diverges" | "converge" | "diverge" | "DNE" | "exist" => Topic::Convergence,
        "some" | "exists" | "existe" | "certain" | "unless" => Topic::Quantifiers,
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
    supérieur inférieur à dans allant quel les des une \
    true false only equivalent solution solutions solves satisfies no none otherwise else complex imaginary tends \
    respect fully vrai faux seulement équivaut aucune pas sinon complexe complexes vérifie tend vers donc except sauf";

/// Words that are also everyday products, as in `ax + by`. They are words only beside another word.
const DOUBTFUL_WORDS: [&str; 11] = ["by", "an", "as", "at", "be", "de", "un", "on", "la", "it", "up"];

/// Words of a text that no claim uses, so that in a claim they are products.
const OTHER_SHORT_WORDS: [&str; 6] = ["do", "du", "en", "le", "ne", "se"];

pub fn is_sentence_word(word: &str) -> bool {
    static WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| SENTENCE_WORDS.split(' ').collect());
    WORDS.contains(&*lowercase(word))
}

/// Whether letters after a number and a space are a unit, and so no product.
pub fn is_unit(word: &str) -> bool {
    matches!(
        word,
        "mm" | "cm"
            | "dm"
            | "km"
            | "mg"
            | "kg"
            | "ml"
            | "mL"
            | "cl"
            | "ms"
            | "hr"
            | "hrs"
            | "ft"
            | "yd"
            | "mi"
            | "lb"
            | "lbs"
            | "mph"
            | "Hz"
            | "kW"
            | "kJ"
    )
}

pub fn is_doubtful_word(word: &str) -> bool {
    DOUBTFUL_WORDS.iter().any(|short| word.eq_ignore_ascii_case(short))
}

/// Whether two letters in a text are a word. Any other pair beside a sign is a product.
pub fn is_short_word(word: &str) -> bool {
    let word = lowercase(word);
    let is_prose = || word_class(&word) == Some(WordClass::Prose);
    word.len() == 2 && (is_prose() || is_doubtful_word(&word) || OTHER_SHORT_WORDS.contains(&&*word))
}
