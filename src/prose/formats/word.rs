//! Word files. Their text is made anew, with a paragraph on each line and the equations in LaTeX.

use std::io::{Cursor, Read};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::elements::{Element, Tree};
use super::office_math::{is_gone, latex, property};
use super::page::{OBJECT, Page};
use crate::prose::error::Error;
use crate::prose::files::{folder_of, joined};
use crate::prose::role::Role;
use crate::prose::source::Source;
use crate::prose::stream::{Event, Purpose, Stream};
use crate::prose::traced::Span;
use crate::trusted::limits::FILE_BYTES;

/// The signs of the font Symbol, by their code.
const SYMBOL_FONT: [(u32, char); 12] = [
    (0xb4, '×'),
    (0xb8, '÷'),
    (0xd7, '·'),
    (0x2d, '−'),
    (0xb1, '±'),
    (0xa3, '≤'),
    (0xb3, '≥'),
    (0xb9, '≠'),
    (0xbb, '≈'),
    (0xa5, '∞'),
    (0xb0, '°'),
    (0x70, 'π'),
];

type Archive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

pub fn read(stream: &mut Stream, name: &str, bytes: &[u8]) -> Result<(), Error> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| Error::Word(error.to_string()))?;
    let relations = part(&mut archive, "_rels/.rels")?.unwrap_or_default();
    let main = main_part(&relations).unwrap_or_else(|| "word/document.xml".into());
    let beside = |name: &str| joined(folder_of(&main), name);
    let mut writer = Writer {
        levels: heading_levels(&part(&mut archive, &beside("styles.xml"))?.unwrap_or_default()),
        ..Writer::default()
    };
    let body = part(&mut archive, &main)?.ok_or_else(|| Error::Word(format!("it has no {main}")))?;
    writer.part(&body)?;
    for notes in ["footnotes.xml", "endnotes.xml"] {
        writer.part(&part(&mut archive, &beside(notes))?.unwrap_or_default())?;
    }
    stream.enter(Source::made_from(name, &writer.page.text, writer.headings), Purpose::Content);
    for span in writer.old_equations {
        stream.skip(span, "this equation is an object of MathType or of the old editor; convert it to Word's own");
    }
    writer.page.read_with_tex(stream);
    stream.leave();
    Ok(())
}

fn part(archive: &mut Archive, name: &str) -> Result<Option<String>, Error> {
    let (Ok(part), mut xml) = (archive.by_name(name), Vec::new()) else { return Ok(None) };
    part.take(FILE_BYTES as u64 + 1).read_to_end(&mut xml).map_err(|error| Error::Word(error.to_string()))?;
    Ok(Some(crate::read::decode(&xml)?.into_owned()))
}

fn main_part(relations: &str) -> Option<String> {
    let root = Tree::of_xml(relations).root;
    let is_main = |it: &&Element| it.attribute("Type").is_some_and(|kind| kind.ends_with("/officeDocument"));
    Some(root.elements().flat_map(Element::elements).find(is_main)?.attribute("Target")?.trim_start_matches('/').into())
}

/// The level of each style of heading. Their identifiers are translated, but their names are not.
fn heading_levels(styles: &str) -> FxHashMap<String, u8> {
    let level = |style: &Element| {
        let name = style.child("name")?.attribute("val")?.to_lowercase();
        Some((style.attribute("styleId")?, name.strip_prefix("heading ")?.parse().ok()?))
    };
    Tree::of_xml(styles).root.elements().flat_map(Element::elements).filter_map(level).collect()
}

#[derive(Default)]
struct Writer {
    page: Page,
    levels: FxHashMap<String, u8>,
    headings: Vec<(usize, String)>,
    old_equations: Vec<Span>,
    /// The mark of the raised or lowered text that is open, which may go on over several runs.
    script: Option<&'static str>,
}

impl Writer {
    fn put(&mut self, text: &str) {
        let offset = self.page.text.len();
        self.page.text.push_copy(text, offset);
    }

    fn part(&mut self, xml: &str) -> Result<(), Error> {
        let Tree { root, fault } = Tree::of_xml(xml);
        self.blocks(&root);
        fault.map_or(Ok(()), |(_, cause)| Err(Error::Word(cause)))
    }

    fn blocks(&mut self, element: &Element) {
        for child in element.elements().filter(|it| !is_gone(it)) {
            let role = match &*child.name {
                "p" => {
                    self.paragraph(child);
                    continue;
                }
                // The rule above the notes.
                "footnote" | "endnote" if child.attribute("type").is_some() => continue,
                "footnote" | "endnote" => {
                    self.headings.push((self.page.text.len(), "Notes".into()));
                    self.page.mark(Event::Heading(0));
                    self.page.mark(Event::Break);
                    Some(Role::Note)
                }
                "tbl" => Some(Role::Table),
                "tr" => Some(Role::Row),
                "tc" => Some(Role::Cell),
                "txbxContent" => Some(Role::Note),
                _ => None,
            };
            role.into_iter().for_each(|role| self.page.mark(Event::Open(role)));
            self.blocks(child);
            role.into_iter().for_each(|role| self.page.mark(Event::Close(role)));
        }
    }

    fn paragraph(&mut self, paragraph: &Element) {
        let style = property(paragraph, "pStyle").unwrap_or_default();
        let level = self.levels.get(&style).copied().or_else(|| style.strip_prefix("Heading")?.parse().ok());
        let start = self.page.text.len();
        match level {
            Some(level) => self.page.mark(Event::Heading(level)),
            None if property(paragraph, "numPr").is_some() => self.page.mark(Event::Next(Role::Item)),
            None => {}
        }
        self.inline(paragraph);
        self.set_script(None);
        self.headings.extend(level.map(|_| (start, self.page.text[start..].trim().to_owned())));
        // The paragraph separator does what an empty line does, and keeps line numbers those of the paragraphs.
        self.put("\u{2029}\n");
        // The paragraphs of its text boxes.
        self.blocks(paragraph);
    }

    fn set_script(&mut self, script: Option<&'static str>) {
        if self.script != script {
            self.put(if self.script.is_some() { ")" } else { "" });
            self.put(script.unwrap_or_default());
            self.script = script;
        }
    }

    fn inline(&mut self, element: &Element) {
        for child in element.elements().filter(|it| !is_gone(it)) {
            match &*child.name {
                "r" => self.run(child),
                "oMath" => self.equation("\\(", &latex(child), "\\)"),
                "oMathPara" => {
                    let rows = child.elements().filter(|it| it.name == "oMath").map(latex).join(" \\\\ ");
                    self.equation("\\[", &rows, "\\]");
                }
                "p" => {}
                _ => self.inline(child),
            }
        }
    }

    fn equation(&mut self, open: &str, latex: &str, close: &str) {
        self.set_script(None);
        self.put(&format!("{open}{latex}{close}"));
    }

    fn run(&mut self, run: &Element) {
        let is_symbol = run.child("rPr").and_then(|it| it.child("rFonts")).is_some_and(|it| it.has("ascii", "Symbol"));
        let script = match property(run, "vertAlign").as_deref() {
            Some("superscript") => Some("^("),
            Some("subscript") => Some("_("),
            _ => None,
        };
        for child in run.elements() {
            let text = match &*child.name {
                "t" => child.text().chars().map(|it| shown(it, is_symbol)).collect(),
                "sym" => {
                    let code =
                        child.attribute("char").and_then(|it| char::from_u32(u32::from_str_radix(&it, 16).ok()?));
                    code.filter(|_| child.has("font", "Symbol")).map_or('□', |it| shown(it, true)).into()
                }
                "tab" | "br" | "cr" => "\t".into(),
                "noBreakHyphen" => "-".into(),
                "object" | "drawing" | "pict" | "AlternateContent" => OBJECT.to_owned(),
                _ => continue,
            };
            self.set_script(script);
            let program = child.descendant("OLEObject").and_then(|object| object.attribute("ProgID"));
            let start = self.page.text.len();
            self.old_equations
                .extend(program.filter(|it| it.starts_with("Equation")).map(|_| start..start + text.len()));
            self.put(&text);
        }
    }
}

/// The character that is seen. Those of a symbol font are kept at `F000` and above.
fn shown(character: char, is_symbol: bool) -> char {
    let is_private = ('\u{f000}'..='\u{f0ff}').contains(&character);
    let code = character as u32 & 0xff;
    match char::from_u32(code).filter(|it| it.is_ascii_digit() || " +=<>()[]/.,!".contains(*it)) {
        _ if matches!(character, '\n' | '\r') => ' ',
        _ if !(is_private || is_symbol && character <= 'ÿ') => character,
        _ if !is_symbol => '□',
        Some(same) => same,
        None => SYMBOL_FONT.iter().find(|(known, _)| *known == code).map_or('□', |(_, sign)| *sign),
    }
}
