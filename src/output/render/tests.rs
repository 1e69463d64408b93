use super::*;
use crate::read;
use crate::trusted::expr::Relation::Eq;

const HOSTILE: &str = "<script>&\"x\"</script> \\input{a} $1 % #_^~ [a](b) *c* `d` | \u{1b}[31m \u{202e}漢";

fn math(typed: &str) -> crate::trusted::expr::Expr {
    read::question(typed).unwrap().value.expr
}

/// One block of each kind, with these words wherever words can stand.
fn sample(words: &str) -> Page {
    let steps = vec![
        Step::start(math("1 + 4 + 9 + ... + k^2") + math("(k+1)^2")),
        Step::next(Eq, math("k(k+1)(2k+1)/6 + (k+1)^2")).because(words),
        Step::next(Eq, math("(k+1)(k+2)(2k+3)/6")).because(prose!["take out ", math("(k+1)/6")]),
    ];
    let equations =
        vec![Step::new(math("r S - S"), Eq, math("r^n - 1")).because("subtract"), Step::new(math("S"), Eq, math("n"))];
    let rows = vec![vec![words.into(), math("abs(x)").into()], vec!["b".into(), math("2^10").into()]];
    let item = || vec![Block::Paragraph(words.into())];
    let blocks = vec![
        Block::Heading(1, words.into()),
        Block::Paragraph(prose![Inline::Emphasis(words.into()), Inline::Break, Inline::Code(words.into()), " gives:"]),
        Block::Steps(steps),
        Block::Steps(equations),
        Block::Formula(math("sum(C(n,k), k = 0..n)").into()),
        Block::Table(Table { header: vec![words.into(), "value".into()], rows, align: vec![Align::Left] }),
        Block::Numbered(vec![item(), vec![Block::Bullets(vec![item()])]]),
        Block::Entry(prose![Inline::Verdict(Tone::Good, "proved".into()), ": ", Inline::Strong(words.into())], item()),
        Block::PageBreak,
        Block::Preformatted(format!("██\n██ {words}")),
        Block::Figure(Figure { svg: "<svg></svg>".into(), drawing: "#.\n##".into(), caption: words.into() }),
    ];
    Page { title: Some(words.into()), ..Page::new(blocks) }
}

#[test]
fn each_format_lays_out_every_block() {
    let page = sample("some words");
    insta::with_settings!({snapshot_path => "../../../snapshots", prepend_module_to_snapshot => false}, {
        insta::assert_snapshot!("page_text", text(&page, Colour::Plain));
        insta::assert_snapshot!("page_markdown", markdown(&page));
        insta::assert_snapshot!("page_latex", latex_fragment(&page));
    });
}

#[test]
fn words_cannot_steer_a_terminal() {
    let written = text(&sample(HOSTILE), Colour::Plain);
    assert!(!written.contains(['\u{1b}', '\u{202e}']));
    assert!(written.contains("␛[31m"));
}

#[test]
fn colour_changes_no_alignment() {
    let page = sample("some words");
    let coloured = text(&page, Colour::Ansi);
    let codes = ["0", "1", "2", "3", "1;32"].map(|code| format!("\u{1b}[{code}m"));
    assert!(coloured.contains(&codes[4]));
    assert_eq!(codes.iter().fold(coloured, |text, code| text.replace(code, "")), text(&page, Colour::Plain));
}

#[test]
fn wide_characters_keep_a_table_aligned() {
    let rows = vec![vec!["漢字".into(), "1".into()], vec!["abcd".into(), "22".into()]];
    assert_eq!(
        text(&Page::new(vec![Block::Table(Table::new(vec![], rows))]), Colour::Plain),
        "  漢字    1\n  abcd   22\n"
    );
}

#[test]
fn html_is_well_formed_and_gains_no_element_from_words() {
    let elements = |words| {
        let fragment = html_fragment(&sample(words)).replace("<br>", "<br/>").replace("break\">", "break\"/>");
        roxmltree::Document::parse(&format!("<main>{fragment}</main>"))
            .unwrap()
            .descendants()
            .filter(|it| it.is_element())
            .count()
    };
    assert_eq!(elements(HOSTILE), elements("plain"));
    assert!(!html(&sample(HOSTILE)).contains("<script"));
}

#[test]
fn markdown_gains_no_structure_from_words() {
    use pulldown_cmark::{Event, Options, Parser};
    let structure = |words| {
        let written = markdown(&sample(words));
        let events = Parser::new_ext(&written, Options::ENABLE_TABLES | Options::ENABLE_MATH);
        events
            .filter(|event| !matches!(event, Event::Text(_)))
            .map(|event| std::mem::discriminant(&event.into_static()))
            .collect::<Vec<_>>()
    };
    for words in [HOSTILE, "1. not a list", "- nor this", "# nor a heading"] {
        assert_eq!(structure(words), structure("plain"), "{words}");
    }
}

#[test]
fn latex_gains_no_command_from_words() {
    let written = latex(&sample(HOSTILE));
    assert!(!written.contains("\\input{") && !written.contains(['\u{1b}', '漢']));
    assert!(written.contains(r"\textbackslash{}input\{a\} \$1 \% \#\_\textasciicircum{}"));
}

#[test]
fn a_diagnostic_underlines_its_place() {
    let source = "first\n2² + (x\u{1b} = 3\nlast";
    let notes = vec![("hint", "close it".into())];
    let diagnostic = Diagnostic { file: Some("a.sissa"), notes, ..Diagnostic::error("never closed", source, 12..13) };
    let written = diagnostic.rendered(Colour::Plain);
    assert_eq!(
        written,
        "error: never closed\n --> a.sissa:2:6\n  |\n2 | 2² + (x␛ = 3\n  |      ^\n  |\n  = hint: close it"
    );
}

#[test]
fn a_diagnostic_takes_any_span() {
    let source = "é\r\n\n≥";
    for (start, end) in itertools::iproduct!(0..12, 0..12) {
        assert!(Diagnostic::error("fault", source, start..end).rendered(Colour::Plain).starts_with("error: fault"));
    }
}
