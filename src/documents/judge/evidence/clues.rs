//! What speaks for and against a failing link being a misprint, and how much.

/// The weight that raises an alarm.
pub const ENOUGH: i32 = 9;

macro_rules! clues {
    ($($(#[$doc:meta])* $name:ident $weight:literal $($doubt:literal)?;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Clue { $($(#[$doc])* $name),+ }

        impl Clue {
            pub fn weight(self) -> i32 {
                match self { $(Self::$name => $weight),+ }
            }

            /// The reason that is given where this clue alone prevents an alarm.
            pub fn doubt(self) -> Option<&'static str> {
                match self { $(Self::$name => None$(.or(Some($doubt)))?),+ }
            }
        }
    };
}

clues! {
    // What the link is held against.

    /// Nothing: it has no letters. `2³ = 6`
    Arithmetic 7;
    /// A function that is defined above. `f(1) = 6`, `f′(x) = 2x`
    Function 4;
    /// The `u` of `du = 3x³ dx`.
    Differential 5;
    /// A domain that is stated in full. "For all real `x`, `√(x²) = x`"
    Quantified 10;
    /// What it is held against is in its own sentence or the one before.
    Fresh 2;
    /// Other lines do follow from what it is held against.
    BorneOut 2;
    Remote -6 "what it would follow from is in another block";
    Partial -10 "a name in it has its meaning in some cases only";
    Redefines -6 "it may give a name a new meaning";

    // The one edit that makes it follow.

    /// A sign or a digit.
    Slight 4;
    /// A letter, a factor or an exponent.
    Edit 3;
    /// A number that is nothing like the right one.
    FarEdit 1;
    NoEdit -3;
    /// The edit is to the line above.
    EditsPremise -1;
    /// So much then agrees that it is hardly chance.
    Rich 3;
    /// Both sides then have the same letters, or the step is on a curve in several letters.
    Balanced 2;
    /// It then is an identity between sines, logarithms, sums or integrals.
    Transcendental 2;
    Poor -3;
    /// `2(x + 3) = 2x + 5` is a usual exercise, and two lines in two letters a usual system.
    Linear -3 "it may be an equation to solve";
    /// The edit only copies the other side or the line above, as it would for `y = x + 1` after `y = x − 1`.
    Idle -6;
    LastDigit -5 "it may be rounded at an earlier step";
    Fruitful -4 "later lines follow from it";

    // The lines around it.

    /// The edit mends the next link of the chain too.
    Confirmed 5;
    /// The chain holds without the side that two failing links share.
    Bridged 3;
    /// Another link of its chain holds.
    AmongTrue 3;
    /// Another row of its display is an identity.
    AmongTrueRows 1;
    /// It stands under its premise.
    Under 4;
    /// Other rows of its display follow from the rows above them.
    Established 2;
    /// A later line follows from its premise, and not from it.
    Bypassed 2;
    /// "Or" joins it to a line that follows from the same premise.
    Alternative 5;
    Continues -4 "it may be a step in solving an equation";
    Persistent -8 "it is part of a check that fails";

    // The words of its sentence and block.

    /// "So" or `⇒` leads to it from what it is held against.
    Derived 4;
    /// "Prove that", "identity", "for all".
    Claimed 2;
    /// "Simplify", "factor".
    Rewriting 2;
    Setting -5 "it may be a hypothesis or a definition";
    Solving -4 "it may be an equation to solve";
    Asked -4 "it is part of a question";
    Denied -6 "its sentence denies or questions it";
    False -4 "something nearby is false on purpose";
    /// "Another", "similarly".
    Another -4;
    Roughly -6 "it may be an approximation";
    Numerals -5 "it compares two plain numbers";
    Fragment -30 "words or the layout may be part of it";
    /// Modulo a number, say.
    OtherArithmetic -8 "it may be in another arithmetic";
    /// `[4] + [5] = [2]`, or letters that are matrices.
    OtherNotation -30 "its notation may have another meaning";
}

/// The clues that were found.
pub fn found(clues: impl IntoIterator<Item = (bool, Clue)>) -> Vec<Clue> {
    clues.into_iter().filter(|(is_found, _)| *is_found).map(|(_, clue)| clue).collect()
}

pub fn weight(clues: &[Clue]) -> i32 {
    clues.iter().map(|clue| clue.weight()).sum()
}
