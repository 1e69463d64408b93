//! A run of mathematics that can be written in any notation.

use super::layout::Layout;
use super::mark::Mark;
use super::{Notation, latex, linear, mathml};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Claim, Condition, Definition, Expr, Formula, Name, Point, Relation};

/// Expressions, signs and words in a row. Make one with `from`, and join others on with [`Math::then`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Math(Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Expr(Expr),
    French(Expr),
    Fixed(Mark),
    /// A word between formulas, in English and in French.
    Connective(&'static str, &'static str),
}

impl Math {
    /// An operator or a relation, such as `+`, `≡` or `⇒`.
    pub fn sign(sign: char) -> Self {
        Self::fixed(Mark::Operator(sign))
    }

    /// A symbol with no space around it, such as `…`, `⋮`, `Σ` or `%`.
    pub fn symbol(symbol: char) -> Self {
        Self::fixed(Mark::Symbol(symbol))
    }

    /// Upright words, such as `LHS`, with whatever spaces they need.
    pub fn words(words: impl Into<String>) -> Self {
        Self::fixed(Mark::Words(words.into()))
    }

    /// The items, with commas between them.
    pub fn list(items: impl IntoIterator<Item = impl Into<Math>>) -> Self {
        items.into_iter().fold(Self::default(), |list, item| {
            if list.is_empty() { item.into() } else { list.then(Self::fixed(Mark::Separator(','))).then(item) }
        })
    }

    fn fixed(mark: Mark) -> Self {
        Self(vec![Part::Fixed(mark)])
    }

    pub fn then(mut self, next: impl Into<Math>) -> Self {
        self.0.extend(next.into().0);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn map_expressions(&self, change: &dyn Fn(&Expr) -> Expr) -> Self {
        Self(
            self.0
                .iter()
                .map(|part| if let Part::Expr(expr) = part { Part::Expr(change(expr)) } else { part.clone() })
                .collect(),
        )
    }

    /// Takes up the decimal comma, and the French names of functions.
    pub fn turn_french(&mut self) {
        for part in &mut self.0 {
            match part {
                Part::Expr(expr) => *part = Part::French(expr.clone()),
                Part::Connective(english, french) => *english = *french,
                Part::French(_) | Part::Fixed(_) => {}
            }
        }
    }

    pub fn written(&self, notation: Notation) -> String {
        let layout = Layout::new(notation);
        let marks = self.0.iter().map(|part| match part {
            Part::Expr(expr) => layout.whole(expr),
            Part::French(expr) => layout.in_french().whole(expr),
            Part::Fixed(mark) => mark.clone(),
            Part::Connective(word, _) => Mark::Words((*word).into()),
        });
        let row = Mark::Row(marks.collect());
        match notation {
            Notation::Unicode => linear::unicode(&row),
            Notation::Ascii => linear::ascii(&row),
            Notation::Latex => latex::write(&row),
            Notation::MathMl => mathml::write(&row),
        }
    }
}

impl From<&Math> for Math {
    fn from(math: &Math) -> Self {
        math.clone()
    }
}

impl From<Relation> for Math {
    fn from(relation: Relation) -> Self {
        Self::fixed(Mark::relation(relation))
    }
}

impl From<&Expr> for Math {
    fn from(expr: &Expr) -> Self {
        Self(vec![Part::Expr(expr.clone())])
    }
}

impl From<&Rational> for Math {
    fn from(value: &Rational) -> Self {
        Expr::number(value).into()
    }
}

impl From<&Name> for Math {
    fn from(name: &Name) -> Self {
        Expr::from(name).into()
    }
}

impl From<&Point> for Math {
    fn from(point: &Point) -> Self {
        Self::list(point.iter().map(|(name, value)| Chain::new(name.into(), Relation::Eq, Expr::number(value))))
    }
}

impl From<&Chain> for Math {
    fn from(chain: &Chain) -> Self {
        chain.rest.iter().fold(Self::from(&chain.first), |math, (relation, side)| math.then(*relation).then(side))
    }
}

impl From<&Condition> for Math {
    fn from(condition: &Condition) -> Self {
        match condition {
            Condition::Holds(chain) => chain.into(),
            Condition::Is(name, kind) => Self::from(name).then(Self::words(format!(" {}", kind.word()))),
        }
    }
}

impl From<&Definition> for Math {
    /// The equation alone, with no `let`.
    fn from(definition: &Definition) -> Self {
        let head = match definition.patterns.as_slice() {
            [] => Expr::from(&definition.name),
            patterns => Expr::new(crate::trusted::expr::Node::Apply(definition.name.clone(), patterns.to_vec())),
        };
        Chain::new(head, Relation::Eq, definition.body.clone()).into()
    }
}

impl From<&Formula> for Math {
    fn from(formula: &Formula) -> Self {
        let word = |english, french| Self(vec![Part::Connective(english, french)]);
        let (parts, between): (Vec<&Formula>, _) = match formula {
            Formula::Chain(chain) => return chain.into(),
            Formula::And(parts) if parts.is_empty() => return word("true", "vrai"),
            Formula::Or(parts) if parts.is_empty() => return word("false", "faux"),
            Formula::And(parts) => (parts.iter().collect(), word(" and ", " et ")),
            Formula::Or(parts) => (parts.iter().collect(), word(" or ", " ou ")),
            Formula::Implies(left, right) => (vec![left, right], Self::sign('⇒')),
            Formula::Iff(left, right) => (vec![left, right], Self::sign('⇔')),
        };
        // Readers expect brackets around `and` within `or`, though precedence does not need them.
        let is_mixed = |part: &Formula| matches!((formula, part), (Formula::Or(_), Formula::And(all)) if all.len() > 1);
        let parts = parts.into_iter().map(|part| match formula.brackets(part) || is_mixed(part) {
            true => Self::symbol('(').then(part).then(Self::symbol(')')),
            false => part.into(),
        });
        parts.reduce(|all, part| all.then(&between).then(part)).unwrap_or_default()
    }
}

impl<S: Clone + Into<Math>> From<&Claim<S>> for Math {
    fn from(claim: &Claim<S>) -> Self {
        let mut math = Self::default();
        for definition in &claim.definitions {
            math = math.then(Self::words("let ")).then(definition).then(Self::fixed(Mark::Separator(';')));
        }
        math = math.then(claim.statement.clone());
        if claim.conditions.is_empty() {
            math
        } else {
            math.then(Self(vec![Part::Connective(" for ", " pour ")])).then(Self::list(&claim.conditions))
        }
    }
}

macro_rules! also_by_value {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Math {
            fn from(value: $kind) -> Self {
                Self::from(&value)
            }
        }
    )*};
}

also_by_value!(Expr, Rational, Chain, Condition, Formula, Claim, Claim<Formula>);
