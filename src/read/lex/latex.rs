//! LaTeX commands.

use super::token::Setting;
use super::{Bracket, Lexer, Scope, Symbol, vocabulary};
use crate::read::error::excerpt;
use crate::read::{ErrorKind, Result, Span, Topic};
use crate::trusted::expr::{FoldKind, Relation};

fn symbol(command: &str) -> Option<Symbol> {
    Some(match command {
        "frac" | "dfrac" | "tfrac" | "cfrac" | "nicefrac" | "sfrac" => Symbol::Frac,
        "binom" | "dbinom" | "tbinom" => Symbol::Binom,
        "choose" => Symbol::Choose,
        "over" => Symbol::Over,
        "sqrt" | "surd" => Symbol::Root(2),
        "sum" | "Sigma" => Symbol::Big(FoldKind::Sum),
        "prod" | "Pi" => Symbol::Big(FoldKind::Product),
        "cdot" | "times" | "ast" | "centerdot" | "cdotp" | "bullet" => Symbol::Times,
        "div" | "slash" => Symbol::Slash,
        "dots" | "ldots" | "cdots" | "dotsb" | "dotsc" | "dotsm" | "dotso" | "hdots" => Symbol::Dots,
        "ne" | "neq" => Symbol::Relation(Relation::Ne),
        "lt" => Symbol::Relation(Relation::Lt),
        "gt" => Symbol::Relation(Relation::Gt),
        "le" | "leq" | "leqslant" | "leqq" => Symbol::Relation(Relation::Le),
        "ge" | "geq" | "geqslant" | "geqq" => Symbol::Relation(Relation::Ge),
        "approx" | "simeq" | "approxeq" | "doteq" | "thickapprox" => Symbol::Relation(Relation::Approx),
        "divides" => Symbol::Relation(Relation::Divides),
        "nmid" => Symbol::NotDivides,
        "equiv" | "cong" => Symbol::Congruent,
        "mod" | "bmod" => Symbol::Mod,
        "coloneqq" | "coloneq" | "triangleq" => Symbol::Assign,
        "in" => Symbol::In,
        "setminus" | "backslash" | "smallsetminus" => Symbol::Without,
        "forall" => Symbol::ForAll,
        "land" | "wedge" => Symbol::And,
        "implies" | "Rightarrow" | "Longrightarrow" => Symbol::Implies,
        "colon" => Symbol::Colon,
        "infty" => Symbol::Infinity,
        "ell" => Symbol::Letter("l".into()),
        "degree" => Symbol::Degree,
        "%" => Symbol::Percent,
        "underline" => Symbol::Underline,
        "overline" => Symbol::Overline,
        "vert" | "mid" => Symbol::Bar,
        "lvert" => Symbol::Open(Bracket::Abs),
        "rvert" => Symbol::Close(Bracket::Abs),
        "lfloor" => Symbol::Open(Bracket::Floor),
        "rfloor" => Symbol::Close(Bracket::Floor),
        "lceil" => Symbol::Open(Bracket::Ceil),
        "rceil" => Symbol::Close(Bracket::Ceil),
        "lbrack" => Symbol::Open(Bracket::Square),
        "rbrack" => Symbol::Close(Bracket::Square),
        "lparen" => Symbol::Open(Bracket::Round),
        "rparen" => Symbol::Close(Bracket::Round),
        "{" | "lbrace" => Symbol::Open(Bracket::Curly),
        "}" | "rbrace" => Symbol::Close(Bracket::Curly),
        "llbracket" => Symbol::Open(Bracket::Double),
        "rrbracket" => Symbol::Close(Bracket::Double),
        "N" | "NN" | "Nn" | "Z" | "ZZ" | "Zz" | "Q" | "QQ" | "Qq" | "R" | "RR" | "Rr" | "C" | "CC" | "Cc" => {
            Symbol::Set(command.chars().next()?)
        }
        _ => vocabulary::meaning(command.strip_prefix("var").unwrap_or(command))?,
    })
}

fn topic(command: &str) -> Option<Topic> {
    Some(match command {
        "int" | "iint" | "iiint" | "oint" => Topic::Integrals,
        "partial" | "nabla" | "prime" | "dot" | "ddot" => Topic::Derivatives,
        "to" | "rightarrow" | "longrightarrow" | "xrightarrow" | "sup" | "inf" => Topic::Limits,
        "sim" | "ll" | "gg" | "asymp" | "propto" => Topic::Asymptotics,
        "cup" | "cap" | "bigcup" | "bigcap" | "subset" | "subseteq" | "supset" | "supseteq" | "emptyset"
        | "varnothing" | "notin" | "#" | "mapsto" => Topic::Sets,
        "exists" | "lor" | "vee" | "neg" | "lnot" | "iff" | "Leftrightarrow" | "Longleftrightarrow" => Topic::Logic,
        "pm" | "mp" => Topic::PlusMinus,
        "imath" | "bar" | "arg" => Topic::ComplexNumbers,
        "vec" | "overrightarrow" | "|" | "Vert" | "lVert" | "langle" | "otimes" | "matrix" | "pmatrix" => {
            Topic::Matrices
        }
        "substack" | "atop" => Topic::OtherRanges,
        "cases" => Topic::Cases,
        _ => return vocabulary::topic(command),
    })
}

impl<'a> Lexer<'a> {
    pub(super) fn command(&mut self) -> Result<()> {
        let start = self.at;
        let name = self.command_name();
        let span = start..self.at;
        match name {
            "," | ";" | ":" | ">" | "thinspace" | "enspace" | "space" | "medspace" | "thickspace" => self.spaced = true,
            " " | "\n" | "\r" | "\t" if matches!(self.last(), Symbol::Set(_)) && self.rest().starts_with('{') => {
                self.push(Symbol::Without, span);
            }
            " " | "\n" | "\r" | "\t" | "" | "amp" | "displaystyle" | "textstyle" | "scriptstyle" => self.spaced = true,
            "!" | "/" | "*" | "limits" | "nolimits" | "nonumber" | "notag" | "qed" | "qedhere" | "square"
            | "blacksquare" | "checkmark" | "allowbreak" | "mathstrut" | "strut" | "rm" | "it" | "bf" | "small"
            | "large" | "Large" => {}
            "quad" | "qquad" | "hfill" | "(" | ")" | "[" | "]" | "cr" | "newline" => self.gap(0),
            "\\" => self.line_break(),
            "label" | "tag" | "hspace" | "vspace" | "phantom" | "hphantom" | "vphantom" | "color" | "eqref" | "end" => {
                self.argument(&span)?;
                self.spaced = true;
            }
            "begin" => self.environment(span)?,
            "left" | "right" | "middle" | "big" | "Big" | "bigg" | "Bigg" | "bigl" | "Bigl" | "biggl" | "Biggl"
            | "bigr" | "Bigr" | "biggr" | "Biggr" | "bigm" | "mleft" | "mright" => self.sized(name, start),
            "text" | "textrm" | "textit" | "textbf" | "textnormal" | "textup" | "textsf" | "mbox" | "hbox" | "emph" => {
                self.spaced = true;
                self.unbraced(Scope::Styled(Setting::Text));
            }
            "mathrm" if self.rest().starts_with("{i}") => return Err(Topic::ComplexNumbers.at(start..self.at + 3)),
            "mathrm" | "operatorname" | "mathsf" | "mathtt" | "mathop" => self.unbraced(Scope::Styled(Setting::Text)),
            "mathit" | "mathbf" | "boldsymbol" | "bm" | "mathcal" | "boxed" | "ensuremath" | "num" | "numprint"
            | "mathrel" | "mathbin" | "lefteqn" | "smash" => self.unbraced(Scope::Styled(Setting::Maths)),
            "textcolor" | "stackrel" | "overset" | "underset" => {
                self.argument(&span)?;
                self.unbraced(Scope::Styled(Setting::Maths));
            }
            "mathbb" | "Bbb" | "mathds" => match self.argument(&span)? {
                letter @ ("N" | "Z" | "Q" | "R" | "C") => {
                    self.push(Symbol::Set(letter.chars().next().unwrap_or('N')), start..self.at);
                }
                _ => return Err(Topic::Sets.at(start..self.at)),
            },
            "underbrace" | "overbrace" => self.unbraced(Scope::Labelled),
            "circ" => self.degree(span)?,
            "not" => self.negated(start)?,
            "pmod" | "pod" => {
                self.spaced = true;
                self.push(Symbol::Mod, span);
            }
            _ => match (topic(name), symbol(name)) {
                (Some(topic), _) => return Err(topic.at(span)),
                (_, Some(symbol)) => self.emit(symbol, span),
                _ => return Err(self.unknown_command(span)),
            },
        }
        Ok(())
    }

    fn unknown_command(&self, span: Span) -> crate::read::ReadError {
        ErrorKind::UnknownCommand(excerpt(&self.text[span.clone()])).at(span)
    }

    /// Passes a backslash and the word, or the one sign, after it.
    fn command_name(&mut self) -> &'a str {
        let after = &self.rest()[1..];
        let letters = after.bytes().take_while(u8::is_ascii_alphabetic).count();
        let length = if letters > 0 { letters } else { after.chars().next().map_or(0, char::len_utf8) };
        self.at += 1 + length;
        &after[..length]
    }

    /// Passes an argument without making tokens of it.
    fn argument(&mut self, command: &Span) -> Result<&'a str> {
        let rest = self.rest().trim_start_matches('*').trim_start();
        let start = self.text.len() - rest.len();
        let mut depth = 0_usize;
        for (position, character) in rest.char_indices() {
            match character {
                '{' => depth += 1,
                '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth == 0 {
                self.at = start + position + character.len_utf8();
                return Ok(self.text[start..self.at].trim_matches(['{', '}', ' ']));
            }
        }
        Err(ErrorKind::Unclosed.at(command.start..start))
    }

    pub(super) fn skip_label(&mut self) {
        if let Some(label) = self.rest().trim_start().strip_prefix(['_', '^']) {
            let mark = self.at;
            self.at = self.text.len() - label.len();
            if self.argument(&(mark..mark)).is_err() {
                self.at = mark;
            }
        }
    }

    /// Opens an argument whose braces make no tokens.
    fn unbraced(&mut self, scope: Scope) {
        if let Some(inside) = self.rest().trim_start().strip_prefix('{') {
            self.at = self.text.len() - inside.len();
            self.scopes.push(scope);
        }
    }

    /// `\\`, with any length such as `[2mm]` after it.
    fn line_break(&mut self) {
        let is_length = |length: &&str| ["pt", "mm", "cm", "em", "ex"].iter().any(|unit| length.ends_with(unit));
        let option = self.rest().strip_prefix('[').and_then(|rest| rest.split_once(']')).map(|(length, _)| length);
        self.gap(option.filter(is_length).map_or(0, |length| length.len() + 2));
    }

    fn environment(&mut self, command: Span) -> Result<()> {
        let name = self.argument(&command)?.trim_end_matches('*');
        match name {
            "array" | "alignat" | "alignedat" if !matches!(self.last(), Symbol::Open(_)) => {
                self.argument(&command)?;
            }
            "equation" | "align" | "aligned" | "eqnarray" | "gather" | "gathered" | "multline" | "split" | "math"
            | "displaymath" | "flalign" => {}
            _ if name.ends_with("cases") => return Err(Topic::Cases.at(command.start..self.at)),
            _ if name.ends_with("matrix") || name == "array" => return Err(Topic::Matrices.at(command.start..self.at)),
            _ => return Err(self.unknown_command(command.start..self.at)),
        }
        Ok(())
    }

    /// `\left` and its kin matter only before a bar, which they make an opening or a closing one.
    fn sized(&mut self, name: &str, start: usize) {
        let rest = self.rest().trim_start();
        let opens = name.ends_with("left") || name.ends_with('l');
        let closes = name.ends_with("right") || name.ends_with('r');
        self.at = self.text.len() - rest.len();
        if rest.starts_with('.') {
            self.at += 1;
        } else if let Some(bar) = ["|", "\\vert"].iter().find(|bar| (opens || closes) && rest.starts_with(**bar)) {
            self.at += bar.len();
            self.emit(if opens { Symbol::Open(Bracket::Abs) } else { Symbol::Close(Bracket::Abs) }, start..self.at);
        } else if !closes {
            // The bracket's span takes in the command, so that a side's span is LaTeX that stands alone.
            let bracket = match rest.chars().next() {
                Some('(') => Bracket::Round,
                Some('[') => Bracket::Square,
                _ => return,
            };
            self.at += 1;
            self.emit(Symbol::Open(bracket), start..self.at);
        }
    }

    /// `^\circ` or `^{\circ}`.
    fn degree(&mut self, span: Span) -> Result<()> {
        if *self.last() == Symbol::Open(Bracket::Group) && self.rest().starts_with('}') {
            self.tokens.pop();
            self.scopes.pop();
            self.at += 1;
        }
        let Some(caret) = self.tokens.pop_if(|token| token.symbol == Symbol::Caret) else {
            return Err(self.unknown_command(span));
        };
        self.push(Symbol::Degree, caret.span.start..self.at);
        Ok(())
    }

    fn negated(&mut self, start: usize) -> Result<()> {
        let rest = self.rest().trim_start();
        let signs = [
            ("=", Symbol::Relation(Relation::Ne)),
            ("\\equiv", Symbol::NotCongruent),
            ("\\mid", Symbol::NotDivides),
            ("|", Symbol::NotDivides),
        ];
        let Some((sign, symbol)) = signs.into_iter().find(|(sign, _)| rest.starts_with(sign)) else {
            return Err(Topic::Logic.at(start..self.at));
        };
        self.at = self.text.len() - rest.len() + sign.len();
        self.push(symbol, start..self.at);
        Ok(())
    }
}
