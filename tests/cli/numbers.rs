//! `value`, `least`, `expand`, `find` and `fit`.

use serde_json::{Value, json};

use crate::{sissa, sissa_in};

fn first(arguments: &[&str]) -> Value {
    sissa(&[arguments, &["--format", "json"]].concat()).objects().remove(0)
}

fn column(expansion: &Value, field: &str) -> Vec<String> {
    expansion["terms"].as_array().unwrap().iter().map(|row| row[field].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_grains_on_the_board_are_written_in_every_way() {
    let grains = first(&["value", "2^64 - 1"]);
    assert_eq!(grains["exact"], u64::MAX.to_string());
    assert_eq!(grains["grouped"], "18,446,744,073,709,551,615");
    assert_eq!((&grains["scientific"], &grains["digits"]), (&json!("1.844674407 × 10¹⁹"), &json!(20)));
    assert_eq!(
        grains["words"],
        "eighteen quintillion, four hundred and forty-six quadrillion, seven hundred and forty-four trillion, \
         seventy-three billion, seven hundred and nine million, five hundred and fifty-one thousand, \
         six hundred and fifteen"
    );
}

#[test]
fn values_of_every_kind() {
    for (expression, field, expected) in [
        ("0", "words", "zero"),
        ("-1000005", "words", "minus one million and five"),
        ("10^100", "words", "ten duotrigintillion"),
        ("10^303", "words", "one centillion"),
        ("10^84", "words", "one septemvigintillion"),
        ("3/4", "words", "three quarters"),
        ("101/1000", "words", "one hundred and one over one thousand"),
        ("-2/3", "decimal", "-0.6666666667"),
        ("1/8000", "scientific", "1.25 × 10⁻⁴"),
        ("10^12 - 1", "scientific", "1.000000000 × 10¹²"),
        ("sqrt(2)", "decimal", "1.414213562"),
        ("sqrt(2)*sqrt(8)", "exact", "4"),
        ("n^2 for n = 12", "exact", "144"),
        ("sum(k, k = 1..10^12)", "exact", "500000000000500000000000"),
        ("sum(1/2^k, k = 0..inf)", "exact", "2"),
        ("polyominoes(6)", "exact", "35"),
    ] {
        assert_eq!(first(&["value", expression])[field], expected, "{expression}");
    }
}

#[test]
fn what_has_no_value_is_refused_with_the_cause() {
    for (expression, cause) in
        [("9^9^9^9", "digits"), ("(10^9)!", "digits"), ("1/0", "division by zero"), ("n + 1", "letter n")]
    {
        let run = sissa(&["value", expression]);
        assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{expression}: {}", run.stderr);
    }
}

#[test]
fn least_finds_where_a_claim_starts_to_hold_for_good() {
    for (claim, n) in [
        ("1 + 2 + 4 + ... + 2^(n-1) > 1 million", "20"),
        ("1 + 2 + 4 + ... + 2^(n-1) > 1 billion", "30"),
        ("2^n > n^2", "5"),
        ("n^2 > 10^30", "1000000000000001"),
        ("(n - 100)^2 > 0", "101"),
        ("n^2 > 50 for n odd, n >= 1", "9"),
        ("n + 1 > n for n >= 3", "3"),
    ] {
        assert_eq!(first(&["least", claim])["at"], json!({"n": n}), "{claim}");
    }
    assert_eq!(sissa(&["least", "n^2 < 100"]).code, 1);
}

#[test]
fn a_series_is_expanded_at_a_number_or_with_its_letter_kept() {
    assert_eq!(
        column(&first(&["expand", "sum(k^3, k = 1..n)", "--at", "n=5"]), "partial"),
        ["1", "9", "36", "100", "225"]
    );
    assert_eq!(first(&["expand", "sum(k^2, k = 1..n)"])["total"], "n*(n + 1)*(2*n + 1)/6");
    assert_eq!(column(&first(&["expand", "prod(1 + 1/k, k = 1..3)"]), "partial"), ["2", "3", "4"]);
    assert_eq!(
        column(&first(&["expand", "let a(0) = 0; let a(n+1) = 2a(n) + 1; a(3)"]), "value"),
        ["0", "1", "3", "7"]
    );
}

#[test]
fn a_count_is_expanded_by_size() {
    let squares = "count(s, x, y : s >= 1, 0 <= x, x + s <= n, 0 <= y, y + s <= m)";
    let expansion = first(&["expand", squares, "--at", "n=5,m=3"]);
    assert_eq!(column(&expansion, "term"), ["3*5", "2*4", "1*3"]);
    assert_eq!(expansion["total"], "26");
}

#[test]
fn the_doubling_series_fills_a_spreadsheet() {
    let table = sissa(&["expand", "sum(2^(k-1), k = 1..64)", "--format", "csv"]).stdout;
    assert_eq!(table.lines().count(), 65);
    assert!(table.ends_with(&format!("64,{},{}\n", 1_u64 << 63, u64::MAX)));
}

#[test]
fn a_found_formula_reads_back_and_is_proved() {
    for series in ["1 + 8 + 27 + ... + n^3", "sum(r^k, k = 0..n)", "sum(1/(k(k+1)), k = 1..n)"] {
        let found = first(&["find", series]);
        assert_eq!(sissa(&["check", "--strict", found["formula"].as_str().unwrap()]).code, 0, "{found}");
    }
}

#[test]
fn terms_are_read_however_they_are_kept() {
    for saved in [
        "125 1000 3375 8000 15625 27000",
        "125,1000,3375,8000,15625,27000,...",
        "[125, 1,000, 3,375, 8,000, 15,625, 27,000]",
        "125, 1 000, 3 375, 8 000, 15 625, 27 000, …",
        "\u{feff}Cubes\r\n\r\n125\r\n1,000\r\n3,375\r\n8,000\r\n15,625\r\n27,000\r\n",
        "n;value\n1;125\n2;1000\n3;3375\n;\n4;8000\n5;15625\n6;27000",
        "n,value\n1,125\n2,\"1,000\"\n3,\"3,375\"\n4,8000\n5,15625\n6,27000",
        "n\t1\t2\t3\t4\t5\t6\nu\t125\t1000\t3375\t8000\t15625\t27000",
        "value,n,remark\n125,1,a\n1000,2,b\n3375,3,c\n8000,4,d\n15625,5,e\n27000,6,f",
        "5^3 10^3 15^3 20^3 25^3 30^3",
    ] {
        let run = sissa_in(&std::env::temp_dir(), &["fit", "-", "--format", "json"], saved.as_bytes());
        let best = run.objects().remove(0);
        assert_eq!((&best["formula"], &best["spare"]), (&json!("125*n^3"), &json!(2)), "{saved:?}");
    }
}

#[test]
fn fit_drops_no_term() {
    let fit = |saved: &str| sissa_in(&std::env::temp_dir(), &["fit", "-", "--format", "json"], saved.as_bytes());
    for (saved, next) in [
        ("1, 2, 3,\n4, 5, 6", "7"),
        ("terms: 2 4 6 8", "10"),
        ("n,u\n1,100\n2,200\n3,300\n4,400", "500"),
        ("1,000\n2,000\n3,000\n4,000", "5000"),
        ("2 1/4, 3 1/4, 4 1/4, 5 1/4", "25/4"),
        ("0,5 1,5 2,5 3,5", "9/2"),
    ] {
        assert_eq!(fit(saved).objects()[0]["next"][0], next, "{saved:?}");
    }
    for doubtful in [
        "O, 3, 6, 9, 12",
        "one 2 3 4 5",
        "?\n4\n6\n8\n10",
        "√2, 2, 4, 6, 8",
        "2, 4,, 8, 10",
        "2, 4, 6, ..., 20",
        "2\n4\n#N/A\n8\n10",
        "n,u\n3,1\n6,2\n9,3\n12,4",
        "1,111\n2,122\n3,133\n4,144",
        "1 2 3 4\n5 6 7 8",
    ] {
        assert_eq!(fit(doubtful).code, 2, "{doubtful:?}");
    }
}

#[test]
fn fit_says_none_and_points_at_a_mistyped_term() {
    let answer = first(&["fit", "1", "5", "14", "31", "55", "91", "140"]);
    assert_eq!((&answer["verdict"], &answer["mistyped"]["expected"]), (&json!("none"), &json!("30")));
    assert_eq!(sissa(&["fit", "2,3,5,7,11,13"]).code, 3);
}
