use super::claim;

#[test]
fn the_explicit_form_reads_back() {
    let text = "let a(0) = 1; let a(n + 1) = 2*a(n) + 1; sum(a(k), k = 0..n) = 2^(n + 2) - n - 3 for n >= 0";
    assert_eq!(claim(text).unwrap().value.to_string(), text);
}
