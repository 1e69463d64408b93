//! Tells the bar of `F|_a^b` from that of an absolute value, and joins the spellings of a prime.

use super::{Bracket, Symbol, Token};

/// Makes `\left. F \right|_a^b` into `[F]_a^b` and a lone bar with bounds into [`Symbol::EvaluatedAt`]. Any other
/// `\left.` only balances a formula that runs over lines, and is dropped.
pub fn resolve(mut tokens: Vec<Token>) -> Vec<Token> {
    let mut open: Vec<usize> = Vec::new();
    for at in 0..tokens.len() {
        let partner = open.last().map(|opening| tokens[*opening].symbol.clone());
        match tokens[at].symbol {
            Symbol::Open(_) => open.push(at),
            Symbol::Close(bracket) if partner == Some(Symbol::Open(bracket)) => drop(open.pop()),
            Symbol::Bar | Symbol::Close(Bracket::Abs | Bracket::Square) if starts_with_bounds(&tokens[at + 1..]) => {
                tokens[at].symbol = Symbol::EvaluatedAt;
                if let Some(opening) = open.pop_if(|_| partner == Some(Symbol::Open(Bracket::Blank))) {
                    tokens[opening].symbol = Symbol::Open(Bracket::Square);
                    tokens[at].symbol = Symbol::Close(Bracket::Square);
                }
            }
            Symbol::Close(_) => drop(open.pop()),
            _ => {}
        }
    }
    tokens.retain(|token| token.symbol != Symbol::Open(Bracket::Blank));
    with_plain_primes(tokens)
}

/// Whether the tokens start with `_`, or with `^b_`.
fn starts_with_bounds(tokens: &[Token]) -> bool {
    const LONGEST_BOUND: usize = 40;
    let symbol = |at: usize| tokens.get(at).map_or(&Symbol::End, |token| &token.symbol);
    let mut depth = 0;
    let after_upper = (1..LONGEST_BOUND).find(|at| {
        depth += i32::from(matches!(symbol(*at), Symbol::Open(_))) - i32::from(matches!(symbol(*at), Symbol::Close(_)));
        depth == 0
    });
    *symbol(0) == Symbol::Underscore
        || (*symbol(0) == Symbol::Caret && after_upper.is_some_and(|last| *symbol(last + 1) == Symbol::Underscore))
}

/// Drops the `^` and the braces of `f^\prime` and `f^{\prime\prime}`.
fn with_plain_primes(tokens: Vec<Token>) -> Vec<Token> {
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut is_braced = false;
    for token in tokens {
        match (&token.symbol, &kept[..]) {
            (Symbol::Prime, [.., caret, brace])
                if caret.symbol == Symbol::Caret && brace.symbol == Symbol::Open(Bracket::Group) =>
            {
                kept.truncate(kept.len() - 2);
                is_braced = true;
            }
            (Symbol::Prime, _) => drop(kept.pop_if(|last| last.symbol == Symbol::Caret)),
            (Symbol::Close(Bracket::Group), _) if std::mem::take(&mut is_braced) => continue,
            _ => is_braced = false,
        }
        kept.push(token);
    }
    kept
}
