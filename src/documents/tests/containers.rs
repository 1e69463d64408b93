use std::io::{Cursor, Write};

use quickcheck::{Arbitrary, Gen};

use super::{Document, Kind, check, verdicts};
use crate::commands::Verdict::{Proved, Refuted, Skipped};

#[test]
fn each_link_of_a_chain_has_its_own_line() {
    let text = "\\begin{eqnarray*}\n2^5 & = & 4 \\cdot 8 \\label{a} \\\\[2pt] % 1 = 2\n & = & 30 + \\\\\n & & 2 \\nonumber \\\\\n & = & 33\n\\end{eqnarray*}";
    assert_eq!(verdicts(&check(Kind::Latex, text)), [(2, Proved), (3, Proved), (5, Refuted)]);
}

#[test]
fn macros_are_replaced() {
    let text = r"\def\half#1{\frac{#1}{2}} \newcommand{\S}[2][1]{\sum_{k=#1}^{#2}} \DeclarePairedDelimiter\floor{\lfloor}{\rfloor}
        \newcommand\be{\begin{equation}} \newcommand\ee{\end{equation}}
        \be \S{n} k = \half{n(n+1)} \ee $\S[3]{4} k = \floor*{7.5}$";
    assert_eq!(verdicts(&check(Kind::Latex, text)), [(3, Proved), (3, Proved)]);
}

#[test]
fn a_fault_costs_only_its_own_formula() {
    let cases = [
        ("\\def\\a{\\a+1} $\\a = 2$ and $1+2=3$.", "calls itself"),
        ("\\def\\a{\\a\\a} $\\a = 2$ and $1+2=3$.", "calls itself"),
        ("So $1+1=2 and $1+2=3$.", "never closed"),
        ("So $1+1=2.\n\nAnd $1+2=3$.", "never closed"),
        ("So \\[ 1+1=2 and \\[ 1+2=3 \\]", "never closed"),
        ("\\input{absent} $1+2=3$", "`absent.tex` is not read"),
    ];
    for (text, cause) in cases {
        let seen = check(Kind::Latex, text);
        assert!(
            matches!(&seen[..], [fault, rest] if fault.detail.contains(cause) && rest.verdict == Proved),
            "{seen:?}"
        );
    }
}

#[test]
fn markdown_has_mathematics_outside_its_code() {
    let text = "# Sums\n`$1+1=3$` costs $5 or $6.\n```\n$2+2=5$\n```\n$$\n2 \\cdot 3\n+ 1\n= 7\n$$\n> $$\n> 3^2 = 9\n> $$\n\n\
        ```math\n4^2 = 15\n```\n!!! note\n\n    So $5^2 = 25$.\n\n- 6 × 7 = 42\n\nAnd **7 × 8 = 54**. <!-- 1 + 1 = 3 -->\n";
    let expected = [(7, Proved), (12, Proved), (16, Refuted), (20, Proved), (22, Proved), (24, Refuted)];
    assert_eq!(verdicts(&check(Kind::Markdown, text)), expected);
}

#[test]
fn a_notebook_has_the_lines_of_its_file() {
    let text = r#"{"cells": [
        {"cell_type": "code", "source": ["2 + 2 == 5"]},
        {"cell_type": "markdown", "source": ["Caf\u00e9 \ud83d\ude00\n",
            "So $\\frac{6}{2} = 3$ and\n",
            "$2 \\cdot 3 = 5$."]},
        {"cell_type": "markdown", "source": "$2^3 = 8$"}]}"#;
    assert_eq!(verdicts(&check(Kind::Notebook, text)), [(4, Proved), (5, Refuted), (6, Proved)]);
}

#[test]
fn pretext_has_rows_entities_and_macros() {
    let text = "<section><macros>\\newcommand{\\sq}[1]{#1^2}</macros>\n<p>So <m>\\sq{3} &lt; 2 \\cdot 5</m>.<c>1+1=3</c>\n<md>\n\
        <mrow>2^4 \\amp = 4 \\cdot 4</mrow>\n<mrow>\\amp = 15</mrow></md><!-- <m>1+1=3</m> --></p></section>";
    assert_eq!(verdicts(&check(Kind::Xml, text)), [(2, Proved), (4, Proved), (5, Refuted)]);
}

#[test]
fn html_has_mathjax_katex_and_superscripts() {
    let text = "<script>if (a<b) x = 1 + 1 == 3</script><p>So \\(2 + 2 &lt; 5\\).\n<p><script type=\"math/tex\">3<2^2</script>\n\
        <p>2<sup>10</sup> = 1024<pre>1 + 1 = 3</pre>\n<p><math><mn>7</mn><annotation encoding=\"application/x-tex\">3^2 = 8</annotation></math>";
    assert_eq!(verdicts(&check(Kind::Html, text)), [(1, Proved), (2, Proved), (3, Proved), (4, Refuted)]);
}

fn word_file(body: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("word/document.xml", zip::write::SimpleFileOptions::default()).unwrap();
    write!(archive, r#"<w:document xmlns:w="w" xmlns:m="m"><w:body>{body}</w:body></w:document>"#).unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn word_equations_are_read() {
    let run = |text: &str| format!("<m:r><m:t>{text}</m:t></m:r>");
    let sum = format!(
        r#"<m:nary><m:naryPr><m:chr m:val="∑"/></m:naryPr><m:sub>{}</m:sub><m:sup>{}</m:sup><m:e>{}</m:e></m:nary>"#,
        run("k=1"),
        run("n"),
        run("k")
    );
    let fraction = format!("<m:f><m:num>{}</m:num><m:den>{}</m:den></m:f>", run("n(n+1)"), run("2"));
    let raised = r#"<w:r><w:t>So 2</w:t></w:r><w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>5</w:t></w:r><w:r><w:t> = 33.</w:t></w:r>"#;
    let body = format!("<w:p><m:oMath>{sum}{}{fraction}</m:oMath></w:p><w:p>{raised}</w:p>", run("="));
    assert_eq!(verdicts(&check(Kind::Word, word_file(&body))), [(1, Proved), (2, Refuted)]);
}

#[test]
fn broken_files_say_what_is_wrong() {
    let deep = word_file(&("<w:p>".repeat(100_000) + &"</w:p>".repeat(100_000)));
    let cases: [(Kind, &[u8], &str); 4] = [
        (Kind::Word, b"PK\x03\x04 cut short", "not a readable Word file"),
        (Kind::Word, &deep, "nested"),
        (Kind::Notebook, b"{\"cells\": [", "not a Jupyter notebook"),
        (Kind::Latex, b"\0\x01\x02\0\0\x03\x04", "binary"),
    ];
    for (kind, bytes, cause) in cases {
        let error = Document::read_alone("sample", kind, bytes).err().expect("it is refused").to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn plain_text_may_be_laid_out_over_lines() {
    let text = "                 n(n+1)\n1 + 2 + ... + n = ------\n                    2\n\n   12\n + 30\n ----\n   43\n\n\
        So 1 + 2 +\n3 = 6, and 4x4 = 16 tiles.";
    let seen = check(Kind::Text, text);
    assert_eq!(verdicts(&seen), [(2, Proved), (7, Refuted), (10, Proved), (11, Proved)], "{seen:#?}");
    assert_eq!(seen[1].claim, "12 + 30 = 43");
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let text = "Voilà.\n\nSo 6\u{a0}×\u{a0}7 – 2 = 40.\nSo 2 + 2 = 5.\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    let others = [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace(" =", "\u{200b} ="),
    ];
    for bytes in others.map(String::into_bytes).into_iter().chain([utf16, windows]) {
        assert_eq!(verdicts(&check(Kind::Text, &bytes)), [(3, Proved), (4, Refuted)], "{bytes:?}");
    }
}

#[test]
fn any_soup_of_marks_is_read_without_a_panic() {
    let marks: Vec<&str> = "$ $$ \\[ \\] \\( \\) { } ( ) [ ] \\\\ & = < \\le + - ^ _ 1 23 n x é 中 … , . % # \\text{ \\begin{align} \\end{align} \
        \\begin{cases} \\end{cases} \\left \\right \\def\\a \\a \\frac \\pmod \\in \\boxed \\verb \\input \\item \\section <m> </m> <p> &lt; \
        ``` ` > --- \\ sissa: for let | ! \n \n\n \t \r"
        .split(' ')
        .chain([" "; 8])
        .collect();
    let mut random = Gen::from_size_and_seed(30, 5);
    for _ in 0..400 {
        let text: String = Vec::<usize>::arbitrary(&mut random).iter().map(|at| marks[at % marks.len()]).collect();
        for kind in [Kind::Latex, Kind::Markdown, Kind::Xml, Kind::Html, Kind::Text] {
            for seen in check(kind, &text) {
                assert!(seen.line >= 1 && (seen.verdict != Skipped || !seen.detail.is_empty()), "{text:?}");
            }
        }
    }
}
