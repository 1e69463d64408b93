//! The equations of Word as LaTeX.

use itertools::Itertools;

use super::elements::Element;
use super::symbols::{accent, matrix, push_symbols, push_text};
use crate::prose::traced::Traced;
use crate::prose::words::is_name;

/// A setting of an element, such as `chr` in the `naryPr` of a `nary`.
pub fn property(element: &Element, wanted: &str) -> Option<String> {
    let is_own = |child: &&Element| child.name.strip_suffix("Pr") == Some(&element.name);
    let setting = element.elements().filter(is_own).find_map(|settings| settings.child(wanted))?;
    Some(setting.attribute("val").unwrap_or_else(|| "1".into()))
}

pub fn is_on(element: &Element, wanted: &str) -> bool {
    property(element, wanted).is_some_and(|value| !matches!(&*value, "0" | "false" | "off"))
}

/// Whether it has been deleted, moved away, struck out or hidden.
pub fn is_gone(element: &Element) -> bool {
    match &*element.name {
        "del" | "moveFrom" | "Fallback" => true,
        "r" => ["strike", "dstrike", "vanish"].iter().any(|it| is_on(element, it)),
        name => name.ends_with("Pr"),
    }
}

pub fn latex(element: &Element) -> String {
    // `#` sets an equation's number apart.
    let row = |element: &Element| match converted(element) {
        text if text.contains("\\#") => {
            text.rsplit_once("\\#").map(|(formula, _)| formula.to_owned()).unwrap_or_default()
        }
        text => text,
    };
    match element.elements().filter(|it| !is_gone(it)).exactly_one() {
        Ok(only) if only.name == "eqArr" => only.elements().filter(|it| it.name == "e").map(row).join(" \\\\ "),
        // A table that is the whole equation holds aligned rows.
        Ok(only) if only.name == "m" => rows(only),
        _ => row(element),
    }
}

fn rows(table: &Element) -> String {
    table.elements().filter(|it| it.name == "mr" || it.name == "e").map(converted).join(" \\\\ ")
}

fn converted(element: &Element) -> String {
    let part = |wanted: &str| element.child(wanted).map(converted).unwrap_or_default();
    let script =
        |mark: char, text: String| if text.chars().all(|it| it == '\'') { text } else { format!("{mark}{{{text}}}") };
    let inside = || element.elements().map(converted).collect::<String>();
    let is_deleted =
        || element.child(&format!("{}Pr", element.name)).and_then(|it| it.child("ctrlPr")?.child("del")).is_some();
    match &*element.name {
        _ if is_gone(element) || is_deleted() => String::new(),
        "r" => run(element),
        "f" if property(element, "type").as_deref() == Some("noBar") => {
            format!("\\binom{{{}}}{{{}}}", part("num"), part("den"))
        }
        "f" => format!("\\frac{{{}}}{{{}}}", part("num"), part("den")),
        "sSup" | "sSub" | "sSubSup" => part("e") + &script('_', part("sub")) + &script('^', part("sup")),
        "rad" => match part("deg") {
            degree if degree.is_empty() => format!("\\sqrt{{{}}}", part("e")),
            degree => format!("\\sqrt[{degree}]{{{}}}", part("e")),
        },
        "nary" => {
            let sign = symbols(&property(element, "chr").unwrap_or_else(|| "∫".into()));
            format!("{sign}{}{} {}", script('_', part("sub")), script('^', part("sup")), part("e"))
        }
        "d" => delimited(element),
        "func" => format!("{} {}", part("fName"), part("e")),
        "limLow" | "limUpp" => match (part("e"), &*element.name) {
            (name, "limLow") if is_name(name.trim().trim_start_matches('\\')) => name + &script('_', part("lim")),
            (base, _) => format!("\\overset{{{}}}{{{base}}}", part("lim")),
        },
        "eqArr" => format!("\\begin{{aligned}}{}\\end{{aligned}}", rows(element)),
        "m" => format!("\\begin{{matrix}}{}\\end{{matrix}}", rows(element)),
        "mr" => element.elements().filter(|it| it.name == "e").map(converted).join(" & "),
        "acc" => {
            let mark = property(element, "chr").unwrap_or_else(|| "^".into());
            format!("{}{{{}}}", accent(&mark).unwrap_or("\\check"), part("e"))
        }
        "bar" => format!("\\overline{{{}}}", part("e")),
        "sPre" => format!("\\prescript{{{}}}{{{}}}{{{}}}", part("sup"), part("sub"), part("e")),
        "phant" if property(element, "show").is_some() && !is_on(element, "show") => {
            format!("\\phantom{{{}}}", part("e"))
        }
        "borderBox" if ["strikeBLTR", "strikeTLBR", "strikeH"].iter().any(|it| is_on(element, it)) => {
            format!("\\cancel{{{}}}", part("e"))
        }
        _ => inside(),
    }
}

fn symbols(text: &str) -> String {
    let mut out = Traced::default();
    push_symbols(&mut out, &Traced::copied(text, 0));
    out.to_string()
}

fn run(element: &Element) -> String {
    let part = |part: &Element| match &*part.name {
        _ if is_gone(part) => String::new(),
        "t" => {
            let (text, mut out) = (part.text(), Traced::default());
            let is_phrase =
                text.contains(' ') && text.trim().len() > 1 && text.chars().all(|it| it.is_alphabetic() || it == ' ');
            let font = match (property(element, "scr").as_deref(), property(element, "sty").as_deref()) {
                (Some("double-struck"), _) => "mathbb",
                (Some("script"), _) => "mathcal",
                (_, Some("b" | "bi")) => "mathbf",
                _ => "",
            };
            if !font.is_empty() && text.len() == 1 && text.starts_with(char::is_alphabetic) {
                return format!("\\{font}{{{}}}", &*text);
            } else if is_phrase || is_name(&text) || (is_on(element, "nor") && text.len() > 1) {
                push_text(&mut out, &text);
            } else {
                push_symbols(&mut out, &text);
            }
            out.replace("\\&", "&")
        }
        "br" | "cr" => " \\\\ ".into(),
        "tab" => "\\quad ".into(),
        "sym" | "drawing" | "object" => "\\square ".into(),
        _ => run(part),
    };
    element.elements().map(part).collect()
}

fn delimited(element: &Element) -> String {
    let bracket = |name: &str, usual: &str| property(element, name).unwrap_or_else(|| usual.into());
    let (open, close) = (bracket("begChr", "("), bracket("endChr", ")"));
    let parts = element.elements().filter(|it| it.name == "e").collect_vec();
    let only = parts.iter().flat_map(|part| part.elements()).filter(|it| !is_gone(it)).exactly_one().ok();
    match (only, matrix(&open, &close)) {
        (Some(only), Some("pmatrix")) if property(only, "type").as_deref() == Some("noBar") => converted(only),
        (Some(only), Some(name)) if only.name == "m" || only.name == "eqArr" => {
            format!("\\begin{{{name}}}{}\\end{{{name}}}", rows(only))
        }
        _ => symbols(&open) + &parts.into_iter().map(converted).join(&bracket("sepChr", "|")) + &symbols(&close),
    }
}
