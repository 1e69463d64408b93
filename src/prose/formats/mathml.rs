//! Presentation MathML as LaTeX. Grouping that cannot be seen is ignored, as editors put it anywhere.

use itertools::Itertools;

use super::elements::Element;
use super::symbols::{accent, matrix, push_name, push_symbols, push_text};
use crate::prose::traced::Traced;
use crate::prose::words::is_name;
use crate::read::{WordClass, word_class};

/// The formula, and whether it is a display. The author's own LaTeX is taken where it is kept inside.
pub fn formula(math: &Element) -> (Traced, bool) {
    let is_tex = |it: &&Element| {
        it.name == "annotation" && it.attribute("encoding").is_some_and(|it| it.to_lowercase().contains("tex"))
    };
    let annotation = math.child("semantics").unwrap_or(math).elements().find(is_tex);
    let text = annotation.map_or_else(
        || {
            let mut writer = Writer { out: Traced::default() };
            writer.row(math);
            writer.out
        },
        Element::text,
    );
    (text, math.has("display", "block"))
}

struct Writer {
    out: Traced,
}

/// Adds the things that an element shows side by side.
fn flatten<'e, 'a>(element: &'e Element<'a>, row: &mut Vec<&'e Element<'a>>) {
    match &*element.name {
        "mstyle" if element.has("mathcolor", "white") => row.push(element),
        "mstyle" if element.attribute("mathvariant").is_some_and(|it| it.contains("bold")) => row.push(element),
        "math" | "mrow" | "mstyle" | "mpadded" | "mtd" => element.elements().for_each(|child| flatten(child, row)),
        "semantics" | "maction" => element.elements().take(1).for_each(|child| flatten(child, row)),
        _ => row.push(element),
    }
}

fn flattened<'e, 'a: 'e>(elements: impl IntoIterator<Item = &'e Element<'a>>) -> Vec<&'e Element<'a>> {
    let mut row = Vec::new();
    elements.into_iter().for_each(|element| flatten(element, &mut row));
    row
}

fn is_space(element: &Element) -> bool {
    element.name == "mspace" || (is_token(element) && element.text().trim().is_empty())
}

fn is_token(element: &Element) -> bool {
    matches!(&*element.name, "mi" | "mn" | "mo" | "mtext")
}

/// The text of an element that shows one token.
fn token(element: &Element) -> String {
    let only = flattened([element]).into_iter().exactly_one().ok();
    only.filter(|it| is_token(it)).map(|it| it.text().trim().to_owned()).unwrap_or_default()
}

/// The table in brackets that starts a row, its environment, and how many elements it takes.
fn bracketed_table<'e, 'a>(row: &[&'e Element<'a>]) -> Option<(&'e Element<'a>, &'static str, usize)> {
    let open = row.first().filter(|it| it.name == "mo")?;
    let mut visible = row.iter().enumerate().skip(1).filter(|(_, it)| !is_space(it));
    let (at, table) = visible.next().filter(|(_, it)| it.name == "mtable")?;
    let close = visible.next();
    match matrix(&open.text(), &close.map(|(_, it)| token(it)).unwrap_or_default())? {
        "cases" => Some((table, "cases", at + 1)),
        name => Some((table, name, close?.0 + 1)),
    }
}

impl Writer {
    fn put(&mut self, text: &str) {
        self.out.push_filler(text);
    }

    fn row(&mut self, element: &Element) {
        self.sequence(&flattened([element]));
    }

    fn sequence(&mut self, mut row: &[&Element]) {
        while let Some(first) = row.first() {
            let taken = bracketed_table(row).map(|(table, name, taken)| {
                self.table(table, name);
                taken
            });
            let taken = taken.or_else(|| self.spelt_word(row));
            if taken.is_none() {
                self.element(first);
            }
            row = &row[taken.unwrap_or(1)..];
        }
    }

    /// Writes a word of the sentence that was typed as a row of letters, and says how many those are.
    fn spelt_word(&mut self, row: &[&Element]) -> Option<usize> {
        let letters = row.iter().take(20).take_while(|it| it.name == "mi").map(|it| it.text());
        let word: String =
            letters.map_while(|it| it.chars().exactly_one().ok().filter(char::is_ascii_alphabetic)).collect();
        let is_word = word_class(&word) == Some(WordClass::Prose) && (word.len() > 2 || matches!(&*word, "or" | "if"));
        is_word.then(|| {
            self.out.push_instead(&format!("\\text{{ {word} }}"), row[0].span.start..row[word.len() - 1].span.end);
            word.len()
        })
    }

    fn group(&mut self, before: &str, element: &Element) {
        self.put(before);
        self.put("{");
        self.row(element);
        self.put("}");
    }

    fn inside(&mut self, command: &str, element: &Element) {
        self.put(command);
        self.put("{");
        self.sequence(&flattened(element.elements()));
        self.put("}");
    }

    fn base(&mut self, base: &Element) {
        match flattened([base]).last() {
            // A script on a script, or on nothing.
            Some(last) if !last.name.starts_with("msu") => self.row(base),
            _ => self.group("", base),
        }
    }

    fn script(&mut self, mark: &str, script: &Element) {
        let text = token(script);
        match &*text {
            "∘" | "°" | "º" if mark == "^" => self.out.push_instead("^\\circ ", script.span.clone()),
            _ if !text.is_empty() && text.chars().all(|it| "′″‴'".contains(it)) => self.row(script),
            _ if flattened([script]).into_iter().all(is_space) => {}
            _ => self.group(mark, script),
        }
    }

    fn element(&mut self, element: &Element) {
        let children = element.elements().collect_vec();
        match (&*element.name, &children[..]) {
            ("mi" | "mo" | "mn" | "mtext" | "ms", _) => self.token(element),
            ("mspace", _) => self.space(element),
            ("mfrac", [top, bottom]) => {
                let has_no_bar = element
                    .attribute("linethickness")
                    .is_some_and(|it| !it.contains(|it| ('1'..='9').contains(&it)) && it.starts_with('0'));
                let is_binomial = has_no_bar && self.out.trim_end().ends_with('(');
                self.group(
                    if is_binomial {
                        "\\binom"
                    } else if has_no_bar {
                        "\\substack"
                    } else {
                        "\\frac"
                    },
                    top,
                );
                self.group("", bottom);
            }
            ("msqrt", _) => self.inside("\\sqrt", element),
            ("mroot", [radicand, index]) => {
                self.put("\\sqrt[");
                self.row(index);
                self.group("]", radicand);
            }
            ("msup" | "msub", [base, script]) => {
                self.base(base);
                self.script(if element.name == "msup" { "^" } else { "_" }, script);
            }
            ("msubsup" | "munderover", [base, low, high]) => {
                self.base(base);
                self.script("_", low);
                self.script("^", high);
            }
            ("munder" | "mover", [base, mark]) => self.stacked(base, mark, element.name == "mover"),
            ("mtable", _) => self.table(element, "array"),
            ("mfenced", _) => self.fenced(element, &children),
            ("menclose", _) => match &*element.attribute("notation").unwrap_or_default() {
                notation if notation.contains("strike") => self.inside("\\cancel", element),
                "box" | "roundedbox" | "circle" | "bottom" => self.inside("\\boxed", element),
                "top" => self.inside("\\overline", element),
                "radical" => self.inside("\\sqrt", element),
                _ => self.inside("\\enclose", element),
            },
            ("mstyle", _) if !element.has("mathcolor", "white") => {
                let is_letter = element.text().trim().chars().exactly_one().is_ok_and(char::is_alphabetic);
                self.inside(if is_letter { "\\mathbf" } else { "" }, element);
            }
            ("mphantom" | "mstyle", _) => self.inside("\\phantom", element),
            ("maligngroup" | "malignmark" | "annotation" | "annotation-xml", _) => {}
            // A command that no formula can be read with.
            (name, _) => self.out.push_instead(&format!("\\{} ", name.replace('-', "")), element.span.clone()),
        }
    }

    fn token(&mut self, element: &Element) {
        let whole = element.text();
        let text = whole.trimmed();
        let variant = element.attribute("mathvariant").unwrap_or_default();
        let font = [("double-struck", "\\mathbb{"), ("bold", "\\mathbf{"), ("script", "\\mathcal{")]
            .into_iter()
            .find(|(name, _)| variant.contains(name) && text.len() == 1 && text.starts_with(char::is_alphabetic));
        match font {
            Some((_, font)) => self.out.push_instead(&format!("{font}{}}}", &*text), text.whole_origin()),
            None if element.name == "mtext" || text.is_empty() => push_text(&mut self.out, &whole),
            None if is_name(&text) => push_name(&mut self.out, &text, text.whole_origin()),
            None if text.len() > 1 && text.chars().all(|it| it.is_ascii_alphabetic()) => {
                push_text(&mut self.out, &text)
            }
            None => push_symbols(&mut self.out, &text),
        }
    }

    fn space(&mut self, element: &Element) {
        let width = element.attribute("width").unwrap_or_default();
        let ems = width.strip_suffix("em").and_then(|number| number.parse::<f32>().ok());
        self.put(match ems {
            _ if element.has("linebreak", "newline") => " \\\\ ",
            Some(ems) if ems >= 1.0 => "\\quad ",
            _ => " ",
        });
    }

    /// A limit under an operator, an accent, or a caption.
    fn stacked(&mut self, base: &Element, mark: &Element, is_over: bool) {
        let (name, sign) = (token(base), token(mark));
        if matches!(&*name, "∑" | "∏" | "∫" | "Σ" | "Π" | "⋃" | "⋂") || is_name(&name) {
            self.row(base);
            self.script(if is_over { "^" } else { "_" }, mark);
        } else if let Some(command) = accent(&sign).filter(|_| is_over) {
            self.group(command, base);
        } else {
            self.group(if is_over { "\\overset" } else { "\\underset" }, mark);
            self.group("", base);
        }
    }

    fn fenced(&mut self, element: &Element, children: &[&Element]) {
        let fence = |name: &str, usual: &str| element.attribute(name).unwrap_or_else(|| usual.into());
        let (open, close, separator) = (fence("open", "("), fence("close", ")"), fence("separators", ","));
        if let ([table], Some(name)) = (&flattened(children.iter().copied())[..], matrix(&open, &close))
            && table.name == "mtable"
        {
            return self.table(table, name);
        }
        let put = |writer: &mut Self, sign: &str| {
            let mut traced = Traced::default();
            traced.push_filler(sign);
            push_symbols(&mut writer.out, &traced);
        };
        put(self, &open);
        for (position, child) in children.iter().enumerate() {
            put(self, separator.get(..position.min(1)).unwrap_or(","));
            self.row(child);
        }
        put(self, &close);
    }

    fn table(&mut self, table: &Element, name: &str) {
        self.put(&format!("\\begin{{{name}}}{}", if name == "array" { "{l}" } else { "" }));
        let rows = table
            .elements()
            .map(|row| row.elements().skip(usize::from(row.name == "mlabeledtr")).collect_vec())
            .collect_vec();
        // In a matrix, empty columns only space the others out.
        let mut is_used = vec![!name.ends_with("matrix"); rows.iter().map(Vec::len).max().unwrap_or(0)];
        for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
            is_used[column] = is_used[column] || !flattened([*cell]).into_iter().all(is_space);
        }
        for (position, row) in rows.iter().enumerate() {
            self.put(if position > 0 { " \\\\ " } else { " " });
            for (position, (cell, _)) in row.iter().zip(&is_used).filter(|(_, is_used)| **is_used).enumerate() {
                self.put(if position > 0 { " & " } else { "" });
                self.row(cell);
            }
        }
        self.put(&format!(" \\end{{{name}}}"));
    }
}
