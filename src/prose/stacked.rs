//! Plain text that is laid out over several lines: fractions over a line of dashes, and columns that are added up.

use itertools::Itertools;

use crate::prose::traced::{Span, Traced};

/// No longer line is part of a layout.
const WIDEST: usize = 400;

/// The text with each such layout written on one line.
pub fn flattened(text: &Traced) -> Traced {
    let lines: Vec<Span> =
        text.split_inclusive('\n').scan(0, |at, line| Some(std::mem::replace(at, *at + line.len())..*at)).collect();
    let (mut out, mut at) = (Traced::default(), 0);
    while let Some(line) = lines.get(at) {
        match lines.get(at..at + 3).and_then(|three| fractions(text, three)) {
            Some(flat) => {
                out.push_all(&flat);
                at += 3;
            }
            None => {
                match addition(text, &lines, at) {
                    Some(sum) => out.push_all(&sum),
                    None => out.push_part(text, line.clone()),
                }
                at += 1;
            }
        }
    }
    out
}

fn is_dash(character: char) -> bool {
    matches!(character, '-' | '─' | '—' | '–' | '−' | '―' | '_')
}

/// The characters of a line, one a column, with their offsets.
fn columns(text: &str, line: &Span) -> Vec<(usize, char)> {
    text[line.clone()].trim_end().char_indices().map(|(at, it)| (line.start + at, it)).collect()
}

/// Three lines as one, if all that the outer two hold stands over and under bars of the middle one.
fn fractions(text: &Traced, lines: &[Span]) -> Option<Traced> {
    let [above, middle, below] = lines else { return None };
    if lines.iter().any(|line| line.len() > WIDEST) || !text[middle.clone()].contains(['=', '<', '>', '≤', '≥', '≈'])
    {
        return None;
    }
    let (top, bar, bottom) = (columns(text, above), columns(text, middle), columns(text, below));
    let (mut out, mut copied, mut used) = (Traced::default(), middle.start, 0);
    let runs = (0..bar.len()).chunk_by(|column| is_dash(bar[*column].1));
    for run in runs.into_iter().filter(|(dashes, _)| *dashes).map(|(_, run)| run.collect_vec()) {
        let (first, last) = (*run.first()?, *run.last()?);
        let over = |line: &[(usize, char)]| {
            let near = line.iter().take(last + 2).skip(first.saturating_sub(1));
            let ink = near.filter(|(_, it)| !it.is_whitespace()).collect_vec();
            Some((ink.first()?.0..ink.last().map(|(at, it)| at + it.len_utf8())?, ink.len()))
        };
        let Some(((numerator, upper), (denominator, lower))) = over(&top).zip(over(&bottom)) else { continue };
        out.push_part(text, copied..bar[first].0);
        copied = bar[last].0 + bar[last].1.len_utf8();
        used += upper + lower;
        let origin = text.origin(bar[first].0..copied);
        out.push_instead(&format!("(({})/({}))", &text[numerator], &text[denominator]), origin);
    }
    out.push_part(text, copied..middle.end);
    (used > 0 && used == top.iter().chain(&bottom).filter(|(_, it)| !it.is_whitespace()).count()).then_some(out)
}

/// The sum that a rule at this line stands for, if the rows above are joined by `+` and their total is below.
fn addition(text: &Traced, lines: &[Span], at: usize) -> Option<Traced> {
    let written = |line: &Span| text[line.clone()].trim();
    let is_number = |word: &&str| {
        word.starts_with(|it: char| it.is_ascii_digit())
            && word.chars().all(|it| it.is_ascii_digit() || ",.".contains(it))
    };
    let rule = lines.get(at).filter(|line| written(line).chars().count() > 2 && written(line).chars().all(is_dash))?;
    let total = written(lines.get(at + 1)?).split_whitespace().next().filter(is_number)?;
    let added = lines[..at].iter().rev().take_while(|line| written(line).starts_with('+')).count();
    let rows = &lines[at.checked_sub(added + 1).filter(|_| added > 0)?..at];
    let is_more = |line: &Span| written(line).ends_with(|it: char| it.is_ascii_digit());
    if lines[..at - rows.len()].last().is_some_and(is_more) {
        return None;
    }
    let term = |row: &Span| written(row).trim_start_matches('+').rsplit('=').next().map(str::trim).filter(is_number);
    let terms: Vec<&str> = rows.iter().map(term).collect::<Option<_>>()?;
    let mut sum = Traced::default();
    sum.push_filler("\t");
    sum.push_instead(
        &format!("{} = {total}", terms.join(" + ")),
        text.origin(rule.start..rule.start + text[rule.clone()].trim_end().len()),
    );
    sum.push_filler("\t\n");
    Some(sum)
}
