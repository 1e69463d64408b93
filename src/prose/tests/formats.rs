use quickcheck::{Arbitrary, Gen};

use super::{Document, Kind, expect, formulas, placed, read, seen};

#[test]
fn pretext_has_blocks_blanks_and_deletions() {
    expect(
        |text| placed(Kind::Xml, text),
        &[
            (
                "<example><p><m>a=1</m></p><solution>\n<me><![CDATA[b<2]]></me></solution></example>",
                "Example/1:a=1  Example/Solution/2:b<2",
            ),
            ("<p><m>1+<fillin/>=3</m><delete><m>a=1</m></delete></p>", r"1:1+\square=3"),
            ("<statement correct='no'><m>1=2</m></statement>", "Unasserted/1:1=2"),
            (
                "<md><mrow>a\\amp=b</mrow><intertext>As <m>u=1</m>,</intertext><mrow>\\amp=c</mrow></md>",
                "1:a=b  1:u=1  1:b=c",
            ),
            ("<!DOCTYPE p [<!ENTITY a '&a;&a;'><!ENTITY b SYSTEM 'b.xml'>]><p>&a;&b;<m>a&lt;1</m></q></p>", "1:a<1"),
        ],
    );
}

#[test]
fn mathml_is_read_as_it_looks() {
    let table = "<mtable><mtr><mtd><mn>1</mn></mtd><mtd/><mtd><mn>2</mn></mtd></mtr></mtable>";
    let rows = "<mtable><mtr><mtd><mi>a</mi><mo>=</mo><mi>b</mi></mtd><mtd><mtext>Collect terms.</mtext></mtd></mtr>\
        <mtr><mtd><mo>=</mo><mi>c</mi></mtd></mtr></mtable>";
    expect(
        |math| seen(Kind::Html, format!("<math>{math}</math>")),
        &[
            ("<msup><mi>sin</mi><mn>2</mn></msup><mi>x</mi><mo>&#8804;</mo><mn>1</mn>", r"\sin^{2}x≤1"),
            (
                "<mo>(</mo><mi>a</mi><msup><mo>)</mo><mn>2</mn></msup><mo>=</mo><mroot><mi>b</mi><mn>3</mn></mroot>",
                r"(a)^{2}=\sqrt[3]{b}",
            ),
            ("<msup><mi>f</mi><mo>′</mo></msup><mo>=</mo><mfenced><mi>a</mi><mi>b</mi></mfenced>", "f'=(a,b)"),
            (
                "<munder><mi>lim</mi><mrow><mi>x</mi><mo>→</mo><mn>0</mn></mrow></munder><mi>x</mi><mo>=</mo><mn>0</mn>",
                r"\lim_{x\to0}x=0",
            ),
            (
                &format!("<mi>A</mi><mo>=</mo><mrow><mo>[</mo>{table}<mo>]</mo></mrow>"),
                r"A=\begin{bmatrix}1&2\end{bmatrix}",
            ),
            (rows, "a=b=c"),
            ("<mi>x</mi><mo>=</mo><mn>1</mn><mi>o</mi><mi>r</mi><mspace/><mi>x</mi><mo>=</mo><mn>2</mn>", "x=1  x=2"),
            ("<mn>1</mn><mo>=</mo><mmultiscripts><mi>C</mi></mmultiscripts>", r"1=\mmultiscripts"),
        ],
    );
}

#[test]
fn cnxml_has_exercises_and_prices() {
    let text = "<document xmlns='http://cnx.rice.edu/cnxml'><exercise><problem><para>For $2 or $3, 2<sup>3</sup> = 8.</para></problem>\n\
        <solution><m:math><m:mi>x</m:mi><m:mo>=</m:mo><m:mn>2</m:mn></m:math></solution></exercise></document>";
    assert_eq!(placed(Kind::Xml, text), "Exercise/Statement/1:2^(3)=8  Exercise/Solution/2:x=2");
}

#[test]
fn html_gives_what_a_browser_shows() {
    expect(
        |text| seen(Kind::Html, text),
        &[
            ("<p>So 1 + 1 = 2<sup><a href='#n'>7</a></sup>.", "1+1=2"),
            ("<p>So 1 + 1 = <span style='display: none'>1</span><s>3</s>2.", "1+1=2"),
            ("<p>So 2 <img src='a.png'> 3 + 1 = 7.", "?3+1=?7"),
            ("<img class='math' alt='a &lt; b'> and <span class='math inline'>c \\le d</span>", r"a<b  c\led"),
            ("<ul><li>1 + 1 = 2<li>2 + 2 = 4</ul>", "1+1=2  2+2=4"),
        ],
    );
    let declared = [b"<meta charset=shift_jis><p>", &*encoding_rs::SHIFT_JIS.encode("So 2 × 3 = 6.").0].concat();
    assert_eq!(seen(Kind::Html, declared), "2×3=6");
}

#[test]
fn markdown_has_the_fences_of_myst_and_quarto() {
    expect(
        |text| placed(Kind::Markdown, text),
        &[
            (
                "````{prf:theorem} Name\n:label: a\n{math}`a=1`\n```{math}\n:label: b\nb=1\n```\n````\n$c=1$",
                "Theorem/3:a=1  Theorem/6:b=1  9:c=1",
            ),
            ("::: {#exr-one}\n$a=1$\n:::\n\n::: {.solution}\n$b=1$\n:::", "Exercise/2:a=1  Exercise/Solution/6:b=1"),
            ("```{code-cell}\n$a=1$\n```\n```{r}\n$b=1$\n```", ""),
            ("So 2 &times; 3 = ~~5~~ 6[^a].\n\n[^a]: Six.", "1:2×3=6"),
            ("So 2<sup>3</sup> = 8, and 1 + `r x` + 1 = 4.", "1:2^(3)=8  1:?1=?4"),
        ],
    );
}

#[test]
fn restructured_text_has_roles_and_directives() {
    expect(
        |text| placed(Kind::Rst, text),
        &[
            (
                "One\n===\n\n* So :math:`a =\n  1`.\n\n  .. math::\n     :label: x\n\n     b &= 1 \\\\\n       &= c\n\n     d = 1\n",
                "Section/List/Item/4:a=1  Section/List/Item/10:b=1=c  Section/List/Item/13:d=1",
            ),
            (
                ".. a comment :math:`a=1`\n\nCode::\n\n   1 + 1 = 3\n\n.. code-block:: c\n\n   2 + 2 = 5\n\nAnd ``3 = 4``.",
                "",
            ),
            (".. math:: a = 1\n\n.. exercise::\n\n   So 2\\ :sup:`3` = 8 [#]_.", "1:a=1  Exercise/5:2^(3)=8"),
        ],
    );
}

#[test]
fn plain_text_has_the_readers_vocabulary() {
    expect(
        |text| seen(Kind::Text, text),
        &[
            ("So sec(x) cos(x) = 1 here.", "sec(x)cos(x)=1"),
            ("Then add 2 + 2 = 4.", "2+2=4"),
            ("So 2 theta = pi.", "?2theta=?pi"),
        ],
    );
}

#[test]
fn text_in_an_old_encoding_is_recognised() {
    let russian = encoding_rs::WINDOWS_1251.encode("Очевидно, что это равенство верно: $a=1$, как мы видели выше.").0;
    assert!(read(Kind::Latex, russian).sources[0].text.starts_with("Очевидно"));
}

#[test]
fn broken_xml_says_where_reading_stopped() {
    for text in ["<p><m>a=1</m><!-- never closed".to_owned(), format!("<p><m>a=1</m>{}", "<q>".repeat(10_000))] {
        assert_eq!(seen(Kind::Xml, &text), "a=1");
        assert!(matches!(&read(Kind::Xml, &text).unread[..], [only] if only.cause.contains("the rest of the file")));
    }
}

#[test]
fn any_soup_of_marks_gives_places_inside_the_file() {
    let marks: Vec<&str> = "$ $ $ $$ \\[ \\] { } { } ( ) [ ] \\\\ & = = < > + - ^ _ 1 23 x é 中 , . % # \\ \\text \\frac \\color white \
        \\phantom \\SI \\num \\unit \\hspace \\root \\of \\underline \\intertext \\begin{cases} \\end{cases} \\begin{tabular} \\if \\else \\fi \
        \\iffalse \\newif \\def\\a \\a #1 \\let \\import \\footnote \\section \\verb <m> </m> <math> </math> <mi> <msup> <mtable> <mfenced> \
        <p> <sup> <![CDATA[ ]]> &lt; <!-- ``` ```{math} ::: ` `` :math: .. math:: :: * === +- | ~~ {math} #let #f \" / mat( ; \n \n\n \t \r"
        .split(' ')
        .chain([" "; 12])
        .collect();
    let mut random = Gen::from_size_and_seed(30, 5);
    for round in 0..1_500 {
        let soup: String = Vec::<usize>::arbitrary(&mut random).iter().map(|at| marks[at % marks.len()]).collect();
        let text = if round % 3 == 0 { format!("<m>${soup}$</m>") } else { soup };
        for kind in [Kind::Latex, Kind::Markdown, Kind::Xml, Kind::Html, Kind::Rst, Kind::Typst, Kind::Text] {
            let Ok(document) = Document::read_alone("sample", kind, text.as_bytes()) else { continue };
            let mut found = Vec::new();
            formulas(&document.body, &[], &mut found);
            let spans = found.iter().map(|(_, it)| it.origin()).chain(document.unread.iter().map(|it| it.span.clone()));
            for span in spans {
                assert!(document.sources[0].text.get(span).is_some(), "{kind:?}: {text:?}");
            }
        }
    }
}
