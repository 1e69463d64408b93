use super::{Kind, expect, placed, read, seen};

#[test]
fn macros_keep_their_scope() {
    expect(
        |text| seen(Kind::Latex, text),
        &[
            (r"\def\v{1} {\def\v{2} $a=\v$} $b=\v$ {\gdef\v{3}} $c=\v$", "a=2  b=1  c=3"),
            (r"\def\v{1}\begin{quote}\renewcommand\v{2}\end{quote} $a=\v$", "a=1"),
            (r"\def\v{1}\let\w\v\def\v{2} $\w=\v$", "1=2"),
            (r"\NewDocumentCommand\p{s O{2} m}{\IfBooleanT{#1}{-}#3^{#2}} $\p{x}=\p*[3]{y}$", "x^{2}=-y^{3}"),
            (r"\newenvironment{law}{\begin{equation}}{\end{equation}} \begin{law}a=b\end{law}", "a=b"),
            (
                r"\newenvironment{m}{\begin{bmatrix}}{\end{bmatrix}} $A=\begin{m}1\end{m}$",
                r"A=\begin{bmatrix}1\end{bmatrix}",
            ),
            (r"\newcommand\eq[1]{\[#1\]} \newcommand\omit[1]{} \eq{a=b} \omit{$c=d$}", "a=b"),
        ],
    );
}

#[test]
fn what_is_not_set_is_not_read() {
    expect(
        |text| seen(Kind::Latex, text),
        &[
            (r"\newif\ifkey \keytrue \ifkey $a=1$ \else $a=2$ \fi \keyfalse \ifkey $b=1$ \else $b=2$ \fi", "a=1  b=2"),
            (r"\def\show{n} \if\show y $a=1$ \fi \iffalse \ifx ab \fi $b=1$ \fi $c=1$", "c=1"),
            (r"\ifnum\x>1 $a=1$ \else $a=2$ \fi", "a=1  a=2"),
            (r"$a = 1 \iffalse + 2 \fi$ \sout{$b=1$}", "a=1"),
            ("\\[ a = 5% + 1\n \\] \\url{a%b} $c=1$", "a=5  c=1"),
            (r"\excludecomment{old}\begin{old}$a=1$\end{old} $b=1$ \endinput $c=1$", "b=1"),
            (r"\begin{document} $a=1$ \end{document} $b=1$", "a=1"),
        ],
    );
}

#[test]
fn blocks_nest() {
    expect(
        |text| placed(Kind::Latex, text),
        &[
            (
                r"\section{A}$a=1$\subsection{B}$b=1$\section{C}$c=1$",
                "Section/1:a=1  Section/Section/1:b=1  Section/1:c=1",
            ),
            (
                r"\newtheorem{z}{Satz}\begin{z}$a=1$\end{z}\begin{proof}$b=1$\end{proof}",
                "Theorem/1:a=1  Theorem/Proof/1:b=1",
            ),
            (r"\begin{problem}$a=1$\answer{$b=1$}\end{problem}", "Exercise/1:a=1  Exercise/Answer/1:b=1"),
            (r"\begin{itemize}\item $a=1$\item $b=1$\end{itemize}", "List/Item/1:a=1  List/Item/1:b=1"),
            (r"If $a=1$\footnote{Or $b=1$.} then $c=1$.", "1:a=1  1:c=1  Note/1:b=1"),
            (r"\begin{tabular}{ll}$2+2$ & $=4$\end{tabular}", "Table/Row/Cell/1:2+2=4"),
        ],
    );
}

#[test]
fn a_macro_that_never_ends_costs_only_itself() {
    for text in [r"\def\a{x\a} \a $b=1$", r"\def\a{\a\a} \a\a $b=1$"] {
        let document = read(Kind::Latex, text);
        assert!(matches!(&document.unread[..], [only] if only.cause.contains("calls itself")), "{text}");
        assert_eq!(seen(Kind::Latex, text), "b=1");
    }
}
