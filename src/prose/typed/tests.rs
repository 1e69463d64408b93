use itertools::Itertools;

use super::{Token, rows};

/// Each row with its line, and its mathematics between angle brackets.
fn shown(text: &str) -> String {
    let token = |token: &Token| match token {
        Token::Words(words) => words.clone(),
        Token::Maths(maths) => format!("⟨{}⟩", maths.trim()),
        Token::Pause => ",".into(),
        Token::Stop => ".".into(),
        Token::Open => "(".into(),
        Token::Close => ")".into(),
    };
    rows(text).iter().map(|row| format!("{}: {}", row.line, row.tokens.iter().map(token).join(" "))).join(" / ")
}

#[test]
fn words_are_told_from_mathematics() {
    for (text, expected) in [
        ("so a + by is a multiple of 3.", "1: so ⟨a + by⟩ is a multiple of ⟨3⟩ ."),
        ("2cotxcscx since the cost is sec x", "1: ⟨2cot x csc x⟩ since the cost is ⟨sec x⟩"),
        ("d'où u'v >= 1 => x = 0 x = 8", "1: d ou ⟨u'v ≥ 1⟩ implies ⟨x = 0⟩ , ⟨x = 8⟩"),
        (r"The left side is $k^2 \text{ (by hypothesis)}$", "1: the ⟨LHS = k^2⟩ ( by hypothesis )"),
    ] {
        assert_eq!(shown(text), expected);
    }
}

#[test]
fn layout_is_not_taken_for_mathematics() {
    for (text, expected) in [
        ("2x = 6 (÷ 2)", "1: ⟨2x = 6⟩ ( ⟨÷ 2⟩ )"),
        ("x + y = 3 (1)", "1: ⟨x + y = 3⟩ ,"),
        ("Q\n- a = b\n- so b = a", "1: ⟨Q⟩ / 2: ⟨a = b⟩ / 3: so ⟨b = a⟩"),
        ("a = b\n   - c\n= d", "1: ⟨a = b - c⟩ / 3: ⟨= d⟩"),
    ] {
        assert_eq!(shown(text), expected);
    }
}
