//! How each character is spelt in the other notations.

/// A sign, its ASCII and its LaTeX.
const SIGNS: &[(char, &str, &str)] = &[
    ('−', "-", "-"),
    ('×', "*", r"\times"),
    ('·', "*", r"\cdot"),
    ('⋅', "*", r"\cdot"),
    ('÷', "/", r"\div"),
    ('±', "+/-", r"\pm"),
    ('≠', "!=", r"\ne"),
    ('≤', "<=", r"\le"),
    ('≥', ">=", r"\ge"),
    ('≈', "≈", r"\approx"),
    ('≡', "==", r"\equiv"),
    ('∣', "|", r"\mid"),
    ('∤', "∤", r"\nmid"),
    ('∈', "in", r"\in"),
    ('→', "->", r"\to"),
    ('←', "<-", r"\leftarrow"),
    ('⇒', "=>", r"\Rightarrow"),
    ('⇔', "<=>", r"\Leftrightarrow"),
    ('∴', "so", r"\therefore"),
    ('…', "...", r"\dots"),
    ('⋯', "...", r"\cdots"),
    ('⋮', ":", r"\vdots"),
    ('∞', "inf", r"\infty"),
    ('√', "sqrt", r"\surd"),
    ('∫', "int", r"\int"),
    ('∂', "d", r"\partial"),
    ('‖', "||", r"\|"),
    ('′', "'", "'"),
    ('°', " degrees", r"^\circ"),
    ('ℂ', "C", r"\mathbb{C}"),
    ('∑', "sum", r"\sum"),
    ('∏', "prod", r"\prod"),
    ('⌊', "floor(", r"\lfloor"),
    ('⌋', ")", r"\rfloor"),
    ('⌈', "ceil(", r"\lceil"),
    ('⌉', ")", r"\rceil"),
    ('ℓ', "l", r"\ell"),
    ('ℕ', "N", r"\mathbb{N}"),
    ('ℤ', "Z", r"\mathbb{Z}"),
    ('ℝ', "R", r"\mathbb{R}"),
    ('✓', "ok", r"\checkmark"),
    ('□', "[]", r"\square"),
    ('■', "#", r"\blacksquare"),
    ('∎', "QED", r"\blacksquare"),
    ('%', "%", r"\%"),
];

/// Each Greek letter that looks like no Latin one, with its name.
const GREEK: &[(char, &str)] = &[
    ('α', "alpha"),
    ('β', "beta"),
    ('γ', "gamma"),
    ('δ', "delta"),
    ('ε', "epsilon"),
    ('ζ', "zeta"),
    ('η', "eta"),
    ('θ', "theta"),
    ('ι', "iota"),
    ('κ', "kappa"),
    ('λ', "lambda"),
    ('μ', "mu"),
    ('ν', "nu"),
    ('ξ', "xi"),
    ('π', "pi"),
    ('ρ', "rho"),
    ('σ', "sigma"),
    ('τ', "tau"),
    ('υ', "upsilon"),
    ('φ', "phi"),
    ('χ', "chi"),
    ('ψ', "psi"),
    ('ω', "omega"),
    ('Γ', "Gamma"),
    ('Δ', "Delta"),
    ('Θ', "Theta"),
    ('Λ', "Lambda"),
    ('Ξ', "Xi"),
    ('Π', "Pi"),
    ('Σ', "Sigma"),
    ('Φ', "Phi"),
    ('Ψ', "Psi"),
    ('Ω', "Omega"),
];

/// Characters on the line, and the same ones above or below it.
pub(super) struct Script(&'static str, &'static str);

pub(super) const RAISED: Script =
    Script("0123456789+−()abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ");
pub(super) const LOWERED: Script = Script("0123456789+−aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ");

impl Script {
    /// The text in this script, if Unicode has all its characters.
    pub fn of(&self, text: &str) -> Option<String> {
        text.chars().map(|wanted| self.pairs().find(|pair| pair.0 == wanted).map(|pair| pair.1)).collect()
    }

    /// The ordinary character that this one is a small form of.
    pub fn plain(&self, small: char) -> Option<char> {
        self.pairs().find(|pair| pair.1 == small).map(|pair| pair.0)
    }

    fn pairs(&self) -> impl Iterator<Item = (char, char)> {
        self.0.chars().zip(self.1.chars())
    }
}

/// An integer in superscript digits: `⁻¹⁹`.
pub fn superscript(exponent: i64) -> String {
    RAISED.of(&exponent.to_string().replace('-', "−")).unwrap_or_default()
}

/// A run of digits in threes, counted from the right: `1,296`.
pub fn group_digits(digits: &str, separator: char) -> String {
    let mut grouped = String::new();
    for (position, digit) in digits.char_indices() {
        if position > 0 && (digits.len() - position).is_multiple_of(3) {
            grouped.push(separator);
        }
        grouped.push(digit);
    }
    grouped
}

pub(super) fn greek_named(name: &str) -> Option<char> {
    GREEK.iter().find(|greek| greek.1 == name).map(|greek| greek.0)
}

fn name_of_greek(letter: char) -> Option<&'static str> {
    GREEK.iter().find(|greek| greek.0 == letter).map(|greek| greek.1)
}

pub(super) fn in_ascii(sign: char) -> Option<&'static str> {
    SIGNS.iter().find(|known| known.0 == sign).map(|known| known.1).or_else(|| name_of_greek(sign))
}

/// The command for a character in LaTeX's maths mode.
pub(super) fn in_latex(sign: char) -> Option<String> {
    let command = SIGNS.iter().find(|known| known.0 == sign).map(|known| known.2.to_owned());
    command.or_else(|| name_of_greek(sign).map(|name| format!("\\{name}")))
}
