//! The numbers and quantities of the packages `siunitx` and `units`, as they are printed.

use crate::prose::tex::{argument, atom, atoms, optional};
use crate::prose::traced::{Span, Traced};

const SYMBOLS: &str = "metre:m meter:m second:s gram:g kilogram:kg litre:L liter:L hour:h minute:min newton:N joule:J \
    watt:W pascal:Pa volt:V ampere:A kelvin:K mole:mol hertz:Hz coulomb:C radian:rad kilo:k centi:c milli:m deci:d \
    mega:M giga:G nano:n km:km m:m cm:cm mm:mm kg:kg g:g s:s per:/ squared:^2 cubed:^3";

/// Writes `\num{…}`, `\ang{…}`, `\si{…}` or `\qty{…}{…}` if one starts at `at`, and says where it ends.
pub fn quantity(whole: &Traced, limit: usize, at: usize, out: &mut Traced) -> Option<usize> {
    let text = &whole[..limit];
    let name = atom(text, at);
    if !matches!(name, "\\num" | "\\ang" | "\\si" | "\\unit" | "\\unitfrac" | "\\SI" | "\\qty") {
        return None;
    }
    let option = optional(text, at + name.len());
    let first = argument(text, option.as_ref().map_or(at + name.len(), |it| it.end))?;
    let below = argument(text, first.end).filter(|_| name == "\\unitfrac");
    let (number, unit) = match name {
        "\\num" | "\\ang" => (Some(first.inside.clone()), None),
        "\\si" | "\\unit" | "\\unitfrac" => {
            (option.map(|it| it.inside).filter(|it| !text[it.clone()].contains('=')), Some(first))
        }
        _ => (Some(first.inside), Some(argument(text, first.end)?)),
    };
    let end = below
        .as_ref()
        .or(unit.as_ref())
        .map(|it| it.end)
        .or_else(|| number.as_ref().map(|it| limit.min(it.end + 1)))?;
    let end = if text.is_char_boundary(end) { end } else { return None };
    let origin = whole.origin(at..end);
    out.push_filler(" ");
    number.into_iter().for_each(|number| push_number(whole, number, out));
    let per = below.map(|below| format!("/{}", printed(&text[below.inside]))).unwrap_or_default();
    match unit.map(|unit| printed(&text[unit.inside]) + &per) {
        None if name == "\\ang" => out.push_instead("^\\circ ", origin),
        None => out.push_filler(" "),
        Some(unit) if unit == "\\percent " => out.push_instead("\\% ", origin),
        Some(unit) if unit == "\\degree " => out.push_instead("^\\circ ", origin),
        Some(unit) => out.push_instead(&format!("\\,\\mathrm{{{unit}}}"), origin),
    }
    Some(end)
}

fn push_number(text: &Traced, number: Span, out: &mut Traced) {
    let written = &text[number.clone()];
    let is_numeral = |part: &str| part.trim().replace(',', ".").parse::<f64>().is_ok();
    // In its input, a comma is always the decimal mark.
    match written.split_once(['e', 'E']).filter(|(digits, power)| is_numeral(digits) && is_numeral(power)) {
        Some((digits, power)) => {
            out.push_instead(&format!("{} \\times 10^{{{power}}}", digits.replace(',', ".")), text.origin(number));
        }
        None if is_numeral(written) && written.contains(',') => {
            out.push_instead(&written.replace(',', "."), text.origin(number))
        }
        None => out.push_part(text, number),
    }
}

fn printed(unit: &str) -> String {
    let symbol = |atom: &str| {
        let Some(name) = atom.strip_prefix('\\') else { return atom.to_owned() };
        let known = SYMBOLS.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix(':'));
        known.map_or_else(|| format!("{atom} "), str::to_owned)
    };
    atoms(unit, 0).map(|(_, atom)| symbol(atom)).collect()
}
