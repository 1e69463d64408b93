//! Strips the markup, and gives each sign that is spelt in many ways one spelling.

use super::Lexeme;
use crate::prose::plain::{Class, class_of, numeral_length};
use crate::prose::tex::{after_arguments, argument, atom, is_among, is_command_among, line_end};
use crate::read::is_latin;
use crate::trusted::limits::NESTING;

/// What each sign is written as, and its spellings. A longer spelling stands before one that it starts with.
const SIGNS: [(Class, &str, &str); 34] = [
    (
        Class::Word,
        "iff",
        r"<===> <---> <--> <==> <=> <-> ⇔ ⟺ ↔ \iff \Leftrightarrow \Longleftrightarrow \leftrightarrow",
    ),
    (Class::Stop, "||", r"<<<---=== <<--- <--- <=== <-- ← ⟵ \leftarrow"),
    (Class::Word, "suffices", r"<== ⇐ ⟸ \impliedby \Leftarrow"),
    (Class::Word, "implies", r"==> => ⇒ ⟹ \implies \Rightarrow \Longrightarrow"),
    (Class::Word, "→", r"---> --> -> → ⟶ \to \rightarrow \longrightarrow"),
    (Class::Relation, "≥", r">= ⩾ ≧ \geqslant \geq \ge"),
    (Class::Relation, "≤", r"<= =< ⩽ ≦ \leqslant \leq \le"),
    (Class::Relation, "≠", r"=/= <> \neq \ne"),
    (Class::Relation, ">", r"\gt {>}"),
    (Class::Relation, "<", r"\lt {<}"),
    (Class::Relation, "≡", r"\equiv"),
    (Class::Relation, "≈", r"~= ≃ ≅ \approx \simeq"),
    (Class::Relation, "∣", r"\mid"),
    (Class::Relation, "∤", r"∤ \nmid"),
    (Class::Relation, "∈", r"\in"),
    (Class::Relation, "=", ":= == ＝ {=}"),
    (Class::Operator, "±", r"+/- \pm"),
    (Class::Operator, "mod", r"\bmod \mod"),
    (Class::Operator, "∪", r"∪ \cup"),
    (Class::Word, "true", r"✓ ✔ ☑ ✅ \checkmark"),
    (Class::Word, "false", "✗ ✘ ❌"),
    (Class::Word, "so", r"∴ \therefore"),
    (Class::Word, "because", r"∵ \because"),
    (Class::Word, "for all", r"∀ \forall"),
    (Class::Word, "for some", r"∃ \exists"),
    (Class::Word, "or", r"∨ \lor \vee"),
    (Class::Word, "and", r"∧ \land \wedge"),
    (Class::Word, "qed", r"∎ ■ Q.E.D. Q.E.D q.e.d. C.Q.F.D. \qedhere \qed \blacksquare \square \Box"),
    (Class::Word, "ie", "i.e. I.e. i.e I.E. c.-à-d. c-à-d"),
    (Class::Word, "example", "e.g. E.g."),
    (Class::Word, "hypothesis", "I.H. I.H H.R. H.R"),
    (Class::Word, "induction", "P.M.I. M.I."),
    (Class::Letters, "LHS", "L.H.S. L.H.S l.h.s."),
    (Class::Letters, "RHS", "R.H.S. R.H.S r.h.s."),
];

/// Commands whose argument is running text.
const TEXTS: &str =
    "text textbf textit textrm textsc emph mbox underline intertext paragraph section subsection mathrm";
/// Commands that print nothing of their argument, and those that have none.
const UNSEEN: &str = "documentclass usepackage label tag hspace vspace eqref ref color phantom title author date";
const SPACING: &str = "noindent displaystyle textstyle nonumber notag medskip bigskip smallskip par newline small \
    limits item maketitle hfill large Large LARGE huge Huge";

struct Lexer {
    rows: Vec<(usize, Vec<Lexeme>)>,
    line: usize,
    gap: usize,
    is_marked: bool,
    /// Whether a single `$` opened the mathematics, which then ends with its line.
    is_inline: bool,
    /// Whether `\\` parts the equations of a system.
    is_in_system: bool,
}

/// Each row with its line. Every run of letters has the class `Letters` as yet.
pub fn rows(text: &str) -> Vec<(usize, Vec<Lexeme>)> {
    let rows = vec![(1, Vec::new())];
    let mut lexer = Lexer { rows, line: 1, gap: 0, is_marked: false, is_inline: false, is_in_system: false };
    lexer.run(text, 0);
    lexer.rows.retain(|(_, row)| !row.is_empty());
    lexer.rows
}

impl Lexer {
    fn run(&mut self, text: &str, depth: usize) {
        let mut at = 0;
        while at < text.len() {
            let line = &text[at..line_end(text, at)];
            let starts_line = depth == 0 && (at == 0 || text[..at].ends_with('\n'));
            at = if starts_line && is_markup(line) { at + line.len() } else { self.take(text, at, depth) };
        }
    }

    fn push(&mut self, class: Class, text: &str) {
        let lexeme = Lexeme { class, text: text.into(), gap: std::mem::take(&mut self.gap), is_marked: self.is_marked };
        if let Some((_, row)) = self.rows.last_mut() {
            row.push(lexeme);
        }
    }

    fn start_row(&mut self) {
        self.rows.push((self.line, Vec::new()));
        self.gap = 0;
    }

    /// Takes what starts at `at`, and says where it ends.
    fn take(&mut self, text: &str, at: usize, depth: usize) -> usize {
        let (rest, next) = (&text[at..], atom(text, at));
        let is_spelt =
            |spelling: &&str| if spelling.starts_with('\\') { *spelling == next } else { rest.starts_with(spelling) };
        let sign = SIGNS.iter().find_map(|(class, sign, all)| Some((*class, sign, all.split(' ').find(is_spelt)?)));
        if let Some((class, sign, spelling)) = sign {
            self.push(class, sign);
            return at + spelling.len();
        }
        let first = next.chars().next().unwrap_or_default();
        let until = |is_end: &dyn Fn(char) -> bool| rest.find(is_end).unwrap_or(rest.len());
        let (class, length) = match next {
            "$" | r"\[" | r"\(" | r"\]" | r"\)" => {
                let length = if rest.starts_with("$$") { 2 } else { next.len() };
                self.is_marked = if next == "$" { !self.is_marked } else { next.ends_with(['[', '(']) };
                // In `$a$($b$ + $c$)` the brackets belong to the formula.
                let is_tight = text[..at].ends_with('(')
                    || rest[length..].starts_with(')')
                    || (!self.is_marked && rest[length..].starts_with('('));
                (self.is_inline, self.gap) = (self.is_marked && length == 1, self.gap + if is_tight { 0 } else { 2 });
                return at + length;
            }
            _ if first == '\\' && next.chars().nth(1).is_some_and(char::is_alphabetic) => {
                return self.command(text, at, depth);
            }
            _ if self.takes_spacing(next) => return at + next.len(),
            "*" if rest.starts_with("**") && is_emphasis(&text[..at], &rest[2..]) => return at + 2,
            "|" if rest.starts_with("|| ") && self.gap > 0 => (Class::Stop, 2),
            "-" if rest.starts_with("---") => (Class::Stop, until(&|it| it != '-')),
            "!" if rest.starts_with("!=") && (self.gap > 0 || self.follows_real_letter()) => {
                self.push(Class::Relation, "≠");
                return at + 2;
            }
            "." if rest.starts_with("..") => (Class::Dots, until(&|it| it != '.')),
            "'" | "’" => (Class::Suffix, next.len()),
            r"\{" => (Class::Open, 2),
            r"\}" => (Class::Close, 2),
            "ϵ" | "ε" | "є"
                if self.gap > 0 && rest[next.len()..].trim_start().starts_with(['N', 'Z', 'R', 'ℕ', 'ℤ', 'ℝ']) =>
            {
                self.push(Class::Relation, "∈");
                return at + next.len();
            }
            "∅" => (Class::Letters, next.len()),
            _ if first.is_ascii_digit() => (Class::Number, numeral_length(rest)),
            _ if is_latin(first) => (Class::Letters, letters_length(rest)),
            _ => (class_of(first), next.len()),
        };
        self.push(class, &rest[..length]);
        at + length
    }

    /// `x!=1` has no factorial in it.
    fn follows_real_letter(&self) -> bool {
        self.rows.last().and_then(|(_, row)| row.last()).is_some_and(|last| last.is_among("a b c x y z t"))
    }

    fn takes_spacing(&mut self, next: &str) -> bool {
        match next {
            "\n" | "\\\n" => {
                self.line += 1;
                self.is_marked &= !std::mem::take(&mut self.is_inline);
                if !self.is_in_system {
                    self.start_row();
                }
            }
            r"\\" if self.is_in_system => self.push(Class::Word, "and"),
            r"\\" => self.start_row(),
            "&" if !self.is_marked && self.gap > 0 && self.rows.last().is_some_and(|(_, row)| !row.is_empty()) => {
                self.push(Class::Word, "&");
            }
            "\t" | "«" | "»" | "“" | "”" | "\"" | "`" => self.gap += 2,
            "&" | "~" | r"\," | r"\;" | r"\:" | r"\!" | r"\ " => self.gap = self.gap.max(1),
            "\u{fe0f}" | "\u{200b}" => {}
            _ if next.chars().all(char::is_whitespace) => self.gap += usize::from(!self.is_marked || self.gap == 0),
            _ => return false,
        }
        true
    }

    fn command(&mut self, text: &str, at: usize, depth: usize) -> usize {
        let command = atom(text, at);
        let after = after_arguments(text, at + command.len(), 0);
        let first = argument(text, after).filter(|_| depth < NESTING);
        let inside = first.as_ref().map_or("", |it| &text[it.inside.clone()]);
        let end = first.as_ref().map_or(after, |it| it.end);
        let skip = |lexer: &mut Self, to: usize| {
            lexer.line += text[at..to].matches('\n').count();
            to
        };
        match &command[1..] {
            "begin" | "end" => return self.environment(text, at, inside, end),
            "quad" | "qquad" => self.gap += 2,
            "pmod" => {
                self.gap = 1;
                self.push(Class::Operator, "mod");
                self.gap = 1;
                self.push(Class::Number, inside);
                return end;
            }
            "xrightarrow" => {
                self.push(Class::Word, "→");
                return skip(self, end);
            }
            "mathbb" | "Bbb" => {
                self.push(
                    Class::Letters,
                    &inside.replace('N', "ℕ").replace('Z', "ℤ").replace('R', "ℝ").replace('C', "ℂ"),
                );
                return end;
            }
            "overset" | "stackrel" | "underset" | "textcolor" => {
                let Some(second) = argument(text, end).filter(|_| depth < NESTING) else { return end };
                self.run(&text[second.inside], depth + 1);
                return second.end;
            }
            "boxed" | "underbrace" | "overbrace" | "mathcal" | "mathscr" => {
                self.run(inside, depth + 1);
                let has_caption = command.ends_with("brace") && text[end..].starts_with(['_', '^']);
                return if has_caption { after_arguments(text, end + 1, 1) } else { end };
            }
            name if is_among(name, TEXTS) => {
                let outer = std::mem::replace(&mut self.is_marked, false);
                self.run(inside, depth + 1);
                self.is_marked = outer;
                return end;
            }
            name if is_among(name, UNSEEN) => return skip(self, after_arguments(text, at + command.len(), 1)),
            name if is_among(name, SPACING) => {}
            _ if is_command_among(command, "cdot times div over choose mp ast") => {
                self.push_command(Class::Operator, command)
            }
            _ if command.ends_with("dots") => self.push_command(Class::Dots, command),
            _ if is_command_among(command, "pi infty theta alpha beta phi Delta emptyset") => {
                self.push_command(Class::Letters, command);
            }
            _ if is_command_among(command, "right bigr Bigr") => self.push_command(Class::Operator, command),
            _ => self.push_command(Class::Function, command),
        }
        at + command.len()
    }

    fn push_command(&mut self, class: Class, command: &str) {
        self.push(class, &format!("{command} "));
    }

    fn environment(&mut self, text: &str, at: usize, name: &str, end: usize) -> usize {
        let opens = text[at..].starts_with(r"\begin");
        let close = format!(r"\end{{{name}}}");
        match name.trim_end_matches('*') {
            matrix if matrix.ends_with("matrix") && opens => {
                let stop = text[end..].find(&close).map_or(end, |offset| end + offset + close.len());
                self.push(Class::Function, &text[at..stop].replace('\n', " "));
                self.line += text[at..stop].matches('\n').count();
                return stop;
            }
            "cases" => self.is_in_system = opens,
            "theorem" | "claim" | "proposition" if opens => self.push(Class::Word, "claim"),
            "lemma" if opens => self.push(Class::Word, "lemma"),
            "proof" if !opens => self.push(Class::Word, "qed"),
            "align" | "equation" | "gather" | "eqnarray" | "multline" => self.is_marked = opens,
            "array" | "alignat" if opens => return after_arguments(text, end, 1),
            _ => {}
        }
        self.gap += 2;
        end
    }
}

/// A comment, a fence or a rule.
fn is_markup(line: &str) -> bool {
    let line = line.trim();
    line.starts_with('%') || line.starts_with("```") || (line.len() > 2 && line.chars().all(|it| "-=_*─".contains(it)))
}

/// Whether `**` is Markdown, and not Python's power, which has an operand on each side.
fn is_emphasis(before: &str, after: &str) -> bool {
    let is_base = before.ends_with(|it: char| it.is_alphanumeric() || it == ')');
    let is_exponent = after.starts_with(|it: char| it.is_alphanumeric() || "(-".contains(it));
    !((is_base && is_exponent) || (before.ends_with(' ') && after.starts_with(' ')))
}

/// A run of letters takes in the apostrophe of `it's` and `l'autre`, but not the prime of `u'v`.
fn letters_length(text: &str) -> usize {
    let run = |text: &str| text.find(|it| !is_latin(it)).unwrap_or(text.len());
    let length = run(text);
    let Some(rest) = text[length..].strip_prefix(['\'', '’']) else { return length };
    let (head, tail) = (&text[..length], &rest[..run(rest)]);
    let is_clitic = (head.len() > 1 || head == "I") && is_among(tail, "s t d m ll re ve");
    let is_elided = !tail.is_empty() && (head.ends_with("qu") || is_among(&head.to_lowercase(), "l d c j n m s qu"));
    if is_clitic || is_elided { text.len() - rest.len() + tail.len() } else { length }
}
