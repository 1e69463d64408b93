use super::{Kind, expect, listed, read, seen};

fn display(text: &str) -> String {
    seen(Kind::Latex, format!("\\[{text}\\]"))
}

#[test]
fn only_what_is_seen_is_left() {
    expect(
        display,
        &[
            (r"5x{\color{red}{{}-2}} = \textcolor<2->{red}{8}", "5x-2=8"),
            (r"\mathchoice{\colorbox{red}{$\displaystyle 7$}}{a}{b}{c} = \boxed{7}", "7=7"),
            (r"\sin^23x = \frac12", r"\sin^{2}3x=\frac{1}2"),
            (r"\frac{\cancel{3}x}{\cancel{3}} = x", r"\frac{3x}{3}=x"),
            (r"\frac{\cancel{6}^2}{3} = 2", r"\frac{\square^2}{3}=2"),
            (r"\phantom{0}7 = 7 {\color{white} 11}", "7=7"),
            (r"\frac{\phantom{a}-3}{2} = 1", r"\frac{\square-3}{2}=1"),
            (r"2 + \underline{\hspace{1cm}} = 9", r"2+\square=9"),
            (r"{n \choose 2} = \root 3 \of{8}", r"{n\choose2}=\sqrt[3]{8}"),
            (r"\qty{3}{\kilo\metre} = \SI{3e3}{m}", r"3\,\mathrm{km}=3\times10^{3}\,\mathrm{m}"),
            (r"v = \unitfrac[3]{m}{s}", r"v=3\,\mathrm{m/s}"),
            (r"\num{2,5} = \ang{30}", r"2.5=30^\circ"),
            (r"3 \overset{\text{no}}{=} 4", "3≟4"),
            (r"\dv[2]{y}{x} = \abs{x}", r"\frac{d^{2}y}{dx^{2}}=\left|x\right|"),
        ],
    );
}

#[test]
fn rows_make_chains_column_by_column() {
    expect(
        display,
        &[
            (r"p &= 1+2 & q &= 2+3 \\ &= 3 & &= 5 \\ & & &= 6-1", "p=1+2=3  q=2+3=5=6-1"),
            (r"2x &= 4 & -3y &= 9 \\ -x &= -2 & y &= -3", "2x=4  -3y=9  -x=-2  y=-3"),
            (r"a &= b + c \\ &\quad - d \\ &= e", "a=b+c-d=e"),
            (r"a &= b &&= c", "a=b=c"),
            (r"a &= b \\ & \implies -c = d", "a=b  -c=d"),
            (r"& a = b \\ \text{Put $u = 1$.} & = c", "a=b=c  u=?1"),
            (r"(x^2-1) : (x+1) = x-1", "(x^2-1):(x+1)=x-1"),
            (r"P(n+1) : (n+1)^2 = m", "(n+1)^2=m"),
            (r"a &= b \\ && u = 1 \\ &= c", "a=?b=c  ?u=1"),
            (r"x &+ y &= 3 \\ -x &+ y &= 1", "x+y=3  -x+y=1"),
            (r"a &= b \\ & c", "a=?b"),
            (r"\text{cost} &= 5 \\ \text{net gain} &= 3", r"\text{cost}=5  \text{netgain}=3"),
            (r"a &= b \intertext{Put $u=2$.} &= c", "a=b  u=2  b=c"),
            (r"a &= b \\ &= \begin{cases} 1 & x>0 \\ 2 & x<0 \end{cases}", "a=b  b=1  b=2"),
            (r"f = 3\begin{cases} 1 & \text{odd} \end{cases}", "f=?3"),
            (r"x^2 \Big|_0^3 = 9", r"x^2\Big|_0^3=9"),
        ],
    );
}

#[test]
fn a_formula_that_goes_on_in_the_text_is_doubtful() {
    expect(
        |text| seen(Kind::Latex, text),
        &[("So 2 + $3 = 5$.", "?3=5"), ("So $5 = 3$ + 2.", "5=?3"), ("- $5 = 5$", "5=5")],
    );
}

#[test]
fn a_file_shows_its_decimal_mark() {
    let mark =
        |text: &str| listed(&read(Kind::Latex, text), |_, it| if it.has_decimal_comma { "," } else { "." }.into());
    expect(
        mark,
        &[
            ("$1{,}5 + 1,250 = x$", ","),
            ("Das ist eine Zahl: $x = 1,250$", ","),
            ("Das ist eine Zahl: $x = 1.25 + f(1,2)$", "."),
            ("The sum is $x = 1,250$", "."),
            ("The values are $x = 10,20$", "."),
        ],
    );
}
