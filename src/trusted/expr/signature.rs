//! The built-in functions: one row each, with its name in the explicit form and the domain of each argument.

/// What an argument must be for a call to have a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    Real,
    NonNegative,
    Positive,
    /// From −1 to 1.
    UnitInterval,
    /// Not an odd multiple of π/2.
    CosineNonZero,
    /// Not negative if the last argument, the degree of the root, is even.
    Radicand,
    /// Not 0 or a negative integer.
    NoPole,
    Integer,
    /// An integer from 0.
    Natural,
    PositiveInteger,
    NonZeroInteger,
    /// A complex number. Lowering removes the call, so no rule of the kernel meets it.
    Complex,
    /// A matrix or a vector. Lowering removes the call too.
    Matrix,
}

pub struct Signature {
    pub name: &'static str,
    pub arity: std::ops::RangeInclusive<usize>,
    /// The last one stands for any further arguments.
    pub domains: &'static [Domain],
}

macro_rules! signatures {
    ($($function:ident $name:literal $arity:expr, [$($domain:ident),+];)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Function { $($function),+ }

        impl Function {
            pub const ALL: &[Self] = &[$(Self::$function),+];

            pub fn signature(self) -> Signature {
                match self {
                    $(Self::$function => Signature { name: $name, arity: $arity, domains: &[$(Domain::$domain),+] }),+
                }
            }
        }
    };
}

// The order of the rows orders the terms of normal forms, which certificates rest on: add new rows at the end.
signatures! {
    Factorial "factorial" 1..=1, [Natural];
    Binomial "binomial" 2..=2, [Real, Integer];
    Fib "fib" 1..=1, [Integer];
    Lucas "lucas" 1..=1, [Integer];
    Catalan "catalan" 1..=1, [Natural];
    Harmonic "harmonic" 1..=2, [Natural, Integer];
    Floor "floor" 1..=1, [Real];
    Ceil "ceil" 1..=1, [Real];
    Abs "abs" 1..=1, [Real];
    Min "min" 2..=usize::MAX, [Real];
    Max "max" 2..=usize::MAX, [Real];
    Gcd "gcd" 2..=2, [Integer];
    Mod "mod" 2..=2, [Integer, NonZeroInteger];
    Sqrt "sqrt" 1..=1, [NonNegative];
    Exp "exp" 1..=1, [Real];
    Ln "ln" 1..=1, [Positive];
    Sin "sin" 1..=1, [Real];
    Cos "cos" 1..=1, [Real];
    Tan "tan" 1..=1, [CosineNonZero];
    Arctan "arctan" 1..=1, [Real];
    Root "root" 2..=2, [Radicand, PositiveInteger];
    Re "re" 1..=1, [Complex];
    Im "im" 1..=1, [Complex];
    Conj "conj" 1..=1, [Complex];
    Arg "arg" 1..=1, [Complex];
    Det "det" 1..=1, [Matrix];
    Trace "trace" 1..=1, [Matrix];
    Transpose "transpose" 1..=1, [Matrix];
    Dot "dot" 2..=2, [Matrix];
    Cross "cross" 2..=2, [Matrix];
    Norm "norm" 1..=1, [Matrix];
    Gamma "gamma" 1..=1, [NoPole];
    Arcsin "arcsin" 1..=1, [UnitInterval];
    Arccos "arccos" 1..=1, [UnitInterval];
}

impl Function {
    /// Its name in the explicit form.
    pub fn name(self) -> &'static str {
        self.signature().name
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|function| function.name() == name)
    }

    /// Whether it takes this many arguments.
    pub fn takes(self, arguments: usize) -> bool {
        self.signature().arity.contains(&arguments)
    }

    /// The domain of the argument at this place, from 0.
    pub fn domain(self, place: usize) -> Domain {
        let domains = self.signature().domains;
        domains[place.min(domains.len() - 1)]
    }
}
