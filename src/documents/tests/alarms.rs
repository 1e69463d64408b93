use super::{check, passages};
use crate::commands::Verdict;

#[test]
fn harmless_passages_raise_no_alarm() {
    let is_noisy = |(kind, passage): &(_, &str)| {
        let seen = check(*kind, passage);
        seen.iter().any(|it| it.verdict == Verdict::Refuted)
    };
    let noisy: Vec<_> = passages(include_str!("harmless.txt")).filter(is_noisy).collect();
    assert!(noisy.is_empty(), "{noisy:#?}");
}

#[test]
fn each_misprint_raises_one_alarm_with_its_correction() {
    let mut wrong = Vec::new();
    for (kind, passage) in passages(include_str!("misprints.txt")) {
        let (text, correction) = passage.split_once("\n=> ").map_or((passage, None), |(text, it)| (text, Some(it)));
        let seen = check(kind, text);
        let alarms: Vec<_> = seen.iter().filter(|it| it.verdict == Verdict::Refuted).collect();
        if alarms.len() != 1 || correction.is_some_and(|correction| alarms[0].detail != correction) {
            wrong.push(format!("{text}: {seen:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn comments_silence_and_guide() {
    let text = "So $2+2=5$. % sissa: ignore\n% sissa: ignore\n\\[ 2+3=6 \\]\nSo $2+4=7$.\n\
        % sissa: off\nSo $2+5=8$.\n% sissa: on\n% sissa: for n >= 10\nSo $2^n > n^3$.\n% sissa: ignor\n";
    let seen = check(super::Kind::Latex, text);
    assert_eq!(super::verdicts(&seen), [(4, Verdict::Refuted), (9, Verdict::Proved)]);
    assert!(seen.last().is_some_and(|last| last.line == 10 && last.detail.contains("`ignore`")), "{seen:#?}");
}
