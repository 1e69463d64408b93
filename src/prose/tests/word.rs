use std::io::{Cursor, Write};

use super::{Kind, expect, placed, read, seen};

fn file(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        archive.start_file(format!("word/{name}.xml"), zip::write::SimpleFileOptions::default()).unwrap();
        write!(archive, "<w:part>{xml}</w:part>").unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// `{text}` stands for a run.
fn runs(xml: &str) -> String {
    xml.replace('{', "<r><t>").replace('}', "</t></r>")
}

#[test]
fn what_is_deleted_or_hidden_is_not_read() {
    let raised = "<r><rPr><vertAlign val='superscript'/></rPr><t>1</t></r>";
    expect(
        |xml| seen(Kind::Word, file(&[("document", &format!("<p>{}</p>", runs(xml)))])),
        &[
            ("<oMath>{1}<del>{+5}</del><ins>{+2}</ins>{=3}</oMath>", "1+2=3"),
            ("{So 1 + 2 = }<r><rPr><vanish/></rPr><t>9</t></r><r><rPr><strike val='0'/></rPr><t>3</t></r>", "1+2=3"),
            (&format!("{{So 2}}{raised}{raised}{{ = 2048}}"), "2^(11)=2048"),
            ("{So 6 }<r><sym font='Symbol' char='F0B8'/></r>{ 2 = 3}", "6÷2=3"),
            ("<oMathPara><oMath><eqArr><e>{a&amp;=b#(4)}</e><e>{&amp;=c}</e></eqArr></oMath></oMathPara>", "a=b=c"),
            (
                "<oMath>{A=}<d><dPr><begChr val='['/><endChr val=']'/></dPr><e><m><mr><e>{1}</e><e>{2}</e></mr></m></e></d></oMath>",
                r"A=\begin{bmatrix}1&2\end{bmatrix}",
            ),
        ],
    );
}

#[test]
fn footnotes_are_read_and_old_equations_named() {
    let old = "<p><r><object><OLEObject ProgID='Equation.DSMT4'/></object></r></p>";
    let bytes = file(&[("document", old), ("footnotes", &runs("<footnote><p><oMath>{a=1}</oMath></p></footnote>"))]);
    assert_eq!(placed(Kind::Word, &bytes), "Section/Note/2:a=1");
    assert!(matches!(&read(Kind::Word, &bytes).unread[..], [only] if only.cause.contains("MathType")));
}

#[test]
fn a_place_is_a_heading_and_the_words_before() {
    let styles = "<style styleId='Titre1'><name val='heading 1'/></style>";
    let body =
        runs("<p><pPr><pStyle val='Titre1'/></pPr>{Sommes}</p><p>{On trouve donc}</p><p><oMath>{a=1}</oMath></p>");
    let document = read(Kind::Word, file(&[("document", &body), ("styles", styles)]));
    let source = &document.sources[0];
    let place = source.landmark(source.text.find("a=1").unwrap()).unwrap();
    assert_eq!(place.to_string(), "under “Sommes”, after “On trouve donc”");
}
